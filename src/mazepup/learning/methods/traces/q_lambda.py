"""Watkins's Q(lambda) (section 12.10): Q-learning's TD error corrects every step since it last explored."""

from random import Random

from mazepup.basics.messages import deferred
from mazepup.learning.codes import NOTHING
from mazepup.learning.method import Sums
from mazepup.learning.methods.q_learning import QLearning
from mazepup.learning.methods.traces.eligibility import TraceMethod


class QLambda(TraceMethod):
    name = "q-lambda"
    place = 6.6
    about = deferred(
        "Q(lambda) shares each of Q-learning's TD errors among the recent steps, by a trace that fades. "
        "An action that is not the best wipes the traces."
    )
    future = QLearning.future
    shown_as, learn_shown = QLearning.name, QLearning.learn

    def learn(
        self, state: int, action: int, reward: float, next_state: int, next_action: int, ending: int, rng: Random
    ) -> Sums:
        if self.values[state][action] < self.highest[state]:
            self.traces.count = 0  # What follows a poorer action says nothing about the best policy's earlier steps.
        best_next = 0.0 if next_state == NOTHING else self.highest[next_state]
        return self.spread(state, action, reward, best_next, ending)
