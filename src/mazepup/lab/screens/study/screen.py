"""A pupil's way through a study: join, a first quiz, the activity, a last quiz, a survey, and a code."""

import random
from typing import TYPE_CHECKING

from mazepup.basics.errors import BadValueError, did_you_mean
from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.words import quoted
from mazepup.course.progress.effort import Stopwatch
from mazepup.course.progress.results import STUDY, read_study_code, write_study_code
from mazepup.course.study.part import GROUPS, LENGTHS, OFFERED, SLIPS, Place, Study
from mazepup.course.study.questions import AGREEMENT, FORMS, QUESTIONS, SURVEY
from mazepup.lab.screen import Event, Screen, handler
from mazepup.lab.screens.course.work import CourseWork, sign
from mazepup.lab.screens.study.pieces import code_to_copy
from mazepup.lab.screens.study.slips import Slips
from mazepup.lab.widgets.controls import button, drawn, fold

if TYPE_CHECKING:
    from mazepup.lab.app import App

TITLES = {"pre": "First quiz", "post": "Last quiz", "survey": "What did you think?"}
LESSON = "#course/treasure-hunt"
ACTIVITIES = {
    0: "Do the lesson. Then open the hunt, and teach a real robot. Use the camera to see its table on the mat.",
    1: "Do the lesson. Then open the hunt, and teach the pup on the screen. Use no robot and no camera.",
    None: "Do the lesson that your teacher sets.",
}


