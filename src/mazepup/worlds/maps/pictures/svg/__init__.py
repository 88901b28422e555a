"""Read an SVG file as data. Nothing in it is run, and nothing that it links to is fetched."""

import math
import pyexpat  # The lab has no `xml` package.
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from mazepup.basics.errors import MapError
from mazepup.basics.messages import deferred, phrase
from mazepup.worlds.maps.pictures.pixels import Pixels
from mazepup.worlds.maps.pictures.svg.painting import Shape, painted
from mazepup.worlds.maps.pictures.svg.shapes import outlines
from mazepup.worlds.maps.pictures.svg.styles import (
    SAME,
    Matrix,
    cannot_draw,
    declarations,
    length,
    numbers,
    paint,
    style_rules,
    times,
    too_detailed,
    transformed,
)

MOST_BYTES = 4_000_000
MOST_ELEMENTS = 60_000
MOST_POINTS = 400_000
DEEPEST = 40
GROUPS = ("svg", "g", "a", "switch")
PLAIN = {"fill": "black", "stroke": "none", "stroke-width": "1", "stroke-linecap": "butt", "visibility": "visible"}
INHERITED = (*PLAIN, "color", "opacity", "fill-opacity", "stroke-opacity")
OUR_OWN = deferred(
    "This is a drawing that mazepup saved for people to look at. It cannot be opened as a maze. Open "
    'the map that it came from, or save the maze again with a name that ends in ".txt".'
)


class Element(NamedTuple):
    kind: str
    given: dict[str, str]
    children: list["Element"]
    text: list[str]


def draw_svg(data: bytes) -> Pixels:
    if len(data) > MOST_BYTES:
        raise MapError(
            phrase("The SVG file is too big. The limit is {megabytes} MB.", megabytes=MOST_BYTES // 1_000_000)
        )
    elements = parse(data)
    root = elements[0]
    if root.kind != "svg":
        raise MapError(phrase("This is a web page or another XML file, and not a picture. Save the picture by itself."))
    if "mp-picture" in root.given.get("class", ""):
        raise MapError(phrase(OUR_OWN))
    page = page_of(root.given)
    try:
        shapes = list(Drawing(elements, page[1] - page[0] if page else 0j).shapes(root, PLAIN, SAME, 0))
    except (OverflowError, ZeroDivisionError):
        raise cannot_draw(
            phrase("This SVG file uses numbers that are far too large or small, which mazepup cannot draw.")
        ) from None
    return painted(shapes, page)


def parse(data: bytes) -> list[Element]:
    """List every element, the outermost first."""
    elements: list[Element] = []
    unfinished = [Element("", {}, [], [])]

    def begin(name: str, attributes: dict[str, str]) -> None:
        if len(elements) >= MOST_ELEMENTS or len(unfinished) > DEEPEST:
            raise too_detailed()
        elements.append(Element(name.rpartition(":")[2], attributes, [], []))
        unfinished[-1].children.append(elements[-1])
        unfinished.append(elements[-1])

    def refuse_entity(*_: object) -> None:
        raise cannot_draw(phrase("This SVG file uses XML entities, which mazepup cannot draw."))

    parser = pyexpat.ParserCreate()
    parser.StartElementHandler, parser.EntityDeclHandler = begin, refuse_entity
    parser.EndElementHandler = lambda _: unfinished.pop()
    parser.CharacterDataHandler = lambda text: unfinished[-1].text.append(text)
    try:
        parser.Parse(data.lstrip(), True)
    except MapError:
        raise
    except (pyexpat.ExpatError, LookupError, ValueError) as error:
        raise MapError(phrase("The SVG file is damaged, so it cannot be read ({error}).", error=error)) from None
    return elements


def page_of(given: Mapping[str, str]) -> tuple[complex, complex] | None:
    """Find the top left and bottom right of what the file shows, if it says."""
    if len(view := numbers(given.get("viewBox", ""))) == 4:
        return complex(*view[:2]), complex(*view[:2]) + complex(*view[2:])
    width, height = (length(given.get(name, "0").replace("auto", "0"), 0) for name in ("width", "height"))
    return (0j, complex(width, height)) if width and height else None


class Drawing:
    """Walks the elements, handing styles and transforms down to their children."""

    def __init__(self, elements: list[Element], page: complex) -> None:
        self.page = page
        self.named = {element.given["id"]: element for element in elements if "id" in element.given}
        self.rules = style_rules("".join(text for each in elements if each.kind == "style" for text in each.text))
        self.work = 0  # One <use> can stand for many others, so the size of the file is no limit.

    def style(self, element: Element, outer: Mapping[str, str]) -> dict[str, str]:
        kind, given = element.kind, element.given
        names = [f".{name}" for name in given.get("class", "").split()[:20]]
        own = dict(given)
        for selector in ("*", kind, *names, *(kind + name for name in names), f"#{given.get('id')}"):
            own |= self.rules.get(selector, {})
        own |= declarations(given.get("style", ""))
        inherited = {name: outer[name] for name in INHERITED if name in outer}
        return inherited | {name: value.strip() for name, value in own.items() if value != "inherit"}

    def shapes(self, element: Element, outer: Mapping[str, str], matrix: Matrix, depth: int) -> Iterator[Shape]:
        self.work += 3 + sum(map(len, element.given.values())) // 100
        if depth > DEEPEST or self.work > MOST_POINTS:
            raise too_detailed()
        style, given = self.style(element, outer), element.given
        if style.get("display") == "none":
            return
        matrix = transformed(matrix, given.get("transform", ""))
        if element.kind == "image":
            raise cannot_draw(phrase("This SVG file uses a picture inside a picture, which mazepup cannot draw."))
        if element.kind == "use" or (element.kind == "svg" and depth):
            if "viewBox" in given:
                raise cannot_draw(phrase("This SVG file uses a picture inside a picture, which mazepup cannot draw."))
            x, y = length(given.get("x", "0"), self.page.real), length(given.get("y", "0"), self.page.imag)
            matrix = times(matrix, (1, 0, 0, 1, x, y))
        children = element.children if element.kind in GROUPS else []
        if element.kind == "use":
            target = self.named.get(given.get("href", given.get("xlink:href", "")).removeprefix("#"))
            if target is None:
                raise cannot_draw(phrase("This SVG file uses a shape from another file, which mazepup cannot draw."))
            children = [target._replace(kind="svg") if target.kind == "symbol" else target]
        for child in children:
            yield from self.shapes(child, style, matrix, depth + 1)
        if style["visibility"] == "visible" and (found := outlines(element.kind, style, self.page)):
            self.work += sum(map(len, found))
            a, b, c, d, e, f = matrix
            moved = [[p.real * complex(a, b) + p.imag * complex(c, d) + complex(e, f) for p in line] for line in found]
            width = length(style["stroke-width"], abs(self.page) / math.sqrt(2)) * math.sqrt(abs(a * d - b * c))
            fill = None if element.kind == "line" else paint(style, "fill")
            yield Shape(moved, fill, paint(style, "stroke"), width, style["stroke-linecap"] != "butt")
