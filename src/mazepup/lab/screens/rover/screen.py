"""The rover's screen: a challenge, its arena, and panels for what it senses, does and earns."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_word
from mazepup.lab.activity import Activity, Status, Tab, heading_of, page_links, status_line, tab_button
from mazepup.lab.agents.drawing import LiveCurve
from mazepup.lab.agents.why import with_why
from mazepup.lab.screen import Screen, handler
from mazepup.lab.screens.rover.drawing import Drawing
from mazepup.lab.screens.rover.driving import Driving
from mazepup.lab.screens.rover.editor import ProgramBox
from mazepup.lab.screens.rover.panels import Settings, table_view
from mazepup.lab.screens.rover.run import RoverRun
from mazepup.lab.screens.rover.session import RoverSession
from mazepup.lab.screens.rover.why import Why
from mazepup.lab.shell.parts import part
from mazepup.lab.widgets.arena import arena_board
from mazepup.lab.widgets.controls import button

if TYPE_CHECKING:
    from mazepup.lab.app import App

SHORT_NAMES = {
    "no-crash": deferred("No crash"),
    "find-light": deferred("Find light"),
    "keep-dark": deferred("Keep dark"),
    "line": deferred("Line"),
    "laps": deferred("Laps"),
    "car": deferred("Car"),
}
BY_HAND = ("drive", "draw")  # The tabs that take over the arena.


class RoverScreen(Activity, Screen):
    """`#rover/CHALLENGE`. Each challenge keeps its own agent, drawing, program and Undo."""

    title = deferred("Rover")
    tabs: Mapping[str, Tab] = {
        "table": Tab(deferred("Table"), "table"),
        "curve": Tab(deferred("Curve"), "curve"),
        "drive": Tab(deferred("Drive"), "play"),
        "draw": Tab(deferred("Draw"), "draw"),
        "senses": Tab(deferred("Senses"), "watch"),
        "rewards": Tab(deferred("Rewards"), "settings"),
        "why": Tab(deferred("Why?")),
    }
    look = "rover"
    session: RoverSession

    def __init__(self, app: "App") -> None:
        Activity.__init__(self, app, app.shared(RoverSession))
        self.run = run = RoverRun(app, "run", self.session)
        self.drive, self.draw, self.settings, self.why = Driving(run), Drawing(run), Settings(run), Why(run)
        self.curve, self.box = LiveCurve(run), ProgramBox(app, "box", self.session)
        self.in_python = False
        run.when_starting = self.make_room

    def enter(self, argument: str) -> None:
        session, before = self.session, self.session.name
        if not argument:  # The address names the challenge, so that another tab's choice does not move this one.
            self.app.go(f"rover/{before}", replace=True)
            return
        try:
            session.switch(check_word(phrase("challenge"), argument, list(SHORT_NAMES)))
        finally:
            self.in_python = self.in_python and session.name == before
            self.tab = "table" if self.tab == "why" else self.tab
            self.undone()

    def link_argument(self) -> str:
        return self.session.name

    def undone(self) -> None:
        """Show the session as it is now."""
        self.drive.begin() if self.tab == "drive" else self.run.changed()
        self.box.follow()

    def make_room(self) -> None:
        if self.tab in (*BY_HAND, "why"):
            self.tab = "table"

    def tab_changed(self, before: str) -> None:
        if self.tab == "drive":
            self.drive.begin()
            self.app.focus("rover-wheel")
        elif self.tab == "draw" or before in BY_HAND:
            self.run.changed()
        elif self.tab == "why" and not self.run.tests:
            self.run.leave()

    @handler
    def switch_python(self) -> None:
        self.in_python = not self.in_python
        self.box.leave()
        self.undone()
        self.app.focus("tab-python")

    # Drawing.

    def world(self) -> Child:
        if self.tab == "draw":
            return self.draw.board()
        board = self.drive.board() if self.tab == "drive" else arena_board("rover-board", self.run.picture())
        unused = phrase("Your drawing is not finished, so the rover uses this arena.")
        return (
            board,
            part("rover-readout", self.run.meter()),
            tag("p", unused, class_="rover-draft") if self.session.sketch else None,
        )

    def buttons(self) -> Child:
        return join(self.drive.pad() if self.tab == "drive" else None, self.run.buttons())

    def status(self) -> Status:
        live = self.run.status
        if self.tab == "draw":
            return self.draw.status()
        return with_why(live, self.tab == "why") if live.trouble and self.run.tests else live

    def last_tabs(self) -> Child:
        return tab_button(phrase("Python"), "python", "switch_python", "python")

    def panel(self) -> Child:
        if self.tab in ("drive", "why"):
            return self.drive.view() if self.tab == "drive" else self.why.view()
        views = {
            "table": lambda: table_view(self.run),
            "curve": lambda: self.curve.view("reward"),
            "draw": self.draw.view,
            "senses": self.settings.senses,
            "rewards": self.settings.rewards,
        }
        speed = None if self.tab == "senses" else self.run.player.speed_control()  # That tab has the rover's own Speed.
        return tag("div", self.run.button("test"), speed, class_="rover-running"), views[self.tab]()

    def python_view(self, heading: Markup) -> Markup:
        session = self.session
        controls = (
            button(phrase("Start again"), "box.rewrite", off=session.name not in session.programs),
            button(phrase("Undo"), "undo", id="tab-undo", off=not session.undo_label, title=session.undo_label or None),
            button(phrase("Redo"), "redo", id="tab-redo") if session.can_redo else None,
            button(phrase("Use the controls"), "switch_python", id="tab-python"),
        )
        return tag("div", heading, status_line(self.box.standing()), self.box.view(controls), class_="rover-python")

    def view(self, heading: Child = None, **attributes: str) -> Markup:
        labels = {f"rover/{name}": short for name, short in SHORT_NAMES.items()}
        links = page_links(phrase("Challenges"), labels, f"rover/{self.session.name}")
        top = heading_of(phrase(self.session.rover.challenge.title), links)
        top = part("rover-top", top)
        return self.python_view(top) if self.in_python else super().view(top)
