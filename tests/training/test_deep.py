"""REINFORCE, actor-critic, DQN and PPO, as a user meets them."""

import json
from math import exp
from statistics import mean

import gymnasium
import numpy as np
import pytest

from mazepup import Agent, Maze, MazepupError, Tiles, cli, compare, evaluate
from mazepup.learning.deep.inside import activations, remembered, weights_of
from mazepup.training.trainer import Training
from mazepup.worlds import CartPole, MountainCar, ShortCorridor
from mazepup.worlds.catalogue import make_world

DEEP = ["reinforce", "actor-critic", "dqn", "ppo"]
BOOK = {"hidden": 0, "optimiser": "plain", "learning_rate": 0.1, "critic_rate": 0.25, "seed": 1}
WALK = [(0, "left", 0), (0, "right", 1), (1, "right", 0), (0, "right", 1), (1, "left", 2), (2, "right", 3)]
FRESH = range(1001, 1101)  # No setting was tuned on these seeds.


# The updates, beside the book's boxes written out again here.


def walked(method, **settings):
    agent = Agent(ShortCorridor(), method=method, **BOOK | settings)
    for state, action, next_state in WALK:
        agent.learn(state, action, -1, next_state, next_state == 3)
    return agent


def push(liking, action, amount):
    total = sum(map(exp, liking.values()))
    return {each: old + amount * ((each == action) - exp(old) / total) for each, old in liking.items()}


@pytest.mark.parametrize("baseline", [True, False])
def test_reinforce_makes_the_books_updates(baseline):
    liking, value = {"left": 0, "right": 0}, 0
    for step, (_, action, _) in enumerate(WALK):
        error = step - len(WALK) - value
        liking, value = push(liking, action, 0.1 * error), value + 0.25 * error * baseline
    agent = walked("reinforce", baseline=baseline)
    assert dict(agent.weights["corridor"]) == pytest.approx(liking)
    assert not baseline or agent.weights.critic["corridor"]["value"] == pytest.approx(value)


def test_actor_critic_makes_the_books_updates():
    liking, value = {"left": 0, "right": 0}, 0
    for _, action, next_state in WALK:
        error = -1 + value * (next_state != 3) - value
        liking, value = push(liking, action, 0.1 * error), value + 0.25 * error
    agent = walked("actor-critic")
    assert dict(agent.table[0]) == pytest.approx(liking)
    assert (agent.last_step.td_error, agent.last_step.new) == pytest.approx((error, value))


def test_dqn_with_nothing_added_is_q_learning():
    bare = {"replay": False, "target_network": False, "batch": 1, "learn_every": 1}
    both = {"learning_rate": 0.25, "seed": 2, "start_value": 1}
    world = Maze(slip=0.1)
    table, deep = Agent(world, **both), Agent(world, method="dqn", **bare, **both)
    for _ in range(1500):
        step = table.step()
        deep.learn(step.state, step.action, step.reward, step.next_state, step.done)
    assert all(dict(deep.table[state]) == pytest.approx(dict(row)) for state, row in table.table.items())


def test_the_target_network_holds_still_until_it_is_renewed():
    agent, seen = Agent(CartPole(), method="dqn", learn_every=1, copy_every=5, seed=1), []
    for _ in range(6):
        agent.step()
        seen.append(weights_of(agent.learner))
    assert seen[0]["target network"] == seen[3]["target network"] != seen[3]["network"]
    assert seen[4]["network"] == seen[4]["target network"] == seen[5]["target network"] != seen[5]["network"]


# Learning.


def score_in_gymnasium(agent):
    """Its likeliest actions in 20 of Gymnasium's carts at once, worked out with NumPy from its weights."""
    first, last = map(np.array, next(iter(weights_of(agent.learner).values())))
    carts = gymnasium.make_vec("CartPole-v1", 20, "vector_entry_point")
    (states, _), going, total = carts.reset(seed=agent.seed), np.ones(20, bool), 0
    while going.any():
        outputs = np.tanh(states / [2.4, 2, 0.21, 2] @ first[:-1] + first[-1]) @ last[:-1] + last[-1]
        states, _, fell, cut_off, _ = carts.step(outputs.argmax(1))
        total, going = total + going.sum(), going & ~(fell | cut_off)
    return int(total) / 20


