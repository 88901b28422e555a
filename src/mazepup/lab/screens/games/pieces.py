"""The small controls that the games share."""

from collections.abc import Mapping
from typing import Any

from mazepup.basics.markup import Child, Markup, tag
from mazepup.lab.widgets.controls import number_box


def menu(label: str, change: str, name: str, options: Mapping[Any, str], chosen: Any) -> Markup:
    """A list to choose from."""
    items = [tag("option", text, value=str(value), selected=value == chosen) for value, text in options.items()]
    return tag("label", tag("span", label), tag("select", items, name=name, data_change=change), class_="games-field")


def number_field(label: str, change: str, name: str, value: int) -> Markup:
    """A place to type a whole number."""
    return tag("label", tag("span", label), number_box(value, change, name=name), class_="games-field")


def row(*children: Child, **attributes: Any) -> Markup:
    """Things side by side, which wrap on a narrow screen."""
    return tag("div", *children, class_="row", **attributes)
