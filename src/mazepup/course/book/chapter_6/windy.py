"""Example 6.5: SARSA in the windy grid."""

from mazepup.basics.messages import deferred, phrase
from mazepup.course.book.frame import Figure, Stages
from mazepup.course.book.settings import explore_setting, rate_setting, runs_setting, steps_setting


class Windy(Figure):
    name, also, world = "example 6.5", ("windy",), "windy"
    title = deferred("SARSA in the wind")
    notice = deferred(
        "The line gets steeper as episodes get shorter. The first one takes about a thousand steps, and SARSA is "
        "learning all through it. The best route takes 15 steps, but random steps keep the episodes longer than that."
    )
    explore, learning_rate = explore_setting(0.1), rate_setting(0.5)
    runs, steps = runs_setting(100, 1000), steps_setting(8000, 50_000)

    @staticmethod
    def program(explore: float, learning_rate: float, runs: int, steps: int) -> Stages:
        from mazepup import Agent, Panels, comparing, solve, worlds

        windy = worlds.Windy()
        best = {phrase("The best route"): solve(windy).route()}
        agent = Agent(windy, method="sarsa", explore=explore, learning_rate=learning_rate, seed=1)
        agent.step_limit = 10_000
        for so_far in comparing({"sarsa": agent}, measure="episodes", runs=runs, steps=steps):
            yield Panels(so_far.chart(), best), so_far.share
