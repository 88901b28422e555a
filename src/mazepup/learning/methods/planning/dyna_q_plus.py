"""Dyna-Q+ (section 8.3): Dyna-Q, with a bonus in its plans for what has not been tried lately."""

from collections.abc import Mapping
from math import sqrt
from random import Random
from typing import Any, ClassVar

from mazepup.basics.messages import deferred
from mazepup.basics.settings import Setting, check_whole
from mazepup.learning.codes import NOTHING
from mazepup.learning.method import Sums
from mazepup.learning.methods.dyna_q import UNTRIED, DynaQ
from mazepup.learning.rules import random_action


class DynaQPlus(DynaQ):
    name = "dyna-q-plus"
    place = 6.1
    about = deferred("Dyna-Q+ is Dyna-Q whose plans give a bonus to actions that have not been tried for a long time.")
    afterwards = deferred(
        "Then it went over some remembered steps, each with a bonus for how long ago it was last tried."
    )

    SETTINGS: ClassVar = {
        **DynaQ.SETTINGS,
        "bonus": Setting(
            0.0001,
            deferred("What Dyna-Q+ adds to a planned reward, times the square root of the steps since the last try."),
            low=0,
            high=1000,
        ),
    }
    bonus: float

    COLUMNS: ClassVar = {**DynaQ.COLUMNS, "tried_at": 0}
    tried_at: list[list[int]]
    clock: int  # The real steps so far.

    learn_as_dyna_q = DynaQ.learn

    def __init__(self, start_value: float = 0.0) -> None:
        super().__init__(start_value)
        self.clock = 0

    def learn(
        self, state: int, action: int, reward: float, next_state: int, next_action: int, ending: int, rng: Random
    ) -> Sums:
        self.clock += 1
        self.tried_at[state][action] = self.clock
        return self.learn_as_dyna_q(state, action, reward, next_state, next_action, ending, rng)

    def plan(self, rng: Random) -> None:
        """Any action may come up. One that has never been tried is taken to stay put, and to earn nothing."""
        state = self.met[int(rng.random() * self.met_count)]
        action = random_action(self.values[state], rng)
        led_to = state if self.led_to[state][action] == UNTRIED else self.led_to[state][action]
        reward = self.paid[state][action] + self.bonus * sqrt(self.clock - self.tried_at[state][action])
        self.replay(state, action, reward, 0.0 if led_to == NOTHING else self.highest[led_to])

    def to_data(self) -> dict[str, Any]:
        return super().to_data() | {"clock": self.clock}

    def restore(self, data: Mapping[str, Any]) -> None:
        self.clock = check_whole("clock", data["clock"], 0, 2**62)
        super().restore(data)

    def checked(self, column: str, value: Any) -> float:
        return check_whole(column, value, 0, self.clock) if column == "tried_at" else super().checked(column, value)
