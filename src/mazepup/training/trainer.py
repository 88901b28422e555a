"""One stretch of training: for so many episodes, or until the referee is satisfied. It can be run in slices."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from math import ceil, inf
from typing import TYPE_CHECKING

from mazepup.basics.errors import BlownUpError
from mazepup.basics.messages import phrase, plural
from mazepup.basics.settings import check_whole
from mazepup.basics.words import percent, sentences
from mazepup.learning import kernel
from mazepup.learning.loop import run_episodes
from mazepup.learning.model import Report
from mazepup.pictures.page.showable import Record, Showable
from mazepup.training.endings import has_routes
from mazepup.training.loop_run import LoopRun, suits_the_loop, work_in_a_step
from mazepup.training.results.step import Step
from mazepup.training.stepper import open_episode, step_by_step
from mazepup.training.stopping import Stopping
from mazepup.training.verdict import has_learnt

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture
    from mazepup.training.agent import Agent

FIRST_SLICE = 100_000  # Steps of Q-learning between looks at the clock, when nothing is waiting. It then grows.
SHORT_WHILE = 0.01  # Seconds in one slice, when something is.


class Pace:
    """Cuts training into slices of a given time, by how fast it has gone so far. Like agents can share one.

    Compiled code is a hundred times as fast as plain Python, so no fixed number of steps would suit both.
    """

    def __init__(self) -> None:
        self._most, self._speed = 50, inf

    def advance(self, training: "Training", seconds: float = SHORT_WHILE, most: float = inf) -> None:
        """Train for about this long, and for about this many steps at most.

        The time taken to get a slice ready is left out, since a smaller slice would take just as long over that.
        """
        steps = int(min(most, max(training.least_slice, min(self._most, self._speed * seconds))))
        before, began = max(training.steps, training.episodes), time.perf_counter() - training.getting_ready
        training.advance(steps)
        taken = max(time.perf_counter() - training.getting_ready - began, 1e-4)
        if not training.over or taken > seconds:  # A last, short slice says little about the speed.
            self._most, self._speed = 8 * steps, (max(training.steps, training.episodes) - before) / taken

    def slices(self, training: "Training") -> Iterator[None]:
        """Train to the end, pausing after each slice."""
        while not training.over:
            self.advance(training)
            yield


class Training(Showable):
    """A stretch of training, and how it went: `episodes`, `steps`, and whether the agent has `learnt` the best.

    `agent.train()` makes one and runs it to the end. The lab runs one bit by bit, and gets the same numbers.
    """

    def __init__(self, agent: "Agent", episodes: int | None = None) -> None:
        self.agent, self.episodes, self.steps, self.interrupted = agent, 0, 0, False
        self.wanted = None if episodes is None else check_whole("episodes", episodes, 0)
        self.getting_ready = 0.0  # The seconds spent laying things out for the loop.
        self.is_open_ended = episodes is None

        # Walking a user's own world again would take longer than a few short episodes straight from its rules.
        model = None if agent.in_force.info.is_sealed else agent.model
        few = model and agent.history and self.wanted and self.wanted * agent.history.steps[-1] < len(model.states)
        self._straight_from_the_rules = bool(few)
        agent.look_again(walk=not few)
        self._stopping, self._pace, now = Stopping(agent), Pace(), agent.in_force
        if self.wanted is None and agent.model is None:
            if now.info.solved_at is None or now.kind.needs_stepper:
                self.wanted = now.chosen("episodes")
            else:
                from mazepup.training.solving import Solving

                self._stopping = Solving(agent)
        may_be_done = self.wanted is None and agent.history and agent.steps >= agent.in_force.info.changes_at
        self._learnt = True if may_be_done and has_learnt(agent) else None
        self.over, self._ended_at = self.wanted == 0 or bool(self._learnt), len(agent.history)

    # Running.

    def finish(self, report: Report | None = None) -> "Training":
        """Train to the end."""
        first = 4 * FIRST_SLICE if kernel.is_warm() else FIRST_SLICE
        steps = first // self.agent.learner.effort if self._is_in_the_loop() else 1000
        while not self.over:
            began = time.perf_counter()
            self.advance(steps)
            steps *= 4 if time.perf_counter() - began < 0.04 else 1
            if report:
                report(self.share_done, self.so_far())
        return self

    def advance(self, steps: int) -> None:
        """Train for about this many steps. In a known world, or a rover's, it carries on to the end of an episode."""
        goal = self._effort + steps
        while not self.over and self._effort < goal:
            episodes = steps if self.wanted is None else self.wanted - self.episodes
            until = min(goal, self._stopping.next_check) if self.wanted is None else goal
            with self._running():
                if self._is_in_the_loop() and not self.agent.episode:
                    began = time.perf_counter()
                    with LoopRun(self.agent, episodes, max(1, until - self._effort)) as run:
                        self.getting_ready += time.perf_counter() - began
                        self.run_loop(run)
                else:
                    episodes = 1 if self._is_in_the_loop() else episodes  # The loop takes over after this one.
                    step_by_step(self.agent, episodes, until - self._effort, goal - self._effort)

    def run_loop(self, run: LoopRun) -> None:
        """Make one call of the training loop."""
        kernel.run(run.work, run_episodes, *run.arguments)

    @property
    def least_slice(self) -> int:
        """The fewest steps that are worth asking for at a time. With fewer, the loop would not be run compiled."""
        return ceil(kernel.THRESHOLD / work_in_a_step(self.agent)) if self._is_in_the_loop() else 1

    def _is_in_the_loop(self) -> bool:
        return not self._straight_from_the_rules and suits_the_loop(self.agent)

    def step(self) -> Step | None:
        """Take one step. Gives None if the episode was over before it began."""
        with self._running():
            return episode.step() if (episode := open_episode(self.agent)) else None

    def run_for(self, seconds: float, steps: float = inf) -> None:
        """Train for about this long, or for about this many steps if that is sooner."""
        end, goal = time.perf_counter() + seconds, self._effort + steps
        while not self.over and self._effort < goal and (left := end - time.perf_counter()) > 0:
            self._pace.advance(self, min(0.9 * left, SHORT_WHILE), max(1, goal - self._effort))

    def steps_until(self, share: float) -> float:
        """A guess at how many more steps would bring `share_done` up to this."""
        whole = self._effort / self.share_done if self.share_done else 1
        return max(0.0, share - self.share_done) * whole

    def stop(self) -> None:
        """End it early. What has been learnt is kept."""
        self.interrupted, self.over = not self.over, True

    @contextmanager
    def _running(self) -> Iterator[None]:
        """Keep count of whatever training is done inside, and hear the referee when it is time."""
        agent = self.agent
        episodes, steps = len(agent.history), agent.steps
        agent.raise_explore(self.explore_now)
        agent.past.blow_up = ""
        try:
            yield
        except BlownUpError as error:
            agent.past.blow_up = str(error)
            raise
        finally:
            agent.raise_explore(None)
            self._ended_at = len(agent.history)
            self.episodes += self._ended_at - episodes
            self.steps += agent.steps - steps
        if self.wanted is not None:
            self.over = self.episodes >= self.wanted
        elif self._effort >= self._stopping.next_check and not agent.episode:
            self.over = self._stopping.is_over(self.episodes, self.steps)
            self._learnt = self._stopping.has_learnt

    # How it is going.

    @property
    def _effort(self) -> int:
        return max(self.steps, self.episodes)  # An episode may have no steps at all.

    @property
    def budget(self) -> float:
        """The most steps that it may take. Steps that take longer, Dyna-Q's or a student's own method's, get fewer."""
        return self._stopping.budget if self.wanted is None else inf

    @property
    def hopeless(self) -> bool:
        """Whether it stopped early, because more training could not help."""
        return self._stopping.is_hopeless

    @property
    def raised_explore(self) -> float | None:
        """The most that exploring has been raised to, if it has been."""
        return self._stopping.raised_explore

    @property
    def explore_now(self) -> float | None:
        """The same, while it is in force."""
        return self._stopping.explore_now

    @property
    def share_done(self) -> float:
        """How much of the episodes, or of the budget, is used up."""
        return self.episodes / self.wanted if self.wanted else self._effort / self.budget

    @property
    def learnt(self) -> bool:
        """Whether the referee passed the agent when this training ended, or it made a live world's solved mark."""
        if self._learnt is None and self.over:
            self._learnt = has_learnt(self._agent_then())
        return bool(self._learnt)

    def _agent_then(self) -> "Agent":
        agent, lost_at = self.agent, self.agent.past.diary.lost_at
        moved_on = len(agent.history) > self._ended_at and (lost_at is None or lost_at >= self._ended_at)
        return agent.at(self._ended_at) if moved_on else agent

    def _work(self) -> dict[str, str]:
        return {
            "episodes": plural("{n} episode", "{n} episodes", self.episodes),
            "steps": plural("{n} step", "{n} steps", self.steps),
        }

    def so_far(self) -> str:
        """How many episodes and steps there have been, to go beside a progress bar."""
        return phrase("{episodes}, {steps}", **self._work())

    def summary(self) -> str:
        """Say how much training there was, and why it stopped."""
        work = self._work()
        if self.interrupted:
            told = phrase("Stopped after {episodes} ({steps}). What it has learnt is kept.", **work)
        elif self.wanted is not None:
            told = phrase("Trained for {episodes} ({steps}).", **work)
        elif self.learnt and self.episodes:
            told = phrase("Learnt in {episodes} ({steps}).", **work)
        elif self.learnt:
            told = phrase("There is nothing left to learn.")
        elif self.hopeless:
            told = phrase(
                "Not learnt after {episodes} ({steps}). It stopped early, because more training is not what it needs.",
                **work,
            )
        else:
            budget = plural("{n} step", "{n} steps", int(self.budget))
            told = phrase(
                "Not learnt after {episodes} ({steps}): the budget of {budget} is spent.", budget=budget, **work
            )
        if best := self._stopping.went_back_to:
            then = plural("{n} step", "{n} steps", best.steps)
            return sentences(told, phrase("It did better after {steps}, so it has been put back to then.", steps=then))
        if not self.raised_explore:
            return told
        return sentences(
            told, phrase("Exploring was raised to {share} on the way.", share=percent(self.raised_explore))
        )

    def sentence(self) -> str:
        """The summary, and then how well the agent does. If it falls short, say why."""
        agent, told = self._agent_then(), self.summary()
        if agent.in_force.info.is_judged_by_tests and not self.interrupted:
            from mazepup.training.results.testing import tested_in_words

            return sentences(told, tested_in_words(agent))
        if agent.model is None or self.interrupted:
            return told
        diagnosis = agent.diagnose()
        if diagnosis.cause == "none":
            return sentences(told, diagnosis.explanation, diagnosis.verdict)
        return sentences(told, diagnosis.headline, diagnosis.verdict, phrase("agent.diagnose() says more."))

    def picture(self) -> "Picture":
        from mazepup.pictures.page.picture import Page, Words

        agent = self._agent_then()
        if len(agent.history) < 2:
            return Page(Words(self.sentence()))
        if agent.in_force.info.solved_at is not None:
            return Page(agent.tested.curves(), Words(self.sentence()))
        return Page(agent.history.clearest_curve(has_routes=has_routes(agent.world)), Words(self.sentence()))

    def records(self) -> Iterable[Record]:
        return (row._asdict() for row in self.agent.history[self._ended_at - self.episodes : self._ended_at])
