"""Worlds so small that their rules can be written out in full."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import Findings
from mazepup.basics.settings import Setting
from mazepup.worlds.built_in import Preset
from mazepup.worlds.textbook.bandit import luck_from
from mazepup.worlds.textbook.valued import ListedWorld, Offered, Rules, value_chart

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture

Suggested = Mapping[str, Any]


class RacingCar(ListedWorld):
    """Going fast pays double, but a warm engine overheats (Berkeley's CS188).

    >>> RacingCar().outcomes("warm", "fast")
    [Outcome(probability=1.0, next_state='overheated', reward=-10.0, done=True)]
    """

    PRESETS: ClassVar = {"racing-car": Preset(deferred("Going fast pays double, but a warm engine overheats."))}
    start = "cool"
    endless = True
    suggested: ClassVar[Suggested] = {"gamma": 0.9, "step_limit": 50}

    def rules(self) -> Rules:
        return {
            "cool": {"slow": [(1, "cool", 1)], "fast": [(0.5, "cool", 2), (0.5, "warm", 2)]},
            "warm": {"slow": [(0.5, "cool", 1), (0.5, "warm", 1)], "fast": [(1, "overheated", -10)]},
        }


class RecyclingRobot(ListedWorld):
    """A robot collects cans. If its battery runs flat, it must be rescued (Sutton and Barto, example 3.3)."""

    PRESETS: ClassVar = {"recycling-robot": Preset(deferred("Search for cans, wait or recharge. It never ends."))}
    stays_high = Setting(0.8, deferred("The chance that a high battery is still high after a search."), low=0, high=1)
    stays_low = Setting(0.6, deferred("The chance that a low battery lasts through a search."), low=0, high=1)
    search_reward = Setting(2.0, deferred("What a search earns."))
    wait_reward = Setting(1.0, deferred("What waiting earns."))

    start = "high"
    endless = True
    suggested: ClassVar[Suggested] = {"gamma": 0.9, "step_limit": 50}

    def rules(self) -> Rules:
        found, waited = self.search_reward, self.wait_reward
        return {
            "high": {
                "search": [(self.stays_high, "high", found), (1 - self.stays_high, "low", found)],
                "wait": [(1, "high", waited)],
            },
            "low": {
                "search": [(self.stays_low, "low", found), (1 - self.stays_low, "high", -3)],
                "wait": [(1, "low", waited)],
                "recharge": [(1, "high", 0)],
            },
        }


class MaximisationBias(ListedWorld):
    """Left leads to many bets that each lose a little on average. The luckiest of them looks good (example 6.7)."""

    PRESETS: ClassVar = {
        "maximisation-bias": Preset(deferred("Ten bets that lose on average. Q-learning is fooled by the luckiest.")),
    }
    bets = Setting(10, deferred("How many actions there are in B."), kind="whole", low=1, high=100)

    start = "A"
    made_for = deferred("This world is made to show a failure: early on, Q-learning overrates going left.")
    suggested: ClassVar[Suggested] = {"gamma": 1.0}

    def rules(self) -> Rules:
        bet = [(chance, "end", luck - 0.1) for chance, luck in luck_from(64)]  # With fewer, it would win too rarely.
        return {
            "A": {"left": [(1, "B", 0)], "right": [(1, "end", 0)]},
            "B": {f"bet-{place + 1}": bet for place in range(self.bets)},
        }


class Baird(ListedWorld):
    """Every value is 0, yet off-policy learning with its `inputs` drives the weights up for ever (figure 11.1).

    >>> Baird().inputs(1), Baird().inputs(7)
    ([2.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0], [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 2.0])
    """

    PRESETS: ClassVar = {"baird": Preset(deferred("It pays nothing. It is made to show weights that grow for ever."))}
    UPPER, LOWER = range(1, 7), 7
    endless = True
    made_for = deferred(
        "Nothing here earns a reward. This world is made to show a failure: off-policy weights can grow for ever."
    )
    input_names: ClassVar[Sequence[str]] = tuple(f"w{place}" for place in range(1, 9))
    suggested: ClassVar[Suggested] = {"gamma": 0.99, "step_limit": 1000}

    @property
    def start(self) -> dict[int, float]:
        """Every state is as likely."""
        return dict.fromkeys([*self.UPPER, self.LOWER], 1 / 7)

    def rules(self) -> Rules:
        offered: Offered = {"dashed": [(1 / 6, state, 0) for state in self.UPPER], "solid": [(1, self.LOWER, 0)]}
        return dict.fromkeys(self.start, offered)

    def inputs(self, state: int) -> list[float]:
        """Each state has a weight of its own, and all share the eighth."""
        own, shared = (1.0, 2.0) if state == self.LOWER else (2.0, 1.0)
        return [own * (place == state) for place in self.start] + [shared]

    def findings_picture(self, findings: Findings) -> "Picture":
        """The six upper states have the same rules, so they are drawn as one."""
        from mazepup.pictures.page.picture import Page
        from mazepup.pictures.values.diagram import Diagram

        upper = phrase("1 to 6")
        offered: Offered = {"dashed": [(1.0, upper, 0.0)], "solid": [(1.0, self.LOWER, 0.0)]}
        here = Findings(here=upper if findings.here in self.UPPER else findings.here)
        diagram = Diagram([upper, self.LOWER], {upper: offered, self.LOWER: offered}, here)
        return Page(diagram, value_chart(findings, phrase("state"), "points")) if findings.values else diagram
