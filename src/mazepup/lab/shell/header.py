"""What surrounds every screen: the header, the way to other screens, and the menu."""

from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING

from mazepup.basics.markup import Markup, join, tag
from mazepup.lab.shell.parts import part
from mazepup.lab.widgets.controls import button, choices, drawn, file_button, icon

if TYPE_CHECKING:
    from mazepup.lab.app import App

# The screens in the header, in order, each with the other screens that belong to it. A missing one is left out.
PLACES = {
    "maze": (),
    "course": ("task", "study"),
    "experiment": (),
    "python": (),
    "worlds": (),
    "games": ("quiz",),
    "hunt": ("robot",),
    "rover": ("network",),
    "teachers": ("slides",),
}
OPTIONS = {
    "theme": ("Colours", {"auto": "Automatic", "light": "Light", "dark": "Dark"}),
    "text": ("Text", {"normal": "Normal", "large": "Larger, with more space"}),
    "motion": ("Movement", {"auto": "Automatic", "reduced": "Less", "full": "Full"}),
}


def frame(app: "App", content: Markup) -> Markup:
    """Put a screen's view in the page. A screen that is `alone` offers no way to the others."""
    line = app.class_line
    seat = "" if line is None else line.seat.nickname if line.seat else "Join a class"
    top = header(app.name, getattr(app.screen, "alone", False), tuple(app.options.items()), seat)
    return join(part("header", top, element="header", class_="top"), tag("main", content, id="main", tabindex=-1))


@cache
def header(showing: str, alone: bool, options: tuple[tuple[str, str], ...], seat: str) -> Markup:
    links = [
        tag("a", name.capitalize(), href=f"#{name}", aria_current="page" if showing in (name, *within) else None)
        for name, within in PLACES.items()
        if find_spec(f"mazepup.lab.screens.{name}")
    ]
    return join(
        tag("a", "Skip to the page", href="#main", data_focus="main", class_="skip"),
        tag("div", drawn("pup"), tag("a", seat, href="#join") if seat else "mazepup", class_="brand"),
        None if alone else tag("nav", links, aria_label="Screens"),
        tag("details", tag("summary", icon("menu"), "Menu"), menu(dict(options)), id="menu"),
    )


def menu(options: dict[str, str]) -> Markup:
    return tag(
        "div",
        tag(
            "div",
            button("Save to a file", "app.save"),
            file_button("Open a file", "app.open"),
            button("Share a link", "app.share"),
            button("Earlier work", "app.earlier"),
            button("Start afresh", "app.afresh"),
            button("Licences", "app.licences"),
            class_="menu-work",
        ),
        [choices(title, "app.option", words, options[name], name=name) for name, (title, words) in OPTIONS.items()],
        class_="menu-box",
    )
