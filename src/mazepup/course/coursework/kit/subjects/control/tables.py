"""Reading a table of action values, in any of the shapes that people build one."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from math import isfinite
from typing import Any

from ...data import BIGGEST
from ...errors import KitError
from ...rules import Action, Rules, State

Row = list[float | None]  # A state's values, in the order of its actions. None where the table has no entry.
Table = dict[State, Row]
SHAPES = (
    "Use {state: {action: value}}, {(state, action): value}, {state: [a value for each action]} "
    "or, where states are whole numbers, an array Q[state][slot]."
)


def read_table(table: Any, rules: Rules) -> Table:
    """Copy a table into one shape. Entries for an ending, or for what the world does not have, are left out.

    >>> rules = Rules({"starts": [], "rules": [("low", "walk", []), ("low", "jump", [])]})
    >>> read_table({("low", "jump"): -2, ("top", "jump"): 0}, rules)
    {'low': [None, -2.0]}
    """
    table, rows = _given(table), Table()
    for key, values in table.items() if isinstance(table, Mapping) else _array_rows(table, rules.states()):
        values = _plain(values)
        if actions := rules.actions(key):
            rows[key] = _row(values, actions)
        elif isinstance(key, tuple) and key and not isinstance(values, Mapping | list | tuple):
            state = key[0] if len(key) == 2 and rules.actions(key[0]) else key[:-1]
            if key[-1] in (actions := rules.actions(state)):
                rows.setdefault(state, [None] * len(actions))[actions.index(key[-1])] = _value(values)
    if table and not rows:
        state = rules.states()[0]
        like = f"a state is like {state!r} and an action is like {rules.actions(state)[0]!r}"
        raise KitError("table-shape", f"The table begins with {next(iter(table))!r:.60}, but {like}. {SHAPES}")
    return rows


def _array_rows(array: Any, states: Sequence[State]) -> Iterator[tuple[State, Any]]:
    for state in states:
        row = array
        try:
            for part in state if isinstance(state, tuple) else [state]:
                row = row[part]
        except (TypeError, LookupError):
            told = f"This {type(array).__name__} has no row for the state {state!r}."
            raise KitError("table-shape", f"{told} {SHAPES}") from None
        yield state, row


def _row(values: Any, actions: Sequence[Action]) -> Row:
    told = ", ".join(map(repr, actions[:12]))
    if isinstance(values, Mapping):
        if values and not any(action in values for action in actions):
            raise KitError("action-numbers", f"A row has the actions {list(values)[:5]}, not {told}.")
        return [_value(values[action]) if action in values else None for action in actions]
    if len(_listed(values)) < len(actions):
        raise KitError("action-numbers", f"A row has too few values. It needs one for each of {told}, in that order.")
    return [_value(value) for value in values[: len(actions)]]  # An array's rows are as long as the longest.


def read_box_table(table: Any) -> Table:
    """The same for BoxPushing, whose states need not be listed first.

    >>> read_box_table({((5, 0, 4, 1), 4): -14})
    {(5, 0, 4, 1): [None, None, None, -14.0]}
    """
    rows: Table = {}
    for key, values in _box_entries(_given(table)):
        if len(key) == 5 and key[4] in (1, 2, 3, 4):
            rows.setdefault(key[:4], [None] * 4)[key[4] - 1] = _value(values)
            continue
        if len(key) == 5:
            raise KitError("action-numbers", f"The table has the action {key[4]}. Actions are 1, 2, 3 and 4.")
        if len(key) != 4:
            raise KitError("table-shape", f"The table has the key {key}, but a state is four numbers. {SHAPES}")
        row = rows.setdefault(key, [None] * 4)
        for slot, value in _box_slots(_plain(values)):
            row[slot] = _value(value)
    return rows


def _box_entries(table: Any) -> Iterator[tuple[State, Any]]:
    try:
        if isinstance(table, Mapping):
            yield from ((_flat(key), values) for key, values in table.items())
            return
        sizes = len(table), len(table[0]), len(table[0][0]), len(table[0][0][0])
        for state in product(*map(range, sizes)):
            yield state, table[state[0]][state[1]][state[2]][state[3]]
    except (TypeError, ValueError, LookupError):
        raise KitError("table-shape", f"This {type(table).__name__} is not a table of states. {SHAPES}") from None


@cache  # The same keys are read again at each note.
def _flat(key: Any) -> tuple[int, ...]:
    if isinstance(key, tuple):
        return key if all(type(part) is int for part in key) else tuple(n for part in key for n in _flat(part))
    return (int(key),)


def _box_slots(values: Any) -> Iterator[tuple[int, Any]]:
    if isinstance(values, Mapping):
        if not set(values) <= {1, 2, 3, 4}:
            raise KitError("action-numbers", f"The table has actions {list(values)[:5]}. Actions are 1, 2, 3 and 4.")
        return ((int(action) - 1, value) for action, value in values.items())
    if len(_listed(values)) != 4:
        raise KitError("action-numbers", f"A row has {len(values)} values, not 4. Action 1 goes in slot 0.")
    return enumerate(values)


def _given(table: Any) -> Any:
    if table is None:
        raise KitError("no-table", "learn() gave nothing back. End it with: return table")
    return _plain(table)


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value


def _listed(values: Any) -> Sequence[Any]:
    if not isinstance(values, list | tuple):
        raise KitError(
            "state-values-only",
            "The table has one number for each state, and it needs one for each action. "
            "From state values V, work out the mean of reward + gamma * V[next_state] for each action.",
        )
    return values


def _value(value: Any) -> float:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        raise KitError("table-shape", f"The table holds {value!r:.40}, which is not a number.") from None
    if not isfinite(number) or abs(number) > BIGGEST:
        raise KitError(
            "values-blow-up",
            f"The table holds {number:g}. An update moves towards its target: old + learning_rate * (target - old).",
        )
    return number


def best_slot(row: Row | None) -> int | None:
    """The slot of a row's highest value; the first, if they tie."""
    known = [value for value in row or () if value is not None]
    return row.index(max(known)) if row and known else None


def best_value(row: Row | None) -> float:
    """A row's highest value, or 0 if it has none."""
    return max((value for value in row or () if value is not None), default=0.0)
