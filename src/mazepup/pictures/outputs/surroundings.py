"""Finds out where the program is running: a notebook, IDLE, a terminal, or none of those."""

import os
import sys
from typing import Any, TextIO


def in_notebook() -> bool:
    """Say whether output goes to Jupyter, Colab or the like."""
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def in_idle() -> bool:
    """Say whether output goes to IDLE's shell, which claims to be a terminal but is not one."""
    return type(sys.stdout).__module__.startswith("idlelib")


def is_terminal(stream: TextIO | None) -> bool:
    """Say whether a stream is a terminal that can redraw a line."""
    return stream is not None and stream.isatty() and not in_idle() and os.environ.get("TERM") != "dumb"


def can_move_cursor() -> bool:
    """Say whether standard output obeys cursor codes. A Windows console must be asked to."""
    if not is_terminal(sys.stdout):
        return False
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        console, mode = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno())), ctypes.c_ulong()
        kernel, obey_codes = ctypes.windll.kernel32, 4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING
        known = kernel.GetConsoleMode(console, ctypes.byref(mode))
        return bool(known and kernel.SetConsoleMode(console, mode.value | obey_codes))
    return True


class NotebookOutput:
    """One place under a notebook's cell, whose HTML can be replaced."""

    def __init__(self) -> None:
        self.handle: Any = None

    def show(self, html: str, text: str = "") -> None:
        """Replace what is shown. `text` is for consoles that cannot show HTML."""
        bundle = {"text/html": html, "text/plain": text}
        if self.handle is None:
            self.handle = sys.modules["IPython.display"].display(bundle, raw=True, display_id=True)
        else:
            self.handle.update(bundle, raw=True)
