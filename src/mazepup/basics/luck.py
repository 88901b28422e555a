"""Where a run's luck starts."""

import os
from random import Random

from mazepup.basics.settings import check_whole


def seed_or_new(seed: int | None = None) -> int:
    """Check a seed that was given, or draw one that is short enough to copy from a screen.

    >>> seed_or_new(7)
    7
    """
    return 1 + int.from_bytes(os.urandom(4)) % 999_999 if seed is None else check_whole("seed", seed, 0, 2**63)


def hidden_mean(rng: Random) -> float:
    """What a bandit's arm pays on average: a draw from a bell curve round 0, with a standard deviation of 1."""
    total = 0
    for _ in range(12):  # Twelve draws from 0 to 100 add up to a bell round 600, with a standard deviation of 100.
        total += int(101 * rng.random())
    return (total - 600) / 100


def machine_for(seed: int) -> int:
    """The bandit that a run meets, where each has its own. With the seed's own number, they would share their luck."""
    return (seed + 1_000_000) % 1_000_000_000
