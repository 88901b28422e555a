"""`compare`: train many agents for each of several settings, so that luck can be told from a real difference."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from math import ceil, prod
from typing import TYPE_CHECKING, Any, cast

from mazepup.basics.errors import BadTypeError, BadValueError
from mazepup.basics.messages import phrase
from mazepup.basics.settings import Settable, check_whole, check_word
from mazepup.basics.words import quoted, sentences
from mazepup.basics.world_info import info_of
from mazepup.learning.solver.policies import usual_length
from mazepup.training.agent import Agent
from mazepup.training.compare.batches import Batch
from mazepup.training.compare.comparison import Comparison
from mazepup.training.compare.group import NAME
from mazepup.training.compare.measures import check_measure
from mazepup.training.compare.measuring import block_size
from mazepup.training.compare.running import as_it_grows, run_plans
from mazepup.training.compare.tally import MOST_CELLS
from mazepup.worlds.adapting import snapshot

if TYPE_CHECKING:
    from concurrent.futures import Executor

MOST_RUNS, MOST_EPISODES = 100_000, 200_000_000  # In a whole comparison.
MOST_MEASURED = 10_000_000  # Runs, where only their measures are kept.
USUAL_POINTS, MOST_POINTS = 1000, 100_000


def compare(
    agent: Any,
    /,
    *,
    runs: int = 20,
    episodes: Any = None,
    steps: Any = None,
    measure: Any = None,
    points: Any = None,
    executor: "Executor | None" = None,
    **settings: Any,
) -> Comparison:
    """Try each value of any settings of an agent or its world, with `runs` seeds each. The agent is not changed.

    Give a list for each setting to vary; every combination is tried. Every one meets the same seeds. In place of one
    agent, give a dictionary of several by name.

    >>> from mazepup import Maze
    >>> result = compare(Agent(Maze(), seed=1), learning_rate=[0, 0.5], runs=3)
    >>> [group.learnt for group in result]
    [0.0, 1.0]

    With a `measure`, or a list of them, it draws those curves in place of asking the referee, which is much quicker.
    Each has at most so many `points`. A run may last for so many `steps` in place of `episodes`.

    Given the result of `predict`, it does that again in the same way, and gives `Predictions`.
    """
    if type(agent).__name__ == "Prediction":  # By name, so that comparing agents never has to load it.
        if measure is not None:
            raise BadValueError(phrase('A prediction keeps every measure. Pick one afterwards, like chart("value").'))
        return cast(Comparison, agent.compare(runs=runs, episodes=episodes, steps=steps, **settings))
    more = {"steps": steps, "measure": measure, "points": points}
    return run_plans(plan_comparison(agent, runs, episodes, settings | more), executor)


def comparing(agent: Any, /, *, runs: int = 20, episodes: Any = None, **settings: Any) -> Iterator[Comparison]:
    """Like `compare`, but it gives the result so far several times a second. `.share` says how much is done.

    >>> from mazepup import Maze
    >>> for so_far in comparing(Agent(Maze()), measure="steps", runs=5):
    ...     chart = so_far.chart()
    >>> so_far.share
    1.0
    """
    return as_it_grows(plan_comparison(agent, runs, episodes, settings))


def plan_comparison(
    agent: Any, runs: int, episodes: Any, settings: Mapping[str, Any]
) -> list[tuple[dict[str, Any], Batch]]:
    """Check every setting before any training, and give each combination's varied settings and its batch."""
    agents = {name: each if isinstance(each, Agent) else Agent(each) for name, each in _by_name(agent).items()}
    first, runs, settings = next(iter(agents.values())), check_whole("runs", runs, 1, MOST_RUNS), dict(settings)
    steps, measure, points = (_take(name, settings, first) for name in ("steps", "measure", "points"))
    if steps is not None and episodes is not None:
        raise BadValueError(phrase("Give either episodes or steps for the length of a run, not both."))
    steps = 0 if steps is None else check_whole("steps", steps, 1)
    if points is not None and measure is None and not steps:
        raise BadValueError(phrase("points is for the curve of a measure. Give one too, like measure='reward'."))
    points = USUAL_POINTS if points is None else check_whole("points", points, 1, MOST_POINTS)
    measures = _values("measure", measure) if measure is not None else ["episode-reward"] * bool(steps)
    own_machines = isinstance(settings.get("machine"), str) and _each_its_own(settings, agents.values())

    options = {name: _values(name, value) for name, value in {**settings, "episodes": episodes}.items()}
    in_all, most = runs * len(agents) * prod(map(len, options.values())), MOST_MEASURED if measures else MOST_RUNS
    if in_all > most:
        raise BadValueError(
            phrase("That is more than {most_runs:,} runs. Try fewer values, or fewer runs.", most_runs=most)
        )
    if len(options.get("seed", [])) > 1:
        raise BadValueError(phrase("compare tries many seeds by itself. Say how many with runs=20."))

    plans = []
    for (label, each), *values in product(agents.items(), *options.values()):
        chosen = dict(zip(options, values, strict=True))
        varied = {name: value for name, value in chosen.items() if len(options[name]) > 1}
        wanted, model = chosen.pop("episodes"), Agent(each.world, seed=first.seed, rule=each.rule, **each.given())
        if measures or any(not Agent.can_set(name) for name in chosen):
            model.world = snapshot(each.world)
        for name, value in chosen.items():
            _set(model, name, value)
        length = check_whole("episodes", wanted, 1) if wanted is not None else 0
        batch = Batch.like(model, length, range(model.seed, model.seed + runs))
        batch = batch._replace(steps=steps, own_machines=own_machines, measures=measures, points=points)
        plans.append((varied if label is None else {NAME: label} | varied, model, batch))

    usual = max((_usual_episodes(model) for _, model, batch in plans if not (batch.episodes or steps)), default=0)
    if not measures and runs * sum(batch.episodes or usual for _, _, batch in plans) > MOST_EPISODES:
        raise BadValueError(
            phrase(
                "That is more than {most_episodes:,} episodes in all. Try fewer runs or episodes.",
                most_episodes=MOST_EPISODES,
            )
        )
    return [(varied, _ready(model, batch._replace(episodes=batch.episodes or usual))) for varied, model, batch in plans]


