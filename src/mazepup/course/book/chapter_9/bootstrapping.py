"""Figure 9.2: TD and n-step TD in the walk of 1,000 states, with a weight for each group of them."""

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Setting
from mazepup.course.book.frame import Figure, Stages


class Bootstrapping(Figure):
    name, also, world = "9.2", ("example 9.2",), "random-walk-1000"
    title = deferred("Bootstrapping with groups of states")
    notice = deferred(
        "TD settles on a flatter staircase than Monte Carlo did in figure 9.1, since its targets lean on guesses that "
        "are themselves rough. Yet over the first few episodes, a short lookahead still learns fastest."
    )
    runs = Setting(100, deferred("How many runs are averaged."), kind="whole", low=2, high=1000)
    episodes = Setting(100_000, deferred("How many episodes TD learns from."), kind="whole", low=20, high=500_000)

    @staticmethod
    def program(runs: int, episodes: int) -> Stages:
        from mazepup import Chart, Groups, Panels, predicting, worlds

        walk = worlds.RandomWalk(1000)
        for learnt in predicting(walk, episodes=episodes, features=Groups(10), learning_rate=0.0002, seed=1):
            title = phrase("TD after {n:,} episodes", n=learnt.episodes)
            lines = {phrase("learnt"): learnt.values, phrase("exact"): learnt.exact_values}
            values = Chart(lines, phrase("state"), phrase("value"), title=title)
            yield Panels(values), learnt.share / 2

        for so_far in predicting(
            walk,
            method="n-step-td",
            features=Groups(20),
            lookahead=[1, 2, 4, 8, 16, 32, 64, 128, 256, 512],
            learning_rate=[0, 0.05] + [tenths / 10 for tenths in range(1, 11)],
            episodes=10,
            runs=runs,
            seed=1,
        ):
            title = phrase("n-step TD with 20 groups")
            errors = so_far.chart(against="learning_rate", y_limits=(None, 0.55), title=title)
            yield Panels(values, errors), (1 + so_far.share) / 2
