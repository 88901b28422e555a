"""`train` and `solve` give the known answers, and every setting reaches the library."""

import json
import random
from pathlib import Path

import pytest

from mazepup import Agent, Maze, Schedule, solve
from mazepup.basics.settings import as_word
from mazepup.cli.settings import world_settings
from mazepup.worlds import BoxPushing
from mazepup.worlds.catalogue import CATALOGUE

SAMPLES = {
    "art.txt": 14,
    "binary-spaces.txt": 14,
    "binary-spaces.txt --wall 0": 10,
    "binary-packed.txt": 16,
    "list-literal.txt": 13,
    "spreadsheet.csv": 13,
    "frozenlake-4x4.txt": 6,
    "frozenlake-8x8.txt": 14,
    "micromouse.txt": 18,
    "movingai.map --start 1,1 --goal 4,8": 14,
    "pacman.lay": 11,
    "tiny.png": 15,
    "normal.png": 308,
}


@pytest.mark.parametrize("command", ["train --seed 1", "solve"])
@pytest.mark.parametrize(("sample", "steps"), SAMPLES.items())
def test_each_sample_gives_its_shortest_route(mazepup, shared_data, command, sample, steps):
    name, _, options = sample.partition(" ")
    result = mazepup(f"{command} {options} --json", shared_data / "maps" / name)
    assert (result.json["steps"], result.json["finished"]) == (steps, True)
    assert result.json["reward"] == pytest.approx(1 - 0.05 * steps)
    assert result.error.startswith("Read as ")


@pytest.mark.parametrize("command", ["train", "solve", "play", "compare", "train --json"])
def test_a_goal_that_cannot_be_reached_is_refused_before_any_training(mazepup, command):
    Path("cut.txt").write_text("S#G")
    result = mazepup(f"{command} cut.txt")
    assert result.code == 2
    assert result.error.endswith("There is no route: the goal cannot be reached.\n")
    assert result.out == "" if "json" in command else "shaded" in result.out


