"""What the panels beside an agent's world have in common."""

from typing import TYPE_CHECKING

from mazepup.basics.markup import Child, Markup
from mazepup.lab.activity import Status
from mazepup.lab.screen import Component
from mazepup.pictures.grid import GridPicture
from mazepup.training.agent import Agent

if TYPE_CHECKING:
    from mazepup.lab.agents.activity import AgentScreen


class Panel(Component):
    """What one tab holds. While it is open, it may change what the board and the status line show."""

    def __init__(self, screen: "AgentScreen") -> None:
        self.screen, self.app, self.session, self.run = screen, screen.app, screen.session, screen.run

    @property
    def agent(self) -> Agent:
        return self.session.agent

    @property
    def is_open(self) -> bool:
        return self.screen.open_panel is self

    def opened(self) -> None:
        """Called when the pupil opens it. `leave` is called when it is closed."""

    def view(self) -> Markup:
        raise NotImplementedError

    def picture(self, live: GridPicture) -> GridPicture:
        """Give the picture for the board."""
        return live

    def buttons(self) -> Child:
        """Give the main buttons."""
        return self.run.buttons()

    def status(self, live: Status) -> Status | None:
        """Give the status line."""
        return live

    def look(self) -> str:
        """Give a class for the board."""
        return ""
