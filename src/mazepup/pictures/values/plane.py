"""Maps of something that depends on two numbers: its values as colours, or a policy's actions."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import ceil, isfinite
from typing import Any

from mazepup.basics.errors import BadTypeError
from mazepup.basics.messages import phrase, plural
from mazepup.basics.words import listing, number, quoted, sentences
from mazepup.pictures.grid.heat import short_number
from mazepup.pictures.page.picture import TEXT_WIDTH, Line, Part, wrapped
from mazepup.pictures.page.showable import Record
from mazepup.pictures.page.style import HEAT
from mazepup.pictures.values.sketch import LETTER, Canvas, Sketch

Place = tuple[float, float]  # (x, y).
LEFT, TOP, UNDER = 34, 44, 40  # Pixels round the squares, for labels.
MOST_TEXT_ROWS = 21


def _is_number(value: Any) -> bool:
    return hasattr(value, "__float__") and not getattr(value, "shape", None)


class Plane(Sketch):
    """Something for each (x, y). The xs go across and the ys go up. `x_names` has words to show in place of some xs."""

    def __init__(
        self,
        cells: Mapping[Any, Any],
        x_label: str = "",
        y_label: str = "",
        title: str = "",
        *,
        here: Place | None = None,
        x_names: Mapping[float, str] | None = None,
    ) -> None:
        for place in cells if isinstance(cells, Mapping) and cells else [None]:
            is_place = type(place) is tuple and len(place) == 2 and all(map(_is_number, place))
            if not is_place or not self._can_show(cells[place]):
                raise BadTypeError(
                    phrase(
                        "Give a dictionary from each (x, y) to what is there, like {example}. You gave {value}.",
                        example={(0, 0): 1.5, (0, 1): 2},
                        value=quoted(cells if place is None else {place: cells[place]}),
                    )
                )
        self.cells, self.x_label, self.y_label, self.title = dict(cells), x_label, y_label, title
        self.xs, self.ys = (sorted(set(each)) for each in zip(*cells, strict=True))
        self.here, self.x_names = here, x_names or {}

    def _can_show(self, content: Any) -> bool:
        return True

    def _sign(self, place: Place) -> str:
        """What is written on a square."""
        raise NotImplementedError

    def _level(self, place: Place) -> int | None:
        """Which of HEAT a square has."""
        raise NotImplementedError

    def _key(self) -> Sequence[tuple[int | None, str]]:
        """Levels, each with its meaning."""
        return ()

    def _x_name(self, x: float) -> str:
        return self.x_names.get(x) or number(x)

    def _where(self, place: Place) -> str:
        names = {"across": self.x_label or "x", "up": self.y_label or "y"}
        return phrase("{across} {x} and {up} {y}", x=self._x_name(place[0]), y=number(place[1]), **names)

    def records(self) -> Iterator[Record]:
        return ({"x": x, "y": y, "value": content} for (x, y), content in sorted(self.cells.items()))

    def parts(self) -> list[Line]:
        """Where it is too large, only every second or third row and column is shown."""
        width = 1 + max(map(len, [*map(self._sign, self.cells), *map(self._x_name, self.xs)]))
        margin = max(len(number(y)) for y in self.ys)
        every = max(ceil(len(self.xs) / ((TEXT_WIDTH - margin - 2) // width)), ceil(len(self.ys) / MOST_TEXT_ROWS))
        xs, lines = self.xs[::every], wrapped(self.title, "bold") + wrapped(self.y_label, "quiet")
        for y in reversed(self.ys[::every]):
            line = [Part(f"{number(y):>{margin}} |", "quiet")]
            for place in ((x, y) for x in xs):
                sign, level = (self._sign(place), self._level(place)) if place in self.cells else ("", None)
                role = "focus" if place == self.here else "" if level is None else f"heat-{level}"
                line.append(Part(sign.rjust(width), role))
            lines.append(line)
        under = ["+" + "-" * width * len(xs), " " + "".join(self._x_name(x).rjust(width) for x in xs)]
        under += [self.x_label.center(width * len(xs) + 1)] * bool(self.x_label)
        return lines + [[Part(" " * (margin + 1) + text, "quiet")] for text in under]

    def sketch(self) -> Canvas:
        signs = {place: self._sign(place) for place in self.cells}
        longest, columns, rows = max(map(len, signs.values())), len(self.xs), len(self.ys)
        high = min(17, 315 / rows)
        size = round(min(12, 0.7 * high))
        wide = max(min(24, 315 / columns), longest * size * LETTER + (3 if longest < 3 else 9))
        if size < 9 or wide * columns > 460:  # There is no room to write on the squares.
            signs, wide = {}, min(24, 315 / columns)
        left = max(LEFT, 10 + 13 * LETTER * max(len(number(y)) for y in self.ys))
        top = TOP - 22 * (not self.title)
        bottom = top + rows * high
        canvas = Canvas(left + columns * wide + 12, bottom + UNDER)
        lefts = {x: left + place * wide for place, x in enumerate(self.xs)}
        tops = {y: bottom - (place + 1) * high for place, y in enumerate(self.ys)}
        gap = 1 if signs else -0.3
        for place in sorted(self.cells, key=lambda place: self._level(place) or -1):
            x, y, level = lefts[place[0]], tops[place[1]], self._level(place)
            canvas.box(x, y, wide - gap, high - gap, "floor" if level is None else f"heat-{level}")
            canvas.write(signs.get(place, ""), x + (wide - gap) / 2, y + (high - gap) / 2, size=size)
        if self.here in self.cells and self.here:
            canvas.box(lefts[self.here[0]] - 1, tops[self.here[1]] - 1, wide + 1, high + 1, edge="ink")
        for x in _spaced(self.xs, wide, 6 + 13 * LETTER * max(map(len, map(self._x_name, self.xs)))):
            canvas.write(self._x_name(x), lefts[x] + wide / 2, bottom + 11, look="quiet")
        for y in _spaced(self.ys, high, 16):
            canvas.write(number(y), left - 6, tops[y] + high / 2, "end", look="quiet")
        canvas.write(self.x_label, left + columns * wide / 2, bottom + 30, size=14)
        canvas.write(self.y_label, 0, top - 12, "start", 14)
        self._finish(canvas, left, self._key() if not signs or self._needs_key() else ())
        return canvas

    def _needs_key(self) -> bool:
        return False

    def _finish(self, canvas: Canvas, left: float, key: Sequence[tuple[int | None, str]]) -> None:
        """Add the title, and a key underneath."""
        canvas.write(self.title, 0, 9, "start", 15, look="bold")
        canvas.width = max(canvas.width, 15 * LETTER * len(self.title))
        x = canvas.width
        for level, meaning in key:
            if x + (room := 30 + 13 * LETTER * len(meaning)) > canvas.width + 10:
                x, canvas.height = left, canvas.height + 20
            canvas.box(x, canvas.height - 16, 14, 14, "floor" if level is None else f"heat-{level}")
            canvas.write(meaning, x + 18, canvas.height - 9, "start")
            x += room


def _spaced(ticks: Sequence[float], each: float, room: float) -> Iterable[float]:
    """Every tick, or every second, fifth or tenth one, so that each has enough room."""
    return ticks[:: next((every for every in (1, 2, 5) if every * each >= room), 10 * ceil(room / each / 10))]


class HeatMap(Plane):
    """A number for each (x, y), as a colour. Where there is room, the number is written too.

    >>> HeatMap({(0, 0): 1, (1, 0): 2.5, (0, 1): -3, (1, 1): 4}, "dogs", "cats").sentence()
    'The values go from -3, at dogs 0 and cats 1, to 4, at dogs 1 and cats 1.'
    """

    def __init__(self, *what: Any, limits: tuple[float, float] | None = None, **options: Any) -> None:
        super().__init__(*what, **options)
        self.finite = {place: float(value) for place, value in self.cells.items() if isfinite(value)}
        numbers = [*self.finite.values(), *(limits or ())] or [0.0]  # Limits only widen, so that nothing is cut off.
        self.low, self.high = min(numbers), max(numbers)

    def _can_show(self, content: Any) -> bool:
        return _is_number(content)

    def _share(self, value: float) -> float:
        """How far a value is from the lowest to the highest."""
        return (value / 2 - self.low / 2) / (self.high / 2 - self.low / 2) if self.high > self.low else 0.0

    def _sign(self, place: Place) -> str:
        return short_number(self.cells[place])

    def _level(self, place: Place) -> int | None:
        return round((len(HEAT) - 1) * self._share(self.finite[place])) if place in self.finite else None

    def _key(self) -> Sequence[tuple[int | None, str]]:
        top = len(HEAT) - 1
        levels = range(0, top + 1, 3) if self.high > self.low else [0]
        return [(level, short_number(self.low + (self.high - self.low) * level / top)) for level in levels]

    def sentence(self) -> str:
        title = f"{self.title}." * bool(self.title)
        if len(set(self.finite.values())) < 2:
            values = listing(sorted(set(map(number, self.cells.values()))), "or")
            return sentences(title, phrase("Every value is {value}.", value=values))
        lowest, highest = (pick(self.finite, key=self.finite.__getitem__) for pick in (min, max))
        told = phrase(
            "The values go from {low}, at {lowest}, to {high}, at {highest}.",
            low=number(self.finite[lowest]),
            lowest=self._where(lowest),
            high=number(self.finite[highest]),
            highest=self._where(highest),
        )
        return sentences(title, told)


class PolicyMap(Plane):
    """The action for each (x, y), as a colour and a sign. `signs` gives each action's, in the order of the colours.

    >>> PolicyMap({(0, 0): "hit", (1, 0): "hit", (0, 1): "stick", (1, 1): "hit"})
    1 | s h
    0 | h h
      +----
        0 1
    h hit   s stick
    """

    def __init__(self, *what: Any, signs: Mapping[Any, str] | None = None, **options: Any) -> None:
        super().__init__(*what, **options)
        names = sorted({action for action in self.cells.values() if action is not None}, key=str)
        letters = len({str(name)[:1] for name in names}) == len(names)
        self.signs = signs or {name: str(name)[:1] if letters else str(place) for place, name in enumerate(names)}
        steps = max(1, len(self.signs) - 1)
        self.levels = {name: round((len(HEAT) - 1) * place / steps) for place, name in enumerate(self.signs)}

    def _sign(self, place: Place) -> str:
        return self.signs.get(self.cells[place], "?")

    def _level(self, place: Place) -> int | None:
        return self.levels.get(self.cells[place])

    def _needs_key(self) -> bool:
        """Not where the signs are the amounts in the actions' names."""
        return len(self.signs) <= 6 or not all(sign.lstrip("-").isdigit() for sign in self.signs.values())

    def _key(self) -> Sequence[tuple[int | None, str]]:
        used = set(self.cells.values())
        named = [(self.levels[name], f"{sign} {name}") for name, sign in self.signs.items() if name in used]
        return [*named, *[(None, "? " + phrase("a tie"))] * (None in used)]

    def parts(self) -> list[Line]:
        return super().parts() + wrapped("   ".join(words for _, words in self._key()) * self._needs_key(), "quiet")

    def sentence(self) -> str:
        counts = Counter(phrase("a tie") if action is None else action for action in self.cells.values())
        each = [
            plural("{action} in {n} state", "{action} in {n} states", count, action=action)
            for action, count in counts.most_common(4)
        ]
        if len(counts) > len(each):
            told = phrase("The commonest actions are {counts}.", counts=listing(each))
        else:
            told = phrase("The actions are {counts}.", counts=listing(each))
        return sentences(f"{self.title}." * bool(self.title), told)
