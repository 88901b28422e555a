"""The report's numbers, as CSV. Its headings and groups are names for formulas to use, in any language."""

from collections.abc import Sequence
from typing import Any

from mazepup.classroom.evidence.pupils import Pupil
from mazepup.classroom.evidence.ranking import Trouble, rank
from mazepup.course.format.shapes import Course
from mazepup.course.study.part import GROUPS, Study
from mazepup.course.study.questions import CONCEPTS, QUESTIONS, SURVEY
from mazepup.pictures.page.showable import csv_text

TESTS = ("pre", "post")
TASK_HEADINGS = ["task", "title", "need", "pupils", "done", "planned minutes", "median minutes", "mean hints"]
TASK_HEADINGS += ["mean wrong answers", "mean rating"]  # verbatim


def _row(pupil: Pupil) -> dict[str, Any]:
    study, tasks = pupil.study, pupil.tasks.values()
    pre, post = map(study.score, TESTS)
    row = {
        "pupil": pupil.label,
        "group": None if study.group is None else GROUPS[study.group],
        "first form": study.first,
        "pre": pre,
        "post": post,
        "gain": None if pre is None or post is None else post - pre,
        "pre seconds": None if pre is None else study.pre_seconds,
        "tasks done": sum(level > 0 for level, _ in tasks) if tasks else None,
        "task minutes": round(sum(effort.seconds for _, effort in tasks) / 60, 1) if tasks else None,
    }
    row |= {f"{test}: {concept}": study.score(test, concept) for test in TESTS for concept in CONCEPTS}
    row |= {words: study.survey[at] + 1 if study.is_whole("survey") else None for at, words in enumerate(SURVEY)}
    for test in TESTS:
        picks = ["ABCD"[pick] for pick in study.answers(test)] if study.is_whole(test) else [""] * QUESTIONS
        row |= {f"{test} {number}": pick for number, pick in enumerate(picks, 1)}
    return row


def pupils_csv(pupils: Sequence[Pupil]) -> str:
    """A row for each pupil. What they did not finish is left empty."""
    rows = [_row(pupil) for pupil in pupils if pupil.label or pupil.study.first]
    return csv_text(rows, _row(Pupil("", Study(), {})))


def _task_row(trouble: Trouble) -> dict[str, Any]:
    task = trouble.task
    counts = trouble.pupils, trouble.done, task.minutes
    numbers = trouble.need, *counts, trouble.minutes, trouble.hints, trouble.wrong, trouble.rating
    cells = task.id, task.title, *(None if value is None else round(value, 2) for value in numbers)
    return dict(zip(TASK_HEADINGS, cells, strict=True))


def tasks_csv(pupils: Sequence[Pupil], course: Course) -> str:
    """A row for each task that was worked on, the neediest first."""
    return csv_text(map(_task_row, rank(pupils, course)), TASK_HEADINGS)
