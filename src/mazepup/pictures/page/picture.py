"""What every picture can do, with the simplest ones: some words, a heading, and a stack of other pictures."""

import re
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.pictures.page import paper, style
from mazepup.pictures.page.showable import Showable

TEXT_WIDTH = 79  # IDLE and the Windows console open 80 letters wide.
LETTER_WIDTH, LINE_HEIGHT, MARGIN = 8.5, 20, 12  # In pixels, for text drawn as SVG.

# Signs that an old console cannot print, and what is typed in their place.
PLAIN_SIGNS = str.maketrans({"\u00d7": "*", "\u2212": "-", "\u2192": "->", "\u2026": "...", "\u00b1": "+/-"})
CONTROL_CODES = re.compile("[\x00-\x1f\x7f-\x9f]")


class Part(NamedTuple):
    """A piece of text with the job that it does. `style.TERMINAL` has a colour for each role."""

    text: str
    role: str = ""


Line = Sequence[Part]


class Drawing(NamedTuple):
    """SVG shapes, and the room in pixels that they take."""

    width: float
    height: float
    shapes: Markup


class Picture(Showable):
    """Something to look at. Each kind writes `parts` and `sentence`, and may draw itself better than as text."""

    def parts(self) -> list[Line]:
        """Lay the picture out as lines of text."""
        raise NotImplementedError

    def sentence(self) -> str:
        """Say what the picture shows, for someone who cannot see it."""
        raise NotImplementedError

    def picture(self) -> "Picture":
        return self

    def lines(self) -> list[Line]:
        """Give the text form piece by piece, safe for any terminal and ready to be coloured."""
        return [
            [Part(CONTROL_CODES.sub(" ", text.translate(PLAIN_SIGNS)), role) for text, role in line]
            for line in self.parts()
        ]

    def text(self) -> str:
        """Give the picture as plain text."""
        return "\n".join("".join(part.text for part in line).rstrip() for line in self.lines())

    def drawing(self) -> Drawing:
        """Give the picture as SVG shapes."""
        return draw_lines(self.lines())

    def html(self) -> Markup:
        """Give the picture as a piece of a page. The page needs `style.CSS`."""
        return tag("pre", self.text(), class_="mp-picture")

    def svg(self) -> Markup:
        """Give the picture as an SVG file that needs nothing else."""
        width, height, shapes = self.drawing()
        width, height = round(width + 2 * MARGIN), round(height + 2 * MARGIN)
        whole = tag(
            "svg",
            tag("title", self.sentence()),
            tag("style", Markup(style.standalone_css())),
            tag("rect", width=width, height=height, class_="mp-paper"),
            tag("g", shapes, transform=f"translate({MARGIN} {MARGIN})"),
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {width} {height}",
            width=width,
            height=height,
            role="img",
            class_="mp-picture mp-alone",
        )
        return Markup(CONTROL_CODES.sub(" ", whole))  # XML does not allow them.

    def document(self) -> Markup:
        """Give the picture as a whole web page."""
        return paper.document("mazepup", self.html())


class Words(Picture):
    """Paragraphs of plain text.

    >>> Words("It took 40 steps.", "No route is shorter.")
    It took 40 steps.
    No route is shorter.
    """

    def __init__(self, *paragraphs: str) -> None:
        self.paragraphs = [paragraph for paragraph in paragraphs if paragraph]

    def parts(self) -> list[Line]:
        return [line for paragraph in self.paragraphs for line in wrapped(paragraph)]

    def sentence(self) -> str:
        return " ".join(self.paragraphs)

    def drawing(self) -> Drawing:
        return draw_words(self.paragraphs, 560)

    def html(self) -> Markup:
        return tag("div", [tag("p", paragraph) for paragraph in self.paragraphs], class_="mp-picture mp-words")


class Heading(Words):
    """A title, to go above other pictures."""

    def parts(self) -> list[Line]:
        return wrapped(self.sentence(), "bold")

    def drawing(self) -> Drawing:
        return Drawing(9 * len(self.sentence()), LINE_HEIGHT, tag("text", self.sentence(), y=15, class_="mp-title"))

    def html(self) -> Markup:
        return tag("p", self.sentence(), class_="mp-picture mp-heading")


class Page(Picture):
    """Several pictures, one above another."""

    def __init__(self, *pictures: Picture) -> None:
        self.pictures = pictures

    def parts(self) -> list[Line]:
        lines: list[Line] = []
        for picture in self.pictures:
            if more := picture.parts():
                lines += [[], *more] if lines else more
        return lines

    def sentence(self) -> str:
        return " ".join(picture.sentence() for picture in self.pictures)

    def drawing(self) -> Drawing:
        return stack([picture.drawing() for picture in self.pictures])

    def html(self) -> Markup:
        return tag("div", [picture.html() for picture in self.pictures], class_="mp-picture mp-page")


def wrapped(text: str, role: str = "", width: int = TEXT_WIDTH) -> list[Line]:
    """Break text into lines that fit."""
    return [
        [Part(line, role)]
        for given in text.splitlines()
        for line in textwrap.wrap(given, width, break_on_hyphens=False)
    ]


def draw_lines(lines: Sequence[Line]) -> Drawing:
    """Draw lines of text in letters of equal width."""
    shapes = [
        tag(
            "text",
            [tag("tspan", text, class_=f"mp-{role}" if role else None) for text, role in line],
            y=LINE_HEIGHT * index + 15,
            class_="mp-typed",
            **{"xml:space": "preserve"},
        )
        for index, line in enumerate(lines)
    ]
    longest = max((sum(len(part.text) for part in line) for line in lines), default=0)
    return Drawing(longest * LETTER_WIDTH, len(lines) * LINE_HEIGHT, join(shapes))


def draw_words(paragraphs: Sequence[str], width: float) -> Drawing:
    """Draw paragraphs, wrapped to a width in pixels."""
    lines = [line[0].text for text in paragraphs for line in wrapped(text, width=int(width / 7.5))]
    shapes = [tag("text", line, y=LINE_HEIGHT * index + 15, class_="mp-label") for index, line in enumerate(lines)]
    return Drawing(max(map(len, lines), default=0) * 7.5, len(lines) * LINE_HEIGHT, join(shapes))


def stack(drawings: Sequence[Drawing]) -> Drawing:
    """Put drawings one above another."""
    shapes, top = [], 0.0
    for drawing in drawings:
        if drawing.height:
            shapes.append(tag("g", drawing.shapes, transform=f"translate(0 {top:g})"))
            top += drawing.height + MARGIN
    return Drawing(max((drawing.width for drawing in drawings), default=0), max(0, top - MARGIN), join(shapes))


def figure(content: Child, caption: str) -> Markup:
    """Put a caption, if there is one, under a picture in a page."""
    return tag("figure", content, tag("figcaption", caption) if caption else None, class_="mp-picture")
