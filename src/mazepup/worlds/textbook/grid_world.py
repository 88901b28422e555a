"""What the textbooks' small grid worlds share: a fixed map, four moves, and a blocked move that stays in place."""

from functools import cache
from typing import Any, ClassVar

from mazepup.basics.errors import NotFoundError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import DIRECTIONS, HAZARD, OPEN, WALL, Cell, Scene, Thing
from mazepup.worlds.built_in import BuiltInWorld, check_cell

MOVES = ("up", "down", "left", "right")
SIDEWAYS = {"up": MOVES[2:], "down": MOVES[2:], "left": MOVES[:2], "right": MOVES[:2]}
TILES = {"#": WALL, "H": HAZARD}


@cache
def letters_of(drawing: str) -> dict[Cell, str]:
    """Each square's letter."""
    return {(row, column): letter for row, text in enumerate(drawing.split()) for column, letter in enumerate(text)}


@cache
def enlarged(drawing: str, scale: int) -> str:
    """Each square as a block of squares. The start stays a single one.

    >>> enlarged("S#", 2)
    'S.## ..##'
    """
    rows = ["".join(letter * scale for letter in row) for row in drawing.split() for _ in range(scale)]
    before, start, after = " ".join(rows).partition("S")
    return before + start + after.replace("S", ".")


class GridWorld(BuiltInWorld):
    """A grid world. Each kind gives its `drawing`, and says in `land` what a move leads to and earns.

    In a drawing, S is the start, G a goal, H a hazard, # a wall and a dot is floor.
    """

    drawing: ClassVar[str]
    slip: Any = 0.0  # A kind that can slip makes this a setting.
    EXITS: ClassVar[str] = "GH"  # The letters on which an episode ends.

    def land(self, cell: Cell, move: str) -> tuple[Cell, float]:
        """Where a move ends up if nothing slips, and its reward."""
        raise NotImplementedError

    def _letters(self) -> dict[Cell, str]:
        return letters_of(self.drawing)

    def _find(self, letter: str) -> list[Cell]:
        return [cell for cell, found in self._letters().items() if found == letter]

    def _beside(self, cell: Cell, move: str) -> Cell:
        """The next square that way, or the same one if a wall or the edge is in the way."""
        down, right = DIRECTIONS[move]
        beside = (cell[0] + down, cell[1] + right)
        return cell if self._letters().get(beside, "#") == "#" else beside

    @property
    def size(self) -> tuple[int, int]:
        """(rows, columns)."""
        row, column = next(reversed(self._letters()))
        return row + 1, column + 1

    @property
    def start(self) -> Any:
        """Where each episode begins."""
        return self._find("S")[0]

    def actions(self, state: Cell) -> tuple[str, ...]:
        """All four moves, always."""
        letter = self._letters().get(state) or self._letters()[check_cell(deferred("A state"), state, self.size)]
        if letter == "#":
            raise NotFoundError(phrase("{state} is a wall, so the pup is never there.", state=state))
        return () if letter in self.EXITS else MOVES

    def outcomes(self, state: Cell, action: str) -> list[tuple[float, Cell, float, bool]]:
        """What a move might lead to, as (probability, next square, reward, done)."""
        slip = self.slip
        landings: dict[tuple[Cell, float], float] = {}
        for chance, move in [(1.0 - slip, action), *((slip / 2, side) for side in SIDEWAYS[action])]:
            if chance:
                landing = self.land(state, move)
                landings[landing] = landings.get(landing, 0.0) + chance
        letters = self._letters()
        return [(chance, cell, reward, letters[cell] in self.EXITS) for (cell, reward), chance in landings.items()]

    def mishap(self, state: Cell, action: str, next_state: Cell) -> str:
        """Words for a step that did not go where it was aimed."""
        went = [move for move in (action, *SIDEWAYS[action]) if self.land(state, move)[0] == next_state]
        return phrase("slipped {way}", way=went[0]) if went and went[0] != action else ""

    def scene(self, state: Cell | None = None) -> Scene:
        """The grid with the pup on a square (the start, unless given)."""
        rows = tuple("".join(TILES.get(letter, OPEN) for letter in row) for row in self._drawn_rows())
        things = [Thing(kind, cell) for letter, kind in (("S", "start"), ("G", "goal")) for cell in self._find(letter)]
        pup = state or next(iter(self._find("S")), None)
        return Scene(rows, tuple(things), pup, slippery=self.slip > 0)

    def _drawn_rows(self) -> list[str]:
        letters, (rows, columns) = self._letters(), self.size
        return ["".join(letters[row, column] for column in range(columns)) for row in range(rows)]


class GridWithExits(GridWorld):
    """A grid world in which episodes end."""

    def ending(self, state: Cell) -> str:
        """Why an episode ends on this square."""
        return "goal" if self._letters()[state] == "G" else "hazard"
