"""Reads and checks what a user gives to a chart."""

from collections.abc import Iterable, Mapping
from math import inf, isfinite, nan
from typing import Any

from mazepup.basics.errors import BadTypeError, BadValueError
from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_number, check_word
from mazepup.basics.words import listing, quoted, sentences
from mazepup.pictures.charts.axes import Limits
from mazepup.pictures.charts.curve import Curve

LOOKS = ("line", "dots", "points", "steps")
OPTIONS = ("x_label", "y_label", "x_limits", "y_limits", "x_scale", "y_scale", "title", "caption", "guides", "size")


def curves_in(given: Any) -> list[Curve]:
    """Read a curve, a list of curves, a list of numbers, or a dictionary that names any of those lines.

    >>> curves_in({"by episode": [5, 3], "by x": {0.1: 7, 0.2: 9}, "paired": ([1, 4], [2, 8])})[1].at(0.2)
    9.0
    """
    if isinstance(given, Mapping) and not _are_numbers(given.values()):
        return [_curve(line)._replace(name=str(name)) for name, line in given.items()]
    if isinstance(given, Curve | Mapping | str) or _is_a_pair(given) or not isinstance(given, Iterable):
        return [_curve(given)]
    lines = list(given)
    return [_curve(lines)] if _are_numbers(lines) else [_curve(line) for line in lines]


def _are_numbers(values: Iterable[Any]) -> bool:
    return any(hasattr(each, "__float__") and not getattr(each, "shape", None) for each in values)


def _is_a_pair(given: Any) -> bool:
    """Whether it is `(xs, ys)`."""
    return isinstance(given, tuple) and len(given) == 2 and not (isinstance(given[0], Curve) or _are_numbers(given))


def _curve(line: Any) -> Curve:
    if isinstance(line, Curve):
        check_word("look", line.look, LOOKS)
        return line
    if isinstance(line, Mapping):
        xs, ys = _numbers(line.keys()), _numbers(line.values())
    elif _is_a_pair(line):
        xs, ys = map(_numbers, line)
    else:
        ys = _numbers(line)
        return Curve("", range(1, len(ys) + 1), ys)
    if len(xs) != len(ys):
        raise BadValueError(
            phrase("A line needs one y for each x. This has {xs} xs and {ys} ys.", xs=len(xs), ys=len(ys))
        )
    order = sorted(range(len(xs)), key=xs.__getitem__)
    return Curve("", [xs[place] for place in order], [ys[place] for place in order])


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


def levels_in(guides: Any) -> list[tuple[str, float]]:
    """Read guides: a dictionary from each one's label to its height, or such pairs. Endless ones are left out."""
    try:
        pairs = [(str(label), y) for label, y in (guides.items() if isinstance(guides, Mapping) else guides)]
    except (TypeError, ValueError):
        problem = phrase("guides must be a dictionary, like {example}.", example={"best": 13})
        raise BadTypeError(problem) from None
    return [(label, check_number(label, y, -inf, inf)) for label, y in pairs if not _are_numbers([y]) or isfinite(y)]


def refuse_options(mistaken: Mapping[str, object]) -> None:
    """Answer an option that a chart does not have, such as one of Matplotlib's."""
    for name in mistaken:
        near = [option for option in OPTIONS if option.replace("_", "").startswith(name.replace("_", "").lower())]
        problem = phrase("A chart has no option {name!r}.", name=name)
        raise BadTypeError(sentences(problem, phrase("Type {choices}.", choices=listing(near or OPTIONS, "or"))))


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
