"""Training many agents: the work is cut into batches, which can go to threads or to other computers."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import TYPE_CHECKING, Any, NamedTuple

from mazepup.basics.computer import cores
from mazepup.basics.messages import phrase, plural
from mazepup.learning import kernel
from mazepup.learning.loop import run_episodes
from mazepup.pictures.outputs.progress import progress
from mazepup.training.compare.comparison import Comparison, Group, Run
from mazepup.training.endings import has_goal
from mazepup.training.loop_run import LoopRun, suits_the_loop
from mazepup.training.results.route import Route
from mazepup.training.trainer import Training
from mazepup.training.verdict import Verdict
from mazepup.worlds.adapting import private_copy

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from mazepup.training.agent import Agent

BATCHES = 16  # About how many pieces the work is cut into.
STEPS_AN_EPISODE = 50  # A guess.


class Batch(NamedTuple):
    """Some seeds to train with one lot of settings. It holds all that a worker needs."""

    kind: "type[Agent]"
    world: Any
    settings: dict[str, Any]
    episodes: int
    seeds: Sequence[int]

    @classmethod
    def like(cls, agent: "Agent", episodes: int, seeds: Sequence[int]) -> "Batch":
        """New agents with the same world and settings as this one."""
        return cls(type(agent), agent.world, agent.given() | {"rule": agent.rule}, episodes, seeds)

    def first_agent(self) -> "Agent":
        """One that has not trained."""
        return self.kind(private_copy(self.world), seed=0, **self.settings)


Plans = Sequence[tuple[dict[str, Any], Batch]]  # Each batch, with the settings that tell it from the others.


def run_plans(plans: Plans, executor: "Executor | None" = None) -> Comparison:
    """Run every batch. Compiled code lets go of Python's lock, so with no executor it gets a thread for each core."""
    if executor is not None or cores() == 1 or not all(_is_compiled(batch) for _, batch in plans):
        return _run(plans, executor)
    from concurrent.futures import ThreadPoolExecutor

    threads = ThreadPoolExecutor(cores())
    try:
        return _run(plans, threads)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


def _is_compiled(batch: Batch) -> bool:
    if batch.settings["rule"] or not kernel.is_worth_it(batch.episodes * STEPS_AN_EPISODE):
        return False
    agent = batch.first_agent()
    return agent.learner.can_compile and suits_the_loop(agent) and kernel.is_available()


def _run(plans: Plans, executor: "Executor | None") -> Comparison:
    size = ceil(sum(len(batch.seeds) for _, batch in plans) / BATCHES)
    batches = [
        (place, batch._replace(seeds=batch.seeds[first : first + size]))
        for place, (_, batch) in enumerate(plans)
        for first in range(0, len(batch.seeds), size)
    ]
    results: list[list[Run]] = [[] for _ in plans]
    with progress(phrase("Comparing")) as report:
        work = [batch for _, batch in batches]
        finished = executor.map(run_batch, work) if executor else map(run_batch, work)
        for done, ((place, _), more) in enumerate(zip(batches, finished, strict=True), 1):
            results[place] += more
            report(done / len(batches), plural("{n} run", "{n} runs", sum(map(len, results))))
    return Comparison([Group(varied, more) for (varied, _), more in zip(plans, results, strict=True)])


def run_batch(batch: Batch) -> list[Run]:
    """Train one agent for each seed."""
    return [score(Training(agent, batch.episodes).finish().agent) for agent in agents_of(batch)]


def agents_of(batch: Batch) -> Iterator["Agent"]:
    """A fresh agent for each seed."""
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
        test = agent.test(20)
        return Run(agent.seed, None, test.finished, test.steps, test.reward, agent.history, has_goal(agent.world))
    verdict = Verdict(agent, model)
    if verdict.has_luck or len(model.start_chances) > 1 or not verdict.has_goal:
        hopes = verdict.prospects()
        reward, finished, steps = hopes.reward + settings.start_reward, hopes.finished, hopes.steps
    else:
        route = tried or verdict.route()
        reward, finished, steps = route.reward, float(route.finished), float(route.steps)
    return Run(agent.seed, verdict.learnt, finished, steps, reward, agent.history, verdict.has_goal)
