"""Charts of whatever CSV files a kit writes. The first column goes across, and the student picks what goes up."""

import csv
import io
from collections.abc import Mapping, Sequence
from math import fsum, isfinite
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.settings import check_word
from mazepup.basics.words import listing
from mazepup.lab.screen import Component, Event, handler
from mazepup.lab.widgets.controls import button, menu, row, tick_box, ticked_words
from mazepup.pictures.charts.curve import Curve
from mazepup.pictures.charts.lines import Chart

if TYPE_CHECKING:
    from mazepup.lab.app import App

ON_SCREEN, IN_A_REPORT = (420, 250), (640, 340)
MOST_COLUMNS, MOST_GROUPS, MOST_TOGETHER = 40, 300, 12
MOST_POINTS = 5000  # A longer line begins as means, or it would be a solid block.
BATCHES = (1, 10, 100, 1000)
NOTHING = deferred(
    "This file has nothing to draw. A chart needs a row of headings, then rows of the same length, "
    "with commas between their numbers."
)
SHOWN_FIRST = ("history.csv", "reward")  # A file and a column, if there are such.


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
        if any(len(each) != len(headings) for each in rows):
            rows = []
        cells = dict(zip(headings[:MOST_COLUMNS], zip(*rows, strict=True), strict=False))
        numbers = {name: found for name, column in cells.items() if (found := numbers_in(column))}
        first = next(iter(cells), "")
        self.across = first if first in numbers else ""
        self.xs: Sequence[float | None] = numbers.pop(first) if self.across else range(1, len(rows) + 1)
        self.keys = self._keys(cells) if self.across else []
        self.columns = {name: column for name, column in numbers.items() if name not in self.keys}
        self.groups: dict[str, list[int]] = {} if self.keys else {"": list(range(len(rows)))}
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


class Charts(Component):
    """One chart at a time, and its controls. Hold it as `charts`."""

    def __init__(self, app: "App") -> None:
        self.app = app
        self.files: Mapping[str, bytes] = {}
        self.file, self.sheet = "", Sheet(b"")
        self.group, self.batch = "", 1  # With no group, there is a line for each.
        self.columns: list[str] = []
        self.drawn = join()

    @property
    def names(self) -> list[str]:
        return [name for name in self.files if name.lower().endswith(".csv")]

    def take(self, files: Mapping[str, bytes]) -> None:
        """Show a run's files. After another run, the same things are drawn if they are still there."""
        if files is not self.files:
            self.files = files
            first = [name for name in self.names if name.endswith(SHOWN_FIRST[0])]
            self.open(self.file if self.file in files else next(iter(first + self.names), ""))

    def open(self, file: str) -> None:
        sheet = self.sheet = Sheet(self.files.get(file, b""))
        fits = file == self.file and self.batch in self.batches and self.group in self.groups
        if not (fits and self.columns and set(self.columns) <= sheet.columns.keys()):
            of_its_own = [name for name in sheet.columns if sheet.keys and not sheet.is_shared(name)]
            usual = [name for name in sheet.columns if name == SHOWN_FIRST[1]] or list(sheet.columns)[:1]
            self.columns = of_its_own[:MOST_TOGETHER] or usual
            self.batch = next((size for size in BATCHES if sheet.longest <= size * MOST_POINTS), BATCHES[-1])
            self.group = "" if len(self.columns) == 1 and "" in self.groups else next(iter(sheet.groups))
        self.file = file
        self.draw()

    @property
    def groups(self) -> dict[str, str]:
        """What can be chosen from the sheet's lines."""
        every = {"": phrase("All")} if len(self.sheet.groups) <= MOST_TOGETHER else {}
        return every | {name: name for name in list(self.sheet.groups)[:MOST_GROUPS] if name}

    @property
    def batches(self) -> list[int]:
        return [size for size in BATCHES if size == 1 or 5 * size <= self.sheet.longest]

    def chart(self, size: tuple[int, int]) -> Chart:
        sheet, lines = self.sheet, {}
        for column in self.columns:
            groups = [self.group] if self.group else list(sheet.groups)
            groups = groups[:1] if len(groups) > 1 and sheet.is_shared(column) else groups
            for group in groups:
                name = " ".join([column] * (len(self.columns) > 1 or len(groups) == 1) + [group] * (len(groups) > 1))
                lines[name] = sheet.curve(column, group, self.batch)
        up = ", ".join(self.columns)
        if self.batch > 1:
            up = phrase("{columns} (mean of each {rows:,})", columns=up, rows=self.batch)
        caption = f"{', '.join(sheet.keys)} = {self.group}" if self.group else ""
        return Chart(lines, sheet.across or phrase("row"), up, caption=caption, size=size)

    def draw(self) -> None:
        self.drawn = self.chart(ON_SCREEN).html() if self.columns else tag("p", phrase(NOTHING))

    @handler
    def choose(self, event: Event) -> None:
        if event.name == "file":
            self.open(check_word("file", event.value, self.names))
            return
        if event.name == "group":
            self.group = check_word("line", event.value, list(self.groups))
        elif event.name == "batch":
            self.batch = int(check_word("mean", event.value, list(map(str, self.batches))))
        else:
            ticked = ticked_words(self.columns, event.value, event.checked)
            self.columns = [name for name in self.sheet.columns if name in ticked]
        self.draw()

    @handler
    def download(self) -> None:
        if self.columns:
            words = [PurePosixPath(self.file).stem, *self.columns, self.group]
            name = "-".join("".join(each if each.isalnum() else " " for each in " ".join(words)).split())
            self.app.download(f"{name[:80]}.svg", self.chart(IN_A_REPORT).svg())

    def controls(self) -> Markup:
        choose, sheet = "charts.choose", self.sheet
        files = {name: PurePosixPath(name).name for name in self.names}
        sizes = {size: plural("{n} row", "{n} rows", size) for size in self.batches}
        return row(
            menu(phrase("File"), choose, "file", files, self.file),
            menu(listing(sheet.keys), choose, "group", self.groups, self.group) if sheet.keys else None,
            menu(phrase("Mean of each"), choose, "batch", sizes, self.batch) if len(sizes) > 1 else None,
        )

    def view(self) -> Child:
        if not self.names:
            return None
        boxes = [tick_box(name, "charts.choose", name in self.columns, value=name) for name in self.sheet.columns]
        return (
            self.drawn,
            self.controls(),
            tag("fieldset", tag("legend", phrase("Columns to draw")), row(boxes), class_="choices") if boxes else None,
            row(button(phrase("Download this chart (SVG)"), "charts.download", off=not self.columns)),
        )
