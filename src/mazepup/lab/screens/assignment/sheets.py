"""Reads any CSV file that a kit writes as lines to draw. Its first column goes across."""

import csv
import io
from collections.abc import Mapping, Sequence
from math import fsum, isfinite

from mazepup.pictures.charts.curve import Curve

MOST_COLUMNS, MOST_ROWS_SHOWN = 40, 200


def numbers_in(cells: Sequence[str]) -> list[float | None] | None:
    """Read a column, with None for each gap. A column with words in it, or with nothing, has no numbers."""
    try:
        numbers = [number if cell and isfinite(number := float(cell)) else None for cell in cells]
    except ValueError:
        return None
    return numbers if any(number is not None for number in numbers) else None


def in_batches(values: Sequence[float], size: int) -> Sequence[float]:
    """The mean of each so many values.

    >>> in_batches([1, 3, 5, 9, 4], 2)
    [2.0, 7.0, 4.0]
    """
    batches = (values[start : start + size] for start in range(0, len(values), size))
    return values if size == 1 else [fsum(value / len(batch) for value in batch) for batch in batches]


class Sheet:
    r"""One CSV file. If its first column repeats, the next few say which line a row is on: they are its `keys`.

    >>> sheet = Sheet(b"episode,state,value\n1,a,0\n1,b,5\n2,a,1\n2,b,7\n")
    >>> sheet.keys, sheet.curve("value", "b").ys
    (['state'], [5.0, 7.0])
    """

    def __init__(self, data: bytes) -> None:
        try:
            headings, *rows = filter(None, csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))
        except (ValueError, csv.Error):
            headings, rows = [], []
        self.length, self.first_rows = len(rows), [row[:MOST_COLUMNS] for row in [headings, *rows[:MOST_ROWS_SHOWN]]]
        if any(len(each) != len(headings) for each in rows):
            rows = []
        cells = dict(zip(headings[:MOST_COLUMNS], zip(*rows, strict=True), strict=False))
        numbers = {name: found for name, column in cells.items() if (found := numbers_in(column))}
        self.across = next(iter(cells), "")
        self.xs = numbers.pop(self.across, [])
        self.keys = self._keys(cells) if self.xs else []
        self.columns = {name: column for name, column in numbers.items() if self.xs and name not in self.keys}
        self.groups: dict[str, list[int]] = {} if self.keys else {"": list(range(len(self.xs)))}
        for place, key in enumerate(zip(*(cells[name] for name in self.keys), strict=True)):
            self.groups.setdefault(", ".join(key), []).append(place)
        self.longest = max(map(len, self.groups.values()))

    def _keys(self, cells: Mapping[str, Sequence[str]]) -> list[str]:
        """The columns that tell apart the rows with the same first cell, and any next ones that they settle."""

        def kinds(*names: str) -> int:
            return len(set(zip(*(cells[name] for name in names), strict=True)))

        keys: list[str] = []
        for name in list(cells)[1:-1]:
            told_apart = kinds(self.across, *keys)
            if told_apart == len(self.xs) and not (keys and kinds(*keys, name) == kinds(*keys) < len(self.xs)):
                break
            if keys or kinds(self.across, name) > told_apart:
                keys.append(name)
        return keys if keys and kinds(self.across, *keys) == len(self.xs) else []

    def is_shared(self, column: str) -> bool:
        """Whether every line would be the same in this column."""
        return len(set(zip(self.xs, self.columns[column], strict=True))) == len(set(self.xs))

    def curve(self, column: str, group: str = "", batch: int = 1) -> Curve:
        """One line, with a point for the mean of each `batch` rows."""
        pairs = ((self.xs[place], self.columns[column][place]) for place in self.groups[group])
        points = sorted((x, y) for x, y in pairs if x is not None and y is not None)
        xs, ys = in_batches([x for x, _ in points], batch), in_batches([y for _, y in points], batch)
        return Curve("", xs, ys, look="dots" if len(xs) <= 20 else "line")
