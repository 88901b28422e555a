"""One pupil's quiz, with the reason after each answer."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import BadTypeError
from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_whole
from mazepup.basics.words import sentences
from mazepup.course.activities.quiz import QUIZ, QuizAnswers
from mazepup.course.activities.tables import read_table
from mazepup.course.format.shapes import Setup
from mazepup.lab.activity import Activity, Status, Tab, main_button
from mazepup.lab.screen import Event, handler
from mazepup.lab.screens.quiz.card import reason, stage, truth
from mazepup.lab.session import Session
from mazepup.lab.widgets.controls import button

if TYPE_CHECKING:
    from mazepup.course.checks import Played


class QuizSession(Session):
    """The answers so far, and the question on show. After the last question comes the score."""

    def clear(self) -> None:
        self.said: list[bool] = []
        self.question = 0

    def part(self, name: str) -> Any:
        return [self.said[:], self.question] if name == "answers" else self.keep()

    def put_back(self, name: str, data: Any) -> None:
        if name != "answers":
            super().put_back(name, data)
            return
        self.said = [answer is True for answer in data[0][: len(QUIZ)]]
        self.question = check_whole("question", data[1], max(0, len(self.said) - 1), len(self.said))

    def keep(self) -> Any:
        return self.part("answers")

    def restore(self, data: Any) -> None:
        self.put_back("answers", data)


class QuizActivity(Activity):
    """Each button's name is the question that it was drawn for, so a late press cannot act on the next one."""

    session: QuizSession
    tabs: Mapping[str, Tab] = {"answers": Tab(deferred("Answers"), "table")}
    look = "quiz"

    @property
    def is_answered(self) -> bool:
        """Whether the question on show has its answer."""
        return self.session.question < len(self.session.said)

    @property
    def is_over(self) -> bool:
        return self.session.question == len(QUIZ)

    @handler
    def choose(self, event: Event) -> None:
        if event.name == str(self.session.question) and not (self.is_answered or self.is_over):
            self.session.said.append(event.value == "true")

    @handler
    def next(self, event: Event) -> None:
        if event.name == str(self.session.question) and self.is_answered:
            self.session.question += 1

    @handler
    def again(self) -> None:
        with self.session.change(deferred("Undo Try again"), "answers"):
            self.session.put_back("answers", [[], 0])

    def view(self, heading: Child = None, **attributes: str) -> Markup:
        return super().view(heading, data_once="", **attributes)

    def world(self) -> Child:
        at, total = self.session.question, len(QUIZ)
        if self.is_over:
            score = QuizAnswers(tuple(self.session.said)).score
            return stage(phrase("Your score"), phrase("{score} out of {questions}", score=score, questions=total))
        return stage(phrase("Question {number} of {questions}", number=at + 1, questions=total), phrase(QUIZ[at].text))

    def buttons(self) -> Child:
        at = self.session.question
        if self.is_over:
            return main_button(phrase("Try again"), "forget", self.at("again"), id="quiz-true")
        choices = [
            button(
                label,
                self.at("choose"),
                off=self.is_answered,
                pressed=self.session.said[at:] == [value == "true"],
                name=at,
                id=f"quiz-{value}",
                data_value=value,
                data_focus="quiz-next",
                class_="quiz-choice",
            )
            for value, label in (("true", phrase("True")), ("false", phrase("False")))
        ]
        onward = {"id": "quiz-next", "data_focus": "quiz-true", "class_": "primary"}
        return join(
            choices, main_button(phrase("Next"), "arrow", self.at("next"), off=not self.is_answered, name=at, **onward)
        )

    def status(self) -> Status:
        if self.is_over:
            return Status(phrase("That was the last question."))
        if not self.is_answered:
            return Status(phrase("True or false?"), phrase("Pick one, and you will see the reason."))
        statement = QUIZ[self.session.question]
        is_right = self.session.said[-1] == statement.true
        news = sentences(phrase("Yes!") if is_right else phrase("Not quite."), truth(statement))
        return Status(news, phrase(statement.reason), trouble=not is_right)

    def panel(self) -> Child:
        """The questions that have gone by. Those that were missed have their reasons."""
        past = [
            tag("li", phrase(statement.text), " ", tag("b", phrase("You were right.")))
            if said == statement.true
            else tag("li", phrase(statement.text), " ", reason(statement), class_="quiz-missed")
            for statement, said in zip(QUIZ[: self.session.question], self.session.said, strict=False)
        ]
        return tag("ol", past, class_="quiz-past") if past else tag("p", phrase("Your answers will be listed here."))

    def answer(self) -> "Played":
        from mazepup.course.checks import Played  # Only a task needs the checks, which are slow to load.

        return Played(QuizAnswers(tuple(self.session.said)))

    def replay(self, answer: Setup, seed: int) -> None:
        answers = read_table(answer, {"answers": ()})["answers"]
        if len(answers) > len(QUIZ) or {type(said) for said in answers} - {bool}:
            raise BadTypeError(phrase("Give up to {most} answers, like answers = [true, false].", most=len(QUIZ)))
        for at, said in enumerate(answers):
            self.choose(Event("true" if said else "false", str(at)))
            self.next(Event(name=str(at)))
