"""The textbooks' worlds, against values and learning results that were worked out separately."""

from collections import Counter
from math import fsum
from statistics import mean

import pytest

from mazepup import Agent, evaluate, solve
from mazepup.training.trainer import Training
from mazepup.worlds import Bandit, Cliff, Corners, DynaMaze, FourByThree, FrozenLake, Jumps, Windy
from mazepup.worlds.catalogue import CATALOGUE, make_world

NAMES = ["bandit", "cliff", "windy", "frozen-lake", "frozen-lake-8x8", "four-by-three", "jumps", "corners", "dyna-maze"]


def row_of(values, row, columns):
    return [values.get((row, column), 0) for column in range(columns)]


def trained(world, seeds, episodes, **settings):
    agents = [Agent(world, seed=seed, explore=0.1, step_limit=1_000_000, **settings) for seed in range(seeds)]
    for agent in agents:
        Training(agent, episodes).finish()
    return agents


@pytest.mark.parametrize("method", ["value-iteration", "policy-iteration"])
def test_four_by_three_has_the_books_values_and_moves(method):
    best = solve(FourByThree(), method=method)
    expected = {
        (0, 0): (0.811558, "right"), (0, 1): (0.867808, "right"), (0, 2): (0.917808, "right"),
        (1, 0): (0.761558, "up"), (1, 2): (0.660274, "up"),
        (2, 0): (0.705308, "up"), (2, 1): (0.655308, "left"), (2, 2): (0.611416, "left"), (2, 3): (0.387925, "left"),
    }  # fmt: skip
    assert best.values == pytest.approx({cell: value for cell, (value, _) in expected.items()}, abs=1e-6)
    assert dict(best.policy) == {cell: move for cell, (_, move) in expected.items()}


def test_jumps_has_the_books_top_row():
    best, at_random = solve(Jumps(), 0.9).values, evaluate(Jumps(), "random", 0.9).values
    assert row_of(best, 0, 5) == pytest.approx([21.977485, 24.419428, 21.977485, 19.419428, 17.477485], abs=1e-6)
    assert row_of(at_random, 0, 5) == pytest.approx([3.308996, 8.789292, 4.427619, 5.322368, 1.492179], abs=1e-6)


def test_corners_has_the_books_values_for_a_random_walk():
    values = evaluate(Corners(), "random", 1).values
    assert row_of(values, 0, 4) + row_of(values, 1, 4) == pytest.approx(
        [0, -14, -20, -22, -14, -18, -20, -20], abs=1e-4
    )


def test_the_best_routes_have_the_books_lengths():
    assert [(solve(world).route().steps, solve(world).value) for world in (Cliff(), Windy())] == [(13, -13), (15, -15)]
    assert solve(DynaMaze(), 0.95).route().steps == 14
    assert solve(DynaMaze(), 0.95).value == pytest.approx(0.513342, abs=1e-6)
    assert Cliff().outcomes((2, 5), "down") == [(1, (3, 0), -100, False)]


@pytest.mark.parametrize(
    ("lake", "values"),
    [
        (FrozenLake(), [0.542026, 0.068891]),
        (FrozenLake(slip=0), [0.950990, 0.590490]),
        (FrozenLake("8x8"), [0.414640, 0.006411]),
    ],
    ids=["4x4", "firm", "8x8"],
)
def test_the_lakes_have_the_values_of_gymnasiums(lake, values):
    assert [solve(lake, gamma).value for gamma in (0.99, 0.9)] == pytest.approx(values, abs=1e-6)


def test_on_the_cliff_sarsa_earns_more_but_q_learning_finds_the_shortest_route():
    q_learning = trained(Cliff(), 30, 500, learning_rate=0.5)
    sarsa = trained(Cliff(), 80, 500, learning_rate=0.5, method="sarsa")
    late = [mean(mean(agent.history.rewards[100:]) for agent in agents) for agents in (q_learning, sarsa)]
    assert late == pytest.approx([-49.7, -27.4], abs=3)
    assert {agent.route().steps for agent in q_learning} == {13}
    routes = [agent.route() for agent in sarsa]
    kinds = Counter("loop" if not route.finished else 17 if route.steps == 17 else "other" for route in routes)
    for kind, share in {17: 0.78, "other": 0.06, "loop": 0.16}.items():
        assert kinds[kind] / 80 == pytest.approx(
            share, abs=3 * (share * (1 - share) / 80) ** 0.5
        )  # Three standard errors.


def test_in_the_wind_sarsa_takes_about_8000_steps_for_170_episodes():
    sarsa = trained(Windy(), 10, 170, learning_rate=0.5, method="sarsa")
    assert mean(agent.steps for agent in sarsa) == pytest.approx(8234, abs=300)
    assert {agent.route().steps for agent in trained(Windy(), 10, 500, learning_rate=0.5)} == {15}


