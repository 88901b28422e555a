"""A rover in its arena, with its rays and its trail, as shapes that both SVG and Tk can draw."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import cos, dist, radians, sin
from typing import NamedTuple

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.scene import Cell
from mazepup.basics.words import listing
from mazepup.pictures.artwork import CORAL, DARK, SHELL, TEAL, Shape, outlined
from mazepup.pictures.page.picture import Drawing, Line, Part, Picture, draw_words, figure, stack, wrapped
from mazepup.pictures.page.style import PALETTE

Point = tuple[float, float]
Circle = tuple[float, float, float]
RIM, WIDEST, TALLEST = 5, 560, 400  # Centimetres round the arena; and the most pixels that it takes.
LONGEST_TRAIL = 600
TEXT_COLUMNS, TEXT_ROWS = 60, 18


SCENERY = {  # By whether it has a road, and whether anything stands in it.
    (False, False): deferred("A room, {width:g} by {height:g} metres."),
    (False, True): deferred("A room, {width:g} by {height:g} metres, with {things}."),
    (True, False): deferred("A track, {width:g} by {height:g} metres."),
    (True, True): deferred("A track, {width:g} by {height:g} metres, with {things}."),
}
FACING = (
    deferred("The rover is {x:.0f} cm from the left and {y:.0f} cm from the top, facing right."),
    deferred("The rover is {x:.0f} cm from the left and {y:.0f} cm from the top, facing up."),
    deferred("The rover is {x:.0f} cm from the left and {y:.0f} cm from the top, facing left."),
    deferred("The rover is {x:.0f} cm from the left and {y:.0f} cm from the top, facing down."),
)


class Ground(NamedTuple):
    """An arena, in centimetres from its top left."""

    width: float
    height: float
    square: float
    walls: tuple[Cell, ...] = ()
    posts: tuple[Circle, ...] = ()
    lamps: tuple[Circle, ...] = ()
    loop: tuple[Point, ...] = ()  # The middle of the road or the line.
    road: float = 0  # Its width, if the loop is a road.
    line: float = 0
    start: Point | None = None
    outlines: tuple[tuple[Point, ...], ...] = ()  # Walls of any other shape.


class Ray(NamedTuple):
    """One ray: so many degrees to the rover's left, and whether it met anything."""

    angle: float
    length: float
    hit: bool


class RoverView(NamedTuple):
    """The rover. Heading 0 is to the right, and 90 is up the page."""

    x: float
    y: float
    heading: float
    radius: float
    rays: tuple[Ray, ...] = ()
    crashed: bool = False

    def reach(self, angle: float, length: float) -> Point:
        """The point that is so far away, at an angle to its left."""
        turn = radians(self.heading + angle)
        return self.x + length * cos(turn), self.y - length * sin(turn)


# The pup from above, facing right, for a radius of 8. Its ears are its wheels.
ROVER = [
    *outlined(Shape("line", (-3.5, -7, 2.5, -7), TEAL, 3.4), Shape("line", (-3.5, 7, 2.5, 7), TEAL, 3.4), by=0.8),
    *outlined(Shape("line", (-6, 0, -9.5, 0), DARK, 0.2), Shape("oval", (-10, 0, 1.2, 1.2), CORAL), by=0.6),
    *outlined(Shape("oval", (0, 0, 6.8, 6.8), SHELL), by=0.8),
    Shape("oval", (1.6, 2.7, 2.3, 2.3), "#ffd98a"),
    Shape("oval", (1.8, -2.7, 1.2, 1.2), DARK),
    Shape("oval", (1.8, 2.7, 1.2, 1.2), DARK),
    Shape("oval", (6.4, 0, 1.7, 1.7), DARK),
]


def _flat(points: Sequence[Point]) -> tuple[float, ...]:
    return tuple(number for point in points for number in point)


def _box(x: float, y: float, width: float, height: float, colour: str, edge: float) -> Shape:
    return Shape("polygon", (x, y, x + width, y, x + width, y + height, x, y + height), colour, edge)


def placed(shapes: Sequence[Shape], at: Point, size: float = 1, turn: float = 0) -> list[Shape]:
    """Shapes that were drawn round (0, 0): scaled, turned clockwise by so many radians, and moved."""
    across, down, moved = size * cos(turn), size * sin(turn), []
    for shape in shapes:
        numbers = shape.numbers[:2] if shape.kind == "oval" else shape.numbers
        pairs = zip(numbers[::2], numbers[1::2], strict=True)
        points = [each for x, y in pairs for each in (at[0] + x * across - y * down, at[1] + x * down + y * across)]
        radii = [size * radius for radius in shape.numbers[len(numbers) :]]
        moved.append(shape._replace(numbers=(*points, *radii), width=round(shape.width * size, 2)))
    return moved


