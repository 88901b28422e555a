"""The pupil's work, as records: one piece of JSON text for each Keeper, under a key like "Bench@1"."""

import importlib
import json
from contextlib import suppress
from typing import Any

from mazepup.lab.screen import Keeper
from mazepup.lab.work.shelf import CLASH

EARLIER = "earlier@1/"  # Followed by the time at which the work was put aside.
UNDO, REDO = "undo@1/", "redo@1/"  # A session's copies. They stay on this computer.
CLASS = "class@1/"  # What has been sent to a class, and what has yet to be. These never go in a file or a link.
LINKED = "linked@1/"  # Followed by a record's key: the fingerprint of what a link put there.
LONG_RECORD = 20_000  # Letters. A shorter one has no history worth dropping.


def key_of(kind: type[Keeper]) -> str:
    """The version is part of the key, so that one version of the lab never writes over another's work."""
    return f"{kind.record_key}@{kind.version}"


def as_record(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"))


def record_of(keeper: Keeper) -> str:
    record = as_record(data := keeper.keep())
    return record if len(record) <= keeper.most_letters else as_record(keeper.keep_less(data))


def less_of(key: str, record: str) -> str:
    """The record as `keep_less` leaves it. One with nothing to spare, or that cannot be read, is left as it is."""
    with suppress(Exception):
        if (kind := kind_of(key)) and (less := kind.keep_less(data := json.loads(record))) != data:
            return min(record, as_record(less), key=len)
    return record


def kind_of(key: str) -> type[Keeper] | None:
    """Find the Keeper that reads a record. Screens are imported only until it turns up."""
    import pkgutil

    screens = importlib.import_module("mazepup.lab.screens")
    names = (module.name for module in pkgutil.iter_modules(screens.__path__) if module.ispkg)
    name = key.partition("@")[0]
    while name not in Keeper.kinds and (screen := next(names, None)):
        importlib.import_module(f"{screens.__name__}.{screen}.screen")
    kind = Keeper.kinds.get(name)
    return kind if kind and key_of(kind) == key else None


def data_of(kind: type[Keeper], record: str) -> Any:
    """Read a record, and make sure that it has the size and the fields that this kind of Keeper declares."""
    if len(record) > kind.most_letters:
        raise ValueError("The record is too long.")  # verbatim
    data, fields = json.loads(record), kind.fields
    if isinstance(fields, type):
        fits = isinstance(data, fields)
    else:
        fits = isinstance(data, dict) and all(isinstance(data.get(name), wanted) for name, wanted in fields.items())
    if not fits:
        raise ValueError("The record does not have the fields that it should.")  # verbatim
    return data


def is_own_work(key: str) -> bool:
    """Whether it is a Keeper's record."""
    return not key.startswith((EARLIER, UNDO, REDO, CLASS, LINKED, CLASH))


def are_records(data: object) -> bool:
    return isinstance(data, dict) and all(isinstance(record, str) for record in data.values())
