"""The mazes whose wall moves (Sutton and Barto, examples 8.2 and 8.3)."""

import json
import pickle

import pytest

from mazepup import Agent, MazepupError, compare, solve
from mazepup.worlds import ChangingMaze

TO_THE_GAP = ["right"] * 5 + ["up"]  # From the start to just below the right-hand gap.


@pytest.mark.parametrize(("wall", "moment", "routes"), [("blocking", 1000, (10, 16)), ("shortcut", 3000, (16, 10))])
def test_the_routes_are_the_books(wall, moment, routes):
    maze = ChangingMaze(wall)
    assert tuple(solve(maze.at_step(steps)).route().steps for steps in (moment - 1, moment)) == routes


@pytest.mark.parametrize(("changes_at", "landing"), [(6, (4, 8)), (7, (3, 8))])
def test_the_wall_moves_after_just_that_step_in_the_middle_of_an_episode(changes_at, landing):
    agent = Agent(ChangingMaze(changes_at=changes_at))
    assert [agent.step(action) for action in [*TO_THE_GAP, "up"]][-1].next_state == landing


def test_a_pup_in_the_gap_when_it_closes_walks_out_and_cannot_go_back():
    agent = Agent(ChangingMaze(changes_at=7))
    steps = [agent.step(action) for action in [*TO_THE_GAP, "up", "left", "up", "down"]]
    assert [step.next_state for step in steps[-3:]] == [(3, 8), (2, 8), (2, 8)]
    assert not agent.history


@pytest.mark.parametrize("method", ["sarsa", "exploring-starts", "dyna-q-plus", "prioritised-sweeping"])
@pytest.mark.parametrize("wall", ["blocking", "shortcut"])
def test_the_loop_the_stepper_and_a_saved_agent_agree(wall, method, monkeypatch):
    monkeypatch.setenv("MAZEPUP_FAST", "1")
    for changes_at in range(100, 400, 29):
        maze = ChangingMaze(wall, changes_at=changes_at)
        looped, stepped = (Agent(maze, method=method, seed=changes_at, step_limit=150) for _ in range(2))
        while looped.steps < 500:
            looped.train(3)
        while len(stepped.history) < len(looped.history):
            stepped.step()
            if stepped.steps in (changes_at - 1, changes_at):
                stepped = Agent.from_data(json.loads(json.dumps(stepped.to_data())))
        assert (dict(looped.table), looped.history) == (dict(stepped.table), stepped.history)


def test_the_referee_judges_the_maze_as_it_stands_for_each_agent():
    maze = ChangingMaze("shortcut")
    agent, other = (Agent(maze, method="dyna-q", seed=1, planning_steps=50) for _ in range(2))
    assert agent.train(60).learnt
    assert (agent.steps < 3000, agent.route().steps) == (True, 16)
    assert not agent.train(120).learnt
    assert (solve(agent.world).route().steps, solve(other.world).route().steps) == (10, 16)
    assert agent.at(60).diagnose().cause == "none"
    diagnosis = agent.diagnose()
    assert "After step 3,000, a shorter way opened." in diagnosis.explanation
    diagnosis.apply()
    assert (agent.train().learnt, agent.route().steps) == (True, 10)
    agent.forget()
    assert agent.world is maze


def test_training_with_no_count_waits_for_the_wall():
    agent = Agent(ChangingMaze("blocking", changes_at=20_000), method="dyna-q-plus", seed=1)
    assert agent.train().learnt
    assert (agent.steps > 20_000, agent.route().steps) == (True, 16)


def test_an_edit_or_a_copy_keeps_both_layouts_together():
    agent = Agent(ChangingMaze(changes_at=10), seed=1)
    agent.train(1)
    twin = pickle.loads(pickle.dumps(agent))
    agent.world.changes_at = 1_000_000
    assert (solve(agent.world).route().steps, solve(twin.world).route().steps) == (10, 16)


def test_many_runs_at_once_are_those_of_single_agents():
    agent = Agent(ChangingMaze(changes_at=700), method="dyna-q-plus")
    totals = []
    for seed in range(1, 5):
        agent.seed = seed
        agent.forget()
        totals.append(sum(agent.step().reward for _ in range(1500)))
    [group] = compare(agent, runs=4, steps=1500, measure="total-reward", seed=1)
    assert group.curve().ys[-1] == sum(totals) / 4
    with pytest.raises(MazepupError, match="changes while"):
        compare(agent, runs=2, episodes=2, measure="regret")
