"""Read drawings whose walls are thin lines between the squares: `+--+`, `o---o`, box-drawing or underscores."""

import math
import re
from itertools import pairwise
from typing import NamedTuple

from mazepup.basics.errors import MapError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import OPEN, Cell
from mazepup.basics.words import sentences
from mazepup.worlds.maps.grid import Grid, Line, place, unknown_symbol
from mazepup.worlds.maps.layout import check_size
from mazepup.worlds.maps.symbols import EMPTY
from mazepup.worlds.maps.written.sides import fenced_grid, micromouse_ends
from mazepup.worlds.maps.written.splitting import dedent, drop_blank_lines

# Heavy, double and rounded lines mean the same as plain ones.
PLAIN_LINES = str.maketrans("━═┃║┏╔╭┓╗╮┗╚╰┛╝╯┣╠┫╣┳╦┻╩╋╬╸╹╺╻", "──││┌┌┌┐┐┐└└└┘┘┘├├┤┤┬┬┴┴┼┼╴╵╶╷")
UP, DOWN, LEFT, RIGHT = "│└┘├┤┴┼╵", "│┌┐├┤┬┼╷", "─┐┘┤┬┴┼╴", "─┌└├┬┴┼╶"
JOINTS, ACROSS, UPRIGHT = "┌┐└┘├┤┬┴┼╴╵╶╷", "-─_=", "|│"
ADVICE = deferred(
    "A maze with thin walls has evenly spaced posts, whole walls between them, and at most one mark in a square."
)
CONTEST_SIZE = 16
MOST_SLIPS = 2  # With more walls than this that stop short of a post, the lines were drawn freehand.


class Lattice(NamedTuple):
    """Where the corners of the squares are: the indexes of their lines, and their places along a line."""

    rows: range
    columns: range


