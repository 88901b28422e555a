"""A grid with the whole table on it: four triangles a square, one for each move, each with its value."""

from collections.abc import Collection
from math import sqrt
from typing import Any

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import phrase
from mazepup.basics.scene import Cell, Scene
from mazepup.basics.words import sentences
from mazepup.pictures.artwork import SQUARE
from mazepup.pictures.grid import GridPicture, Mark
from mazepup.pictures.grid import svg as grid_svg
from mazepup.pictures.grid.heat import Values, short_number

# For each move: its triangle, from the square's top left corner; where its number goes; and its arrowhead.
QUARTERS = {
    "up": ("m0 0h100l-50 50z", (50, 22), "m43 37l7-8l7 8z"),
    "down": ("m0 100h100l-50-50z", (50, 90), "m43 63l7 8l7-8z"),
    "left": ("m0 0v100l50-50z", (19, 55), "m42 43l-7 7l7 7z"),
    "right": ("m100 0v100l-50-50z", (81.5, 55), "m58 43l7 7l-7 7z"),
}
ORDER = ("floor", "heat", "still", "drift", "route", "things", "pup", "marks", "values")  # No number is covered.
SMALL = 0.32  # The size of whatever stands among the numbers.


def colour_of(value: float, largest: float) -> tuple[str, float]:
    """Give a class and an opacity: orange above 0 and blue below, stronger with size.

    >>> colour_of(60, 60), colour_of(-60, 60)
    (('mp-heat-9', 1), ('mp-fill-route', 0.6))
    """
    strength = round(5 * sqrt(min(1, abs(value) / largest)))
    return (f"mp-heat-{4 + strength}", 1) if value > 0 else ("mp-fill-route", (1 + strength) / 10)


def brief(value: float) -> str:
    """Write a value in at most four letters.

    >>> [brief(value) for value in (0, -0.7, 35.0, -14.2, 9.96, 0.04)]
    ['0', '-0.7', '35', '-14', '10', '0.0']
    """
    return f"{value:.{int(abs(value) < 9.95 and value % 1 != 0)}f}" if 0 < abs(value) < 999 else short_number(value)


class QuarterPicture(GridPicture):
    """A `GridPicture` that shows every value, and not only each square's best.

    `largest` is the value that gets the strongest colour. Squares in `unseen` are covered by mist.
    The triangles in `chosen`, each a square and a move, are outlined in place of the route.
    `over` is whatever else a `GridPicture` takes.
    """

    def __init__(
        self,
        scene: Scene,
        values: Values | None = None,
        *,
        largest: float = 0,
        unseen: Collection[Cell] = (),
        chosen: Collection[tuple[Cell, str]] = (),
        **over: Any,
    ) -> None:
        super().__init__(scene, values, **over)
        self.table = {cell: row for cell, row in (values or {}).items() if cell not in unseen}
        self.largest = largest or max((abs(value) for row in self.table.values() for value in row.values()), default=0)
        self.unseen, self.chosen = unseen, chosen

    def sentence(self) -> str:
        mist = phrase("Mist hides {amount} of the squares.", amount=len(self.unseen)) if self.unseen else ""
        return sentences(super().sentence(), mist)

    def pixels(self) -> tuple[int, int]:
        _, _, width, height = self.view_box()
        return round(width * 0.8), round(height * 0.8)

    def layers(self) -> dict[str, Markup]:
        scene, layers = self.scene, super().layers()
        small = self.table.keys() - {thing.cell for thing in scene.things if thing.kind == "start"}
        things = [grid_svg.things((thing,), SMALL if thing.cell in small else 1) for thing in scene.things]
        layers |= {
            "heat": join(self._triangles(), self._mist(), self._doubts()),
            "still": tag("g", layers["still"], class_="mp-fine"),
            "route": self._outlines() if self.table else grid_svg.route(self.route),
            "marks": tag("g", map(self._badge, self.marks), class_="mp-fine"),
            "values": self._numbers(),
            "things": join(things),
            "pup": grid_svg.pup(scene.pup, SMALL if scene.pup in self.table else 0.6),
        }
        return {name: layers[name] for name in ORDER}

    def _triangles(self) -> Markup:
        pieces: dict[tuple[str, float], list[str]] = {}
        for (row, column), values in self.table.items():
            for move, value in values.items():
                if value:
                    piece = f"M{column * SQUARE} {row * SQUARE}{QUARTERS[move][0]}"
                    pieces.setdefault(colour_of(value, self.largest), []).append(piece)
        fills = [tag("path", d="".join(d), class_=name, fill_opacity=share) for (name, share), d in pieces.items()]
        crosses = grid_svg.stamp("", self.table, "l100 100m0-100l-100 100")
        squares = grid_svg.stamp("", self.table, "h100v100h-100z")
        lines = tag("g", tag("g", crosses, stroke_opacity=0.3), squares, fill="none", class_="mp-stroke-quiet")
        return join(fills, lines)

    def _outlines(self) -> Markup:
        outlines = [grid_svg.stamp("", [cell], QUARTERS[move][0]) for cell, move in self.chosen if cell in self.table]
        return tag("g", outlines, fill="none", stroke_width=2.5, stroke_linejoin="round", class_="mp-stroke-ink")

    def _badge(self, mark: Mark) -> Markup:
        """A label goes in the corner, where it covers no number. A question gets a ring as well."""
        width = 9 * len(mark.label) + 13
        plate = tag("rect", x=105 - width, y=-8, width=width + 2, height=17, rx=8, class_="mp-plate")
        words = tag("text", mark.label, x=106 - width / 2, y=5.5, font_size=14, class_="mp-fill-ink mp-middle mp-bold")
        badge = tag("g", plate, words, transform=grid_svg.place(mark.cell)) if mark.label else None
        return join(grid_svg.ring(mark.cell, mark.role, inset=0) if mark.role != "old" else None, badge)

    def _mist(self) -> Markup:
        signs = [tag("text", "?", x=column * SQUARE + 50, y=row * SQUARE + 63) for row, column in self.unseen]
        mist = tag("g", grid_svg.stamp("", self.unseen, "m3 3h94v94h-94z"), fill_opacity=0.22)
        return tag("g", mist, signs, font_size=36, class_="mp-fill-quiet mp-middle mp-bold")

    def _doubts(self) -> Markup:
        """Shading would look like a value below 0, so a shaded square gets a dotted frame and a question mark."""
        frames = grid_svg.stamp("", self.shaded, "m1 1h98v98h-98z")
        signs = [tag("text", "?", x=column * SQUARE + 50, y=row * SQUARE + 59) for row, column in self.shaded]
        return join(
            tag("g", frames, fill="none", stroke_width=3, stroke_dasharray="3 5", class_="mp-stroke-problem"),
            tag("g", signs, font_size=26, class_="mp-fill-problem mp-middle mp-bold"),
        )

    def _numbers(self) -> Markup:
        shapes = []
        for (row, column), values in self.table.items():
            left, top, listed = column * SQUARE, row * SQUARE, list(values.values())
            for move, value in values.items():
                _, (x, y), arrow = QUARTERS[move]
                leads = value == max(listed) and listed.count(value) == 1
                look = "mp-bold" if leads else None if value else "mp-fill-quiet"
                shapes.append(tag("text", brief(value), x=left + x, y=top + y, class_=look))
                if leads:
                    shapes.append(tag("path", d=f"M{left} {top}{arrow}"))
        return tag("g", shapes, font_size=15, class_="mp-fill-ink mp-middle")
