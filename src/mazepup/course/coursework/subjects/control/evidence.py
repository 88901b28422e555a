"""The plots on a student's page."""

from collections.abc import Iterator, Mapping

from mazepup.basics.words import listing
from mazepup.basics.world import Action, State
from mazepup.course.coursework.subjects.control.scoring import route_by
from mazepup.course.coursework.subjects.control.work import Work
from mazepup.pictures.page.picture import Picture, Words
from mazepup.training.report import figures
from mazepup.training.report.paper import Heading, in_pairs
from mazepup.training.report.sections import UNTRIED
from mazepup.training.results.solution import solve
from mazepup.worlds.box_pushing import BoxPushing


def pictures(work: Work, world: BoxPushing, best: float) -> Iterator[Picture]:
    """Draw a student's results."""
    unit = work.unit
    if work.history:
        settings = [f"{name:.30} {value!s:.30}" for name, value in list(work.settings.items())[:12]]
        yield from (Heading("Progress"), Words(f"Settings: {listing(settings) or 'unknown'}."))
        yield figures.reward_chart([work.history], best, unit, not work.anywhere)
        yield figures.endings_sheet(world, work.history, unit)
    if len(work.tests) > 1:
        yield from in_pairs([figures.action_values_chart(one, unit) for one in figures.spread(work.values, 2)])
        yield figures.state_values_chart(figures.spread(work.values, 4), unit)
    if work.table:

        def row_of(state: State) -> Mapping[Action, float]:
            return work.table.get(state, {"up": 0.0}) if world.actions(state) else {}

        def is_tried(state: State, action: Action) -> bool:
            return bool(work.table.get(state, {}).get(action))

        route, gamma = route_by(work.table, world), work.gamma
        yield from (Heading("Table and policy"), Words(f"{route.sentence()} {UNTRIED}"))
        yield from figures.policy_grids(world, route.states, row_of, is_tried)
        states = [state for state in dict.fromkeys(route.states) if world.actions(state)]
        about = f"Exact values are at gamma {gamma:g}. The states on the route"
        yield figures.table_sheet(states, row_of, is_tried, solve(world, gamma).values, about)
