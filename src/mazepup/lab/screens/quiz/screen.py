"""The quiz: `#quiz` alone, or `#quiz/projector` with the answers held back until every question has been shown."""

from typing import TYPE_CHECKING, Any

from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_whole
from mazepup.course.activities.quiz import QUIZ
from mazepup.lab.activity import Activity, heading_of, main_button, page_links
from mazepup.lab.screen import Event, Screen, handler
from mazepup.lab.screens.quiz.alone import QuizActivity, QuizSession
from mazepup.lab.screens.quiz.card import reason, stage

if TYPE_CHECKING:
    from mazepup.lab.app import App

WAYS = {"quiz": deferred("On your own"), "quiz/projector": deferred("For the projector")}
STEPS = {"ArrowLeft": -1, "PageUp": -1, "ArrowRight": 1, "PageDown": 1}
LAST = 3 * len(QUIZ) + 1  # Every question; a pause; every question again, then with its answer; the end.


class ScreenSession(QuizSession):
    """The screen's quiz also keeps the projector's place."""

    record_key = "QuizScreen"
    card = "quiz"
    title = deferred("Quiz")
    fields = list
    most_letters = 1000

    def clear(self) -> None:
        super().clear()
        self.slide = 0

    def keep(self) -> Any:
        return [super().keep(), self.slide]

    def restore(self, data: Any) -> None:
        super().restore(data[0])
        self.slide = check_whole("slide", data[1], 0, LAST)


class Projector(Activity):
    """Each button's value is the slide that it leads to, so a press that arrives twice turns only one slide."""

    session: ScreenSession
    look = "quiz quiz-projector"

    @handler
    def turn_to(self, event: Event) -> None:
        self.session.slide = max(0, min(LAST, int(event.value)))

    @handler
    def key(self, event: Event) -> None:
        self.turn_to(Event(str(self.session.slide + STEPS[event.value])))

    def slide(self) -> tuple[str, str, Child, str]:
        """Its small heading, its large words, any answer, and the label of the way onward."""
        at, total = self.session.slide, len(QUIZ)
        if at < total:
            kicker = phrase("Question {number} of {questions}: true or false?", number=at + 1, questions=total)
            return kicker, phrase(QUIZ[at].text), None, phrase("Next")
        if at == total:
            swap = phrase("Swap sheets with a partner. The answers come next.")
            return phrase("Pens down"), swap, None, phrase("Go to the answers")
        if at == LAST:
            add_up = phrase("Add up your score, out of {questions}.", questions=total)
            return phrase("That is all"), add_up, None, phrase("Start again")
        place, is_answered = divmod(at - total - 1, 2)
        kicker, statement = phrase("Answer {number} of {questions}", number=place + 1, questions=total), QUIZ[place]
        if is_answered:
            return kicker, phrase(statement.text), reason(statement), phrase("Next")
        return kicker, phrase(statement.text), None, phrase("Show the answer")

    def world(self) -> Child:
        kicker, text, told, _ = self.slide()
        return stage(kicker, text, tag("p", told, role="status", class_="quiz-reason"))

    def buttons(self) -> Child:
        at, turn = self.session.slide, self.at("turn_to")
        return join(
            main_button(phrase("Back"), "back", turn, off=not at, data_value=str(at - 1)),
            main_button(
                self.slide()[3], "arrow", turn, data_value=str((at + 1) % (LAST + 1)), id="quiz-on", class_="primary"
            ),
        )

    def status(self) -> None:
        return None

    def tab_row(self) -> Markup:
        """There is no work here to undo."""
        return Markup("")

    def view(self, heading: Child = None, **attributes: str) -> Markup:
        return super().view(heading, data_once="", data_page_key=self.at("key"), data_keys=" ".join(STEPS))


class QuizScreen(Screen):
    title = deferred("Quiz")

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.session = app.shared(ScreenSession)
        self.own, self.projector = QuizActivity(app, self.session, "own"), Projector(app, self.session, "projector")
        self.is_projected = False

    def enter(self, argument: str) -> None:
        self.is_projected = argument == "projector"
        if self.is_projected:
            self.app.focus("quiz-on")

    def view(self) -> Markup:
        links = page_links(phrase("Ways to do the quiz"), WAYS, "quiz/projector" if self.is_projected else "quiz")
        return (self.projector if self.is_projected else self.own).view(heading_of(phrase(self.title), links))
