"""Find the map in a JSON object, a dictionary or a set of named arrays."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from mazepup.basics.errors import MapError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import listing, quoted, sentences
from mazepup.worlds.maps.grid import READ_AS, Grid
from mazepup.worlds.maps.written.listed import NAME, listed_ends
from mazepup.worlds.maps.written.lists import read_values
from mazepup.worlds.maps.written.sides import NORTH, SIDES, add_sides, from_sides

DEEPEST = 4
GRID_NAMES = ("maze", "grid", "map", "layout", "board", "cells", "tiles", "matrix", "desc", "rows")
SIDE_NAMES = ("north east south west", "top right bottom left", "up right down left", "n e s w")  # verbatim
WHOLE_FILE = ""  # The name of a list that is all that a file holds.


class Holder(NamedTuple):
    """The words for one kind of thing that holds named values."""

    read_as: str
    no_grid: str
    several_grids: str


JSON = Holder(
    deferred("Read as {format}, from {entry} in this JSON: {rows} and {columns}."),
    deferred("There is no grid of squares in this JSON."),
    deferred("This JSON holds {amount:,} grids, among them {names}. Keep only the one that is the map."),
)
DICTIONARY = Holder(
    deferred("Read as {format}, from {entry} in this dictionary: {rows} and {columns}."),
    deferred("There is no grid of squares in this dictionary."),
    deferred("This dictionary holds {amount:,} grids, among them {names}. Keep only the one that is the map."),
)
NUMPY_FILE = Holder(
    deferred("Read as {format}, from {entry} in this NumPy file: {rows} and {columns}."),
    deferred("There is no grid of squares in this NumPy file."),
    deferred("This NumPy file holds {amount:,} grids, among them {names}. Keep only the one that is the map."),
)


def read_json(text: str, format: str | None) -> Grid:
    """Read a JSON file that holds objects."""
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise MapError(
            phrase(
                "This JSON cannot be read at line {line}, column {column}: {reason}.",
                line=error.lineno,
                column=error.colno,
                reason=error.msg,
            )
        ) from None
    except (ValueError, RecursionError):
        raise MapError(phrase("This JSON is nested too deeply, or holds a number that is too long.")) from None
    if isinstance(data, list) and isinstance(data[0], dict):
        raise MapError(phrase("This JSON is a list of objects, not of rows. A grid is like [[1, 0], [1, 1]]."))
    return read_object(data if isinstance(data, dict) else {WHOLE_FILE: data}, format, JSON)


def read_object(data: Mapping[Any, Any], format: str | None, holder: Holder) -> Grid:
    """Read the one grid among named values, with any start and goal that are named beside it."""
    if str(data.get("format")) == "mazepup-agent":
        raise MapError(phrase("This is not a map. It is a saved agent. Agent.open opens it."))
    if str(data.get("format")).startswith("mazepup-"):
        raise MapError(phrase("This is not a map. It is other work from mazepup."))
    items = list(named_values(data, DEEPEST))
    grids = [(name, value) for name, value in items if is_grid(name, value)]
    grids = [grid for grid in grids if grid[0].lower() in GRID_NAMES] or grids
    if not grids:
        names = listing([quoted(name, 20) for name in list(data)[:6] if name != WHOLE_FILE])
        held = phrase("It holds {names}.", names=names) if names else ""
        raise MapError(sentences(phrase(holder.no_grid), held, phrase('A grid is like "maze": [[1, 0], [1, 1]].')))
    if len(grids) > 1:
        names = listing([quoted(name, 20) for name, _ in grids[:4]])
        raise MapError(phrase(holder.several_grids, amount=len(grids), names=names))
    name, rows = grids[0]
    rows = rows.strip("\n").splitlines() if isinstance(rows, str) else rows
    has_sides = isinstance(rows[0], list) and isinstance(rows[0][0], Mapping)
    grid = read_sides(rows) if has_sides else read_values(rows, format)
    read_as = READ_AS if name == WHOLE_FILE else holder.read_as
    return grid._replace(read_as=read_as, entry=quoted(name, 20), line_numbers=[], ends=listed_ends(items))


def named_values(data: Mapping[Any, Any], depth: int) -> Iterator[tuple[str, Any]]:
    """Go through the values of an object, and of the objects in it."""
    for name, value in data.items():
        value = value.tolist() if hasattr(value, "tolist") else value
        if isinstance(value, list) and all(isinstance(row, dict) and len(row) == 1 for row in value):
            value = [only for row in value for only in row.values()]  # Each row is wrapped in an object.
        if isinstance(value, Mapping) and depth and not re.fullmatch(NAME, str(name), re.IGNORECASE):
            yield from named_values(value, depth - 1)
        else:
            yield str(name), value


def is_grid(name: str, value: Any) -> bool:
    """Tell a grid from a route or a list of walls, whose rows are pairs, and from a list of words."""
    if name.lower() in GRID_NAMES and isinstance(value, str):
        return "\n" in value.strip()
    if (
        not isinstance(value, list | tuple)
        or not value
        or not all(isinstance(r, list | tuple | str) and r for r in value)
    ):
        return False
    if name.lower() in GRID_NAMES or name == WHOLE_FILE:
        return True
    return min(len(value), len(value[0])) > 2 and len({len(row) for row in value}) == 1 and not is_words(value)


def is_words(rows: Sequence[Any]) -> bool:
    """Whether rows hold names and not squares."""
    return isinstance(rows[0], str) and all(str(row).isalpha() and str(row).islower() for row in rows)


def read_sides(rows: list[Any]) -> Grid:
    """Read squares that each say which of their sides are wall, or which are open. The outer wall shows which."""
    squares = [[walls_of(square) for square in row] for row in rows]
    if 2 * sum(square & NORTH for square in squares[0]) < len(squares[0]):
        squares = [[sum(SIDES) - square for square in row] for row in squares]
    return from_sides(squares, "lines", READ_AS)


def walls_of(square: Any) -> int:
    """Add up the sides of one square that are true."""
    sides = square.get("walls", square) if isinstance(square, Mapping) else None
    if isinstance(sides, Mapping):
        sides = {re.sub("has|wall|_", "", str(name).lower()): side for name, side in sides.items()}
        for names in map(str.split, SIDE_NAMES):
            if all(sides.get(name) in (0, 1) for name in names):
                return add_sides(SIDES, [sides[name] for name in names], 1)
    raise MapError(
        phrase(
            'The square {square} cannot be read. A square is one symbol, or has true or false for "north", '
            '"east", "south" and "west".',
            square=quoted(square),
        )
    )
