"""A rectangle of symbols that remembers which line each row came from."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mazepup.basics.errors import MapError
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.scene import Cell, Fence
from mazepup.basics.words import quoted, sentences
from mazepup.worlds.maps.layout import check_size
from mazepup.worlds.maps.symbols import EMPTY, FORMATS, LARGEST_NUMBER, number_symbol, spelt

Line = tuple[int, str]  # Its number, from 1, and its text.
NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]*)?(e[-+]?[0-9]+)?", re.IGNORECASE)  # "01" is two squares, not 1.
READ_AS = deferred("Read as {format}: {rows} and {columns}.")


class Ends(NamedTuple):
    """A start and goals that are not marked among the squares: the file lists them, or its format always has them."""

    source: str  # A sentence that says where they come from.
    start: Cell | None = None
    goals: tuple[Cell, ...] = ()
    row_first: bool = True  # False if the file does not say which of its two numbers is the row.


class Grid(NamedTuple):
    """The symbols of a map, one character to a square, before they are given their meanings."""

    rows: list[str]
    line_numbers: list[int]
    format: str
    read_as: str = READ_AS  # The first note, marked with `deferred`. It says how the squares were written.
    notes: tuple[str, ...] = ()
    fences: frozenset[Fence] = frozenset()
    doors: tuple[Cell, ...] | None = None  # With thin walls, the square inside each gap in the outer wall.
    ends: Ends | None = None
    skipped: tuple[str, ...] = ()  # Notes of the lines round the map that were left out. An end may be in one.
    entry: str = ""  # Its name, in a file that holds several things.

    def place(self, cell: Cell) -> str:
        """Say where a square was typed."""
        return (
            place(self.line_numbers[cell[0]], cell[1])
            if self.line_numbers
            else phrase("the square {square}", square=cell)
        )


def place(line_number: int, index: int) -> str:
    """Name a place as an editor does, counting from 1."""
    return phrase("line {line}, column {column}", line=line_number, column=index + 1)


def unknown_symbol(symbol: str, where: str, advice: str) -> MapError:
    """Explain a symbol that has no meaning."""
    if symbol == EMPTY:
        problem = phrase("A blank at {place} has no meaning here.", place=where)
    else:
        problem = phrase(
            "The symbol {symbol} at {place} has no meaning here.", symbol=quoted(spelt(symbol), 30), place=where
        )
    return MapError(sentences(problem, advice))


def check_even(lines: Sequence[Line]) -> None:
    """Refuse rows of different widths, naming the odd one out."""
    if not lines:
        raise MapError(phrase("The map is empty. Type a row for each line, with X for the start and Y for the goal."))
    width = Counter(len(row) for _, row in lines).most_common(1)[0][0]
    usual = next(number for number, row in lines if len(row) == width)
    for number, row in lines:
        if len(row) != width:
            problem = plural(
                "The rows are uneven: line {line} ({text}) has {n} square, but line {other_line} has {width:,}.",
                "The rows are uneven: line {line} ({text}) has {n} squares, but line {other_line} has {width:,}.",
                len(row),
                line=number,
                text=quoted(spelt(row), 30),
                other_line=usual,
                width=width,
            )
            raise MapError(sentences(problem, phrase("If it is a title, delete it.") if number < usual else ""))


def make_grid(lines: Sequence[Line], format: str, read_as: str = READ_AS, notes: Iterable[str] = ()) -> Grid:
    """Check that lines make a rectangle, and that a format with fixed symbols knows them all."""
    check_even(lines)
    check_size(len(lines), len(lines[0][1]))
    if not lines[0][1]:
        raise MapError(phrase("The map is empty: its rows have no squares."))
    known = set(FORMATS[format].meanings())
    for number, row in () if FORMATS[format].is_loose else lines:
        if not known.issuperset(row):
            index = next(index for index, symbol in enumerate(row) if symbol not in known)
            title, symbols = phrase(FORMATS[format].title), FORMATS[format].names()
            advice = phrase("This looks like {format}, which uses {symbols}.", format=title, symbols=symbols)
            raise unknown_symbol(row[index], place(number, index), advice)
    return Grid([row for _, row in lines], [number for number, _ in lines], format, read_as, tuple(notes))


def pack(line_number: int, cells: Sequence[str]) -> Line:
    """Turn a row of separate cells into one character for each.

    >>> pack(1, ["S", "", " 1.0", "'#'", "False"])
    (1, 'S 1#0')
    """
    check_size(1, len(cells))
    symbols = {cell: cell_symbol(cell) for cell in set(cells)}
    if any(len(symbol) > 1 for symbol in symbols.values()):
        index = next(index for index, cell in enumerate(cells) if len(symbols[cell]) > 1)
        raise unknown_symbol(symbols[cells[index]], place(line_number, index), phrase("Each cell holds one symbol."))
    return line_number, "".join(map(symbols.__getitem__, cells))


def cell_symbol(cell: str) -> str:
    """Take the quotes off a cell, and see through the spellings of a number. 0s and 1s side by side are a slip."""
    symbol = cell.strip()
    if len(symbol) > 1 and symbol[0] == symbol[-1] and symbol[0] in "'\"":
        symbol = symbol[1:-1].strip()
    if len(symbol) > 1 and NUMBER.fullmatch(symbol) and symbol not in ("10", "11", "101", "110", "111"):
        value = float(symbol)
        return number_symbol(int(value)) if value.is_integer() and abs(value) <= LARGEST_NUMBER else symbol
    return {"false": "0", "true": "1", "": EMPTY}.get(symbol.lower(), symbol)


def find_all(rows: Sequence[str], symbol: str) -> list[Cell]:
    """List the squares that hold a symbol, in reading order."""
    return [
        (row, column)
        for row, text in enumerate(rows)
        if symbol in text
        for column, found in enumerate(text)
        if found == symbol
    ]
