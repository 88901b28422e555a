"""A lesson file's answer for Blocked or moving, as the presses that a pupil would make."""

from collections.abc import Iterator, Mapping
from typing import Any

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_whole, check_word
from mazepup.course.activities.network.sums import BOXES
from mazepup.course.activities.tables import read_table
from mazepup.course.format.shapes import Setup
from mazepup.lab.screen import Event
from mazepup.lab.screens.network.session import DrivingSession
from mazepup.worlds.rover.blocked_or_moving import STATES

Press = tuple[str, Event]  # A handler, and what it is given.
NOTHING = {"on": (), "wire": {}, "weights": {}, "steer": (), "steps": 0, "sums": {}}  # In the order that they are done.
MOST_STEPS = 10_000


def presses(session: DrivingSession, answer: Setup) -> Iterator[Press]:
    """Make each press before asking for the next."""
    asked = read_table(answer, NOTHING)
    yield from (("flip", Event(name=name, checked=True)) for name in asked["on"])
    yield from (("wire", Event(action, state)) for state, action in asked["wire"].items())
    yield from (("set_weight", Event(str(weight), name)) for name, weight in asked["weights"].items())
    yield from (("steer", Event(str(action))) for action in asked["steer"])
    yield from [("single", Event())] * check_whole("steps", asked["steps"], 0, MOST_STEPS)
    read_table(asked["sums"], {state: {} for state in STATES})
    for state, slips in asked["sums"].items():
        yield from steps_until(session, state)
        yield from fill_in(session, slips)


def steps_until(session: DrivingSession, state: str) -> Iterator[Press]:
    for _ in range(MOST_STEPS):
        if session.rover.drive.state == state:
            return
        yield "single", Event()
    raise BadValueError(phrase("The rover never gets to the state {state}.", state=state))


def fill_in(session: DrivingSession, slips: Mapping[str, Any]) -> Iterator[Press]:
    """Each box gets what is right, or its slip: a number, or a list of the boxes to add up."""
    right, rover = session.sums.right, session.rover
    for box, value in {**right, "largest": rover.best(rover.drive.state), **slips}.items():
        total = sum(right[check_word(phrase("box"), each, BOXES)] for each in value) if type(value) is list else value
        yield "write", Event(f"{total:.1f}" if isinstance(total, float) else str(total), box)
    yield "check", Event()
