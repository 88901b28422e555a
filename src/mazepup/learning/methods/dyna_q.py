"""Dyna-Q (section 8.2): Q-learning that remembers what each action did, and goes over those steps again."""

from collections.abc import Mapping
from random import Random
from typing import Any, ClassVar

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_whole
from mazepup.basics.world import Action
from mazepup.learning.codes import NOTHING
from mazepup.learning.method import Method, Situation, Sums
from mazepup.learning.methods.planning.planner import Planner
from mazepup.learning.model import Model

UNTRIED = -2


class DynaQ(Planner):
    name = "dyna-q"
    place = 6.0
    about = deferred("Dyna-Q is Q-learning that also goes over remembered steps after each real one.")
    afterwards = deferred("Then it went over some remembered steps, in the same way.")

    COLUMNS: ClassVar = {**Method.COLUMNS, "led_to": UNTRIED, "paid": 0.0}
    led_to: list[list[int]]  # Where each action last led, and what it paid.
    paid: list[list[float]]
    met: list[int]  # The first `met_count` are the states in which something has been tried.
    met_count: int

    def __init__(self, start_value: float = 0.0) -> None:
        super().__init__(start_value)
        self.met, self.met_count = [], 0

    def learn(
        self, state: int, action: int, reward: float, next_state: int, next_action: int, ending: int, rng: Random
    ) -> Sums:
        sums = self.nudge(state, action, reward, 0.0 if next_state == NOTHING else self.highest[next_state])
        led_to = self.led_to[state]
        if led_to[action] == UNTRIED and led_to.count(UNTRIED) == len(led_to):
            self.met[self.met_count] = state
            self.met_count += 1
        led_to[action], self.paid[state][action] = next_state, reward
        for _ in range(self.planning_steps):
            self.plan(rng)
        return sums

    def plan(self, rng: Random) -> None:
        """Learn again from one remembered step: a random action that has been tried, in a random state met."""
        state = self.met[int(rng.random() * self.met_count)]
        led_to, action = self.led_to[state], 0
        skip = int(rng.random() * (len(led_to) - led_to.count(UNTRIED)))
        while led_to[action] == UNTRIED or skip:
            if led_to[action] != UNTRIED:
                skip -= 1
            action += 1
        future = 0.0 if led_to[action] == NOTHING else self.highest[led_to[action]]
        self.replay(state, action, self.paid[state][action], future)

    def make_room(self, steps: int) -> None:
        self.met.extend([0] * (len(self.actions) - len(self.met)))

    def rearrange(self, number: int, actions: tuple[Action, ...]) -> None:
        super().rearrange(number, actions)
        self.met = [state for state in self.met[: self.met_count] if state != number]
        self.met += [number] * (self.led_to[number].count(UNTRIED) < len(actions))
        self.met_count = len(self.met)

    @classmethod
    def warning(cls, situation: Situation, model: Model | None) -> str:
        if not (model.chancy if model else situation.info.rover) or not cls.setting("planning_steps", situation):
            return ""
        return phrase(
            "This method plans as if each action always did what it did last time, and here that is not so. "
            'The "prioritised-sweeping" method allows for that.'
        )

    def weak_point(self, *, has_chance: bool) -> str:
        if not has_chance:
            return ""
        return phrase(
            "It plans as if each action always did what it did last time, which misleads it where there is luck."
        )

    def to_data(self) -> dict[str, Any]:
        return super().to_data() | {"met": list(self.met[: self.met_count])}

    def restore(self, data: Mapping[str, Any]) -> None:
        super().restore(data)
        self.met, self.met_count = list(map(int, data["met"])), len(data["met"])
        if sorted(self.met) != [number for number, row in enumerate(self.led_to) if row.count(UNTRIED) < len(row)]:
            raise ValueError

    def checked(self, column: str, value: Any) -> float:
        if column == "led_to":
            return check_whole(phrase("A state's number"), value, UNTRIED, len(self.states) - 1)
        return super().checked(column, value)
