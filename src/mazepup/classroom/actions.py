"""What the teacher can do to a class."""

from typing import NamedTuple

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase
from mazepup.classroom import keeping
from mazepup.classroom.page.frame import locate
from mazepup.classroom.page.managing import LONGEST_NAME
from mazepup.classroom.page.pupils import covered_pass, pupil_in
from mazepup.classroom.page.study import KINDS
from mazepup.classroom.school import School
from mazepup.classroom.store import Room
from mazepup.course.activities.quiz import QUIZ


class Done(NamedTuple):
    """The answer for the teacher's page."""

    say: str = ""
    go: str | None = None
    dialog: str = ""  # Markup.


def perform(school: School, action: str, route: str, value: str) -> Done:
    """Do one thing. `route` is where the teacher's page is. Whatever is done to a class counts as using it."""
    store = school.store
    if action == "add":
        return Done(go=f"{store.add_room(free_name(school, value), school.today)}/join")
    room, _, argument = locate(school, value if action == "keep" else route)
    if room is None:
        raise BadValueError(phrase("That class is no longer there."))
    keeping.note_use(store, room, school.today)
    match action:
        case "open" | "close":
            store.change(room, is_open=action == "open")
        case "rename":
            store.change(room, name=free_name(school, value, room))
        case "keep":
            day = keeping.in_words(school.today + keeping.KEPT_FOR)
            return Done(phrase("{name} is kept until {day}, or longer if it is used.", name=room.name, day=day))
        case "delete":
            store.delete("rooms", "id = ?", room.id)
            school.forget()
            return Done(phrase("{name} is deleted.", name=room.name), "classes")
        case "remove" | "new_pass":
            return to_pupil(school, room, action, argument)
        case "send":
            titles = [places[value] for places in school.destinations(room).values() if value in places]
            if not titles:
                raise BadValueError(phrase("There is no such place to send them to."))
            send(school, room, value, question=None)
            return Done(phrase("Everyone is on their way to: {place}", place=titles[0]))
        case "quiz":
            go_on_with_quiz(school, room)
        case "end_quiz":
            store.change(room, question=None, go="")
        case "study" if value in KINDS:
            plan_study(school, room, value)
        case _:
            raise BadValueError(phrase("That was not understood. Reload the page."))
    return Done()


def free_name(school: School, typed: str, room: Room | None = None) -> str:
    """Check a name for a new class, or a new name for `room`."""
    name = " ".join(typed.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise BadValueError(phrase("Give the class a name of up to {most} letters, such as 8B.", most=LONGEST_NAME))
    if any(
        other.name.casefold() == name.casefold() and other.id != (room and room.id) for other in school.store.rooms()
    ):
        raise BadValueError(phrase("You already have a class called {name}. Choose another name.", name=name))
    return name


def to_pupil(school: School, room: Room, action: str, number: str) -> Done:
    if (pupil := pupil_in(school, room, number)) is None:
        raise BadValueError(phrase("That pupil is no longer in the class."))
    if action == "new_pass":
        return Done(dialog=covered_pass(pupil, school.store.new_pass(pupil)))
    school.store.delete("pupils", "id = ?", pupil.id)
    school.forget()
    said = phrase("{nickname} is removed. Close joining to keep them out.", nickname=pupil.nickname)
    return Done(said, f"{room.id}/pupils")


def send(school: School, room: Room, route: str, **changes: object) -> None:
    school.store.change(room, orders=room.orders + 1, go=route, ordered_at=school.clock(), **changes)


def go_on_with_quiz(school: School, room: Room) -> None:
    if room.question is None:
        send(school, room, "join-quiz", question=0, is_shown=False, quizzes=room.quizzes + 1)
    elif not room.is_shown:
        school.store.change(room, is_shown=True, ordered_at=school.clock())
    elif room.question + 1 < len(QUIZ):
        send(school, room, "join-quiz", question=room.question + 1, is_shown=False)
    else:
        school.store.change(room, question=None, go="")


def plan_study(school: School, room: Room, kind: str) -> None:
    if kind == room.study:
        return
    if room.study and any(school.progress(pupil).study.is_begun for pupil in school.pupils(room)):
        raise BadValueError(phrase("Pupils have begun this study, so it cannot change. For another, add a new class."))
    school.store.change(room, study=kind)
    school.store.db.execute("UPDATE pupils SET slip = '' WHERE room = ?", [room.id])