@pytest.mark.parametrize("method", DEEP)
def test_with_no_settings_it_solves_gymnasiums_cartpole_on_95_seeds_in_100(method):
    seeds = FRESH[:20] if method == "actor-critic" else FRESH
    agents = (Training(Agent(CartPole(), method=method, seed=seed)).finish().agent for seed in seeds)
    assert mean(score_in_gymnasium(agent) >= 475 for agent in agents) >= 0.95


def test_it_learns_in_gymnasiums_own_cartpole_too():
    agent = Agent(gymnasium.make("CartPole-v1"), method="reinforce", seed=1)
    agent.train(45)
    assert mean(agent.history.steps[-10:]) > 3 * 22  # At random, it lasts about 22 steps.


def late_reward(method, **settings):
    agent = Agent(CartPole(), method=method, seed=1001, **settings)
    [group] = compare(agent, runs=30, steps=40_000, points=4)
    return group.curve().ys[-1]


def test_replay_the_target_network_and_the_baseline_each_help():
    assert late_reward("dqn") > late_reward("dqn", target_network=False) > late_reward("dqn", replay=False)
    assert late_reward("reinforce") > late_reward("reinforce", baseline=False) + 50


@pytest.mark.parametrize("method", DEEP)
@pytest.mark.parametrize("name", ["corridor", "four-by-three", "dyna-maze", "recycling-robot"])
def test_with_no_settings_it_learns_small_known_worlds(method, name):
    agents = [Agent(make_world(name), method=method, seed=seed) for seed in FRESH[:3]]
    assert not agents[0].in_force.warning
    assert all(Training(agent).finish().learnt for agent in agents)


@pytest.mark.parametrize("method", ["reinforce", "ppo"])
def test_where_states_look_alike_it_learns_the_best_mixture(method):
    agents = [Agent(ShortCorridor(), method=method, seed=seed) for seed in FRESH[:5]]
    for agent in agents:
        agent.train(3000)
    assert mean(evaluate(agent.world, agent.policy).value for agent in agents) == pytest.approx(-11.66, abs=0.4)
    assert not agent.in_force.warning
    assert "look alike" in Agent(ShortCorridor(), method="dqn").in_force.warning


@pytest.mark.parametrize("method", DEEP)
def test_it_warns_of_a_world_that_does_not_suit_it(method, capsys):
    Agent(MountainCar(), method=method).train(1)
    assert "sarsa-lambda" in "".join(capsys.readouterr())


# Shapes, saving and bad input.

SHAPES = [
    ("ppo", {"hidden": 3, "layers": 3, "rollout": 50, "batch": 16}),
    ("dqn", {"features": Tiles(2, tiles=2), "memory_size": 40}),
    ("reinforce", {"hidden": 0, "baseline": False}),
    ("actor-critic", {"features": Tiles(2, tiles=2), "hidden": 2, "entropy_bonus": 0.1}),
]


@pytest.mark.parametrize(("method", "settings"), SHAPES)
def test_saved_part_way_through_an_episode_it_goes_on_with_the_same_bits(method, settings, monkeypatch):
    monkeypatch.setenv("MAZEPUP_FAST", "1")
    agent = Agent(CartPole(), method=method, seed=1, **settings)
    agent.train(6), agent.step(), agent.step()
    opened, twin = Agent.from_data(json.loads(json.dumps(agent.to_data()))), agent.copy()
    agent.train(6)
    monkeypatch.setenv("MAZEPUP_FAST", "0")
    opened.train(6), twin.train(6)
    assert agent.to_data()["table"] == opened.to_data()["table"] == twin.to_data()["table"]
    assert weights_of(agent.at(12).learner) == weights_of(agent.learner) != weights_of(agent.at(5).learner)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (["shape", 1], 5),
        (["shape", 2], 10**6),
        (["weights", 0, 0, "weights", 1, 0], float("nan")),
        (["weights", 0, 0, "squares", 1, 0], -1),
        (["weights", 1, 1, "means"], []),
        (["memory", 0, 0], 2),
        (["memory", 0, 6, 0, 0], 4),
        (["memory", 0, 6, 2], []),
        (["memory", 0], "step"),
        (["scale"], "big"),
    ],
)
def test_a_damaged_file_is_refused(path, value):
    agent = Agent(CartPole(), method="dqn", hidden=2, seed=1)
    agent.train(1)
    data = json.loads(json.dumps(agent.to_data()))
    part = data["table"]
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    with pytest.raises(MazepupError):
        Agent.from_data(data)


