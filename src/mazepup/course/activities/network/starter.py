"""How a lesson file sets up Blocked or moving."""

from typing import NamedTuple

from mazepup.course.activities.network.rover import SWITCHES
from mazepup.course.activities.tables import read_table
from mazepup.course.format.shapes import Setup

TOOLS = ("level", "drive", "wire", "weights", "sums", "robot")


class DrivingSetup(NamedTuple):
    """A task offers only some `tools`, and lets the pupil change only some `switches`."""

    tools: tuple[str, ...] = TOOLS
    switches: tuple[str, ...] = (*SWITCHES, "driving")
    on: tuple[str, ...] = SWITCHES
    fast: bool = False
    trained: bool = False


def driving_setup(starter: Setup) -> DrivingSetup:
    """Read a task's starter. Each list may hold only what it usually does."""
    usual = DrivingSetup._field_defaults
    words = {key: usual[key] for key in ("tools", "switches", "on")}
    return DrivingSetup(**read_table(starter, usual, words, not_empty=["tools"]))
