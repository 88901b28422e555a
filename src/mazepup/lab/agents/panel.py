"""What the panels beside the maze have in common."""

from typing import TYPE_CHECKING

from mazepup.basics.markup import Markup
from mazepup.lab.screen import Component
from mazepup.pictures.grid import GridPicture
from mazepup.training.agent import Agent
from mazepup.worlds.maze import Maze

if TYPE_CHECKING:
    from mazepup.lab.screens.maze.screen import MazeScreen


class Panel(Component):
    """One of the things that unfold beside the maze. While it is open, it may change what the board shows."""

    title = ""

    def __init__(self, screen: "MazeScreen") -> None:
        self.screen, self.bench, self.run = screen, screen.bench, screen.run

    @property
    def agent(self) -> Agent:
        return self.bench.agent

    @property
    def maze(self) -> Maze:
        return self.bench.maze

    def opened(self) -> None:
        """Called when the pupil opens it."""

    def view(self) -> Markup:
        raise NotImplementedError

    def picture(self, live: GridPicture) -> GridPicture:
        """Give the picture for the board."""
        return live

    def news(self) -> tuple[str, str] | None:
        """Give words for the status line, if the board is not showing the present."""
        return None

    def look(self) -> str:
        """Give a class for the board."""
        return ""

    def busy(self) -> bool:
        """Say whether it has work of its own to do, once the agent has stopped running."""
        return False

    def tick(self) -> None:
        """Do a little of that work."""
