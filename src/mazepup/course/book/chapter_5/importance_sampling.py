"""Figure 5.3: the two kinds of importance sampling, for one hand of blackjack."""

from mazepup.basics.messages import deferred
from mazepup.basics.settings import Setting
from mazepup.course.book.frame import Figure, Stages


class ImportanceSampling(Figure):
    name, also, world = "5.3", ("example 5.4", "importance sampling"), "blackjack"
    title = deferred("Ordinary and weighted importance sampling")
    notice = deferred(
        "The player moves at random, yet both lines find what sticking on 20 is worth. Ordinary sampling starts far "
        "worse, because one rare game can count for many. A weighted average can never leave the range of the rewards."
    )
    runs = Setting(100, deferred("How many runs are averaged."), kind="whole", low=2, high=1000)
    episodes = Setting(10_000, deferred("How many games are played."), kind="whole", low=20, high=100_000)
    hit = Setting(0.5, deferred("The chance that the player takes another card."), low=0.05, high=0.95)

    @staticmethod
    def program(runs: int, episodes: int, hit: float) -> Stages:
        from mazepup import predicting, worlds

        for so_far in predicting(
            worlds.Blackjack(start=(13, 2, True)),  # 13 with a usable ace, against a 2.
            lambda state: "stick" if state[0] >= 20 else "hit",
            behaviour=lambda state: {"hit": hit, "stick": 1 - hit},
            method="monte-carlo",
            sampling=["ordinary", "weighted"],
            episodes=episodes,
            runs=runs,
            seed=1,
        ):
            yield so_far.chart("squared-error", x_scale="log", y_limits=(0, 5)), so_far.share
