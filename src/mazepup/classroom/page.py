"""The teacher's page: its frame, and the parts for running a class. It goes on a projector, so it holds no secret."""

from collections.abc import Callable
from datetime import date
from functools import lru_cache

import segno

from mazepup.basics.markup import Child, Markup, join, table, table_row, tag
from mazepup.basics.words import count
from mazepup.classroom import page_results, page_study
from mazepup.classroom.codes import spaced
from mazepup.classroom.school import School, Standing
from mazepup.classroom.store import KEPT_FOR, Pupil, Room
from mazepup.course.format.shapes import MEDALS
from mazepup.lab.screens.course.work import medal, sign
from mazepup.lab.widgets.controls import button, drawn

LONGEST_NAME = 40
Panel = Callable[[School, Room, str], Child]


def locate(school: School, route: str) -> tuple[Room | None, str, str]:
    """Read an address such as "3/board/thin-ice": the class, the panel, and the panel's own part."""
    first, panel, argument = [*route.split("/", 2), "", ""][:3]
    rooms = school.store.rooms()
    found = rooms if not route and len(rooms) == 1 else [room for room in rooms if str(room.id) == first]
    return next(iter(found), None), panel if panel in PANELS else "join", argument


def pupil_in(school: School, room: Room, number: str) -> Pupil | None:
    return next((pupil for pupil in school.pupils(room) if str(pupil.id) == number), None)


def view(school: School, route: str) -> Markup:
    """Draw the whole page."""
    room, panel, argument = locate(school, route)
    brand = tag("div", drawn("pup"), "mazepup", class_="brand")
    if room is None:
        return join(tag("header", brand, class_="top"), tag("main", classes(school), class_="room stack"))
    tabs = [
        tag("a", name.capitalize(), href=f"#{room.id}/{name}", aria_current="page" if name == panel else None)
        for name in PANELS
        if name not in ("pupil", "delete")
    ]
    here = tag("a", room.name, href="#classes", title="All classes")
    code = tag("b", spaced(room.code)) if room.is_open else None
    top = tag("header", brand, tag("nav", tabs, aria_label="Views"), tag("p", here, " ", code), class_="top room-top")
    left_out = school.left_out(room) if panel in ("pupils", "pupil", "results", "study", "manage") else ""
    note = tag("p", left_out, class_="room-note") if left_out else None
    body = tag("div", note, PANELS[panel](school, room, argument), class_="room stack", id=f"{room.id}-{panel}")
    return join(top, tag("main", body))


def last_day(room: Room) -> str:
    day = date.fromisoformat(room.expires)
    return f"{day.day} {day:%B %Y}"


def name_form(action: str, label: str, value: str, press: str) -> Markup:
    field = tag("input", name="value", value=value, maxlength=LONGEST_NAME, required=True, autocomplete="off")
    return tag("form", tag("label", f"{label} ", field), tag("button", press), data_submit=action, class_="row")


def classes(school: School) -> Child:
    cards = [
        tag(
            "li",
            tag("a", room.name, href=f"#{room.id}/join"),
            tag("span", count(len(school.pupils(room)), "pupil") + "."),
            tag("span", f"Kept until {last_day(room)}.", class_="quiet"),
            class_="card",
        )
        for room in school.store.rooms()
    ]
    return (
        tag("h1", "Your classes"),
        tag("ul", cards, class_="room-cards") if cards else None,
        name_form("add", "A new class, such as 8B", "", "Add the class"),
    )


@lru_cache(200)
def qr_code(link: str) -> Markup:
    code = segno.make_qr(link).svg_inline(omitsize=True, dark="#000", light="#fff", border=3)
    return tag("div", Markup(code), role="img", aria_label="A QR code that joins this class", class_="room-qr")


def joining(school: School, room: Room, _: str) -> Child:
    pupils = school.pupils(room)
    if room.is_open:
        second = (
            tag("p", "2. Type this code, or your pass if you have one"),
            tag("p", spaced(room.code), class_="room-code"),
        )
    else:
        second = tag("p", "2. Type your pass"), tag("p", "Joining is closed.", class_="room-address")
    how = tag("div", tag("p", "1. Go to"), tag("p", school.address.rstrip("/"), class_="room-address"), second)
    switch = button("Close joining", "close") if room.is_open else button("Open joining", "open")
    return (
        tag("h1", f"Join {room.name}", class_="visually-hidden"),
        tag("div", how, qr_code(school.link(room)), class_="card room-join"),
        tag(
            "div",
            tag("h2", count(len(pupils), "pupil")),
            switch,
            tag("a", "Slides and plans", href="./#teachers", target="_blank", class_="button"),
            tag("span", f"This class is kept until {last_day(room)}.", class_="quiet"),
            class_="row",
        ),
        tag("ul", [tag("li", tag("span", pupil.nickname)) for pupil in pupils], class_="room-chips")
        if pupils
        else None,
    )


