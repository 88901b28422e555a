"""Means with their 95% confidence intervals. SciPy is loaded only when an interval is wanted."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, variance
from typing import NamedTuple

from mazepup.basics.computer import missing_extra
from mazepup.basics.messages import phrase

CONFIDENCE = 0.95


class Estimate(NamedTuple):
    """A mean. One pupil gives no interval, and nor do pupils who all have the same number."""

    mean: float
    interval: tuple[float, float] | None = None


def _around(mean: float, error: float, freedom: float) -> Estimate:
    try:
        from scipy.special import stdtrit  # Student's t quantile. scipy.stats has it too, but is slow to load.
    except ImportError as missing:
        raise missing_extra(phrase("The report"), "class") from missing
    reach = error * float(stdtrit(freedom, (1 + CONFIDENCE) / 2))
    return Estimate(mean, (mean - reach, mean + reach))


def estimate(values: Sequence[float]) -> Estimate | None:
    """Student's t interval for a mean."""
    if len(set(values)) < 2:
        return Estimate(values[0]) if values else None
    return _around(fmean(values), sqrt(variance(values) / len(values)), len(values) - 1)


def difference(first: Sequence[float], second: Sequence[float]) -> Estimate | None:
    """Welch's interval for the first mean minus the second. It does not assume that the groups are equally spread."""
    if not first or not second:
        return None
    gap = fmean(first) - fmean(second)
    if not _have_spread(first, second):
        return Estimate(gap)
    shares = [(variance(group) / len(group), len(group) - 1) for group in (first, second)]
    total = sum(share for share, _ in shares)
    return _around(gap, sqrt(total), total**2 / sum(share**2 / freedom for share, freedom in shares))


def cohens_d(first: Sequence[float], second: Sequence[float]) -> float | None:
    """The difference in means, over the pooled sample deviation."""
    if not _have_spread(first, second):
        return None
    squares = sum((len(group) - 1) * variance(group) for group in (first, second))
    return (fmean(first) - fmean(second)) / sqrt(squares / (len(first) + len(second) - 2))


def _have_spread(first: Sequence[float], second: Sequence[float]) -> bool:
    return min(len(first), len(second)) > 1 and max(len(set(first)), len(set(second))) > 1
