"""Reading a BoxPushing map as people type it or save it."""

import re
from typing import Any

from mazepup.basics.errors import MapError
from mazepup.basics.files import FileName, read_file
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import listing, quoted, sentences
from mazepup.worlds.box_pushing.box_rules import Board, board_from
from mazepup.worlds.maps.grid import Line, check_even, find_all, pack, place, unknown_symbol
from mazepup.worlds.maps.saved import as_settings, split_facts
from mazepup.worlds.maps.written import PLAIN, as_text
from mazepup.worlds.maps.written.splitting import SEPARATORS, split_cells, unquote
from mazepup.worlds.maps.written.titles import NOT_CONTENT

MOST_SQUARES = 400  # The states go up with the square of this.
MOST_BYTES = 1_000_000
PIECES = {
    "A": deferred("The map needs exactly one A, for the agent."),
    "B": deferred("The map needs exactly one B, for the box."),
    "G": deferred("The map needs exactly one G, for the goal."),
}
MISPLACED = {"B": deferred("The box cannot be at {place}."), "G": deferred("The goal cannot be at {place}.")}
EMPTY_EDGES = (
    deferred("The top row holds only empty cells, so it could be floor or nothing at all."),
    deferred("The bottom row holds only empty cells, so it could be floor or nothing at all."),
    deferred("The first column holds only empty cells, so it could be floor or nothing at all."),
    deferred("The last column holds only empty cells, so it could be floor or nothing at all."),
)
LETTERS = {"A": "A", "B": "B", "G": "G", "X": "x", ".": ".", "_": ".", " ": "."}  # A blank is an empty cell.
KEY = deferred("A BoxPushing map uses A for the agent, B for the box, G for the goal, x for danger and . for floor.")


def read_board(text: str) -> tuple[Board, list[str]]:
    """Read a map. Gives the board, and a note of anything that was skipped.

    >>> read_board("My level\\n\\n. . . .\\na b . g\\n. . X .")[0].draw().split()
    ['....', 'AB.G', '..x.']
    """
    if len(text) > MOST_BYTES:
        raise MapError(
            phrase(
                "The map is too big. A BoxPushing map can have up to {most_squares} squares.", most_squares=MOST_SQUARES
            )
        )
    lines, notes = _without_titles(text)
    rows = _squares(lines)
    if not rows:
        raise MapError(sentences(phrase("There is no map here."), phrase(KEY)))
    for number, row in rows:
        for index, symbol in enumerate(row):
            if symbol.upper() not in LETTERS:
                raise unknown_symbol(symbol, place(number, index), phrase(KEY))
    check_even(rows)
    tidy = ["".join(LETTERS[symbol.upper()] for symbol in row) for _, row in rows]
    if len(tidy) * len(tidy[0]) > MOST_SQUARES:
        raise MapError(
            phrase(
                "The map is too big: {height:,} by {width:,}. The limit is {most} squares.",
                height=len(tidy),
                width=len(tidy[0]),
                most=MOST_SQUARES,
            )
        )

    where = {}
    for letter, need in PIECES.items():
        found = [place(rows[row][0], column) for row, column in find_all(tidy, letter)]
        if len(found) != 1:
            seen = (
                phrase("It has {amount}: at {places}.", amount=len(found), places=listing(found[:3]))
                if found
                else phrase("It has none.")
            )
            raise MapError(sentences(phrase(need), seen))
        where[letter] = found[0]
    board = board_from(" ".join(tidy))
    for letter, cell in (("B", board.start[1]), ("G", board.goal)):
        if not board.holds_box(cell):
            reason = phrase("The box never enters the top row, the bottom row or the first column.")
            raise MapError(sentences(phrase(MISPLACED[letter], place=where[letter]), reason))
    return board, notes


def read_board_file(file: FileName) -> tuple[list[str], dict[str, Any]]:
    """Give the lines of a file's map, and any settings that were saved below it."""
    squares, facts = split_facts("\n".join(as_text(read_file(file, MOST_BYTES)).splitlines()))
    return squares.splitlines(), as_settings(facts or ())


