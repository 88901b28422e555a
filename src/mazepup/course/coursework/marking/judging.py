"""Marking one student. This is the work that is shared among the cores."""

import hashlib
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import NamedTuple

from mazepup.basics.errors import FileError
from mazepup.basics.files import write_file
from mazepup.basics.markup import Markup, join
from mazepup.basics.words import listing, number, storable
from mazepup.course.coursework.inbox.collecting import Entry, Parcel
from mazepup.course.coursework.inbox.unpacking import Node, read
from mazepup.course.coursework.kit.loading import code_cells
from mazepup.course.coursework.kit.submitting import MOST_CODE_BYTES, REPORT_ENDINGS
from mazepup.course.coursework.kit.task import Task, exercise_for, stamp
from mazepup.course.coursework.marking import likeness
from mazepup.course.coursework.marking.grading import Evidence, Grades, code_scores, grade
from mazepup.course.coursework.marking.program import Runner
from mazepup.course.coursework.marking.results import Results, judge_results
from mazepup.course.coursework.marking.running import Run, run_code
from mazepup.course.coursework.record import Given
from mazepup.course.coursework.rubric import Rubric
from mazepup.course.coursework.setting.handing_out import PLAY, skeleton
from mazepup.course.coursework.students.roster import Student
from mazepup.training.report.paper import Heading, Typed, block

MOST_LETTERS = 100_000  # Of one file of code, on a page.
MOST_CODE_FILES, MOST_COMPARED = 40, 20
UNWRITTEN = "raise NotImplementedError"


class Job(NamedTuple):
    """All that marking one student takes."""

    parcel: Parcel
    given: Given
    rubric: Rubric
    sandbox: Runner | None
    pages: Path
    secret: str = ""  # Where the numbers in the self-check's questions start.


@dataclass
class Marked:
    """What was found. `problems` are for the student to see too; `flags` are for the marker alone."""

    student: Student
    problems: list[str]
    flags: list[str]
    handed_in: bool = True
    evidence: Evidence = field(default_factory=Evidence)
    grades: Grades = field(default_factory=lambda: Grades({}, {}))
    pictures: Markup = field(default_factory=Markup)
    run: Run | None = None
    report: str = ""  # The name of our copy.
    digests: dict[str, str] = field(default_factory=dict)
    versions: set[str] = field(default_factory=set)  # A digest of each of their attempts.
    pieces: dict[str, likeness.Pieces] = field(default_factory=dict)

    def take(self, run: Run, rubric: Rubric) -> None:
        """Add what running the code showed, now or at an earlier marking."""
        self.problems, self.flags = self.problems + run.problems, self.flags + run.flags
        code, functions = run.scores, self.evidence.functions
        if run.findings is not None and functions:
            code = code_scores(run.findings, functions, run.idle, rubric.passes, run.ran)
        self.evidence = self.evidence._replace(code=code, found=run.findings)


def digest(data: bytes) -> str:
    """A short mark that tells one content from another."""
    return hashlib.sha256(data).hexdigest()[:16] if data else ""


def page_name(student: Student) -> str:
    """The student's page. It is also what identifies their row of marks, because no spreadsheet will alter it."""
    return f"student-{student.id}.html"


def mark_one(job: Job) -> Marked:
    """Mark one student. Whatever goes wrong is reported for them, so that the rest are still marked."""
    parcel = job.parcel
    marked = Marked(parcel.student, list(parcel.problems), list(parcel.flags))
    if not parcel.entries:
        marked.handed_in = bool(parcel.loose or parcel.problems)
        found = ", ".join(node.name for node in parcel.loose[:5]) or "nothing that can be read"
        told = f"There is no zip written by submit(). It holds {found}."
        marked.problems.append(told if marked.handed_in else "Nothing was handed in.")
        _keep_report(job, marked, parcel.loose)
    else:
        try:
            _mark(job, parcel.entries[-1], marked)
        except Exception as error:
            marked.evidence = Evidence()
            marked.problems.append(f"It could not be marked: {type(error).__name__}: {error!s:.200}")
        _compare_attempts(job, marked)
    marked.problems = list(dict.fromkeys(map(storable, marked.problems)))
    return marked