def ground_shapes(ground: Ground) -> list[Shape]:
    """All that stays still. A colour is a name from the palette, or is spelt out."""
    width, height, square, loop = ground.width, ground.height, ground.square, _flat(ground.loop)
    shapes = [_box(0, 0, width, height, "wall-edge", 2 * RIM - 2)]
    shapes += [_box(0, 0, width, height, "heat-2" if ground.road else "floor", 0)]
    if ground.road:
        shapes += [Shape("line", loop, "wall-edge", ground.road + 5), Shape("line", loop, "floor", ground.road)]
        shapes += [Shape("line", loop, "lines", 1.5)]
    for x, y, radius in ground.lamps:
        shapes += [Shape("oval", (x, y, radius, radius), "bright")]
        spokes = [(cos(radians(angle)), sin(radians(angle))) for angle in range(0, 360, 45)]
        shapes += [Shape("line", (x + 9 * a, y + 9 * b, x + 13 * a, y + 13 * b), "sun", 1.6) for a, b in spokes]
        shapes += outlined(Shape("oval", (x, y, 5, 5), "#ffc53d"), colour="sun", by=1.2)
    shapes += [Shape("line", loop, "ink", ground.line)] * bool(ground.line)
    shapes += [_box(c * square + 1, r * square + 1, square - 2, square - 2, "wall", 2.6) for r, c in ground.walls]
    shapes += [Shape("line", _flat(outline), "wall-edge", 3) for outline in ground.outlines]
    for x, y, radius in ground.posts:
        rings = ((1, "#6b3a00"), (0.88, "#f48f38"), (0.55, "#ffffff"), (0.3, "#f48f38"))
        shapes += [Shape("oval", (x, y, radius * share, radius * share), colour) for share, colour in rings]
    if ground.start:
        x, y = ground.start
        shapes += [Shape("line", (x - 6, y - way, x + 6, y + way), "start", 2.5) for way in (-6, 6)]
    return shapes


def as_svg(shapes: Sequence[Shape]) -> Markup:
    """Draw shapes. Colours from the palette follow the page's theme."""
    drawn = []
    for kind, numbers, colour, width in shapes:
        fill, stroke = (f"mp-fill-{colour}", f"mp-stroke-{colour}") if colour in PALETTE else ("", "")
        paint = None if fill else colour
        if kind == "oval":
            x, y, radius, _ = (round(number, 1) for number in numbers)
            drawn.append(tag("circle", cx=x, cy=y, r=radius, fill=paint, class_=fill or None))
            continue
        closed = kind == "polygon"
        path = "M" + " ".join(f"{number:.1f}" for number in numbers) + "z" * closed
        classes = f"{stroke} {fill * closed}".strip() or None
        inside = paint if closed else "none"
        drawn.append(tag("path", d=path, fill=inside, stroke=paint, stroke_width=f"{width:g}", class_=classes))
    return tag("g", drawn, class_="mp-art")


@lru_cache(16)
def ground_svg(ground: Ground) -> Markup:
    """Draw all that stays still."""
    return as_svg(ground_shapes(ground))


ROVER_SVG = as_svg(ROVER)


