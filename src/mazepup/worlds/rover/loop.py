"""The middle line of a track: squares joined in a ring, each a straight or a quarter circle."""

from collections.abc import Collection, Sequence
from itertools import product
from math import floor, inf, pi, sqrt
from typing import NamedTuple

from mazepup.basics.errors import MapError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import Cell
from mazepup.basics.words import sentences
from mazepup.worlds.rover.angles import direction, share_of_quarter_turn

HEADINGS = {(1, 0): 0, (0, -1): 90, (-1, 0): 180, (0, 1): 270}
OFF = inf  # How far from the line a point is said to be, when it is on no square of the loop.


class Piece(NamedTuple):
    """One square of a loop. The line comes in at (x, y), going along (dx, dy)."""

    x: float
    y: float
    dx: int
    dy: int
    bend: int  # 1 to the left, -1 to the right, 0 for straight on.
    before: float  # How much line lies before it.
    length: float


class Faults(NamedTuple):
    """The words for each way in which a ring can be broken."""

    open_end: str
    fork: str
    second: str


TRACK_FAULTS = Faults(
    deferred("The track is not closed: it stops at row {row}, column {column}."),
    deferred("The track forks at row {row}, column {column}."),
    deferred("There is a second track at row {row}, column {column}."),
)
LINE_FAULTS = Faults(
    deferred("The line is not closed: it stops at row {row}, column {column}."),
    deferred("The line forks at row {row}, column {column}."),
    deferred("There is a second line at row {row}, column {column}."),
)


def neighbours(cell: Cell, cells: Collection[Cell]) -> list[Cell]:
    """Those of the cells that share a side with this one."""
    return [near for dx, dy in HEADINGS if (near := (cell[0] + dy, cell[1] + dx)) in cells]


def in_order(cells: Collection[Cell], faults: Faults) -> list[Cell]:
    """Walk round the ring, or say where it is broken."""
    ends = [cell for cell in sorted(cells) if len(neighbours(cell, cells)) < 2]
    if ends:
        advice = phrase("Join its ends to make a ring. Squares join at their sides, not at their corners.")
        raise MapError(sentences(phrase(faults.open_end, row=ends[0][0], column=ends[0][1]), advice))
    for row, column in sorted(cells):
        if len(neighbours((row, column), cells)) > 2:
            advice = phrase("Make it one square wide, and leave a gap between parts that run side by side.")
            raise MapError(sentences(phrase(faults.fork, row=row, column=column), advice))
    ring = [min(cells), neighbours(min(cells), cells)[0]]
    while (onward := next(near for near in neighbours(ring[-1], cells) if near != ring[-2])) != ring[0]:
        ring.append(onward)
    if len(ring) < len(cells):
        row, column = min(set(cells) - set(ring))
        raise MapError(sentences(phrase(faults.second, row=row, column=column), phrase("Rub it out, or join the two.")))
    return ring


class Loop:
    """A closed line through the middles of some squares. It runs clockwise. With no squares, its length is 0."""

    square: float
    length: float
    rows: int
    columns: int
    grid: Sequence[Sequence[float]]  # Row by row, the numbers of each square's piece. Most squares have none.

    def __init__(self, cells: Collection[Cell], square: float, faults: Faults) -> None:
        self.square, self.length = square, 0.0
        self.pieces: dict[Cell, Piece] = {}
        ring = in_order(cells, faults) if cells else []
        for place, (row, column) in enumerate(ring):
            last, onward = ring[place - 1], ring[(place + 1) % len(ring)]
            dx, dy = column - last[1], row - last[0]
            bend = dy * (onward[1] - column) - dx * (onward[0] - row)
            x, y = (column + (1 - dx) / 2) * square, (row + (1 - dy) / 2) * square
            piece = self.pieces[row, column] = Piece(x, y, dx, dy, bend, self.length, square * (pi / 4 if bend else 1))
            self.length += piece.length
        self.rows = max((row + 1 for row, _ in ring), default=0)
        self.columns = max((column + 1 for _, column in ring), default=0)
        squares = product(range(self.rows), range(self.columns))
        self.grid = [tuple(map(float, self.pieces.get(cell, ()))) for cell in squares]

    def place_of(self, x: float, y: float) -> tuple[float, float]:
        """How far round the loop a point is, and how far from the line. That is OFF if it is on no square of it."""
        square = self.square
        row, column = floor(y / square), floor(x / square)
        if not (0 <= row < self.rows and 0 <= column < self.columns):
            return 0.0, OFF
        piece = self.grid[row * self.columns + column]
        if len(piece) == 0:
            return 0.0, OFF
        start_x, start_y, dx, dy, bend, before, length = piece
        ahead, left = (x - start_x) * dx + (y - start_y) * dy, (x - start_x) * dy - (y - start_y) * dx
        if not bend:
            return before + ahead, abs(left)
        out = square / 2 - bend * left  # Measured from the corner that the line bends round.
        return before + length * share_of_quarter_turn(out, ahead), abs(sqrt(out * out + ahead * ahead) - square / 2)

    def pose_at(self, cell: Cell, share: float = 0.5, left: float = 0) -> tuple[float, float, float]:
        """The (x, y, heading) that is some share of the way through a square, and some way left of the line."""
        x, y, dx, dy, bend, _, _ = self.pieces[cell]
        ahead, radius = share * self.square, self.square / 2
        if bend:
            cos, sin = direction(-90 * share)
            ahead, left = (radius - bend * left) * sin, bend * (radius - (radius - bend * left) * cos)
        return x + ahead * dx + left * dy, y + ahead * dy - left * dx, HEADINGS[dx, dy] + 90 * bend * share

    def points(self, left: float = 0) -> list[tuple[float, float]]:
        """The line as short straight parts, or a line beside it. The last point is the first again."""
        points = [
            self.pose_at(cell, part / 8, left)[:2]
            for cell, piece in self.pieces.items()
            for part in range(8 if piece.bend else 1)
        ]
        return [*points, points[0]]
