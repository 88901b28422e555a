"""The classes as they are now: what is stored, with who is here and how each pupil stands."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from mazepup.basics.files import FileName
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import listing, sentences
from mazepup.classroom import keeping, medals, stuck
from mazepup.classroom.codes import spaced
from mazepup.classroom.store import Pupil, Room, Served, Store
from mazepup.course.format.shapes import Task
from mazepup.course.loading import load_course, sound_entries
from mazepup.course.progress.records import Progress
from mazepup.course.study.part import SLIPS, next_place
from mazepup.lab.work.class_copy import PROGRESS
from mazepup.lab.work.class_events import has_board

AWAY_AFTER = 20  # Seconds with no report.
MOST_NAMED = 4
SENT_TO = {
    "maze": deferred("Maze"),
    "course": deferred("Course map"),
    "worlds": deferred("Worlds"),
    "experiment": deferred("Experiment"),
    "python": deferred("Python"),
    "games": deferred("Games"),
    "hunt": deferred("Hunt"),
}
SCREENS = SENT_TO | {
    "join": deferred("Just joined"),
    "join-quiz": deferred("Show of hands"),
    "study": deferred("The study"),
    "rover": deferred("Rover"),
    "network": deferred("Network"),
    "teachers": deferred("Teachers"),
}
STUDY_PLACES = {
    "study/pre": deferred("The first quiz"),
    "study": deferred("Their group's activity"),
    "study/post": deferred("The last quiz"),
}


class Seen(NamedTuple):
    """A pupil's latest report."""

    when: float
    route: str
    work: dict[str, int]  # Its fingerprints.
    stirred: float  # When the route or the work last changed.


class Standing(NamedTuple):
    """One pupil, as the teacher sees them."""

    pupil: Pupil
    progress: Progress
    where: str  # Empty for a pupil who is away.
    task: Task | None = None
    stuck: str = ""  # The signs that they are stuck, if there are any,
    mistake: str = ""  # and what was wrong with their last answer.


