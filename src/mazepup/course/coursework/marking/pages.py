"""The page for each student, and the marker's overview. Flags are on the overview only, so pages can be handed back."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import median
from urllib.parse import quote

from mazepup.basics.files import read_file, replace_keeping, write_file
from mazepup.basics.markup import Child, Markup, tag
from mazepup.basics.words import number
from mazepup.course.coursework.english import count
from mazepup.course.coursework.marking.judging import Marked, digest, page_name
from mazepup.course.coursework.marking.marks import Marks
from mazepup.course.coursework.rubric import title_of
from mazepup.pictures.page.paper import Look, document
from mazepup.training.report.paper import BLOCKS

SEAL = b"<!-- as written by mazepup: "
CSS = """
.marks .part{font-weight:700;background:var(--mp-old-tint);print-color-adjust:exact}
.paper .marks p{margin:0}
.comment,.marks td:last-child{white-space:pre-line}
"""


def write(path: Path, page: str, marks_folder: Path) -> bool:
    """Write a page. It ends in a seal, so that one which a person has edited since is kept. Says whether one was."""
    before = read_file(path, path.stat().st_size) if path.is_file() else _sealed(b"")
    if before != _sealed(before.rpartition(SEAL)[0]):
        return bool(replace_keeping(path, _sealed(page.encode()), marks_folder / "earlier"))
    write_file(path, _sealed(page.encode()))
    return False


def to_hand_back(path: Path) -> bytes:
    """A student's page, if there is one, without its link to the marker's copy of their report."""
    page = read_file(path, path.stat().st_size) if path.is_file() else b""
    return re.sub(' · <a href="report-[^"]*">The report</a>'.encode(), b"", page, count=1)


def _sealed(page: bytes) -> bytes:
    return page + SEAL + digest(page).encode() + b" -->"


def _row(label: Child, numbers: Iterable[str], words: Child, kind: str | None = None) -> Markup:
    return tag("tr", tag("td", label), [tag("td", n, class_="number") for n in numbers], tag("td", words), class_=kind)


def _table(label: str, numbers: Iterable[str], words: str, rows: Child) -> Markup:
    head = tag("tr", tag("th", label), [tag("th", name, class_="number") for name in numbers], tag("th", words))
    return tag("table", tag("thead", head), tag("tbody", rows), class_="marks")


def student_page(marked: Marked, marks: Marks, title: str) -> Markup:
    """Marks, feedback, plots and code."""
    page, rubric, student = page_name(marked.student), marks.rubric, marked.student
    numbers, typed, rows = marks.numbers[page], marks.by_hand.get(page, {}), []
    for part in marks.parts:
        if part in numbers or part != "bonus":
            mark = f"{number(numbers[part]) if part in numbers else 'open'} / {rubric.most(part):g}"
            note = marked.grades.notes.get(part, "") * (part not in numbers)
            rows.append(_row(title_of(part), [mark], "Given by the marker." if part in typed else "", "part"))
            rows += [_row("Not checked", [""], note)] * bool(note)
        for line in marked.grades.lines.get(part, ()):
            mark = f"+{line.marks:g}" if line.most is None else f"{line.marks:g} / {line.most:g}"
            rows.append(_row(line.about, ["" if part in typed else mark], line.feedback))
    comment = marks.rows[page].get("comment")
    return document(
        student.name,
        [
            tag("h1", student.name),
            tag(
                "p",
                f"{title} · {student.id}",
                [" · ", tag("a", "The report", href=quote(marked.report))] if marked.report else None,
            ),
            [tag("p", problem, class_="problem") for problem in marked.problems],
            _table("For", ["Marks"], "Feedback", rows),
            [tag("h2", "From the marker"), tag("p", comment, class_="comment")] if comment else None,
            marked.pictures,
        ],
        Look(compact=True),
        css=BLOCKS + CSS + ".marks td:first-child{width:36%}",
    )


def summary(everyone: Sequence[Marked], marks: Marks) -> str:
    """How the marking stands."""
    given = [one for one in everyone if one.handed_in]
    totals = [marks.numbers[page_name(one.student)].get("total") for one in given]
    done = [total for total in totals if total is not None]
    told = f"{count(len(given), 'submission')}: {sum(bool(one.problems) for one in given):,} with problems, "
    told += (
        f"{sum(bool(one.flags) for one in given):,} flagged for a look, {totals.count(None):,} with a mark still open."
    )
    told += f" {count(len(everyone) - len(given), 'student')} handed nothing in." * (len(given) < len(everyone))
    if unrun := sum(bool(one.evidence.functions and not one.evidence.code) for one in given):
        told += (
            f" The code of {unrun:,} was not run or read: only their results and their own self-check were looked at."
        )
    return told + (f" The median total is {number(median(done), 1)}." if done else "")


def overview(everyone: Sequence[Marked], marks: Marks, unused: Sequence[str], title: str) -> Markup:
    """Every student, with those who need a look first."""
    rows = []
    for one in sorted(everyone, key=lambda one: (not one.handed_in, not one.problems, not one.flags)):
        numbers = marks.numbers[page_name(one.student)]
        cells = [
            number(numbers[part]) if part in numbers else "open" * (part != "bonus") * one.handed_in
            for part in marks.parts
        ]
        notes = [[tag("p", told, class_="problem") for told in one.problems], [tag("p", told) for told in one.flags]]
        link = tag("a", one.student.name, href=f"students/{quote(page_name(one.student))}")
        rows.append(_row([link, tag("br"), one.student.id], cells, notes))
    content = [
        tag("h1", f"Marks for {title}"),
        tag("p", summary(everyone, marks)),
        tag("p", "Type marks and comments into marks.csv, then mark again. A flag never changes a mark."),
        _table("Student", map(str.title, marks.parts), "Problems and flags", rows),
        [tag("h2", "Files that are nobody's"), tag("ul", [tag("li", name) for name in unused[:100]])]
        if unused
        else None,
    ]
    return document(
        "Marks", content, Look(compact=True, landscape=True), css=CSS + ".marks td:first-child{min-width:11em}"
    )
