"""Checking an update rule that a pupil has written."""

from collections.abc import Callable
from functools import partial
from typing import Any

from mazepup.basics.errors import BadTypeError, BadValueError
from mazepup.basics.messages import phrase
from mazepup.basics.words import number, quoted, sentences
from mazepup.learning.method import Rule

SHAPE = "def my_rule(old, reward, best_next, learning_rate, gamma):"


def check_rule(rule: Any) -> None:
    """Make sure that a rule is a function of five numbers."""
    import inspect

    if not callable(rule):
        raise BadTypeError(
            phrase("rule must be a function's name, with no brackets after it. You gave {rule}.", rule=quoted(rule))
        )
    try:
        inspect.signature(rule).bind(0, 0, 0, 0, 0)
    except TypeError:
        raise BadTypeError(phrase("A rule takes five numbers. Begin it like this: {shape}", shape=SHAPE)) from None
    except ValueError:
        pass  # Built-in functions do not all say what they take.


def guarded(rule: Callable[..., Any]) -> Rule:
    """Wrap a rule, so that an answer that is not a usable number never gets into the table."""
    return partial(_checked, rule)


def _checked(rule: Callable[..., Any], old: float, reward: float, future: float, rate: float, gamma: float) -> float:
    new = rule(old, reward, future, rate, gamma)
    if type(new) is not float and not hasattr(new, "__float__"):
        problem = phrase("Your rule gave {new}, but it must give the new value as a number.", new=quoted(new))
        raise BadTypeError(sentences(problem, phrase("Does it end with return?") if new is None else ""))
    if not -1e100 < new < 1e100:
        raise BadValueError(
            phrase(
                "Your rule gave {new} when old was {old}. The values are growing without limit. A rule should "
                "move old only part of the way towards its target.",
                new=quoted(new),
                old=number(old),
            )
        )
    return float(new)
