"""What a softmax policy is worth, exactly, and the best that one can do where some states look alike."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import inf, isfinite
from typing import Any, NamedTuple

from mazepup.basics.errors import BadValueError
from mazepup.course.coursework.kit.rules import Action, State, World
from mazepup.course.coursework.kit.subjects.policy_gradient.world import (
    Preferences,
    SeenEnvironment,
    first_preferences,
    looks_of,
)
from mazepup.course.coursework.subjects.policy_gradient.solution import softmax
from mazepup.course.coursework.subjects.worlds import world_of
from mazepup.learning.model import model_of
from mazepup.learning.solver.policies import Prospects, prospects_of_chances
from mazepup.training.results.exact.evaluation import evaluate
from mazepup.training.results.solution import solve

HEAD_START, NEARLY_BEST = 3.0, 0.1
Policy = Mapping[State, Mapping[Action, float]]


class Worth(NamedTuple):
    """A policy's value at some gamma: from the start, and from each state that it reaches."""

    value: float
    values: Mapping[State, float]


class Referee:
    """One world, at one gamma."""

    def __init__(self, world: World, gamma: float) -> None:
        self.data, self.world, self.gamma, self.env = world, world_of(world), gamma, SeenEnvironment(world)

    def policy(self, preferences: Preferences) -> Policy:
        """The chances in each true state."""
        env = self.env
        seen = {look: dict(zip(env.actions(look), softmax(row), strict=True)) for look, row in preferences.items()}
        return {state: seen[env.seen(state)] for state in env.rules.states()}

    def worth(self, preferences: Preferences) -> Worth:
        """With no step limit. A policy whose rewards have no total is worth less than any other."""
        try:
            found = evaluate(self.world, self.policy(preferences), self.gamma)
        except BadValueError:
            return Worth(-inf, {})
        return Worth(found.value, found.values) if isfinite(found.value) else Worth(-inf, {})

    def prospects(self, policy: Policy) -> Prospects:
        """An episode's mean reward and steps, within the step limit."""
        model = model_of(self.world)

        def chances(number: int) -> Sequence[float]:
            return [policy[model.states[number]].get(action, 0.0) for action in model.actions[number]]

        return prospects_of_chances(model, chances, self.data["step_limit"])

    def best(self) -> tuple[float, Policy]:
        """The best value, and its policy. Where states look alike there is no formula, so it is searched for."""
        if not looks_of(self.data):
            solution = solve(self.world, self.gamma)
            return solution.value, {state: {solution.policy[state]: 1.0} for state in self.env.states()}
        preferences = first_preferences(self.env, 0.0)
        value = self.worth(preferences).value
        for stride in [4.0] * 3 + [2.0**-power for power in range(-1, 8) for _ in range(2)]:
            for row in preferences.values():
                for slot, change in ((slot, change) for slot in range(len(row)) for change in (stride, -stride)):
                    row[slot] += change
                    if (tried := self.worth(preferences).value) > value:
                        value = tried
                    else:
                        row[slot] -= change
        return value, self.policy(preferences)


def facts_of(world: World, gamma: float) -> dict[str, Any]:
    """Where learning begins, and how far it can go."""
    return dict(_facts(json.dumps(world), gamma))


@lru_cache(maxsize=8)  # A world that does not vary is in every variant.
def _facts(text: str, gamma: float) -> dict[str, Any]:
    referee = Referee(json.loads(text), gamma)
    values = {
        lead: referee.worth(first_preferences(referee.env, lead)).value for lead in (0.0, HEAD_START, -HEAD_START)
    }
    endless = "At gamma 1 an episode in this world may never end, so it has no value. Set gamma below 1, like 0.9."
    if not isfinite(values[0]):
        raise BadValueError(endless)
    best, policy = referee.best()
    if not isfinite(best):
        raise BadValueError(endless)
    # In the short corridor, even chances are all but the best. Learning shows only from a poorer start.
    is_easy = best - values[0] <= NEARLY_BEST * abs(best)
    lead = min((lead for lead in values if isfinite(values[lead])), key=values.__getitem__) if is_easy else 0.0
    if best - values[lead] <= 1e-6 * max(1, abs(best)):
        raise BadValueError("In this world the choice of action makes no difference, so there is no policy to learn.")
    first = referee.prospects(referee.policy(first_preferences(referee.env, lead)))
    facts = {"first_value": values[lead], "best_value": best, "first_reward": first.reward, "first_steps": first.steps}
    facts |= {"best_reward": referee.prospects(policy).reward, "head_start": lead}
    return {name: float(f"{value:.6g}") for name, value in facts.items()}
