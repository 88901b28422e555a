"""A prediction's pictures: its curves, and what it has learnt beside the truth."""

from collections.abc import Mapping, Sequence
from typing import Any

from mazepup.basics.messages import phrase
from mazepup.pictures.charts.curve import Curve
from mazepup.pictures.charts.lines import Chart
from mazepup.pictures.page.picture import Page, Picture, Words
from mazepup.pictures.page.sheet import Sheet
from mazepup.training.prediction.run import Run
from mazepup.training.prediction.showing import telling
from mazepup.training.prediction.showing.measures import ACROSS, MEASURES
from mazepup.training.prediction.values import Guesses
from mazepup.training.prediction.walks import Walks

LONG_RUN = 1000  # Past this many episodes, all that happens would be squeezed against the axis without a log scale.


def chart_of(curves: Sequence[Curve], of: str, walks: Walks, looks: Mapping[str, Any]) -> Chart:
    """One measure, as it went."""
    usual: dict[str, Any] = {"x_label": phrase(ACROSS[walks.unit]), "y_label": phrase(MEASURES[of][1])}
    if of == "value" and walks.task.exact_value is not None:
        usual["guides"] = {phrase("exact"): walks.task.exact_value}
    if "x_label" not in looks and any(curve.xs and curve.xs[-1] > LONG_RUN for curve in curves):
        usual["x_scale"] = "log"
    return Chart(curves, **usual | dict(looks))


def beside_the_truth(run: Run) -> Picture:
    """Each state's learnt value, and its exact one if that is known."""
    learnt, exact = dict(Guesses(run.learner, run.walks.starts)), run.task.exact_values()
    header = [phrase("state"), phrase("learnt"), *[phrase("exact")] * bool(exact)]
    return Sheet(header, [[str(state), value, exact.get(state)] for state, value in learnt.items()])


def portrait(run: Run, chart: Chart) -> Picture:
    """All of it."""
    told = Words(telling.verdict(run), phrase("Settings: {settings}.", settings=telling.settings_in_words(run)))
    return Page(beside_the_truth(run), *[chart] * bool(run.walks.count), told)
