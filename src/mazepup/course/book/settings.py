"""Settings that many figures have, so that each is put into words once."""

from mazepup.basics.messages import deferred
from mazepup.basics.settings import Setting


def runs_setting(usual: int, most: int) -> Setting[int]:
    """The number of runs."""
    return Setting(usual, deferred("How many runs each line is the mean of."), kind="whole", low=1, high=most)


def episodes_setting(usual: int, most: int) -> Setting[int]:
    """A run's length in episodes."""
    return Setting(usual, deferred("How many episodes there are in a run."), kind="whole", low=10, high=most)


def steps_setting(usual: int, most: int) -> Setting[int]:
    """A run's length in steps."""
    return Setting(usual, deferred("How many steps there are in a run."), kind="whole", low=20, high=most)


def explore_setting(usual: float) -> Setting[float]:
    """The book's epsilon."""
    return Setting(usual, deferred("The chance of choosing an action at random."), low=0, high=1)


def rate_setting(usual: float) -> Setting[float]:
    """The book's alpha."""
    return Setting(usual, deferred("How far a guess moves towards its target."), low=0, high=1)
