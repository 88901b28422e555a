"""Build a maze with thin walls from the four sides of each square, as micromouse programs and others list them."""

import re
from collections.abc import Mapping, Sequence
from itertools import compress, pairwise

from mazepup.basics.errors import MapError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import Cell, Fence
from mazepup.basics.words import quoted
from mazepup.worlds.maps.grid import Ends, Grid, Line, check_even, make_grid
from mazepup.worlds.maps.layout import check_size
from mazepup.worlds.maps.symbols import EMPTY

NORTH, EAST, SOUTH, WEST = SIDES = 1, 2, 4, 8  # The bits of a .maz file. A square is the sum of its walls.
Walls = Sequence[Sequence[bool]]
NUM_LINE = re.compile(r"\W*+(\d{1,4})\W++(\d{1,4})" + r"\W++([01])" * 4 + r"\W*+")
PYAMAZE_LINE = re.compile(r"\W*+([1-9]\d{0,3})\W++([1-9]\d{0,3})" + r"[^\w-]++([01])" * 4 + r"\W*+")
FEW = 6  # A 0/1 grid that is six squares wide looks like a .num file, but its rows begin in only a few ways.


def fenced_grid(rows: Sequence[Line], across: Walls, upright: Walls, format: str) -> Grid:
    """Make a grid from the walls above each square and to its left. The last of each are the far edges."""
    cells = [[(row, column) for column in range(len(text))] for row, (_, text) in enumerate(rows)]
    fences: list[Fence] = []
    doors = [cell for side in (0, -1) for cell, wall in zip(cells[side], across[side], strict=True) if not wall]
    for row, here in enumerate(cells):
        doors += [here[side] for side in (0, -1) if not upright[row][side]]
        fences += compress(pairwise(here), upright[row][1:])
        if row:
            fences += compress(zip(cells[row - 1], here, strict=True), across[row])
    return make_grid(rows, format)._replace(fences=frozenset(fences), doors=tuple(sorted(doors)))


def from_sides(squares: Sequence[Sequence[int]], format: str, read_as: str, ends: Ends | None = None) -> Grid:
    """Make a grid from rows of squares. Each inner wall is listed twice, and the two must agree."""
    rows = [(number, EMPTY * len(row)) for number, row in enumerate(squares, 1)]
    check_even(rows)
    check_size(len(rows), len(squares[0]))
    across = [[bool(square & NORTH) for square in row] for row in squares]
    across.append([bool(square & SOUTH) for square in squares[-1]])
    upright = [[*(bool(square & WEST) for square in row), bool(row[-1] & EAST)] for row in squares]
    for row, here in enumerate(squares):
        for column, square in enumerate(here):
            east, south = bool(square & EAST), bool(square & SOUTH)
            if east != upright[row][column + 1] or south != across[row + 1][column]:
                other = (row + 1, column) if east == upright[row][column + 1] else (row, column + 1)
                raise MapError(
                    phrase(
                        "The file lists the walls of each square, but {square} and {other} disagree about the "
                        "wall between them. They are given as (row, column), from the top left.",
                        square=(row, column),
                        other=other,
                    )
                )
    return fenced_grid(rows, across, upright, format)._replace(line_numbers=[], read_as=read_as, ends=ends)


def in_rows(squares: Mapping[Cell, int]) -> list[list[int]]:
    """Lay out squares that are listed by row and column, from 0."""
    height, width = (max(places) + 1 for places in zip(*squares, strict=True))
    check_size(height, width)
    if len(squares) < height * width:
        raise MapError(
            phrase(
                "The file is cut short. It lists {found:,} of the {height:,} by {width:,} squares.",
                found=len(squares),
                height=height,
                width=width,
            )
        )
    return [[squares[row, column] for column in range(width)] for row in range(height)]


