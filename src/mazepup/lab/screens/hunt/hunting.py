"""A treasure hunt in the one frame. The hunt's own screen and its tasks are both made from this."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_word
from mazepup.lab.activity import Activity, Status, Tab
from mazepup.lab.agents.session import SETTINGS
from mazepup.lab.coaching import view as coaching
from mazepup.lab.screen import Event, handler
from mazepup.lab.screens.hunt import view as pieces
from mazepup.lab.screens.hunt.coach import HuntCoach
from mazepup.lab.screens.hunt.session import HuntSession
from mazepup.lab.widgets.board import ARROW_KEYS, board
from mazepup.lab.widgets.controls import button, row, slider, tick_box, typed_setting
from mazepup.pictures.grid import GridPicture
from mazepup.training.diagnosis import Diagnosis

if TYPE_CHECKING:
    from mazepup.lab.app import App

TABS = {
    "coach": Tab(deferred("Coach"), "coach"),
    "saved": Tab(deferred("Moves saved"), "curve"),
    "why": Tab(deferred("Why?"), "watch"),
}
SWITCHES = {
    "shows_table": deferred("Table"),
    "has_mist": deferred("Mist"),
    "shows_unsure": deferred("Where it is unsure"),
}


class Hunting(Activity):
    """The map, the loop of state, action, reward and learning, and the ways to coach the pup."""

    tabs: Mapping[str, Tab] = TABS
    look = "hunt"
    session: HuntSession

    def __init__(self, app: "App", session: HuntSession, name: str = "") -> None:
        Activity.__init__(self, app, session, name)
        self.coach = HuntCoach(self.at("coach"), session)
        self.coach.when_changed = self.changed

    def catch_up(self) -> None:
        """Make the coach fit the session, which may have been restored or undone."""
        self.coach.catch_up()
        self.coach.shows_values = self.session.switches.get("shows_table", self.coach.shows_values)
        self.coach.has_mist = self.session.switches.get("has_mist", self.coach.has_mist)

    def find_handler(self, name: str) -> Any:
        self.catch_up()
        return super().find_handler(name)

    def changed(self) -> None:
        """Called after each step, and each piece of help."""

    def undone(self) -> None:
        if self.coach.undone():
            self.tab = "coach"

    def tab_changed(self, before: str) -> None:
        if self.tab in ("saved", "why"):
            self.coach.halt()

    def leave(self) -> None:
        self.coach.halt()

    def diagnosis(self) -> Diagnosis:
        return self.remembered("why", self.session.moment, self.session.agent.diagnose)

    # What the pupil presses.

    @handler
    def switch(self, event: Event) -> None:
        self.session.switches[check_word("switch", event.name, list(self.session.switches))] = event.checked

    @handler
    def set_explore(self, event: Event) -> None:
        if "explore" in self.coach.tools:
            share = typed_setting(self.session.agent, "explore", event.value)
            with self.coach.change(deferred("Undo the change to Explore"), SETTINGS, run="explore"):
                self.session.agent.explore = share
            self.changed()

    @handler
    def fix(self) -> None:
        """Take away the help that the diagnosis blames."""
        if "why" in self.tabs and self.diagnosis().cause == "bad-help":
            with self.coach.change(deferred("Undo Remove the bad help")):
                self.diagnosis().apply()
            self.coach.begin(phrase("It is back to how it was before the bad help."))
            self.app.focus("run-train")
            self.changed()

    # Drawing.

    def board(self, picture: GridPicture, beside: Child, **details: Any) -> Child:
        return board("hunt-board", picture, **details), beside

    def world(self) -> Child:
        coach = self.coach
        picture = coach.map(unsure=self.session.switches.get("shows_unsure", False))
        look = "strolling" * (not coach.is_moving or coach.player.rate <= 8) + " hunt-asking" * coach.asking
        label = phrase("The map. Arrow keys steer the pup.") if coach.can_steer else phrase("The map.")
        squares = {"id": "hunt-squares", "tabindex": 0, "role": "application", "aria_label": label}
        return (
            self.board(picture, pieces.layer_buttons(coach), look=look, data_grid=f"{coach.name}.touch", **squares),
            tag("p", pieces.values_here(coach), aria_live="polite", class_="visually-hidden"),
        )

    def buttons(self) -> Child:
        return coaching.main_buttons(self.coach)

    def status(self) -> Status:
        return self.coach.status

    def panel(self) -> Child:
        if self.tab == "saved":
            return coaching.savings(self.coach)
        if self.tab == "why":
            return self.why()
        return join(pieces.loop(self.coach), coaching.controls(self.coach), self.settings())

    def settings(self) -> Markup:
        agent, send = self.session.agent, self.at("switch")
        share = agent.in_force.settings.explore_at(len(agent.history))
        words = phrase("{share:.0%} at random", share=share)
        explore = slider(phrase("Explore"), self.at("set_explore"), share, words, 1, step=0.1)
        boxes = [tick_box(phrase(SWITCHES[name]), send, on, name=name) for name, on in self.session.switches.items()]
        return join(
            explore if "explore" in self.coach.tools and self.coach.mode != "show" else None,
            row(boxes, role="group", aria_label=phrase("Show")) if boxes else None,
        )

    def why(self) -> Markup:
        if self.coach.is_moving:
            return tag("p", phrase("Pause, to see why it takes its route."))
        if not self.session.agent.history:
            return tag("p", phrase("Let it finish an episode. Then this says why it takes its route."))
        found = self.diagnosis()
        fix = button(phrase("Remove the bad help"), self.at("fix"), class_="primary")
        return join(
            tag("h2", found.headline),
            tag("p", found.explanation),
            tag("div", fix) if found.cause == "bad-help" else pieces.advice(found, self.coach),
        )

    def view(self, heading: Child = None, **attributes: str) -> Markup:
        self.catch_up()
        return super().view(heading, data_page_key=f"{self.coach.name}.press", data_keys=ARROW_KEYS)
