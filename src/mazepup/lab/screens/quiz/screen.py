"""The quiz: `#quiz` alone, or `#quiz/projector` with the answers held back until every question has been shown."""

from typing import TYPE_CHECKING, Any

from mazepup.basics.markup import Child, Markup, tag
from mazepup.basics.settings import check_whole
from mazepup.course.activities.quiz import QUIZ, Statement
from mazepup.lab.screen import Component, Event, Screen, handler
from mazepup.lab.screens.games.pieces import row, tabs
from mazepup.lab.widgets.controls import button

if TYPE_CHECKING:
    from mazepup.lab.app import App

BACK_KEYS, KEYS = "ArrowLeft PageUp", "ArrowLeft PageUp ArrowRight PageDown"


def stage(kicker: str, text: str, *below: Child) -> Markup:
    """One statement, large."""
    words = tag("div", tag("p", kicker, class_="quiz-kicker"), tag("h2", text), aria_live="polite")
    return tag("div", words, *below, class_="quiz-card")


def reason(statement: Statement, before: str = "") -> Child:
    return tag("strong", f"{before}It is {statement.answer.lower()}."), " ", statement.reason


class OwnQuiz(Component):
    """One pupil's quiz, with the reason after each answer."""

    def __init__(self, name: str) -> None:
        self.name, self.answers, self.at = name, list[bool](), 0

    @property
    def done(self) -> bool:
        return self.at == len(QUIZ)

    @handler
    def answer(self, event: Event) -> None:
        if len(self.answers) == self.at < len(QUIZ):
            self.answers.append(event.value == "True")

    @handler
    def next(self) -> None:
        if self.done:
            self.answers = []
        self.at = len(self.answers)

    def keep(self) -> list[Any]:
        return [self.answers[:], self.at]

    def restore(self, data: Any) -> None:
        self.answers = [answer is True for answer in data[0][: len(QUIZ)]]
        self.at = check_whole("The question", data[1], max(0, len(self.answers) - 1), len(self.answers))

    def view(self) -> Markup:
        onward = f"{self.name}.next"
        if self.done:
            missed = [statement for statement, said in zip(QUIZ, self.answers, strict=True) if said != statement.true]
            look = (
                tag("ul", [tag("li", statement.text, " ", reason(statement)) for statement in missed])
                if missed
                else None
            )
            again = button("Try again", onward, id="quiz-True")
            return stage("Your score", f"{len(QUIZ) - len(missed)} out of {len(QUIZ)}", look, row(again))
        statement, said = QUIZ[self.at], self.answers[self.at :]
        buttons = [
            button(
                word,
                f"{self.name}.answer",
                off=bool(said),
                id=f"quiz-{word}",
                data_value=word,
                data_focus="quiz-next",
                pressed=said == [word == "True"],
                class_="quiz-choice",
            )
            for word in ("True", "False")
        ]
        told = reason(statement, "Yes! " if said == [statement.true] else "Not quite. ") if said else None
        return stage(
            f"Question {self.at + 1} of {len(QUIZ)}",
            statement.text,
            row(buttons),
            tag("p", told, role="status", class_="quiz-reason"),
            row(button("Next", onward, off=not said, id="quiz-next", data_focus="quiz-True", class_="primary")),
        )


class QuizScreen(Screen):
    record_key = "QuizScreen"
    fields = list
    title = "Quiz"
    LAST = 3 * len(QUIZ) + 1  # Every question; a pause; every question again, then with its answer; the end.

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.own, self.shown, self.projector = OwnQuiz("own"), 0, False

    def enter(self, argument: str) -> None:
        self.projector = argument == "projector"
        if self.projector:
            self.app.focus("quiz-on")

    @handler
    def turn(self, event: Event) -> None:
        step = -1 if event.value in BACK_KEYS.split() else 1
        self.shown = 0 if event.value == "again" else max(0, min(self.LAST, self.shown + step))

    def keep(self) -> list[Any]:
        return [self.own.keep(), self.shown]

    def restore(self, data: Any) -> None:
        self.own.restore(data[0])
        self.shown = check_whole("The slide", data[1], 0, self.LAST)

    def projected(self) -> Markup:
        total, told, label = len(QUIZ), None, "Next"
        place, is_answered = divmod(self.shown - total - 1, 2)
        if self.shown < total:
            kicker, text = f"Question {self.shown + 1} of {total}: true or false?", QUIZ[self.shown].text
        elif self.shown == total:
            kicker, text, label = "Pens down", "Swap sheets with a partner. The answers come next.", "Go to the answers"
        elif self.shown == self.LAST:
            kicker, text, label = "That is all", f"Add up your score, out of {total}.", "Start again"
        else:
            kicker, text = f"Answer {place + 1} of {total}", QUIZ[place].text
            told, label = (reason(QUIZ[place]), "Next") if is_answered else (None, "Show the answer")
        keys: dict[str, Any] = {"data_key": "turn", "data_keys": KEYS}
        back = button("Back", "turn", off=not self.shown, data_value="ArrowLeft", **keys)
        on = button(
            label, "turn", data_value="again" * (self.shown == self.LAST), id="quiz-on", class_="primary", **keys
        )
        return stage(kicker, text, tag("p", told, role="status", class_="quiz-reason"), row(back, on))

    def view(self) -> Markup:
        label, address = ("Do it alone", "#quiz") if self.projector else ("For the projector", "#quiz/projector")
        top = tag("div", tag("h1", "Games"), tabs("quiz"), tag("a", label, href=address), class_="games-top")
        look = "games quiz-projector" if self.projector else "games"
        return tag("div", top, self.projected() if self.projector else self.own.view(), class_=look)
