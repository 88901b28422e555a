"""The pupil's own maze and agent, which every screen can reach, with a way to undo changes to them."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from mazepup.basics.errors import BadValueError, MapError
from mazepup.basics.scene import Cell
from mazepup.lab.screen import Keeper
from mazepup.training.agent import Agent
from mazepup.training.storage.settings import settings_from_data
from mazepup.worlds.maze import Maze

if TYPE_CHECKING:
    from mazepup.lab.app import App

LONGEST_SIDE = 101
MOST_UNDOS = 50
LIMITS = {"step_limit": 100_000, "planning_steps": 100}  # A fast episode is never cut up, so more would stall the page.


class Undo(NamedTuple):
    """One change, and how to take it back."""

    what: str  # It follows the word "Undo".
    take_back: Callable[[], object]


def check_fits(rows: int, columns: int) -> None:
    """Refuse a maze that is too big to see, or to train in a browser."""
    if max(rows, columns) > LONGEST_SIDE:
        raise MapError(
            f"That maze is {rows:,} by {columns:,}. The lab takes up to {LONGEST_SIDE} by {LONGEST_SIDE}. "
            "For a bigger one, use mazepup in IDLE or on the command line."
        )


def check_limit(name: str, value: Any) -> None:
    """Refuse a setting that the library allows but the lab cannot keep up with."""
    if name in LIMITS and value is not None and value > LIMITS[name]:
        raise BadValueError(f"In the lab, {name.replace('_', ' ')} can be up to {LIMITS[name]:,}.")


class Bench(Keeper):
    """Holds `agent`, whose world is always a Maze. Call one of the `before_` methods ahead of each change."""

    record_key = "Bench"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.agent = Agent(Maze())
        self.undos: list[Undo] = []

    @property
    def maze(self) -> Maze:
        maze: Maze = self.agent.world
        return maze

    def use(self, maze: Maze) -> None:
        """Start again in another maze, with the same agent settings."""
        check_fits(*maze.size)
        self.before_anything("the new maze")
        self.agent.world = maze
        self.agent.forget()

    def before_editing(self, what: str, merge: bool = False) -> None:
        """Note the maze. Undoing puts it back, and keeps whatever has been learnt since."""
        data = self.maze.to_data()
        self.note(what, lambda: setattr(self.agent, "world", Maze.from_data(data)), merge)

    def before_setting(self, name: str) -> None:
        """Note one setting of the agent."""
        old = self.agent.given().get(name)
        self.note(name.replace("_", " "), lambda: setattr(self.agent, name, old), merge=True)

    def before_writing(self, cell: Cell, action: str) -> None:
        """Note one value in the table."""
        old = self.agent.table[cell][action]
        self.note("the value", lambda: self.agent.table[cell].__setitem__(action, old))

    def before_anything(self, what: str) -> None:
        """Note the whole agent, with its table and its maze."""
        twin = self.agent.copy()
        twin.world = Maze.from_data(self.maze.to_data())
        self.note(what, lambda: setattr(self, "agent", twin))

    def note(self, what: str, take_back: Callable[[], object], merge: bool = False) -> None:
        """With `merge`, a run of the same change, such as one drag of a slider, is undone in one go."""
        if not (merge and self.undos and self.undos[-1].what == what):
            self.undos = [*self.undos[1 - MOST_UNDOS :], Undo(what, take_back)]

    def undo(self) -> None:
        if self.undos:
            self.undos.pop().take_back()

    def keep(self) -> dict[str, Any]:
        return {"agent": self.agent.to_data()}

    def share(self) -> dict[str, Any]:
        whole = self.agent.to_data()
        seed = whole["seed"] if whole["seed_given"] else None
        return {"maze": self.maze.to_data(), "settings": whole["settings"], "seed": seed}

    def restore(self, data: Any) -> None:
        whole = data.get("agent")
        layout = whole["world"] if whole else data["maze"]
        check_fits(len(layout["rows"]), len(layout["rows"][0]))
        maze = Maze.from_data(layout)
        if whole:
            self.agent = Agent.from_data(whole, maze)
        else:
            seed = None if data["seed"] is None else int(data["seed"])
            self.agent = Agent(maze, seed=seed, **settings_from_data(data["settings"]))
            for name, value in self.agent.given().items():
                check_limit(name, value)
