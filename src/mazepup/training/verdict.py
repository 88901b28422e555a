"""The referee's verdict on an agent as it is now, with the numbers behind it."""

from functools import cached_property
from math import inf, isfinite
from typing import TYPE_CHECKING

from mazepup.basics.settings import hint_from
from mazepup.basics.words import apart, number, percent
from mazepup.learning.codes import LOOP
from mazepup.learning.model import Model
from mazepup.learning.solver.best import Best
from mazepup.learning.solver.policies import chance_of_goal, path_of, policy_of
from mazepup.learning.solver.referee import LEAST_MARGIN, RouteReferee, route_referee, value_referee
from mazepup.learning.solver.survey import survey_of
from mazepup.training.endings import has_goal, has_no_route
from mazepup.training.stepper import manner_at

if TYPE_CHECKING:
    from mazepup.training.agent import Agent


def has_learnt(agent: "Agent") -> bool:
    """Whether the referee passes an agent. A live world has no referee."""
    model = agent._model()
    return model is not None and Verdict(agent, model).learnt


class Verdict:
    """How an agent's policy compares with the best. Each fact is worked out only if it is asked for."""

    def __init__(self, agent: "Agent", model: Model) -> None:
        self.agent, self.model, self.policy = agent, model, agent._greedy(model)
        self.has_goal = has_goal(agent.world, model)
        self.explore = manner_at(agent._plan(), len(agent.history)).explore

    @cached_property
    def learnt(self) -> bool:
        """Whether it is near enough to the best or, for an on-policy method, to the best that exploring allows."""
        return self.is_near_the_best or (self.allows_for_exploring and self.is_near_the_best_while_exploring)

    @cached_property
    def allows_for_exploring(self) -> bool:
        """Whether its method is on-policy. A user's own may show that only in its values and its careful route."""
        return self.agent.is_on_policy or (self.may_be_on_policy and self.is_safer_than_the_best)

    @cached_property
    def may_be_on_policy(self) -> bool:
        """Whether it is on-policy, or is a user's method whose values seem to count the cost of exploring."""
        if self.agent.is_on_policy or isinstance(self.agent.method, str) or self.model.chancy or not self.explore:
            return self.agent.is_on_policy
        guess = 0.0
        for start, chance in self.model.starts():
            guess += chance * max(self.agent._row(self.model.states[start])[1], default=0.0)
        cost = self.worth - self.worth_while_exploring
        return 0 < cost < inf and self.worth - guess > cost / 4  # Once Q-learning has settled, its guess is the worth.

    @cached_property
    def is_safer_than_the_best(self) -> bool:
        """Whether, once some actions are random, it does clearly better than the best policy would."""
        referee = value_referee(self.model, self.agent.gamma, self.explore)
        return self.worth_while_exploring > referee.worth(policy_of(self.best)) + referee.margin

    @cached_property
    def is_near_the_best(self) -> bool:
        """Without chance, its routes are best ones. With chance, its value is within the margin."""
        if has_no_route(self.agent.world, self.model) or not self._fits_its_limits():
            return False
        if not self.model.chancy:
            return self.routes.failed_start(self.policy) is None
        referee = value_referee(self.model, self.agent.gamma)
        return referee.is_close(self.worth) and not self._is_lost_in_rounding()

    @cached_property
    def is_near_the_best_while_exploring(self) -> bool:
        """Whether no policy does much better, given that some of its actions will be random."""
        agent, model, (_, last_explore, *_) = self.agent, self.model, self.agent._plan().explore
        if not 0 < self.explore < 1 or self.explore != last_explore:  # A schedule must first come to its end.
            return False
        if has_no_route(agent.world, model) or not self._fits_its_limits():
            return False
        if not model.chancy and not self._goes_the_right_way():
            return False
        referee = value_referee(model, agent.gamma, self.explore)
        if not referee.is_close(self.worth_while_exploring):
            return False
        return not self._is_lost_in_rounding() if model.chancy else referee.margin > LEAST_MARGIN

    def _goes_the_right_way(self) -> bool:
        """Its routes end as the best ones do, and its gamma asks for those. A low gamma must not pass for care."""
        ends = (path_of(self.model, self.policy, start).ending for start, _ in self.model.starts())
        same = all(end == best.ending for end, best in zip(ends, self.routes.paths, strict=True))
        return same and self.routes.failed_start(policy_of(self.best)) is None

    @property
    def routes(self) -> RouteReferee:
        """The referee for a world without chance."""
        return route_referee(self.model, self.agent.gamma, self.has_goal)

    @property
    def best(self) -> Best:
        """The exact answer at the agent's gamma, or just below 1 if totals have no limit."""
        return value_referee(self.model, self.agent.gamma).best

    @cached_property
    def worth(self) -> float:
        """The exact value of its policy from the start, at the same gamma."""
        return value_referee(self.model, self.agent.gamma).worth(self.policy)

    @cached_property
    def worth_while_exploring(self) -> float:
        """The same, with its share of random actions."""
        return value_referee(self.model, self.agent.gamma, self.explore).worth(self.policy)

    @property
    def equals_the_best(self) -> bool:
        """Whether its exact value is the best one."""
        return value_referee(self.model, self.agent.gamma).equals_the_best(self.worth)

    @property
    def is_the_best(self) -> bool:
        """The same, and at the agent's own gamma."""
        return self.equals_the_best and self.best.gamma == self.agent.gamma

    def _fits_its_limits(self) -> bool:
        agent, model = self.agent, self.model
        if model.chancy:
            return not self.has_goal or (survey_of(model).shortest or 0) <= agent.step_limit
        paths = [path_of(model, self.policy, start) for start, _ in model.starts()]
        if any(path.ending != LOOP and len(path.rewards) > agent.step_limit for path in paths):
            return False
        return hint_from(agent.world, "give_up") is None or agent._route().stopped_by != "giving up"

    def _is_lost_in_rounding(self) -> bool:
        """Where the goal counts for so little that every policy is worth the same, it must still get there."""
        referee, survey = value_referee(self.model, self.agent.gamma), survey_of(self.model)
        if not self.has_goal or referee.margin > LEAST_MARGIN:
            return False
        return chance_of_goal(survey, self.policy) < chance_of_goal(survey, policy_of(referee.best)) / 2

    def sentence(self) -> str:
        """Say "as good as the best" if that is exactly so. Otherwise give both numbers."""
        if not self.is_near_the_best:
            return self.shortfall()
        if self.is_the_best:
            return "That is as good as the best."
        if self.equals_the_best:
            return f"At gamma 1, the rewards have no best total. At gamma {self.best.gamma}, no policy is worth more."
        passing = "That is near enough to count as learnt." if self.model.chancy else "No route earns more in all."
        return f"{self._values()} {passing}"

    def shortfall(self) -> str:
        """Its number and the best one, wherever they differ."""
        if has_no_route(self.agent.world, self.model):
            return ""
        if self.equals_the_best:
            return self._totals()
        exploring = self.allows_for_exploring and 0 < self.explore < 1 and not self.is_near_the_best
        return f"{self._values()} {self._values_while_exploring()}".strip() if exploring else self._values()

    def _values(self) -> str:
        """Its exact value, beside the best."""
        opening = f"At gamma {number(self.best.gamma, 6)}, its policy"
        if not isfinite(self.worth):
            return f"{opening} may never end, so it has no total. The best is worth {number(self.best.value)}."
        mine, best = apart(self.worth, self.best.value)
        return f"{opening} is worth {mine} from the start, and the best is worth {best}."

    def _values_while_exploring(self) -> str:
        """The same two, with its share of random actions."""
        referee, worth = value_referee(self.model, self.agent.gamma, self.explore), self.worth_while_exploring
        if not isfinite(worth) or referee.gamma != self.best.gamma:
            return ""
        opening = f"With {percent(self.explore)} of actions at random, it is worth"
        if referee.equals_the_best(worth):
            return f"{opening} {number(worth)}, and no policy is worth more."
        mine, best = apart(worth, referee.best.value)
        return f"{opening} {mine} and the best {best}."

    def _totals(self) -> str:
        """Its value is the best one, and yet it has not learnt. Say so only where the totals show why."""
        start = None if self.model.chancy else self.routes.failed_start(self.policy)
        if start is None or self.routes.best.gamma < 1:
            return ""
        mine, best = path_of(self.model, self.policy, start).worth(1), self.routes.paths[start].worth(1)
        if not isfinite(mine) or number(mine, 9) == number(best, 9):
            return ""
        origin = f" from {self.model.states[start]}" * (len(self.routes.paths) > 1)
        return "Its route{} earns {} in all, and the best earns {}.".format(origin, *apart(mine, best))
