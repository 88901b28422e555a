"""A prediction's pictures: its curves, and what it has learnt beside the truth."""

from collections.abc import Mapping, Sequence
from math import isfinite
from typing import TYPE_CHECKING, Any

from mazepup.basics.messages import phrase
from mazepup.basics.scene import Findings
from mazepup.basics.world_info import scene_of
from mazepup.pictures.charts.curve import Curve
from mazepup.pictures.charts.lines import Chart
from mazepup.pictures.grid import MOST_SQUARES, findings_grid
from mazepup.pictures.page.panels import Panels
from mazepup.pictures.page.picture import Line, Page, Picture, Words
from mazepup.pictures.values.diagram import findings_sheet
from mazepup.training.prediction.run import Run
from mazepup.training.prediction.showing import telling
from mazepup.training.prediction.showing.measures import ACROSS, MEASURES
from mazepup.training.prediction.values import Guesses
from mazepup.training.prediction.walks import Walks
from mazepup.training.results.findings import WIDEST_PRINTED
from mazepup.worlds.textbook.valued import value_chart

if TYPE_CHECKING:
    from mazepup.training.diagnosis import Diagnosis

LONG_RUN = 1000  # Past this many episodes, all that happens would be squeezed against the axis without a log scale.


def chart_of(curves: Sequence[Curve], of: str, walks: Walks, looks: Mapping[str, Any]) -> Chart:
    """One measure, as it went."""
    usual: dict[str, Any] = {"x_label": phrase(ACROSS[walks.unit]), "y_label": phrase(MEASURES[of][1])}
    if of == "value" and walks.task.exact_value is not None:
        usual["guides"] = {phrase("exact"): walks.task.exact_value}
    if "x_label" not in looks and any(curve.xs and curve.xs[-1] > LONG_RUN for curve in curves):
        usual["x_scale"] = "log"
    if of != "value" and not looks.get("y_scale", "").startswith("log"):
        usual["y_limits"] = 0, None
    chart = Chart(curves, **usual | dict(looks))
    if chart.y_limits and (top := chart.y_limits[1]) is not None:
        return Chart([_with_no_band_above(top, curve) for curve in curves], **usual | dict(looks))
    return chart


def _with_no_band_above(top: float, curve: Curve) -> Curve:
    """Where a run has blown up, the line leaves the chart, but its huge band would cover all the others."""
    if curve.low is None:
        return curve
    return curve._replace(low=[y if y > top else low for y, low in zip(curve.ys, curve.low, strict=True)])


def beside_the_truth(run: Run) -> Picture:
    """Each state's learnt value and its exact one, if that is known, in the way that suits the world."""
    guesses, exact, draw = (
        Guesses(run.learner, run.walks.starts),
        run.task.exact_values(),
        run.task.info.findings_picture,
    )
    if not exact:
        return guesses.picture()
    both = Findings(dict(guesses), exact=exact)
    numbers = [value for value in (*both.values.values(), *exact.values()) if isfinite(value)] or [0.0]
    limits = min(numbers), max(numbers)  # So that a colour means the same in both.
    pair = {phrase("Learnt"): Findings(both.values, limits=limits), phrase("Exact"): Findings(exact, limits=limits)}
    if draw and all(type(state) is int for state in exact):
        return value_chart(both, phrase("state"), "dots" if len(exact) < 30 else "line")
    if draw:
        return Panels({title: draw(findings) for title, findings in pair.items()})
    if (scene := scene_of(run.task.world)) is None or scene.states is not None or len(exact) > MOST_SQUARES:
        return findings_sheet(both)
    grids = {title: findings_grid(scene, findings, "") for title, findings in pair.items()}
    return WideGrids(grids, findings_sheet(both)) if grids[phrase("Exact")].columns > WIDEST_PRINTED else Panels(grids)


class WideGrids(Panels):
    """Grids that have no room for their numbers in a terminal. There, a sheet takes their place."""

    def __init__(self, grids: Mapping[str, Picture], sheet: Picture) -> None:
        super().__init__(grids)
        self.sheet = sheet

    def parts(self) -> list[Line]:
        return self.sheet.parts()


def why_not_near(run: Run, diagnosis: "Diagnosis") -> list[Picture]:
    """What a diagnosis adds to the verdict, if anything."""
    if not run.task.model or run.is_near or run.has_diverged:
        return []
    return [Words(diagnosis.headline) if diagnosis.cause == "too-little-training" else diagnosis.picture()]


def portrait(run: Run, chart: Chart) -> Picture:
    """All of it."""
    told = Words(telling.verdict(run), phrase("Settings: {settings}.", settings=telling.settings_in_words(run)))
    return Page(beside_the_truth(run), *[chart] * bool(run.walks.count), told)
