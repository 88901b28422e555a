"""Plays pictures one after another, wherever the program is running."""

import sys
import time
from collections.abc import Callable, Iterator
from math import sqrt
from typing import NamedTuple

from mazepup.pictures.outputs import surroundings
from mazepup.pictures.page.picture import Picture

FIRST_PACE = 4  # Frames a second: slow enough to follow.
LONGEST = 16  # Seconds.
TICK = 1 / 25


def duration(length: int) -> float:
    """Choose how many seconds a film of this many frames lasts."""
    steps = max(0, length - 1)
    return min(LONGEST, steps / FIRST_PACE, 1.2 * sqrt(steps))


def frame_at(seconds: float, length: int) -> int:
    """Say which frame is due. A film starts slowly, then speeds up enough to end on time.

    >>> [frame_at(seconds, length=600) for seconds in (0, 1, 2, 8, 16)]
    [0, 4, 8, 65, 599]
    """
    total = duration(length)
    if seconds >= total:
        return max(0, length - 1)
    hurry = length - 1 - FIRST_PACE * total
    return int(FIRST_PACE * seconds + hurry * (seconds / total) ** (4 if length < 5000 else 7))


class Film(NamedTuple):
    """`frame(i)` draws each of `length` frames. `summary` is for where a film cannot be played."""

    frame: Callable[[int], Picture]
    length: int
    summary: Picture

    def frames(self, wait: Callable[[float], object] = time.sleep, tick: float = TICK) -> Iterator[Picture]:
        """Give each picture when it is due, skipping any that there is no time for. The last is never skipped."""
        began, shown = time.monotonic(), -1
        while shown < self.length - 1:
            due = frame_at(time.monotonic() - began, self.length) if shown >= 0 else 0
            if due > shown:
                shown = due
                yield self.frame(due)
            wait(tick)


def play_in_notebook(film: Film) -> bool:
    """Play under the cell."""
    if not surroundings.in_notebook():
        return False
    output = surroundings.NotebookOutput()
    for picture in film.frames(tick=0.1):  # Jupyter stops a cell's output if it comes too fast.
        output.show(picture._repr_html_(), picture.sentence())
    return True


def play_in_window(film: Film) -> bool:
    """Play in a window, because IDLE's shell cannot redraw."""
    if not surroundings.in_idle():
        return False
    from mazepup.pictures.outputs import window

    return window.play(film)


def play_in_terminal(film: Film) -> bool:
    """Play by writing each frame over the one before."""
    if not surroundings.can_move_cursor():
        return False
    import shutil  # It is slow to import, and the lab never needs it.

    columns, rows = shutil.get_terminal_size()
    first = film.frame(0).text().splitlines()
    if len(first) >= rows or max(map(len, first), default=0) > columns:
        return False
    height = 0
    for picture in film.frames():
        lines = picture.text().splitlines()[: rows - 1]
        go_up = f"\x1b[{height}F" if height else ""
        sys.stdout.write(go_up + "".join(f"\x1b[2K{line[:columns]}\n" for line in lines) + "\x1b[J")
        sys.stdout.flush()
        height = len(lines)
    return True


# Tried in order. A player returns False, having drawn nothing, if it cannot play here. Put your own at the front.
PLAYERS: list[Callable[[Film], bool]] = [play_in_notebook, play_in_window, play_in_terminal]


def play(film: Film) -> bool:
    """Play a film if there is anywhere to play it, and say whether there was."""
    return film.length > 0 and any(player(film) for player in PLAYERS)
