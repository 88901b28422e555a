"""Figure 8.2: Dyna-Q in a small maze, with more and more planning."""

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Setting
from mazepup.course.book.frame import Figure, Stages
from mazepup.course.book.settings import episodes_setting, explore_setting, rate_setting, runs_setting


class Dyna(Figure):
    name, also, world = "8.2", ("example 8.1", "dyna maze"), "dyna-maze"
    title = deferred("Planning in the Dyna maze")
    notice = deferred(
        "The first episode is a random walk, whatever the planning, so the chart begins at the second. Without "
        "planning, news of the goal spreads back about one step in each episode, and a good route takes about 25 "
        "episodes. With 5 planning steps it takes about 5, and with 50 about 3."
    )
    planning_steps = Setting(
        50, deferred("The most remembered steps that it goes over after each real one."), kind="whole", low=10, high=200
    )
    explore, learning_rate = explore_setting(0.1), rate_setting(0.1)
    runs, episodes = runs_setting(30, 300), episodes_setting(50, 200)

    @staticmethod
    def program(planning_steps: int, explore: float, learning_rate: float, runs: int, episodes: int) -> Stages:
        from mazepup import Agent, comparing, worlds

        agent = Agent(worlds.DynaMaze(), method="dyna-q", gamma=0.95, step_limit=10_000, seed=1)
        for so_far in comparing(
            agent,
            planning_steps=[0, planning_steps // 10, planning_steps],
            explore=explore,
            learning_rate=learning_rate,
            measure="steps",
            runs=runs,
            episodes=episodes,
        ):
            best = {phrase("best route"): 14}
            chart = so_far.chart(x_limits=(2, episodes), y_limits=(0, 800), guides=best)
            yield chart, so_far.share
