"""Figure 2.3: starting with guesses that are far too high, in place of exploring at random."""

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Setting
from mazepup.course.book.frame import Figure, Stages
from mazepup.course.book.settings import explore_setting, rate_setting, runs_setting, steps_setting


class Optimism(Figure):
    name, also, world = "2.3", ("optimism",), "bandit"
    title = deferred("Starting with high guesses")
    notice = deferred(
        "The optimist never chooses at random. Every arm pays less than its first guess, so it tries them all, and "
        "in the end it does better. The spike at step 11 is real: each arm has had one pull, and the best arm is the "
        "likeliest to have paid most."
    )
    start_value = Setting(5.0, deferred("The optimist's first guess for every arm."), low=0, high=20)
    explore, learning_rate = explore_setting(0.1), rate_setting(0.1)
    runs, steps = runs_setting(2000, 10_000), steps_setting(1000, 10_000)

    @staticmethod
    def program(start_value: float, explore: float, learning_rate: float, runs: int, steps: int) -> Stages:
        from mazepup import Agent, comparing, worlds

        bandit = worlds.Bandit()
        agents = {
            phrase("optimist"): Agent(bandit, start_value=start_value, explore=0, seed=1),
            phrase("explorer"): Agent(bandit, explore=explore),
        }
        for so_far in comparing(
            agents,
            learning_rate=learning_rate,
            machine="each",  # Every run meets a different bandit.
            measure="optimal",
            runs=runs,
            steps=steps,
        ):
            yield so_far.chart(y_limits=(0, 100)), so_far.share
