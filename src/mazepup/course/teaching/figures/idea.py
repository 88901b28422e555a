"""Drawings of ideas."""

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import phrase
from mazepup.basics.words import number
from mazepup.course.format.shapes import Course
from mazepup.course.teaching.figures.task import agent_of_run
from mazepup.pictures.artwork import art

INK: dict[str, str | int] = {"fill": "none", "stroke": "var(--mp-ink)", "stroke_width": 3, "stroke_linecap": "round"}


def words_at(x: float, y: float, words: str, size: int = 24, colour: str = "ink") -> Markup:
    """Bold words, centred on a point."""
    paint = f"var(--mp-{colour})"
    return tag("text", words, x=x, y=y, font_size=size, font_weight=700, text_anchor="middle", fill=paint)


def _drawing(width: int, height: int, sentence: str, *shapes: Markup) -> Markup:
    box = f"0 0 {width} {height}"
    return tag(
        "svg", shapes, viewBox=box, width=width, height=height, role="img", aria_label=sentence, class_="mp-picture"
    )


def loop(course: Course) -> Markup:
    """The agent acts, and the world answers."""
    boxes = [
        join(
            tag("rect", x=x, y=68, width=130, height=144, rx=18, **INK),
            tag("g", art(kind), transform=f"translate({x + 15} 74)"),
            words_at(x + 65, 198, name),
        )
        for x, kind, name in ((4, "pup", phrase("agent")), (286, "goal", phrase("world")))
    ]
    return _drawing(
        420,
        284,
        phrase("The agent sends an action to the world. The world sends back a reward and a new state."),
        *boxes,
        tag("path", d="M69 60Q69 38 100 38H320Q351 38 351 60m-10-11l10 11l10-11", **INK),
        tag("path", d="M351 220Q351 242 320 242H100Q69 242 69 220m-10 11l10-11l10 11", **INK),
        words_at(210, 26, phrase("action")),
        words_at(128, 272, phrase("reward"), colour="reward"),
        words_at(262, 272, phrase("and new state")),
    )


def nudge(course: Course, name: str, place: str = "1") -> Markup:
    """The last sum in one of a task's runs, on a number line."""
    step = agent_of_run(course.task(name), place).last_step
    assert step is not None
    target = step.reward + step.gamma * step.future
    points = [
        (step.old, phrase("old value"), "old"),
        (step.new, phrase("new value"), "ink"),
        (target, phrase("target"), "reward"),
    ]

    def across(value: float) -> float:
        return 60 + 300 * (value - min(step.old, target)) / abs(target - step.old)

    start, end = across(step.old), across(step.new)
    marks = [
        join(
            tag("circle", cx=across(value), cy=70, r=8, fill=f"var(--mp-{colour})"),
            words_at(across(value), 108, number(value), 28, colour),
            words_at(across(value), 134, label, 20, colour),
        )
        for value, label, colour in points
    ]
    hop = f"M{start} 56Q{(start + end) / 2} 0 {end} 56l-3-14m3 14l{-14 if end > start else 14}-5"
    sentence = phrase(
        "A number line. The value hops from {old} to {new}, towards {target}.",
        old=number(step.old),
        new=number(step.new),
        target=number(target),
    )
    return _drawing(420, 144, sentence, tag("path", d="M10 70H410", **INK), tag("path", d=hop, **INK), *marks)
