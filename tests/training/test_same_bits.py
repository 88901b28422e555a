"""However the training is run, the same seed gives the same table."""

import contextlib
import json
import random
import runpy
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazepup import Agent, Maze, MazepupError, Schedule
from mazepup.learning.methods import METHODS
from mazepup.learning.rules import q_update
from mazepup.training.results.testing import tried_routes
from mazepup.training.trainer import Training
from mazepup.worlds import Rover

EVERY_METHOD = [*((name, {}) for name in METHODS), ("network", {"hidden": 3})]
SMALL = "X1-11\n101H1\n1111Y"


class ManyStarts:
    start = {0: 0.5, 1: 0.25, 2: 0.25}  # noqa: RUF012

    def actions(self, state):
        return list("abcdefghij")[: 2 + 4 * state]

    def outcomes(self, state, action):
        return [(1 / 3, (state + 1) % 3, -1, False), (2 / 3, state, ord(action) % 5 - 6, state == 2)]


def worlds():
    hard = Maze(SMALL, slip=0.3, revisit_reward=-0.2, give_up=-3, start_reward=1, moves=["down", "left", "right"])
    senses = ["left", "front", "bump", "light side", "glare", "compass", "zone"]
    rovers = [Rover("car"), Rover("line"), Rover("keep-dark", senses=senses, readings="numbers")]
    return [Maze(SMALL), hard, ManyStarts(), *rovers]


def everything(agent):
    data = agent.to_data()
    return data["table"], data["history"], data["chance"]


def pair(world, method, **settings):
    settings |= {"method": method, "seed": 3, "step_limit": 12, "explore": Schedule(0.9, 0.1, decay=0.9)}
    return Agent(world, **settings), Agent(world, **settings)


@pytest.mark.parametrize(("method", "settings"), EVERY_METHOD)
def test_the_stepper_and_the_loop_agree(method, settings, monkeypatch):
    monkeypatch.setenv("MAZEPUP_FAST", "0")
    for world in worlds():
        looped, stepped = pair(world, method, **settings)
        looped.train(60)
        while len(stepped.history) < 60:
            stepped.step()
        assert looped.history == stepped.history
        assert dict(looped.table) == dict(stepped.table)
        assert looped.rng.getstate() == stepped.rng.getstate()
        assert looped.last_step._replace(next_action=None) == stepped.last_step._replace(next_action=None)


@pytest.mark.parametrize(("method", "settings"), EVERY_METHOD)
def test_compiled_and_plain_agree_and_so_does_an_agent_that_was_saved(method, settings, compiled_calls, monkeypatch):
    for world in worlds():
        fast, plain = pair(world, method, **settings)
        monkeypatch.setenv("MAZEPUP_FAST", "1")
        compiled_calls.clear()
        fast.train(200)
        opened = Agent.from_data(json.loads(json.dumps(fast.to_data())), world)
        fast.train(100), opened.train(100)
        assert sum(name.startswith("run_episodes") for name in compiled_calls) >= 3
        tested = fast.test(5)
        monkeypatch.setenv("MAZEPUP_FAST", "0")
        plain.train(300)
        assert everything(fast) == everything(plain) == everything(opened)
        assert (fast.last_step, tested.history) == (plain.last_step, plain.test(5).history)


def test_a_rovers_test_in_the_loop_is_that_of_its_trips():
    agent = Agent(Rover("car"), seed=3)
    agent.train(10)
    routes = tried_routes(agent, random.Random("test 3"), agent.learner.policy())
    expected = [(route.steps, route.reward, route.stopped_by) for route in islice(routes, 30)]
    assert [(row.steps, row.reward, row.stopped_by) for row in agent.test(30).history] == expected
    assert len({stopped_by for _, _, stopped_by in expected}) > 1


def test_the_trail_of_a_rovers_last_episode_can_be_drawn():
    agent = Agent(Rover("laps"), seed=1)
    agent.train(7)
    trip = agent.past.latest_trip()
    assert (len(trip.actions), trip.state) == (agent.history[-1].steps, agent.last_step.next_state)


def test_slices_of_any_size_give_the_same_run():
    whole, sliced = Agent(Maze(), seed=5), Agent(Maze(), seed=5)
    whole.train()
    training, rng = Training(sliced), random.Random(1)
    while not training.over:
        training.step() if rng.random() < 0.7 else training.advance(rng.randint(1, 900))
    assert (dict(sliced.table), sliced.history) == (dict(whole.table), whole.history)


