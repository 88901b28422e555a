"""The guided check and calibration, as jobs. The lab and the command line put the same questions."""

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import listing, number, quoted, sentences
from mazepup.robots.calibration import LARGEST_SQUARE, SMALLEST_SQUARE
from mazepup.robots.jobs.job import Job, Pause
from mazepup.robots.jobs.moves import distance_ahead, forward, turn
from mazepup.robots.links.protocol import HELLO, WATCHDOG_TEST, RobotError
from mazepup.robots.robot import Robot

TEST_DISTANCE = 50  # Centimetres.
MIRRORED = deferred(
    "Its motors must face opposite ways, one on each side, with both wheels on the floor. Then check it again."
)


def greet() -> Job[None]:
    """Connect, and move nothing."""
    yield HELLO


def check(robot: Robot) -> Job[str]:
    """Find out which way it goes, see that it stops by itself, and look for its sensor. Gives the result in words."""
    robot.pick_up()
    yield Pause(phrase("Put the robot on the floor, with 70 cm clear all round it. It will drive a little way."))
    yield from forward(robot, 100)
    went = yield from _choice(
        phrase("Which way did it go?"), deferred("forward"), deferred("back"), deferred("neither")
    )
    if went == "neither":
        raise RobotError(phrase(MIRRORED))
    if went == "back":
        robot.calibration = robot.calibration._replace(forward=-robot.calibration.forward)

    yield from turn(robot, 90)
    question = phrase("Which way did it turn? Left is anticlockwise, seen from above.")
    if (yield from _choice(question, deferred("left"), deferred("right"))) != "left":
        robot.calibration = robot.calibration._replace(turn=-robot.calibration.turn)

    yield Pause(
        phrase("Next it will spin, and this computer will go quiet. The robot should stop by itself within a second.")
    )
    try:
        yield WATCHDOG_TEST
    except RobotError as error:
        if error.cause != "WATCHDOG":
            raise
    else:
        raise RobotError(
            phrase("The robot did not stop by itself, so it is not safe to use. Put mazepup's own program on it.")
        )

    room = yield from distance_ahead()
    sensor = (
        phrase("It has no distance sensor, which a hunt does not need.")
        if room is None
        else phrase("Its sensor reads {distance} mm.", distance=room)
    )
    return sentences(phrase("The robot drives, turns and stops by itself."), sensor)


def calibrate(robot: Robot) -> Job[str]:
    """Measure the grid, a straight line and a full turn. Nothing changes unless every question is answered."""
    robot.pick_up()
    old = robot.calibration
    side = yield from _amount(
        phrase("How long is the side of one square of your grid?"),
        "cm",
        old.square / 10,
        SMALLEST_SQUARE / 10,
        LARGEST_SQUARE / 10,
    )
    yield Pause(
        phrase("Mark the floor beside one wheel. The robot will drive about {distance} cm.", distance=TEST_DISTANCE)
    )
    yield from forward(robot, TEST_DISTANCE * 10)
    went = yield from _amount(
        phrase("How far did it really go?"), "cm", TEST_DISTANCE, TEST_DISTANCE / 2, TEST_DISTANCE * 2
    )
    yield Pause(phrase("Line the robot up with an edge. It will turn round once."))
    yield from turn(robot, 360)
    turned = yield from _amount(
        phrase("How far did it really turn? A full turn is 360."), phrase("degrees"), 360, 180, 720
    )
    scales = {"forward": round(old.forward * TEST_DISTANCE / went, 4), "turn": round(old.turn * 360 / turned, 4)}
    robot.calibration = old._replace(square=round(side * 10, 1), **scales).checked()
    return phrase(
        "It is calibrated for squares of {side} cm. If it still drifts, calibrate it again.", side=number(side)
    )


def _choice(question: str, *keys: str) -> Job[str]:
    """Offer each key in the person's language, and give the key of the one that they choose."""
    words, choices = question, tuple(map(phrase, keys))
    key_of = {choice.lower(): key for choice, key in zip(choices, keys, strict=True)}
    while True:
        answer: str = (yield Pause(words, choices, usual=choices[0])).strip().lower()
        if answer in key_of:
            return key_of[answer]
        words = sentences(question, phrase("Answer {choices}.", choices=listing(choices, "or")))


def _amount(question: str, unit: str, usual: float, low: float, high: float) -> Job[float]:
    words = question
    while True:
        answer = yield Pause(words, unit=unit, usual=number(usual))
        try:
            return read_amount(answer, unit, low, high)
        except BadValueError as error:
            words = sentences(str(error), question)


def read_amount(answer: str, unit: str, low: float, high: float) -> float:
    """Read a measurement. None of them reaches a thousand, so a comma can only be a decimal point.

    >>> read_amount(" 48,5 CM", "cm", 25, 100)
    48.5
    """
    try:
        amount = float(answer.lower().strip().removesuffix(unit.lower()).replace(",", ".").rstrip("°"))
    except ValueError:
        raise BadValueError(phrase("{answer} is not a number of {unit}.", answer=quoted(answer), unit=unit)) from None
    if not low <= amount <= high:
        raise BadValueError(
            phrase("That should be from {low} to {high} {unit}.", low=number(low), high=number(high), unit=unit)
        )
    return amount
