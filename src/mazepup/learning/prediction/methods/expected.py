"""Expected updates (sections 4.1 and 11.2): sweep every state, using the world's own chances in place of episodes."""

from array import array
from collections.abc import Mapping
from typing import Any

from mazepup.basics.messages import deferred
from mazepup.learning.approximation.approximator import InputRows
from mazepup.learning.codes import GOING
from mazepup.learning.kernel.arrays import Decimals, Fixed, Wholes, filled
from mazepup.learning.model import Flat
from mazepup.learning.prediction.predictor import Predictor, Wording
from mazepup.learning.prediction.trail import Trail


class ExpectedSweeps(Predictor):
    name = "expected"
    place = 5
    sweeps = True
    about = deferred(
        "Each sweep moves every state's value towards the mean reward plus gamma times the mean next value. It uses "
        "the world's own chances, and needs no episodes."
    )
    wording = Wording(
        deferred("expected TD error"),
        deferred("mean reward"),
        deferred("gamma"),
        deferred("mean next value"),
        "sum(chance * (reward + gamma * values[after]) for chance, after, reward in outcomes)",  # verbatim
        deferred("Every other state was updated at the same time, from the values as they were before the sweep."),
    )

    flat: Flat  # The world as it is for the policy: each state that it reaches has just one choice.
    states: Fixed[Wholes]
    errors: Decimals

    def __init__(self, rows: InputRows, gamma: float, settings: Mapping[str, Any]) -> None:
        super().__init__(rows, gamma, settings)
        self.states, self.errors = array("i"), array("d")

    def take_rules(self, flat: Flat, states: Wholes) -> None:
        self.flat, self.states, self.errors = flat, states, filled("d", 0, len(states))

    def learn(self, trail: Trail, step: int) -> None:
        states, reward, future, old, rate = self.states, 0.0, 0.0, 0.0, 0.0
        for place in range(len(states) - 1, -1, -1):
            reward, future = self.look_ahead(states[place])
            old = self.value(states[place])
            self.errors[place] = reward + self.gamma * future - old
            if not abs(self.errors[place]) < self.limit:
                self.has_blown_up = True
                return
        if self.episodes == 1:
            self.count_inputs()

        for place in range(len(states) - 1, -1, -1):
            sources, signals = self.rows.sources[states[place]], self.rows.signals[states[place]]
            for each in range(len(sources)):
                # A weight takes the mean change: over every state or, with no rate given, over those that use it.
                rate = self.learning_rate / ((self.seen[sources[each]] if self.patience else 0.0) or len(states))
                self.weights[sources[each]] += rate * signals[each] * self.errors[place]
        self.latest = (
            states[0],
            states[0],
            old,
            reward,
            self.gamma,
            future,
            1.0,
            self.errors[0],
            rate,
            self.value(states[0]),
        )

    def look_ahead(self, state: int) -> tuple[float, float]:
        """The mean reward for a step from a state, and the mean value of where it leads."""
        first_choice, first_outcome, chances, next_states, rewards, endings = self.flat
        reward = future = 0.0
        for outcome in range(first_outcome[first_choice[state]], first_outcome[first_choice[state] + 1]):
            reward += chances[outcome] * rewards[outcome]
            if endings[outcome] == GOING:
                future += chances[outcome] * self.value(next_states[outcome])
        return reward, future

    def count_inputs(self) -> None:
        """Find how much each weight is used."""
        for state in self.states:
            for each in range(len(self.rows.sources[state])):
                self.seen[self.rows.sources[state][each]] += abs(self.rows.signals[state][each])

    @property
    def effort(self) -> float:
        return len(self.flat.chances) / 2 + len(self.states)
