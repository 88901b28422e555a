"""A live slide: a pup learns the island. "hunt alone" has no help, and "hunt shown" has one demonstration."""

from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any

from mazepup.basics.markup import Markup, tag
from mazepup.basics.messages import phrase
from mazepup.lab.player import Job, Player
from mazepup.lab.screen import Component, Event
from mazepup.lab.screens.hunt.coach import HuntCoach
from mazepup.lab.screens.hunt.session import HuntSession
from mazepup.lab.widgets.board import board
from mazepup.training.results.solution import solve

if TYPE_CHECKING:
    from mazepup.lab.app import App

SHOWING_PACE = 1.6  # Moves a second.


class SlideSession(HuntSession):
    """A slide is nobody's work, so it leaves nothing for Undo."""

    name = "island"

    def change(self, what: str, part: str = "", **options: Any) -> AbstractContextManager[None]:  # type: ignore[override]
        return super().change(what, part, only_if=False)


class LiveHunt(Component):
    """It is run by a clicker, through `cue`."""

    def __init__(self, app: "App", name: str, is_shown: bool) -> None:
        session = SlideSession(app)
        session.mode = "show" if is_shown else "tries"
        self.coach = HuntCoach(f"{name}.coach", session)
        self.player = Player(app) if is_shown else session.player
        self.has_begun = False

    def cue(self) -> bool:
        """The first press starts it, and one more hurries it. Once it is over, a press shows the table's first part."""
        if not self.has_begun:
            self.has_begun = True
            if self.coach.showing:
                self.player.start("show", self.showing(), SHOWING_PACE)
            else:
                self.coach.train()
        elif self.player.mode:
            self.player.hurry()
        elif self.coach.layer is None:
            self.coach.open_layer(Event("0"))
        else:
            return False
        return True

    def showing(self) -> Job:
        *first, last = solve(self.coach.agent.world).route().actions
        for action in first:
            self.coach.steer(action)
            yield 1
        self.coach.steer(last)

    def view(self) -> Markup:
        words = self.coach.status.news if self.has_begun else phrase("Its table is empty.")
        if self.coach.layer is not None:
            words = phrase("These are its numbers for before the treasure.")
        drawn = board("slide-hunt", self.coach.map(), look="strolling" * (self.player.rate <= 8))
        told = tag("p", words, role="status", class_="demo-told")
        return tag("div", tag("div", drawn, class_="demo-board"), told, class_="demo")


def make(app: "App", name: str, rest: str) -> LiveHunt:
    return LiveHunt(app, name, is_shown=rest == "shown")
