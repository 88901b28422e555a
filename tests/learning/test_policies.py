"""What a given policy comes to, against sums done by hand."""

from array import array
from math import inf, isnan
from random import Random

import numpy as np
import pytest

from mazepup import Maze
from mazepup.learning.codes import GOAL, LOOP
from mazepup.learning.model import model_of
from mazepup.learning.solver.best import Best
from mazepup.learning.solver.blends import while_exploring
from mazepup.learning.solver.equations import solve_policy
from mazepup.learning.solver.policies import (
    ListedPolicy,
    chance_of_goal,
    choices_reached,
    mixed,
    path_of,
    policy_of,
    prospects_of,
    prospects_of_chances,
    routes_of,
    worth_of,
)
from mazepup.learning.solver.referee import route_referee, value_referee
from mazepup.learning.solver.survey import survey_of
from mazepup.worlds import FrozenLake, from_arrays

from ..training.own_worlds import Table


def short_corridor():
    """Sutton and Barto, example 13.1. In the middle state, the actions are swapped."""
    return Table(
        {
            0: {"left": [(1, 0, -1, False)], "right": [(1, 1, -1, False)]},
            1: {"left": [(1, 2, -1, False)], "right": [(1, 0, -1, False)]},
            2: {"left": [(1, 1, -1, False)], "right": [(1, 3, -1, True)]},
        }
    )


@pytest.mark.parametrize(("right", "in_the_book"), [(0.586, -11.66), (0.05, -82.11), (0.95, -44.21)])
def test_the_short_corridor_is_worth_what_the_book_says(right, in_the_book):
    # Its three equations give the start -2 * (2 - p) / (p * (1 - p)).
    worth = value_referee(model_of(short_corridor()), 1.0).worth_of_chances(lambda state: [1 - right, right])
    assert worth == pytest.approx(-2 * (2 - right) / (right * (1 - right)), rel=1e-14)
    assert round(worth, 2) == in_the_book


def test_chances_that_never_end_fall_for_ever_or_add_up_by_gamma():
    model = model_of(short_corridor())
    assert value_referee(model, 1.0).worth_of_chances(lambda state: [0, 1]) == -inf
    assert value_referee(model, 0.75).worth_of_chances(lambda state: [0, 1]) == pytest.approx(-4)


def test_exploring_is_added_to_a_policys_own_chances():
    # Half of its actions are random, so going right has the chance 0.5 * 1 + 0.5 * 0.5.
    worth = value_referee(model_of(short_corridor()), 1.0, 0.5).worth_of_chances(lambda state: [0, 1])
    assert worth == pytest.approx(-2 * 1.25 / (0.75 * 0.25))


def test_the_prospects_of_chances_stop_at_the_step_limit():
    # From X, the only move is right. Then it is even: the goal, or back. So it ends at step 2 or 4, or is cut off.
    model = model_of(Maze("X1Y", step_reward=-1, goal_reward=10))

    def even(state):
        return [1 / len(model.actions[state])] * len(model.actions[state])

    assert prospects_of_chances(model, even, 4) == (0.5 * 8 + 0.25 * 6 + 0.25 * -4, 0.75, 3)
    assert prospects_of_chances(model, even, 10**30) == pytest.approx((6, 1, 4))
    assert chance_of_goal(mixed(survey_of(model), even), lambda state: 0) == 1


def test_a_policy_is_asked_once_and_only_where_it_can_get_to():
    fork = {"near": [(1, "a", 0, False)], "far": [(1, "b", 0, False)], "wait": [(1, "fork", 0, False)]}
    back = {"on": [(0.5, "fork", 1, False), (0.5, "end", 1, True)]}
    model, asked = model_of(Table({"fork": fork, "a": back, "b": back})), []

    def chances(state):
        asked.append(model.states[state])
        return [0.5, 0, 0.5] if state == 0 else [1]

    assert value_referee(model, 1.0).worth_of_chances(chances) == 2
    assert asked == ["fork", "a"]
    asked.clear()
    assert prospects_of(model, lambda state: asked.append(model.states[state]) or 0, 2).reward == 1
    assert asked == ["fork", "a"]


