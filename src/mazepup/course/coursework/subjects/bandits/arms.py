"""The truth about a machine's arms, worked out exactly from its list of outcomes."""

from math import sqrt
from typing import NamedTuple

from mazepup.basics.errors import BadValueError
from mazepup.course.coursework.kit.rules import Rules, World
from mazepup.course.coursework.kit.subjects.bandits.result import gaps_of
from mazepup.course.coursework.subjects.worlds import world_of

MOST_ARMS = 50


class Truth(NamedTuple):
    """For each arm: its mean, its gap below the best mean, its standard deviation, and the least and most it pays."""

    means: list[float]
    gaps: list[float]
    spreads: list[float]
    lows: list[float]
    highs: list[float]

    @property
    def random_gap(self) -> float:
        """The regret of one pull at random."""
        return sum(self.gaps) / len(self.gaps)

    @property
    def scale(self) -> float:
        """The size of its rewards' noise. With no noise, it is the size of the gaps."""
        return max(self.spreads) or self.random_gap

    @property
    def hardness(self) -> float:
        """The pulls that it takes to tell each poorer arm from the best by one standard error, added up."""
        best = self.spreads[self.gaps.index(0)]
        return sum((spread**2 + best**2) / gap**2 for spread, gap in zip(self.spreads, self.gaps, strict=True) if gap)


def check_bandit(world: World, function: str) -> None:
    """Refuse a world that is no bandit."""
    wanted = f"{function} needs a bandit: a world with one state, where every action ends the episode."
    if "rules" not in world or len((rules := Rules(world)).states()) > 1:
        raise BadValueError(f"{wanted} This one has more states.")
    for (_, action), outcomes in rules.known.items():
        if not all(ending for *_, ending in outcomes):
            raise BadValueError(f"{wanted} Here, play can go on after {action!r}.")
    if not 2 <= len(rules.known) <= MOST_ARMS:
        raise BadValueError(f"{function} needs from 2 to {MOST_ARMS} actions. This world has {len(rules.known):,}.")
    if not truth_of(world).random_gap:
        raise BadValueError(f"Every action here pays the same on average, so {function} has nothing to find.")


def truth_of(world: World) -> Truth:
    """Work it out, once for each world."""
    listed = world_of(world)
    kept = listed.kept_while_unchanged()
    if "arms" not in kept:
        (state,) = listed.start
        arms = [listed.outcomes(state, action) for action in listed.actions(state)]
        means = [sum(chance * reward for chance, _, reward, _ in outcomes) for outcomes in arms]
        spreads = [
            sqrt(sum(chance * (reward - mean) ** 2 for chance, _, reward, _ in outcomes)) * (len(outcomes) > 1)
            for mean, outcomes in zip(means, arms, strict=True)
        ]
        lows, highs = ([end(reward for _, _, reward, _ in outcomes) for outcomes in arms] for end in (min, max))
        kept["arms"] = Truth(means, gaps_of(means), spreads, lows, highs)
    truth: Truth = kept["arms"]
    return truth
