"""Blackboard's gradebook."""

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
from mazepup.course.coursework.students.headings import kind_of

# As in "Essay [Total Pts: 100 Score] |1234". The words follow the site's language.
COLUMN = re.compile(r"(?P<title>.*?)\s*\[[^\[\]\d]*(?P<points>\d[\d.,]*)?[^\[\]]*\]\s*\|\d+")


def gradebook(item: Item, grades: Sequence[Grade]) -> Book:
    """Blackboard knows a student by username, and a column by the number in its heading."""
    lines = {}
    for grade in grades:
        named = [row for row in grade.student.rows if cell_of(row, "username")]
        if named:  # Blackboard's own export is the best guide.
            lines[grade.student.id] = max(named, key=lambda row: any(COLUMN.fullmatch(top) for top, _ in row))
    keys = usable({student: cell_of(row, "username") for student, row in lines.items()})
    if not keys:
        return Book("a roster with a column of usernames")
    found = own_columns(lines.values(), COLUMN, [item.column] if item.column else [*_titles(grades, keys), item.title])
    if len(found) > 1:
        return needing_a_choice(found)
    top = found[0][0] if found else item.column or item.title
    points = re.sub(r"[.,](?=\d{3}\b)", "", found[0]["points"] or "" if found else "")  # As in 1,000.
    out_of = float(points.replace(",", ".") or 0) or item.out_of
    tops = {kind_of(name): name for name, _ in reversed(next(iter(lines.values())))}

    rows = [[tops.get("last_name", "Last Name"), tops.get("first_name", "First Name"), tops["username"], top]]
    for grade in grades:
        if key := keys.get(grade.student.id):
            names = [cell_of(lines[grade.student.id], kind) for kind in ("last_name", "first_name")]
            rows.append([*names, key, mark_text(grade, item, out_of)])
    new = f"The roster has no column {top!r}, so Blackboard will add one. To fill in another, use --column."
    words = f"Upload it in the gradebook. {f'It fills in {top!r}.' if found else new} {about_marks(item, out_of)}"
    return Book(words, as_csv(rows, quote_all=True), "username", frozenset(keys))


def _titles(grades: Sequence[Grade], usernames: dict[str, str]) -> list[str]:
    """Each file in Blackboard's download starts with the title of its column, then the username."""
    titles = {
        grade.receipt.account.removesuffix(f"_{usernames[grade.student.id]}")
        for grade in grades
        if grade.receipt and grade.receipt.platform == "Blackboard" and grade.student.id in usernames
    }
    return list(titles) if len(titles) == 1 else []
