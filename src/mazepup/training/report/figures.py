"""The figures of a report. They are drawn from plain data, so a marker's pages use them too."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from math import ceil
from typing import Any

from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.scene import Cell, Scene
from mazepup.basics.words import sentences
from mazepup.basics.world import Action, State
from mazepup.basics.world_info import info_of, scene_of
from mazepup.learning.codes import STOPPED_BY
from mazepup.pictures.charts.curve import Curve
from mazepup.pictures.charts.lines import Chart, Guide
from mazepup.pictures.grid import GridPicture, Mark
from mazepup.pictures.page.sheet import Sheet
from mazepup.training.compare.tally import Tally
from mazepup.training.endings import ending_name
from mazepup.training.replay.timeline import ValuesOverTime
from mazepup.training.report.paper import HALF_CHART, WIDE_CHART
from mazepup.training.results.history import History
from mazepup.training.results.route import cells_of

PHASES, MOST_LINES, MOST_POINTS, MOST_TABLE_ROWS = 4, 6, 80, 20
BOX_ENDINGS = {"goal": deferred("deliveries"), "hazard": deferred("falls"), "step limit": deferred("time-outs")}
RowOf = Callable[[State], Mapping[Action, float]]
IsTried = Callable[[State, Action], bool]


def has_box(world: Any) -> bool:
    """Whether a state is the agent's square and a box's."""
    return info_of(world).box_pushing is not None


def spread(items: Sequence[Any], most: int) -> list[Any]:
    """Pick a few, evenly from the first to the last.

    >>> spread(range(10), 4)
    [0, 3, 6, 9]
    """
    if len(items) <= most:
        return list(items)
    return [items[round(place * (len(items) - 1) / (most - 1))] for place in range(most)]


def _axis(unit: str) -> str:
    return phrase("sweep") if unit == "sweep" else phrase("episode")


def reward_chart(histories: Sequence[History], best: float | None, unit: str, from_start: bool) -> Chart:
    """Reward against episodes: the first run's, and the mean of all if there are several."""
    series = [Tally.of_histories("reward", histories[:1], MOST_POINTS).curve(phrase("this run"), "mean", "none")]
    if (stretch := int(series[0].xs[0])) <= 1:
        caption = phrase("A point for each sweep.") if unit == "sweep" else phrase("A point for each episode.")
    elif unit == "sweep":
        caption = plural("Each point is the mean of {n} sweep.", "Each point is the mean of {n} sweeps.", stretch)
    else:
        caption = plural("Each point is the mean of {n} episode.", "Each point is the mean of {n} episodes.", stretch)
    if len(histories) > 1:
        name = plural("mean of {n} seed", "mean of {n} seeds", len(histories))
        series.insert(0, Tally.of_histories("reward", histories, MOST_POINTS).curve(name, "mean", "runs"))
        caption = sentences(caption, phrase("The band holds the middle 80% of the runs."))
    if not from_start:
        best, caption = None, sentences(caption, phrase("Episodes began all over the map, not at the start."))
    guides = [] if best is None else [Guide(phrase("best"), best)]
    return Chart(series, _axis(unit), phrase("reward"), guides, caption, WIDE_CHART)


def endings_sheet(world: Any, history: History, unit: str) -> Sheet:
    """How episodes ended, in equal parts of the training."""
    names = {way: phrase(name) for way, name in BOX_ENDINGS.items() if has_box(world)}
    named = {code: names.get(way) or ending_name(world, way) for code, way in enumerate(STOPPED_BY) if way}
    ways = list(dict.fromkeys([*names.values(), *(named[code] for code in sorted(set(history.endings)))]))
    size, rows = ceil(len(history) / PHASES), []
    for first in range(0, len(history), size):
        ended = Counter(named[code] for code in history.endings[first : first + size])
        span = phrase("{first:,} to {last:,}", first=first + 1, last=first + ended.total())
        rows.append([span, *(ended[way] for way in ways)])
    return Sheet([phrase("sweeps") if unit == "sweep" else phrase("episodes"), *ways], rows)


