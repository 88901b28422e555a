"""The staff's side of `monte_carlo`, `td_zero`, `tiles` and `semi_gradient_td`."""

from collections.abc import Mapping
from math import inf
from typing import Any, ClassVar

from mazepup.basics.errors import BadValueError
from mazepup.basics.words import quoted
from mazepup.course.coursework.kit.errors import KitError
from mazepup.course.coursework.kit.exercise import Job
from mazepup.course.coursework.kit.rules import Rules, World
from mazepup.course.coursework.kit.subjects.prediction import MonteCarlo, SemiGradientTd, TdZero, Tiles
from mazepup.course.coursework.kit.subjects.prediction.estimates import Exact
from mazepup.course.coursework.kit.subjects.prediction.features import size_of
from mazepup.course.coursework.subjects.marker import Handed, Item, Judgement, Marker, Pass, Passes
from mazepup.course.coursework.subjects.prediction.facts import (
    is_a_number,
    policy_facts,
    sample_of,
    tile_facts,
    value_facts,
)
from mazepup.course.coursework.subjects.prediction.scoring import judge_estimates

MOST_STATES, MOST_STEPS, MOST_TIME_OUTS, ERROR_LEFT = 2000, 1_000_000, 0.05, 0.3
EPISODES, RATES = (200, 1000, 3000, 10_000, 30_000), (0.2, 0.05, 0.02, 0.005, 0.002)


class PredictingMarker(Marker):
    """It judges estimates of what a policy is worth."""

    title: str
    usual: ClassVar = {"episodes": 1000, "learning_rate": 0.02, "gamma": 0.95, "start_value": 0.0, "greedy": 0.0}
    passes: ClassVar = {
        "error_left": Pass(ERROR_LEFT, "The share of the first guess's error that may be left. Twice that earns 0.")
    }

    def items(self, world: World) -> Mapping[str, Item]:
        name = self.exercise.name
        return {
            f"{name}_values": Item(f"The estimates from {name} are close to the exact values", 11),
            f"{name}_curve": Item(f"The error of {name} is recorded, and falls", 4, by_method=False),
        }

    def check(self, world: World, given: Mapping[str, Any]) -> None:
        super().check(world, given)
        name = self.exercise.name
        if "rules" not in world:
            raise BadValueError(f"{name} cannot be set on BoxPushing: a policy visits too few of its states.")
        if (states := len(Rules(world).states())) > MOST_STATES:
            raise BadValueError(f"This world has {states:,} states. For {name}, the limit is {MOST_STATES:,}.")

    def settings(self, world: World, given: Mapping[str, Any]) -> dict[str, Any]:
        """Any that are left out are the first with which the model solution does twice as well as it must."""
        settings = {name: value for name, value in {**self.usual, **given}.items() if value or name != "greedy"}
        if "start_value" in settings:  # A student may change a setting only to another of its kind.
            settings["start_value"] = float(settings["start_value"])
        job = Job(self.exercise.name, self.subject, world, settings, self.facts(world, settings))
        sample = sample_of(job)
        self.check_episodes(sample.time_outs / sample.episodes)
        if Exact(job).first_error(settings) < 1e-9:
            raise BadValueError(f"The first guess is already exact in this world, so {job.name} has nothing to learn.")
        if {"episodes", "learning_rate"} <= given.keys():
            return settings
        most = MOST_STEPS * sample.episodes / sample.visits.total()
        for episodes in [given["episodes"]] if "episodes" in given else [one for one in EPISODES if one <= most]:
            for rate in [given["learning_rate"]] if "learning_rate" in given else RATES:
                trying = settings | {"episodes": episodes, "learning_rate": rate}
                proofs = (
                    self.prove(job._replace(settings=trying | {"seed": seed}), {"error_left": ERROR_LEFT / 2}, (0, inf))
                    for seed in range(1, 6)
                )
                if all(proof and not proof.short_of for proof in proofs):
                    return trying
        raise BadValueError(
            f"No settings were found with which {job.name} learns this policy's values. Give it episodes and "
            "learning_rate, or give greedy = 0.8 for a policy that mostly takes the best action."
        )

    def check_episodes(self, time_outs: float) -> None:
        """Refuse a world in which too large a share of the episodes are cut off."""

    def facts(self, world: World, settings: Mapping[str, Any]) -> dict[str, Any]:
        facts = policy_facts(world, settings)
        return facts | value_facts(Job(self.exercise.name, self.subject, world, settings, facts))

    def judge(self, handed: Handed, passes: Passes) -> Judgement:
        return judge_estimates(handed, self.title, passes["error_left"])

    def introduction(self) -> str:
        return self.text("introduction.md")

    def fields(self, job: Job) -> dict[str, object]:
        policy = "In your world, the policy gives each of a state's actions the same chance."
        if greedy := job.settings.get("greedy"):
            policy = f"Your policy takes the best action on {greedy:.0%} of steps, and otherwise any action at random."
        return super().fields(job) | {"policy": policy}


class MonteCarloMarker(PredictingMarker):
    """It needs whole episodes."""

    exercise, title = MonteCarlo(), "Monte Carlo"

    def check_episodes(self, time_outs: float) -> None:
        if time_outs > MOST_TIME_OUTS:
            raise BadValueError(
                f"monte_carlo needs whole episodes, but here {time_outs:.0%} of them are cut off. Raise the world's "
                "step_limit, give greedy = 0.8 for a policy that mostly takes the best action, or set td_zero."
            )


class TdZeroMarker(PredictingMarker):
    """It suits any world."""

    exercise, title = TdZero(), "TD(0)"


class SemiGradientMarker(PredictingMarker):
    """It needs states that lie along a line."""

    exercise, title = SemiGradientTd(), "Semi-gradient TD(0)"
    usual: ClassVar = {"episodes": 1000, "learning_rate": 0.02, "gamma": 0.95, "tilings": 8, "cells": 5, "greedy": 0.0}

    def check(self, world: World, given: Mapping[str, Any]) -> None:
        super().check(world, given)
        states = Rules(world).states()
        if len(states) < 2 or not all(map(is_a_number, states)):
            example = quoted(next((state for state in states if not is_a_number(state)), states[0]))
            raise BadValueError(f"Tiles need two or more states that are each one number. This world has {example}.")
        try:
            size_of({**self.usual, **given})
        except KitError as error:
            raise BadValueError(str(error)) from None

    def facts(self, world: World, settings: Mapping[str, Any]) -> dict[str, Any]:
        return super().facts(world, settings) | tile_facts(world, settings)


class TilesMarker(Marker):
    """It has no results, so only its code is marked."""

    exercise = Tiles()


MARKERS = [MonteCarloMarker(), TdZeroMarker(), TilesMarker(), SemiGradientMarker()]
