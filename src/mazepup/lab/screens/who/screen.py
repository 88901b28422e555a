"""Who is at the computer. On a new visit this is asked before any of anybody's work is shown."""

from typing import TYPE_CHECKING

from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.lab.screen import Event, Screen, handler
from mazepup.lab.widgets.controls import button, drawn
from mazepup.lab.work.roster import OWN, Owner, everyone

if TYPE_CHECKING:
    from mazepup.lab.app import App
    from mazepup.lab.work.joining import Joining


def code_form(name: str, label: str, value: str, go: str, look: str | None, *about: Child) -> Markup:
    """A card that sends a class code or a pass to the handler `send`."""
    plain = {"autocomplete": "off", "autocapitalize": "characters", "autocorrect": "off", "spellcheck": "false"}
    field = tag("input", id=f"join-{name}", name="code", value=value, maxlength=20, required=True, **plain)
    press = tag("button", go, name=name, class_=look)
    return tag("form", about, tag("label", label, field), press, data_submit="send", class_="card stack")


class WhoScreen(Screen):
    title = deferred("Who are you?")

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.is_listing = False
        self.joining: Joining | None = None

    def is_alone(self) -> bool:
        return self.app.owners.is_asking

    def enter(self, argument: str) -> None:
        self.is_listing, self.joining = not self.app.owners.is_asking, None

    def view(self) -> Markup:
        owners = everyone(self.app.owners.shelf)
        page = self.listing(owners) if self.is_listing or not owners else self.question(owners[0])
        news = tag("p", self.joining.news if self.joining else None, role="status", class_="join-problem")
        return tag("div", drawn("pup"), page, news, class_="join stack")

    def question(self, last: Owner) -> Markup:
        title = phrase("Are you {name}?", name=last.nickname)
        no = button(phrase("No, I am someone else"), "someone_else")
        if last.kind != OWN:
            form = self.pass_form(phrase("If you are, type your pass."), "primary")
            return join(heading(title), form, no)
        about = phrase("{name} was the last to work on this computer.", name=last.nickname)
        if last.used <= 0:
            title = phrase("Did you use mazepup on this computer last?")
            about = phrase(
                "There is saved work here. If it is yours, your nickname will be {name}.", name=last.nickname
            )
        yes = button(phrase("Yes, that is me"), "pick", data_value=last.folder, class_="primary")
        return join(heading(title), tag("p", about), tag("div", yes, no, class_="row who-answers"))

    def listing(self, owners: list[Owner]) -> Markup:
        here = self.app.owners.present
        names = [
            button(owner.nickname, "pick", data_value=owner.folder, pressed=True if owner == here else None)
            for owner in sorted(owners, key=lambda owner: owner.nickname)
            if owner.kind == OWN or owner == here
        ]
        new = tag("h2", phrase("New here?")), tag("p", phrase("You will get a nickname, and your own work."))
        back = tag("h2", phrase("Been here before?")), tag("p", phrase("Pick your own nickname."))
        has_passes = self.app.class_post or any(owner.seat for owner in owners)
        cards = [
            tag("div", new, button(phrase("I am new here"), "add", class_="primary"), class_="card stack"),
            tag("div", back, tag("div", names, class_="row who-names"), class_="card stack") if names else None,
            self.pass_form(phrase("Have you got a pass?"), None) if has_passes else None,
        ]
        leave = here and button(phrase("I have finished for now"), "finish")
        return join(heading(phrase(self.title)), tag("div", cards, class_="join-forms"), leave)

    def pass_form(self, title: str, look: str | None) -> Markup:
        lost = tag("p", phrase("If you have lost your pass, ask your teacher."), class_="quiet")
        return code_form("resume", phrase("Your pass"), "", phrase("Carry on"), look, tag("h2", title), lost)

    @handler
    def someone_else(self) -> None:
        self.is_listing = True
        self.app.focus("join-heading")

    @handler
    def pick(self, event: Event) -> None:
        owners = self.app.owners
        for owner in everyone(owners.shelf):
            if owner.folder == event.value and (owner.kind == OWN or owner == owners.present):
                owners.switch_to(owner, self.app.carry_on)

    @handler
    def add(self) -> None:
        def welcome() -> None:
            self.app.carry_on()
            if owner := self.app.owners.present:
                words = phrase("You are {name}. Pick that nickname next time, to find your work.", name=owner.nickname)
                self.app.say(words)

        if self.app.class_post and self.app.wanted.partition("/")[0] in ("", "join"):
            self.app.owners.add_unnamed()
            self.app.carry_on()
        else:
            self.app.owners.add(welcome)

    @handler
    def finish(self) -> None:
        self.app.owners.leave()

    @handler
    def send(self, event: Event) -> None:
        from mazepup.lab.work.joining import Joining

        self.joining = self.joining or Joining(self.app, self.app.carry_on)
        self.joining.resume(event.fields.get("code", ""))


def heading(words: str) -> Markup:
    return tag("h1", words, id="join-heading", tabindex=-1)
