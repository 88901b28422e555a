"""Where a policy leads in a world without chance."""

from math import fsum, inf, nan
from typing import NamedTuple

from mazepup.learning import kernel
from mazepup.learning.codes import GOING, LOOP
from mazepup.learning.kernel.arrays import filled
from mazepup.learning.model import Model
from mazepup.learning.solver.loops.following import Routes, trace_routes
from mazepup.learning.solver.loops.sweeping import ROUNDING
from mazepup.learning.solver.reach import Policy, reached_by
from mazepup.learning.solver.survey import survey_of


class Path(NamedTuple):
    """Where a policy leads from one start, in a world without chance."""

    states: list[int]
    rewards: list[float]
    ending: int
    lap: int  # How many of the last steps repeat for ever.

    @property
    def lap_rewards(self) -> list[float]:
        """The rewards that repeat for ever."""
        return self.rewards[len(self.rewards) - self.lap :]

    def worth(self, gamma: float) -> float:
        """Its rewards added up, later ones counting for less. At gamma 1, a loop is valued as `values` explains."""
        total, shrink = 0.0, 1.0
        for reward in reversed(self.lap_rewards):
            total, shrink = reward + gamma * total, shrink * gamma
        if size := fsum(map(abs, self.lap_rewards)):
            total = total / (1 - shrink) if gamma < 1 else nan if abs(total) <= ROUNDING * size else inf * total
        for reward in reversed(self.rewards[: len(self.rewards) - self.lap]):
            total = reward + gamma * total
        return total


def path_of(model: Model, policy: Policy, state: int) -> Path:
    """Follow a policy until it ends or comes round again. With chance, it takes each likeliest outcome."""
    first_choice, _, chances, next_states, rewards, endings = model.flat
    seen: dict[int, int] = {}
    earned: list[float] = []
    ending = GOING if model.actions[state] else model.start_endings[state]
    while ending == GOING:
        if state in seen:
            return Path(list(seen), earned, LOOP, len(seen) - seen[state])
        seen[state] = len(seen)
        if model.chancy:
            outcome = max(model.outcomes(state, policy(state)), key=chances.__getitem__)
        else:
            outcome = first_choice[state] + policy(state)
        earned.append(rewards[outcome])
        state, ending = next_states[outcome], endings[outcome]
    return Path(list(seen), earned, ending, 0)


def routes_of(model: Model, policy: Policy, gamma: float = 1.0) -> Routes:
    """The ending, the steps and the worth of every start's path, all at once. The world must have no chance."""
    survey = survey_of(model)
    states, choices = reached_by(survey, policy)
    routes = Routes(*(filled(kind, 0, survey.states) for kind in "bid"))
    work = 2 * (len(states) + len(model.start_chances))
    kernel.run(work, trace_routes, survey.flat, survey.starts, choices, gamma, routes, states)
    for column in routes:
        del column[len(model.start_chances) :]
    return routes
