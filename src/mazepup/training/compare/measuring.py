"""Measuring a batch's runs, a block at a time: all in one compiled call if that can be done, or else agent by agent."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from mazepup.learning import kernel
from mazepup.learning.flat_world import FlatWorld
from mazepup.learning.loop import Log
from mazepup.learning.runs.gauge import Gauge, needs_only_history, needs_trail
from mazepup.learning.runs.seeds import MOST_SEED, SeededWorld, run_seeds
from mazepup.learning.solver.policies import usual_length
from mazepup.training.compare.batches import STEPS_AN_EPISODE, Batch, agents_of, train
from mazepup.training.compare.measures import add_state, gauge_for, show_world
from mazepup.training.compare.tally import Tally, measure_history
from mazepup.training.loop_run import MOST_EPISODES, LoopRun, suits_the_loop
from mazepup.training.trainer import Training

if TYPE_CHECKING:
    from mazepup.training.agent import Agent

BLOCK = 400_000  # Steps of Q-learning, roughly. Never by the clock, or sums would round differently each time.


def goes_in_one_call(agent: "Agent", seeds: Sequence[int]) -> bool:
    """Whether it keeps a table in a known world, and so begins each run in the very same way."""
    learner = agent.learner
    is_plain = agent.model and suits_the_loop(agent) and learner.can_compile and not learner.takes_decimals
    return bool(is_plain) and not agent.rule and seeds[-1] <= MOST_SEED


def block_size(agent: "Agent", batch: Batch) -> int:
    """How many runs to measure at a time."""
    if not (agent.model and goes_in_one_call(agent, batch.seeds)):
        return 1
    return max(1, BLOCK // work_in_a_run(agent, batch))


def work_in_a_run(agent: "Agent", batch: Batch) -> int:
    """A guess, in Q-learning's steps."""
    length = 3 * usual_length(agent.model) if agent.model else STEPS_AN_EPISODE
    return 200 + (batch.steps or batch.episodes * length) * agent.learner.effort


def blocks_of(batch: Batch) -> Iterator[list[Tally]]:
    """A tally of each measure, for each block of runs."""
    first, by_step = batch.first_agent(), bool(batch.steps)
    gauges = [gauge_for(name, batch.steps or batch.episodes, batch.points, by_step=by_step) for name in batch.measures]
    show_world(gauges, batch.measures, first)
    together = Together(first, batch, gauges) if goes_in_one_call(first, batch.seeds) else None
    agents = agents_of(batch)
    for start in range(0, len(batch.seeds), batch.block):
        seeds = batch.seeds[start : start + batch.block]
        for gauge in gauges:
            gauge.empty(len(seeds) * batch.keeps_each_run)
        if together and together.is_ready:
            together.measure(seeds)
        else:
            for _ in seeds:
                measure_alone(next(agents), batch, gauges)
        yield [Tally.read(name, gauge, len(seeds)) for name, gauge in zip(batch.measures, gauges, strict=True)]


class Together:
    """What `run_seeds` needs, laid out once."""

    def __init__(self, agent: "Agent", batch: Batch, gauges: list[Gauge]) -> None:
        world, self.blank, self.settings, self.rng, *_ = LoopRun(agent, 0, 1).arguments
        self.is_ready = type(world) is FlatWorld and world.rows == list(range(len(world.rows)))
        if isinstance(world, FlatWorld):
            bandit = agent.in_force.info.bandit if batch.own_machines else None
            self.world = SeededWorld(world, bandit.strays(), bandit.offset) if bandit else SeededWorld(world)
        room = batch.episodes if needs_only_history(gauges) and 0 < batch.episodes <= MOST_EPISODES else 1
        self.log = Log(room, 0, trail=self.settings.step_limit * needs_trail(gauges))
        self.gauges, self.work = gauges, work_in_a_run(agent, batch)

    def measure(self, seeds: Sequence[int]) -> None:
        """Train and measure some runs."""
        start = self.world, self.blank.copy(), self.blank, self.settings, self.rng
        kernel.run(self.work * len(seeds), run_seeds, *start, seeds[0], len(seeds), self.log, self.gauges)


def measure_alone(agent: "Agent", batch: Batch, gauges: list[Gauge]) -> None:
    """Train one agent in the ordinary way, and measure it."""
    if needs_only_history(gauges):
        history = train(agent, batch).history
        for gauge in gauges:
            measure_history(gauge, history)
        return
    if batch.own_machines:
        show_world(gauges, batch.measures, agent)
    for gauge in gauges:
        gauge.begin_run()
    log, offers = Log(1, 1), dict[Any, int]()
    while not gauges[0].is_full():
        if needs_trail(gauges):
            _trail_an_episode(agent, log, gauges, batch, offers)
        else:
            Training(agent, 1).finish()
        steps, reward = agent.history.steps[-1], agent.history.rewards[-1]
        for gauge in gauges:
            error = gauge.error_of(_table_of(agent)) if gauge.needs_error(steps) else 0.0
            gauge.take(steps, reward, error, log)


def _trail_an_episode(agent: "Agent", log: Log, gauges: list[Gauge], batch: Batch, offers: dict[Any, int]) -> None:
    """Take one episode a step at a time. In a live world, states with the same actions on offer share a number."""
    del log.trail_states[:], log.trail_actions[:], log.trail_rewards[:]
    training = Training(agent, 1)
    model = agent.model
    while not training.over and (step := training.step()):
        actions = tuple(action for action, _ in step.options)
        if not model and actions not in offers:
            offers[actions] = len(gauges[0].first_choice)
            for gauge, name in zip(gauges, batch.measures, strict=True):
                add_state(gauge, name, actions)
        log.trail_states.append(model.numbers.get(step.state, 0) if model else offers[actions])
        log.trail_actions.append(actions.index(step.action))
        log.trail_rewards.append(step.reward)


def _table_of(agent: "Agent") -> list[list[float]]:
    model = agent.model
    return list(map(list, map(agent.learner.peek, model.states, model.actions))) if model else []
