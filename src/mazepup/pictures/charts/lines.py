"""A line chart, such as a learning curve."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from itertools import pairwise
from math import ceil, inf, isfinite
from typing import Any, NamedTuple, Never

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.settings import check_word
from mazepup.basics.words import number
from mazepup.pictures.charts.axes import SCALES, Axis, Limits, axis_within
from mazepup.pictures.charts.clipping import Point, clipped_line, clipped_shape, is_inside
from mazepup.pictures.charts.curve import Curve
from mazepup.pictures.charts.given import check_limits, curves_in, levels_in, refuse_options
from mazepup.pictures.page.picture import Drawing, Line, Part, Picture, draw_words, figure, stack, wrapped
from mazepup.pictures.page.showable import Record
from mazepup.pictures.page.style import SERIES

MOST_POINTS = 400  # On one line. A longer line keeps the highest and lowest point of each stretch.
MOST_UNNAMED = 6
TEXT_COLUMNS, TEXT_ROWS, TEXT_SIGNS = 60, 10, "*o+x#%@&=~$^"
MARKERS = (  # A circle, a square, a triangle and a diamond, each drawn from its middle.
    "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
    "m-3.2-3.2h6.4v6.4h-6.4z",
    "m0-4.5l4.2 7.5h-8.4z",
    "m0-4.5l4.5 4.5l-4.5 4.5l-4.5-4.5z",
)
MARKED = ("dots", "points")


class Guide(NamedTuple):
    """A level to compare the lines with."""

    label: str
    y: float


def thinned(xs: Sequence[float], ys: Sequence[float], most: int = MOST_POINTS, log: bool = False) -> list[Point]:
    """Keep few enough points to draw, without losing a peak, a dip or either end. For a `log` axis, stretches grow.

    >>> thinned(range(8), [5, 9, 5, 5, 5, 1, 5, 5], most=2)
    [(0, 5), (1, 9), (5, 1), (7, 5)]
    """
    length = min(len(xs), len(ys))
    kept: Sequence[int] = range(length)
    if length > most:
        begins: Iterable[int] = range(0, length, ceil(2 * length / most))
        if log:
            begins = sorted({int(length ** (2 * place / most)) - 1 for place in range(most // 2)})
        ends = {0, length - 1}
        for begin, end in pairwise([*begins, length]):
            piece = list(ys[begin:end])
            ends |= {begin + piece.index(min(piece)), begin + piece.index(max(piece))}
        kept = sorted(ends)
    return [(xs[index], ys[index]) for index in kept if isfinite(xs[index]) and abs(ys[index]) < 1e300]


class Chart(Picture):
    """Lines against shared axes. Give it curves, or a dictionary from each line's name to its numbers.

    A line's numbers are a curve, a list of ys, `(xs, ys)`, or a dictionary from x to y. A scale is "linear", "log"
    or "log2". Past twelve lines, or six with no names, they are drawn thin and alike, as a crowd.

    >>> Chart({"steps": [90, 40, 13]}, "episode", "steps", guides={"best": 13}, y_limits=(0, 50)).sentence()
    'A chart of steps against episode. The line goes from 90 to 13. A guide shows best.'
    """

    def __init__(
        self,
        series: Any,
        x_label: str = "",
        y_label: str = "",
        guides: Sequence[Guide] | Mapping[str, float] = (),
        caption: str = "",
        size: tuple[int, int] = (520, 260),
        *,
        title: str = "",
        x_limits: Limits | None = None,
        y_limits: Limits | None = None,
        x_scale: str = "linear",
        y_scale: str = "linear",
        **mistaken: Never,
    ) -> None:
        refuse_options(mistaken)
        self.series, self.x_label, self.y_label = curves_in(series), x_label, y_label
        self.title, self.caption, self.size = title, caption, size
        self.guides = [Guide(*level) for level in levels_in(guides)]
        self.x_scale, self.y_scale = check_word("x_scale", x_scale, SCALES), check_word("y_scale", y_scale, SCALES)
        self.x_limits = check_limits("x_limits", x_limits, x_scale)
        self.y_limits = check_limits("y_limits", y_limits, y_scale)
        are_named = len({curve.name for curve in self.series}) == len(self.series)
        self.crowd = len(self.series) > (len(SERIES) if are_named else MOST_UNNAMED)

    def resized(self, size: tuple[int, int]) -> "Chart":
        """The same chart, with another width and height."""
        chart = copy(self)
        chart.size = size
        vars(chart).pop("axes", None)
        return chart

    def records(self) -> Iterator[Record]:
        for name, xs, ys, low, high, _ in self.series:
            for place, (x, y) in enumerate(zip(xs, ys, strict=False)):
                band = (None, None) if low is None or high is None else (low[place], high[place])
                yield {"line": name, "x": x, "y": y, "low": band[0], "high": band[1]}

    def _drawn(self, xs: Sequence[float], ys: Sequence[float], look: str) -> list[Point]:
        """The points to draw. Of those beyond the sides, only the nearest on each side is kept."""
        low, high = self.x_limits
        first = 0 if low is None else max(0, sum(x < low for x in xs) - 1)
        end = len(xs) if high is None else sum(x <= high for x in xs) + 1
        most, is_log = MOST_POINTS // 3 if self.crowd else MOST_POINTS, self.x_scale != "linear"
        points = [point for point in thinned(xs[first:end], ys[first:end], most, is_log) if point[0] > 0 or not is_log]
        if look == "steps" and points:
            corners = [(((x + next_x) / 2, y), ((x + next_x) / 2, up)) for (x, y), (next_x, up) in pairwise(points)]
            return [points[0], *(corner for pair in corners for corner in pair), points[-1]]
        return points

    @cached_property
    def points(self) -> list[list[Point]]:
        """The points that are drawn for each line."""
        return [self._drawn(curve.xs, curve.ys, curve.look) for curve in self.series]

    @cached_property
    def bands(self) -> list[list[Point]]:
        """The outline of each line's band."""
        return [self._band(curve) for curve in self.series]

    def _band(self, curve: Curve) -> list[Point]:
        _, xs, ys, low, high, look = curve
        if low is None or high is None:
            return []
        bottom, top = self.y_limits
        if bottom is not None and top is not None:
            # Where a line has blown up far beyond the chart, its band would paint a stripe from top to bottom.
            far = [not bottom - (top - bottom) <= y <= top + (top - bottom) for y in ys]
            low, high = (
                [y if out else each for y, out, each in zip(ys, far, edge, strict=False)] for edge in (low, high)
            )
        return self._drawn(xs, high, look) + self._drawn(xs, low, look)[::-1]

    @cached_property
    def axes(self) -> tuple[Axis, Axis]:
        """The x axis and the y axis."""
        every = [point for points in self.points for point in points]
        ys = [y for _, y in every] + [guide.y for guide in self.guides]
        if self.y_scale == "linear":  # A band that dips towards 0 would stretch a log scale for ever.
            least = 0 if min(ys, default=0) >= 0 else -inf  # Nor does a band alone take the axis below 0.
            ys += [max(least, y) for band in self.bands for _, y in band]
        if not every:
            ys.append(0)
        return (
            axis_within([x for x, _ in every], self.x_limits, self.x_scale, self.size[0] // 80, widen=False),
            axis_within(ys, self.y_limits, self.y_scale, 4, widen=True),
        )

    def _shares(self, points: list[Point]) -> list[Point]:
        across, up = self.axes
        return [(across.share(x), up.share(y)) for x, y in points]

    @cached_property
    def _is_jagged(self) -> bool:
        """Whether the lines are means that shake too much for dashes to be seen. Then markers tell them apart."""
        if self.crowd or len(self.series) < 2 or not any(self.bands):
            return False
        heights = ([min(1, max(0, y)) for _, y in self._shares(points)] for points in self.points)
        return any(sum(abs(after - before) for before, after in pairwise(ys)) > 5 for ys in heights)

    def _guides_inside(self) -> list[Guide]:
        return [guide for guide in self.guides if is_inside((0, self.axes[1].share(guide.y)))]

    def sentence(self) -> str:
        measure = self.y_label or phrase("values")
        if self.x_label:
            said = [phrase("A chart of {up} against {across}.", up=measure, across=self.x_label)]
        else:
            said = [phrase("A chart of {up}.", up=measure)]
        if self.title:
            said.insert(0, f"{self.title}.")
        drawn = [(series.name, points) for series, points in zip(self.series, self.points, strict=True) if points]
        if not drawn:
            said.append(phrase("It is empty so far."))
        elif self.crowd:
            ends = [points[-1][1] for _, points in drawn]
            said.append(
                plural(
                    "Its {n} line ends between {low} and {high}.",
                    "Its {n} lines end between {low} and {high}.",
                    len(drawn),
                    low=number(min(ends)),
                    high=number(max(ends)),
                )
            )
        else:
            message = (
                deferred("{name} goes from {first} to {last}.")
                if len(drawn) > 1
                else deferred("The line goes from {first} to {last}.")
            )
            said += [
                phrase(message, name=name, first=number(line[0][1]), last=number(line[-1][1])) for name, line in drawn
            ]
        return " ".join(said + [phrase("A guide shows {label}.", label=guide.label) for guide in self.guides])

    def parts(self) -> list[Line]:
        if not any(self.points):
            return wrapped(self.sentence()) + wrapped(self.caption)
        across, up = self.axes
        gaps = max(1, len(up.ticks) - 1)
        rows = gaps * max(1, round(TEXT_ROWS / gaps))
        plot = [[Part(" ")] * TEXT_COLUMNS for _ in range(rows + 1)]
        for guide in self._guides_inside():
            plot[round(up.share(guide.y) * rows)] = [Part("-", "quiet")] * TEXT_COLUMNS
        key = []
        for index, (curve, points) in enumerate(zip(self.series, self.points, strict=True)):
            sign = Part(".", "series-0") if self.crowd else Part(TEXT_SIGNS[index], f"series-{index}")
            shares = self._shares(points)
            pieces = [[each] for each in shares if is_inside(each)] if curve.look == "points" else clipped_line(shares)
            for piece in pieces:
                for column, y in column_means([(x * (TEXT_COLUMNS - 1), y) for x, y in piece]).items():
                    plot[round(y * rows)][column] = sign
            if len(self.series) > 1 and not self.crowd:
                key.append([sign, Part(f" {curve.name}")])
        labels = {round(up.share(tick) * rows): up.label(tick) for tick in up.ticks}
        margin = max(map(len, labels.values()))
        lines = wrapped(self.title, "bold") + wrapped(self.y_label, "bold")
        lines += [[Part(f"{labels.get(row, ''):>{margin}} |", "quiet"), *plot[row]] for row in range(rows, -1, -1)]
        first, last = across.label(across.low), across.label(across.high)
        name = self.x_label if across.scale == "linear" else phrase("{label} (log scale)", label=self.x_label)
        under = first + name.center(TEXT_COLUMNS - len(first) - len(last)) + last
        lines += [
            [Part(" " * margin + " +" + "-" * TEXT_COLUMNS, "quiet")],
            [Part(" " * (margin + 2) + under, "quiet")],
        ]
        key += [[Part(f"--- {guide.label}", "quiet")] for guide in self._guides_inside()]
        return [*lines, *key, *wrapped(self.caption)]

    def plot(self) -> Drawing:
        """Draw the axes, lines and key."""
        (width, height), (across, up) = self.size, self.axes
        left = 14 + 7.5 * max(3, *(len(up.label(tick)) for tick in up.ticks))
        right, top, bottom = width - 16, 30 if self.y_label else 12, height - (40 if self.x_label else 24)

        def x_at(share: float) -> float:
            return round(left + share * (right - left), 1)

        def y_at(share: float) -> float:
            return round(bottom - share * (bottom - top), 1)

        def through(shares: list[Point]) -> str:
            return "M" + " ".join(f"{x_at(x):g} {y_at(y):g}" for x, y in shares) + "h0"  # h0 shows a lone point.

        heights = {y_at(up.share(tick)): up.label(tick) for tick in up.ticks}
        places = {x_at(across.share(tick)): across.label(tick) for tick in across.ticks}
        shapes = [
            tag("path", d="".join(f"M{left} {y}H{right}" for y in heights), class_="mp-rule"),
            tag("path", d=f"M{left} {top}V{bottom}H{right}", class_="mp-axis"),
            tag("text", self.y_label, x=0, y=15, class_="mp-label" + " mp-bold" * (not self.title)),
            tag("text", self.x_label, x=(left + right) / 2, y=height - 5, class_="mp-label mp-middle"),
            *[tag("text", label, x=left - 6, y=y + 4, class_="mp-tick mp-end") for y, label in heights.items()],
            *[tag("text", label, x=x, y=bottom + 17, class_="mp-tick mp-middle") for x, label in places.items()],
        ]
        for index, band in enumerate([] if self.crowd else self.bands):
            if outline := clipped_shape(self._shares(band)):
                shapes.append(tag("path", d=through(outline), class_=f"mp-band mp-band-{index}"))
        for index, (curve, points) in enumerate(zip(self.series, self.points, strict=True)):
            shares = self._shares(points)
            spots = [(x_at(x), y_at(y)) for x, y in filter(is_inside, shares)] if curve.look in MARKED else []
            if self._is_jagged and curve.look not in MARKED:
                first, gap = len(shares) * (index + 1) // (5 * len(self.series) + 1), max(1, len(shares) // 5)
                spots = [(x_at(x), y_at(y)) for x, y in filter(is_inside, shares[first::gap])]
            shapes += self._stroke(index, "".join(map(through, clipped_line(shares))), spots)
        for guide in self._guides_inside():
            shapes.append(tag("path", d=f"M{left} {y_at(up.share(guide.y))}H{right}", class_="mp-guide"))
        title = Drawing(width, 8 * bool(self.title), tag("text", self.title, y=13, class_="mp-title"))
        key = self.key()
        if key.height == 20 and key.width + 8 * len(self.y_label) < width - 20 and self.y_label:
            shapes.append(tag("g", key.shapes, transform=f"translate({right - key.width})"))
            whole = Drawing(width, height, join(shapes))
            return stack([title, whole]) if self.title else whole
        return stack([title, Drawing(width, height, join(shapes)), key])

    def _stroke(self, index: int, path: str, spots: Sequence[Point]) -> list[Markup]:
        """One line as its `look` says, with its markers at these spots."""
        look, index = self.series[index].look, 0 if self.crowd else index
        shapes = []
        if path and look != "points":
            weight = " mp-thin" * self.crowd + " mp-jagged" * self._is_jagged
            shapes.append(tag("path", d=path, class_=f"mp-series mp-series-{index}{weight}"))
        if spots and (look in MARKED or self._is_jagged):
            markers = "".join(f"M{x:g} {y:g}{MARKERS[index % len(MARKERS)]}" for x, y in spots)
            shapes.append(tag("path", d=markers, class_=f"mp-band-{index}"))
        return shapes

    def key(self) -> Drawing:
        """Draw a sample of each line beside its name."""
        named = self.series if len(self.series) > 1 and not self.crowd else []
        shapes, x, y, widest = [], 0, 0, 0
        for index, name in enumerate([curve.name for curve in named] + [each.label for each in self._guides_inside()]):
            wide = sum(letter in "mw+%" or letter.isupper() for letter in name)
            room = 50 + round(7.6 * len(name)) + 3 * wide  # Enough for a wide stand-in font, too.
            if x and x + room > self.size[0]:
                x, y = 0, y + 20
            sample = f"M{x + 4} {y + 10}h28"
            if index < len(named):
                shapes += self._stroke(index, sample, [(x + 18, y + 10)])
            else:
                shapes.append(tag("path", d=sample, class_="mp-guide"))
            shapes.append(tag("text", name, x=x + 38, y=y + 15, class_="mp-label"))
            x += room
            widest = max(widest, x)
        return Drawing(widest, y + 20 if shapes else 0, join(shapes))

    def drawing(self) -> Drawing:
        return stack([self.plot(), draw_words([self.caption], self.size[0])])

    def html(self) -> Markup:
        width, height, shapes = self.plot()
        svg = tag(
            "svg",
            shapes,
            viewBox=f"0 0 {width:g} {height:g}",
            width=width,
            height=height,
            role="img",
            aria_label=self.sentence(),
            class_="mp-picture mp-chart",
        )
        return figure(svg, self.caption)


def column_means(points: list[Point]) -> dict[int, float]:
    """Find one height for each column of a text plot, joining up points that are far apart.

    >>> column_means([(0, 1), (0.2, 3), (2, 6)])
    {0: 2.0, 2: 6.0, 1: 4.0}
    """
    columns: dict[int, list[float]] = {}
    for x, y in points:
        columns.setdefault(round(x), []).append(y)
    means = {column: sum(ys) / len(ys) for column, ys in columns.items()}
    for (before, low), (after, high) in pairwise(sorted(means.items())):
        for column in range(before + 1, after):
            means[column] = low + (high - low) * (column - before) / (after - before)
    return means
