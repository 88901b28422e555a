"""A pupil's way through a study: join, a first quiz, the activity, a last quiz, a survey, and a code."""

import random
from typing import TYPE_CHECKING

from mazepup.basics.errors import BadValueError, did_you_mean
from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import quoted, sentences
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

HEADINGS = {
    "pre": deferred("First quiz: {number} of {questions}"),
    "post": deferred("Last quiz: {number} of {questions}"),
    "survey": deferred("What did you think? {number} of {questions}"),
}
LESSON = "#course/treasure-hunt"
ACTIVITIES = {
    0: deferred(
        "Do the lesson. Then open the hunt, and teach a real robot. Use the camera to see its table on the mat."
    ),
    1: deferred("Do the lesson. Then open the hunt, and teach the pup on the screen. Use no robot and no camera."),
    None: deferred("Do the lesson that your teacher sets."),
}


class StudyScreen(Screen):
    """`#study`, `#study/pre`, `#study/post`, `#study/WORD` for the word on a slip, and `#study/slips` for teachers."""

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.work = app.shared(CourseWork)
        self.slips = Slips(app, "slips")
        self.page, self.stopwatch = "", Stopwatch()
        self.picked: int | None = None
        self.skips_first = False

    @property
    def study(self) -> Study:
        return self.work.progress.study

    @property
    def is_out_of_order(self) -> bool:
        """Whether the quiz that is asked for would put the last before the first. Then the pupil is asked."""
        if not self.study.first or self.study.is_whole("pre"):
            return False
        return self.page == "pre" if self.study.post else self.page == "post" and not self.skips_first

    @property
    def part(self) -> str:
        """The questions on show, if any are."""
        stage = self.study.stage
        if self.is_out_of_order:
            return ""
        if self.page == "post" and stage not in ("out", "done"):
            return "survey" if stage == "survey" else "post"
        return "pre" if self.page == stage == "pre" else ""

    def is_alone(self) -> bool:
        """The glossary is not one press away during a quiz."""
        return bool(self.part)

    @property
    def uses_codes(self) -> bool:
        """A class server collects the answers by itself."""
        return not (self.app.class_line and self.app.class_line.seat)

    def enter(self, argument: str) -> None:
        self.page, self.picked, self.stopwatch, self.skips_first = argument, None, Stopwatch(), False
        self.title = phrase("Slips for a study") if argument == "slips" else phrase("Study")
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
            unknown = phrase("No slip has the word {word}.", word=quoted(word))
            raise BadValueError(sentences(unknown, did_you_mean(word, SLIPS), phrase("Look at it again.")))
        if not self.study.is_begun:
            self.work.progress.study = study
        elif study.place != self.study.place:
            raise BadValueError(
                phrase("This study was begun with another slip. If it is not yours, press Change pupil in the Menu.")
            )

    def view(self) -> Markup:
        if self.page == "slips":
            page = self.slips.view()
        elif self.part:
            page = self.question(self.part)
        elif self.is_out_of_order:
            page = self.out_of_order()
        else:
            page = self.steps() if self.study.first else self.door()
        words, address = phrase("Course map"), "#course"
        if self.page == "slips":
            words, address = phrase("Teachers"), "#teachers/study"
        elif self.part or self.is_out_of_order:
            words, address = phrase("Your study"), "#study"
        card = tag("div", page, class_="course-exit study", id=f"study-{self.part or self.study.stage}")
        return tag("div", tag("a", "\u2039 ", words, href=address, class_="course-back"), card, class_="course-screen")

    def door(self) -> Markup:
        return join(
            drawn("pup"),
            heading(phrase("Join a study")),
            tag("p", phrase("Help us find out if these lessons work. There is a short quiz before, and one after.")),
            tag("p", phrase("It tests the lesson, not you. It never asks for your name.")),
            slip_form(phrase("Type the word on your slip")),
            tag("p", phrase("Did the first quiz on another computer? Type your code instead."), class_="quiet"),
            button(phrase("Join with no slip"), "join_alone"),
        )

    def out_of_order(self) -> Markup:
        """The pupil has been sent to one quiz, and it would put the last before the first."""
        if self.page == "post":
            words = phrase("This is the last quiz. It is for after the lesson. Ask your teacher which one to do.")
            first = link(phrase("Do the first quiz"), "#study/pre", is_next=True)
            other = button(phrase("I missed it. Start the last quiz"), "skip_first")
        else:
            words = phrase(
                "You began the last quiz too soon. You can still do the first quiz. "
                "Your answers to the last quiz are then cleared, and you do it again after the lesson."
            )
            first = button(phrase("Do the first quiz"), "go_back_to_first", class_="primary")
            other = link(phrase("Keep my answers"), "#study", is_next=False)
        title = heading(phrase("You have not finished the first quiz"))
        return join(title, tag("p", words), tag("div", first, other, class_="row"))

    def first_step(self) -> Child:
        study = self.study
        if study.is_whole("pre"):
            note = phrase("Copy this code onto your slip. It lets you carry on at another computer.")
            return (tag("p", note), code_to_copy(write_study_code(study))) if self.uses_codes else None
        about = phrase(
            "{questions} questions. You have not had the lesson yet, so it is fine to guess.", questions=QUESTIONS
        )
        words = phrase("Finish the first quiz") if study.pre else phrase("Start the first quiz")
        return None if study.post else tag("p", about), link(words, "#study/pre", is_next=not study.post)

    def steps(self) -> Markup:
        study, stage = self.study, self.study.stage
        if stage == "done":
            return self.ending()
        group, ways = phrase("The lesson"), [link(phrase("Go to the course"), "#course", is_next=True)]
        if study.group is not None and stage != "pre":
            group = phrase("Your group: {group}", group=phrase(GROUPS[study.group]))
            ways = [
                link(phrase("Open the lesson"), LESSON, is_next=True),
                link(phrase("Open the hunt"), "#hunt", is_next=False),
            ]
        activity = tag("p", phrase(ACTIVITIES[study.group])), tag("div", ways, class_="row")
        when = (
            phrase("Wait until your teacher asks you to.") if stage == "activity" else phrase("You are nearly there.")
        )
        words = phrase("Finish the last quiz") if study.post else phrase("Start the last quiz")
        last = tag("p", when), link(words, "#study/post", is_next=stage != "activity")
        steps = [
            step(1, phrase("First quiz"), self.first_step(), done=study.is_whole("pre")),
            step(2, group, activity if stage == "activity" else None, done=bool(study.post)),
            step(3, phrase("Last quiz"), None if stage == "pre" else last, done=False),
        ]
        moved = None
        if self.uses_codes and not study.is_begun:
            form = slip_form(phrase("Type your code"))
            moved = fold(phrase("Did the first quiz on another computer?"), form, id="study-moved")
        return join(heading(phrase("Your study")), tag("ol", steps, class_="study-steps"), moved, self.not_yours())

    def not_yours(self) -> Markup | None:
        return (
            tag("a", phrase("Not your work? Change pupil"), href="#who", class_="button")
            if self.study.is_begun
            else None
        )

    def question(self, part: str) -> Markup:
        at = len(self.study.answers(part))
        if part == "survey":
            ask = phrase(
                "Think of the lesson that you did. Do you agree? \u201c{statement}\u201d", statement=phrase(SURVEY[at])
            )
            offered, marks, note = AGREEMENT, "12345", phrase("There is no right answer.")
        else:
            item = self.study.form(part)[at]
            ask, offered, marks, note = (
                phrase(item.ask),
                item.choices,
                "ABCD",
                phrase("Not sure? Pick your best guess."),
            )
        buttons = [
            button(
                (tag("span", marks[place], class_="course-ring", aria_hidden="true"), phrase(words)),
                "pick",
                pressed=place == self.picked,
                data_value=str(place),
                class_="course-choice",
            )
            for place, words in enumerate(offered)
        ]
        return join(
            heading(phrase(HEADINGS[part], number=at + 1, questions=LENGTHS[part])),
            tag("span", tag("span", style=f"width:{100 * at // LENGTHS[part]}%"), class_="course-bar"),
            tag("p", ask, id="study-ask"),
            tag("div", buttons, class_="course-choices", role="group", aria_labelledby="study-ask"),
            tag(
                "div",
                button(phrase("Next"), "go_on", off=self.picked is None, class_="primary"),
                tag("span", note, class_="quiet"),
                class_="row",
            ),
        )

    def ending(self) -> Markup:
        pre, post = self.study.score("pre"), self.study.score("post")
        after = phrase("You got {score} of {questions} in the last quiz.", score=post, questions=QUESTIONS)
        before = "" if pre is None else phrase("In the first, you got {score}.", score=pre)
        code = (
            tag("p", phrase("Give this code to your teacher. It does not hold your name.")),
            code_to_copy(write_study_code(self.study)),
            tag("div", button(phrase("Copy my code"), "copy_code", class_="primary"), self.not_yours(), class_="row"),
        )
        missed = tag(
            "p", tag("a", phrase("Did you do this before the lesson? Go to the first quiz."), href="#study/pre")
        )
        return join(
            drawn("goal"),
            heading(phrase("All done. Thank you!")),
            tag("p", sentences(after, before)),
            code if self.uses_codes else None,
            missed if pre is None else None,
        )

    @handler
    def skip_first(self) -> None:
        self.skips_first = True
        self.app.focus("study-heading")

    @handler
    def go_back_to_first(self) -> None:
        self.study.go_back_to_first()
        self.app.focus("study-heading")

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
        self.app.say(phrase("Your code is copied. Paste it where your teacher asks."))


def heading(words: str) -> Markup:
    return tag("h1", words, id="study-heading", tabindex=-1)


def slip_form(label: str) -> Markup:
    field = tag("input", name="word", id="study-word", autocomplete="off", autocapitalize="none", spellcheck="false")
    entry = tag("div", field, tag("button", phrase("Join"), class_="primary"), class_="row")
    return tag("form", tag("label", label, for_="study-word"), entry, data_submit="join_by_slip")


def link(words: str, address: str, *, is_next: bool) -> Markup:
    return tag("a", words, href=address, class_="button primary" if is_next else "button")


def step(number: int, title: str, body: Child, *, done: bool) -> Markup:
    mark = sign(True, phrase("Done")) if done else tag("span", number, class_="course-ring", aria_hidden="true")
    return tag("li", mark, tag("div", tag("h2", title), body))
