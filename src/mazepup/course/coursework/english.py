"""Counting in words. Coursework is in English only, so it does without the catalogue."""

from collections.abc import Iterable


def count(amount: float, noun: str, plural: str = "") -> str:
    """Say how many there are.

    >>> count(1, "step"), count(1200, "step"), count(2, "box", "boxes"), count(4.26, "step"), count(1.0, "step")
    ('1 step', '1,200 steps', '2 boxes', '4.3 steps', '1 step')
    """
    amount = round(amount) if round(amount, 1) == round(amount) else round(amount, 1)
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"


def span(amounts: Iterable[float]) -> str:
    """From the least to the most, in words.

    >>> span([21, 21]), span([1200, 975])
    ('21', '975 to 1,200')
    """
    ordered = sorted(amounts)
    return " to ".join(f"{amount:,g}" for amount in dict.fromkeys([ordered[0], ordered[-1]]))
