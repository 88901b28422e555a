"""Bandits: four ways to find the arm that pays most (Sutton and Barto, chapter 2)."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...errors import KitError
from ...exercise import Exercise, Function, Job, Question
from ...rules import World
from . import choices, estimates, habits, preferences
from .machine import Bandit
from .result import Runs


class Method(Exercise):
    """A function that makes one run on a bandit, and gives a number for each arm. `noun` says what those are."""

    noun = "estimate"

    def __init__(self, name: str, basics: Sequence[Question], questions: Sequence[Question]) -> None:
        self.name, self.files = name, (f"{name}.csv", f"{name}_arms.csv")
        self.basics, self.questions = (*habits.FIRST, *basics), (*questions, *habits.LAST)

    def environment(self, world: World, seed: int) -> Bandit:
        return Bandit(world, seed)

    def run(self, function: Function, job: Job, settings: Mapping[str, Any]) -> Runs:
        return Runs(function, job, settings, self.noun)

    def check_settings(self, settings: Mapping[str, Any], usual: Mapping[str, Any]) -> None:
        super().check_settings(settings, usual)
        for name, least in {"steps": 1, "runs": 1, "confidence": 0, "learning_rate": 0, "initial": -1e15}.items():
            if name in usual and not least <= settings[name] <= 1e15:
                raise KitError("settings", f"{name} must be from {least:g} to 1e15, not {settings[name]!r:.40}.")
        if "baseline" in usual and not isinstance(settings["baseline"], bool):
            raise KitError("settings", f"baseline must be True or False, not {settings['baseline']!r:.40}.")

    def hint(self, error: Exception, said: str) -> KitError | None:
        if isinstance(error, ZeroDivisionError):
            advice = "Count a pull before you divide by the count, and deal with untried arms first."
            return KitError("divides-by-zero", f"{said}. {advice}")
        if isinstance(error, OverflowError):
            return KitError("exp-overflows", f"{said}. Take the highest preference from each one before exp.")
        if isinstance(error, ValueError) and "log" in said:
            return KitError("logarithm-of-zero", f"{said}. Count the steps from 1, because ln(0) has no value.")
        if isinstance(error, IndexError):
            return KitError("index-out-of-range", f"{said}. The arms are 0 to bandit.arms - 1.")
        return None


class Gradient(Method):
    """Its learning rate is no share of anything, so it may be more than 1."""

    noun, shares = "preference", ()


EPSILON_GREEDY = Method("epsilon_greedy", [estimates.averages], [choices.explores, choices.greedy])
OPTIMISTIC_GREEDY = Method(
    "optimistic_greedy", [estimates.constant_rate], [estimates.starting_value, choices.explores, choices.greedy]
)
UCB = Method("ucb", [estimates.averages], [choices.untried_first, choices.upper_bounds])
GRADIENT_BANDIT = Gradient(
    "gradient_bandit",
    [preferences.first_update, preferences.second_update],
    [preferences.draws_by_chance, preferences.average_baseline],
)
EXERCISES = [EPSILON_GREEDY, OPTIMISTIC_GREEDY, UCB, GRADIENT_BANDIT]