def test_a_loop_of_your_own_and_the_usual_rule_give_the_same_table():
    maze = Maze()
    ours, ruled, yours = Agent(maze, seed=2), Agent(maze, seed=2, rule=q_update), Agent(maze, seed=2)
    ours.train(5)
    ruled.train(5)
    for _ in range(5):
        state = maze.start
        for step in range(1, 1001):
            action = yours.choose(state)
            [(_, next_state, reward, done)] = maze.outcomes(state, action)
            yours.learn(state, action, reward, next_state, done, cut_off=step == 1000)
            state = next_state
            if done:
                break
    assert dict(ours.table) == dict(ruled.table) == dict(yours.table)
    assert ours.history == yours.history


def test_one_seed_covers_everything_and_looking_changes_nothing():
    first, second, other = (Agent(Maze(slip=0.2), seed=seed) for seed in (7, 7, 8))
    first.train(40)
    other.train(40)
    for _ in range(4):
        second.train(10)
        random.random()
        for look in (second.route, second.diagnose, second.explain, lambda: second.test(2), lambda: second.at(3)):
            repr(look())
    assert (dict(first.table), first.history) == (dict(second.table), second.history)
    assert first.history != other.history
    assert "seed 7" in repr(first)


def test_forgetting_repeats_a_given_seed_and_redraws_a_drawn_one():
    agent = Agent(Maze(), seed=1)
    agent.train(3)
    before = list(agent.history)
    agent.forget()
    assert (len(agent.history), agent.table[0, 0]["down"]) == (0, 0)
    agent.train(3)
    assert list(agent.history) == before
    drawn, seeds = Agent(Maze()), set()
    for _ in range(5):
        seeds.add(drawn.seed)
        drawn.forget()
    assert len(seeds) > 1


CELLS = st.tuples(st.integers(0, 2), st.integers(0, 4))
DEEDS = st.one_of(
    st.integers(1, 4).map(lambda episodes: f"agent.train({episodes})"),
    st.integers(1, 9).map(lambda steps: f"for _ in range({steps}): agent.step()"),
    st.sampled_from(["explore = 0.5", "explore = None", "gamma = 0.7", "start_value = 1", "seed = 12345"]).map(
        "agent.{}".format
    ),
    st.sampled_from(list(METHODS)).map("agent.method = {!r}".format),
    st.sampled_from(["slip = 0.2", "step_reward = -0.2", "moves = ['down', 'right']", "moves = None"]).map(
        "maze.{}".format
    ),
    st.tuples(CELLS, st.sampled_from(["wall", "open", "hazard"])).map(lambda pair: "maze[{}] = {!r}".format(*pair)),
    st.tuples(st.sampled_from(["start", "goal"]), CELLS).map(lambda pair: "maze.{} = {}".format(*pair)),
    CELLS.map("agent.table[{}]['right'] = 0.75".format),
)


def do(deeds, agent):
    for deed in deeds:
        if "seed" not in deed or agent.seed != 12345:
            with contextlib.suppress(MazepupError):  # Such as a start on a wall.
                exec(deed, {"agent": agent, "maze": agent.world})


@settings(max_examples=120)
@given(st.lists(DEEDS, max_size=14), st.lists(DEEDS, max_size=6))
def test_whatever_was_done_a_saved_agent_goes_on_exactly(before, after):
    agent = Agent(Maze(SMALL), seed=1, step_limit=15)
    do(before, agent)
    opened = Agent.from_data(json.loads(json.dumps(agent.to_data())))
    for each in (agent, opened):
        do([*after, "agent.train(2)"], each)
    assert everything(opened) == everything(agent)
    assert dict(opened.at(1).table) == dict(agent.at(1).table)


@settings(max_examples=120)
@given(deeds=st.lists(DEEDS, max_size=16))
def test_whatever_was_done_its_program_and_its_timeline_give_the_same_table(deeds, tmp_path_factory):
    agent, past = Agent(Maze(SMALL), seed=1, step_limit=15), {}
    for deed in [*deeds, "agent.train(1)"]:
        do([deed], agent)
        if deed.startswith("agent.train"):
            past[len(agent.history)] = {state: dict(row) for state, row in agent.table.items()}
    program = tmp_path_factory.getbasetemp() / "clicked.py"
    program.write_text(agent.as_python())
    again = runpy.run_path(str(program))["agent"]
    assert (dict(again.table), again.history) == (dict(agent.table), agent.history)
    assert {episode: dict(agent.at(episode).table) for episode in past} == past
