"""Where a teacher pastes the class's result codes. Nothing that is pasted is stored."""

from collections import Counter
from typing import TYPE_CHECKING

from mazepup.basics.markup import Child, Markup, table, table_row, tag
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import listing, sentences
from mazepup.course.format.prose import inline
from mazepup.course.format.shapes import Course, Question, Task
from mazepup.course.progress.collecting import Collection, Tally, collect, tallies
from mazepup.lab.screen import Component, Event, handler
from mazepup.lab.screens.course.work import the_course

if TYPE_CHECKING:
    from mazepup.lab.app import App

MOST_LISTED = 30
WON = (deferred("{pupils} bronze"), deferred("{pupils} silver"), deferred("{pupils} gold"))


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
        counted = plural("{n} code counted.", "{n} codes counted.", len(summary.results))
        told = [counted if self.text.strip() else "", *summary.left_out(), *summary.notes()]
        if summary.studies:
            told.append(
                plural(
                    "{n} code came from a study. For its report, see Running a study.",
                    "{n} codes came from a study. For its report, see Running a study.",
                    len(summary.studies),
                )
            )
        refused = [tag("li", f"{one.where}, ", tag("code", one.typed), f": {one.why}") for one in summary.refused]
        paste = tag(
            "div",
            tag("label", phrase("Paste the class's result codes"), for_=box),
            tag("textarea", self.text, id=box, rows=6, data_input=f"{self.name}.read", spellcheck="false"),
            tag("p", sentences(*told), role="status"),
            tag("ul", refused[:MOST_LISTED]) if refused else None,
            tag(
                "p",
                phrase(
                    "A chat, an email or a spreadsheet column will do. Names are ignored, and nothing is kept or sent."
                ),
                class_="quiet",
            ),
            class_="course-paste",
        )
        lessons = [tally_view(tally, the_course()) for tally in tallies(summary.results)]
        return tag("div", paste, tag("div", lessons), class_="course-results")


def _bar(part: int, whole: int) -> Child:
    fill = tag("span", style=f"width:{100 * part / whole:.0f}%")
    return tag("span", fill, class_="course-bar", aria_hidden="true"), phrase(
        "{part} of {whole}", part=part, whole=whole
    )


def _question_row(question: Question, picks: Counter[int | None], pupils: int) -> Markup:
    wrong = [(at, times) for at, times in picks.most_common() if at is not None and at != question.right]
    commonest = [inline(question.choices[wrong[0][0]].text), f" ({wrong[0][1]})"] if wrong else phrase("None")
    return table_row([_bar(picks[question.right], pupils), commonest], inline(question.ask))


def _task_row(task: Task, levels: Counter[int], pupils: int) -> Markup:
    won = [phrase(words, pupils=levels[at]) for at, words in enumerate(WON, 1) if levels[at] and task.has_medals]
    return table_row([_bar(pupils - levels[0], pupils), listing(won[::-1])], task.title)


def tally_view(tally: Tally, course: Course) -> Markup:
    """One lesson's results. The class server's page shows this too."""
    lesson, pupils = tally.lesson, tally.pupils
    scores = listing(
        plural("{n} pupil got {score} right", "{n} pupils got {score} right", times, score=score)
        for score, times in sorted(tally.scores.items(), reverse=True)
    )
    questions = [_question_row(asked, tally.picks[at], pupils) for at, asked in enumerate(lesson.exit)]
    done = [_task_row(course.tasks[name], tally.levels[at], pupils) for at, name in enumerate(lesson.tasks)]
    return tag(
        "section",
        tag("h2", plural("{title} ({n} pupil)", "{title} ({n} pupils)", pupils, title=lesson.title)),
        tag("p", phrase("Out of {questions} exit questions, {scores}.", questions=len(lesson.exit), scores=scores)),
        table([phrase("Exit question"), phrase("Right"), phrase("Commonest wrong answer")], questions),
        table([phrase("Task"), phrase("Done"), phrase("Medals")], done),
    )
