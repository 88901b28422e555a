"""Figure 9.1: gradient Monte Carlo in the walk of 1,000 states, with a weight for each group of them."""

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Setting
from mazepup.course.book.frame import Figure, Stages


class GroupsOfStates(Figure):
    name, also, world = "9.1", ("example 9.1", "state aggregation"), "random-walk-1000"
    title = deferred("Ten weights for a thousand states")
    notice = deferred(
        "A group has just one value, so the best that can be learnt is a staircase. The stairs at each end lean "
        "towards the middle of the walk, because within a group the states that are visited most count for most."
    )
    episodes = Setting(100_000, deferred("How many episodes it learns from."), kind="whole", low=20, high=500_000)
    groups = Setting(10, deferred("How many groups the states are sorted into."), kind="whole", low=1, high=100)
    learning_rate = Setting(0.00002, deferred("How far a guess moves towards its target."), low=0.000002, high=0.002)

    @staticmethod
    def program(episodes: int, groups: int, learning_rate: float) -> Stages:
        from mazepup import Chart, Groups, Panels, predicting, worlds

        for learnt in predicting(
            worlds.RandomWalk(1000),
            method="monte-carlo",
            features=Groups(groups),
            learning_rate=learning_rate,
            episodes=episodes,
            seed=1,
        ):
            state, title = phrase("state"), phrase("After {n:,} episodes", n=learnt.episodes)
            lines = {phrase("learnt"): learnt.values, phrase("exact"): learnt.exact_values}
            values = Chart(lines, state, phrase("value"), title=title)
            shares = {each: 100 * count / learnt.steps for each, count in learnt.visits.items()}
            title = phrase("Where its steps were taken")
            visits = Chart({"visits": shares}, state, phrase("% of steps"), title=title)
            yield Panels(values, visits), learnt.share
