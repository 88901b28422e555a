"""The layers of a grid as SVG. Squares of one kind share one path, so even a big maze has few elements."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise, zip_longest
from math import hypot

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.scene import BRIGHT, DIRECTIONS, HAZARD, LIGHT, WALL, Cell, Fence, Thing
from mazepup.pictures.artwork import ARTWORK, SQUARE, art
from mazepup.pictures.grid.heat import Best, short_number
from mazepup.pictures.grid.route_line import ARROW_BOX, ARROW_HEIGHT, NUMBER_BOX, Stretch, stretches
from mazepup.pictures.page.style import HEAT

MOST_DETAILED_HAZARDS = 60  # Past this, hazards share one plain path.
ARROW = [(19, 0), (1, 14), (1, 4), (-17, 4), (-17, -4), (1, -4), (1, -14)]  # Pointing right, about its middle.
SHORT_ARROW = [(24, 0), (15, 7), (15, 1), (0, 1), (0, -1), (15, -1), (15, -7)]  # The same, from its tail.
START_PAD = "m6 26v-20h20m48 0h20v20m0 48v20h-20m-48 0h-20v-20"
HATCHES = ((0, 30, 30, 0), (82, 100, 100, 82))  # Across two corners of a shaded square, clear of its number.
ROUTE_WIDTH, LANE_WIDTH = 11, 40  # As in the CSS.
SUN = "m16 7v18m-9-9h18m-15-6l12 12m0-12l-12 12"


def path(name: str, pieces: Iterable[str]) -> Markup:
    """Make one path from many pieces, or nothing if there are none."""
    steps = "".join(pieces)
    return Markup(f'<path class="{name}" d="{steps}"/>' if steps else "")


def stamp(name: str, cells: Iterable[Cell], shape: str) -> Markup:
    """Repeat a shape, given from a square's top left corner, on many squares."""
    return path(name, [f"M{column * SQUARE} {row * SQUARE}{shape}" for row, column in cells])


def place(cell: Cell) -> str:
    """Give the transform that moves a drawing to a square."""
    return f"translate({cell[1] * SQUARE} {cell[0] * SQUARE})"


def cells_of(rows: Sequence[str], tile: str) -> list[Cell]:
    """Find every square of one kind."""
    return [(row, found.start()) for row, text in enumerate(rows) for found in re.finditer(re.escape(tile), text)]


@lru_cache(maxsize=8)
def floor(rows: tuple[str, ...], slippery: bool) -> Markup:
    """Draw what lies under the values: the floor, its lines and any light."""
    width, height = len(rows[0]) * SQUARE, len(rows) * SQUARE
    across = [f"M0 {y}h{width}" for y in range(SQUARE, height, SQUARE)]
    down = [f"M{x} 0v{height}" for x in range(SQUARE, width, SQUARE)]
    return join(
        ground(width, height, slippery),
        stamp("mp-light", cells_of(rows, LIGHT), "h100v100h-100z"),
        stamp("mp-bright", cells_of(rows, BRIGHT), "h100v100h-100z"),
        path("mp-lines", across + down),
    )


def ground(width: int, height: int, slippery: bool) -> Markup:
    """Draw the bare floor and its rim."""
    kinds = ("mp-ice" if slippery else "mp-floor", "mp-rim")
    return join(tag("rect", x=-6, y=-6, width=width + 12, height=height + 12, rx=20, class_=kind) for kind in kinds)


def wall_blocks(rows: Sequence[str]) -> Iterator[tuple[int, int, int, int]]:
    """Cover the walls with blocks (row, column, rows, columns). They overlap, so that neighbours look joined."""
    for row, (text, below) in enumerate(zip_longest(rows, rows[1:], fillvalue="")):
        shared = "".join(upper if upper == lower else " " for upper, lower in zip(text, below, strict=False))
        for height, line in ((1, text), (2, shared)):
            for run in re.finditer(f"{WALL}+", line):
                yield row, run.start(), height, len(run[0])


