"""The quiz with a show of hands. The teacher's page says which question is up, and when its answer is shown."""

from typing import TYPE_CHECKING

from mazepup.basics.markup import Markup, tag
from mazepup.course.activities.quiz import QUIZ
from mazepup.lab.screen import Event, Screen, handler
from mazepup.lab.screens.games.pieces import row
from mazepup.lab.screens.quiz.screen import reason, stage
from mazepup.lab.widgets.controls import button

if TYPE_CHECKING:
    from mazepup.lab.app import App


class HandsScreen(Screen):
    title = "Show of hands"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.said: dict[str, bool] = {}

    def view(self) -> Markup:
        line = self.app.class_line
        hands = line and line.hands
        if not hands:
            back = tag(
                "a", "Back to your work", href=f"#{line.sent_from if line else 'course'}", class_="button primary"
            )
            card = stage("Quiz", "No question is up just now.", tag("p", back))
        else:
            statement, said = QUIZ[hands["question"]], self.said.get(hands["place"], hands["said"])
            buttons = [
                button(word, "vote", off=hands["shown"], pressed=said is meant, data_value=word, class_="quiz-choice")
                for word, meant in (("True", True), ("False", False))
            ]
            waiting = "" if said is None else "Your hand is up. You can change it until the answer is shown."
            told = tag("p", reason(statement) if hands["shown"] else waiting, role="status", class_="quiz-reason")
            card = stage(f"Question {hands['question'] + 1} of {len(QUIZ)}", statement.text, row(buttons), told)
        return tag("div", tag("h1", self.title), card, class_="games")

    @handler
    def vote(self, event: Event) -> None:
        line = self.app.class_line
        if line and line.hands and not line.hands["shown"]:
            said = self.said[line.hands["place"]] = event.value == "True"
            line.note("vote", line.hands["place"], said=said)
