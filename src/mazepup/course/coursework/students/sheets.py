"""Reading a spreadsheet saved as CSV, whichever separator the program chose."""

import csv
import io
import re
from pathlib import Path
from typing import NamedTuple

from mazepup.basics.errors import BadValueError, FileError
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


def check_closed(typed_in: Path, *others: Path) -> None:
    """Stop if a file that is about to be replaced is open in a spreadsheet.

    Windows refuses to open a file that Excel holds, which is a sure sign. Elsewhere the only sign is a lock file,
    which may be left from a crash. So that counts only for the file that people type in.
    """
    for path in (typed_in, *others):
        try:
            path.open("r+b").close()
        except PermissionError:
            raise FileError(
                f"{path} is open in another program, such as Excel, or is read-only. "
                "Save it and close it, then try again. Nothing has been changed."
            ) from None
        except OSError:
            continue  # It is not there yet, or writing it will say what is wrong.
    for program, lock in (("LibreOffice", f".~lock.{typed_in.name}#"), ("Excel", f"~${typed_in.name}")):
        if typed_in.exists() and typed_in.with_name(lock).exists():
            raise FileError(
                f"{typed_in} is open in {program}. Save it and close it, then try again. Nothing has been changed. "
                f"If it is not open, delete the hidden file {lock} beside it."
            )
