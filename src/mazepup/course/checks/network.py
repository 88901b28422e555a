"""Checks for Blocked or moving, and for Table or network.

While the rover drives by itself, no sentence has a number that changes, so that a screen reader is not flooded.
"""

from mazepup.basics.messages import phrase, plural
from mazepup.course.activities.network.driven import Driven
from mazepup.course.activities.network.results import RAYS, Results
from mazepup.course.checks import Found, check
from mazepup.worlds.rover.blocked_or_moving import BLOCKED, GOOD_LEVEL, LEVEL_STEPS, MOTIONS, MOVING, STATES, move

FULL_TURN = 360
SLIPS = ("none", "blank", "not a number", "input", "weight", "added", "output", "no pick", "largest")  # verbatim


def _either(value: bool, if_so: str, if_not: str) -> Found:
    return Found(value, if_so if value else if_not)


def _repeats_of(driven: Driven, action: str) -> int:
    last = driven.rover.last
    return driven.rover.repeats if last and last[0] == action else 0


@check(bool, of=Driven)
def self_driving(driven: Driven) -> Found:
    """Whether Self-drive is on."""
    return _either(driven.is_driving, phrase("Self-drive is on."), phrase("Self-drive is off."))


@check(bool, of=Driven)
def learning_on(driven: Driven) -> Found:
    """Whether Learning is on."""
    return _either(driven.rover.learning, phrase("Learning is on."), phrase("Learning is off."))


@check(bool, of=Driven)
def exploring_on(driven: Driven) -> Found:
    """Whether Exploring is on."""
    return _either(driven.rover.exploring, phrase("Exploring is on."), phrase("Exploring is off."))


@check(bool, of=Driven)
def has_explored(driven: Driven) -> Found:
    """Whether it has learnt from a step that was picked at random."""
    return _either(
        driven.rover.has_explored,
        phrase("It has learnt from trying an action at random."),
        phrase("It has not yet learnt from trying an action at random."),
    )


@check(float, of=Driven)
def steps_driven(driven: Driven) -> Found:
    """How many steps this rover has taken."""
    steps = driven.rover.drive.level.steps
    if driven.is_driving:
        return Found(steps, phrase("It is driving. Keep watching."))
    words = plural("It has taken {n} step.", "It has taken {n} steps.", steps)
    return Found(steps, words if steps else phrase("It has not taken a step yet."))


@check(bool, of=Driven)
def at_level_50(driven: Driven) -> Found:
    """Whether the level counts yet, and is 50 or more now."""
    level = driven.rover.drive.level
    if level.steps < LEVEL_STEPS:
        return Found(False, phrase("The level counts from step {step}.", step=LEVEL_STEPS))
    return _either(
        level.value >= GOOD_LEVEL,
        phrase("The level is {level} or more.", level=GOOD_LEVEL),
        phrase("The level is below {level}.", level=GOOD_LEVEL),
    )


@check(bool, of=Driven)
def reached_level_50(driven: Driven) -> Found:
    """Whether that has ever been so."""
    if driven.rover.drive.level.reached_at:
        return Found(True, phrase("It has reached level {level}.", level=GOOD_LEVEL))
    return at_level_50(driven)


@check(bool, of=Driven)
def backs_out(driven: Driven) -> Found:
    """Whether the largest output for "blocked" is a move backwards."""
    words = phrase("When it is blocked, the largest output is {action}.", action=driven.rover.best(BLOCKED))
    return Found(driven.rover.backs_out, words)


@check(("forward", "turn", "back"), of=Driven)
def when_moving(driven: Driven) -> Found:
    """The kind of action whose output is largest for "moving"."""
    action = driven.rover.best(MOVING)
    kind = "back" if MOTIONS[action].drive < 0 else "turn" if MOTIONS[action].turn_before else "forward"
    return Found(kind, phrase("When it is moving, the largest output is {action}.", action=action))


@check(bool, of=Driven)
def is_wedged(driven: Driven) -> Found:
    """Whether it is blocked, and the action with the largest output would be blocked too."""
    drive = driven.rover.drive
    wedged = drive.state == BLOCKED and move(drive.pose, MOTIONS[driven.rover.best(BLOCKED)]) is None
    return _either(wedged, phrase("It is stuck at a wall."), phrase("It is not stuck."))


@check(bool, of=Driven)
def was_blocked(driven: Driven) -> Found:
    """Whether it has ever been blocked."""
    return _either(driven.rover.was_blocked, phrase("It has hit a wall."), phrase("It has not hit a wall yet."))


@check(float, of=Driven)
def blocked_in_a_row(driven: Driven) -> Found:
    """How many of its latest steps were blocked."""
    return Found(driven.rover.pushes, phrase("It is blocked.") if driven.rover.pushes else phrase("It is not blocked."))


@check(float, of=Driven)
def forward_in_a_row(driven: Driven) -> Found:
    """How many of its latest steps went straight ahead."""
    steps = _repeats_of(driven, "forward")
    if driven.rover.pushes:
        return Found(steps, phrase("It is blocked."))
    words = plural("It has gone forward {n} time in a row.", "It has gone forward {n} times in a row.", steps)
    return Found(steps, words if steps else phrase("It is free to move."))


@check(bool, of=Driven)
def went_round(driven: Driven) -> Found:
    """Whether its latest steps were all the turn that it would take next, and made a whole circle."""
    action = driven.rover.best(MOVING)
    turned = abs(MOTIONS[action].turn_before) * _repeats_of(driven, action)
    return _either(
        turned >= FULL_TURN,
        phrase("It has driven a whole circle."),
        phrase("Its last steps are not a whole circle yet."),
    )


@check(("none", *STATES), of=Driven)
def edited_from(driven: Driven) -> Found:
    """The input whose weight was last set by hand."""
    if state := driven.rover.edited_from:
        return Found(state, phrase("The last weight that you set comes from {input}.", input=state))
    return Found("none", phrase("You have not set a weight yet."))


@check(float, of=Driven)
def states_summed(driven: Driven) -> Found:
    """For how many of the two states the sums have been got right, with these weights."""
    solved = driven.sums.solved
    if len(solved) == 1:
        return Found(1, phrase("You have done the sums for {state}. One state is left.", state=solved[0]))
    if solved:
        return Found(len(solved), phrase("You have done the sums for both states."))
    return Found(0, phrase("There are two states to work out: moving and blocked."))


@check(SLIPS, of=Driven)
def sum_slip(driven: Driven) -> Found:
    """The first fault in sums that have just been checked."""
    marks = driven.sums.marks
    return Found(marks.slip, marks.words()) if marks and marks.slip else Found("none", phrase("No slip is marked."))


@check(float, of=Results)
def kinds_of_ray(results: Results) -> Found:
    """How many kinds of ray have a result."""
    tried = [phrase(RAYS[rays]) for rays in results.latest]
    if len(tried) == 1:
        return Found(1, phrase('You have a result for "{rays}". One kind of ray is left.', rays=tried[0]))
    return Found(len(tried), phrase("Both kinds of ray have a result.") if tried else phrase("There is no result yet."))


@check(float, of=Results)
def contests(results: Results) -> Found:
    """How many results there are."""
    return Found(len(results.every), plural("There is {n} result.", "There are {n} results.", len(results.every)))
