"""Read a maze whose walls are lines between its cells."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise

from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.scene import OPEN, WALL, Cell
from mazepup.worlds.maps.pictures.close_calls import (
    check_faint_walls,
    check_lines,
    check_marked_walls,
    hidden_wall,
    settle_smudges,
)
from mazepup.worlds.maps.pictures.colours import Inks, brightness
from mazepup.worlds.maps.pictures.lattice import Axis, middle
from mazepup.worlds.maps.pictures.pixels import Box, Plane, Span
from mazepup.worlds.maps.pictures.slots import Bands, Slot, find_levels, measure_slots
from mazepup.worlds.maps.pictures.squares import DoubtError, Squares, area, boldest, find_marks, neighbours

MANY_FILLED = deferred(
    "This picture has both thin walls and filled squares, and they do not make a clear maze. Use a "
    "picture of a maze with nothing drawn over it."
)


def read_thin(inks: Inks, ink: Plane, box: Box, lattice: tuple[Axis, Axis]) -> Squares | None:
    """Measure the ink wherever a wall could be, and check that there is none anywhere else."""
    down, across = (bands(*parts) for parts in zip(lattice, box, ink.box.size, strict=True))
    if down is None or across is None:
        return None
    height, width = len(down.lines) - 1, len(across.lines) - 1
    filled = {
        (row, column): inked / area(span, across.cells[column + 1])
        for row, span in enumerate(down.cells[1:-1])
        for column, inked in enumerate(ink.totals(span, across.cells[1:-1]))
    }
    solid = {cell for cell, part in filled.items() if part > 0.9}
    drawn_on = {cell for cell, part in filled.items() if 0.06 < part <= 0.9}
    if len(drawn_on) > min(2 + len(filled) // 50, len(filled) // 4) or len(solid) > len(filled) // 8:
        return None

    found = find_marks(inks, down.cells, across.cells, 0.02)
    marks = {(row - 1, column - 1): colour for (row, column), colour in found.items()}
    measures = measure_slots(inks, down, across, marks)
    inner = {slot: measure for slot, measure in measures.items() if all(cell in filled for cell in slot)}
    inner = {slot: measure for slot, measure in inner.items() if solid.isdisjoint(slot)}
    levels = find_levels(inner)
    if levels is None:
        return None
    thickness = levels.wall / brightness(tuple(map(abs, inks.ink)))
    if 0.43 < thickness / min(axis.pitch for axis in lattice) < 0.57 and all(
        abs(axis.width - axis.pitch / 2) < 1.1 for axis in lattice
    ):
        return None  # Walls that are as wide as the corridors are blocks.
    said = {slot: levels.says(measure) for slot, measure in measures.items()}
    walls = {slot for slot in measures if said[slot]}
    fences = frozenset(walls & set(inner))
    gaps = outer_gaps([slot for slot in measures if said[slot] is False], height, width, down, across)
    unsure = [slot for slot in measures if said[slot] is None]
    if len(gaps) > 2 + (height + width) // 6 or len(unsure) > len(measures) // 20:
        return None
    if len(solid) > len(fences) / 2 or is_too_fine(fences, height, width) or is_framed(fences, height, width):
        return None

    rows = tuple("".join(WALL if (r, c) in solid else OPEN for c in range(width)) for r in range(height))
    for outside, inside in gaps.items():  # An arrow or a dot at the door marks the cell behind it.
        if outside in marks:
            marks.setdefault(inside, marks[outside])
    notes = [phrase("The walls lie between the squares, so one step is one cell.")]
    if drawn_on:
        notes.append(
            plural(
                "Something is drawn in {n} square. It is not counted as a wall.",
                "Something is drawn in {n} squares. It is not counted as a wall.",
                len(drawn_on),
            )
        )
    on_board = boldest(inks, {cell: colour for cell, colour in marks.items() if cell in filled})
    doors = tuple(sorted(set(gaps.values())))
    squares = Squares(rows, fences, doors, True, on_board, inks.wall, inks.floor, tuple(notes))
    if broken := [slot for slot in unsure if slot in inner]:
        raise hidden_wall(broken[0])
    squares = settle_smudges(squares, inner, levels, marks, min(axis.pitch for axis in lattice))
    check_faint_walls(squares, inner, levels)
    check_marked_walls(squares, inner, levels)
    check_solid(squares, solid)
    if any(axis.width < 1.6 and abs(math.remainder(axis.pitch, 1)) > 0.01 for axis in lattice):  # It was resized.
        check_lines(squares, inner)
    return squares


def bands(axis: Axis, span: Span, length: int) -> Bands | None:
    """Lay the lattice over the maze. An outer wall may be thicker than the rest, or off the edge of the picture."""
    pitch, width = axis.pitch, axis.width
    centres = axis.places(width / 2, span, -0.3 * pitch)
    if len(centres) < 3 or max(centres[0] - span[0], span[1] - centres[-1]) > width / 2 + 0.45 * pitch:
        return None
    reach = width / 2 + min(max(1.0, 0.08 * pitch), (pitch - width) / 4)
    lines = [clipped((round(centre - reach), round(centre + reach)), length) for centre in centres]
    around = [centres[0] - pitch, *centres, centres[-1] + pitch]
    cells = [clipped(middle(one + width / 2, other - width / 2, 0.22), length) for one, other in pairwise(around)]
    # Where less than the middle of a line is in the picture, nothing can be said about it.
    lines = [line if 0 < centre < length else (0, 0) for line, centre in zip(lines, centres, strict=True)]
    return Bands(lines, cells) if all(start < end for start, end in cells[1:-1]) else None


def clipped(span: Span, length: int) -> Span:
    return max(0, min(length, span[0])), max(0, min(length, span[1]))


def is_too_fine(walls: Collection[Slot], height: int, width: int) -> bool:
    """Say whether many lines have no walls, or every other one has few. Such lines run down the corridors."""
    for part, size in ((0, height), (1, width)):
        if len({other[part] for one, other in walls if one[part] != other[part]}) <= (size // 2 if size > 7 else 0):
            return True
    used = Counter((one[0] == other[0], other[one[0] == other[0]] % 2) for one, other in walls)
    return len(walls) > 30 and all(3 * used[upright, 1] < used[upright, 0] for upright in (False, True))


def is_framed(walls: Collection[Slot], height: int, width: int) -> bool:
    """Say whether the outer wall is only a frame: it has little in it but another outer wall."""
    sides = []
    for part, size in ((0, height), (1, width)):
        lines = Counter(other[part] for one, other in walls if one[part] != other[part])
        long = [line for line, many in lines.items() if many > max(lines.values()) / 2]
        sides.append((min(long, default=0), max(long, default=size)))
    (top, bottom), (left, right) = sides
    if min(top, left, height - bottom, width - right) < 1 or min(bottom - top, right - left) < 3:
        return False
    inside = {(row, column) for row in range(top, bottom) for column in range(left, right)}
    ring = [(min(cell, out), max(cell, out)) for cell in inside for out in neighbours(cell) if out not in inside]
    strays = sum(inside.isdisjoint(slot) for slot in walls)
    return len(inside) > 8 and strays <= 4 and sum(slot not in walls for slot in ring) <= 2


def outer_gaps(openings: Sequence[Slot], height: int, width: int, down: Bands, across: Bands) -> dict[Cell, Cell]:
    """Pair the place outside each gap with the cell inside it. A side that the picture cuts off has no gaps."""
    gaps: dict[Cell, Cell] = {}
    for part, size, along, other in ((0, height, down, width), (1, width, across, height)):
        for end, place in ((0, -1), (1, size)):
            side = {slot[end]: slot[1 - end] for slot in openings if slot[end][part] == place}
            beyond = along.cells[-end]
            if len(side) < other or beyond[0] < beyond[1]:
                gaps |= side
    return gaps


def check_solid(squares: Squares, solid: set[Cell]) -> None:
    """Refuse a filled square that blocks the way, because it may be a marker."""
    if len(solid) > 2 and not squares.is_joined():
        raise DoubtError(phrase(MANY_FILLED))
    if solid and (not squares.is_joined() or solid.intersection(squares.gaps)):
        raise DoubtError(
            phrase(
                "The square at row {row}, column {column} is filled with the colour of the walls, so it could be "
                "a wall or a mark. Rub it out, or colour it green for the start or red for the goal.",
                row=min(solid)[0],
                column=min(solid)[1],
            )
        )
