"""Find the rows in a list copied from a program. The text is only ever looked at, never run.

Python's own parser is no help here: it needs a gigabyte for a list of a million numbers, and it knows neither
NumPy's way of printing nor the braces of C and Java.
"""

import itertools
import re

from mazepup.basics.errors import MapError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import quoted
from mazepup.worlds.maps.grid import Grid, make_grid, pack, place
from mazepup.worlds.maps.layout import check_size
from mazepup.worlds.maps.symbols import detect
from mazepup.worlds.maps.written.listed import ends_in_text
from mazepup.worlds.maps.written.splitting import from_drawing

STRING = r""""[^"\n]*+"|'[^'\n]*+'"""
CELLS = rf"""[\[({{](?:[^\[\](){{}}"']++|{STRING})++[\])}}]"""
ROW = re.compile(rf"\s*+({CELLS}|{STRING})\s*+,?")
OPENING = re.compile(rf"(?<![\w\])])[\[({{](?=\s*+(?:{CELLS}|(?:{STRING})(?! *:)))")  # No call, index or key.
CLOSING = re.compile(r"\s*+[\])}]")
PRINTED_ROW = re.compile(r"\s*+\[[^\[\]]++\],?\s*+")  # From one print(row) for each row.

Row = str | list[str]


def read_list(text: str, format: str | None) -> Grid | None:
    """Read the list of rows in some text, if there is one."""
    code = re.sub(rf"({STRING})|(?:#|//).*", r"\1", text) if "#" in text or "//" in text else text
    printed = printed_rows(code)
    opening = OPENING.search(code)
    if printed and (len(printed) > 1 or not opening):
        start, end = len(code.rstrip()) - len("\n".join(printed)), len(code)
        if "[" in code[:start]:
            raise MapError(phrase("The bracket at {place} is never closed.", place=where(code, code.index("["))))
        rows, _ = scan_rows(code, start)
    elif opening:
        start = opening.start()
        rows, end = scan_list(code, start)
    elif nested := re.search(r"\[\s*+\[", code):
        raise MapError(
            phrase(
                "The list at {place} is not made of plain rows, like [1, 0, 1]. Code is never run here.",
                place=where(code, nested.start()),
            )
        )
    else:
        return None
    skipped = (code[:start] + code[end:]).strip()
    notes = (phrase("Only the list was read. The text round it was skipped, not run."),) if skipped else ()
    return from_rows(rows, format)._replace(notes=notes, ends=ends_in_text(skipped))


def printed_rows(code: str) -> list[str]:
    """Find the lines at the end that each hold one row, with no outer list round them."""
    return list(itertools.takewhile(PRINTED_ROW.fullmatch, reversed(code.rstrip().split("\n"))))


def scan_list(code: str, start: int) -> tuple[list[tuple[int, Row]], int]:
    """Collect the rows of the list that opens at a position, and make sure that it is the whole map."""
    if code[:start].rstrip().endswith("["):
        raise MapError(
            phrase("The list at {place} is nested too deeply. A map is a list of rows.", place=where(code, start))
        )
    rows, end = scan_rows(code, start + 1)
    closing = CLOSING.match(code, end)
    if not closing:
        rest = code[end:].lstrip()
        if rest.startswith(":"):
            raise MapError(
                phrase(
                    "There is a dictionary at {place}. A map is a list of rows, like [[1, 0], [1, 1]].",
                    place=where(code, start),
                )
            )
        if not rest:
            raise MapError(
                phrase(
                    "The list should have a row or a closing bracket at {place}, but it has nothing more.",
                    place=where(code, end),
                )
            )
        found, at = quoted(rest.partition("\n")[0], 20), where(code, len(code) - len(rest))
        raise MapError(
            phrase(
                "The list should have a row or a closing bracket at {place}, but it has {text}.", place=at, text=found
            )
        )
    end = closing.end()
    if another := OPENING.search(code, end):
        raise MapError(
            phrase(
                "There is a second list at {place}. Keep only the list that is the map.",
                place=where(code, another.start()),
            )
        )
    if re.match(r"[ )]*[*+\[.]", code[end:]):
        raise MapError(
            phrase("The list is changed by code at {place}, and code is never run here.", place=where(code, end))
        )
    return rows, end


def scan_rows(code: str, position: int) -> tuple[list[tuple[int, Row]], int]:
    """Collect the rows that follow one another from a position, and say where they end."""
    rows: list[tuple[int, Row]] = []
    line_number, counted_to = 1, 0
    while match := ROW.match(code, position):
        line_number += code.count("\n", counted_to, match.start(1))
        counted_to, position = match.start(1), match.end()
        inside = match[1][1:-1]
        if match[1][0] in "'\"":
            rows.append((line_number, inside))
        elif re.search(r"(?:^|,)\s*,", inside) and "','" not in inside and '","' not in inside:
            raise MapError(phrase("The row on line {line} has a comma with no square before it.", line=line_number))
        else:
            rows.append((line_number, re.findall(rf"{STRING}|[^\s,]+", inside)))
        check_size(len(rows), len(rows[-1][1]))
    return rows, position


def where(code: str, position: int) -> str:
    """Turn a position in the text into a line and a column."""
    return place(code.count("\n", 0, position) + 1, position - code.rfind("\n", 0, position) - 1)


def from_rows(rows: list[tuple[int, Row]], format: str | None) -> Grid:
    """Make a grid from rows that are each a string or a list of cells."""
    strings = [(number, row) for number, row in rows if isinstance(row, str)]
    if len(strings) == len(rows):
        grid = from_drawing(strings, format, quoted_rows=True)
    else:
        lines = [(number, row) if isinstance(row, str) else pack(number, row) for number, row in rows]
        grid = make_grid(lines, format or detect("".join(row for _, row in lines)))
    return grid._replace(read_as=deferred("Read as {format}, in a list: {rows} and {columns}."))


def read_values(rows: object, format: str | None) -> Grid:
    """Read a real list of rows, a NumPy array or a pandas table."""
    numbered: list[tuple[int, Row]] = []
    for number, row in enumerate(
        as_list(rows, deferred("A map is a list of rows, like [[1, 0], [1, 1]]. You gave {value}.")), 1
    ):
        if isinstance(row, str | bytes):
            numbered.append((number, as_text(row)))
        else:
            cells = as_list(
                row, deferred("Row {row} should be a list of squares, like [1, 0, 1]. You gave {value}."), number
            )
            check_size(number, len(cells))
            numbered.append((number, as_texts(cells)))
    return from_rows(numbered, format)


def as_list(value: object, refusal: str, row: int = 0) -> list[object]:
    """Accept the kinds of list that hold their items in order."""
    for method in ("to_numpy", "tolist"):
        if hasattr(value, method):
            value = getattr(value, method)()
    if not isinstance(value, list | tuple):
        raise MapError(phrase(refusal, row=row, value=quoted(value)))
    check_size(len(value), 1)
    return list(value)


def as_texts(cells: list[object]) -> list[str]:
    """Write out a row of cells. Plain numbers, which big maps are made of, go the quick way."""
    return list(map(str if set(map(type, cells)) <= {int, float, bool} else as_text, cells))


def as_text(value: object) -> str:
    """Write out a cell. Gymnasium keeps its maps as bytes."""
    if isinstance(value, list | tuple):
        raise MapError(phrase("The list is nested too deeply. A map is a list of rows."))
    return value.decode("latin-1") if isinstance(value, bytes) else str(value).replace("\ufe0f", "")
