"""What was found in a picture, before its start and goal are settled."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from mazepup.basics.errors import MapError
from mazepup.basics.scene import OPEN, WALL, Cell, Fence
from mazepup.worlds.maps.pictures.colours import Inks, name_of
from mazepup.worlds.maps.pictures.pixels import Box, Colour, Span


class DoubtError(MapError):
    """The picture is a maze on a square grid, but one part of it could be read in two ways."""


class Squares(NamedTuple):
    """One reading of a picture."""

    rows: tuple[str, ...]
    fences: frozenset[Fence]
    gaps: tuple[Cell, ...]  # The squares at the gaps in the outer wall, in reading order.
    ringed: bool  # It has an outer wall, with few gaps.
    marks: Mapping[Cell, Colour]  # What is drawn on the floor in other colours.
    wall: Colour
    floor: Colour
    notes: tuple[str, ...]

    def is_open(self, cell: Cell) -> bool:
        row, column = cell
        return 0 <= row < len(self.rows) and 0 <= column < len(self.rows[0]) and self.rows[row][column] != WALL

    def floor_cells(self) -> set[Cell]:
        return {(r, c) for r, row in enumerate(self.rows) for c, tile in enumerate(row) if tile != WALL}

    def reached(self, start: Cell) -> set[Cell]:
        """Find every square that can be walked to."""
        return joined(start, self.floor_cells(), self.fences)

    def is_joined(self) -> bool:
        """Say whether all of the floor is in one piece."""
        floor = self.floor_cells()
        return bool(floor) and joined(min(floor), floor, self.fences) == floor


def neighbours(cell: Cell) -> list[Cell]:
    row, column = cell
    return [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)]


def joined(start: Cell, cells: Collection[Cell], fences: Collection[Fence] = ()) -> set[Cell]:
    """Find the cells that are linked to one of them."""
    seen, edge = {start}, [start]
    while edge:
        here = edge.pop()
        for there in neighbours(here):
            if there in cells and there not in seen and (min(here, there), max(here, there)) not in fences:
                seen.add(there)
                edge.append(there)
    return seen


def turned(rows: Sequence[str]) -> list[str]:
    return ["".join(column) for column in zip(*rows, strict=True)]


def rim(rows: Sequence[str]) -> list[Cell]:
    """List the squares round the edge, in reading order."""
    bottom, right = len(rows) - 1, len(rows[0]) - 1
    return [(r, c) for r in range(bottom + 1) for c in (range(right + 1) if r in (0, bottom) else sorted({0, right}))]


def has_wall_corners(rows: Sequence[str]) -> bool:
    return {rows[0][0], rows[0][-1], rows[-1][0], rows[-1][-1]} == {WALL}


def narrow_share(rows: Sequence[str], tile: str) -> float:
    """Of the stretches of one tile, across and down, find the share that are one square long.

    >>> narrow_share(["01010", "01110", "00000"], "1")
    0.75
    """
    step = len(rows) * len(rows[0]) // 40_000 + 1
    lines = [*rows[:: step | 1], *turned([row[:: step | 1] for row in rows])]
    other = WALL if tile == OPEN else OPEN
    lengths = [len(run) for run in re.findall(f"(?<={other}){tile}+(?=[{other}\n])", "\n".join(lines) + "\n")]
    return lengths.count(1) / max(1, len(lengths))


def area(down: Span, across: Span) -> int:
    return (down[1] - down[0]) * (across[1] - across[0])


def find_marks(inks: Inks, downs: Sequence[Span], acrosses: Sequence[Span], least: float) -> dict[Cell, Colour]:
    """Give the colour of the mark in each box that is at least this share mark."""
    if 1 not in inks.marks.data:
        return {}
    return {
        (row, column): mark_colour(inks, Box(down, acrosses[column]))
        for row, down in enumerate(downs)
        for column, marked in enumerate(inks.marks.totals(down, acrosses))
        if marked > least * area(down, acrosses[column])
    }


def boldest(inks: Inks, marks: Mapping[Cell, Colour]) -> dict[Cell, Colour]:
    """Leave out the faint tints that JPEG spreads round a mark."""
    strengths = {colour: inks.strangeness(colour) for colour in set(marks.values())}
    most = {name_of(colour): strengths[colour] for colour in sorted(strengths, key=strengths.__getitem__)}
    kept = {colour for colour, strength in strengths.items() if strength > max(1.4, 0.4 * most[name_of(colour)])}
    return {cell: colour for cell, colour in marks.items() if colour in kept}


def mark_colour(inks: Inks, box: Box) -> Colour:
    """Average the pixels in a box that are marks."""
    marked, *parts = (b"".join(plane.rows(box)) for plane in (inks.marks, *inks.pixels.planes))
    step = marked.count(1) // 100 + 1
    return mean([colour for is_mark, *colour in zip(marked, *parts, strict=True) if is_mark][::step])


def mean(colours: Iterable[Sequence[float]]) -> Colour:
    return tuple(sum(part) / len(part) for part in zip(*colours, strict=True))
