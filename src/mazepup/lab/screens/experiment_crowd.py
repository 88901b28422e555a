"""Many agents trained in step, a slice at a time, and then tested."""

import time
from collections.abc import Iterator, Sequence
from math import ceil
from random import Random

from mazepup.basics.scene import Cell
from mazepup.training.agent import Agent
from mazepup.training.compare.batches import Batch, score, trainings_of
from mazepup.training.compare.comparison import Run
from mazepup.training.episode import Episode
from mazepup.training.results.route import Route, follow
from mazepup.training.trainer import Training
from mazepup.training.verdict import has_learnt

STEPS_AT_A_TIME = 2000  # Between looks at the clock.


class Runner:
    """One agent, and the episode since which it has been as good as the best."""

    test: Route  # One episode with exploring and learning off, once training is over.
    test_cells: list[Cell]
    score: Run  # What `compare` makes of it, if the crowd is `scored`.

    def __init__(self, agent: Agent) -> None:
        self.agent = agent
        self.learnt_by: int | None = None
        self.route: Route | None = None  # As it was when last judged, if the crowd is `traced`.

    def judge(self) -> None:
        """Hear the referee. A table can be right by chance and then wrong again, and that does not count."""
        learnt = has_learnt(self.agent)
        self.learnt_by = (self.learnt_by or len(self.agent.history)) if learnt else None

    def play(self, *, likeliest: bool = False) -> Route:
        """Follow its highest values. In a chancy world this has luck of its own, unless it is the `likeliest` route."""
        agent = self.agent
        episode = Episode(agent.world, Random(f"test {agent.seed}"), agent.step_limit)
        return follow(episode, agent.policy.__getitem__, likeliest=likeliest)


class Crowd:
    """A runner for each seed of each batch. All of them finish one round of episodes before any starts the next.

    With `smooth`, a round is one episode. With `until_learnt`, training ends early once every runner has learnt.

    >>> from mazepup import Agent, Maze
    >>> crowd = Crowd([Batch.like(Agent(Maze("X1Y")), episodes=20, seeds=[1, 2])])
    >>> crowd.train(until=10, seconds=60)
    >>> [(len(runner.agent.history), runner.learnt_by) for runner in crowd.runners]
    [(10, 5), (10, 5)]
    """

    def __init__(
        self,
        batches: Sequence[Batch],
        *,
        smooth: bool = False,
        until_learnt: bool = False,
        traced: bool = False,
        scored: bool = False,
    ) -> None:
        self.traced, self.scored = traced, scored
        self.runners = [Runner(training.agent) for batch in batches for training in trainings_of(batch)]
        self.episodes = batches[0].episodes
        self.judge_every = 5 * ceil(self.episodes / 200)  # Judging takes longer than an episode does.
        self.stride, self.until_learnt = 1 if smooth else self.judge_every, until_learnt
        self.reached = 0  # The episodes that every runner has had.
        self.work = self.rounds()

    @property
    def trained(self) -> bool:
        return self.reached >= self.episodes

    @property
    def learnt(self) -> list[int]:
        """The episode by which it had learnt, for each runner that has."""
        return [runner.learnt_by for runner in self.runners if runner.learnt_by]

    def train(self, until: float, seconds: float) -> None:
        """Work towards this many episodes, for about this long at most."""
        end = time.perf_counter() + seconds
        while self.reached < min(until, self.episodes) and time.perf_counter() < end:
            next(self.work)

    def rounds(self) -> Iterator[None]:
        """Do all the training, pausing after each small piece."""
        while not self.trained:
            goal = min(self.episodes, self.reached + self.stride)
            for runner in self.runners:
                training = Training(runner.agent, goal - self.reached)
                while not training.over:
                    training.advance(STEPS_AT_A_TIME)
                    yield
                if goal % self.judge_every == 0 or goal == self.episodes:
                    runner.judge()
                    runner.route = runner.play(likeliest=True) if self.traced else None
            if goal == self.episodes or (self.until_learnt and len(self.learnt) == len(self.runners)):
                yield from self.finish()
                self.episodes = goal
            self.reached = goal
            yield

    def finish(self) -> Iterator[None]:
        """Test and score every runner. A lost one on ice takes long enough to hold up the page."""
        for runner in self.runners:
            runner.test = runner.play()
            runner.test_cells = runner.test.cells()
            if self.scored:
                runner.score = score(runner.agent)
            yield