def read_lines(lines: list[Line], format: str | None) -> Grid | None:
    """Find the squares, and a fence for each wall between two of them.

    A bare frame round a map gives None, and so do lines that are drawn freehand, a character to a square.
    """
    lines = [(number, text.rstrip().translate(PLAIN_LINES)) for number, text in dedent(lines)]
    if lines and not has_posts(lines):
        lines = with_posts(from_underscores(lines) if "_" in lines[0][1] else lines)
    lines, notes = drop_blank_lines(lines, None)
    if not lines or not (format or has_posts(lines)):
        return None
    width = max(len(text) for _, text in lines)
    check_size(len(lines) // 4, width // 8)
    lines = [(number, text.ljust(width)) for number, text in lines]
    posts = JOINTS + ("+" if any("+" in text for _, text in lines) else "oO" if "-" in lines[0][1] else "")
    loose_ends = sum(text.count("-- ") + text.count(" --") + text.count(" -+") for _, text in lines)
    if loose_ends > MOST_SLIPS and not format:
        return None
    lattice = find_lattice(lines, posts)
    height, width = len(lattice.rows) - 1, len(lattice.columns) - 1
    if height == width == 1 and not format:
        return None
    check_size(height, width)

    bare, marks = lift_marks(lines, lattice, posts, own=format == "mazepup")
    across = [walls_across(*bare[index], lattice.columns, posts) for index in lattice.rows]
    upright = [walls_upright(bare[index : index + lattice.rows.step + 1], lattice) for index in lattice.rows[:-1]]
    squares = [[OPEN if format == "mazepup" else EMPTY] * width for _ in range(height)]
    for (row, column), symbol in marks.items():
        squares[row][column] = symbol
    numbered = [(lines[index + 1][0], "".join(row)) for index, row in zip(lattice.rows, squares, strict=False)]
    grid = fenced_grid(numbered, across, upright, format or ("micromouse" if "o" in posts else "lines"))
    is_contest = grid.format == "micromouse" and height == width == CONTEST_SIZE and not grid.doors
    return grid._replace(notes=tuple(notes), ends=micromouse_ends(height, width) if is_contest else None)


def has_posts(lines: list[Line]) -> bool:
    """Whether the top wall has posts. A mark may be on the line above it."""
    return any(re.search(f"[+{JOINTS}]|[oO]-", text) for _, text in lines[:2])


def is_box(lines: list[Line]) -> bool:
    """Whether the posts are box-drawing characters, whose shapes show the walls that meet there."""
    return any(joint in text for _, text in lines[:3] for joint in JOINTS)


def find_lattice(lines: list[Line], posts: str) -> Lattice:
    """Measure the squares from the posts, and from the walls where posts are left out."""
    post, upright = re.compile(f"[{posts}]"), re.compile(f"[{UPRIGHT}]")
    rows = [index for index, (_, text) in enumerate(lines) if post.search(text) or "─" in text or "--" in text]
    columns = {found.start() for text in {lines[index][1] for index in rows} for found in post.finditer(text)}
    if len(rows) < 2 or len(columns) < 2 or any(upright.search(text) for _, text in lines[rows[-1] + 1 :]):
        raise MapError(
            sentences(phrase("This maze is cut short: it must have posts on all four sides."), phrase(ADVICE))
        )
    if is_box(lines) or len(columns) == 2:
        columns |= {found.start() for _, text in lines for found in upright.finditer(text)}
    down, along = (math.gcd(*(at - min(places) for at in places)) for places in (set(rows[:200]), columns))
    if not is_box(lines):  # A line with a slip in it must not set the spacing, so that the slip can be pointed at.
        top = [found.start() for found in post.finditer(lines[rows[0]][1])]
        along = along if along > 1 or len(top) < 2 else math.gcd(*(at - top[0] for at in top))
        if min(down, along) < 2:
            index = next((below for above, below in pairwise(rows) if below - above == 1), rows[0])
            problem = phrase("The posts on line {line} are not evenly spaced.", line=lines[index][0])
            raise MapError(sentences(problem, phrase(ADVICE)))
        columns = {at for at in columns if (at - top[0]) % along == 0} if top else columns
    return Lattice(range(rows[0], rows[-1] + 1, down), range(min(columns), max(columns) + 1, along))


def lift_marks(lines: list[Line], lattice: Lattice, posts: str, own: bool) -> tuple[list[Line], dict[Cell, str]]:
    """Take out all that is not wall. A mark in a gap in the outer wall, or beyond it, goes to the square inside."""
    rows, columns = lattice
    not_wall = re.compile(rf"[^ {UPRIGHT}{posts}{re.escape(ACROSS)}]")
    not_upright = re.compile(f"[^ {UPRIGHT}]")
    marks: dict[Cell, str] = {}
    bare = []
    for index, (number, text) in enumerate(lines):
        text = text.replace(".", EMPTY)
        pattern = not_wall if index in rows else not_upright
        for found in pattern.finditer(text):
            cell = nearest(index, rows), nearest(found.start(), columns)
            on_a_line = index in rows[1:-1] or found.start() in columns[1:-1]
            if on_a_line or cell in marks or (not own and found[0] in posts + ACROSS):
                raise unknown_symbol(found[0], place(number, found.start()), phrase(ADVICE))
            marks[cell] = found[0]
        bare.append((number, pattern.sub(EMPTY, text)))
    return bare, marks


def nearest(position: int, corners: range) -> int:
    """Which square a position is in, or is nearest to."""
    return min(max((position - corners.start) // corners.step, 0), len(corners) - 2)


def walls_across(number: int, text: str, columns: range, posts: str) -> list[bool]:
    """Say which of the walls along a line of posts are there."""
    start, last, inside = columns.start, columns[-1], columns.step - 1
    line = f"[{re.escape(ACROSS)}]"
    post = rf"[ {posts}{UPRIGHT}{re.escape(ACROSS)}]"
    found = re.match(rf" {{0,{start}}}(?:{post}(?:{line}{{{inside}}}| {{{inside}}})){{0,{len(columns) - 1}}}+", text)
    good = found.end() if found else 0
    if good < last or text[last + 1 :].strip():
        at = good if good < last else len(text) - len(text[last + 1 :].lstrip())
        raise unknown_symbol(text[at : at + columns.step], place(number, at), phrase(ADVICE))
    if inside == 0:
        return [text[at] in RIGHT and text[at + 1] in LEFT for at in columns[:-1]]
    return [symbol != EMPTY for symbol in text[start + 1 : last : columns.step]]


def walls_upright(lines: list[Line], lattice: Lattice) -> list[bool]:
    """Say which of the walls between two lines of posts are there."""
    columns = lattice.columns
    on_posts = slice(columns.start, columns.stop, columns.step)
    if len(lines) == 2:  # With no line between them, the shapes of the posts show the walls.
        above, below = (text[on_posts] for _, text in lines)
        return [upper in DOWN and lower in UP for upper, lower in zip(above, below, strict=True)]
    walls = lines[1][1][on_posts]
    for number, text in lines[1:-1]:
        if text[on_posts] != walls or len(text) - text.count(EMPTY) != len(walls) - walls.count(EMPTY):
            wanted = dict(zip(columns, walls, strict=True))
            at = next(at for at, symbol in enumerate(text) if symbol != wanted.get(at, EMPTY))
            raise unknown_symbol(text[at], place(number, at), phrase(ADVICE))
    return [symbol != EMPTY for symbol in walls]


def from_underscores(lines: list[Line]) -> list[Line]:
    """Where each line is a row and an underscore is the wall below a square, give those walls lines of their own."""
    redrawn = []
    for number, text in lines:
        if stray := re.search(r"[^ ._|]", text):
            advice = phrase("A maze that is drawn with underscores holds only _, | and spaces. Take any marks out.")
            raise unknown_symbol(stray[0], place(number, stray.start()), advice)
        redrawn += [(number, re.sub("[._]", EMPTY, text)), (number, re.sub("[.|]", EMPTY, text).replace("_", "-"))]
    return redrawn[1:]


def with_posts(lines: list[Line]) -> list[Line]:
    """Add posts to a drawing that has none, if every other line holds the walls that go across."""
    step = math.gcd(*(found.start() for _, text in lines[1::2] for found in re.finditer(r"\|", text)))
    if step < 2 or any("-" in text for _, text in lines[1::2]):
        return lines
    width = max(len(text) for _, text in lines)
    width += -(width - 1) % step
    posted = list(lines)
    for index in range(0, len(lines), 2):
        symbols = list(lines[index][1].ljust(width))
        symbols[::step] = "+" * len(symbols[::step])
        posted[index] = lines[index][0], "".join(symbols)
    return posted
