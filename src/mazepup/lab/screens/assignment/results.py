"""Shows the files that a run wrote, as charts and tables, for the student to put in a report."""

from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from mazepup.basics.markup import Child, Markup, join, table, table_row, tag
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.settings import check_word
from mazepup.basics.words import listing
from mazepup.lab.screen import Component, Event, handler
from mazepup.lab.screens.assignment.kits import zipped
from mazepup.lab.screens.assignment.sheets import Sheet
from mazepup.lab.shell.parts import part
from mazepup.lab.widgets.controls import button, fold, menu, row, tick_box, ticked_words
from mazepup.pictures.charts.lines import Chart

if TYPE_CHECKING:
    from mazepup.lab.app import App

ON_SCREEN, IN_A_REPORT = (420, 250), (640, 340)
MOST_GROUPS, MOST_TOGETHER = 300, 12
MOST_POINTS = 5000  # A longer line begins as means, or it would be a solid block.
BATCHES = (1, 10, 100, 1000)
NO_CHART = deferred("A chart needs commas between the columns, and numbers in the first column and in another.")
SHOWN_FIRST = ("history.csv", "reward")  # A file and a column, if there are such.


class Results(Component):
    """One file at a time, and its controls. Hold it as `results`."""

    def __init__(self, app: "App") -> None:
        self.app = app
        self.files: Mapping[str, bytes] = {}
        self.sheets: dict[str, Sheet] = {}  # Those that have been read.
        self.file, self.sheet = "", Sheet(b"")
        self.group, self.batch = "", 1  # With no group, there is a line for each.
        self.columns: list[str] = []
        self.is_log = self.can_be_log = self.is_comparing = False
        self.drawn = join()

    @property
    def names(self) -> list[str]:
        return [name for name in self.files if name.lower().endswith(".csv")]

    def take(self, files: Mapping[str, bytes]) -> None:
        """Show a run's files. After another run, the same things are drawn if they are still there."""
        if files is not self.files:
            self.files, self.sheets = files, {}
            first = [name for name in self.names if name.endswith(SHOWN_FIRST[0])]
            self.open(self.file if self.file in files else next(iter(first + self.names), ""))

    def sheet_of(self, file: str) -> Sheet:
        if file not in self.sheets:
            self.sheets[file] = Sheet(self.files.get(file, b""))
        return self.sheets[file]

    def open(self, file: str) -> None:
        sheet = self.sheet = self.sheet_of(file)
        fits = file == self.file and self.batch in self.batches and self.group in self.groups
        if not (fits and self.columns and set(self.columns) <= sheet.columns.keys()):
            of_its_own = [name for name in sheet.columns if sheet.keys and not sheet.is_shared(name)]
            usual = [name for name in sheet.columns if name == SHOWN_FIRST[1]] or list(sheet.columns)[:1]
            self.columns = of_its_own[:MOST_TOGETHER] or usual
            self.is_log = self.is_comparing = False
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

    @property
    def alike(self) -> list[str]:
        """The files with this one's headings, such as the same curve for each method."""
        headings = self.files[self.file].partition(b"\n")[0] + b"\n"
        return [name for name in self.names if self.files[name].startswith(headings)][:MOST_TOGETHER]

    def sources(self, column: str) -> dict[str, tuple[Sheet, str]]:
        """A sheet and a group for each line of a column, by the line's name."""
        sheet = self.sheet
        if self.is_comparing and not sheet.keys:
            sheets = {PurePosixPath(name).stem: self.sheet_of(name) for name in self.alike}
            return {name: (each, "") for name, each in sheets.items() if column in each.columns and not each.keys}
        if self.group or (sheet.keys and sheet.is_shared(column)):
            return {"": (sheet, self.group or next(iter(sheet.groups)))}
        return {group: (sheet, group) for group in sheet.groups}

    def chart(self, size: tuple[int, int]) -> Chart:
        sheet, lines = self.sheet, {}
        for column in self.columns:
            for name, (source, group) in self.sources(column).items():
                label = name if name and len(self.columns) == 1 else f"{column} {name}".strip()
                lines[label] = source.curve(column, group, self.batch)
        up = ", ".join(self.columns)
        if self.batch > 1:
            up = phrase("{columns} (mean of each {rows:,})", columns=up, rows=self.batch)
        caption = f"{', '.join(sheet.keys)} = {self.group}" if self.group else ""
        scale = "log" if self.is_log and self.can_be_log else "linear"
        return Chart(lines, sheet.across, up, caption=caption, size=size, y_scale=scale)

    def draw(self) -> None:
        values = [value for name in self.columns for value in self.sheet.columns[name] if value is not None]
        self.can_be_log = min(values, default=0) >= 0 and max(values, default=0) > 0
        self.drawn = self.chart(ON_SCREEN).html() if self.columns else join()

    @handler
    def choose(self, event: Event) -> None:
        if event.name == "file":
            self.open(check_word("file", event.value, self.names))
            return
        if event.name == "group":
            self.group = check_word("line", event.value, list(self.groups))
        elif event.name == "batch":
            self.batch = int(check_word("mean", event.value, list(map(str, self.batches))))
        elif event.name == "log":
            self.is_log = event.checked
        elif event.name == "compare":
            self.is_comparing = event.checked
        else:
            ticked = ticked_words(self.columns, event.value, event.checked)
            self.columns = [name for name in self.sheet.columns if name in ticked]
        self.draw()

    @handler
    def download(self, event: Event) -> None:
        if event.name == "all":
            self.app.download("results.zip", zipped(self.files))
        elif event.name == "file" and self.file:
            self.app.download(PurePosixPath(self.file).name, self.files[self.file])
        elif self.columns:
            words = ["compared" if self.is_comparing else PurePosixPath(self.file).stem, *self.columns, self.group]
            name = "-".join("".join(each if each.isalnum() else " " for each in " ".join(words)).split())
            self.app.download(f"{name[:80]}.svg", self.chart(IN_A_REPORT).svg())

    def controls(self) -> Markup:
        choose, sheet = "results.choose", self.sheet
        can_compare = self.columns and not sheet.keys and len(self.alike) > 1
        compare = phrase("Compare with similar files")
        files = {name: PurePosixPath(name).name for name in self.names}
        sizes = {size: plural("{n} row", "{n} rows", size) for size in self.batches}
        return row(
            menu(phrase("File"), choose, "file", files, self.file),
            menu(listing(sheet.keys), choose, "group", self.groups, self.group) if sheet.keys else None,
            menu(phrase("Mean of each"), choose, "batch", sizes, self.batch) if len(sizes) > 1 else None,
            tick_box(phrase("Log scale"), choose, self.is_log, name="log") if self.can_be_log else None,
            tick_box(compare, choose, self.is_comparing, name="compare") if can_compare else None,
        )

    def rows(self) -> Markup:
        """The top of the file, as a table."""
        headings, *rows = self.sheet.first_rows
        more = phrase("These are its first {shown} rows of {rows:,}.", shown=len(rows), rows=self.sheet.length)
        drawn = table([name or "-" for name in headings], map(table_row, rows), class_="activity-scores")
        named = {"role": "group", "aria_label": self.file}
        return join(
            tag("p", more) if len(rows) < self.sheet.length else None,
            part("rows", drawn, class_="assignment-rows", tabindex=0, **named),
        )

    def view(self) -> Child:
        choose, sheet = "results.choose", self.sheet
        downloads = row(
            button(phrase("This chart (SVG)"), "results.download", name="chart") if self.columns else None,
            button(PurePosixPath(self.file).name, "results.download", name="file") if self.file else None,
            button(phrase("All files (zip)"), "results.download", name="all"),
        )
        saving = tag("fieldset", tag("legend", phrase("Download")), downloads, class_="choices")
        if not self.columns:
            return (self.controls(), self.rows(), tag("small", phrase(NO_CHART)), saving) if self.file else saving
        boxes = [tick_box(name, choose, name in self.columns, name="column", value=name) for name in sheet.columns]
        return (
            self.drawn,
            self.controls(),
            tag("fieldset", tag("legend", phrase("Columns to draw")), row(boxes), class_="choices"),
            saving,
            fold(phrase("The numbers"), self.rows(), id="assignment-numbers"),
        )
