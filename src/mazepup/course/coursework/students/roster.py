"""Reading a list of students, as a learning platform exports it or as a person types it."""

import re
import unicodedata
from collections import Counter
from typing import Any, NamedTuple

from mazepup.basics.errors import BadValueError
from mazepup.basics.files import FileName, as_path
from mazepup.basics.words import quoted
from mazepup.course.coursework.students.sheets import heading, read_sheet
from mazepup.pictures.page.picture import CONTROL_CODES

MOST_STUDENTS, LONGEST_ID = 5000, 60
# The headings of columns that tell students apart, from the best to the worst.
IDS = (
    *("studentid", "idnumber", "studentnumber", "studentno", "matricnumber", "matricno", "matriculationnumber"),
    *("sisuserid", "id", "userid", "username", "sisloginid", "loginid", "login", "email", "emailaddress", "identifier"),
)
WHOLE_NAMES = ("name", "fullname", "studentname", "student", "names", "students")
FIRST_NAMES, LAST_NAMES = ("firstname", "givenname", "forename", "first"), ("lastname", "surname", "familyname", "last")
NOT_STUDENTS = ("pointspossible", "studenttest")  # Rows that Canvas adds.


class Student(NamedTuple):
    """One student. The `id` is safe as a file's name; `others` are their other numbers and addresses."""

    id: str
    name: str
    others: tuple[str, ...] = ()

    def to_data(self) -> dict[str, Any]:
        """The student as data for a JSON file."""
        return self._asdict() | {"others": list(self.others)}

    @classmethod
    def from_data(cls, data: Any) -> "Student":
        """Read what `to_data` gave, or version 0.1.0's list of ID, name and others. Anything else is a ValueError.

        >>> Student.from_data(["u1", "Ada", ["U1"]]) == Student.from_data(Student("u1", "Ada", ("U1",)).to_data())
        True
        """
        match dict(zip(cls._fields, data, strict=False)) if isinstance(data, list) else data:
            case {"id": str(key), "name": str(name), "others": list(others)}:
                return cls(key, name, tuple(map(str, others)))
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


def read_roster(name: FileName) -> list[Student]:
    """Read a roster: a CSV file with headings, or a list with a student on each line."""
    file, rows = as_path(name).name, read_sheet(name).rows
    rows = {line: row for line, row in rows.items() if not row[0].startswith(("# ", "```"))}
    known = {*IDS, *WHOLE_NAMES, *FIRST_NAMES, *LAST_NAMES}
    headed = {line: len(known & set(map(heading, row))) for line, row in list(rows.items())[:10]}
    top = max(headed, key=headed.__getitem__) if any(headed.values()) else 0
    columns = list(map(heading, rows[top])) if top else []
    rows = {line: row for line, row in rows.items() if line > top and list(map(heading, row)) != columns}
    found = {line: _by_heading(columns, row) if top else _by_look(row) for line, row in rows.items()}
    found = {line: (called, ids) for line, (called, ids) in found.items() if heading(called) not in NOT_STUDENTS}
    if not 0 < len(found) <= MOST_STUDENTS:
        raise BadValueError(f"{file} lists {len(found):,} students. A roster has from 1 to {MOST_STUDENTS:,}.")

    students: dict[str, tuple[int, Student]] = {}
    numbered = Counter(bool(ids) for _, ids in found.values())
    for line, (called, ids) in found.items():
        key = slug(ids[0] if ids else called)
        if not key or (not ids and numbered[True] > numbered[False]):
            shown = quoted(" ".join(rows[line]).strip())
            raise BadValueError(f"Line {line} of {file} ({shown}) has no ID. Give it one, or take the line out.")
        if key in students:
            raise BadValueError(
                f"Lines {students[key][0]} and {line} of {file} are both {quoted(key)}. "
                "Take one out, or add a column called id that tells them apart."
            )
        students[key] = line, Student(key, called or ids[0], tuple(ids))
    return [student for _, student in students.values()]


def _by_heading(columns: list[str], row: list[str]) -> tuple[str, list[str]]:
    cells = {
        column: " ".join(CONTROL_CODES.sub(" ", cell).split())
        for column, cell in zip(columns, row, strict=False)
        if cell
    }

    def first_of(names: tuple[str, ...]) -> str:
        return next((cells[name] for name in names if name in cells), "")

    if len(columns) == 1 and columns[0] in WHOLE_NAMES:
        return _by_look(row)
    ids = [cells[name] for name in IDS if name in cells]
    if ruined := [text for text in ids if re.fullmatch(r"\d[.,]\d+E\+\d+", text)]:
        raise BadValueError(f"A spreadsheet has shortened an ID to {ruined[0]}. Export the roster again.")
    first, last, whole = first_of(FIRST_NAMES), first_of(LAST_NAMES), first_of(WHOLE_NAMES)
    return f"{first or whole} {last}".strip(), ids


def _by_look(row: list[str]) -> tuple[str, list[str]]:
    """With no headings, a word with a digit or an @ in it is an ID, and the rest is the name."""
    words = re.sub(r"^(?:\d{1,4}[.)]|[-*•])\s+", "", " ".join(row)).split()
    ids = [word.strip("<>()") for word in words if re.search(r"[\d@]", word)]
    ids.sort(key=lambda word: -len(word) * ("@" not in word))  # A student's number, before a row's or an address.
    return " ".join(word for word in words if not re.search(r"[\d@]", word)), ids
