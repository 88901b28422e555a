"""The pack's pages on paper, and the pieces that several of them share."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.messages import phrase
from mazepup.course.progress import codes
from mazepup.course.teaching.shapes import Deck, Pack, Page
from mazepup.pictures.page.paper import Look, document, on_paper, paper_css


@cache
def _layouts() -> str:
    return (Path(__file__).parent / "layouts.css").read_text("utf-8")


def _look(page: Page) -> Look:
    return Look(pupils=page.pupils, landscape=page.landscape)


def in_the_lab(page: Page) -> Markup:
    """Draw a page, with its styles."""
    return join(tag("style", Markup(paper_css() + _layouts())), on_paper(page.body, _look(page)))


def to_print(page: Page, fonts: str, above: Child = None) -> Markup:
    """Give a page as a whole document that needs nothing else."""
    return document(f"{page.title} | {page.group}", page.body, _look(page), css=fonts + _layouts(), above=above)


def code_boxes(label: str, kind: str, sizes: Sequence[int]) -> Markup:
    """Somewhere to copy a result code: a box for each block of its letters."""
    boxes = [tag("span", class_="code-box") for _ in range(0, codes.length_of(sizes), codes.IN_A_BLOCK)]
    return tag("p", tag("strong", label), f" {kind}{codes.VERSION}", boxes, class_="result-code")


def entries(items: list[Page | Deck]) -> Markup:
    """List some pages and decks, each as a link with a line about it."""

    def entry(item: Page | Deck) -> Markup:
        if isinstance(item, Deck):
            slides = tag("a", phrase("Slides"), href=f"#slides/{item.id}")
            return tag("li", slides, " ", tag("span", phrase("For the projector.")))
        return tag("li", tag("a", item.title, href=f"#teachers/{item.id}"), " ", tag("span", item.about))

    return tag("ul", map(entry, items), class_="contents")


def contents(pack: Pack) -> Markup:
    """List everything in the pack."""
    return join([tag("h2", group), entries(items)] for group, items in pack.groups().items())
