"""Read a map that is written in symbols or numbers. Each rarer reader is imported only when it is needed."""

import re
from collections.abc import Mapping
from typing import Unpack

from mazepup.basics.errors import MapError
from mazepup.basics.messages import deferred, phrase
from mazepup.worlds.maps.choices import Choices, Options, check_options
from mazepup.worlds.maps.grid import Grid, Line
from mazepup.worlds.maps.layout import LONGEST_SIDE, MOST_BYTES, Layout
from mazepup.worlds.maps.meaning import interpret
from mazepup.worlds.maps.written.splitting import split_lines
from mazepup.worlds.maps.written.titles import read_between_titles

MOST_LINES = 50 * LONGEST_SIDE
# What word processors and web pages put in: curly quotes, hard spaces and marks that cannot be seen.
PLAIN = str.maketrans("\u2018\u2019\u201c\u201d\u00a0\u202f", "''\"\"  ", "\ufeff\u200b\x1a\ufe0e\ufe0f")
OTHER_FILES = {
    rb"%PDF": deferred("This is a PDF. Take a screenshot of the maze, and open that."),
    rb"\x80[\x02-\x05]": deferred(
        "This is a pickle file, and loading one could run code. Save the maze as text or JSON."
    ),
    rb"\xd0\xcf\x11\xe0": deferred(
        'This is a workbook or a document. In a spreadsheet, save the sheet as "CSV UTF-8".'
    ),
    rb"\{\\rtf": deferred("This is rich text. Save it again as plain text."),
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html)": deferred(
        "This is a web page. Copy the maze from it, or save it as .txt."
    ),
}
# How some formats begin.
JSON = r'(\s*+(?:```\w*+\s*+)?)(?:\{\s*+"[^"\n]*+"\s*+:|(?:\[\s*+){1,2}\{\s*+")'
PRINTED = r"(?m)^ *0[ \d]*\r?\n *\+-+\+\s*\n *0\|"
NUM = r"""[\s"]*\d+([\s,;"]+\d+){5}[ \t,;"]*$"""
PYAMAZE = r"(?im)^[^\w\n]*+cell\W++E\W++W\W++N\W++S[^\w\n]*+$"
# Two rows that are walled at the top and on the left, and are not all letters.
HEXADECIMAL = r"(?i)\s*+(?=\w*\d|\w*+\s*+\w*\d)[9BDF][13579BDF]*[37BF] *\n *[8-9A-F][0-9A-F]+ *(\n|$)"
THIN_WALLS = (
    r"[\s\w+.=-]*[oO+][-=_]+[oO+][\s\w+.=-]*$"  # Posts.
    r"|[\s\w\u2500-\u257f]*[\u2500-\u257f]{2}"  # Box-drawing.
    r"|[ .]*[-_][ ._-]*[-_][ .]*$"  # Underscores or dashes, with no posts.
)


