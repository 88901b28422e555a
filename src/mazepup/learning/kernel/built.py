"""What the build leaves in compiled/: a WebAssembly file for each entry, and an index of how to call them."""

import json
import os
import zlib
from collections.abc import Iterable
from typing import Any, NamedTuple

HERE = os.path.dirname(os.path.abspath(__file__))
FOLDER, PACKAGE = os.path.join(HERE, "compiled"), os.path.dirname(os.path.dirname(HERE))
INDEX = os.path.join(FOLDER, "index.json")
RESULTS = 4  # The first few slots of a call's header hold what it gives back. A slot is eight bytes.

# How a value lies in a header. It is one of: ["int"], ["float"], ["bool"], ["tuple", shapes], ["object", class],
# ["objects", class], ["list", array kind, is fixed], ["rows", array kind, is fixed] and ["constant"].
Shape = list[Any]


class Index(NamedTuple):
    """All that has been compiled."""

    entries: dict[str, list[Shape]]  # The shapes of its arguments and of its result.
    classes: dict[str, list[Any]]  # Its size in slots, then for each field: name, slot, shape and whether it is set.
    sources: dict[str, int]  # A checksum for each file that went into it.


def entry_name(function: Any, kinds: Iterable[type]) -> str:
    """A function is compiled once for each mix of classes that it takes."""
    return "-".join([function.__name__, *(kind.__name__ for kind in kinds if _is_object(kind))])


def _is_object(kind: type) -> bool:
    return kind.__module__.startswith("mazepup.") and not issubclass(kind, tuple)


def class_name(kind: type) -> str:
    """A name that no other class has."""
    return f"{kind.__module__}.{kind.__qualname__}"


def checksum(source: str) -> int | None:
    """The checksum of one of the package's files, or None if it is not here. The lab has only bytecode."""
    try:
        with open(os.path.join(PACKAGE, source), "rb") as file:
            return zlib.crc32(file.read())
    except FileNotFoundError:
        return None


def read_index() -> Index | None:
    """The index, unless there is none or a source has changed since. Old code must never stand in for new."""
    try:
        with open(INDEX, "rb") as file:
            index = Index(**json.load(file))
    except OSError:
        return None
    return index if all(checksum(source) in (None, wanted) for source, wanted in index.sources.items()) else None


def read_entry(name: str) -> bytes:
    """One entry's WebAssembly."""
    with open(os.path.join(FOLDER, f"{name}.wasm"), "rb") as file:
        return file.read()
