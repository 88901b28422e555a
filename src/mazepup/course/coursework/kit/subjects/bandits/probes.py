"""Tiny bandits whose right answers can be worked out on paper. The self-check runs your functions on them."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from math import sqrt
from typing import Any

from ...errors import KitError
from ...exercise import Trial
from ...rules import listed_world
from .machine import Bandit, read_numbers

ARMS, MOST_PULLS = 4, 20_000
Settings = Mapping[str, Any]
Rounds = Sequence[Sequence[float]]  # What each arm pays at the first pull, the second and so on. The last repeats.


def arms_in(trial: Trial) -> int:
    """How many arms the tiny bandits have. A function that is tied to its own machine's number is given that."""
    return int(trial.found.get("arms", ARMS))


def ignored_in(trial: Trial) -> set[str]:
    """The settings for which the function has been seen to use the skeleton's value, whatever it is given."""
    ignored: set[str] = trial.found.setdefault("ignored", set())
    return ignored


def in_effect(trial: Trial, **given: Any) -> dict[str, Any]:
    """The settings that the function will go by, if it is given these."""
    usual = {name: value for name, value in trial.job.settings.items() if name != "runs"}
    return usual | given | {name: usual[name] for name in ignored_in(trial)}


def few_steps(trial: Trial) -> int:
    """The steps of a short run. There are never fewer steps than arms."""
    return max(8, arms_in(trial))


def pulls_for(trial: Trial, steps: int) -> int:
    """How many pulls the function will make, if it is asked for this many."""
    return int(in_effect(trial, steps=steps)["steps"] + trial.found.get("extra", 0))


def unusual(trial: Trial, name: str, *choices: float) -> float:
    """A value for a setting that is not the skeleton's."""
    return trial.rng.choice([choice for choice in choices if choice != trial.job.settings[name]])


def exploring(trial: Trial) -> Settings:
    """Plenty of exploring, for a function that has that setting."""
    return {"explore": 0.5} if "explore" in trial.job.settings else {}


def close(found: Sequence[float], right: Sequence[float]) -> bool:
    """Whether some numbers are right, but for rounding."""
    slack = 1e-4 * max(map(abs, right)) + 1e-7
    return all(abs(one - other) <= slack for one, other in zip(found, right, strict=True))


def is_likely(times: int, tries: int, chance: float, spare: int = 0) -> bool:
    """Whether something with this chance could have happened so often. It allows 5.5 standard deviations."""
    return abs(times - tries * chance) <= 5.5 * sqrt(tries * chance * (1 - chance)) + spare


class Probe:
    """One call: the arms that were `pulled`, what each pull `paid`, and the `answer`."""

    def __init__(self, trial: Trial, rounds: Rounds, **given: Any) -> None:
        self.trial, self.arms, last = trial, len(rounds[0]), len(rounds) - 1
        self.given = in_effect(trial, **{"seed": trial.rng.randrange(1, 10**6), **given})
        rules = {
            turn: {arm: [(1.0, min(turn + 1, last), reward, "")] for arm, reward in enumerate(rewards)}
            for turn, rewards in enumerate(rounds)
        }
        limit = max(MOST_PULLS, 5 * trial.job.settings["steps"])
        bandit = Bandit(listed_world({0: 1}, rules, limit) | {"most_moves": limit - 1})
        noun = "preference" if "baseline" in self.given else "estimate"
        self.answer = read_numbers(trial.function(bandit, **self.given), self.arms, noun)
        steps = [step for episode in bandit.episodes() for step in episode]
        self.pulled: list[int] = [step.action for step in steps]
        self.paid = [step.reward for step in steps]
        if not steps:
            raise KitError("never-pulls", "No arm was pulled. At each step, call bandit.pull(arm).", "basic")

    def paid_by(self, arm: int, before: int | None = None) -> list[float]:
        """What one arm paid, in order. With `before`, only so many of the pulls count."""
        return [reward for pulled, reward in zip(self.pulled[:before], self.paid, strict=False) if pulled == arm]

    def must_pass(self, test: Callable[[Settings], None], *settings: str) -> None:
        """Raise what a test finds, unless it passes with the skeleton's values for some of these settings."""
        usual = self.trial.job.settings
        try:
            test(self.given)
        except KitError:
            changed = [name for name in settings if self.given[name] != usual[name]]
            for names in (names for size in range(len(changed)) for names in combinations(changed, size + 1)):
                try:
                    test(self.given | {name: usual[name] for name in names})
                except KitError:
                    continue
                ignored_in(self.trial).update(names)
                return
            raise


def paying(trial: Trial, *rewards: float) -> Rounds:
    """Every arm pays these rewards, one pull after another."""
    return [[reward] * arms_in(trial) for reward in rewards]
