"""The controls that screens share. Their looks are in styles/10-base.css."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from math import ceil, floor, log2, log10
from typing import Any

from mazepup.basics.errors import BadValueError
from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.messages import phrase
from mazepup.basics.scene import Cell
from mazepup.basics.settings import Settable, Setting, as_word, check_whole
from mazepup.basics.words import number, quoted
from mazepup.lab.widgets.names import setting_title
from mazepup.learning.schedule import Schedule
from mazepup.pictures.artwork import art

ICONS = {  # Strokes on a 24 by 24 square.
    "watch": "M2 12c5-9.5 15-9.5 20 0c-5 9.5-15 9.5-20 0zM12 9.5a2.5 2.5 0 1 0 .01 0z",
    "train": "M13 2L4 14h7l-1 8l10-13h-7z",
    "forget": "M20 21H9l-6-6L14 4l7 7l-10 10M8 10l7 7",
    "play": "M9 3h6v6h6v6h-6v6H9v-6H3V9h6z",
    "pause": "M8 5v14M16 5v14",
    "test": "M5 22V3M5 4h14l-4 4.5l4 4.5H5",
    "curve": "M3 3v18h18M7 6c1 8 4 10 13 10",
    "step": "M5 5l10 7l-10 7zM19 5v14",
    "draw": "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
    "mazes": "M9 3h12v18h-2M15 21H3V3h2M3 9h6v6M15 8v7h6",
    "settings": "M3 7h18M3 17h18M9 3v8M16 13v8",
    "switch": "M8 6h8a6 6 0 0 1 0 12H8A6 6 0 0 1 8 6zM16 10a2 2 0 1 0 .01 0",
    "table": "M3 4h18v16H3zM3 10h18M10 4v16",
    "page": "M5 2h9l5 5v15H5zM9 11h6M9 16h6",
    "output": "M3 4h18v16H3zM7 9l3 3l-3 3M13 15h4",
    "stop": "M6 6h12v12H6z",
    "python": "M8 6l-6 6l6 6M16 6l6 6l-6 6",
    "undo": "M8 4L3 9l5 5M3 9h12a5.5 5.5 0 0 1 0 11h-4",
    "redo": "M16 4l5 5l-5 5M21 9H9a5.5 5.5 0 0 0 0 11h4",
    "back": "M20 12H4M11 5l-7 7l7 7",
    "arrow": "M4 12h16M13 5l7 7l-7 7",
    "previous": "M15 5l-7 7l7 7",
    "next": "M9 5l7 7l-7 7",
    "save": "M12 3v12M7 10l5 5l5-5M4 20h16",
    "coach": "M12 20C-2 11 6 0 12 7c6-7 14 4 0 13z",
    "robot": "M5 8h14v11H5zM12 8V3M9.5 13v1M14.5 13v1M2 12v3M22 12v3",
    "more": "M4 11a1 1 0 1 0 .01 0M12 11a1 1 0 1 0 .01 0M20 11a1 1 0 1 0 .01 0",
    "menu": "M4 6h16M4 12h16M4 18h16",
}
KEYS = {"ArrowUp": "up", "ArrowDown": "down", "ArrowLeft": "left", "ArrowRight": "right"}
KEYS |= {"w": "up", "s": "down", "a": "left", "d": "right"}
# A fast episode is never cut up, so more would stall the page.
LIMITS = {"step_limit": (1, 100_000), "planning_steps": (0, 100)}
# The part of the update that a setting is, and so its colour.
ROLES = {"learning_rate": "rate", "gamma": "gamma"}


@cache
def icon(name: str) -> Markup:
    """One of ICONS, to go beside a word."""
    return tag("svg", tag("path", d=ICONS[name]), viewBox="0 0 24 24", class_="icon", aria_hidden="true")


@cache
def drawn(kind: str) -> Markup:
    """The "pup", "goal", "hazard" or "box", as a decoration."""
    return tag("svg", art(kind), viewBox="0 0 100 100", class_="drawn", aria_hidden="true")


def button(
    label: Child, click: str, *, pressed: bool | None = None, off: bool = False, **attributes: str | float | None
) -> Markup:
    """A button that calls a handler. One that is `off` does nothing, but keeps the focus."""
    state = None if pressed is None else str(pressed).lower()
    disabled = "true" if off else None
    return tag(
        "button", label, type="button", data_click=click, aria_pressed=state, aria_disabled=disabled, **attributes
    )


def file_button(label: str, handler: str) -> Markup:
    """A button that asks for a file."""
    return tag("label", label, tag("input", type="file", data_file=handler, class_="visually-hidden"), class_="button")


def row(*children: Child, **attributes: Any) -> Markup:
    """Things side by side, which wrap on a narrow screen."""
    return tag("div", *children, class_="row", **attributes)


def field(label: str, control: Markup, look: str = "") -> Markup:
    """A list or a box, under its label."""
    return tag("label", tag("span", label), control, class_=f"field {look}".strip())


def options(labels: Mapping[Any, str], chosen: object) -> list[Markup]:
    """What a <select> or an <optgroup> holds."""
    return [tag("option", label, value=str(value), selected=value == chosen) for value, label in labels.items()]


def menu(label: str, change: str, name: str, labels: Mapping[Any, str], chosen: object) -> Markup:
    """A list to choose from. The handler gets a key of `labels` as the value."""
    return field(label, tag("select", options(labels, chosen), name=name, data_change=change))


def choices(title: str, click: str, labels: Mapping[str, Child], chosen: str, name: str | None = None) -> Markup:
    """A row of buttons, of which one is pressed. The handler gets its key as the value."""
    buttons = [button(label, click, pressed=key == chosen, data_value=key, name=name) for key, label in labels.items()]
    return tag("fieldset", tag("legend", title), row(buttons), class_="choices")


def tick_box(label: Child, change: str, ticked: bool, **attributes: str) -> Markup:
    """A box to tick, with its label."""
    return tag(
        "label", tag("input", type="checkbox", checked=ticked, data_change=change, **attributes), label, class_="tick"
    )


def fold(title: str, *contents: Child, id: str) -> Markup:
    """Something that stays folded away until it is asked for."""
    return tag("details", tag("summary", title), tag("div", *contents, class_="stack"), id=id, class_="fold")


def slider(label: str, handler: str, value: float, words: str, high: float, step: float = 1) -> Markup:
    """A slider from 0, with its place in words beside it. Its id keeps it whole while its neighbours come and go."""
    ends = {"min": 0, "max": high, "step": step, "value": value}
    bar = tag("input", type="range", **ends, data_input=handler, aria_valuetext=words)
    said = tag("span", words, aria_hidden="true")
    return tag("label", tag("b", label), bar, said, class_="run-slider", id=f"slider-{handler}")


def number_box(value: str | float, change: str, **attributes: Any) -> Markup:
    """A box to type a number in. Its handler passes what it gets to `typed_number`."""
    return tag("input", value=value, data_change=change, autocomplete="off", class_="number", **attributes)


def setting_control(owner: Settable, name: str, handler: str, offered: Sequence[str] | None = None) -> Markup:
    """The right control for one setting of an agent or a world. Its handler passes the Event to `typed_setting`."""
    setting, value = owner.settings()[name], getattr(owner, name)
    if setting.kind == "words":
        boxes = [tick_box(word, handler, word in value, name=name, value=word) for word in offered or setting.choices]
        return tag("fieldset", tag("legend", setting_title(name)), row(boxes), class_="choices")
    if setting.kind == "word":
        listed = options({word: word for word in setting.choices}, as_word(value))
        select = tag("select", listed, data_change=handler, **_field(name, handler))
        return _labelled(name, handler, phrase(setting.about), select)
    limits = (0, 1, 0.01) if (setting.low, setting.high) == (0, 1) else None
    return number_control(
        name, value.at(0) if isinstance(value, Schedule) else value, handler, phrase(setting.about), limits
    )


def number_control(
    name: str, value: float | None, handler: str, about: str, limits: Sequence[float] | None, empty: str = ""
) -> Markup:
    """A box for a number. With `limits` (lowest, highest and step), it has a slider too.

    With `empty`, the box shows that word in place of the number.
    """
    shown, bar = "" if value is None else number(value, 6), None
    box = number_box("" if empty else shown, handler, placeholder=empty or phrase("off"), **_field(name, handler))
    if limits:
        ends = dict(zip(("min", "max", "step"), limits, strict=True))
        bar = tag(
            "input", type="range", **ends, value=shown, name=name, data_input=handler, aria_label=setting_title(name)
        )
    return _labelled(name, handler, about, join(bar, box))


def ladder_control(owner: Settable, name: str, handler: str, slide: str) -> Markup:
    """A box for a number, and a slider over its whole range. The handler `slide` gets a place among its `rungs_of`."""
    setting, value = owner.settings()[name], getattr(owner, name)
    rungs, shown = rungs_of(setting), number(value, 6)
    nearest = min(range(len(rungs)), key=lambda place: abs(rungs[place] - value))
    named = {"name": name, "aria_label": setting_title(name), "aria_valuetext": shown}
    bar = tag("input", type="range", min=0, max=len(rungs) - 1, step=1, value=nearest, data_input=slide, **named)
    return _labelled(
        name, handler, phrase(setting.about), join(bar, number_box(shown, handler, **_field(name, handler)))
    )


@cache
def rungs_of(setting: Setting[Any]) -> list[float]:
    """Round numbers across a setting's range, with its default. In a very wide range, they multiply.

    >>> rungs_of(Setting(30, "", kind="whole", low=1, high=100))
    [1, 2, 5, 10, 20, 30, 50, 100]
    """
    low, high, is_whole = setting.low, setting.high, setting.kind == "whole"
    usual = low if setting.default is None else setting.default
    least = low or usual  # A range from 0 is wide if its default is tiny.
    if least > 0 and high >= (50 if low else 500) * least:
        powers = range(floor(log10(least)) - (not low), 10)
        rungs = [float(f"{size}e{power}") for power in powers for size in (1, 2, 5)]
        if log2(least).is_integer() and log2(high).is_integer():
            rungs = [2.0**power for power in range(int(log2(least)), 30)]
    else:
        gap = max(10.0 ** floor(log10((high - low) / 12 or 1)), is_whole)
        rungs = [round(place * gap, 10) for place in range(ceil(low / gap), ceil(high / gap))]
    inside = {each for each in (*rungs, low, usual, high) if low <= each <= high and not (is_whole and each % 1)}
    return sorted(map(int, inside) if is_whole else inside)


def _field(name: str, handler: str) -> dict[str, Any]:
    return {"id": f"{handler}-{name}", "name": name, "aria_describedby": f"{handler}-{name}-about"}


def _labelled(name: str, handler: str, about: str, control: Markup) -> Markup:
    role, key = ROLES.get(name, "reward" if name.endswith("reward") else ""), f"{handler}-{name}"
    return tag(
        "div",
        tag("label", tag("span", setting_title(name), class_=f"mp-part mp-{role}" if role else None), **{"for": key}),
        control,
        tag("small", about, id=f"{key}-about"),
        class_=f"setting setting-{role}",
    )


def typed_setting(owner: Settable, name: str, text: str, ticked: bool = False) -> Any:
    """Turn what a `setting_control` sent into a checked value. An empty box gives None: back to the default."""
    setting = owner.settings()[name]
    if setting.kind == "words":
        return setting.check(ticked_words(getattr(owner, name), text, ticked))
    if not text.strip():
        return None
    value = text if setting.kind == "word" else typed_number(text)
    check_limit(name, value)
    return setting.check(value, setting_title(name))


def ticked_words(before: Sequence[str], word: str, ticked: bool) -> list[str]:
    """What a row of tick boxes says once one has been pressed."""
    if words := [other for other in before if other != word] + [word] * ticked:
        return words
    raise BadValueError(phrase("Leave at least one box ticked."))


def check_limit(name: str, value: Any) -> None:
    """Hold a setting to the lab's own range, where the library allows more than the lab can keep up with."""
    if name in LIMITS and value is not None:
        check_whole(setting_title(name), value, *LIMITS[name])


