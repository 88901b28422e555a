"""The pack's own Markdown, with its blanks filled in.

Only files that come with mazepup are rendered here, so HTML is allowed. What fills a blank is never read as Markdown.
"""

import re
import shlex
from functools import cache
from importlib import import_module
from typing import Any

from mazepup.basics.markup import Markup, join
from mazepup.course.format.shapes import Course
from mazepup.pictures.page.showable import Showable

BLANK = re.compile(r"\{\{(.+?)\}\}")
HELD = re.compile("<p>\ue000(\\d+)\ue001</p>|\ue000(\\d+)\ue001")  # Private letters keep a blank's place.


@cache
def _renderer() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable("table")


def fill(blank: str, course: Course) -> Markup:
    """Work out one blank. Its function gives text, markup, a picture, or a list of those."""
    name, *arguments = shlex.split(blank)
    module, _, function = name.rpartition(".")
    made = getattr(import_module(f"mazepup.course.teaching.figures.{module}"), function)(course, *arguments)
    pieces = made if isinstance(made, list) else [made]
    return join(piece.picture().html() if isinstance(piece, Showable) else piece for piece in pieces)


def render(text: str, course: Course) -> Markup:
    """Give Markdown as HTML. A blank that is a paragraph by itself takes that paragraph's place."""
    filled: list[Markup] = []

    def hold(blank: re.Match[str]) -> str:
        filled.append(fill(blank[1], course))
        return f"\ue000{len(filled) - 1}\ue001"

    def put_back(held: re.Match[str]) -> str:
        piece = filled[int(held[1] or held[2])]
        is_words = re.match("[^<]|<(a|em|strong|code)[ >]", piece)
        return f"<p>{piece}</p>" if held[1] and is_words else piece

    return Markup(HELD.sub(put_back, _renderer().render(BLANK.sub(hold, text)).strip()))
