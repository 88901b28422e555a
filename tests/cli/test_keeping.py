"""Saving keeps the file that it replaces, unless that is an earlier state of the same thing."""

from pathlib import Path

import pytest

from mazepup import Agent, Matchboxes, Maze
from mazepup.publishing.packing import write_pack
from mazepup.worlds import Coins

pytestmark = pytest.mark.usefixtures("mazepup")


def kept():
    return {path.as_posix()[8:]: path.read_bytes() for path in Path("earlier").rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "other",
    [
        "--seed 2 --episodes 30",
        "--seed 1 --episodes 5",
        "--seed 1 --episodes 30 --gamma 0.1",
        "cliff --seed 1 --episodes 30",
    ],
)
def test_training_over_another_agent_keeps_it_and_says_where(mazepup, other):
    mazepup("train --seed 1 --episodes 10 --save pup.json")
    before = Path("pup.json").read_bytes()
    assert str(Path("earlier/pup-1.json")) in mazepup(f"train {other} --save pup.json").words
    assert kept() == {"pup-1.json": before}


def test_carrying_on_keeps_nothing(mazepup):
    mazepup("train --episodes 10 --save pup.json")
    for more in ("--episodes 5", "--episodes 0", "--episodes 5 --slip 0.1 --gamma 0.5"):
        assert mazepup(f"train pup.json {more} --save pup.json").code == 0
    assert (len(Agent.open("pup.json").history), kept()) == (20, {})


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("train --episodes 1", "a.json"),
        ("compare --runs 1 --episodes 1 --seed 1", "a.csv"),
        ("report --episodes 1 --runs 1 --seed 1", "a.html"),
    ],
)
def test_a_command_keeps_any_other_file(mazepup, line, name):
    Path(name).write_text('{"homework": 1}')
    mazepup(f"{line} --save {name}")
    assert b'{"homework": 1}' in (Path(name).read_bytes(), *kept().values())


def test_values_set_by_hand_and_a_forgotten_past_are_kept():
    agent, twin = Agent(Maze(), seed=1), Agent(Maze(), seed=1)
    agent.train(3), twin.train(4)
    agent.save("pup.json")
    agent.table[0, 0]["down"] = 5
    agent.save("pup.json")
    assert not kept()
    twin.save("pup.json")
    assert Agent.open("earlier/pup-1.json").table[0, 0]["down"] == 5
    twin.forget()
    twin.save("pup.json")
    assert len(Agent.open("earlier/pup-2.json").history) == 4


def test_a_machine_replaces_only_its_own_past():
    machine = Matchboxes(Coins(), seed=1)
    for _ in range(2):
        machine.train(5)
        machine.save("box.json")
    assert not kept()
    Matchboxes(Coins(), seed=1).save("box.json")
    assert len(Matchboxes.open("earlier/box-1.json").history) == 10


def test_a_picture_keeps_the_map_that_it_is_saved_over_but_not_its_own_last_state(capsys):
    Path("maze.txt").write_text("X11Y")
    agent = Agent(Maze.open("maze.txt"), seed=1)
    for _ in range(3):
        agent.train(1)
        agent.table.save("maze.txt")
    assert kept() == {"maze-1.txt": b"X11Y"}
    assert "".join(capsys.readouterr()).count("maze-1.txt") == 1
    Path("maze.txt").write_text("With my notes.")
    agent.table.save("maze.txt")
    Agent(agent.world).table.save("maze.txt")
    assert (len(kept()), kept()["maze-2.txt"]) == (3, b"With my notes.")


def test_a_pack_replaces_its_own_files_and_keeps_any_that_were_edited_or_had_other_lessons():
    write_pack(".", {"lab.html": "1", "teachers/plan.html": "a"}, ["mine.toml"])
    Path("teachers/plan.html").write_text("Edited.")
    write_pack(".", {"lab.html": "2", "teachers/plan.html": "b"}, ["mine.toml", "more.toml"])
    assert kept() == {"teachers/plan-1.html": b"Edited."}
    write_pack(".", {"lab.html": "3", "teachers/plan.html": "b"}, [])
    assert kept() == {"teachers/plan-1.html": b"Edited.", "lab-1.html": b"2"}
