"""Figure 2.2: greedy choice against two amounts of exploring, on many ten-armed bandits."""

from mazepup.basics.messages import deferred
from mazepup.basics.settings import Setting
from mazepup.course.book.frame import Figure, Stages
from mazepup.course.book.settings import explore_setting, runs_setting, steps_setting


class Exploring(Figure):
    name, also, world = "2.2", ("bandit", "testbed"), "bandit"
    title = deferred("Exploring on a ten-armed bandit")
    notice = deferred(
        "With no exploring, only about a third of the runs ever settle on the best arm. Exploring one time in ten "
        "finds it soonest, but on average can pull it only 91% of the time. One time in a hundred is slower, and "
        "is still improving at the end."
    )
    explore = explore_setting(0.1)
    spread = Setting(1.0, deferred("How far a pay-out strays from its mean: the standard deviation."), low=0, high=5)
    runs, steps = runs_setting(2000, 10_000), steps_setting(1000, 10_000)

    @staticmethod
    def program(explore: float, spread: float, runs: int, steps: int) -> Stages:
        from mazepup import Agent, Panels, comparing, worlds

        # On a bandit, each estimate is the plain average of its arm's pay-outs.
        agent = Agent(worlds.Bandit(spread=spread), seed=1)
        for so_far in comparing(
            agent,
            explore=[0, explore / 10, explore],
            machine="each",  # Every run meets a different bandit.
            measure=["reward", "optimal"],
            runs=runs,
            steps=steps,
        ):
            optimal = so_far.chart("optimal", y_limits=(0, 100))
            yield Panels(so_far.chart("reward", y_limits=(0, None)), optimal), so_far.share