def test_a_change_of_shape_is_refused_and_any_other_keeps_what_was_learnt():
    agent = Agent(CartPole(), method="dqn", hidden=4, seed=1)
    agent.train(10)
    before = weights_of(agent.learner)["network"]
    for name, value in {"hidden": 5, "layers": 2, "method": "ppo", "features": Tiles(4), "replay": "no"}.items():
        with pytest.raises(MazepupError, match=r"Forget first|Type True or False"):
            setattr(agent, name, value)
    agent.change(replay="off", target_network=False, batch=4, hidden=None)
    assert (agent.replay, weights_of(agent.learner)) == (False, {"network": before})
    agent.train(3)
    assert agent.learner.memory.count == 4


@pytest.mark.parametrize("method", DEEP)
def test_weights_that_blow_up_get_a_plain_message_and_the_agent_can_still_be_saved(method):
    wild = {"features": lambda state: [100 * part for part in state], "optimiser": "plain", "learning_rate": 1}
    agent = Agent(CartPole(), method=method, seed=1, **wild, **{} if method == "dqn" else {"critic_rate": 1})
    with pytest.raises(MazepupError, match="blown up"):
        agent.train(100)
    assert Agent.from_data(json.loads(json.dumps(agent.to_data())), features=wild["features"]).history == agent.history


def test_the_command_line_takes_a_switch_as_a_word(capsys):
    cli.run(["compare", "cartpole", "--method", "dqn", "--replay", "on,off", "--runs", "2", "--episodes", "5"])
    assert "replay" in capsys.readouterr().out


# Looking inside.


def test_its_memory_and_neurons_can_be_read_and_a_weight_can_be_set():
    agent = Agent(CartPole(), method="dqn", hidden=2, memory_size=3, learn_every=9, seed=1)
    steps = [agent.step() for _ in range(5)]
    oldest = remembered(agent.learner, 0)
    assert (oldest.action, oldest.inputs[2]) == (steps[2].action, pytest.approx(steps[2].state[2] / 0.21))
    agent.weights["angle"]["H2"], agent.weights["bias"]["H2"], agent.weights["H2"]["right"] = 0.5, 0.25, 2
    inputs, hidden, outputs = activations(agent.learner, (0, 0, 0.21, 0))["network"]
    assert (inputs, hidden[1], outputs) == (
        [0, 0, 1, 0],
        pytest.approx(np.tanh(0.75)),
        pytest.approx([0, 2 * np.tanh(0.75)]),
    )
    assert agent.weights.how_many() == 5 * 2 + 3 * 2 == len(list(agent.weights.records()))


def test_evenness_falls_as_the_policy_becomes_sure():
    sure, even = (Agent(CartPole(), method="ppo", seed=1, entropy_bonus=bonus) for bonus in (0, 10))
    sure.train(150), even.train(150)
    assert sure.learner.evenness < 0.9 < 0.99 < even.learner.evenness <= 1 + 1e-12


def test_explain_gives_the_td_error_and_the_methods_own_lines():
    agent = walked("actor-critic", learning_rate=0)  # The critic falls by 0.25 on each of five steps.
    told = " ".join(str(agent.explain()).split())
    assert "TD error = (-1) + 1 * 0 - (-1.25) = 0.25" in told
    assert "The value that was -1.25 is now -1.1875." in told
    assert "slope(log(chance(action)))" in told
    assert "critic" not in str(walked("reinforce", baseline=False).explain())
    agent.demonstrate(["right", "left", "right"])
    assert "simply made right the likeliest" in " ".join(str(agent.explain()).split())
