"""Where a route's line goes. It runs from arrow to arrow, and breaks off wherever it would touch a number."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from mazepup.basics.scene import Cell
from mazepup.pictures.artwork import SQUARE

Stretch = tuple[int, int, int, int]  # From x and y, to x and y.


class Box(NamedTuple):
    """A part of a square, measured from its top left corner."""

    left: float
    top: float
    right: float
    bottom: float


ARROW_HEIGHT = 36  # How far down a square the middle of its arrow is, if it has a number as well.
NUMBER_BOX = Box(14, 63, 86, 87)  # Room for five letters in a wide font. Nothing else is drawn here.
ARROW_BOX = Box(21, ARROW_HEIGHT - 23, 79, ARROW_HEIGHT + 23)


def stretches(
    cells: Sequence[Cell], longest: int, numbered: Collection[Cell], width: float, avoid: Sequence[Box]
) -> Iterator[Stretch]:
    """Cut a route into straight pieces. A line of this `width` along them misses `avoid` in each numbered square.

    A step of more than `longest` squares is a jump, and has no line.

    >>> list(stretches([(0, 0), (1, 0)], 1, (), 10, [NUMBER_BOX]))
    [(50, 50, 50, 150)]
    >>> list(stretches([(0, 0), (1, 0)], 1, [(0, 0)], 10, [NUMBER_BOX]))
    [(50, 36, 50, 58), (50, 92, 50, 136)]
    """
    height = ARROW_HEIGHT if numbered else SQUARE // 2
    for here, there in dict.fromkeys(pairwise(cells)):  # A wandering route takes the same step many times.
        down, across = (there[0] - here[0]) * SQUARE, (there[1] - here[1]) * SQUARE
        if not 0 < max(abs(down), abs(across)) <= longest * SQUARE:
            continue
        x, y = here[1] * SQUARE + SQUARE // 2, here[0] * SQUARE + height
        blocked = [
            _while_inside(x - column * SQUARE, y - row * SQUARE, across, down, box, width / 2)
            for row, column in (_squares_under(here, there) if numbered else ())
            if (row, column) in numbered
            for box in avoid
        ]
        for begin, end in _between(blocked):
            yield round(x + across * begin), round(y + down * begin), round(x + across * end), round(y + down * end)


def _squares_under(here: Cell, there: Cell) -> list[Cell]:
    rows, columns = (range(min(ends), max(ends) + 1) for ends in zip(here, there, strict=True))
    return [(row, column) for row in rows for column in columns]


def _while_inside(x: float, y: float, across: float, down: float, box: Box, margin: float) -> tuple[float, float]:
    """The shares of a step at which it enters and leaves a box with a margin round it (Liang and Barsky's clipping)."""
    enters, leaves = 0.0, 1.0
    for start, change, low, high in ((x, across, box.left, box.right), (y, down, box.top, box.bottom)):
        if change:
            first, last = sorted(((low - margin - start) / change, (high + margin - start) / change))
            enters, leaves = max(enters, first), min(leaves, last)
        elif not low - margin < start < high + margin:
            return 0, 0
    return enters, leaves


def _between(blocked: list[tuple[float, float]]) -> Iterator[tuple[float, float]]:
    """The parts of 0 to 1 that are not blocked."""
    reached = 0.0
    for enters, leaves in sorted(blocked):
        if enters < leaves:
            if reached < enters:
                yield reached, enters
            reached = max(reached, leaves)
    if reached < 1:
        yield reached, 1
