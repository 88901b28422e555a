"""Where a rover drives: a room, a road or a line on the floor, typed as letters."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import floor, inf, sqrt

from mazepup.basics.errors import BadTypeError, MapError
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.scene import Cell
from mazepup.basics.words import quoted, sentences
from mazepup.pictures.arena import Ground
from mazepup.worlds.rover.loop import LINE_FAULTS, TRACK_FAULTS, Loop

FLOOR, WALL, POST, LAMP, START, ROAD, LINE = ".", "#", "o", "L", "X", "=", "-"
SAME_LETTER = str.maketrans("01Olx", "#.oLX")  # A maze's 0 and 1 will do, and so will either case.
KEY = deferred(
    "Type . for floor, # for a wall, o for a post, L for a lamp, X for the start, = for road and - for a line."
)
MOST_SQUARES = 40  # Along each side.
SQUARE, ROAD_SQUARE = 40.0, 60.0
HALF_ROAD, HALF_LINE = 26.0, 2.5
POST_RADIUS, POST_FROM_MIDDLE = 10.0, 19.5  # On a road, a post stands to one side.
POOL = 35.0  # The radius of the bright light under a lamp.

Circle = tuple[float, float, float]  # (x, y, radius)
# A square's shape. A straight road has two edges, level or upright. The edges of a bend are circles, so it is OPEN.
OPEN, SOLID, LEVEL_ROAD, UPRIGHT_ROAD = range(4)
NO_POST = -1


def read_rows(text: object) -> tuple[str, ...]:
    """Tidy a typed arena into rows of letters, or say what is wrong with it.

    >>> read_rows("x . 0\\n. . l")
    ('X.#', '..L')
    """
    if not isinstance(text, str):
        raise BadTypeError(
            sentences(
                phrase("An arena is text, a line for each row. You gave {value}.", value=quoted(text)), phrase(KEY)
            )
        )
    lines = ("".join(line.split()).translate(SAME_LETTER) for line in text.removeprefix("\ufeff").splitlines())
    rows = tuple(line for line in lines if line)
    if not rows:
        raise MapError(sentences(phrase("This arena is empty."), phrase(KEY)))
    if max(len(rows), *map(len, rows)) > MOST_SQUARES:
        raise MapError(
            phrase(
                "An arena can have up to {most_squares} rows and {most_squares} columns. Make this one smaller.",
                most_squares=MOST_SQUARES,
            )
        )
    for row, line in enumerate(rows):
        for column, letter in enumerate(line):
            if letter not in (FLOOR, WALL, POST, LAMP, START, ROAD, LINE):
                problem = phrase(
                    "Row {row}, column {column} of the arena has {letter!r}.", row=row, column=column, letter=letter
                )
                raise MapError(sentences(problem, phrase(KEY)))
        if len(line) != len(rows[0]):
            raise MapError(
                plural(
                    "Row {row} has {n} square, but row 0 has {width}. Make them match.",
                    "Row {row} has {n} squares, but row 0 has {width}. Make them match.",
                    len(line),
                    row=row,
                    width=len(rows[0]),
                )
            )
    return rows


class Lamp:
    """Where a lamp hangs."""

    x: float
    y: float

    def __init__(self, x: float, y: float) -> None:
        self.x, self.y = x, y


class Arena:
    """Walls, posts and lamps, with a wall all round. It never changes.

    >>> Arena("...#").distance(20, 20, 1, 0, reach=200)  # Squares are 40 cm, so the wall begins at 120.
    100.0
    """

    square: float
    width: float
    height: float
    has_road: bool
    has_line: bool
    loop: Loop
    lamps: Sequence[Lamp]
    circles: Sequence[Sequence[float]]  # The posts, and the edges of the bends.

    # These lists have an item for each square, row by row, with a ring of solid squares round the outside.
    shapes: Sequence[int]
    circles_in: Sequence[Sequence[int]]  # Their places in `circles`.
    post_in: Sequence[int]  # Its place in `circles`, or NO_POST.
    row_length: int
    first: int  # Where row 0, column 0 comes in them.

    def __init__(self, text: str) -> None:
        self.rows = rows = read_rows(text)
        self.text = "\n".join(rows)
        if ROAD in self.text and LINE in self.text:
            raise MapError(phrase("An arena can have a road (=) or a line (-), but not both. Rub one out."))
        if self.text.count(START) > 1:
            raise MapError(phrase("This arena has more than one X. Keep just one, or none to start anywhere."))
        self.kind = "road" if ROAD in self.text else "line" if LINE in self.text else "room"
        self.has_road, self.has_line = self.kind == "road", self.kind == "line"
        self.square = square = ROAD_SQUARE if self.has_road else SQUARE
        self.width, self.height = len(rows[0]) * square, len(rows) * square
        self.start = next(iter(self.cells(START)), None)
        self.lamps = [Lamp(*self.middle(cell)) for cell in self.cells(LAMP)]

        on_loop = {"room": "", "road": ROAD + START + POST, "line": LINE + START}[self.kind]
        self.loop = loop = Loop(set(self.cells(on_loop)), square, LINE_FAULTS if self.has_line else TRACK_FAULTS)
        self.posts: dict[Cell, Circle] = {cell: (*self.middle(cell), POST_RADIUS) for cell in self.cells(POST)}
        if self.has_road:
            for place, cell in enumerate(cell for cell in loop.pieces if cell in self.posts):
                side = -loop.pieces[cell].bend or (-1 if place % 2 else 1)  # Outside a bend, or each side in turn.
                self.posts[cell] = (*loop.pose_at(cell, left=side * POST_FROM_MIDDLE)[:2], POST_RADIUS)
        self._list_squares()

    def cells(self, letters: str) -> list[Cell]:
        """The squares that hold any of these letters."""
        rows = enumerate(self.rows)
        return [(row, column) for row, line in rows for column, letter in enumerate(line) if letter in letters]

    def middle(self, cell: Cell) -> tuple[float, float]:
        """The (x, y) of the middle of a square."""
        return (cell[1] + 0.5) * self.square, (cell[0] + 0.5) * self.square

    def _list_squares(self) -> None:
        rows, columns = len(self.rows), len(self.rows[0])
        squares = list(product(range(-1, rows + 1), range(-1, columns + 1)))
        self.row_length, self.first = columns + 2, squares.index((0, 0))
        self.shapes = [self._shape_of(cell) for cell in squares]
        circles: list[Circle] = []
        circles_in, post_in = [], []
        for cell in squares:
            before = len(circles)
            circles += self._edges_of_bend(cell)
            post_in.append(len(circles) if cell in self.posts else NO_POST)
            if cell in self.posts:
                circles.append(self.posts[cell])
            circles_in.append(tuple(range(before, len(circles))))
        self.circles, self.circles_in, self.post_in = circles, circles_in, post_in

    def _shape_of(self, cell: Cell) -> int:
        if self.has_road:
            piece = self.loop.pieces.get(cell)
            return SOLID if piece is None else OPEN if piece.bend else LEVEL_ROAD if piece.dx else UPRIGHT_ROAD
        row, column = cell
        is_inside = 0 <= row < len(self.rows) and 0 <= column < len(self.rows[0])
        return OPEN if is_inside and self.rows[row][column] != WALL else SOLID

    def _edges_of_bend(self, cell: Cell) -> list[Circle]:
        piece, half = self.loop.pieces.get(cell), self.square / 2
        if not (self.has_road and piece and piece.bend):
            return []
        corner = piece.x + piece.bend * half * piece.dy, piece.y - piece.bend * half * piece.dx
        return [(*corner, half - HALF_ROAD), (*corner, half + HALF_ROAD)]

    def distance(self, x: float, y: float, dx: float, dy: float, reach: float) -> float:
        """How far a ray goes before it meets something, up to `reach`. It is followed from square to square."""
        square = self.square
        row, column, entered = floor(y / square), floor(x / square), 0.0
        next_column = ((column + 1 if dx > 0.0 else column) * square - x) / dx if dx else inf
        next_row = ((row + 1 if dy > 0.0 else row) * square - y) / dy if dy else inf
        while entered < reach:
            here = self.first + row * self.row_length + column
            shape, nearest = self.shapes[here], inf
            if shape == SOLID:
                return entered
            if shape == UPRIGHT_ROAD and dx:
                nearest = ((column + 0.5) * square + (HALF_ROAD if dx > 0.0 else -HALF_ROAD) - x) / dx
            elif shape == LEVEL_ROAD and dy:
                nearest = ((row + 0.5) * square + (HALF_ROAD if dy > 0.0 else -HALF_ROAD) - y) / dy
            for circle in self.circles_in[here]:
                circle_x, circle_y, radius = self.circles[circle]
                to_x, to_y = circle_x - x, circle_y - y
                beside = to_x * dy - to_y * dx
                if -radius < beside < radius:
                    along, half = to_x * dx + to_y * dy, sqrt(radius * radius - beside * beside)
                    # The outside of a bend is met from within its circle; anything else, from without.
                    hit = along + half if radius > HALF_ROAD else along - half
                    if entered - 1e-9 <= hit < nearest:
                        nearest = hit
            leaves = next_column if next_column < next_row else next_row
            if nearest <= leaves + 1e-9:
                return nearest if nearest < reach else reach
            entered = leaves
            if next_column < next_row:
                column, next_column = column + (1 if dx > 0.0 else -1), next_column + square / abs(dx)
            else:
                row, next_row = row + (1 if dy > 0.0 else -1), next_row + square / abs(dy)
        return reach

    def has_room(self, x: float, y: float, radius: float) -> bool:
        """Whether a disc fits here, without going into anything."""
        if not (radius <= x <= self.width - radius and radius <= y <= self.height - radius):
            return False
        if self.has_road and self.loop.place_of(x, y)[1] > HALF_ROAD - radius:
            return False
        square = self.square
        first_column, last_column = floor((x - radius) / square), floor((x + radius) / square)
        for row in range(floor((y - radius) / square), floor((y + radius) / square) + 1):
            for column in range(first_column, last_column + 1):
                here = self.first + row * self.row_length + column
                if self.post_in[here] != NO_POST:
                    post_x, post_y, post_radius = self.circles[self.post_in[here]]
                    across, down, least = x - post_x, y - post_y, radius + post_radius
                elif not self.has_road and self.shapes[here] == SOLID:
                    across = _outside(x, column * square, (column + 1) * square)
                    down, least = _outside(y, row * square, (row + 1) * square), radius
                else:
                    continue
                if across * across + down * down < least * least:
                    return False
        return True

    def is_line(self, x: float, y: float) -> bool:
        """Whether the floor is black here."""
        return self.has_line and self.loop.place_of(x, y)[1] <= HALF_LINE

    def light(self, x: float, y: float, dx: float, dy: float) -> float:
        """What a light sensor that faces along (dx, dy) reads, from 0 to 100. Lamps hang high, so nothing shades."""
        brightest = 0.0
        for lamp in self.lamps:
            across, down = lamp.x - x, lamp.y - y
            squared = across * across + down * down
            facing = (across * dx + down * dy) / sqrt(squared) if squared else 1.0
            bright = 50 * (1 + facing) / (1 + squared / (4 * POOL * POOL))
            if bright > brightest:
                brightest = bright
        return brightest

    def to_lamp(self, x: float, y: float) -> float:
        """How far away the nearest lamp is."""
        least = inf
        for lamp in self.lamps:
            squared = (x - lamp.x) * (x - lamp.x) + (y - lamp.y) * (y - lamp.y)
            if squared < least:
                least = squared
        return sqrt(least)

    def ground(self) -> Ground:
        """How it looks, as plain data."""
        return Ground(
            self.width,
            self.height,
            self.square,
            walls=() if self.has_road else tuple(self.cells(WALL)),
            posts=tuple(self.posts.values()),
            lamps=tuple((lamp.x, lamp.y, POOL) for lamp in self.lamps),
            loop=tuple(self.loop.points()) if self.loop.length else (),
            road=2 * HALF_ROAD if self.has_road else 0,
            line=2 * HALF_LINE if self.has_line else 0,
            start=self.start and self.middle(self.start),
        )


def _outside(value: float, low: float, high: float) -> float:
    """How far a value is outside a range."""
    return low - value if value < low else value - high if value > high else 0.0


arena_of = lru_cache(64)(Arena)  # Arenas never change, so every rover may share them.
