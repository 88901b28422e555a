"""Double Q-learning (section 6.7): one table picks the next action and another values it.

So a lucky guess cannot feed on itself.
"""

from random import Random
from typing import ClassVar

from mazepup.basics.messages import deferred, phrase
from mazepup.learning.codes import NOTHING
from mazepup.learning.method import Future, Method, Sums
from mazepup.learning.rules import best_action


class DoubleQ(Method):
    name = "double-q"
    place = 5
    about = deferred(
        "Double Q-learning keeps two tables. One picks the next state's best action and the other values it."
    )
    future = Future(
        deferred("other table's next value"), "judged_next", "other[next_state][best_action(this[next_state])]"
    )
    afterwards = deferred(
        "That was in one of its two tables, picked by a coin toss. The table that you see is their mean."
    )
    slowness = 3

    COLUMNS: ClassVar = {**Method.COLUMNS, "first": None, "second": None}
    first: list[list[float]]
    second: list[list[float]]

    def learn(
        self, state: int, action: int, reward: float, next_state: int, next_action: int, ending: int, rng: Random
    ) -> Sums:
        rate = self.rate_after(self.visits[state][action])
        self.visits[state][action] += 1
        picker, judge = (self.first, self.second) if rng.random() < 0.5 else (self.second, self.first)
        future = 0.0
        if next_state != NOTHING:
            future = judge[next_state][best_action(picker[next_state], max(picker[next_state]), rng)]
        old = picker[state][action]
        new = picker[state][action] = self.update(old, reward, future, rate, self.gamma)
        self.write(state, action, (new + judge[state][action]) / 2)
        return old, future, rate, new

    def set_value(self, state: int, action: int, value: float) -> None:
        super().set_value(state, action, value)
        self.first[state][action] = self.second[state][action] = value

    def weak_point(self, *, has_chance: bool) -> str:
        return phrase("Its guesses lean low, so a good action that began badly is hardly tried again.")
