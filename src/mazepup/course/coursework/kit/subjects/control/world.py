"""The world as `learn` meets it: notes are tables, and a planner's sweeps are recorded as episodes."""

from random import Random
from typing import Any

from ...boxes import BoxEnvironment
from ...rules import Action, State, World
from ...world import Environment, Episode
from .tables import Table, best_slot, read_box_table, read_table


class TableEnvironment(Environment):
    """An environment that can follow a table."""

    looked = False  # Whether it was asked what an action would do.

    def outcomes(self, state: State, action: Action) -> list[tuple[float, State, float, bool]]:
        self.looked = True
        return super().outcomes(state, action)

    def note(self, values: Any) -> None:
        """A sweep has no episode of its own, so the table's route is recorded in its place."""
        if not self.total_steps and self.keeps_notes:
            self.history.append(self.follow(self.copy_of(values), len(self.history))[1])
        super().note(values)

    def copy_of(self, values: Any) -> Table:
        return read_table(values, self.rules)

    def follow(self, table: Table, luck: int = 0) -> tuple[list[State], Episode]:
        """Play a table's best actions from a start. Gives the states that it acts in, and how it went."""
        rules, rng, states, total = self.rules, Random(luck), list[State](), 0.0
        [(state, _)] = rng.choices(rules.starts, [chance for _, chance in rules.starts])
        while len(states) < self.step_limit:
            states.append(state)
            outcomes = rules.outcomes(state, rules.actions(state)[best_slot(table.get(state)) or 0])
            if len(outcomes) > 1:
                outcomes = rng.choices(outcomes, [outcome[0] for outcome in outcomes])
            _, state, reward, ending = outcomes[0]
            total += reward
            if ending:
                return states, Episode(len(states), total, ending)
        return states, Episode(len(states), total, "time-out")


class BoxTableEnvironment(TableEnvironment, BoxEnvironment):
    """The same, with BoxPushing's own names."""

    def copy_of(self, values: Any) -> Table:
        return read_box_table(values)


def environment_for(world: World, seed: int) -> TableEnvironment:
    """What `learn` is given."""
    return (BoxTableEnvironment if "map" in world else TableEnvironment)(world, seed)
