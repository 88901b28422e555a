"""What lets NumPy and pandas take the numbers out of a result. Neither is imported until it asks."""

import struct
from collections.abc import Iterable, Mapping, Sequence
from math import nan
from typing import Any

MOST_NUMBERED_LINES = 1_000_000


class Numbers:
    """For a dictionary of numbers. NumPy and pandas would otherwise take its keys."""

    __slots__ = ()

    def _numbers(self) -> Sequence[object]:
        assert isinstance(self, Mapping)
        return list(self.values())

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy

        if copy is False:
            raise ValueError("These numbers can only be given as a copy.")
        return numpy.array(self._numbers(), dtype)


def lines_for(states: Iterable[Any], state_count: int = 0) -> Sequence[Any]:
    """The state on each line of an array. Numbered states keep their numbers, so that `array[state]` is right.

    >>> lines_for([3, 1]), lines_for(["warm", "cool"])
    (range(0, 4), ['cool', 'warm'])
    """
    listed = list(states)
    if listed and all(type(state) is int and state >= 0 for state in listed):
        lines = max(max(listed) + 1, state_count)
        if lines <= MOST_NUMBERED_LINES:
            return range(lines)
    try:
        return sorted(listed)
    except TypeError:  # States of mixed kinds have no order.
        return listed


class StateNumbers(Numbers):
    """For a number for each state. They are in the order of a table's rows."""

    __slots__ = ()

    def _numbers(self) -> Sequence[object]:
        assert isinstance(self, Mapping)
        return [self[state] if state in self else nan for state in lines_for(self)]  # noqa: SIM401


class StateValues(StateNumbers, dict[Any, float]):
    """A plain dictionary of them."""


def grid_of(rows: Iterable[Mapping[Any, float]], columns: Iterable[Any] = ()) -> list[list[float]]:
    """Line up rows under these columns, and then under any others that they have.

    >>> grid_of([{"up": 1}, {"down": 2, "up": 3}], ["down"])
    [[nan, 1], [2, 3]]
    """
    plain = [dict(row) for row in rows]
    names = dict.fromkeys([*columns, *(name for row in plain for name in row)])
    return [[row.get(name, nan) for name in names] for row in plain]


def numbers_in(records: Iterable[Mapping[str, Any]]) -> dict[str, object]:
    """The columns that hold no words, as NumPy's `__array_interface__` describes an array."""
    rows = list(records)
    names = [
        name
        for name in (rows[0] if rows else ())
        if all(row.get(name) is None or hasattr(row[name], "__float__") for row in rows)
    ]
    cells = [nan if row.get(name) is None else row[name] for row in rows for name in names]
    data = bytearray(struct.pack(f"<{len(cells)}d", *cells))
    return {"version": 3, "shape": (len(rows), len(names)), "typestr": "<f8", "data": data}
