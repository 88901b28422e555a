"""`compare`: train many agents for each of several settings, so that luck can be told from a real difference."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from math import ceil, prod
from typing import TYPE_CHECKING, Any, NamedTuple

from mazepup.basics.cores import cores
from mazepup.basics.errors import BadTypeError, BadValueError
from mazepup.basics.settings import Settable, check_whole
from mazepup.basics.words import quoted
from mazepup.basics.world import is_known
from mazepup.learning import kernel
from mazepup.learning.learner import TableLearner
from mazepup.learning.solver.policies import prospects_of, usual_length
from mazepup.pictures.outputs.progress import progress
from mazepup.training import defaults
from mazepup.training.agent import Agent
from mazepup.training.compare.comparison import Comparison, Group, Run
from mazepup.training.copying import copy_of
from mazepup.training.endings import has_goal
from mazepup.training.own_method import has_own_code
from mazepup.training.trainer import Training
from mazepup.training.verdict import has_learnt
from mazepup.worlds.adapting import private_copy, snapshot

if TYPE_CHECKING:
    from concurrent.futures import Executor

MOST_RUNS, MOST_EPISODES = 100_000, 200_000_000  # In a whole comparison.
BATCHES = 16  # About how many pieces the work is cut into.


class Batch(NamedTuple):
    """Some seeds to train with one lot of settings. It holds all that a worker needs."""

    world: Any
    settings: dict[str, Any]
    episodes: int
    seeds: Sequence[int]


def compare(
    agent: Any, /, *, runs: int = 20, episodes: Any = None, executor: "Executor | None" = None, **settings: Any
) -> Comparison:
    """Try each value of any settings of an agent or its world, with `runs` seeds each. The agent is not changed.

    Give a list for each setting to vary; every combination is tried. Every one meets the same seeds.

    >>> from mazepup import Maze
    >>> result = compare(Agent(Maze(), seed=1), learning_rate=[0, 0.5], runs=3)
    >>> [group.learnt for group in result]
    [0.0, 1.0]
    """
    plans = plan_comparison(agent, runs, episodes, settings)
    if executor is None and _is_compiled([batch for _, batch in plans]):
        from concurrent.futures import ThreadPoolExecutor

        threads = ThreadPoolExecutor(cores())  # Compiled code lets go of Python's lock.
        try:
            return _run(plans, threads)
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
    return _run(plans, executor)


def _is_compiled(batches: Sequence[Batch]) -> bool:
    work = 0
    for batch in batches:
        if has_own_code(batch.settings) or batch.settings.get("method") == "network" or not is_known(batch.world):
            return False
        work += len(batch.seeds) * batch.episodes * 50
    return kernel.is_worth_it(work) and kernel.is_available()


def _run(plans: Sequence[tuple[dict[str, Any], Batch]], executor: "Executor | None") -> Comparison:
    size = ceil(sum(len(batch.seeds) for _, batch in plans) / BATCHES)
    batches = [
        (place, batch._replace(seeds=batch.seeds[first : first + size]))
        for place, (_, batch) in enumerate(plans)
        for first in range(0, len(batch.seeds), size)
    ]
    results: list[list[Run]] = [[] for _ in plans]
    with progress("Comparing") as report:
        work = [batch for _, batch in batches]
        finished = executor.map(run_batch, work) if executor else map(run_batch, work)
        for done, ((place, _), more) in enumerate(zip(batches, finished, strict=True), 1):
            results[place] += more
            report(done / len(batches), f"{sum(map(len, results)):,} runs")
    return Comparison([Group(varied, more) for (varied, _), more in zip(plans, results, strict=True)])


def plan_comparison(
    agent: Any, runs: int, episodes: Any, settings: Mapping[str, Any]
) -> list[tuple[dict[str, Any], Batch]]:
    """Check every setting before any training, and give each combination's varied settings and its batch."""
    agent = agent if isinstance(agent, Agent) else Agent(agent)
    runs = check_whole("runs", runs, 1, MOST_RUNS)
    options = {name: _values(name, value) for name, value in {**settings, "episodes": episodes}.items()}
    if runs * prod(map(len, options.values())) > MOST_RUNS:
        raise BadValueError(f"That is more than {MOST_RUNS:,} runs. Try fewer values, or fewer runs.")
    if len(options.get("seed", [])) > 1:
        raise BadValueError("compare tries many seeds by itself. Say how many with runs=20.")

    plans = []
    for values in product(*options.values()):
        chosen = dict(zip(options, values, strict=True))
        varied = {name: value for name, value in chosen.items() if len(options[name]) > 1}
        wanted, model = chosen.pop("episodes"), Agent(agent.world, seed=agent.seed, rule=agent.rule, **agent.given())
        if any(not Agent.can_set(name) for name in chosen):
            model.world = snapshot(agent.world)
        for name, value in chosen.items():
            _set(model, name, value)
        length = check_whole("episodes", wanted, 1) if wanted is not None else 0
        seeds = range(model.seed, model.seed + runs)
        plans.append((varied, model, Batch(model.world, model.given() | {"rule": model.rule}, length, seeds)))

    usual = max((_usual_episodes(model) for _, model, batch in plans if not batch.episodes), default=0)
    if runs * sum(batch.episodes or usual for _, _, batch in plans) > MOST_EPISODES:
        raise BadValueError(f"That is more than {MOST_EPISODES:,} episodes in all. Try fewer runs or episodes.")
    return [(varied, batch._replace(episodes=batch.episodes or usual)) for varied, _, batch in plans]


