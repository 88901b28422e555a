"""Handing a trap to a partner: as a link where the lab has an address, and always as a code to paste."""

import json
import re
from collections.abc import Iterable

from mazepup.basics.errors import BadValueError
from mazepup.basics.markup import Child, Markup, tag
from mazepup.basics.messages import phrase
from mazepup.course.answers import whole_answer
from mazepup.course.format.shapes import Course, Setup, Task
from mazepup.lab.widgets.controls import button
from mazepup.lab.work.share_links import from_link, to_link

MOST_TRAPS = 40  # For one task: more than a class can set.


def setter_of(course: Course, task: Task) -> Task | None:
    """The task in which traps are set for this one."""
    return next((other for other in course.tasks.values() if other.swap == task.id), None)


def code_of(trap: Setup) -> str:
    """One trap always has the same code."""
    return to_link({"trap": json.dumps(trap, separators=(",", ":"), sort_keys=True)})


def read_trap(setter: Task | None, text: str) -> dict[str, object]:
    """Read a code, or a whole link. A chat program may have broken it into lines."""
    code = re.sub(r"\s", "", text).rpartition("/")[2]
    try:
        if setter:
            return whole_answer(setter, json.loads(from_link(code)["trap"]))
    except (ValueError, TypeError, LookupError, RecursionError):
        pass
    raise BadValueError(phrase("That trap's link or code is damaged. Ask your partner for all of it again."))


def sending(address: str, *, is_served: bool) -> Markup:
    """Ways to pass on a trap that has passed."""
    label = phrase("Copy a link for my partner") if is_served else phrase("Copy a code for my partner")
    here = tag("a", phrase("Fix it here"), href=address, class_="button")
    return tag("div", button(label, "trying.copy_trap"), here, class_="row task-small", id="task-send")


def taking(home: str, codes: Iterable[str], now: str) -> Child:
    """A place to paste a partner's trap, and the way back to each that has been worked on."""
    field = tag("input", name="code", id="task-trap-code", autocomplete="off", spellcheck="false")
    label = tag("label", phrase("Paste your partner's code or link here."), **{"for": "task-trap-code"})
    send = tag("button", phrase("Open the trap"), type="submit")
    names = {"": phrase("The ready-made trap")}
    names |= {code: phrase("Trap {number}", number=at) for at, code in enumerate(codes, 1)}
    links = [
        tag("a", name, href=f"{home}/{code}".rstrip("/"), class_="button", aria_current="page" if code == now else None)
        for code, name in names.items()
    ]
    return (
        tag("form", label, tag("div", field, send, class_="row"), data_submit="trying.open_trap", class_="task-paste"),
        tag("nav", links, aria_label=phrase("Your traps"), class_="row task-small") if len(links) > 1 else None,
    )
