"""A table of text and numbers."""

from collections.abc import Collection, Sequence

from mazepup.basics.markup import Markup, tag
from mazepup.basics.messages import phrase, plural
from mazepup.basics.words import listing, number, sentences
from mazepup.pictures.page.picture import Line, Part, Picture, figure, wrapped

MOST_ROWS = 40  # A longer sheet shows only ROWS_AT_EACH_END from its top and its bottom.
ROWS_AT_EACH_END = 10
LONGEST_CELL = 60


class Sheet(Picture):
    """Rows under headings. `bold` lists the (row, column) places to stress; plain text gives them a star.

    >>> Sheet(["action", "value"], [["up", -0.25], ["down", 1.5]], bold=[(1, 1)])
    action  value
    ------  -----
    up      -0.25
    down      1.5*
    """

    def __init__(
        self,
        header: Sequence[object],
        rows: Sequence[Sequence[object]],
        caption: str = "",
        bold: Collection[tuple[int, int]] = (),
    ) -> None:
        self.header, self.caption, self.bold, self.length = (
            [words_for(name) for name in header],
            caption,
            bold,
            len(rows),
        )
        shown: Sequence[int] = range(len(rows))
        if len(rows) > MOST_ROWS:
            shown = [*shown[:ROWS_AT_EACH_END], *shown[-ROWS_AT_EACH_END:]]
        given = {index: [*rows[index], *[None] * len(header)][: len(header)] for index in shown}
        self.cells = {index: [words_for(value) for value in row] for index, row in given.items()}
        self.numeric = [any(is_number(row[column]) for row in given.values()) for column in range(len(header))]

    def gap_before(self, row: int) -> str:
        """Say how many rows are left out just above this one, if any are."""
        skipped = row > 0 and row - 1 not in self.cells
        return plural("... {n} more row ...", "... {n} more rows ...", self.length - len(self.cells)) if skipped else ""

    def sentence(self) -> str:
        table = plural(
            "A table of {n} row, showing {headings}.",
            "A table of {n} rows, showing {headings}.",
            self.length,
            headings=listing(self.header),
        )
        return sentences(table, self.caption)

    def parts(self) -> list[Line]:
        widths = [max(map(len, column)) for column in zip(self.header, *self.cells.values(), strict=True)]

        def line(cells: Sequence[str], role: str = "", row: int = -1) -> Line:
            parts = []
            for column, (text, width) in enumerate(zip(cells, widths, strict=True)):
                bold = (row, column) in self.bold
                text = (text.rjust(width) if self.numeric[column] else text) + "*" * bold
                parts.append(Part(text.ljust(width + 2), "bold" if bold else role))
            return parts

        lines = [line(self.header, "bold"), line(["-" * width for width in widths], "quiet")]
        for row, cells in self.cells.items():
            lines += [*wrapped(self.gap_before(row), "quiet"), line(cells, row=row)]
        return lines + wrapped(self.caption)

    def html(self) -> Markup:
        kinds = ["mp-number" if numeric else None for numeric in self.numeric]
        head = [tag("th", name, scope="col", class_=kind) for name, kind in zip(self.header, kinds, strict=True)]
        body = []
        for row, cells in self.cells.items():
            if gap := self.gap_before(row):
                body.append(tag("tr", tag("td", gap, colspan=len(cells))))
            stressed = [
                tag("strong", text) if (row, column) in self.bold else text for column, text in enumerate(cells)
            ]
            body.append(tag("tr", [tag("td", text, class_=kind) for text, kind in zip(stressed, kinds, strict=True)]))
        table = tag("table", tag("thead", tag("tr", head)), tag("tbody", body))
        # A wide table scrolls, and a keyboard can only scroll what it can reach.
        return figure(tag("div", table, class_="mp-sheet", tabindex=0), self.caption)


def is_number(value: object) -> bool:
    """Say whether a value should line up on the right."""
    return isinstance(value, int | float) and not isinstance(value, bool)


def words_for(value: object) -> str:
    """Write one cell.

    >>> [words_for(value) for value in (0.12345, 12000, True, None, (0, 1))]
    ['0.123', '12000', 'yes', '', '(0, 1)']
    """
    if isinstance(value, bool):
        return phrase("yes") if value else phrase("no")
    text = "" if value is None else number(value) if isinstance(value, float) else str(value)
    return text if len(text) <= LONGEST_CELL else text[: LONGEST_CELL - 3] + "..."