@lru_cache(maxsize=8)
def still(rows: tuple[str, ...], fences: frozenset[Fence], slippery: bool) -> Markup:
    """Draw what stands over the floor and never moves: walls, fences, hazards, and the signs for light and ice."""
    blocks = [
        f"M{column * SQUARE + 20} {row * SQUARE + 20}"
        f"h{width * SQUARE - 40}v{height * SQUARE - 40}h{40 - width * SQUARE}z"
        for row, column, height, width in wall_blocks(rows)
    ]
    hazards = cells_of(rows, HAZARD)
    if len(hazards) <= MOST_DETAILED_HAZARDS:
        signs = join(tag("g", art("hazard"), transform=place(cell)) for cell in hazards)
    else:
        signs = tag("g", stamp("", hazards, "m50 12l40 74h-80z"), fill="#e5434f")
    icy = [
        (r, c)
        for r, text in enumerate(rows if slippery else ())
        for c, tile in enumerate(text)
        if tile not in (WALL, BRIGHT)
    ]
    bright = cells_of(rows, BRIGHT)
    return join(
        stamp("mp-glint", icy, "m74 20l11-11m-3 17l9-9"),
        stamp("mp-sun", cells_of(rows, LIGHT) + bright, SUN),
        stamp("mp-sun", bright, "m68 0" + SUN),
        path("mp-wall-edge", blocks),
        path("mp-wall", blocks),
        path("mp-fence", ["M{} {}L{} {}".format(*fence_ends(fence)) for fence in sorted(fences)]),
        signs,
    )


def fence_ends(fence: Fence) -> tuple[int, int, int, int]:
    """Find where a fence begins and ends."""
    (first_row, _), (row, column) = fence
    x, y = column * SQUARE, row * SQUARE
    return (x, y, x, y + SQUARE) if row == first_row else (x, y, x + SQUARE, y)


