"""Laying pictures and words out as a page that prints, and working out how many sheets it will take."""

import re
from collections.abc import Iterable, Sequence
from math import ceil
from unicodedata import east_asian_width

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import phrase
from mazepup.pictures.charts.lines import Chart
from mazepup.pictures.grid import GridPicture
from mazepup.pictures.page.paper import Look, document
from mazepup.pictures.page.picture import Line, Page, Part, Picture, Words, wrapped
from mazepup.pictures.page.sheet import Sheet
from mazepup.pictures.values.sketch import Sketch

# In pixels: what A4 and Letter both have room for, inside the margins. Widths allow for a wide typeface.
PAGE_WIDTH, PAGE_HEIGHT, LINE, GAP, LETTER, TYPED_LETTER, TALLEST_GRID = 680, 940, 18, 10, 7.2, 7.3, 330
WIDEST_GRID = 520
WIDE_CHART, HALF_CHART = (PAGE_WIDTH, 200), (330, 160)

BLOCKS = f"""
.mp-block{{margin:0 0 {GAP}px;overflow-wrap:anywhere}}
.mp-block .mp-grid{{max-height:{TALLEST_GRID}px;max-width:min(100%,{WIDEST_GRID}px);width:auto}}
.mp-beside{{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(100%,300px),1fr));gap:{GAP}px 20px}}
"""


class Heading(Words):
    """A title, or with `level=2` a section's."""

    def __init__(self, text: str, level: int = 2) -> None:
        super().__init__(text)
        self.level = level

    def parts(self) -> list[Line]:
        return wrapped(self.sentence(), "bold")

    def html(self) -> Markup:
        return tag(f"h{self.level}", self.sentence())


class Typed(Picture):
    """Code, exactly as it was typed."""

    def __init__(self, code: str) -> None:
        self.code = code.strip("\n")

    def parts(self) -> list[Line]:
        return [[Part(line)] for line in self.code.splitlines()]

    def sentence(self) -> str:
        return phrase("Some code.")

    def html(self) -> Markup:
        return tag("pre", self.code)


class Beside(Page):
    """Two pictures side by side."""

    def html(self) -> Markup:
        return tag("div", [picture.html() for picture in self.pictures], class_="mp-beside")


class Paper(Page):
    """Pictures one above another, as a document with a title."""

    def __init__(self, title: str, pictures: Iterable[Picture]) -> None:
        super().__init__(Heading(title, 1), *pictures)
        self.title = title

    def html(self) -> Markup:
        return join(map(block, self.pictures))

    def document(self) -> Markup:
        return document(self.title, self.html(), Look(compact=True), css=BLOCKS)

    def sheets(self) -> int:
        """About how many sheets it prints on. It errs on the high side."""
        sheets, used, headings = 1, 0.0, 0.0
        for picture in self.pictures:
            height = headings + height_of(picture) + GAP
            headings = height if isinstance(picture, Heading) else 0.0  # A heading stays with what follows it.
            if not headings:
                if used + height > PAGE_HEIGHT:
                    used = PAGE_HEIGHT if _stays_whole(picture) else used + 4 * LINE
                more, used = divmod(used + height, PAGE_HEIGHT)
                sheets += int(more)
        return sheets


def _stays_whole(picture: Picture) -> bool:
    return not isinstance(picture, Words | Typed)


def block(picture: Picture) -> Markup:
    """One picture, as a piece of a document."""
    if isinstance(picture, Heading):
        return picture.html()
    return tag("div", picture.html(), class_="mp-block" + " keep" * _stays_whole(picture))


def lines_in(text: str, letters: float) -> int:
    """How many lines some text takes, at so many letters a line. Capitals and Chinese letters are wider."""

    def width(letter: str) -> float:
        return 2 if east_asian_width(letter) in "WF" else 1.3 if letter.isupper() or letter.isdigit() else 1

    return sum(max(1, ceil(sum(map(width, line)) / letters)) for line in text.splitlines())


def height_of(picture: Picture, width: float = PAGE_WIDTH) -> float:
    """About how tall a picture prints, in pixels."""

    def words(text: str) -> float:
        return LINE * lines_in(text, width / LETTER) + 6

    if isinstance(picture, Heading):
        if picture.level == 1:
            return 33 * lines_in(picture.sentence(), width / 17)
        return 5 + 22 * lines_in(picture.sentence(), width / 11)
    if isinstance(picture, Words):
        return sum(map(words, picture.paragraphs))
    if isinstance(picture, Beside):
        return max(height_of(part, HALF_CHART[0]) for part in picture.pictures)
    if isinstance(picture, Chart):
        return picture.plot().height + words(picture.caption)
    if isinstance(picture, GridPicture):
        across, down = picture.pixels()
        return min(TALLEST_GRID, down * min(1, WIDEST_GRID / across)) + words(picture.words_under())
    if isinstance(picture, Sketch):
        return picture.canvas.height * min(1, width / picture.canvas.width)
    if isinstance(picture, Page):
        return sum(height_of(part, width) for part in picture.pictures)
    if isinstance(picture, Sheet):
        return (LINE + 5) * (len(picture.cells) + 1) + words(picture.caption)
    return LINE * lines_in(picture.text(), width / TYPED_LETTER)


def in_pairs(pictures: Sequence[Picture]) -> list[Picture]:
    """Put pictures side by side, two to a row."""
    return [Beside(*pictures[first : first + 2]) for first in range(0, len(pictures), 2)]


def prose_pictures(prose: str) -> list[Picture]:
    r"""Someone's own words. A blank line parts paragraphs and # begins a heading; all else stays as it is.

    >>> prose_pictures("# Why\nOne\nline.\n- a list")
    [Why, One line.
    - a list]
    """
    pictures: list[Picture] = []
    text = re.sub(r"(?m)^(#{1,6} .*)$", r"\n\1\n", "\n".join(prose.splitlines()))
    for paragraph in filter(None, map(str.strip, re.split(r"\n\s*\n", text))):
        if re.match("#{1,6} ", paragraph):
            pictures.append(Heading(paragraph.lstrip("# ")))
        else:
            pictures.append(Words(re.sub(r"\n(?![ \t]*(?:[-*|]|\d+[.)] ))[ \t]*", " ", paragraph)))
    return pictures
