"""The part of the teacher's page that runs a study, with a test before the lesson and one after."""

from mazepup.basics.markup import Child, table, table_row, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.classroom.school import STUDY_PLACES, School
from mazepup.classroom.store import Room
from mazepup.course.study.part import GROUPS, SLIPS
from mazepup.lab.widgets.controls import button, choices

KINDS = {
    "": deferred("No study"),
    "together": deferred("The whole class together"),
    "groups": deferred("Two groups, drawn at random"),
}
NO_CAMERA = deferred(
    "Browsers allow no camera or Bluetooth at this address. So the robot's group opens the file mazepup.html for its "
    "activity, and comes back here for the last quiz."
)
FILES = (
    (deferred("Save it"), "report", "html"),
    (deferred("Pupils as CSV"), "evidence", "csv"),
    (deferred("Tasks as CSV"), "tasks", "csv"),
)


def how_far(school: School, room: Room) -> Child:
    groups: dict[str, list[tuple[bool, ...]]] = {}
    for pupil in school.pupils(room):
        record = school.progress(pupil).study
        group = record.group if record.is_begun or not pupil.slip else SLIPS[pupil.slip].group
        if record.first or pupil.slip:
            done = tuple(map(record.is_whole, ("pre", "post", "survey")))
            groups.setdefault(phrase("Everyone") if group is None else phrase(GROUPS[group]), []).append(done)
    rows = [table_row([name, len(done), *map(sum, zip(*done, strict=True))]) for name, done in sorted(groups.items())]
    headings = (
        phrase("Group"),
        phrase("Pupils"),
        phrase("First quiz done"),
        phrase("Last quiz done"),
        phrase("Survey done"),
    )
    return table(headings, rows) if rows else None


def study(school: School, room: Room, _: str) -> Child:
    sends = [button(phrase(title), "send", data_value=route) for route, title in STUDY_PLACES.items()]
    saves = [
        button(phrase(label), "save", name=f"mazepup-{name}-{room.id}.{ending}", data_value=f"{name}/{room.id}")
        for label, name, ending in FILES
    ]
    show = button(phrase("Open the report"), "show", data_value=f"report/{room.id}", class_="primary")
    ranks = phrase("With or without a study, the report ranks the tasks that most need rewriting.")
    return (
        tag("h1", phrase("Did the lesson work?")),
        tag("p", phrase("A short quiz before the lesson and another after it show what the class gained.")),
        choices(phrase("Run a study?"), "study", {kind: phrase(label) for kind, label in KINDS.items()}, room.study),
        tag("p", phrase(NO_CAMERA), class_="room-note") if room.study == "groups" else None,
        tag("div", tag("b", phrase("Send everyone to")), sends, class_="row") if room.study else None,
        how_far(school, room),
        tag("div", show, saves, class_="row"),
        tag("p", ranks, class_="quiet"),
    )
