"""The world as `learn` meets it: notes are tables, and a planner's sweeps are recorded as episodes."""

from typing import Any

from ...boxes import BoxEnvironment
from ...rules import State
from ...world import Episode
from .tables import Table, best_slot, read_table


class TableEnvironment(BoxEnvironment):
    """An environment that can follow a table."""

    def note(self, values: Any) -> None:
        """A sweep has no episode of its own, so the table's route is recorded in its place."""
        if not self.total_steps and self.keeps_notes:
            self.history.append(self.follow(read_table(values))[1])
        super().note(values)

    def copy_of(self, values: Any) -> Table:
        return read_table(values)

    def follow(self, table: Table) -> tuple[list[State], Episode]:
        """Play a table's best actions from the start. Gives the states that it acts in, and how it went."""
        state, states, total = self.start, list[State](), 0.0
        while len(states) < self.step_limit:
            states.append(state)
            _, state, reward, ending = self.rules.outcomes(state, 1 + (best_slot(table.get(state)) or 0))[0]
            total += reward
            if ending:
                return states, Episode(len(states), total, ending)
        return states, Episode(len(states), total, "time-out")