def looks_like_board(text: str) -> bool:
    """Whether text is meant as a BoxPushing map, even one with a slip in it, and not as a maze from A to B."""
    letters = "".join(_symbols(row) for _, row in _without_titles(text[:MOST_BYTES])[0])
    if (
        "B" not in letters
        or set(letters) & set("01#")
        or 4 * sum(letter not in LETTERS for letter in letters) > len(letters)
    ):
        return False
    return "G" in letters or ("A" in letters and 3 * letters.count("X") < len(letters) and "." in letters)


def _without_titles(text: str) -> tuple[list[Line], list[str]]:
    numbered = enumerate(text.translate(PLAIN).splitlines(), 1)
    lines = [line for line in numbered if not re.fullmatch(NOT_CONTENT, line[1]) or "\t" in line[1]]
    clean = (symbols for _, line in lines if (symbols := _symbols(line)) and set(symbols) <= set(LETTERS))
    width = len(next(clean, ""))
    worded = [index for index, (_, line) in enumerate(lines) if _is_title(line, width)]
    rows = sorted({index for index, (_, line) in enumerate(lines) if _symbols(line)} - set(worded)) or [len(lines)]
    first = max((index + 1 for index in worded if index < rows[0]), default=0)
    last = min((index for index in worded if index > rows[-1]), default=len(lines))
    titles = [lines[index] for index in worded if not first <= index < last]
    notes = [
        phrase("Skipped line {line} ({text}), which is words and not a row.", line=n, text=quoted(line.strip(), 40))
        for n, line in titles[:3]
    ]
    return lines[first:last], notes + [
        plural("Skipped {n} more line of words.", "Skipped {n} more lines of words.", len(titles) - 3)
    ] * (len(titles) > 3)


def _symbols(line: str) -> str:
    return re.sub(r"""[\s,;"']""", "", line).upper()


def _is_title(line: str, width: int) -> bool:
    """A title holds a real word, or is an underline. A row with a slip in it must be refused, never skipped."""
    symbols = _symbols(line)
    foreign = [symbol for symbol in symbols if symbol not in LETTERS]
    worded = any(set(word.upper()) - set(LETTERS) for word in re.findall(r"[^\W\d_]{2,}", line))
    like_a_row = 3 * len(re.findall("[._]", symbols)) > len(symbols) or (
        len(symbols) == width and len(set(foreign)) < 2
    )
    return (worded and not like_a_row) or set(symbols) in ({"-"}, {"="})


def _squares(lines: list[Line]) -> list[Line]:
    """One character for each square, from packed rows, spaced rows or a spreadsheet's cells."""
    for separator in SEPARATORS:
        table = [(number, split_cells(number, line, separator)) for number, line in lines]
        if any(sum(bool(cell.strip()) for cell in cells) > 1 for _, cells in table):
            return _from_cells([pack(number, cells) for number, cells in table])
    rows = [(number, unquote(line.strip(" \t,;"))) for number, line in lines]
    return [(number, "".join(row.split())) for number, row in rows if row.strip()]


def _from_cells(rows: list[Line]) -> list[Line]:
    """Where floor is typed, empty cells round the edge are margin. Where it is not, they are in doubt."""
    if not any(floor in row for _, row in rows for floor in "._"):
        edges = rows[0][1], rows[-1][1], "".join(row[:1] for _, row in rows), "".join(row[-1:] for _, row in rows)
        for cells, problem in zip(edges, EMPTY_EDGES, strict=True):
            if not cells.strip():
                raise MapError(sentences(phrase(problem), phrase("Type a full stop in every square of floor.")))
        return rows
    rows = [(number, row.rstrip()) for number, row in rows if row.strip()]
    margin = min(len(row) - len(row.lstrip()) for _, row in rows)
    return [(number, row[margin:]) for number, row in rows]
