"""n-step TD (sections 7.1, 7.3 and 9.4): see the next few rewards, and only then guess at the rest."""

from array import array
from collections.abc import Mapping
from itertools import accumulate
from operator import mul
from typing import Any, ClassVar

from mazepup.basics.messages import deferred
from mazepup.learning.approximation.approximator import InputRows
from mazepup.learning.codes import GOING
from mazepup.learning.kernel.arrays import Decimals
from mazepup.learning.methods.traces.n_step_sarsa import LOOKAHEAD
from mazepup.learning.prediction.predictor import LARGEST_RATIO, Predictor, Wording
from mazepup.learning.prediction.trail import Trail


class NStepTD(Predictor):
    name = "n-step-td"
    place = 3
    about = deferred("In n-step TD, a state's value moves towards the next few rewards plus the value after them.")
    wording = Wording(
        deferred("TD error"),
        deferred("next few rewards"),
        deferred("discount"),
        deferred("later value"),
        "discounted_total(rewards[step : step + n], gamma) + gamma**n * values[states[step + n]]",
        deferred("Then it did the same for any later steps of the episode."),
    )
    SETTINGS: ClassVar = {"lookahead": LOOKAHEAD}

    lookahead: int
    discounts: Decimals  # 1, gamma, gamma times gamma, and so on.

    def __init__(self, rows: InputRows, gamma: float, settings: Mapping[str, Any]) -> None:
        super().__init__(rows, gamma, settings)
        self.lookahead = settings["lookahead"]
        self.discounts = array("d", accumulate([gamma] * self.lookahead, mul, initial=1.0))

    def learn(self, trail: Trail, step: int) -> None:
        oldest = step + 1 - self.lookahead
        if trail.endings[step] != GOING:  # No more rewards will come, so every step that is waiting is finished now.
            oldest = max(oldest, self.began)
            self.learn_across(trail, oldest, step)
            fullest = self.latest
            for waiting in range(oldest + 1, step + 1):
                self.learn_across(trail, waiting, step)
            self.latest = fullest
        elif oldest >= self.began:
            self.learn_across(trail, oldest, step)

    def learn_across(self, trail: Trail, first: int, last: int) -> None:
        """Update one step's state from the rewards up to a later step."""
        earned, discount, ratio = trail.returns[first], self.discounts[last + 1 - first], 1.0
        if trail.endings[last] == GOING:
            earned -= discount * trail.returns[last + 1]  # Quicker than adding up, however long the lookahead.
        if self.is_off_policy:
            for step in range(first, last + 1):
                ratio = min(ratio * trail.ratios[step], LARGEST_RATIO)
        self.move(trail, first, last, earned, discount, ratio)

    @property
    def effort(self) -> float:
        return 1 + self.is_off_policy * min(self.lookahead, 100) / 10

    def patience_for(self, horizon: float) -> float:
        return horizon / self.lookahead
