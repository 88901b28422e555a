"""Boils a table down to what one square can show: its best action, its value and how warm its colour is."""

from collections.abc import Mapping
from math import isfinite, sqrt
from typing import NamedTuple

from mazepup.basics.scene import Cell
from mazepup.pictures.page.style import HEAT

Values = Mapping[Cell, Mapping[str, float]]


class Best(NamedTuple):
    """The best that the table has for one square."""

    action: str  # Empty when there is nothing to choose between them. Several have spaces between them.
    value: float
    level: int | None  # Which of HEAT to use. None while the best value is still the 0 that it began with.


def best_of(values: Values, limits: tuple[float, float] | None = None) -> dict[Cell, Best]:
    """Find the best action and the colour of each square where something has been learnt.

    >>> best_of({(0, 0): {"up": 0, "down": 0}, (0, 1): {"up": -1, "down": 2}, (0, 2): {"up": -1}})
    {(0, 1): Best(action='down', value=2, level=9), (0, 2): Best(action='up', value=-1, level=0)}
    """
    found = []
    for cell, row in values.items():
        numbers = list(row.values())
        if any(numbers):
            value = max(numbers)
            # No arrow where all the actions tie, or where the best are simply those that have not been tried.
            tied = numbers.count(value) > 1 and value in (0, min(numbers))
            found.append((cell, "" if tied else list(row)[numbers.index(value)], value))
    learnt = [value for _, _, value in found if value and isfinite(value)] + list(limits or ())
    low, high = min(min(learnt, default=0), 0), max(learnt, default=0)
    if high <= 0:
        high = -2 * low  # Nothing good has turned up yet, so the warmest colours stay unused.
    span, top = high - low, len(HEAT) - 1
    # Gamma shrinks a value at every step away from the goal. The square root keeps far squares apart.
    return {
        cell: Best(action, value, round(top * sqrt((value - low) / span)) if value and isfinite(value + span) else None)
        for cell, action, value in found
    }


def short_number(value: float) -> str:
    """Write a value in at most about five letters.

    >>> [short_number(value) for value in (0, -0.476, 0.001, 12.34, -250.2, 48000)]
    ['0', '-0.48', '0.00', '12.3', '-250', '5e4']
    """
    size = abs(value)
    if size < 9999.5:
        return f"{value:.{2 if size < 9.995 else 1 if size < 99.95 else 0}f}" if value else "0"
    return f"{value:.0e}".replace("e+0", "e").replace("e+", "e")
