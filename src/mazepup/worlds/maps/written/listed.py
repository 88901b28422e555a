"""Find a start and a goal that a file lists beside its squares, as in `start = (0, 1)` or `"goal": [4, 8]`."""

import re
from collections.abc import Iterable, Mapping

from mazepup.basics.messages import phrase
from mazepup.basics.scene import Cell
from mazepup.basics.words import listing, quoted, sentences
from mazepup.worlds.maps.grid import Ends

ROLES = "(?:(start|begin|entry|entrance|source|origin|agent|player|initial)|goal|end|exit|finish|target|destination)"
PLACES = "pos|position|point|cell|square|state|loc|location|coord|coordinate|node|x|y|row|col|column"
NAME = rf"{ROLES}(?:ing)?(?:[_ ]?(?:{PLACES}))?s?(?:_?\d\d?)?"
PAIR = r"""["']?[(\[]?\s*+(\d{1,4}+)(?:\s*+,\s*+| ++)(\d{1,4}+)(?![,.]? *\d)\s*+[)\]]?"""
STATEMENT = re.compile(rf"""\b({NAME})["']? *+[:=] *+(?:{PAIR}|(\{{[^{{}}]{{0,60}}\}}))""", re.IGNORECASE)


def ends_in_text(text: str) -> Ends | None:
    """Look through the words or the code round a map.

    >>> ends_in_text("start = (0, 1)\\nEND: 4, 8")[1:]
    ((0, 1), ((4, 8),), False)
    """
    statements = STATEMENT.finditer(text[:100_000])
    return listed_ends((found[1], found[5] or [int(found[3]), int(found[4])]) for found in statements)


def listed_ends(items: Iterable[tuple[str, object]]) -> Ends | None:
    """Pick out the ends from names and their values. If they cannot be made out, the result holds no squares."""
    starts: list[tuple[Cell, bool] | None] = []
    goals: list[tuple[Cell, bool] | None] = []
    said = []
    for name, value in items:
        if (role := re.fullmatch(NAME, name, re.IGNORECASE)) and value not in (None, [], ()):
            values = (
                value if isinstance(value, list | tuple) and isinstance(value[0], list | tuple | Mapping) else [value]
            )
            (starts if role[1] else goals).extend(map(as_square, values))
            said.append(phrase("{name} as {value}", name=name, value=quoted(value, 30)))
    if not said:
        return None
    source = phrase("The file gives {ends}.", ends=listing(said[:4]))
    squares = [square for square in starts + goals if square]
    if len(squares) < len(starts + goals) or len(starts) > 1:
        return Ends(sentences(source, phrase("That is not clearly one start and its goals.")))
    cells = [cell for cell, _ in squares]
    return Ends(source, cells[0] if starts else None, tuple(cells[len(starts) :]), all(sure for _, sure in squares))


def as_square(value: object) -> tuple[Cell, bool] | None:
    """Make out a square, and say whether its row is named. Programs use x for a row as well as for a column."""
    is_named = False
    if isinstance(value, Mapping):
        parts = {str(name).lower(): part for name, part in value.items()}
        is_named = "row" in parts
        value = [parts["row"], parts.get("col", parts.get("column"))] if is_named else [parts.get("y"), parts.get("x")]
    elif isinstance(value, str) and (found := re.fullmatch(PAIR, value)):
        value = [int(found[1]), int(found[2])]
    if (
        isinstance(value, list | tuple)
        and len(value) == 2
        and all(type(n) in (int, float) and n % 1 == 0 for n in value)
    ):
        return (int(value[0]), int(value[1])), is_named
    return None
