"""The settings that training runs on, as plain numbers."""

from typing import NamedTuple

from mazepup.learning.rules import scheduled


class RunSettings(NamedTuple):
    """Each is as given, or as chosen. The two that may change by episode are laid out as for `scheduled`."""

    learning_rate: tuple[float, float, int, float]
    patience: float  # Above 0, the learning rate falls as an action is tried more.
    gamma: float
    explore: tuple[float, float, int, float]
    step_limit: int
    start_reward: float
    revisit_reward: float
    give_up: float

    def rate_at(self, episode: int) -> float:
        """The learning rate once this many episodes are over."""
        return scheduled(*self.learning_rate, episode)

    def explore_at(self, episode: int) -> float:
        """The same for exploring."""
        return scheduled(*self.explore, episode)
