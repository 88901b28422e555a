"""The first checks on a saved agent or machine: that it is JSON, of the right kind, and not too new."""

import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from mazepup.basics.errors import SaveFileError


def read_json(content: bytes, if_damaged: str) -> Any:
    """Read what a file holds, or refuse it in these words."""
    try:
        return json.loads(content)
    except (ValueError, RecursionError):
        raise SaveFileError(if_damaged) from None


def grew_from(
    before: bytes, now: str, past: Callable[[Any], Iterable[Sequence[object]]], has_begun: Callable[[Any], bool]
) -> bool:
    """Whether one saved learner is a later state of another: it has the same seed, and its past goes on from theirs.

    `past` gives lists that only ever grow. `has_begun` says whether the other has episodes, and they are this one's.
    """
    try:
        old, new = json.loads(before), json.loads(now)
        if any(old[key] != new[key] for key in ("format", "seed")) or old["version"] > new["version"]:
            return False
        pairs = zip(past(old), past(new), strict=True)
        return all(then == since[: len(then)] for then, since in pairs) and has_begun(old)
    except (ValueError, RecursionError, LookupError, TypeError, AttributeError, OverflowError):
        return False


def check_format(data: Any, name: str, version: int, if_other: str, if_newer: str) -> None:
    """Refuse data of another format, or of a later version, in these words."""
    if not isinstance(data, dict) or data.get("format") != name or type(data.get("version")) is not int:
        raise SaveFileError(if_other)
    if data["version"] > version:
        raise SaveFileError(if_newer)
