"""When `train()` with no count stops: once it has learnt, is hopeless, or has spent its budget."""

from typing import TYPE_CHECKING

from mazepup.learning.codes import GOAL
from mazepup.learning.model import Model
from mazepup.learning.schedule import Schedule
from mazepup.learning.solver.policies import choices_reached, path_of
from mazepup.learning.solver.survey import survey_of
from mazepup.training import defaults
from mazepup.training.endings import has_no_route
from mazepup.training.verdict import Verdict

if TYPE_CHECKING:
    from mazepup.training.agent import Agent
    from mazepup.training.results.tested import Score

STEADY_EPISODES = 10
SHORT_TRY = 100, 50_000  # Episodes, or steps. Even a hopeless run gets that, so that there is something to see.


class Stopping:
    """It hears the referee at set counts of steps, so the size of a slice of training changes nothing."""

    def __init__(self, agent: "Agent") -> None:
        self.agent = agent
        self.next_check = 1  # This and the other counts are of effort: steps or, if there are more of those, episodes.
        self.has_learnt = self.is_hopeless = False
        self.raised_explore: float | None = None  # The most that exploring has been raised to.
        self.explore_now: float | None = None  # The same, while it is in force.
        self.went_back_to: Score | None = None  # The test at which it did best, if it has been put back to then.
        self._next_raise = self._next_doubt = self._wrong_at = 0
        self._habits: list[dict[int, int]] = []

    @property
    def model(self) -> Model:
        """The tables of the agent's world."""
        assert self.agent.model is not None
        return self.agent.model

    @property
    def budget(self) -> int:
        """The most steps that it may take. A method whose steps take longer gets fewer."""
        now = self.agent.in_force
        own = now.kind.suggest("budget", now.situation) or 0
        return max(own, defaults.budget_for(self.agent.world, self.model, now.kind.slowness) // now.learner.effort)

    def is_over(self, episodes: int, steps: int) -> bool:
        """Hear the referee, after this much training."""
        agent, model, effort, budget = self.agent, self.model, max(steps, episodes), self.budget
        if agent.steps < agent.in_force.info.changes_at:  # What counts is the world as it will be.
            self.next_check, self._wrong_at = effort + agent.in_force.info.changes_at - agent.steps, episodes
            return False
        verdict = Verdict(agent, model)
        self.has_learnt = verdict.learnt
        # A young table can be right by luck, and wrong again an episode later. So it must stay right for a while.
        self._wrong_at = self._wrong_at if self.has_learnt or verdict.has_luck else episodes
        steady = episodes - self._wrong_at >= (agent.in_force.info.suggests("least_episodes") or STEADY_EPISODES)
        over = (self.has_learnt and steady) or effort >= budget
        growth = effort * (1.25 if verdict.has_luck else 1.02)
        self.next_check = int(min(budget, growth + 1 + verdict.chooser.times_asked * len(model.states) / 2))
        if (too_soon := (agent.in_force.info.suggests("check_from") or 0) - agent.steps) > 0:
            self.next_check = min(budget, effort + too_soon)
        if has_no_route(agent.world, model):
            self.is_hopeless = over  # Its whole budget is only a short try.
        elif not over and not self.has_learnt and (episodes >= SHORT_TRY[0] or steps >= SHORT_TRY[1]):
            over = self.is_hopeless = self._has_no_hope(verdict, effort)
        if not over and not self.has_learnt:
            self._explore_more(verdict, effort)
        return over

    def _has_no_hope(self, verdict: Verdict, effort: int) -> bool:
        """After a short try, and then whenever the work has doubled, ask whether there is any use in going on."""
        if effort < self._next_doubt:
            return False
        from mazepup.training.diagnosis.hopeless import is_hopeless

        self._next_doubt = 2 * effort
        self._habits = [*self._habits[-3:], choices_reached(survey_of(verdict.model), verdict.policy)]
        return is_hopeless(verdict, in_a_rut=self._habits.count(self._habits[-1]) == 4)

    def _explore_more(self, verdict: Verdict, effort: int) -> None:
        """A route that finishes, yet stays poor, means that something better has not been found.

        An on-policy method would only learn to fear the extra random steps, so its exploring is left alone.
        With chance, exploring goes back down at the next check, since the good states need many visits too.
        """
        agent, model = self.agent, verdict.model
        explore, self.explore_now = self.raised_explore or agent.explore, None if model.chancy else self.explore_now
        if effort < max(self._next_raise, defaults.steps_before_exploring_more(model)):
            return
        if "explore" in agent.given() or isinstance(explore, Schedule) or verdict.may_be_on_policy:
            return
        if verdict.chooser.gives_chances or agent.learner.choice:
            return  # It explores in its own way.
        ends = (path_of(model, verdict.policy, start).ending for start, _ in model.starts())
        if not verdict.has_goal or all(end == GOAL for end in ends):
            self.raised_explore = self.explore_now = min(1.0, 2 * explore)
            self._next_raise = 2 * effort
