"""The figures of a report. They are drawn from plain data, so a marker's pages use them too."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from math import ceil
from typing import Any

from mazepup.basics.scene import Cell, Scene
from mazepup.basics.world import Action, State
from mazepup.basics.world_info import info_of, scene_of
from mazepup.learning.codes import STOPPED_BY
from mazepup.pictures.charts.lines import Chart, Guide, Series
from mazepup.pictures.grid import GridPicture, Mark
from mazepup.pictures.page.sheet import Sheet
from mazepup.training.compare.comparison import Group, Run
from mazepup.training.endings import ending_name
from mazepup.training.replay.timeline import ValuesOverTime
from mazepup.training.report.paper import HALF_CHART, WIDE_CHART
from mazepup.training.results.history import History
from mazepup.training.results.route import cells_of

PHASES, MOST_LINES, MOST_POINTS, MOST_TABLE_ROWS = 4, 6, 80, 20
BOX_ENDINGS = {"goal": "deliveries", "hazard": "falls", "step limit": "time-outs"}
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


def reward_chart(histories: Sequence[History], best: float | None, unit: str, from_start: bool) -> Chart:
    """Reward against episodes: the first run's, and the mean of all if there are several."""
    runs = [Run(0, False, 0, 0, 0, history) for history in histories]
    series = [Group({}, runs[:1]).series("reward", MOST_POINTS)._replace(name="this run", low=None, high=None)]
    stretch = int(series[0].xs[0])
    caption = f"Each point is the mean of {stretch:,} {unit}s." if stretch > 1 else f"A point for each {unit}."
    if len(runs) > 1:
        series.insert(0, Group({}, runs).series("reward", MOST_POINTS)._replace(name=f"mean of {len(runs)} seeds"))
        caption += " The band holds the middle 80% of the runs."
    if not from_start:
        best, caption = None, f"{caption} Episodes began all over the map, not at the start."
    return Chart(series, unit, "reward", [] if best is None else [Guide("best", best)], caption, WIDE_CHART)


def endings_sheet(world: Any, history: History, unit: str) -> Sheet:
    """How episodes ended, in equal parts of the training."""
    names = BOX_ENDINGS if has_box(world) else {}
    named = [ending_name(world, way) for way in STOPPED_BY]
    ways = list(dict.fromkeys([*names, *(named[code] for code in sorted(set(history.endings)))]))
    size, rows = ceil(len(history) / PHASES), []
    for first in range(0, len(history), size):
        ended = Counter(named[code] for code in history.endings[first : first + size])
        rows.append([f"{first + 1:,} to {first + ended.total():,}", *(ended[way] for way in ways)])
    return Sheet([f"{unit}s", *(names.get(way, way) for way in ways)], rows)


def action_values_chart(values: ValuesOverTime, unit: str) -> Chart:
    """Q over time, for one state."""
    actions = sorted(values.values, key=lambda action: -values.values[action][-1])[:MOST_LINES]
    series = [Series(str(action), values.episodes, ys) for action, ys in values.values.items() if action in actions]
    more = f", for its {MOST_LINES} best actions" * (len(values.values) > MOST_LINES)
    return Chart(series, unit, "Q", caption=f"Q in state {values.state!s:.60}{more}.", size=HALF_CHART)


def state_values_chart(watched: Sequence[ValuesOverTime], unit: str) -> Chart:
    """V over time, for several states."""
    series = [
        Series(f"{one.state!s:.40}", one.episodes, [max(row) for row in zip(*one.values.values(), strict=True)])
        for one in watched
    ]
    return Chart(series, unit, "V", caption="V is a state's highest Q.", size=WIDE_CHART)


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
        caption += " Rings mark where the route stands." * bool(rings)
        return GridPicture(scene, values, marks=rings, shaded=shaded, caption=caption)

    if has_box(world):
        boxes = boxes or spread(list(dict.fromkeys(box for _, box in route if box != world.goal)), 3)
        return [
            grid(world.with_box_at(box), [state for state in route if state[1] == box], f"With the box at {box}.")
            for box in boxes
        ]
    scene = scene_of(world)
    return [] if scene is None else [grid(scene, route, "")]


def table_sheet(
    states: Sequence[State], row_of: RowOf, is_tried: IsTried, exact: Mapping[State, float] | None, about: str
) -> Sheet:
    """Some rows of the table, each with its best action stressed and the exact value beside it."""
    shown = spread(states, MOST_TABLE_ROWS)
    actions = list(dict.fromkeys(action for state in shown for action in row_of(state)))
    caption = f"{about}{f' ({len(shown)} of {len(states):,})' * (len(shown) < len(states))}."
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
    caption += " ? marks an action that was never tried." * any("?" in row for row in rows)
    return Sheet(
        ["state", *(["best action", "V"] if wide else actions), *["exact V"] * bool(exact)], rows, caption, bold
    )
