"""Which tasks most need rewriting."""

from collections.abc import Sequence
from statistics import fmean, median
from typing import NamedTuple

from mazepup.basics.messages import phrase
from mazepup.classroom.evidence.pupils import Pupil
from mazepup.course.format.shapes import Course, Task
from mazepup.course.progress.effort import MOST_HINTS, MOST_WRONG, RATINGS, Effort

FEWEST, FEWEST_RATINGS = 5, 3


def method() -> str:
    """Say how need is worked out."""
    return phrase(
        "Need is the mean of four measures, each from 0 to 100. Time: 0 at the planned minutes or less, and 100 at "
        "double. Hints: 100 if each pupil took {hints}. Wrong answers: 100 if each gave {wrong}. No pupil counts for "
        "more than those, and a wrong prediction is not counted. Rating: 0 if all said Good (3), and 100 if all said "
        "Not good (1); it is left out if fewer than {ratings} gave one. A task needs {pupils} pupils to be ranked. "
        "A challenge is meant to take several tries, so watch a pupil do it before you change it.",
        hints=MOST_HINTS,
        wrong=MOST_WRONG,
        ratings=FEWEST_RATINGS,
        pupils=FEWEST,
    )


class Trouble(NamedTuple):
    """How one task went, for the pupils who worked on it."""

    task: Task
    pupils: int
    done: int
    minutes: float  # The median. The rest are means.
    hints: float
    wrong: float
    rating: float | None

    @property
    def need(self) -> float | None:
        """From 0 to 100, as `method` says."""
        if self.pupils < FEWEST:
            return None
        shares = [
            min(1, max(0, self.minutes / self.task.minutes - 1)),
            self.hints / MOST_HINTS,
            self.wrong / MOST_WRONG,
        ]
        if self.rating is not None:
            shares.append((len(RATINGS) - self.rating) / (len(RATINGS) - 1))
        return 100 * fmean(shares)


def _trouble(task: Task, tries: list[tuple[int, Effort]]) -> Trouble:
    efforts = [effort for _, effort in tries]
    ratings = [effort.rating for effort in efforts if effort.rating]
    return Trouble(
        task,
        pupils=len(tries),
        done=sum(level > 0 for level, _ in tries),
        minutes=median(effort.seconds for effort in efforts) / 60,
        hints=fmean(min(effort.hints, MOST_HINTS) for effort in efforts),
        wrong=fmean(min(effort.wrong, MOST_WRONG) for effort in efforts),
        rating=fmean(ratings) if len(ratings) >= FEWEST_RATINGS else None,
    )


def rank(pupils: Sequence[Pupil], course: Course) -> list[Trouble]:
    """Every task that was worked on, the neediest first. A glance of a few seconds is not work."""
    tries: dict[str, list[tuple[int, Effort]]] = {name: [] for name in course.tasks}
    for pupil in pupils:
        for name, (level, effort) in pupil.tasks.items():
            if level or any(effort.rough()):
                tries[name].append((level, effort))
    troubles = [_trouble(course.tasks[name], found) for name, found in tries.items() if found]
    return sorted(troubles, key=lambda trouble: 1 if trouble.need is None else -trouble.need)
