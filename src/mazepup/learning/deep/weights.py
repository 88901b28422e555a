"""One layer's weights, and the two ways of moving them along their slopes: plain steps, and Adam."""

from collections.abc import Mapping
from copy import copy
from math import sqrt
from typing import Any, Self

from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_number
from mazepup.learning.deep.vectors import add_scaled
from mazepup.learning.kernel.arrays import Decimals, Packable, Rows
from mazepup.learning.table import check_value

KEEP_MEAN, KEEP_SQUARE = 0.9, 0.999  # How much of Adam's two running averages is kept at each step.
TINY = 1e-100  # An average that fades below this is set to 0. Far smaller numbers are very slow to multiply.
SAVED = ("weights", "means", "squares", "fadings")


class WeightRows(Packable):
    """Rows of weights. Only rows that have been given a slope take a step, so inputs that are 0 cost nothing."""

    weights: list[list[float]]
    slopes: list[list[float]]  # For each weight: how fast raising it would improve things, added up over a batch.
    means: list[list[float]]  # Adam's running average of each slope,
    squares: list[list[float]]  # and of its square.
    fadings: list[list[float]]  # For each row: how much of each average is still the 0 that it started from.
    waiting: list[int]  # The first `waiting_count` are the rows that have slopes.
    waiting_count: int
    is_waiting: list[int]

    def __init__(self) -> None:
        super().__init__()
        self.weights, self.slopes, self.means, self.squares, self.fadings = [], [], [], [], []
        self.waiting, self.waiting_count, self.is_waiting = [], 0, []

    def push(self, row: int, amount: float, signals: list[float], plain_rate: float) -> None:
        """Add `amount` times each signal to a row's slopes. With a plain rate, step its weights at once instead."""
        if plain_rate:
            add_scaled(self.weights[row], plain_rate * amount, signals)
            return
        add_scaled(self.slopes[row], amount, signals)
        if not self.is_waiting[row]:
            self.is_waiting[row], self.waiting[self.waiting_count] = 1, row
            self.waiting_count += 1

    def adam_step(self, rate: float) -> None:
        """Move each weight by up to about `rate`, the way that its slope has lately pointed (Kingma and Ba, 2015)."""
        for place in range(self.waiting_count):
            row = self.waiting[place]
            fading = self.fadings[row]
            fading[0], fading[1] = _unless_tiny(KEEP_MEAN * fading[0]), _unless_tiny(KEEP_SQUARE * fading[1])
            size = rate * sqrt(1 - fading[1]) / (1 - fading[0])
            weights, slopes, means, squares = self.weights[row], self.slopes[row], self.means[row], self.squares[row]
            for at in range(min(min(len(weights), len(slopes)), min(len(means), len(squares)))):
                mean = KEEP_MEAN * means[at] + (1 - KEEP_MEAN) * slopes[at]
                square = KEEP_SQUARE * squares[at] + (1 - KEEP_SQUARE) * slopes[at] * slopes[at]
                weights[at] += size * mean / (sqrt(square) + 1e-8)
                means[at], squares[at], slopes[at] = _unless_tiny(mean), _unless_tiny(square), 0.0
            self.is_waiting[row] = 0
        self.waiting_count = 0

    # The rest is called only from Python.

    def add_row(self, weights: list[float]) -> None:
        """Add a row that starts with these weights."""
        self.unpack()
        self.weights.append(weights)
        for part in (self.slopes, self.means, self.squares):
            part.append([0.0] * len(weights))
        self.fadings.append([1.0, 1.0])
        self.waiting.append(0)
        self.is_waiting.append(0)

    def add_column(self) -> None:
        """Add a weight of 0 to every row."""
        self.unpack()
        for row in (*self.weights, *self.slopes, *self.means, *self.squares):
            row.append(0.0)

    def end_to_end(self) -> Decimals:
        """The weights themselves, in one list. Python must `unpack` before it next changes one by its row."""
        rows: Any = self.weights
        if not isinstance(rows, Rows):
            rows = self.weights = Rows.of(rows, "d")  # type: ignore[assignment]
            self.packed_names += ("weights",)
        cells: Decimals = rows.cells
        return cells

    def copy(self) -> Self:
        """The same weights, in rows of their own."""
        twin = copy(self)
        for name in (*SAVED, "slopes"):
            rows = getattr(self, name)
            setattr(twin, name, list(map(list.copy, rows)) if isinstance(rows, list) else copy(rows))
        twin.waiting, twin.is_waiting = self.waiting[:], self.is_waiting[:]
        return twin

    def to_data(self) -> dict[str, Any]:
        """All of it, in a form that JSON can hold. Between steps there are no slopes."""
        return {name: [list(getattr(self, name)[row]) for row in range(len(self.weights))] for name in SAVED}

    def restore(self, data: Mapping[str, Any]) -> None:
        """Fill rows of the right shape from `to_data`, checking every number."""
        self.unpack()
        for name, highest in zip(SAVED, (None, None, 1e300, 1), strict=True):
            for row, saved in zip(getattr(self, name), data[name], strict=True):
                for at, value in zip(range(len(row)), saved, strict=True):
                    row[at] = check_number(phrase("A value"), value, 0, highest) if highest else check_value(value)


def _unless_tiny(number: float) -> float:
    return number if abs(number) > TINY else 0.0
