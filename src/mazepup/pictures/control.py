"""The pole on its cart and the car on its hill, seen from the side, as shapes that both SVG and Tk can draw."""

from collections.abc import Sequence
from functools import cache
from math import atan, cos, degrees, radians, sin
from typing import Any, ClassVar

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import number, sentences
from mazepup.pictures.arena import Point, as_svg, placed
from mazepup.pictures.artwork import CORAL, DARK, PUP, SHELL, TEAL, Shape, outlined
from mazepup.pictures.page.picture import Drawing, Line, Part, Picture, draw_words, figure, stack, wrapped

WIDTH, TEXT_COLUMNS = 560, 61
Letters = dict[tuple[int, int], Part]  # By row and column.


def _wheels(apart: float, radius: float) -> list[Shape]:
    rings = ((1, "ink"), (0.8, DARK), (0.35, SHELL))
    return [Shape("oval", (x, -radius, radius * it, radius * it), ink) for x in (-apart, apart) for it, ink in rings]


def _arrow(x: float, y: float, way: int) -> list[Shape]:
    """It starts at a point, and shows which way the push is."""
    head = (x + 14 * way, y - 7, x + 24 * way, y, x + 14 * way, y + 7)
    return [Shape("line", (x, y, x + 16 * way, y), "route", 5), Shape("polygon", head, "route", 2)] * abs(way)


class SideView(Picture):
    """A state, and the `push` that led to it: -1 is to the left, and 1 to the right. `ended` marks a true ending."""

    size: ClassVar[tuple[int, int]]
    scale = 1.0

    def __init__(self, state: Sequence[float], push: int = 0, caption: str = "", *, ended: bool = False) -> None:
        self.state, self.push, self.caption, self.ended = state, 0 if ended else push, caption, ended
        self.ground: Any = type(self)  # Pictures with the same ground have the same still shapes.

    @staticmethod
    def still_shapes() -> list[Shape]:
        """All that stays still."""
        raise NotImplementedError

    def moving_shapes(self) -> list[Shape]:
        """All that moves."""
        raise NotImplementedError

    def letters(self) -> Letters:
        """The same in text."""
        raise NotImplementedError

    def scenery(self) -> str:
        """The same in words."""
        raise NotImplementedError

    def sentence(self) -> str:
        return sentences(self.scenery(), self.caption)

    def parts(self) -> list[Line]:
        letters = self.letters()
        rows, columns = range(1 + max(row for row, _ in letters)), range(-4, TEXT_COLUMNS + 4)
        return [*([letters.get((row, at), Part(" ")) for at in columns] for row in rows), *wrapped(self.caption)]

    def layers(self) -> tuple[Markup, Markup]:
        """What stays still and what moves, as SVG."""
        return _still_svg(self.ground), as_svg(self.moving_shapes())

    def _shapes(self) -> Markup:
        return join(self.layers())

    def html(self) -> Markup:
        width, height = self.size
        words = {"role": "img", "aria_label": self.scenery(), "class_": "mp-picture mp-side-view"}
        drawn = tag("svg", self._shapes(), viewBox=f"0 0 {width} {height}", width=width, height=height, **words)
        return figure(drawn, self.caption)

    def drawing(self) -> Drawing:
        return stack([Drawing(*self.size, self._shapes()), draw_words([self.caption], WIDTH)])


@cache
def _still_svg(kind: type[SideView]) -> Markup:
    return as_svg(kind.still_shapes())


