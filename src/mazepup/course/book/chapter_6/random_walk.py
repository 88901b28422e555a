"""Example 6.2: TD and Monte Carlo in the walk of five states."""

from typing import Any

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Setting
from mazepup.course.book.frame import Figure, Stages


class RandomWalk(Figure):
    name, also, world = "example 6.2", ("random walk",), "random-walk"
    title = deferred("TD and Monte Carlo in a random walk")
    notice = deferred(
        "The first episode changes only one value. TD's error falls sooner and further than Monte Carlo's. A higher "
        "learning rate learns faster, but then stays further out, since each new episode moves the values more."
    )
    runs = Setting(100, deferred("How many runs are averaged."), kind="whole", low=2, high=2000)
    episodes = Setting(100, deferred("How many episodes are in a run."), kind="whole", low=20, high=1000)
    start_value = Setting(0.5, deferred("The first guess for every state."), low=0, high=1)

    @staticmethod
    def program(runs: int, episodes: int, start_value: float) -> Stages:
        from mazepup import Chart, Panels, predict, worlds

        walk = worlds.RandomWalk(5)
        usual: dict[str, Any] = {"start_value": start_value, "seed": 1}
        one = predict(walk, episodes=0, learning_rate=0.1, **usual)
        lines = {}
        for count in (0, 1, 10, episodes):
            one.train(count - one.episodes)
            lines[phrase("after {count}", count=count)] = dict(one.values)
        lines[phrase("exact")] = one.exact_values
        values = Chart(lines, phrase("state"), phrase("value"), title=phrase("One run of TD"))

        errors = {}
        rates = {"td": [0.05, 0.1, 0.15], "monte-carlo": [0.01, 0.02, 0.03, 0.04]}
        for method in rates:
            for rate in rates[method]:
                many = predict(walk, "random", method, episodes, learning_rate=rate, runs=runs, **usual)
                errors[f"{method} {rate}"] = many.curve()
        title, told = phrase("By learning rate"), many.chart().caption
        chart = Chart(errors, phrase("episodes"), phrase("error over the states"), title=title, caption=told)
        yield Panels(values, chart)
