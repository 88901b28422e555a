"""A pupil's progress through the course, as plain data. One task's trouble never costs another's."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.settings import check_whole
from mazepup.basics.words import listing, quoted, sentences
from mazepup.course.format.shapes import MEDALS, Course, Lesson, Question, Task
from mazepup.course.progress.effort import RATINGS, Effort
from mazepup.course.progress.results import DRAWS, Result
from mazepup.course.study.part import Study

MOST_RECORDS = 2_000
GONE = deferred("This lab does not have {tasks}. Your work on that is kept, for the lab that does.")


@dataclass
class Record:
    """How far one task has got. A lesson has one too, for its exit questions."""

    stamp: int  # Of the task when it was begun. If that has changed since, what no longer fits is not damage.
    level: int = 0  # The best so far: 1 once the task's work is done, 2 for silver, 3 for gold.
    predictions: list[int | None] = field(default_factory=list)  # The choice made for each.
    picks: list[list[int]] = field(default_factory=list)  # For each question, the first choice, then any others.
    hints: int = 0
    misses: int = 0  # Answers that did not pass.
    answer: dict[str, Any] = field(default_factory=dict)  # The controls, as they stand.
    code: str = ""
    activity: Any = None  # Whatever the task's activity keeps.
    seconds: int = 0  # Active time, from a Stopwatch.
    rating: int = 0  # 1 to 3, or 0 if none was given.
    won: int = 0  # The tick or medal for the whole task, questions and all. No change to the task takes it away.
    traps: dict[str, Any] = field(default_factory=dict)  # Work on partners' traps, each under its own code.

    def solved(self, questions: tuple[Question, ...]) -> int:
        """How many of the questions have been got right."""
        return sum(question.right in picks for question, picks in zip(questions, self.picks, strict=False))

    def first_unanswered(self) -> int:
        """The place of the first question for which no choice has been made."""
        return next((at for at, picks in enumerate(self.picks) if not picks), len(self.picks))

    def predicted(self, place: int) -> int | None:
        """The choice made for a prediction, if there has been one."""
        return self.predictions[place] if place < len(self.predictions) else None

    def predict(self, place: int, choice: int) -> None:
        """Note a prediction. They may be made in any order."""
        self.predictions += [None] * (place + 1 - len(self.predictions))
        self.predictions[place] = choice

    def pick(self, place: int, choice: int) -> None:
        """Note a choice for a question."""
        self.picks += [[] for _ in range(place + 1 - len(self.picks))]
        first, *later = self.picks[place] or [choice]
        again = [choice] * (bool(later) or choice != first)
        self.picks[place] = [first, *(other for other in later if other != choice), *again]


def _asked(owner: Task | Lesson) -> dict[str, tuple[Question, ...]]:
    """The questions that each of a record's lists answers."""
    if isinstance(owner, Task):
        return {"predictions": owner.predictions, "picks": owner.questions}
    return {"predictions": (), "picks": owner.exit}


def places_before(marks: Sequence[list[int]], questions: Sequence[Question]) -> list[int | None]:
    """Where each question stood when these were its marks, or None if it is new or has other choices.

    A question is followed if it has moved. One that is only reworded is known by its place.
    """
    now = [question.mark for question in questions]

    def place_of(at: int, mark: list[int]) -> int | None:
        if at < len(marks) and (marks[at] == mark or (marks[at] not in now and mark not in marks)):
            return at if marks[at][1:] == mark[1:] else None
        return marks.index(mark) if mark in marks else None

    return [place_of(at, mark) for at, mark in enumerate(now)]


def _still_picked(chosen: Any, marks: Any, questions: Sequence[Question], *, has_changed: bool) -> list[list[int]]:
    """The choices made for those questions that are still the same. With no marks, any that still fit."""
    if type(chosen) is not list or not all(type(picks) is list for picks in chosen):
        raise TypeError(chosen)
    if len(chosen) > len(questions) and marks is None and not has_changed:
        raise IndexError(chosen)
    places = range(len(questions)) if marks is None else places_before(marks, questions)
    kept = []
    for place, question in zip(places, questions, strict=True):
        picks = chosen[place] if place is not None and place < len(chosen) else []
        fits = all(type(at) is int and 0 <= at < len(question.choices) for at in picks)
        if not (fits or (marks is None and has_changed)):
            raise IndexError(picks)
        kept.append(picks if fits else [])
    while kept and not kept[-1]:
        kept.pop()
    return kept


def _read(data: Any, owner: Task | Lesson) -> Record:
    """Check a stored record, and fit it to its task as that is now."""
    record, marks = Record(**{name: data[name] for name in data if name != "asked"}), dict(data.get("asked", {}))
    for name, most in (("level", len(MEDALS)), ("won", len(MEDALS)), ("rating", len(RATINGS))):
        setattr(record, name, check_whole(name, getattr(record, name), 0, most))
    for name in ("hints", "misses", "seconds"):
        setattr(record, name, check_whole(name, getattr(record, name)))
    if list(map(type, (record.predictions, record.answer, record.code, record.traps))) != [list, dict, str, dict]:
        raise TypeError(data)
    record.traps = {code: dict(answer) for code, answer in record.traps.items()}
    chosen = {"predictions": [[] if pick is None else [pick] for pick in record.predictions], "picks": record.picks}
    predicted, record.picks = (
        _still_picked(chosen[name], marks.get(name), questions, has_changed=record.stamp != owner.stamp)
        for name, questions in _asked(owner).items()
    )
    record.predictions = [picks[0] if picks else None for picks in predicted]
    return record


