"""The small controls that the games, the dice maze and the quiz share."""

from collections.abc import Mapping
from typing import Any

from mazepup.basics.markup import Child, Markup, tag
from mazepup.lab.widgets.controls import button, number_box

TABS = {
    "games/coins": "Coins",
    "games/hexapawn": "Hexapawn",
    "games/menace": "MENACE",
    "games/dice": "Dice maze",
    "quiz": "Quiz",
}


def tabs(route: str) -> Markup:
    """The way to each game."""
    links = [tag("a", title, href=f"#{to}", aria_current="page" if to == route else None) for to, title in TABS.items()]
    return tag("nav", links, class_="games-tabs", aria_label="Games")


def toggle(label: Child, click: str, value: str, on: bool) -> Markup:
    """A button that stays down."""
    return button(label, click, data_value=value, pressed=on)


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
