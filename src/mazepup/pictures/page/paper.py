"""The one kind of page that mazepup prints or saves: worksheets, reports, marks and pictures alike."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.pictures.page import style

NOTHING_OUTSIDE = "default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src data:"
ROUND_THE_PAPER = (
    f"body{{margin:0}}nav{{max-width:180mm;margin:auto;padding:1rem;font-family:{style.SANS}}}"
    "@media screen{body{background:#f1efe8;padding-bottom:2rem}}@media print{nav{display:none}}"
)


class Look(NamedTuple):
    """How one page may differ from another."""

    pupils: bool = False  # Larger type and less ink.
    compact: bool = False  # Smaller type, for a report.
    landscape: bool = False


USUAL = Look()


@cache
def paper_css() -> Markup:
    """The styles of a page. Paper is white in a dark lab too."""
    rules = (Path(__file__).parent / "paper.css").read_text("utf-8")
    return Markup(f".paper{{{style.variables(dark=False)}font-family:{style.SANS}}}{rules}")


def on_paper(content: Child, look: Look = USUAL) -> Markup:
    """Draw a page inside another, which must have `paper_css` and the pictures' own.

    >>> on_paper("Hello", Look(landscape=True))
    '<article class="paper landscape">Hello</article>'
    """
    names = [name for name, is_wanted in look._asdict().items() if is_wanted]
    return tag("article", content, class_=" ".join(["paper", *names]))


def document(title: str, content: Child, look: Look = USUAL, *, css: str = "", above: Child = None) -> Markup:
    """Give a whole web page, which loads nothing and runs nothing.

    `css` must be our own: it lays out the content, or embeds the typeface. What is `above` the page is not printed.
    """
    size = f"@page{{margin:14mm;size:{'landscape' if look.landscape else 'portrait'}}}"
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=NOTHING_OUTSIDE),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("style", Markup(style.CSS + paper_css() + size + ROUND_THE_PAPER + css)),
    )
    body = tag("body", tag("nav", above) if above else None, tag("main", on_paper(content, look)))
    return join(Markup("<!doctype html>"), tag("html", head, body, lang="en-GB"))
