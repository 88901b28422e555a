"""The jobs of the Blocked or moving lesson: how each is set up, and what is still to do."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mazepup.course.activities.network_robot import Pilot
from mazepup.worlds.rover.blocked_or_moving import BLOCKED, GOOD_LEVEL, LEVEL_STEPS, MOTIONS, MOVING, STATES, Level

WATCHED, TRAINED = 150, 600  # Steps.
Check = Callable[[Pilot, Sequence[str]], str]  # It is also given the states whose sums have been got right.


def backs_out(pilot: Pilot) -> bool:
    """Whether the highest output for "blocked" is a move backwards."""
    return MOTIONS[pilot.best(BLOCKED)].drive < 0


def trained_pilot(seed: int | None = None) -> Pilot:
    """A robot that has learnt to go forward and to back out, frozen. Its level starts again."""
    pilot = Pilot(seed)
    while pilot.drive.level.steps < TRAINED or not (backs_out(pilot) and pilot.best(MOVING) == "forward"):
        pilot.step()
    while pilot.drive.state != MOVING:
        pilot.step()
    pilot.switch("learning", False)
    pilot.drive.level, pilot.last = Level(), None
    pilot.levels.clear()
    return pilot


def got_free(pilot: Pilot, solved: Sequence[str]) -> str:
    rewards, states = list(pilot.drive.level.recent), [state for _, state, _ in pilot.drive.past]
    if BLOCKED not in states:
        return "Drive into a wall."
    if rewards[-3:] != [MOTIONS["forward"].reward] * 3:
        return "Now get free, and go forward three times in a row."
    return ""


def wired_well(pilot: Pilot, solved: Sequence[str]) -> str:
    level = pilot.drive.level
    if level.steps >= LEVEL_STEPS and level.value >= GOOD_LEVEL:
        return ""
    if level.steps < LEVEL_STEPS:
        return f"Wire it, then turn on Self-drive. The level counts from step {LEVEL_STEPS}."
    if pilot.best(MOVING) != "forward":
        return "The level stays low. Which action earns the most while it is moving?"
    return "Good wiring. Let it drive on." if backs_out(pilot) else "It gets stuck. Which actions always get it free?"


def watched(pilot: Pilot, solved: Sequence[str]) -> str:
    return "" if pilot.drive.level.steps >= WATCHED else f"Turn on Self-drive, and watch for {WATCHED} steps."


def learnt(pilot: Pilot, solved: Sequence[str]) -> str:
    if not (pilot.learning and pilot.exploring):
        return "Turn on Learning and Exploring."
    if not pilot.drive.level.reached_at:
        return f"Let it drive until it reaches level {GOOD_LEVEL}. That takes about 300 steps."
    return "" if backs_out(pilot) else "Level 50! But it has not yet learnt to back out. Let it drive on."


def summed(pilot: Pilot, solved: Sequence[str]) -> str:
    left = [state for state in reversed(STATES) if state not in solved]
    return f"Still to work out: {', then '.join(left)}." if left else ""


def circles(pilot: Pilot, solved: Sequence[str]) -> str:
    best = pilot.best(MOVING)
    if best not in ("forward left", "forward right"):
        return f"While it is moving, the largest output is {best}. Change a weight."
    turned = list(pilot.drive.level.recent)[-12:] == [MOTIONS[best].reward] * 12  # Twelve turns of 30 degrees.
    return "" if turned else "Now turn on Self-drive, and let it go round once."


class Job(NamedTuple):
    """The `tools` and `switches` that a pupil has, the switches that start `on`, and the `check`."""

    check: Check
    tools: tuple[str, ...]
    switches: tuple[str, ...] = ("driving",)
    on: tuple[str, ...] = ()
    speed: str = "Medium"
    trained: bool = False

    def pilot(self, seed: int | None = None) -> Pilot:
        """The robot that the job starts with."""
        pilot = trained_pilot(seed) if self.trained else Pilot(seed)
        for name in ("learning", "exploring"):
            pilot.switch(name, name in self.on)
        return pilot


JOBS = {
    "drive": Job(got_free, ("drive",), ()),
    "wire": Job(wired_well, ("wire", "level"), speed="Fast"),
    "no-learning": Job(watched, ("level",), speed="Fast"),
    "no-exploring": Job(watched, ("level",), on=("learning",), speed="Fast"),
    "learn": Job(learnt, ("level",), ("learning", "exploring", "driving"), speed="Fast"),
    "sums": Job(summed, ("sums",), ("exploring",), ("exploring",), trained=True),
    "edit": Job(circles, ("weights",), trained=True),
}
