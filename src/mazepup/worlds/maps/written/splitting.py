"""Cut lines of text into squares, whether they are packed, spaced out or saved by a spreadsheet."""

from collections.abc import Sequence

from mazepup.basics.errors import MapError
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.worlds.maps.grid import Grid, Line, cell_symbol, check_even, make_grid, pack
from mazepup.worlds.maps.symbols import EMPTY, FORMATS, START, detect

SEPARATORS = {
    ";": deferred("Read as {format}, in cells split by semicolons: {rows} and {columns}."),
    ",": deferred("Read as {format}, in cells split by commas: {rows} and {columns}."),
    "\t": deferred("Read as {format}, in cells split by tabs: {rows} and {columns}."),
}
SPACED = deferred("Read as {format}, split by spaces: {rows} and {columns}.")
DOUBLED = deferred("Read as {format}, in which each square is two characters wide: {rows} and {columns}.")
EMPTY_COLUMN = {
    0: deferred("The first cell of every row is empty, so that is a whole column of floor."),
    -1: deferred("The last cell of every row is empty, so that is a whole column of floor."),
}
FIRST_EMOJI = "\U0001f300"
MARKS = frozenset("SGEFAB")


def split_lines(lines: list[Line], format: str | None) -> Grid:
    """Work out how the squares are written along each line."""
    filled = [text for _, text in lines if text.strip()]
    for separator in SEPARATORS:
        if 2 * sum(separator in text for text in filled) > len(filled):
            table = [(number, split_cells(number, text, separator)) for number, text in lines]
            column = only_column(table)
            if column is None:
                return from_table(table, format, separator)
            lines = column
    return from_drawing(lines, format)


def split_cells(number: int, text: str, separator: str) -> list[str]:
    """Split one line of a spreadsheet."""
    if '"' not in text:
        return text.split(separator)
    import csv

    try:
        return next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        raise MapError(phrase("The quotes on line {line} do not hold cells of a map.", line=number)) from None


def only_column(table: list[tuple[int, list[str]]]) -> list[Line] | None:
    """Find whole rows that each sit in one cell, as when a map is indented with tabs or pasted into one column."""
    lines = []
    for number, cells in table:
        filled = [cell for cell in cells if cell.strip()]
        if len(filled) > 1:
            return None
        lines.append((number, "".join(filled)))
    return lines if any(len(cell_symbol(text)) > 1 for _, text in lines) else None


def from_table(table: list[tuple[int, list[str]]], format: str | None, separator: str) -> Grid:
    """Read cells from a spreadsheet, where an empty one may be floor or may be nothing at all."""
    lines = [pack(number, cells) for number, cells in table]
    width = max(len(row) for _, row in lines)
    format = format or detect("".join(row.strip() for _, row in lines))
    read_as = SEPARATORS[separator]
    if EMPTY not in FORMATS[format].meanings():
        rows, notes = drop_blank_lines([(number, row.rstrip()) for number, row in lines], format)
        rows = dedent(rows)
        if rows and len(rows[0][1]) < width:
            notes.append(phrase("Skipped the empty cells beside the rows."))
        return make_grid(rows, format, read_as, notes)

    # A row of floor would have all its separators, so a shorter line with nothing in it is only a blank line.
    rows, notes = drop_blank_lines([(n, row if row.strip() or len(row) == width else "") for n, row in lines], format)
    check_even(rows)
    for number, row in (rows[0], rows[-1]):
        if not row.strip():
            raise MapError(
                phrase(
                    "Line {line} holds only empty cells, so it could be a row of floor or no row at all. Delete "
                    "it, or type a full stop in one of its cells to make it floor.",
                    line=number,
                )
            )
    notes.append(phrase("Empty cells are floor."))
    if empty := [number for number, row in rows if not row.strip()]:
        notes.append(phrase("Line {line} holds only empty cells, so it is a whole row of floor.", line=empty[0]))
    for index, note in EMPTY_COLUMN.items():
        if all(row[index] == EMPTY for _, row in rows):
            notes.append(phrase(note))
    return make_grid(rows, format, read_as, notes)


def from_drawing(lines: list[Line], chosen: str | None, *, quoted_rows: bool = False) -> Grid:
    """Read rows in which a space may be floor, indentation, or a gap between squares."""
    lines = [(number, unquote(text)) for number, text in lines]
    format = chosen or detect("".join(text.strip() for _, text in lines))
    if EMPTY not in FORMATS[format].meanings():
        lines, notes = drop_blank_lines([(number, text.strip()) for number, text in lines], format)
        if 2 * sum(EMPTY in text for _, text in lines) <= len(lines):
            return make_grid(lines, format, notes=notes)
        lines = [pack(number, text.split()) for number, text in lines]
        return make_grid(lines, chosen or detect("".join(row for _, row in lines)), SPACED, notes)

    lines = lines if quoted_rows else trim_margins(lines)
    lines, notes = drop_blank_lines(lines, None if any(EMPTY in text for _, text in lines) else format)
    if not chosen and (spaced := without_spacing(lines)):
        return make_grid(spaced, detect("".join(row for _, row in spaced)), SPACED, notes)
    lines = with_trimmed_gaps(lines)
    if not chosen and (single := without_doubling(lines)):
        return make_grid(single, format, DOUBLED, notes)
    return make_grid(lines, format, notes=notes)


