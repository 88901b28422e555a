"""Q-learning (section 6.5): the future is worth the best that could be done next."""

from random import Random

from mazepup.basics.messages import deferred
from mazepup.learning.codes import NOTHING
from mazepup.learning.method import Future, Method, Sums


class QLearning(Method):
    name = "q-learning"
    place = 1
    about = deferred("Q-learning moves each value towards the reward plus gamma times the next state's highest value.")
    future = Future(deferred("best next value"), "best_next", "max(table[next_state].values())")

    def learn(
        self, state: int, action: int, reward: float, next_state: int, next_action: int, ending: int, rng: Random
    ) -> Sums:
        values, visits, update = self.values[state], self.visits[state], self.update  # That is q_update, in rules.py.
        rate = self.rate_after(visits[action]) if self.patience else self.learning_rate
        visits[action] += 1
        old, best_next = values[action], 0.0 if next_state == NOTHING else self.highest[next_state]
        new = update(old, reward, best_next, rate, self.gamma)
        if new != old:
            self.write(state, action, new)
        return old, best_next, rate, new
