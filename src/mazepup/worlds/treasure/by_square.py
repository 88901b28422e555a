"""Two treasure hunts whose state is only the square. They show what goes wrong when a state holds too little."""

from copy import copy
from typing import TYPE_CHECKING, ClassVar, Self

from mazepup.basics.scene import Cell, Scene
from mazepup.worlds.treasure.hunt import REWARDS, Hunt

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture


class HuntBySquare(Hunt):
    """What the two share."""

    def actions(self, state: Cell) -> tuple[str, ...]:
        """All four moves, even into a wall."""
        return self._actions_on(state)

    def ending(self, state: Cell) -> str:
        """Why an episode ends on this square."""
        return self._ending_on(state)

    def scene(self, state: Cell | None = None) -> Scene:
        """The map, with the pup on a square."""
        return self.map.scene(state or self.map.find("S"), taken=False)


class RefillingHunt(HuntBySquare):
    """The treasure pays on every visit, so the best thing to do is to step on and off it for ever.

    >>> RefillingHunt().outcomes((2, 1), "right")
    [(1.0, (2, 2), 20.0, False)]
    """

    PRESETS: ClassVar = {}

    def outcomes(self, state: Cell, action: str) -> list[tuple[float, Cell, float, bool]]:
        """What a move leads to."""
        cell, met = self.map.meet(state, action, taken=False)
        return [(1.0, cell, REWARDS[met], met in ("trap", "exit"))]


class Trip:
    """One episode of a `ForgetfulHunt`. It knows whether the treasure is taken, but does not tell the agent."""

    def __init__(self, world: "ForgetfulHunt", seed: int) -> None:
        self.world, self.map, self.seed = world, world.map, seed
        self.state, self.taken = world.map.find("S"), False
        self.actions: list[str] = []
        self.cells = [self.state]

    def step(self, action: str) -> tuple[Cell, float, bool]:
        """Make a move."""
        self.state, met = self.map.meet(self.state, action, self.taken)
        self.taken |= met == "treasure"
        self.actions, self.cells = [*self.actions, action], [*self.cells, self.state]
        return self.state, REWARDS[met], met in ("trap", "exit")

    def ending(self, state: Cell) -> str:
        """Why it ends on this square."""
        return self.world.ending(state)

    def is_in(self, world: object) -> bool:
        """Whether it is still on this world's map."""
        return isinstance(world, ForgetfulHunt) and world.map is self.map

    def copy(self) -> Self:
        """The same place, to go on from separately."""
        return copy(self)

    def picture(self, steps: float, caption: str = "") -> "Picture":
        """How it looked after some steps."""
        from mazepup.pictures.grid import GridPicture

        cells = self.cells[: int(steps) + 1]
        return GridPicture(self.map.scene(cells[-1], self.map.find("T") in cells), route=cells, caption=caption)


class ForgetfulHunt(HuntBySquare):
    """The usual rules, but the state leaves out the treasure. So one row of the table must serve before and after.

    A reward then depends on more than the state, so this is a live world, with no exact answer.
    """

    PRESETS: ClassVar = {}

    def begin(self, seed: int) -> Trip:
        """Start an episode."""
        return Trip(self, seed)

    def reset(self) -> Cell:
        """Start an episode, for a loop of your own."""
        self._trip = self.begin(0)
        return self._trip.state

    def step(self, action: str) -> tuple[Cell, float, bool]:
        """Make a move, after `reset()`."""
        return self._trip.step(action)
