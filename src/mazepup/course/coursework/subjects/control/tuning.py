"""Finding settings with which Q-learning earns full marks, in a world that lists its outcomes."""

from collections.abc import Mapping
from itertools import product
from math import inf, isfinite
from typing import Any

from mazepup.basics.errors import BadValueError
from mazepup.course.coursework.kit.rules import World
from mazepup.course.coursework.subjects.control.policies import score_policy
from mazepup.course.coursework.subjects.control.work import Work
from mazepup.course.coursework.subjects.control.worth import Standard, has_goal
from mazepup.course.coursework.subjects.marker import Passes, Score
from mazepup.course.coursework.subjects.worlds import world_of
from mazepup.learning.model import model_of
from mazepup.learning.solver.best import best_of
from mazepup.training.agent import Agent
from mazepup.training.trainer import Training

RATES, EXPLORES = (0.5, 0.2, 0.1, 0.05, 0.02, 0.01, 0.005, 0.002), (0.1, 0.3, 0.6)
EPISODES = (250, 500, 1000, 2000, 4000, 8000, 15_000, 30_000, 60_000, 100_000)
# Settings must pass on every seed. On the first few, they get half the episodes and only a share of the error.
SEEDS, STRICT_SEEDS, MARGIN = 100, 10, 0.75
ALL_STEPS = 400_000_000  # Then the search makes do with the best so far.
MOST_STEPS = 1_500_000  # A student's own Python takes some seconds over twice this.


def usual_gamma(world: World) -> float:
    """High enough for a far goal to count. Where play never ends, a lower one lets values settle sooner."""
    if has_goal(world):
        return next((gamma for gamma in (0.99, 0.999) if Standard(world, gamma).best.arrives), 0.99)
    return 0.99 if best_of(model_of(world_of(world)), 0.99).steps < inf else 0.9


def standard_for(world: World, gamma: float) -> Standard:
    """What results are measured against, if the world has an answer at this gamma."""
    if not isfinite(best_of(model_of(world_of(world)), gamma).value):
        raise BadValueError("In this world the rewards can go on for ever, so learn needs a gamma below 1.")
    return Standard(world, gamma)


def trained(standard: Standard, settings: Mapping[str, Any], passes: Passes) -> tuple[list[Score], int]:
    """The scores of the library's Q-learning, which is the model solution made quick, and the steps that it took."""
    world, given = standard.world, {name: settings[name] for name in ("learning_rate", "gamma", "explore", "seed")}
    agent = Agent(world, method="q-learning", start_value=0, step_limit=world.step_limit, **given)
    Training(agent, settings["episodes"]).finish()
    table = {state: dict(agent.table[state]) for state in world.rules.states()}
    work = Work(settings, table, agent.history, [], {0: 0.0, 1: 0.0})
    return score_policy(work, standard, passes), agent.history.total_steps


def usual_settings(world: World, given: Mapping[str, Any], passes: Passes) -> dict[str, Any]:
    """Fill in what was left out. It takes the shortest run that always earns full marks, with room to spare."""
    gamma = given["gamma"] if "gamma" in given else usual_gamma(world)
    standard, strict = standard_for(world, gamma), {**passes, "value_error": MARGIN * passes["value_error"]}
    rates = RATES if standard.best.model.chancy else RATES[:1]
    choices: dict[str, Any] = {"episodes": EPISODES, "learning_rate": rates, "gamma": [gamma], "explore": EXPLORES}
    choices |= {name: [value] for name, value in given.items()}
    candidates = [dict(zip(choices, values, strict=True)) for values in product(*choices.values())]
    nearest, too_long, spent = (-1.0, candidates[0]), set[tuple[float, float]](), 0
    for settings in candidates if len(candidates) > 1 else ():
        if (kind := (settings["learning_rate"], settings["explore"])) in too_long or spent > ALL_STEPS:
            continue
        longer = settings if "episodes" in given else settings | {"episodes": 2 * settings["episodes"]}
        for seed in range(SEEDS):
            tried, asked = (settings, strict) if seed < STRICT_SEEDS else (longer, passes)
            scores, steps = trained(standard, tried | {"seed": 100 + seed}, asked)
            share, spent = sum(min(1, score.share) for score in scores) / len(scores), spent + steps
            too_long |= {kind} if not seed and 2 * steps > MOST_STEPS else set()
            if share < 1:
                break
        nearest = max(nearest, (seed + share, longer), key=lambda found: found[0])
        if nearest[0] == SEEDS:
            break
    return nearest[1]
