"""What a job is: a generator, so that the same one runs in the lab, a tick at a time, and in a script.

It yields a `Command` and is sent the numbers in the reply, or has a `RobotError` thrown into it. It yields a `Pause` to
wait for a person.
"""

from collections.abc import Generator
from typing import Any, NamedTuple, TypeVar

from mazepup.robots.links.protocol import Command

MOMENT = 0.02  # Seconds between ticks, in a script.


class Pause(NamedTuple):
    """Words for a person, who answers with one of the `choices` or, if there is a `unit`, with a number."""

    words: str
    choices: tuple[str, ...] = ()
    unit: str = ""
    usual: str = ""  # The answer if all is well.


Result = TypeVar("Result")
Job = Generator[Command | Pause, Any, Result]
