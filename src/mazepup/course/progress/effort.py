"""What a task cost a pupil: time, hints and wrong answers, and what they thought of it."""

import time
from collections.abc import Callable
from typing import NamedTuple

from mazepup.basics.messages import deferred

RATINGS = (deferred("Not good"), deferred("OK"), deferred("Good"))  # Scored 1 to 3.
LONGEST_GAP = 90  # Seconds. Long enough to read a screen or watch a run.
MOST_HINTS, MOST_WRONG = 2, 3  # A pupil counts for no more than these, so one who keeps pressing sways little.
TIMES = (0, 30, 60, 120, 200, 300, 450, 700, 1200)  # A result code has room for the nearest of these.


class Effort(NamedTuple):
    """One pupil on one task. All zeros means that they never opened it."""

    seconds: int = 0
    hints: int = 0
    wrong: int = 0
    rating: int = 0  # 0 if they gave none.

    def rough(self) -> "Effort":
        """As much of it as a result code holds.

        >>> Effort(seconds=170, hints=3, wrong=1, rating=2).rough()
        Effort(seconds=200, hints=2, wrong=1, rating=2)
        """
        seconds = min(TIMES, key=lambda step: abs(step - self.seconds))
        return Effort(seconds, min(self.hints, MOST_HINTS), min(self.wrong, MOST_WRONG), self.rating)


class Stopwatch:
    """Counts the time between one press and the next, up to LONGEST_GAP. It never knows the time of day."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self.now, self.last = now, now()

    def lap(self) -> int:
        """The whole seconds to add since the last lap. Any fraction is carried over."""
        now = self.now()
        gap = max(0, int(now - self.last))
        self.last = now if gap > LONGEST_GAP else self.last + gap
        return min(gap, LONGEST_GAP)
