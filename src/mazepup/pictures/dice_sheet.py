"""A sheet of the dice maze: corridors, batteries, and a number on every arrow."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import phrase
from mazepup.basics.scene import Cell
from mazepup.basics.words import listing, number, sentences
from mazepup.pictures.artwork import art
from mazepup.pictures.game_board import DARK, GOLD, at, words
from mazepup.pictures.page.picture import Drawing, Line, Part, Picture, wrapped

TURNS = {"right": 0, "down": 90, "left": 180, "up": 270}
SIGN = "M-44-35H24L56 0L24 35H-44z"
SCALE = 0.45


class Signpost(NamedTuple):
    """One arrow, on the square beside its junction. With no value it is left for a pen to fill in."""

    junction: str
    way: str
    cell: Cell
    value: float | None
    fresh: bool = False  # Its number has just been written.


def battery(value: int) -> Markup:
    """Draw a battery in a square 100 wide."""
    case = tag(
        "path", d="M38 12V3h24v9h16v84H22V12z", fill="#b9f0c8", stroke=DARK, stroke_width=5, stroke_linejoin="round"
    )
    return join(case, tag("path", d="M55 18L38 40h11l-4 15l17-22H51z", fill=DARK), words(value, 50, 74, 40, DARK))


def die(face: int) -> Markup:
    """Draw a die in a square 100 wide. Face 0 has not been rolled yet."""
    spots = ["", "4", "26", "246", "0268", "02468", "023568"][face]
    pips = [
        tag("circle", cx=27 + 23 * (int(spot) % 3), cy=27 + 23 * (int(spot) // 3), r=8, fill=DARK) for spot in spots
    ]
    cube = tag("rect", x=4, y=4, width=92, height=92, rx=20, fill="#fff", stroke=DARK, stroke_width=5)
    return join(cube, pips or words("?", 50, 50, 56, DARK))


class DicePicture(Picture):
    """`rows` are as in a DiceSheet. The robot stands at the end of its `route`, if it has one."""

    def __init__(
        self,
        rows: Sequence[str],
        batteries: Mapping[str, int],
        posts: Sequence[Signpost],
        route: Sequence[Cell],
        caption: str,
    ) -> None:
        self.rows, self.batteries, self.posts, self.route, self.caption = rows, batteries, posts, route, caption

    def _junctions(self) -> list[str]:
        names = sorted({post.junction for post in self.posts})
        told = {post: f"{post.way} {number(post.value or 0)}" for post in self.posts}
        return [f"{name}: {', '.join(told[post] for post in self.posts if post.junction == name)}" for name in names]

    def sentence(self) -> str:
        maze = phrase("A maze with batteries worth {values}.", values=listing(self.batteries.values()))
        return sentences(maze, *(f"{junction}." for junction in self._junctions()))

    def parts(self) -> list[Line]:
        maze = [
            "".join(f"{self.batteries.get(sign, '##' if sign == '#' else sign):<2}" for sign in row)
            for row in self.rows
        ]
        beside = [*self._junctions(), *[""] * len(maze)]
        return [[Part(f"{row}   {told}")] for row, told in zip(maze, beside, strict=False)] + wrapped(self.caption)

    def shapes(self) -> Drawing:
        """The picture, in units of which a square has 100. The outer wall is mostly left off."""
        signs = {
            (row, column): sign for row, line in enumerate(self.rows) for column, sign in enumerate(line) if sign != "#"
        }
        corridors = "".join(
            f"M{100 * column + 50} {100 * row + 50}l{100 * across} {100 * down}"
            for row, column in signs
            for down, across in ((0, 1), (1, 0))
            if (row + down, column + across) in signs
        )
        walls = tag("g", tag("path", d=corridors, stroke_width=112, stroke_linecap="round"), class_="mp-rim")
        floor = tag("path", d=corridors, fill="none", stroke="#fffdf7", stroke_width=100, stroke_linecap="round")
        trail = " ".join(f"{100 * column + 50} {100 * row + 50}" for row, column in self.route)
        shapes = [walls, floor]
        if self.route:
            shapes.append(
                tag(
                    "path",
                    d=f"M{trail}",
                    fill="none",
                    stroke="#bcd9ff",
                    stroke_width=88,
                    stroke_linecap="round",
                    stroke_linejoin="round",
                )
            )
        shapes += [at(cell, self._square(sign)) for cell, sign in signs.items() if sign != "."]
        shapes += [at(post.cell, self._post(post)) for post in self.posts]
        if self.route:
            row, column = self.route[-1]
            shapes.append(tag("g", art("pup"), transform=f"translate({100 * column + 4} {100 * row + 2}) scale(.92)"))
            if signs[row, column].isupper():  # The rules speak of this junction, so its letter must stay in sight.
                corner = f"translate({100 * column + 58} {100 * row + 58}) scale(.7)"
                shapes.append(tag("g", self._square(signs[row, column]), transform=corner))
        inner = tag("g", shapes, transform="translate(-90 -90)")
        return Drawing(100 * len(self.rows[0]) - 180, 100 * len(self.rows) - 180, inner)

    def _square(self, sign: str) -> Markup:
        if sign in self.batteries:
            return tag("g", battery(self.batteries[sign]), transform="translate(8 9) scale(.84)")
        if sign == "x":
            return join(
                tag("circle", cx=50, cy=50, r=36, fill="#ffe1df", stroke="#a81d28", stroke_width=5),
                words("\u22122", 50, 50, 40, "#a81d28"),
            )
        return join(tag("circle", cx=50, cy=50, r=33, fill=DARK), words(sign, 50, 50, 44, "#fff"))

    def _post(self, post: Signpost) -> Markup:
        turn, fill = f"translate(50 50) rotate({TURNS[post.way]})", GOLD if post.fresh else "#fff"
        if post.value is None:
            shape = tag("path", d="M-58-43H26L54 0L26 43H-58z", transform=turn, fill=fill, stroke=DARK, stroke_width=2)
            return join(shape, words("0", 30, 30, 22, DARK))
        shape = tag(
            "path",
            d=SIGN,
            transform=turn,
            fill=fill,
            stroke=DARK,
            stroke_width=7 if post.fresh else 3,
            stroke_linejoin="round",
        )
        text = number(post.value, 1).replace("-", "\u2212")
        return join(shape, words(text, 50, 50, 46 if len(text) < 3 else 32, DARK))

    def drawing(self) -> Drawing:
        width, height, shapes = self.shapes()
        return Drawing(width * SCALE, height * SCALE, tag("g", shapes, transform=f"scale({SCALE})"))

    def html(self) -> Markup:
        width, height, shapes = self.shapes()
        box = f"0 0 {width} {height}"
        return tag(
            "svg", shapes, viewBox=box, width=width * SCALE, role="img", aria_label=self.sentence(), class_="mp-picture"
        )
