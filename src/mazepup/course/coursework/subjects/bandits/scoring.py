"""The marks for a bandit function's results, and the bugs that those results prove."""

from collections.abc import Iterator, Mapping
from math import sqrt
from typing import Any

from mazepup.course.coursework.english import count
from mazepup.course.coursework.kit.errors import KitError
from mazepup.course.coursework.kit.subjects.bandits.result import late
from mazepup.course.coursework.subjects.bandits.arms import Truth
from mazepup.course.coursework.subjects.bandits.work import Ending, Work
from mazepup.course.coursework.subjects.marker import Handed, Passes, share_of

Settings = Mapping[str, Any]
Earned = tuple[float, str]  # A share of an item's marks, and why.
ERRORS = 4  # How many standard errors an estimate may be from its arm's true mean.
ONE_ARM = "No run tried more than one arm, so nothing was compared."


def _never_compares(work: Work) -> bool:
    return bool(work.runs) and all(sum(map(bool, run.pulls)) == 1 for run in work.runs)


def score_regret(work: Work, truth: Truth, passes: Passes) -> Earned:
    """How much of the gap between a pull at random and the best pull had gone by the last quarter of the steps."""
    if not (regret := work.curves.regret):
        return 0, work.why_no_curves
    if _never_compares(work):
        return 0, ONE_ARM
    steps = len(late(regret))
    each = (regret[-1] - (0, *regret)[-steps - 1]) / steps
    closed, needed = 1 - each / truth.random_gap, passes["gap_closed"]
    told = f"In the last {count(steps, 'step')}, a pull lost {each:.3g} against the best arm. "
    told += f"One at random loses {truth.random_gap:.3g}, so {max(0, closed):.0%} of that gap was closed."
    short = f" Full marks take {needed:.0%}. It explores too much, or it settles on a poor arm."
    return share_of(closed, needed), told + short * (closed < needed)


def score_estimates(work: Work, truth: Truth, settings: Settings, passes: Passes) -> Earned:
    """How often the estimate of the arm that was pulled most is as close to its mean as the noise allows."""
    if not work.runs:
        return 0, work.why_no_runs
    if _never_compares(work):
        return 0, ONE_ARM

    def is_close(run: Ending) -> bool:
        arm = run.pulls.index(pulls := max(run.pulls))
        rate = settings.get("learning_rate", 0)  # A constant rate never averages all of the noise away.
        error = truth.spreads[arm] * sqrt(max(1 / pulls, rate / (2 - rate)))
        return abs(run.answer[arm] - truth.means[arm]) <= ERRORS * error + 0.02 * truth.random_gap

    good, needed = sum(map(is_close, work.runs)), passes["close_estimates"]
    told = f"In {good:,} of {count(len(work.runs), 'run')}, the estimate of the arm that was pulled most is within "
    told += f"{ERRORS} standard errors of its true mean."
    share = share_of(good / len(work.runs), needed)
    return share, told + f" Full marks take {needed:.0%} of the runs." * (share < 1)


def score_preferences(work: Work, truth: Truth, passes: Passes) -> Earned:
    """How good the arm with the highest preference is."""
    if not work.runs:
        return 0, work.why_no_runs
    if _never_compares(work):
        return 0, ONE_ARM
    tops = [
        [gap for gap, one in zip(truth.gaps, run.answer, strict=True) if one == max(run.answer)] for run in work.runs
    ]
    gaps = [sum(tied) / len(tied) for tied in tops]
    closed, needed = 1 - sum(gaps) / len(gaps) / truth.random_gap, passes["gap_closed"]
    told = f"The best arm has the highest preference in {gaps.count(0):,} of {count(len(gaps), 'run')}. "
    told += f"Pulling each run's favourite would close {max(0, closed):.0%} of the gap from random to best."
    return share_of(closed, needed), told + f" Full marks take {needed:.0%}." * (closed < needed)


def signs_in(work: Work, handed: Handed, truth: Truth) -> Iterator[KitError]:
    """Each bug that a run proves. A setting of the student's own may stand for another method, so it stops this."""
    name, slack = handed.job.name, 1e-4 * max(-min(truth.lows), *truth.highs)
    if handed.settings.keys() != handed.job.settings.keys():
        return
    # A function may go by the skeleton's settings, whatever it is given.
    starts = [settings.get("initial", 0) for settings in (handed.settings, handed.job.settings)]
    for number, run in enumerate(work.runs, 1):
        for arm, (pulls, paid, answer) in enumerate(zip(*run, strict=True)):
            if name in ("epsilon_greedy", "ucb") and pulls and abs(answer - paid) > slack:
                told = f"In run {number}, arm {arm} paid {paid:.5g} on average. Its estimate is {answer:.5g}."
                yield KitError("wrong-estimates", f"{told} They should be the same.", "basic")
                return
            if name == "ucb" and not pulls and sum(run.pulls) >= len(run.pulls):
                yield KitError("untried-arm", f"In run {number}, arm {arm} was never pulled. Untried arms go first.")
                return
            if name == "optimistic_greedy":
                low, high = min(0, *starts, truth.lows[arm]), max(0, *starts, truth.highs[arm])
                if pulls and not low - slack <= answer <= high + slack:
                    told = f"In run {number}, arm {arm} has an estimate of {answer:.5g}. No average of its rewards"
                    yield KitError("wrong-estimates", f"{told} and its first estimate could be that.", "basic")
                    return
