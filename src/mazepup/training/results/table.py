"""A table of values and the policy that it gives, as dictionaries that print themselves."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from math import nan
from typing import TYPE_CHECKING, Any, Protocol

from mazepup.basics.arrays import Numbers, grid_of
from mazepup.basics.errors import BadTypeError, NotFoundError
from mazepup.basics.scene import Cell, Scene
from mazepup.basics.settings import check_number, hint_from
from mazepup.basics.words import quoted
from mazepup.basics.world import Action, State, as_state
from mazepup.pictures.page.showable import Record, Showable
from mazepup.training.episode import check_action, scene_of

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture

MOST_NUMBERED_LINES = 1_000_000


class Source(Protocol):
    """Where a table's numbers come from: an agent, or the exact answer."""

    @property
    def world(self) -> Any: ...
    def _states(self) -> Collection[State]: ...
    def _row(self, state: State) -> tuple[Sequence[Action], Sequence[float]]: ...
    def _write(self, state: State, action: Action, value: float) -> None: ...


class TableRow(Numbers, Mapping[Action, float]):
    """One state's value for each action. It is a view: it follows the table, and writing to it changes the table."""

    def __init__(self, source: Source, state: State) -> None:
        self._source, self._state = source, state
        source._row(state)  # A state that does not exist is refused here.

    def __getitem__(self, action: Action) -> float:
        actions, values = self._source._row(self._state)
        check_action(action, actions, self._state)
        return values[actions.index(action)]

    def __setitem__(self, action: Action, value: float) -> None:
        check_action(action, self._source._row(self._state)[0], self._state)
        self._source._write(self._state, action, check_number("A value in the table", value, -1e15, 1e15))

    def __iter__(self) -> Iterator[Action]:
        return iter(self._source._row(self._state)[0])

    def __len__(self) -> int:
        return len(self._source._row(self._state)[0])

    def __repr__(self) -> str:
        return repr(dict(self))


class ByState(Numbers, Showable):
    """What tables and policies share: they are looked up by state."""

    def __init__(self, source: Source) -> None:
        self._source = source

    def _subject(self) -> object:
        return self._source

    def _lines(self) -> Sequence[State]:
        """The state on each line of its array. Numbered states keep their numbers, so that `array[state]` is right."""
        states = list(self)
        if states and all(type(state) is int and state >= 0 for state in states):
            lines = max(max(states) + 1, hint_from(self._source.world, "state_count", 0))
            if lines <= MOST_NUMBERED_LINES:
                return range(lines)
        return states

    def __iter__(self) -> Iterator[State]:
        states = self._source._states()
        try:
            return iter(sorted(states))
        except TypeError:  # States of mixed kinds have no order.
            return iter(states)

    def __len__(self) -> int:
        return len(self._source._states())

    def __contains__(self, state: object) -> bool:
        return as_state(state) in self._source._states()


class Table(ByState, Mapping[State, TableRow]):
    """A value for each action in each state: `table[(0, 0)]["down"]`."""

    def __getitem__(self, state: State) -> TableRow:
        return TableRow(self._source, as_state(state))

    def __setitem__(self, state: State, values: Mapping[Action, float]) -> None:
        if not isinstance(values, Mapping):
            raise BadTypeError(f'Set one action\'s value, like table[{quoted(state)}]["down"] = {quoted(values)}.')
        for action, value in values.items():
            self[state][action] = value

    def _numbers(self) -> Sequence[object]:
        states, row = self._source._states(), self._source._row
        rows = (dict(zip(*row(state), strict=True)) if state in states else {} for state in self._lines())
        return grid_of(rows, hint_from(self._source.world, "moves") or self._actions())

    def on(self, scene: Scene) -> dict[Cell, dict[Action, float]]:
        """The values to draw on each square of a scene."""
        states, row = self._source._states(), self._source._row
        if scene.states is None:
            return {cell: dict(zip(*row(cell), strict=True)) for cell in states}
        return {cell: dict(zip(*row(state), strict=True)) for cell, state in scene.states.items() if state in states}

    def sheet(self) -> "Picture":
        """Every number, a state to a line, with each state's highest stressed."""
        from mazepup.pictures.page.sheet import Sheet

        rows = {state: dict(zip(*self._source._row(state), strict=True)) for state in self}
        actions = self._actions()
        bold = {
            (line, 1 + actions.index(action))
            for line, row in enumerate(rows.values())
            for action, value in row.items()
            if value == max(row.values()) != min(row.values())
        }
        return Sheet(
            ["state", *actions], [[str(state), *map(row.get, actions)] for state, row in rows.items()], bold=bold
        )

    def _actions(self) -> list[Action]:
        offered = {tuple(self._source._row(state)[0]): None for state in self._source._states()}
        return list({action: None for actions in sorted(offered, key=len, reverse=True) for action in actions})

    def picture(self) -> "Picture":
        from mazepup.pictures.grid import MOST_SQUARES, GridPicture

        scene = scene_of(self._source.world)
        if scene is None:
            return self.sheet()
        if layers := hint_from(self._source.world, "layers"):
            from mazepup.pictures.grid.quarters import QuarterPicture
            from mazepup.pictures.page.picture import Page

            parts = layers().items()
            return Page(*(QuarterPicture(it._replace(pup=None), self.on(it), caption=title) for title, it in parts))
        return GridPicture(
            scene._replace(pup=None), self.on(scene) if len(self) <= MOST_SQUARES or scene.states else None
        )

    def records(self) -> Iterable[Record]:
        actions = self._actions()
        for state in self:
            row = dict(zip(*self._source._row(state), strict=True))
            yield {"state": str(state)} | {str(action): row.get(action) for action in actions}


class Policy(ByState, Mapping[State, Action]):
    """The action to take in each state: `policy[(0, 0)]`."""

    def __init__(self, source: Source, pick: Callable[[State], Action]) -> None:
        self._source, self._pick = source, pick

    def __getitem__(self, state: State) -> Action:
        if not self._source._row(as_state(state))[0]:
            raise NotFoundError(f"There is no action to take in {quoted(state)}. The episode ends there.")
        return self._pick(as_state(state))

    def __iter__(self) -> Iterator[State]:
        return (state for state in super().__iter__() if self._source._row(state)[0])

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def _numbers(self) -> Sequence[object]:
        chosen = dict(self)
        gap = nan if all(isinstance(action, int) for action in chosen.values()) else None
        return [chosen.get(state, gap) for state in self._lines()]

    def picture(self) -> "Picture":
        from mazepup.pictures.page.sheet import Sheet

        if hint_from(self._source.world, "begin"):  # Its states are in words, so each line reads as a rule.
            from mazepup.pictures.page.picture import Words

            return Words(*(f"{state}: {action}" for state, action in self.items()))
        if scene_of(self._source.world):
            return Table(self._source).picture()
        return Sheet(["state", "action"], [[str(state), action] for state, action in self.items()])

    def records(self) -> Iterable[Record]:
        return ({"state": str(state), "action": action} for state, action in self.items())
