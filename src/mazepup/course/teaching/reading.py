"""Making the pack from the files in pages/ and decks/, and from the course's lessons."""

import re
import tomllib
from html import unescape
from pathlib import Path
from typing import Any

from mazepup.basics.errors import BadValueError
from mazepup.basics.markup import join, tag
from mazepup.basics.messages import phrase
from mazepup.course.format.shapes import Course
from mazepup.course.loading import built_in_entries
from mazepup.course.teaching.plan_page import heading, in_minutes, plan_page, spans
from mazepup.course.teaching.shapes import Deck, Pack, Page, Slide, group_of, notes_id
from mazepup.course.teaching.task_pages import lesson_task_pages, other_task_pages
from mazepup.course.teaching.writing import render

HERE = Path(__file__).parent
LESSONS_AT, OTHER_TASKS_AT = 200, 950  # Where the pages that have no file go, among those that have.


def numbered(folder: str, ending: str) -> list[tuple[int, str, str]]:
    """The number, id and text of each file with a name like 110-basics.md."""
    names = [(re.fullmatch(rf"(\d+)-(.+)\.{ending}", path.name), path) for path in sorted((HERE / folder).glob("*"))]
    return [(int(name[1]), name[2], path.read_text("utf-8")) for name, path in names if name]


def read_page(name: str, text: str, course: Course) -> Page:
    """Read Markdown that begins with some TOML between two lines of +++."""
    _, head, body = text.split("+++\n", 2)
    return Page(name, body=render(body, course), **tomllib.loads(head))


def read_deck(name: str, text: str, course: Course) -> Deck:
    """Read slides. If the deck is for a `lesson`, each slide's `part` is the title of one of its parts."""
    data = tomllib.loads(text)
    lesson = course.lessons[data["lesson"]] if "lesson" in data else None
    times = (
        dict(zip((part.title for part in lesson.parts), map(in_minutes, spans(lesson)), strict=True)) if lesson else {}
    )

    def read_slide(title: str, live: str = "", part: str = "", when: str = "", **prose: Any) -> Slide:
        rendered = {key: render(words, course) for key, words in prose.items()}
        empty = dict.fromkeys(("text", "figure", "reveal", "notes"), join())
        plain_title = unescape(re.sub("<[^>]*>", "", render(title, course)))
        return Slide(plain_title, live=live, when=times.get(part, when), **empty | rendered)

    slides = tuple(read_slide(**slide) for slide in data["slide"])
    title, group = (lesson.title, group_of(lesson)) if lesson else (data["title"], data["group"])
    return Deck(name, title, group, slides, data.get("sides", ()))


def notes_page(deck: Deck) -> Page:
    """Set each slide beside its notes."""
    rows = [
        tag(
            "section",
            tag(
                "div",
                tag("h2", f"{number}. {slide.title}"),
                tag("div", tag("div", slide.text, slide.reveal), slide.figure, class_="small-slide-body"),
                class_="small-slide",
            ),
            tag(
                "div",
                tag(
                    "p",
                    phrase("Minutes {span}.", span=slide.when) if slide.when else None,
                    (" ", phrase("Live.")) if slide.live else None,
                    class_="kicker",
                ),
                slide.notes,
            ),
            class_="slide-and-notes",
        )
        for number, slide in enumerate(deck.slides, 1)
    ]
    body = join(heading(phrase("Slide notes"), deck.title), rows)
    return Page(
        notes_id(deck),
        phrase("Slide notes"),
        deck.group,
        phrase("Each slide, with what to say."),
        body,
        sides=deck.sides,
    )


def read_pack(course: Course) -> Pack:
    """Render everything."""
    decks = {name: (number, read_deck(name, text, course)) for number, name, text in numbered("decks", "toml")}
    pages = [(number, read_page(name, text, course)) for number, name, text in numbered("pages", "md")]
    for lesson in course.lessons.values():
        _, deck = decks.get(lesson.id, (0, None))
        own = [
            plan_page(lesson, deck, course),
            *([notes_page(deck)] if deck else []),
            *lesson_task_pages(lesson, course),
        ]
        pages += [(LESSONS_AT, page) for page in own]
    pages += [(number, notes_page(deck)) for name, (number, deck) in decks.items() if name not in course.lessons]
    *own, others = other_task_pages(course, {entry.id for entry in built_in_entries()})
    pages += [*((LESSONS_AT, page) for page in own), (OTHER_TASKS_AT, others)]
    pages.sort(key=lambda found: found[0])
    by_id = {page.id: page for _, page in pages}
    if len(by_id) < len(pages):
        twice = next(page.id for _, page in pages if by_id[page.id] is not page)
        raise BadValueError(
            phrase("Two pages of the teacher's pack would be called {twice!r}. Rename your lesson's file.", twice=twice)
        )
    return Pack(by_id, {name: deck for name, (_, deck) in decks.items()})
