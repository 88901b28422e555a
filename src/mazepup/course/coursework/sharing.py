"""Sharing a class's work among processes."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

Mapper = Callable[[Callable[[Any], Any], Sequence[Any]], Iterable[Any]]  # `map`, or an executor's.
