"""Putting an object back as it was, which compiled code must do without making anything new."""

from typing import Any


def put_back(thing: Any, twin: Any) -> None:
    """Make something just like an earlier `copy()` of it. Compiled, every field that has an annotation is copied."""
    vars(thing).update(vars(twin.copy()))
