"""A grid as plain letters, with a key."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import BRIGHT, DIRECTIONS, HAZARD, LIGHT, OPEN, WALL, Cell
from mazepup.pictures.grid.heat import short_number
from mazepup.pictures.page.picture import TEXT_WIDTH, Line, Part, wrapped

if TYPE_CHECKING:
    from mazepup.pictures.grid import GridPicture

MOST_ROWS, SEVERAL = 80, "*"
ARROWS = dict(zip(DIRECTIONS, ["^", "v", "<", ">", "<^", "^>", "<v", "v>"], strict=True))
STEP_ARROWS = {DIRECTIONS[action]: arrow for action, arrow in ARROWS.items()}
TILES = {OPEN: Part(".", "quiet"), HAZARD: Part("H", "hazard"), LIGHT: Part("-", "light"), BRIGHT: Part("=", "light")}
THINGS = {"start": "X", "goal": "Y", "box": "B", "hazard": "H", "treasure": "T", "exit": "E"}
MARKS = {"problem": "!!", "old": "[]", "future": "{}", "focus": "[]"}
KEY = {
    "@": deferred("pup"),
    "X": deferred("start"),
    "Y": deferred("goal"),
    "B": deferred("box"),
    "T": deferred("treasure"),
    "E": deferred("exit"),
    "H": deferred("hazard"),
    "-": deferred("light"),
    "=": deferred("bright light"),
    "o": deferred("shaded"),
}


def square_width(grid: GridPicture) -> int:
    """Find how many letters each square can have. It is 0 when the grid cannot fit."""
    fenced = bool(grid.scene.fences)
    if grid.rows * (1 + fenced) > MOST_ROWS:
        return 0
    room = (TEXT_WIDTH - 4) // grid.columns - fenced
    if room >= 7 and grid.best and not grid.route:  # Numbers and a route together are too crowded.
        return 10 if room >= 10 and any(" " in str(best.action) for best in grid.best.values()) else 7
    return min(3, room) if room >= 1 else int(grid.columns * (1 + fenced) <= 115)


def signs(grid: GridPicture) -> dict[Cell, Part]:
    """Choose the sign for each square that has more on it than its floor. Later ones cover earlier ones."""
    found = dict.fromkeys(grid.shaded, Part("o", "shaded"))
    for cell, (action, _, level) in grid.best.items():
        arrows = "".join(ARROWS.get(move, "") for move in str(action).split())
        found[cell] = Part(arrows or ".", "" if level is None else f"heat-{level}")
    for here, there in pairwise(grid.route):
        down = max(there[0] - here[0], -1) if grid.scene.wind else there[0] - here[0]
        if here not in grid.best and (arrow := STEP_ARROWS.get((down, there[1] - here[1]))):
            found[here] = Part(arrow, "route")
    for kind, cell, label in sorted(grid.scene.things, key=lambda thing: thing.kind == "box"):
        if kind == "start" and grid.arrows and grid.arrows.get(cell):
            continue  # What the policy does there matters more.
        found[cell] = Part(THINGS.get(kind) or (label or kind)[:1], kind if kind in THINGS else "bold")
    if grid.scene.pup is not None:
        found[grid.scene.pup] = Part("@", "pup")
    return found


def grid_lines(grid: GridPicture, width: int) -> list[Line]:
    """Lay out the squares, with row and column numbers and a key."""
    scene, found = grid.scene, signs(grid)
    marks = {mark.cell: mark.role for mark in grid.marks}
    on_route = set(grid.route) if grid.best else set()

    def square(cell: Cell, tile: str) -> Part:
        if tile == WALL and cell not in marks:
            return Part("#" * width, "wall")
        sign, role = found.get(cell) or TILES.get(tile, Part("#", "wall"))
        if width < 10 and cell in grid.best and " " in str(grid.best[cell].action) and sign[0] in "^v<>":
            sign = SEVERAL
        if width >= 7 and cell in grid.best:
            sign += short_number(grid.best[cell].value).rjust(width - 1 - len(sign))
            return Part(MARKS[marks[cell]][0] + sign, marks[cell]) if cell in marks else Part(" " + sign, role)
        if cell in marks:
            before, after = tuple(MARKS[marks[cell]])
            return Part(f"{before}{sign}{after}"[:width].center(width), marks[cell])
        if width > 1 and cell in on_route:
            sign = "*" + sign if len(sign) < width else sign
        return Part(sign[:width].center(width), role)

    fence = "|" if scene.fences else ""
    every = 1 if width > 2 else 5
    step = (width + len(fence)) * every
    numbers = "".join(str(column).center(width).ljust(step) for column in range(0, grid.columns, every))
    edge = [Part("  +" + "-" * (grid.columns * (width + len(fence)) - len(fence)) + "+", "quiet")]
    lines: list[Line] = [[Part("   " + numbers, "quiet")], edge]
    for row, text in enumerate(scene.rows):
        line, under = [Part(f"{row:>2}|", "quiet")], []
        for column, tile in enumerate(text):
            cell = row, column
            line.append(square(cell, tile))
            if fence:
                under.append(("-" if (cell, (row + 1, column)) in scene.fences else " ") * width)
                if column + 1 < grid.columns:
                    line.append(Part("|" if (cell, (row, column + 1)) in scene.fences else " "))
        lines.append([*line, Part("|", "quiet")])
        if fence and row + 1 < grid.rows:
            lines.append([Part("  |", "quiet"), Part("+".join(under)), Part("|", "quiet")])
    return [*lines, edge, *wrapped(key(grid, found, width), "quiet")]


def key(grid: GridPicture, found: dict[Cell, Part], width: int) -> str:
    """Explain the signs that this grid uses."""
    tiles = set("".join(grid.scene.rows))
    used = {part.text for part in found.values()} | tiles
    meanings = [("#", phrase("wall"))] * (WALL in tiles)
    meanings += [(sign, phrase(name)) for sign, name in KEY.items() if sign in used]
    if grid.arrows is not None:
        meanings += [(">", phrase("action"))] * any(best.action for best in grid.best.values())
        meanings += [(SEVERAL, phrase("several actions"))] * (
            width < 10 and max(map(len, grid.arrows.values()), default=0) > 1
        )
    elif grid.best:
        meanings += [(">", phrase("best action"))] + [("*", phrase("route"))] * (bool(grid.route) and width > 1)
    elif len(grid.route) > 1:
        meanings.append((">", phrase("route")))
    entries = [f"{sign} {meaning}" for sign, meaning in meanings]
    unsaid = [
        thing
        for thing in grid.scene.things[:10]
        if thing.label and (width < 7 or thing.cell not in (grid.arrows or ()))
    ]
    entries += [phrase("{label} at {square}", label=label, square=cell) for _, cell, label in unsaid]
    entries += dict.fromkeys(f"{MARKS[mark.role][0]} {mark.name()}" for mark in grid.marks[:10])
    return "   ".join(entries + [phrase("The floor is slippery.")] * grid.scene.slippery)
