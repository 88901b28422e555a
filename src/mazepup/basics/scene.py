"""How a world looks, as plain data. A world describes a scene; only `pictures` draws one."""

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

from mazepup.basics.messages import deferred

Cell = tuple[int, int]  # (row, column) from the top left.
Fence = tuple[Cell, Cell]  # A thin wall between two neighbours, the smaller cell first.

# What a square is made of. These are also the letters of a typed maze.
WALL, OPEN, HAZARD, LIGHT, BRIGHT = "0", "1", "H", "-", "="
# Programs type and compare these names. To show one to a person, pass it through `phrase`.
TILE_NAMES = {
    WALL: deferred("wall"),
    OPEN: deferred("open"),
    HAZARD: deferred("hazard"),
    LIGHT: deferred("light"),
    BRIGHT: deferred("bright light"),
}

DIRECTIONS: dict[str, Cell] = {
    "up": (-1, 0),
    "down": (1, 0),
    "left": (0, -1),
    "right": (0, 1),
    "up-left": (-1, -1),
    "up-right": (-1, 1),
    "down-left": (1, -1),
    "down-right": (1, 1),
}


class Thing(NamedTuple):
    """Something that stands on a square."""

    kind: str  # "start", "goal" or "box". A kind with no artwork of its own is drawn as its label.
    cell: Cell
    label: str = ""  # Such as "+10", where exits differ.


class Jump(NamedTuple):
    """A square from which every move leads to another."""

    cell: Cell
    landing: Cell
    label: str


class Scene(NamedTuple):
    """A grid world at one moment."""

    rows: tuple[str, ...]  # One letter of TILE_NAMES for each square.
    things: tuple[Thing, ...] = ()
    pup: Cell | None = None
    fences: frozenset[Fence] = frozenset()
    slippery: bool = False
    states: Mapping[Cell, Hashable] | None = None  # The state that each square stands for, if not the square itself.
    wind: tuple[int, ...] = ()  # How far each column pushes the pup upwards.
    jumps: tuple[Jump, ...] = ()


class Findings(NamedTuple):
    """What is known of each state, for a world that is not a grid to draw. Any part may be left out."""

    values: Mapping[Any, float] = {}
    choices: Mapping[Any, Mapping[Any, float]] = {}  # The chance that the policy gives to each action.
    exact: Mapping[Any, float] = {}  # To set beside `values`, where those are guesses.
    here: Any = None  # The state that the agent is in.
    limits: tuple[float, float] | None = None  # What its colours must cover, to match another picture's.

    def likeliest(self, state: Hashable) -> Any:
        """The policy's likeliest action in a state, or None if there is a tie."""
        chances = self.choices.get(state, {})
        most = max(chances.values(), default=0)
        found = [action for action, chance in chances.items() if chance == most]
        return found[0] if len(found) == 1 else None
