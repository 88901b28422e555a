"""A learner whose values come from a small network, with a name for every neuron."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_number, check_whole
from mazepup.basics.words import quoted
from mazepup.basics.world import Action, State, as_state
from mazepup.basics.world_info import WorldInfo
from mazepup.learning.approximation.approximator import MOST_ROWS, Approximator, renamed
from mazepup.learning.approximation.encoders import Ranged
from mazepup.learning.codes import NOTHING
from mazepup.learning.network.inputs import Inputs
from mazepup.learning.network.layers import BIAS, Layer, Name, Network, Pass, squares
from mazepup.learning.table import check_value


class Shift(NamedTuple):
    """What the last update did to the weights into one output."""

    size: float  # The wanted change was divided by this.
    weights: list[tuple[Name, float, float]]  # For each: the neuron that it comes from, its signal, and the old weight.
    rate: float | None = None  # For a linear method: its learning rate, which is for one weight.

    def to_data(self) -> list[Any]:
        """In a form that JSON can hold."""
        return list(self[:2] if self.rate is None else self)


def shift_from_data(data: Any) -> Shift | None:
    """The opposite of `to_data`, with all of it checked."""
    if data is None:
        return None
    size, weights, *rate = data
    moved = [(as_state(source), check_value(signal), check_value(weight)) for source, signal, weight in weights]
    return Shift(check_number(phrase("A size"), size, -1e100 if rate else 1, 1e100), moved, *map(check_value, rate))


class NetworkLearner(Approximator):
    """What any method that keeps its values in a network has."""

    network: Network
    here: Pass  # For the state that is being learnt about.
    ahead: Pass  # For the next one.
    largest: float  # The largest reward met, or number set by hand. With 0, the weights are as they began.

    def __init__(self, start_value: float = 0.0) -> None:
        super().__init__(start_value)
        self.network, self.largest = Network(Layer(0, 0, 0), Layer(0, 0, 0)), 0.0
        self.shift = None
        self.read_inputs(WorldInfo(None))

    def look_with(self, state: int, done: Pass) -> None:
        """Put a state through the network, and note its values in its row."""
        self.network.run(self.rows.sources[state], self.rows.signals[state], done)
        values, outputs = self.values[state], self.outputs[state]
        for action in range(len(values)):
            values[action] = done.outputs[outputs[action]]

    def look(self, state: int) -> None:
        self.look_with(state, self.here)

    # From states to inputs.

    def read_inputs(self, info: WorldInfo) -> None:
        super().read_inputs(info)
        self.network.last.targets = renamed(self.network.last.targets, info)
        self.inputs = Inputs(info)
        self.one_each = self.inputs.one_each
        self.has_met_all = False  # Whether the weights have been made for every state that is known of.
        self._weights_changed()

    def _weights_changed(self) -> None:
        self.here, self.ahead, self.looked = Pass(self.network), Pass(self.network), NOTHING
        self._peeked: dict[State, Pass] = {}
        self._peeked_at = self.updates

    def signals_for(self, state: State) -> tuple[list[int], list[float]]:
        signals = self.inputs(state) + [(BIAS, 1.0)] * bool(self.network.hidden)
        return [self.network.layers[0].source(name) for name, _ in signals], [signal for _, signal in signals]

    def outputs_for(self, actions: Sequence[Action]) -> list[int]:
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

    @property
    def ranged(self) -> Ranged | None:
        return self.inputs.ranged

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
        twin = super().copy()
        twin.network = self.network.copy()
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
        weights = {"layers": layers, "largest": self.largest, "updates": self.updates}
        weights["shift"] = self.shift and self.shift.to_data()
        return super().to_data() | {"network": weights}

    def restore(self, data: Mapping[str, Any]) -> None:
        super().restore(data)
        saved = data["network"]
        first, last = [Layer(0, 0, 0)] * (len(saved["layers"]) == 1) + list(map(_layer, saved["layers"]))
        self.network, self.largest = Network(first, last), check_value(saved["largest"])
        self.updates = check_whole(phrase("A count"), saved["updates"], 0, 2**62)
        self.shift = shift_from_data(saved["shift"])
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
