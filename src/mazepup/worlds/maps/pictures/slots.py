"""Measure the ink in each place where a thin wall could be, and decide which places hold one."""

import math
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from mazepup.basics.scene import Cell
from mazepup.worlds.maps.pictures.colours import BRIGHTNESS, Inks, dot, minus, scaled, without
from mazepup.worlds.maps.pictures.pixels import Box, Colour, Span
from mazepup.worlds.maps.pictures.squares import area

CLEAR_GAP = 0.12  # Between the boldest opening and the faintest wall, as a share of a usual wall.
BLEED = 3  # How many pixels a mark's colour may have run.

Slot = tuple[Cell, Cell]  # The place for a wall between two cells. On the outer wall, one of them is off the board.


class Bands(NamedTuple):
    """The pixels to look at, along one direction."""

    lines: list[Span]
    cells: list[Span]  # There is one outside each end too, which may be empty.


class Measure(NamedTuple):
    """How much ink lies across a slot: nearly all the way along it, most of the way, and half of the way."""

    least: float
    usual: float
    most: float
    is_rough: bool = False  # A mark lies along it. Then `most` counts the mark too, and the others leave it out.


class Levels(NamedTuple):
    """Usual amounts of ink."""

    opening: float
    between: float
    wall: float

    def part(self, measure: Measure) -> float:
        """Say how far a slot is on the way from an opening (0) to a wall (1)."""
        return (measure.usual - self.opening) / (self.wall - self.opening)

    def says(self, measure: Measure) -> bool | None:
        """Say whether a slot holds a wall, or None if it is not clear."""
        if measure.is_rough:
            return self.part(measure) > 0.5
        if measure.least < (self.opening + self.between) / 2 and measure.most > max(self.between, self.wall / 2):
            return None
        return measure.usual > self.between


def measure_slots(inks: Inks, down: Bands, across: Bands, marks: Collection[Cell]) -> dict[Slot, Measure]:
    """Add up the ink across each slot. Blurring spreads a line out, but does not change its total."""
    measures = {}
    for upright in (False, True):
        plane = inks.away.turned() if upright else inks.away
        marked = inks.marks.turned() if upright and marks else inks.marks
        lines, cells = (across.lines, down.cells) if upright else (down.lines, across.cells)
        for line, window in enumerate(lines):
            totals = plane.column_totals(window)
            bleed = min(BLEED, (lines[-2][0] - lines[1][0]) // len(lines) // 4 + 1)
            wider = max(0, window[0] - bleed), min(plane.box.size[0], window[1] + bleed)
            hidden = marked.column_totals(wider) if marks else []
            for index, span in enumerate(cells[1:-1]):
                slot = ((index, line - 1), (index, line)) if upright else ((line - 1, index), (line, index))
                along = totals[span[0] : span[1]]
                if near := [cell for cell in slot if cell in marks]:
                    clear = [totals[at] for at in range(*span) if not any(hidden[max(0, at - 1) : at + 2])]
                    if len(clear) > max(1, len(along) // 4):
                        along = clear
                    else:
                        insides = [Box(down.cells[row + 1], across.cells[column + 1]) for row, column in near]
                        amount = unmixed(inks, Box(span, wider) if upright else Box(wider, span), insides)
                        usual, most = min(amount, sum(along)) / len(along), sum(along) / len(along)
                        measures[slot] = Measure(usual, usual, most, is_rough=True)
                        continue
                along.sort()
                measures[slot] = Measure(along[len(along) // 8], along[len(along) // 3], along[len(along) // 2])
    return measures


def colour_in(inks: Inks, box: Box) -> Colour:
    """Add up how much the pixels in a box differ from the floor."""
    sums = tuple(sum(b"".join(plane.rows(box))) for plane in inks.pixels.planes)
    return minus(sums, scaled(inks.floor, area(*box)))


def unmixed(inks: Inks, box: Box, marks: Sequence[Box]) -> float:
    """Add up the ink in a box, less whatever could have come from the marks beside it."""
    pure, others = inks.ink, [colour_in(inks, mark) for mark in marks]
    if len(others) == 2:
        second = without(others[1], others[0])
        others[1:] = [second] if math.hypot(*second) > 0.25 * math.hypot(*others[1]) else []
    for other in others:
        pure = without(pure, other)
    if math.hypot(*pure) < 0.1 * math.hypot(*inks.ink):
        return math.inf  # The marks are too like the walls for any to be taken away.
    return max(0, dot(colour_in(inks, box), pure) / dot(inks.ink, pure)) * dot(tuple(map(abs, inks.ink)), BRIGHTNESS)


def find_levels(inner: Mapping[Slot, Measure]) -> Levels | None:
    """Find a clear gap between the openings and the walls. Lines that never break are a grid, and not walls."""
    amounts = sorted(measure.usual for measure in inner.values() if not measure.is_rough)
    bold = amounts[len(amounts) * 19 // 20] if amounts else 0
    gaps = [
        Levels(amounts[index // 2], (low + high) / 2, amounts[index + 1 + (len(amounts) - index - 1) // 10])
        for index, (low, high) in enumerate(pairwise(amounts))
        if high - low > max(8, CLEAR_GAP * bold) and high > 1.4 * low and index >= len(amounts) // 4
    ]
    lines = by_line(inner)
    for levels in gaps:
        shut = sum(all(levels.says(inner[slot]) for slot in line) for line in lines)
        if shut == 0 or (shut == 1 and levels == gaps[-1]):
            return levels
    return None


def by_line(slots: Mapping[Slot, Measure]) -> list[list[Slot]]:
    """Gather the slots that lie on each line of the lattice."""
    lines: dict[tuple[bool, int], list[Slot]] = {}
    for slot in slots:
        upright = slot[0][0] == slot[1][0]
        lines.setdefault((upright, slot[0][upright]), []).append(slot)
    return list(lines.values())
