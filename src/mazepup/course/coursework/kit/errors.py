"""Mistakes that the kit can name."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

KIT = Path(__file__).resolve().parent


class KitError(Exception):
    """A mistake that the kit can name."""

    def __init__(self, name: str, advice: str) -> None:
        super().__init__(advice)
        self.name = name


@contextmanager
def plainly() -> Iterator[None]:
    """In a script, end with a mistake's advice alone. A traceback through the kit would only hide it."""
    try:
        yield
    except KitError as error:
        if hasattr(sys.modules["__main__"], "__file__") and Path(sys.argv[0]).resolve().parent == KIT.parent:
            raise SystemExit(str(error)) from None
        raise
