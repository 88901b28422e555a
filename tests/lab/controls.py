"""Reads a view as a browser would: what can be pressed or typed in, and the words on show."""

from html.parser import HTMLParser
from typing import NamedTuple

TYPED = ["0", "1", "2", "5", "0.5", "0,25", "-1", "", "abc", "1e9", "<b>"]
EMPTY = {"br", "col", "hr", "img", "input", "link", "meta", "wbr"}


class Element:
    def __init__(self, name, attributes, parent):
        self.name, self.attributes, self.parent, self.children = name, attributes, parent, []

    def get(self, attribute, otherwise=""):
        return self.attributes.get(attribute, otherwise) or ""

    def within(self):
        for child in self.children:
            if isinstance(child, Element):
                yield child
                yield from child.within()

    @property
    def text(self):
        return " ".join(" ".join(child if isinstance(child, str) else child.text for child in self.children).split())


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.root = self.here = Element("", {}, None)
        self.feed(markup)

    def handle_starttag(self, name, attributes):
        self.here.children.append(element := Element(name, dict(attributes), self.here))
        self.here = self.here if name in EMPTY else element

    def handle_endtag(self, name):
        self.here = self.here if name in EMPTY else self.here.parent

    def handle_data(self, text):
        self.here.children.append(text)

    def find(self, **attributes):
        wanted = {name.rstrip("_").replace("_", "-"): value for name, value in attributes.items()}
        return [
            each
            for each in self.root.within()
            if all(value in each.get(name).split() for name, value in wanted.items())
        ]


class Use(NamedTuple):
    """One thing done to one control: the events that the shell would send for it."""

    handler: str
    events: list
    label: str


def typed_in(field, rng):
    if field.name == "select":
        return rng.choice([option.get("value", option.text) for option in field.within() if option.name == "option"])
    if field.get("type") == "range":
        low, high, step = (float(field.get(name, usual)) for name, usual in [("min", 0), ("max", 100), ("step", 1)])
        return f"{low + step * rng.randint(0, min(20, round((high - low) / step))):g}"
    if field.get("type") in ("checkbox", "radio") or field.name == "button":
        return field.get("value")
    if field.name == "textarea":
        return rng.choice([field.text, "X11\n01Y", "....\nAB.G\n....", ""])
    return rng.choice(["2", "5"] if field.get("type") == "number" else TYPED)


def use_of(element, rng):
    """A pupil's use of an element, or None if it is no control."""
    named, label = {"name": element.get("name")}, element.text[:40] or element.get("aria-label")
    if element.get("aria-disabled") == "true" or "disabled" in element.attributes:
        return None
    if handler := element.get("data-click"):
        return Use(handler, [named | {"value": element.get("data-value", element.get("value"))}], label)
    if (handler := element.get("data-change") or element.get("data-input")) and element.name != "div":
        checked = "checked" not in element.attributes
        return Use(handler, [named | {"value": typed_in(element, rng), "checked": checked}], element.get("name"))
    if handler := element.get("data-submit"):
        inside = list(element.within())
        fields = {
            each.get("name"): typed_in(each, rng) for each in inside if each.name in ("input", "select", "textarea")
        }
        button = rng.choice(
            [each for each in inside if each.name == "button" and not each.get("data-click")] or [element]
        )
        return Use(handler, [{"name": button.get("name"), "value": button.get("value"), "fields": fields}], label)
    if (handler := element.get("data-grid")) and (rng.random() < 0.7 or not element.get("data-key")):
        cells = [[rng.randrange(int(element.get(side))) for side in ("data-rows", "data-columns")] for _ in range(2)]
        strokes = [("down", cells[0]), *[("drag", cells[1])] * rng.randint(0, 1)]
        strokes.append(("up", strokes[-1][1]))
        return Use(handler, [named | {"phase": phase, "cell": cell} for phase, cell in strokes], "the board")
    if handler := element.get("data-key") or element.get("data-page-key"):
        key = {"value": rng.choice(element.get("data-keys").split()), "shift": rng.random() < 0.2}
        return Use(handler, [named | key], "a key")
    return None


def uses_of(page, rng):
    """One use of each control on a page. A dialog is modal, so while there is one only its controls can be used."""
    dialogs = [each for each in page.root.within() if each.name == "dialog"]
    return [use for each in (dialogs[0] if dialogs else page.root).within() if (use := use_of(each, rng))]
