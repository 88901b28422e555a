"""Saved agents and matchbox machines. expected.json has what version 0.1.0 showed of each."""

import json
from collections import Counter
from pathlib import Path

import pytest

from mazepup import Agent, Matchboxes, Schedule

AGENTS = Path(__file__).parent / "version-1" / "agents"
MACHINES = AGENTS.parent / "machines"
VERSION_2 = AGENTS.parents[1] / "version-2" / "agents"
EXPECTED = json.loads((AGENTS / "expected.json").read_text())
SAMPLES = [
    pytest.param(name, folder, id=f"{folder.parent.name}-{name}")
    for folder in (AGENTS, VERSION_2)
    for name in EXPECTED
    if (folder / f"{name}.json").exists()
]
SETTINGS = ("method", "seed", "learning_rate", "gamma", "explore", "step_limit", "start_value")


class Stairs:
    start = 0

    def actions(self, state):
        return ["walk", "jump"]

    def outcomes(self, state, action):
        if action == "walk":
            return [(1, state + 1, -1, state + 1 >= 4)]
        return [(0.75, state + 2, -1, state + 2 >= 4), (0.25, 0, -1, False)]


def halfway(old, reward, best_next, learning_rate, gamma):
    return (old + reward + gamma * best_next) / 2


def opened(name, folder=AGENTS):
    """Code is never saved, so it is given again."""
    own = {"world": Stairs(), "rule": halfway} if name == "own-world-and-rule" else {}
    if name == "gymnasium-cart-pole":
        own = {"world": pytest.importorskip("gymnasium").make("CartPole-v1")}
    return Agent.open(folder / f"{name}.json", **own)


def facts_of(world):
    names = ("text", "slip", "step_reward", "revisit_reward", "give_up", "level", "challenge", "noise")
    return {name: value for name in names if isinstance(value := getattr(world, name, None), str | int | float)}


def settings_of(agent):
    values = {name: getattr(agent, name) for name in SETTINGS}
    return {name: repr(value) if isinstance(value, Schedule) else value for name, value in values.items()}


def history_of(agent):
    return [[row.steps, row.reward, row.stopped_by] for row in agent.history]


def table_of(agent):
    """Each row that is not all noughts."""
    return {str(state): list(row.values()) for state, row in agent.table.items() if any(row.values())}


def test_every_sample_is_checked():
    assert {path.stem for path in AGENTS.iterdir()} == {*EXPECTED, "expected"}
    assert {path.stem for path in VERSION_2.iterdir()} - {*EXPECTED} == {"long-history"}


@pytest.mark.parametrize(("name", "folder"), SAMPLES)
def test_an_agent_opens_with_its_world_settings_history_and_table(name, folder):
    agent, expected = opened(name, folder), EXPECTED[name]
    assert facts_of(agent.world).items() >= expected["world"].items()
    assert settings_of(agent) == expected["settings"]
    assert (history_of(agent), agent.steps) == (expected["history"], expected["steps"])
    assert table_of(agent) == expected["table"]


@pytest.mark.parametrize(("name", "folder"), SAMPLES)
def test_an_agent_goes_on_exactly_where_it_stopped(name, folder):
    agent = opened(name, folder)
    agent.train(2)
    assert table_of(agent) == EXPECTED[name]["two_episodes_on"]


@pytest.mark.parametrize("name", [name for name in EXPECTED if EXPECTED[name]["past"]])
def test_an_agents_past_is_run_again_as_it_happened_even_after_another_save(name, tmp_path):
    opened(name).save(tmp_path / f"{name}.json")
    past = EXPECTED[name]["past"]
    for agent in (opened(name), opened(name, tmp_path)):
        assert {episode: table_of(agent.at(int(episode))) for episode in past} == past


def test_a_history_with_a_packed_block_has_the_episodes_that_the_first_release_gives_for_its_seed():
    agent = opened("long-history", VERSION_2)
    assert (agent.steps, Counter(row.stopped_by for row in agent.history)) == (133_268, {"goal": 65_115, "hazard": 425})
    assert [agent.history[episode].reward for episode in (0, 65_535, 65_539)] == [-1.1, *[0.8999999999999999] * 2]


def test_an_open_episode_and_a_value_written_by_hand_are_kept():
    agent = opened("part-way")
    assert (len(agent.history), agent.episode.steps, agent.table[0, 0]["right"]) == (5, 1, -0.25)
    assert agent.at(5).history == agent.history


def test_each_edit_to_the_maze_is_in_its_past():
    agent = opened("schedules-and-edits")
    assert [agent.at(episode).world.text.split()[1] for episode in (4, 10, 18)] == ["1011", "1001", "1H01"]


def test_help_is_listed_and_can_be_undone():
    agent = opened("helped")
    assert [(row["episode"], row["help"]) for row in agent.help.records()] == [
        (3, "demonstration"),
        (5, "advice"),
        (5, "taking over"),
        (5, "praise"),
        (5, "scolding"),
    ]
    agent.help.undo(None)
    assert history_of(agent) == EXPECTED["helped"]["history"][:2]
    assert table_of(agent) == EXPECTED["helped"]["past"]["2"]


def beads_of(machine):
    return [list(box.values()) for box in machine.boxes.values()]


@pytest.mark.parametrize("name", ["coins", "hexapawn", "menace"])
def test_a_matchbox_machine_has_its_beads_and_games_and_goes_on_where_it_stopped(name):
    machine = Matchboxes.open(MACHINES / f"{name}.json")
    expected = json.loads((MACHINES / "expected.json").read_text())[name]
    assert (len(machine.history), machine.losses, machine.goes) == (
        expected["games"],
        expected["losses"],
        expected["goes"],
    )
    assert beads_of(machine) == expected["beads"]
    machine.train(20, against="random")
    assert beads_of(machine) == expected["twenty_games_on"]


def test_the_moves_that_help_saved_are_counted_to_the_demonstration_that_taught_the_way():
    agent = opened("helped")
    assert agent.help.savings(1).moves == sum(steps for steps, _, _ in EXPECTED["helped"]["history"][:3])


@pytest.mark.parametrize("name", ["near-and-far.sarsa", "boxpushing.monte-carlo", "boxpushing.double-q"])
def test_an_agent_keeps_the_defaults_that_it_was_saved_with_until_it_forgets(name):
    folder = AGENTS.parent / "other-defaults"
    rewards = json.loads((folder / "rewards.json").read_text())[name]  # Version 0.1.0's. It was saved after the sixth.
    agent = Agent.from_data(json.loads(json.dumps(Agent.open(folder / f"{name}.json").to_data())))
    assert list(agent.at(3).history.rewards) == rewards[:3]
    assert "train(6)" not in agent.as_python()  # That would give another table now.
    agent.train(6)
    assert list(agent.history.rewards) == rewards
    agent.forget()
    fresh = Agent(agent.world, method=agent.method, seed=agent.seed)
    for each in (agent, fresh):
        each.train(12)
    assert list(agent.history.rewards) == list(fresh.history.rewards) != rewards
