"""Monte Carlo prediction (sections 5.1, 5.5 and 9.3): a state is worth the rewards that really followed it."""

from array import array
from collections.abc import Mapping
from typing import Any, ClassVar

from mazepup.basics.messages import deferred
from mazepup.basics.settings import Setting
from mazepup.learning.approximation.approximator import InputRows
from mazepup.learning.codes import GOING
from mazepup.learning.kernel.arrays import Wholes
from mazepup.learning.prediction.predictor import LARGEST_RATIO, Predictor, Wording
from mazepup.learning.prediction.trail import Trail


class MonteCarloPrediction(Predictor):
    name = "monte-carlo"
    place = 2
    about = deferred("Monte Carlo waits for an episode's end, then moves each state's value towards what followed it.")
    wording = Wording(
        deferred("error"),
        deferred("rewards that followed"),
        deferred("discount"),
        deferred("value at the cut-off"),
        "discounted_total(rewards[step:], gamma)",
        deferred("It worked back through the episode in this way, from the last step."),
    )
    SETTINGS: ClassVar[Mapping[str, Setting[Any]]] = {
        "visits": Setting(
            "every",
            deferred("Which of an episode's visits to a state Monte Carlo learns from."),
            kind="word",
            choices=("every", "first"),
        ),
        "sampling": Setting(
            "weighted",
            deferred("The kind of importance sampling, when Monte Carlo follows another behaviour."),
            kind="word",
            choices=("weighted", "ordinary"),
        ),
    }

    only_first: bool
    first_visit: Wholes  # For each state in this episode: the step at which it first came.

    def __init__(self, rows: InputRows, gamma: float, settings: Mapping[str, Any]) -> None:
        super().__init__(rows, gamma, settings)
        self.only_first, self.scales_target = settings["visits"] == "first", settings["sampling"] == "ordinary"
        self.first_visit = array("i")

    def learn(self, trail: Trail, step: int) -> None:
        if trail.endings[step] == GOING:
            return
        if self.only_first:
            for earlier in range(step, self.began - 1, -1):
                self.first_visit[trail.states[earlier]] = earlier

        ratio = discount = 1.0  # If the episode was cut off, a guess stands in for the rest, with this discount.
        for earlier in range(step, self.began - 1, -1):
            ratio, discount = min(ratio * trail.ratios[earlier], LARGEST_RATIO), discount * self.gamma
            if not self.only_first or self.first_visit[trail.states[earlier]] == earlier:
                self.move(trail, earlier, step, trail.returns[earlier], discount, ratio)

    @property
    def bootstraps(self) -> bool:
        return False

    def patience_for(self, horizon: float) -> float:
        return 1  # A plain average.

    def make_room(self, more_weights: list[float]) -> None:
        super().make_room(more_weights)
        if self.only_first:
            self.first_visit.extend([0] * (len(self.rows.sources) - len(self.first_visit)))
