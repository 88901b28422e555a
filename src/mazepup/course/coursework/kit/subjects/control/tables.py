"""Reading a table of action values, in any of the shapes that people build one."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product
from math import isfinite
from typing import Any

from ...data import BIGGEST
from ...errors import KitError

State = tuple[int, ...]  # (agent's row, agent's column, box's row, box's column).
Row = list[float | None]  # The values of up, down, left and right. None where the table has no entry.
Table = dict[State, Row]
SHAPES = "Use {state: [four values]}, {state: {action: value}}, {(state, action): value} or an array Q[state][slot]."


def read_table(table: Any) -> Table:
    """Copy a table into one shape.

    >>> read_table({((5, 0, 4, 1), 4): -14})
    {(5, 0, 4, 1): [None, None, None, -14.0]}
    """
    if table is None:
        raise KitError("no-table", "learn() gave nothing back. End it with: return table")
    rows: Table = {}
    for key, values in _entries(table):
        if len(key) == 5 and key[4] in (1, 2, 3, 4):
            rows.setdefault(key[:4], [None] * 4)[key[4] - 1] = _value(values)
            continue
        if len(key) == 5:
            raise KitError("action-numbers", f"The table has the action {key[4]}. Actions are 1, 2, 3 and 4.")
        if len(key) != 4:
            raise KitError("table-shape", f"The table has the key {key}, but a state is four numbers. {SHAPES}")
        row = rows.setdefault(key, [None] * 4)
        for slot, value in _slots(values):
            row[slot] = _value(value)
    return rows


def _entries(table: Any) -> Iterator[tuple[State, Any]]:
    table = _plain(table)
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
def _flat(key: Any) -> State:
    if isinstance(key, tuple):
        return key if all(type(part) is int for part in key) else tuple(n for part in key for n in _flat(part))
    return (int(key),)


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value


def _slots(values: Any) -> Iterator[tuple[int, Any]]:
    values = _plain(values)
    if isinstance(values, Mapping):
        if not set(values) <= {1, 2, 3, 4}:
            raise KitError("action-numbers", f"The table has actions {list(values)[:5]}. Actions are 1, 2, 3 and 4.")
        return ((int(action) - 1, value) for action, value in values.items())
    if not isinstance(values, list | tuple):
        raise KitError(
            "state-values-only",
            "The table has one number for each state, and it needs one for each action. "
            "From state values V, work out reward + gamma * V[next_state] for each action, using env.look.",
        )
    if len(values) != 4:
        raise KitError("action-numbers", f"A row has {len(values)} values, not 4. Action 1 goes in slot 0.")
    return enumerate(values)


def _value(value: Any) -> float:
    try:
        number = float(value)
    except (TypeError, ValueError):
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
