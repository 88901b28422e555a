"""A Gymnasium environment whose observations are decimals, as they come. Only a table needs them in bins."""

from collections.abc import Mapping
from functools import cached_property
from math import prod
from typing import Any

from mazepup.basics.messages import phrase
from mazepup.basics.world import State
from mazepup.basics.world_info import Bins
from mazepup.worlds.gymnasium.base import GymWorld
from mazepup.worlds.gymnasium.live import Binned, LiveEnv, guessed_bins, recipe_for, usual_ranges
from mazepup.worlds.gymnasium.spaces import spans_of

MOST_BINS = 1_000_000


class RawEnv(LiveEnv):
    """A state is a tuple of the observation's numbers. With `may_bin`, a table method is given `Binned(env)`."""

    def __init__(self, env: Any, *, may_bin: bool = True) -> None:
        super().__init__(env, phrase("Its observations are decimals."))
        self.may_bin, self.moves, self._recipe = may_bin, self._actions, recipe_for(env)
        self.input_names = self._recipe.input_names if self._recipe else ()
        self.suggested: Mapping[str, Any] = self._recipe.suggested if self._recipe else self.suggested
        self.solved_at: float | None = env.spec and env.spec.reward_threshold

    @cached_property
    def _ranges(self) -> list[tuple[float, float, bool]]:
        return usual_ranges(self, list(spans_of(self._space)))

    @property
    def state_ranges(self) -> tuple[tuple[float, float], ...]:
        """How far each number usually goes."""
        return self._recipe.state_ranges if self._recipe else tuple((low, high) for low, high, _ in self._ranges)

    @property
    def state_bins(self) -> Bins | None:
        """For a table, unless there would be far too many."""
        decimals = sum(not span.whole for span in spans_of(self._space))
        bins = self._recipe.state_bins if self._recipe else guessed_bins(self._ranges, decimals)
        return bins if prod(bins.bins) <= MOST_BINS else None

    def state_of(self, observation: Any) -> State:
        state = super().state_of(observation)
        return state if type(state) is tuple else (state,)

    def with_decimals(self, wanted: bool) -> GymWorld:
        if wanted or not self.may_bin:
            return self
        binned = Binned(self.env)
        binned.gym_id, binned.raw = self.gym_id, self
        return binned
