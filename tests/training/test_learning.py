"""What an agent learns, over many seeds."""

import signal
import subprocess
import sys
import tracemalloc
from itertools import islice
from statistics import median

import pytest

from mazepup import Agent, Maze, Schedule, compare, solve
from mazepup.worlds.catalogue import make_world


def test_with_no_settings_every_seed_finds_the_40_step_route():
    for seed in range(100):
        agent = Agent(Maze(), seed=seed)
        assert agent.train().learnt
        assert (agent.route().steps, agent.route().reward, agent.route().finished) == (40, -1, True)


@pytest.mark.parametrize("name", ["slippery", "two-exits", "near-and-far", "shortcut", "one-light", "two-lights"])
def test_with_no_settings_it_learns_each_variant(name):
    world = make_world(name)
    best = solve(world).route()
    for seed in range(10):
        agent = Agent(world, seed=seed)
        assert agent.train().learnt
        assert agent.route().states[-1] == best.states[-1]
        assert world.slip or agent.route().steps == best.steps


@pytest.mark.parametrize("hazards", [30, 300])
def test_with_no_settings_it_learns_500_steps_past_hazards(hazards):
    mazes = (Maze.random(51, 51, seed=seed, hazards=hazards) for seed in range(100))
    for seed, maze in enumerate(islice((maze for maze in mazes if 480 <= maze.shortest_route() <= 560), 5)):
        agent = Agent(maze, seed=seed)
        assert agent.train().learnt
        assert agent.route().steps == maze.shortest_route()


def test_a_learnt_route_is_not_a_fluke():
    maze, kept = Maze("X11011\n101011\n111111\n011010\n11111Y"), 0
    for seed in range(100):
        agent = Agent(maze, seed=seed)
        agent.train()
        agent.train(1)
        kept += agent.route().steps == 9
    assert kept >= 95


def test_it_says_when_it_raised_exploring_and_then_puts_it_back(capsys):
    agent = Agent(make_world("near-and-far"), seed=1)
    agent.train()
    assert "Exploring was raised" in capsys.readouterr().out
    assert (agent.explore, agent.route().steps) == (0.15, 11)


def test_a_setting_that_was_given_is_never_adjusted(capsys):
    agent = Agent(make_world("near-and-far"), explore=0, seed=1)
    training = agent.train()
    said = capsys.readouterr().out
    assert (training.learnt, training.raised_explore, agent.route().steps) == (False, None, 5)
    assert "It stopped early" in said
    assert "explores too little" in said


def test_chosen_settings_follow_the_length_of_the_route():
    long = Agent(Maze("X" + "1" * 499 + "Y"))
    assert (Agent(Maze()).gamma, Agent(Maze()).step_limit, long.gamma, long.step_limit) == (0.9, 1000, 0.999, 2500)


def test_gamma_is_chosen_so_that_the_best_route_is_still_the_best():
    # At 0.9 the near exit wins: 0.95 against 1.5 * 0.9**7 less eight steps.
    assert Agent(Maze("1X11111111", exits={(0, 0): 1, (0, 9): 1.5})).gamma == 0.99


@pytest.mark.parametrize(
    ("world", "settings", "low", "high"),
    [
        ({}, {"learning_rate": 0.1}, 0, 0.08),
        ({}, {"learning_rate": 1}, 0.95, 1),
        ({}, {"gamma": 0.3}, 0, 0.05),
        ({}, {"gamma": 0.5}, 0.95, 1),
        ({}, {"episodes": 50}, 0, 0.1),
        ({"give_up": -5}, {}, 0.95, 1),
        ({"give_up": -5, "step_reward": -0.08}, {}, 0.07, 0.31),
        ({"revisit_reward": -0.25}, {}, 0.3, 0.58),
        ({"start": (5, 5)}, {}, 0.95, 1),
    ],
)
def test_shares_solved_match_an_independent_simulation(world, settings, low, high):
    [group] = compare(Agent(Maze(**world), seed=0), runs=60, **({"episodes": 200} | settings))
    assert low <= group.learnt <= high


