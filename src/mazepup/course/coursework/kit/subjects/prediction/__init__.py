"""Prediction: learning what a given policy is worth, with a table or with weights over tiles."""

from collections.abc import Mapping
from typing import Any

from ...errors import KitError
from ...exercise import Exercise, Function, Job
from ...rules import World
from . import differences, questions, returns, tiling
from .estimates import Estimates, file_names, policy_of, table_in, values_by, weights_in
from .features import features_for
from .scripts import LINEAR, ScriptedEnvironment

FIRST = (questions.plays, questions.fresh_start, questions.one_step, questions.several_episodes)


class Predicting(Exercise):
    """A function that follows a policy, and learns the value of each state."""

    shares = ("learning_rate", "gamma", "greedy")

    def __init__(self) -> None:
        self.files = file_names(self.name)

    def environment(self, world: World, seed: int) -> ScriptedEnvironment:
        return ScriptedEnvironment(world, seed)

    def run(self, function: Function, job: Job, settings: Mapping[str, Any]) -> Estimates:
        env, start = self.environment(job.world, settings["seed"]), float(settings["start_value"])
        given = {name: value for name, value in settings.items() if name != "greedy"} | {"start_value": start}
        found = function(env, policy_of(job), **given)
        return Estimates(job, settings, env, found, lambda table: table_in(table, env.states(), start))

    def hint(self, error: Exception, said: str) -> KitError | None:
        if isinstance(error, KeyError):
            advice = "env.states() and policy leave out the states where an episode ends. Such a state is worth 0."
            return KitError("missing-state", f"{said}. {advice} Every other state needs a first value.")
        return None


class MonteCarlo(Predicting):
    """monte_carlo(env, policy, episodes, learning_rate, gamma, start_value, seed) gives a table."""

    name, basics = "monte_carlo", (*FIRST, returns.looks_ahead)
    questions = (returns.repeat_visits, *questions.LAST)


class TdZero(Predicting):
    """td_zero(env, policy, episodes, learning_rate, gamma, start_value, seed) gives a table."""

    name, basics = "td_zero", (*FIRST, differences.bootstraps)
    questions = (*differences.QUESTIONS, *questions.LAST)


class SemiGradientTd(Predicting):
    """semi_gradient_td(env, policy, features, size, episodes, learning_rate, gamma, seed) gives weights."""

    name, basics = LINEAR, (*FIRST, differences.bootstraps)
    questions = (differences.shared_tiles, *differences.QUESTIONS, *questions.LAST)

    def run(self, function: Function, job: Job, settings: Mapping[str, Any]) -> Estimates:
        env = self.environment(job.world, settings["seed"])
        features, size, whose = features_for(job, settings)
        given = {name: value for name, value in settings.items() if name not in ("greedy", "tilings", "cells")}
        found = function(env, policy_of(job), features, size, **given)
        return Estimates(job, settings, env, found, lambda one: values_by(weights_in(one, size), features), whose)

    def hint(self, error: Exception, said: str) -> KitError | None:
        if isinstance(error, IndexError):
            return KitError("index-out-of-range", f"{said}. Make `size` weights. features[state] lists places in them.")
        return super().hint(error, said)


class Tiles(Exercise):
    """tiles(x, low, high, tilings, cells) gives the numbers of the tiles that x lies in."""

    name, basics, questions = "tiles", tiling.BASICS, tiling.QUESTIONS


EXERCISES = [MonteCarlo(), TdZero(), Tiles(), SemiGradientTd()]
