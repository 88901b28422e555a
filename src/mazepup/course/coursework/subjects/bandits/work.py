"""One bandit function's two files, read as numbers and checked against each other and the machine."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from math import isclose, log, sqrt
from typing import NamedTuple

from mazepup.basics.errors import BadValueError
from mazepup.course.coursework.kit.subjects.bandits import Method
from mazepup.course.coursework.kit.subjects.bandits.result import ARM_COLUMNS, CURVE_COLUMNS
from mazepup.course.coursework.subjects.bandits.arms import Truth
from mazepup.course.coursework.subjects.marker import Handed, columns_of, numbers_in

NEVER = 1e-9  # An honest result is called impossible less often than this.


class Curves(NamedTuple):
    """A number for each step, averaged over the runs."""

    reward: Sequence[float] = ()
    best_arm_share: Sequence[float] = ()
    regret: Sequence[float] = ()


class Ending(NamedTuple):
    """Where one run ended. For each arm: its pulls, what they paid on average, and the function's own number."""

    pulls: Sequence[float]
    paid: Sequence[float]
    answer: Sequence[float]


class Work(NamedTuple):
    """What could be read and believed. Each `why` says what is wrong with a part that is empty."""

    curves: Curves
    runs: Sequence[Ending]
    why_no_curves: str
    why_no_runs: str


def read_work(handed: Handed, method: Method, truth: Truth) -> Work:
    """Read both files. One that could not have come from this machine counts as missing."""
    curve_file, arms_file = method.files
    curves = handed.read(curve_file, CURVE_COLUMNS, _read_curves, Curves())
    runs = handed.read(arms_file, (*ARM_COLUMNS, method.noun), partial(_read_runs, len(truth.means)), list[Ending]())
    about_runs = _doubt_runs(runs, truth) if runs else "is missing, empty or damaged"
    about_curves = _doubt_curves(curves, truth) if curves.regret else "is missing, empty or damaged"
    if not about_curves and runs and not _agree(curves, runs, truth):
        about_curves = "does not add up to the same totals as the other file"
        about_runs = about_runs or about_curves
    return Work(
        Curves() if about_curves else curves,
        [] if about_runs else runs,
        f"{curve_file} {about_curves}.",
        f"{arms_file} {about_runs}.",
    )


def _numbers(rows: Iterator[list[str]], width: int) -> list[list[float]]:
    columns: list[list[float]] = [[] for _ in range(width)]
    for some in columns_of(rows):
        for column, cells in zip(columns, some, strict=True):
            column += numbers_in(cells)
    return columns


def _read_curves(rows: Iterator[list[str]]) -> Curves:
    steps, *curves = _numbers(rows, len(CURVE_COLUMNS))
    if steps != list(range(1, len(steps) + 1)):
        raise BadValueError("its steps do not go 1, 2, 3 and so on")
    return Curves(*curves)


def _read_runs(arms: int, rows: Iterator[list[str]]) -> list[Ending]:
    # An arm that was never pulled has no average.
    rows = ([*row[:3], "0", *row[4:]] if row[2:4] == ["0", ""] else row for row in rows)
    _, numbers, *columns = _numbers(rows, len(ARM_COLUMNS) + 1)
    if numbers != list(range(arms)) * (len(numbers) // arms):
        raise BadValueError(f"each run should list the arms from 0 to {arms - 1}")
    if any(pulls < 0 or pulls % 1 for pulls in columns[0]):
        raise BadValueError("its pulls are not all whole numbers")
    return [Ending(*(column[at : at + arms] for column in columns)) for at in range(0, len(numbers), arms)]


def _could_stray(by: float, pulls: float, spread: float, width: float, size: float) -> bool:
    """Whether so many rewards could average this far from their mean. This is Bernstein's inequality."""
    rarity = log(2 / NEVER)
    return abs(by) <= spread * sqrt(2 * rarity / pulls) + 2 * width * rarity / (3 * pulls) + 1e-8 * size


def _doubt_runs(runs: Sequence[Ending], truth: Truth) -> str:
    if len({sum(run.pulls) for run in runs}) > 1 or not sum(runs[0].pulls):
        return "does not have the same number of pulls in every run"
    for arm, (mean, _, spread, low, high) in enumerate(zip(*truth, strict=True)):
        if pulls := sum(run.pulls[arm] for run in runs):
            paid = sum(run.pulls[arm] * run.paid[arm] for run in runs) / pulls
            if not _could_stray(paid - mean, pulls, spread, high - low, max(-low, high)):
                return f"says that arm {arm} paid {paid:.4g} over {pulls:,.0f} pulls, but here it averages {mean:.4g}"
    return ""


def _doubt_curves(curves: Curves, truth: Truth) -> str:
    least, most = min((gap for gap in truth.gaps if gap), default=0), max(truth.gaps)
    slack, steps = 1e-8 * (abs(curves.regret[-1]) + most), len(curves.regret)
    for (before, after), share in zip(pairwise([0, *curves.regret]), curves.best_arm_share, strict=True):
        if not (0 <= share <= 1 and (1 - share) * least - slack <= after - before <= (1 - share) * most + slack):
            return "has a regret that does not fit its share of best pulls on this machine"
    stray = (sum(curves.reward) + curves.regret[-1]) / steps - max(truth.means)
    low, high = min(truth.lows), max(truth.highs)
    if not _could_stray(stray, steps, max(truth.spreads), high - low, max(-low, high)):
        return "has rewards that do not fit its regret on this machine"
    return ""


def _agree(curves: Curves, runs: Sequence[Ending], truth: Truth) -> bool:
    """Whether both files give the same number of pulls, the same reward and the same regret."""
    regret = sum(pulls * gap for run in runs for pulls, gap in zip(run.pulls, truth.gaps, strict=True))
    reward = sum(pulls * paid for run in runs for pulls, paid in zip(run.pulls, run.paid, strict=True))
    slack = 1e-7 * len(curves.regret) * max(-min(truth.lows), *truth.highs)
    return (
        sum(runs[0].pulls) == len(curves.regret)
        and isclose(regret / len(runs), curves.regret[-1], abs_tol=slack)
        and isclose(reward / len(runs), sum(curves.reward), abs_tol=slack)
    )
