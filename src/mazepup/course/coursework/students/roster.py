"""Reading a list of students, as a learning platform exports it or as a person types it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from mazepup.basics.errors import BadValueError
from mazepup.basics.files import FileName, as_path
from mazepup.basics.words import listing, quoted
from mazepup.course.coursework.english import count
from mazepup.course.coursework.students.headings import Row, is_canvas, plain
from mazepup.course.coursework.students.layout import SHORTENED, Layout, find_layout, heading_line, without_sums
from mazepup.course.coursework.students.sheets import read_sheet
from mazepup.pictures.page.picture import CONTROL_CODES

MOST_STUDENTS, LONGEST_ID = 5000, 60


class Student(NamedTuple):
    """One student. The `id` is safe as a file's name; `others` are their other numbers and addresses."""

    id: str
    name: str
    others: tuple[str, ...] = ()
    rows: tuple[Row, ...] = ()  # Their line in each kind of roster that has listed them, as given, the newest first.

    def to_data(self) -> dict[str, Any]:
        """The student as data for a JSON file."""
        return self._asdict() | {"others": list(self.others), "rows": [list(map(list, row)) for row in self.rows]}

    @classmethod
    def from_data(cls, data: Any) -> "Student":
        """Read what `to_data` gave, or version 0.1.0's list of ID, name and others.

        >>> Student.from_data(["u1", "Ada", ["U1"]]) == Student.from_data(Student("u1", "Ada", ("U1",)).to_data())
        True
        """
        match dict(zip(cls._fields, data, strict=False)) if isinstance(data, list) else data:
            case {"id": str(key), "name": str(name), "others": list(others), **rest}:
                stored: Any = rest.get("rows", ())
                rows = tuple(tuple((str(top), str(cell)) for top, cell in row) for row in stored)
                return cls(key, name, tuple(map(str, others)), rows)
        raise BadValueError("This is not a student's record.")

    @property
    def name_words(self) -> list[str]:
        """The words of their name. There are none if the roster gave only numbers and addresses."""
        return [] if self.name in self.others else words_in(self.name)


def words_in(text: str) -> list[str]:
    """The words and numbers in some text, without capitals or accents."""
    plain = "".join(letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFC", plain.casefold()))


def slug(text: str) -> str:
    """Text as a short name that suits a file.

    >>> slug("../Zoë O'Neil")
    'zoe-o-neil'
    """
    return "-".join(words_in(text))[:LONGEST_ID]


def read_roster(
    name: FileName,
    id_column: str = "",
    name_columns: Sequence[str] = (),
    tell: Callable[[str], object] = lambda words: None,
) -> list[Student]:
    """Read a roster: a CSV file, or a list with a student on each line. `tell` is told how it was read.

    A column is chosen by its heading, or by its number from 1.
    """
    file, lines = as_path(name).name, read_sheet(name).rows
    lines = {line: row for line, row in lines.items() if not row[0].startswith(("# ", "```"))}
    top = heading_line(lines, list(filter(None, [id_column, *name_columns])))
    headings = lines.get(top, [])
    below = {line: row for line, row in lines.items() if line > top and not _same_words(row, headings)}
    rows = without_sums({line: row for line, row in below.items() if not _is_from_canvas(row, headings)})
    if not 0 < len(rows) <= MOST_STUDENTS:
        raise BadValueError(f"{file} lists {len(rows):,} students. A roster has from 1 to {MOST_STUDENTS:,}.")
    layout = find_layout(headings, list(rows.values()), id_column, name_columns, file)
    found = {line: _name_and_ids(layout, row) for line, row in rows.items()}

    students: dict[str, tuple[int, Student]] = {}
    numbered = Counter(bool(ids) for _, ids in found.values())
    for line, (called, ids) in found.items():
        key = slug(ids[0] if ids else called)
        if ruined := next(filter(SHORTENED.fullmatch, ids), None):
            raise BadValueError(f"A spreadsheet has shortened an ID to {ruined} on line {line}. Export {file} again.")
        if not key or (not ids and numbered[True] > numbered[False]):
            shown = quoted(" ".join(rows[line]).strip())
            raise BadValueError(f"Line {line} of {file} ({shown}) has no ID. Give it one, or take the line out.")
        if key in students:
            raise BadValueError(
                f"Lines {students[key][0]} and {line} of {file} are both {quoted(key)}. "
                "Take one out, or give --id a column that tells them apart."
            )
        row = tuple(zip_longest(headings, rows[line], fillvalue=""))
        students[key] = line, Student(key, called or ids[0], tuple(ids), (row,))

    roster = [student for _, student in students.values()]
    left_out = [
        f"line {line} ({quoted(next(filter(None, row)), 30)})" for line, row in below.items() if line not in rows
    ]
    tell(_how_read(file, top, layout, roster) + f" Not students: {listing(left_out)}." * bool(left_out))
    return roster


def by_look(cells: Sequence[str]) -> tuple[str, list[str]]:
    """With no headings, a word with a digit or an @ in it is an ID, and the rest is the name."""
    words = re.sub(r"^(?:\d{1,4}[.)]|[-*•])\s+", "", " ".join(cells)).split()
    ids = [word.strip("<>()") for word in words if re.search(r"[\d@]", word)]
    ids.sort(key=lambda word: -len(word) * ("@" not in word))  # A student's number, before a row's or an address.
    return " ".join(word for word in words if not re.search(r"[\d@]", word)), ids


def tidy(text: str) -> str:
    """Text on one line, with single spaces."""
    return " ".join(CONTROL_CODES.sub(" ", text).split())


def _same_words(row: list[str], headings: list[str]) -> bool:
    return len(row) == len(headings) and all(plain(one) == plain(top) for one, top in zip(row, headings, strict=True))


def _is_from_canvas(row: list[str], headings: list[str]) -> bool:
    """Canvas adds a row for points, one for marks that are held back, and a student to test with."""
    if plain(row[0]) in ("pointspossible", "studenttest"):
        return True
    if is_canvas(headings) and (not any(row[:3]) or list(map(plain, row[:2])) == ["student", "test"]):
        return True
    return all(re.fullmatch(r"(?i)muted|manual posting.*|", cell) for cell in row)


def _name_and_ids(layout: Layout, row: list[str]) -> tuple[str, list[str]]:
    if not layout.ids and not layout.names:
        return by_look([cell for at, cell in enumerate(row) if cell and at not in layout.counts] or row)
    names, ids = ([tidy(row[at]) for at in some if at < len(row)] for some in (layout.names, layout.ids))
    return " ".join(filter(None, names)), [text for text in dict.fromkeys(ids) if slug(text)]


def _how_read(file: str, top: int, layout: Layout, roster: Sequence[Student]) -> str:
    told = [
        f"Read {count(len(roster), 'student')} from {file}, with {f'headings on line {top}' if top else 'no headings'}."
    ]
    if not any(student.others for student in roster):
        told.append("There are no IDs, so names are used.")
    elif not layout.ids:
        told.append("The ID is the word with a digit or an @ in it.")
    else:
        empty = sum(not any(slug(cell) for _, cell in one.rows[0][layout.ids[0] :][:1]) for one in roster)
        instead = listing(map(layout.called, layout.ids[1:3]), "or") or "the name"
        told.append(
            f"The ID is {layout.called(layout.ids[0])}{f', or {instead} for {empty:,} with none' * bool(empty)}."
        )
    if layout.names or layout.ids:
        told.append(f"The name is {listing(map(layout.called, layout.names)) or 'not given'}.")
    first = f"The first is {quoted(roster[0].name)} ({roster[0].id})."
    return " ".join([*told, first, "To choose other columns, use --id and --name."])
