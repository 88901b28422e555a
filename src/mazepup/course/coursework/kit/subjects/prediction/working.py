"""Comparing a function's values with working that could be done on paper."""

from collections.abc import Callable, Mapping, Sequence
from itertools import product
from math import isclose
from typing import Any, NamedTuple

from ...errors import KitError
from ...exercise import Trial
from .estimates import Features
from .scripts import END, LINEAR, OWN_TILES, STATES, Played, Script, in_words, scripted


class Reading(NamedTuple):
    """The numbers that a function may really be using. They need not be those that it was given."""

    rate: float
    gamma: float
    start: float
    looks_past_the_end: bool = False
    averages: bool = False  # Monte Carlo may take the plain average of its returns.


class Paper:
    """Values, and the sums that led to them."""

    def __init__(self, reading: Reading) -> None:
        self.reading, self.gamma = reading, reading.gamma
        self.values = dict.fromkeys(STATES, reading.start) | {END: reading.start * reading.looks_past_the_end}
        self.sums: dict[int, list[str]] = {state: [] for state in self.values}

    def move(self, state: int, target: float, written: str = "") -> "Paper":
        """Move a value towards a target."""
        old, rate = self.values[state], 1 / (len(self.sums[state]) + 1) if self.reading.averages else self.reading.rate
        self.values[state] = new = old + rate * (target - old)
        self.sums[state].append(f"{old:.5g} + {rate:g} * ({written or f'{target:.5g}'} - {old:.5g}) = {new:.5g}")
        return self

    def set(self, *values: float) -> "Paper":
        """Write down the values of the first states, with no working."""
        self.values |= dict(zip(STATES, values, strict=False))
        return self


Work = Callable[[Paper], Paper]


class Mistake(NamedTuple):
    """A usual bug, and the values that it would give."""

    name: str
    work: Work
    advice: str


class Examiner:
    """One trial's numbers, and the readings of them that fit every answer so far.

    So a function that ignores gamma is told that once, and is judged on everything else as if it were right.
    """

    def __init__(self, trial: Trial) -> None:
        rng, usual, self.trial = trial.rng, trial.job.settings, trial
        self.is_linear = trial.job.name == LINEAR

        def unlike(name: str, *choices: float) -> float:
            alike = [usual.get(name, 0) * usual.get("tilings", 1) ** power for power in (-1, 0, 1)]
            return rng.choice([choice for choice in choices if not any(is_near(choice, one) for one in alike)])

        rate, gamma = unlike("learning_rate", 0.1, 0.2, 0.3, 0.4), unlike("gamma", 0.5, 0.7, 0.9)
        self.given = Reading(rate, gamma, 0.0 if self.is_linear else unlike("start_value", 2.0, 3.0))
        self.rewards = rng.choice([11, 17, 19]), rng.choice([-23, -29, -31]), rng.choice([40, 50, 60])
        self.extra_episodes = 0  # To ask for, if it plays one too many or too few.
        rates, starts = [rate, usual["learning_rate"]], [self.given.start, usual.get("start_value", 0.0), 0.0]
        rates += [rate / usual["tilings"], usual["learning_rate"] / usual["tilings"]] if self.is_linear else []
        styles = [(False, False), (False, True) if trial.job.name == "monte_carlo" else (True, False)]
        every = product(styles, rates, [gamma, usual["gamma"], 1.0], starts)
        self.readings = self.possible = list(dict.fromkeys(Reading(*numbers, *style) for style, *numbers in every))

    @property
    def settings(self) -> dict[str, Any]:
        """What the function is given."""
        return {"learning_rate": self.given.rate, "gamma": self.given.gamma, "start_value": self.given.start}

    def play(self, script: Script, step_limit: int = 50, features: Features = OWN_TILES, **changes: Any) -> Played:
        """Have the function play a script."""
        settings = {**self.settings, "episodes": len(script) + self.extra_episodes, **changes}
        return Played(self.trial, scripted(script, self.trial.job.world, step_limit), None, features, **settings)

    def expect(self, played: Played, right: Sequence[Work], mistakes: Sequence[Mistake], advice: str) -> None:
        """Raise a KitError, unless the values are those of one of the `right` workings."""
        fitting = [one for one in self.readings if any(_fits(played.values, work(Paper(one))) for work in right)]
        if fitting:
            self.readings = fitting
            return
        paper = right[0](Paper(self.given))
        wrong = [state for state in STATES if not is_near(played.values[state], paper.values[state])] or [1]
        sums = ", then ".join(paper.sums[wrong[0]]).replace("- -", "+ ").replace("+ -", "- ")
        told = f"{self.story(played)} State {wrong[0]} should be {sums or f'{self.given.start:g} still'}."
        told += f" Yours is {played.values[wrong[0]]:.5g}."
        for reading in [*self.readings, *self.possible]:
            for mistake in mistakes:
                if _fits(played.values, mistake.work(Paper(reading))):
                    raise KitError(mistake.name, f"{told} {mistake.advice}")
        raise KitError("wrong-values", f"{told} {advice}")

    def story(self, played: Played) -> str:
        """Say what was played, and with which settings."""
        rate, gamma, start, *_ = self.given
        first = "each state has one tile" if self.is_linear else f"start_value is {start:g}"
        return f"{in_words(played.env.world['script'][:-1])} learning_rate is {rate:g}, gamma is {gamma:g} and {first}."


def examiner_of(trial: Trial) -> Examiner:
    """The same one serves all of a trial's questions."""
    if "examiner" not in trial.found:
        trial.found["examiner"] = Examiner(trial)
    examiner: Examiner = trial.found["examiner"]
    return examiner


def is_near(found: float, right: float) -> bool:
    """Whether two numbers agree, allowing for 32-bit numbers and for rounding to four places."""
    return isclose(found, right, rel_tol=1e-5, abs_tol=2e-4)


def _fits(values: Mapping[int, float], paper: Paper) -> bool:
    return all(is_near(values[state], paper.values[state]) for state in STATES)
