"""The treasure hunt: fetch the treasure, keep out of the traps, and reach the exit.

The island and its rewards are those of Zhang and others (Tufts, 2021). The beach and the cave are ours.
"""

from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

from mazepup.basics.errors import NotFoundError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import DIRECTIONS, HAZARD, OPEN, Cell, Fence, Scene, Thing
from mazepup.basics.settings import Setting
from mazepup.basics.words import quoted
from mazepup.basics.world_info import Ended
from mazepup.pictures.grid import where
from mazepup.worlds.built_in import BuiltInWorld, Preset
from mazepup.worlds.textbook.grid_world import letters_of

MOVES = ("left", "right", "up", "down")
REWARDS = {"move": -1.0, "wall": -10.0, "trap": -20.0, "treasure": 20.0, "exit": 50.0}
HuntState = tuple[Cell, bool]  # The pup's square, and whether it has the treasure.


class HuntMap(NamedTuple):
    """One map. In its drawing, S is the start, T the treasure, E the exit and X a trap."""

    drawing: str
    walls: frozenset[Fence]
    story: str

    @property
    def letters(self) -> dict[Cell, str]:
        return letters_of(self.drawing)

    def find(self, letter: str) -> Cell:
        """The square with this letter."""
        return next(cell for cell, found in self.letters.items() if found == letter)

    def meet(self, cell: Cell, move: str, taken: bool) -> tuple[Cell, str]:
        """Where a move ends, and what it meets there: one of REWARDS."""
        down, right = DIRECTIONS[move]
        beside = (cell[0] + down, cell[1] + right)
        if beside not in self.letters or (min(cell, beside), max(cell, beside)) in self.walls:
            return cell, "wall"
        special = {"X": "trap", "E": "exit", "T": "move" if taken else "treasure"}
        return beside, special.get(self.letters[beside], "move")

    def scene(self, pup: Cell, taken: bool, states: Mapping[Cell, Any] | None = None) -> Scene:
        """How it looks, before or after the treasure is taken."""
        rows = tuple("".join(HAZARD if letter == "X" else OPEN for letter in row) for row in self.drawing.split())
        things = [Thing("start", self.find("S")), Thing("exit", self.find("E"))]
        things += [] if taken else [Thing("treasure", self.find("T"))]
        return Scene(rows, tuple(things), pup, self.walls, states=states)


MAPS = {
    "beach": HuntMap(
        "S.T .X. ..E",
        frozenset(),
        deferred(
            "A storm has washed the pup ashore. The chest on the sand holds a map. Fetch it, and find the way out."
        ),
    ),
    "island": HuntMap(
        "S... .X.. ..T. X..E",
        frozenset({((0, 2), (0, 3)), ((0, 1), (1, 1)), ((1, 1), (2, 1))}),
        deferred(
            "The map leads across the island. A second chest holds the key to a cave. Mind the walls and the traps."
        ),
    ),
    "cave": HuntMap(
        "S...T .X... ...X. ..... .X..E",
        frozenset({((0, 3), (1, 3)), ((0, 4), (1, 4)), ((2, 0), (2, 1)), ((3, 2), (4, 2)), ((3, 3), (4, 3))}),
        deferred(
            "The gold lies in a dead end, deep in the cave. The pup must go in, turn round, and find the way home."
        ),
    ),
}


