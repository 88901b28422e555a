"""Figure 13.2: REINFORCE with and without a baseline, in the short corridor."""

from mazepup.basics.messages import deferred, phrase
from mazepup.course.book.chapter_13.reinforce import EPISODES, RIGHT, RUNS
from mazepup.course.book.frame import Figure, Stages


class Baseline(Figure):
    name, also, world = "13.2", ("baseline",), "short-corridor"
    title = deferred("REINFORCE with a baseline")
    notice = deferred(
        "Every reward here is below 0, so plain REINFORCE pushes down every action that it takes, and only the "
        "differences teach it. A baseline takes off what was expected. With that noise gone, the rate can be 16 "
        "times as high, and it is close to the best after about 100 episodes."
    )
    runs, episodes, right = RUNS, EPISODES, RIGHT

    @staticmethod
    def program(runs: int, episodes: int, right: float) -> Stages:
        from math import log

        from mazepup import Agent, Chart, Curve, worlds

        start = Agent(worlds.ShortCorridor(), method="reinforce")
        start.change(hidden=0, optimiser="plain", step_limit=500)
        start.table[0]["right"] = round(log(right / (1 - right)), 6)  # Its preference.
        kinds = {
            phrase("with a baseline"): {"learning_rate": 2**-9, "critic_rate": 2**-6},
            phrase("without"): {"learning_rate": 2**-13, "baseline": False},
        }
        tens = range(10, episodes + 1, 10)
        across, up = phrase("episode"), phrase("reward in an episode")
        band = phrase("A line is the median run, in tens of episodes. A band holds the middle half.")
        best = {phrase("best"): -11.657}

        lines: list[Curve] = []
        for name, settings in kinds.items():
            rewards = []
            for seed in range(1, runs + 1):
                agent = start.copy()
                agent.change(seed=seed, **settings)
                agent.train(episodes)
                rewards.append([sum(agent.history.rewards[end - 10 : end]) / 10 for end in tens])
                if seed % 5 == 0 or seed == runs:
                    line = Curve.median_of_runs(name, tens, rewards)
                    chart = Chart([*lines, line], across, up, best, caption=band, y_limits=(-90, -5))
                    yield chart, (len(lines) + seed / runs) / 2
            lines.append(line)
