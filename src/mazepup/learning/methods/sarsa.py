"""SARSA (section 6.4): the future is worth the action that really will be taken next."""

from random import Random

from mazepup.basics.messages import deferred, phrase
from mazepup.learning.codes import NOTHING
from mazepup.learning.method import Future, Sums
from mazepup.learning.methods.on_policy import OnPolicy

OWN_SLIPS = deferred("It counts the cost of its own random steps, so a best action that is risky can look poor to it.")


class Sarsa(OnPolicy):
    name = "sarsa"
    place = 2.0
    about = deferred("SARSA moves each value towards the reward plus gamma times the value of the action chosen next.")
    future = Future(deferred("next action's value"), "next_value", "table[next_state][next_action]")
    chooses_ahead = True

    def learn(
        self, state: int, action: int, reward: float, next_state: int, next_action: int, ending: int, rng: Random
    ) -> Sums:
        next_value = 0.0 if next_state == NOTHING else self.values[next_state][next_action]
        return self.nudge(state, action, reward, next_value)

    def weak_point(self, *, has_chance: bool) -> str:
        return phrase(OWN_SLIPS)
