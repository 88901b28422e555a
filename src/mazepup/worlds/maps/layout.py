"""What every map reader hands back."""

from typing import NamedTuple

from mazepup.basics.errors import MapError
from mazepup.basics.messages import phrase
from mazepup.basics.scene import Cell, Fence

LONGEST_SIDE = 2001
MOST_SQUARES = 1_100_000  # 1001 x 1001 and 1024 x 1024 both fit.
MOST_BYTES = 32_000_000  # numpy.savetxt spends 25 bytes on a square.
MOST_PIXELS = 40_000_000
NOWHERE = (-1, -1)  # The start of a draft whose start is not known yet.


class Layout(NamedTuple):
    """A map in mazepup's own letters, with an account of how it was read."""

    rows: tuple[str, ...]  # One letter of TILE_NAMES for each square; the start and goals are open squares.
    start: Cell
    goals: tuple[Cell, ...]
    fences: frozenset[Fence] = frozenset()
    format: str = "mazepup"
    notes: tuple[str, ...] = ()  # Sentences: what counted as wall, the start, the goal and every assumption.
    settings: tuple[tuple[str, object], ...] = ()  # Only a map that mazepup saved holds settings or prizes.
    prizes: tuple[tuple[Cell, float], ...] = ()


def check_size(height: int, width: int) -> None:
    """Refuse a map that is past the limits."""
    if max(height, width) > LONGEST_SIDE or height * width > MOST_SQUARES:
        raise MapError(
            phrase(
                "The map is too big: {height:,} by {width:,}. "
                "The limits are {longest:,} squares a side and {most:,} squares in all.",
                height=height,
                width=width,
                longest=LONGEST_SIDE,
                most=MOST_SQUARES,
            )
        )
