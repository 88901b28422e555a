"""Checks on how an agent's training went, and on what is in its table."""

from math import inf

from mazepup.basics.words import count, number
from mazepup.course.checks import Found, Trial, check
from mazepup.course.checks.exact import best_steps
from mazepup.training.diagnosis import CAUSES
from mazepup.training.results.solution import solve

LATE = 10  # How many of the last episodes count as late.


@check(float)
def arrivals(trial: Trial) -> Found:
    """How many of its episodes reached a goal."""
    history = trial.agent.history
    words = f"{history.arrivals():,} of its {count(len(history), 'episode')} reached the goal."
    return Found(history.arrivals(), words if history else "It has not reached the goal yet.")


@check(float)
def training_steps(trial: Trial) -> Found:
    """How many steps it trained for."""
    return Found(trial.agent.steps, f"Its training took {count(trial.agent.steps, 'step')}.")


@check(float)
def effort(trial: Trial) -> Found:
    """The steps that it trained for, divided by those of the exact answer's route."""
    return Found(trial.agent.steps / max(1, best_steps(trial.rig)), training_steps(trial).words)


@check(float)
def late_steps(trial: Trial) -> Found:
    """The mean length of its last ten episodes of training."""
    late = trial.agent.history.steps[-LATE:]
    mean = sum(late) / len(late) if late else inf
    words = f"It took {number(mean, 0)} steps" if len(late) == 1 else f"Its last goes took about {mean:.0f} steps each"
    return Found(mean, f"{words}." if late else "It has not trained.")


@check(float)
def last_value(trial: Trial) -> Found:
    """The value that its last update gave."""
    step = trial.agent.last_step
    if step is None:
        return Found(None, "It has not taken a step.")
    return Found(step.new, f"The number for {step.action} went from {number(step.old)} to {number(step.new)}.")


@check(float)
def value_error(trial: Trial) -> Found:
    """How far its best value for the start is from the exact one."""
    agent = trial.agent
    mine, exact = max(agent.table[trial.route.states[0]].values(), default=0), solve(trial.world, agent.gamma).value
    return Found(abs(mine - exact), f"Its value for the start is {number(mine)}. The exact one is {number(exact)}.")


@check(tuple(CAUSES))
def cause(trial: Trial) -> Found:
    """What `agent.diagnose()` finds."""
    diagnosis = trial.agent.diagnose()
    return Found(diagnosis.cause, diagnosis.headline)