def sender(school: School, room: Room) -> Markup:
    groups = [
        tag("optgroup", [tag("option", title, value=route) for route, title in places.items()], label=heading)
        for heading, places in school.destinations(room).items()
    ]
    choice = tag("label", "Send everyone to ", tag("select", groups, name="value"))
    return tag("form", choice, tag("button", "Send", class_="primary"), data_submit="send", class_="row", id="send")


def chip(room: Room, one: Standing) -> Markup:
    done = sign(True, "Done:") if one.task and one.progress.level(one.task) else None
    link = tag("a", done, "Stuck: " * bool(one.stuck), one.pupil.nickname, href=f"#{room.id}/pupil/{one.pupil.id}")
    return tag("li", link, class_="room-stuck" if one.stuck else None, id=f"pupil-{one.pupil.id}")


def pupils(school: School, room: Room, _: str) -> Child:
    everyone = [school.standing(pupil) for pupil in school.pupils(room)]
    order = {name: at for at, name in enumerate(school.course.tasks, 1)}
    places: dict[str, list[Standing]] = {}
    for one in sorted(everyone, key=lambda one: (not one.where, order[one.task.id] if one.task else 0, one.where)):
        places.setdefault(one.where or "Away", []).append(one)
    rows = [
        tag(
            "div",
            tag("h2", place, " ", tag("span", f"({len(there)})", class_="quiet")),
            tag("ul", [chip(room, one) for one in there], class_="room-chips"),
            class_="room-place",
        )
        for place, there in places.items()
    ]
    stuck = [
        tag(
            "li",
            tag("b", one.pupil.nickname),
            tag("span", f" {one.where}", class_="quiet"),
            tag("p", f"{one.stuck}. {one.diagnosis}"),
        )
        for one in everyone
        if one.stuck
    ]
    help_list = tag("ul", stuck, class_="room-help") if stuck else tag("p", "Nobody, just now.", class_="quiet")
    here = f"{sum(bool(one.where) for one in everyone)} of {count(len(everyone), 'pupil')} here"
    return (
        tag("div", tag("h1", here), sender(school, room), class_="room-bar"),
        tag(
            "div",
            tag("div", rows or tag("p", "Nobody has joined yet. Show the Join page."), class_="card stack"),
            tag("div", tag("h2", "Stuck"), help_list, class_="card stack"),
            class_="room-two",
        ),
    )


def one_pupil(school: School, room: Room, number: str) -> Child:
    back = tag("a", "\u2039 Pupils", href=f"#{room.id}/pupils")
    if (pupil := pupil_in(school, room, number)) is None:
        return back, tag("h1", "That pupil is no longer in the class.")
    now = school.standing(pupil)
    rows = []
    for task in filter(now.progress.is_begun, school.course.tasks.values()):
        level, effort = now.progress.level(task), now.progress.effort(task)
        badge = "Begun" if not level else medal(MEDALS[level - 1]) if task.has_medals else sign(True, "Done")
        rows.append(table_row((task.title, badge, effort.wrong, effort.hints, round(effort.seconds / 60))))
    removing = tag(
        "details",
        tag("summary", "Remove this pupil"),
        tag("p", "This deletes all that the class has kept for them. You cannot undo it."),
        button(f"Remove {pupil.nickname}", "remove"),
    )
    return (
        back,
        tag("h1", pupil.nickname),
        tag("p", tag("b", now.where or "Away"), " ", now.diagnosis),
        table(("Task", "Result", "Wrong answers", "Hints", "Minutes"), rows) if rows else None,
        tag("p", button("Make a new pass", "new_pass"), " It is shown on this page, and the old one stops working."),
        removing,
    )


def manage(school: School, room: Room, _: str) -> Child:
    export = button("Export as CSV", "save", name=f"mazepup-class-{room.id}.csv", data_value=f"export/{room.id}")
    return (
        tag("h1", room.name),
        name_form("rename", "Name", room.name, "Rename"),
        tag("p", export, " A row for each pupil: nickname, exit questions, tasks, hints and wrong answers."),
        tag(
            "p",
            button(f"Keep for {KEPT_FOR.days} days from today", "extend"),
            f" It will be deleted on {last_day(room)}.",
        ),
        tag("p", tag("a", "Delete this class", href=f"#{room.id}/delete", class_="button")),
        tag("p", tag("a", "All classes, and adding another", href="#classes")),
    )


def deleting(school: School, room: Room, _: str) -> Child:
    lost = f"This deletes {count(len(school.pupils(room)), 'pupil')}, with their work and results. You cannot undo it."
    keep = tag("a", "Keep it", href=f"#{room.id}/manage", class_="button primary")
    return (
        tag("h1", f"Delete {room.name}?"),
        tag("p", lost),
        tag("div", keep, button("Delete it", "delete"), class_="row"),
    )


PANELS: dict[str, Panel] = {
    "join": joining,
    "pupils": pupils,
    "predictions": page_results.predictions,
    "curves": page_results.curves,
    "board": page_results.board,
    "quiz": page_results.quiz,
    "results": page_results.results,
    "study": page_study.study,
    "manage": manage,
    "pupil": one_pupil,
    "delete": deleting,
}
