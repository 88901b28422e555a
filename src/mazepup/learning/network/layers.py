"""A small neural network: inputs, perhaps one hidden layer, and an output for each action.

It uses only + - * and /, always in the same order, so it gives the same numbers on every computer.
"""

from collections.abc import Hashable, Iterable
from random import Random
from typing import Self

Name = Hashable
BIAS = "bias"  # An extra neuron that is always 1. Only a network with a hidden layer has it.


class Layer:
    """The weights from some neurons, its `sources`, to others, its `targets`. A weight is made when first needed.

    It starts at `middle`, give or take `spread`. That depends on the seed and its two ends, not on when it is made.
    """

    weights: list[list[float]]  # Indexed [source][target].

    def __init__(self, seed: int, middle: float, spread: float, targets: Iterable[Name] = ()) -> None:
        self.seed, self.middle, self.spread, self.targets = seed, middle, spread, list(targets)
        self.sources: dict[Name, int] = {}
        self.names: list[Name] = []  # Of the sources, by number.
        self.weights = []

    def add_up(self, sources: list[int], signals: list[float], totals: list[float]) -> None:
        """Work out each target's total: every signal times its weight, added up."""
        targets = range(len(totals))
        for target in targets:
            totals[target] = 0.0
        for place in range(len(sources)):
            signal = signals[place]
            if signal:
                weights = self.weights[sources[place]]
                for target in targets:
                    totals[target] += signal * weights[target]

    def _start(self, source: Name, target: Name) -> float:
        luck = Random(f"weight {self.seed} {source} {target}").random() if self.spread else 0.5
        return self.middle + self.spread * (2 * luck - 1)

    def source(self, name: Name) -> int:
        """The number of a neuron that weights lead out of."""
        if name not in self.sources:
            self.sources[name] = len(self.weights)
            self.names.append(name)
            self.weights.append([self._start(name, target) for target in self.targets])
        return self.sources[name]

    def target(self, name: Name) -> int:
        """The number of a neuron that weights lead to."""
        if name not in self.targets:
            self.targets.append(name)
            for source, row in zip(self.sources, self.weights, strict=True):
                row.append(self._start(source, name))
        return self.targets.index(name)

    def row(self, name: Name) -> list[float]:
        """The weights that lead out of one neuron."""
        return self.weights[self.source(name)]

    def copy(self) -> "Layer":
        """The same weights, in a layer of their own."""
        twin = Layer(self.seed, self.middle, self.spread, self.targets)
        twin.sources, twin.names, twin.weights = dict(self.sources), self.names[:], list(map(list.copy, self.weights))
        return twin


class Pass:
    """Room for one go through a network."""

    hidden: list[float]  # Each hidden neuron's total.
    feeding: list[float]  # What each passes on, and then the bias.
    outputs: list[float]

    def __init__(self, network: "Network") -> None:
        self.hidden, self.feeding = [0.0] * network.hidden, [1.0] * (network.hidden + 1)
        self.outputs = [0.0] * len(network.last.targets)


class Network:
    """With no hidden neurons, `output = input 1 * weight 1 + input 2 * weight 2 + ...` and nothing more.

    >>> network = Network(Layer(1, 0, 0), Layer(1, 0, 0, targets=["forward", "back"]))
    >>> network.last.row("blocked")[:], network.last.row("moving")[:] = [-6.0, 9.0], [27.0, 7.0]
    >>> network.run([0, 1], [1, 0], done := Pass(network))
    >>> done.outputs
    [-6.0, 9.0]
    """

    first: Layer  # Into the hidden neurons. It is empty if there are none.
    last: Layer  # Into the outputs.
    hidden: int
    feeders: list[int]  # The last layer's sources, if there are hidden neurons: each of those, and then the bias.
    onward: list[float]  # Room for how fast one output changes with each hidden neuron's total.

    def __init__(self, first: Layer, last: Layer) -> None:
        self.first, self.last, self.hidden = first, last, len(first.targets)
        self.feeders = [last.source(name) for name in [*first.targets, BIAS]] if self.hidden else []
        self.onward = [0.0] * self.hidden

    def run(self, sources: list[int], signals: list[float], done: Pass) -> None:
        """Work out the outputs. A hidden neuron passes its total on if that is above 0 (it is a ReLU)."""
        if not self.hidden:
            self.last.add_up(sources, signals, done.outputs)
            return
        hidden, feeding = done.hidden, done.feeding
        self.first.add_up(sources, signals, hidden)
        for neuron in range(self.hidden):
            feeding[neuron] = hidden[neuron] if hidden[neuron] > 0 else 0.0
        self.last.add_up(self.feeders, feeding, done.outputs)

    def work_back(self, signals: list[float], done: Pass, output: int) -> float:
        """Find how fast one output changes with each weight (backpropagation). Gives those slopes squared, added up.

        A weight into the output has the slope of its own signal. One into a hidden neuron has `signal * onward`.
        """
        if not self.hidden:
            return squares(signals)
        for neuron in range(self.hidden):  # One that is off passes nothing back.
            self.onward[neuron] = self.last.weights[self.feeders[neuron]][output] if done.feeding[neuron] else 0.0
        return squares(done.feeding) + squares(signals) * squares(self.onward)

    def shift(self, sources: list[int], signals: list[float], done: Pass, output: int, amount: float) -> None:
        """After `work_back`, add `amount` times its slope to every weight."""
        self.shift_last(sources, signals, done, output, amount)
        onward = self.onward
        for place in range(len(sources) if self.hidden else 0):
            weights, push = self.first.weights[sources[place]], amount * signals[place]
            for neuron in range(self.hidden):
                weights[neuron] += push * onward[neuron]

    def shift_last(self, sources: list[int], signals: list[float], done: Pass, output: int, amount: float) -> None:
        """The same, but only for the weights into the output."""
        if self.hidden:
            sources, signals = self.feeders, done.feeding
        for place in range(len(sources)):
            self.last.weights[sources[place]][output] += amount * signals[place]

    @property
    def layers(self) -> list[Layer]:
        """Its layers of weights, from the inputs on."""
        return [self.first, self.last] if self.hidden else [self.last]

    def copy(self) -> Self:
        """The same weights, in a network of their own."""
        return type(self)(self.first.copy(), self.last.copy())


def squares(numbers: list[float]) -> float:
    """Each number squared, added up."""
    total = 0.0
    for number in numbers:
        total += number * number
    return total
