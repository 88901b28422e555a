"""What the Coach panel holds. It is loaded when that panel is first opened."""

from typing import TYPE_CHECKING

from mazepup.basics.markup import Markup, join, tag
from mazepup.lab.coaching import view as helping_view
from mazepup.lab.coaching.coach import Helping
from mazepup.lab.widgets.board import ARROW_KEYS
from mazepup.lab.widgets.controls import tick_box

if TYPE_CHECKING:
    from mazepup.lab.agents.activity import AgentScreen


class PanelHelping(Helping):
    """Tells the screen of each change, and notices those that were made elsewhere."""

    def __init__(self, screen: "AgentScreen") -> None:
        self.screen, self.seen, self.is_stale = screen, screen.session.moment, False
        super().__init__(screen.app, "coach.helping", lambda: screen.session.agent)
        self.speed = 2

    def changed(self) -> None:
        super().changed()
        self.is_stale, self.seen = True, self.screen.session.moment

    def catch_up(self) -> None:
        if self.seen != self.screen.session.moment:
            self.begin()
        if self.is_stale and not self.is_moving:  # Working out the route after every quick step would be slow.
            self.is_stale = False
            self.screen.session.edits += 1
            self.screen.changed()
        self.seen = self.screen.session.moment

    def half_done(self) -> list[str]:
        """The kind of world, where the pup is, and then the moves of a demonstration. Empty if none is under way."""
        if not self.showing or not self.showing.steps or self.seen != self.screen.session.moment:
            return []
        return [type(self.agent.world).__name__, str(self.showing.state), *map(str, self.showing.route.actions)]

    def view(self) -> Markup:
        keys = {"data_page_key": f"{self.name}.press", "data_keys": ARROW_KEYS}
        saved = tick_box("Count the moves saved", f"{self.name}.show_savings", self.shows_savings)
        return join(
            tag("div", helping_view.controls(self), class_="stack", **keys),
            tag("div", helping_view.run_buttons(self, step="One step"), class_="row"),
            helping_view.speed_slider(self),
            tag("div", helping_view.unsure_box(self), saved, class_="row"),
            helping_view.savings(self) if self.shows_savings else None,
        )
