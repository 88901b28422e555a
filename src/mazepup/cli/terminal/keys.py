"""Reads single key presses, on any system."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import typer

LETTERS = {"w": "up", "a": "left", "s": "down", "d": "right"}
ARROWS = {
    lead + code: direction
    for leads, codes in ((("\x1b[", "\x1bO"), "ABDC"), (("\xe0", "\x00"), "HPKM"))  # The second pair is Windows.
    for lead in leads
    for code, direction in zip(codes, ("up", "down", "left", "right"), strict=True)
}
END = ("\x04", "\x1b")  # Ctrl-D and Escape.


def key_names(pressed: str) -> list[str]:
    r"""Name the keys in what a terminal has sent. Quick fingers send several at once.

    >>> key_names("\x1b[AD2"), key_names("\xe0K"), key_names("\x1b[15~"), key_names("\x1b")
    (['up', 'right', '2'], ['left'], ['\x1b[15~'], ['q'])
    """
    keys = re.findall(r"\x1b\[[\d;]*.|\x1bO.|[\xe0\x00].|.", pressed, re.DOTALL)
    return ["q" if key in END else ARROWS.get(key) or LETTERS.get(key.lower(), key.lower()) for key in keys]


@contextmanager
def key_presses() -> Iterator[Iterator[str]]:
    """Give each key as it is pressed, without showing it or waiting for Enter."""
    if sys.platform == "win32":
        yield (key for pressed in iter(typer.getchar, "") for key in key_names(pressed))
    else:
        # typer.getchar would throw away any key that is pressed while the picture is being drawn.
        import termios
        import tty

        keyboard = sys.stdin.fileno()
        before = termios.tcgetattr(keyboard)
        try:
            tty.setcbreak(keyboard, termios.TCSANOW)
            chunks = iter(lambda: os.read(keyboard, 1024), b"")
            yield (key for chunk in chunks for key in key_names(chunk.decode("ascii", "ignore")))
        finally:
            termios.tcsetattr(keyboard, termios.TCSAFLUSH, before)
