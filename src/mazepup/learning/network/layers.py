"""A small neural network: inputs, perhaps one hidden layer, and an output for each action.

It uses only + - * and /, always in the same order, so it gives the same numbers on every computer.
"""

from collections.abc import Hashable, Iterable
from random import Random
from typing import NamedTuple

Name = Hashable
Signals = list[tuple[Name, float]]  # Neurons and their values. Those at 0 add nothing, so they may be left out.
BIAS = "bias"  # An extra neuron that is always 1. Only a network with a hidden layer has it.


class Layer:
    """The weights from some neurons to others. A weight is made when it is first needed.

    It starts at `middle`, give or take `spread`. That depends on the seed and its two ends, not on when it is made.
    """

    def __init__(self, seed: int, middle: float, spread: float, targets: Iterable[Name] = ()) -> None:
        self.seed, self.middle, self.spread, self.targets = seed, middle, spread, list(targets)
        self.rows: dict[Name, list[float]] = {}

    def _start(self, source: Name, target: Name) -> float:
        luck = Random(f"weight {self.seed} {source} {target}").random() if self.spread else 0.5
        return self.middle + self.spread * (2 * luck - 1)

    def row(self, source: Name) -> list[float]:
        """The weights that lead out of one neuron."""
        if source not in self.rows:
            self.rows[source] = [self._start(source, target) for target in self.targets]
        return self.rows[source]

    def place(self, target: Name) -> int:
        """Where in each row a neuron's weight is."""
        if target not in self.targets:
            self.targets.append(target)
            for source, row in self.rows.items():
                row.append(self._start(source, target))
        return self.targets.index(target)

    def totals(self, signals: Signals) -> list[float]:
        """For each neuron that it leads to: every signal times its weight, added up."""
        totals = [0.0] * len(self.targets)
        for source, signal in signals:
            totals = [total + signal * weight for total, weight in zip(totals, self.row(source), strict=False)]
        return totals

    def copy(self) -> "Layer":
        """The same weights, in a layer of their own."""
        twin = Layer(self.seed, self.middle, self.spread, self.targets)
        twin.rows = {source: row[:] for source, row in self.rows.items()}
        return twin


class Pass(NamedTuple):
    """One go through the network, from inputs to outputs."""

    inputs: Signals
    feeding: Signals  # The neurons that lead to the outputs: the hidden ones that are on, or else the inputs.
    outputs: list[float]


class Slopes(NamedTuple):
    """How fast one output changes with each weight (its gradient), as the two lists that it is made from.

    A weight into the output has the slope `feeding[neuron]`. One into a hidden neuron has `input * onward[neuron]`.
    """

    inputs: Signals
    feeding: Signals
    onward: list[float]

    def size(self) -> float:
        """Every slope squared, added up."""
        last = inputs = onward = 0.0
        for _, signal in self.feeding:
            last += signal * signal
        for _, signal in self.inputs:
            inputs += signal * signal
        for weight in self.onward:
            onward += weight * weight
        return last + inputs * onward


class Network:
    """With no hidden layer, `output = input 1 * weight 1 + input 2 * weight 2 + ...` and nothing more.

    >>> network = Network(None, Layer(seed=1, middle=0, spread=0, targets=["forward", "back"]))
    >>> network.last.rows = {"blocked": [-6.0, 9.0], "moving": [27.0, 7.0]}
    >>> network.run([("blocked", 1), ("moving", 0)]).outputs
    [-6.0, 9.0]
    """

    def __init__(self, first: Layer | None, last: Layer) -> None:
        self.first, self.last = first, last

    @property
    def layers(self) -> list[Layer]:
        """Its layers of weights, from the inputs on."""
        return [self.first, self.last] if self.first else [self.last]

    def run(self, inputs: Signals) -> Pass:
        """Work out the outputs. A hidden neuron passes its total on if that is above 0 (it is a ReLU)."""
        feeding = inputs
        if self.first:
            inputs = [*inputs, (BIAS, 1.0)]
            feeding = [pair for pair in zip(self.first.targets, self.first.totals(inputs), strict=False) if pair[1] > 0]
            feeding.append((BIAS, 1.0))
        return Pass(inputs, feeding, self.last.totals(feeding))

    def slopes(self, done: Pass, output: int) -> Slopes:
        """Work back from one output (backpropagation). A hidden neuron that is off passes nothing back."""
        on, rows = dict(done.feeding), self.last.rows
        onward = [rows[name][output] if name in on else 0.0 for name in self.first.targets] if self.first else []
        return Slopes(done.inputs, done.feeding, onward)

    def shift(self, slopes: Slopes, output: int, amount: float) -> None:
        """Add `amount` times its slope to every weight."""
        for source, signal in slopes.feeding:
            self.last.rows[source][output] += amount * signal
        if self.first and slopes.onward:
            for source, signal in slopes.inputs:
                row, push = self.first.rows[source], amount * signal
                row[:] = [weight + push * onward for weight, onward in zip(row, slopes.onward, strict=False)]

    def copy(self) -> "Network":
        """The same weights, in a network of their own."""
        return Network(self.first.copy() if self.first else None, self.last.copy())
