"""Figure 11.2: Baird's counterexample, in which off-policy TD and even exact sweeps diverge."""

from typing import Any

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Setting
from mazepup.course.book.frame import Figure, Stages


class Baird(Figure):
    name, also, world = "11.2", ("11.1", "baird"), "baird"
    title = deferred("Baird's counterexample")
    notice = deferred(
        "Every value is really 0, and weights of 0 would be exactly right. Yet all but one of the weights run away. "
        "Sweeps have no luck in them and do the same, so luck is not to blame. A lower learning rate only slows it."
    )
    runs = Setting(100, deferred("How many runs of TD are averaged."), kind="whole", low=1, high=1000)
    steps = Setting(1000, deferred("How many steps, or sweeps."), kind="whole", low=20, high=5000)
    learning_rate = Setting(0.01, deferred("How far a guess moves towards its target."), low=0.001, high=0.05)
    gamma = Setting(0.99, deferred("How much a reward counts when it comes one step later."), low=0.5, high=0.99)

    @staticmethod
    def program(runs: int, steps: int, learning_rate: float, gamma: float) -> Stages:
        from mazepup import Chart, Panels, predict, worlds

        def policy(state: int) -> str:
            return "solid"

        def behaviour(state: int) -> dict[str, float]:
            return {"dashed": 6 / 7, "solid": 1 / 7}

        usual: dict[str, Any] = {"features": "inputs", "start_weights": [1, 1, 1, 1, 1, 1, 10, 1]}
        usual |= {"learning_rate": learning_rate, "gamma": gamma, "seed": 1}
        world, weight = worlds.Baird(), phrase("weight")
        td = predict(world, policy, behaviour=behaviour, steps=steps, runs=runs, **usual)
        swept = predict(world, policy, "expected", sweeps=steps, **usual)
        yield Panels(
            Chart(
                td[0].weight_curves(),
                phrase("steps"),
                weight,
                title=phrase("Off-policy TD"),
                caption=td.chart().caption,
            ),
            Chart(swept.weight_curves(), phrase("sweeps"), weight, title=phrase("Expected sweeps")),
        )
