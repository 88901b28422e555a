"""How a state becomes a network's inputs."""

from collections.abc import Iterable
from typing import Any

from mazepup.basics.errors import MazepupError, WorldError
from mazepup.basics.settings import check_number, hint_from
from mazepup.basics.words import quoted
from mazepup.basics.world import State, is_known
from mazepup.learning.network.layers import Signals

MOST_INPUTS = 1000


def has_input_per_state(world: object) -> bool:
    """Whether each state gets an input of its own (one-hot). A listed state, such as a square, is just a name."""
    return not hint_from(world, "inputs") and (is_known(world) or bool(hint_from(world, "states")))


class Inputs:
    """From the world's `inputs(state)`; or one for each state, if they are listed or are words; or a state's numbers.

    >>> Inputs(None)((0.5, -2)), Inputs(None)("dark")
    ([('I1', 0.5), ('I2', -2.0)], [('dark', 1.0)])
    """

    def __init__(self, world: object) -> None:
        self.hook, self.one_each = hint_from(world, "inputs"), has_input_per_state(world)
        self.names = list(hint_from(world, "input_names") or ())

    def __call__(self, state: State) -> Signals:
        if self.one_each:
            return [(state, 1.0)]
        if self.hook:
            return self._named(self.hook(state), state)
        parts = _opened_out(state)
        return self._named(parts, state) if all(isinstance(part, int | float) for part in parts) else [(state, 1.0)]

    def _named(self, answer: Any, state: State) -> Signals:
        try:
            if isinstance(answer, str | dict | set) or not isinstance(answer, Iterable):
                raise WorldError("They must be a list of numbers, like [0.5, 1].")
            numbers = [_checked(part) for part in answer]
            if not 0 < len(numbers) <= MOST_INPUTS:
                raise WorldError(f"There must be from 1 to {MOST_INPUTS:,} of them.")
            self.names = self.names or [f"I{place + 1}" for place in range(len(numbers))]
            if len(numbers) != len(self.names):
                raise WorldError(f"Every state must give the same number of them: {len(self.names)}.")
        except MazepupError as error:
            raise WorldError(f"The network's inputs for {quoted(state)} are {quoted(answer)}. {error}") from None
        return list(zip(self.names, numbers, strict=True))


def _checked(part: Any) -> float:
    if isinstance(part, int | float) and -1e9 <= part <= 1e9:  # True and False will do for 1 and 0.
        return float(part)
    return check_number("An input", part)


def _opened_out(state: State) -> list[Any]:
    return [part for each in state for part in _opened_out(each)] if isinstance(state, tuple) else [state]
