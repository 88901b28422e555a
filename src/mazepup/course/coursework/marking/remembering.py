"""Keeping what was found in each student's work, so that marking again judges only what has changed."""

import json
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import mazepup
from mazepup.basics.errors import BadTypeError, MazepupError
from mazepup.basics.files import make_folder, read_file, write_file
from mazepup.basics.markup import Markup
from mazepup.course.coursework.inbox.archive import MOST_FILES
from mazepup.course.coursework.kit.checking import Answer
from mazepup.course.coursework.marking.grading import Evidence, Grades
from mazepup.course.coursework.marking.judging import Job, Marked, digest, mark_one
from mazepup.course.coursework.subjects.marker import Score

FOLDER, MOST_BYTES = "remembered", 50_000_000
RECORDS: dict[str, Any] = {kind.__name__: kind for kind in (Answer, Evidence, Grades, Score)}
GROUPS: dict[str, Any] = {kind.__name__: kind for kind in (list, tuple, set, frozenset)}
PLAIN = {str, int, float, bool, type(None)}


def mark_or_recall(job: Job) -> Marked:
    """Give just what `mark_one` would. A note that is missing, damaged or out of date only costs time."""
    if not (stamp := _stamp(job)):
        return mark_one(job)
    path = job.pages.parent / FOLDER / f"student-{job.parcel.student.id}.txt"
    with suppress(MazepupError):
        seal, _, note = (read_file(path, MOST_BYTES) if path.is_file() else b"").partition(b"\n")
        if seal == _seal(stamp, note):
            marked = Marked(job.parcel.student, **_from_data(json.loads(note)))
            if not marked.report or (job.pages / marked.report).exists():
                return marked
    marked = mark_one(job)
    if marked.evidence.functions:  # If it could not be marked, the cause may pass.
        with suppress(MazepupError):
            found = {name: part for name, part in vars(marked).items() if name != "student"}
            note = json.dumps(_to_data(found)).encode()
            write_file(make_folder(path.parent) / path.name, _seal(stamp, note) + b"\n" + note)
    return marked


def _stamp(job: Job) -> str:
    """All that the findings depend on, or "" if there are files that no receipt stands for."""
    parcel = job.parcel
    is_whole = all(len(entry.files) <= MOST_FILES and not entry.receipt.problems for entry in parcel.entries)
    if job.sandbox or parcel.loose or not parcel.entries or not is_whole:
        return ""
    attempts = [(entry.receipt, entry.attempt.where) for entry in parcel.entries]
    return ascii((_program(), attempts, job._replace(parcel=replace(parcel, entries=[]))))


@cache
def _program() -> str:
    """A mark that changes with mazepup itself. So no note is ever read by another version, or has another format."""
    files = [(path.name, path.stat()) for path in sorted(Path(mazepup.__file__).parent.rglob("*.py"))]
    return digest(ascii([mazepup.__version__, [(name, one.st_size, one.st_mtime_ns) for name, one in files]]).encode())


def _seal(stamp: str, note: bytes) -> bytes:
    return digest(stamp.encode() + note).encode()


def _to_data(value: Any) -> Any:
    """Whatever is not a plain value becomes a pair: the name of its kind, and its parts."""
    kind = type(value)
    if kind in PLAIN:
        return value
    if kind is Markup:
        return ["Markup", value]
    if kind is dict:
        return ["dict", [[_to_data(key), _to_data(part)] for key, part in value.items()]]
    if kind.__name__ not in RECORDS | GROUPS:
        raise BadTypeError(f"A {kind.__name__} cannot be remembered. If it is a NamedTuple, add it to RECORDS.")
    return [kind.__name__, [part if type(part) in PLAIN else _to_data(part) for part in value]]


def _from_data(data: Any) -> Any:
    if type(data) is not list:
        return data
    kind, parts = data
    if kind == "Markup":
        return Markup(parts)
    if kind == "dict":
        return {_from_data(key): _from_data(part) for key, part in parts}
    parts = [_from_data(part) if type(part) is list else part for part in parts]
    return RECORDS[kind](*parts) if kind in RECORDS else GROUPS[kind](parts)
