"""Figure 6.2: TD and Monte Carlo, each making the most of the episodes so far."""

from mazepup.basics.messages import deferred
from mazepup.basics.settings import Setting
from mazepup.course.book.frame import Figure, Stages


class Batch(Figure):
    name, also, world = "6.2", ("example 6.3", "batch"), "random-walk"
    title = deferred("Batch TD and batch Monte Carlo")
    notice = deferred(
        "Both replay the very same episodes until nothing changes, so no learning rate comes into it. TD still ends "
        "nearer: it uses what it knows of the next state, and Monte Carlo treats each state by itself."
    )
    runs = Setting(100, deferred("How many runs are averaged."), kind="whole", low=2, high=2000)
    episodes = Setting(100, deferred("How many episodes are in a run."), kind="whole", low=20, high=1000)
    length = Setting(5, deferred("How many states the walk has."), kind="whole", low=3, high=19)

    @staticmethod
    def program(runs: int, episodes: int, length: int) -> Stages:
        from mazepup import predicting, worlds

        for so_far in predicting(
            worlds.RandomWalk(length, left_reward=0),
            method=["td", "monte-carlo"],
            batch=True,
            start_value=0.5,
            episodes=episodes,
            runs=runs,
            seed=1,
        ):
            yield so_far.chart(y_limits=(0, 0.25)), so_far.share