def long_maze(seed, hazards):
    """Carve a maze with no loops, so that the depth of the search is the only route. The goal is 500 steps deep."""
    chance, side = random.Random(seed), 51
    squares, trail, route = {(0, 0): "X"}, [(0, 0)], None
    while trail:
        row, column = trail[-1]
        ways = [(row + 2, column), (row - 2, column), (row, column + 2), (row, column - 2)]
        ways = [way for way in ways if way not in squares and 0 <= min(way) <= max(way) < side]
        if not ways:
            trail.pop()
            continue
        trail.append(way := chance.choice(ways))
        squares[way] = squares[(row + way[0]) // 2, (column + way[1]) // 2] = "1"
        if len(trail) == 251 and not route:
            squares[way], route = "Y", set(trail)
    assert route
    walls = [(row, column) for row in range(side) for column in range(side) if (row, column) not in squares]
    squares |= dict.fromkeys(chance.sample(walls, hazards), "H")  # In place of walls, so that the route stays.
    return "\n".join("".join(squares.get((row, column), "0") for column in range(side)) for row in range(side))


@pytest.mark.parametrize(("seed", "hazards"), [(1, 0), (2, 20)])
def test_a_route_of_500_steps_is_learnt_with_no_settings(mazepup, seed, hazards):
    Path("long.txt").write_text(long_maze(seed, hazards))
    result = mazepup(f"train long.txt --json --seed {seed}").json
    assert (result["steps"], result["finished"]) == (500, True)


def test_json_is_one_object_with_just_its_keys(mazepup):
    assert mazepup("train --json --episodes 200").json == {"steps": 40, "reward": -1, "finished": True, "episodes": 200}
    best = mazepup("solve --json --gamma 0.9").json
    assert best == {"steps": 40, "reward": -1, "finished": True, "value": pytest.approx(-0.476186, abs=1e-6)}


def test_a_loop_that_pays_for_ever_is_still_valid_json(mazepup):
    result = mazepup("solve --json --step-reward 1")
    assert (result.json["value"], result.json["finished"]) == (None, False)
    assert "pays for ever" in result.error


@pytest.mark.parametrize(
    ("options", "steps", "reward"),
    [
        ("--start 5,5", 20, 0),
        ("--goal 0,9", 11, 0.45),
        ("--goal 0,9 --goal 3,2", 5, 0.75),
        ("--exit 3,2=1 --exit 0,9=10", 11, 9.45),
        ("--goal 0,0", 0, 0),
        ("shortcut --moves down,right --step-reward -1 --goal-reward 20", 18, 2),
    ],
)
def test_the_world_can_be_changed(mazepup, options, steps, reward):
    best = mazepup(f"solve --json {options}").json
    assert (best["steps"], best["reward"]) == (steps, pytest.approx(reward))


@pytest.mark.parametrize("name", CATALOGUE)
def test_every_built_in_world_can_be_named(mazepup, name):
    assert "Trained for 2 episodes" in mazepup(f"train {name} --episodes 2 --seed 1 --table").words


def test_every_setting_is_an_option_that_reaches_the_library(mazepup):
    def example(setting):
        return {"word": setting.choices[-1:], "words": setting.choices, "whole": [7]}.get(setting.kind, [0.25])

    settings = {**Maze.settings(), **Agent.settings()}
    options = [f"--{name.replace('_', '-')} {','.join(map(str, example(one)))}" for name, one in settings.items()]
    assert mazepup(f"train --episodes 1 --save pup.json {' '.join(options)}").code == 0
    agent = Agent.open("pup.json")
    for name, value in (agent.given() | agent.world.given()).items():
        assert (list(value) if isinstance(value, tuple) else [as_word(value)]) == list(example(settings.pop(name)))
    assert not settings


@pytest.mark.parametrize("command", ["train", "solve", "play", "compare"])
def test_help_lists_every_setting_of_every_world(mazepup, command):
    shown = mazepup(f"{command} --help").out
    assert all(f"--{name.replace('_', '-')}" in shown for name in world_settings())
    assert "<bool>" not in shown


def test_it_learns_the_same_table_as_the_library_even_when_saved_half_way(mazepup):
    agent = Agent(Maze(slip=0.2), seed=5, explore=Schedule(1, 0.1, episodes=20))
    agent.train(30)
    mazepup("train --slip 0.2 --seed 5 --explore 1:0.1:20 --episodes 10 --save pup.json")
    assert mazepup("train pup.json --episodes 20 --save pup.json --json").json["episodes"] == 30
    assert list(Agent.open("pup.json").table.records()) == list(agent.table.records())


def test_a_saved_setting_can_be_put_back_to_its_default(mazepup):
    mazepup("train --gamma 0.1 --episodes 1 --save pup.json")
    assert "gamma 0.1," in mazepup("train pup.json --episodes 1").words
    assert "gamma 0.9," in mazepup("train pup.json --episodes 1 --gamma default").words
    assert mazepup("solve pup.json --json").json["steps"] == 40


def test_success_shows_the_seed_the_curve_and_the_route(mazepup):
    result = mazepup("train --seed 3")
    assert (result.code, result.error) == (0, "")
    assert all(words in result.words for words in ["seed 3", "episode", "> route", "40 steps", "as good as the best"])
    assert "\x1b" not in result.out


@pytest.mark.parametrize("fault", ["--learning-rate 0", "--step-reward 0.1", "--step-limit 30", "--give-up -1"])
def test_the_options_that_a_diagnosis_proposes_mend_it(mazepup, fault):
    shown = mazepup(f"train --seed 1 --episodes 100 {fault}").out
    assert "agent." not in shown.replace("The agent", "")
    proposed = shown.splitlines()[-1].partition(" with ")[2]
    assert mazepup(f"train --seed 1 --json {fault} {proposed}").json["steps"] == 40


def test_a_file_named_like_a_world_is_pointed_out(mazepup):
    Path("classic").write_text("X1Y")
    assert "./classic" in mazepup("solve classic").out
    assert mazepup("solve ./classic --json").json["steps"] == 2


def test_a_json_map_is_not_taken_for_a_saved_agent(mazepup):
    Path("map.json").write_text(json.dumps([[1, 0], [1, 1]]))
    assert mazepup("solve map.json --json").json["steps"] == 2


def test_another_kind_of_world_brings_its_own_settings_and_maps(mazepup):
    world = BoxPushing("first-push")
    Path("boxes.txt").write_text(world.text)
    named = mazepup("solve boxpushing --level first-push --json").json
    assert named["value"] == solve(world).value
    assert mazepup("solve boxes.txt --format boxpushing --json").json["steps"] == named["steps"]
    moves = " ".join(solve(world).route().actions)
    assert "Your route delivers the box" in mazepup("play boxpushing --level first-push", typed=moves).words
    assert mazepup("solve boxpushing --slip 0.1").error == "--slip is not a setting of BoxPushing.\n"
    assert mazepup("compare --noise 0,0.1").error == "--noise is not a setting of Maze.\n"
