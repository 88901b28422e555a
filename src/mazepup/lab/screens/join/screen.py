"""Joining a class, with its code; or carrying on in one, with a pass."""

from typing import TYPE_CHECKING

from mazepup.basics.markup import Markup, join, marked_up, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import sentences
from mazepup.lab.screen import Event, Screen, handler
from mazepup.lab.screens.who.screen import code_form, heading
from mazepup.lab.widgets.controls import button, drawn
from mazepup.lab.work.class_line import UNKNOWN, ClassLine
from mazepup.lab.work.joining import Joining
from mazepup.lab.work.records import is_own_work
from mazepup.lab.work.roster import Seat

if TYPE_CHECKING:
    from mazepup.lab.app import App

NO_CLASS = deferred(
    "To join a class, open the web address that your teacher shows. The rest of the lab works without one."
)


class JoinScreen(Screen):
    """`#join`, or `#join/CODE` with the code filled in."""

    title = deferred("Your class")

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.code = ""
        self.shows_pass = False
        self.joining = Joining(app, self.welcome)

    def enter(self, argument: str) -> None:
        self.code, self.joining.problem, self.shows_pass = argument[:20], "", False

    def welcome(self) -> None:
        self.app.notices.clear()
        self.app.go("join", replace=True)
        self.app.shared(JoinScreen).shows_pass = True
        self.app.focus("join-heading")

    def view(self) -> Markup:
        line = self.app.class_line
        if line is None:
            page = join(heading(phrase("Join a class")), tag("p", phrase(NO_CLASS)))
        elif (seat := line.seat) is None:
            page = self.forms(None)
        else:  # A class's code may have been scanned by the next pupil.
            page = self.forms(seat) if self.code else self.seated(line, seat)
        return tag("div", drawn("pup"), page, class_="join stack")

    def forms(self, seat: Seat | None) -> Markup:
        new = tag("h2", phrase("New here?")), tag("p", phrase("You will get a nickname."))
        back = tag("h2", phrase("Been here before?")), tag("p", phrase("Your pass brings your work here."))
        owner, not_mine = self.app.owners.present, None
        if owner and not seat and any(map(is_own_work, self.app.work.records)):
            words = phrase("I am not {name}. Leave that work here.", name=owner.nickname)
            not_mine = tag("label", tag("input", type="checkbox", name="leave"), words, class_="tick")
        yes = tag("a", phrase("Yes, that is me"), href="#join", class_="button primary")
        return join(
            heading(phrase("Are you {name}?", name=seat.nickname) if seat else phrase("Join your class")),
            yes if seat else None,
            tag(
                "div",
                code_form(
                    "join", phrase("Class code, from the board"), self.code, phrase("Join"), "primary", new, not_mine
                ),
                code_form("resume", phrase("Your pass"), "", phrase("Carry on"), None, back),
                class_="join-forms",
            ),
            tag("p", self.joining.news, role="status", class_="join-problem"),
            tag(
                "p",
                phrase("Your teacher sees how your tasks go, under your nickname. Never type your name."),
                class_="quiet",
            ),
        )

    def seated(self, line: ClassLine, seat: Seat) -> Markup:
        code = tag("p", tag("code", seat.pass_code), class_="course-code")
        return join(
            heading(phrase("You are {name}", name=seat.nickname)),
            tag(
                "p",
                marked_up(
                    "Your class is {room}. Write down your pass, and keep it to yourself.", room=tag("b", seat.room)
                ),
            ),
            code if self.shows_pass else button(phrase("Show my pass"), "show_pass"),
            tag("p", phrase("You will need it next time, on this computer or any other.")),
            tag(
                "div",
                tag("a", phrase("Go to the maze"), href="#maze", class_="button primary"),
                tag("a", phrase("Go to the course"), href="#course", class_="button"),
                tag("a", phrase("Go to the quiz"), href="#join-quiz", class_="button") if line.hands else None,
                tag("a", phrase("Change pupil"), href="#who", class_="button"),
                class_="row",
            ),
            tag("p", how_it_stands(line), role="status", class_="quiet"),
        )

    @handler
    def show_pass(self) -> None:
        self.shows_pass = True
        self.app.focus("join-heading")

    @handler
    def send(self, event: Event) -> None:
        line, code = self.app.class_line, event.fields.get("code", "")
        if line is None or (line.seat and not self.code):
            return
        if event.name == "resume":
            self.joining.resume(code)
        else:
            self.joining.join(code, with_work="leave" not in event.fields)


def how_it_stands(line: ClassLine) -> str:
    if line.is_lost:
        return phrase("The class cannot be reached just now. Carry on: your work will be sent when it can.")
    if line.is_unknown:
        return phrase(UNKNOWN)
    if not line.is_behind and line.copy.shortened():
        return sentences(
            phrase("The class has your work."), phrase("Of a very long run, it has only the latest episodes.")
        )
    if not line.is_behind:
        return phrase("The class has all the work that you did on this computer.")
    if line.has_more:
        return phrase("Sending your work\u2026")
    return phrase("Some of your work is too big for the class to keep. It is only on this computer.")
