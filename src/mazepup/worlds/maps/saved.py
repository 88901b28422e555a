"""How a saved map is written: its squares as they would be typed, then whatever squares cannot show.

X1H
01Y

mazepup map 1
slip = 0.2
moves = down, right
"""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from mazepup.basics.errors import BadValueError, MapError
from mazepup.basics.files import FileName, as_path, save_file
from mazepup.basics.messages import phrase
from mazepup.basics.words import quoted

VERSION = 1
HEADING = re.compile(r"""^[ \t"]*+mazepup map (\d{1,9})[ \t",;]*+$""", re.MULTILINE)
NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?")
Fact = tuple[str, Sequence[Any]]  # A name, and its numbers or words.


def is_map_name(name: FileName) -> bool:
    """Whether a file's name asks for a map, and not for a picture. Any other name is refused."""
    path = as_path(name)
    if path.suffix.lower() not in (".txt", ".csv", ".svg", ".html"):
        raise BadValueError(
            phrase(
                "This cannot be saved as {name}. End the name with .txt or .csv for a map, or with .svg or .html "
                "for a picture.",
                name=quoted(path.name),
            )
        )
    return path.suffix.lower() in (".txt", ".csv")


def is_sheet_name(name: FileName) -> bool:
    """Whether a file's name asks for a spreadsheet."""
    return as_path(name).suffix.lower() == ".csv"


def as_facts(settings: dict[str, Any]) -> list[Fact]:
    """Put each setting in the form that is written."""
    return [(name, value if isinstance(value, list | tuple) else [value]) for name, value in settings.items()]


def save_map(
    world: object, name: FileName, rows: Sequence[str], facts: Sequence[Fact], *, always_headed: bool = False
) -> None:
    """Write text, or a spreadsheet with a cell for each square."""
    is_sheet = is_sheet_name(name)
    lines = [",".join(row) for row in rows] if is_sheet else list(rows)
    if facts or always_headed:
        equals, comma = (",", ",") if is_sheet else (" = ", ", ")
        lines += ["", f"mazepup map {VERSION}"]
        lines += [
            name + equals + comma.join(str(value).removesuffix(".0") for value in values) for name, values in facts
        ]
    save_file(name, "\n".join(lines) + "\n", of=world)


def split_facts(text: str) -> tuple[str, list[Fact] | None]:
    """Part the squares from the facts below them. Facts are None if the map was not saved with any.

    >>> split_facts("XY\\n\\nmazepup map 1\\nslip = 0.2\\nmoves,up,left,,")
    ('XY', [('slip', [0.2]), ('moves', ['up', 'left'])])
    """
    heading = HEADING.search(text)
    squares = text[: heading.start()] if heading else ""
    if not heading or not squares.strip():
        return text, None
    if int(heading[1]) > VERSION:
        raise MapError(phrase("This map was saved by a newer mazepup. Update mazepup to open it."))
    lines = enumerate(text[heading.end() :].split("\n"), squares.count("\n") + 1)
    facts = [read_fact(number, line) for number, line in lines if re.search(r"\w", line)]
    end = squares.find("\n", len(squares.rstrip(' \t\n",;')))  # A spreadsheet fills the blank line with empty cells.
    return squares[:end], facts


def read_fact(number: int, line: str) -> Fact:
    """Read one line, however a spreadsheet has split it."""
    name, *words = re.findall(r"""[^\s,;="']+""", line.lower())
    if not words:
        raise MapError(
            phrase(
                "Line {line} ({text}) should be a name and its value, like slip = 0.2.",
                line=number,
                text=quoted(line.strip(), 30),
            )
        )
    return name, [float(word) if NUMBER.fullmatch(word) else word for word in words]


def as_settings(facts: Iterable[Fact], lists: tuple[str, ...] = ()) -> dict[str, Any]:
    """The opposite of `as_facts`. `lists` names the settings that are lists even if they hold one value."""
    return {name: values if name in lists or len(values) > 1 else values[0] for name, values in facts}
