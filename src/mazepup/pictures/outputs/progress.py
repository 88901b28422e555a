"""Shows how a long job is getting on, and stays silent about a short one."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

from mazepup.basics.markup import tag
from mazepup.pictures.outputs import surroundings

Report = Callable[[float, str], None]  # Takes the share that is done, from 0 to 1, and a few words.
Display = Callable[[str], AbstractContextManager[Report]]  # Takes the job's title.

QUIET_SECONDS = 1.0
SECONDS_BETWEEN_REPORTS = 0.1


def progress_line(title: str, share: float, words: str) -> str:
    """Write one line of progress.

    >>> progress_line("Training", 0.25, "50 episodes")
    'Training [#####...............] 25% 50 episodes'
    """
    return f"{title} [{'#' * int(share * 20):.<20}] {share:.0%} {words}".rstrip()


@contextmanager
def in_notebook(title: str) -> Iterator[Report]:
    """Show a bar under the cell, and take it away at the end."""
    output = surroundings.NotebookOutput()

    def report(share: float, words: str) -> None:
        bar = tag("label", f"{title} ", tag("progress", value=f"{share:.3f}"), f" {words}")
        output.show(bar, progress_line(title, share, words))

    try:
        yield report
    finally:
        output.show("")


@contextmanager
def in_terminal(title: str) -> Iterator[Report]:
    """Keep rewriting one line, and rub it out at the end."""
    import shutil

    width = min(100, shutil.get_terminal_size().columns - 1)

    def write(line: str) -> None:
        print(line[:width].ljust(width), end="\r", file=sys.stderr, flush=True)

    try:
        yield lambda share, words: write(progress_line(title, share, words))
    finally:
        write("")


@contextmanager
def now_and_then(title: str) -> Iterator[Report]:
    """Print a new line less and less often. IDLE shows standard error in alarming red, so there it is not used."""
    idle = surroundings.in_idle()
    gap = 2.0 if idle else 30.0
    due = time.monotonic() + (0 if idle else gap)

    def report(share: float, words: str) -> None:
        nonlocal due, gap
        if time.monotonic() >= due:
            print(progress_line(title, share, words), file=sys.stdout if idle else sys.stderr, flush=True)
            due, gap = time.monotonic() + gap, min(gap * 1.5, 30 if idle else 600)

    yield report


def usual_display(title: str) -> AbstractContextManager[Report]:
    """Choose the display that suits where the program is running."""
    if surroundings.in_notebook():
        return in_notebook(title)
    return in_terminal(title) if surroundings.is_terminal(sys.stderr) else now_and_then(title)


DISPLAYS: list[Display] = [usual_display]  # The first is used. Put your own at the front.


@contextmanager
def progress(title: str) -> Iterator[Report]:
    """Give a function to call as often as you like with the share done and a few words."""
    with ExitStack() as opened:
        due = time.monotonic() + QUIET_SECONDS
        show: Report | None = None

        def report(share: float, words: str) -> None:
            nonlocal due, show
            if time.monotonic() >= due:
                show = show or opened.enter_context(DISPLAYS[0](title))
                show(min(1.0, max(0.0, share)), words)
                due = time.monotonic() + SECONDS_BETWEEN_REPORTS

        yield report
