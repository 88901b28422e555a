"""A table of values and the policy that it gives, as dictionaries that print themselves."""

from collections.abc import Collection, ItemsView, Iterable, Iterator, Mapping, Sequence
from math import nan
from typing import TYPE_CHECKING, Any, Protocol

from mazepup.basics.errors import BadTypeError, NotFoundError
from mazepup.basics.messages import phrase
from mazepup.basics.scene import Cell, Findings, Scene
from mazepup.basics.settings import check_number
from mazepup.basics.words import quoted
from mazepup.basics.world import Action, State, as_state
from mazepup.basics.world_info import info_of, scene_of
from mazepup.learning.policy import Chooser
from mazepup.pictures.page.arrays import Numbers, grid_of, lines_for
from mazepup.pictures.page.showable import Record, Showable
from mazepup.training.episode import check_action
from mazepup.training.results.features.planes import plane_picture
from mazepup.training.results.findings import choices_of

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture

LARGEST = 1e15


class Source(Protocol):
    """Where the numbers and the policy come from: an agent, or the exact answer."""

    @property
    def world(self) -> Any: ...
    @property
    def subject(self) -> object: ...
    def states(self) -> Collection[State]: ...
    def actions(self, state: State) -> tuple[Action, ...]: ...
    def row(self, state: State) -> tuple[Sequence[Action], Sequence[float]]: ...
    def write(self, state: State, actions: Sequence[Action], place: int, value: float) -> None: ...
    def chooser(self) -> Chooser: ...


class TableRow(Numbers, Mapping[Action, float]):
    """One state's value for each action. It is a view: it follows the table, and writing to it changes the table."""

    def __init__(self, source: Source, state: State) -> None:
        self._source, self._state = source, state

    def __getitem__(self, action: Action) -> float:
        actions, values = self._source.row(self._state)
        if action not in actions:
            check_action(action, actions, self._state)
        return values[actions.index(action)]

    def __setitem__(self, action: Action, value: float) -> None:
        actions, _ = self._source.row(self._state)
        if action not in actions:
            check_action(action, actions, self._state)
        if type(value) is not float or not -LARGEST <= value <= LARGEST:
            value = check_number(phrase("A value in the table"), value, -LARGEST, LARGEST)
        self._source.write(self._state, actions, actions.index(action), value)

    def __iter__(self) -> Iterator[Action]:
        return iter(self._source.row(self._state)[0])

    def __len__(self) -> int:
        return len(self._source.row(self._state)[0])

    def values(self) -> list[float]:  # type: ignore[override]
        return [*self._source.row(self._state)[1]]

    def items(self) -> ItemsView[Action, float]:
        return dict(zip(*self._source.row(self._state), strict=True)).items()

    def __repr__(self) -> str:
        return repr(dict(self))


class ByState(Numbers, Showable):
    """What tables and policies share: they are looked up by state."""

    def __init__(self, source: Source) -> None:
        self._source = source

    def _subject(self) -> object:
        return self._source.subject

    def _lines(self) -> Sequence[State]:
        return lines_for(self._source.states(), info_of(self._source.world).state_count)

    def __iter__(self) -> Iterator[State]:
        states = self._source.states()
        try:
            return iter(sorted(states))
        except TypeError:  # States of mixed kinds have no order.
            return iter(states)

    def __len__(self) -> int:
        return len(self._source.states())

    def __contains__(self, state: object) -> bool:
        return as_state(state) in self._source.states()


