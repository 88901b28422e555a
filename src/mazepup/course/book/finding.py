"""Finds the figures, in the book's order, and each by the names that people type."""

import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from mazepup.basics.errors import NotFoundError, did_you_mean
from mazepup.basics.lazy import modules_in
from mazepup.basics.messages import phrase
from mazepup.basics.words import listing, quoted, sentences
from mazepup.course.book.frame import Figure
from mazepup.pictures.page.showable import Record, Showable

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture

PACKAGE = "mazepup.course.book"


class Chapter(NamedTuple):
    """Some figures. `number` is 0 for those from elsewhere, and `title` is marked with `deferred`."""

    number: int
    title: str
    figures: list[type[Figure]]

    def heading(self) -> str:
        """Its number and its title."""
        title = phrase(self.title)
        return phrase("Chapter {number}: {title}", number=self.number, title=title) if self.number else title


@cache
def chapters() -> list[Chapter]:
    """Every chapter that has a figure."""
    found = []
    for folder in modules_in(PACKAGE, folders=True):
        package, number = f"{PACKAGE}.{folder}", folder.removeprefix("chapter_")
        modules = [import_module(f"{package}.{name}") for name in modules_in(package)]
        kinds = [
            kind
            for module in modules
            for kind in vars(module).values()
            if isinstance(kind, type) and issubclass(kind, Figure)
            if kind.__module__ == module.__name__ and "name" in vars(kind)
        ]
        kinds.sort(key=lambda kind: (not kind.name[0].isdigit(), [*map(int, re.findall(r"\d+", kind.name))] or [99]))
        if kinds:
            found.append(Chapter(int(number) if number.isdigit() else 0, import_module(package).TITLE, kinds))
    return sorted(found, key=lambda chapter: chapter.number or 99)


def figures() -> list[type[Figure]]:
    """Every figure, in the book's order."""
    return [kind for chapter in chapters() for kind in chapter.figures]


def tidied(name: object) -> str:
    """Write a name in one way, however it was typed.

    >>> [tidied(name) for name in (6.5, "Fig. 6.5", "figure-6_5", "Ex6.2", "Racing-Car")]
    ['6.5', '6.5', '6.5', 'example 6.2', 'racing car']
    """
    words = " ".join(re.sub(r"[-_]", " ", re.sub("['\u2019]", "", str(name).lower())).split())
    if found := re.fullmatch(r"(?:(ex|example)|fig|figure)?\.? ?(\d+)[., ](\d+)", words):
        return f"{'example ' * bool(found[1])}{found[2]}.{found[3]}"
    return words.removeprefix("the ")


def figure_called(name: object) -> type[Figure]:
    """Find a figure by any of its names, or say what to type."""
    for kind in figures():
        if isinstance(name, str) and name == kind.name:  # The lab asks like this at every tick.
            return kind
    # Where names clash, a later line wins. A world's name finds the first figure that is about it.
    names = {tidied(kind.world): kind for kind in reversed(figures()) if kind.world}
    if "fig" not in str(name).lower():
        names |= {kind.name.removeprefix("example "): kind for kind in figures()}
    names |= {tidied(each): kind for kind in figures() for each in (phrase(kind.title), *kind.also)}
    names |= {kind.name: kind for kind in figures()}
    wanted = tidied(name)
    if isinstance(name, float) and wanted not in names:
        wanted += "0"  # Python reads 12.10 as 12.1.
    if wanted in names:
        return names[wanted]
    problem = phrase("mazepup has no figure called {name}.", name=quoted(name))
    number = re.search(r"\d+", wanted)
    for chapter in chapters():
        if number and str(chapter.number) == number[0]:
            near = listing(repr(kind.name) for kind in chapter.figures)
            hint = phrase("From chapter {number}, it has {names}.", number=chapter.number, names=near)
            raise NotFoundError(sentences(problem, hint))
    hint = "" if number else did_you_mean(wanted, names)
    every = phrase("It has {names}.", names=listing(repr(kind.name) for kind in figures()))
    raise NotFoundError(sentences(problem, hint or every))


class Contents(Showable):
    """The list of figures."""

    def records(self) -> Iterator[Record]:
        for kind in figures():
            yield {"name": kind.name, "title": phrase(kind.title), "settings": ", ".join(kind.settings())}

    def picture(self) -> "Picture":
        from mazepup.pictures.page.picture import Page
        from mazepup.pictures.page.sheet import Sheet

        return Page(
            *(
                Sheet(
                    [phrase("name"), chapter.heading()], [(kind.name, phrase(kind.title)) for kind in chapter.figures]
                )
                for chapter in chapters()
            )
        )
