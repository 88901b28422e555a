"""The worksheet and the answers for some tasks, made from the tasks' own files."""

from collections.abc import Mapping, Sequence
from typing import Any

from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import listing, number
from mazepup.course.format import prose
from mazepup.course.format.shapes import Course, Lesson, Question, Setup, Task
from mazepup.course.judging import aim_of
from mazepup.course.progress.results import LESSON, sizes_of
from mazepup.course.setups import PROGRAMS
from mazepup.course.teaching.figures.sheet import lines
from mazepup.course.teaching.figures.task import (
    WIDEST,
    asked_about,
    link,
    right_choice,
    solved,
    untrained,
    with_choices,
)
from mazepup.course.teaching.paper import code_boxes
from mazepup.course.teaching.plan_page import heading, labelled, plan_of
from mazepup.course.teaching.shapes import Page, group_of
from mazepup.course.teaching.writing import render
from mazepup.pictures.grid import GridPicture

# For some tasks, a question to `ask` in writing, and its `answer`. With `map = false`, it has no picture.
Written = Mapping[str, Mapping[str, Any]]
AIMS = {"bronze": deferred("Bronze: {aim}"), "silver": deferred("Silver: {aim}"), "gold": deferred("Gold: {aim}")}


def in_words(value: Any) -> str:
    """Say a setting's value.

    >>> in_words({"9,6": "wall"}), in_words(["down", "right"]), in_words([5, 5]), in_words(False)
    ('wall at (9, 6)', 'down, right', '(5, 5)', 'off')
    """
    if isinstance(value, Mapping):
        squares = {key: f"({key.replace(' ', '').replace(',', ', ')})" for key in value if "," in key}
        return listing(
            phrase("{what} at {square}", what=in_words(inner), square=squares[key])
            if key in squares
            else f"{key} {in_words(inner)}"
            for key, inner in value.items()
        )
    if isinstance(value, list):
        words = ", ".join(map(in_words, value))
        return words if all(isinstance(item, str) for item in value) else f"({words})"
    if isinstance(value, bool):
        return phrase("on") if value else phrase("off")
    return value if isinstance(value, str) else number(value)


def settings_in_words(setup: Setup) -> Markup:
    """Say an answer: its settings, then any Python."""
    said = [f"{name.replace('_', ' ')}: {in_words(value)}" for name, value in setup.items() if name not in PROGRAMS]
    return join("; ".join(said), [tag("pre", setup[name].strip()) for name in PROGRAMS if name in setup])


def _beside(words: Child, picture: GridPicture | None) -> Child:
    if picture and max(picture.rows, picture.columns) <= WIDEST:
        return tag("div", tag("div", words), picture.html(), class_="beside")
    return words


def _to_fill_in(place: int, task: Task, written: Mapping[str, Any], course: Course) -> Markup:
    """Each question has its own world beside it. Questions about the same world share one picture."""
    # Only the first question: a later one often gives its answer away. The lab asks them all.
    asked = [with_choices(question) for question in (*task.predictions, *task.questions)[:1]]
    if written and not task.predictions:
        asked = []
    opening = tag("h2", f"{place}. {task.title}"), asked or (None if written else prose.html(task.ask))
    ask = render(written["ask"], course) if written else tag("p", phrase("What did you find out?"))
    writing = ask, lines(course, written.get("lines", "2"))
    if task.activity:  # The map of a game that is played blind must stay secret.
        return tag("section", opening, writing, class_="task")
    worked_in = untrained(task, {}) if task.levels and written.get("map", True) else None
    first = asked_about(task, task.predictions[0]) if task.predictions else worked_in
    if first and worked_in and first.html() != worked_in.html():
        return tag("section", _beside(opening, first), _beside(writing, worked_in), class_="task")
    return tag("section", _beside([opening, writing], first), class_="task")


def _answer(question: Question) -> Markup:
    asked = tag("em", prose.inline(question.ask))
    return tag("p", asked, " ", right_choice(question), ". ", prose.inline(question.explain), class_="answer")


