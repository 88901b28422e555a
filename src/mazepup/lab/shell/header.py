"""What surrounds every screen: the header, the way to other screens, and the menu."""

from functools import lru_cache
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
WITHIN = {"task": "course", "study": "course", "slides": "teachers", "who": "", "join": "", "join-quiz": ""}
OPTIONS = {
    "theme": (
        deferred("Colours"),
        {"auto": deferred("Automatic"), "light": deferred("Light"), "dark": deferred("Dark")},
    ),
    "text": (deferred("Text"), {"normal": deferred("Normal"), "large": deferred("Larger, with more space")}),
    "motion": (
        deferred("Movement"),
        {"auto": deferred("Automatic"), "reduced": deferred("Less"), "full": deferred("Full")},
    ),
}
Pairs = tuple[tuple[str, str], ...]


def frame(app: "App", content: Markup) -> Markup:
    """Put a screen's view in the page."""
    options = None if app.owners.is_asking else tuple(app.options.items())
    top = header(app.name, app.screen.is_alone(), options, pupil_links(app), phrase("Menu"))
    main = tag("main", content, id="main", tabindex=-1)
    return join(part("header", top, element="header", class_="top"), app.menu.warning(), main)


def pupil_links(app: "App") -> Pairs:
    """The pupil's nickname, and the way into a class. A newcomer has no nickname until there is work to keep."""
    owner = app.owners.present
    if owner and owner.seat:
        return ((owner.nickname, "#join" if app.class_post else "#who"),)
    links = [(owner.nickname, "#who")] if owner else []
    if app.class_post and not app.owners.is_asking:
        links.append((phrase("Join a class"), "#join"))
    return tuple(links)


@lru_cache(32)
def header(showing: str, alone: bool, options: Pairs | None, pupil: Pairs, title: str) -> Markup:
    """With no `options`, there is no menu. Its `title` keeps each language apart in the cache."""
    place = showing if showing in PLACES else WITHIN.get(showing, "worlds")
    links = [
        tag("a", phrase(label), href=f"#{name}", aria_current="page" if name == place else None)
        for name, label in PLACES.items()
    ]
    return join(
        tag("a", phrase("Skip to the page"), href="#main", data_focus="main", class_="skip"),
        tag("div", drawn("pup"), tag("span", "mazepup"), class_="brand"),
        None if alone else tag("nav", links, aria_label=phrase("Screens")),
        tag("div", [tag("a", words, href=to) for words, to in pupil], id="pupil") if pupil else None,
        options and tag("details", tag("summary", icon("menu"), title), menu(dict(options)), id="menu"),
    )


def menu(options: dict[str, str]) -> Markup:
    return tag(
        "div",
        tag(
            "div",
            button(phrase("Save to a file"), "app.save"),
            file_button(phrase("Open a file"), "app.open"),
            button(phrase("Share a link"), "app.share"),
            button(phrase("Earlier work"), "app.earlier"),
            tag("a", phrase("Change pupil"), href="#who", class_="button"),
            button(phrase("Start afresh"), "app.afresh"),
            button(phrase("Licences"), "app.licences"),
            class_="menu-work",
        ),
        [
            choices(phrase(title), "app.option", {key: phrase(words[key]) for key in words}, options[name], name=name)
            for name, (title, words) in OPTIONS.items()
        ],
        class_="menu-box",
    )
