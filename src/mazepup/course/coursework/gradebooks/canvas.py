"""Canvas's gradebook."""

import re
from collections.abc import Sequence

from mazepup.course.coursework.gradebooks.grades import (
    Book,
    Grade,
    Item,
    about_marks,
    as_csv,
    cell_of,
    mark_text,
    needing_a_choice,
    own_columns,
    usable,
)
from mazepup.course.coursework.students.headings import Row, is_canvas, plain

COLUMN = re.compile(r"(?P<title>.*)\s\(\d+\)")
OTHERS = ("SIS User ID", "SIS Login ID", "Section")


def gradebook(item: Item, grades: Sequence[Grade]) -> Book:
    """For Grades, Import. Every row has Canvas's own ID, as without one Canvas takes the first student of that name."""
    lines = {
        grade.student.id: row
        for grade in grades
        for row in reversed(grade.student.rows)
        if is_canvas([top for top, _ in row])
    }
    keys = usable({student: cell_of(row, "id") for student, row in lines.items() if cell_of(row, "id").isdecimal()})
    if not keys:
        return Book("Canvas's gradebook export as a roster")
    found = own_columns(lines.values(), COLUMN, [item.column or item.title])
    if len(found) > 1:
        return needing_a_choice(found)
    top = found[0][0] if found else item.column or item.title
    rows = [["Student", "ID", *OTHERS, top], ["    Points Possible", "", "", "", "", f"{item.out_of:g}"]]
    for grade in grades:
        if key := keys.get(grade.student.id):
            others = [_under(lines[grade.student.id], name) for name in OTHERS]
            rows.append([" ".join(grade.student.name.split()), key, *others, mark_text(grade, item, item.out_of)])
    where = f"It fills in {top!r}." if found else f"The roster has no column {top!r}, so Canvas may ask which is meant."
    return Book(
        f"Import it under Grades. {where} {about_marks(item, item.out_of)}", as_csv(rows), "Canvas ID", frozenset(keys)
    )


def _under(row: Row, name: str) -> str:
    return next((cell for top, cell in row if plain(top) == plain(name)), "")
