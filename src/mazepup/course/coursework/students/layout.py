"""Working out how a roster is laid out: its row of headings, and its columns of IDs and names."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mazepup.basics.errors import BadValueError, did_you_mean
from mazepup.basics.words import listing, quoted
from mazepup.course.coursework.students.headings import (
    ID_KINDS,
    NAME_KINDS,
    RANKS,
    is_canvas,
    kind_of,
    participant_number,
    plain,
)

LOWEST_HEADINGS = 10  # A title or notes may come before them.
SHORTENED = re.compile(r"\d([.,]\d+)?E\+\d+")  # What a spreadsheet makes of a long number.
NOT_AN_ID = re.compile(
    r"(?i)\b(marks?|grades?|scores?|points|pts|total|(tele)?phone|tel|telefon|mobile|date|dob|birth|year|group|room"
    r"|postcode|zip|downloaded)\b"
)
Rows = Mapping[int, list[str]]  # By line number.


class Layout(NamedTuple):
    """Columns are counted from 0. With no `ids` and no `names`, each word of a line is judged by its look."""

    headings: list[str]  # Empty text where there is none.
    ids: list[int]  # The best first.
    names: list[int]
    counts: list[int]  # Those that hold only marks, or the numbers of rows.

    def called(self, at: int) -> str:
        """A column, as a message names it."""
        return f"column {quoted(self.headings[at]) if self.headings[at] else at + 1}"


def heading_line(rows: Rows, chosen: Sequence[str]) -> int:
    """The line that holds the headings, or 0. The user has `chosen` some columns, perhaps by their headings."""
    top, wanted = dict(list(rows.items())[:LOWEST_HEADINGS]), {plain(one) for one in chosen if not one.isdecimal()}

    def known(line: int) -> int:
        if any(map(_is_address, rows[line])):
            return 0
        # A word such as Student may also be in every row, as a role.
        others = [row for row in top.values() if row != rows[line]]
        words = [
            cell for at, cell in enumerate(rows[line]) if not others or _column(others, at) != [cell] * len(others)
        ]
        return sum(kind_of(cell) in (*ID_KINDS, *NAME_KINDS) or plain(cell) in wanted for cell in words)

    if known_lines := [line for line in top if known(line)]:
        return max(known_lines, key=known)

    # Whatever its words, a heading has no digit or @ where every row below it has one.
    line = next((line for line, row in top.items() if sum(map(bool, row)) > 1), 0)
    below = without_sums({later: row for later, row in rows.items() if later > line})
    if not line or any(_is_address(cell) or re.fullmatch(r"\S*\d{3}\S*", cell) for cell in rows[line]):
        return 0
    for at, cell in enumerate(rows[line]):
        cells = _column([row for row in below.values() if row != rows[line]], at)
        if cell and not _has_digit(cell) and len(cells) > len(below) / 2 and all(map(_has_digit, cells)):
            return line
    return 0


def without_sums(rows: Rows) -> dict[int, list[str]]:
    """Leave out the rows at the end that only add up the others."""
    kept = dict(rows)
    for line in sorted(rows, reverse=True):
        words = re.sub(r"(?i)(?<!\w)\d[\d.,%]*|\bstudents\b", "", " ".join(rows[line]))
        if kind_of(words) != "total" and not re.fullmatch(r"(?i)\d+ students", " ".join(rows[line]).strip()):
            break
        del kept[line]
    return kept


def find_layout(
    headings: list[str], rows: Sequence[list[str]], id_column: str, name_columns: Sequence[str], file: str
) -> Layout:
    """Choose the columns, apart from those that the user has chosen."""
    columns = [_column(rows, at) for at in range(max(len(row) for row in (headings, *rows)))]
    counts = [at for at, cells in enumerate(columns) if _are_counts(cells)]
    layout = Layout([*headings, *[""] * (len(columns) - len(headings))], [], [], counts)
    own_id = [_chosen(layout, "--id", id_column, file)] if id_column else []
    own_names = [_chosen(layout, "--name", name, file) for name in name_columns]
    is_list = len(headings) == 1 and kind_of(headings[0]) == "whole_name"
    if (is_list or not headings) and not own_id and not own_names:
        return layout
    if own_id and not columns[own_id[0]]:
        raise BadValueError(f"In {file}, {layout.called(own_id[0])} is empty. Give --id another column.")

    kinds = [
        _kind(top, cells) if at not in own_names else "name"
        for at, (top, cells) in enumerate(zip(layout.headings, columns, strict=True))
    ]
    ids = [at for at, kind in enumerate(kinds) if kind in ID_KINDS and columns[at]]
    ids.sort(key=lambda at: (ID_KINDS.index(kinds[at]), RANKS.get(plain(layout.headings[at]), len(RANKS))))
    has_number = any(kinds[at] == "number" or (kinds[at] != "email" and at not in counts) for at in ids)
    if not (own_id or has_number or is_canvas(headings)):
        numbers = [at for at, kind in enumerate(kinds) if not kind and _are_ids(layout.headings[at], columns[at], rows)]
        if len(numbers) > 1 and not ids:
            raise BadValueError(
                f"In {file}, {listing(map(layout.called, numbers), 'or')} could be the students' IDs. "
                f'Choose one, as in --id "{layout.headings[numbers[0]] or numbers[0] + 1}".'
            )
        own_id = numbers if len(numbers) == 1 else []
    ids = [*own_id, *(at for at in ids if at not in own_id and not (own_id and kinds[at] == "id" and at in counts))]
    names = own_names or _names(kinds, [[] if at in own_id else cells for at, cells in enumerate(columns)], rows)
    if not ids and not names:
        raise BadValueError(f"No column of {file} looks like IDs or names. Give --id COLUMN, --name COLUMN or both.")
    return layout._replace(ids=ids, names=names)


def _chosen(layout: Layout, option: str, text: str, file: str) -> int:
    found = [at for at, top in enumerate(layout.headings) if top == text]
    found = found or [at for at, top in enumerate(layout.headings) if plain(top) == plain(text) != ""]
    if not found and text.isdecimal() and 0 < int(text) <= len(layout.headings):
        return int(text) - 1
    if len(found) != 1:
        hint = "" if found else did_you_mean(text, [top.lower() for top in layout.headings if top])
        raise BadValueError(
            f"{file} has {len(found) or 'no'} column{'s' * bool(found)} called {quoted(text)}.{hint} "
            f"Give {option} a heading, or a column's number from 1 to {len(layout.headings)}."
        )
    return found[0]


def _kind(top: str, cells: list[str]) -> str:
    if cells and all(map(participant_number, cells)):  # In German, its heading is just ID.
        return "identifier"
    return kind_of(top) or "email" * (sum(map(_is_address, cells)) > len(cells) / 2)


def _names(kinds: list[str], columns: list[list[str]], rows: Sequence[list[str]]) -> list[int]:
    """The columns that make up a name, in the order that it is said."""
    whole, first, last = (
        [at for at, one in enumerate(kinds) if one == kind and columns[at]][:1] for kind in NAME_KINDS
    )
    if first and last:
        return first + last
    if whole:
        part = first or last
        pairs = [(row[part[0]], row[whole[0]]) for row in rows if part and len(row) > max(*part, *whole)]
        repeats = sum(plain(some) in plain(name) for some, name in pairs) > len(pairs) / 2
        return whole if repeats else first + whole + last
    words = [at for at, kind in enumerate(kinds) if not kind and _are_names(columns[at], rows)]
    if known := first or last:
        beside = [at for at in words if abs(at - known[0]) == 1][:1]
        return first + beside + last
    is_whole = words and sum(" " in cell for cell in columns[words[0]]) > 0.8 * len(columns[words[0]])
    return words[:1] if is_whole else [at for at in words[:2] if at <= words[0] + 1]


def _column(rows: Sequence[list[str]], at: int) -> list[str]:
    return [row[at] for row in rows if at < len(row) and row[at]]


def _has_digit(cell: str) -> bool:
    return bool(re.search(r"[\d@]", cell))


def _is_address(cell: str) -> bool:
    return bool(re.fullmatch(r"[^@\s]+@[^@\s]+", cell))


def _are_counts(cells: list[str]) -> bool:
    """Whether these are marks or the numbers of rows: plain numbers, of which some are 100 or less."""
    found = [re.fullmatch(r"(0|[1-9]\d{0,3})([.,]\d{0,5})?%?|-", cell) for cell in cells]
    return all(found) and any(int(one[1]) <= 100 or one[2] for one in found if one and one[1])


def _are_ids(top: str, cells: list[str], rows: Sequence[list[str]]) -> bool:
    """Whether nearly everyone has a number here that nobody else has."""
    if NOT_AN_ID.search(top) or len(cells) <= len(rows) / 2 or _are_counts(cells):
        return False
    is_date = all(re.fullmatch(r"\d{1,4}([-/.])\d\d?\1\d{1,4}", cell) for cell in cells)
    are_words = all(re.fullmatch(r"\w[\w/.-]*", cell) and _has_digit(cell) for cell in cells)
    # A few repeats in a long list are mistakes, which are reported with their lines.
    return any(map(SHORTENED.fullmatch, cells)) or (are_words and not is_date and len(set(cells)) > 0.9 * len(cells))


def _are_names(cells: list[str], rows: Sequence[list[str]]) -> bool:
    is_varied = len(set(cells)) > min(10, len(cells) / 2)
    return is_varied and sum(not _has_digit(cell) and bool(plain(cell)) for cell in cells) > 0.8 * len(rows)
