"""The rover's challenges: for each, its arenas, its aim, and settings that work."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from mazepup.basics.messages import deferred


def wheel_shares(steering: float) -> dict[str, tuple[float, float]]:
    """For each named move, the speeds of the left and right wheels, as shares of the rover's speed."""
    return {
        "forward": (1.0, 1.0),
        "turn left": (0.9 - steering, 0.9),
        "turn right": (0.9, 0.9 - steering),
        "spin left": (-0.8, 0.8),
        "spin right": (0.8, -0.8),
        "back": (-0.5, -0.5),
        "wait": (0.0, 0.0),
    }


MOVES = tuple(wheel_shares(0))
LONG_DRIVE = 600.0


def _arena(rows: str) -> str:
    return "\n".join(rows.split())


ROOM = _arena("........ ..o..... .....#.. .....#.. ..#...o. ........")
LAMP_ROOM = _arena("......... ......... ......... ....L.... ......... ......... .........")
LIT_ROOM = _arena(".......... .......... ..L....L.. .......... .......... ..L....L.. .......... ..........")
LINE = _arena("---.... -.----- -.....- -------")
CIRCUIT = _arena("====.. =..=== =....= ======")
PRACTICE = (
    _arena("===== =...= ====="),
    _arena("=o==.. =..=o= o....= ==o==="),
    _arena("..=o=o =o=..= =....o ==o=o="),
    _arena("===.=o= o.=o=.= =.....o =o==o=="),
)
UNSEEN = (
    _arena("=o==== =....o ===..= ..=o=="),
    _arena("==o=== =....= o.===o ===..."),
    _arena("===o=== o.....= =.===.o ===.==="),
    _arena("=o=... =.===. o...== =....o ==o==="),
)


class Challenge(NamedTuple):
    """One thing for a rover to learn. Its `aim` is "distance", "lamp", "dark" or "lap"."""

    title: str  # This and `about` are shown with `phrase`.
    about: str
    aim: str
    arenas: tuple[str, ...]
    episodes: int
    settings: Mapping[str, Any]
    unseen: tuple[str, ...] = ()


USUAL: Mapping[str, Any] = {
    "senses": ("left", "front", "right"),
    "moves": ("forward", "turn left", "turn right"),
    "bands": 2,
    "reach": 40.0,
    "speed": 40.0,
    "steering": 0.7,
    "crash_reward": -10.0,
}
# A room has corners, so it needs sharper turns than a track.
IN_A_ROOM: Mapping[str, Any] = {"steering": 1.0, "forward_reward": 1.0}
ON_A_ROAD: Mapping[str, Any] = {"progress_reward": 1.0, "near_reward": -2.0}
# The learning rate falls quickly, because one state stands for many places, and their luck has to average out.
# Until it has, a good move and a bad one can swap places. Each challenge has enough episodes to make that rare.
LEARNING: Mapping[str, Any] = {"learning_rate": 0.5, "patience": 4.0, "gamma": 0.95, "explore": 0.3}

CHALLENGES = {
    "no-crash": Challenge(
        deferred("Do not crash"),
        deferred("Drive six metres round a room, and hit nothing."),
        "distance",
        (ROOM,),
        70,
        {**IN_A_ROOM, "near_reward": -2.0},
    ),
    "find-light": Challenge(
        deferred("Find the light"),
        deferred("Drive to the lamp, with only two light sensors."),
        "lamp",
        (LAMP_ROOM,),
        200,
        {"senses": ("light side",), "progress_reward": 1.0},
    ),
    "keep-dark": Challenge(
        deferred("Keep out of the light"),
        deferred("Drive six metres, and stay out of the lamps' light."),
        "dark",
        (LIT_ROOM,),
        170,
        {**IN_A_ROOM, "senses": ("left", "right", "glare"), "crash_reward": -30.0, "light_reward": -30.0},
    ),
    "line": Challenge(
        deferred("Follow a line"),
        deferred("Follow a line all the way round."),
        "lap",
        (LINE,),
        60,
        {
            "senses": ("left floor", "right floor"),
            "speed": 25.0,
            "steering": 0.6,
            "crash_reward": -30.0,
            "line_reward": 1.0,
            "forward_reward": 1.0,
        },
    ),
    "laps": Challenge(
        deferred("Drive laps"),
        deferred("Drive a lap of the track without touching its sides."),
        "lap",
        (CIRCUIT,),
        100,
        ON_A_ROAD,
    ),
    "car": Challenge(
        deferred("The self-driving car"),
        deferred("Train on some tracks. Be tested on new ones, with posts."),
        "lap",
        PRACTICE,
        80,
        ON_A_ROAD,
        UNSEEN,
    ),
}
