"""A table whose rows are only a notepad: each is worked out from a network's weights whenever it is asked for."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_number, check_whole
from mazepup.basics.words import quoted
from mazepup.basics.world import Action, State, as_state
from mazepup.basics.world_info import WorldInfo
from mazepup.learning.codes import NOTHING
from mazepup.learning.method import Method
from mazepup.learning.model import Model
from mazepup.learning.network.inputs import InputRows, Inputs
from mazepup.learning.network.layers import BIAS, Layer, Name, Network, Pass, squares
from mazepup.learning.policy import Chooser
from mazepup.learning.table import check_value

MOST_ROWS = 500  # A live world's states may never repeat, so only the first few are listed.


class Shift(NamedTuple):
    """What the last update did to the weights into one output."""

    size: float  # The wanted change was divided by this.
    weights: list[tuple[Name, float, float]]  # For each: the neuron that it comes from, its signal, and the old weight.


class NetworkLearner(Method):
    """What any method that keeps its values in a network has."""

    takes_decimals = True

    network: Network
    rows: InputRows
    outputs: list[list[int]]  # Indexed [state][action]: the number of that action's output.
    here: Pass  # For the state that is being learnt about.
    ahead: Pass  # For the next one.
    looked: int  # The state that `here` is for, or NOTHING if the weights have changed since.
    largest: float  # The largest reward met, or number set by hand. With 0, the weights are as they began.
    updates: int
    one_each: bool  # Each state has an input of its own.

    def __init__(self, start_value: float = 0.0) -> None:
        super().__init__(start_value)
        self.network, self.largest, self.updates = Network(Layer(0, 0, 0), Layer(0, 0, 0)), 0.0, 0
        self.shift = None
        self.read_inputs(WorldInfo(None))

    def look(self, state: int, done: Pass) -> None:
        """Put a state through the network, and note its values in its row."""
        self.network.run(self.rows.sources[state], self.rows.signals[state], done)
        values, outputs = self.values[state], self.outputs[state]
        for action in range(len(values)):
            values[action] = done.outputs[outputs[action]]

    def look_here(self, state: int) -> None:
        """The same for the state that is being learnt about, unless that has just been done."""
        if self.looked != state:
            self.look(state, self.here)
            self.looked = state

    # From states to inputs.

    def read_inputs(self, info: WorldInfo) -> None:
        """From now on, take inputs from this world."""
        self.unpack()
        self.info, self.inputs, self.flat_world = info, Inputs(info), None
        self.has_met_all = False  # Whether the weights have been made for every state that is known of.
        self.one_each, self.rows = self.inputs.one_each, InputRows(len(self.actions))
        self.outputs = [[] for _ in self.actions]
        self._weights_changed()

    def _weights_changed(self) -> None:
        self.here, self.ahead, self.looked = Pass(self.network), Pass(self.network), NOTHING
        self._peeked: dict[State, Pass] = {}
        self._peeked_at = self.updates

    def signals_for(self, state: State) -> tuple[list[int], list[float]]:
        """A state's inputs: the first layer's number for each, and their values."""
        signals = self.inputs(state) + [(BIAS, 1.0)] * bool(self.network.hidden)
        return [self.network.layers[0].source(name) for name, _ in signals], [signal for _, signal in signals]

    def outputs_for(self, actions: Sequence[Action]) -> list[int]:
        """The number of each action's output."""
        outputs = list(map(self.network.last.target, actions))
        if len(self.network.last.targets) != len(self.here.outputs):
            self._weights_changed()
        return outputs

    def run(self, state: State, actions: Sequence[Action]) -> Pass:
        """Put any state through the network, with no need of a row."""
        self.outputs_for(actions)
        if self._peeked_at != self.updates or len(self._peeked) > MOST_ROWS:
            self._peeked, self._peeked_at = {}, self.updates
        if state not in self._peeked:
            self.network.run(*self.signals_for(state), done := Pass(self.network))
            self._peeked[state] = done
        return self._peeked[state]

    def peek(self, state: State, actions: tuple[Action, ...]) -> Sequence[float]:
        outputs = self.run(state, actions).outputs if actions else []
        return [outputs[output] for output in self.outputs_for(actions)]

    def values_in(self, state: int) -> Sequence[float]:
        self.look_here(state)
        return self.values[state]

    numbered = Chooser.numbered  # Its rows may be out of date.

    # Rows.

    @property
    def most_rows(self) -> int | None:
        """How many states it lists, if there is a limit."""
        return None if self.info.is_known or self.one_each else MOST_ROWS

    def row(self, state: State, actions: tuple[Action, ...]) -> int:
        number = super().row(state, actions)
        if not self.outputs[number] and self.actions[number]:
            self.rows.sources[number], self.rows.signals[number] = self.signals_for(state)
            self.outputs[number] = self.outputs_for(self.actions[number])
        return number

    def lay_out(self, model: Model) -> None:
        for state, actions in zip(model.states, model.actions, strict=True):
            self.row(state, actions)

    def add_rows(self, offered: Sequence[tuple[Action, ...]]) -> None:
        super().add_rows(offered)
        for column in (self.rows.sources, self.rows.signals, self.outputs):
            column += [[] for _ in offered]

    def keep_rows(self, count: int) -> None:
        super().keep_rows(count)
        del self.rows.sources[count:], self.rows.signals[count:], self.outputs[count:]
        self.looked = NOTHING

    def rearrange(self, number: int, actions: tuple[Action, ...]) -> None:
        super().rearrange(number, actions)
        self.outputs[number], self.looked = [], NOTHING

    def tidy(self) -> None:
        if self.most_rows and len(self.actions) > self.most_rows:
            self.keep_rows(self.most_rows)

    def unpack(self) -> None:
        super().unpack()
        if "rows" in vars(self):
            self.rows.unpack()

    # Changes by hand.

    def set_value(self, state: int, action: int, value: float) -> None:
        """Shift the weights into one output until it has this value. States with similar inputs change too."""
        self.look_here(state)
        sources, signals = self.rows.sources[state], self.rows.signals[state]
        size = squares(self.here.feeding if self.network.hidden else signals)
        if size < 1e-12:
            raise BadValueError(
                phrase(
                    "Every input is 0 in {state}, so no weight can change its values.", state=quoted(self.states[state])
                )
            )
        amount = (value - self.values[state][action]) / size
        self.network.shift_last(sources, signals, self.here, self.outputs[state][action], amount)
        self.edited(value)

    def edited(self, value: float) -> None:
        """Note that a number has been set by hand."""
        self.largest = max(self.largest, abs(value), 1.0)
        self._weights_changed()

    def is_blank(self) -> bool:
        return not self.largest

    # Copies, and saving.

    def copy(self) -> Self:
        self.unpack()
        twin = super().copy()
        twin.network, twin.rows = self.network.copy(), InputRows()
        twin.rows.sources, twin.rows.signals = self.rows.sources[:], self.rows.signals[:]  # A named row never changes.
        twin._weights_changed()
        return twin

    def to_data(self) -> dict[str, Any]:
        layers = [
            {
                "start": [str(layer.seed), layer.middle, layer.spread],
                "to": layer.targets[:],
                "from": [[source, layer.row(source)[:]] for source in layer.sources],
            }
            for layer in self.network.layers
        ]
        weights = {"layers": layers, "largest": self.largest, "updates": self.updates, "shift": self.shift}
        return super().to_data() | {"network": weights}

    def restore(self, data: Mapping[str, Any]) -> None:
        super().restore(data)
        saved = data["network"]
        first, last = [Layer(0, 0, 0)] * (len(saved["layers"]) == 1) + list(map(_layer, saved["layers"]))
        self.network, self.largest = Network(first, last), check_value(saved["largest"])
        self.updates = check_whole(phrase("A count"), saved["updates"], 0, 2**62)
        if saved["shift"] is not None:
            size, weights = saved["shift"]
            moved = [(as_state(source), check_value(signal), check_value(weight)) for source, signal, weight in weights]
            self.shift = Shift(check_number(phrase("A size"), size, 1, 1e100), moved)
        self._weights_changed()


def _layer(data: Mapping[str, Any]) -> Layer:
    seed, middle, spread = data["start"]
    check_number("seed", int(seed), -1e300, 1e300)
    layer = Layer(int(seed), check_value(middle), check_value(spread), as_state(data["to"]))
    for source, row in data["from"]:
        layer.row(as_state(source))[:] = map(check_value, row)
        if not len(row) == len(layer.targets) == len(set(layer.targets)):
            raise ValueError
    return layer
