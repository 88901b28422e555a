"""What a kit is told about its policy: the exact values, where the policy spends its time, and spare tiles."""

from collections import Counter
from collections.abc import Mapping
from math import isfinite
from random import Random
from typing import Any, NamedTuple

from mazepup.basics.errors import BadValueError
from mazepup.course.coursework.kit.exercise import Job
from mazepup.course.coursework.kit.rules import Rules, State, World
from mazepup.course.coursework.kit.subjects.prediction.estimates import policy_of
from mazepup.course.coursework.kit.world import Environment
from mazepup.course.coursework.subjects.prediction.solution import draw_action, tiles
from mazepup.course.coursework.subjects.worlds import world_of
from mazepup.training.results.exact.evaluation import evaluate
from mazepup.training.results.solution import solve

SAMPLE_STEPS, LEAST_EPISODES = 6000, 20


class Sample(NamedTuple):
    """Some episodes of a policy."""

    visits: Counter[State]
    episodes: int
    time_outs: int


def policy_facts(world: World, settings: Mapping[str, Any]) -> dict[str, Any]:
    """The best actions, if the policy leans towards them."""
    if not settings.get("greedy"):
        return {}
    best = solve(world_of(world), settings["gamma"]).policy
    return {"best": [[state, best[state]] for state in Rules(world).states()]}


def sample_of(job: Job) -> Sample:
    """Follow a job's policy for a while. The same job always gives the same sample."""
    env, policy, rng, visits = Environment(job.world), policy_of(job), Random(0), Counter[State]()
    while env.total_steps < SAMPLE_STEPS or len(env.history) < LEAST_EPISODES:
        state, done = env.reset(), False
        while not done:
            visits[state] += 1
            state, _, done, _ = env.step(draw_action(policy[state], rng))
    return Sample(visits, len(env.history), sum(episode.ending == "time-out" for episode in env.history))


def value_facts(job: Job) -> dict[str, Any]:
    """Each state's exact value and its share of the steps, and how many states have targets that vary by chance."""
    policy, gamma, rules = policy_of(job), job.settings["gamma"], Rules(job.world)
    exact, visits = evaluate(world_of(job.world), policy.__getitem__, gamma).values, sample_of(job).visits
    states = [state for state in policy if state in exact]
    if not all(isfinite(exact[state]) for state in states):
        raise BadValueError(f"With this policy an episode may never end, so {job.name} needs a gamma below 1.")

    def is_noisy(state: State) -> bool:
        outcomes = [one for action, chance in policy[state].items() if chance for one in rules.outcomes(state, action)]
        targets = [reward + (0 if end else gamma * exact[to]) for chance, to, reward, end in outcomes if chance]
        return max(targets) - min(targets) > 0.01 * max(map(abs, targets))

    states = sorted(states) if all(map(is_a_number, states)) else states
    return {
        "exact": [[state, float(f"{exact[state]:.9g}"), round(visits[state] / visits.total(), 6)] for state in states],
        "noisy_states": sum(map(is_noisy, visits)),
    }


def tile_facts(world: World, settings: Mapping[str, Any]) -> dict[str, Any]:
    """The range of the states, and features for a student whose own `tiles` does not work."""
    rules = Rules(world)
    low, high = min(rules.states()), max(rules.states())
    every = dict.fromkeys([*rules.states(), *(to for outcomes in rules.known.values() for _, to, *_ in outcomes)])
    shape = low, high, settings["tilings"], settings["cells"]
    features = [[state, tiles(state, *shape) if is_a_number(state) else []] for state in every]
    return {"low": low, "high": high, "features": features}


def is_a_number(state: State) -> bool:
    """Whether a state has a place along a line."""
    return type(state) in (int, float)
