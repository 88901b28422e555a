"""The gambler's problem (Sutton and Barto, example 4.3)."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import Findings
from mazepup.basics.settings import Setting
from mazepup.basics.world import Outcome
from mazepup.basics.world_info import Ended
from mazepup.worlds.built_in import Preset
from mazepup.worlds.textbook.valued import CHART, ValuedWorld, value_chart

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture


class Gambler(ValuedWorld):
    """Stake some of your capital on a coin, until you have the `goal` or nothing. A value is the chance of winning.

    >>> Gambler().actions(98)
    ['stake-1', 'stake-2']
    """

    PRESETS: ClassVar = {"gambler": Preset(deferred("Bet on a coin until you have 100, or nothing."))}
    heads = Setting(0.4, deferred("The chance that a bet is won."), low=0, high=1)
    goal = Setting(100, deferred("The capital that wins the game."), kind="whole", low=2, high=1000)

    # At gamma 1, an agent's lucky guesses hold each other up, and it goes on staking 1. While the coin is against the
    # gambler, the boldest stakes are best at any gamma.
    suggested: ClassVar[Mapping[str, Any]] = {
        "gamma": 0.9,
        "learning_rate": 0.03,
        "patience": 60.0,
        "explore": 0.8,
        "least_budget": 10_000_000,
    }
    own_gamma = 1.0
    ended: ClassVar[Mapping[str, Ended]] = {
        "hazard": Ended(
            deferred("{subject} runs out of money after {steps}."),
            deferred("{subject} runs out of money after {steps}, for a reward of {reward}."),
            deferred("running out of money"),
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

    def findings_picture(self, findings: Findings) -> "Picture":
        from mazepup.pictures.charts.curve import Curve
        from mazepup.pictures.charts.lines import Chart
        from mazepup.pictures.page.panels import Panels
        from mazepup.pictures.values.moments import Track

        charts = [value_chart(findings, phrase("capital"))] if findings.values else []
        stakes = {state: self.amount(action) for state in findings.choices if (action := findings.likeliest(state))}
        if capitals := sorted(stakes):
            line = Curve(phrase("stake"), capitals, [stakes[capital] for capital in capitals], look="steps")
            charts.append(Chart([line], phrase("capital"), phrase("stake"), size=CHART, y_limits=(0, None)))
        if charts:
            return Panels(*charts)
        here = self.goal // 2 if findings.here is None else findings.here
        told = phrase("The gambler has {capital}, and needs {goal}.", capital=here, goal=self.goal)
        return Track(told, here, self.goal, ("0", str(self.goal)))
