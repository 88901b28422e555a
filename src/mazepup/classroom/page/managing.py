"""The parts of the teacher's page for adding, joining, keeping and deleting classes."""

from functools import lru_cache

import segno

from mazepup.basics.markup import Child, Markup, tag
from mazepup.basics.messages import phrase, plural
from mazepup.classroom import keeping
from mazepup.classroom.codes import spaced
from mazepup.classroom.school import School
from mazepup.classroom.store import Room
from mazepup.lab.widgets.controls import button

LONGEST_NAME = 40


def kept_until(school: School, room: Room) -> str:
    day = keeping.in_words(keeping.last_day(room, school.today))
    return phrase("Kept until {day}, or longer if it is used.", day=day)


def export_button(room: Room) -> Markup:
    return button(phrase("Export as CSV"), "save", name=f"mazepup-class-{room.id}.csv", data_value=f"export/{room.id}")


def warnings(school: School) -> Markup | None:
    notes = [
        tag(
            "div",
            tag("p", keeping.warning(room, school.today)),
            button(phrase("Keep it"), "keep", data_value=str(room.id), class_="primary"),
            export_button(room),
            class_="room-note row",
            id=f"warning-{room.id}",
        )
        for room in keeping.idle_rooms(school.store, school.today)
    ]
    return tag("div", notes, class_="room room-warnings stack", id="warnings") if notes else None


def name_form(action: str, label: str, value: str, press: str) -> Markup:
    field = tag("input", name="value", value=value, maxlength=LONGEST_NAME, required=True, autocomplete="off")
    return tag("form", tag("label", f"{label} ", field), tag("button", press), data_submit=action, class_="row")


def classes(school: School) -> Child:
    cards = [
        tag(
            "li",
            tag("a", room.name, href=f"#{room.id}/join"),
            tag("span", plural("{n} pupil.", "{n} pupils.", len(school.pupils(room)))),
            tag("span", kept_until(school, room), class_="quiet"),
            class_="card",
        )
        for room in school.store.rooms()
    ]
    return (
        tag("h1", phrase("Your classes")),
        tag("ul", cards, class_="room-cards") if cards else None,
        name_form("add", phrase("A new class, such as 8B"), "", phrase("Add the class")),
    )


@lru_cache(200)
def qr_code(link: str) -> Markup:
    return Markup(segno.make_qr(link).svg_inline(omitsize=True, dark="#000", light="#fff", border=3))


def joining(school: School, room: Room, _: str) -> Child:
    names = [tag("li", tag("span", pupil.nickname)) for pupil in school.pupils(room)]
    if room.is_open:
        step, last = (
            phrase("2. Type this code, or your pass if you have one"),
            tag("p", spaced(room.code), class_="room-code"),
        )
    else:
        step, last = phrase("2. Type your pass"), tag("p", phrase("Joining is closed."), class_="room-address")
    address = tag("p", school.address.rstrip("/"), class_="room-address")
    how = tag("div", tag("p", phrase("1. Go to this address")), address, tag("p", step), last)
    named = phrase("A QR code that joins this class")
    picture = tag("div", qr_code(school.link(room)), role="img", aria_label=named, class_="room-qr")
    return (
        tag("h1", phrase("Join {name}", name=room.name), class_="visually-hidden"),
        tag("div", how, picture, class_="card room-join"),
        tag(
            "div",
            tag("h2", plural("{n} pupil", "{n} pupils", len(names))),
            button(phrase("Close joining"), "close") if room.is_open else button(phrase("Open joining"), "open"),
            tag("a", phrase("Slides and plans"), href="./#teachers", target="_blank", class_="button"),
            class_="row",
        ),
        tag("ul", names, class_="room-chips") if names else None,
    )


def manage(school: School, room: Room, _: str) -> Child:
    columns = phrase("A row for each pupil: nickname, exit questions, tasks, hints and wrong answers.")
    rule = phrase(
        "A class is deleted when nobody has used it for {kept} days. This page warns you {notice} days before.",
        kept=keeping.KEPT_FOR.days,
        notice=keeping.NOTICE.days,
    )
    return (
        tag("h1", room.name),
        name_form("rename", phrase("Name"), room.name, phrase("Rename")),
        tag("p", export_button(room), " ", columns),
        tag("p", tag("b", kept_until(school, room)), " ", rule),
        tag("p", tag("a", phrase("Delete this class"), href=f"#{room.id}/delete", class_="button")),
        tag("p", tag("a", phrase("All classes, and adding another"), href="#classes")),
    )


def deleting(school: School, room: Room, _: str) -> Child:
    lost = plural(
        "This deletes {n} pupil, with their work and results. You cannot undo it.",
        "This deletes {n} pupils, with their work and results. You cannot undo it.",
        len(school.pupils(room)),
    )
    keep = tag("a", phrase("Keep it"), href=f"#{room.id}/manage", class_="button primary")
    return (
        tag("h1", phrase("Delete {name}?", name=room.name)),
        tag("p", lost),
        tag("div", keep, button(phrase("Delete it"), "delete"), class_="row"),
    )
