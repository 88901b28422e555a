"""Telling whether a table's values are right for rewards that its learner has shaped."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from math import isfinite
from operator import mul
from statistics import median
from typing import Any

from mazepup.basics.world import State
from mazepup.course.coursework.subjects.control.work import Table
from mazepup.course.coursework.subjects.control.worth import policy_by
from mazepup.learning.codes import GOAL
from mazepup.learning.model import model_of
from mazepup.learning.solver.best import best_of
from mazepup.learning.solver.policies import paying_for_goals, policy_values
from mazepup.learning.solver.survey import survey_of

SHAPED = "They fit the exact values once shaped rewards are allowed for: a scale, a bonus or a potential."
Column = list[float]
ENOUGH = 4  # States to fit.
UNEXPLAINED = 0.15  # The share of the steps' changed rewards that may be left to noise.


def is_shaped(table: Table, world: Any, gamma: float, visits: Mapping[State, float], error: float) -> bool:
    """Whether the values in these states are the exact ones but for a scale, a bonus, a penalty or a potential."""
    model, states = model_of(world), [state for state in visits if state in table]
    if sum(map(visits.__getitem__, states)) < 0.95 * sum(visits.values()):
        return False
    values, error = best_of(model, gamma).values, error * (0.7 if model.chancy else 0.2)  # Fitting forgives a little.
    if len(states) >= ENOUGH:
        goals = policy_values(paying_for_goals(survey_of(model)), policy_by(table, world), gamma)
        extras = [[goals[model.numbers[state]] for state in states], [1.0] * len(states)]
    else:  # So short a way says too little, so the states beside it are heard too.
        states = [state for state in model.states[: 2 * ENOUGH] if state in table]
        extras, visits = [[1.0] * len(states)], dict.fromkeys(states, 1.0)
    if not all(map(isfinite, exact := [values[model.numbers[state]] for state in states])):
        return False
    found, weights = [max(table[state].values()) for state in states], [visits[state] ** 0.5 for state in states]
    sizes = range(3) if _steps_agree(table, world, gamma, states, weights) else ()
    for extra in (some for size in sizes for some in combinations(extras, size) if size + 2 <= len(states)):
        target, wanted, *others = ([*map(mul, column, weights)] for column in (found, exact, *extra))
        target, left = _without(others, target), _without(others, wanted)
        scale = _dot(target, left) / _dot(left, left) if _dot(left, left) > 1e-12 else 0.0
        misfit = _without([left], target)
        allowed = 3 * error if extra and model.chancy else error  # A bonus adds its own noise.
        if scale > 1e-6 and _dot(misfit, misfit) <= (allowed * scale) ** 2 * _dot(left, left):
            return True
    return _gaps_agree(table, world, gamma, states, error)


def _steps_agree(table: Table, world: Any, gamma: float, states: Sequence[State], weights: Column) -> bool:
    """Whether one rule explains how much more each step seems to pay than it does.

    A value adds up all the steps after it, so even noisy values lie near some smooth curve. Single steps do not.
    """
    model, policy, rows = model_of(world), policy_by(table, world), []
    flat = model.flat
    for state, weight in zip(states, weights, strict=True):
        reward = future = goal = end = 0.0
        for at in model.outcomes(number := model.numbers[state], policy(number)):
            chance, ending = flat.chances[at], flat.endings[at]
            after = {} if ending else table.get(model.states[flat.next_states[at]], {})
            reward += chance * flat.rewards[at]
            future += chance * max(after.values(), default=0.0)
            goal, end = goal + chance * (ending == GOAL), end + chance * bool(ending)
        change = max(table[state].values()) - gamma * future - reward
        rows.append([weight * part for part in (change, reward, goal, end, 1.0)])
    changes, *rules = map(list, zip(*rows, strict=True))
    misfits = (_without(some, changes) for some in combinations(rules, min(3, max(1, len(states) - 2))))
    return any(_dot(misfit, misfit) < UNEXPLAINED**2 * _dot(changes, changes) for misfit in misfits)


def _dot(one: Column, other: Column) -> float:
    return float(sum(map(mul, one, other)))


def _without(columns: Sequence[Column], target: Column) -> Column:
    """What is left of a column when the closest mix of some others has been taken from it (least squares).

    >>> _without([[1, 1]], [3, 5])
    [-1.0, 1.0]
    """
    if not columns:
        return target
    last, target = (_without(columns[:-1], column) for column in (columns[-1], target))
    amount = _dot(last, target) / _dot(last, last) if _dot(last, last) > 1e-12 else 0.0
    return [value - amount * part for value, part in zip(target, last, strict=True)]


def _gaps_agree(table: Table, world: Any, gamma: float, states: Sequence[State], error: float) -> bool:
    """A potential adds one number to each of a state's values, so the gaps between its actions stay exact."""
    model = model_of(world)
    values, flat = best_of(model, gamma).values, model.flat

    def ratios(state: State) -> Iterator[float]:
        row, number = table[state], model.numbers[state]
        for place, action in enumerate(model.actions[number]):
            exact = sum(
                flat.chances[at]
                * (flat.rewards[at] + (0 if flat.endings[at] else gamma * values[flat.next_states[at]]))
                for at in model.outcomes(number, place)
            )
            if action in row and values[number] - exact > 1e-6:
                yield (max(row.values()) - row[action]) / (values[number] - exact)

    by_state = [list(ratios(state)) for state in states]
    every = [ratio for some in by_state for ratio in some]
    scales = [1.0, median(every)] if len(every) > 7 else [1.0]
    return any(
        sum(any(abs(ratio - scale) < 2 * error * scale for ratio in some) for some in by_state) > 0.75 * len(states)
        for scale in scales
    )
