"""A builder for HTML and SVG in which text always stays text."""

from collections.abc import Iterable
from typing import TypeAlias

from mazepup.basics.messages import phrase

EMPTY_TAGS = frozenset({"br", "col", "hr", "img", "input", "link", "meta", "wbr"})


class Markup(str):
    """HTML or SVG that is safe to put in a page as it is. Never wrap a user's text in this."""

    __slots__ = ()


Child: TypeAlias = "str | float | Iterable[Child] | None"


def escape(text: str) -> str:
    """Make text safe inside an element or a quoted attribute."""
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def join(*children: Child) -> Markup:
    """Put pieces side by side. Plain text is escaped, lists are opened out, and None is left out."""
    parts: list[str] = []
    for child in children:
        if isinstance(child, Markup):
            parts.append(child)
        elif isinstance(child, str | int | float):
            parts.append(escape(str(child)))
        elif child is not None:
            parts.append(join(*child))
    return Markup("".join(parts))


def tag(element: str, /, *children: Child, **attributes: str | float | None) -> Markup:
    """Build one element. `class_` becomes `class`, `aria_label` becomes `aria-label`, and None or False is left out.

    >>> tag("button", "1 < 2", class_="big", disabled=True, hidden=False)
    '<button class="big" disabled="">1 &lt; 2</button>'
    """
    opening = element
    for name, value in attributes.items():
        if value is not None and value is not False:
            opening += f' {name.rstrip("_").replace("_", "-")}="{"" if value is True else escape(str(value))}"'
    if element in EMPTY_TAGS:
        return Markup(f"<{opening}/>")
    return Markup(f"<{opening}>{join(*children)}</{element}>")


def table(headings: Iterable[Child], rows: Iterable[Child], **attributes: str | float | None) -> Markup:
    """Build a table from its columns' headings and its <tr>s."""
    head = tag("thead", tag("tr", [tag("th", heading, scope="col") for heading in headings]))
    return tag("table", head, tag("tbody", rows), **attributes)


def table_row(cells: Iterable[Child], heading: Child = None) -> Markup:
    """Build a <tr>.

    >>> table_row([1, 2], "A")
    '<tr><th scope="row">A</th><td>1</td><td>2</td></tr>'
    """
    return tag("tr", None if heading is None else tag("th", heading, scope="row"), [tag("td", cell) for cell in cells])


def marked_up(message: str, /, **fields: Child) -> Markup:
    """Give a sentence from the catalogue whose fields may be markup.

    >>> marked_up("Press {key} & go.", key=tag("kbd", "R"))
    'Press <kbd>R</kbd> &amp; go.'
    """
    return Markup(escape(phrase(message)).format_map({name: join(field) for name, field in fields.items()}))
