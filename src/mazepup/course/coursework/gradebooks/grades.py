"""What every gradebook is made from."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from mazepup.basics.words import listing, number, quoted
from mazepup.course.coursework.inbox.archive import Receipt
from mazepup.course.coursework.students.headings import Row, kind_of, plain
from mazepup.course.coursework.students.roster import Student
from mazepup.pictures.page.showable import spreadsheet_cell


class Item(NamedTuple):
    """The assignment, as a gradebook knows it."""

    title: str
    out_of: float
    column: str = ""  # Its title on the platform, if the user has given one.


class Grade(NamedTuple):
    """One student's result. There is no `total` while a mark is open."""

    student: Student
    total: float | None
    handed_in: bool = True
    receipt: Receipt | None = None
    page: bytes = b""


class Book(NamedTuple):
    """A file to import, and `words` about it. With no `text`, the words say what it needs."""

    words: str
    text: str = ""
    key: str = ""  # What the platform knows a student by.
    students: frozenset[str] = frozenset()


def cell_of(row: Row, kind: str) -> str:
    """The cell under the first heading of a kind in headings.toml, or ""."""
    return next((cell for top, cell in row if kind_of(top) == kind), "")


def usable(keys: Mapping[str, str]) -> dict[str, str]:
    """Of each student's key, those that can be written as they are, and that nobody else has."""
    holders = Counter(key.casefold() for key in keys.values())
    return {student: key for student, key in keys.items() if key and _safe(key) == key and holders[key.casefold()] == 1}


def own_columns(rows: Iterable[Row], pattern: re.Pattern[str], titles: Sequence[str]) -> list[re.Match[str]]:
    """The roster's headings for the first of these titles that has any. The `pattern` finds a heading's title."""
    columns = list(filter(None, map(pattern.fullmatch, dict.fromkeys(top for row in rows for top, _ in row))))
    for title in titles:
        found = [column for column in columns if plain(title) in (plain(column["title"]), plain(column[0]))]
        if found:
            return found
    return []


def needing_a_choice(columns: Sequence[re.Match[str]]) -> Book:
    """No file, because several columns have the same title."""
    return Book(f"--column with {listing((quoted(column[0], 200) for column in columns), 'or')}")


def mark_text(grade: Grade, item: Item, out_of: float) -> str:
    """A total as a share of `out_of`, with a decimal point."""
    assert grade.total is not None
    return number(round(grade.total * out_of / (item.out_of or 1), 3))


def about_marks(item: Item, out_of: float) -> str:
    """Say what the marks in a file are out of.

    >>> about_marks(Item("Maze", 100), 20)
    'Marks are scaled from 100 to the 20 that the roster gives.'
    """
    if out_of == item.out_of:
        return f"Marks are out of {out_of:g}."
    return f"Marks are scaled from {item.out_of:g} to the {out_of:g} that the roster gives."


def as_csv(rows: Iterable[Sequence[str]], *, quote_all: bool = False) -> str:
    """Rows as CSV text that a spreadsheet opens safely."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL)
    writer.writerows(map(_safe, row) for row in rows)
    return "\ufeff" + text.getvalue()


def _safe(cell: str) -> str:
    return cell if re.fullmatch(r"[+-]?\d*", cell) else str(spreadsheet_cell(cell))
