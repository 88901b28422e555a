"""Figure 2.4: choosing by upper confidence bounds."""

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Setting
from mazepup.course.book.frame import Figure, Stages
from mazepup.course.book.settings import explore_setting, runs_setting, steps_setting


class UpperBounds(Figure):
    name, also, world = "2.4", ("ucb",), "bandit"
    title = deferred("Upper confidence bounds")
    notice = deferred(
        "UCB adds a bonus to each estimate, which shrinks as the arm is pulled more. It tries all ten arms first, so "
        "step 11 is its first choice by the estimates, and the reward jumps. In the end it earns more, because it "
        "spends fewer pulls on arms that are clearly poor."
    )
    confidence = Setting(2.0, deferred("How large UCB's bonus is. The book calls it c."), low=0, high=8)
    explore = explore_setting(0.1)
    runs, steps = runs_setting(2000, 10_000), steps_setting(1000, 10_000)

    @staticmethod
    def program(confidence: float, explore: float, runs: int, steps: int) -> Stages:
        from mazepup import Agent, comparing, worlds

        bandit = worlds.Bandit()
        agents = {
            phrase("UCB"): Agent(bandit, choice="ucb", confidence=confidence, seed=1),
            phrase("epsilon-greedy"): Agent(bandit, explore=explore),
        }
        # With machine="each", every run meets a different bandit.
        for so_far in comparing(agents, machine="each", measure="reward", runs=runs, steps=steps):
            yield so_far.chart(y_limits=(0, None)), so_far.share
