"""Every screen, through presses, reloads, second tabs, changes of pupil, outages and full storage.

`MAZEPUP_DAYS=20` runs twenty days with other seeds, in place of one.
"""

import os
from contextlib import closing, nullcontext
from pathlib import Path
from random import Random

import pytest
from browser_model import ClassServer
from school_day import COURSE, SchoolDay

from mazepup.lab import screens
from mazepup.lab.screens.worlds.session import world_names

SCREENS = ["maze", "python", "course", "course/lesson-1/exit", "study", "teachers", "slides/lesson-1/4", "join-quiz"]
SCREENS += [f"experiment/{name}" for name in ("race", "luck", "be-the-agent")]
SCREENS += [f"games/{name}" for name in ("coins", "hexapawn", "menace", "dice")]
SCREENS += [
    "quiz",
    "quiz/projector",
    "hunt",
    "robot",
    "network",
    "network/rays",
    "rover/laps",
    "rover/car",
    "rover/line",
    "control/cartpole",
    "control/mountain-car",
]
MOVES = dict.fromkeys(SCREENS, 40) | {f"worlds/{name}": 15 for name in world_names()}
MOVES |= dict.fromkeys(["book", "book/4.1", "book/example-6.5"], 20)
MOVES |= {f"task/{name}": 12 for name in COURSE.tasks}
MOVES |= {"assignment": 60}
GROUPS = 12


def test_no_screen_is_left_out():
    folders = {path.parent.name.replace("_", "-") for path in Path(screens.__file__).parent.glob("*/screen.py")}
    assert folders - {route.partition("/")[0] for route in MOVES} == {"join", "who"}  # Every pupil comes in by these.


@pytest.mark.parametrize("day", range(int(os.environ.get("MAZEPUP_DAYS", "1"))))
@pytest.mark.parametrize("group", range(GROUPS))
def test_nothing_is_lost_nobody_sees_anothers_work_and_no_verdict_is_stale(group, day, tmp_path, monkeypatch):
    rng = Random(f"{group} {day}")
    monkeypatch.setattr(os, "urandom", Random(rng.random()).randbytes)
    with closing(ClassServer(tmp_path)) if (group + day) % 2 else nullcontext() as server:
        school = SchoolDay(rng, server)
        try:
            for route in list(MOVES)[group::GROUPS]:
                school.go(route)
                for _ in range(MOVES[route]):
                    school.move()
            school.check_nothing_is_lost()
        finally:
            print(*school.log[-30:], sep="\n")  # Shown if it fails.
    assert school.presses > 50
