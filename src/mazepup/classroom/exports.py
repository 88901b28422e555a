"""A class's results as a spreadsheet. Its headings and results are names for formulas to use, in any language."""

from typing import Any

from mazepup.classroom.school import School
from mazepup.classroom.store import Room
from mazepup.course.format.shapes import MEDALS
from mazepup.pictures.page.showable import csv_text

HEADINGS = ("class", "nickname", "tasks done")  # Then some for each lesson and task that anyone has begun.


def class_csv(school: School, room: Room) -> str:
    """A row for each pupil."""
    everyone = {pupil.nickname: school.progress(pupil) for pupil in school.pupils(room)}
    tasks = [task for task in school.course.tasks.values() if any(one.is_begun(task) for one in everyone.values())]
    scores = {name: {one.lesson.id: one.score for one in progress.finished()} for name, progress in everyone.items()}
    lessons = [lesson for lesson in school.course.lessons if any(lesson in own for own in scores.values())]
    rows = []
    for nickname, progress in everyone.items():
        done = sum(progress.level(task) > 0 for task in tasks)
        row: dict[str, Any] = dict(zip(HEADINGS, (room.name, nickname, done), strict=True))
        row |= {f"{lesson} exit questions right": scores[nickname].get(lesson) for lesson in lessons}  # verbatim
        for task in tasks:
            level, effort = progress.level(task), progress.effort(task)
            undone = "begun" if progress.is_begun(task) else ""
            row[task.id] = undone if not level else MEDALS[level - 1] if task.has_medals else "done"
            row |= {f"{task.id} hints": effort.hints, f"{task.id} wrong answers": effort.wrong}
        rows.append(row)
    return csv_text(rows, HEADINGS)
