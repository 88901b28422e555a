"""What a submission says of itself, in submission.json."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from mazepup.basics.errors import BadValueError
from mazepup.basics.words import storable
from mazepup.course.coursework.kit.checking import Answer
from mazepup.course.coursework.kit.rules import BOX_RULES
from mazepup.course.coursework.kit.task import stamp
from mazepup.course.coursework.kit.training import FORMAT, VERSION

MOST_FINDINGS = 100


class About(NamedTuple):
    """None of it is proved, so it can cost marks but never earn any."""

    student: str = ""
    assignment: str = ""
    main: str = ""
    written: str = ""
    variant: int = 0  # The stamp of the worlds that it was made in.
    runs: Mapping[str, Mapping[str, Any]] = {}  # For each function that was run, a note with its settings.
    findings: tuple[Answer, ...] | None = None  # What the student's own self-check found, if it says.


def read_about(data: bytes) -> About:
    """Read submission.json."""
    try:
        found = json.loads(data.decode("utf-8-sig"))
        if found["format"] != FORMAT or found["version"] not in (1, VERSION):
            raise BadValueError(f"it is not a {FORMAT} that this mazepup knows")
        if found["version"] == 1:
            found = _from_version_1(found)
        student, assignment, main, written = (storable(str(found[name])[:200]) for name in About._fields[:4])
        runs = {name: dict(note) | {"settings": dict(note["settings"])} for name, note in found["runs"].items()}
        told = found["findings"]
        findings = None if told is None else tuple(map(read_answer, told[:MOST_FINDINGS]))
        return About(student, assignment, main, written, int(found["variant"]), runs, findings)
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError) as error:
        raise BadValueError(f"submission.json cannot be read: {error!s:.200}") from None


def read_answer(data: Any) -> Answer:
    """One finding, cut down to words that can be shown."""
    question, outcome, name, advice, function = (storable(str(words)[:800]) for words in data[:5])
    return Answer(question, outcome, name[:40], advice, function, bool(data[5]))


def _from_version_1(found: dict[str, Any]) -> dict[str, Any]:
    """Version 1 was always one run of `learn`, in BoxPushing."""
    world = {name: found[name] for name in ("map", *BOX_RULES)}
    note = {name: found[name] for name in ("settings", "planned", "anywhere")} | {"world": world}
    return found | {"assignment": "", "variant": stamp({"": world}), "runs": {"learn": note}, "findings": None}
