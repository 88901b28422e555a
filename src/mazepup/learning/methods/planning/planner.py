"""What the methods that plan have in common: updates that are made from memory, with no real step."""

from collections.abc import Mapping
from typing import Any, ClassVar

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Setting, check_whole
from mazepup.learning.method import Method
from mazepup.learning.methods.q_learning import QLearning


class Planner(Method):
    """A table that also learns from remembered steps, by Q-learning's update."""

    future = QLearning.future

    SETTINGS: ClassVar[Mapping[str, Setting[Any]]] = {
        "planning_steps": Setting(
            10, deferred("How many remembered steps it goes over after each real one."), kind="whole", low=0, high=1e4
        )
    }
    planning_steps: int

    def replay(self, state: int, action: int, reward: float, future: float) -> None:
        """Update a value from memory. That does not count as a try."""
        old, rate = self.values[state][action], self.rate_after(self.visits[state][action])
        new = self.update(old, reward, future, rate, self.gamma)
        self.planned += 1
        if new != old:
            self.write(state, action, new)

    @property
    def effort(self) -> int:
        return 1 + self.planning_steps

    def to_data(self) -> dict[str, Any]:
        return super().to_data() | {"planned": self.planned}

    def restore(self, data: Mapping[str, Any]) -> None:
        super().restore(data)
        self.planned = check_whole(phrase("A count"), data.get("planned", 0), 0, 2**62)  # Older files have none.