def _answered(place: int, task: Task, written: Mapping[str, str], course: Course) -> Markup:
    medals = [(phrase(AIMS[level.medal], aim=aim_of(task, level)), " ") for level in task.levels if level.medal]
    wrong = [
        tag("p", tag("em", settings_in_words(wrong.answer)), ". ", prose.inline(wrong.reply))
        for wrong in task.wrong
        if wrong.reply and not task.is_played  # An activity's answers are for replaying, and mean nothing on paper.
    ]
    first: dict[str, Child] = {
        phrase("Goal"): prose.html(task.goal),
        phrase("Predict"): [_answer(question) for question in task.predictions],
        phrase("One answer"): task.controls and task.right and tag("strong", settings_in_words(task.right)),
        phrase("Medals"): medals,
        phrase("Questions"): [_answer(question) for question in task.questions],
    }
    rest: dict[str, Child] = {
        phrase("Worksheet") if written else phrase("The point"): render(written["answer"], course)
        if written
        else prose.html(task.explain),
        phrase("Wrong turns"): None if task.right.keys() & PROGRAMS else wrong,
        phrase("For you"): prose.html(task.notes),
    }
    top = tag("h2", f"{place}. ", link(course, task.id)), labelled(first)
    return tag("section", _beside(top, solved(course, task.id)), labelled(rest), class_="task")


def task_pages(
    name: str, group: str, tasks: Sequence[Task], course: Course, lesson: Lesson | None = None
) -> list[Page]:
    """Make a worksheet and its answers. A lesson's end with the result code and the exit questions."""
    plan = plan_of(lesson) if lesson else {}
    written: Written = plan.get("write", {})
    blocks = [(place, task, written.get(task.id, {}), course) for place, task in enumerate(tasks, 1)]
    sheet = join(
        heading(phrase("Worksheet"), group),
        tag("p", phrase("Ring your guess before you try it on the screen. A wrong guess is fine!")),
        [_to_fill_in(*block) for block in blocks],
        code_boxes(phrase("My result code:"), LESSON, sizes_of(lesson)) if lesson else None,
    )
    key = join(
        heading(phrase("Answers"), group), [_answered(*block) for block in blocks], lesson and _ending(lesson, course)
    )
    sides = plan.get("sides", {})
    return [
        Page(
            f"{name}-worksheet",
            phrase("Worksheet"),
            group,
            phrase("For pupils."),
            sheet,
            True,
            sides=sides.get("worksheet", ()),
        ),
        Page(
            f"{name}-answers",
            phrase("Answers"),
            group,
            phrase("With likely mistakes."),
            key,
            sides=sides.get("answers", ()),
        ),
    ]


def _ending(lesson: Lesson, course: Course) -> Markup:
    extra = [
        tag("li", link(course, task.id), " \u2013 ", prose.inline(task.hints[-1] if task.hints else task.goal))
        for task in map(course.task, lesson.extra)
    ]
    return tag(
        "section",
        tag("h2", phrase("Exit questions")),
        tag("ol", [tag("li", _answer(question)) for question in lesson.exit]),
        extra and [tag("h2", phrase("Extra tasks: the last hint for each")), tag("ul", extra)],
        class_="task",
    )


def lesson_task_pages(lesson: Lesson, course: Course) -> list[Page]:
    """A lesson's worksheet and answers."""
    return task_pages(lesson.id, group_of(lesson), [*map(course.task, lesson.tasks)], course, lesson)


def other_task_pages(course: Course, ours: set[str]) -> list[Page]:
    """A teacher's own tasks that are in no lesson get a worksheet and answers. The rest of `ours` get answers."""
    taught = {name for lesson in course.lessons.values() for name in lesson.tasks}
    others = [task for task in course.tasks.values() if task.id not in taught]
    own = [task for task in others if task.id not in ours]
    _, key = task_pages("other", phrase("The other tasks"), [task for task in others if task.id in ours], course)
    key = key._replace(
        title=phrase("Answers to the other tasks"),
        group=phrase("For reference"),
        about=phrase("Those in no lesson's plan."),
    )
    return [*(task_pages("own", phrase("Your own tasks"), own, course) if own else ()), key]
