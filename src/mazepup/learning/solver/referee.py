"""Holding a policy up against the best. The referee only judges: it never shows the learner anything."""

from collections.abc import Iterator
from functools import cached_property
from math import fsum, isfinite, isnan

from mazepup.learning.codes import GOAL, LOOP
from mazepup.learning.model import Model
from mazepup.learning.solver.best import Best, best_of
from mazepup.learning.solver.blends import Chances, at_random, mixed, while_exploring
from mazepup.learning.solver.paths import Path, path_of, routes_of
from mazepup.learning.solver.policies import only_policy, policy_of, worth_of
from mazepup.learning.solver.reach import FEW_STATES, Policy, WholePolicy
from mazepup.learning.solver.survey import Survey, survey_of

MARGIN, LEAST_MARGIN = 0.02, 1e-9
INSTEAD_OF_ONE = 0.999  # The gamma to judge by where totals have no limit.


class ValueReferee:
    """Judges by the exact value of the start. With `explore`, that share of every policy's actions is random."""

    def __init__(self, model: Model, gamma: float, explore: float = 0.0) -> None:
        self.model = model
        self.survey = while_exploring(survey_of(model), explore, gamma) if explore else survey_of(model)
        for self.gamma in (gamma, INSTEAD_OF_ONE):
            self.best = Best(self.survey, self.gamma) if explore else best_of(model, self.gamma)
            if isfinite(self.best.value):
                break

    def worth(self, policy: Policy) -> float:
        """What a policy is worth from the start."""
        if self.survey.chancy and self._has_no_choice:
            return self.best.value
        if self.survey.chancy or len(self.model.start_chances) > 1:
            return worth_of(self.survey, policy, self.gamma)
        return self.model.start_chances[0] * path_of(self.model, policy, 0).worth(self.gamma)

    @cached_property
    def _has_no_choice(self) -> bool:
        return max(map(len, self.model.actions)) < 2

    def worth_of_chances(self, chances: Chances) -> float:
        """The same, for a policy that gives chances."""
        return self._worth_with_no_choice(mixed(self.survey, chances))

    def _worth_with_no_choice(self, survey: Survey) -> float:
        return worth_of(survey, only_policy(survey), self.gamma)

    def equals_the_best(self, worth: float) -> bool:
        """Whether nothing but rounding lies between a value and the best."""
        rounding = 1e-12 if self.best.exact else 1e-9
        return self.best.value - worth <= rounding * (abs(self.best.value) + self.survey.scale / 100)

    def is_close(self, worth: float) -> bool:
        """Whether a value trails the best by no more than the margin."""
        gap, size = self.best.value - worth, abs(self.best.value)
        if gap <= LEAST_MARGIN or self.equals_the_best(worth):
            return True
        if size > LEAST_MARGIN and not gap <= MARGIN * size:
            return False  # That saves valuing random play, which is slow in a large world.
        return gap <= self.margin

    @cached_property
    def margin(self) -> float:
        """2% of the best value's size or of its lead over choosing at random, whichever is smaller."""
        size, lead = abs(self.best.value), self.best.value - self._worth_with_no_choice(at_random(self.survey))
        measures = [size] * (size > LEAST_MARGIN) + [lead] * isfinite(lead)
        return max(LEAST_MARGIN, MARGIN * min(measures, default=0))


class RouteReferee:
    """Judges a world without chance: from every start, the best total reward, in the fewest steps.

    Where no total is the best, because the rewards go on for ever, the mark is the best value at the agent's gamma.
    """

    def __init__(self, model: Model, gamma: float, has_goal: bool) -> None:
        self.model, self.gamma, self.has_goal = model, gamma, has_goal
        self.best = best_of(model, 1.0)
        if not isfinite(self.best.value):
            self.best = best_of(model, gamma if gamma < 1 else INSTEAD_OF_ONE)
        self.paths = [path_of(model, policy_of(self.best), start) for start, _ in model.starts()]
        self._marks = [(path.ending, len(path.rewards), path.worth(self.best.gamma)) for path in self.paths]
        self._is_long = not model.chancy and sum(len(path.rewards) for path in self.paths) > FEW_STATES

    def failed_start(self, policy: Policy) -> int | None:
        """The first start from which the policy falls short, if there is one."""
        starts = self._starts_in_doubt(policy)
        return next((start for start in starts if not self._will_do(path_of(self.model, policy, start), start)), None)

    def _starts_in_doubt(self, policy: Policy) -> Iterator[int]:
        """Where there is far to go, one look at all the routes clears those that plainly match the best."""
        first = 0
        if len(self.paths) > 1 or not isinstance(policy, WholePolicy):
            first = 1
            yield 0  # A poor policy usually fails here, which saves asking it about the other starts.
        if not self._is_long or first == len(self.paths):
            yield from range(first, len(self.paths))
            return
        endings, steps, worths = routes_of(self.model, policy, self.best.gamma)
        for start, (ending, fewest, worth) in enumerate(self._marks[first:], first):
            if ending == LOOP or endings[start] != ending or steps[start] > fewest or not worths[start] >= worth:
                yield start

    def _will_do(self, mine: Path, start: int) -> bool:
        best, mark = self.paths[start], self.best.gamma
        if isnan(mine.worth(mark)):  # Its rewards cancel out for ever, so it has no total to compare.
            return not self.has_goal and self._is_best_at_its_gamma(mine, start)
        if not _is_worth_as_much(mine, best, mark):
            return False
        if best.ending == LOOP or (mine.ending == best.ending and len(mine.rewards) <= len(best.rewards)):
            return True
        # It is slower, or ends another way, for the same total. At its own gamma that may be the right thing to do.
        if (
            self.has_goal
            and best.ending == GOAL
            and (mine.ending != best.ending or _is_worth_as_much(best, mine, self.gamma))
        ):
            return False
        return self._is_best_at_its_gamma(mine, start)

    def _is_best_at_its_gamma(self, mine: Path, start: int) -> bool:
        best = self.best if self.gamma == 1 else best_of(self.model, self.gamma)
        return _is_worth_as_much(mine, path_of(self.model, policy_of(best), start), best.gamma)


def _is_worth_as_much(path: Path, other: Path, gamma: float) -> bool:
    size = Path([], list(map(abs, other.rewards)), other.ending, other.lap if gamma < 1 else 0).worth(gamma)
    return path.worth(gamma) >= other.worth(gamma) - 1e-12 * fsum([size, *map(abs, path.rewards[:1])])


def value_referee(model: Model, gamma: float, explore: float = 0.0) -> ValueReferee:
    """The referee of values for a model. The last few are kept."""
    kept: dict[tuple[float, float], ValueReferee] = model.worked_out.setdefault(ValueReferee, {})
    if (gamma, explore) not in kept:
        if len(kept) > 8:
            kept.clear()
        kept[gamma, explore] = ValueReferee(model, gamma, explore)
    return kept[gamma, explore]


def route_referee(model: Model, gamma: float, has_goal: bool) -> RouteReferee:
    """The referee of routes for a model, made once."""
    key = (RouteReferee, gamma, has_goal)
    if key not in model.worked_out:
        model.worked_out[key] = RouteReferee(model, gamma, has_goal)
    referee: RouteReferee = model.worked_out[key]
    return referee
