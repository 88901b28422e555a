"""The diagnosis, on planted faults and on the pitfalls that learners report."""

from random import Random

import pytest

from mazepup import Agent, Maze, Schedule
from mazepup.worlds import BoxPushing
from mazepup.worlds.catalogue import make_world

from .planted import PLANTERS, broken_agents, is_mended, some_maze

LAKE = "X111\n1H1H\n111H\nH11Y"


def test_planted_faults_are_named_and_mended():
    named = mended = 0
    for planter in PLANTERS:
        right = 0
        for agent in broken_agents(planter, 22, seed="tests"):
            diagnosis = agent.diagnose()
            right += diagnosis.cause == planter.__name__.replace("_", "-")
            mended += is_mended(agent, diagnosis)
        assert right >= 18, planter.__name__
        named += right
    assert named >= 0.95 * 220
    assert mended >= 0.9 * 220


def test_an_agent_on_a_shortest_route_is_never_faulted():
    rng, checked = Random(1), 0
    for _ in range(60):
        maze = some_maze(rng, hazards=rng.choice([0, 3]), step_reward=rng.choice([0, -0.01, -0.05]))
        agent = Agent(maze, gamma=rng.choice([0.4, 0.9, 1]), explore=rng.choice([0, 0.5]), seed=1)
        agent.train(150)
        if agent.route().finished and agent.route().steps == maze.shortest_route():
            agent.change(learning_rate=0, explore=0, step_limit=maze.shortest_route())
            assert (agent.diagnose().cause, agent.diagnose().fix) == ("none", None)
            checked += 1
    assert checked >= 25


def after(episodes, world, **settings):
    agent = Agent(world, **({"gamma": 0.9, "explore": 0.1, "step_limit": 100, "seed": 1} | settings))
    agent.train(episodes)
    return agent.diagnose(), " ".join(repr(agent.diagnose()).split())


def test_exploring_that_stopped_early_is_named():
    row = Maze("11X111111", exits={(0, 0): 1, (0, 8): 10}, step_reward=0)
    found = [after(300, row, explore=Schedule(0.9, 0.01, episodes=5), seed=seed) for seed in range(20)]
    stuck = [words for diagnosis, words in found if diagnosis.cause != "none"]
    assert len(stuck) >= 15
    assert all("Exploring stopped early" in words for words in stuck)


def test_a_goal_that_is_too_rarely_found_gets_its_count_and_advice():
    field = Maze("X" + "1" * 11 + "\n" + ("1" * 12 + "\n") * 10 + "1" * 11 + "Y", step_reward=0)
    diagnosis, words = after(100, field, step_limit=50)
    assert diagnosis.cause == "step-limit"
    assert f"reached the goal in {diagnosis.agent.history.arrivals()} of 100 episodes" in words
    assert all(advice in words for advice in ("Longer episodes", "cost for each step", "smaller maze"))


def test_a_paying_loop_is_shown_with_both_figures_and_blamed_on_the_rewards():
    diagnosis, words = after(300, Maze("X111Y", step_reward=1, goal_reward=10), gamma=0.95, explore=0.3)
    assert (diagnosis.cause, diagnosis.blame, len(diagnosis.marks())) == ("reward-loop", "world", 2)
    assert "looping is worth 20" in words
    assert "12.28" in words  # 1 + 0.95 + 0.95**2 + 11 * 0.95**3
    assert "More training cannot fix this" in words


def test_ending_early_is_blamed_when_every_step_costs_more_than_a_hazard():
    diagnosis, words = after(500, Maze(LAKE, step_reward=-1, hazard_reward=0))
    assert (diagnosis.cause, diagnosis.states) == ("quitting-pays", [(1, 1)])
    assert "Ending early pays best" in words


def test_with_no_route_the_reachable_squares_are_shaded_and_a_wall_is_offered():
    diagnosis, words = after(0, Maze("X10Y"))
    assert (diagnosis.cause, diagnosis.shaded, diagnosis.fix.clear) == ("no-route", [(0, 0), (0, 1)], [(0, 2)])
    assert "The goal cannot be reached" in words


def test_the_wall_that_was_just_drawn_is_the_one_to_open():
    maze = Maze()
    maze[9, 6] = "wall"
    assert Agent(maze).diagnose().fix.clear == [(9, 6)]


def test_a_moved_goal_and_a_moving_goal():
    maze = Maze()
    agent = Agent(maze, seed=1)
    agent.train()
    maze.goal = (4, 0)
    assert agent.diagnose().cause == "world-changed"
    for goal in [(0, 9), (9, 0), (2, 0)] * 3:
        maze.goal = goal
        agent.train(1)
    maze.goal = (4, 1)
    assert agent.diagnose().cause == "moving-goal"


@pytest.mark.parametrize("method", ["monte-carlo", "double-q"])
def test_a_method_that_has_settled_on_a_fall_is_not_told_to_train_for_longer(method):
    for seed in range(4):
        agent = Agent(BoxPushing(), method=method, seed=seed, learning_rate=0.5, explore=0.15)
        agent.train(100)
        assert agent.diagnose().cause == "too-little-training"
        agent.train(40_000)
        assert agent.diagnose().cause == "method-stuck"
    assert is_mended(agent, agent.diagnose())


def test_with_no_other_settings_sarsa_learns_box_pushing():
    for seed in range(10):
        agent = Agent(BoxPushing(), method="sarsa", seed=seed)
        assert (agent.train().learnt, agent.route().reward) == (True, -171)


@pytest.mark.parametrize(
    ("world", "settings", "cause"),
    [
        (Maze(step_reward=0, goal_reward=0), {}, "no-reward"),
        (Maze(step_reward=0, goal_reward=-1), {}, "reward-loop"),
        (Maze(revisit_reward=-0.25), {}, "revisit-penalty"),
        (Maze(give_up=-5, step_reward=-0.1), {}, "quitting-pays"),
        (Maze(LAKE, slip=0.2, step_reward=-1, hazard_reward=0), {}, "quitting-pays"),
        (Maze(), {"gamma": 0.3}, "gamma-too-low"),
        (Maze(slip=0.2), {"learning_rate": 1}, "learning-rate-too-high"),
        (make_world("near-and-far"), {}, "too-little-exploring"),
        (Maze(), {"rule": lambda old, reward, *rest: reward}, "own-rule"),
        (Maze("111111\n111111\nXHHHHY", hazard_reward=-10), {"method": "expected-sarsa"}, "plays-safe"),
    ],
    ids=lambda part: part if isinstance(part, str) else "",
)
def test_other_causes_are_named_and_mended(world, settings, cause):
    broken = []
    for seed in range(12):
        agent = Agent(Maze.from_data(world.to_data()), seed=seed, **settings)
        agent.train(200)
        broken += [agent] * (agent.diagnose().cause != "none")
    assert len(broken) >= 2
    assert {agent.diagnose().cause for agent in broken} == {cause}
    assert is_mended(broken[0], broken[0].diagnose())
