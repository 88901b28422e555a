"""Calling compiled code: what is built, when it is used, and what happens when it cannot be."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest
import wasmtime

import mazepup
from mazepup import Agent, Maze, MazepupError
from mazepup.learning import kernel
from mazepup.learning.kernel.built import read_entry, read_index
from mazepup.learning.kernel.twister import Twister
from mazepup.learning.methods import METHODS


@pytest.mark.parametrize("seed", [0, 1, 2**31 - 1, 2**32 - 1])
def test_the_twister_draws_pythons_own_numbers(seed):
    python, twister = Random(seed), Twister(Random(99))
    twister.random()
    twister.seed(seed)
    assert [twister.random() for _ in range(700)] == [python.random() for _ in range(700)]
    twister.catch_up(other := Random())
    assert other.getstate() == python.getstate()


def test_every_method_is_compiled_and_needs_only_memory_and_a_stack():
    entries, engine = read_index().entries, wasmtime.Engine()
    for kind in METHODS.values():
        assert {f"run_episodes-{world}-{kind.__name__}-Log" for world in ("FlatWorld", "DrivenWorld")} <= set(entries)
    imports = {wanted.name for name in entries for wanted in wasmtime.Module(engine, read_entry(name)).imports}
    assert imports <= {"__linear_memory", "__stack_pointer"}


def test_a_long_job_is_compiled_and_a_short_one_is_not_unless_told(compiled_calls, monkeypatch):
    def is_compiled(episodes):
        compiled_calls.clear()
        Agent(Maze("X111Y"), seed=1).train(episodes)
        return any(name.startswith("run_episodes") for name in compiled_calls)

    monkeypatch.delenv("MAZEPUP_FAST", raising=False)
    assert (is_compiled(3), is_compiled(kernel.THRESHOLD)) == (False, True)
    monkeypatch.setenv("MAZEPUP_FAST", "0")
    assert not is_compiled(kernel.THRESHOLD)
    monkeypatch.setenv("MAZEPUP_FAST", "1")
    assert is_compiled(3)


def twice(work, monkeypatch):
    results = []
    for wish in "10":
        monkeypatch.setenv("MAZEPUP_FAST", wish)
        results.append(work())
    return results


def test_a_rule_of_your_own_is_never_passed_over_for_the_compiled_one(monkeypatch):
    monkeypatch.setenv("MAZEPUP_FAST", "1")
    agent = Agent(Maze("X1Y"), seed=1)
    agent.train(50)
    agent.rule = lambda *numbers: 7.0
    agent.train(50)
    assert agent.table[0, 0]["right"] == 7


def test_drawing_from_the_agents_own_chance_in_between_changes_both_alike(monkeypatch):
    def run():
        agent = Agent(Maze(), seed=1)
        for _ in range(4):
            agent.train(20)
            agent.rng.getrandbits(8)  # That takes half of what a number does.
            agent.table[0, 0]["down"] -= 1
        return agent.to_data()

    compiled, plain = twice(run, monkeypatch)
    assert compiled == plain


class Doubling:
    """The value w leads to the value 2w, and is trained towards it (Sutton and Barto, section 11.2)."""

    start = 1

    def actions(self, state):
        return ["go"]

    def outcomes(self, state, action):
        return [(1, 2, 0, False)]

    def inputs(self, state):
        return [state]


def test_an_error_in_compiled_code_is_pythons_own_at_the_very_same_step(monkeypatch):
    def run():
        agent = Agent(Doubling(), method="network", hidden=0, gamma=0.99, learning_rate=0.5, step_limit=1, seed=1)
        with pytest.raises(MazepupError, match="blown up") as caught:
            agent.train(5000)
        agent.gamma = 0.1
        agent.train(100)
        return str(caught.value), agent.to_data()

    compiled, plain = twice(run, monkeypatch)
    assert compiled == plain
    assert 100 < len(plain[1]["history"]["steps"]) < 500


def test_threads_and_worlds_of_many_sizes_do_not_mix(monkeypatch):
    def train(size):
        agent = Agent(Maze.random(size, size, seed=size, slip=0.1), seed=size, step_limit=300)
        agent.train(20)
        return dict(agent.table)

    sizes = [5, 151, 9, 31, 121, 7]  # The large ones outgrow the memory that a thread starts with.
    monkeypatch.setenv("MAZEPUP_FAST", "1")
    with ThreadPoolExecutor(3) as threads:
        together = list(threads.map(train, sizes))
    assert together == list(map(train, sizes))


def test_an_edit_to_the_rules_is_never_hidden_by_the_kernel(tmp_path):
    shutil.copytree(Path(mazepup.__file__).parent, tmp_path / "mazepup", ignore=shutil.ignore_patterns("built"))
    rules = tmp_path / "mazepup" / "learning" / "rules.py"
    rules.write_text(rules.read_text().replace("return old + learning_rate * (target - old)", "return 7.0"))
    program = "from mazepup import *; a = Agent(Maze('X1Y')); a.train(9000); print(a.table[0, 0]['right'])"
    apart = os.environ | {"PYTHONPATH": str(tmp_path), "MAZEPUP_FAST": "1"}
    run = subprocess.run([sys.executable, "-c", program], env=apart, capture_output=True, text=True, check=True)
    assert (run.stdout, run.stderr.count("plain Python")) == ("7.0\n", 1)
