"""Read a maze in which each wall fills a square."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

from mazepup.basics.messages import phrase, plural
from mazepup.basics.scene import OPEN, WALL, Cell
from mazepup.basics.words import sentences
from mazepup.worlds.maps.layout import check_size
from mazepup.worlds.maps.pictures.colours import FAINTEST, Inks, brightness, name_of, past
from mazepup.worlds.maps.pictures.framing import inked_box
from mazepup.worlds.maps.pictures.lattice import SMALLEST_PITCH, Axis, edges, middle
from mazepup.worlds.maps.pictures.pixels import Box, Colour, Plane, Span, as_number
from mazepup.worlds.maps.pictures.squares import (
    DoubtError,
    Squares,
    area,
    boldest,
    find_marks,
    has_wall_corners,
    joined,
    narrow_share,
    neighbours,
    rim,
    turned,
)

TILES = bytes.maketrans(b"\0\1", (OPEN + WALL).encode())
SMALL = 48  # Squares a side. A map this small may be all open space.
MOST_SIGNS = 3  # So few coloured squares are signs, such as a start and a goal. More are a route, or walls.


def read_even_blocks(inks: Inks) -> Squares:
    """Read a picture that is made of whole blocks of pixels. At the least, each pixel is a block."""
    ink = inks.walls(dividing_level(inks), with_marks=True)
    whole, box, notes = ink.box, inked_box(ink) or ink.box, []
    inset = all(inner[0] > 0 and inner[1] < outer[1] for inner, outer in zip(box, whole, strict=True))
    if inset and has_corners(ink, box):
        notes.append(phrase("The margin was cut off."))
    else:
        box = whole
    both = inks.as_plane(as_number(ink.data) | as_number(inks.marks.data))
    block, with_marks = (block_size(plane, box) for plane in (ink, both))
    block = math.gcd(block, with_marks) if with_marks > 1 else block  # A dot is no guide, but a filled square is.
    check_size(box.size[0] // block, box.size[1] // block)
    notes.insert(
        0,
        phrase("Each square is one pixel.")
        if block == 1
        else phrase("Each square is {side} by {side} pixels.", side=block),
    )

    def centres(plane: Plane) -> list[bytes]:
        return [row[block // 2 :: block] for row in plane.rows(box)[block // 2 :: block]]

    top, left = box.down[0] + block // 2, box.across[0] + block // 2
    others = {
        (row, found.start()): inks.pixels.at(top + row * block, left + found.start() * block)
        for row, line in enumerate(centres(inks.marks))
        for found in re.finditer(b"\1", line)
    }
    others = {cell: colour for cell, colour in others.items() if block == 1 or inks.strangeness(colour) > 2}
    return finish(inks, [row.translate(TILES).decode() for row in centres(ink)], others, {}, notes)


def block_size(plane: Plane, box: Box) -> int:
    """Find the largest block of pixels that the whole box is built from."""
    sides = [side for lines in (plane.rows, plane.columns) for side in edges(lines(box), 0)]
    return math.gcd(*box.size, *(place for side in sides for place in side))


def dividing_level(inks: Inks) -> float:
    """Divide floor from wall at mid-grey if they are well to either side of it, and otherwise half way."""
    floor, wall = brightness(inks.floor), brightness(inks.wall)
    level = (127.5 - floor) / ((wall - floor) or 1e-9)
    return level if 0.25 < level < 0.75 else 0.5


def has_corners(ink: Plane, box: Box) -> bool:
    (top, bottom), (left, right) = box
    return all(ink.data[y * ink.width + x] for y in (top, bottom - 1) for x in (left, right - 1))


def read_blocks(inks: Inks, ink: Plane, box: Box, lattice: tuple[Axis, Axis], slack: float) -> Squares | None:
    """Look at the middle of each square, and check that it is all one thing. The box may miss by `slack` squares."""
    down, across = (borders(axis, span, slack) for axis, span in zip(lattice, box, strict=True))
    if not down or not across or min(axis.fit for axis in lattice) < 0.85:
        return None
    high, wide = (round((places[-1] - places[0]) / (len(places) - 1)) for places in (down, across))
    is_stretched = max(high / wide, wide / high) > 1.2
    is_coarse = min(high, wide) >= 12 and max(len(down), len(across)) <= SMALL and not is_stretched
    downs, acrosses = ([middle(*pair, 0.25) for pair in pairwise(places)] for places in (down, across))
    outline = ["".join(WALL if ink.data[y * ink.width + x] else OPEN for x, _ in acrosses) for y, _ in downs]
    if not is_coarse and narrow_share(outline, OPEN) < 0.15:  # Any picture can be cut into tiny squares.
        return None
    rows, others, marks, unsure = look_at_squares(inks, ink, downs, acrosses)
    size = len(downs) * len(acrosses)
    if len(unsure) > min(2 + size // 100, size // 12) or (len(others) > size / 5 and not is_route(rows, others)):
        return None
    if is_stretched and not has_wall_corners(rows):
        return None  # With no outer wall, there is too little to show that the squares were ever square.
    plain = ["".join("?" if (r, c) in marks else tile for c, tile in enumerate(row)) for r, row in enumerate(rows)]
    if "".join(rows).count(OPEN) - len(others) < size / 10 or WALL not in "".join(plain):
        return None
    if not lines_match(ink, plain, downs, across) or not lines_match(ink.turned(), turned(plain), acrosses, down):
        return None
    if unsure and not is_coarse and narrow_share(rows, WALL) < 0.15:
        return None
    found = finish(
        inks,
        rows,
        others,
        boldest(inks, marks),
        [phrase("Each square is about {high} by {wide} pixels.", high=high, wide=wide)],
    )
    if unsure := unsure or (lost_dots(found) if min(high, wide) < 9 else []):
        raise DoubtError(
            phrase(
                "The square at row {row}, column {column} is part wall and part floor, so it could be either. "
                "Use a sharper picture, with nothing drawn over it.",
                row=unsure[0][0],
                column=unsure[0][1],
            )
        )
    steps = [(at[1] - at[0], at[-1] - at[-2], (at[-2] - at[1]) / max(1, len(at) - 3)) for at in (down, across)]
    is_even = all(max(sizes) - min(sizes) < max(1, 0.05 * max(sizes)) for sizes in steps)
    return None if is_margin(found.rows, is_even) else found


def look_at_squares(
    inks: Inks, ink: Plane, downs: Sequence[Span], acrosses: Sequence[Span]
) -> tuple[list[str], dict[Cell, Colour], dict[Cell, Colour], list[Cell]]:
    """Give the rows, the squares that are filled with other colours, all marked squares, and the unclear ones."""
    coloured = past(inks.away, max(FAINTEST, 0.2 * abs(brightness(inks.ink))))
    marks = find_marks(inks, downs, acrosses, 0.04)
    rows, others, unsure = [], {}, []
    for row, span in enumerate(downs):
        tiles = ""
        totals = [plane.totals(span, acrosses) for plane in (ink, coloured, *inks.pixels.planes)]
        for column, sums in enumerate(zip(*totals, strict=True)):
            inked, covered, *parts = (total / area(span, acrosses[column]) for total in sums)
            colour, cell = tuple(parts), (row, column)
            amount = inks.amount(colour)
            if cell not in marks:
                unsure += [cell] * (0.35 < amount < 0.65 or 0.15 < inked < 0.85)
            elif covered > 0.8 and inks.strangeness(colour) > 1.5:
                others[cell] = colour
            elif (amount < 0.65 or (covered <= 0.8 and inked < 0.3)) and inks.strangeness(marks[cell]) > 1.4:
                amount = 0  # A dot or a line, drawn on the floor.
            else:  # Colour has run over from next door.
                del marks[cell]
                unsure += [cell] * (0.35 < amount < 0.7)
            tiles += WALL if amount > 0.5 else OPEN
        rows.append(tiles)
    return rows, others, marks, unsure


def lost_dots(found: Squares) -> list[Cell]:
    """In a maze with a cell at every odd row and column, find one or two that are filled. JPEG can drain a small
    dot of its colour."""
    cells = [(row, column) for row in range(1, len(found.rows), 2) for column in range(1, len(found.rows[0]), 2)]
    filled = [cell for cell in cells if not found.is_open(cell)]
    return filled if found.ringed and len(filled) <= 2 and len(cells) >= 20 and len(found.gaps) < 2 else []


def is_margin(rows: Sequence[str], is_even: bool) -> bool:
    """Say whether what looks like an outer wall is the margin round a maze of the other colour.

    It is, if a corridor runs all the way round inside it and it is not one even square thick.
    """
    floor = [(index, row.find(OPEN), row.rfind(OPEN)) for index, row in enumerate(rows) if OPEN in row]
    if not floor:
        return True
    top, bottom, left, right = floor[0][0], floor[-1][0], min(at[1] for at in floor), max(at[2] for at in floor)
    depths = {top, left, len(rows) - 1 - bottom, len(rows[0]) - 1 - right}
    inside = [row[left : right + 1] for row in rows[top : bottom + 1]]
    breaks = sum(inside[row][column] == WALL for row, column in rim(inside))
    return min(depths) > 0 and breaks <= max(2, len(rim(inside)) // 25) and not (depths == {1} and is_even)


def borders(axis: Axis, span: Span, slack: float) -> list[float]:
    """List where the squares meet. Blur and grid lines move the edges of the walls, but both by as much."""
    if axis.is_halved or abs(axis.width - axis.pitch / 2) < min(1.1, 0.13 * axis.pitch):
        axis = Axis(axis.start + (axis.width - axis.pitch / 2) / 2, axis.pitch / 2, 0)
    overhang = axis.width - axis.pitch * (axis.width > axis.pitch / 2)
    if abs(overhang) > 0.3 * axis.pitch or axis.pitch < SMALLEST_PITCH:
        return []
    inner = axis.places(overhang / 2, span, 0.4 * axis.pitch)
    allowed = max(1.5, slack * axis.pitch) + abs(overhang)
    if not inner or any(abs(outer - axis.pitch) > allowed for outer in (inner[0] - span[0], span[1] - inner[-1])):
        return []
    return [span[0], *inner, span[1]]


def lines_match(ink: Plane, rows: Sequence[str], downs: Sequence[Span], across: Sequence[float]) -> bool:
    """Check the parts between the middles of squares. Between two floors there is a grid line everywhere or nowhere,
    between two walls there is no corridor, and a wall meets a floor half way."""
    between = [middle(one / 4 + here * 3 / 4, other / 4 + here * 3 / 4, 0) for one, here, other in triples(across)]
    lined, misplaced = [], []
    for text, span in zip(rows, downs, strict=True):
        for pair, inked, place in zip(pairwise(text), ink.totals(span, between), between, strict=True):
            if pair == (OPEN, OPEN):
                lined.append(inked >= span[1] - span[0])
            elif pair == (WALL, WALL) and place[1] - place[0] > 3 and inked < 0.3 * area(span, place):
                return False
            elif set(pair) == {WALL, OPEN}:
                misplaced.append(abs(inked / area(span, place) - 0.5) > 0.15 + 2 / (place[1] - place[0]))
    return sum(misplaced) <= len(misplaced) / 10 and not 0.03 * len(lined) < sum(lined) < 0.8 * len(lined)


def triples(places: Sequence[float]) -> list[tuple[float, float, float]]:
    return list(zip(places, places[1:], places[2:], strict=False))


def finish(
    inks: Inks, rows: list[str], others: Mapping[Cell, Colour], marks: Mapping[Cell, Colour], notes: list[str]
) -> Squares:
    """Settle the squares of `others` colours: signs and routes are floor, and the rest go by their brightness."""
    names = {colour: name_of(colour) for colour in set(others.values())}
    used = Counter(names[colour] for colour in others.values())
    lone = [name for name in ("green", "red") if used[name] == 1]
    signs = {cell: colour for cell, colour in others.items() if len(others) <= MOST_SIGNS or names[colour] in lone}
    if len(signs) < len(others):
        if is_route(rows, others):
            signs = dict(others)
        else:
            filled = plural(
                "Other colours fill {n} square.", "Other colours fill {n} squares.", len(others) - len(signs)
            )
            is_dark = brightness(inks.ink) < 0
            notes.append(
                sentences(
                    filled, phrase("The darker ones are wall.") if is_dark else phrase("The lighter ones are wall.")
                )
            )
    for row, column in signs:
        rows[row] = rows[row][:column] + OPEN + rows[row][column + 1 :]
    marks = {cell: colour for cell, colour in {**marks, **signs}.items() if rows[cell[0]][cell[1]] == OPEN}
    found = tuple(cell for cell in rim(rows) if rows[cell[0]][cell[1]] == OPEN)
    ringed = has_wall_corners(rows) and len(found) <= 2 and min(len(rows), len(rows[0])) > 2
    return Squares(tuple(rows), frozenset(), found, ringed, marks, inks.wall, inks.floor, tuple(notes))


def inside_out(found: Squares) -> Squares:
    """Swap wall and floor, and take what lies round the map as its outer wall."""
    edge = WALL * (len(found.rows[0]) + 2)
    swap = {WALL: OPEN, OPEN: WALL}
    inner = [
        "".join(OPEN if (r, c) in found.marks else swap[tile] for c, tile in enumerate(row))
        for r, row in enumerate(found.rows)
    ]
    rows = (edge, *(WALL + row + WALL for row in inner), edge)
    marks = {(row + 1, column + 1): colour for (row, column), colour in found.marks.items()}
    return Squares(rows, frozenset(), (), True, marks, found.floor, found.wall, found.notes[:1])


def is_route(rows: Sequence[str], others: Mapping[Cell, Colour]) -> bool:
    """Say whether some squares make one unbroken line, with no branches and at most its ends on the edge, or keep
    clear of the posts in a maze that has one at every even row and column."""
    posts = [(row, column) for row in range(0, len(rows), 2) for column in range(0, len(rows[0]), 2)]
    if len(posts) > 16 and all(rows[row][column] == WALL and (row, column) not in others for row, column in posts):
        return True
    branches = sum(sum(cell in others for cell in neighbours(here)) > 2 for here in others)
    on_rim = sum(cell in others for cell in rim(rows))
    has_ring = all(rows[row][column] == WALL or (row, column) in others for row, column in rim(rows))
    return not branches and (on_rim <= 2 or not has_ring) and len(joined(min(others), others)) == len(others)
