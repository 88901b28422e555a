"""Many agents trained in step, a slice at a time, and then tested."""

import time
from collections.abc import Generator, Iterator, Sequence
from math import ceil
from random import Random

from mazepup.basics.scene import Cell
from mazepup.training.agent import Agent
from mazepup.training.compare.batches import Batch, Run, agents_of, score
from mazepup.training.compare.stretch import Stretch
from mazepup.training.episode import Answers, Episode
from mazepup.training.results.route import Route, follow, picking
from mazepup.training.trainer import Pace, Training
from mazepup.training.values import AgentValues

STRETCH = 400_000  # About the most steps of Q-learning that one runner takes before the others catch up.


class Runner:
    """One agent, and the episode since which it has been as good as the best."""

    test: Route  # One episode with exploring and learning off, once training is over.
    test_cells: list[Cell]
    score: Run  # What `compare` makes of it, if the crowd is `scored`.

    def __init__(self, agent: Agent, answers: Answers) -> None:
        self.agent, self.answers = agent, answers
        self.learnt_by: int | None = None
        self.route: Route | None = None  # As it was when last judged, if the crowd is `traced`.

    def judge(self, stretch: Stretch, moments: Sequence[int]) -> Iterator[None]:
        """Hear the referee, latest first. A table can be right by chance and then wrong again, which does not count."""
        since = None
        for episodes in reversed(moments):
            if not stretch.had_learnt(episodes):
                self.learnt_by = since
                return
            since = episodes
            yield
        self.learnt_by = self.learnt_by or since

    def play(self, *, likeliest: bool = False) -> Route:
        """Follow its policy. In a chancy world this has luck of its own, unless it is the `likeliest` route."""
        agent = self.agent
        answers = self.answers if self.answers.info.world is agent.world else None  # A wall may have moved.
        episode = Episode(agent.world, Random(f"test {agent.seed}"), agent.step_limit, answers=answers)
        return follow(episode, picking(AgentValues(agent), agent.learner.policy()), likeliest=likeliest)


class Crowd:
    """A runner for each seed of each batch. The referee's verdict counts after each round of `judge_every` episodes.

    With `until_learnt`, training ends at the first round after which every runner has learnt.

    >>> from mazepup import Agent, Maze
    >>> crowd = Crowd([Batch.like(Agent(Maze("X1Y")), episodes=20, seeds=[1, 2])])
    >>> crowd.train(until=10, seconds=60)
    >>> [(len(runner.agent.history), runner.learnt_by) for runner in crowd.runners]
    [(10, 5), (10, 5)]
    """

    def __init__(
        self, batches: Sequence[Batch], *, until_learnt: bool = False, traced: bool = False, scored: bool = False
    ) -> None:
        self.until_learnt, self.traced, self.scored = until_learnt, traced, scored
        self.runners: list[Runner] = []
        self._paces: list[Pace] = []  # For each runner. Those of one batch go at the same speed, and share one.
        for batch in batches:
            agents = list(agents_of(batch))
            answers = Answers(agents[0].in_force.info, keep=True)
            self.runners += [Runner(agent, answers) for agent in agents]
            self._paces += [Pace()] * len(agents)
        self.episodes = batches[0].episodes
        self.judge_every = 5 * ceil(self.episodes / 200)  # Judging takes longer than an episode does.
        self.reached = 0  # The episodes that every runner has had.
        self._until = 0
        self._work = self._stretches()

    @property
    def trained(self) -> bool:
        return self.reached >= self.episodes

    @property
    def learnt(self) -> list[int]:
        """The episode by which it had learnt, for each runner that has."""
        return [runner.learnt_by for runner in self.runners if runner.learnt_by]

    def train(self, until: float, seconds: float) -> None:
        """Work towards this many episodes, for about this long at most. How the work is cut up changes no result."""
        end, self._until = time.perf_counter() + seconds, ceil(min(until, self.episodes))
        while self.reached < min(self._until, self.episodes) and time.perf_counter() < end:
            next(self._work)

    def _stretches(self) -> Iterator[None]:
        """Do all the training, pausing after each small piece."""
        while not self.trained:
            goal = self._next_goal()
            # Where it may have to stop sooner, copies go ahead to find out.
            stretches = []
            for runner, pace in zip(self.runners, self._paces, strict=True):
                agent = runner.agent.copy() if self.until_learnt else runner.agent
                stretches.append(Stretch(agent, goal, self.judge_every))
                yield from stretches[-1].train(pace)
            moments = sorted({*stretches[0].rounds, *[goal] * (goal == self.episodes)})
            last = (yield from _first_with_all_learnt(stretches, moments)) if self.until_learnt else None
            for runner, pace, stretch in zip(self.runners, self._paces, stretches, strict=True):
                if last and last < goal:
                    yield from pace.slices(Training(runner.agent, last - self.reached))
                else:
                    runner.agent = stretch.agent
                yield from runner.judge(stretch, [episodes for episodes in moments if episodes <= (last or goal)])
                if self.traced and moments:
                    runner.route = runner.play(likeliest=True)
                yield
            if last or goal == self.episodes:
                yield from self._finish()
                self.episodes = goal = last or goal
            self.reached = goal
            yield

    def _next_goal(self) -> int:
        """Some whole rounds further on, unless it has been asked to stop sooner."""
        work = sum(map(_work_in_an_episode, (runner.agent for runner in self.runners))) / len(self.runners)
        rounds = max(1, int(STRETCH / work / self.judge_every))
        return min(self._until, (self.reached // self.judge_every + rounds) * self.judge_every)

    def _finish(self) -> Iterator[None]:
        """Test and score every runner. A lost one on ice takes long enough to hold up the page."""
        for runner in self.runners:
            runner.test = runner.route if runner.route and not runner.route.luck else runner.play()
            runner.test_cells = runner.test.cells()
            if self.scored:
                runner.score = score(runner.agent, runner.test)
            yield


def _work_in_an_episode(agent: Agent) -> float:
    recent = agent.history.steps[-5:] or [agent.step_limit]
    return max(1, sum(recent) / len(recent)) * agent.learner.effort


def _first_with_all_learnt(stretches: Sequence[Stretch], moments: Sequence[int]) -> Generator[None, None, int | None]:
    """The one that had not learnt last time is asked about first, so most rounds need just one verdict."""
    order = list(stretches)
    for episodes in moments:
        for place, stretch in enumerate(order):
            learnt = stretch.had_learnt(episodes)
            yield
            if not learnt:
                order.insert(0, order.pop(place))
                break
        else:
            return episodes
    return None
