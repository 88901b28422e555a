"""A network learner's part of a saved agent."""

from typing import Any

from mazepup.basics.settings import check_number, check_whole
from mazepup.basics.world import as_state
from mazepup.learning.learner import TableLearner
from mazepup.learning.network.layers import Layer, Network
from mazepup.learning.network_learner import NetworkLearner, Shift


def network_to_data(learner: NetworkLearner) -> dict[str, Any]:
    """Its weights, in a form that JSON can hold."""
    layers = [
        {
            "start": [str(layer.seed), layer.middle, layer.spread],
            "to": layer.targets[:],
            "from": [[source, row[:]] for source, row in layer.rows.items()],
        }
        for layer in learner.network.layers
    ]
    return {"layers": layers, "largest": learner.largest, "updates": learner.updates, "shift": learner.shift}


def _number(value: Any) -> float:
    return check_number("A weight", value, -1e100, 1e100)


def _layer(data: dict[str, Any]) -> Layer:
    seed, middle, spread = data["start"]
    layer = Layer(check_whole("seed", int(seed), -1e300, 1e300), _number(middle), _number(spread), as_state(data["to"]))
    for source, row in data["from"]:
        layer.rows[as_state(source)] = [_number(weight) for weight, _ in zip(row, set(layer.targets), strict=True)]
        if len(row) != len(layer.targets):
            raise ValueError
    return layer


def with_network(notes: TableLearner, data: dict[str, Any] | None) -> TableLearner:
    """The opposite of `network_to_data`. `notes` has the states met, and how often each action was tried."""
    if data is None:
        return notes
    *first, last = map(_layer, data["layers"])
    if len(first) > 1:
        raise ValueError
    learner = NetworkLearner(Network(first[0] if first else None, last))
    vars(learner).update(vars(notes), method=learner.method, largest=_number(data["largest"]))
    learner.updates = check_whole("A count", data["updates"], 0, 2**62)
    if data["shift"] is not None:
        size, weights = data["shift"]
        moved = [(as_state(source), _number(signal), _number(weight)) for source, signal, weight in weights]
        learner.shift = Shift(check_number("A size", size, 1, 1e100), moved)
    return learner
