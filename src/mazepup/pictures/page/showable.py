"""What lets a result show and save itself. Drawing code is loaded only when something is drawn."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase
from mazepup.basics.words import listing, quoted

if TYPE_CHECKING:
    from mazepup.basics.files import FileName
    from mazepup.pictures.page.picture import Picture

Record = Mapping[str, object]


class Showable:
    """A result with a picture. Write `picture`, and `records` too if it makes sense as a spreadsheet."""

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        """A result with records can be looped over, which is how pandas takes their headings and all their columns."""
        super().__init_subclass__()
        if "records" in vars(cls) and not hasattr(cls, "__iter__"):
            cls.__iter__ = lambda self: iter(self.records() or ())  # type: ignore[attr-defined]

    @property
    def __array_interface__(self) -> dict[str, Any]:
        """The numbers in the records, for NumPy. Given `__array__` instead, pandas would drop the headings."""
        from mazepup.pictures.page.arrays import numbers_in

        if hasattr(self, "__array__") or (records := self.records()) is None:
            raise AttributeError("__array_interface__")
        return numbers_in(records)

    def picture(self) -> Picture:
        """Draw this result."""
        raise NotImplementedError

    def records(self) -> Iterable[Record] | None:
        """Give one dictionary for each row of a spreadsheet, or None if this is not that kind of result."""
        return None

    def __repr__(self) -> str:
        return self.picture().text()

    def _repr_html_(self) -> str:
        from mazepup.pictures.page.style import CSS

        return f"<style>{CSS}</style>{self.picture().html()}"

    def _subject(self) -> object:
        """What this is a result of. Saving it again in the same program replaces the file, and keeps no copy."""
        return self

    def save(self, name: FileName) -> None:
        """Write a file. The end of its name picks the kind: .svg, .html, .txt or .csv."""
        from mazepup.basics.files import save_file

        save_file(name, self.file_text(name), of=self._subject())

    def file_text(self, name: FileName) -> str:
        """What a file of this name would hold."""
        from mazepup.basics.files import as_path

        ending = as_path(name).suffix.lower()
        if ending == ".svg":
            content: str = self.picture().svg()
        elif ending == ".html":
            content = self.picture().document()
        elif ending == ".txt":
            content = self.picture().text() + "\n"
        elif (records := self.records()) is not None and ending == ".csv":
            content = csv_text(records)
        else:
            endings = [".svg", ".html", ".txt"] + ([] if records is None else [".csv"])
            raise BadValueError(
                phrase(
                    "This cannot be saved as {name}. End the name with {endings}.",
                    name=quoted(as_path(name).name),
                    endings=listing(endings, "or"),
                )
            )
        return content


def csv_text(records: Iterable[Record], if_empty: Iterable[str] = ()) -> str:
    r"""Write rows as CSV that a spreadsheet opens safely. The headings are the first row's keys, or else `if_empty`.

    >>> csv_text([{"name": "=1+1", "reward": -0.5}])
    "\ufeffname,reward\r\n'=1+1,-0.5\r\n"
    >>> csv_text([], ["name", "reward"])
    '\ufeffname,reward\r\n'
    """
    import csv
    import io

    text = io.StringIO()
    text.write("\ufeff")  # Without this mark, Excel garbles letters such as é.
    writer = csv.writer(text)
    headings: list[str] = []
    for record in records:
        if not headings:
            headings = list(record)
            writer.writerow(map(spreadsheet_cell, headings))
        writer.writerow(spreadsheet_cell(record.get(heading)) for heading in headings)
    if not headings and (headings := list(if_empty)):
        writer.writerow(map(spreadsheet_cell, headings))
    return text.getvalue()


def spreadsheet_cell(value: object) -> object:
    """Put a quote before text that a spreadsheet would run as a formula."""
    if value is None or hasattr(value, "__float__"):
        return value
    text = str(value)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r")) else text
