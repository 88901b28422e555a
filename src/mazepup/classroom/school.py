"""The classes as they are now: what is stored, with who is here and how each pupil stands."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from mazepup.basics.files import FileName
from mazepup.basics.words import listing
from mazepup.classroom.codes import spaced
from mazepup.classroom.store import Pupil, Room, Served, Store
from mazepup.course.format.prose import plain
from mazepup.course.format.shapes import Task
from mazepup.course.loading import load_course, sound_entries
from mazepup.course.progress.records import Progress
from mazepup.course.study.part import SLIPS, next_place
from mazepup.lab.shell.header import PLACES
from mazepup.lab.work.class_events import has_board
from mazepup.lab.work.class_line import PROGRESS

AWAY_AFTER = 20  # Seconds with no report.
STUCK_AFTER = 3  # Wrong answers on the task in hand. Taking twice its usual time counts too.
MOST_NAMED = 4
LEFT_OUT = "{}'s work on {} is kept, but left out for now. To see it, start mazepup class with --lessons FOLDER."
SCREENS = {"join": "Just joined", "join-quiz": "Show of hands", "course": "Course map", "study": "The study"}
STUDY_PLACES = {"study/pre": "The first quiz", "study": "Their group's activity", "study/post": "The last quiz"}
CAUSE_WORDS = {
    "no-route": "There is no route to the goal.",
    "no-reward": "Nothing rewards reaching the goal.",
    "reward-loop": "The rewards pay for a loop.",
    "quitting-pays": "The rewards pay for stopping early.",
    "revisit-penalty": "The revisit penalty misleads it.",
    "moving-goal": "The goal keeps moving.",
    "gamma-too-low": "Gamma is too low.",
    "step-limit": "The step limit is too short.",
    "not-learning": "It is set to learn nothing.",
    "learning-rate-too-high": "The learning rate is too high.",
    "learning-rate-too-low": "The learning rate is too low.",
    "too-little-exploring": "Too little exploring.",
    "too-little-training": "Too little training.",
    "world-changed": "The world has changed since it learnt.",
    "plays-safe": "It plays safe.",
    "method-stuck": "Its method is stuck.",
    "own-rule": "The pupil's own rule is at fault.",
    "bad-help": "It was given bad help.",
}


class Standing(NamedTuple):
    """One pupil, as the teacher sees them."""

    pupil: Pupil
    progress: Progress
    where: str  # Empty for a pupil who is away.
    task: Task | None
    stuck: str  # The sign that they are stuck, if there is one,
    diagnosis: str  # and what was wrong with their last answer.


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
        self.seen: dict[int, tuple[float, str]] = {}
        self._read: dict[int, tuple[int | None, Progress]] = {}

    @property
    def today(self) -> date:
        return date.fromtimestamp(self.clock())

    def expire(self) -> None:
        """Delete the classes whose day has come."""
        self.store.delete("rooms", "expires <= ?", str(self.today))
        self.forget()

    def forget(self) -> None:
        """Hold in memory only the pupils who are here."""
        known = {number for (number,) in self.store.all("SELECT id FROM pupils")}
        recent = self.clock() - AWAY_AFTER
        self.seen = {pupil: seen for pupil, seen in self.seen.items() if pupil in known and seen[0] > recent}
        self._read = {pupil: read for pupil, read in self._read.items() if pupil in self.seen}

    def link(self, room: Room) -> str:
        """The address that a class's QR code holds."""
        return f"{self.address}#join" + f"/{spaced(room.code)}" * bool(room.is_open)

    def destinations(self, room: Room) -> dict[str, dict[str, str]]:
        """Where a class can be sent: under each heading, routes and their titles."""
        sections = self.course.sections().items()
        return {
            "Screens": {
                name: name.capitalize() for name in ("maze", "course", "experiment", "python", "games", "hunt")
            },
            **({"The study": STUDY_PLACES} if room.study else {}),
            "Whole lessons": {f"course/{name}": lesson.title for name, lesson in self.course.lessons.items()},
            **{title: {f"task/{task.id}": task.title for task in tasks} for title, tasks in sections},
        }

    def pupils(self, room: Room) -> list[Pupil]:
        return self.store.pupils("room = ?", room.id)

    def progress(self, pupil: Pupil) -> Progress:
        """A pupil's progress, checked just as the lab checks it. What cannot be read counts as nothing."""
        query = "SELECT {} FROM work WHERE pupil = ? AND name = ?"
        mark = self.store.one(query.format("fingerprint"), pupil.id, PROGRESS)
        if pupil.id not in self._read or self._read[pupil.id][0] != mark:
            progress = Progress(self.course)
            with suppress(Exception):  # Whatever is wrong with one pupil's record, the teacher's page must open.
                progress.restore(json.loads(self.store.one(query.format("record"), pupil.id, PROGRESS)))
            progress.elsewhere = dict.fromkeys(self.absent & progress.elsewhere.keys())
            for record in progress.records.values():  # These may hold typing, which is for the pupil alone.
                record.code, record.activity, record.answer = "", None, {}
            self._read[pupil.id] = mark, progress
        return self._read[pupil.id][1]

    def left_out(self, room: Room) -> str:
        """Say so, if the class has work on tasks that are not served today."""
        names = {name for pupil in self.pupils(room) for name in self.progress(pupil).elsewhere} if self.absent else ()
        titles = sorted(f"\u201c{self.served[name].title}\u201d" for name in names)
        if len(titles) > MOST_NAMED:
            titles[MOST_NAMED - 1 :] = [f"{len(titles) - MOST_NAMED + 1} more"]
        return LEFT_OUT.format(room.name, listing(titles)) if titles else ""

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
        return SCREENS.get(name) or next((top for top in PLACES if name in (top, *PLACES[top])), "lab").capitalize()

    def standing(self, pupil: Pupil) -> Standing:
        progress = self.progress(pupil)
        when, route = self.seen.get(pupil.id, (0, ""))
        if self.clock() - when > AWAY_AFTER:
            return Standing(pupil, progress, "", None, "", "")
        task = self.course.tasks.get(route.removeprefix("task/")) if route.startswith("task/") else None
        stuck = ""
        if task and not progress.level(task):
            effort = progress.effort(task)
            if effort.wrong >= STUCK_AFTER:
                stuck = f"{effort.wrong} wrong answers"
            elif effort.seconds >= 2 * 60 * task.minutes:
                stuck = f"{effort.seconds // 60} minutes"
        diagnosis = self.diagnosis(pupil, task) if task and stuck else ""
        return Standing(pupil, progress, self.title_of(route), task, stuck, diagnosis)

    def diagnosis(self, pupil: Pupil, task: Task) -> str:
        query = "SELECT details FROM events WHERE pupil = ? AND kind = 'try' AND place = ? ORDER BY id DESC"
        last = json.loads(self.store.one(query, pupil.id, task.id) or "{}")
        if not last or last["level"]:
            return "On the questions." if last or not task.levels else "No answer checked yet."
        reply = task.wrong[last["reply"]].reply if last.get("reply") in range(len(task.wrong)) else ""
        return CAUSE_WORDS.get(last.get("cause", "")) or plain(reply) or "It falls short of the task's check."
