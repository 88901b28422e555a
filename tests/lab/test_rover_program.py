"""The program that the rover's controls write does just what they do."""

from random import Random

import pytest

from mazepup.lab.screens.rover.program import program_for
from mazepup.worlds import Rover
from mazepup.worlds.rover.challenges import CHALLENGES, MOVES
from mazepup.worlds.rover.senses import OTHERS, SENSES

LIT_LINE = "-----.\n-.L.-L\n-----."


def written(rover):
    names = {}
    exec(program_for(rover).partition("agent = ")[0], names)
    return names["world"]


def assert_one_for_one(pairs):
    """Each state in words has one tuple, and each tuple has one state in words."""
    assert len(pairs) == len({ours for ours, _ in pairs}) == len({theirs for _, theirs in pairs})


def states_at_many_poses(rover, poses=1500):
    luck, world, pairs = Random(1), written(rover), set()
    for seed in range(poses // 100):
        trips = rover.begin(seed), world.begin(seed)
        for _ in range(100):
            arena, has_bumped = trips[0].arena, luck.random() < 0.5
            heading = luck.uniform(-720, 720) if luck.random() < 0.8 else 22.5 * luck.randrange(-32, 32)
            pose = luck.uniform(0, arena.width), luck.uniform(0, arena.height), heading
            for trip in trips:
                trip.body.put(pose)
                trip.body.bumped = has_bumped
            pairs.add(tuple(trip._sense() for trip in trips))
    return pairs


@pytest.mark.parametrize("sense", SENSES)
def test_each_sense_gives_the_same_states_at_any_pose(sense):
    pairs = states_at_many_poses(Rover("line", arena=LIT_LINE, senses=[sense], bands=7, reach=93.7))
    assert_one_for_one(pairs)
    assert len(pairs) == (len(OTHERS[sense].words) if sense in OTHERS else 7)  # Every answer came up.


def test_zones_follow_the_size_of_each_of_the_cars_tracks():
    assert_one_for_one(states_at_many_poses(Rover("car", senses=["zone"])))


def test_two_lights_that_are_exactly_even_count_as_glare_on_the_right():
    rover = Rover("keep-dark", arena="...L", senses=["glare"])
    trips = rover.begin(1), written(rover).begin(1)
    for trip in trips:
        trip.body.put((140, 20, 0))  # Under the lamp, where both read 100.
    assert [trip._sense() for trip in trips] == ["glare on the right", (False, True)]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("name", CHALLENGES)
def test_any_settings_give_the_same_states_rewards_and_endings(name, seed):
    luck = Random(f"{name} {seed}")
    choices = {
        "senses": luck.sample(SENSES, luck.randint(1, len(SENSES))),
        "moves": luck.sample(MOVES, luck.randint(1, len(MOVES))),
        "bands": luck.randint(2, 20),
        "reach": round(luck.uniform(10, 200), 6),
        "speed": round(luck.uniform(10, 90), 6),
        "steering": round(luck.uniform(0, 1.8), 6),
        "noise": round(luck.random(), 2),
        **{setting: round(luck.uniform(-9, 9), 6) for setting in Rover.settings() if setting.endswith("_reward")},
        "arena": "-----\n-.L.-\n-----" if seed % 2 else LIT_LINE,
    }
    rover = Rover(name, **{setting: value for setting, value in choices.items() if seed and luck.random() < 0.7})
    world, pairs = written(rover), set()
    assert (world.actions(), world.suggested, world.arenas) == (rover.actions(), rover.suggested, rover.arenas)
    for episode in range(12):
        ours, theirs = rover.begin(episode), world.begin(episode)
        while not ours.stopped_by and len(ours.actions) < 30:
            pairs.add((ours.state, theirs.state))
            action = luck.choice(rover.actions())
            assert theirs.step(action)[1:] == pytest.approx(ours.step(action)[1:], abs=1e-6)
    assert_one_for_one(pairs)


def test_losing_the_line_under_a_lamp_earns_the_light_reward():
    rover = Rover("line", arena="---\n-L-\n---", noise=0, light_reward=7)
    for trip in (rover.begin(1), written(rover).begin(1)):
        trip.body.put((50, 60, 0))
        assert trip.step("forward")[1:] == (7, True)