class ArenaPicture(Picture):
    """An arena, perhaps with a rover and the trail behind it."""

    def __init__(
        self, ground: Ground, rover: RoverView | None = None, trail: Sequence[Point] = (), caption: str = ""
    ) -> None:
        self.ground, self.rover, self.trail, self.caption = ground, rover, trail[-LONGEST_TRAIL:], caption
        self.scale = min(WIDEST / (ground.width + 2 * RIM), TALLEST / (ground.height + 2 * RIM))

    @property
    def size(self) -> tuple[float, float]:
        """Its width and height, before `scale`."""
        return self.ground.width, self.ground.height

    def still_shapes(self) -> list[Shape]:
        """All that stays still."""
        return ground_shapes(self.ground)

    def scenery(self) -> str:
        """Say what the arena holds."""
        ground = self.ground
        walls, posts, lamps = len(ground.walls) + len(ground.outlines), len(ground.posts), len(ground.lamps)
        things = [phrase("a line")] * bool(ground.line) + [plural("{n} wall", "{n} walls", walls)] * bool(walls)
        things += [plural("{n} post", "{n} posts", posts)] * bool(posts)
        things += [plural("{n} lamp", "{n} lamps", lamps)] * bool(lamps)
        message = SCENERY[bool(ground.road), bool(things)]
        return phrase(message, width=ground.width / 100, height=ground.height / 100, things=listing(things))

    def sentence(self) -> str:
        said = [self.scenery()]
        if rover := self.rover:
            said.append(phrase(FACING[round(rover.heading / 90) % 4], x=rover.x, y=rover.y))
        return " ".join([*said, self.caption]).strip()

    def marks(self) -> list[Shape]:
        """The trail, the rays, and a ring round a crash."""
        shapes = [Shape("line", _flat(self.trail), "route", 1.6)] * (len(self.trail) > 1)
        if rover := self.rover:
            for angle, length, hit in rover.rays:
                end = rover.reach(angle, length)
                shapes += [Shape("line", (rover.x, rover.y, *end), "problem" if hit else "quiet", 1 if hit else 0.5)]
                shapes += [Shape("oval", (*end, 2, 2), "problem")] * hit
            if rover.crashed:
                star = [rover.reach(18 * point, rover.radius * (1.3 if point % 2 else 2.1)) for point in range(20)]
                shapes += [Shape("polygon", _flat(star), "problem", 0.5)]
        return shapes

    def moving_shapes(self) -> list[Shape]:
        """The marks, and the rover turned to face its way, for a canvas that cannot turn things itself."""
        if not (rover := self.rover):
            return self.marks()
        return [*self.marks(), *placed(ROVER, (rover.x, rover.y), rover.radius / 8, -radians(rover.heading))]

    def moving_svg(self) -> Markup:
        """Draw all that moves."""
        if not (rover := self.rover):
            return as_svg(self.marks())
        place = f"translate({rover.x:.1f} {rover.y:.1f}) rotate({-rover.heading:.1f}) scale({rover.radius / 8:g})"
        return join(as_svg(self.marks()), tag("g", ROVER_SVG, transform=place))

    def frame(self, *shapes: Markup, **attributes: str | float | None) -> Markup:
        """Put shapes in an SVG element that fits the arena."""
        width, height = self.ground.width + 2 * RIM, self.ground.height + 2 * RIM
        usual = {"role": "img", "aria_label": self.sentence(), "class_": "mp-picture mp-arena"}
        size = {"width": round(width * self.scale), "height": round(height * self.scale)}
        return tag("svg", shapes, viewBox=f"{-RIM} {-RIM} {width:g} {height:g}", **(size | usual | attributes))

    def html(self) -> Markup:
        return figure(self.frame(ground_svg(self.ground), self.moving_svg()), self.caption)

    def drawing(self) -> Drawing:
        width, height = ((side + 2 * RIM) * self.scale for side in self.ground[:2])
        place = f"scale({self.scale:.4f}) translate({RIM} {RIM})"
        arena = Drawing(width, height, tag("g", ground_svg(self.ground), self.moving_svg(), transform=place))
        return stack([arena, draw_words([self.caption], max(width, 360))])

    def parts(self) -> list[Line]:
        across = max(self.ground.width / TEXT_COLUMNS, self.ground.height / TEXT_ROWS / 2)  # A letter is twice as tall.
        letters = [row[:] for row in _ground_letters(self.ground, across)]

        def put(x: float, y: float, part: Part) -> None:
            row, column = int(y / across / 2) + 1, int(x / across) + 1
            if 0 <= row < len(letters) and 0 <= column < len(letters[0]):
                letters[row][column] = part

        for x, y in self.trail:
            put(x, y, Part(".", "route"))
        if rover := self.rover:
            for angle, length, hit in rover.rays:
                if hit:
                    put(*rover.reach(angle, length), Part("+", "hazard"))
            put(rover.x, rover.y, Part("!" if rover.crashed else ">^<v"[round(rover.heading / 90) % 4], "pup"))
        return [*letters, *wrapped(self.caption)]


def _from_line(point: Point, line: Sequence[Point]) -> float:
    """How far a point is from the nearest part of a line."""
    (x, y), nearest = point, float("inf")
    for (a, b), (c, d) in pairwise(line):
        share = ((x - a) * (c - a) + (y - b) * (d - b)) / (dist((a, b), (c, d)) ** 2 or 1)
        share = min(1, max(0, share))
        nearest = min(nearest, dist(point, (a + share * (c - a), b + share * (d - b))))
    return nearest


@lru_cache(16)
def _ground_letters(ground: Ground, across: float) -> list[list[Part]]:
    def letter(x: float, y: float) -> Part:
        if any(dist((x, y), (a, b)) <= max(radius, across) for a, b, radius in ground.posts):
            return Part("o", "box")
        if (
            not (0 < x < ground.width and 0 < y < ground.height)
            or (int(y // ground.square), int(x // ground.square)) in ground.walls
            or (ground.road and _from_line((x, y), ground.loop) > ground.road / 2)
            or any(_from_line((x, y), outline) <= across for outline in ground.outlines)
        ):
            return Part("#", "wall")
        if ground.line and _from_line((x, y), ground.loop) <= across:
            return Part("=", "bold")
        lit = any(dist((x, y), (a, b)) <= radius for a, b, radius in ground.lamps)
        return Part("*", "light") if lit else Part(" ")

    rows, columns = range(-1, round(ground.height / across / 2) + 1), range(-1, round(ground.width / across) + 1)
    return [[letter((column + 0.5) * across, (2 * row + 1) * across) for column in columns] for row in rows]
