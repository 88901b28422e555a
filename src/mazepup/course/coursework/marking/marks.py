"""The marks spreadsheet. Whatever a person has typed into it is carried over each time that it is written.

The last column notes what mazepup put in each mark's cell. A cell that differs from that was typed by hand.
"""

import csv
import io
import re
from collections.abc import Mapping
from pathlib import Path

from mazepup.basics.errors import BadValueError
from mazepup.basics.files import replace_keeping
from mazepup.basics.words import number, quoted
from mazepup.course.coursework.rubric import Rubric
from mazepup.course.coursework.students.roster import Student
from mazepup.course.coursework.students.sheets import heading, read_sheet
from mazepup.pictures.page.showable import spreadsheet_cell

NOTE = "v1"
Row = dict[str, str]


class Marks:
    """The rows of marks.csv, by the name of each student's page."""

    def __init__(self, path: Path, rubric: Rubric) -> None:
        self.path, self.rubric, self.separator = path, rubric, ","
        self.parts = (*rubric.parts, "bonus", "total")  # The columns that hold marks.
        self._ours = ("student", "name", *self.parts, "comment", "by_hand", "problems", "flags", "page", "automatic")
        self.columns = list(self._ours)
        self.rows: dict[str, Row] = {}
        self.by_hand: dict[str, dict[str, float]] = {}
        self.numbers: dict[str, dict[str, float]] = {}
        if path.exists():
            self._read()

    def _read(self) -> None:
        lines, self.separator = read_sheet(self.path)
        ours = {heading(column): column for column in self._ours}
        top = next((line for line, row in lines.items() if {"page", "automatic"} <= set(map(heading, row))), 0)
        found = [ours.get(heading(cell), cell) for cell in lines.get(top, [])]
        if missing := [column for column in (*self.parts, "comment", "page", "automatic") if column not in found]:
            column = "page or automatic" if not top else missing[0]
            raise BadValueError(f"{self.path} has lost its column {column}. Put it back, or move the file away.")
        found += [""] * (max(map(len, lines.values())) - len(found))
        names = [name if name and name not in found[:at] else f"column {at + 1}" for at, name in enumerate(found)]
        for line, cells in lines.items():
            row = dict(zip(names, map(_as_typed, [*cells, *[""] * len(names)]), strict=False))
            key = row["page"].lower()
            if line < top or not key:  # A title, or a row of the marker's own.
                self.rows[f"line {line}"] = row
            elif key in self.rows and row != self.rows[key]:
                raise BadValueError(f"Line {line} of {self.path} is a second row for {key}. Take one of them out.")
            elif line > top:
                self.rows[key], self.by_hand[key] = row, self._typed_marks(row, line)
        used = [name for name in names if name in found or any(row[name] for row in self.rows.values())]
        self.columns = list(dict.fromkeys([*used, *self._ours]))

    def _typed_marks(self, row: Row, line: int) -> dict[str, float]:
        typed, ours = {}, _noted(row)
        for part in (part for part in self.parts if row[part]):
            found = re.fullmatch(r"(?i)\+?((?:\d+(?:[.,]\d+)?|[.,]\d+)(?:e[+-]?\d\d?)?)", row[part])
            mark = float(found[1].replace(",", ".")) if found else -1.0
            if number(mark) != ours.get(part) or part in row.get("by_hand", "").lower():
                if not 0 <= mark <= self.rubric.most(part):
                    raise BadValueError(
                        f"Line {line} of {self.path} has {quoted(row[part])} for {part}. Type a number from 0 to "
                        f"{self.rubric.most(part):g}, and put any words under comment. Nothing has been changed."
                    )
                typed[part] = mark
        # A total that a person or a formula has only kept in step is still ours to work out.
        shown = sum(float(row[part].replace(",", ".") or 0) for part in self.parts[:-1])
        if abs(typed.get("total", -1) - min(shown, self.rubric.cap)) < 1e-6 and "total" not in row.get("by_hand", ""):
            del typed["total"]
        return typed

    def enter(
        self,
        page: str,
        student: Student,
        found: Mapping[str, float],
        version: str,
        problems: list[str],
        flags: list[str],
    ) -> None:
        """Put in one student's automatic marks, round whatever was typed. `version` tells their submissions apart."""
        row, typed = self.rows.setdefault(page, {}), self.by_hand.get(page, {})
        first_seen = _noted(row).get("work", version) if typed else version
        if first_seen != version:
            flags.append("The submission has changed since marks were typed in for it.")
        marks = {**found, **typed}
        ours = dict(found)
        if all(part in marks or not self.rubric.most(part) for part in self.rubric.parts):
            ours["total"] = min(self.rubric.cap, sum(marks.get(part, 0) for part in self.parts[:-1]))
        self.numbers[page] = marks = ours | marks
        point = "," if self.separator == ";" else "."
        row |= {part: number(marks[part]).replace(".", point) if part in marks else "" for part in self.parts}
        note = " ".join([NOTE, *(f"{part}={number(mark)}" for part, mark in ours.items()), f"work={first_seen}"])
        row |= {"student": student.id, "name": student.name, "by_hand": " ".join(typed), "page": page}
        row |= {"problems": " ".join(problems), "flags": " ".join(flags), "automatic": note}

    def earlier(self, page: str) -> tuple[dict[str, float], str]:
        """The automatic marks that a student had last time, and the version of the submission that earned them."""
        noted = _noted(self.rows.get(page, {}))
        return {part: float(noted[part]) for part in self.rubric.parts if part in noted}, noted.get("work", "")

    def save(self) -> None:
        """Write the file, and keep the one that was there."""
        text = io.StringIO()
        writer = csv.writer(text, delimiter=self.separator)
        for cells in (self.columns, *([row.get(column, "") for column in self.columns] for row in self.rows.values())):
            writer.writerow(cell if re.fullmatch(r"-?[\d.,]+", cell) else spreadsheet_cell(cell) for cell in cells)
        replace_keeping(self.path, text.getvalue().encode("utf-8-sig"))


def _noted(row: Row) -> dict[str, str]:
    return dict(re.findall(r"(\w+)=(\S*)", row.get("automatic", "").lower()))


def _as_typed(cell: str) -> str:
    """Take off the quote that keeps a spreadsheet from running text as a formula."""
    return cell[1:] if spreadsheet_cell(cell[1:]) == cell and cell.startswith("'") else cell
