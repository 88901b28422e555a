"""The marks that follow from a student's results in BoxPushing, where one route tells the whole story."""

from collections.abc import Iterator
from math import ceil
from typing import Any

from mazepup.basics.words import number
from mazepup.course.coursework.english import count
from mazepup.course.coursework.kit.subjects.control.result import SEE_BRIEF
from mazepup.course.coursework.subjects.control.shaping import SHAPED, is_shaped
from mazepup.course.coursework.subjects.control.work import Table, Work
from mazepup.course.coursework.subjects.maps import cheapest_way
from mazepup.course.coursework.subjects.marker import Item, Passes, Score, share_of
from mazepup.training.compare.tally import mean
from mazepup.training.results.route import Route, route_of
from mazepup.training.results.solution import Solution, solve
from mazepup.worlds.box_pushing import BoxPushing
from mazepup.worlds.box_pushing.box_rules import ACTIONS

ON_POLICY = " Values that include exploring, as SARSA's do, stay lower until explore falls to 0."
ITEMS = {
    "history": Item("Episodes or sweeps are recorded", 5, "progress", by_method=False),
    "values_over_time": Item("Values are recorded over time", 5, "progress", by_method=False),
    "improves": Item("The reward improves", 10, "progress"),
    "delivers": Item("The final table delivers the box", 10, "policy"),
    "best_route": Item("Its route earns the best reward", 10, "policy"),
    "values": Item("The values on its route are close to the exact ones", 5, "policy"),
}


def route_by(table: Table, world: BoxPushing) -> Route:
    """Where a table leads. Of equal values, and where there are none, it takes the first action, as the kit does."""
    return route_of(
        world, lambda s: max(table[s], key=table[s].__getitem__) if s in table else ACTIONS[0], world.step_limit
    )


def score_work(work: Work, world: BoxPushing, passes: Passes) -> list[Score]:
    """Judge the progress, the table and the policy."""
    way = cheapest_way(world.board)  # Far quicker than solving, and a map is set only if a delivery is best.
    assert way is not None
    best = world.goal_reward - way.cost
    late, route = ceil(len(work.history) / 10), route_by(work.table, world)
    delivers = route.finished or (work.history.arrivals(-late) > late / 2 and not work.anywhere)
    policy = _policy(work, route, best, len(way.states) - 1, passes)
    return [*score_records(work), _improves(work, best, delivers, passes), *policy]


def score_records(work: Work) -> Iterator[Score]:
    """Whether its learning was recorded. That is the same in any world."""
    yield Score("history", len(work.history) > 1, f"The record has {count(len(work.history), work.unit)}.")
    noted = len(work.tests) > 1
    told = f"Values were recorded {len(work.tests)} times." if noted else "None. Call env.note(table) as it learns."
    yield Score("values_over_time", noted, told)


def _improves(work: Work, best: float, delivers: bool, passes: Passes) -> Score:
    # A learner that goes on exploring never earns the best in training, so its tests count too.
    in_training = [] if work.anywhere else list(work.history.rewards)
    curves = {"in training": in_training, "with exploring off": list(work.tests.values())}
    scores = [Score("improves", 0, "There is no curve to judge.")]
    for name, rewards in curves.items():
        if len(rewards) > 1:
            tenth = ceil(len(rewards) / 10)
            early, late = mean(rewards[:tenth]), mean(rewards[-tenth:])
            closed = 1.0 if late >= best else (late - early) / (best - early) if early < best else 0.0
            told = f"The mean reward {name} goes from {number(early, 0)} to {number(late, 0)}; the best is {best:g}."
            scores.insert(-1, Score("improves", share_of(closed, passes["improvement"]), told))
    score = max(scores, key=lambda score: score.share)
    if score.share and not delivers:  # Learning to fall at once raises the reward too.
        return Score("improves", 0, f"{score.feedback} But it has not learnt to deliver the box.")
    return score