def micromouse_ends(height: int, width: int) -> Ends:
    """The ends that every micromouse contest has."""
    rows, columns = (sorted({(side - 1) // 2, side // 2}) for side in (height, width))
    centre = tuple((row, column) for row in rows for column in columns)
    return Ends(phrase("A micromouse starts at the bottom left, and its goal is the centre."), (height - 1, 0), centre)


def read_maz(data: bytes) -> Grid:
    """Read a binary .maz file: one byte for each square, up each column in turn from the bottom left."""
    side = round(len(data) ** 0.5)
    squares = [list(data[north::side]) for north in reversed(range(side))]
    return from_sides(
        squares,
        "micromouse",
        deferred("Read as {format}, from a .maz file: {rows} and {columns}."),
        micromouse_ends(side, side),
    )


def read_num(lines: Sequence[Line]) -> Grid | None:
    """Read a .num file, if this is one. Each line is `x y north east south west`, and y counts up from the bottom."""
    filled = [line for line in lines if line[1].strip()]
    found = [NUM_LINE.fullmatch(text) for _, text in filled]
    squares = {(int(line[2]), int(line[1])): add_sides(SIDES, line.groups()[2:], "1") for line in found if line}
    try:
        if not all(found):
            number, text = filled[found.index(None)]
            raise MapError(
                phrase(
                    "Line {line} ({text}) should be a square's x, its y, then four 0s or 1s.",
                    line=number,
                    text=quoted(text, 30),
                )
            )
        if len(squares) < len(filled):
            raise MapError(phrase("The file lists the walls of each square, but it lists one square twice."))
        rows = in_rows(squares)[::-1]
        grid = from_sides(
            rows,
            "micromouse",
            deferred("Read as {format}, from a .num file: {rows} and {columns}."),
            micromouse_ends(len(rows), len(rows[0])),
        )
    except MapError:
        if len(squares) > FEW:
            raise
        return None
    return grid if len(squares) > FEW or (len(squares) > 1 and not grid.doors) else None


def add_sides(order: Sequence[int], values: Sequence[object], wall: object) -> int:
    """Add up the sides of one square that are wall."""
    return sum(side for side, value in zip(order, values, strict=True) if value == wall)


def read_pyamaze(lines: Sequence[Line]) -> Grid:
    """Read the rows under the heading `cell,E,W,N,S`. Squares count from (1, 1), and 1 is an open side."""
    squares = {}
    for number, text in lines:
        if found := PYAMAZE_LINE.fullmatch(text):
            squares[int(found[1]) - 1, int(found[2]) - 1] = add_sides(
                (EAST, WEST, NORTH, SOUTH), found.groups()[2:], "0"
            )
        elif re.search(r"\w", text):
            raise MapError(
                phrase(
                    "Line {line} ({text}) should be a square, then four 0s or 1s.", line=number, text=quoted(text, 30)
                )
            )
    if not squares:
        raise MapError(phrase("The map is empty: there are no squares under the headings."))
    rows = in_rows(squares)
    source = phrase(
        "The file has no start or goal. In pyamaze, the usual way is from the bottom right to the top left."
    )
    return from_sides(
        rows,
        "lines",
        deferred("Read as {format}, saved by pyamaze: {rows} and {columns}."),
        Ends(source, (len(rows) - 1, len(rows[0]) - 1), ((0, 0),)),
    )


def read_hexadecimal(lines: Sequence[Line]) -> Grid:
    """Read one hexadecimal digit for each square. The entry and the exit may follow as `x,y`, then a route."""
    texts = [text.strip() for _, text in lines if text.strip()]
    size = next((index for index, text in enumerate(texts) if not re.fullmatch("[0-9A-Fa-f]+", text)), len(texts))
    pairs = [re.fullmatch(r"\(?(\d{1,4}), *(\d{1,4})\)?", text) for text in texts[size : size + 2]]
    cells = [(int(pair[2]), int(pair[1])) for pair in pairs if pair]
    ends = (
        Ends(phrase("The file gives the start and the goal as x, y."), cells[0], (cells[1],))
        if len(cells) == 2
        else None
    )
    squares = [[int(digit, 16) for digit in text] for text in texts[:size]]
    return from_sides(
        squares,
        "lines",
        deferred("Read as {format}, with a hexadecimal digit for each square: {rows} and {columns}."),
        ends,
    )
