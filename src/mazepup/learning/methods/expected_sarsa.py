"""Expected SARSA (section 6.6): the future is worth the average over what might be done next."""

from random import Random

from mazepup.basics.messages import deferred, phrase
from mazepup.learning.codes import NOTHING
from mazepup.learning.method import Future, Sums
from mazepup.learning.methods.on_policy import OnPolicy
from mazepup.learning.methods.sarsa import OWN_SLIPS


def expected_value(values: list[float], chosen: float, explore: float) -> float:
    """What the next action is worth on average, given that some are picked at random. The rest are worth `chosen`.

    >>> expected_value([0, 4], 4, explore=0.5)  # Half the time the best, 4; half the time the mean, 2.
    3.0
    """
    total = 0.0
    for value in values:
        total += value
    return (1 - explore) * chosen + explore * total / len(values)


class ExpectedSarsa(OnPolicy):
    name = "expected-sarsa"
    place = 3
    about = deferred(
        "Expected SARSA moves each value towards the reward plus gamma times the next state's mean value "
        "under its own exploring."
    )
    future = Future(
        deferred("average next value"),
        "expected_next",
        "(1 - explore) * max(next_values) + explore * mean(next_values)",
    )

    def learn(
        self, state: int, action: int, reward: float, next_state: int, next_action: int, ending: int, rng: Random
    ) -> Sums:
        expected_next = 0.0
        if next_state != NOTHING:
            expected_next = expected_value(self.values[next_state], self.value_of_choice(next_state), self.explore)
        return self.nudge(state, action, reward, expected_next)

    def weak_point(self, *, has_chance: bool) -> str:
        return phrase(OWN_SLIPS)
