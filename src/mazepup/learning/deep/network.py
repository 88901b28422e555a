"""A network with any number of hidden layers of tanh neurons, or none, and backpropagation through it.

It is given only the inputs that are on: their numbers (`sources`) and their values (`signals`). So one square of a
thousand, or eight tiles, cost no more than one input, or eight.
"""

from collections.abc import Sequence
from copy import copy
from math import sqrt
from random import Random
from typing import Self

from mazepup.learning.deep.vectors import add_scaled, clear, copy_into, dot, squash
from mazepup.learning.deep.weights import WeightRows


class Network:
    """Its last layer starts at 0, so at first every output is `start`, whatever the inputs.

    The first layer has a row of weights for the bias, and then one out of each input. Each later layer has a row into
    each of its neurons, with the bias at the end. With no hidden layer the bias stays as it is, as in a linear method.

    >>> network = Network("seed", hidden=0, depth=0, start=1.0)
    >>> network.add_output()
    >>> network.add_input(width=1)
    >>> network.layers[0].weights[1][0] = 3.0
    >>> network.run([0], [0.5])  # 1 + 3 * 0.5
    [2.5]
    """

    layers: Sequence[WeightRows]
    hidden: int  # Neurons in each hidden layer.
    depth: int  # Hidden layers.
    neurons: list[list[float]]  # For each layer, from the latest run: what each neuron gave, and then 1 for the bias.
    blames: list[list[float]]  # The same shape: how fast raising each neuron's total would improve things.

    def __init__(self, seed: str, hidden: int, depth: int, start: float = 0.0) -> None:
        self.seed, self.hidden, self.depth, self.start = seed, hidden, depth if hidden else 0, start
        self.layers = [WeightRows() for _ in range(self.depth + 1)]
        self.neurons = [*([1.0] * (hidden + 1) for _ in range(self.depth)), []]
        self.blames = [[0.0] * hidden for _ in range(self.depth)] + [[]]
        self.layers[0].add_row([0.0] * hidden)
        for layer in self.layers[1:-1]:
            for _ in range(hidden):
                layer.add_row([*self._at_random(hidden), 0.0])

    def run(self, sources: list[int], signals: list[float]) -> list[float]:
        """Put some inputs through it, and give its outputs. They last until the next run."""
        first, totals = self.layers[0].weights, self.neurons[0]
        copy_into(totals, first[0])
        for place in range(len(sources)):
            if signals[place]:
                add_scaled(totals, signals[place], first[sources[place] + 1])
        for layer in range(1, self.depth + 1):
            below, totals, weights = totals, self.neurons[layer], self.layers[layer].weights
            squash(below, self.hidden)
            for neuron in range(len(weights)):
                totals[neuron] = dot(weights[neuron], below)
        return totals

    def wishes(self) -> list[float]:
        """A blank list, to say in how much each output should rise. `work_back` reads it."""
        clear(self.blames[self.depth])
        return self.blames[self.depth]

    def work_back(self, sources: list[int], signals: list[float], plain_rate: float) -> None:
        """After a run, pass the wishes back through the layers, and give each weight its slope (backpropagation)."""
        above = self.blames[self.depth]
        for place in range(self.depth, 0, -1):
            layer, below, fed = self.layers[place], self.blames[place - 1], self.neurons[place - 1]
            clear(below)
            for neuron in range(len(above)):
                if above[neuron]:
                    add_scaled(below, above[neuron], layer.weights[neuron])
                    layer.push(neuron, above[neuron], fed, plain_rate)
            for neuron in range(min(len(below), len(fed))):
                below[neuron] *= 1 - fed[neuron] * fed[neuron]  # That is the slope of tanh.
            above = below
        first = self.layers[0]
        if self.depth:
            first.push(0, 1.0, above, plain_rate)
        for place in range(len(sources)):
            if signals[place]:
                first.push(sources[place] + 1, signals[place], above, plain_rate)

    def adam_step(self, rate: float, scale: float) -> None:
        """Use up the slopes. `scale` is about how large the outputs must grow, which only the last layer can do."""
        for place in range(self.depth + 1):
            self.layers[place].adam_step(rate * scale if place == self.depth else rate)

    def follow(self, other: "Network") -> None:
        """Take the weights of another network of the same shape."""
        for place in range(self.depth + 1):
            own, others = self.layers[place].weights, other.layers[place].weights
            for row in range(len(own)):
                copy_into(own[row], others[row])

    # The rest is called only from Python.

    def _at_random(self, inputs: int) -> list[float]:
        """Weights of a size that keeps a neuron's total near 1, when it has so many inputs."""
        rng = Random(f"{self.seed} row {sum(len(layer.weights) for layer in self.layers[: self.depth])}")
        return [(2 * rng.random() - 1) * sqrt(3 / inputs) for _ in range(self.hidden)]

    def add_input(self, width: int) -> None:
        """Add an input. `width` of them are on at once."""
        self.layers[0].add_row(self._at_random(width) if self.depth else [0.0] * len(self.neurons[0]))

    def add_output(self) -> None:
        """Add an output."""
        if self.depth:
            self.layers[-1].add_row([0.0] * self.hidden + [self.start])
        else:
            self.layers[0].add_column()
            self.layers[0].weights[0][-1] = self.start
        self.neurons[-1].append(self.start)
        self.blames[-1].append(0.0)

    def weights_into(self, layer: int) -> list[list[float]]:
        """A copy of one layer's weights, indexed [from][to]. The bias is the last that they come from."""
        rows = [list(self.layers[layer].weights[row]) for row in range(len(self.layers[layer].weights))]
        return list(map(list, zip(*rows, strict=True))) if layer else rows[1:] + rows[:1]

    def unpack(self) -> None:
        """Get ready for Python to change its weights."""
        for layer in self.layers:
            layer.unpack()

    def copy(self) -> Self:
        """The same weights, in a network of their own."""
        twin = copy(self)
        twin.layers = [layer.copy() for layer in self.layers]
        twin.neurons, twin.blames = list(map(list.copy, self.neurons)), list(map(list.copy, self.blames))
        return twin
