"""The teacher's pack as a folder of pages beside mazepup.html. Each page needs no other file."""

import re
from urllib.parse import quote

from mazepup.basics.markup import Markup, marked_up, tag
from mazepup.basics.messages import phrase
from mazepup.course.teaching.paper import contents, to_print
from mazepup.course.teaching.shapes import FIRST_PAGE, Pack, Page

FOLDER = "teachers"
INDEX = f"{FOLDER}/index.html"


def with_links_to_files(html: str) -> str:
    """Pages link to places in the lab. Point each at the page beside this one, or else into mazepup.html.

    >>> with_links_to_files('<a href="#teachers/basics">a</a> <a href="#slides/lesson-1">b</a>')
    '<a href="basics.html">a</a> <a href="../mazepup.html#slides/lesson-1">b</a>'
    """
    html = re.sub('<a href="#teachers/([^"]+)"', lambda link: f'<a href="{quote(link[1])}.html"', html)
    return html.replace('<a href="#', '<a href="../mazepup.html#')


def pack_files(pack: Pack) -> dict[str, str]:
    """Every page, and an index, by their paths."""
    index = tag("a", phrase("All of the teacher's pack"), href="index.html")
    back = marked_up("{link}. To print, use your browser's Print.", link=index)
    files = {f"{FOLDER}/{name}.html": to_print(page, pack.fonts, back) for name, page in pack.pages.items()}
    adding = tag("a", phrase("Add up the class's result codes"), href="#teachers")
    codes = tag("p", marked_up("After a lesson, in the lab: {link}.", link=adding))
    body = Markup(pack.pages[FIRST_PAGE].body + codes + contents(pack))
    files[INDEX] = to_print(Page("index", phrase("Teacher's pack"), "mazepup", "", body), pack.fonts)
    return {name: with_links_to_files(html) for name, html in files.items()}
