"""Tell a title, a caption or a line that gives the size from the rows of a map."""

import re
from collections import Counter
from collections.abc import Callable

from mazepup.basics.errors import MapError
from mazepup.basics.messages import phrase, plural
from mazepup.basics.words import quoted
from mazepup.worlds.maps.grid import Ends, Grid, Line
from mazepup.worlds.maps.written.listed import STATEMENT, ends_in_text

MAP_LETTERS = frozenset("XYSGHFP")
LOOK_ALIKES = frozenset("OIL")  # Typed by mistake for 0 and 1.
SYMBOLS = MAP_LETTERS | frozenset("01#.%-=█")
NOT_CONTENT = r"""\s*+(```\w*|\"\"\"\)?|'''\)?|"?sep=."?[,;\s]*+)?\s*+"""  # Blank, or put there by a program.
NUMBERS = re.compile(r"[\s\"]*+\d{1,4}+(?:[ \t,;xX\"]++\d{1,4}+){0,5}+[\s,;\"]*+")
MOST_NUMBER_LINES = 4


def read_between_titles(lines: list[Line], read: Callable[[list[Line]], Grid]) -> Grid:
    """Have the rows read, and add to the grid what the lines above and below them say."""
    body, notes = trim_titles(lines)
    around = [text for number, text in lines if not body or not body[0][0] <= number <= body[-1][0]]
    grid = read_under_size(body, read) or read(body)
    return grid._replace(skipped=(*notes, *grid.skipped), ends=ends_in_text("\n".join(around)) or grid.ends)


