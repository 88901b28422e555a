"""What the teacher's pack is made of, once its files have been rendered."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from mazepup.basics.markup import Markup
from mazepup.basics.messages import phrase
from mazepup.course.format.shapes import Lesson

FIRST_PAGE = "start"  # It heads the index.


class Page(NamedTuple):
    """Something to read or print. It may run to several sides of paper."""

    id: str
    title: str
    group: str  # Its heading in the index.
    about: str
    body: Markup
    pupils: bool = False  # Whether pupils read it.
    landscape: bool = False
    sides: Sequence[int] = ()  # How many it takes on A4 and on Letter. A test prints it to see.


class Slide(NamedTuple):
    """One screenful for a projector."""

    title: str
    text: Markup
    figure: Markup  # On a live slide, this is only for paper.
    reveal: Markup  # Held back until the next press.
    notes: Markup
    live: str  # "pup watch-a-pup" is made by lab/screens/slides/pup.py.
    when: str  # Its minutes in the lesson, such as "4 to 11".


class Deck(NamedTuple):
    """Slides in order."""

    id: str
    title: str
    group: str
    slides: tuple[Slide, ...]
    sides: Sequence[int] = ()  # Of its notes.


class Pack(NamedTuple):
    """Every page and deck by its id, in order."""

    pages: dict[str, Page]
    decks: dict[str, Deck]
    fonts: str = ""  # CSS that embeds the typeface. Only a packed copy has it.

    def groups(self) -> dict[str, list[Page | Deck]]:
        """Everything, under the headings of the index. A deck comes just before its notes."""
        groups: dict[str, list[Page | Deck]] = {}
        for page in self.pages.values():
            deck = [deck for deck in self.decks.values() if notes_id(deck) == page.id]
            groups.setdefault(page.group, []).extend([*deck, page])
        return groups


def notes_id(deck: Deck) -> str:
    """The id of the page that has a deck's slides beside their notes."""
    return f"{deck.id}-notes"


def group_of(lesson: Lesson) -> str:
    """A lesson's heading, with its number if it has one."""
    numbered = re.fullmatch(r"lesson-(\d+)", lesson.id)
    return phrase("Lesson {number}: {title}", number=numbered[1], title=lesson.title) if numbered else lesson.title