class StudyScreen(Screen):
    """`#study`, `#study/pre`, `#study/post`, `#study/WORD` for the word on a slip, and `#study/slips` for teachers."""

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.work = app.shared(CourseWork)
        self.slips = Slips(app, "slips")
        self.page, self.stopwatch = "", Stopwatch()
        self.picked: int | None = None

    @property
    def study(self) -> Study:
        return self.work.progress.study

    @property
    def part(self) -> str:
        """The questions on show, if any are."""
        stage = self.study.stage
        if self.page == "post" and stage not in ("out", "done"):
            return "survey" if stage == "survey" else "post"
        return "pre" if self.page == stage == "pre" else ""

    @property
    def alone(self) -> bool:
        """The glossary is not one press away during a quiz."""
        return bool(self.part)

    @property
    def uses_codes(self) -> bool:
        """A class server collects the answers by itself."""
        return not (self.app.class_line and self.app.class_line.seat)

    def enter(self, argument: str) -> None:
        self.page, self.picked, self.stopwatch = argument, None, Stopwatch()
        self.title = "Slips for a study" if argument == "slips" else "Study"
        if argument not in ("", "pre", "post", "slips"):
            self.app.go("study", replace=True)
            self.take(argument)

    def take(self, typed: str) -> None:
        """Join by the word on a slip, or carry on from a code that was copied at another computer."""
        word = typed.strip(" .\"'").lower()
        if word.upper().startswith(STUDY):
            study = read_study_code(word)
        elif word in SLIPS:
            study = Study(*SLIPS[word])
        else:
            raise BadValueError(f"No slip has the word {quoted(word)}.{did_you_mean(word, SLIPS)} Look at it again.")
        if not self.study.is_begun:
            self.work.progress.study = study
        elif study.place != self.study.place:
            raise BadValueError("This study was begun with another slip. If it is not yours, press Start afresh.")

    def view(self) -> Markup:
        if self.page == "slips":
            page = self.slips.view()
        elif self.part:
            page = self.question(self.part)
        else:
            page = self.steps() if self.study.first else self.door()
        back = ("\u2039 Teachers", "#teachers/study") if self.page == "slips" else ("\u2039 Course map", "#course")
        words, address = ("\u2039 Your study", "#study") if self.part else back
        card = tag("div", page, class_="course-exit study", id=f"study-{self.part or self.study.stage}")
        return tag("div", tag("a", words, href=address, class_="course-back"), card, class_="course-screen")

    def door(self) -> Markup:
        return join(
            drawn("pup"),
            heading("Join a study"),
            tag("p", "Help us find out if these lessons work. There is a short quiz before, and one after."),
            tag("p", "It tests the lesson, not you. It never asks for your name."),
            slip_form("Type the word on your slip"),
            tag("p", "Did the first quiz on another computer? Type your code instead.", class_="quiet"),
            button("Join with no slip", "join_alone"),
        )

    def steps(self) -> Markup:
        study, stage = self.study, self.study.stage
        if stage == "done":
            return self.ending()
        first: Child = None
        if stage == "pre":
            first = tag("p", f"{QUESTIONS} questions. You have not had the lesson yet, so it is fine to guess.")
            first = first, link(f"{'Finish' if study.pre else 'Start'} the first quiz", "#study/pre", is_next=True)
        elif study.is_whole("pre") and self.uses_codes:
            note = "Copy this code onto your slip. It lets you carry on at another computer."
            first = tag("p", note), code_to_copy(write_study_code(study))
        links = [link("Open the lesson", LESSON, is_next=True), link("Open the hunt", "#hunt", is_next=False)]
        ways = link("Go to the course", "#course", is_next=True) if study.group is None else links
        activity = tag("p", ACTIVITIES[study.group]), tag("div", ways, class_="row")
        last = (
            tag("p", "Wait until your teacher asks you to." if stage == "activity" else "You are nearly there."),
            link(f"{'Finish' if study.post else 'Start'} the last quiz", "#study/post", is_next=stage != "activity"),
        )
        group = "The lesson" if study.group is None or stage == "pre" else f"Your group: {GROUPS[study.group].lower()}"
        steps = [
            step(1, TITLES["pre"], first, done=study.is_whole("pre")),
            step(2, group, activity if stage == "activity" else None, done=bool(study.post)),
            step(3, TITLES["post"], None if stage == "pre" else last, done=False),
        ]
        moved = None
        if self.uses_codes and not study.is_begun:
            moved = fold("Did the first quiz on another computer?", slip_form("Type your code"), id="study-moved")
        return join(heading("Your study"), tag("ol", steps, class_="study-steps"), moved, self.not_yours())

    def not_yours(self) -> Markup | None:
        return button("Not your work? Start afresh", "app.afresh") if self.study.is_begun else None

    def question(self, part: str) -> Markup:
        at = len(self.study.answers(part))
        if part == "survey":
            ask, offered = f"Think of the lesson that you did. Do you agree? \u201c{SURVEY[at]}\u201d", AGREEMENT
        else:
            _, ask, offered, _ = self.study.form(part)[at]
        marks = "12345" if part == "survey" else "ABCD"
        buttons = [
            button(
                (tag("span", marks[place], class_="course-ring", aria_hidden="true"), words),
                "pick",
                pressed=place == self.picked,
                data_value=str(place),
                class_="course-choice",
            )
            for place, words in enumerate(offered)
        ]
        note = "There is no right answer." if part == "survey" else "Not sure? Pick your best guess."
        return join(
            heading(f"{TITLES[part]} {at + 1} of {LENGTHS[part]}".replace("quiz", "quiz:")),
            tag("span", tag("span", style=f"width:{100 * at // LENGTHS[part]}%"), class_="course-bar"),
            tag("p", ask, id="study-ask"),
            tag("div", buttons, class_="course-choices", role="group", aria_labelledby="study-ask"),
            tag(
                "div",
                button("Next", "go_on", off=self.picked is None, class_="primary"),
                tag("span", note, class_="quiet"),
                class_="row",
            ),
        )

    def ending(self) -> Markup:
        pre, post = self.study.score("pre"), self.study.score("post")
        before = "" if pre is None else f" In the first, you got {pre}."
        code = (
            tag("p", "Give this code to your teacher. It does not hold your name."),
            code_to_copy(write_study_code(self.study)),
            tag("div", button("Copy my code", "copy_code", class_="primary"), self.not_yours(), class_="row"),
        )
        return join(
            drawn("goal"),
            heading("All done. Thank you!"),
            tag("p", f"You got {post} of {QUESTIONS} in the last quiz.{before}"),
            code if self.uses_codes else None,
        )

    @handler
    def join_by_slip(self, event: Event) -> None:
        self.take(event.fields.get("word", ""))
        self.app.focus("study-heading")

    @handler
    def join_alone(self) -> None:
        if not self.study.first:
            self.study.join(Place(None, random.choice(list(FORMS))))
        self.app.focus("study-heading")

    @handler
    def pick(self, event: Event) -> None:
        if self.part:
            self.picked = range(OFFERED[self.part])[int(event.value)]
        if self.part == "pre":
            self.study.pre_seconds += self.stopwatch.lap()

    @handler
    def go_on(self) -> None:
        if self.part and self.picked is not None:
            self.study.answers(self.part).append(self.picked)
            self.picked = None
            if not self.part:
                self.app.go("study", replace=True)
            self.app.focus("study-heading")

    @handler
    def copy_code(self) -> None:
        self.app.copy(write_study_code(self.study))
        self.app.say("Your code is copied. Paste it where your teacher asks.")


def heading(words: str) -> Markup:
    return tag("h1", words, id="study-heading", tabindex=-1)


def slip_form(label: str) -> Markup:
    field = tag("input", name="word", id="study-word", autocomplete="off", autocapitalize="none", spellcheck="false")
    entry = tag("div", field, tag("button", "Join", class_="primary"), class_="row")
    return tag("form", tag("label", label, for_="study-word"), entry, data_submit="join_by_slip")


def link(words: str, address: str, *, is_next: bool) -> Markup:
    return tag("a", words, href=address, class_="button primary" if is_next else "button")


def step(number: int, title: str, body: Child, *, done: bool) -> Markup:
    mark = sign(True, "Done") if done else tag("span", number, class_="course-ring", aria_hidden="true")
    return tag("li", mark, tag("div", tag("h2", title), body))
