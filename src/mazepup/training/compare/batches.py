"""Some agents to train, alike but for their seeds. A batch can go to a thread, or to another computer."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from mazepup.basics.luck import machine_for
from mazepup.basics.world import Action
from mazepup.learning import kernel
from mazepup.learning.loop import run_episodes
from mazepup.training.endings import has_goal
from mazepup.training.loop_run import LoopRun, suits_the_loop
from mazepup.training.results.history import History
from mazepup.training.results.route import Route
from mazepup.training.results.testing import usual_test
from mazepup.training.trainer import Training
from mazepup.training.verdict import Verdict
from mazepup.worlds.adapting import private_copy, snapshot

if TYPE_CHECKING:
    from mazepup.training.agent import Agent

STEPS_AN_EPISODE = 50  # A guess.


class Run(NamedTuple):
    """One agent's training, and how it did afterwards with exploring off."""

    seed: int
    learnt: bool | None  # The referee passes it. None in a live world, unless that has a solved mark.
    finished: float  # The chance that it reaches a goal.
    steps: float
    reward: float
    history: History
    has_goal: bool = True
    solved_at: float | None = None

    @property
    def arrives(self) -> bool:
        """Whether it mostly reaches a goal or, where luck is against it, about as often as the best does."""
        return self.finished >= 0.5 or bool(self.learnt and self.finished)


class Batch(NamedTuple):
    """Some seeds to train with one lot of settings. It holds all that a worker needs."""

    kind: "type[Agent]"
    world: Any
    settings: dict[str, Any]
    episodes: int
    seeds: Sequence[int]
    steps: int = 0  # In place of episodes. The episode in which they run out is finished.
    own_machines: bool = False  # Each run meets a bandit of its own.

    measures: Sequence[Action] = ()  # With any, runs are measured as they go, and the referee is not asked.
    points: int = 1000  # The most on a curve.
    block: int = 1  # How many runs are measured at a time.
    keeps_each_run: bool = False

    @classmethod
    def like(cls, agent: "Agent", episodes: int, seeds: Sequence[int]) -> "Batch":
        """New agents with the same world and settings as this one."""
        return cls(type(agent), agent.world, agent.given() | {"rule": agent.rule}, episodes, seeds)

    def first_agent(self) -> "Agent":
        """One that has not trained."""
        return self.kind(private_copy(self.world), seed=0, **self.settings)

    def cut(self, size: int) -> "list[Batch]":
        """Smaller batches, each of whole blocks and about so many runs."""
        size += -size % self.block
        return [self._replace(seeds=self.seeds[first : first + size]) for first in range(0, len(self.seeds), size)]


def run_batch(batch: Batch) -> list[Run]:
    """Train one agent for each seed."""
    return [score(train(agent, batch)) for agent in agents_of(batch)]


def train(agent: "Agent", batch: Batch) -> "Agent":
    """Train a new agent for as long as a batch says."""
    if not batch.steps:
        return Training(agent, batch.episodes).finish().agent
    training = Training(agent, batch.steps)  # No more episodes than that can be needed.
    training.advance(batch.steps)
    return Training(agent, 1).finish().agent if agent.episode else agent


def agents_of(batch: Batch) -> Iterator["Agent"]:
    """A fresh agent for each seed."""
    if batch.own_machines:
        for seed in batch.seeds:
            bandit = snapshot(batch.world)
            bandit.machine = machine_for(seed)
            yield batch.kind(bandit, seed=seed, **batch.settings)
        return
    first = batch.first_agent()
    if first.model:
        first.prepare().learner.fit(first.model)  # Lays out the table once, for all the copies.
        if suits_the_loop(first):  # A compiled run of no episodes leaves it packed, which is far quicker to copy.
            kernel.run(len(first.model.states) * len(batch.seeds), run_episodes, *LoopRun(first, 0, 1).arguments)
    for seed in batch.seeds:
        agent = first.copy()
        agent.seed = seed
        yield agent


def score(agent: "Agent", tried: Route | None = None) -> Run:
    """How well an agent does with exploring off. In a known world this is exact, so no luck gets into it.

    `tried` is an episode that it has just played that way. Where every one is the same, that saves playing another.
    """
    model, settings = agent.model, agent.in_force.settings
    if model is None:
        test, mark = usual_test(agent), agent.in_force.info.solved_at
        learnt, goal = None if mark is None else test.solved, has_goal(agent.world)
        return Run(agent.seed, learnt, test.finished, test.steps, test.reward, agent.history, goal, mark)
    verdict = Verdict(agent, model)
    if verdict.has_luck or len(model.start_chances) > 1 or not verdict.has_goal:
        hopes = verdict.prospects()
        reward, finished, steps = hopes.reward + settings.start_reward, hopes.finished, hopes.steps
    else:
        route = tried or verdict.route()
        reward, finished, steps = route.reward, float(route.finished), float(route.steps)
    return Run(agent.seed, verdict.learnt, finished, steps, reward, agent.history, verdict.has_goal)
