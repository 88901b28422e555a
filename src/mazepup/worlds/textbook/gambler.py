"""The gambler's problem (Sutton and Barto, example 4.3)."""

from collections.abc import Mapping
from typing import Any, ClassVar

from mazepup.basics.messages import deferred
from mazepup.basics.settings import Setting
from mazepup.basics.world import Outcome
from mazepup.basics.world_info import Ended
from mazepup.worlds.built_in import Preset
from mazepup.worlds.textbook.valued import ValuedWorld


class Gambler(ValuedWorld):
    """Stake some of your capital on a coin, until you have the `goal` or nothing. A value is the chance of winning.

    >>> Gambler().actions(98)
    ['stake-1', 'stake-2']
    """

    PRESETS: ClassVar = {"gambler": Preset(deferred("Bet on a coin until you have 100, or nothing."))}
    heads = Setting(0.4, deferred("The chance that a bet is won."), low=0, high=1)
    goal = Setting(100, deferred("The capital that wins the game."), kind="whole", low=2, high=1000)

    suggested: ClassVar[Mapping[str, Any]] = {"gamma": 1.0}
    ended: ClassVar[Mapping[str, Ended]] = {
        "hazard": Ended(
            deferred("{subject} runs out of money after {steps}."),
            deferred("{subject} runs out of money after {steps}, for a reward of {reward}."),
        )
    }

    @property
    def start(self) -> dict[int, float]:
        """Every capital is as likely."""
        return dict.fromkeys(range(1, self.goal), 1 / (self.goal - 1))

    @property
    def state_count(self) -> int:
        """Every capital, from nothing to the goal."""
        return self.goal + 1

    def actions(self, state: int) -> list[str]:
        """No more than it has, or needs. A stake of 0 is left out: it is as good as any, but the game never ends."""
        most = min(self._among(state, range(self.state_count)), self.goal - state)
        return [f"stake-{stake}" for stake in range(1, most + 1)]

    def amount(self, action: str) -> int:
        """How much an action stakes."""
        return int(action.removeprefix("stake-"))

    def outcomes(self, state: int, action: str) -> list[Outcome]:
        """The stake is doubled, or lost. Only the goal pays."""
        won, lost = state + self.amount(action), state - self.amount(action)
        return [
            Outcome(self.heads, won, float(won == self.goal), won == self.goal),
            Outcome(1 - self.heads, lost, 0.0, lost == 0),
        ]

    def ending(self, state: int) -> str:
        """Why an episode ends with this capital."""
        return "goal" if state else "hazard"
