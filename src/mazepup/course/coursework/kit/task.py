"""What this kit was made for: one student, their worlds and the functions to write."""

import json
import zlib
from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from .errors import KIT, KitError
from .exercise import Exercise, Function, Job
from .rules import World
from .world import Environment

VERSION = 2


class Task(NamedTuple):
    """The contents of task.json."""

    assignment: str  # Its name, which begins the names of its files.
    title: str
    student: str
    worlds: Mapping[str, World]
    write: Mapping[str, Mapping[str, Any]]  # For each function: its subject, its world's name, settings and facts.
    is_stand_in: bool = False  # In a starter repository, until a student copies their own kit over it.

    @property
    def jobs(self) -> dict[str, Job]:
        """Each function to write, by its name."""
        return {
            name: Job(name, one["subject"], self.worlds.get(one["world"], {}), one["settings"], one["facts"])
            for name, one in self.write.items()
        }

    def jobs_with(self, function_for: Callable[[Job], Function]) -> dict[str, Job]:
        """The same, each with the parts that it may build on. So a bug in a part is not blamed on what calls it."""
        parts = {name: function_for(job) for name, job in self.jobs.items()}
        return {name: job._replace(parts=parts) for name, job in self.jobs.items()}

    @property
    def zip_name(self) -> str:
        """What is handed in."""
        return f"submission{'-' * bool(self.student)}{self.student}.zip"

    def as_json(self) -> str:
        """The text of task.json."""
        return json.dumps({"version": VERSION, **self._asdict()})


def stamp(worlds: Mapping[str, World]) -> int:
    """A number that tells one student's worlds from another's."""
    return zlib.crc32(json.dumps(list(worlds.values()), sort_keys=True).encode())


@cache
def my_task() -> Task:
    """Read this kit's task."""
    found = json.loads((KIT / "task.json").read_text(encoding="utf-8"))
    return Task(*(found[name] for name in Task._fields))


def exercise_for(job: Job) -> Exercise:
    """How a job's function is run and checked."""
    exercises: list[Exercise] = import_module(f"{__package__}.subjects.{job.subject}").EXERCISES
    return next(exercise for exercise in exercises if exercise.name == job.name)


def my_environment(name: str = "", seed: int = 0) -> Environment:
    """A fresh copy of the world that a function is given, to try things in. With no name, it is the first one's."""
    jobs = [job for job in my_task().jobs.values() if job.world and name in ("", job.name)]
    if not jobs:
        raise KitError("no-world", f"No function called {name!r} has a world in this assignment.")
    return exercise_for(jobs[0]).environment(jobs[0].world, seed)
