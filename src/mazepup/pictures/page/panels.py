"""Several pictures side by side."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import zip_longest
from typing import Any

from mazepup.basics.errors import BadTypeError
from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import phrase
from mazepup.basics.words import quoted, sentences
from mazepup.pictures.page.picture import TEXT_WIDTH, Drawing, Line, Part, Picture, draw_words, stack, wrapped
from mazepup.pictures.page.showable import Record, Showable

WIDEST, GAP = 1100, 28  # In pixels.


class Panels(Picture):
    """Charts or other results side by side, in as many rows as they need. Give a dictionary to title each one.

    >>> from mazepup.pictures.page.picture import Words
    >>> Panels({"Before": Words("40 steps"), "After": Words("13 steps")})
    Before     After
    40 steps   13 steps
    """

    def __init__(self, *panels: Any, caption: str = "") -> None:
        self.caption = caption
        self.panels: list[tuple[str, Showable]] = []
        for given in panels:
            if isinstance(given, Showable) or not isinstance(given, Mapping | list | tuple):
                given = [given]
            titled = given.items() if isinstance(given, Mapping) else [("", each) for each in given]
            for title, panel in titled:
                if not isinstance(panel, Showable):
                    raise BadTypeError(phrase("A panel is a chart or a result, not {value}.", value=quoted(panel)))
                self.panels.append((str(title), panel))

    def _pictures(self) -> list[tuple[str, Picture]]:
        return [(title, panel.picture()) for title, panel in self.panels]

    def records(self) -> Iterator[Record]:
        rows = [
            {"panel": title or getattr(panel, "title", "") or place, **record}
            for place, (title, panel) in enumerate(self.panels, 1)
            for record in panel.records() or ()
        ]
        headings = dict.fromkeys(heading for row in rows for heading in row)
        return (headings | row for row in rows)

    def sentence(self) -> str:
        return sentences(*(f"{title}{': ' * bool(title)}{each.sentence()}" for title, each in self._pictures()))

    def parts(self) -> list[Line]:
        blocks = [wrapped(title, "bold") + picture.lines() for title, picture in self._pictures()]
        widths = [max(map(_length, block), default=0) + 3 for block in blocks]
        lines: list[Line] = []
        for row in _rows(widths, TEXT_WIDTH + 3):
            lines += [[]] if lines else []
            for across in zip_longest(*(blocks[place] for place in row), fillvalue=()):
                padded = [
                    [*line, Part(" " * (widths[at] - _length(line)))] for at, line in zip(row, across, strict=True)
                ]
                lines.append([part for line in padded for part in line][:-1])
        return lines + wrapped(self.caption)

    def drawing(self) -> Drawing:
        drawings = []
        for title, picture in self._pictures():
            heading = Drawing(9 * len(title), 10 * bool(title), tag("text", title, y=13, class_="mp-title"))
            drawings.append(stack([heading, picture.drawing()]))
        rows = []
        for row in _rows([drawing.width + GAP for drawing in drawings], WIDEST + GAP):
            shapes, left = [], 0.0
            for place in row:
                shapes.append(tag("g", drawings[place].shapes, transform=f"translate({left:g})"))
                left += drawings[place].width + GAP
            rows.append(Drawing(left - GAP, max(drawings[place].height for place in row), join(shapes)))
        return stack([*rows, draw_words([self.caption], max([320, *(row.width for row in rows)]))])

    def html(self) -> Markup:
        panels = [
            tag("div", tag("p", title, class_="mp-heading") if title else None, picture.html(), class_="mp-panel")
            for title, picture in self._pictures()
        ]
        caption = tag("figcaption", self.caption) if self.caption else None
        return tag("figure", tag("div", panels, class_="mp-panels"), caption, class_="mp-picture")


def _length(line: Iterable[Part]) -> int:
    return sum(len(part.text) for part in line)


def _rows(widths: list[Any], room: float) -> list[range]:
    """Share panels out among rows of equal length, as few as will fit.

    >>> _rows([3, 3, 3, 3], room=10)
    [range(0, 2), range(2, 4)]
    """
    count = len(widths)
    for rows in range(1, count + 1):
        each = -(-count // rows)
        found = [range(first, min(count, first + each)) for first in range(0, count, each)]
        if each == 1 or all(sum(widths[place] for place in row) <= room for row in found):
            return found
    return []
