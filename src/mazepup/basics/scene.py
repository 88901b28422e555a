"""How a world looks, as plain data. A world describes a scene; only `pictures` draws one."""

from collections.abc import Hashable, Mapping
from typing import NamedTuple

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