def move_towards(pup: Cell, pressed: Cell) -> str:
    """Turn a press on a square into one move.

    >>> move_towards((2, 2), (0, 3))
    'up'
    """
    down, across = pressed[0] - pup[0], pressed[1] - pup[1]
    ways, amount = (("up", "down"), down) if abs(down) > abs(across) else (("left", "right"), across)
    return ways[amount > 0]


def typed_number(text: str) -> float:
    """Read a number from a box.

    >>> typed_number(" -0.5 "), typed_number("12"), typed_number("0,125"), typed_number("1,000,000")
    (-0.5, 12, 0.125, 1000000)
    """
    plain = text.strip().replace("\u2212", "-").replace("\u2013", "-")  # Tablets type a dash for a minus.
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", plain):
        whole, decimal = plain.replace(",", ""), number(float(plain.replace(",", ".")))
        raise BadValueError(
            phrase(
                "{typed} could mean two numbers. Type {whole} or {decimal}.",
                typed=quoted(text),
                whole=whole,
                decimal=decimal,
            )
        )
    plain = plain.replace(",", "" if re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", plain) else ".")
    try:
        return int(plain) if plain.removeprefix("-").isdecimal() else float(plain)
    except ValueError:
        raise BadValueError(phrase("{typed} is not a number. Type one like 0.5 or -2.", typed=quoted(text))) from None
