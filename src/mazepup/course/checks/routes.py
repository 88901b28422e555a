"""Checks on the route that a trained agent takes, with exploring off."""

from math import inf

from mazepup.basics.messages import phrase
from mazepup.basics.words import count
from mazepup.course.checks import Found, Trial, check
from mazepup.course.checks.exact import best_chance, best_steps
from mazepup.training.compare.batches import score
from mazepup.training.endings import ENDED
from mazepup.training.results.route import Route
from mazepup.training.verdict import has_learnt


def told(route: Route) -> str:
    """Say how a route went. Its reward is left out, because a pupil may have set the rewards."""
    if not route.steps and not route.finished:
        return "It cannot move at all."
    return route.ending(phrase("Its route"))


@check(bool)
def finishes(trial: Trial) -> Found:
    """Whether the route reaches a goal."""
    return Found(trial.route.finished, told(trial.route))


@check(tuple(ENDED))
def stopped_by(trial: Trial) -> Found:
    """How the route ends."""
    return Found(trial.route.stopped_by, told(trial.route))


@check(list)
def ends_at(trial: Trial) -> Found:
    """The square of the goal that it reaches."""
    route = trial.route
    if not route.finished or not route.cells():
        return Found(None, told(route))
    row, column = route.cells()[-1]
    return Found([row, column], f"It goes to the treat at row {row}, column {column}.")


@check(float)
def steps(trial: Trial) -> Found:
    """How many steps it takes to reach a goal."""
    return Found(trial.route.steps if trial.route.finished else inf, told(trial.route))


@check(bool)
def shortest(trial: Trial) -> Found:
    """Whether no route to a goal is shorter."""
    route, fewest = trial.route, trial.measure("fewest_steps").value
    more = f" It can be done in {fewest}." * (route.finished and route.steps > fewest)
    return Found(route.finished and route.steps == fewest, told(route) + more)


@check(float)
def detour(trial: Trial) -> Found:
    """Its steps, divided by those of the exact answer's route."""
    route, best = trial.route, best_steps(trial.rig)
    more = f" The best route takes {best}." * (route.finished and route.steps != best)
    return Found(route.steps / max(1, best) if route.finished else inf, told(route) + more)


@check(bool)
def learnt(trial: Trial) -> Found:
    """Whether the referee passes it, for the rewards that it was given."""
    good = has_learnt(trial.agent)
    return Found(good, told(trial.route) + " It could do better." * (trial.route.finished and not good))


@check(float)
def safety(trial: Trial) -> Found:
    """Its chance of reaching a goal, divided by the exact answer's."""
    mine, best = score(trial.agent).finished, best_chance(trial.rig)
    return Found(mine / (best or 1), f"It gets to the goal {mine:.0%} of the time. The best is {best:.0%}.")


def _steps_onto(trial: Trial, *kinds: str) -> int:
    scene = trial.world.scene(trial.route.states[0]) if trial.route.cells() else None
    return sum(scene.rows[row][column] in kinds for row, column in trial.route.cells()[1:]) if scene else 0


@check(float)
def lit_steps(trial: Trial) -> Found:
    """How many of its steps land in light, dim or bright."""
    lit = _steps_onto(trial, "-", "=")
    return Found(lit, f"Its route has {count(lit, 'step')} in the light.")


@check(float)
def bright_steps(trial: Trial) -> Found:
    """How many of its steps land in bright light."""
    lit = _steps_onto(trial, "=")
    return Found(lit, f"Its route has {count(lit, 'step')} in the bright light.")
