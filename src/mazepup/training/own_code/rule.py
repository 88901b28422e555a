"""Checking an update rule that a pupil has written."""

from collections.abc import Callable
from functools import partial
from typing import Any

from mazepup.basics.errors import BadTypeError, BadValueError
from mazepup.basics.words import number, quoted
from mazepup.learning.method import Rule

SHAPE = "def my_rule(old, reward, best_next, learning_rate, gamma):"


def check_rule(rule: Any) -> None:
    """Make sure that a rule is a function of five numbers."""
    import inspect

    if not callable(rule):
        raise BadTypeError(f"rule must be a function's name, with no brackets after it. You gave {quoted(rule)}.")
    try:
        inspect.signature(rule).bind(0, 0, 0, 0, 0)
    except TypeError:
        raise BadTypeError(f"A rule takes five numbers. Begin it like this: {SHAPE}") from None
    except ValueError:
        pass  # Built-in functions do not all say what they take.


def guarded(rule: Callable[..., Any]) -> Rule:
    """Wrap a rule, so that an answer that is not a usable number never gets into the table."""
    return partial(_checked, rule)


def _checked(rule: Callable[..., Any], old: float, reward: float, future: float, rate: float, gamma: float) -> float:
    new = rule(old, reward, future, rate, gamma)
    if type(new) is not float and not hasattr(new, "__float__"):
        hint = " Does it end with return?" if new is None else ""
        raise BadTypeError(f"Your rule gave {quoted(new)}, but it must give the new value as a number.{hint}")
    if not -1e100 < new < 1e100:
        raise BadValueError(
            f"Your rule gave {quoted(new)} when old was {number(old)}. The values are growing without limit. "
            "A rule should move old only part of the way towards its target."
        )
    return float(new)
