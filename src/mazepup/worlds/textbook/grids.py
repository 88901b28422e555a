"""The grid worlds of the textbooks, each with its book's gamma.

"Sutton and Barto" is Reinforcement Learning: An Introduction, 2nd edition. "Russell and Norvig" is Artificial
Intelligence: A Modern Approach, 3rd edition.
"""

from collections.abc import Mapping
from typing import Any, ClassVar

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import Cell, Jump, Scene, Thing
from mazepup.basics.settings import Setting
from mazepup.basics.world_info import Ended
from mazepup.worlds.built_in import Preset
from mazepup.worlds.textbook.grid_world import GridWithExits, GridWorld, enlarged, letters_of

Suggested = Mapping[str, Any]
STEP = deferred("What every step earns. Below 0, it is a cost.")
SLIP = deferred("The chance that a move goes sideways: half to one side, half to the other.")
LOST_IN_LUCK = deferred(
    "Episodes here are long and full of luck, so what one first action is worth takes very long to see. "
    'The "q-learning" method learns from every step.'
)


class Cliff(GridWithExits):
    """The shortest route runs along a cliff. A fall means starting again (Sutton and Barto, example 6.6)."""

    PRESETS: ClassVar = {
        "cliff": Preset(deferred("The shortest route runs along the edge of a cliff.")),
    }
    drawing = """
        ............
        ............
        ............
        SHHHHHHHHHHG
    """
    EXITS = "G"
    suggested: ClassVar[Suggested] = {"gamma": 1.0}
    step_reward = Setting(-1.0, STEP)
    fall_reward = Setting(-100.0, deferred("What a fall earns."))

    def land(self, cell: Cell, move: str) -> tuple[Cell, float]:
        landing = self._beside(cell, move)
        return (self.start, self.fall_reward) if self._letters()[landing] == "H" else (landing, self.step_reward)

    def mishap(self, state: Cell, action: str, next_state: Cell) -> str:
        return phrase("fell off the cliff") if self._letters()[self._beside(state, action)] == "H" else ""


class Windy(GridWithExits):
    """Wind in the middle columns blows the pup upwards (Sutton and Barto, example 6.5).

    >>> Windy().outcomes((3, 6), "right")  # The column that it leaves has a wind of 2.
    [(1.0, (1, 7), -1.0, False)]
    """

    PRESETS: ClassVar = {
        "windy": Preset(deferred("Wind in the middle columns blows the pup upwards.")),
    }
    drawing = """
        ..........
        ..........
        ..........
        S......G..
        ..........
        ..........
        ..........
    """
    WIND = (0, 0, 0, 1, 1, 1, 2, 2, 1, 0)
    suggested: ClassVar[Suggested] = {"gamma": 1.0}
    step_reward = Setting(-1.0, STEP)

    def land(self, cell: Cell, move: str) -> tuple[Cell, float]:
        # The move and the wind are added first, and only their sum is kept on the board.
        row = cell[0] + {"up": -1, "down": 1}.get(move, 0) - self.WIND[cell[1]]
        return (min(max(row, 0), self.size[0] - 1), self._beside(cell, move)[1]), self.step_reward

    def mishap(self, state: Cell, action: str, next_state: Cell) -> str:
        blown = self._beside(state, action)[0] - next_state[0]
        return phrase("was blown up {squares}", squares=blown) if blown else ""

    def scene(self, state: Cell | None = None) -> Scene:
        return super().scene(state)._replace(wind=self.WIND)


class FrozenLake(GridWithExits):
    """Cross the ice without falling through a hole. Only the goal pays. It has the rules of Gymnasium's lake."""

    PRESETS: ClassVar = {
        "frozen-lake": Preset(deferred("Cross slippery ice without falling through a hole.")),
        "frozen-lake-8x8": Preset(deferred("A larger lake, with ten holes."), {"lake": "8x8"}),
    }
    LAKES: ClassVar[Mapping[str, str]] = {
        "4x4": "S... .H.H ...H H..G",
        "8x8": "S....... ........ ...H.... .....H.. ...H.... .HH...H. .H..H.H. ...H...G",
    }
    lake = Setting("4x4", deferred("Which lake."), kind="word", choices=list(LAKES))
    slip = Setting(2 / 3, SLIP, low=0, high=1)

    def __init__(self, lake: str | None = None, **settings: Any) -> None:
        super().__init__(lake=lake, **settings)

    @property
    def suggested(self) -> Suggested:
        """On the large lake, an episode takes about a hundred slippery steps."""
        is_hard = self.lake == "8x8" and self.slip > 0.5
        return {"exploring-starts": {"warning": LOST_IN_LUCK}} if is_hard else {}

    def _letters(self) -> dict[Cell, str]:
        return letters_of(self.LAKES[self.lake])

    def land(self, cell: Cell, move: str) -> tuple[Cell, float]:
        landing = self._beside(cell, move)
        return landing, float(self._letters()[landing] == "G")


