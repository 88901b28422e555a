"""Putting one of the pack's pages on paper: inside the lab, or as a document of its own."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from mazepup.basics.markup import Child, Markup, join, tag, web_page
from mazepup.course.progress import codes
from mazepup.course.teaching.shapes import Deck, Pack, Page
from mazepup.pictures.page import style

NOTHING_OUTSIDE = "default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src data:"


@cache
def paper_css() -> Markup:
    """The styles of a page. Paper is white in a dark lab too."""
    rules = (Path(__file__).parent / "paper.css").read_text("utf-8")
    return Markup(f".paper{{{style.variables(dark=False)}}}{rules}")


def sheet(page: Page) -> Markup:
    """Draw a page. It needs `paper_css`, and the pictures' own."""
    return tag("article", page.body, class_="paper" + " pupils" * page.pupils + " landscape" * page.landscape)


def document(page: Page, fonts: str, above: Child = None) -> Markup:
    """Give a page as a whole document that needs nothing else. What is `above` it is not printed."""
    frame = (
        f"@page{{margin:14mm;size:{'landscape' if page.landscape else 'portrait'}}}body{{margin:0}}"
        f"nav{{max-width:180mm;margin:auto;padding:1rem;font-family:{style.SANS}}}"
        "@media screen{body{background:#f1efe8;padding-bottom:2rem}}@media print{nav{display:none}}"
    )
    body = tag("body", tag("nav", above) if above else None, tag("main", sheet(page)))
    return web_page(f"{page.title} | {page.group}", fonts + style.CSS + paper_css() + frame, body, NOTHING_OUTSIDE)


def code_boxes(label: str, kind: str, sizes: Sequence[int]) -> Markup:
    """Somewhere to copy a result code: a box for each block of its letters."""
    boxes = [tag("span", class_="code-box") for _ in range(0, codes.length_of(sizes), codes.IN_A_BLOCK)]
    return tag("p", tag("strong", label), f" {kind}{codes.VERSION}", boxes, class_="result-code")


def entries(items: list[Page | Deck]) -> Markup:
    """List some pages and decks, each as a link with a line about it."""

    def entry(item: Page | Deck) -> Markup:
        if isinstance(item, Deck):
            return tag("li", tag("a", "Slides", href=f"#slides/{item.id}"), " ", tag("span", "For the projector."))
        return tag("li", tag("a", item.title, href=f"#teachers/{item.id}"), " ", tag("span", item.about))

    return tag("ul", map(entry, items), class_="contents")


def contents(pack: Pack) -> Markup:
    """List everything in the pack."""
    return join([tag("h2", group), entries(items)] for group, items in pack.groups().items())
