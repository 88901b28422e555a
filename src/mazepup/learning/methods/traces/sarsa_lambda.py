"""SARSA(lambda) (section 12.7): SARSA's TD error corrects every recent step, the latest most."""

from random import Random

from mazepup.basics.messages import deferred
from mazepup.learning.codes import NOTHING
from mazepup.learning.method import Sums
from mazepup.learning.methods.sarsa import Sarsa
from mazepup.learning.methods.traces.eligibility import TraceMethod


class SarsaLambda(TraceMethod, Sarsa):
    name = "sarsa-lambda"
    place = 6.5
    about = deferred("SARSA(lambda) shares each of SARSA's TD errors among the recent steps, by a trace that fades.")
    shown_as, learn_shown = Sarsa.name, Sarsa.learn

    def learn(
        self, state: int, action: int, reward: float, next_state: int, next_action: int, ending: int, rng: Random
    ) -> Sums:
        next_value = 0.0 if next_state == NOTHING else self.values[next_state][next_action]
        return self.spread(state, action, reward, next_value, ending)
