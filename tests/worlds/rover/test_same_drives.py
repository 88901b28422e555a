"""A seed gives the drive that it gave in the first release, to the last bit, so saved episodes still replay."""

import zlib
from random import Random

import pytest

from mazepup.worlds import Rover
from mazepup.worlds.rover.senses import SENSES

EVERYTHING = {
    "senses": SENSES,
    "moves": ["forward", "turn left", "turn right", "spin left", "back", "wait"],
    "bands": 5,
    "reach": 90.5,
    "noise": 0.3,
    "step_reward": -0.1,
    "turn_reward": -0.7,
    "light_reward": 1.3,
    "near_reward": -0.9,
}
OWN = {
    "senses": lambda rover: (rover.left < 30, rover.lit, rover.action, rover.distance(100) < 30),
    "reward": lambda rover: rover.progress + rover.front - rover.left_light - rover.near - 9 * rover.failed,
}
# Each checksum was worked out by the first release.
DRIVES = [
    ("no-crash", {}, 652792209),
    ("find-light", {}, 2082566647),
    ("keep-dark", {}, 1541529636),
    ("line", {}, 232428772),
    ("laps", {}, 2539763959),
    ("car", {}, 3990212813),
    ("keep-dark", EVERYTHING, 3933303576),
    ("line", EVERYTHING, 2671213468),
    ("car", EVERYTHING | {"readings": "numbers"}, 641208266),
    ("keep-dark", OWN, 1572145475),
]


def checksum(rover):
    rng, actions, seen = Random(1), rover.actions(), []
    for seed in range(20):
        trip = rover.begin(seed)
        seen.append(trip.state)
        while not trip.stopped_by and len(trip.actions) < 100:
            seen.append(trip.step(actions[int(rng.random() * len(actions))]))
        seen.append((trip.stopped_by, trip.poses))
    return zlib.crc32(repr(seen).encode())


@pytest.mark.parametrize(("challenge", "settings", "released"), DRIVES)
def test_states_rewards_and_poses_are_as_released(challenge, settings, released):
    assert checksum(Rover(challenge, **settings)) == released
