"""One measure over many runs: its mean at each point, and how the runs spread round that."""

from array import array
from collections.abc import Iterable, Sequence
from math import ceil, fsum, sqrt
from operator import add, mul, sub
from typing import NamedTuple

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase
from mazepup.basics.world import Action
from mazepup.learning import kernel
from mazepup.learning.loop import Log
from mazepup.learning.runs.gauge import Gauge, take_history
from mazepup.pictures.charts.curve import Curve
from mazepup.training.compare.measures import gauge_for, measure_of
from mazepup.training.results.history import History

MOST_CELLS = 1_000_000  # Past this many points in all, only their sums are kept.


def mean(values: Iterable[float]) -> float:
    """The mean, added up exactly so that the order does not matter."""
    values = list(values)
    return fsum(values) / len(values)


def percentile(values: Iterable[float], share: float) -> float:
    """The value that this share of the others are no higher than.

    >>> percentile(range(1, 21), 0.1), percentile(range(1, 21), 0.9)
    (2, 18)
    """
    ordered = sorted(values)
    return ordered[max(0, ceil(share * len(ordered)) - 1)]


class Tally(NamedTuple):
    """What a gauge has added up. `xs` has the episode or step at which each point ends."""

    of: Action
    runs: int
    xs: Sequence[int]
    sums: Sequence[float]
    squares: Sequence[float]
    cells: "array[float]"  # Each run's own points, one run after another. Empty if there are too many.

    @classmethod
    def read(cls, of: Action, gauge: Gauge, runs: int) -> "Tally":
        """The gauge must be emptied before it is used again."""
        xs = [*range(gauge.stretch, gauge.length, gauge.stretch), gauge.length]
        return cls(of, runs, xs, gauge.sums, gauge.squares, gauge.cells)

    @classmethod
    def of_histories(cls, of: Action, histories: Sequence[History], points: int) -> "Tally":
        """By episode, for a measure that needs only each episode's steps and reward."""
        gauge = gauge_for(of, len(histories[0]), points)
        gauge.empty(len(histories))
        for history in histories:
            measure_history(gauge, history)
        return cls.read(of, gauge, len(histories))

    def plus(self, more: "Tally") -> "Tally":
        """These runs and some more."""
        sums, squares = array("d", map(add, self.sums, more.sums)), array("d", map(add, self.squares, more.squares))
        return Tally(self.of, self.runs + more.runs, self.xs, sums, squares, self.cells + more.cells)

    @property
    def scale(self) -> int:
        """Shares are shown as percentages."""
        return 100 if measure_of(self.of).is_share else 1

    def each_run(self) -> list[list[float]]:
        """Every run's own points."""
        if not self.cells:
            raise BadValueError(
                phrase(
                    "With over {most:,} points in all, only the mean is kept. Try fewer runs, or points=100.",
                    most=MOST_CELLS,
                )
            )
        cells = self.cells.tolist() if self.scale == 1 else [self.scale * cell for cell in self.cells]
        return [cells[first : first + len(self.xs)] for first in range(0, len(cells), len(self.xs))]

    def curve(self, name: str, middle: str, spread: str) -> Curve:
        """See `Group.curve`."""
        runs, scale = self.runs, self.scale
        columns = (
            list(map(sorted, zip(*self.each_run(), strict=True))) if middle == "median" or spread == "runs" else []
        )
        if middle == "median":
            ys = [(column[(runs - 1) // 2] + column[runs // 2]) / 2 for column in columns]
        else:
            ys = [scale * total / runs for total in self.sums]
        if spread == "runs":
            low, high = ([percentile(column, share) for column in columns] for share in (0.1, 0.9))
            return Curve(name, self.xs, ys, low, high)
        if spread == "none" or runs == 1:
            return Curve(name, self.xs, ys)
        pairs = list(zip(ys, self._reaches(), strict=True))
        return Curve(name, self.xs, ys, [y - reach for y, reach in pairs], [y + reach for y, reach in pairs])

    def _reaches(self) -> list[float]:
        """Two standard errors of the mean, at each point."""
        runs, pairs = self.runs, zip(self.sums, self.squares, strict=True)
        times = 2 * self.scale / sqrt(max(1, runs - 1) * runs)
        return [times * sqrt(max(0.0, squares - total * total / runs)) for total, squares in pairs]

    def overall(self) -> tuple[float, float]:
        """The mean over all of training, or a total or an error as it ends. Then two standard errors of that."""
        if len(self.xs) == 1 or measure_of(self.of).is_level:
            return self.average(self.xs[-1] - 1), self._reaches()[-1]
        sizes = list(map(sub, self.xs, [0, *self.xs]))
        means = [[fsum(map(mul, sizes, run)) / self.xs[-1]] for run in self.each_run()]
        _, _, (middle,), _, high, _ = Curve.of_runs("", [0], means)
        return middle, high[0] - middle if high else 0.0

    def average(self, after: int = 0) -> float:
        """The mean over all the runs, of every point that ends after this many episodes or steps."""
        sizes = [(end - start) * (end > after) for start, end in zip([0, *self.xs], self.xs, strict=False)]
        return (
            self.scale
            * fsum(size * total for size, total in zip(sizes, self.sums, strict=True))
            / sum(sizes)
            / self.runs
        )


def measure_history(gauge: Gauge, history: History) -> None:
    """Add one run that is over."""
    work = history.total_steps if gauge.by_step else len(history)
    kernel.run(8 * work, take_history, gauge, history.steps, history.rewards, Log(1, 1))
