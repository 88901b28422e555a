"""Figure 2.6: four ways to play a bandit, each across a range of its one setting."""

from typing import Any

from mazepup.basics.messages import deferred, phrase
from mazepup.course.book.frame import Figure, Stages
from mazepup.course.book.settings import runs_setting, steps_setting


class Study(Figure):
    name, also, world = "2.6", ("parameter study",), "bandit"
    title = deferred("Four bandit methods, and their settings")
    notice = deferred(
        "Each method does best with a setting in the middle of its range, and worse with too little or too much. "
        "UCB has the highest peak. A wide peak matters too, since it makes a good setting easier to find."
    )
    runs, steps = runs_setting(2000, 10_000), steps_setting(1000, 10_000)

    @staticmethod
    def program(runs: int, steps: int) -> Stages:
        from mazepup import Agent, Chart, comparing, worlds

        bandit = worlds.Bandit()
        greedy, ucb = Agent(bandit, seed=1), Agent(bandit, choice="ucb", seed=1)
        gradient = Agent(bandit, method="gradient-bandit", seed=1)
        optimist = Agent(bandit, explore=0, learning_rate=0.1, seed=1)
        studies = [  # Each has one setting to vary, in powers of 2.
            (phrase("epsilon-greedy: explore"), greedy, "explore", range(-7, -1)),
            (phrase("gradient: learning_rate"), gradient, "learning_rate", range(-5, 1)),
            (phrase("UCB: confidence"), ucb, "confidence", range(-4, 3)),
            (phrase("optimist: start_value"), optimist, "start_value", range(-2, 3)),
        ]
        lines = {}
        for done, (name, agent, setting, powers) in enumerate(studies):
            values: dict[str, Any] = {setting: [2**power for power in powers]}
            for so_far in comparing(
                agent,
                machine="each",  # Every run meets a different bandit.
                measure="reward",
                points=1,  # One mean for each run.
                runs=runs,
                episodes=steps,  # An episode is one pull.
                **values,
            ):
                lines[name] = so_far.against(setting)[0]
                chart = Chart(
                    lines,
                    phrase("setting"),
                    phrase("mean reward"),
                    caption=phrase("A band is two standard errors either way."),
                    x_scale="log2",
                )
                yield chart, (done + so_far.share) / len(studies)
