"""The report's numbers, as CSV for a spreadsheet."""

from collections.abc import Sequence
from typing import Any

from mazepup.classroom.evidence.pupils import Pupil
from mazepup.classroom.evidence.ranking import rank
from mazepup.course.format.shapes import Course
from mazepup.course.study.part import GROUPS
from mazepup.course.study.questions import CONCEPTS, QUESTIONS, SURVEY
from mazepup.pictures.page.showable import csv_text

TESTS = ("pre", "post")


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
    return csv_text(_row(pupil) for pupil in pupils if pupil.label or pupil.study.first)


def tasks_csv(pupils: Sequence[Pupil], course: Course) -> str:
    """A row for each task that was worked on, the neediest first."""

    def rounded(value: float | None) -> float | None:
        return None if value is None else round(value, 2)

    return csv_text(
        {
            "task": trouble.task.id,
            "title": trouble.task.title,
            "need": rounded(trouble.need),
            "pupils": trouble.pupils,
            "done": trouble.done,
            "planned minutes": trouble.task.minutes,
            "median minutes": rounded(trouble.minutes),
            "mean hints": rounded(trouble.hints),
            "mean wrong answers": rounded(trouble.wrong),
            "mean rating": rounded(trouble.rating),
        }
        for trouble in rank(pupils, course)
    )
