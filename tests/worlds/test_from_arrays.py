"""Worlds that are given as arrays."""

from math import inf, nan

import numpy
import pytest

from mazepup import Agent, MazepupError, solve
from mazepup.worlds import from_arrays

# A forest that is left to grow or is cut, as in pymdptoolbox. At gamma 0.9 it is best to wait. Then V2 = V1 + 4,
# V1 = 0.09 V0 + 0.81 V2 and V0 = 0.09 V0 + 0.81 V1, which gives these values.
P = [[[0.1, 0.9, 0], [0.1, 0, 0.9], [0.1, 0, 0.9]], [[1, 0, 0], [1, 0, 0], [1, 0, 0]]]
R = [[0, 0], [0, 1], [4, 2]]
VALUES = {0: 26.244, 1: 29.484, 2: 33.484}
BY_OUTCOME = numpy.repeat(numpy.array(R).T[:, :, None], 3, axis=2)


@pytest.mark.parametrize("axes", [(0, 1, 2), (1, 0, 2), (1, 2, 0)])
def test_each_usual_shape_gives_the_same_forest(axes):
    chances = numpy.transpose(P, axes)
    for arrays in [(chances, R), (chances.tolist(), numpy.array(R)), (list(chances), BY_OUTCOME.transpose(axes))]:
        best = solve(from_arrays(*arrays, 0.9))
        assert best.values == pytest.approx(VALUES)
        assert numpy.array(best.policy).tolist() == [0, 0, 0]


def test_with_as_many_actions_as_states_the_order_must_be_given():
    # QuantEcon's first example. State 1 earns -1 for ever: -20. State 0 has V = 5 + 0.95 * (V - 20) / 2.
    chances, rewards = [[(0.5, 0.5), (0, 1)], [(0, 1), (0.5, 0.5)]], [[5, 10], [-1, -inf]]
    with pytest.raises(MazepupError, match=r'as many actions as states.*order="state-first"'):
        from_arrays(chances, rewards)
    world = from_arrays(chances, rewards, 0.95, order="state-first")
    assert world.actions(1) == (0,)
    assert solve(world).values == pytest.approx({0: -4.5 / 0.525, 1: -20})


def test_a_state_that_is_never_left_and_pays_nothing_is_an_ending():
    world = from_arrays([[0.5, 0.5], [0, 1]], [3, 0])
    assert world.start == {0: 1}
    assert solve(world).value == 6  # Two steps, on average.
    assert Agent(world, seed=1).test(5).history[0].stopped_by != "step limit"


@pytest.mark.parametrize(
    ("chances", "rewards", "options", "message"),
    [
        ([P[0], [[1, 0, 0], [0.5, 0.4, 0], [1, 0, 0]]], R, {}, r"At P\[1\]\[1\]: The probabilities add up to 0.9,"),
        ([[0.5, 0.6], [0, 1]], [1, 0], {}, r"At P\[0\]: The probabilities add up to 1.1,"),
        ([[-0.5, 1.5], [0, 1]], [1, 0], {}, "must be from 0 to 1"),
        (P, [[0, 0], [0, nan], [4, 2]], {}, "A reward must be"),
        (P, [[0, 0], [0, "1"], [4, 2]], {}, "A reward must be a number"),
        (R, P, {}, "Give the chances first"),
        (P, numpy.array(R).T, {}, r"\(3, 2\) for R\[state\]\[action\]"),
        ([[1, 0], [1]], [0, 0], {}, "must all be as long"),
        ([], [], {}, "none may be empty"),
        (numpy.ones((2, 3, 4)), R, {}, "cannot have the shape"),
        ({0: 1}, R, {}, "must be lists of numbers"),
        ([[1]], [0], {}, "Every state is an ending"),
        (P, R, {"order": "state-first"}, "cannot have the shape"),
        (P, R, {"order": "sas"}, "no order called"),
        (P, R, {"start": 3}, "not a state of this world"),
        (P, R, {"start": {0: 0.5}}, "add up to 0.5"),
        (P, R, {"states": ["a", "a", "b"]}, "3 different names"),
        (P, R, {"gamma": 90}, "type 0.9"),
    ],
)
def test_bad_arrays_get_a_plain_message(chances, rewards, options, message):
    with pytest.raises(MazepupError, match=message):
        from_arrays(chances, rewards, **options)


@pytest.mark.parametrize(
    "names", [{}, {"states": ["young", (1, 2), "old"], "actions": ["wait", "cut"], "start": "old"}]
)
def test_it_is_learnt_saved_and_written_as_a_program(names, tmp_path, capsys):
    agent = Agent(from_arrays(P, R, 0.9, **names), seed=1)
    assert agent.train().learnt
    agent.save(tmp_path / "pup.json")
    again, program = Agent.open(tmp_path / "pup.json"), {}
    exec(agent.as_python(), program)
    assert program["agent"].table == agent.table
    for each in (agent, again):
        each.train(2)
    assert (again.table, again.gamma) == (agent.table, 0.9)


def test_a_damaged_saved_world_is_refused():
    data = Agent(from_arrays(P, R, 0.9), seed=1).to_data()
    for rules in [[[0, [[0, [[0.5, 0, 1]]]]]], [[0, 1]], 7, [], [[0, [[0, [[1, {}, 1]]]]]]]:
        with pytest.raises(MazepupError):
            Agent.from_data(data | {"world": data["world"] | {"rules": rules}})