def action_values_chart(values: ValuesOverTime, unit: str, *, has_values: bool = True) -> Chart:
    """Q over time, or else preferences, for one state."""
    actions = sorted(values.values, key=lambda action: -values.values[action][-1])[:MOST_LINES]
    series = [Curve(str(action), values.episodes, ys) for action, ys in values.values.items() if action in actions]
    state = f"{values.state!s:.60}"
    if not has_values:
        caption = phrase("Preferences in state {state}.", state=state)
        return Chart(series, _axis(unit), phrase("preference"), caption=caption, size=HALF_CHART)
    caption = phrase("Q in state {state}.", state=state)
    if len(values.values) > MOST_LINES:
        caption = phrase("Q in state {state}, for its {most} best actions.", state=state, most=MOST_LINES)
    return Chart(series, _axis(unit), "Q", caption=caption, size=HALF_CHART)


def state_values_chart(watched: Sequence[ValuesOverTime], unit: str) -> Chart:
    """V over time, for several states."""
    series = [
        Curve(f"{one.state!s:.40}", one.episodes, [max(row) for row in zip(*one.values.values(), strict=True)])
        for one in watched
    ]
    return Chart(series, _axis(unit), "V", caption=phrase("V is a state's highest Q."), size=WIDE_CHART)


def policy_grids(
    world: Any, route: Sequence[State], row_of: RowOf, is_tried: IsTried, boxes: Sequence[Cell] = ()
) -> list[GridPicture]:
    """The best action and its value on each square. A square whose best action is untried is shaded instead."""

    def grid(scene: Scene, walked: Sequence[State], caption: str) -> GridPicture:
        cells = ((row, column) for row, line in enumerate(scene.rows) for column in range(len(line)))
        values, shaded = {}, []
        for cell, state in (scene.states or {cell: cell for cell in cells}).items():
            if row := row_of(state):
                if is_tried(state, max(row, key=row.__getitem__)):
                    values[cell] = row
                else:
                    shaded.append(cell)
        squares, scene = cells_of(world, walked), scene._replace(pup=None)
        if not has_box(world):
            return GridPicture(scene, values, squares, shaded=shaded)
        rings = [Mark(cell, "focus") for cell in dict.fromkeys(squares)]
        caption = sentences(caption, phrase("Rings mark where the route stands.") * bool(rings))
        return GridPicture(scene, values, marks=rings, shaded=shaded, caption=caption)

    if has_box(world):
        boxes = boxes or spread(list(dict.fromkeys(box for _, box in route if box != world.goal)), 3)
        return [
            grid(
                world.with_box_at(box),
                [state for state in route if state[1] == box],
                phrase("With the box at {box}.", box=box),
            )
            for box in boxes
        ]
    scene = scene_of(world)
    return [] if scene is None else [grid(scene, route, "")]


def table_sheet(
    states: Sequence[State],
    row_of: RowOf,
    is_tried: IsTried,
    exact: Mapping[State, float] | None,
    about: str,
    *,
    has_values: bool = True,
) -> Sheet:
    """Some rows of the table, each with its best action stressed and the exact value beside it."""
    shown = spread(states, MOST_TABLE_ROWS)
    actions = list(dict.fromkeys(action for state in shown for action in row_of(state)))
    caption = phrase("{heading}.", heading=about)
    if len(shown) < len(states):
        caption = phrase("{heading} ({shown} of {states:,}).", heading=about, shown=len(shown), states=len(states))
    wide = len(actions) > MOST_LINES or sum(len(str(action)) for action in actions) > 48
    rows: list[list[object]] = []
    bold = set()
    for line, state in enumerate(shown):
        row = row_of(state)
        known = {action: round(value, 2) for action, value in row.items() if is_tried(state, action)}
        best = max(row, key=row.__getitem__, default=None)
        cells = [best, known.get(best)] if wide else [known.get(action, "?" * (action in row)) for action in actions]
        rows.append([f"{state!s:.28}", *cells, *([round(exact[state], 2)] if exact else [])])
        bold |= set() if wide or best is None else {(line, 1 + actions.index(best))}
    caption = sentences(caption, phrase("? marks an action that was never tried.") * any("?" in row for row in rows))
    highest = "V" if has_values else phrase("preference")
    header = [
        phrase("state"),
        *([phrase("best action"), highest] if wide else actions),
        *[phrase("exact V")] * bool(exact),
    ]
    return Sheet(header, rows, caption, bold)
