"""Checks on how an agent's training went, and on what is in its table."""

from math import inf

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase, plural
from mazepup.basics.words import number
from mazepup.basics.world_info import info_of
from mazepup.course.checks import Found, Trial, check, fits
from mazepup.course.checks.exact import best_steps
from mazepup.course.setups import PROGRAMS, Rig
from mazepup.learning.codes import GIVING_UP, STEP_LIMIT
from mazepup.learning.model import model_of
from mazepup.training.diagnosis import CAUSES
from mazepup.training.results.solution import solve

LATE = 10  # How many of the last episodes count as late.


@check(float)
def arrivals(trial: Trial) -> Found:
    """How many of its episodes reached a goal."""
    history = trial.agent.history
    if not history:
        return Found(0, phrase("It has not reached the goal yet."))
    words = plural(
        "It reached the goal in {arrivals:,} of its {n} episode.",
        "It reached the goal in {arrivals:,} of its {n} episodes.",
        len(history),
        arrivals=history.arrivals(),
    )
    return Found(history.arrivals(), words)


@check(float)
def big_arrivals(trial: Trial) -> Found:
    """How many of its episodes ended at the biggest treat of a maze in which nothing slips."""
    exits = trial.world.exits if info_of(trial.world).maze else {}
    model, biggest = model_of(trial.world), max(exits, key=exits.__getitem__, default=None)
    times = sum(
        trial.agent.learner.tries(state).get(action, 0)
        for at, state in enumerate(model.states)
        for place, action in enumerate(model.actions[at])
        if all(model.landing(outcome) == biggest for outcome in model.outcomes(at, place))
    )
    return Found(times, plural("It reached the big treat {n} time.", "It reached the big treat {n} times.", times))


@check(float)
def cut_offs(trial: Trial) -> Found:
    """How many of its episodes were stopped by the step limit."""
    times = trial.agent.history.endings.count(STEP_LIMIT)
    return Found(times, plural("It ran out of steps in {n} episode.", "It ran out of steps in {n} episodes.", times))


@check(float)
def give_ups(trial: Trial) -> Found:
    """How many of its episodes were stopped by the rule for giving up."""
    times = trial.agent.history.endings.count(GIVING_UP)
    return Found(times, plural("It gave up in {n} episode.", "It gave up in {n} episodes.", times))


@check(float)
def training_steps(trial: Trial) -> Found:
    """How many steps it trained for."""
    steps = trial.agent.steps
    return Found(steps, plural("Its training took {n} step.", "Its training took {n} steps.", steps))


@check(float)
def effort(trial: Trial) -> Found:
    """The steps that it trained for, divided by those of the exact answer's route."""
    return Found(trial.agent.steps / max(1, best_steps(trial.rig)), training_steps(trial).words)


@check(float)
def late_steps(trial: Trial) -> Found:
    """The mean length of its last ten episodes of training."""
    late = trial.agent.history.steps[-LATE:]
    if not late:
        return Found(inf, phrase("It has not trained."))
    mean = sum(late) / len(late)
    if len(late) == 1:
        return Found(mean, plural("It took {n} step.", "It took {n} steps.", mean))
    words = plural("Its last episodes took {n} step on average.", "Its last episodes took {n} steps on average.", mean)
    return Found(mean, words)


@check(bool)
def blank_table(trial: Trial) -> Found:
    """Whether every value is still as it began."""
    is_blank = trial.agent.learner.is_blank()
    return Found(is_blank, phrase("No value has changed.") if is_blank else phrase("Some values have changed."))


@check(float)
def last_value(trial: Trial) -> Found:
    """The value that its last update gave."""
    step = trial.agent.last_step
    if step is None:
        return Found(None, phrase("It has not taken a step."))
    old, new = number(step.old), number(step.new)
    return Found(
        step.new, phrase("The number for {action} went from {old} to {new}.", action=step.action, old=old, new=new)
    )


@check(float)
def value_error(trial: Trial) -> Found:
    """How far its best value for the start is from the exact one."""
    agent = trial.agent
    mine, exact = max(agent.table[trial.route.states[0]].values(), default=0), solve(trial.world, agent.gamma).value
    words = phrase(
        "Its value for the start is {mine}. The exact one is {exact}.", mine=number(mine), exact=number(exact)
    )
    return Found(abs(mine - exact), words)


@check(float, luck=False)
def pups_passed(trial: Trial) -> Found:
    """How many of the check's pups passed. The judge fills this in, once it has trained them all."""
    raise BadValueError(phrase("pups_passed can only be used in the when of a wrong answer."))


@check(str)
def fixed_by(trial: Trial) -> Found:
    """The first control that is enough by itself: with its value from the right answer, this same pup passes."""
    task, answer = trial.rig.task, trial.rig.changes
    for name in task.controls:
        if name in task.right and name not in PROGRAMS and not fits(answer.get(name), task.right[name]):
            rig = Rig(task, {**answer, name: task.right[name]})
            if not Trial(rig, rig.trained(trial.agent.seed or 1)).miss(task.levels[0].check):
                return Found(name, phrase("Changing {control} would be enough.", control=name))
    return Found(None, phrase("No one change would be enough."))


@check(tuple(CAUSES))
def cause(trial: Trial) -> Found:
    """What `agent.diagnose()` finds."""
    diagnosis = trial.agent.diagnose()
    return Found(diagnosis.cause, diagnosis.headline)
