"""The parts of the teacher's page that show where pupils are, and who is stuck."""

from mazepup.basics.markup import Child, Markup, join, table, table_row, tag
from mazepup.basics.messages import phrase, plural
from mazepup.basics.words import sentences
from mazepup.classroom.codes import spaced
from mazepup.classroom.school import School, Standing
from mazepup.classroom.store import Pupil, Room
from mazepup.course.format.shapes import MEDALS
from mazepup.lab.screens.course.work import medal, sign
from mazepup.lab.widgets.controls import button


def pupil_in(school: School, room: Room, number: str) -> Pupil | None:
    return next((pupil for pupil in school.pupils(room) if str(pupil.id) == number), None)


def sender(school: School, room: Room) -> Markup:
    groups = [
        tag("optgroup", [tag("option", title, value=route) for route, title in places.items()], label=heading)
        for heading, places in school.destinations(room).items()
    ]
    choice = tag("label", phrase("Send everyone to"), " ", tag("select", groups, name="value"))
    return tag(
        "form", choice, tag("button", phrase("Send"), class_="primary"), data_submit="send", class_="row", id="send"
    )


def chip(room: Room, one: Standing) -> Markup:
    done = sign(True, phrase("Done:")) if one.task and one.progress.level(one.task) else None
    name = phrase("Stuck: {nickname}", nickname=one.pupil.nickname) if one.stuck else one.pupil.nickname
    link = tag("a", done, name, href=f"#{room.id}/pupil/{one.pupil.id}")
    return tag("li", link, class_="room-stuck" if one.stuck else None, id=f"pupil-{one.pupil.id}")


def pupils(school: School, room: Room, _: str) -> Child:
    everyone = [school.standing(pupil) for pupil in school.pupils(room)]
    order = {name: at for at, name in enumerate(school.course.tasks, 1)}
    places: dict[str, list[Standing]] = {}
    for one in sorted(everyone, key=lambda one: (not one.where, order[one.task.id] if one.task else 0, one.where)):
        places.setdefault(one.where or phrase("Away"), []).append(one)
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
            tag("p", sentences(one.stuck, one.mistake)),
        )
        for one in everyone
        if one.stuck
    ]
    help_list = tag("ul", stuck, class_="room-help") if stuck else tag("p", phrase("Nobody, just now."), class_="quiet")
    here = sum(bool(one.where) for one in everyone)
    heading = plural("{here} of {n} pupil here", "{here} of {n} pupils here", len(everyone), here=here)
    return (
        tag("div", tag("h1", heading), sender(school, room), class_="room-bar"),
        tag(
            "div",
            tag("div", rows or tag("p", phrase("Nobody has joined yet. Show the Join page.")), class_="card stack"),
            tag("div", tag("h2", phrase("Stuck")), help_list, class_="card stack"),
            class_="room-two",
        ),
    )


def one_pupil(school: School, room: Room, number: str) -> Child:
    back = tag("a", "\u2039 ", phrase("Pupils"), href=f"#{room.id}/pupils")
    if (pupil := pupil_in(school, room, number)) is None:
        return back, tag("h1", phrase("That pupil is no longer in the class."))
    now = school.standing(pupil)
    rows = []
    for task in filter(now.progress.is_begun, school.course.tasks.values()):
        level, effort = now.progress.level(task), now.progress.effort(task)
        badge = (
            phrase("Begun")
            if not level
            else medal(MEDALS[level - 1])
            if task.has_medals
            else sign(True, phrase("Done"))
        )
        rows.append(table_row((task.title, badge, effort.wrong, effort.hints, round(effort.seconds / 60))))
    headings = phrase("Task"), phrase("Result"), phrase("Wrong answers"), phrase("Hints"), phrase("Minutes")
    removing = tag(
        "details",
        tag("summary", phrase("Remove this pupil")),
        tag("p", phrase("This deletes all that the class has kept for them. You cannot undo it.")),
        button(phrase("Remove {nickname}", nickname=pupil.nickname), "remove"),
    )
    about = phrase("The old one stops working. The new one stays covered until you ask to see it.")
    return (
        back,
        tag("h1", pupil.nickname),
        tag("p", tag("b", now.where or phrase("Away")), " ", sentences(now.stuck, now.mistake)),
        table(headings, rows) if rows else None,
        tag("p", button(phrase("Make a new pass"), "new_pass"), " ", about),
        removing,
    )


def covered_pass(pupil: Pupil, code: str) -> Markup:
    """A new pass, for a dialog. Anyone who reads it can open that pupil's work."""
    return join(
        tag("h2", phrase("{nickname} has a new pass", nickname=pupil.nickname), id="question-title"),
        tag("p", phrase("Blank the projector first, so that only this pupil sees it. They should write it down.")),
        tag("details", tag("summary", phrase("Show the pass")), tag("p", spaced(code), class_="room-pass")),
        tag("div", button(phrase("Close"), "shut"), class_="question-buttons"),
    )
