"""A line chart, such as a learning curve."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from math import ceil, floor, isfinite, log10
from typing import NamedTuple

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import number
from mazepup.pictures.page.picture import Drawing, Line, Part, Picture, draw_words, figure, stack, wrapped
from mazepup.pictures.page.style import SERIES

MOST_POINTS = 400  # On one line. A longer line keeps the highest and lowest point of each stretch.
TEXT_COLUMNS, TEXT_ROWS, TEXT_SIGNS = 60, 10, "*o+x#%"
Point = tuple[float, float]


class Series(NamedTuple):
    """One line. `low` and `high`, if given, are the edges of a band round it. The xs go upwards."""

    name: str
    xs: Sequence[float]
    ys: Sequence[float]
    low: Sequence[float] | None = None
    high: Sequence[float] | None = None


class Guide(NamedTuple):
    """A level to compare the lines with."""

    label: str
    y: float


class Axis(NamedTuple):
    """A range, with round numbers along it."""

    low: float
    high: float
    ticks: list[float]

    def share(self, value: float) -> float:
        """Say how far along a value is, from 0 to 1."""
        return (value - self.low) / (self.high - self.low)


def axis_for(values: Sequence[float], steps: int, widen: bool) -> Axis:
    """Choose round numbers for an axis. With `widen`, it also begins and ends on one.

    >>> axis_for([40, 930], steps=4, widen=True).ticks
    [0, 250, 500, 750, 1000]
    """
    low, high = min(values, default=0), max(values, default=1)
    if high - low <= 1e-9 * max(1, abs(high)):
        low, high = low - max(1, abs(low) / 10) * (low != 0), high + max(1, abs(high) / 10)
    power = 10 ** floor(log10((high - low) / steps))
    gap = next(
        power * size for size in (1, 2, 2.5, 5, 10, 20) if power * size * steps >= high - low and size * power != 2.5
    )
    if all(value == int(value) for value in values):
        gap = max(1, round(gap))
    first, last = (floor(low / gap), ceil(high / gap)) if widen else (ceil(low / gap), floor(high / gap))
    ticks: list[float] = [index * gap for index in range(first, last + 1)]
    return Axis(ticks[0], ticks[-1], ticks) if widen else Axis(low, high, ticks)


def thinned(xs: Sequence[float], ys: Sequence[float], most: int = MOST_POINTS) -> list[Point]:
    """Keep few enough points to draw, without losing a peak, a dip or either end.

    >>> thinned(range(8), [5, 9, 5, 5, 5, 1, 5, 5], most=2)
    [(0, 5), (1, 9), (5, 1), (7, 5)]
    """
    length = min(len(xs), len(ys))
    kept: Sequence[int] = range(length)
    if length > most:
        stretch, ends = ceil(2 * length / most), {0, length - 1}
        for begin in range(0, length, stretch):
            piece = list(ys[begin : min(length, begin + stretch)])
            ends |= {begin + piece.index(min(piece)), begin + piece.index(max(piece))}
        kept = sorted(ends)
    return [(xs[index], ys[index]) for index in kept if isfinite(xs[index]) and abs(ys[index]) < 1e300]


def tick_label(value: float) -> str:
    """Write a number on an axis.

    >>> [tick_label(value) for value in (0.25, 1000, 25000, 3e6)]
    ['0.25', '1000', '25k', '3M']
    """
    for size, letter in ((1e6, "M"), (1e3, "k")):
        if max(size, 1e4) <= abs(value) < 1e9:
            return number(value / size, 1) + letter
    return number(value, 4)


class Chart(Picture):
    """Lines against shared axes. Past six lines, they are drawn thin and alike, as a crowd."""

    def __init__(
        self,
        series: Sequence[Series],
        x_label: str = "",
        y_label: str = "",
        guides: Sequence[Guide] = (),
        caption: str = "",
        size: tuple[int, int] = (520, 260),
    ) -> None:
        self.series, self.x_label, self.y_label, self.caption, self.size = series, x_label, y_label, caption, size
        self.guides = [guide for guide in guides if isfinite(guide.y)]
        self.crowd = len(series) > len(SERIES)

    @cached_property
    def points(self) -> list[list[Point]]:
        """The points that are drawn for each line."""
        most = MOST_POINTS // 3 if self.crowd else MOST_POINTS
        return [thinned(series.xs, series.ys, most) for series in self.series]

    @cached_property
    def bands(self) -> list[list[Point]]:
        """The outline of each line's band."""
        return [
            [] if low is None or high is None else thinned(xs, high) + thinned(xs, low)[::-1]
            for _, xs, _, low, high in self.series
        ]

    @cached_property
    def axes(self) -> tuple[Axis, Axis]:
        """The x axis and the y axis."""
        every = [point for points in self.points + self.bands for point in points]
        ys = [y for _, y in every] + [guide.y for guide in self.guides]
        if not every:
            ys.append(0)
        return axis_for([x for x, _ in every], self.size[0] // 80, widen=False), axis_for(ys, 4, widen=True)

    def sentence(self) -> str:
        measure = self.y_label or phrase("values")
        if self.x_label:
            said = [phrase("A chart of {up} against {across}.", up=measure, across=self.x_label)]
        else:
            said = [phrase("A chart of {up}.", up=measure)]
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
        rows = (len(up.ticks) - 1) * max(1, round(TEXT_ROWS / (len(up.ticks) - 1)))
        plot = [[Part(" ")] * TEXT_COLUMNS for _ in range(rows + 1)]
        for guide in self.guides:
            plot[round(up.share(guide.y) * rows)] = [Part("-", "quiet")] * TEXT_COLUMNS
        key = []
        for index, points in enumerate(self.points):
            sign = Part(".", "series-0") if self.crowd else Part(TEXT_SIGNS[index], f"series-{index}")
            for column, y in column_means([(across.share(x) * (TEXT_COLUMNS - 1), y) for x, y in points]).items():
                plot[round(up.share(y) * rows)][column] = sign
            if len(self.series) > 1 and not self.crowd:
                key.append([sign, Part(f" {self.series[index].name}")])
        labels = {round(up.share(tick) * rows): tick_label(tick) for tick in up.ticks}
        margin = max(map(len, labels.values()))
        lines = wrapped(self.y_label, "bold")
        lines += [[Part(f"{labels.get(row, ''):>{margin}} |", "quiet"), *plot[row]] for row in range(rows, -1, -1)]
        first, last = tick_label(across.low), tick_label(across.high)
        under = first + self.x_label.center(TEXT_COLUMNS - len(first) - len(last)) + last
        lines += [
            [Part(" " * margin + " +" + "-" * TEXT_COLUMNS, "quiet")],
            [Part(" " * (margin + 2) + under, "quiet")],
        ]
        return [*lines, *key, *[[Part(f"--- {guide.label}", "quiet")] for guide in self.guides], *wrapped(self.caption)]

    def plot(self) -> Drawing:
        """Draw the axes, lines and key."""
        (width, height), (across, up) = self.size, self.axes
        left = 14 + 7.5 * max(3, *(len(tick_label(tick)) for tick in up.ticks))
        right, top, bottom = width - 16, 30 if self.y_label else 12, height - (40 if self.x_label else 24)

        def x_at(x: float) -> float:
            return round(left + across.share(x) * (right - left), 1)

        def y_at(y: float) -> float:
            return round(bottom - up.share(y) * (bottom - top), 1)

        def through(points: list[Point]) -> str:
            return "M" + " ".join(f"{x_at(x):g} {y_at(y):g}" for x, y in points) + "h0"  # h0 shows a lone point.

        shapes = [
            tag("path", d="".join(f"M{left} {y_at(tick)}H{right}" for tick in up.ticks), class_="mp-rule"),
            tag("path", d=f"M{left} {top}V{bottom}H{right}", class_="mp-axis"),
            tag("text", self.y_label, x=0, y=15, class_="mp-label mp-bold"),
            tag("text", self.x_label, x=(left + right) / 2, y=height - 5, class_="mp-label mp-middle"),
            *[tag("text", tick_label(y), x=left - 6, y=y_at(y) + 4, class_="mp-tick mp-end") for y in up.ticks],
            *[tag("text", tick_label(x), x=x_at(x), y=bottom + 17, class_="mp-tick mp-middle") for x in across.ticks],
        ]
        for index, (points, band) in enumerate(zip(self.points, self.bands, strict=True)):
            if band and not self.crowd:
                shapes.append(tag("path", d=through(band), class_=f"mp-band mp-band-{index}"))
            if points:
                look = "mp-series-0 mp-thin" if self.crowd else f"mp-series-{index}"
                shapes.append(tag("path", d=through(points), class_=f"mp-series {look}"))
        shapes += [tag("path", d=f"M{left} {y_at(guide.y)}H{right}", class_="mp-guide") for guide in self.guides]
        key = self.key()
        if key.height == 20 and key.width + 8 * len(self.y_label) < width - 20 and self.y_label:
            return Drawing(
                width, height, join(shapes, tag("g", key.shapes, transform=f"translate({right - key.width})"))
            )
        return stack([Drawing(width, height, join(shapes)), key])

    def key(self) -> Drawing:
        """Draw a sample of each line beside its name."""
        named = self.series if len(self.series) > 1 and not self.crowd else []
        entries = [(series.name, f"mp-series mp-series-{index}") for index, series in enumerate(named)]
        shapes, x, y, widest = [], 0, 0, 0
        for name, look in entries + [(guide.label, "mp-guide") for guide in self.guides]:
            room = 50 + round(7.6 * len(name))  # Enough for a wide stand-in font, too.
            if x and x + room > self.size[0]:
                x, y = 0, y + 20
            shapes += [
                tag("path", d=f"M{x + 4} {y + 10}h28", class_=look),
                tag("text", name, x=x + 38, y=y + 15, class_="mp-label"),
            ]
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
