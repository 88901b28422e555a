"""Figure 6.5: Q-learning is fooled by its luckiest guess, and Double Q-learning is not."""

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Setting
from mazepup.course.book.frame import Figure, Stages
from mazepup.course.book.settings import episodes_setting, explore_setting, rate_setting, runs_setting


class MaximisationBias(Figure):
    name, also, world = "6.5", ("example 6.7", "maximisation bias"), "maximisation-bias"
    title = deferred("Maximisation bias")
    notice = deferred(
        "Going left loses 0.1 on average. But it leads to ten bets, and by luck one of them nearly always looks good. "
        "Q-learning takes the highest guess as the value, so early on it nearly always goes left. Double Q-learning "
        "picks a bet with one table and values it with the other, and is hardly fooled."
    )
    bets = Setting(10, deferred("How many actions there are in B."), kind="whole", low=1, high=50)
    explore, learning_rate = explore_setting(0.1), rate_setting(0.1)
    runs, episodes = runs_setting(10_000, 50_000), episodes_setting(300, 1000)

    @staticmethod
    def program(bets: int, explore: float, learning_rate: float, runs: int, episodes: int) -> Stages:
        from mazepup import Agent, comparing, worlds

        world = worlds.MaximisationBias(bets=bets)
        for so_far in comparing(
            Agent(world, explore=explore, learning_rate=learning_rate, seed=1),
            method=["q-learning", "double-q"],
            measure="left",
            runs=runs,
            episodes=episodes,
        ):
            least = {phrase("exploring alone"): 100 * explore / 2}
            yield so_far.chart(y_limits=(0, 100), guides=least), so_far.share
