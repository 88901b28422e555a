"""The solver, on worlds whose answers can be worked out by hand."""

import random
from math import inf

import pytest

from mazepup import Agent, Maze, evaluate, solve

from ..training.own_worlds import Gambler, Table, Walk, investing, racing_car


def test_a_long_even_walk_is_solved_to_the_last_digit():
    # From place k of n, it leaves on the right with chance k / (n + 1), after k * (n + 1 - k) steps on average.
    for size in (100, 1000, 5000):
        best, middle = solve(Walk(size)), size // 2
        assert best.values == pytest.approx({place: place / (size + 1) for place in range(1, size + 1)}, rel=1e-12)
        assert best.steps == pytest.approx(middle * (size + 1 - middle), rel=1e-12)
    assert solve(Walk(1000, step_reward=-1)).value == pytest.approx(-500 * 501 + 500 / 1001, rel=1e-11)


@pytest.mark.parametrize("chance", [1e-9, 1e-15])
def test_a_very_rare_ending_is_waited_for(chance):
    world = Table({0: {"wait": [(1 - chance, 0, -1, False), (chance, 1, -1, True)]}})
    assert solve(world).value == pytest.approx(-1 / chance, rel=1e-12)


def test_a_reward_for_ever_is_its_geometric_sum():
    assert solve(Table({0: {"idle": [(1, 0, 4, False)]}}), 0.9999).value == 40_000
    assert solve(investing(), 0.9999).values["rich"] == pytest.approx(40_000, rel=1e-12)


def test_a_loop_that_pays_0_is_worth_0():
    assert solve(Table({step: {"on": [(1, min(step + 1, 3), -(step < 3), False)]} for step in range(4)})).value == -3
    best = solve(Table({0: {"end": [(1, 1, -1, True)], "wait": [(1, 0, 0, False)]}}))
    assert (best.value, best.policy[0], best.steps, best.route().finished) == (0, "wait", inf, False)
    assert "may never end" in best.sentence()


def test_rewards_that_cancel_out_for_ever_have_no_total():
    seesaw = Table({0: {"tip": [(1, 1, 1, False)]}, 1: {"tip": [(1, 0, -1, False)]}})
    for work_out in (solve, evaluate):
        with pytest.raises(ValueError, match="gamma below 1"):
            work_out(seesaw)


@pytest.mark.parametrize("method", ["value-iteration", "policy-iteration"])
def test_a_gambler_with_the_odds_on_their_side_stakes_1_everywhere(method):
    best = solve(Gambler(0.55, 100, 50), method=method)
    assert set(best.policy.values()) == {1}
    assert best.value == pytest.approx((1 - (9 / 11) ** 50) / (1 - (9 / 11) ** 100), rel=1e-11)  # The gambler's ruin.


def test_the_books_gambler_and_racing_car():
    values = solve(Gambler(0.4, 100, 50)).values
    assert [values[coins] for coins in (25, 50, 75, 99)] == pytest.approx([0.16, 0.4, 0.64, 0.964333], abs=1e-6)
    assert solve(racing_car(), 0.9).values == pytest.approx({"cool": 15.5, "warm": 14.5})
    assert "rewards can go on for ever" in solve(racing_car()).sentence()


@pytest.mark.parametrize("method", ["value-iteration", "policy-iteration"])
def test_small_rewards_are_not_lost_beside_large_ones(method):
    def stay(reward):
        return [(0.999, 0, reward, False), (0.001, 1, reward, True)]

    world = Table({0: {"poor": stay(1e-3), "better": stay(1.004e-3), "ruin": [(1, 1, -1e6, True)]}})
    best = solve(world, method=method)
    assert (best.value, best.policy[0]) == (pytest.approx(1.004, rel=1e-11), "better")  # A thousand steps on average.


def slips(chance, roll):
    def outcomes(self, state, action):
        return [(1, state + (roll() >= chance), -1, state == 5)]

    return {"outcomes": outcomes}


