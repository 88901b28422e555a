"""A named line of numbers, with its spread. Charts draw these, and results give them."""

from collections.abc import Sequence
from math import fsum, inf, isclose, sqrt
from typing import Any, NamedTuple

from mazepup.basics.errors import BadValueError, NotFoundError
from mazepup.basics.messages import phrase, plural
from mazepup.basics.words import number, quoted


class Curve(NamedTuple):
    """One line. `low` and `high`, if given, are the edges of a band round it. The xs go upwards.

    `look` is "line", "dots" (a line with a marker at each point), "points" (markers alone) or "steps".

    >>> curve = Curve("error", [1, 2, 3], [0.5, 0.25, 0.75])
    >>> curve.at(2), curve.mean(2, 3)
    (0.25, 0.5)
    """

    name: str
    xs: Sequence[float]
    ys: Sequence[float]
    low: Sequence[float] | None = None
    high: Sequence[float] | None = None
    look: str = "line"

    @classmethod
    def of_runs(cls, name: str, xs: Sequence[float], runs: Sequence[Sequence[float]], look: str = "line") -> "Curve":
        """The mean of some runs, each of which has a number for every x. Its band is two standard errors each way.

        >>> curve = Curve.of_runs("reward", [1, 2], [[0, 5], [2, 5]])
        >>> curve.ys, curve.low, curve.high
        ([1.0, 5.0], [-1.0, 5.0], [3.0, 5.0])
        """
        count, columns = len(runs), _columns_of(runs, xs)
        means = [fsum(column) / count for column in columns]
        if count == 1:
            return cls(name, xs, means, look=look)
        low, high = [], []
        for mean, column in zip(means, columns, strict=True):
            reach = 2 * sqrt(fsum((each - mean) * (each - mean) for each in column) / (count - 1) / count)
            low.append(mean - reach)
            high.append(mean + reach)
        return cls(name, xs, means, low, high, look)

    @classmethod
    def median_of_runs(cls, name: str, xs: Sequence[float], runs: Sequence[Sequence[float]]) -> "Curve":
        """The middle run at every x, which a few wild ones cannot move. Its band holds the middle half of them.

        >>> curve = Curve.median_of_runs("reward", [1], [[-900], [2], [3], [4], [5]])
        >>> curve.ys, curve.low, curve.high
        ([3.0], [2], [4])
        """
        columns, last = list(map(sorted, _columns_of(runs, xs))), len(runs) - 1
        middle = [(column[last // 2] + column[-1 - last // 2]) / 2 for column in columns]
        low, high = ([column[at] for column in columns] for at in (last // 4, -1 - last // 4))
        return cls(name, xs, middle, low, high)

    @classmethod
    def through(cls, name: str, points: Sequence[Sequence[float]]) -> "Curve":
        """A line through some points, each an x and a y."""
        return cls(name, [x for x, _ in points], [y for _, y in points])

    def at(self, x: float) -> float:
        """Its height at one of its xs."""
        for here, y in zip(self.xs, self.ys, strict=False):
            if isclose(here, x):
                return y
        raise NotFoundError(phrase("This curve has no point at {x}.", x=quoted(x)))

    def mean(self, first: float = -inf, last: float = inf) -> float:
        """Its mean height from one x to another, counting both."""
        ys = [y for x, y in zip(self.xs, self.ys, strict=False) if first <= x <= last]
        if not ys:
            raise NotFoundError(phrase("This curve has no points from {first} to {last}.", first=first, last=last))
        return fsum(ys) / len(ys)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """A row for each point: x and y, and then the edges of any band."""
        import numpy

        columns = [each for each in (self.xs, self.ys, self.low, self.high) if each is not None]
        return numpy.array(columns, dtype).T

    def __repr__(self) -> str:
        if len(self.ys) == 0:
            return phrase("<{name}: no points>", name=self.name)
        return plural(
            "<{name}: {n} point, from {first} to {last}>",
            "<{name}: {n} points, from {first} to {last}>",
            len(self.ys),
            name=self.name,
            first=number(self.ys[0]),
            last=number(self.ys[-1]),
        )


def _columns_of(runs: Sequence[Sequence[float]], xs: Sequence[float]) -> list[tuple[float, ...]]:
    if len(runs) == 0 or any(len(run) != len(xs) for run in runs):
        raise BadValueError(phrase("Give at least one run, with one number for each x."))
    return list(zip(*runs, strict=True))
