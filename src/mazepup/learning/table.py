"""A table of values. It numbers states and actions, and keeps their values through any edit of the world."""

from array import array
from collections.abc import Mapping, Sequence
from copy import copy
from math import inf
from typing import TYPE_CHECKING, Any, ClassVar, Self

from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_number, check_whole
from mazepup.basics.world import Action, State, as_state
from mazepup.learning.codes import NOTHING
from mazepup.learning.flat_world import FlatWorld
from mazepup.learning.kernel.arrays import Packable, Rows, filled
from mazepup.learning.model import Model

if TYPE_CHECKING:
    from mazepup.learning.approximation.encoders import Ranged

LOWEST = -inf
Entry = dict[str, Any]  # All that is known of one action in one state, by column.


class ValueTable(Packable):
    """A row for each state met. A state keeps its number for ever."""

    # Each column is indexed [state][action], and starts with this number. With None, it starts as the value does.
    COLUMNS: ClassVar[Mapping[str, float | None]] = {"values": None, "visits": 0}
    values: list[list[float]]
    visits: list[list[int]]

    # For each state: its highest value, the action that has it (NOTHING if several tie), and the next highest.
    # Keeping these up to date is much quicker than searching a row at every step.
    highest: list[float]
    leader: list[int]
    runner_up: list[float]

    bins: "Ranged | None" = None  # In a world of decimals, a state is kept under the middle of its bin.
    binning: object = None  # Or, if the world gives each state as the numbers of its bins, what those bins are.

    def __init__(self, start_value: float = 0.0) -> None:
        super().__init__()
        self.start_value = start_value
        self.states: list[State] = []
        self.numbers: dict[State, int] = {}
        self.actions: list[tuple[Action, ...]] = []
        self.shelved: dict[tuple[int, Action], Entry] = {}  # Actions that an edit took away, in case they come back.
        self.flat_world: FlatWorld | None = None
        for name in (*self.COLUMNS, "highest", "leader", "runner_up"):
            setattr(self, name, [])

    # Changing values. Compiled code does this too.

    def write(self, state: int, action: int, value: float) -> None:
        """Change one value, and find the row's highest again."""
        values = self.values[state]
        values[action] = value
        if action == self.leader[state] and value > self.runner_up[state]:
            self.highest[state] = value
            return
        highest = runner_up = LOWEST
        leader = place = 0
        for each in values:
            if each > highest:
                highest, runner_up, leader = each, highest, place
            elif each > runner_up:
                runner_up = each
            place += 1  # noqa: SIM113 (it is quicker than enumerate)
        self.highest[state], self.runner_up[state] = highest, runner_up
        self.leader[state] = leader if highest > runner_up else NOTHING

    def _rank(self, state: int) -> None:
        """The same, for a whole new row."""
        self.leader[state] = NOTHING
        for value in self.values[state][:1]:
            self.write(state, 0, value)

    def set_value(self, state: int, action: int, value: float) -> None:
        """Write a value by hand."""
        self.write(state, action, value)

    def start_from(self, value: float) -> None:
        """Change the starting value, for every action that has been neither tried nor set by hand."""
        self.unpack()
        for state, row in enumerate(self.values if value != self.start_value else ()):
            for action, old in enumerate(row):
                if old == self.start_value and not self.visits[state][action]:
                    self.set_value(state, action, value)
        self.start_value = value

    # Reading, which changes nothing.

    def peek(self, state: State, actions: tuple[Action, ...]) -> Sequence[float]:
        """The values of these actions."""
        number = self.numbers.get(self.bins.snap(state) if self.bins else state)
        if number is None:
            return [self.start_value] * len(actions)
        if actions == self.actions[number]:
            return self.values[number]
        known = {each: self.shelved[number, each]["values"] for each in actions if (number, each) in self.shelved}
        known.update(zip(self.actions[number], self.values[number], strict=True))
        return [known.get(action, self.start_value) for action in actions]

    def values_in(self, state: int) -> Sequence[float]:
        """The same for a row, by its number."""
        return self.values[state]

    def tries(self, state: State) -> dict[Action, int]:
        """How often each of a state's actions has been tried. It is empty if the state has not been met."""
        number = self.numbers.get(self.bins.snap(state) if self.bins else state)
        return {} if number is None else dict(zip(self.actions[number], self.visits[number], strict=True))

    def is_blank(self) -> bool:
        """Whether every value is as it began."""
        return all(value == self.start_value for number in range(len(self.states)) for value in self.values[number])

    # Rows.

    def row(self, state: State, actions: tuple[Action, ...]) -> int:
        """The number of a state's row, which is made or rearranged to hold just these actions. It can be written to."""
        if self.packed_names:
            self.unpack()
        if self.bins:
            state = self.bins.snap(state)
        number = self.numbers.get(state)
        if number is None:
            number = len(self.states)
            self.add_rows([actions])
            self.name_rows([state])
        elif actions != self.actions[number] and actions:
            self.rearrange(number, actions)
        return number

    def add_rows(self, offered: Sequence[tuple[Action, ...]]) -> None:
        """Add blank rows with these actions. `name_rows` then says which states they are for."""
        self.unpack()
        for name, blank in self._blank(self.start_value).items():
            getattr(self, name).extend([blank] * len(actions) for actions in offered)
        self._add_ranks(offered)

    def _add_ranks(self, offered: Sequence[tuple[Action, ...]]) -> None:
        self.actions += offered
        self.highest += [self.start_value] * len(offered)
        self.leader += [0 if len(actions) == 1 else NOTHING for actions in offered]
        self.runner_up += [LOWEST if len(actions) == 1 else self.start_value for actions in offered]

    def name_rows(self, states: Sequence[State]) -> None:
        """Give the rows just added to these states."""
        self.numbers.update(zip(states, range(len(self.states), len(self.actions)), strict=False))
        self.states += states

    def keep_rows(self, count: int) -> None:
        """Drop every row after the first so many."""
        self.unpack()
        for state in self.states[count:]:
            self.numbers.pop(state, None)
        for name in (*self.COLUMNS, "highest", "leader", "runner_up", "states", "actions"):
            del getattr(self, name)[count:]

    def _blank(self, value: float) -> Entry:
        return {name: value if blank is None else blank for name, blank in self.COLUMNS.items()}

    def rearrange(self, number: int, actions: tuple[Action, ...]) -> None:
        """Make a row hold other actions, since the world has been edited."""
        for place, action in enumerate(self.actions[number]):
            entry = {name: getattr(self, name)[number][place] for name in self.COLUMNS}
            if entry["visits"] or entry["values"] != self.start_value:
                self.shelved[number, action] = entry
        kept = [self.shelved.pop((number, action), {}) for action in actions]
        entries = [self._blank(entry.get("values", self.start_value)) | entry for entry in kept]
        for name in self.COLUMNS:
            getattr(self, name)[number] = [entry[name] for entry in entries]
        self.actions[number], self.flat_world = actions, None
        self._rank(number)

    def fit(self, model: Model) -> FlatWorld:
        """Make sure of a row for each of a model's states, and give the model in the table's own numbers."""
        if self.flat_world and self.flat_world.model is model:
            return self.flat_world
        if self.states:
            self.flat_world = FlatWorld(model, list(map(self.row, model.states, model.actions)), self.states)
        else:
            self.lay_out(model)
            if FlatWorld not in model.worked_out:  # Every table that starts this way has the same numbers.
                model.worked_out[FlatWorld] = FlatWorld(model, list(range(len(self.states))), self.states)
            self.flat_world = model.worked_out[FlatWorld]
        return self.flat_world

    def lay_out(self, model: Model) -> None:
        """Give an empty table the model's states, in order. Its columns start packed, which is much quicker."""
        self.unpack()
        starts, self.packed_names = model.flat.first_choice, tuple(self.COLUMNS)
        for name, blank in self._blank(self.start_value).items():
            setattr(self, name, Rows(filled("q" if type(blank) is int else "d", blank, starts[-1]), starts[:]))
        self._add_ranks(model.actions)
        self.name_rows(model.states)

    # Copies.

    def copy(self) -> Self:
        """The same knowledge, in lists of its own."""
        twin = object.__new__(type(self))
        for name, part in vars(self).items():
            if name in self.COLUMNS and not isinstance(part, Rows):
                part = list(map(list.copy, part))
            elif isinstance(part, list | dict | array | Rows):
                part = copy(part)
            setattr(twin, name, part)
        return twin

    def take_values(self, other: "ValueTable") -> None:
        """Begin with the values and counts of a table that has other columns."""
        self.add_rows(other.actions)
        self.name_rows(other.states)
        for number, (state, actions) in enumerate(zip(other.states, other.actions, strict=True)):
            self.visits[number] = list(other.visits[number])
            for place, value in enumerate(other.peek(state, actions)):
                if value != self.start_value:
                    self.set_value(self.row(state, actions), place, value)
        self.shelved = {key: {name: entry[name] for name in ValueTable.COLUMNS} for key, entry in other.shelved.items()}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"flat_world": None}

    # Saving.

    def to_data(self) -> dict[str, Any]:
        """All of it, in a form that JSON can hold."""
        rows = range(len(self.states))
        return {
            "start_value": self.start_value,
            "states": list(self.states),
            "actions": list(self.actions),
            **{name: list(map(list, map(getattr(self, name).__getitem__, rows))) for name in self.COLUMNS},
            "shelved": [[*key, self._blank(entry["values"]) | entry] for key, entry in self.shelved.items()],
        }

    def restore(self, data: Mapping[str, Any]) -> None:
        """Fill a new table from `to_data`. The data may come from anywhere, so all of it is checked."""
        self.start_value = check_number("start_value", data["start_value"])
        self.add_rows([as_state(actions) for actions in data["actions"]])
        self.name_rows([as_state(state) for state in data["states"]])
        sizes = {len(self.numbers), len(self.states), len(self.actions)}
        if len(sizes) > 1 or any(len(set(actions)) != len(actions) for actions in self.actions):
            raise ValueError
        for name in self.COLUMNS:
            for row, saved in zip(getattr(self, name), data[name], strict=True):
                row[:] = [self.checked(name, value) for value, _ in zip(saved, row, strict=True)]
        for number in range(len(self.states)):
            self._rank(number)
        for number, action, entry in data["shelved"]:
            self.shelved[number, as_state(action)] = {name: self.checked(name, entry[name]) for name in entry}
            if not ValueTable.COLUMNS.keys() <= entry.keys():
                raise ValueError

    def checked(self, column: str, value: Any) -> float:
        """One saved number of a column. A column that starts with a whole number is a count."""
        return (
            check_whole(phrase("A count"), value, 0, 2**62) if type(self.COLUMNS[column]) is int else check_value(value)
        )


def check_value(value: Any) -> float:
    """Make sure that a saved value is a usable number."""
    if type(value) is float and -1e100 <= value <= 1e100:
        return value
    return check_number(phrase("A value"), value, -1e100, 1e100)
