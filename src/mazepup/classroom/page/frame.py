"""What is round every part of the teacher's page: the tabs, the class's name, and warnings."""

from collections.abc import Callable
from typing import NamedTuple

from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.classroom.codes import spaced
from mazepup.classroom.page import managing, pupils, results, study
from mazepup.classroom.school import School
from mazepup.classroom.store import Room
from mazepup.lab.widgets.controls import drawn


class Panel(NamedTuple):
    draw: Callable[[School, Room, str], Child]
    label: str = ""  # With none, it has no tab.
    counts_work: bool = False  # Then it says if any work is left out.


PANELS = {
    "join": Panel(managing.joining, deferred("Join")),
    "pupils": Panel(pupils.pupils, deferred("Pupils"), counts_work=True),
    "predictions": Panel(results.predictions, deferred("Predictions")),
    "curves": Panel(results.curves, deferred("Curves")),
    "board": Panel(results.board, deferred("Board")),
    "quiz": Panel(results.quiz, deferred("Quiz")),
    "results": Panel(results.results, deferred("Results"), counts_work=True),
    "study": Panel(study.study, deferred("Study"), counts_work=True),
    "manage": Panel(managing.manage, deferred("Manage"), counts_work=True),
    "pupil": Panel(pupils.one_pupil, counts_work=True),
    "delete": Panel(managing.deleting),
}


def locate(school: School, route: str) -> tuple[Room | None, str, str]:
    """Read an address such as "3/board/thin-ice": the class, the panel, and the panel's own part."""
    first, panel, argument = [*route.split("/", 2), "", ""][:3]
    rooms = school.store.rooms()
    found = rooms if not route and len(rooms) == 1 else [room for room in rooms if str(room.id) == first]
    return next(iter(found), None), panel if panel in PANELS else "join", argument


def view(school: School, route: str) -> Markup:
    """Draw the whole page. Wherever it is, it warns of every class that will soon be deleted."""
    room, name, argument = locate(school, route)
    brand, warnings = tag("div", drawn("pup"), "mazepup", class_="brand"), managing.warnings(school)
    if room is None:
        body = tag("div", managing.classes(school), class_="room stack", id="classes")
        return join(tag("header", brand, class_="top"), tag("main", warnings, body))
    tabs = [
        tag("a", phrase(panel.label), href=f"#{room.id}/{other}", aria_current="page" if other == name else None)
        for other, panel in PANELS.items()
        if panel.label
    ]
    here = tag("a", room.name, href="#classes", title=phrase("All classes"))
    code = tag("b", spaced(room.code)) if room.is_open else None
    top = brand, tag("nav", tabs, aria_label=phrase("Views")), tag("p", here, " ", code)
    left_out = school.left_out(room) if PANELS[name].counts_work else ""
    note = tag("p", left_out, class_="room-note") if left_out else None
    body = tag("div", note, PANELS[name].draw(school, room, argument), class_="room stack", id=f"{room.id}-{name}")
    return join(tag("header", top, class_="top room-top"), tag("main", warnings, body))