def _score(job: Job, task: Task, entry: Entry, marked: Marked) -> tuple[Results, dict[str, str], str]:
    """Score an attempt's results. Gives them, with its code and the words of its report."""
    folder, loose = entry.attempt.folder, [*entry.files, *job.parcel.loose]
    results = judge_results(folder, task, job.rubric.passes)
    marked.problems += results.problems
    sources = _read_code(folder.children.get("code"), loose, marked)
    prose = _keep_report(job, marked, [*folder.children.values(), *loose])
    names = [exercise_for(task.jobs[name]).files[0] for name, judged in results.judged.items() if judged.is_personal]
    if answers := [data for name in names if (data := results.files.get(name, b"")).count(b"\n") > 1]:
        marked.digests["table"] = digest(b"".join(answers))
    marked.digests["all"] = digest(repr((results.files, sources, marked.digests)).encode())
    marked.evidence = evidence_in(results, task)
    return results, sources, prose


def evidence_in(results: Results, task: Task) -> Evidence:
    """What an attempt shows with nothing run."""
    own = results.about.findings
    shown = list({(one.function, one.name): one for one in (*results.signs, *(own or ()))}.values())
    return Evidence(list(task.write), results.scores, shown, results.keeps_to_brief, own is not None)


def _mark(job: Job, entry: Entry, marked: Marked) -> None:
    task = job.given.task
    if entry.attempt.about.assignment not in ("", task.assignment):
        marked.problems.append(f"This is work for {entry.attempt.about.assignment!r}, not for {task.assignment!r}.")
        return
    results, sources, prose = _score(job, task, entry, marked)
    about, noun = results.about, "map" if any("map" in world for world in task.worlds.values()) else "world"
    if about.student not in ("", task.student):
        marked.flags.append(f"It was made with the kit of {about.student!r}, and marked on this student's own {noun}.")
    elif about.variant not in (0, stamp(task.worlds)):
        marked.flags.append(f"It claims another {noun}, and was marked on the one that was given out.")
    marked.flags += [flag for judged in results.judged.values() for flag in judged.flags]
    if job.sandbox and sources:
        marked.run = run_code(job.sandbox, task, results, sources, f"{job.secret} {marked.student.id}")

    given = skeleton(task)
    code = {name: _readable(name, text, given) for name, text in sources.items() if not _is_ours(text, given)}
    marked.pieces["code"] = likeness.code_pieces("\n".join(code.values()), given)
    marked.pieces["report"] = likeness.prose_pieces(prose)
    pictures = [picture for judged in results.judged.values() for picture in judged.pictures]
    for name, text in sorted(code.items(), key=lambda item: item[0] != about.main):
        pictures += [Heading(name), Typed(text[:MOST_LETTERS] + "\n... (cut short)" * (len(text) > MOST_LETTERS))]
    marked.pictures = Markup(storable(join(map(block, pictures))))


def _compare_attempts(job: Job, marked: Marked) -> None:
    """Flag whatever else a student handed in, and above all if it would have earned more."""
    *others, latest = job.parcel.entries
    marked.versions, best = {marked.digests.get("all", "")}, grade(marked.evidence, job.rubric).marks
    better = ""
    for entry in reversed(others[-MOST_COMPARED:]):
        other = Marked(marked.student, [], [])
        with suppress(Exception):  # It is not the one that counts.
            _score(job, job.given.task, entry, other)
        marked.versions.add(other.digests.get("all", ""))
        if sum((earned := grade(other.evidence, job.rubric).marks).values()) > sum(best.values()):
            better = (
                f" Another earns more, with {in_words(earned)}: {entry.attempt.where} (attempts/{entry.receipt.file})."
            )
            best = earned
    if len(marked.versions) > 1:
        passed_over = others[0].attempt.about.student not in ("", latest.attempt.about.student)
        which = "latest from their own kit" if passed_over else "latest"
        told = f"Of {len(marked.versions)} attempts, the {which} was marked: {latest.attempt.where}."
        marked.flags.append(told + better)
    beside = Marked(marked.student, [], [])
    _keep_report(job, beside, job.parcel.loose)
    if beside.report not in ("", marked.report):
        marked.flags.append(f"Another report came by itself. It is students/{beside.report}.")


