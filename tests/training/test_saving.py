"""Saved agents: refusing damaged ones, and what is never saved."""

import json
import zlib
from base64 import b64encode
from pathlib import Path
from random import Random

import pytest

from mazepup import Agent, Maze, MazepupError
from mazepup.learning.rules import q_update
from mazepup.worlds import Bandit

KEPT = Path(__file__).parents[1] / "stored" / "version-1" / "agents" / "part-way.json"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "damaged"),
        (KEPT.read_bytes()[:900], "damaged"),
        (b"\xff\xfe\x00junk", "damaged"),
        (b"[" * 100_000, "damaged"),
        (b"[1, 2]", "not an agent"),
        (b'{"format": "mazepup-agent", "version": 3}', "newer"),
        (b'{"format": "mazepup-agent", "version": 1}', "damaged"),
    ],
    ids=range(7),
)
def test_a_damaged_file_is_refused_and_left_alone(tmp_path, content, words):
    (tmp_path / "pup.json").write_bytes(content)
    with pytest.raises(ValueError, match=words):
        Agent.open(tmp_path / "pup.json")
    assert (tmp_path / "pup.json").read_bytes() == content


def places(data, path=()):
    parts = data.items() if isinstance(data, dict) else list(enumerate(data))[:3] if isinstance(data, list) else []
    for key, part in parts:
        yield (*path, key)
        yield from places(part, (*path, key))


def test_any_one_wrong_part_gives_our_own_error_or_a_working_agent(tmp_path):
    rng, refused = Random(1), 0
    for *path, last in places(json.loads(KEPT.read_text())):
        for wrong in rng.sample([None, "x", -7, 10**30, 0.5, float("nan"), [], {}, [[]]], 4):
            part = data = json.loads(KEPT.read_text())
            for key in path:
                part = part[key]
            part[last] = wrong
            (tmp_path / "pup.json").write_text(json.dumps(data))
            try:
                agent = Agent.open(tmp_path / "pup.json")
                repr(agent.explain())
                agent.train(2)
                repr(agent.diagnose())
                agent.at(2)
            except MazepupError:
                refused += 1
    assert refused > 300


def test_a_missing_file_offers_the_nearest_name(tmp_path):
    Agent(Maze()).save(tmp_path / "pup.json")
    with pytest.raises(FileNotFoundError, match=r"Did you mean 'pup\.json'"):
        Agent.open(tmp_path / "pups.json")


class Pairs:
    start = frozenset()

    def actions(self, state):
        return ["go"]

    def outcomes(self, state, action):
        return [(1, state, 1, True)]


def test_a_failed_save_leaves_the_old_file_whole(tmp_path):
    Agent(Maze(), seed=9).save(tmp_path / "pup.json")
    agent = Agent(Pairs())
    agent.train(1)
    with pytest.raises(ValueError, match="cannot be saved"):
        agent.save(tmp_path / "pup.json")
    assert Agent.open(tmp_path / "pup.json").seed == 9
    assert [path.name for path in tmp_path.iterdir()] == ["pup.json"]


def test_code_of_your_own_must_be_given_again(tmp_path):
    class Mine(Maze):
        pass

    agent = Agent(Mine(), rule=q_update, seed=1)
    agent.train(3)
    agent.save(tmp_path / "pup.json")
    with pytest.raises(ValueError, match="world=my_world"):
        Agent.open(tmp_path / "pup.json")
    with pytest.raises(ValueError, match="rule=my_rule"):
        Agent.open(tmp_path / "pup.json", Mine())
    opened = Agent.open(tmp_path / "pup.json", Mine(), rule=q_update)
    agent.train(3)
    opened.train(3)
    assert dict(opened.table) == dict(agent.table)


def long_run():
    """A little over two blocks of episodes, and a copy of the first block inside the record of its help."""
    agent = Agent(Bandit(), seed=1)
    agent.train(70_000)
    agent.praise()
    agent.train(70_000)
    return agent


def test_a_long_history_is_saved_whole_and_a_later_state_replaces_it(tmp_path):
    agent = long_run()
    for _ in range(2):
        agent.save(tmp_path / "pup.json")
        opened = Agent.open(tmp_path / "pup.json")
        assert opened.history == agent.history
        assert json.loads((tmp_path / "pup.json").read_text()) == json.loads(json.dumps(agent.to_data()))
        agent.train(70_000)
    assert [path.name for path in tmp_path.iterdir()] == ["pup.json"]
    opened.help.undo()
    assert opened.history == agent.history[:70_000]

    opened.explore = 1  # Now its episodes differ from those saved, so the file is not an earlier state of it.
    opened.train(200_000)
    opened.save(tmp_path / "pup.json")
    assert len(Agent.open(tmp_path / "earlier" / "pup-1.json").history) == 210_000


@pytest.mark.parametrize(
    ("blocks", "words"),
    [
        (lambda block: [block[:-8]], "damaged"),
        (lambda block: ["not a block"], "damaged"),
        (lambda block: [b64encode(zlib.compress(bytes(10**7))).decode()], "damaged"),
        (lambda block: [b64encode(zlib.compress(bytes(13 * 65_536))).decode()], "damaged"),  # No episode ends with 0.
        (lambda block: [block] * 4000, "more than 200,000,000 episodes"),
    ],
)
def test_a_damaged_or_endless_block_is_refused(blocks, words):
    data = long_run().to_data()
    data["history"]["blocks"] = blocks(data["history"]["blocks"][0])
    with pytest.raises(ValueError, match=words):
        Agent.from_data(data)
