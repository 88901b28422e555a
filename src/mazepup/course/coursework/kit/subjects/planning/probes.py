"""Tiny worlds whose right answers can be worked out on paper. The self-check runs your functions in them."""

from collections.abc import Mapping, Sequence
from math import isclose
from typing import Any

from ...exercise import Trial
from ...rules import Action, Outcome, State, listed_world
from .answers import Plan, read_plan, read_policy, read_values
from .world import PlanningEnvironment

Rules = Mapping[State, Mapping[Action, Sequence[Outcome]]]
Chances = Mapping[State, Mapping[Action, float]]
SPARE_LOOKS, TOLERANCE = 400_000, 1e-6


def ends(reward: float, chance: float = 1.0, at: State = "End") -> Outcome:
    """An outcome that ends the episode."""
    return chance, at, reward, "end"


def leads(to: State, reward: float, chance: float = 1.0) -> Outcome:
    """An outcome after which the episode goes on."""
    return chance, to, reward, ""


def paying(values: Mapping[State, float]) -> Rules:
    """States with one action, which ends the episode. So each is worth what it pays."""
    return {state: {"leave": [ends(value)]} for state, value in values.items()}


def near(found: float, right: float) -> bool:
    """Whether a value is close enough to another."""
    return isclose(found, right, rel_tol=1e-3, abs_tol=1e-3)


def all_near(found: Sequence[float], right: Sequence[float]) -> bool:
    """Whether each value is close enough."""
    return all(map(near, found, right))


def gamma_for(trial: Trial, wanted: float) -> float:
    """The gamma to ask with. A function that has been found to keep to one of its own is asked with that."""
    return float(trial.found.get("gamma", wanted))


def equal_chances(env: PlanningEnvironment) -> Chances:
    """The policy that chooses at random."""
    return {state: dict.fromkeys(env.actions(state), 1 / len(env.actions(state))) for state in env.states()}


def world_with(rules: Rules) -> PlanningEnvironment:
    """Some rules, as a function is given them."""
    return PlanningEnvironment(listed_world(dict.fromkeys(rules, 1 / len(rules)), rules) | {"spare_looks": SPARE_LOOKS})


def trial_of(trial: Trial, name: str) -> Trial | None:
    """A trial of another of your functions, if it is set."""
    function = trial.job.parts.get(name)
    return Trial(function, trial.job._replace(name=name), trial.rng) if function else None


def plan(trial: Trial, rules: Rules, gamma: float, given: Any = None, tolerance: float = TOLERANCE) -> Plan:
    """Call the function. `given` is the policy for evaluate_policy, or some of the values for greedy_policy."""
    env = trial.found["last world"] = world_with(rules)
    if trial.job.name == "evaluate_policy":
        return Plan(read_values(trial.function(env, given or equal_chances(env), gamma, tolerance), env), {})
    if trial.job.name == "greedy_policy":
        values = dict.fromkeys(env.states(), 0.0) | (given or {})
        return Plan({}, read_policy(trial.function(env, values, gamma), env))
    return read_plan(trial.function(env, gamma, tolerance), env)
