"""Checks on the answer itself and on the world that it makes. The exact solver settles these, with no luck."""

from itertools import combinations
from math import inf
from typing import Any

from mazepup.basics.messages import phrase, plural
from mazepup.basics.words import number, sentences
from mazepup.basics.world_info import info_of
from mazepup.course.answers import squares_changed, starting_answer, value_in
from mazepup.course.checks import Found, Trial, check, fits
from mazepup.course.checks.rewards import MOST_GAMMA, best_endings
from mazepup.course.format.shapes import Setup
from mazepup.course.setups import Rig
from mazepup.learning.model import Model, model_of
from mazepup.learning.solver.best import best_of
from mazepup.learning.solver.policies import chance_of_goal, policy_of
from mazepup.learning.solver.referee import value_referee
from mazepup.learning.solver.survey import survey_of
from mazepup.training.results.solution import solve


def meant_model(rig: Rig) -> Model:
    """The pupil's world, with the rewards of the right answer. So no reward that they set can move a medal."""
    if meant_model not in rig.worked_out:
        task = rig.task
        places = {name: value for name, value in rig.changes.items() if not name.endswith("reward")}
        rewards = {name: value for name, value in task.right.items() if name.endswith("_reward")}
        rig.worked_out[meant_model] = model_of(Rig(task, places | rewards).world)
    model: Model = rig.worked_out[meant_model]
    return model


def best_steps(rig: Rig) -> int:
    """How many steps the exact answer takes, on average."""
    steps = best_of(meant_model(rig), 1.0).steps
    return round(steps) if steps < inf else survey_of(meant_model(rig)).shortest or 0


def best_chance(rig: Rig) -> float:
    """The exact answer's chance of reaching a goal."""
    model = meant_model(rig)
    return chance_of_goal(survey_of(model), policy_of(value_referee(model, 1.0).best)) if model.chancy else 1.0


@check(float, luck=False)
def fewest_steps(trial: Trial) -> Found:
    """The fewest steps from the start to a goal."""
    fewest = survey_of(model_of(trial.world)).shortest
    if fewest is None:
        return Found(inf, phrase("There is no route to the goal."))
    return Found(fewest, plural("The shortest route takes {n} step.", "The shortest route takes {n} steps.", fewest))


@check(bool, luck=False)
def has_route(trial: Trial) -> Found:
    """Whether a goal can be reached at all."""
    fewest = trial.measure("fewest_steps")
    return Found(fewest.value < inf, fewest.words)


@check(float, luck=False)
def exact_value(trial: Trial) -> Found:
    """The best total reward that can be had, on average."""
    value = best_of(model_of(trial.world), 1.0).value
    if abs(value) == inf:
        return Found(value, phrase("This world has no best total, as an episode may never end."))
    return Found(value, phrase("The best total reward in this world is {total}.", total=number(value)))


@check(float, luck=False)
def states(trial: Trial) -> Found:
    """How many states can be reached, leaving out the endings."""
    reached = len(model_of(trial.world).states)
    return Found(reached, plural("The agent can act in {n} state.", "The agent can act in {n} states.", reached))


@check(float, luck=False)
def changes(trial: Trial) -> Found:
    """How many controls are not where they started."""
    start = starting_answer(trial.rig.task)
    changed = sum(not fits(value_in(trial.rig, name), value) for name, value in start.items())
    return Found(changed, plural("You changed {n} setting.", "You changed {n} settings.", changed))


@check(float, luck=False)
def painted(trial: Trial) -> Found:
    """How many squares of the maze have been changed."""
    if "squares" not in trial.rig.setup:
        return Found(0, phrase("You changed no squares."))
    changed = len(squares_changed(Rig(trial.rig.task, {}).world, trial.world))
    return Found(changed, plural("You changed {n} square.", "You changed {n} squares.", changed))


@check(float, luck=False)
def move_count(trial: Trial) -> Found:
    """How many moves the pup has."""
    moves = len(info_of(trial.world).moves)
    return Found(moves, plural("The pup has {n} move.", "The pup has {n} moves.", moves))


@check(float, luck=False)
def goal_row(trial: Trial) -> Found:
    """The row that a maze's goal is in."""
    if (goal := info_of(trial.world).goal) is None:
        return Found(None, phrase("This world has no one goal."))
    return Found(goal[0], phrase("The treat is in row {row}.", row=goal[0]))


def _asks_for_shortest(world: Any, gamma: float) -> bool:
    """Whether every route that scores best reaches a goal, and the exact answer takes a shortest one."""
    model = model_of(world)
    if {way for way, _ in best_endings(model, gamma)} != {"goal"}:
        return False
    return solve(world, min(gamma, MOST_GAMMA)).route().steps == survey_of(model).shortest


def _fewest_fixes(rig: Rig, sound: Setup, gamma: float) -> float:
    """The fewest rewards to put back to their `sound` values, so that they ask for a shortest route."""
    changed = [name for name in sound if name.endswith("_reward") and value_in(rig, name) != sound[name]]
    for size in range(0 if survey_of(model_of(rig.world)).shortest is None else len(changed) + 1):
        for names in combinations(changed, size):
            if _asks_for_shortest(Rig(rig.task, {**rig.changes, **{name: sound[name] for name in names}}).world, gamma):
                return size
    return inf


@check(float, luck=False)
def faults(trial: Trial) -> Found:
    """How many rewards must go back to where they started, before they ask for a shortest route."""
    fixes = _fewest_fixes(trial.rig, starting_answer(trial.rig.task), trial.agent.gamma)
    if fixes == inf:
        return Found(inf, phrase("Putting the rewards back would not fix this trap."))
    if not fixes:
        return Found(0, phrase("Your trap has no faults yet."))
    words = plural(
        "Your partner could fix this trap by changing {n} reward.",
        "Your partner could fix this trap by changing {n} rewards.",
        fixes,
    )
    return Found(fixes, words)


@check(float, luck=False)
def spare_changes(trial: Trial) -> Found:
    """How many more controls were changed than the solver needs, to fix the starter with the right answer."""
    task, made = trial.rig.task, trial.measure("changes")
    fixes = _fewest_fixes(Rig(task, {}), task.right, trial.agent.gamma)
    needed = plural("The solver needs {n} change.", "The solver needs {n} changes.", fixes) if fixes < inf else ""
    return Found(made.value - fixes, sentences(made.words, needed))
