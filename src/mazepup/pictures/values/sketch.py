"""Pictures that are made of plain shapes and labels, which both SVG and Tk can draw."""

from collections.abc import Iterable
from functools import cached_property
from itertools import groupby
from math import hypot
from typing import NamedTuple

from mazepup.basics.markup import Markup, join, tag
from mazepup.pictures.artwork import Shape
from mazepup.pictures.page.picture import Drawing, Picture, figure

Point = tuple[float, float]
LETTER = 0.56  # A letter's width, as a share of its size. That is enough for a wide font.


class Label(NamedTuple):
    """Words whose start, middle or end is at a point. Its colour is a name in the palette, as a shape's is."""

    text: str
    x: float
    y: float  # Half way up the letters.
    anchor: str = "middle"
    size: int = 13
    colour: str = "ink"
    bold: bool = False


class Canvas:
    """Shapes, in the order that they are painted, and labels on top. Sizes are in pixels."""

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self.shapes: list[Shape] = []
        self.labels: list[Label] = []

    def line(self, points: Iterable[Point], colour: str = "quiet", width: float = 1.5) -> None:
        """Join some points."""
        self.shapes.append(Shape("line", sum(points, ()), colour, width))

    def polygon(self, points: Iterable[Point], colour: str) -> None:
        """Fill the space inside some points."""
        self.shapes.append(Shape("polygon", sum(points, ()), colour))

    def box(self, left: float, top: float, width: float, height: float, fill: str = "", edge: str = "") -> None:
        """A rectangle that is filled, outlined or both."""
        corners = [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]
        if fill:
            self.polygon(corners, fill)
        if edge:
            self.line([*corners, corners[0]], edge, 2)

    def disc(self, x: float, y: float, radius: float, colour: str) -> None:
        """A filled circle."""
        self.shapes.append(Shape("oval", (x, y, radius, radius), colour))

    def arrow(self, points: list[Point], colour: str = "quiet", width: float = 1.5) -> None:
        """A line with a head at its last point."""
        (from_x, from_y), (x, y) = points[-2:]
        length = hypot(x - from_x, y - from_y)
        across, down = (x - from_x) / length, (y - from_y) / length
        base_x, base_y = x - 10 * across, y - 10 * down
        self.line([*points[:-1], (base_x, base_y)], colour, width)
        self.polygon(
            [(x, y), (base_x - 5 * down, base_y + 5 * across), (base_x + 5 * down, base_y - 5 * across)], colour
        )

    def write(
        self, text: object, x: float, y: float, anchor: str = "middle", size: int = 13, *, look: str = ""
    ) -> None:
        """Put words on top. `look` is "bold", or a colour."""
        if str(text):
            self.labels.append(Label(str(text), x, y, anchor, size, look.replace("bold", "") or "ink", look == "bold"))

    def as_svg(self) -> Markup:
        """Neighbours that look alike share an element, which keeps a map of hundreds of squares small."""
        drawn = []
        for (kind, colour, width), shapes in groupby(self.shapes, lambda shape: (shape.kind, *shape[2:])):
            outlines = [shape.numbers for shape in shapes]
            if kind == "oval":
                discs = [tag("circle", cx=round(x, 1), cy=round(y, 1), r=round(size, 1)) for x, y, size, _ in outlines]
                drawn.append(tag("g", discs, class_=f"mp-fill-{colour}"))
                continue
            path = "".join("M" + " ".join(f"{round(number, 1):g}" for number in each) for each in outlines)
            if kind == "line":
                drawn.append(tag("path", d=path, fill="none", stroke_width=width, class_=f"mp-art mp-stroke-{colour}"))
            else:
                drawn.append(tag("path", d=path, class_=f"mp-fill-{colour}"))
        for (anchor, size, colour, bold), labels in groupby(self.labels, lambda label: label[3:]):
            words = [tag("text", text, x=round(x, 1), y=round(y + 0.35 * size, 1)) for text, x, y, *_ in labels]
            look = f"mp-fill-{colour}" + " mp-bold" * bold
            drawn.append(tag("g", words, text_anchor=anchor, font_size=size, class_=look))
        return join(drawn)


class Sketch(Picture):
    """Each kind writes `sketch`, as well as its text and its sentence."""

    def sketch(self) -> Canvas:
        """Lay out the shapes and labels."""
        raise NotImplementedError

    @cached_property
    def canvas(self) -> Canvas:
        """The sketch, made once."""
        return self.sketch()

    def drawing(self) -> Drawing:
        return Drawing(self.canvas.width, self.canvas.height, self.canvas.as_svg())

    def html(self) -> Markup:
        width, height, shapes = self.drawing()
        named = {"role": "img", "aria_label": self.sentence(), "class_": "mp-picture mp-sketch"}
        return figure(tag("svg", shapes, viewBox=f"0 0 {width:g} {height:g}", width=width, height=height, **named), "")
