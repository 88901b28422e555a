"""Measurements of features and of curves, for agents and predictions alike."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import accumulate
from math import fsum, sqrt
from typing import NamedTuple, TypeVar

from mazepup.basics.messages import phrase
from mazepup.basics.words import number, sentences
from mazepup.learning.approximation.encoders import Encoded

Key = TypeVar("Key", bound=Hashable)
LARGE, LOPSIDED = 10, 10  # An input is too large past this, and so is the ratio of two inputs' sizes.
FEW_INPUTS = 16  # Among more, some may be meant to stay small.
LEAST_WINDOW = 10  # Episodes.


def alike(features: Mapping[Key, Encoded]) -> list[list[Key]]:
    """Sort states into groups, each with the very same features.

    >>> alike({"a": ([0], [1.0]), "b": ([1], [1.0]), "c": ([0, 1], [1.0, 0.0])})
    [['a', 'c'], ['b']]
    """
    groups: dict[frozenset[tuple[int, float]], list[Key]] = {}
    for state, (sources, signals) in features.items():
        groups.setdefault(frozenset(pair for pair in zip(sources, signals, strict=True) if pair[1]), []).append(state)
    return list(groups.values())


def badly_scaled(features: Iterable[Encoded]) -> str:
    """Say how the inputs' sizes are amiss, if they are.

    >>> badly_scaled([([0, 1], [0.5, -1.0]), ([0, 1], [-0.8, 0.2])])
    ''
    """
    sizes: dict[int, float] = {}
    for sources, signals in features:
        for source, signal in zip(sources, signals, strict=True):
            if signal:
                sizes[source] = max(sizes.get(source, 0.0), abs(signal))
    if not sizes:
        return ""
    big, small = max(sizes, key=sizes.__getitem__), min(sizes, key=sizes.__getitem__)
    reaches = phrase("Input {place} reaches a size of {size}.", place=big + 1, size=number(sizes[big], 3))
    if len(sizes) <= FEW_INPUTS and sizes[big] > LOPSIDED * sizes[small]:
        only = phrase("Input {place} reaches only {size}.", place=small + 1, size=number(sizes[small], 5))
        why = phrase("One learning rate cannot suit both, so the small one is hardly used.")
    elif sizes[big] > LARGE:
        only, why = "", phrase("With an input so large, a small change to one weight is a great change to the output.")
    else:
        return ""
    return sentences(reaches, only, why, phrase("Divide each input by its size, so that it stays from -1 to 1."))


class Fall(NamedTuple):
    """The mean reward of the best stretch of episodes, which ended at one of them, and its mean reward now."""

    best: float
    ended_at: int
    latest: float
    episodes: int


def fall_in(rewards: Sequence[float], tested: float | None = None) -> Fall | None:
    """A curve's fall from its best, if that has undone a third of its rise and is more than luck.

    A test may say how it does now.

    >>> fall_in([0] * 10 + [9] * 10 + [3] * 10), fall_in([0] * 10 + [9] * 10 + [8] * 10)
    (Fall(best=9.0, ended_at=20, latest=3.0, episodes=10), None)
    """
    size = max(LEAST_WINDOW, len(rewards) // 20)
    if len(rewards) < 3 * size:
        return None
    totals = list(accumulate(rewards, initial=0.0))
    means = {end: (totals[end] - totals[end - size]) / size for end in range(size, len(totals))}
    peak = max(means, key=means.__getitem__)
    best, latest = means[peak], means[len(rewards)] if tested is None else tested
    squares = fsum((each - means[end]) ** 2 for end in (peak, len(rewards)) for each in rewards[end - size : end])
    luck = 5 * sqrt(squares / size / (size - 1))  # Standard errors. The best of many stretches is a lucky one.
    rise = best - means[size]
    return Fall(best, peak, latest, size) if rise > luck and best - latest > max(luck, rise / 3) else None
