"""Read a map that is written in symbols. Each rarer reader is imported only when it is needed."""

import re
from typing import Unpack

from mazepup.basics.errors import MapError
from mazepup.worlds.maps.choices import Options, check_options
from mazepup.worlds.maps.layout import LONGEST_SIDE, MOST_BYTES, Layout
from mazepup.worlds.maps.meaning import interpret
from mazepup.worlds.maps.splitting import split_lines
from mazepup.worlds.maps.titles import trim_titles

MOST_LINES = 50 * LONGEST_SIDE
# What word processors and web pages put in: curly quotes, hard spaces and marks that cannot be seen.
PLAIN = str.maketrans("\u2018\u2019\u201c\u201d\u00a0\u202f", "''\"\"  ", "\ufeff\u200b\x1a")


def read_text(text: str, **options: Unpack[Options]) -> Layout:
    """Read a map in any text format. The options `start`, `goals`, `wall` and `format` overrule the reader.

    >>> layout = read_text("#S.#\\n##G#")
    >>> layout.rows, layout.start, layout.goals
    (('0110', '0010'), (0, 1), ((1, 2),))
    """
    choices = check_options(**options)
    if len(text) > MOST_BYTES or text.count("\n") > MOST_BYTES // 20:
        raise MapError(f"The map is too big. The limit is {MOST_BYTES // 1_000_000} MB of text.")
    if choices.format == "picture":
        raise MapError("This is text, not a picture.")
    texts = text.translate(PLAIN).splitlines()

    if any(bracket in text for bracket in "[({"):
        from mazepup.worlds.maps.lists import read_list

        if grid := read_list("\n".join(texts), choices.format):
            return interpret(grid, choices)
    if len(texts) > MOST_LINES:
        raise MapError(f"The map is too big: it has {len(texts):,} lines. The limit is {LONGEST_SIDE:,} rows.")
    lines = list(enumerate(texts, 1))
    opening = text[:2000].lower()
    if choices.format == "movingai" or ".map" in opening or "octile" in opening:
        from mazepup.worlds.maps.movingai import read_movingai, refuse_scenario

        refuse_scenario(lines)
        if choices.format == "movingai" or re.search(r"type\W+octile", opening):
            return interpret(read_movingai(lines), choices)

    lines, titles = trim_titles(lines)
    fences = Layout._field_defaults["fences"]
    top = next((text for _, text in lines if text.strip()), "")
    if choices.format == "micromouse" or (not choices.format and re.match(r"\s*[oO+]( +[oO+])*-+[oO+]", top)):
        from mazepup.worlds.maps.micromouse import read_micromouse

        grid, fences = read_micromouse(lines)
    else:
        grid = split_lines(lines, choices.format)
    return interpret(grid._replace(notes=(*titles, *grid.notes), fences=fences), choices)


def read_rows(rows: object, **options: Unpack[Options]) -> Layout:
    """Read a list of rows, each a string or a list of cells. A NumPy array will do too.

    >>> read_rows([[1, 0], [1, 1]]).rows
    ('10', '11')
    """
    from mazepup.worlds.maps.lists import read_values

    choices = check_options(**options)
    return interpret(read_values(rows, choices.format), choices)


def read_written(data: bytes, **options: Unpack[Options]) -> Layout:
    """Read a file that is not a picture."""
    return read_text(as_text(data), **options)


def as_text(data: bytes) -> str:
    """The text in a file."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise MapError(
            "The file is neither a picture nor UTF-8 text. Save it again as UTF-8 text, "
            'or from a spreadsheet as "CSV UTF-8".'
        ) from None
