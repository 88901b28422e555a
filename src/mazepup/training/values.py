"""An agent's values and its policy, as `agent.table` and `agent.policy` reach them."""

from collections.abc import Collection, Sequence
from math import isfinite
from typing import TYPE_CHECKING, Any

from mazepup.basics.scene import Findings
from mazepup.basics.world import Action, State, as_state
from mazepup.learning.policy import Chooser
from mazepup.learning.solver.best import best_of
from mazepup.training.results.findings import findings_of
from mazepup.training.results.table import LARGEST, Source, Table, TableRow

if TYPE_CHECKING:
    from mazepup.training.core import AgentCore
    from mazepup.training.in_force import InForce


class AgentValues:
    """It follows the agent through any change."""

    def __init__(self, agent: "AgentCore") -> None:
        self.agent, self.now = agent, agent.in_force

    @property
    def world(self) -> Any:
        return self.agent.world

    @property
    def subject(self) -> object:
        return self.agent

    def states(self) -> Collection[State]:
        return self.agent.in_force.states()

    def actions(self, state: State) -> tuple[Action, ...]:
        return self.agent.in_force.actions(state)

    def row(self, state: State) -> tuple[Sequence[Action], Sequence[float]]:
        now = self.now
        if now.is_stale or now.info.is_stale:
            now = self.now = self.agent.in_force
        actions = now.actions(state)
        return actions, now.learner.peek(state, actions)

    def write(self, state: State, actions: Any, place: int, value: float) -> None:
        now = self.now if self.now.is_adopted else self.agent.prepare()
        learner = now.learner
        learner.set_value(learner.row(state, actions), place, value)
        if not learner.is_writing:
            self.agent.past.diary.note_value(*self.agent.past.moment, state, actions[place], value)

    def chooser(self) -> Chooser:
        return self.agent.learner.policy()

    def findings(self) -> Findings:
        """Its policy and its values, beside the best values if the world has those."""
        model = self.agent.in_force.model
        best = best_of(model, self.agent.gamma) if model else None
        exact = dict(zip(model.states, best.values, strict=True)) if model and best and isfinite(best.value) else {}
        return findings_of(self)._replace(exact=exact)


class QuickTable(Table):
    """The table of an agent with a user's own method, which asks for rows several times a step. So they are kept."""

    def __init__(self, source: AgentValues) -> None:
        super().__init__(source)
        self._now, self._rows = source.now, dict[State, TableRow]()

    def __getitem__(self, state: State) -> TableRow:
        try:
            return self._rows[state]
        except (KeyError, TypeError):
            row, state, now = super().__getitem__(state), as_state(state), self._now
        number = now.learner.numbers.get(state)
        if number is None or now.is_stale or now.learner.packed_names or now.learner.actions[number] != tuple(row):
            return row
        return self._rows.setdefault(state, QuickRow(self._source, state, now, number))


class QuickRow(TableRow):
    """It goes straight to the learner's own list, for as long as nothing has changed."""

    def __init__(self, source: Source, state: State, now: "InForce", number: int) -> None:
        super().__init__(source, state)
        self._now, self._info, self._learner, self._number = now, now.info, now.learner, number
        self._column, self._values = now.learner.values, now.learner.values[number]
        self._places = {action: place for place, action in enumerate(now.learner.actions[number])}

    def __getitem__(self, action: Action) -> float:
        if self._now.is_stale or self._info.is_stale or self._column[self._number] is not self._values:
            return super().__getitem__(action)
        return self._values[self._places[action]] if action in self._places else super().__getitem__(action)

    def __setitem__(self, action: Action, value: float) -> None:
        learner, place = self._learner, self._places.get(action)
        is_current = not (self._now.is_stale or self._info.is_stale) and self._column[self._number] is self._values
        if is_current and learner.is_writing and place is not None and type(value) is float and abs(value) <= LARGEST:
            learner.set_value(self._number, place, value)
        else:
            super().__setitem__(action, value)

    def values(self) -> list[float]:  # type: ignore[override]
        if self._now.is_stale or self._info.is_stale or self._column[self._number] is not self._values:
            return super().values()
        return self._values[:]