def _by_name(agent: Any) -> Mapping[Any, Any]:
    if type(agent) in (list, tuple):
        raise BadTypeError(
            phrase("Give each agent a name, like this: {example}", example="compare({'bold': a, 'shy': b})")
        )
    if isinstance(agent, Mapping) and not agent:
        raise BadValueError(phrase("Give at least one agent to compare."))
    return agent if isinstance(agent, Mapping) else {None: agent}


def _take(name: str, settings: dict[str, Any], agent: Agent) -> Any:
    """One of compare's own options, unless a user's world has a setting by that name."""
    is_theirs = not info_of(agent.world).is_sealed and hasattr(agent.world, name)
    return None if is_theirs and isinstance(settings.get(name), list | tuple | range) else settings.pop(name, None)


def _each_its_own(settings: dict[str, Any], agents: Iterable[Agent]) -> bool:
    """Take machine="each" out of the settings, if the world is a bandit."""
    bandits = [info.bandit for info in (info_of(agent.world) for agent in agents) if info.is_sealed and info.bandit]
    if not bandits or len(bandits) < len(list(agents)):
        return False
    check_word("machine", settings.pop("machine"), ["each"])
    if "means" in settings or any("means" in bandit.to_data()["settings"] for bandit in bandits):
        raise BadValueError(phrase("machine='each' draws new means for each run, so leave out the bandit's own."))
    return True


def _ready(agent: Agent, batch: Batch) -> Batch:
    """Check a batch's measures, and say how they are to be added up."""
    if not batch.measures:
        return batch
    agent.look_again()
    for name in batch.measures:
        check_measure(name, agent)
    cells = len(batch.seeds) * min(batch.points, batch.steps or batch.episodes)
    return batch._replace(block=block_size(agent, batch), keeps_each_run=cells <= MOST_CELLS)


def _values(name: str, value: Any) -> list[Any]:
    """The values to try. One square, or one list of moves, is a single value."""
    if isinstance(value, str | Mapping) or not isinstance(value, Iterable):
        return [value]
    values = list(value)
    if not values:
        raise BadValueError(phrase("{name} needs at least one value to try.", name=name))
    is_square = name in ("start", "goal") and isinstance(value, tuple) and isinstance(values[0], int)
    return [value] if is_square or (name == "moves" and isinstance(values[0], str)) else values


def _set(agent: Agent, name: str, value: Any) -> None:
    world = agent.world
    if Agent.can_set(name):
        setattr(agent, name, value)
    elif world.can_set(name) if info_of(world).is_sealed else hasattr(world, name):
        setattr(world, name, value)
    else:
        owners = [owner for owner in (agent, world) if isinstance(owner, Settable)]
        if helpful := [owner for owner in owners if owner.hint_for("setting", name)]:
            raise BadTypeError(helpful[0].no_such("setting", name))
        refusals = (owner.no_such("setting", name) for owner in owners)
        raise BadTypeError(sentences(phrase("Nothing is called {name}.", name=quoted(name)), *refusals))


def _usual_episodes(agent: Agent) -> int:
    agent.look_again()
    if (model := agent.model) is None or info_of(agent.world).suggests("episodes"):
        return int(agent.in_force.chosen("episodes"))
    return 100 * ceil(max(200, 5 * usual_length(model), len(model.states) / 2) / 100)
