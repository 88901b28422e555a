"""What this computer has to offer: its cores, and mazepup's extras."""

import os
import sys

from mazepup.basics.errors import MissingExtraError
from mazepup.basics.messages import phrase

EXTRAS = {  # As in pyproject.toml, which a copy unzipped for IDLE does not have.
    "gym": ["gymnasium>=1.0"],
    "class": ["fastapi", "psutil", "scipy", "trustme", "uvicorn"],
    "sim": ["ir-sim>=2.12"],
    "lego": ["pybricksdev>=2.3"],
    "cluster": ["dask[distributed]"],
}


def cores() -> int:
    """Count the cores that this program may use. On a shared machine that can be far fewer than it has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def missing_extra(what: str, extra: str) -> MissingExtraError:
    """The error for something that needs an extra. Its command installs into the very Python that is running.

    mazepup is not on PyPI, so the command names the packages that the extra needs.
    """
    if sys.platform == "emscripten":
        return MissingExtraError(
            phrase("{feature} does not run in the lab. It needs mazepup installed on a computer.", feature=what)
        )
    python = sys.executable.replace("pythonw.exe", "python.exe")  # IDLE runs the one that prints nothing.
    words = [python, "-m", "pip", "install", *EXTRAS[extra]]
    command = " ".join(f'"{word}"' if set(word) & set(" >[") else word for word in words)
    return MissingExtraError(
        phrase(
            "{feature} needs mazepup's {extra!r} extra. To install it, type in a terminal: {command}",
            feature=what,
            extra=extra,
            command=command,
        )
    )
