"""The card that shows one statement of the quiz, here and in a class's show of hands."""

from mazepup.basics.markup import Child, Markup, tag
from mazepup.basics.messages import phrase
from mazepup.course.activities.quiz import Statement


def stage(kicker: str, text: str, *below: Child) -> Markup:
    """One statement, large."""
    words = tag("div", tag("p", kicker, class_="quiz-kicker"), tag("h2", text), aria_live="polite")
    return tag("div", words, *below, class_="quiz-card")


def truth(statement: Statement) -> str:
    return phrase("It is true.") if statement.true else phrase("It is false.")


def reason(statement: Statement) -> Child:
    """The right answer, and why."""
    return tag("strong", truth(statement)), " ", phrase(statement.reason)
