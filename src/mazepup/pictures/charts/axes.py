"""A chart's axes: their ranges, and the round numbers along them."""

from collections.abc import Sequence
from math import ceil, floor, log, log2, log10
from typing import NamedTuple

from mazepup.basics.words import number

SCALES = ("linear", "log", "log2")
FAR_OUTSIDE = 1e6  # In lengths of the axis.
Limits = tuple[float | None, float | None]


class Axis(NamedTuple):
    """A range, with round numbers along it."""

    low: float
    high: float
    ticks: list[float]
    scale: str = "linear"

    def share(self, value: float) -> float:
        """Say how far along a value is, from 0 to 1."""
        if self.scale == "linear":
            share = (value - self.low) / (self.high - self.low)
        else:
            share = (log(value) - log(self.low)) / (log(self.high) - log(self.low)) if value > 0 else -FAR_OUTSIDE
        return max(-FAR_OUTSIDE, min(FAR_OUTSIDE, share))

    def label(self, value: float) -> str:
        """Write a number on this axis.

        >>> Axis(1 / 128, 4, [], "log2").label(1 / 64)
        '1/64'
        """
        if self.scale == "log2" and 1e-5 < value < 1 and log2(value).is_integer():
            return f"1/{round(1 / value)}"
        if self.scale != "linear" and not 1e-4 <= value < 1e9:
            return f"{value:.2g}".replace("e-0", "e-").replace("e+0", "e").replace("e+", "e")
        return tick_label(value)


def axis_for(values: Sequence[float], steps: int, widen: bool) -> Axis:
    """Choose round numbers for an axis. With `widen`, it also begins and ends on one.

    >>> axis_for([40, 930], steps=4, widen=True).ticks
    [0, 250, 500, 750, 1000]
    """
    low, high = min(values, default=0), max(values, default=1)
    if high - low <= 1e-9 * max(1, abs(high)):
        low, high = low - max(1, abs(low) / 10) * (low != 0), high + max(1, abs(high) / 10)
    power = 10 ** floor(log10((high - low) / steps))
    gap = next(
        power * size for size in (1, 2, 2.5, 5, 10, 20) if power * size * steps >= high - low and size * power != 2.5
    )
    if all(value == int(value) for value in values):
        gap = max(1, round(gap))
    first, last = (floor(low / gap), ceil(high / gap)) if widen else (ceil(low / gap), floor(high / gap))
    ticks: list[float] = [index * gap for index in range(first, last + 1)]
    return Axis(ticks[0], ticks[-1], ticks) if widen else Axis(low, high, ticks)


def axis_within(values: Sequence[float], limits: Limits, scale: str, steps: int, widen: bool) -> Axis:
    """Make an axis that keeps to its limits. An end whose limit is None follows the values.

    >>> axis_within([-900, -20], (-100, None), "linear", steps=4, widen=True).ticks
    [-100, -80, -60, -40, -20]
    >>> axis_within([3, 800], (None, None), "log", steps=4, widen=True).ticks
    [1, 10, 100, 1000]
    """
    low, high = limits
    inside = [each for each in values if (low is None or each > low) and (high is None or each < high)]
    ends = [limit for limit in limits if limit is not None]
    spanned = inside + ends
    if scale == "linear":
        axis = axis_for(spanned, steps + (len(ends) == 2 and widen), widen)
    else:
        axis = log_axis([each for each in spanned if each > 0], scale, steps, widen)
    low, high = axis.low if low is None else low, axis.high if high is None else high
    if low >= high:  # Everything is beyond the one limit.
        gap = max(1, abs(low)) if scale == "linear" else low / 2
        low, high = (low - gap, high) if limits[0] is None else (low, high + gap)
        return axis_within([], (low, high), scale, steps, widen)
    slack = 1e-9 * (high - low) if scale == "linear" else 1e-9 * low
    return Axis(low, high, [tick for tick in axis.ticks if low - slack <= tick <= high + slack] or [low, high], scale)


def log_axis(values: Sequence[float], scale: str, steps: int, widen: bool) -> Axis:
    """Choose powers of ten or of two. Where there would be few powers of ten, 2s and 5s go between them."""
    low, high = min(values, default=1), max(values, default=10)
    if high <= low * (1 + 1e-9):
        low, high = low / 2, high * 2
    base, power_of = (2, log2) if scale == "log2" else (10, log10)
    first, last = max(-300, floor(power_of(low))), ceil(power_of(high))
    gap = ceil((last - first) / (steps + 3))
    powers = range(first // gap * gap, last + gap, gap)
    sizes = (1, 2, 5) if base == 10 and high / low <= 100 else (1,)
    ticks: list[float] = [size * base**power for power in powers if abs(power) < 308 for size in sizes]
    if widen:
        low = max((tick for tick in ticks if tick <= low), default=low)
        high = min((tick for tick in ticks if tick >= high), default=high)
    return Axis(low, high, [tick for tick in ticks if low <= tick <= high], scale)


def tick_label(value: float) -> str:
    """Write a number on an axis.

    >>> [tick_label(value) for value in (0.25, 1000, 25000, 3e6)]
    ['0.25', '1000', '25k', '3M']
    """
    for size, letter in ((1e6, "M"), (1e3, "k")):
        if max(size, 1e4) <= abs(value) < 1e9:
            return number(value / size, 1) + letter
    return number(value, 4)