def without_spacing(lines: list[Line]) -> list[Line]:
    """Take out the spaces if they part the squares all the way through. Otherwise give nothing."""
    if not lines or len(lines[0][1]) < 2:
        return []
    if not any(text[1::2].strip() for _, text in lines) and any(EMPTY not in text[::2] for _, text in lines):
        return [(number, text[::2]) for number, text in lines]
    # With wider gaps, or numbers such as -1, spaces part the squares only if the floor has a symbol of its own.
    width = len(lines[0][1].split())
    if width < 3 or len(lines) < 2 or any(len(text.split()) != width for _, text in lines):
        return []
    cells = {cell_symbol(cell) for _, text in lines for cell in text.split()}
    has_floor = len({cell.upper() for cell in cells} - set("SGEH")) > 1
    return [pack(number, text.split()) for number, text in lines] if has_floor and max(map(len, cells)) == 1 else []


def with_trimmed_gaps(lines: list[Line]) -> list[Line]:
    """Put back the spaces that an editor trimmed from a gap in the right-hand wall of a drawing with no goal mark."""
    width = max((len(text) for _, text in lines), default=0)
    short = [index for index, (_, text) in enumerate(lines) if len(text) < width]
    if not 0 < len(short) <= 2 < len(lines) or not any(EMPTY in text for _, text in lines):
        return lines
    # The square inside a gap is floor too, so a row that is short by just one has a slip in it.
    is_gap = all(len(lines[index][1]) < width - 1 and 0 < index < len(lines) - 1 for index in short)
    symbols = set("".join(text for _, text in lines))
    return [(number, text.ljust(width)) for number, text in lines] if is_gap and len(symbols - {"S"}) == 2 else lines


def without_doubling(lines: list[Line]) -> list[Line]:
    """Halve a drawing that has two characters for each square, to make it look square. Otherwise give nothing."""
    if len(lines) < 3:
        return []
    top = lines[0][1].lstrip()
    if top[:1] >= FIRST_EMOJI or top[:1] in ("⬛", "⬜"):  # One emoji is as wide as two spaces.
        single = [(number, text.replace(EMPTY * 2, EMPTY)) for number, text in lines]
        uneven = len({len(text) for _, text in lines}) > 1
        return single if uneven and len({len(text) for _, text in single}) == 1 else []
    # Drawn with # or X, and with marks, it is as likely to be a plain map with wide passages.
    if len(top) < 6 or (top.isascii() and any(mark in text.upper() for _, text in lines for mark in "SG")):
        return []
    single = []
    for number, text in lines:
        pairs = [text[index : index + 2] for index in range(0, len(text), 2)]
        if any(len(pair) != 2 or (pair[0] != pair[1] and pair.strip().upper() not in MARKS) for pair in set(pairs)):
            return []
        single.append((number, "".join(pair.strip()[:1] or EMPTY for pair in pairs)))
    return single


def unquote(text: str) -> str:
    """Take off quotes that go round a whole row."""
    bare = text.strip()
    return bare[1:-1] if bare[:1] in ("'", '"') and bare[-1] == bare[0] and bare.count(bare[0]) == 2 else text


def dedent(lines: Sequence[Line]) -> list[Line]:
    """Remove the indentation that all the lines share."""
    shared = min((len(text) - len(text.lstrip()) for _, text in lines if text.strip()), default=0)
    return [(number, text[shared:]) for number, text in lines]


def trim_margins(lines: Sequence[Line]) -> list[Line]:
    """Remove the spaces round a drawing, but keep those inside its rectangle, because they are floor."""
    lines = dedent(lines)
    width = max((len(text.rstrip()) for _, text in lines), default=0)
    if all(len(text) >= width or not text.strip() for _, text in lines):
        return [(number, text[:width] if len(text) >= width else "") for number, text in lines]
    return [(number, text.rstrip()) for number, text in lines]


def drop_blank_lines(lines: Sequence[Line], format: str | None) -> tuple[list[Line], list[str]]:
    """Leave out blank lines, unless one could be a row of floor or the gap between two maps.

    `format` is None in a drawing whose floor is spaces, where an editor may have trimmed a row to nothing.
    """
    kept = [index for index, (_, text) in enumerate(lines) if text]
    rows = [lines[index] for index in kept]
    inside = sorted(set(range(kept[0], kept[-1])) - set(kept)) if kept else []
    if not inside:
        return rows, []
    double_spaced = len(kept) > 2 and kept == list(range(kept[0], kept[-1] + 1, 2))
    one_map = format and sum(text.upper().count(FORMATS[format].symbols.get(START, "S")) for _, text in rows) == 1
    if double_spaced or one_map:
        return rows, [
            plural("Skipped {n} blank line between the rows.", "Skipped {n} blank lines between the rows.", len(inside))
        ]
    raise MapError(
        phrase(
            "Line {line} is blank, in the middle of the map. "
            "It could be a row of floor, or the gap between two maps. Delete it, or fill it in.",
            line=lines[inside[0]][0],
        )
    )