def _policy(work: Work, route: Route, best: float, steps: int, passes: Passes) -> Iterator[Score]:
    if not work.table:
        yield from (Score(item, 0, "There is no table.") for item in ("delivers", "best_route", "values"))
        return
    world, gamma = route.world, work.gamma
    exact = solve(world, gamma)
    told = route.sentence("With exploring off, the route")
    if not route.finished and not exact.route().finished:
        told += f" At gamma {gamma:g} even the exact answer does not deliver: the goal is too far off to count."
    elif not route.finished:
        told += " A quick fall costs less than a long wander." * (route.stopped_by == "hazard")
        told += f" {_why_it_strays(work, route, exact)} {SEE_BRIEF}"
    yield Score("delivers", route.finished, told)

    shortfall = (best - route.reward) / max(1, abs(best))
    if not route.finished:
        yield Score("best_route", 0, f"The best route delivers the box for {best:g}.")
    elif shortfall < 1e-9:
        yield Score("best_route", 1, "No route is better.")
    else:
        share = 1 - share_of(shortfall, passes["route_shortfall"])
        told = f"It earns {route.reward:g}, and the best route earns {best:g}."
        yield Score("best_route", share, f"{told} {_why_it_strays(work, route, exact)}")

    states, values = list(dict.fromkeys(route.states[:-1])), exact.values
    allowed = passes["value_error"] * max(abs(values[state]) for state in states) + 1e-9
    close = sum(s in work.table and abs(max(work.table[s].values()) - values[s]) <= allowed for s in states)
    if close < len(states) and route.finished:
        visits = dict.fromkeys(states, 1.0)
        if is_shaped(work.table, world, gamma, visits, passes["value_error"]):
            yield Score("values", 1, SHAPED)
            return
    told = f"At gamma {gamma:g}, {close} of the route's {len(states)} values are within {number(allowed, 1)} of exact."
    is_low = any(max(work.table[s].values()) < values[s] - allowed for s in states if s in work.table)
    told += ON_POLICY * (is_low and route.finished and not work.planned)
    # A route that stops short is judged against the length of one that does not.
    yield Score("values", close / max(len(states), 0 if route.finished else steps), told)


def _why_it_strays(work: Work, route: Route, exact: Solution) -> str:
    """Say where a route first leaves the best one, and what its table has wrong there."""
    steps = zip(route.states, route.actions, strict=False)
    state, took = next(((s, a) for s, a in steps if exact.table[s][a] < exact.values[s] - 1e-6), (None, ""))
    if state is None:
        return f"It is the best route at gamma {work.gamma:g}, which counts later steps for less."
    right, row = exact.policy[state], work.table.get(state, {})
    told = f"With the agent at {state[0]} and the box at {state[1]}, it goes {took}, and {right} is best."
    if not row.get(took):
        return f"{told} That action is still at 0, so it can look best. Unless a bug is the cause, train for longer."
    if right not in row:
        return f"{told} The table has no value for that."
    told += f" The table has {row[took]:.4g} and {row[right]:.4g} for those, and the exact values are"
    told += f" {exact.table[state][took]:.4g} and {exact.values[state]:.4g}."
    if work.planned:
        return told
    if row[right] >= exact.values[state]:
        return f"{told} Its values are too high. Unless a bug is the cause, train for longer or raise learning_rate."
    return (
        f"{told} So the best way looks worse than it is, and is seldom tried again. "
        "A bug can do that, but so can a correct method. "
        "SARSA, Monte Carlo and methods with traces or several steps all count their own exploring and wandering "
        "against the way there. Low starting values and Double Q-learning can also keep an early bad guess."
    )


def equals_exact(work: Work, world: Any) -> bool:
    """Whether nearly every state has its exact values, which learning by trial hardly ever gives."""
    exact = solve(world, work.gamma).table
    if len(work.table) < 0.95 * len(exact):
        return False
    states = [state for state in exact if state in work.table]
    same = sum(all(abs(value - exact[s][action]) < 0.01 for action, value in work.table[s].items()) for s in states)
    return same >= 0.95 * len(exact)
