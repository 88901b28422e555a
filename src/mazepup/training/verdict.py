"""The referee's verdict on an agent as it is now, with the numbers behind it."""

from collections.abc import Sequence
from functools import cached_property
from math import inf, isfinite
from typing import TYPE_CHECKING

from mazepup.basics.messages import phrase
from mazepup.basics.words import apart, number, percent, sentences
from mazepup.basics.world import State
from mazepup.basics.world_info import ANYWHERE, info_of
from mazepup.learning.codes import LOOP
from mazepup.learning.model import Model
from mazepup.learning.solver.best import Best
from mazepup.learning.solver.policies import (
    Prospects,
    chance_of_goal,
    choices_reached,
    path_of,
    policy_of,
    prospects_of,
    prospects_of_chances,
    routes_of,
)
from mazepup.learning.solver.referee import LEAST_MARGIN, RouteReferee, route_referee, value_referee
from mazepup.learning.solver.survey import survey_of
from mazepup.training.endings import has_goal, has_no_route, has_routes
from mazepup.training.results.route import Route, policy_route
from mazepup.training.values import AgentValues

if TYPE_CHECKING:
    from mazepup.training.agent import Agent


def has_learnt(agent: "Agent") -> bool:
    """Whether the referee passes an agent. A live world has no referee, but it may have a solved mark."""
    model = agent.model
    if model is None and agent.in_force.info.solved_at is not None:
        return agent.test().solved
    return model is not None and Verdict(agent, model).learnt


