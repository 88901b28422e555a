"""One stretch of training: for so many episodes, or until the referee is satisfied. It can be run in slices."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from math import inf
from typing import TYPE_CHECKING

from mazepup.basics.settings import check_whole, hint_from
from mazepup.basics.words import count, percent
from mazepup.learning.codes import DYNA_Q, GOAL, NETWORK, OWN
from mazepup.learning.model import Report, is_sealed
from mazepup.learning.schedule import Schedule
from mazepup.learning.solver.policies import choices_reached, path_of, usual_length
from mazepup.learning.solver.survey import survey_of
from mazepup.pictures.page.showable import Record, Showable
from mazepup.training import defaults
from mazepup.training.bulk import run_in_bulk
from mazepup.training.endings import has_no_route
from mazepup.training.stepper import Step
from mazepup.training.verdict import Verdict, has_learnt

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture
    from mazepup.training.agent import Agent

STEADY_EPISODES = 10
SHORT_TRY = (
    100,
    50_000,
)  # Episodes, or steps. Even a hopeless run gets that, so that there is something to see.
BY_STEP = (NETWORK, OWN)  # The bulk loop cannot run these.
SLICE = 100_000  # Steps between looks at the clock, when nothing is waiting.


class Training(Showable):
    """A stretch of training, and how it went: `episodes`, `steps`, and whether the agent has `learnt` the best.

    `agent.train()` makes one and runs it to the end. The lab runs one bit by bit, and gets the same numbers.
    """

    def __init__(self, agent: "Agent", episodes: int | None = None) -> None:
        self.agent = agent
        self.wanted = None if episodes is None else check_whole("episodes", episodes, 0)
        self.episodes = self.steps = 0
        self.raised_explore: float | None = None  # The most that exploring has been raised to.
        self.explore_now: float | None = None  # The same, while it is in force.
        self.interrupted = self.hopeless = False

        # Walking a user's own world again would take longer than a few short episodes straight from its rules.
        model = agent._known_model
        few = bool(
            model and agent.history and self.wanted and self.wanted * agent.history.steps[-1] < len(model.states)
        )
        self._by_step = few and not is_sealed(agent.world)
        if agent._model(fresh=not self._by_step) is None:
            self._by_step = True
            self.wanted = agent._choose("episodes") if episodes is None else self.wanted
        self._effort, self._next_check, self._next_raise, self._wrong_at = 0, 1, 0, 0
        self._learnt: bool | None = None
        self._next_doubt, self._habits = 0, list[dict[int, int]]()
        self.over = self.wanted == 0
        if self.wanted is None and agent.history and has_learnt(agent):
            self.over = self._learnt = True
        self._ended_at = len(agent.history)

    @property
    def budget(self) -> float:
        """The most steps that it may take. Steps that take longer, Dyna-Q's or a student's own method's, get fewer."""
        model = self.agent._model()
        if self.wanted is not None or model is None:
            return inf
        plan = self.agent._plan()
        cost = {DYNA_Q: 1 + plan.planning_steps, NETWORK: 6 + self.agent.hidden // 2, OWN: 6}.get(plan.method, 1)
        return defaults.budget_for(self.agent.world, model) // cost

    @property
    def share_done(self) -> float:
        """How much of the episodes, or of the budget, is used up."""
        return self.episodes / self.wanted if self.wanted else self._effort / self.budget

    @property
    def learnt(self) -> bool:
        """Whether the referee passed the agent when this training ended."""
        if self._learnt is None and self.over:
            self._learnt = has_learnt(self._agent_then())
        return bool(self._learnt)

    def _agent_then(self) -> "Agent":
        agent, lost_at = self.agent, self.agent._diary.lost_at
        moved_on = len(agent.history) > self._ended_at and (lost_at is None or lost_at >= self._ended_at)
        return agent.at(self._ended_at) if moved_on else agent

    def step(self) -> Step | None:
        """Take one step. Gives None if the episode was over before it began."""
        with self._running():
            return self.agent._step()

    def advance(self, steps: int) -> None:
        """Train for about this many steps. In a known world it carries on to the end of an episode."""
        goal = self._effort + steps
        while not self.over and self._effort < goal:
            agent, model = self.agent, self.agent._model()
            with self._running():
                if model is None or self._by_step or agent.episode or agent._plan().method in BY_STEP:
                    for _ in range(goal - self._effort):
                        if not agent._step() or not agent.episode:
                            break
                elif self.wanted is None:
                    until = min(goal, self._next_check)
                    run_in_bulk(agent, model, steps, max(1, until - self._effort), self._effort)
                else:
                    left = self.wanted - self.episodes
                    run_in_bulk(agent, model, left, goal - self._effort, left * usual_length(model))

    def run_for(self, seconds: float) -> None:
        """Train for about this long."""
        end, steps = time.perf_counter() + seconds, 50
        while not self.over and (began := time.perf_counter()) < end:
            before = self._effort
            self.advance(steps)
            now = time.perf_counter()
            speed = (self._effort - before) / max(now - began, 1e-4)
            steps = max(1, min(8 * steps, int(speed * (end - now) * 0.9)))

    def finish(self, report: Report | None = None) -> "Training":
        """Train to the end."""
        model = self.agent._model()
        if self._by_step or model is None or self.agent._plan().method in BY_STEP:
            steps = SLICE // 100
        else:  # Each slice of compiled training moves the whole table into arrays and back, so it takes long ones.
            is_compiled = not self.agent.rule
            steps = max(SLICE * (20 if is_compiled else 1), 2 * len(model.states))
        while not self.over:
            began = time.perf_counter()
            self.advance(steps)
            steps *= 4 if time.perf_counter() - began < 0.04 else 1
            if report:
                report(self.share_done, f"{count(self.episodes, 'episode')}, {count(self.steps, 'step')}")
        return self

    def stop(self) -> None:
        """End it early. What has been learnt is kept."""
        self.interrupted, self.over = not self.over, True

    @contextmanager
    def _running(self) -> Iterator[None]:
        """Keep count of whatever training is done inside, and hear the referee when it is time."""
        agent = self.agent
        episodes, steps = len(agent.history), agent.steps
        agent._explore_for_now(self.explore_now)
        try:
            yield
        finally:
            agent._explore_for_now(None)
            self._ended_at = len(agent.history)
            self.episodes += self._ended_at - episodes
            self.steps += agent.steps - steps
            self._effort = max(self.steps, self.episodes)  # An episode may have no steps at all.
        if self.wanted is not None:
            self.over = self.episodes >= self.wanted
        elif self._effort >= self._next_check and not agent.episode:
            self._check()

    def _check(self) -> None:
        agent, model = self.agent, self.agent._model()
        assert model is not None
        verdict = Verdict(agent, model)
        self._learnt = verdict.learnt
        # A young table can be right by luck, and wrong again an episode later. So it must stay right for a while.
        self._wrong_at = self._wrong_at if self._learnt or model.chancy else self.episodes
        steady = self.episodes - self._wrong_at >= (
            defaults.suggested(agent.world, "least_episodes") or STEADY_EPISODES
        )
        self.over = (self._learnt and steady) or self._effort >= self.budget
        self._next_check = int(min(self.budget, self._effort * (1.25 if model.chancy else 1.02) + 1))
        if has_no_route(agent.world, model):
            self.hopeless = self.over  # Its whole budget is only a short try.
        elif not self.over and not self._learnt:
            self.over = self.hopeless = self._is_hopeless(verdict)
        if not self.over and not self._learnt:
            self._explore_more(verdict)

    def _is_hopeless(self, verdict: Verdict) -> bool:
        """After a short try, and then whenever the work has doubled, ask whether there is any use in going on."""
        if (self.episodes < SHORT_TRY[0] and self.steps < SHORT_TRY[1]) or self._effort < self._next_doubt:
            return False
        from mazepup.training.diagnosis import is_hopeless

        self._next_doubt = 2 * self._effort
        self._habits = [*self._habits[-3:], choices_reached(survey_of(verdict.model), verdict.policy)]
        return is_hopeless(verdict, in_a_rut=self._habits.count(self._habits[-1]) == 4)

    def _explore_more(self, verdict: Verdict) -> None:
        """A route that finishes, yet stays poor, means that something better has not been found.

        An on-policy method would only learn to fear the extra random steps, so its exploring is left alone.
        With chance, exploring goes back down at the next check, since the good states need many visits too.
        """
        agent, model = self.agent, verdict.model
        explore, self.explore_now = self.raised_explore or agent.explore, None if model.chancy else self.explore_now
        if self._effort < max(self._next_raise, defaults.steps_before_exploring_more(model)):
            return
        if "explore" in agent.given() or isinstance(explore, Schedule) or verdict.may_be_on_policy:
            return
        ends = (path_of(model, verdict.policy, start).ending for start, _ in model.starts())
        if not verdict.has_goal or all(end == GOAL for end in ends):
            self.raised_explore = self.explore_now = min(1.0, 2 * explore)
            self._next_raise = 2 * self._effort

    def summary(self) -> str:
        """Say how much training there was, and why it stopped."""
        work = f"{count(self.episodes, 'episode')} ({count(self.steps, 'step')})"
        if self.interrupted:
            told = f"Stopped after {work}. What it has learnt is kept."
        elif self.wanted is not None:
            told = f"Trained for {work}."
        elif self.learnt:
            told = f"Learnt in {work}." if self.episodes else "There is nothing left to learn."
        elif self.hopeless:
            told = f"Not learnt after {work}. It stopped early, because more training is not what it needs."
        else:
            told = f"Not learnt after {work}: the budget of {count(int(self.budget), 'step')} is spent."
        if self.raised_explore:
            told += f" Exploring was raised to {percent(self.raised_explore)} on the way."
        return told

    def sentence(self) -> str:
        """The summary, and then how well the agent does. If it falls short, say why."""
        agent, told = self._agent_then(), self.summary()
        if hint_from(agent.world, "begin") and not self.interrupted:
            from mazepup.training.diagnosis.of_live_worlds import tested_in_words

            return f"{told} {tested_in_words(agent)}"
        if agent._model() is None or self.interrupted:
            return told
        diagnosis = agent.diagnose()
        if diagnosis.cause == "none":
            return f"{told} {diagnosis.explanation} {diagnosis.verdict}"
        return " ".join(filter(None, [told, diagnosis.headline, diagnosis.verdict, "agent.diagnose() says more."]))

    def picture(self) -> "Picture":
        from mazepup.pictures.page.picture import Page, Words

        history = self._agent_then().history
        return Page(*[history.curve()] * (len(history) > 1), Words(self.sentence()))

    def records(self) -> Iterable[Record]:
        return (row._asdict() for row in self.agent.history[self._ended_at - self.episodes : self._ended_at])
