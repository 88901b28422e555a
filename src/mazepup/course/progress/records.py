"""A pupil's progress through the course, as plain data. One task's trouble never costs another's."""

import random
from dataclasses import asdict, dataclass, field
from typing import Any

from mazepup.basics.errors import BadValueError
from mazepup.basics.settings import check_whole
from mazepup.basics.words import listing, quoted
from mazepup.course.format.shapes import Course, Lesson, Question, Task
from mazepup.course.progress.effort import RATINGS, Effort
from mazepup.course.progress.results import DRAWS, Result
from mazepup.course.study.part import Study

MOST_RECORDS = 2_000


@dataclass
class Record:
    """How far one task has got. A lesson has one too, for its exit questions."""

    stamp: int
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

    def solved(self, questions: tuple[Question, ...]) -> int:
        """How many of the questions have been got right."""
        return sum(question.right in picks for question, picks in zip(questions, self.picks, strict=False))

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


def _checked(data: Any, owner: Task | Lesson) -> Record:
    record = Record(**data)
    predictions, questions = (owner.predictions, owner.questions) if isinstance(owner, Task) else ((), owner.exit)
    record.level = check_whole("level", record.level, 0, max(1, len(owner.levels)) if isinstance(owner, Task) else 0)
    record.hints, record.misses = check_whole("hints", record.hints), check_whole("misses", record.misses)
    record.seconds = check_whole("seconds", record.seconds)
    record.rating = check_whole("rating", record.rating, 0, len(RATINGS))
    predicted = [[] if pick is None else [pick] for pick in record.predictions]
    for chosen, asked in ((predicted, predictions), (record.picks, questions)):
        if not isinstance(chosen, list) or len(chosen) > len(asked):
            raise BadValueError("There are more answers than questions.")
        for picks, question in zip(chosen, asked, strict=False):
            if type(picks) is not list or not all(type(at) is int and 0 <= at < len(question.choices) for at in picks):
                raise BadValueError("There is no such choice.")
    if (type(record.predictions), type(record.answer), type(record.code)) != (list, dict, str):
        raise BadValueError("Part of it is the wrong kind of thing.")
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
        if task.controls or (task.activity and not task.questions):
            return record.level
        answered = all(record.predicted(at) is not None for at in range(len(task.predictions)))
        done = answered and record.solved(task.questions) == len(task.questions)
        return int(done and (record.level > 0 or not task.activity))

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
        records = {name: asdict(record) for name, record in self.records.items() if self.holds_work(name)}
        for lesson in self.course.lessons.values():
            self.draw(lesson)  # Work that is saved now must match the code that is copied later.
        return {"records": records, "elsewhere": self.elsewhere, "study": self.study.to_data(), "draws": {**self.draws}}

    def restore(self, data: Any) -> list[str]:
        """Take back what `to_data` gave, and say what could not be used."""
        stored = {**data["elsewhere"], **data["records"]}
        if len(stored) > MOST_RECORDS:
            raise BadValueError("That is too many records.")
        gone, changed, damaged = [], [], []
        for name, kept in stored.items():
            owner = self.course.tasks.get(name) or self.course.lessons.get(name)
            if owner is None:
                self.elsewhere[name] = kept
                gone += [quoted(name)] * (name in data["records"])
                continue
            try:
                if kept["stamp"] == owner.stamp:
                    self.records[name] = _checked(kept, owner)
                else:
                    changed.append(f"\u201c{owner.title}\u201d")
                    if type(kept["code"]) is str:  # Typing is never thrown away.
                        self.of(owner).code = kept["code"]
            except (TypeError, ValueError, LookupError):
                damaged.append(f"\u201c{owner.title}\u201d")
        try:
            self.study = Study.from_data(data.get("study", Study().to_data()))
        except (TypeError, ValueError):
            damaged.append("the study")
        draws = dict(data.get("draws", {})).items()
        self.draws = {name: draw for name, draw in draws if type(draw) is int and 0 <= draw < DRAWS}
        news = [
            (gone, "This lab does not have {}. Your work on that is kept, for the lab that does."),
            (changed, "Since your last visit, there are changes to {}. So that starts afresh."),
            (damaged, "Your work on {} could not be read. So that starts afresh."),
        ]
        return [f"{words.format(_few(names))} The rest of your work is safe." for names, words in news if names]


def _few(names: list[str]) -> str:
    return listing(names if len(names) <= 4 else [*names[:3], f"{len(names) - 3} more"])
