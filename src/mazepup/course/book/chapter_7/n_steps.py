"""Figure 7.2: n-step TD in the walk of 19 states, for each lookahead and learning rate."""

from mazepup.basics.messages import deferred
from mazepup.basics.settings import Setting
from mazepup.course.book.frame import Figure, Stages


class NSteps(Figure):
    name, also, world = "7.2", ("example 7.1", "n-step"), "random-walk-19"
    title = deferred("How far to look ahead")
    notice = deferred(
        "Looking about four steps ahead does best: better than one step, which is TD, and better than hundreds, which "
        "is Monte Carlo. The further it looks, the more luck is in each target, and the lower its best learning rate."
    )
    runs = Setting(100, deferred("How many runs are averaged."), kind="whole", low=2, high=1000)
    episodes = Setting(10, deferred("How many episodes are in a run."), kind="whole", low=1, high=30)

    @staticmethod
    def program(runs: int, episodes: int) -> Stages:
        from mazepup import predicting, worlds

        for so_far in predicting(
            worlds.RandomWalk(19),
            method="n-step-td",
            lookahead=[1, 2, 4, 8, 16, 32, 64, 128, 256, 512],
            learning_rate=[0, 0.02, 0.05] + [tenths / 10 for tenths in range(1, 11)],
            episodes=episodes,
            runs=runs,
            seed=1,
        ):
            yield so_far.chart(against="learning_rate", y_limits=(None, 0.55)), so_far.share
