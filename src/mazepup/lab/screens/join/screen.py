"""Joining a class, with its code; or carrying on in one, with a pass."""

from typing import TYPE_CHECKING

from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.lab.screen import Event, Screen, handler
from mazepup.lab.widgets.controls import button, drawn
from mazepup.lab.work.class_line import ClassLine, Seat, read_answer

if TYPE_CHECKING:
    from mazepup.lab.app import App

NO_CLASS = "To join a class, open the web address that your teacher shows. The rest of the lab works without one."
NO_ANSWER = "The class did not answer. Check that you are on the school's network, then try again."


class JoinScreen(Screen):
    """`#join`, or `#join/CODE` with the code filled in."""

    title = "Your class"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.code = self.problem = ""

    def enter(self, argument: str) -> None:
        self.code, self.problem = argument[:20], ""

    def view(self) -> Markup:
        line = self.app.class_line
        if line is None:
            page = join(tag("h1", "Join a class"), tag("p", NO_CLASS))
        else:
            page = self.seated(line, seat) if (seat := line.seat) else self.forms(line)
        return tag("div", drawn("pup"), page, class_="join stack")

    def forms(self, line: ClassLine) -> Markup:
        def form(name: str, label: str, value: str, go: str, look: str | None, *about: Child) -> Markup:
            plain = {"autocomplete": "off", "autocapitalize": "characters", "autocorrect": "off", "spellcheck": "false"}
            field = tag("input", id=f"join-{name}", name="code", value=value, maxlength=20, required=True, **plain)
            press = tag("button", go, name=name, class_=look)
            return tag("form", about, tag("label", label, field), press, data_submit="send", class_="card stack")

        new = tag("h2", "New here?"), tag("p", "You will get a nickname.")
        back = tag("h2", "Been here before?"), tag("p", "Your pass brings your work here.")
        return join(
            tag("h1", "Join your class"),
            tag(
                "div",
                form("join", "Class code, from the board", self.code, "Join", "primary", new),
                form("resume", "Your pass", "", "Carry on", None, back),
                class_="join-forms",
            ),
            tag("p", "Asking\u2026" if line.waiting else self.problem, role="status", class_="join-problem"),
            tag("p", "Your teacher sees how your tasks go, under your nickname. Never type your name.", class_="quiet"),
        )

    def seated(self, line: ClassLine, seat: Seat) -> Markup:
        if line.is_lost:
            news = "The class cannot be reached just now. Carry on: your work will be sent when it can."
        else:
            news = "Sending your work\u2026" if line.is_behind else "The class has all your work."
        return join(
            tag("h1", f"You are {seat.nickname}", id="join-heading", tabindex=-1),
            tag("p", "Your class is ", tag("b", seat.room), ". Write down your pass, and keep it to yourself."),
            tag("p", tag("code", seat.pass_code), class_="course-code"),
            tag("p", "Next time, it brings your work to any computer."),
            tag(
                "div",
                tag("a", "Go to the maze", href="#maze", class_="button primary"),
                tag("a", "Go to the course", href="#course", class_="button"),
                tag("a", "Go to the quiz", href="#join-quiz", class_="button") if line.hands else None,
                button("Not you? Start afresh", "app.afresh"),
                class_="row",
            ),
            tag("p", news, role="status", class_="quiet"),
        )

    @handler
    def send(self, event: Event) -> None:
        line = self.app.class_line
        if line is None or line.seat or line.waiting:
            return

        def answered(status: int, text: str) -> None:
            if answer := read_answer(status, text):
                line.take_seat(answer)
                self.app.notices.clear()
                self.app.focus("join-heading")
            else:
                self.problem = text if 400 <= status < 500 and len(text) < 200 else NO_ANSWER

        line.post("resume" if event.name == "resume" else "join", {"code": event.fields.get("code", "")}, answered)