class Table(ByState, Mapping[State, TableRow]):
    """A value for each action in each state: `table[(0, 0)]["down"]`."""

    def __getitem__(self, state: State) -> TableRow:
        self._source.row(state := as_state(state))  # A state that does not exist is refused here.
        return TableRow(self._source, state)

    def __setitem__(self, state: State, values: Mapping[Action, float]) -> None:
        if not isinstance(values, Mapping):
            raise BadTypeError(
                phrase(
                    'Set one action\'s value, like table[{state}]["down"] = {values}.',
                    state=quoted(state),
                    values=quoted(values),
                )
            )
        for action, value in values.items():
            self[state][action] = value

    def _numbers(self) -> Sequence[object]:
        states, row = self._source.states(), self._source.row
        rows = (dict(zip(*row(state), strict=True)) if state in states else {} for state in self._lines())
        return grid_of(rows, info_of(self._source.world).moves or self._actions())

    def on(self, scene: Scene) -> dict[Cell, dict[Action, float]]:
        """The values to draw on each square of a scene."""
        states, row = self._source.states(), self._source.row
        if scene.states is None:
            return {cell: dict(zip(*row(cell), strict=True)) for cell in states}
        return {cell: dict(zip(*row(state), strict=True)) for cell, state in scene.states.items() if state in states}

    def sheet(self) -> "Picture":
        """Every number, a state to a line, with each state's highest stressed."""
        from mazepup.pictures.page.sheet import Sheet

        rows = {state: dict(zip(*self._source.row(state), strict=True)) for state in self}
        actions = self._actions()
        bold = {
            (line, 1 + actions.index(action))
            for line, row in enumerate(rows.values())
            for action, value in row.items()
            if value == max(row.values()) != min(row.values())
        }
        cells = [[str(state), *map(row.get, actions)] for state, row in rows.items()]
        return Sheet([phrase("state"), *actions], cells, bold=bold)

    def _actions(self) -> list[Action]:
        offered = {tuple(self._source.row(state)[0]): None for state in self._source.states()}
        return list({action: None for actions in sorted(offered, key=len, reverse=True) for action in actions})

    def picture(self) -> "Picture":
        from mazepup.pictures.grid import MOST_SQUARES, GridPicture

        scene = scene_of(self._source.world)
        if info_of(self._source.world).is_decimal:
            return plane_picture(self._source, of_values=True)
        if scene is None:
            return self.sheet()
        if layers := info_of(self._source.world).layers:
            from mazepup.pictures.grid.quarters import QuarterPicture
            from mazepup.pictures.page.picture import Page

            parts = layers().items()
            return Page(
                *(QuarterPicture(it._replace(pup=None), self.on(it), caption=phrase(title)) for title, it in parts)
            )
        return GridPicture(
            scene._replace(pup=None), self.on(scene) if len(self) <= MOST_SQUARES or scene.states else None
        )

    def records(self) -> Iterable[Record]:
        actions = self._actions()
        for state in self:
            row = dict(zip(*self._source.row(state), strict=True))
            yield {"state": str(state)} | {str(action): row.get(action) for action in actions}


class Policy(ByState, Mapping[State, Action]):
    """The action to take in each state: `policy[(0, 0)]`."""

    def __getitem__(self, state: State) -> Action:
        state, actions = self._offered(state)
        return actions[self._source.chooser().likeliest(state, actions)]

    def chances(self, state: State) -> dict[Action, float]:
        """The chance that it takes each action."""
        state, actions = self._offered(state)
        return dict(zip(actions, self._source.chooser().chances(state, actions), strict=True))

    @property
    def world(self) -> Any:
        """The world that it is for."""
        return self._source.world

    def chooser(self) -> Chooser:
        """The same policy by places, as it stands now."""
        return self._source.chooser()

    def _offered(self, state: State) -> tuple[State, tuple[Action, ...]]:
        if not (actions := self._source.actions(state := as_state(state))):
            raise NotFoundError(
                phrase("There is no action to take in {state}. The episode ends there.", state=quoted(state))
            )
        return state, actions

    def __iter__(self) -> Iterator[State]:
        return (state for state in super().__iter__() if self._source.actions(state))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def _numbers(self) -> Sequence[object]:
        chosen = dict(self)
        gap = nan if all(isinstance(action, int) for action in chosen.values()) else None
        return [chosen.get(state, gap) for state in self._lines()]

    def picture(self) -> "Picture":
        from mazepup.pictures.page.sheet import Sheet

        if info_of(self._source.world).is_decimal:
            return plane_picture(self._source, of_values=False)
        if info_of(self._source.world).begin:  # Its states are in words, so each line reads as a rule.
            from mazepup.pictures.page.picture import Words

            return Words(*(f"{state}: {action}" for state, action in self.items()))
        chooser, scene = self._source.chooser(), scene_of(self._source.world)
        if not scene and (draw := info_of(self._source.world).findings_picture):
            return draw(Findings(choices=choices_of(self._source, self)))
        if chooser.gives_chances:
            return Table(_Chances(self._source, chooser)).picture()
        if scene:
            return Table(self._source).picture()
        return Sheet([phrase("state"), phrase("action")], [[str(state), action] for state, action in self.items()])

    def records(self) -> Iterable[Record]:
        return ({"state": str(state), "action": action} for state, action in self.items())


class _Chances:
    """A policy's chances in place of values, so that they can be drawn as a table is."""

    def __init__(self, source: Source, chooser: Chooser) -> None:
        self.world, self.subject, self._chooser = source.world, source.subject, chooser
        self.states, self.actions, self.write, self.chooser = (
            source.states,
            source.actions,
            source.write,
            source.chooser,
        )

    def row(self, state: State) -> tuple[Sequence[Action], Sequence[float]]:
        actions = self.actions(state)
        return actions, self._chooser.chances(state, actions) if actions else ()
