"""The built-in worlds, by the names that the command line, the lab and lessons use."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from mazepup.basics.errors import BadValueError
from mazepup.basics.lazy import modules_in
from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_word
from mazepup.basics.world_info import info_of
from mazepup.worlds.built_in import KINDS, BuiltInWorld

# These are looked in, and listed, first. Any other file in textbook/, or world.py in a folder of its own, comes next.
FIRST = ["maze", "box_pushing", "treasure.hunt", "treasure.by_square", "textbook.bandit", "textbook.grids"]
FIRST += ["rover.world", "rover.blocked_or_moving"]


def _modules() -> Iterator[str]:
    yield from FIRST
    yield from _other_modules()


@cache
def _other_modules() -> list[str]:
    subjects = [(folder, modules_in(f"{__package__}.{folder}")) for folder in modules_in(__package__, folders=True)]
    found = (
        f"{folder}.{name}" for folder, names in subjects for name in names if folder == "textbook" or name == "world"
    )
    return [module for module in found if module not in FIRST]


def kinds() -> Iterator[type[BuiltInWorld]]:
    """The class of each built-in world. A file is loaded only when the search gets to it."""
    for module in _modules():
        name = import_module(f"{__package__}.{module}").__name__
        yield from [kind for kind in KINDS.values() if kind.__module__ == name]


def kind_called(name: object) -> type[BuiltInWorld] | None:
    """The class with this name, such as "Maze"."""
    return KINDS.get(str(name)) or next((kind for kind in kinds() if kind.__name__ == name), None)


class Entry(NamedTuple):
    """One built-in world: its class, a line about it, and how it is set up."""

    kind: type[BuiltInWorld]
    about: str  # Shown with `phrase`.
    options: Mapping[str, Any]


class Catalogue(Mapping[str, Entry]):
    """Every kind's presets."""

    def __getitem__(self, name: str) -> Entry:
        for kind in kinds():
            if name in kind.PRESETS:
                return Entry(kind, *kind.PRESETS[name])
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return (name for kind in kinds() for name in kind.PRESETS)

    def __len__(self) -> int:
        return sum(1 for _ in self)


CATALOGUE = Catalogue()


def make_world(name: str, **settings: Any) -> BuiltInWorld:
    """Make a fresh copy of a built-in world.

    >>> make_world("shortcut").shortest_route()
    18
    """
    name = name.lower().replace(" ", "-").replace("_", "-")
    entry = CATALOGUE.get(name) or CATALOGUE[check_word(phrase("world"), name, list(CATALOGUE))]
    world = entry.kind(**entry.options)
    world.change(**settings)
    return world


def world_to_data(world: Any) -> dict[str, Any] | None:
    """Write a built-in world down. A user's own world is code, so it gives None."""
    if info_of(world).is_sealed and not world.has_own_parts:
        return {"kind": type(world).__name__, **world.to_data()}
    return None


def world_from_data(data: Any) -> BuiltInWorld:
    """The opposite of `world_to_data`. The data may come from anywhere, so it is checked."""
    try:
        kind = kind_called(data["kind"]) or KINDS[check_word(phrase("world"), data["kind"], list(KINDS))]
        return kind.from_data(data)
    except BadValueError:
        raise
    except (TypeError, ValueError, LookupError, AttributeError) as error:
        raise BadValueError(phrase("Part of the world is missing or damaged.")) from error
