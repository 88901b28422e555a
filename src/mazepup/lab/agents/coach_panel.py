"""The panel for coaching the agent on the maze's screen, or in any of the other worlds."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.messages import phrase
from mazepup.lab.activity import Status
from mazepup.lab.agents.panel import Panel
from mazepup.lab.coaching.session import Draft
from mazepup.lab.player import Player
from mazepup.lab.screen import Event, handler
from mazepup.lab.widgets.board import ARROW_KEYS
from mazepup.lab.widgets.controls import tick_box
from mazepup.pictures.grid import GridPicture

if TYPE_CHECKING:
    from mazepup.lab.coaching.coach import Coach


class CoachPanel(Panel):
    """While it is open, Watch and Train go a step at a time, so that the pupil can join in."""

    shows_unsure = shows_savings = False
    has_coached = False  # Since it was opened.

    @cached_property
    def coaching(self) -> "Coach":
        from mazepup.lab.coaching.coach import Coach  # The first screen starts sooner without it.

        coach = Coach("coach.coaching", self.session, Player(self.app, "coach.coaching.player"))
        coach.when_changed = lambda: setattr(self, "has_coached", True)
        return coach

    def find_handler(self, name: str) -> Callable[..., None]:
        """A press that arrives just after the panel has closed must not run beside the screen's own training."""
        self.screen.open_tab("coach")
        return super().find_handler(name)

    def opened(self) -> None:
        self.run.leave()
        self.coaching.begin()

    def leave(self) -> None:
        """Called when the screen is left, and when another panel is opened."""
        if "coaching" in vars(self):
            self.coaching.halt()
        if self.has_coached:
            self.has_coached = False
            self.screen.changed()

    def undone(self) -> None:
        if "coaching" in vars(self) and self.coaching.undone():
            self.screen.open_tab("coach")

    # A half-done demonstration.

    def carry_on(self) -> None:
        """Open at the demonstration, if there is one that fits the world on show."""
        session = self.session
        if draft := session.half_done or session.all_half_done.get(
            ""
        ):  # A record with no "half_done" does not name its world.
            from mazepup.lab.coaching.steps import resumed

            if resumed(draft, self.agent):
                if not session.half_done:
                    session.half_done = session.all_half_done.pop("")
                session.mode = "show"
                self.screen.open_tab("coach")

    def keep(self) -> dict[str, Any]:
        latest = [[draft.kind, draft.state, *draft.actions] for draft in self.session.all_half_done.values()]
        return {"showing": latest[-1] if latest else [], "half_done": self.session.kept_half_done()}

    def restore(self, data: Any) -> None:
        self.session.restore_half_done(data.get("half_done", {}))
        if "half_done" not in data and data["showing"]:
            kind, state, *actions = data["showing"]
            self.session.all_half_done[""] = Draft.from_data([kind, state, actions, ""])

    # Drawing.

    @handler
    def show_unsure(self, event: Event) -> None:
        self.shows_unsure = event.checked

    @handler
    def show_savings(self, event: Event) -> None:
        self.shows_savings = event.checked

    @property
    def coach(self) -> "Coach":
        self.coaching.catch_up()
        return self.coaching

    def picture(self, live: GridPicture) -> GridPicture:
        return self.coach.picture(unsure=self.shows_unsure) or live

    def buttons(self) -> Child:
        from mazepup.lab.coaching.view import main_buttons

        return main_buttons(self.coach)

    def status(self, live: Status) -> Status:
        return self.coach.status

    def look(self) -> str:
        return "strolling" * (not self.coach.is_moving or self.coach.player.rate <= 8)

    def view(self) -> Markup:
        from mazepup.lab.coaching.view import controls, savings

        boxes = (
            tick_box(phrase("Where it is unsure"), "coach.show_unsure", self.shows_unsure),
            tick_box(phrase("Count the moves saved"), "coach.show_savings", self.shows_savings),
        )
        keys = {"data_page_key": "coach.coaching.press", "data_keys": ARROW_KEYS}
        return join(
            tag("div", controls(self.coach), class_="stack", **keys),
            tag("div", boxes, class_="row"),
            savings(self.coach) if self.shows_savings else None,
        )
