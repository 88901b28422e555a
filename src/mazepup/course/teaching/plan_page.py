"""A lesson's plan, minute by minute: its own file, with what plans/ adds to it."""

import re
import tomllib
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.messages import phrase, plural
from mazepup.course.format import prose
from mazepup.course.format.shapes import Course, Lesson, Part
from mazepup.course.teaching.figures.task import link
from mazepup.course.teaching.shapes import Deck, Page, group_of
from mazepup.course.teaching.writing import render

PLANS = Path(__file__).parent / "plans"


def plan_of(lesson: Lesson) -> dict[str, Any]:
    """What the pack adds to a lesson. A teacher's own lesson has nothing added."""
    path = PLANS / f"{lesson.id}.toml"
    return tomllib.loads(path.read_text("utf-8")) if path.exists() else {}


def spans(lesson: Lesson) -> list[tuple[int, int]]:
    """The minutes at which each part begins and ends."""
    return list(pairwise(accumulate((part.minutes for part in lesson.parts), initial=0)))


def in_minutes(span: tuple[int, int]) -> str:
    """Say a span, as a slide does."""
    return phrase("{start} to {end}", start=span[0], end=span[1])


def heading(kind: str, title: str) -> Markup:
    """The top of a page."""
    return join(tag("p", kind, class_="kicker"), tag("h1", title))


def labelled(rows: dict[str, Child]) -> Markup:
    """Short labels, each beside its words. Those with no words are left out."""
    return tag("dl", [tag("div", tag("dt", label), tag("dd", words)) for label, words in rows.items() if words])


def links(course: Course, names: tuple[str, ...], between: str) -> list[Child]:
    """Links to some tasks."""
    return [join(between * bool(place), link(course, name)) for place, name in enumerate(names)]


def _part(part: Part, span: tuple[int, int], added: dict[str, str], deck: Deck | None, course: Course) -> Markup:
    start, end = span
    timed = [(number, slide.when) for number, slide in enumerate(deck.slides if deck else (), 1) if slide.when]
    numbers = [number for number, when in timed if start <= int(re.findall(r"\d+", when)[0]) < end]
    slides = phrase("Slide {number}", number=numbers[0]) if numbers else ""
    if len(numbers) > 1:
        slides = phrase("Slides {first} to {last}", first=numbers[0], last=numbers[-1])
    rows: dict[str, Child] = {
        phrase("Say"): render(added.get("say", ""), course),
        phrase("Do"): prose.html(part.notes),
        phrase("Pupils do"): links(course, part.tasks, " \u2192 "),
        phrase("Look for"): render(added.get("look_for", ""), course),
        phrase("Short of time"): render(added.get("short", ""), course),
    }
    top = tag(
        "h2",
        tag("span", phrase("{start} to {end} min", start=start, end=end), class_="when"),
        " ",
        part.title,
        " ",
        tag("small", slides),
    )
    return tag("section", top, labelled(rows), class_="keep part")


def plan_page(lesson: Lesson, deck: Deck | None, course: Course) -> Page:
    """Write out a lesson's plan."""
    plan = plan_of(lesson)
    needs: dict[str, Child] = {
        phrase("Before"): render(plan.get("before", ""), course),
        phrase("Finished early"): links(course, lesson.extra, " \u00b7 "),
        phrase("Stuck"): phrase(
            "Ask them to read out the task's reply, then to take a hint. No task is locked: they may move on."
        ),
    }
    parts = [
        _part(part, span, plan.get("part", {}).get(part.title, {}), deck, course)
        for part, span in zip(lesson.parts, spans(lesson), strict=True)
    ]
    untried = (
        tag("p", phrase("This plan has not yet been tried with a class, so its times are estimates.")) if plan else None
    )
    body = join(
        heading(plural("Plan for {n} minute", "Plan for {n} minutes", lesson.minutes), group_of(lesson)),
        prose.html(lesson.notes),
        untried,
        tag("blockquote", labelled(needs)),
        parts,
    )
    about = phrase("Minute by minute.")
    return Page(
        f"{lesson.id}-plan", phrase("Plan"), group_of(lesson), about, body, sides=plan.get("sides", {}).get("plan", ())
    )