def _values(name: str, value: Any) -> list[Any]:
    """The values to try. One square, or one list of moves, is a single value."""
    if isinstance(value, str | Mapping) or not isinstance(value, Iterable):
        return [value]
    values = list(value)
    if not values:
        raise BadValueError(f"{name} needs at least one value to try.")
    is_square = name in ("start", "goal") and isinstance(value, tuple) and isinstance(values[0], int)
    return [value] if is_square or (name == "moves" and isinstance(values[0], str)) else values


def _set(agent: Agent, name: str, value: Any) -> None:
    world = agent.world
    if Agent.can_set(name):
        setattr(agent, name, value)
    elif world.can_set(name) if isinstance(world, Settable) and world.is_built_in() else hasattr(world, name):
        setattr(world, name, value)
    else:
        refusals = [owner._no_such("setting", name) for owner in (agent, world) if isinstance(owner, Settable)]
        helpful = [refusal for refusal in refusals if "Its settings are" not in refusal]
        raise BadTypeError(helpful[0] if helpful else f"Nothing is called {quoted(name)}. {' '.join(refusals)}")


def _usual_episodes(agent: Agent) -> int:
    model = agent._model(fresh=True)
    if model is None or defaults.suggested(agent.world, "episodes"):
        return int(agent._choose("episodes"))
    return 100 * ceil(max(200, 5 * usual_length(model), len(model.states) / 2) / 100)


def run_batch(batch: Batch) -> list[Run]:
    """Train one agent for each seed."""
    return [score(training.finish().agent) for training in trainings_of(batch, in_turn=True)]


def trainings_of(batch: Batch, *, in_turn: bool = False) -> Iterator[Training]:
    """A fresh agent for each seed, ready to train. `in_turn` promises that each is done with before the next."""
    first, spare = Agent(private_copy(batch.world), seed=0, **batch.settings), None
    if model := first._model():
        first._greedy(model)  # Lays out the table once, for all the copies.
    for seed in batch.seeds:
        agent = copy_of(first, spare)
        agent.seed = seed
        yield Training(agent, batch.episodes)
        if in_turn and model and type(agent._learner) is TableLearner:
            spare = agent._learner  # Making thousands of new rows can take longer than training.
            spare.wipe()


def score(agent: Agent) -> Run:
    """How well an agent does with exploring off. In a known world this is exact, so no luck gets into it."""
    model = agent._model()
    aims = has_goal(agent.world, model)
    if model is not None and (model.chancy or len(model.start_chances) > 1 or not aims):
        hopes = prospects_of(model, agent._greedy(model), agent.step_limit)
        reward, finished, steps = hopes.reward + agent._plan().start_reward, hopes.finished, hopes.steps
    else:
        test = agent.test(20) if model is None else agent._route()
        reward, finished, steps = test.reward, float(test.finished), float(test.steps)
    return Run(agent.seed, has_learnt(agent) if model else None, finished, steps, reward, agent.history, aims)