def read_text(text: str, **options: Unpack[Options]) -> Layout:
    """Read a map in any text format. The options `start`, `goals`, `wall` and `format` overrule the reader.

    >>> layout = read_text("#S.#\\n##G#")
    >>> layout.rows, layout.start, layout.goals
    (('0110', '0010'), (0, 1), ((1, 2),))
    """
    choices = check_options(**options)
    if len(text) > MOST_BYTES or text.count("\n") > MOST_BYTES // 20:
        raise MapError(
            phrase("The map is too big. The limit is {megabytes} MB of text.", megabytes=MOST_BYTES // 1_000_000)
        )
    if choices.format == "picture":
        raise MapError(phrase("This is text, not a picture."))
    text = "\n".join(text.translate(PLAIN).splitlines())
    if "azepup map" in text:
        from mazepup.worlds.maps.written.facts import read_saved

        if layout := read_saved(text, choices, find_grid):
            return layout
    return interpret(find_grid(text, choices), choices)


def find_grid(text: str, choices: Choices) -> Grid:
    """Hand the text to the reader for its format."""
    format, opening = choices.format, text[:2000]
    if found := re.match(JSON, opening):
        from mazepup.worlds.maps.written.objects import read_json

        return read_json("\n" * found[1].count("\n") + text[found.end(1) :].rstrip("` \n"), format)
    lines = list(enumerate(text.split("\n"), 1))
    if found := re.search(PYAMAZE, opening):
        from mazepup.worlds.maps.written.sides import read_pyamaze

        return read_pyamaze(lines[opening.count("\n", 0, found.end()) + 1 :])
    if re.search(PRINTED, opening):
        from mazepup.worlds.maps.written.printed import read_printed

        return read_printed(lines)
    if any(bracket in text for bracket in "[({"):
        from mazepup.worlds.maps.written.lists import read_list

        if grid := read_list(text, format):
            return grid
    if len(lines) > MOST_LINES:
        raise MapError(
            phrase(
                "The map is too big: it has {lines:,} lines. The limit is {most:,} rows.",
                lines=len(lines),
                most=LONGEST_SIDE,
            )
        )
    if format == "movingai" or ".map" in opening.lower() or "octile" in opening.lower():
        from mazepup.worlds.maps.written.movingai import read_movingai, refuse_scenario

        refuse_scenario(lines)
        if format == "movingai" or re.search(r"(?i)type\W+octile", opening):
            return read_movingai(lines)
    if not format and re.match(HEXADECIMAL, text[: 3 * LONGEST_SIDE]):
        from mazepup.worlds.maps.written.sides import read_hexadecimal

        return read_hexadecimal(lines)
    return read_between_titles(lines, lambda body: read_body(body, format))


def read_body(lines: list[Line], format: str | None) -> Grid:
    """Read lines that hold nothing but the map."""
    top = next((text for _, text in lines if text.strip()), "")
    thin = format in ("micromouse", "lines")
    if (thin or not format) and re.match(NUM, top):
        from mazepup.worlds.maps.written.sides import read_num

        if grid := read_num(lines):
            return grid
    if thin or (format in (None, "mazepup") and has_thin_walls(lines)):
        return read_thin(lines, format) or split_lines(lines, format)
    grid = split_lines(lines, format)
    cells = list(zip(grid.line_numbers, grid.rows, strict=True))  # A spreadsheet may hold a character in each cell.
    return (read_thin(cells, None) if not format and has_thin_walls(cells) else None) or grid


def read_thin(lines: list[Line], format: str | None) -> Grid | None:
    """Read thin walls, if the lines are evenly spaced."""
    from mazepup.worlds.maps.written.lines import read_lines

    return read_lines(lines, format)


def has_thin_walls(lines: list[Line]) -> bool:
    """Look for a top wall that is a line, perhaps under a mark, with upright lines below it."""
    texts = [text for _, text in lines[:8] if text.strip()]
    top = next((text for text in texts if len(text.strip()) > 1), "")
    is_line = re.match(THIN_WALLS, top[:200]) is not None
    return is_line and any(re.search("[|\u2500-\u257f]", text) for text in texts[1:])


def read_rows(rows: object, **options: Unpack[Options]) -> Layout:
    """Read a list of rows, each a string or a list of cells. A NumPy array will do too, or a dictionary with a grid.

    >>> read_rows([[1, 0], [1, 1]]).rows
    ('10', '11')
    """
    from mazepup.worlds.maps.written.lists import read_values

    choices = check_options(**options)
    if isinstance(rows, Mapping):
        from mazepup.worlds.maps.written.objects import DICTIONARY, read_object

        return interpret(read_object(rows, choices.format, DICTIONARY), choices)
    return interpret(read_values(rows, choices.format), choices)


def read_written(data: bytes, **options: Unpack[Options]) -> Layout:
    """Read a file that is not a picture."""
    choices = check_options(**options)
    if data.startswith((b"\x93NUMPY", b"PK\x03\x04", b"PK\x05\x06")):
        from mazepup.worlds.maps.written.arrays import read_npy, read_npz

        return interpret((read_npz if data.startswith(b"PK") else read_npy)(data, choices.format), choices)
    if len(data) in (16 * 16, 32 * 32) and max(data) < 16 and data.strip():
        from mazepup.worlds.maps.written.sides import read_maz

        return interpret(read_maz(data), choices)
    return read_text(as_text(data), **options)


def as_text(data: bytes) -> str:
    """The text in a file."""
    for beginning, advice in OTHER_FILES.items():
        if re.match(beginning, data[:200]):
            raise MapError(phrase(advice))
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise MapError(
            phrase(
                "The file is neither a picture nor UTF-8 text. Save it again as UTF-8 text, or from a "
                'spreadsheet as "CSV UTF-8".'
            )
        ) from None
