"""A table whose rows are only a notepad: each is worked out from weights whenever it is asked for."""

from collections.abc import Sequence
from typing import Self

from mazepup.basics.messages import deferred
from mazepup.basics.settings import Setting
from mazepup.basics.world import Action, State
from mazepup.basics.world_info import WorldInfo
from mazepup.learning.approximation.encoders import Encoded, Ranged
from mazepup.learning.codes import NOTHING
from mazepup.learning.kernel.arrays import Packable
from mazepup.learning.method import Method
from mazepup.learning.model import Model
from mazepup.learning.policy import Chooser

MOST_ROWS = 500  # A live world's states may never repeat, so only the first few are listed.
HIDDEN = Setting[int](
    None,
    deferred("How many neurons a network has between inputs and outputs."),
    kind="whole",
    low=0,
    high=256,
    chosen=True,
)


class InputRows(Packable):
    """The inputs for each row of a table, ready for the weights. They are empty until they are needed."""

    sources: list[list[int]]
    signals: list[list[float]]

    def __init__(self, rows: int = 0) -> None:
        super().__init__()
        self.sources, self.signals = [[] for _ in range(rows)], [[] for _ in range(rows)]


def renamed(outputs: list[Action], info: WorldInfo) -> list[Action]:
    """What some outputs are called in a world. Our CartPole and Gymnasium's have the same moves, by other names."""
    is_a_twin = len(info.moves) == len(outputs) and set(outputs).isdisjoint(info.moves) and info.state_ranges
    return list(info.moves) if is_a_twin else outputs


class Approximator(Method):
    """What any method with weights has.

    In a live world, a row may stand for another state two steps later. To remember a state, copy its inputs.
    """

    takes_decimals = True

    rows: InputRows
    outputs: list[list[int]]  # Indexed [state][action]: the number of that action's output.
    looked: int  # The state that was last put through the weights, or NOTHING if they have changed since.
    updates: int  # How many steps it has learnt from.
    one_each: bool  # Each state has an input of its own.

    def __init__(self, start_value: float = 0.0) -> None:
        super().__init__(start_value)
        self.info, self.rows, self.outputs = WorldInfo(None), InputRows(), []
        self.looked, self.updates, self.one_each = NOTHING, 0, False

    def look(self, state: int) -> None:
        """Put a state through the weights, and note the outputs in its row of `values`."""
        raise NotImplementedError

    def look_here(self, state: int) -> None:
        """The same, unless that has just been done."""
        if self.looked != state:
            self.look(state)
            self.looked = state

    def likeliest_in(self, state: int) -> int:
        """The place of the highest output; the first, if they tie."""
        self.look(state)
        self.looked = NOTHING
        return self.values[state].index(max(self.values[state]))

    def values_in(self, state: int) -> Sequence[float]:
        self.look_here(state)
        return self.values[state]

    numbered = Chooser.numbered  # Its rows may be out of date.

    # From states to inputs.

    def read_inputs(self, info: WorldInfo) -> None:
        """From now on, take inputs from this world."""
        self.unpack()
        self.info, self.flat_world, self.looked = info, None, NOTHING
        self.rows, self.outputs = InputRows(len(self.actions)), [[] for _ in self.actions]

    def signals_for(self, state: State) -> Encoded:
        """A state's inputs: the number of each, and their values."""
        raise NotImplementedError

    def outputs_for(self, actions: Sequence[Action]) -> list[int]:
        """The number of each action's output."""
        raise NotImplementedError

    @property
    def ranged(self) -> Ranged | None:
        """What makes its inputs from a state's numbers, if the kernel can do that."""
        return None

    @property
    def takes_worlds_inputs(self) -> bool:
        """Whether its inputs are the world's own, or one for each state."""
        return True

    # Rows.

    @property
    def most_rows(self) -> int | None:
        """How many states it lists, if there is a limit."""
        return None if self.info.is_known or self.one_each else 0 if self.info.state_ranges else MOST_ROWS

    def row(self, state: State, actions: tuple[Action, ...]) -> int:
        inputs = None if state in self.numbers or not actions else self.signals_for(state)  # It may refuse the state.
        number = super().row(state, actions)
        if not self.outputs[number] and self.actions[number]:
            self.rows.sources[number], self.rows.signals[number] = inputs or self.signals_for(state)
            self.outputs[number] = self.outputs_for(self.actions[number])
        return number

    def lay_out(self, model: Model) -> None:
        for state, actions in zip(model.states, model.actions, strict=True):
            self.row(state, actions)

    def add_rows(self, offered: Sequence[tuple[Action, ...]]) -> None:
        super().add_rows(offered)
        for column in (self.rows.sources, self.rows.signals, self.outputs):
            column += [[] for _ in offered]

    def shape_rows(self, first: int, example: Encoded) -> None:
        """Give each spare row from this one on the shape of a real one, for the kernel to fill in."""
        for row in range(first, len(self.actions)):
            self.rows.sources[row], self.rows.signals[row] = example[0][:], example[1][:]
            self.outputs[row] = self.outputs_for(self.actions[row])

    def keep_rows(self, count: int) -> None:
        super().keep_rows(count)
        del self.rows.sources[count:], self.rows.signals[count:], self.outputs[count:]
        self.looked = NOTHING

    def rearrange(self, number: int, actions: tuple[Action, ...]) -> None:
        super().rearrange(number, actions)
        self.outputs[number], self.looked = [], NOTHING

    def tidy(self) -> None:
        if (most := self.most_rows) is not None and len(self.actions) > most:
            self.keep_rows(most)

    def unpack(self) -> None:
        super().unpack()
        if "rows" in vars(self):
            self.rows.unpack()

    def copy(self) -> Self:
        self.unpack()
        twin = super().copy()
        twin.rows, twin.looked = InputRows(), NOTHING
        twin.rows.sources, twin.rows.signals = self.rows.sources[:], self.rows.signals[:]  # A named row never changes.
        return twin
