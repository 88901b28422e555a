"""Named parts of a view, so that only what changed is sent to the page."""

from mazepup.basics.markup import Child, Markup, tag

OPENS, CLOSES = "<!--part ", "<!--/part-->"  # Text cannot forge these, because its "<" is escaped.


def part(name: str, *children: Child, element: str = "div", **attributes: str | float | None) -> Markup:
    """Build an element whose contents are sent only when they change. Inside an SVG, use `element="g"`."""
    return tag(element, Markup(f"{OPENS}{name}-->"), *children, Markup(CLOSES), data_part=name, **attributes)


def split(view: str) -> dict[str, str]:
    """Take a view apart. What lies outside every part is called "".

    >>> split(tag("p", part("outer", "a", part("inner", "b", element="i"), element="b")))
    {'inner': 'b', 'outer': 'a<i data-part="inner"></i>', '': '<p><b data-part="outer"></b></p>'}
    """
    first, *pieces = view.split(OPENS)
    parts: dict[str, str] = {}
    unfinished = [("", [first])]
    for piece in pieces:
        name, _, rest = piece.partition("-->")
        inside, *afters = rest.split(CLOSES)
        unfinished.append((name, [inside]))
        for after in afters:
            name, contents = unfinished.pop()
            if name in parts:
                raise ValueError(f"Two parts of one view are called {name!r}.")
            parts[name] = "".join(contents)
            unfinished[-1][1].append(after)
    return parts | {"": "".join(unfinished[0][1])}
