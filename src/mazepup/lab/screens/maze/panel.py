"""What the Maze screen's own panels have in common."""

from typing import TYPE_CHECKING

from mazepup.lab.agents.panel import Panel
from mazepup.lab.screens.maze.session import MazeSession
from mazepup.worlds.maze import Maze

if TYPE_CHECKING:
    from mazepup.lab.screens.maze.screen import MazeScreen


class MazePanel(Panel):
    screen: "MazeScreen"
    session: MazeSession

    @property
    def maze(self) -> Maze:
        return self.session.maze
