"""The plots of one bandit function's results, for a student's page."""

from collections.abc import Iterator, Sequence

from mazepup.basics.words import listing
from mazepup.course.coursework.english import count
from mazepup.course.coursework.subjects.bandits.arms import Truth
from mazepup.course.coursework.subjects.bandits.work import Work
from mazepup.course.coursework.subjects.marker import Handed
from mazepup.pictures.charts.arms import Arm, Arms
from mazepup.pictures.charts.lines import Chart
from mazepup.pictures.page.picture import Picture, Words
from mazepup.training.report.paper import HALF_CHART, Heading, in_pairs

POINTS = 50


def _smoothed(curve: Sequence[float], scale: float = 1) -> tuple[list[float], list[float]]:
    """The average of each stretch of a curve, at the middle of that stretch."""
    width = max(1, len(curve) // POINTS)
    stretches = [(at, curve[at : at + width]) for at in range(0, len(curve), width)]
    return [at + (len(one) + 1) / 2 for at, one in stretches], [scale * sum(one) / len(one) for _, one in stretches]


def pictures(work: Work, handed: Handed, truth: Truth) -> Iterator[Picture]:
    """Its three curves, and where its first run ended."""
    reward, best, regret = work.curves
    drawn: list[Picture] = []
    if regret:
        levels = {"best arm": max(truth.means)}
        drawn += [
            Chart({"reward": _smoothed(reward)}, "step", "reward", levels, size=HALF_CHART),
            Chart({"best": _smoothed(best, 100)}, "step", "% best arm", size=HALF_CHART, y_limits=(0, 100)),
            Chart({"regret": _smoothed(regret)}, "step", "regret so far", size=HALF_CHART, y_limits=(0, None)),
        ]
    if work.runs:
        first, prefers = work.runs[0], "baseline" in handed.job.settings
        arms = [
            Arm(str(arm + 1), None if prefers else mean, answer, int(pulls))
            for arm, (mean, answer, pulls) in enumerate(zip(truth.means, first.answer, first.pulls, strict=True))
        ]
        drawn.append(Arms(arms, size=(420, 220), prefers=prefers))
    if drawn:
        settings = [f"{name:.30} {value!s:.30}" for name, value in list(handed.settings.items())[:12]]
        told = f" Each point of a curve is an average over {count(len(regret) // POINTS or 1, 'step')}." * bool(regret)
        told += " The bars show the end of the first run, with the arms numbered from 1." * bool(work.runs)
        yield from (Heading(handed.job.name), Words(f"Settings: {listing(settings)}.{told}"), *in_pairs(drawn))