def in_words(marks: Mapping[str, float]) -> str:
    """Some marks, as part of a sentence.

    >>> in_words({"progress": 25, "policy": 7.5})
    '25 for progress and 7.5 for policy'
    """
    return listing(f"{number(mark)} for {part}" for part, mark in marks.items()) or "no marks"


def _is_ours(text: str, given: str) -> bool:
    """Whether a file is as it was handed out: the way to play, or a skeleton that was not used."""
    return text == PLAY or (UNWRITTEN in text and len(likeness.code_pieces(text, given)) < likeness.FEWEST_PIECES)


def _readable(name: str, text: str, given: str) -> str:
    """A notebook's code, or a script without the skeleton's own notes."""
    if name.endswith(".ipynb"):
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            return storable("\n\n".join(code_cells(text)))
    notes = {line for line in given.splitlines() if line.startswith("#")}
    return re.sub(r"\n{4,}", "\n\n\n", "\n".join(line for line in text.splitlines() if line not in notes))


def _is_in_the_kit(node: Node) -> bool:
    path = "/".join([node.address.file.as_posix(), *node.address.members]) if node.address else ""
    return bool(re.search(r"[/\\]kit[/\\](subjects[/\\](\w+[/\\])?)?\w+\.py$", path))


def _read_code(folder: Node | None, loose: list[Node], marked: Marked) -> dict[str, str]:
    sources: dict[str, str] = {}
    own = folder.children.values() if folder else [node for node in loose if not _is_in_the_kit(node)]
    nodes = [node for node in own if node.name.endswith((".py", ".ipynb"))]
    for node in nodes[:MOST_CODE_FILES]:
        try:
            room = max(0, 2 * MOST_CODE_BYTES - sum(map(len, sources.values())))
            sources[node.name] = read(node, room).decode("utf-8-sig", errors="replace")
        except FileError as error:
            marked.problems.append(str(error))
    marked.problems += ["The code is missing."] * (not sources)
    marked.problems += [f"Only the first {MOST_CODE_FILES} files of code were read."] * (len(nodes) > MOST_CODE_FILES)
    return sources


def _keep_report(job: Job, marked: Marked, nodes: list[Node]) -> str:
    """Copy the report to beside the student's page, under a name of ours. Gives its words, if it is plain text."""
    named = [node for node in nodes if node.name.lower().startswith("report.")]
    reports = named + [node for node in nodes if node.name.lower().endswith((".pdf", ".docx"))]
    for node in reports:
        if (ending := PurePath(node.name).suffix.lower()) in REPORT_ENDINGS:
            try:
                data = read(node)
            except FileError as error:
                marked.problems.append(str(error))
                return ""
            marked.digests["report"] = digest(data)
            marked.report = f"report-{marked.student.id}-{digest(data):.6}{ending}"
            if not (job.pages / marked.report).exists():  # The marker may have written notes on it.
                write_file(job.pages / marked.report, (HARMLESS if ending == ".html" else b"") + data)
            return data.decode(errors="replace") if ending in (".md", ".txt") else ""
    marked.problems += ["The report is missing."] * bool(job.parcel.entries)
    return ""


# Put before a student's web page, so that opening it runs no script and fetches nothing.
HARMLESS = (
    b'<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" '
    b"content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; form-action 'none'\">"
)