class Hunt(BuiltInWorld):
    """What every kind of treasure hunt shares: a map, and the settings that suit it."""

    suggested: ClassVar[Mapping[str, Any]] = {
        "learning_rate": 0.7,
        "gamma": 0.9,
        "explore": 0.3,
        "step_limit": 100,
        "advice_bonus": 10,
    }
    ended: ClassVar[Mapping[str, Ended]] = {
        "goal": Ended(
            deferred("{subject} reaches the exit in {steps}."),
            deferred("{subject} reaches the exit in {steps}, for a reward of {reward}."),
        ),
        "hazard": Ended(
            deferred("{subject} falls into a trap after {steps}."),
            deferred("{subject} falls into a trap after {steps}, for a reward of {reward}."),
        ),
    }
    largest_value = 60  # About the highest that a value gets, so that colours mean the same in every picture.
    level = Setting("island", deferred("Which map, from easy to hard."), kind="word", choices=list(MAPS))

    def __init__(self, level: str | None = None, **settings: Any) -> None:
        super().__init__(level=level, **settings)

    @property
    def map(self) -> HuntMap:
        """The squares and the walls."""
        return MAPS[self.level]

    @property
    def start(self) -> Any:
        """Where each episode begins."""
        return self.map.find("S")

    @property
    def story(self) -> str:
        """This map's part of the story."""
        return phrase(self.map.story)

    @property
    def size(self) -> tuple[int, int]:
        """(rows, columns)."""
        rows = self.map.drawing.split()
        return len(rows), len(rows[0])

    def met_for(self, reward: float) -> str:
        """What a move must have met, to earn this reward."""
        return next(met for met, earned in REWARDS.items() if earned == reward)

    def _actions_on(self, cell: Cell) -> tuple[str, ...]:
        if cell not in self.map.letters:
            raise NotFoundError(phrase("{cell} is not a square on this map.", cell=quoted(cell)))
        return () if self.map.letters[cell] in "XE" else MOVES

    def _ending_on(self, cell: Cell) -> str:
        return "goal" if self.map.letters[cell] == "E" else "hazard"


class TreasureHunt(Hunt):
    """Fetch the treasure and reach the exit, on the "beach", the "island" or in the "cave".

    A state is ((row, column), taken), where `taken` says whether the pup has the treasure.

    >>> TreasureHunt().outcomes(((2, 1), False), "right")
    [(1.0, ((2, 2), True), 20.0, False)]
    """

    PRESETS: ClassVar = {
        "treasure-hunt": Preset(deferred("Fetch the treasure, miss the traps and reach the exit.")),
    }

    @property
    def start(self) -> HuntState:
        """Where each episode begins."""
        return self.map.find("S"), False

    def actions(self, state: HuntState) -> tuple[str, ...]:
        """All four moves, even into a wall."""
        if not (isinstance(state, tuple) and len(state) == 2 and isinstance(state[0], tuple) and state[1] in (0, 1)):
            raise NotFoundError(
                phrase(
                    "{state} is not a state of the hunt. A state is a square and whether the treasure has been "
                    "taken, like ((0, 2), False).",
                    state=quoted(state),
                )
            )
        return self._actions_on(state[0])

    def outcomes(self, state: HuntState, action: str) -> list[tuple[float, HuntState, float, bool]]:
        """What a move leads to. Nothing slips, and each move earns exactly one of the rewards."""
        cell, met = self.map.meet(state[0], action, state[1])
        return [(1.0, (cell, state[1] or met == "treasure"), REWARDS[met], met in ("trap", "exit"))]

    def ending(self, state: HuntState) -> str:
        """Why an episode ends in this state."""
        return self._ending_on(state[0])

    def mishap(self, state: HuntState, action: str, next_state: HuntState) -> str:
        """Words for a move that was blocked."""
        return phrase("hit a wall") if state == next_state else ""

    def in_words(self, state: HuntState) -> str:
        """Name a state."""
        if state[1]:
            return phrase("{square}, with the treasure", square=where(state[0]))
        return phrase("{square}, before the treasure", square=where(state[0]))

    def scene(self, state: HuntState | None = None) -> Scene:
        """The map in a state. Each square stands for a state with the treasure as it is in this one."""
        cell, taken = state or self.start
        return self.map.scene(cell, taken, {square: (square, taken) for square in self.map.letters})

    def layers(self) -> dict[str, Scene]:
        """The two halves of the table, by their titles. Show those with `phrase`."""
        start = self.start[0]
        return {
            deferred("Before the treasure"): self.scene((start, False)),
            deferred("With the treasure"): self.scene((start, True)),
        }
