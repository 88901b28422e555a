"""The figures that are worked out exactly, against values that were worked out separately."""

from itertools import islice, pairwise
from math import sqrt

import pytest

from mazepup import book, evaluate, solve, worlds


def near(expected):
    return pytest.approx(expected, abs=1e-6)


def by_state(picture, part="value"):
    return {row["state"]: row[part] for row in picture.records()}


def test_4_2_has_five_policies_and_the_values_of_whole_poisson_tails():
    *maps, surface = book.figure("4.2").panels
    changes = [sum(old.cells[at] != new.cells[at] for at in old.cells) for old, new in pairwise(maps)]
    assert changes == [318, 272, 79, 8]
    assert set(maps[0].cells.values()) == {0}
    assert [surface.cells[0, 0], surface.cells[20, 20]] == near([421.414063, 636.989607])
    assert [maps[-1].cells[0, 20], maps[-1].cells[20, 0]] == [5, -4]  # The second site goes across.
    best = solve(worlds.CarRental())
    assert [best.values[0, 0], best.values[20, 20]] == near([421.414063, 636.989607])
    assert [best.policy[20, 0], best.policy[0, 20]] == ["send-5", "fetch-4"]


def test_4_3_has_the_gamblers_values_and_tied_stakes():
    figure = book.figure("4.3")
    assert [figure.line("settled", panel=0).at(at) for at in (25, 50, 75, 99)] == near([0.16, 0.4, 0.64, 0.964333])
    # In place, 75 can lose 25 and fall to 50, which this sweep has already given 0.4: 0.4 + 0.6 * 0.4.
    assert [figure.line("sweep 1", panel=0).at(at) for at in (49, 50, 75)] == near([0, 0.4, 0.64])
    smallest, largest = (figure.line(name, panel=1) for name in ("smallest", "largest"))
    assert sum(one != other for one, other in zip(smallest.ys, largest.ys, strict=True)) == 72
    assert [smallest.at(50), smallest.at(51), largest.at(51)] == [50, 1, 49]
    assert solve(worlds.Gambler()).greedy[51] == ("stake-1", "stake-49")


def test_example_13_1_follows_its_formula():
    figure = book.figure("example 13.1")
    line = figure.line("value")
    assert list(line.ys) == near([-2 * (2 - p) / (p * (1 - p)) for p in line.xs])
    assert list(figure.line("epsilon-greedy").ys) == near([-82.105263, -44.210526])
    assert list(figure.line("best").xs) == [0.59]
    best = 2 - sqrt(2)  # 0.585786.
    assert evaluate(worlds.ShortCorridor(), lambda _: [1 - best, best]).value == near(-11.656854)


def test_3_2_and_3_5_have_the_top_rows_of_the_jumps():
    at_random, best = (by_state(book.figure(name).shown) for name in ("3.2", "3.5"))
    top = [str((0, column)) for column in range(5)]
    assert [at_random[cell] for cell in top] == near([3.308996, 8.789292, 4.427619, 5.322368, 1.492179])
    assert [best[cell] for cell in top] == near([21.977485, 24.419428, 21.977485, 19.419428, 17.477485])
    assert at_random["(2, 3)"] > 0 > at_random["(4, 1)"]  # Where the two jumps land.
    assert book.figure("3.5").shown[4, 0] == ("up", "right")


def test_the_four_by_three_world_goes_the_long_way_unless_steps_are_dear():
    shown = book.figure("4x3").shown
    assert by_state(shown)["(2, 0)"] == near(0.705308)
    assert [shown[2, column] for column in range(4)] == [("up",), ("left",), ("left",), ("left",)]
    assert book.figure("4x3", step_reward=-0.2).shown[2, 2] == ("up",)


def test_the_racing_car_settles_only_below_gamma_1():
    figure = book.figure("racing car")
    cool, warm = (figure.line(f"{state}, gamma 1", panel=0) for state in ("cool", "warm"))
    assert [cool.at(1), warm.at(1), cool.at(2), warm.at(2)] == [2, 1, 3.5, 2.5]
    assert cool.at(30) - cool.at(29) == 1.5
    assert len(list(islice(solve(worlds.RacingCar(), 1).sweeps(), 500))) == 500
    assert figure.panels[1].values == near({"cool": 15.5, "warm": 14.5})
    assert dict(figure.panels[1].policy) == {"cool": "fast", "warm": "slow"}


def test_the_bridge_is_crossed_only_when_slips_are_rare():
    usual, firm = book.figure("bridge").panels
    assert [usual.value, firm.value] == near([-17.28, 1.995273])
    assert [usual.policy[1, 1], firm.policy[1, 1]] == ["left", "right"]
    assert [solve(worlds.Bridge(slip=slip)).policy[1, 1] for slip in (0.016, 0.017)] == ["right", "left"]


def test_the_discount_grid_has_three_different_routes():
    top, close, cliff = book.figure("discount").panels
    assert [top.value, close.value, cliff.value] == near([2.928910, 0.001, 9.509900])
    assert [each.route().states[-1] for each in (top, close, cliff)] == [(2, 4), (2, 2), (2, 4)]
    assert (0, 2) in top.route().states
    assert (3, 3) in cliff.route().states


def test_the_recycling_robot_recharges_when_low():
    best = book.figure("recycling robot").shown
    assert best.values == near({"high": 16.949153, "low": 15.254237})
    assert dict(best.policy) == {"high": "search", "low": "recharge"}


@pytest.mark.parametrize(
    ("settings", "starts"),
    [
        ({}, [0.542026, 0.414640]),
        ({"gamma": 0.9}, [0.068891, 0.006411]),
        ({"slip": 0}, [0.950990, 0.99**13]),  # The large lake takes 14 steps.
        ({"slip": 0, "gamma": 0.9}, [0.590490, 0.9**13]),
    ],
)
def test_the_lakes_have_gymnasiums_values(settings, starts):
    assert [by_state(lake)["(0, 0)"] for lake in book.figure("lakes", **settings).panels] == near(starts)
