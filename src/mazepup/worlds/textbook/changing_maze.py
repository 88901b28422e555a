"""Two mazes whose wall moves while the agent is learning (Sutton and Barto, examples 8.2 and 8.3)."""

from typing import Any, ClassVar, Self

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import Cell
from mazepup.basics.settings import Setting, check_whole
from mazepup.worlds.built_in import Preset
from mazepup.worlds.textbook.grid_world import MOVES, GridWithExits, letters_of

DRAWING = "........G ......... ......... {wall} ......... ...S....."
WALLS = {"blocking": ("########.", ".########"), "shortcut": (".########", ".#######.")}  # Before, and after.
MOMENTS = {"blocking": 1000, "shortcut": 3000}


class ChangingMaze(GridWithExits):
    """Only the goal pays. The wall moves once an agent has taken `changes_at` steps, even in the middle of an episode.

    Each agent has its own count, and `agent.world` is the maze as it stands for that agent.

    >>> from mazepup import solve
    >>> maze = ChangingMaze("blocking")
    >>> solve(maze).route().steps, solve(maze.at_step(1000)).route().steps
    (10, 16)
    """

    PRESETS: ClassVar = {
        "blocking-maze": Preset(deferred("After 1,000 steps, a wall moves and blocks the short way.")),
        "shortcut-maze": Preset(deferred("After 3,000 steps, a shorter way opens."), {"wall": "shortcut"}),
    }
    suggested: ClassVar = {"gamma": 0.95}
    wall = Setting(
        "blocking", deferred("Whether the wall blocks the way, or opens a shortcut."), kind="word", choices=list(WALLS)
    )
    changes_at = Setting[int](
        None, deferred("After how many steps the wall moves."), kind="whole", low=1, high=1e7, chosen=True
    )

    def __init__(self, wall: str | None = None, **settings: Any) -> None:
        later = type(self).__new__(type(self))  # The same maze, with the very same settings, once the wall has moved.
        for stage in (self, later):
            stage._join((self, later), self._given)
        super().__init__(wall=wall, **settings)

    def _join(self, stages: tuple[Self, Self], settings: dict[str, Any]) -> None:
        self._stages, self._given = stages, settings

    def at_step(self, steps: int) -> Self:
        """The maze as it stands once an agent has taken so many steps."""
        return self._stages[check_whole("steps", steps, 0, 2**62) >= self.changes_at]

    def _choose(self, name: str) -> int:
        return MOMENTS[self.wall]

    def _changed(self) -> None:
        for stage in self._stages:
            stage._throw_away()

    def _letters(self) -> dict[Cell, str]:
        return letters_of(DRAWING.format(wall=WALLS[self.wall][self is self._stages[1]]))

    def actions(self, state: Cell) -> tuple[str, ...]:
        """All four moves, always. A pup that is in the gap when it closes can still walk out."""
        return MOVES if state == (3, 8) and self.wall == "blocking" else super().actions(state)

    def land(self, cell: Cell, move: str) -> tuple[Cell, float]:
        landing = self._beside(cell, move)
        return landing, float(self._letters()[landing] == "G")

    def what_changed(self) -> str:
        """A sentence, for once the wall has moved."""
        if self.wall == "blocking":
            return phrase("After step {steps:,}, the wall moved and blocked the short way.", steps=self.changes_at)
        return phrase("After step {steps:,}, a shorter way opened.", steps=self.changes_at)
