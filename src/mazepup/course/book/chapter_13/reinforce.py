"""Figure 13.1: REINFORCE in the short corridor, at three learning rates."""

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Setting
from mazepup.course.book.frame import Figure, Stages

RUNS = Setting(100, deferred("How many agents there are for each line."), kind="whole", low=1, high=500)
EPISODES = Setting(1000, deferred("How long each one trains."), kind="whole", low=20, high=5000)
RIGHT = Setting(0.05, deferred("The chance of going right, before any learning."), low=0.02, high=0.98)


class Reinforce(Figure):
    name, also, world = "13.1", ("reinforce",), "short-corridor"
    title = deferred("REINFORCE in the short corridor")
    notice = deferred(
        "All three cells look alike, so the best policy is a matter of chance, and REINFORCE can learn that. "
        "A higher rate gets there sooner. But its steps are so noisy that a few runs leap to a policy that "
        "never arrives, and stay there. That is why the lines are medians."
    )
    runs, episodes, right = RUNS, EPISODES, RIGHT

    @staticmethod
    def program(runs: int, episodes: int, right: float) -> Stages:
        from math import log

        from mazepup import Agent, Chart, Curve, worlds

        start = Agent(worlds.ShortCorridor(), method="reinforce", baseline=False)
        start.change(hidden=0, optimiser="plain", step_limit=500)
        start.table[0]["right"] = round(log(right / (1 - right)), 6)  # Its preference.
        tens = range(10, episodes + 1, 10)
        across, up = phrase("episode"), phrase("reward in an episode")
        band = phrase("A line is the median run, in tens of episodes. A band holds the middle half.")
        best = {phrase("best"): -11.657}

        lines: list[Curve] = []
        for power in (12, 13, 14):
            name, rewards = phrase("rate 1/{parts}", parts=2**power), []
            for seed in range(1, runs + 1):
                agent = start.copy()
                agent.change(seed=seed, learning_rate=2**-power)
                agent.train(episodes)
                rewards.append([sum(agent.history.rewards[end - 10 : end]) / 10 for end in tens])
                if seed % 5 == 0 or seed == runs:
                    line = Curve.median_of_runs(name, tens, rewards)
                    chart = Chart([*lines, line], across, up, best, caption=band, y_limits=(-90, -5))
                    yield chart, (len(lines) + seed / runs) / 3
            lines.append(line)
