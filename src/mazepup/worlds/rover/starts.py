"""Where a rover's episodes start."""

from collections.abc import Sequence

from mazepup.basics.errors import WorldError
from mazepup.basics.messages import phrase
from mazepup.basics.scene import Cell
from mazepup.worlds.rover.angles import Direction, direction
from mazepup.worlds.rover.arena import FLOOR, LINE, POOL, ROAD, Arena
from mazepup.worlds.rover.body import RADIUS, Body

AHEAD, A_LITTLE_LEFT, A_LITTLE_RIGHT = direction(0), direction(35), direction(-35)
SPACE, MOST_TRIES = 50.0, 20  # In a room it looks for this much space ahead, but there may be none.


def starts_in(arena: Arena, aim: str, start: Cell | None) -> list[Cell]:
    """The squares that an episode may start on. An arena that does not suit the aim is refused here."""
    if aim == "lap" and not arena.loop.length:
        raise WorldError(
            phrase("This challenge needs a track. Draw a ring of road (=) or of line (-), one square wide.")
        )
    if aim in ("lamp", "dark") and not arena.lamps:
        raise WorldError(phrase("This challenge needs a lamp. Put an L in the arena."))
    if (start := start or arena.start) is not None:
        place = {"row": start[0], "column": start[1]}
        if not (0 <= start[0] < len(arena.rows) and 0 <= start[1] < len(arena.rows[0])):
            raise WorldError(
                phrase(
                    "The rover cannot start at row {row}, column {column}: that is outside the arena. "
                    "Rows and columns count from 0.",
                    **place,
                )
            )
        if arena.loop.length and start not in arena.loop.pieces:
            raise WorldError(
                phrase(
                    "The rover cannot start at row {row}, column {column}: that is off the track. "
                    "Move the start onto it.",
                    **place,
                )
            )
        if start in arena.posts:
            raise WorldError(
                phrase(
                    "The rover cannot start at row {row}, column {column}: that is inside a post. Move the start.",
                    **place,
                )
            )
        if not (arena.loop.length or arena.has_room(*arena.middle(start), RADIUS)):
            raise WorldError(
                phrase(
                    "The rover cannot start at row {row}, column {column}: that is inside a wall. Move the start.",
                    **place,
                )
            )
        return [start]
    cells = arena.cells({"room": FLOOR, "road": ROAD, "line": LINE}[arena.kind])
    if aim in ("lamp", "dark"):
        cells = [cell for cell in cells if arena.to_lamp(*arena.middle(cell)) > 2 * POOL] or cells
    if not cells:
        raise WorldError(phrase("There is nowhere for the rover to start. Leave some open floor (.) in the arena."))
    return cells


class Starts:
    """An arena, and the point on each of its squares where an episode may start."""

    arena: Arena
    xs: Sequence[float]
    ys: Sequence[float]
    headings: Sequence[float]  # Along the track, if there is one.

    def __init__(self, arena: Arena, cells: Sequence[Cell]) -> None:
        poses = [arena.loop.pose_at(cell) if arena.loop.length else (*arena.middle(cell), 0.0) for cell in cells]
        self.arena = arena
        self.xs, self.ys, self.headings = zip(*poses, strict=True)

    def put(self, body: Body) -> None:
        """Put a rover on one at random. On a track it faces either way. In a room it faces some open space."""
        place = int(body.rng.random() * len(self.xs))
        x, y = self.xs[place], self.ys[place]
        body.arena, body.bumped = self.arena, False
        if self.arena.loop.length:
            body.put((x, y, self.headings[place] + (180 if body.rng.random() < 0.5 else 0)))
            return
        for _ in range(MOST_TRIES):
            body.put((x, y, 360 * body.rng.random()))
            if _has_space(body, AHEAD) and _has_space(body, A_LITTLE_LEFT) and _has_space(body, A_LITTLE_RIGHT):
                return


def _has_space(body: Body, way: Direction) -> bool:
    dx, dy = body.facing(way)
    return body.arena.distance(body.x, body.y, dx, dy, SPACE) == SPACE
