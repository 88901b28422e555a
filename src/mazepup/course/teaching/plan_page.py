"""A lesson's plan, minute by minute: its own file, with what plans/ adds to it."""

import tomllib
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

from mazepup.basics.markup import Child, Markup, join, tag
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


def spans(lesson: Lesson) -> list[str]:
    """The minutes at which each part begins and ends."""
    edges = accumulate((part.minutes for part in lesson.parts), initial=0)
    return [f"{start} to {end}" for start, end in pairwise(edges)]


def heading(kind: str, title: str) -> Markup:
    """The top of a page."""
    return join(tag("p", kind, class_="kicker"), tag("h1", title))


def labelled(rows: dict[str, Child]) -> Markup:
    """Short labels, each beside its words. Those with no words are left out."""
    return tag("dl", [tag("div", tag("dt", label), tag("dd", words)) for label, words in rows.items() if words])


def links(course: Course, names: tuple[str, ...], between: str) -> list[Child]:
    """Links to some tasks."""
    return [join(between * bool(place), link(course, name)) for place, name in enumerate(names)]


def _part(part: Part, span: str, added: dict[str, str], deck: Deck | None, course: Course) -> Markup:
    start, end = map(int, span.split(" to "))
    timed = [(number, slide.when) for number, slide in enumerate(deck.slides if deck else (), 1) if slide.when]
    numbers = [number for number, when in timed if start <= int(when.split()[0]) < end]
    slides = f"Slide {numbers[0]}" if len(numbers) == 1 else f"Slides {numbers[0]} to {numbers[-1]}" if numbers else ""
    rows: dict[str, Child] = {
        "Say": render(added.get("say", ""), course),
        "Do": prose.html(part.notes),
        "Pupils do": links(course, part.tasks, ", then "),
        "Look for": render(added.get("look_for", ""), course),
        "Short of time": render(added.get("short", ""), course),
    }
    top = tag("h2", tag("span", f"{span} min", class_="when"), " ", part.title, " ", tag("small", slides))
    return tag("section", top, labelled(rows), class_="keep part")


def plan_page(lesson: Lesson, deck: Deck | None, course: Course) -> Page:
    """Write out a lesson's plan."""
    plan = plan_of(lesson)
    needs: dict[str, Child] = {
        "Before": render(plan.get("before", ""), course),
        "Finished early": links(course, lesson.extra, " \u00b7 "),
        "Stuck": "Ask them to read out the task's reply, then to take a hint. No task is locked: they may move on.",
    }
    parts = [
        _part(part, span, plan.get("part", {}).get(part.title, {}), deck, course)
        for part, span in zip(lesson.parts, spans(lesson), strict=True)
    ]
    untried = tag("p", "This plan has not yet been tried with a class, so its times are estimates.") if plan else None
    body = join(
        heading(f"Plan for {lesson.minutes} minutes", group_of(lesson)),
        prose.html(lesson.notes),
        untried,
        tag("blockquote", labelled(needs)),
        parts,
    )
    about = "Minute by minute."
    return Page(f"{lesson.id}-plan", "Plan", group_of(lesson), about, body, sides=plan.get("sides", {}).get("plan", ()))
