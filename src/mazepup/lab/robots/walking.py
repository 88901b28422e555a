"""What makes an agent's steps in the lab: the screen alone, or a robot."""

from collections.abc import Callable
from typing import Any, Protocol

from mazepup.basics.world import Action, State


class Walker(Protocol):
    """Whatever makes the steps. A robot takes its time, and may never arrive."""

    @property
    def free(self) -> bool: ...
    def walk(self, world: Any, state: State, action: Action, next_state: State, then: Callable[[], Any]) -> Any: ...
    def drop_step(self) -> None: ...


class OnScreen:
    """Makes each step at once."""

    free = True

    def walk(self, world: Any, state: State, action: Action, next_state: State, then: Callable[[], Any]) -> None:
        then()

    def drop_step(self) -> None:
        """No step is ever under way."""
