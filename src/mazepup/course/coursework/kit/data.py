"""Plain data: numbers, words, lists, tuples and dictionaries. Only that passes to and from your functions."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from math import isfinite
from typing import Any

from .errors import KitError

SIMPLE = frozenset({int, float, str, bool, type(None)})
BIGGEST = 1e15


def plain(value: Any) -> Any:
    """A copy, with NumPy's arrays and numbers turned into Python's.

    >>> plain({(1, 2): range(2)})
    {(1, 2): [0, 1]}
    """
    if type(value) in SIMPLE:
        return value
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if isinstance(value, Mapping):
        return {plain(key): plain(item) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, str):
        items = [item if type(item) in SIMPLE else plain(item) for item in value]
        return tuple(items) if isinstance(value, tuple) else items
    if hasattr(value, "__float__"):
        return int(value) if isinstance(value, int) else float(value)
    raise KitError("result-shape", f"It gave a {type(value).__name__}. Give numbers, lists, dictionaries or arrays.")


def to_json(value: Any) -> Any:
    """Plain data, in a form that JSON can hold. JSON itself has no tuples, and only words as keys.

    >>> from_json(to_json({(1, 2): [3.5]}))
    {(1, 2): [3.5]}
    """
    if type(value) in SIMPLE:
        return value
    if isinstance(value, dict):
        return {"pairs": [[to_json(key), to_json(item)] for key, item in value.items()]}
    items = [item if type(item) in SIMPLE else to_json(item) for item in value]
    return {"tuple": items} if isinstance(value, tuple) else items


def from_json(value: Any) -> Any:
    """The opposite of `to_json`."""
    if type(value) in SIMPLE:
        return value
    if isinstance(value, list):
        return [item if type(item) in SIMPLE else from_json(item) for item in value]
    if "tuple" in value:
        return tuple(from_json(value["tuple"]))
    return {from_json(key): from_json(item) for key, item in value["pairs"]}


def as_state(value: Any) -> Any:
    """A state, with a tuple for each list in it."""
    return tuple(map(as_state, value)) if type(value) in (list, tuple) else value


def as_number(value: Any, holder: str, if_huge: str = "") -> float:
    """One of the numbers that a function gave back. `holder` says where it was, such as "The table"."""
    if not isinstance(value, int | float):
        raise KitError("result-shape", f"{holder} holds {value!r:.40}, which is not a number.")
    if not abs(value) <= BIGGEST or not isfinite(value):
        raise KitError("values-blow-up", f"{holder} holds {value!r:.20}. {if_huge}".strip(), "basic")
    return float(value)


def shown(values: Iterable[float | None]) -> str:
    """Write some numbers for a message.

    >>> shown([1 / 3, None, -2.0])
    '0.333, nothing, -2'
    """
    return ", ".join("nothing" if value is None else f"{value:.3g}" for value in values)


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    """The text of a CSV file."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()
