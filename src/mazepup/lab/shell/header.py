"""What surrounds every screen: the header, the way to other screens, and the menu."""

from functools import cache
from typing import TYPE_CHECKING

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.lab.shell.parts import part
from mazepup.lab.widgets.controls import button, choices, drawn, file_button, icon

if TYPE_CHECKING:
    from mazepup.lab.app import App

# The five places in the header. Every screen that is not named here belongs to Worlds.
PLACES = {
    "maze": deferred("Maze"),
    "course": deferred("Course"),
    "worlds": deferred("Worlds"),
    "python": deferred("Python"),
    "teachers": deferred("Teachers"),
}
WITHIN = {"task": "course", "study": "course", "slides": "teachers", "join": "", "join-quiz": ""}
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
    place = showing if showing in PLACES else WITHIN.get(showing, "worlds")
    links = [
        tag("a", phrase(label), href=f"#{name}", aria_current="page" if name == place else None)
        for name, label in PLACES.items()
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
