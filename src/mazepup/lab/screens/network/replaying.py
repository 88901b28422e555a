"""A lesson file's answer for Blocked or moving, as the presses that a pupil would make."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from mazepup.basics.errors import BadTypeError, BadValueError
from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_whole, check_word
from mazepup.course.activities.network.rover import check_input
from mazepup.course.activities.network.sums import BOXES
from mazepup.course.format.shapes import Setup
from mazepup.lab.screen import Event
from mazepup.lab.screens.network.session import RoverSession

Press = tuple[str, Event | None]  # A handler, and what it is given.
Kind = TypeVar("Kind")
KEYS = ("on", "wire", "weights", "steer", "steps", "sums")  # In the order that they are done.
MOST_STEPS = 10_000


def given(answer: Setup, key: str, kind: type[Kind]) -> Kind:
    """An answer's list or table, which is empty if it is left out."""
    value = answer.get(key, kind())
    if not isinstance(value, kind):
        problem = (
            phrase("{name} must be a list.", name=key) if kind is list else phrase("{name} must be a table.", name=key)
        )
        raise BadTypeError(problem)
    return value


def presses(session: RoverSession, answer: Setup) -> Iterator[Press]:
    """Make each press before asking for the next."""
    for key in answer:
        check_word(phrase("part of an answer"), key, KEYS)
    yield from (("flip", Event(name=name, checked=True)) for name in given(answer, "on", list))
    yield from (("wire", Event(action, state)) for state, action in given(answer, "wire", dict).items())
    yield from (("set_weight", Event(str(weight), name)) for name, weight in given(answer, "weights", dict).items())
    yield from (("steer", Event(str(action))) for action in given(answer, "steer", list))
    yield from [("single", None)] * check_whole("steps", answer.get("steps", 0), 0, MOST_STEPS)
    for state in (sums := given(answer, "sums", dict)):
        yield from steps_until(session, check_input(state))
        yield from fill_in(session, given(sums, state, dict))


def steps_until(session: RoverSession, state: str) -> Iterator[Press]:
    for _ in range(MOST_STEPS):
        if session.rover.drive.state == state:
            return
        yield "single", None
    raise BadValueError(phrase("The rover never gets to the state {state}.", state=state))


def fill_in(session: RoverSession, slips: Mapping[str, Any]) -> Iterator[Press]:
    """Each box gets what is right, or its slip: a number, or a list of the boxes to add up."""
    right, rover = session.sums.right, session.rover
    for box, value in {**right, "largest": rover.best(rover.drive.state), **slips}.items():
        total = sum(right[check_word(phrase("box"), each, BOXES)] for each in value) if type(value) is list else value
        yield "write", Event(f"{total:.1f}" if isinstance(total, float) else str(total), box)
    yield "check", None
