"""Checks on how a trained rover drives, in ten tests with exploring off."""

from math import ceil, inf

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase, plural
from mazepup.basics.words import sentences
from mazepup.basics.world_info import info_of
from mazepup.course.checks import CLOSE, Found, Trial, check
from mazepup.training.results.testing import Test

TESTS = 10


def _rover(trial: Trial) -> None:
    if not info_of(trial.world).rover:
        raise BadValueError(phrase('This check is for a rover. Use a world such as "laps".'))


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
    passed, wrong, late = stopped_by["goal"], stopped_by["hazard"], stopped_by["step limit"]
    words = sentences(
        phrase("It passed {passed} of {tests} tests.", passed=passed, tests=TESTS),
        phrase("It went wrong in {tests}.", tests=wrong) if wrong else "",
        phrase("It ran out of time in {tests}.", tests=late) if late else "",
    )
    return Found(passed, words)


@check(float)
def mishaps(trial: Trial) -> Found:
    """How many of ten tests end badly: in a crash, in the light or off the line."""
    return Found(_test(trial).stopped_by["hazard"], clean_runs(trial).words)


@check(float)
def drive_time(trial: Trial) -> Found:
    """The mean time, in seconds, of the tests that it passes."""
    from mazepup.worlds.rover.body import STEP

    steps = [row.steps for row in _test(trial).history if row.finished]
    if not steps:
        return Found(inf, clean_runs(trial).words)
    seconds = STEP * sum(steps) / len(steps)
    shown = ceil(10 * seconds - CLOSE) / 10  # Rounded up, so that a time which misses an aim never seems to meet it.
    return Found(seconds, plural("It takes {n} second.", "It takes {n} seconds.", shown))


@check(bool)
def spins(trial: Trial) -> Found:
    """Whether it spends most of its route spinning on the spot."""
    _rover(trial)
    actions = trial.route.actions
    spun = sum(action.startswith("spin") for action in actions)
    words = plural(
        "It spins on the spot for {spun} of its {n} step.",
        "It spins on the spot for {spun} of its {n} steps.",
        len(actions),
        spun=spun,
    )
    return Found(2 * spun > len(actions), words)


@check(float, luck=False)
def sensed_states(trial: Trial) -> Found:
    """How many states its senses can tell apart."""
    _rover(trial)
    states = trial.world.sensing.how_many()
    return Found(states, plural("Its table could need {n} row.", "Its table could need {n} rows.", states))


@check(float)
def rare_states(trial: Trial) -> Found:
    """The share of those states in which it has acted once, or never."""
    learner = trial.agent.learner
    known = sum(sum(learner.tries(state).values()) > 1 for state in trial.agent.table)
    words = plural("It has met {n} state more than once.", "It has met {n} states more than once.", known)
    return Found(1 - known / trial.measure("sensed_states").value, words)
