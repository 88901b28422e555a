"""The first page: a way to open a kit, and the assignments that are here already."""

from mazepup.basics.markup import Child, Markup, tag
from mazepup.basics.messages import phrase
from mazepup.basics.words import sentences
from mazepup.lab.activity import heading_of
from mazepup.lab.screens.assignment.kits import MOST_MEGABYTES
from mazepup.lab.screens.assignment.session import Assignment, Assignments
from mazepup.lab.widgets.controls import button, drawn, file_button, row


def card(key: str, work: Assignment) -> Markup:
    whose = phrase("For {student}.", student=work.student) if work.student else ""
    about = sentences(whose, phrase("From {file}.", file=work.file))
    no_room = phrase("There was no room to keep this kit. Open its zip again. Your code and report are safe.")
    carry_on = tag("a", phrase("Carry on"), href=f"#assignment/{key}", class_="button primary")
    return tag(
        "li",
        tag("div", tag("h3", work.title), tag("p", about), None if work.kit else tag("p", tag("b", no_room))),
        row(carry_on if work.kit else None, button(phrase("Delete"), "delete", data_value=key)),
        class_="card",
        id=f"assignment-{key}",
        data_once=True,
    )


def first_page(session: Assignments, undo: Child) -> Markup:
    """`undo` is the frame's Undo and Redo."""
    cards = [card(key, work) for key, work in reversed(session.assignments.items())]
    opening = tag(
        "div",
        drawn("box"),
        tag("p", phrase("Open the zip that your lecturer gave you, or drop it here. Do not unzip it.")),
        file_button(phrase("Open a kit"), "open_kit"),
        class_="assignment-opening",
    )
    steps = [
        phrase("Read the brief, and write your code. Check looks for the usual bugs."),
        phrase("Train gives you charts and CSV files for your report."),
        phrase("Type your report, or attach it. Hand in makes the zip to give to your lecturer."),
    ]
    limits = phrase(
        "You do not need to install Python. The lab has no NumPy or Matplotlib. A kit can be up to {size} MB when "
        "unzipped. Opening it runs nothing. Your work is kept in this browser, so download a copy from time to time.",
        size=MOST_MEGABYTES,
    )
    return tag(
        "div",
        heading_of(phrase("Assignment")),
        opening,
        [tag("h2", phrase("Kept in this browser")), tag("ul", cards, class_="assignment-kept")] if cards else None,
        tag("div", undo, class_="activity-tabs") if undo else None,
        tag("h2", phrase("How it works")),
        tag("ol", [tag("li", step) for step in steps]),
        tag("p", limits, class_="quiet"),
        class_="assignment-first stack",
        data_drop="open_kit",
    )
