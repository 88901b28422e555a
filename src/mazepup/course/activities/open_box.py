"""Open the box: how a run of the whole Q-learner ended."""

import random
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from mazepup.basics.settings import check_number, check_word

ENDINGS = ("unrun", "mistake", "routeless", "lost", "arrived")
SETTING = re.compile(r"^([A-Z_]+) = -?[\d.]+", re.MULTILINE)
LARGEST = 1000  # For a setting in a lesson file's answer, so that replaying it is quick.


class ProgramRun(NamedTuple):
    """The program as it stands. `ending` is one of ENDINGS, and is "unrun" again after any edit."""

    ending: str


@cache
def q_learner() -> str:
    return (Path(__file__).parents[1] / "q_learning.py").read_text("utf-8")


def ending_of(names: Mapping[str, Any], _: object = None) -> str:
    """Read the ending off the variables that the program left. The lab calls this in its code worker."""
    try:
        return "arrived" if names["SQUARES"][names["visited"][-1]] == "Y" else "lost"  # verbatim
    except (LookupError, TypeError):
        return "routeless"


def edited(settings: Mapping[str, Any]) -> str:
    """The program, with other numbers for some of its settings.

    >>> "\\nGAMMA = 0.25  #" in edited({"GAMMA": 0.25})
    True
    """
    for name, value in settings.items():
        check_word("setting", name, SETTING.findall(q_learner()))
        check_number(name, value, -LARGEST, LARGEST)
    return SETTING.sub(lambda line: f"{line[1]} = {settings[line[1]]}" if line[1] in settings else line[0], q_learner())


def run_here(program: str) -> str:
    """Run what `edited` gave, in silence, and give its ending."""
    names, luck = {"__name__": "__main__", "print": lambda *_: None}, random.getstate()
    try:
        exec(program, names)
    finally:
        random.setstate(luck)
    return ending_of(names)
