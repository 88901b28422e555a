"""Checks on how a trained rover drives, in ten tests with exploring off."""

from math import inf

from mazepup.basics.errors import BadValueError
from mazepup.basics.words import count, number
from mazepup.basics.world_info import info_of
from mazepup.course.checks import Found, Trial, check
from mazepup.training.results.testing import Test

TESTS = 10


def _rover(trial: Trial) -> None:
    if not info_of(trial.world).rover:
        raise BadValueError('This check is for a rover. Use a world such as "laps".')


def _test(trial: Trial) -> Test:
    _rover(trial)
    key = (_test, trial.agent)
    if key not in trial.rig.worked_out:
        trial.rig.worked_out[key] = trial.agent.test(TESTS)
    test: Test = trial.rig.worked_out[key]
    return test


@check(float)
def clean_runs(trial: Trial) -> Found:
    """How many of ten tests it passes."""
    stopped_by = _test(trial).stopped_by
    words = f"It passed {stopped_by['goal']} of {TESTS} tests."
    for ending, how in (("hazard", "went wrong"), ("step limit", "ran out of time")):
        words += f" It {how} in {stopped_by[ending]}." * bool(stopped_by[ending])
    return Found(stopped_by["goal"], words)


@check(float)
def drive_time(trial: Trial) -> Found:
    """The mean time, in seconds, of the tests that it passes."""
    from mazepup.worlds.rover.body import STEP

    steps = [row.steps for row in _test(trial).history if row.finished]
    seconds = STEP * sum(steps) / len(steps) if steps else inf
    return Found(seconds, f"It takes {number(seconds, 1)} seconds." if steps else clean_runs(trial).words)


@check(bool)
def spins(trial: Trial) -> Found:
    """Whether it spends most of its route spinning on the spot."""
    _rover(trial)
    actions = trial.route.actions
    spun = sum(action.startswith("spin") for action in actions)
    return Found(2 * spun > len(actions), f"It spins on the spot for {spun} of its {count(len(actions), 'step')}.")


@check(float, luck=False)
def sensed_states(trial: Trial) -> Found:
    """How many states its senses can tell apart."""
    _rover(trial)
    states = trial.world.sensing.how_many()
    return Found(states, f"Its table could need {count(states, 'row')}.")
