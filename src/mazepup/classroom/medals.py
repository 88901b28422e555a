"""The medals for challenges that the server can try for itself.

A pupil has one medal for a task, wherever it is shown: the best of what their work says and what their entries win.
"""

import json
from typing import NamedTuple

from mazepup.classroom.store import Pupil, Room, Store
from mazepup.course.format.shapes import Task
from mazepup.course.progress.records import Progress

FROM_WORK = "kept."  # Begins the name of an entry that was taken from a pupil's work. It can only confirm a medal.


class Winner(NamedTuple):
    nickname: str
    level: int
    steps: int | None  # Of training, for each pup on average. None if the server has not seen the medal won.
    first: int | None  # The entry with which it did.


def levels_won(store: Store, pupil: Pupil) -> list[tuple[str, int]]:
    """For each task, the best level of the answers that a pupil has entered."""
    query = "SELECT place, max(level) FROM events WHERE pupil = ? AND kind = 'entry' AND level > 0 AND name NOT LIKE ?"
    return store.all(f"{query} GROUP BY place", pupil.id, f"{FROM_WORK}%")


def add_entry(store: Store, pupil: Pupil, name: str, task: str, answer: object) -> None:
    store.add_event(pupil, name, "entry", task, json.dumps(answer, sort_keys=True))


def enter_from_work(store: Store, pupil: Pupil, progress: Progress, task: Task) -> None:
    """A medal that was won outside the class has no entry. The controls are usually still where they won it."""
    query = "SELECT 1 FROM events WHERE pupil = ? AND kind = 'entry' AND place = ? AND (level IS NULL OR level >= ?)"
    if (level := progress.level(task)) and not store.one(query, pupil.id, task.id, level):
        add_entry(store, pupil, f"{FROM_WORK}{task.id}.{level}", task.id, progress.of(task).answer)


def is_a_race(task: Task) -> bool:
    return any("effort" in level.check for level in task.levels)


def winners(store: Store, levels: dict[Pupil, int], task: Task) -> list[Winner]:
    """Rank those with a medal: the best first, and within each medal those that the server has confirmed."""
    query = "SELECT min(steps), min(id) FROM events WHERE pupil = ? AND kind = 'entry' AND place = ? AND level >= ?"
    found = [
        Winner(pupil.nickname, level, *store.all(query, pupil.id, task.id, level)[0])
        for pupil, level in levels.items()
        if level
    ]
    return sorted(
        found, key=lambda one: (-one.level, not one.first, (one.steps or 0) * is_a_race(task), one.first or 0)
    )


def waiting(store: Store, room: Room, task: Task) -> int:
    """How many entries have yet to be tried."""
    query = "SELECT count(*) FROM pupils JOIN events ON pupil = pupils.id WHERE room = ? AND place = ?"
    return int(store.one(f"{query} AND kind = 'entry' AND level IS NULL", room.id, task.id))