class Verdict:
    """How an agent's policy compares with the best. Each fact is worked out only if it is asked for."""

    def __init__(self, agent: "Agent", model: Model) -> None:
        self.agent, self.model, self.chooser = agent, model, agent.learner.policy()
        self.policy = self.chooser.numbered(model)  # Its likeliest actions.
        self.has_goal = has_goal(agent.world, model)
        self.explore = agent.in_force.settings.explore_at(len(agent.history))

    def chances(self, state: int) -> Sequence[float]:
        """The chance of each action in a state, by the model's numbers."""
        return self.chooser.chances(self.model.states[state], self.model.actions[state])

    @cached_property
    def is_mixed(self) -> bool:
        """Whether its policy may take more than one action in some state that it gets to."""
        reached = choices_reached(survey_of(self.model), self.policy) if self.chooser.gives_chances else ()
        return any(max(self.chances(state)) < 1 for state in reached)

    @property
    def has_luck(self) -> bool:
        """Whether two episodes from one start can differ, by the world's chance or the policy's."""
        return self.model.chancy or self.is_mixed

    def route(self, start: State = ANYWHERE) -> Route:
        """Its route."""
        return policy_route(AgentValues(self.agent), self.agent.in_force.settings.step_limit, start)

    def prospects(self) -> Prospects:
        """What an episode comes to on average, within the step limit."""
        limit = self.agent.in_force.settings.step_limit
        if self.is_mixed:
            return prospects_of_chances(self.model, self.chances, limit)
        return prospects_of(self.model, self.policy, limit)

    @cached_property
    def learnt(self) -> bool:
        """Whether it is near enough to the best or, for an on-policy method, to the best that exploring allows."""
        return self.is_near_the_best or (self.allows_for_exploring and self.is_near_the_best_while_exploring)

    @cached_property
    def allows_for_exploring(self) -> bool:
        """Whether its method is on-policy. A user's own may show that only in its values and its careful route."""
        if self.chooser.gives_chances:
            return False  # Its exploring is part of its policy.
        return self.agent.is_on_policy or (self.may_be_on_policy and self.is_safer_than_the_best)

    @cached_property
    def may_be_on_policy(self) -> bool:
        """Whether it is on-policy, or is a user's method whose values seem to count the cost of exploring."""
        if self.agent.is_on_policy or isinstance(self.agent.method, str) or self.model.chancy or not self.explore:
            return self.agent.is_on_policy
        guess = 0.0
        for start, chance in self.model.starts():
            guess += chance * max(
                self.agent.learner.peek(self.model.states[start], self.model.actions[start]), default=0.0
            )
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
        if not self.has_luck:
            return self.routes.failed_start(self.policy) is None
        referee = value_referee(self.model, self.agent.gamma)
        return referee.is_close(self.worth) and not self._is_lost_in_rounding()

    @cached_property
    def is_near_the_best_while_exploring(self) -> bool:
        """Whether no policy does much better, given that some of its actions will be random."""
        agent, model, (_, last_explore, *_) = self.agent, self.model, self.agent.in_force.settings.explore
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
        same = routes_of(self.model, self.policy).endings == routes_of(self.model, policy_of(self.routes.best)).endings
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
        referee = value_referee(self.model, self.agent.gamma)
        return referee.worth_of_chances(self.chances) if self.is_mixed else referee.worth(self.policy)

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
        return self.equals_the_best and not self.chooser.times_asked and self.best.gamma == self.agent.gamma

    def _fits_its_limits(self) -> bool:
        agent, model = self.agent, self.model
        if self.has_luck:
            return not self.has_goal or (survey_of(model).shortest or 0) <= agent.step_limit
        (endings, steps, _), limit = routes_of(model, self.policy), agent.in_force.settings.step_limit
        if any(ending != LOOP and length > limit for ending, length in zip(endings, steps, strict=True)):
            return False
        return info_of(agent.world).give_up is None or self.route().stopped_by != "giving up"

    def _is_lost_in_rounding(self) -> bool:
        """Where the goal counts for so little that every policy is worth the same, it must still get there."""
        referee, survey = value_referee(self.model, self.agent.gamma), survey_of(self.model)
        if not self.has_goal or referee.margin > LEAST_MARGIN:
            return False
        return chance_of_goal(survey, self.policy) < chance_of_goal(survey, policy_of(referee.best)) / 2

    @property
    def any_policy_will_do(self) -> bool:
        """Whether there is no choice to make, or nothing to earn."""
        return max(map(len, self.model.actions)) < 2 or not any(self.model.flat.rewards)

    def sentence(self) -> str:
        """Say "as good as the best" if that is exactly so. Otherwise give both numbers."""
        if not self.is_near_the_best:
            return self.shortfall()
        if self.is_the_best and self.any_policy_will_do and not has_routes(self.agent.world):
            return phrase("Here, any policy is as good as the best.")
        if self.is_the_best:
            return phrase("That is as good as the best.")
        if self.equals_the_best and not self.chooser.times_asked:
            return phrase(
                "At gamma 1, the rewards have no best total. At gamma {gamma}, no policy is worth more.",
                gamma=self.best.gamma,
            )
        if self.has_luck or self.chooser.times_asked:
            return sentences(self._values(), phrase("That is near enough to count as learnt."))
        return sentences(self._values(), phrase("No route earns more in all."))

    def standing(self) -> str:
        """How its policy compares with the best, in sentences that need no others before them."""
        if self.any_policy_will_do:
            return self.sentence()
        return phrase("Its policy is as good as the best.") if self.is_the_best else self._values()

    def shortfall(self) -> str:
        """Its number and the best one, wherever they differ."""
        if has_no_route(self.agent.world, self.model):
            return ""
        if self.equals_the_best:
            return self._totals()
        exploring = self.allows_for_exploring and 0 < self.explore < 1 and not self.is_near_the_best
        return sentences(self._values(), self._values_while_exploring() if exploring else "")

    def _values(self) -> str:
        """Its exact value, beside the best."""
        gamma = number(self.best.gamma, 6)
        if not isfinite(self.worth):
            return phrase(
                "At gamma {gamma}, its policy may never end, so it has no total. The best is worth {best}.",
                gamma=gamma,
                best=number(self.best.value),
            )
        (mine, best), times = apart(self.worth, self.best.value), self.chooser.times_asked
        told = phrase(
            "At gamma {gamma}, its policy is worth {mine} from the start, and the best is worth {best}.",
            gamma=gamma,
            mine=mine,
            best=best,
        )
        measured = phrase("Its chances were measured, by calling choose {times} times in each state.", times=times)
        return sentences(told, measured if times else "")

    def _values_while_exploring(self) -> str:
        """The same two, with its share of random actions."""
        referee, worth = value_referee(self.model, self.agent.gamma, self.explore), self.worth_while_exploring
        if not isfinite(worth) or referee.gamma != self.best.gamma:
            return ""
        share, (mine, best) = percent(self.explore), apart(worth, referee.best.value)
        if referee.equals_the_best(worth):
            return phrase(
                "With {share} of actions at random, it is worth {mine}, and no policy is worth more.",
                share=share,
                mine=number(worth),
            )
        return phrase(
            "With {share} of actions at random, it is worth {mine} and the best {best}.",
            share=share,
            mine=mine,
            best=best,
        )

    def _totals(self) -> str:
        """Its value is the best one, and yet it has not learnt. Say so only where the totals show why."""
        start = None if self.has_luck else self.routes.failed_start(self.policy)
        if start is None or self.routes.best.gamma < 1:
            return ""
        mine, best = path_of(self.model, self.policy, start).worth(1), self.routes.paths[start].worth(1)
        if not isfinite(mine) or number(mine, 9) == number(best, 9):
            return ""
        earned, most = apart(mine, best)
        if len(self.routes.paths) > 1:
            return phrase(
                "Its route from {start} earns {mine} in all, and the best earns {best}.",
                start=self.model.states[start],
                mine=earned,
                best=most,
            )
        return phrase("Its route earns {mine} in all, and the best earns {best}.", mine=earned, best=most)