def test_the_first_episode_takes_about_578_steps():
    [group] = compare(Agent(Maze(), seed=0), runs=200, episodes=1)
    assert 500 <= median(run.history[0].steps for run in group.runs) <= 660


def test_ties_broken_at_random_let_it_learn_the_lake():
    lake = Maze("X111\n1H1H\n111H\nH11Y", step_reward=0, hazard_reward=0)
    [group] = compare(Agent(lake, explore=0.1, step_limit=100, seed=0), runs=40, episodes=500)
    assert group.finished == 1


def test_no_value_passes_a_single_reward_of_one():
    agent = Agent(Maze("X11Y", step_reward=0), gamma=1, seed=1)
    agent.train(300)
    for _ in range(300):
        agent.step()
    assert 0.99 < max(value for row in agent.table.values() for value in row.values()) <= 1


def test_a_schedule_counts_episodes():
    agent = Agent(Maze(), explore=Schedule(0.9, 0.1, episodes=4), seed=1)
    seen = []
    for _ in range(6):
        agent.train(1)
        seen.append(agent.last_step.explore)
    assert seen == pytest.approx([0.9, 0.7, 0.5, 0.3, 0.1, 0.1])


def test_a_high_starting_value_finds_the_far_exit_without_exploring():
    result = compare(Agent(make_world("near-and-far"), explore=0, seed=0), start_value=[0, 10], runs=20, episodes=500)
    assert [group.learnt for group in result] == [0, 1]


def test_with_no_route_it_says_so_first_and_tries_briefly(capsys):
    agent = Agent(Maze("X10Y"), seed=1)
    training = agent.train()
    assert capsys.readouterr().out.startswith("The goal cannot be reached.")
    assert (training.learnt, training.steps) == (False, 50_000)
    assert {row.stopped_by for row in agent.history} == {"step limit"}


def test_odd_starts_are_over_at_once():
    on_goal, boxed_in = Agent(Maze(start=(9, 9))), Agent(Maze("X0Y"))
    assert on_goal.train().learnt
    assert (on_goal.route().steps, on_goal.history[0].finished, on_goal.step()) == (0, True, None)
    assert not boxed_in.train().learnt
    assert boxed_in.history[0].stopped_by == "dead end"


def test_rules_of_the_episode_so_far():
    agent = Agent(Maze("X10Y", step_reward=-1, revisit_reward=-10, start_reward=5, give_up=-15), seed=1)
    agent.train(1)
    assert agent.history[0] == (1, 3, 5 - 1 - 11 - 11, False, "giving up")


def test_memory_does_not_grow_with_steps(monkeypatch):
    monkeypatch.setenv("MAZEPUP_FAST", "0")
    peaks = []
    for limit in (1000, 1000, 30_000):
        agent = Agent(Maze("X1110Y"), step_limit=limit, seed=1)
        agent.train(1)
        tracemalloc.start()
        agent.train(2)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < peaks[1] + 2000


@pytest.mark.skipif(sys.platform == "win32", reason="It sends a Unix signal.")
def test_ctrl_c_keeps_what_was_learnt():
    program = (
        "import threading; from mazepup import Agent, Maze\n"
        "agent = Agent(Maze(), seed=1)\n"
        "def announce():\n"
        "    while len(agent.history) < 200: threading.Event().wait(0.3)\n"
        "    print(flush=True)\n"
        "threading.Thread(target=announce).start()\n"
        "agent.train(10**9)\n"
        "print(agent.route().steps)"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [sys.executable, "-c", "import os; os.environ['MAZEPUP_FAST'] = '0'\n" + program], **pipes
    ) as child:
        child.stdout.readline()
        child.send_signal(signal.SIGINT)
        printed, remarks = child.communicate(timeout=60)
    assert (child.returncode, printed) == (0, "40\n")
    assert "What it has learnt is kept" in remarks
