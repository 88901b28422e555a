"""With no settings, a method learns the worlds that suit it, or warns. benchmarks/defaults.py has the whole table."""

import random

import pytest

from mazepup import Agent, Maze
from mazepup.training.trainer import Training
from mazepup.worlds.catalogue import make_world

MENDED = [
    *(("boxpushing", method) for method in ("monte-carlo", "double-q", "n-step-sarsa", "sarsa-lambda", "q-lambda")),
    *(("near-and-far", method) for method in ("sarsa", "expected-sarsa", "monte-carlo", "n-step-sarsa")),
    ("windy", "exploring-starts"),
]


@pytest.mark.parametrize(("name", "method"), MENDED)
def test_it_learns_on_nine_seeds_in_ten(name, method):
    world = make_world(name)
    assert not Agent(world, method=method).in_force.warning
    assert sum(Training(Agent(world, method=method, seed=seed)).finish().learnt for seed in range(100, 110)) >= 9


def test_whoever_says_how_to_explore_gets_no_other_way_of_exploring():
    prizes, boxes = make_world("near-and-far"), make_world("boxpushing")
    assert [Agent(prizes, method="sarsa", explore=explore).start_value for explore in (None, 0.1)] == [10, 0]
    assert [Agent(boxes, method="monte-carlo", explore=explore).starts for explore in (None, 0.1)] == [
        "anywhere",
        "usual",
    ]
    assert Agent(prizes).start_value == Agent(Maze(), method="sarsa").start_value == 0


@pytest.mark.parametrize(
    ("name", "settings", "words"),
    [
        ("frozen-lake", {"method": "dyna-q"}, "prioritised-sweeping"),
        ("laps", {"method": "exploring-starts"}, "chooses its own starts"),
        ("classic", {"method": "prioritised-sweeping", "planning_steps": 0}, "learns only by planning"),
    ],
)
def test_a_method_that_does_not_suit_warns_once_and_trains(name, settings, words, capsys):
    agent = Agent(make_world(name), seed=1, **settings)
    agent.train(2), agent.train(2)
    said = "".join(capsys.readouterr())
    assert (said.count(words), said.count("try anyway"), len(agent.history)) == (1, 1, 4)


def maze_with_holes():
    dice = random.Random(1)
    squares = "X" + "".join("H" if dice.random() < 0.15 else "1" for _ in range(1598)) + "Y"
    return Maze("\n".join(squares[first : first + 40] for first in range(0, 1600, 40)), slip=0.3)


@pytest.mark.parametrize("make", [lambda: Maze.random(61, seed=1, step_reward=0), maze_with_holes])
def test_a_maze_that_outruns_the_budget_gets_a_method_that_learns_it(make):
    agent = Agent(make(), seed=1)
    assert not agent.train().learnt
    diagnosis = agent.diagnose()
    assert diagnosis.cause == "too-large"
    diagnosis.apply()
    training = agent.train()
    assert training.learnt
    assert f"learnt it in {training.steps:,} steps" in diagnosis.explanation
