"""`compare`: train many agents for each of several settings, so that luck can be told from a real difference."""

from collections.abc import Iterable, Mapping
from itertools import product
from math import ceil, prod
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import BadTypeError, BadValueError
from mazepup.basics.messages import phrase
from mazepup.basics.settings import Settable, check_whole
from mazepup.basics.words import quoted, sentences
from mazepup.basics.world_info import info_of
from mazepup.learning.solver.policies import usual_length
from mazepup.training.agent import Agent
from mazepup.training.compare.batches import Batch, run_plans
from mazepup.training.compare.comparison import Comparison
from mazepup.worlds.adapting import snapshot

if TYPE_CHECKING:
    from concurrent.futures import Executor

MOST_RUNS, MOST_EPISODES = 100_000, 200_000_000  # In a whole comparison.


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
    return run_plans(plan_comparison(agent, runs, episodes, settings), executor)


def plan_comparison(
    agent: Any, runs: int, episodes: Any, settings: Mapping[str, Any]
) -> list[tuple[dict[str, Any], Batch]]:
    """Check every setting before any training, and give each combination's varied settings and its batch."""
    agent = agent if isinstance(agent, Agent) else Agent(agent)
    runs = check_whole("runs", runs, 1, MOST_RUNS)
    options = {name: _values(name, value) for name, value in {**settings, "episodes": episodes}.items()}
    if runs * prod(map(len, options.values())) > MOST_RUNS:
        raise BadValueError(
            phrase("That is more than {most_runs:,} runs. Try fewer values, or fewer runs.", most_runs=MOST_RUNS)
        )
    if len(options.get("seed", [])) > 1:
        raise BadValueError(phrase("compare tries many seeds by itself. Say how many with runs=20."))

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
        plans.append((varied, model, Batch.like(model, length, seeds)))

    usual = max((_usual_episodes(model) for _, model, batch in plans if not batch.episodes), default=0)
    if runs * sum(batch.episodes or usual for _, _, batch in plans) > MOST_EPISODES:
        raise BadValueError(
            phrase(
                "That is more than {most_episodes:,} episodes in all. Try fewer runs or episodes.",
                most_episodes=MOST_EPISODES,
            )
        )
    return [(varied, batch._replace(episodes=batch.episodes or usual)) for varied, _, batch in plans]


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
