"""Work out which of two symbols is wall, from the shape of the map. Public code has 0 and 1 both ways."""

from collections.abc import Sequence

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import HAZARD, WALL
from mazepup.basics.words import sentences
from mazepup.worlds.maps.choices import Choices, UnclearMapError
from mazepup.worlds.maps.ends import assume_ends, gaps
from mazepup.worlds.maps.grid import Grid, find_all
from mazepup.worlds.maps.key import FLOORS, Key, named
from mazepup.worlds.maps.symbols import GOAL, START, spelt

LARGEST_ROCK = 5000  # A piece of floor that winds on for more squares than this is a maze, so the flood can stop.
DRY = bytes(chr(code) not in (WALL, HAZARD) for code in range(256))
RING = deferred("{wall} is wall, because the outer ring is made of {symbol}.")
RING_OF_DIGITS = deferred("{wall} is wall, because the outer ring is made of {symbol}s.")
ONLY_ROUTE = deferred("{wall} is wall, because only that reading joins the start to the goal.")


class Reading:
    """A map, with one of its two symbols taken as wall."""

    def __init__(self, grid: Grid, key: Key, choices: Choices) -> None:
        self.key, self.rows = key, key.translate(grid.rows)
        self.height, self.width = len(self.rows), len(self.rows[0])
        starts = [choices.start] if choices.start else find_all(self.rows, START)
        goals = choices.goals or find_all(self.rows, GOAL)
        self.is_marked = bool(starts and goals)
        first, last, _ = assume_ends(self.rows)
        self.start, self.goals = starts[0] if starts else first, goals or [last]

    def because(self, note: str) -> Key:
        """Settle on this reading, with a note that says why."""
        return self.key._replace(
            note=phrase(note, wall=named(self.key.walls[0], opening=True), symbol=named(self.key.walls[0])), walls=()
        )

    def has_ring(self) -> bool:
        """Look for an outer ring of wall, with at most two gaps and neither at a corner."""
        rows = self.rows
        corners = {rows[0][0], rows[0][-1], rows[-1][0], rows[-1][-1]}
        has_inside = min(self.height, self.width) > 2 and any(text.strip(WALL) for text in rows)
        return has_inside and corners == {WALL} and len(gaps(rows)) <= 2

    def flood(self, most: int | None = None) -> tuple[int, bool]:
        """Count the squares that the start is joined to, up to `most`, and say whether a goal is among them."""
        width = self.width + 1  # A wall after each row, and a row of wall at each end, keep the flood on the board.
        dry = bytearray((WALL * width + WALL.join(self.rows) + WALL * (width + 1)).encode().translate(DRY))
        targets = [index for index in ((row + 1) * width + column for row, column in self.goals) if dry[index]]
        edge, wet = [(self.start[0] + 1) * width + self.start[1]], 0
        while edge and wet != most:
            index = edge.pop()
            if dry[index]:
                dry[index], wet = False, wet + 1
                edge += (index - 1, index + 1, index - width, index + width)
        return wet, not all(dry[index] for index in targets)

    def could_be_rocks(self) -> bool:
        """Whether what lies inside the ring could as well be the rocks in an open field."""
        inside = (self.height - 2) * (self.width - 2)
        floor = sum(len(row) - row.count(WALL) for row in self.rows)
        if floor == inside and self.is_marked and not gaps(self.rows):
            return False  # An empty room, with both ends in it.
        if is_solid_block([row[1:-1] for row in self.rows[1:-1]]):
            return True
        piece, has_route = self.flood(LARGEST_ROCK)
        return piece < LARGEST_ROCK and (not has_route or 4 * piece < 3 * floor or 4 * piece < inside)


def is_solid_block(rows: Sequence[str]) -> bool:
    """Whether all that is not wall makes one filled rectangle.

    >>> is_solid_block(["0110", "0110"]), is_solid_block(["0110", "0100"])
    (True, False)
    """
    filled = [index for index, row in enumerate(rows) if row.strip(WALL)]
    block = rows[filled[0] : filled[-1] + 1] if filled else []
    spans = {(len(row.lstrip(WALL)), len(row.rstrip(WALL))) for row in block}
    return len(spans) < 2 and not any(WALL in row.strip(WALL) for row in block)


def by_ring(grid: Grid, key: Key, choices: Choices) -> Reading | None:
    """Give the reading in which the outer ring is wall, if there is a ring."""
    if key.meanings[grid.rows[0][0]] != WALL:
        key = key.swapped()
    reading = Reading(grid, key, choices)
    return reading if reading.has_ring() else None


def find_wall(grid: Grid, key: Key, choices: Choices) -> Key:
    """Settle a key that is in doubt, or ask."""
    if key.note:
        return check_likely_wall(grid, key, choices)
    if ringed := by_ring(grid, key, choices):
        wall = named(ringed.key.walls[0])
        if not (ringed.could_be_rocks() and Reading(grid, ringed.key.swapped(), choices).flood()[1]):
            return ringed.because(RING_OF_DIGITS if spelt(ringed.key.walls[0]).lstrip("-").isdecimal() else RING)
        raise wall_question(
            key, phrase("The ring of {wall} round the edge could be a wall, or the edge of an open field.", wall=wall)
        )
    readings = Reading(grid, key, choices), Reading(grid, key.swapped(), choices)
    joining = [reading for reading in readings if reading.flood()[1]]
    if len(joining) == 1:
        return joining[0].because(ONLY_ROUTE)
    reason = (
        phrase("Both readings join the start to the goal.")
        if joining
        else phrase("Neither reading joins the start to the goal.")
    )
    raise wall_question(key, reason)


def check_likely_wall(grid: Grid, key: Key, choices: Choices) -> Key:
    """Accept the symbol that is the likely wall, unless it could be a path that is drawn from the start to the goal."""
    likely = Reading(grid, key, choices)
    if likely.is_marked and not likely.has_ring():
        is_floor_sure = key.walls[1] in FLOORS
        if Reading(grid, key.swapped(), choices).flood()[1] and not (is_floor_sure and likely.flood()[1]):
            symbol = named(key.walls[0], opening=True)
            raise wall_question(
                key, phrase("{symbol} could be a path, since it joins the start to the goal.", symbol=symbol)
            )
    return key._replace(walls=())


def wall_question(key: Key, reason: str) -> UnclearMapError:
    """Ask which of two symbols is wall."""
    first, second = map(named, key.walls)
    if set(key.walls) == {"0", "1"}:
        question = phrase("Which digit is wall in this map, {first} or {second}?", first=first, second=second)
    else:
        question = phrase("Which symbol is wall in this map, {first} or {second}?", first=first, second=second)
    return UnclearMapError(sentences(question, reason), ("wall",), walls=tuple(map(spelt, key.walls)))
