"""The bridge and discount grids of Berkeley's CS188, where an exit pays on a step of its own."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from mazepup.basics.messages import deferred
from mazepup.basics.scene import Cell, Findings, Scene, Thing
from mazepup.basics.settings import Setting
from mazepup.worlds.built_in import Preset
from mazepup.worlds.textbook.grid_world import MOVES, GridWorld
from mazepup.worlds.textbook.grids import SLIP, STEP

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture

EXIT = "exit"


class PaysOnExit(GridWorld):
    """On an exit, the only action is "exit". So its reward comes one step later, and gamma shrinks it once more."""

    OTHER_NAMES: ClassVar[Mapping[str, str]] = {
        "noise": deferred("Type slip instead."),
        "livingreward": deferred("Type step_reward instead."),
    }
    PAYS: ClassVar[Mapping[str, float]]  # For each letter that is an exit.
    EXITS = ""
    moves = (*MOVES, EXIT)
    suggested: ClassVar[Mapping[str, Any]] = {"gamma": 0.9}
    own_gamma = 0.9
    step_reward = Setting(0.0, STEP)
    slip = Setting(0.2, SLIP, low=0, high=1)

    def land(self, cell: Cell, move: str) -> tuple[Cell, float]:
        return self._beside(cell, move), self.step_reward

    def actions(self, state: Cell) -> tuple[str, ...]:
        """The four moves or, on an exit, only "exit"."""
        moves = super().actions(state)
        return (EXIT,) if self._letters()[state] in self.PAYS else moves

    def outcomes(self, state: Cell, action: str) -> list[tuple[float, Cell, float, bool]]:
        if action == EXIT:
            return [(1.0, state, self.PAYS[self._letters()[state]], True)]
        return super().outcomes(state, action)

    def ending(self, state: Cell) -> str:
        """Why an episode ends on this square."""
        return "hazard" if self._letters()[state] == "H" else "goal"

    def mishap(self, state: Cell, action: str, next_state: Cell) -> str:
        return "" if action == EXIT else super().mishap(state, action, next_state)

    def scene(self, state: Cell | None = None) -> Scene:
        exits = [
            Thing("exit" if reward > 0 else "hazard", cell, f"{reward:+g}")
            for letter, reward in self.PAYS.items()
            for cell in self._find(letter)
        ]
        return super().scene(state)._replace(things=(Thing("start", self.start), *exits))

    def findings_picture(self, findings: Findings) -> "Picture":
        """With so much slipping, the values say more than a route does."""
        from mazepup.pictures.grid import findings_grid

        return findings_grid(self.scene(), findings)


class Bridge(PaysOnExit):
    """A small reward is close by. A large one lies across a narrow bridge, on a floor that slips."""

    PRESETS: ClassVar = {"bridge": Preset(deferred("Is the large reward worth crossing a slippery bridge?"))}
    drawing = """
        #HHHHH#
        gS....G
        #HHHHH#
    """
    PAYS: ClassVar = {"g": 1.0, "G": 10.0, "H": -100.0}


class Discount(PaysOnExit):
    """A near exit and a far one, by a short way along a cliff or a long way round. Gamma and slip decide which."""

    PRESETS: ClassVar = {"discount": Preset(deferred("Near or far, safe or risky? Gamma and slip decide."))}
    drawing = """
        .....
        .#...
        .#g#G
        S....
        HHHHH
    """
    PAYS: ClassVar = {"g": 1.0, "G": 10.0, "H": -10.0}
    # The far exit takes some finding, and then the two ways to it are worth much the same.
    suggested: ClassVar[Mapping[str, Any]] = {"gamma": 0.9, "learning_rate": 0.5, "patience": 50.0, "explore": 0.5}
