"""The panel for helping the agent on the maze's screen, or in any of the other worlds."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from mazepup.basics.errors import MazepupError
from mazepup.basics.markup import Markup
from mazepup.lab.activity import Status
from mazepup.lab.agents.panel import Panel
from mazepup.lab.player import SLICE
from mazepup.pictures.grid import GridPicture

if TYPE_CHECKING:
    from mazepup.lab.agents.coach import PanelHelping


class HelpPanel(Panel):
    waiting: Sequence[str] = ()  # A demonstration from before a reload, until the screen is shown.

    @cached_property
    def helping(self) -> "PanelHelping":
        from mazepup.lab.agents.coach import PanelHelping

        return PanelHelping(self.screen)

    def opened(self) -> None:
        self.run.leave()
        if not self.helping.half_done():
            self.helping.begin()

    def half_done(self) -> list[str]:
        """What to keep of a demonstration that is under way."""
        return self.helping.half_done() if "helping" in vars(self) else list(self.waiting)

    def carry_on(self) -> None:
        """Make a kept demonstration's moves again. It is dropped if they lead elsewhere: the world has changed."""
        kept, self.waiting = list(self.waiting), ()
        if not kept:
            return
        helping = self.helping
        with suppress(MazepupError):
            helping.restore({"mode": "show", "speed": helping.speed, "shown": kept[2:]})
        if helping.half_done() == kept and not helping.ended:
            self.screen.tab = "coach"
        else:
            helping.begin()

    def leave(self) -> None:
        """Called when the screen is left, and when another panel is opened."""
        if "helping" in vars(self):
            self.helping.halt()
            self.helping.catch_up()

    def picture(self, live: GridPicture) -> GridPicture:
        self.helping.catch_up()
        return self.helping.picture_with() or live

    def status(self, live: Status) -> Status:
        self.helping.catch_up()
        return Status(self.helping.news, self.helping.detail)

    def look(self) -> str:
        return "strolling" * (self.helping.speed < 2)

    def busy(self) -> bool:
        return self.helping.busy()

    def tick(self) -> None:
        self.helping.tick(SLICE)

    def view(self) -> Markup:
        return self.helping.view()
