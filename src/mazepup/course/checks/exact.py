"""Checks on the answer itself and on the world that it makes. The exact solver settles these, with no luck."""

from itertools import combinations
from math import inf

from mazepup.basics.words import count, number
from mazepup.basics.world_info import info_of
from mazepup.course.answers import squares_changed, starting_answer, value_in
from mazepup.course.checks import Found, Trial, check, fits
from mazepup.course.format.shapes import Setup
from mazepup.course.setups import Rig
from mazepup.learning.method import Rule
from mazepup.learning.model import Model, model_of
from mazepup.learning.rules import q_update
from mazepup.learning.solver.best import best_of
from mazepup.learning.solver.policies import chance_of_goal, policy_of
from mazepup.learning.solver.referee import value_referee
from mazepup.learning.solver.survey import survey_of
from mazepup.training.diagnosis.of_rewards import loops_pay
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
        return Found(inf, "There is no route to the goal.")
    return Found(fewest, f"The shortest route takes {count(fewest, 'step')}.")


@check(bool, luck=False)
def has_route(trial: Trial) -> Found:
    """Whether a goal can be reached at all."""
    fewest = trial.measure("fewest_steps")
    return Found(fewest.value < inf, fewest.words)


@check(bool, luck=False)
def loop_pays(trial: Trial) -> Found:
    """Whether never finishing earns more in all than finishing does."""
    pays = loops_pay(model_of(trial.world))
    return Found(pays, "With these rewards, a loop can still beat the goal." if pays else "No loop pays.")


@check(float, luck=False)
def exact_value(trial: Trial) -> Found:
    """The best total reward that can be had, on average."""
    value = best_of(model_of(trial.world), 1.0).value
    told = f"The best total reward in this world is {number(value)}."
    return Found(value, told if abs(value) < inf else "This world has no best total, as a go may never end.")


@check(float, luck=False)
def states(trial: Trial) -> Found:
    """How many states can be reached, leaving out the endings."""
    reached = len(model_of(trial.world).states)
    return Found(reached, f"The agent can act in {count(reached, 'state')}.")


@check(float, luck=False)
def changes(trial: Trial) -> Found:
    """How many controls are not where they started."""
    start = starting_answer(trial.rig.task)
    changed = sum(not fits(value_in(trial.rig, name), value) for name, value in start.items())
    return Found(changed, f"You changed {count(changed, 'setting')}.")


@check(float, luck=False)
def painted(trial: Trial) -> Found:
    """How many squares of the maze have been changed."""
    if "squares" not in trial.rig.setup:
        return Found(0, "You changed no squares.")
    changed = len(squares_changed(Rig(trial.rig.task, {}).world, trial.world))
    return Found(changed, f"You changed {count(changed, 'square')}.")


@check(float, luck=False)
def move_count(trial: Trial) -> Found:
    """How many moves the pup has."""
    moves = len(info_of(trial.world).moves)
    return Found(moves, f"The pup has {count(moves, 'move')}.")


def _fewest_mends(rig: Rig, sound: Setup, gamma: float) -> float:
    """The fewest rewards to put back to their `sound` values, so that the exact answer takes a shortest route."""
    fewest = survey_of(model_of(rig.world)).shortest
    changed = [name for name in sound if name.endswith("_reward") and value_in(rig, name) != sound[name]]
    for size in range(0 if fewest is None else len(changed) + 1):
        for names in combinations(changed, size):
            world = Rig(rig.task, {**rig.changes, **{name: sound[name] for name in names}}).world
            route = solve(world, min(gamma, 0.9999)).route()
            if route.finished and route.steps == fewest:
                return size
    return inf


@check(float, luck=False)
def faults(trial: Trial) -> Found:
    """How many rewards must go back to where they started, before the exact answer takes a shortest route."""
    mends = _fewest_mends(trial.rig, starting_answer(trial.rig.task), trial.agent.gamma)
    if mends == inf:
        return Found(inf, "The solver cannot mend this by changing rewards, so your partner could not.")
    return Found(mends, f"The solver has to put back {count(int(mends), 'reward')} to mend it.")


@check(float, luck=False)
def spare_changes(trial: Trial) -> Found:
    """How many more controls were changed than the solver needs, to mend the starter with the right answer."""
    task, made = trial.rig.task, trial.measure("changes")
    mends = _fewest_mends(Rig(task, {}), task.right, trial.agent.gamma)
    return Found(made.value - mends, f"{made.words} The solver needs {number(mends)}.")


# Old value, reward, best next value, learning rate and gamma. No two are alike, so no two slips look alike.
SAMPLES = ((2.0, -1.0, 10.0, 0.25, 0.9), (-3.0, 5.0, 7.0, 0.6, 0.3), (0.5, 0.2, -4.0, 0.1, 1.0))
SLIPS: dict[str, Rule] = {
    "none": q_update,
    "never-changes": lambda old, reward, best, rate, gamma: old,
    "no-future": lambda old, reward, best, rate, gamma: old + rate * (reward - old),
    "no-gamma": lambda old, reward, best, rate, gamma: old + rate * (reward + best - old),
    "no-learning-rate": lambda old, reward, best, rate, gamma: reward + gamma * best,
    "piles-up": lambda old, reward, best, rate, gamma: old + rate * (reward + gamma * best),
    "bracket": lambda old, reward, best, rate, gamma: old + rate * reward + gamma * best - old,
}


@check((*SLIPS, "other"), luck=False)
def rule_slip(trial: Trial) -> Found:
    """Which well-known slip the update rule has: "none" if it is Q-learning's own."""
    rule = trial.agent.rule or q_update
    alike = (name for name, slip in SLIPS.items() if all(fits(rule(*sum_), slip(*sum_)) for sum_ in SAMPLES))
    given = ", ".join(map(number, SAMPLES[0]))
    words = f"Your rule({given}) gives {number(rule(*SAMPLES[0]))}. Q-learning gives {number(q_update(*SAMPLES[0]))}."
    return Found(next(alike, "other"), words)
