"""Blocked or moving: its geometry, a worked example, and how each lot of settings fares over many seeds."""

from random import Random
from statistics import median

import pytest

from mazepup import Agent
from mazepup.learning.rules import q_update
from mazepup.worlds import BlockedOrMoving
from mazepup.worlds.rover.blocked_or_moving import MOTIONS, STATES, Drive, Level, move, outcome

EXAMPLE = {"blocked": (-6.6, 14.0, 22.5, -0.5, 92.4), "moving": (275.7, 149.9, 87.4, 91.8, 70.8)}
ACTIONS = list(MOTIONS)


@pytest.mark.parametrize(
    ("pose", "action", "end"),
    [
        ((60, 60, 90), "forward", (60, 50, 90)),
        ((60, 60, 0), "forward left", (60 + 1.5 * 3**0.5, 58.5, 30)),
        ((60, 60, 0), "forward right", (60 + 1.5 * 3**0.5, 61.5, -30)),
        ((60, 60, 0), "back left", (55, 60, 120)),
        ((10, 60, 0), "back right", (8, 60, -120)),  # Backing into a wall stops there, and still turns.
        ((102, 60, 0), "forward", (112, 60, 0)),
        ((102.1, 60, 0), "forward", None),
        ((111, 60, 0), "forward left", None),
    ],
)
def test_a_motion_worked_by_hand(pose, action, end):
    assert move(pose, MOTIONS[action]) == (end and pytest.approx(end))


def test_rewards_and_a_blocked_move_changes_nothing():
    assert [outcome(action, False)[1] for action in MOTIONS] == [100, 30, 30, -50, -50]
    assert [outcome(action, True)[:2] for action in MOTIONS] == [("blocked", -50)] * 3 + [("moving", -50)] * 2
    drive = Drive(1)
    drive.pose = (111, 60, 0)
    assert (drive.step("forward left"), drive.pose) == (("blocked", -50, False), (111, 60, 0))


def test_the_level_is_the_mean_of_120_rewards_and_counts_only_from_then():
    assert (Level([100] * 119).reached_at, Level([100] * 120).reached_at) == (None, 120)
    level = Level([-50] * 120 + [100] * 80)  # (80 * 100 - 40 * 50) / 120 = 50
    assert (level.value, level.reached_at) == (50, 200)


def wired(weights, **settings):
    agent = Agent(BlockedOrMoving(), method="network", **settings)
    for state, row in weights.items():
        agent.weights[state] = dict(zip(MOTIONS, row, strict=True))
    return agent


def test_the_worked_example_goes_forward_and_backs_out():
    agent = wired(EXAMPLE)
    assert [agent.policy["moving"], agent.policy["blocked"]] == ["forward", "back right"]
    assert list(agent.table["moving"].values()) == list(EXAMPLE["moving"])


@pytest.mark.parametrize(
    ("state", "action", "reward", "next_state", "weight"),
    [
        ("moving", "forward", 100, "moving", 280.186),
        ("moving", "forward", -50, "blocked", 250.522),
        ("blocked", "back right", -50, "moving", 100.216),
    ],
)
def test_an_update_of_the_worked_example_changes_one_weight(state, action, reward, next_state, weight):
    agent, expected = wired(EXAMPLE), {each: dict(zip(MOTIONS, row, strict=True)) for each, row in EXAMPLE.items()}
    agent.learn(state, action, reward, next_state, False)
    expected[state][action] = pytest.approx(weight)
    assert {each: dict(row) for each, row in agent.weights.items()} == expected
    assert f"{state} to {action}: {weight} = " in str(agent.explain())


def test_a_tie_goes_to_the_lowest_output():
    tied = {"moving": (0, 5, 5, 5, 5)}
    assert {wired(tied, explore=0, seed=seed).choose("moving") for seed in range(20)} == {"forward left"}


def quick_run(seed, weights=None, learning_rate=0.1, gamma=0.8, explore=0.2):
    """The agent's 1,000 steps as a bare loop, which is much quicker. The next test shows that the two agree."""
    start, rng = Agent(BlockedOrMoving(), method="network", seed=seed).weights, Random(seed)
    rows = {state: list(weights[state] if weights else start[state].values()) for state in STATES}
    drive = Drive(int(rng.random() * 2**31))
    for _ in range(1000):
        row = rows[drive.state]
        action = int(rng.random() * 5) if rng.random() < explore else row.index(max(row))
        next_state, reward, _ = drive.step(ACTIONS[action])
        row[action] = q_update(row[action], reward, max(rows[next_state]), learning_rate, gamma)
    return drive, rows


BACK = {"blocked": (0, 0, 0, 1, 0), "moving": (1, 0, 0, 0, 0)}
TURN = {"blocked": (0, 1, 0, 0, 0), "moving": (1, 0, 0, 0, 0)}
FROZEN = {"learning_rate": 0, "explore": 0}
# Settings; then the percentage that reach level 50, their median steps, the median last level, and the percentage
# that back out. These are from a separate simulation of 200 runs each.
FIGURES = [
    ({"weights": BACK, **FROZEN}, 100, 120, 72.5, 100),
    ({"weights": TURN, **FROZEN}, 1.5, None, -50, 0),
    (FROZEN, 5.5, None, -50, 42),
    ({"explore": 0}, 36.5, 120, 30, 64),
    ({}, 99.5, 285, 53, 100),
    ({"explore": 0.1}, 95.5, 392, 61, 100),
    ({"explore": 0.5}, 30, 552, 30, 97),
    ({"gamma": 0}, 26, 360, 15, 4.5),
    ({"gamma": 0.2}, 78.5, 635, 42, 74),
    ({"gamma": 0.5}, 99.5, 281, 52, 87),
    ({"gamma": 0.9}, 94, 303, 53, 100),
]


@pytest.mark.parametrize("settings", [row[0] for row in FIGURES], ids=str)
def test_the_agent_takes_the_very_steps_of_the_bare_loop(settings):
    agent = wired(settings.get("weights", {}), seed=3, **{k: v for k, v in settings.items() if k != "weights"})
    agent.train(1)
    drive, rows = quick_run(3, **settings)
    assert (agent.steps, agent.past.episode.trip.past) == (1000, drive.past)
    assert {state: list(row.values()) for state, row in agent.weights.items()} == {
        state: pytest.approx(row) for state, row in rows.items()
    }


@pytest.mark.parametrize(("settings", "reach", "steps", "level", "back"), FIGURES, ids=lambda value: str(value)[:30])
def test_the_figures_over_200_seeds(settings, reach, steps, level, back):
    runs = [quick_run(seed, **settings) for seed in range(200)]
    reached = [drive.level.reached_at for drive, _ in runs if drive.level.reached_at]
    backing = sum(rows["blocked"].index(max(rows["blocked"])) >= 3 for _, rows in runs)
    assert len(reached) / 2 == pytest.approx(reach, abs=10)
    assert backing / 2 == pytest.approx(back, abs=10)
    assert median(drive.level.value for drive, _ in runs) == pytest.approx(level, abs=5)
    assert steps is None or median(reached) == pytest.approx(steps, rel=0.25)
    assert settings or min(len(reached), backing) >= 190
