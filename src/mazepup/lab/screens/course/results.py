"""Where a teacher pastes the class's result codes. Nothing that is pasted is stored."""

from collections import Counter
from typing import TYPE_CHECKING

from mazepup.basics.markup import Child, Markup, table, table_row, tag
from mazepup.basics.words import count, listing
from mazepup.course.format.prose import inline
from mazepup.course.format.shapes import MEDALS, Course, Question, Task
from mazepup.course.progress.collecting import Collection, Tally, collect, tallies
from mazepup.lab.screen import Component, Event, handler
from mazepup.lab.screens.course.work import the_course

if TYPE_CHECKING:
    from mazepup.lab.app import App

MOST_LISTED = 30


class ClassResults(Component):
    """Hold one as `self.results = ClassResults(app, "results")`, and put `self.results.view()` under an h1 or h2."""

    def __init__(self, app: "App", name: str) -> None:
        self.app, self.name = app, name
        self.text, self.summary = "", Collection([], [], [])

    @handler
    def read(self, event: Event) -> None:
        self.summary, self.text = collect({"": event.value}, the_course()), event.value

    def view(self) -> Markup:
        summary, box = self.summary, f"{self.name}-codes"
        told = [f"{count(len(summary.results), 'code')} counted."] * bool(self.text.strip())
        told += [f"{len(summary.refused)} could not be read."] * bool(summary.refused)
        told += [f"{count(summary.other_lines, 'line')} had no code."] * bool(summary.other_lines)
        told += summary.notes()
        if summary.studies:
            told += [f"{count(len(summary.studies), 'code')} came from a study. For its report, see Running a study."]
        refused = [tag("li", f"{at}, ", tag("code", typed), f": {why}") for at, typed, why in summary.refused]
        paste = tag(
            "div",
            tag("label", "Paste the class's result codes", for_=box),
            tag("textarea", self.text, id=box, rows=6, data_input=f"{self.name}.read", spellcheck="false"),
            tag("p", " ".join(told), role="status"),
            tag("ul", refused[:MOST_LISTED]) if refused else None,
            tag(
                "p",
                "A chat, an email or a spreadsheet column will do. Names are ignored, and nothing is kept or sent.",
                class_="quiet",
            ),
            class_="course-paste",
        )
        lessons = [tally_view(tally, the_course()) for tally in tallies(summary.results)]
        return tag("div", paste, tag("div", lessons), class_="course-results")


def _bar(part: int, whole: int) -> Child:
    fill = tag("span", style=f"width:{100 * part / whole:.0f}%")
    return tag("span", fill, class_="course-bar", aria_hidden="true"), f"{part} of {whole}"


def _question_row(question: Question, picks: Counter[int | None], pupils: int) -> Markup:
    wrong = [(at, times) for at, times in picks.most_common() if at is not None and at != question.right]
    commonest = [inline(question.choices[wrong[0][0]].text), f" ({wrong[0][1]})"] if wrong else "None"
    return table_row([_bar(picks[question.right], pupils), commonest], inline(question.ask))


def _task_row(task: Task, levels: Counter[int], pupils: int) -> Markup:
    won = [f"{levels[at]} {name}" for at, name in enumerate(MEDALS, 1) if levels[at] and task.has_medals]
    return table_row([_bar(pupils - levels[0], pupils), listing(won[::-1])], task.title)


def tally_view(tally: Tally, course: Course) -> Markup:
    """One lesson's results. The class server's page shows this too."""
    lesson, pupils = tally.lesson, tally.pupils
    scores = listing(
        f"{count(times, 'pupil')} got {score} right" for score, times in sorted(tally.scores.items(), reverse=True)
    )
    questions = [_question_row(asked, tally.picks[at], pupils) for at, asked in enumerate(lesson.exit)]
    done = [_task_row(course.tasks[name], tally.levels[at], pupils) for at, name in enumerate(lesson.tasks)]
    return tag(
        "section",
        tag("h2", f"{lesson.title} ({count(pupils, 'pupil')})"),
        tag("p", f"Out of {len(lesson.exit)} exit questions, {scores}."),
        table(["Exit question", "Right", "Commonest wrong answer"], questions),
        table(["Task", "Done", "Medals"], done),
    )