def _write(letters: Letters, row: int, middle: int, text: str, role: str) -> None:
    for column, letter in enumerate(text, middle - len(text) // 2):
        letters[row, column] = Part(letter, role)


TRACK, METRE, POLE, FALLEN = 214, 94, 150, radians(12)  # The first three are in pixels.
CART = [
    *outlined(Shape("polygon", (-31, -34, 31, -34, 31, -16, -31, -16), TEAL, 8), colour="ink", by=2),
    *_wheels(21, 10),
]
LEANING = (
    deferred("The pole leans {angle} degrees to the left."),
    deferred("The pole leans {angle} degrees to the right."),
)
STANDING = (
    deferred("The cart is {metres} m left of the middle."),
    deferred("The cart is {metres} m right of the middle."),
)


class CartPicture(SideView):
    """The state is (position, speed, angle, spin). Two thin lines show how far the pole may lean."""

    size = WIDTH, 236

    @staticmethod
    def still_shapes() -> list[Shape]:
        shapes = [Shape("polygon", (4, 4, WIDTH - 4, 4, WIDTH - 4, 232, 4, 232), "floor", 8)]
        shapes += [Shape("line", (10, TRACK + 3, WIDTH - 10, TRACK + 3), "wall-edge", 6)]
        for metres in range(-2, 3):
            x = WIDTH / 2 + metres * METRE
            shapes += [Shape("line", (x, TRACK + 6, x, TRACK + (12 if metres else 17)), "wall-edge", 2)]
        for x in (WIDTH / 2 + way * (2.4 * METRE + 40) for way in (-1, 1)):
            shapes += [Shape("line", (x, TRACK, x, TRACK - 32), "wall-edge", 6)]
        return shapes

    def moving_shapes(self) -> list[Shape]:
        position, _, angle, _ = self.state
        x = WIDTH / 2 + position * METRE
        pivot, has_fallen = (x, TRACK - 36), self.ended and abs(angle) > FALLEN
        limit = [Shape("line", (0, -24, 0, -POLE - 14), "quiet", 0.8)]
        pole = outlined(Shape("line", (0, 0, 0, -POLE), "problem" if has_fallen else "#ffc53d", 9), colour="ink", by=2)
        crash = [Shape("oval", (x + (36 if position > 0 else -36), TRACK - 25, 12, 12), "problem")]
        return [
            *(shape for way in (-1, 1) for shape in placed(limit, pivot, turn=way * FALLEN)),
            *crash * (self.ended and not has_fallen),
            *placed(CART, (x, TRACK)),
            *placed([*pole, *outlined(Shape("oval", (0, 0, 4.5, 4.5), CORAL), by=2)], pivot, turn=angle),
            *_arrow(x + 46 * self.push, TRACK - 25, self.push * (abs(position) < 2)),
        ]

    def letters(self) -> Letters:
        position, _, angle, _ = self.state
        middle, letters = round((position / 4.8 + 0.5) * (TEXT_COLUMNS - 1)), Letters()
        sign = "|" if abs(angle) < 0.035 else "/" if angle > 0 else "\\"
        for row in range(6):  # The lean is made larger, or it could not be seen in letters.
            letters[row, middle + round(angle * 4 * (5.5 - row))] = Part(sign, "hazard" if self.ended else "box")
        _write(letters, 6, middle, "[===]", "pup")
        if self.push:
            letters[6, middle + 3 * self.push] = Part(">" if self.push > 0 else "<", "route")
        _write(letters, 7, TEXT_COLUMNS // 2, f"|{'-' * (TEXT_COLUMNS + 4)}|", "quiet")
        return letters

    def scenery(self) -> str:
        position, _, angle, _ = self.state
        return sentences(
            phrase(STANDING[position > 0], metres=number(abs(position), 2)),
            phrase(LEANING[angle > 0], angle=number(abs(degrees(angle)), 1)),
        )


LEFT, RIGHT, FLAG, VALLEY = -1.2, 0.6, 0.5, -0.5236
ACROSS, RISE, HILL_ROWS = (WIDTH - 76) / (RIGHT - LEFT), 92, 9
CAR = [
    *placed(PUP, (-17, -52), 0.34),
    *outlined(Shape("polygon", (-20, -21, 13, -21, 22, -16, 22, -11, -20, -11), CORAL, 6), colour="ink", by=1.8),
    *_wheels(13, 7.5),
]
ON_THE_HILL = (
    deferred("The car is on the left slope, at {position}."),
    deferred("The car is on the right slope, at {position}."),
)
ROLLING = (deferred("It is at rest."), deferred("It is moving right."), deferred("It is moving left."))


def _on_the_hill(position: float) -> Point:
    return 50 + (position - LEFT) * ACROSS, 182 - RISE * sin(3 * position)


class CarPicture(SideView):
    """The state is (position, speed)."""

    size = WIDTH, 300

    @staticmethod
    def still_shapes() -> list[Shape]:
        first, last = (LEFT + (x - 50) / ACROSS for x in (4, WIDTH - 4))
        hill = tuple(each for step in range(61) for each in _on_the_hill(first + (last - first) * step / 60))
        (x, y), (wall_x, wall_y) = _on_the_hill(FLAG), _on_the_hill(LEFT - 0.09)
        return [
            Shape("polygon", (4, 4, WIDTH - 4, 4, WIDTH - 4, 296, 4, 296), "floor", 8),
            Shape("polygon", (*hill, WIDTH - 4, 296, 4, 296), "heat-2", 8),
            *placed([Shape("line", (0, 0, 0, -34), "wall-edge", 7)], (wall_x, wall_y), turn=0.66),
            Shape("line", hill, "wall-edge", 4),
            *outlined(Shape("polygon", (x, y - 80, x + 30, y - 70, x, y - 60), "#ffc53d", 1), colour="ink", by=1.5),
            Shape("line", (x, y, x, y - 81), "ink", 3),
        ]

    def moving_shapes(self) -> list[Shape]:
        position = self.state[0]
        tilt = -atan(3 * RISE * cos(3 * position) / ACROSS)
        return placed(placed([*CAR, *_arrow(30 * self.push, -17, self.push)], (0, -2)), _on_the_hill(position), 1, tilt)

    def letters(self) -> Letters:
        def row_at(column: int) -> int:
            return 2 + round(HILL_ROWS / 2 * (1 - sin(3 * (LEFT + (RIGHT - LEFT) * column / (TEXT_COLUMNS - 1)))))

        flag, car = (round((it - LEFT) / (RIGHT - LEFT) * (TEXT_COLUMNS - 1)) for it in (FLAG, self.state[0]))
        letters = {(row_at(column), column): Part("#", "wall") for column in range(TEXT_COLUMNS)}
        letters[row_at(flag) - 1, flag], letters[row_at(flag) - 2, flag] = Part("|"), Part("P", "goal")
        _write(letters, min(map(row_at, range(car - 1, car + 2))) - 1, car, ("o=o", "o>o", "o<o")[self.push], "pup")
        return letters

    def scenery(self) -> str:
        position, speed = self.state
        if self.ended:
            return phrase("The car has reached the flag.")
        where = phrase(ON_THE_HILL[position > VALLEY], position=number(position, 2))
        return sentences(where, phrase(ROLLING[(speed > 0) - (speed < 0)]))
