"""The quiz with a show of hands. The teacher's page says which question is up, and when its answer is shown."""

from typing import TYPE_CHECKING, Any

from mazepup.basics.markup import Child, Markup, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.course.activities.quiz import QUIZ
from mazepup.lab.screen import Event, Screen, handler
from mazepup.lab.screens.quiz.card import reason, stage
from mazepup.lab.widgets.controls import button

if TYPE_CHECKING:
    from mazepup.lab.app import App


VOTES = {True: deferred("True"), False: deferred("False")}


class HandsScreen(Screen):
    title = deferred("Show of hands")

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.said: dict[str, bool] = {}

    def view(self) -> Markup:
        line = self.app.class_line
        if line and line.hands:
            card = self.question(line.hands)
        else:
            address = f"#{line.sent_from if line else 'course'}"
            back = tag("a", phrase("Back to your work"), href=address, class_="button primary")
            card = stage(phrase("Quiz"), phrase("No question is up just now."), tag("p", back))
        return tag("div", tag("h1", phrase(self.title)), card, class_="games")

    def question(self, hands: dict[str, Any]) -> Markup:
        """Once the answer is shown, the hand that is up is the one that the class counted."""
        statement, mine = QUIZ[hands["question"]], self.said.get(hands["place"], hands["said"])
        said = hands["said"] if hands["shown"] else mine
        buttons = [
            button(
                phrase(words),
                "vote",
                off=hands["shown"],
                pressed=said is meant,
                data_value=str(meant),
                class_="quiz-choice",
            )
            for meant, words in VOTES.items()
        ]
        told: Child = "" if said is None else phrase("Your hand is up. You can change it until the answer is shown.")
        if hands["shown"]:
            late = phrase("Your last press came after the answer was shown, so it was not counted.")
            told = reason(statement), (" ", late) if mine is not said else None
        kicker = phrase("Question {number} of {questions}", number=hands["question"] + 1, questions=len(QUIZ))
        below = tag("div", buttons, class_="row"), tag("p", told, role="status", class_="quiz-reason")
        return stage(kicker, phrase(statement.text), below)

    @handler
    def vote(self, event: Event) -> None:
        line = self.app.class_line
        if line and line.hands and not line.hands["shown"]:
            said = self.said[line.hands["place"]] = event.value == str(True)
            line.note("vote", line.hands["place"], said=said)
