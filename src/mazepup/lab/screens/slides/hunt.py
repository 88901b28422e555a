"""A live slide: a pup learns the island. "hunt alone" has no help, and "hunt shown" has one demonstration."""

from typing import TYPE_CHECKING

from mazepup.basics.markup import Markup, tag
from mazepup.lab.screens.hunt.session import HuntGame
from mazepup.lab.widgets.board import board
from mazepup.training.results.solution import solve

if TYPE_CHECKING:
    from mazepup.lab.app import App

PACE = 0.6  # Seconds for each move that is shown.


class LiveHunt(HuntGame):
    def __init__(self, app: "App", name: str, shown: bool) -> None:
        self.modes = ("show", "tries") if shown else ("tries",)
        super().__init__(app, name, "island")
        self.script = solve(self.world).route().actions if shown else []
        self.speed, self.started, self.news = 2, False, "Its table is empty."

    def cue(self) -> bool:
        """The first press starts it, and one more hurries it. Once it is over, a press shows the table's first part."""
        was_busy = self.busy()
        if self.started and not was_busy and not self.layer:
            self.layer, self.news = next(iter(self.layers())), "These are its numbers for before the treasure."
            return True
        if not self.started and not self.script:
            self.go()
        self.speed, self.owed = (4, len(self.script) * PACE) if self.started else (2, 0)
        self.started, first = True, not self.started
        return first or was_busy

    def busy(self) -> bool:
        return self.started and (bool(self.script) or super().busy())

    def tick(self, seconds: float) -> None:
        if not self.script:
            super().tick(seconds)
        elif (owed := self.owed + seconds) >= PACE:
            self.steer(self.script.pop(0))
            self.owed = owed - PACE
        else:
            self.owed = owed

    def view(self) -> Markup:
        drawn = board("slide-hunt", self.picture(), look="strolling" * bool(self.script))
        told = tag("p", self.news, role="status", class_="demo-told")
        return tag("div", tag("div", drawn, class_="demo-board"), told, class_="demo")


def make(app: "App", name: str, rest: str) -> LiveHunt:
    return LiveHunt(app, name, shown=rest == "shown")