@pytest.mark.parametrize("world", [FrozenLake("8x8"), Maze.random(31, 31, seed=2, slip=0.2)])
def test_chances_of_0_and_1_are_an_ordinary_policy(world):
    model = model_of(world)
    referee = value_referee(model, 0.99)
    policy = policy_of(referee.best)

    def certain(state):
        return [float(place == policy(state)) for place in range(len(model.actions[state]))]

    assert referee.worth_of_chances(certain) == pytest.approx(referee.best.value, rel=1e-10)
    assert prospects_of_chances(model, certain, 300) == pytest.approx(prospects_of(model, policy, 300), rel=1e-12)
    assert choices_reached(referee.survey, policy) == choices_reached(referee.survey, policy.__call__)


def test_a_policy_that_goes_round_for_ever_is_valued_by_its_loop():
    def worth(there, back):
        rules = {0: {"on": [(0.5, 1, 3, False), (0.5, 9, 1, True)]}}
        rules |= {1: {"on": [(1, 2, there, False)]}, 2: {"on": [(1, 1, back, False)]}}
        return worth_of(survey_of(model_of(Table(rules))), lambda state: 0, 1.0)

    assert (worth(0, 0), worth(1, 0), worth(1, -2)) == (2, inf, -inf)
    assert isnan(worth(1, -1))


def tangle(size, ways, seed):
    """Every state leads to some others, picked at random. Solving its equations adds many terms."""
    rng = Random(seed)

    def outcomes(state):
        others = [(state + 1) % size, *(rng.randrange(size) for _ in range(ways - 1))]
        return [*((0.99 / ways, other, rng.random(), False) for other in others), (0.01, -1, 0, True)]

    return Table({state: {"on": outcomes(state)} for state in range(size)})


@pytest.mark.parametrize("gamma", [0.9, 1.0])
def test_equations_that_outgrow_their_pool_agree_with_numpy(gamma):
    flat, size = model_of(tangle(150, 4, seed=1)).flat, 150
    states = array("i", range(size))
    moves, earns = np.eye(size), np.zeros(size)
    for state in states:
        for outcome in range(flat.first_outcome[state], flat.first_outcome[state + 1]):
            earns[state] += flat.chances[outcome] * flat.rewards[outcome]
            moves[state, flat.next_states[outcome]] -= gamma * flat.chances[outcome] * (not flat.endings[outcome])
    assert list(solve_policy(flat, states, states, gamma).values) == pytest.approx(np.linalg.solve(moves, earns), 1e-12)
    assert solve_policy(flat, states, states, gamma, sums=1000) is None


class Stairs:
    """Start on any stair, and go down one or two at a time, or back up."""

    def __init__(self):
        self.start = dict.fromkeys(range(1, 65), 1 / 64)

    def actions(self, stair):
        return [-2, -1, 1]

    def outcomes(self, stair, step):
        return [(1, max(0, min(64, stair + step)), -1, stair + step <= 0)]


def test_all_routes_at_once_agree_with_one_at_a_time():
    model, rng, seen = model_of(Stairs()), Random(1), set()
    for _ in range(20):
        policy = ListedPolicy(array("i", rng.choices(range(3), [20, 5, 1], k=64)))
        for start, (ending, steps, worth) in enumerate(zip(*routes_of(model, policy, 0.9), strict=True)):
            path = path_of(model, policy, start)
            assert ending == path.ending
            assert ending == LOOP or (steps, worth) == (len(path.rewards), path.worth(0.9))
            seen.add(ending)
    assert seen == {GOAL, LOOP}


def test_the_first_start_that_falls_short_is_found_among_many():
    referee = route_referee(model_of(Stairs()), 0.9, has_goal=False)

    def failed_stair(slips):
        places = array("i", [slips.get(stair, 0) for stair in range(1, 65)])
        start = referee.failed_start(ListedPolicy(places))
        assert start == referee.failed_start(places.__getitem__)
        return start if start is None else start + 1

    # One short step costs nothing from an odd stair, and one step more from an even one.
    assert [failed_stair(slips) for slips in ({}, {41: 1}, {40: 1}, {1: 2}, {64: 2})] == [None, None, 40, 1, 64]


def test_exploring_does_not_multiply_a_choices_outcomes_when_rewards_are_discounted():

    # Two states. Each of three actions leads to either, and pays 0, 1 or 5.
    world = from_arrays([[[0.5, 0.5]] * 2] * 3, [[0, 1, 5]] * 2)
    survey = while_exploring(survey_of(model_of(world)), 0.3, 0.5)
    assert survey.outcomes_per_choice == 2
    assert Best(survey, 0.5).value == pytest.approx((0.7 * 5 + 0.3 * 2) / (1 - 0.5))
