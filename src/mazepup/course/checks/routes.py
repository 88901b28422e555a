"""Checks on the route that a trained agent takes, with exploring off."""

from math import inf

from mazepup.basics.messages import phrase, plural
from mazepup.basics.words import percent, sentences
from mazepup.basics.world_info import info_of
from mazepup.course.checks import Found, Trial, check
from mazepup.course.checks.exact import best_chance, best_steps
from mazepup.learning.codes import HAZARD
from mazepup.learning.model import model_of
from mazepup.learning.solver.policies import worth_of
from mazepup.learning.solver.survey import survey_of
from mazepup.training.compare.batches import score
from mazepup.training.endings import ENDED
from mazepup.training.results.route import Route
from mazepup.training.verdict import Verdict, has_learnt


def told(route: Route) -> str:
    """Say how a route went. Its reward is left out, because a pupil may have set the rewards."""
    if not route.steps and not route.finished:
        return phrase("It cannot move at all.")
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
    return Found([row, column], phrase("It goes to the treat at row {row}, column {column}.", row=row, column=column))


@check(float)
def steps(trial: Trial) -> Found:
    """How many steps it takes to reach a goal."""
    return Found(trial.route.steps if trial.route.finished else inf, told(trial.route))


@check(bool)
def shortest(trial: Trial) -> Found:
    """Whether no route to a goal is shorter."""
    route, fewest = trial.route, trial.measure("fewest_steps").value
    more = phrase("It can be done in {steps}.", steps=fewest) if route.finished and route.steps > fewest else ""
    return Found(route.finished and route.steps == fewest, sentences(told(route), more))


@check(float)
def detour(trial: Trial) -> Found:
    """Its steps, divided by those of the exact answer's route."""
    route, best = trial.route, best_steps(trial.rig)
    more = phrase("The best route takes {steps}.", steps=best) if route.finished and route.steps != best else ""
    return Found(route.steps / max(1, best) if route.finished else inf, sentences(told(route), more))


@check(bool)
def visits_old_goal(trial: Trial) -> Found:
    """Whether its route goes to where the goal was before the world changed."""
    visits = info_of(trial.rig.first_world).goal in trial.route.cells()
    return Found(visits, phrase("It goes to the old place.") if visits else phrase("It does not go to the old place."))


@check(bool)
def learnt(trial: Trial) -> Found:
    """Whether the referee passes it, for the rewards that it was given."""
    good = has_learnt(trial.agent)
    more = phrase("It could do better.") if trial.route.finished and not good else ""
    return Found(good, sentences(told(trial.route), more))


@check(float)
def safety(trial: Trial) -> Found:
    """Its chance of reaching a goal, divided by the exact answer's."""
    mine, best = score(trial.agent).finished, best_chance(trial.rig)
    words = phrase(
        "It gets to the goal {mine} of the time. The best is {best}.", mine=percent(mine), best=percent(best)
    )
    return Found(mine / (best or 1), words)


@check(float)
def fall_chance(trial: Trial) -> Found:
    """Its chance of ending in a hazard, with no step limit."""
    model = model_of(trial.world)
    falls = survey_of(model).paying(ending == HAZARD for ending in model.flat.endings)
    chance = worth_of(falls, Verdict(trial.agent, model).policy, 1.0)
    return Found(chance, phrase("It falls in {share} of the time.", share=percent(chance)))


def _steps_onto(trial: Trial, *kinds: str) -> int:
    scene = trial.world.scene(trial.route.states[0]) if trial.route.cells() else None
    return sum(scene.rows[row][column] in kinds for row, column in trial.route.cells()[1:]) if scene else 0


@check(float)
def lit_steps(trial: Trial) -> Found:
    """How many of its steps land in light, dim or bright."""
    lit = _steps_onto(trial, "-", "=")
    return Found(lit, plural("Its route has {n} step in the light.", "Its route has {n} steps in the light.", lit))


@check(float)
def bright_steps(trial: Trial) -> Found:
    """How many of its steps land in bright light."""
    lit = _steps_onto(trial, "=")
    return Found(
        lit, plural("Its route has {n} step in the bright light.", "Its route has {n} steps in the bright light.", lit)
    )
