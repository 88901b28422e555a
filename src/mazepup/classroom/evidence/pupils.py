"""The one record that the report is made from, whichever way it arrived."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from mazepup.basics.messages import phrase
from mazepup.course.progress.collecting import Collection
from mazepup.course.progress.effort import Effort
from mazepup.course.progress.records import Progress
from mazepup.course.study.part import Study


class Pupil(NamedTuple):
    """One pupil's study, and for each task their level and their effort."""

    label: str
    study: Study
    tasks: Mapping[str, tuple[int, Effort]]


def pupil_of(progress: Progress, label: str = "") -> Pupil:
    """Take what the report needs from a pupil's progress."""
    tasks = [task for name, task in progress.course.tasks.items() if name in progress.records]
    return Pupil(label, progress.study, {task.id: (progress.level(task), progress.effort(task)) for task in tasks})


def pupils_in(collection: Collection) -> list[Pupil]:
    """Turn codes into records. Nothing ties a lesson's code to a study's, so it has no label and no study.

    A task that is in two lessons is taken only from the one with more codes, or a pupil could count twice.
    """
    pupils = [
        Pupil(phrase("Code {number}", number=number), study, {}) for number, study in enumerate(collection.studies, 1)
    ]
    sizes = Counter(result.lesson.id for result in collection.results)
    fullest_last = sorted(collection.results, key=lambda result: (sizes[result.lesson.id], result.lesson.id))
    homes = {task: result.lesson.id for result in fullest_last for task in result.lesson.tasks}
    for lesson, levels, _, efforts, _ in collection.results:
        tasks = zip(lesson.tasks, levels, efforts, strict=True)
        kept = {task: (level, effort) for task, level, effort in tasks if homes[task] == lesson.id}
        pupils.append(Pupil("", Study(), kept))
    return pupils
