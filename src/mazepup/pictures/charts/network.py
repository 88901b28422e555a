"""A network as neurons joined by lines. A line's width is its weight's size; one below zero is dashed."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import phrase, plural
from mazepup.basics.words import listing, sentences
from mazepup.pictures.page.picture import Drawing, Line, Picture, figure
from mazepup.pictures.page.sheet import Sheet

WIDTH, ROW, RADIUS = 500, 76, 19
LEFT, RIGHT = 56, 322  # Where the inputs and the outputs stand.
MOST_WITH_NUMBERS = 2  # With more inputs than this, the numbers would cover each other.
Weights = Mapping[tuple[str, str], float]


class Neuron(NamedTuple):
    """One neuron, and its value if that is to be shown."""

    name: str
    value: float | None = None


def shown(value: float) -> str:
    """Write a weight or an output, always to one decimal place.

    >>> shown(275.66), shown(14), shown(-0.04)
    ('275.7', '14.0', '0.0')
    """
    return f"{round(value, 1) + 0.0:.1f}"


def _text(words: str, x: float, y: float, size: int = 16, colour: str = "ink", anchor: str = "middle") -> Markup:
    place: dict[str, str | float] = {
        "x": round(x),
        "y": round(y + 0.35 * size),
        "font_size": size,
        "text_anchor": anchor,
    }
    return tag("text", words, font_weight=700 if size > 14 else None, class_=f"mp-fill-{colour}", **place)


def _box(x: float, y: float, width: float, height: float, fill: str, edge: str) -> Markup:
    place = {"x": round(x - width / 2), "y": round(y - height / 2), "width": width, "height": height}
    return tag("rect", rx=height / 2, stroke_width=2, class_=f"mp-fill-{fill} mp-stroke-{edge}", **place)


class NetworkPicture(Picture):
    """Columns of neurons, from inputs to outputs. The `chosen` output is filled in, and has a `note` by it."""

    def __init__(
        self, columns: Sequence[Sequence[Neuron]], weights: Weights, chosen: str = "", note: str = "", caption: str = ""
    ) -> None:
        self.columns, self.weights, self.chosen, self.note, self.caption = columns, weights, chosen, note, caption
        self.is_small = len(columns) == 2 and len(columns[0]) <= MOST_WITH_NUMBERS
        self.height = max(
            (ROW if self.is_small else 46) * len(columns[-1]), 34 * len(columns[0]), 15 * max(map(len, columns))
        )
        self.heaviest = max(1.0, max(map(abs, weights.values()), default=0))

    def parts(self) -> list[Line]:
        lines: list[Line] = []
        for sources, targets in zip(self.columns, self.columns[1:], strict=False):
            if len(targets) > len(sources) + 3:  # The longer list goes down the page.
                rows = [[to, *(self.weights.get((name, to)) for name, _ in sources)] for to, _ in targets]
                sheet = Sheet([phrase("to \\ from"), *(name for name, _ in sources)], rows)
            else:
                rows = [[name, *(self.weights.get((name, to)) for to, _ in targets)] for name, _ in sources]
                sheet = Sheet([phrase("from \\ to"), *(to for to, _ in targets)], rows)
            lines += [*[[]] * bool(lines), *sheet.parts()]
        return lines

    def sentence(self) -> str:
        inputs, outputs = (
            listing(name if value is None else f"{name} {shown(value).removesuffix('.0')}" for name, value in column)
            for column in (self.columns[0], self.columns[-1])
        )
        return sentences(
            plural("A network with {n} weight.", "A network with {n} weights.", len(self.weights)),
            phrase("Inputs: {inputs}. Outputs: {outputs}.", inputs=inputs, outputs=outputs),
            phrase("Chosen: {action} ({reason}).", action=self.chosen, reason=self.note) if self.chosen else "",
        )

    def _places(self, depth: int) -> list[tuple[float, float]]:
        many, x = len(self.columns[depth]), LEFT + (RIGHT - LEFT) * depth / (len(self.columns) - 1)
        return [(x + 56 * (depth == 0 and not self.is_small), self.height * (n + 0.5) / many) for n in range(many)]

    def _line(self, path: str, weight: float, lit: bool) -> Markup:
        share = abs(weight) / self.heaviest
        width = 1.3 + 9 * share if self.is_small else 0.3 + 2.5 * share
        return tag(
            "path",
            d=path,
            fill="none",
            stroke_width=f"{width:.1f}",
            stroke_dasharray="7 5" if weight < 0 else None,
            opacity=None if lit else 0.5,
            class_="mp-stroke-problem" if weight < 0 else "mp-stroke-route",
        )

    def _wires(self) -> list[Markup]:
        lines, labels = [], []
        for depth, sources in enumerate(self.columns[:-1]):
            for slot, ((source, signal), (x, y)) in enumerate(zip(sources, self._places(depth), strict=True)):
                for (target, _), (a, b) in zip(self.columns[depth + 1], self._places(depth + 1), strict=True):
                    if (weight := self.weights.get((source, target))) is None:
                        continue
                    path = f"M{x:.0f} {y:.0f}L{a:.0f} {b:.0f}"
                    if self.is_small:  # Each line levels out in a lane of its own, to carry its number.
                        lane = b + 32 * (slot - (len(sources) - 1) / 2)
                        path = f"M{x:.0f} {y:.0f}C{x + 60:.0f} {y:.0f} {a - 190:.0f} {lane:.0f} {a - 125:.0f} "
                        path += f"{lane:.0f}H{a - 55:.0f}L{a - 25:.0f} {b:.0f}"
                        labels += [_box(a - 93, lane, 64, 22, "floor", "lines" if signal == 0 else "quiet")]
                        labels += [_text(shown(weight), a - 93, lane, 14 if signal == 0 else 16)]
                    lines.append(self._line(path, weight, signal != 0))
        return lines + labels

    def _neurons(self) -> list[Markup]:
        shapes = []
        for place, ((name, value), (x, y)) in enumerate(zip(self.columns[0], self._places(0), strict=True)):
            size = (2 * RADIUS, 2 * RADIUS) if self.is_small else (48, 28)
            shapes += [_box(x, y, *size, "bright" if value and value > 0 else "floor", "ink")]
            shapes += [_text("" if value is None else shown(value).removesuffix(".0"), x, y, 17)]
            if self.is_small:
                shapes += [_text(f"I{place + 1} {name}", x - 12, y + (RADIUS + 16) * (1 if place else -1))]
            else:
                shapes += [_text(name, x - 30, y, 15, anchor="end")]
        for depth in range(1, len(self.columns) - 1):
            for (_, value), (x, y) in zip(self.columns[depth], self._places(depth), strict=True):
                shapes += [_box(x, y, 12, 12, "bright" if value else "floor", "ink")]
        for place, ((name, value), (x, y)) in enumerate(
            zip(self.columns[-1], self._places(len(self.columns) - 1), strict=True)
        ):
            chosen = name == self.chosen
            shapes += [_box(x, y, 70, 2 * RADIUS, "ink" if chosen else "floor", "ink")]
            shapes += [_text("" if value is None else shown(value), x, y, 17, "floor" if chosen else "ink")]
            shapes += [_text(f"O{place + 1} {name}" if self.is_small else name, x + 42, y - 9 * chosen, anchor="start")]
            shapes += [_text(self.note, x + 42, y + 11, 14, anchor="start")] * chosen
        return shapes

    def drawing(self) -> Drawing:
        return Drawing(WIDTH, self.height, join(self._wires(), self._neurons()))

    def html(self) -> Markup:
        size: dict[str, str | float] = {"viewBox": f"0 0 {WIDTH} {self.height}", "width": WIDTH, "height": self.height}
        drawn = tag("svg", self.drawing().shapes, role="img", aria_label=self.sentence(), class_="mp-picture", **size)
        return figure(drawn, self.caption)