@pytest.mark.parametrize(
    ("parts", "advice"),
    [
        (slips(0.2, random.random), r"outcomes\(\d, 'on'\) gave .* each with its probability, like \[\(0.8,"),
        (slips(0.02, random.Random(1).random), "must not roll dice"),
        ({"outcomes": lambda self, state, action: [(1, 1, random.gauss(0, 1), True)]}, "must not roll dice"),
        ({"outcomes": lambda self, state, action: [(1, random.random(), 0, False)]}, "must not roll dice"),
        ({"start": property(lambda self: random.randrange(4))}, r"start = \{0: 0.5, 1: 0.5\}"),
        ({"actions": lambda self, state: [random.choice("ab")]}, "List every action"),
    ],
)
def test_dice_rolled_inside_a_world_are_noticed(parts, advice, monkeypatch):
    monkeypatch.setattr("mazepup.learning.model.MOST_STATES", 1000)
    steady = {"start": 0, "actions": lambda self, state: ["on"], **slips(0, lambda: 1)}
    for seed in range(10):
        random.seed(seed)
        for use in (solve, Agent):
            with pytest.raises(ValueError, match=advice):
                use(type("World", (), steady | parts)())


def test_a_world_that_seeds_its_own_dice_is_steady():
    class Lottery(Walk):
        def outcomes(self, place, action):
            random.seed(place)
            return [(1, 0, random.random(), True)]

    assert solve(Lottery(4)).value == pytest.approx(random.Random(2).random())


def test_no_route_is_said_first():
    best = solve(Maze("X-10Y", light_reward=5))
    assert (best.problem, best.value, best.route().finished) == ("no-route", -inf, False)
    assert "the goal cannot be reached" in repr(best)
    assert "shaded" in repr(best)


def test_a_paying_loop_is_shown():
    best = solve(Maze("X11-1Y", light_reward=0.2))
    assert (best.value, best.route().stopped_by) == (inf, "loop")
    assert (0, 3) in best.route().loop
    assert "pays for ever" in repr(best)


def test_a_world_that_never_ends_needs_a_gamma():
    class Treadmill:
        start = 0

        def actions(self, state):
            return ["walk"]

        def outcomes(self, state, action):
            return [(1, 1 - state, state, False)]

    with pytest.raises(ValueError, match="gamma below 1"):
        solve(Treadmill())
    assert solve(Treadmill(), 0.9999).value == pytest.approx(0.9999 / (1 - 0.9999**2))


@pytest.mark.parametrize("slip", [0, 0.2])
def test_ties_go_to_the_fewest_steps(slip):
    best = solve(Maze(step_reward=0, slip=slip))
    assert (best.value, best.route().steps, best.steps) == (
        pytest.approx(1),
        40,
        pytest.approx(51.4 if slip else 40, abs=0.05),
    )


def test_where_gamma_hides_the_goal_a_slippery_policy_still_heads_for_it():
    # At gamma 0.1 the goal is worth under 1e-40 at the start, so every action ties there. The reference's slippery
    # classic maze takes 51.4 steps at best; an action that only gets nearer by slipping takes over 1,000.
    best = solve(Maze(step_reward=0, slip=0.2), 0.1)
    assert best.route().steps == 40
    assert 51.4 <= best.steps < 1.05 * 51.4


def test_a_start_on_the_goal_is_a_success_in_no_steps():
    route = solve(Maze(start=(9, 9))).route()
    assert (route.steps, route.reward, route.finished) == (0, 0, True)


def test_it_says_what_it_leaves_out():
    best = solve(Maze(give_up=-1, revisit_reward=-0.25))
    assert (best.value, best.route().steps) == (-1, 40)
    assert "leaves out the revisit penalty and giving up" in best.sentence()


def test_an_answer_is_not_changed_by_a_later_edit():
    maze = Maze()
    best = solve(maze)
    maze.goal = (0, 9)
    assert (best.route().steps, solve(maze).route().steps) == (40, 11)


def test_value_iteration_spreads_one_square_a_sweep():
    sweeps = list(solve(Maze("X11Y", step_reward=0), 0.5).sweeps())
    assert [list(sweep.values.values()) for sweep in sweeps] == [[0, 0, 1], [0, 0.5, 1], *[[0.25, 0.5, 1]] * 2]


@pytest.mark.parametrize("gamma", [0.9, 1])
def test_policy_iteration_sweeps_end_at_the_exact_answer(gamma):
    best = solve(Maze(slip=0.2), gamma, "policy-iteration")
    *earlier, last = best.sweeps()
    assert (earlier[0].kind, last.kind, last.change) == ("evaluate", "improve", 0)
    assert last.values == pytest.approx(best.values, abs=1e-4)
    assert f"gamma {gamma}" in repr(last)
