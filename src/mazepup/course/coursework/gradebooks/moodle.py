"""Moodle's two ways in: the course's gradebook, and an assignment's grading worksheet."""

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
    usable,
)
from mazepup.course.coursework.students.headings import Row, kind_of, participant_number
from mazepup.course.coursework.students.roster import Student

KEYS = {"email": "Email address", "number": "ID number", "username": "Username"}


def gradebook(item: Item, grades: Sequence[Grade]) -> Book:
    """For Grades, Import. No key is left empty, as Moodle may give that row's mark to the student above."""
    choices = {
        top: usable({grade.student.id: _newest(grade.student, kind) for grade in grades}) for kind, top in KEYS.items()
    }
    top = max(choices, key=lambda top: len(choices[top]))
    if not (keys := choices[top]):
        return Book("a roster with a column of email addresses, ID numbers or usernames")
    rows = [
        [keys[grade.student.id], mark_text(grade, item, item.out_of)] for grade in grades if grade.student.id in keys
    ]
    words = f"Import it under Grades, and match students by {top}. {about_marks(item, item.out_of)}"
    return Book(words, as_csv([[top, item.column or item.title], *rows]), top, frozenset(keys))


def _newest(student: Student, kind: str) -> str:
    """Moodle reads 0 as an empty cell."""
    cells = [cell_of(row, kind) for row in student.rows]
    if kind == "email":  # Its heading may be unknown, and version 0.1.0 kept no headings.
        is_login = any(cell_of(row, "login") or cell_of(row, "username") for row in student.rows)
        cells += [text for text in student.others if "@" in text and not is_login]
    return next((cell for cell in cells if cell not in ("", "0")), "")


def worksheet(item: Item, grades: Sequence[Grade]) -> Book:
    """For Upload grading worksheet. It has no column of comments, so those in Moodle stay as they are."""
    lines = {grade.student.id: row for grade in grades for row in reversed(grade.student.rows) if _is_worksheet(row)}
    if not lines:
        return Book("Moodle's grading worksheet as a roster")
    numbers = {key: participant_number(_identifier(row)[1]) for key, row in lines.items()}
    for grade in grades:  # Moodle numbers students afresh for each assignment.
        is_from_moodle = grade.receipt and grade.receipt.platform == "Moodle" and grade.student.id in numbers
        if grade.receipt and is_from_moodle and not grade.receipt.account.endswith(f"_{numbers[grade.student.id]}"):
            return Book(f"this assignment's worksheet: the roster's numbers {grade.student.id} differently")
    first, keys = next(iter(lines.values())), usable(numbers)
    stated = cell_of(first, "top_grade").replace(",", ".")
    if stated and not re.fullmatch(r"\d+(\.\d+)?", stated):
        return Book(f"a number as the worksheet's maximum grade, not {stated!r}")
    out_of, tops = float(stated or item.out_of), {kind_of(top): top for top, _ in reversed(first)}

    rows = [[_identifier(first)[0], tops.get("whole_name", "Full name"), tops["grade"], tops["last_graded"]]]
    for grade in grades:
        if grade.student.id in keys:
            row, mark = lines[grade.student.id], mark_text(grade, item, out_of)
            rows.append([_identifier(row)[1], grade.student.name, mark, cell_of(row, "last_graded")])
    words = f"Give it to the assignment's Upload grading worksheet. {about_marks(item, out_of)}"
    return Book(words, as_csv(rows), "line in the worksheet", frozenset(keys))


def _identifier(row: Row) -> tuple[str, str]:
    return next((pair for pair in row if participant_number(pair[1])), ("", ""))


def _is_worksheet(row: Row) -> bool:
    return {"grade", "last_graded"} <= {kind_of(top) for top, _ in row} and bool(_identifier(row)[1])
