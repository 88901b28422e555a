"""The kernel: the inner loops, which the build compiles to WebAssembly. Compiled or plain, they give the same bits.

Their source is ordinary Python, over numbers, lists and simple objects. docs/kernel.md says what it may use.
"""

import os
import sys
from collections.abc import Callable
from typing import Any, TypeVar

from mazepup.learning.kernel.arrays import Packable

T = TypeVar("T")
THRESHOLD = 2000  # Steps, or their like. A smaller job is done in Python sooner than it could be handed over.


def is_worth_it(work: float) -> bool:
    """Whether a job should be compiled. Set the environment variable MAZEPUP_FAST to 0 for never, or 1 for always."""
    wish = os.environ.get("MAZEPUP_FAST")
    return wish == "1" or (wish != "0" and work >= THRESHOLD)


def run(work: float, function: Callable[..., T], *arguments: Any) -> T:
    """Call a function that will do about this much work: compiled if that is worth it and can be done, or as it is."""
    if is_worth_it(work):
        from mazepup.learning.kernel.calling import DeclinedError, call_compiled

        try:
            result: T = call_compiled(function, arguments)
            return result
        except DeclinedError:
            pass  # Nothing has been changed. If the compiled code met an error, Python will meet it too, and name it.
    for each in arguments:
        if isinstance(each, Packable):
            each.unpack_all()
    return function(*arguments)


def is_warm() -> bool:
    """Whether compiled code can run here with nothing more to load."""
    return f"{__name__}.calling" in sys.modules and is_available()


def is_available() -> bool:
    """Whether compiled code can run here."""
    from mazepup.learning.kernel.hosts import find_kernel

    return find_kernel() is not None
