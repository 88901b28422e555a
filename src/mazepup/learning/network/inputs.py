"""How a state becomes a network's inputs."""

from typing import Any

from mazepup.basics.errors import MazepupError, WorldError
from mazepup.basics.messages import phrase
from mazepup.basics.words import quoted, sentences
from mazepup.basics.world import State
from mazepup.basics.world_info import WorldInfo
from mazepup.learning.approximation.encoders import Ranged, checked_inputs, opened_out
from mazepup.learning.network.layers import Name

Signals = list[tuple[Name, float]]  # Inputs and their values. Those at 0 add nothing, so they may be left out.
MOST_INPUTS = 1000


def has_input_per_state(info: WorldInfo) -> bool:
    """Whether each state gets an input of its own (one-hot). A listed state, such as a square, is just a name."""
    return not (info.inputs or info.state_ranges) and (info.is_known or bool(info.states))


class Inputs:
    """From the world's `inputs` or ranges; or one for each state, if they are listed or words; or a state's numbers.

    >>> Inputs(WorldInfo(None))((0.5, -2)), Inputs(WorldInfo(None))("dark")
    ([('I1', 0.5), ('I2', -2.0)], [('dark', 1.0)])
    """

    def __init__(self, info: WorldInfo) -> None:
        self.hook, self.one_each = info.inputs, has_input_per_state(info)
        self.ranged = Ranged(info.state_ranges) if info.state_ranges and not info.inputs else None
        self.names = list[Name](info.input_names)

    def __call__(self, state: State) -> Signals:
        if self.one_each:
            return [(state, 1.0)]
        if self.hook:
            return self._named(self.hook(state), state)
        if self.ranged:
            return self._named(self.ranged(state)[1], state)
        parts = opened_out(state)
        return self._named(parts, state) if all(isinstance(part, int | float) for part in parts) else [(state, 1.0)]

    def _named(self, answer: Any, state: State) -> Signals:
        try:
            numbers = checked_inputs(answer, len(self.names), MOST_INPUTS)
        except MazepupError as error:
            problem = phrase(
                "The network's inputs for {state} are {inputs}.", state=quoted(state), inputs=quoted(answer)
            )
            raise WorldError(sentences(problem, str(error))) from None
        self.names = self.names or [f"I{place + 1}" for place in range(len(numbers))]
        return list(zip(self.names, numbers, strict=True))
