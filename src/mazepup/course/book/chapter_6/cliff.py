"""Example 6.6: SARSA and Q-learning on the cliff."""

from mazepup.basics.messages import deferred, phrase
from mazepup.course.book.frame import Figure, Stages
from mazepup.course.book.settings import episodes_setting, explore_setting, rate_setting, runs_setting


class Cliff(Figure):
    name, also, world = "example 6.6", ("cliff",), "cliff"
    title = deferred("Walking along a cliff")
    notice = deferred(
        "Q-learning learns the shortest route, along the edge, and its random steps keep taking it over. SARSA allows "
        "for its own random steps and keeps away from the edge. So SARSA earns more while it trains, although "
        "Q-learning has the better route once exploring is off."
    )
    explore, learning_rate = explore_setting(0.1), rate_setting(0.5)
    runs, episodes = runs_setting(500, 2000), episodes_setting(500, 2000)

    @staticmethod
    def program(explore: float, learning_rate: float, runs: int, episodes: int) -> Stages:
        from mazepup import Agent, Panels, comparing, worlds

        agent = Agent(worlds.Cliff(), explore=explore, learning_rate=learning_rate, seed=1)
        agent.step_limit = 10_000
        methods, routes = ["sarsa", "q-learning"], {}
        for method in methods:
            one = agent.copy()
            one.method = method
            one.train(episodes)
            routes[phrase("One run of {method}", method=method)] = one.route()

        for so_far in comparing(agent, method=methods, measure="reward", points=100, runs=runs, episodes=episodes):
            chart = so_far.chart(y_limits=(-100, 0), guides={phrase("best route"): -13})
            yield Panels(chart, routes), so_far.share
