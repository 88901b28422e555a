"""What is known to work for CartPole and MountainCar. Ours and Gymnasium's share it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from mazepup.basics.messages import deferred
from mazepup.basics.world_info import Bins, Ended

FALLS = Ended(
    deferred("{subject} drops the pole or leaves the track after {steps}."),
    deferred("{subject} drops the pole or leaves the track after {steps}, for a reward of {reward}."),
    deferred("dropping the pole or leaving the track"),
)


class Recipe(NamedTuple):
    """Each part is as in `WorldInfo`."""

    state_ranges: tuple[tuple[float, float], ...]
    input_names: tuple[str, ...]
    state_bins: Bins
    suggested: Mapping[str, Any]


CART_POLE = Recipe(
    ((-2.4, 2.4), (-2.0, 2.0), (-0.21, 0.21), (-2.0, 2.0)),
    ("position", "speed", "angle", "spin"),
    Bins((1, 6, 8, 8), (-2.4, -1.5, -0.21, -1), (2.4, 1.5, 0.21, 1)),  # Keeping the cart slow keeps it on the track.
    {
        "episodes": 1000,
        "explore": 0.1,
        "network": {"learning_rate": 0.2, "patience": 0.0, "hidden": 32},
        "dqn": {"explore": 0.05},
        "ppo": {"hidden": 8, "learning_rate": 0.01, "critic_rate": 0.03},
    },
)
MOUNTAIN_CAR = Recipe(
    ((-1.2, 0.6), (-0.07, 0.07)),
    ("position", "speed"),
    Bins((12, 12), (-1.2, -0.07), (0.6, 0.07)),
    # Every step costs, so an untried action already looks best: random moves would only spoil the swing.
    {
        "episodes": 2000,
        "explore": 0.0,
        "linear": {"gamma": 1.0},
        "too_fine_for_bins": True,
        "seldom_paid": True,
        "network": {"falls_short": True},
    },
)
