"""What goes wrong with features and networks: each fault is planted, named, and mended by the advice."""

from contextlib import suppress
from math import sqrt

import pytest

from mazepup import Agent, Groups, Maze, MazepupError, Tiles, predict
from mazepup.worlds import Baird, CartPole, MountainCar, RandomWalk, ShortCorridor

SEEDS = range(1, 11)


class Doubling:
    """Sutton and Barto's w and 2w (section 11.2). The step from 0 to 1 raises w, and the way out cannot undo that."""

    start = 0

    def actions(self, state):
        return ["on"] if state == 0 else ["on", "a", "b", "c", "d"]

    def outcomes(self, state, action):
        if state == 0:
            return [(1, 1, 0, False)]
        return [(1, "end", 1 if action == "on" else 2, True)]


def planted(world, episodes, seed, **settings):
    agent = Agent(world(), seed=seed, **settings)
    with suppress(MazepupError):  # Weights that blow up stop the training.
        agent.train(episodes)
    return agent


FAULTS = {
    "overshooting": (
        "diverged",
        MountainCar,
        50,
        {"method": "sarsa-lambda", "features": Tiles(8), "learning_rate": 0.5},
    ),
    "quarters": ("states-alike", Maze, 100, {"features": Groups(2)}),
    "the corridor": ("states-alike", ShortCorridor, 100, {"features": "inputs"}),
    "four bins": ("states-alike", MountainCar, 100, {"method": "sarsa-lambda", "features": Groups(2)}),
    "no angle": ("states-alike", CartPole, 5, {"method": "ppo", "features": lambda s: [s[0] / 2, s[1] / 2, s[3] / 2]}),
    "raw numbers": ("unscaled-inputs", MountainCar, 1, {"method": "sarsa-lambda", "features": list}),
    "great strides": ("too-sure", CartPole, 200, {"method": "reinforce", "learning_rate": 0.5}),
    "a flat plane": ("poor-features", Maze, 2000, {"features": lambda s: [1, s[0] / 10, s[1] / 10]}),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_named_and_its_advice_works(fault):
    cause, world, episodes, settings = FAULTS[fault]
    right = 0
    for seed in SEEDS:
        agent = planted(world, episodes, seed, **settings)
        found = agent.diagnose()
        found.apply()
        right += found.cause == cause and agent.train().learnt
    assert right >= 9


@pytest.mark.parametrize(
    ("world", "method"),
    [(CartPole, "ppo"), (CartPole, "dqn"), (CartPole, "reinforce"), (MountainCar, "sarsa-lambda"), (Maze, "ppo")],
)
def test_a_young_agent_with_no_settings_is_only_told_to_train(world, method):
    causes = {planted(world, 12, seed, method=method).diagnose().cause for seed in SEEDS}
    assert causes <= {"too-little-training", "none"}


def test_the_deadly_triad_is_named_and_sarsa_escapes_it():
    for seed in SEEDS:
        settings = {"features": lambda state: [1.0 + state], "explore": 1, "learning_rate": 0.05, "gamma": 0.99}
        agent = planted(Doubling, 5000, seed, **settings)
        found = agent.diagnose()
        assert found.cause == "diverged"
        assert "deadly triad" in found.explanation
        found.apply()
        agent.train(300)
        assert max(map(abs, agent.table[1].values())) < 5


def test_the_two_states_that_look_alike_need_opposite_actions():
    found = planted(ShortCorridor, 50, 1, features="inputs").diagnose()
    assert found.states == [0, 1]  # The second cell swaps left and right.
    assert "right in the first, and left in the second" in found.explanation


def test_the_part_of_the_state_that_features_leave_out_is_named():
    found = planted(CartPole, 5, 1, **FAULTS["no angle"][3]).diagnose()
    assert "the angle goes from -0.21 to 0.21" in found.explanation


def test_a_dqn_that_passed_and_now_fails_has_forgotten_and_training_mends_it():
    forgetful = 0
    for seed in range(1, 21):
        agent = Agent(CartPole(), method="dqn", seed=seed)
        passed = agent.train().learnt
        agent.train(60)
        if passed and not agent.test().solved:
            found, forgetful = agent.diagnose(), forgetful + 1
            assert found.cause == "forgot"
            found.apply()
            assert agent.train().learnt
    assert forgetful >= 2


def test_diagnosing_changes_nothing():
    agent, twin = (planted(CartPole, 20, 1, method="ppo") for _ in range(2))
    agent.diagnose()
    agent.train(20)
    twin.train(20)
    assert list(agent.history.rewards) == list(twin.history.rewards)


def test_a_prediction_in_groups_is_told_the_error_that_no_weights_can_beat():
    # The six states are worth 1/7 to 6/7. Each group of three is 1/7 out twice, and right once.
    floor = sqrt(2 / 3) / 7
    walk = RandomWalk(6, left_reward=0)
    found = predict(walk, "random", features=Groups(2), episodes=200, seed=1).diagnose()
    assert found.cause == "states-alike"
    assert f"below {floor:.4f}" in found.explanation


@pytest.mark.parametrize(
    ("cause", "length", "settings"),
    [
        ("none", 5, {}),
        ("too-little-training", 19, {"episodes": 5}),
        ("learning-rate-too-high", 5, {"learning_rate": 0.3, "episodes": 5000, "start_value": 3}),
        ("unscaled-inputs", 19, {"features": lambda state: [1, state], "episodes": 20}),
    ],
)
def test_a_predictions_fault_is_named(cause, length, settings):
    causes = [predict(RandomWalk(length), "random", seed=seed, **settings).diagnose().cause for seed in SEEDS]
    assert causes.count(cause) >= 9


def test_bairds_divergence_is_put_down_to_the_triad():
    policies = {"policy": lambda state: "solid", "behaviour": lambda state: {"dashed": 6 / 7, "solid": 1 / 7}}
    settings = {"features": "inputs", "start_weights": [1] * 6 + [10, 1], "learning_rate": 0.01, "gamma": 0.99}
    found = predict(Baird(), **policies, **settings, steps=1000, seed=1).diagnose()
    assert found.cause == "diverged"
    assert "deadly triad" in found.explanation
