"""The plots on a student's page."""

from collections.abc import Iterator, Mapping
from typing import Any

from mazepup.basics.words import listing
from mazepup.basics.world import Action, State
from mazepup.course.coursework.kit.exercise import Job
from mazepup.course.coursework.subjects.control.routes import route_by
from mazepup.course.coursework.subjects.control.work import Work
from mazepup.course.coursework.subjects.control.worth import Standard, Worth, policy_by
from mazepup.course.coursework.subjects.worlds import drawn_world, world_of
from mazepup.pictures.page.picture import Picture, Words
from mazepup.training.report import figures
from mazepup.training.report.paper import Heading, in_pairs
from mazepup.training.report.sections import UNTRIED
from mazepup.training.results.route import route_of
from mazepup.training.results.solution import solve


def pictures(work: Work, job: Job) -> Iterator[Picture]:
    """Draw a student's results."""
    unit, world, best = work.unit, drawn_world(job.world), job.facts["best_reward"]
    if work.history:
        settings = [f"{name:.30} {value!s:.30}" for name, value in list(work.settings.items())[:12]]
        yield from (Heading("Progress"), Words(f"Settings: {listing(settings) or 'unknown'}."))
        yield figures.reward_chart([work.history], best, unit, not work.anywhere)
        if "map" in job.world or len(set(work.history.endings)) > 1:
            yield figures.endings_sheet(world, work.history, unit)
    if len(work.tests) > 1:
        yield from in_pairs([figures.action_values_chart(one, unit) for one in figures.spread(work.values, 2)])
        yield figures.state_values_chart(figures.spread(work.values, 4), unit)
    if work.table:
        yield from _table(work, job, world)


def _table(work: Work, job: Job, drawn: Any) -> Iterator[Picture]:
    world = world_of(job.world)
    exact: Mapping[State, float]

    def row_of(state: State) -> Mapping[Action, float]:
        return work.table.get(state) or dict.fromkeys(world.actions(state)[:1], 0.0) if world.actions(state) else {}

    def is_tried(state: State, action: Action) -> bool:
        return bool(work.table.get(state, {}).get(action))

    if "map" in job.world:
        route, gamma = route_by(work.table, world), work.gamma
        states = [state for state in dict.fromkeys(route.states) if world.actions(state)]
        exact, about = solve(world, gamma).values, "The states on the route"
    else:
        route = route_of(world, lambda state: max(row := row_of(state), key=row.__getitem__), world.step_limit)
        gamma = job.settings["gamma"]
        states = list(Worth(world, policy_by(work.table, world), gamma).visits)
        exact, about = Standard(job.world, gamma).values, "The states that the policy visits"
    grids = figures.policy_grids(drawn, route.states, row_of, is_tried)
    yield Heading("Table and policy")
    if grids:
        yield from (Words(f"{route.sentence()} {UNTRIED}"), *grids)
    yield figures.table_sheet(states, row_of, is_tried, exact, f"Exact values are at gamma {gamma:g}. {about}")
