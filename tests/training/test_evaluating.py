"""`evaluate` with chances, its sweeps, and policy iteration a round at a time."""

from itertools import islice

import pytest

from mazepup import Maze, MazepupError, evaluate, solve
from mazepup.worlds import Cliff, Corners, FourByThree, RacingCar, ShortCorridor


def top_row(sweep):
    return [sweep.values[0, column] for column in (1, 2, 3)]


def test_chances_may_come_from_a_function_or_a_dictionary():
    chances = {"right": 0.6, "left": 0.4}
    for policy in (lambda state: chances, dict.fromkeys(range(3), chances), lambda state: [0.4, 0.6]):
        assert evaluate(ShortCorridor(), policy).value == pytest.approx(-2 * 1.4 / 0.24)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ({"right": 0.6, "left": 0.3}, "add up to 0.9"),
        ({"right": 60, "left": 40}, "from 0 to 1"),
        ({"rihgt": 1}, "Type 'left' or 'right'"),
        (None, "gave None"),
    ],
)
def test_bad_chances_are_refused_with_their_state(answer, message):
    with pytest.raises(MazepupError, match=f"For 0, .*{message}" if answer else message):
        evaluate(ShortCorridor(), lambda state: answer)


@pytest.mark.parametrize("fast", ["0", "1"])
def test_sweeps_use_two_arrays_unless_they_are_in_place(fast, monkeypatch):
    monkeypatch.setenv("MAZEPUP_FAST", fast)
    exact = evaluate(Corners())
    sweeps = list(exact.sweeps())
    assert top_row(sweeps[2]) == [-2.4375, -2.9375, -3]
    assert top_row(sweeps[9]) == pytest.approx([-6.137970, -8.352356, -8.967316], abs=1e-6)
    in_place = list(exact.sweeps(in_place=True))
    assert top_row(in_place[0]) == [-1, -1.25, -1.3125]
    assert len(in_place) < len(sweeps)
    for last in (sweeps[-1], in_place[-1]):
        assert last.values == pytest.approx(exact.values, abs=1e-4)


def test_a_sweep_gives_every_action_that_looks_best():
    first, _, third = islice(evaluate(Corners()).sweeps(), 3)
    assert [first.greedy[0, 1], first.greedy[1, 1]] == [("left",), ("up", "down", "left", "right")]
    assert third.greedy[1, 1] == ("up", "left")
    assert third.greedy.picture().layers()["values"].count("z") == sum(map(len, third.greedy.values()))


def test_improving_again_and_again_ends_at_the_best():
    steps = list(evaluate(FourByThree()).improvements())
    values = [step.value for step in steps]
    assert values == sorted(values)
    assert values[-1] == pytest.approx(0.705308, abs=1e-6)
    assert steps[-1].policy == dict(solve(FourByThree()).policy)
    assert steps[-1].improved().changed == 0


def test_an_improvement_may_go_where_the_first_policy_never_did():
    slow = evaluate(RacingCar(), {"cool": "slow"})
    assert slow.values == pytest.approx({"cool": 10})  # 1 for ever, at gamma 0.9.
    maze = Maze("X1\n1Y", step_reward=-1, goal_reward=0)
    assert evaluate(maze, {(0, 0): "right", (0, 1): "down"}).improved().value == -2
    assert list(evaluate(RacingCar(), lambda state: "slow").improvements())[-1].value == 15.5


def test_a_policy_that_never_ends_cannot_be_improved_at_gamma_1():
    with pytest.raises(MazepupError, match='Start from "random"'):
        evaluate(Cliff(), lambda state: "up").improved()