def read_under_size(lines: list[Line], read: Callable[[list[Line]], Grid]) -> Grid | None:
    """Read the rows, if the numbers above them are their size. Any more numbers may be the ends, so they are asked."""
    filled = [line for line in lines if line[1].strip()]
    middle = filled[len(filled) // 2][1] if len(filled) > 2 else ""

    def is_numbers(text: str) -> bool:
        cells, usual = re.findall(r"\d+", text[:100]), re.findall(r"[^\s,;\"]+", middle[:100])
        like_a_row = len(cells) == len(usual) > 1 and not re.search("[2-9]|\\d\\d", text)
        is_shorter = len(text.strip(' \t,;"')) < len(middle.strip()) or not re.search("[01]", middle)
        return bool(NUMBERS.fullmatch(text)) and is_shorter and not like_a_row

    if not middle or not is_numbers(filled[0][1]):
        return None
    above = next((index for index, (_, text) in enumerate(filled) if not is_numbers(text)), 0)
    below = next((index for index, (_, text) in enumerate(reversed(filled)) if not is_numbers(text)), 0)
    said = filled[:above] + filled[len(filled) - below :]
    numbers = [int(digits) for _, text in said for digits in re.findall(r"\d+", text)]
    height = len(filled) - above - below
    if not 0 < len(said) <= MOST_NUMBER_LINES or not {height, height // 2} & set(numbers[:2]) - {0, 1}:
        return None
    grid = read([line for line in lines if filled[above][0] <= line[0] <= filled[-1 - below][0]])
    size = [len(grid.rows), len(grid.rows[0])]
    given = 2 if sorted(numbers[:2]) == sorted(size) else 1 if numbers[0] == size[0] == size[1] else 0
    if not given:
        raise MapError(
            phrase(
                "Line {line} ({text}) is not a row, and it is not the size of the map, "
                "which is {height:,} by {width:,}. Change it or delete it.",
                line=said[0][0],
                text=quoted(said[0][1].strip(), 30),
                height=size[0],
                width=size[1],
            )
        )
    source = phrase(
        "The file also gives {numbers}, which may be the start and the goal, in any order.",
        numbers=quoted(numbers[given:], 40),
    )
    note = phrase("Skipped line {line}, which gives the size.", line=said[0][0])
    return grid._replace(skipped=(note,), ends=Ends(source) if numbers[given:] else grid.ends)


def trim_titles(lines: list[Line]) -> tuple[list[Line], list[str]]:
    """Take the words off the top and bottom of a map, and say what was skipped.

    >>> trim_titles([(1, "My maze"), (2, ""), (3, "X1Y")])
    ([(3, 'X1Y')], ["Skipped line 1 ('My maze'), which is words and not a row."])
    """
    original, lines = lines, with_known_letters(lines)
    width = next((len(text.strip()) for _, text in lines if text.strip() and not has_word(text)), 0)
    above = count_skipped(lines, width)
    above += count_skipped_underline(lines, above, width)
    below = count_skipped(lines[above:][::-1], width)
    lines = original
    body = lines[above : len(lines) - below]
    skipped = [line for line in lines[:above] + lines[len(lines) - below :] if not re.fullmatch(NOT_CONTENT, line[1])]
    if skipped and not body:
        number, text = skipped[0]
        raise MapError(
            phrase("There is no map here, only words: line {line} is {text}.", line=number, text=quoted(text, 40))
        )
    notes = [
        phrase("Skipped line {line} ({text}), which is words and not a row.", line=n, text=quoted(text.strip(), 40))
        for n, text in skipped[:3]
    ]
    if len(skipped) > 3:
        notes.append(plural("Skipped {n} more line of words.", "Skipped {n} more lines of words.", len(skipped) - 3))
    return body, notes


def with_known_letters(lines: list[Line]) -> list[Line]:
    """Put # in place of any letter that the map is largely drawn with, such as W, so that no row passes for a word."""
    middle = [text for _, text in lines[max(len(lines) // 2 - 2, 1) : -1][:5] if text.strip()]
    sample = "".join(text[:200] for text in middle)
    letters = "".join(
        letter for letter, amount in Counter(sample).items() if letter.isalpha() and amount > max(2, len(sample) / 5)
    )
    if not set(letters.upper()) - MAP_LETTERS:
        return lines
    table = str.maketrans(letters, "#" * len(letters))
    return [(number, text.translate(table)) for number, text in lines]


def count_skipped(lines: list[Line], width: int) -> int:
    """Count the blank lines and titles that come before the first row."""
    for index, (_, text) in enumerate(lines):
        empty_cells = "\t" in text and not text.strip()  # Pasted from a spreadsheet, this may be a row of floor.
        if empty_cells or not (re.fullmatch(NOT_CONTENT, text) or is_title(text.strip(), width)):
            return index
    return len(lines)


def count_skipped_underline(lines: list[Line], above: int, width: int) -> int:
    """Count a title's underline and what follows it. A row of light looks just the same, so the width must differ."""
    if not 0 < above < len(lines) - 1 or not has_word(lines[above - 1][1]):
        return 0
    number, underline = lines[above][0], lines[above][1].strip()
    if set(underline) not in ({"-"}, {"="}):
        return 0
    skipped = 1 + count_skipped(lines[above + 1 :], width)
    if [len(text.strip()) for _, text in lines[above + skipped :][:1]] == [len(underline)]:
        raise MapError(
            phrase("Line {line} could be a row of light, or a line under the title. Delete the title.", line=number)
        )
    return skipped


def is_title(text: str, width: int) -> bool:
    """Tell a title from a row with a slip in it, which must be refused and never skipped."""
    if not has_word(text):
        return False
    if STATEMENT.search(text[:200]):
        return True
    if any(cell.strip(" \"'").upper() in SYMBOLS for cell in re.split("[,;\t]", text)):
        return False
    words = text.upper().split()
    if len(words) > 2 and 2 * sum(word in SYMBOLS for word in words) > len(words) + 1:
        return False
    return len(text) != width or 2 * sum(symbol in SYMBOLS for symbol in text.upper()) < len(text)


def has_word(text: str) -> bool:
    """Look for letters side by side that no map would use.

    >>> has_word("Level 1"), has_word("SFFH"), has_word("XOll"), has_word("#A.B#")
    (True, False, False, False)
    """
    for word in re.findall(r"[^\W\d_]{2,}", text[:200]):
        foreign = set(word.upper()) - MAP_LETTERS
        if len(foreign) > 1 and foreign - LOOK_ALIKES and word.lower() not in ("true", "false"):
            return True
    return False
