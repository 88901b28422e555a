"""Reading a spreadsheet saved as CSV, whichever separator the program chose."""

import csv
import io
import re
from typing import NamedTuple

from mazepup.basics.errors import BadValueError
from mazepup.basics.files import FileName, as_path, read_text


class Sheet(NamedTuple):
    """The rows that hold anything, by line number."""

    rows: dict[int, list[str]]
    separator: str


def read_sheet(name: FileName) -> Sheet:
    """Read a CSV file. Its separator is the one that splits the most lines."""
    text = read_text(name)
    readings = []
    for separator in "\t;|,":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        try:
            rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
        except csv.Error as error:
            raise BadValueError(f"{as_path(name).name} cannot be read at line {reader.line_num}: {error}.") from None
        filled = {line: row for line, row in rows if any(row) and not re.match(r"(?i)sep=.?$", row[0])}
        readings.append(Sheet(filled, separator))
    return max(readings, key=lambda sheet: sum(len(row) > 1 for row in sheet.rows.values()))


def heading(cell: str) -> str:
    """A column's name, without what varies in how it is typed.

    >>> heading("E-mail Address ")
    'emailaddress'
    """
    return re.sub(r"[\W_]", "", cell.casefold())
