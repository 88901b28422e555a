"""Reads and checks what a user gives to a chart."""

from collections.abc import Iterable, Mapping
from math import nan
from typing import Any

from mazepup.basics.errors import BadTypeError, BadValueError
from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_number, check_word
from mazepup.basics.words import quoted
from mazepup.pictures.charts.axes import Limits
from mazepup.pictures.charts.curve import Curve

LOOKS = ("line", "dots", "points", "steps")


def curves_in(given: Any) -> list[Curve]:
    """Read a curve, a list of curves, a list of numbers, or a dictionary that names any of those lines.

    >>> curves_in({"by episode": [5, 3], "by x": {0.1: 7, 0.2: 9}, "paired": ([1, 4], [2, 8])})[1].at(0.2)
    9.0
    """
    if isinstance(given, Mapping) and not _are_numbers(given.values()):
        return [_curve(line)._replace(name=str(name)) for name, line in given.items()]
    if isinstance(given, Curve | Mapping | str) or not isinstance(given, Iterable):
        return [_curve(given)]
    lines = list(given)
    return [_curve(lines)] if _are_numbers(lines) else [_curve(line) for line in lines]


def _are_numbers(values: Iterable[Any]) -> bool:
    return any(hasattr(each, "__float__") and not getattr(each, "shape", None) for each in values)


def _curve(line: Any) -> Curve:
    if isinstance(line, Curve):
        check_word("look", line.look, LOOKS)
        return line
    if isinstance(line, Mapping):
        xs, ys = _numbers(line.keys()), _numbers(line.values())
    elif isinstance(line, tuple) and len(line) == 2 and not _are_numbers(line):
        xs, ys = map(_numbers, line)
    else:
        ys = _numbers(line)
        return Curve("", range(1, len(ys) + 1), ys)
    if len(xs) != len(ys):
        raise BadValueError(
            phrase("A line needs one y for each x. This has {xs} xs and {ys} ys.", xs=len(xs), ys=len(ys))
        )
    return Curve("", xs, ys)


def _numbers(values: Any) -> list[float]:
    try:
        return [nan if each is None else each.__float__() for each in values]
    except (TypeError, AttributeError, OverflowError):
        raise BadTypeError(
            phrase(
                'A line is a list of numbers, not {value}. Type something like Chart({{"steps": [9, 5, 4]}}).',
                value=quoted(values),
            )
        ) from None


def check_limits(name: str, limits: Any, scale: str) -> Limits:
    """Make sure of the two ends of an axis. Either may be None."""
    if limits is None:
        return None, None
    if not isinstance(limits, tuple | list) or len(limits) != 2:
        raise BadTypeError(
            phrase("{name} must be two numbers, like (0, 100), not {value}.", name=name, value=quoted(limits))
        )
    low, high = (None if end is None else check_number(name, end, -1e15, 1e15) for end in limits)
    if low is not None and high is not None and low >= high:
        raise BadValueError(phrase("In {name}, put the lower number first, and make the other higher.", name=name))
    if scale != "linear" and any(end is not None and end <= 0 for end in (low, high)):
        raise BadValueError(phrase("A log scale has only numbers above 0. Make {name} higher.", name=name))
    return low, high