class FourByThree(GridWithExits):
    """Two exits, worth +1 and -1, on a floor that slips (Russell and Norvig, chapter 17).

    >>> FourByThree().outcomes((2, 0), "up")  # Left is the edge, so that slip stays in place.
    [(0.8, (1, 0), -0.04, False), (0.1, (2, 0), -0.04, False), (0.1, (2, 1), -0.04, False)]
    """

    PRESETS: ClassVar = {
        "four-by-three": Preset(deferred("A good exit beside a bad one, on a floor that slips.")),
    }
    drawing = """
        ...G
        .#.H
        S...
    """
    suggested: ClassVar[Suggested] = {"gamma": 1.0}
    step_reward = Setting(-0.04, STEP)
    slip = Setting(0.2, SLIP, low=0, high=1)

    def land(self, cell: Cell, move: str) -> tuple[Cell, float]:
        landing = self._beside(cell, move)
        return landing, self.step_reward + {"G": 1, "H": -1}.get(self._letters()[landing], 0)

    def scene(self, state: Cell | None = None) -> Scene:
        things = (Thing("start", self.start), Thing("goal", (0, 3), "+1"), Thing("hazard", (1, 3), "-1"))
        return super().scene(state)._replace(things=things)


class Jumps(GridWorld):
    """Two squares pay, and throw the pup elsewhere. It never ends (Sutton and Barto, example 3.5)."""

    PRESETS: ClassVar = {
        "jumps": Preset(deferred("Two squares pay, and throw the pup elsewhere. It never ends.")),
    }
    drawing = """
        .....
        .....
        .....
        .....
        ....S
    """
    JUMPS: ClassVar[Mapping[Cell, tuple[Cell, float]]] = {(0, 1): ((4, 1), 10.0), (0, 3): ((2, 3), 5.0)}
    suggested: ClassVar[Suggested] = {"gamma": 0.9, "step_limit": 50}
    endless = True
    ended: ClassVar[Mapping[str, Ended]] = {
        "loop": Ended(deferred("{subject} settles into a loop, in a world that never ends."))
    }

    def land(self, cell: Cell, move: str) -> tuple[Cell, float]:
        landing = self._beside(cell, move)
        return self.JUMPS.get(cell, (landing, -1.0 if landing == cell else 0.0))

    def mishap(self, state: Cell, action: str, next_state: Cell) -> str:
        return "jumped" if state in self.JUMPS else ""

    def scene(self, state: Cell | None = None) -> Scene:
        jumps = tuple(Jump(cell, landing, f"{reward:+g}") for cell, (landing, reward) in self.JUMPS.items())
        return super().scene(state)._replace(jumps=jumps)


class Corners(GridWithExits):
    """Start anywhere, and walk to either corner (Sutton and Barto, example 4.1)."""

    PRESETS: ClassVar = {
        "corners": Preset(deferred("Start anywhere, and walk to either corner.")),
    }
    drawing = """
        G...
        ....
        ....
        ...G
    """
    suggested: ClassVar[Suggested] = {"gamma": 1.0}
    step_reward = Setting(-1.0, STEP)

    @property
    def start(self) -> dict[Cell, float]:
        """Every square but the two exits, all as likely. A route is shown from the first, which is a far one."""
        floor = sorted(self._find("."), key=lambda cell: cell != (3, 0))
        return dict.fromkeys(floor, 1 / len(floor))

    def land(self, cell: Cell, move: str) -> tuple[Cell, float]:
        return self._beside(cell, move), self.step_reward


class DynaMaze(GridWithExits):
    """A small maze where only the goal pays, made to show what planning adds (Sutton and Barto, example 8.1)."""

    PRESETS: ClassVar = {
        "dyna-maze": Preset(deferred("Only the goal pays, so planning helps a lot.")),
    }
    drawing = """
        .......#G
        ..#....#.
        S.#....#.
        ..#......
        .....#...
        .........
    """
    suggested: ClassVar[Suggested] = {"gamma": 0.95}
    scale = Setting(1, deferred("How many times as wide and as tall it is."), kind="whole", low=1, high=20)

    def _letters(self) -> dict[Cell, str]:
        return letters_of(enlarged(self.drawing, self.scale))

    def land(self, cell: Cell, move: str) -> tuple[Cell, float]:
        landing = self._beside(cell, move)
        return landing, float(self._letters()[landing] == "G")
