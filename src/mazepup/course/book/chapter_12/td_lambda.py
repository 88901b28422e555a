"""Figure 12.6: TD(lambda) in the walk of 19 states, for each trace and learning rate."""

from mazepup.basics.messages import deferred
from mazepup.basics.settings import Setting
from mazepup.course.book.frame import Figure, Stages
from mazepup.learning.methods.traces.eligibility import TRACE_KIND


class TDLambda(Figure):
    name, also, world = "12.6", ("td lambda",), "random-walk-19"
    title = deferred("How long a trace should last")
    notice = deferred(
        "A trace of about 0.8 does best, as a middling lookahead did in figure 7.2. With long traces and a high "
        "learning rate the lines leave the chart: the traces add up, and each update overshoots."
    )
    runs = Setting(100, deferred("How many runs are averaged."), kind="whole", low=2, high=1000)
    episodes = Setting(10, deferred("How many episodes are in a run."), kind="whole", low=1, high=30)
    trace_kind = TRACE_KIND.with_default("accumulating")

    @staticmethod
    def program(runs: int, episodes: int, trace_kind: str) -> Stages:
        from mazepup import predicting, worlds

        lowest = 0.2 if episodes <= 10 else 0
        for so_far in predicting(
            worlds.RandomWalk(19),
            method="td-lambda",
            trace=[0, 0.4, 0.8, 0.9, 0.95, 0.975, 0.99, 1],
            trace_kind=trace_kind,
            learning_rate=[0, 0.02, 0.05] + [tenths / 10 for tenths in range(1, 11)],
            episodes=episodes,
            runs=runs,
            seed=1,
        ):
            yield so_far.chart(against="learning_rate", y_limits=(lowest, 0.55)), so_far.share
