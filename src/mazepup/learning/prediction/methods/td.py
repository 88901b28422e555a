"""TD(0) (sections 6.1, 9.3 and 11.1): the future is worth the guess for the next state."""

from mazepup.basics.messages import deferred
from mazepup.learning.prediction.predictor import Predictor, Wording
from mazepup.learning.prediction.trail import Trail


class TemporalDifference(Predictor):
    name = "td"
    place = 1
    about = deferred("TD moves a state's value towards the reward plus gamma times the next state's value.")
    wording = Wording(
        deferred("TD error"),
        deferred("reward"),
        deferred("gamma"),
        deferred("next value"),
        "reward + gamma * values[next_state]",
    )

    def learn(self, trail: Trail, step: int) -> None:
        self.move(trail, step, step, trail.rewards[step], self.gamma, trail.ratios[step])
