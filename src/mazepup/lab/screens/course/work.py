"""What the course's screens share: the pupil's progress, and the small pieces that show it."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar

from mazepup.basics.markup import Child, Markup, tag
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.course.format.prose import html, inline
from mazepup.course.format.shapes import MEDALS, Course, Lesson, Question, Task
from mazepup.course.loading import load_course
from mazepup.course.progress.records import Progress, Record
from mazepup.lab.screen import Glance, Keeper

if TYPE_CHECKING:
    from mazepup.lab.app import App

TICK, CROSS = "M-7 0l5 5l9-10", "M-5-5l10 10m0-10l-10 10"

MEDAL_NAMES = {"bronze": deferred("Bronze"), "silver": deferred("Silver"), "gold": deferred("Gold")}
PLACES = {
    "gold": "M-2 .5l2.5-1.7v9.4",
    "silver": "M-3 .8c1-4 10-1.5 0 7h6.3",
    "bronze": "M-2.7-1h5l-3 3.5c5 0 4 7.5-2.3 5",
}


@cache
def the_course() -> Course:
    return load_course()


class CourseWork(Keeper):
    record_key = "CourseWork"
    fields: ClassVar = {"records": dict, "elsewhere": dict, "study": dict | None, "draws": dict | None}

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.course = the_course()
        self.progress = Progress(self.course)
        self.has_seen_map = False  # Until then, a lesson hides the rest of the lab.
        self.before_keeping: Callable[[], None] = lambda: None  # The open task notes its code and its activity.

    def keep(self) -> dict[str, Any]:
        self.before_keeping()
        return self.progress.to_data()

    def restore(self, data: Any) -> None:
        for news in self.progress.restore(data):
            self.app.say(news, stays=True)

    def follow(self, data: Any) -> bool:
        """The screens hold the progress, and the open task holds its record. That one must be opened again."""
        theirs, progress = Progress(self.course), self.progress
        theirs.restore(data)
        name = self.app.argument.partition("/")[0] if self.app.name == "task" else ""
        if mine := progress.records.get(name):
            other = theirs.records.get(name, Record(mine.stamp))
            if replace(other, seconds=0, won=0) != replace(mine, seconds=0, won=0):
                return False
            mine.seconds, mine.won, theirs.records[name] = other.seconds, other.won, mine
        vars(progress).update(vars(theirs))
        return True

    @classmethod
    def merge(cls, winner: Any, loser: Any, base: Any) -> tuple[Any, bool]:
        from mazepup.course.progress.merging import Merge

        merge = Merge(winner, loser, base)
        return merge.data, merge.is_whole

    @classmethod
    def glance(cls, data: Any) -> Glance:
        progress = Progress(the_course())
        progress.restore(data)
        done = [task for task in progress.course.tasks.values() if progress.level(task)]
        name = plural("Course work, with {n} task done", "Course work, with {n} tasks done", len(done))
        if best := max((progress.level(task) for task in done if task.has_medals), default=0):
            return Glance(name, medal(MEDALS[best - 1]))
        return Glance(name, sign(True, phrase("Done")) if done else ring(None, begun=True))

    def badge(self, task: Task, number: int | None = None) -> Markup:
        """A ring that fills when a task is done, or its medal."""
        level = self.progress.level(task)
        if level and task.has_medals:
            return medal(MEDALS[level - 1])
        if level:
            return sign(True, phrase("Done"))
        return ring(number, begun=self.progress.is_begun(task))


def ring(number: int | None, *, begun: bool) -> Markup:
    look = "course-ring course-begun" if begun else "course-ring"
    return tag("span", number, class_=look, role="img", aria_label=phrase("Begun") if begun else phrase("To do"))


def sign(good: bool, label: str) -> Markup:
    """A tick or a cross."""
    shapes = tag("circle", r=13), tag("path", d=TICK if good else CROSS)
    spoken = {"role": "img", "aria_label": label} if label else {"aria_hidden": "true"}
    look = "course-sign course-good" if good else "course-sign course-bad"
    return tag("svg", shapes, viewBox="-14 -14 28 28", class_=look, **spoken)


def medal(name: str, *, won: bool = True) -> Markup:
    """A medal. Its number tells it apart without colour."""
    shapes = (
        tag("path", d="M-9-14h7l2 6l2-6h7l-5 12h-8z"),
        tag("circle", cy=3.5, r=9.5),
        tag("path", d=PLACES[name], class_="course-place"),
    )
    look = f"course-medal course-{name}" + " course-unwon" * (not won)
    label = phrase(MEDAL_NAMES[name]) if won else phrase("{medal}, not won yet", medal=phrase(MEDAL_NAMES[name]))
    return tag("svg", shapes, viewBox="-14 -14 28 28", class_=look, role="img", aria_label=label)


def prose(text: str, **attributes: str | int) -> Markup:
    return tag("div", html(text), class_="course-prose", **attributes)


def choices(question: Question, click: str, picked: list[int], *, settled: bool) -> Markup:
    """A question's choices. Once it is `settled`, only the right one and the pupil's stay."""
    rows: list[Child] = []
    for at, choice in enumerate(question.choices):
        marked = at in picked or (settled and choice.right)
        mark = sign(choice.right, phrase("Right:") if choice.right else phrase("Not right:")) if marked else None
        label = (
            mark or tag("span", "ABCD"[at], class_="course-ring", aria_hidden="true"),
            tag("span", inline(choice.text)),
        )
        if not settled:
            rows.append(
                tag("button", label, type="button", data_click=click, data_value=str(at), class_="course-choice")
            )
        elif choice.right or picked[-1:] == [at]:
            rows.append(tag("p", label, class_="course-choice"))
    return tag("div", rows, class_="course-choices", role="group", aria_label=phrase("Choices"))


def back_link(words: str, address: str) -> Markup:
    return tag("a", "\u2039 ", words, href=address, class_="course-back")


def address_of(task: str, lesson: Lesson | None = None) -> str:
    return f"#task/{task}" + (f"/{lesson.id}" if lesson else "")