class Progress:
    """Every record. Those of tasks that are not in this course are carried along, for the lab that has them."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.records: dict[str, Record] = {}
        self.elsewhere: dict[str, Any] = {}
        self.study = Study()
        self.draws: dict[str, int] = {}  # For each lesson that is begun, the number in its result code.

    def of(self, owner: Task | Lesson) -> Record:
        """The record of a task or a lesson, to read or to change."""
        if owner.id not in self.records:
            self.records[owner.id] = Record(owner.stamp)
        return self.records[owner.id]

    def level(self, task: Task) -> int:
        """0 until a task is done. Then 1, or 2 for silver, or 3 for gold. No prediction has to be right."""
        record = self.records.get(task.id)
        if record is None:
            return 0
        level = record.level if task.levels or task.activity else 1
        if not (task.controls or (task.activity and not task.questions)):
            answered = all(record.predicted(at) is not None for at in range(len(task.predictions)))
            level *= answered and record.solved(task.questions) == len(task.questions)
        return min(max(level, record.won), task.top_level)

    def upcoming(self, tasks: Sequence[Task]) -> Task | None:
        """The first of these that is not done, counting on from the one that was begun last."""
        places = {task.id: at for at, task in enumerate(tasks)}
        begun = (
            places[name] for name in reversed(self.records) if name in places and self.is_begun(tasks[places[name]])
        )
        latest = next(begun, 0)
        return next((task for task in (*tasks[latest:], *tasks[:latest]) if not self.level(task)), None)

    def is_begun(self, owner: Task | Lesson) -> bool:
        """Whether the pupil has done anything in it."""
        record = self.records.get(owner.id)
        return record is not None and record != Record(record.stamp, seconds=record.seconds)

    def effort(self, task: Task) -> Effort:
        """What a task has cost so far. A wrong prediction is no wrong answer."""
        record = self.records.get(task.id)
        if record is None:
            return Effort()
        tried = zip(task.questions, record.picks, strict=False)
        wrong = sum(len(set(picks) - {question.right}) for question, picks in tried)
        return Effort(record.seconds, record.hints, record.misses + wrong, record.rating)

    def result(self, lesson: Lesson) -> Result:
        """What goes in a result code. Only the first choice for each exit question counts."""
        picks = self.of(lesson).picks
        first = [picks[at][0] if at < len(picks) and picks[at] else None for at in range(len(lesson.exit))]
        tasks = [self.course.tasks[name] for name in lesson.tasks]
        return Result(lesson, list(map(self.level, tasks)), first, list(map(self.effort, tasks)), self.draw(lesson))

    def finished(self) -> list[Result]:
        """The result of each lesson whose exit questions have all been answered."""
        results = (self.result(lesson) for lesson in self.course.lessons.values() if lesson.id in self.records)
        return [result for result in results if None not in result.picks]

    def draw(self, lesson: Lesson) -> int:
        """Each lesson has its own, from the first work in it, so no number follows a pupil about."""
        if lesson.id not in self.draws and any(map(self.holds_work, (lesson.id, *lesson.tasks))):
            self.draws[lesson.id] = random.SystemRandom().randrange(DRAWS)
        return self.draws.get(lesson.id, 0)

    def holds_work(self, name: str) -> bool:
        """Whether a task or lesson has anything to keep, if only the time spent."""
        return name in self.records and self.records[name] != Record(self.records[name].stamp)

    def to_data(self) -> dict[str, Any]:
        """Everything, in a form that JSON can hold."""
        records = {name: self._written(name) for name in self.records if self.holds_work(name)}
        for lesson in self.course.lessons.values():
            self.draw(lesson)  # Work that is saved now must match the code that is copied later.
        return {"records": records, "elsewhere": self.elsewhere, "study": self.study.to_data(), "draws": {**self.draws}}

    def _written(self, name: str) -> dict[str, Any]:
        """A record, with its tick and the marks of the questions that it answers."""
        record, task = self.records[name], self.course.tasks.get(name)
        asked = _asked(task or self.course.lessons[name]).items()
        marks = {kind: [question.mark for question in questions] for kind, questions in asked if getattr(record, kind)}
        copies = {"predictions": [*record.predictions], "picks": [[*picks] for picks in record.picks]}
        return vars(record) | copies | {"won": max(record.won, self.level(task) if task else 0), "asked": marks}

    def restore(self, data: Any) -> list[str]:
        """Take back what `to_data` gave, and say what could not be used."""
        stored = {**data["elsewhere"], **data["records"]}
        if len(stored) > MOST_RECORDS:
            raise BadValueError(phrase("That is too many records."))
        gone, damaged = [], []
        for name, kept in stored.items():
            owner = self.course.tasks.get(name) or self.course.lessons.get(name)
            if owner is None:
                self.elsewhere[name] = kept
                gone += [quoted(name)] * (name in data["records"])
                continue
            try:
                self.records[name] = _read(kept, owner)
            except (TypeError, ValueError, LookupError, AttributeError):
                damaged.append(phrase("\u201c{title}\u201d", title=owner.title))
        try:
            self.study = Study.from_data(data.get("study", Study().to_data()))
        except (TypeError, ValueError):
            damaged.append(phrase("the study"))
        draws = dict(data.get("draws", {})).items()
        self.draws = {name: draw for name, draw in draws if type(draw) is int and 0 <= draw < DRAWS}
        news = []
        if gone:
            news.append(phrase(GONE, tasks=_few(gone)))
        if damaged:
            news.append(phrase("Your work on {tasks} could not be read. So that starts afresh.", tasks=_few(damaged)))
        return [sentences(words, phrase("The rest of your work is safe.")) for words in news]


def _few(names: list[str]) -> str:
    return listing(names if len(names) <= 4 else [*names[:3], plural("{n} more", "{n} more", len(names) - 3)])
