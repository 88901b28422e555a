"""The part of the teacher's page that runs a study, with a test before the lesson and one after."""

from mazepup.basics.markup import Child, table, table_row, tag
from mazepup.classroom.school import STUDY_PLACES, School
from mazepup.classroom.store import Room
from mazepup.course.study.part import GROUPS, SLIPS
from mazepup.lab.widgets.controls import button, choices

KINDS = {"": "No study", "together": "The whole class together", "groups": "Two groups, drawn by chance"}
NO_CAMERA = (
    "Browsers allow no camera or Bluetooth at this address. So the robot's group opens the file mazepup.html for its "
    "activity, and comes back here for the last quiz."
)
FILES = (("Save it", "report", "html"), ("Pupils as CSV", "evidence", "csv"), ("Tasks as CSV", "tasks", "csv"))


def study(school: School, room: Room, _: str) -> Child:
    about = "A short quiz before the lesson and another after it show what the class gained."
    kind = choices("Run a study?", "study", KINDS, room.study)
    groups: dict[str, list[tuple[bool, ...]]] = {}
    for pupil in school.pupils(room):
        record = school.progress(pupil).study
        group = record.group if record.is_begun or not pupil.slip else SLIPS[pupil.slip].group
        if record.first or pupil.slip:
            done = tuple(map(record.is_whole, ("pre", "post", "survey")))
            groups.setdefault("Everyone" if group is None else GROUPS[group], []).append(done)
    rows = [table_row([name, len(done), *map(sum, zip(*done, strict=True))]) for name, done in sorted(groups.items())]
    sends = [button(title, "send", data_value=route) for route, title in STUDY_PLACES.items()]
    saves = [
        button(label, "save", name=f"mazepup-{name}-{room.id}.{ending}", data_value=f"{name}/{room.id}")
        for label, name, ending in FILES
    ]
    return (
        tag("h1", "Did the lesson work?"),
        tag("p", about),
        kind,
        tag("p", NO_CAMERA, class_="room-note") if room.study == "groups" else None,
        tag("div", tag("b", "Send everyone to"), sends, class_="row") if room.study else None,
        table(("Group", "Pupils", "First quiz done", "Last quiz done", "Survey done"), rows) if rows else None,
        tag(
            "div",
            button("Open the report", "show", data_value=f"report/{room.id}", class_="primary"),
            saves,
            class_="row",
        ),
        tag("p", "With or without a study, the report ranks the tasks that most need rewriting.", class_="quiet"),
    )
