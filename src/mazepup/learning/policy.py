"""What an agent does once exploring is off. Whatever judges an agent asks this, and never looks at its table."""

from array import array
from collections.abc import Callable, Sequence
from random import Random

from mazepup.basics.world import Action, State
from mazepup.learning.codes import NOTHING
from mazepup.learning.flat_world import marks_of
from mazepup.learning.model import Model
from mazepup.learning.rules import roll
from mazepup.learning.solver.reach import WholePolicy
from mazepup.learning.table import ValueTable

Actions = tuple[Action, ...]


class Chooser:
    """A policy. It is given a state and the actions on offer there, and answers by their places."""

    gives_chances = False  # If not, it always takes its likeliest action.
    has_preferences = False  # If so, the numbers in its table only rank the actions, and are not values.
    times_asked = 0  # Above 0, its chances are measured by asking it so often, and are not exact.

    def chances(self, state: State, actions: Actions) -> Sequence[float]:
        """The chance of each action. A policy needs this or `likeliest`."""
        pick = self.likeliest(state, actions)
        return [float(place == pick) for place in range(len(actions))]

    def likeliest(self, state: State, actions: Actions) -> int:
        """The action with the best chance; the first, if they tie."""
        chances = self.chances(state, actions)
        return chances.index(max(chances))

    def draw(self, state: State, actions: Actions, rng: Random) -> int:
        """One action, by its chance."""
        if self.gives_chances:
            return roll(marks_of(self.chances(state, actions)), 0, rng)
        return self.likeliest(state, actions)

    def numbered(self, model: Model) -> Callable[[int], int]:
        """`likeliest`, by a model's numbers for its states."""
        return lambda state: self.likeliest(model.states[state], model.actions[state])


def first_highest(table: ValueTable, row: int) -> int:
    """The place of a row's highest value; the first, if they tie. Compiled code asks this too."""
    if table.leader[row] != NOTHING:
        return table.leader[row]
    values = table.values[row]
    return values.index(table.highest[row]) if len(values) else 0


class HighestValues(WholePolicy):
    """A table's policy by a model's numbers, straight from its rows. The first of a tie is taken."""

    def __init__(self, table: ValueTable, rows: Sequence[int]) -> None:
        self.table, self.rows = table, rows
        self._places: array[int] | None = None

    def __call__(self, state: int) -> int:
        return first_highest(self.table, self.rows[state])

    def places(self) -> "array[int]":
        if self._places is None:
            leaders = enumerate(map(self.table.leader.__getitem__, self.rows))
            self._places = array("i", [self(state) if leader == NOTHING else leader for state, leader in leaders])
        return self._places