def test_in_the_wind_sarsa_ends_on_the_best_route_in_38_of_100_seeds():
    sarsa = trained(Windy(), 40, 500, learning_rate=0.5, method="sarsa")
    best = sum(route.finished and route.steps == 15 for route in (agent.route() for agent in sarsa))
    assert best / 40 == pytest.approx(0.38, abs=0.23)  # Three standard errors.


@pytest.mark.parametrize(("planning_steps", "soonest", "latest"), [(0, 22, 29), (5, 4, 7), (50, 3, 4)])
def test_planning_speeds_up_the_dyna_maze(planning_steps, soonest, latest):
    agents = trained(DynaMaze(), 30, latest, learning_rate=0.1, method="dyna-q", planning_steps=planning_steps)
    curve = [mean(steps) for steps in zip(*(agent.history.steps for agent in agents), strict=True)]
    assert soonest <= next(episode for episode, steps in enumerate(curve, 1) if steps <= 25) <= latest


@pytest.mark.parametrize("planning_steps", [0, 5, 50])
def test_late_episodes_in_the_dyna_maze_take_17_or_18_steps(planning_steps):
    agents = trained(DynaMaze(), 10, 50, learning_rate=0.1, method="dyna-q", planning_steps=planning_steps)
    assert mean(mean(agent.history.steps[40:]) for agent in agents) == pytest.approx(17.5, abs=1.5)


@pytest.mark.parametrize("name", NAMES)
def test_with_no_settings_each_is_learnt_on_every_seed(name):
    world, seeds = make_world(name), 8 if name in ("frozen-lake-8x8", "jumps") else 25
    assert all(Training(Agent(world, seed=seed)).finish().learnt for seed in range(seeds))


@pytest.mark.parametrize("name", CATALOGUE)
def test_every_built_in_world_is_saved_with_its_agent(name, tmp_path):
    agent = Agent(make_world(name), seed=1)
    agent.train(3)
    agent.step()
    agent.save(tmp_path / "pup.json")
    again = Agent.open(tmp_path / "pup.json")
    for each in (agent, again):
        each.train(3)
    assert again.table == agent.table
    assert str(again.explain()) == str(agent.explain())


def test_wind_and_jumps_are_shown_and_told():
    assert "by 2 in columns 6, 7" in Windy().picture().sentence()
    assert "Any move from (0, 1) jumps to (4, 1) for +10." in repr(Jumps())
    assert Windy().picture().layers()["drift"].count("<path") == 7 * 8  # Rows, times the sum of the winds.
    assert Windy().mishap((3, 6), "right", (1, 7)) == "was blown up 2"
    assert FourByThree().mishap((2, 0), "up", (2, 1)) == "slipped right"


def test_a_bandits_pay_outs_have_its_mean_and_spread():
    outcomes = Bandit([0.5, 2], spread=3).outcomes("ready", "arm-2")
    assert fsum(chance * reward for chance, _, reward, _ in outcomes) == 2
    assert fsum(chance * (reward - 2) ** 2 for chance, _, reward, _ in outcomes) == 9


def test_hidden_means_are_drawn_from_a_bell_and_follow_the_machine():
    means = [value for machine in range(100) for value in Bandit(machine=machine).means]
    assert mean(means) == pytest.approx(0, abs=0.13)  # Four standard errors.
    assert mean(value**2 for value in means) == pytest.approx(1, abs=0.18)
    assert Bandit(3).means == Bandit().means[:3] != Bandit(3, machine=2).means


def test_a_bandits_estimate_is_the_plain_average_unless_a_rate_is_given():
    for settings, weights in (({}, [1 / 3] * 3), ({"learning_rate": 0.5}, [1 / 8, 1 / 4, 1 / 2])):
        agent = Agent(Bandit(), seed=1, **settings)
        paid = [agent.step("arm-3").reward for _ in range(3)]
        assert agent.table["ready"]["arm-3"] == pytest.approx(sum(map(float.__mul__, weights, paid)))


def test_a_bandit_is_not_called_learnt_after_a_lucky_pull():
    assert min(Training(Agent(Bandit(2), seed=seed)).finish().episodes for seed in range(5)) >= 1000


def test_a_bandits_own_means_are_saved_and_checked(tmp_path):
    agent = Agent(Bandit([1, 2, 3], spread=0.5), seed=1)
    agent.train(5)
    agent.save(tmp_path / "pup.json")
    assert Agent.open(tmp_path / "pup.json").world.means == (1, 2, 3)
    assert "Bandit(means=[1.0, 2.0, 3.0], spread=0.5)" in agent.as_python()
    with pytest.raises(ValueError, match="from 2 to 30 numbers"):
        Bandit([1])
