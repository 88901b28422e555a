"""Figure 2.5: the gradient bandit, with and without a baseline."""

from mazepup.basics.messages import deferred
from mazepup.basics.settings import Setting
from mazepup.course.book.frame import Figure, Stages
from mazepup.course.book.settings import runs_setting, steps_setting


class Gradient(Figure):
    name, also, world = "2.5", ("gradient bandit",), "bandit"
    title = deferred("The gradient bandit's baseline")
    notice = deferred(
        "Here the arms pay about 4. Without a baseline nearly every pull counts as a success, so an arm that is "
        "tried early soon crowds out the rest. With one, only a reward above the average makes its arm likelier. "
        "Set offset to 0, and most of the gap closes."
    )
    offset = Setting(4.0, deferred("The number that the hidden means are drawn round."), low=-10, high=10)
    runs, steps = runs_setting(2000, 10_000), steps_setting(1000, 10_000)

    @staticmethod
    def program(offset: float, runs: int, steps: int) -> Stages:
        from mazepup import Agent, comparing, worlds

        for so_far in comparing(
            Agent(worlds.Bandit(offset=offset), method="gradient-bandit", seed=1),
            baseline=[True, False],
            learning_rate=[0.1, 0.4],
            machine="each",  # Every run meets a different bandit.
            measure="optimal",
            runs=runs,
            steps=steps,
        ):
            yield so_far.chart(y_limits=(0, 100)), so_far.share
