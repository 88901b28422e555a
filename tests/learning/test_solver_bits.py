"""The solver and the referee give the same bits, plain or compiled."""

from array import array
from itertools import islice
from random import Random

from mazepup import Maze, solve
from mazepup.basics.world_info import WorldInfo
from mazepup.learning import kernel
from mazepup.learning.kernel import calling
from mazepup.learning.model import Model
from mazepup.learning.solver import loops, policies
from mazepup.learning.solver.best import best_of
from mazepup.learning.solver.referee import route_referee, value_referee
from mazepup.learning.solver.survey import survey_of
from mazepup.worlds import FrozenLake

from ..training.own_worlds import Walk, racing_car
from .test_policies import Stairs, tangle

WORLDS = [
    (Maze(slip=0.2), 1.0),
    (Maze.random(31, 31, seed=1), 1.0),
    (Maze.random(25, 25, seed=2, slip=0.2), 0.99),
    (Maze(["X" + "1" * 31, *["1" * 32] * 30, "1" * 31 + "Y"], slip=0.2), 0.8),  # Its sweeps settle by themselves.
    (Maze("X11-1Y", light_reward=0.2), 1.0),
    (FrozenLake("8x8"), 1.0),
    (Walk(200), 1.0),
    (racing_car(), 1.0),
    (Stairs(), 0.9),
    (tangle(100, 4, seed=1), 1.0),
]


def answers(world, gamma):
    """All that can be asked about a world. `repr` gives every bit of a float, and makes nan equal to itself."""
    model, rng = Model(WorldInfo(world)), Random(1)
    best, survey = best_of(model, gamma), survey_of(model)
    found = [best.values, best.choices, best.steps, best.tied, policies.usual_length(model)]
    by_chance = policies.ListedPolicy(array("i", (rng.randrange(len(actions)) for actions in model.actions)))
    for policy in (policies.policy_of(best), by_chance):
        found += [value_referee(model, gamma, explore).worth(policy) for explore in (0.0, 0.1)]
        found += [policies.choices_reached(survey, policy), policies.prospects_of(model, policy, 60)]
        found.append(policies.chance_of_goal(survey, policy))
        if not model.chancy:
            found += [policies.routes_of(model, policy, gamma), route_referee(model, gamma, True).failed_start(policy)]

    def chances(state):
        weights = [1 + rng.random() for _ in model.actions[state]]
        return [weight / sum(weights) for weight in weights]

    referee = value_referee(model, gamma)
    found += [referee.margin, referee.worth_of_chances(chances), policies.prospects_of_chances(model, chances, 60)]
    if len(model.states) < 100:
        found += [(dict(it.values), dict(it.greedy)) for it in islice(solve(world, 0.9).sweeps(), 4)]
    return list(map(repr, found))


def test_every_loop_runs_compiled_and_gives_the_same_bits(monkeypatch):
    assert kernel.is_available(), "Compile the kernel: python -m mazepup.learning.kernel.compiler"
    asked, finished, call_compiled = [], [], calling.call_compiled

    def watched(function, arguments):
        asked.append(function)
        result = call_compiled(function, arguments)  # If this declines, Python quietly does the job instead.
        finished.append(function)
        return result

    monkeypatch.setattr(calling, "call_compiled", watched)
    monkeypatch.setenv("MAZEPUP_FAST", "0")
    plain = [answers(world, gamma) for world, gamma in WORLDS]
    assert not asked
    monkeypatch.setenv("MAZEPUP_FAST", "1")
    for (world, gamma), expected in zip(WORLDS, plain, strict=True):
        assert answers(world, gamma) == expected
    assert finished == asked
    assert set(finished) == set(loops.ENTRIES)
