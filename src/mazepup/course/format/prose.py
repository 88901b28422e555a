"""A lesson's Markdown, as HTML and as plain text.

It is rendered when packing, so the lab and the zip need no Markdown library. Raw HTML stays text.
"""

import re
from functools import cache
from html import unescape
from typing import Any

from mazepup.basics.markup import Markup

RENDERED: dict[str, str] = {}  # Filled from the packed course.


@cache
def _renderer() -> Any:
    from markdown_it import MarkdownIt

    # A picture would be fetched from outside, and the page has headings of its own.
    return MarkdownIt("commonmark", {"html": False}).disable(["image", "heading", "lheading"])


def html(text: str) -> Markup:
    """Give prose as paragraphs.

    >>> html("A **big** <b>treat</b>")
    '<p>A <strong>big</strong> &lt;b&gt;treat&lt;/b&gt;</p>'
    """
    if text and text not in RENDERED:
        RENDERED[text] = _renderer().render(text).strip()
    return Markup(RENDERED.get(text, ""))


def inline(text: str) -> Markup:
    """Give prose with no paragraphs round it, for a button or a cell."""
    return Markup(re.sub("</?(p|ol|ul|li)( [^>]*)?>", "", html(text)))


def plain(text: str) -> str:
    """Give prose with no marks, a paragraph to a line."""
    paragraphs = re.split("</(?:p|li)>", html(text))
    lines = (" ".join(unescape(re.sub("<[^>]*>", "", paragraph)).split()) for paragraph in paragraphs)
    return "\n".join(line for line in lines if line)
