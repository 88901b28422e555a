"""Mistakes that the kit can name."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

KIT = Path(__file__).resolve().parent


class KitError(Exception):
    """A mistake that the kit can name. Its `weight` says what it costs.

    A "basic" bug costs all of its function's marks, a "bug" some, a "slip" a few, and "advice" none.
    """

    def __init__(self, name: str, advice: str, weight: str = "bug") -> None:
        super().__init__(advice)
        self.name, self.weight = name, weight


def never_stops() -> KitError:
    """The finding for a function that goes on and on."""
    return KitError("never-stops", "It did not finish a tiny job. Look at what ends each loop.", "basic")


@contextmanager
def plainly() -> Iterator[None]:
    """In a script, end with a mistake's advice alone. A traceback through the kit would only hide it."""
    try:
        yield
    except KitError as error:
        if hasattr(sys.modules["__main__"], "__file__") and Path(sys.argv[0]).resolve().parent == KIT.parent:
            raise SystemExit(str(error)) from None
        raise
