"""Marking what students hand in."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from mazepup.basics.errors import MissingFileError
from mazepup.basics.files import make_folder
from mazepup.basics.words import listing
from mazepup.course.coursework.english import count
from mazepup.course.coursework.gradebooks import FILES, Grade, Item, write_gradebooks
from mazepup.course.coursework.inbox.archive import Archive
from mazepup.course.coursework.inbox.collecting import Parcel, collect
from mazepup.course.coursework.inbox.unpacking import survey
from mazepup.course.coursework.marking import likeness, pages
from mazepup.course.coursework.marking.grading import grade
from mazepup.course.coursework.marking.judging import Job, Marked, in_words, page_name
from mazepup.course.coursework.marking.marks import Marks
from mazepup.course.coursework.marking.remembering import mark_or_recall
from mazepup.course.coursework.marking.running import open_runs, save_runs
from mazepup.course.coursework.marking.sandbox import Sandbox
from mazepup.course.coursework.record import open_assignment
from mazepup.course.coursework.sharing import Mapper
from mazepup.course.coursework.students.sheets import check_closed
from mazepup.pictures.outputs.progress import progress

KEPT = "Their work is not among these submissions, so the marks and the page are from an earlier marking."


def mark_all(
    submissions: Path,
    folder: Path,
    sandbox: Sandbox | None = None,
    mapper: Mapper = map,
    whose: Mapping[str, str] = {},
    column: str = "",
) -> list[str]:
    """Mark a folder or a zip of submissions against the assignment in `folder`, and say what was done.

    `whose` gives a student's ID for each name in it that the roster cannot settle.
    `column` is the assignment's title in the platform's gradebook.
    """
    if not submissions.exists():
        raise MissingFileError(f"There is no folder or zip called {str(submissions)!r}.")
    assignment, out = open_assignment(folder), folder / "private" / "marks"
    rubric, title = assignment.rubric(folder), assignment.outline.title
    check_closed(out / "marks.csv", *(out / name for name in FILES))
    Marks(out / "marks.csv", rubric)  # Anything wrong with it is found before any time is spent.
    runs = open_runs(out / "runs.json")
    if sandbox:
        sandbox = sandbox._replace(hidden=(submissions, folder))
        sandbox.check()
    top = survey(submissions.resolve(), ((folder / "private").resolve(), (folder / "hand-out").resolve()))
    parcels, unused = collect(
        top, assignment.students, Archive(out / "attempts"), whose, assignment.outline.name, mapper
    )

    students = make_folder(out / "students")
    jobs = [
        Job(parcel, assignment.given_to(key), rubric, sandbox, students, assignment.secret)
        for key, parcel in sorted(parcels.items())
    ]
    everyone: list[Marked] = []
    with progress("Marking") as report:
        for marked in mapper(mark_or_recall, jobs):
            everyone.append(marked)
            report(len(everyone) / len(jobs), count(len(everyone), "student"))
    _flag_copies({one.student.id: one for one in everyone})

    for one in everyone:
        key = f"{one.student.id} {one.digests.get('all')}"
        if run := one.run or runs.get(key):
            runs[key] = run
            one.take(run, rubric)
    if runs:
        save_runs(out / "runs.json", runs)

    marks = Marks(out / "marks.csv", rubric)  # Read afresh, since a person may have typed in it meanwhile.
    fresh, lowered = _enter_all(everyone, marks, {key for key, parcel in parcels.items() if parcel.lost_work})
    held = [one.student.id for one in everyone if KEPT in one.flags]
    marks.save()
    kept = [pages.write(students / page_name(one.student), pages.student_page(one, marks, title), out) for one in fresh]
    edited = sum([*kept, pages.write(out / "overview.html", pages.overview(everyone, marks, unused, title), out)])
    grades = [_for_gradebook(one, parcels[one.student.id], marks, students) for one in everyone]
    return [
        pages.summary(everyone, marks),
        *_naming("Marks went down for {}. See the flags.", lowered, "student"),
        *_naming("Marks from an earlier marking were kept for {}. See the flags.", held, "student"),
        *_naming("Nobody was matched to {}.", unused, "file"),
        *[f"{count(edited, 'page')} had been edited by hand: see {out / 'earlier'}."] * bool(edited),
        *write_gradebooks(out, Item(assignment.outline.title, rubric.most("total"), column), grades),
        f"Open {out / 'overview.html'}. Type your own marks into {out / 'marks.csv'}, then mark again.",
    ]


def _for_gradebook(one: Marked, parcel: Parcel, marks: Marks, students: Path) -> Grade:
    page = page_name(one.student)
    total = marks.numbers[page].get("total")
    return Grade(one.student, total, one.handed_in, parcel.receipt, pages.to_hand_back(students / page))


def _naming(sentence: str, names: Sequence[str], noun: str) -> list[str]:
    some = f"{count(len(names), noun)}{', such as' if len(names) > 5 else ':'} {listing(names[:5])}"
    return [sentence.format(some)] * bool(names)


def _enter_all(everyone: Sequence[Marked], marks: Marks, lost_work: set[str]) -> tuple[list[Marked], list[str]]:
    """Enter the marks. Gives the students whose marks are from this marking, and the IDs of those whose went down.

    Where the work that earned a mark is not here to be marked again, nothing lower takes its place.
    """
    holders = Counter(version for one in everyone for version in one.versions)
    fresh, lowered = [], []
    for one in everyone:
        page = page_name(one.student)
        one.grades = grade(one.evidence, marks.rubric, marks.by_hand.get(page, {}).get("code"))
        now = one.grades.marks
        before, version = marks.earlier(page)
        if_open = 0 if now else -1  # A code mark of 0 that is open again has not gone down.
        fallen = {part: mark for part, mark in before.items() if round(now.get(part, if_open), 3) < mark}
        was_anothers = one.student.id in lost_work or (holders[version] and one.versions)
        if fallen and version not in one.versions and not was_anothers:
            row, since = marks.rows[page], f"What has come since earns {in_words(now)}." * one.handed_in
            one.handed_in, one.problems = True, list(filter(None, [row.get("problems")]))
            one.flags = list(filter(None, [row.get("flags", "").partition(KEPT)[0].strip(), KEPT, since]))
            marks.enter(page, one.student, before, version, one.problems, one.flags)
            continue
        if fallen:
            one.flags.append(f"Marks went down. The last marking gave {in_words(fallen)}.")
            lowered.append(one.student.id)
        marks.enter(page, one.student, now, one.digests.get("all", ""), one.problems, one.flags)
        fresh.append(one)
    return fresh, lowered


def _flag_copies(everyone: dict[str, Marked]) -> None:
    for what in ("table", "report"):
        for key, flag in likeness.identical({key: one.digests.get(what, "") for key, one in everyone.items()}, what):
            everyone[key].flags.append(flag)
    for what in ("code", "report"):
        for key, flag in likeness.alike({key: one.pieces[what] for key, one in everyone.items() if one.pieces}, what):
            if not any(told.startswith(f"The {what} is identical") for told in everyone[key].flags):
                everyone[key].flags.append(flag)