def tag_at(cell: Cell, label: str, y: int) -> Markup:
    """Draw a short label on a plate, so that it can be read over anything."""
    if not label:
        return Markup()
    label = label[:14]
    width = 17 * len(label) + 16
    x = max(SQUARE // 2, width // 2 - cell[1] * SQUARE)
    plate = tag("rect", x=x - width // 2, y=y - 27, width=width, height=34, rx=12, class_="mp-plate")
    return tag("g", plate, tag("text", label, x=x, y=y, class_="mp-tag"), transform=place(cell))


@lru_cache(maxsize=8)
def things(standing: tuple[Thing, ...], zoom: float = 1) -> Markup:
    """Draw the start, the treats, the boxes and anything else that stands on a square."""
    shapes = []
    for kind, cell, label in sorted(standing, key=lambda thing: thing.kind == "box"):  # A box goes on top.
        if kind == "start" or kind in ARTWORK:
            drawn = path("mp-start", ["M0 0", START_PAD]) if kind == "start" else art(kind)
            shapes += [tag("g", drawn, transform=place(cell) + zoomed(zoom)), tag_at(cell, label, 92)]
        else:
            shapes.append(tag_at(cell, label or kind, 60))
    return join(shapes)


def zoomed(zoom: float) -> str:
    """Give the transform that enlarges a drawing about the middle of its square."""
    return "" if zoom == 1 else f" translate({50 - 50 * zoom:g} {50 - 50 * zoom:g}) scale({zoom:g})"


def pup(cell: Cell | None, zoom: float = 1) -> Markup:
    """Draw the pup. Only the transform changes as it moves, so CSS can slide it."""
    return Markup() if cell is None else tag("g", art("pup"), class_="mp-pup", transform=place(cell) + zoomed(zoom))


def heat(best: Mapping[Cell, Best]) -> Markup:
    """Colour each square by its value."""
    levels: list[list[Cell]] = [[] for _ in HEAT]
    for cell, (_, _, level) in best.items():
        if level is not None:
            levels[level].append(cell)
    return join(stamp(f"mp-heat-{level}", cells, "m3 3h94v94h-94z") for level, cells in enumerate(levels))


def arrow_points(actions: str, with_number: bool) -> list[list[tuple[int, int]]]:
    """Find the corners of each arrow within a square. They are smaller and higher when a number goes under them.

    Several arrows point outwards from the middle.
    """
    moves, found = [DIRECTIONS[action] for action in str(actions).split() if action in DIRECTIONS], []
    size, middle = (0.95, ARROW_HEIGHT) if with_number else (1.5, 50)
    arrow = ARROW if len(moves) == 1 else SHORT_ARROW
    for down, across in moves:
        scale = size / hypot(down, across)
        turned = [(x * across - y * down, x * down + y * across) for x, y in arrow]
        found.append([(round(50 + scale * x), round(middle + scale * y)) for x, y in turned])
    return found


@lru_cache(maxsize=64)
def arrow_shapes(actions: str, with_number: bool) -> list[str]:
    """Write each arrow as steps from a square's top left corner."""
    steps = [pairwise([(0, 0), *points]) for points in arrow_points(actions, with_number)]
    return ["m" + " ".join(f"{x - from_x} {y - from_y}" for (from_x, from_y), (x, y) in each) + "z" for each in steps]


def arrows(best: Mapping[Cell, Best], with_numbers: bool) -> Markup:
    """Draw each square's best action, and its value if there is room."""
    pointing = [
        f"M{column * SQUARE} {row * SQUARE}{shape}"
        for (row, column), (action, _, _) in best.items()
        for shape in arrow_shapes(action, with_numbers)
    ]
    numbers = [
        f'<text x="{column * SQUARE + 50}" y="{row * SQUARE + 84}">{short_number(value)}</text>'
        for (row, column), (_, value, _) in (best.items() if with_numbers else ())
    ]
    return Markup(f'{path("mp-arrows", pointing)}<g class="mp-numbers">{"".join(numbers)}</g>')


def route(
    cells: Sequence[Cell], numbered: Collection[Cell] = (), zoom: float = 1, longest: int = 1, busy: bool = False
) -> Markup:
    """Draw a route, clear of the arrows and the numbers of the `numbered` squares.

    On a `busy` floor, one with values on it, a broad pale lane makes the route stand out.
    """
    line = stretches(cells, longest, numbered, ROUTE_WIDTH, (NUMBER_BOX, ARROW_BOX))
    if not (steps := "".join(map(straight, line))):
        return Markup()
    lane = stretches(cells, longest, numbered, LANE_WIDTH, (NUMBER_BOX,)) if busy else ()
    width = None if zoom == 1 else f"stroke-width:{ROUTE_WIDTH * zoom:g}"
    return join(path("mp-lane", map(straight, lane)), tag("path", d=steps, class_="mp-route", style=width))


def straight(ends: Stretch) -> str:
    """Write a straight line as a piece of a path."""
    x, y, to_x, to_y = ends
    return f"M{x} {y}l{to_x - x} {to_y - y}"


def distant_route(cells: Sequence[Cell], zoom: float) -> Markup:
    """Draw the general course of a very long route."""
    kept = [*cells[:: len(cells) // 2000 + 1], *cells[-1:]]
    points = " ".join(f"{column * SQUARE + 50} {row * SQUARE + 50}" for row, column in kept)
    return tag("path", d=f"M{points}", class_="mp-route", style=f"stroke-width:{5 * zoom:g}") if kept else Markup()


def shade(cells: Collection[Cell]) -> Markup:
    """Tint and hatch some squares."""
    hatches = [stamp("mp-hatch", cells, f"m{x} {y}l{to_x - x} {to_y - y}") for x, y, to_x, to_y in HATCHES]
    return join(stamp("mp-shaded", cells, "h100v100h-100z"), hatches)


def ring(cell: Cell, role: str, zoom: float = 1, inset: int = 2) -> Markup:
    """Draw a ring round a square."""
    kind = f"mp-mark mp-mark-{role}"
    side, where = SQUARE - 2 * inset, place(cell) + zoomed(zoom)
    return tag("rect", x=inset, y=inset, width=side, height=side, rx=16, class_=kind, transform=where)
