"""What a course is made of, once its files have been read. Every piece of prose is Markdown."""

import json
from binascii import crc32
from collections.abc import Mapping
from typing import Any, NamedTuple

from mazepup.basics.errors import NotFoundError, did_you_mean
from mazepup.basics.messages import phrase
from mazepup.basics.words import quoted, sentences

Setup = Mapping[str, Any]  # Settings of the agent and its world, by name. An answer is the part that a pupil changed.
Wanted = Mapping[str, Any]  # For each check, what it should find.
MEDALS = ("bronze", "silver", "gold")
PUPS = 10  # How many pups an answer is tried on, unless a task asks for more.


class Claim(NamedTuple):
    """A run, and what will be seen in it. Proving a task tries each one on 100 seeds."""

    label: str
    setup: Setup
    see: Wanted
    seed: int = 1  # The one that pupils are shown.
    world: str = ""  # A built-in world to use in place of the task's.


class Choice(NamedTuple):
    """One answer to a question."""

    text: str
    right: bool
    reply: str


class Question(NamedTuple):
    """A prediction, which has runs to settle it, or a plain question."""

    ask: str
    choices: tuple[Choice, ...]
    explain: str
    runs: tuple[Claim, ...] = ()
    show: str = "route"  # Or "episode", to watch it step by step, or "update", for the last sum.

    @property
    def right(self) -> int:
        """The place of the right choice."""
        return [choice.right for choice in self.choices].index(True)

    @property
    def mark(self) -> list[int]:
        """What a record knows it by: a number for its words, how many choices it has, and which is right."""
        return [_stamp(self.ask) % 2**20, len(self.choices), self.right]


class Level(NamedTuple):
    """What it takes to pass, or to win a medal. Each level includes those before it."""

    medal: str
    aim: str
    check: Wanted
    example: Setup | None = None  # An answer that reaches this level and no higher.


class Wrong(NamedTuple):
    """A typical wrong answer. Any failing answer that fits `when` gets its reply."""

    answer: Setup
    when: Wanted
    reply: str


class Task(NamedTuple):
    """One file's worth: predict, run, explain."""

    id: str
    title: str
    section: str
    goal: str
    minutes: int
    world: Mapping[str, Any]  # {"name": ...}, {"map": ...}, {"data": ...}, or empty.
    activity: str  # A part of the lab to show in place of the world.
    predictions: tuple[Question, ...]
    ask: str
    starter: Setup
    controls: tuple[str, ...]
    limits: Mapping[str, Any]
    levels: tuple[Level, ...]
    hints: tuple[str, ...]
    right: Setup
    wrong: tuple[Wrong, ...]
    questions: tuple[Question, ...]
    explain: str
    notes: str  # For the teacher.
    claims: tuple[Claim, ...]
    diagnose: bool  # Whether a reply may name the cause.
    swap: str  # The task in which a partner starts from this one's answer.
    most_steps: int
    pups: int  # How many an answer is tried on.

    @property
    def has_medals(self) -> bool:
        """Whether it is a challenge."""
        return len(self.levels) > 1

    @property
    def top_level(self) -> int:
        """The best that a pupil can do: 1 for a tick, or 3 for gold."""
        return len(self.levels) or 1

    @property
    def is_played(self) -> bool:
        """Whether its answer is what was done in an activity, and not where some controls stand."""
        return bool(self.activity) and not self.controls

    @property
    def wrong_answers(self) -> dict[str, Wrong]:
        """Each wrong answer, by the key that a verdict gives it. The key is its place, so add new ones at the end."""
        return {f"wrong-{at}": wrong for at, wrong in enumerate(self.wrong)}

    @property
    def all_claims(self) -> list[Claim]:
        """The runs of its predictions, and the claims that its prose rests on."""
        return [*(run for question in self.predictions for run in question.runs), *self.claims]

    def for_claim(self, claim: Claim) -> "Task":
        """The task, in the world that a claim is about. An activity's starter is no part of that world."""
        world = {"name": claim.world} if claim.world else self.world
        return self._replace(world=world, starter={} if self.is_played else self.starter)

    @property
    def stamp(self) -> int:
        """A number that changes when the task does, but not when it is only reworded."""
        asked = [(len(question.choices), question.right) for question in (*self.predictions, *self.questions)]
        checks = [level.check for level in self.levels]
        return _stamp(self.world, self.starter, self.controls, self.limits, checks, asked)


class Part(NamedTuple):
    """Some minutes of a lesson."""

    minutes: int
    title: str
    tasks: tuple[str, ...]
    notes: str  # For the teacher.


class Lesson(NamedTuple):
    """Tasks in order, then three exit questions."""

    id: str
    title: str
    goal: str
    parts: tuple[Part, ...]
    extra: tuple[str, ...]  # For those who finish early.
    exit: tuple[Question, ...]
    notes: str

    @property
    def tasks(self) -> list[str]:
        """The ids of its tasks."""
        return [task for part in self.parts for task in part.tasks]

    @property
    def minutes(self) -> int:
        """How long it takes."""
        return sum(part.minutes for part in self.parts)

    @property
    def stamp(self) -> int:
        """A number that changes when its tasks or its exit questions do."""
        return _stamp(self.id, self.tasks, [[choice[:2] for choice in question.choices] for question in self.exit])


class Word(NamedTuple):
    """One entry of the glossary."""

    word: str
    means: str
    like: str  # An everyday comparison.
    also: str  # What textbooks call it.


class Course(NamedTuple):
    """Every task and lesson by its id, in order, and the glossary."""

    tasks: dict[str, Task]
    lessons: dict[str, Lesson]
    glossary: list[Word]

    def task(self, name: str) -> Task:
        """Find a task, or offer the nearest."""
        found = self.tasks.get(str(name).strip().lower().replace(" ", "-").replace("_", "-"))
        if found is None:
            raise NotFoundError(
                sentences(phrase("There is no task called {name}.", name=quoted(name)), did_you_mean(name, self.tasks))
            )
        return found

    def sections(self) -> dict[str, list[Task]]:
        """The tasks, as the course map groups them. A teacher's that name no section have one of their own."""
        sections: dict[str, list[Task]] = {}
        for task in self.tasks.values():
            sections.setdefault(task.section or phrase("From your teacher"), []).append(task)
        return sections


def _stamp(*parts: Any) -> int:
    return crc32(json.dumps(parts, sort_keys=True).encode())