class School:
    """`clock` gives seconds since 1970, and `lessons` is a teacher's own folder.

    Where pupils are is held only in memory: each lab soon says it again.
    """

    def __init__(
        self, store: Store, address: str, clock: Callable[[], float] = time.time, lessons: FileName | None = None
    ) -> None:
        self.store, self.address, self.clock = store, address, clock
        self.course = load_course(lessons)
        tasks = [Served(task.id, task.title, task.stamp, has_board(task)) for task in self.course.tasks.values()]
        self.served = store.serve(tasks)
        self.absent = self.served.keys() - self.course.tasks.keys()
        boards = {task.id for task in tasks if task.has_board}
        self.challenges = {
            entry.id: entry for entry in sound_entries(lessons) if entry.id in boards and isinstance(entry.holds, Task)
        }
        self.seen: dict[int, Seen] = {}
        self._read: dict[int, tuple[object, Progress]] = {}
        keeping.begin_counting(store, self.today)

    @property
    def today(self) -> date:
        return date.fromtimestamp(self.clock())

    def expire(self) -> list[str]:
        """Delete the classes whose day has come, and give the news for the terminal."""
        news = keeping.sweep(self.store, self.today)
        self.forget()
        return news

    def forget(self) -> None:
        """Hold in memory only the pupils who are here."""
        known = {number for (number,) in self.store.all("SELECT id FROM pupils")}
        self.seen = {pupil: seen for pupil in known & self.seen.keys() if (seen := self.here(pupil))}
        self._read = {pupil: read for pupil, read in self._read.items() if pupil in self.seen}

    def here(self, pupil: int) -> Seen | None:
        seen = self.seen.get(pupil)
        return seen if seen and self.clock() - seen.when <= AWAY_AFTER else None

    def hear(self, pupil: Pupil, room: Room, route: str | None) -> None:
        """Take note of a report, once its work is stored. One with no route is for a pupil who has left."""
        now, before, work = self.clock(), self.here(pupil.id), self.store.fingerprints(pupil)
        if route is not None:
            stirred = before.stirred if before and (before.route, before.work) == (route, work) else now
            self.seen[pupil.id] = Seen(now, route, work, stirred)
        keeping.note_use(self.store, room, self.today)
        if before is None or before.work.get(PROGRESS) != work.get(PROGRESS):
            progress = self.progress(pupil)
            for name in self.challenges:
                medals.enter_from_work(self.store, pupil, progress, self.course.tasks[name])

    def link(self, room: Room) -> str:
        """The address that a class's QR code holds."""
        return f"{self.address}#join" + f"/{spaced(room.code)}" * bool(room.is_open)

    def destinations(self, room: Room) -> dict[str, dict[str, str]]:
        """Where a class can be sent: under each heading, routes and their titles."""
        sections = self.course.sections().items()
        study = {route: phrase(title) for route, title in STUDY_PLACES.items()}
        return {
            phrase("Screens"): {route: phrase(title) for route, title in SENT_TO.items()},
            **({phrase("The study"): study} if room.study else {}),
            phrase("Whole lessons"): {f"course/{name}": lesson.title for name, lesson in self.course.lessons.items()},
            **{title: {f"task/{task.id}": task.title for task in tasks} for title, tasks in sections},
        }

    def pupils(self, room: Room) -> list[Pupil]:
        return self.store.pupils("room = ?", room.id)

    def progress(self, pupil: Pupil) -> Progress:
        """A pupil's progress, checked just as the lab checks it, with any medals that only their entries show.

        Every page and export is made from this. What cannot be read counts as nothing.
        """
        query = "SELECT {} FROM work WHERE pupil = ? AND name = ?"
        won = medals.levels_won(self.store, pupil)
        mark = self.store.one(query.format("fingerprint"), pupil.id, PROGRESS), won
        if pupil.id not in self._read or self._read[pupil.id][0] != mark:
            progress = Progress(self.course)
            with suppress(Exception):  # Whatever is wrong with one pupil's record, the teacher's page must open.
                progress.restore(json.loads(self.store.one(query.format("record"), pupil.id, PROGRESS)))
            progress.elsewhere = dict.fromkeys(self.absent & progress.elsewhere.keys())
            for name, level in won:
                if name in self.challenges:
                    record = progress.of(self.course.tasks[name])
                    record.level = max(record.level, level)
            for name, record in progress.records.items():  # These may hold typing, which is for the pupil alone.
                record.code, record.activity = "", None
                record.answer = record.answer if name in self.challenges else {}
            self._read[pupil.id] = mark, progress
        return self._read[pupil.id][1]

    def left_out(self, room: Room) -> str:
        """Say so, if the class has work on tasks that are not served today."""
        names = {name for pupil in self.pupils(room) for name in self.progress(pupil).elsewhere} if self.absent else ()
        titles = sorted(f"\u201c{self.served[name].title}\u201d" for name in names)
        if len(titles) > MOST_NAMED:
            titles[MOST_NAMED - 1 :] = [plural("{n} more", "{n} more", len(titles) - MOST_NAMED + 1)]
        words = phrase(
            "{name}'s work on {tasks} is kept, but left out for now. "
            "To see it, start mazepup class with --lessons FOLDER.",
            name=room.name,
            tasks=listing(titles),
        )
        return words if titles else ""

    def slip_for(self, pupil: Pupil, room: Room) -> str:
        """Draw a place in the class's study, the first time that the pupil is here for it."""
        if pupil.slip or not room.study:
            return pupil.slip
        taken = [SLIPS[other.slip] for other in self.pupils(room) if other.slip]
        place = next_place(room.seed, taken, room.study == "groups")
        slip = next(slip for slip in SLIPS if SLIPS[slip] == place)
        self.store.db.execute("UPDATE pupils SET slip = ? WHERE id = ?", [slip, pupil.id])
        return slip

    def title_of(self, route: str) -> str:
        """Name a place in the lab. Whatever a pupil typed in the address bar is never shown."""
        name, _, argument = route.partition("/")
        if name in ("task", "course") and (
            known := self.course.tasks.get(argument) or self.course.lessons.get(argument)
        ):
            return known.title
        return phrase(SCREENS[name]) if name in SCREENS else phrase("Elsewhere in the lab")

    def standing(self, pupil: Pupil) -> Standing:
        progress = self.progress(pupil)
        if (seen := self.here(pupil.id)) is None:
            return Standing(pupil, progress, "")
        task = self.course.tasks.get(seen.route.removeprefix("task/")) if seen.route.startswith("task/") else None
        standing = Standing(pupil, progress, self.title_of(seen.route), task)
        if task and (signs := stuck.signs(progress, task, self.clock() - seen.stirred)):
            mistake = stuck.last_mistake(self.store, pupil, progress, task)
            return standing._replace(stuck=sentences(*signs), mistake=mistake)
        return standing
