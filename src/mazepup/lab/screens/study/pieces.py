"""The small parts of a study that other screens show: a task's rating, a code, and the way back to the study."""

from mazepup.basics.markup import Markup, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.course.progress.effort import RATINGS
from mazepup.course.study.part import Study
from mazepup.lab.widgets.controls import button

MOUTHS = ("M8 17q4-4.5 8 0", "M8 15.5h8", "M7.5 14q4.5 5.5 9 0")
NEXT_STEPS = {
    "pre": deferred("Start with the first quiz."),
    "activity": deferred("The last quiz is there when your teacher asks for it."),
    "post": deferred("Finish the last quiz."),
    "survey": deferred("Tell us what you thought."),
    "done": deferred("All done. Thank you!"),
}


def rating(given: int) -> Markup:
    """Three faces. One tap calls the handler `rate`."""
    buttons = []
    for score, (words, mouth) in enumerate(zip(RATINGS, MOUTHS, strict=True), 1):
        lines = tag("circle", cx=12, cy=12, r=10.5), tag("path", d=f"M8.5 9v1M15.5 9v1{mouth}")
        face = tag("svg", lines, viewBox="0 0 24 24", class_="icon", aria_hidden="true")
        buttons.append(button((face, phrase(words)), "rate", pressed=score == given, data_value=str(score)))
    return tag(
        "fieldset",
        tag("legend", phrase("How was this task?")),
        tag("div", buttons, class_="row"),
        class_="study-rating",
    )


def code_to_copy(code: str) -> Markup:
    """A result code, in large letters. A line breaks only after a dash."""
    *blocks, last = code.split("-")
    spans = [(tag("span", block, "-"), tag("wbr")) for block in blocks]
    return tag("p", tag("code", spans, tag("span", last)), class_="course-code")


def study_card(study: Study) -> Markup | None:
    """A line for the course map. A pupil who is in no study sees nothing."""
    if not study.first:
        return None
    return tag(
        "p",
        tag("a", phrase("Your study"), href="#study", class_="button"),
        phrase(NEXT_STEPS[study.stage]),
        class_="study-card",
    )
