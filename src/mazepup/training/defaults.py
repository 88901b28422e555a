"""The settings that a user leaves out. They come from the world, so that `Agent(world).train()` just works."""

from math import fsum, isfinite
from typing import Any

from mazepup.basics.world_info import WorldInfo, info_of
from mazepup.learning.approximation.features import TABLE
from mazepup.learning.codes import GOAL
from mazepup.learning.model import Model
from mazepup.learning.solver.best import best_of
from mazepup.learning.solver.policies import chance_of_goal, path_of, policy_of, usual_length, worth_of
from mazepup.learning.solver.referee import route_referee
from mazepup.learning.solver.survey import survey_of
from mazepup.training.endings import has_no_route

GAMMAS = (0.9, 0.99, 0.999, 0.9999)
USUAL: dict[str, Any] = {
    "learning_rate": 0.5,
    "gamma": 0.99,
    "explore": 0.15,
    "start_value": 0.0,
    "step_limit": 1000,
    "episodes": 500,
    "features": TABLE,
}
BY_REWARD = {"confidence": 2.0, "temperature": 0.25}  # Each is this many times the best reward for a step.
LONGEST_EPISODE = 10_000_000


def choose(info: WorldInfo, model: Model | None, name: str) -> Any:
    """Choose one setting. A live world has no model."""
    if (value := info.suggests(name)) is not None:
        return value
    if model and name == "gamma":
        return gamma_for(model, info.least_gamma)
    if model and name == "explore":
        return explore_for(model)
    if model and name == "step_limit":
        return step_limit_for(model)
    if name in BY_REWARD:
        best = max(model.flat.rewards, default=0) if model else 0
        return BY_REWARD[name] * (float(f"{best:.1g}") if best > 1e-90 else 1)
    return USUAL[name]


def step_limit_for(model: Model) -> int:
    """Room for five good episodes."""
    return min(LONGEST_EPISODE, max(1000, 5 * usual_length(model)))


def gamma_for(model: Model, least: float) -> float:
    """The lowest usual gamma at which the goal still counts from the start, and the best route is still the best."""
    key = (gamma_for, least)
    if key not in model.worked_out:
        length = usual_length(model)
        fitting = [gamma for gamma in GAMMAS if gamma >= least and gamma**length >= 0.01] or [GAMMAS[-1]]
        model.worked_out[key] = next((gamma for gamma in fitting if is_far_sighted(model, gamma)), fitting[0])
    gamma: float = model.worked_out[key]
    return gamma


def explore_for(model: Model) -> float:
    """The usual exploring, unless random steps off the best route would nearly always end it in a hazard."""
    if explore_for not in model.worked_out:
        risk, endings = 0.0, model.flat.endings  # The fatal steps to expect on the way, if every step were random.
        if survey_of(model).shortest and max(endings) > GOAL:
            for state in path_of(model, policy_of(best_of(model, 1.0)), 0).states:
                choices = range(len(model.actions[state]))
                outcomes = [outcome for action in choices for outcome in model.outcomes(state, action)]
                risk += fsum(model.flat.chances[each] for each in outcomes if endings[each] > GOAL) / len(choices)
        model.worked_out[explore_for] = min(USUAL["explore"], float(f"{1 / max(risk, 1):.1g}"))
    explore: float = model.worked_out[explore_for]
    return explore


def is_far_sighted(model: Model, gamma: float) -> bool:
    """Whether the best policy at this gamma also earns about the best total."""
    if survey_of(model).shortest is None or not isfinite(best_of(model, 1.0).value):
        return True
    key = (is_far_sighted, gamma)
    if key not in model.worked_out:
        policy, survey, best = policy_of(best_of(model, gamma)), survey_of(model), best_of(model, 1.0)
        if model.chancy:  # It may trail by a fifth of all the rewards met on the way, and must arrive half as often.
            size = worth_of(survey.paying(map(abs, model.flat.rewards)), policy_of(best), 1.0) or 1.0
            close = best.value - worth_of(survey, policy, 1.0) < 0.2 * size
            passes = close and chance_of_goal(survey, policy) >= chance_of_goal(survey, policy_of(best)) / 2 - 1e-9
        else:
            passes = route_referee(model, gamma, True).failed_start(policy) is None
        model.worked_out[key] = passes
    return bool(model.worked_out[key])


def patience_for(info: WorldInfo, model: Model | None) -> float:
    """How many tries of an action halve a learning rate that settles. With 0, the rate stays as it is."""
    if info.suggests("learning_rate") is not None:
        return float(info.suggests("patience") or 0)
    return float(max(300, 5 * usual_length(model) if model else 0))


def budget_for(world: object, model: Model, slowness: int = 1) -> int:
    """The most steps that `train()` takes. With no route there is nothing to wait for, so it only has a short try."""
    if has_no_route(world, model):
        return 50_000
    least: int = info_of(world).suggests("least_budget") or 3_000_000
    return min(100_000_000, slowness * max(least, 50 * len(model.states) * usual_length(model)))


def steps_before_exploring_more(model: Model) -> int:
    """How long `train()` lets an agent keep to a poor route before it doubles exploring."""
    return 20_000 + 8 * len(model.states) * usual_length(model)
