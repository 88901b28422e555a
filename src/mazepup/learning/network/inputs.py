"""How a state becomes a network's inputs."""

from collections.abc import Iterable
from typing import Any

from mazepup.basics.errors import MazepupError, WorldError
from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_number
from mazepup.basics.words import quoted, sentences
from mazepup.basics.world import State
from mazepup.basics.world_info import WorldInfo
from mazepup.learning.kernel.arrays import Packable
from mazepup.learning.network.layers import Name

Signals = list[tuple[Name, float]]  # Inputs and their values. Those at 0 add nothing, so they may be left out.
MOST_INPUTS = 1000


def has_input_per_state(info: WorldInfo) -> bool:
    """Whether each state gets an input of its own (one-hot). A listed state, such as a square, is just a name."""
    return not info.inputs and (info.is_known or bool(info.states))


class Inputs:
    """From the world's `inputs(state)`; or one for each state, if they are listed or are words; or a state's numbers.

    >>> Inputs(WorldInfo(None))((0.5, -2)), Inputs(WorldInfo(None))("dark")
    ([('I1', 0.5), ('I2', -2.0)], [('dark', 1.0)])
    """

    def __init__(self, info: WorldInfo) -> None:
        self.hook, self.one_each = info.inputs, has_input_per_state(info)
        self.names = list[Name](info.input_names)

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
                raise WorldError(phrase("They must be a list of numbers, like [0.5, 1]."))
            numbers = [_checked(part) for part in answer]
            if not 0 < len(numbers) <= MOST_INPUTS:
                raise WorldError(phrase("There must be from 1 to {most_inputs:,} of them.", most_inputs=MOST_INPUTS))
            self.names = self.names or [f"I{place + 1}" for place in range(len(numbers))]
            if len(numbers) != len(self.names):
                raise WorldError(
                    phrase("Every state must give the same number of them: {amount}.", amount=len(self.names))
                )
        except MazepupError as error:
            problem = phrase(
                "The network's inputs for {state} are {inputs}.", state=quoted(state), inputs=quoted(answer)
            )
            raise WorldError(sentences(problem, str(error))) from None
        return list(zip(self.names, numbers, strict=True))


class InputRows(Packable):
    """The inputs for each row of a table, ready for the first layer. They are empty until they are needed."""

    sources: list[list[int]]
    signals: list[list[float]]

    def __init__(self, rows: int = 0) -> None:
        super().__init__()
        self.sources, self.signals = [[] for _ in range(rows)], [[] for _ in range(rows)]


def _checked(part: Any) -> float:
    if isinstance(part, int | float) and -1e9 <= part <= 1e9:  # True and False will do for 1 and 0.
        return float(part)
    return check_number(phrase("An input"), part)


def _opened_out(state: State) -> list[Any]:
    return [part for each in state for part in _opened_out(each)] if isinstance(state, tuple) else [state]
