"""The k-armed bandit: one state, and arms whose average pay-outs are hidden (Sutton and Barto, chapter 2)."""

from collections.abc import Iterable, Mapping
from math import comb, sqrt
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar

from mazepup.basics.errors import BadTypeError, BadValueError
from mazepup.basics.luck import hidden_mean
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Setting, check_number
from mazepup.basics.words import quoted
from mazepup.basics.world_info import Ended
from mazepup.worlds.built_in import BuiltInWorld, Preset, options_as_python

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture

MOST_ARMS = 30
READY, PAID = "ready", "paid"


def luck_from(tosses: int) -> list[tuple[float, float]]:
    """Bell-shaped luck with a mean of 0 and a standard deviation of 1, as (chance, luck), by counting heads.

    Unlike a normal draw it needs no log or cos, so every computer gets the very same numbers.
    """
    return [(comb(tosses, heads) / 2**tosses, (heads - tosses / 2) / sqrt(tosses / 4)) for heads in range(tosses + 1)]


LUCK = luck_from(16)


def check_means(name: str, means: Any) -> tuple[float, ...]:
    """Make sure that there is an average pay-out for each of a few arms."""
    if isinstance(means, str) or not isinstance(means, Iterable):
        raise BadTypeError(
            phrase(
                "{name} is a list of numbers, like [0.2, 1.5, -1]. You gave {means}.", name=name, means=quoted(means)
            )
        )
    checked = tuple(check_number(phrase("A mean"), mean, -1e6, 1e6) for mean in means)
    if not 2 <= len(checked) <= MOST_ARMS:
        raise BadValueError(
            phrase(
                "{name} needs from 2 to {most} numbers, one for each arm. It has {given}.",
                name=name,
                most=MOST_ARMS,
                given=len(checked),
            )
        )
    return checked


class Bandit(BuiltInWorld):
    """Pull one arm in each episode, and find the one that pays most on average.

    >>> from mazepup import solve
    >>> best = solve(Bandit([0.5, 2, -1]))
    >>> best.value, best.policy["ready"]
    (2.0, 'arm-2')
    """

    FAMILY = "bandit"
    PRESETS: ClassVar = {
        "bandit": Preset(deferred("Ten arms with hidden pay-outs. Which pays most?")),
    }
    OTHER_NAMES: ClassVar[Mapping[str, str]] = {
        "k": deferred("Type arms instead."),
        "seed": deferred("Type machine instead."),
    }

    arms = Setting[int](None, deferred("How many arms it has."), kind="whole", low=2, high=MOST_ARMS, chosen=True)
    machine = Setting(1, deferred("Which bandit. Each number has its own hidden means."), kind="whole", low=0)
    spread = Setting(1.0, deferred("How far a pay-out strays from its mean: the standard deviation."), low=0, high=1e6)
    offset = Setting(0.0, deferred("The number that the hidden means are drawn round."), low=-1e6, high=1e6)

    start = READY
    # A rate of 1 that halves after one pull is 1/n: each estimate is the plain average of that arm's pay-outs.
    suggested: ClassVar[Mapping[str, Any]] = {
        "learning_rate": 1.0,
        "patience": 1.0,
        "least_episodes": 1000,
        "confidence": 2.0,
        "temperature": 0.5,
    }
    ended: ClassVar[Mapping[str, Ended]] = {
        "goal": Ended(deferred("{subject} is one pull."), deferred("{subject} is one pull, for a reward of {reward}."))
    }

    def __init__(self, arms: int | Iterable[float] | None = None, **settings: Any) -> None:
        self._means: tuple[float, ...] | None = None
        super().__init__(**{"means" if isinstance(arms, Iterable) else "arms": arms} | settings)

    def _choose(self, name: str) -> int:
        return len(self._means) if self._means else 10

    @property
    def means(self) -> tuple[float, ...]:
        """What each arm pays on average. Unless you give them, they are drawn from a bell curve round `offset`."""
        if "means" not in self._worked_out:
            rng, own = Random(self.machine), self._means or ()
            drawn = [hidden_mean(rng) + self.offset for _ in range(self.arms)]
            self._worked_out["means"] = (*own, *drawn[len(own) :])[: self.arms]
        means: tuple[float, ...] = self._worked_out["means"]
        return means

    @means.setter
    def means(self, means: Iterable[float] | None) -> None:
        self._means = None if means is None else check_means("means", means)
        self.arms = None

    def actions(self, state: str) -> list[str]:
        """The arms: "arm-1", "arm-2" and so on."""
        return [f"arm-{place}" for place in range(1, self.arms + 1)] if state == READY else []

    def outcomes(self, state: str, action: str) -> list[tuple[float, str, float, bool]]:
        """Every pay-out that an arm can give, with its chance."""
        mean = self.means[self.actions(READY).index(action)]
        chances = [chance for chance, _ in LUCK] if self.spread else [1.0]
        return [(chance, PAID, mean + stray, True) for chance, stray in zip(chances, self.strays(), strict=True)]

    def strays(self) -> list[float]:
        """How far each of an arm's pay-outs is from its mean."""
        return [self.spread * luck for _, luck in LUCK] if self.spread else [0.0]

    def picture(
        self, estimates: Mapping[str, float] | None = None, pulls: Mapping[str, int] | None = None
    ) -> "Picture":
        """The arms with their true means, and any estimates."""
        from mazepup.pictures.charts.arms import Arm, Arms

        names = self.actions(READY)
        return Arms(
            [
                Arm(name, mean, (estimates or {}).get(name), (pulls or {}).get(name))
                for name, mean in zip(names, self.means, strict=True)
            ]
        )

    def to_data(self) -> dict[str, Any]:
        return {"settings": ({"means": list(self._means)} if self._means else {}) | self.given()}

    def python(self, name: str, since: "Bandit | None" = None) -> list[str]:
        if self._means is None if since is None else since._means == self._means:
            return super().python(name, since)
        return [f"{name} = Bandit({', '.join(options_as_python(self.to_data()['settings']))})"]
