"""A student's assignments: each one's kit, code and report."""

import time
from typing import Any, ClassVar, NamedTuple

from mazepup.basics.errors import BadValueError
from mazepup.basics.markup import tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import listing
from mazepup.lab.runner.box import checked_code
from mazepup.lab.screen import Glance
from mazepup.lab.screens.assignment.kits import Kit
from mazepup.lab.session import Session

MOST_ASSIGNMENTS = 20
LONGEST_REPORT = 200_000  # Letters.
SECONDS_IN_ONE_UNDO = 60  # Of typing.
LARGE_EDIT = 100  # Letters. A paste or a deletion of more is undone by itself.
TYPING = {"code": deferred("Undo the typing in your code"), "report": deferred("Undo the typing in your report")}


class Assignment(NamedTuple):
    """The work on one kit."""

    title: str
    student: str
    file: str  # The name of the zip that it came in.
    kit: str  # Packed. It is "" if there was no room to keep it.
    code: str
    report: str = ""  # What has been typed.
    attached: str = ""  # A fingerprint, a slash and the name of the file to hand in instead. The file is not kept.

    @property
    def attached_name(self) -> str:
        return self.attached.partition("/")[2]


def checked(data: dict[str, Any]) -> Assignment:
    """Read one assignment from a record."""
    work = Assignment(**data)
    if not all(isinstance(field, str) for field in work):
        raise TypeError("Every field of an assignment is text.")
    if len(work.report) > LONGEST_REPORT:
        raise BadValueError(
            phrase("A typed report can have {most:,} letters. Attach a longer one as a file.", most=LONGEST_REPORT)
        )
    checked_code(work.code)
    return work


class Assignments(Session):
    """Each assignment has its own Undo, and so has the list. A part is "KEY", or "KEY/FIELD"."""

    record_key = "AssignmentWork"
    fields: ClassVar = {"assignments": dict}
    title, card = deferred("Assignments"), "assignment"
    key = ""  # Of the assignment on show.

    def clear(self) -> None:
        self.assignments: dict[str, Assignment] = {}

    def switch(self, key: str) -> None:
        """Turn to an assignment, or with "" to the list."""
        self.key, self.place = key, f"{self.record_key}/{key}"

    @property
    def work(self) -> Assignment:
        return self.assignments[self.key]

    def add(self, kit: Kit, file: str) -> None:
        """Take in a kit. If its task is here already, the code and the report stay as they are."""
        if kit.key not in self.assignments and len(self.assignments) >= MOST_ASSIGNMENTS:
            raise BadValueError(
                phrase("The lab holds {most} assignments. Delete one to make room.", most=MOST_ASSIGNMENTS)
            )
        fresh = Assignment(kit.title, kit.student, file, kit.packed(), kit.skeleton)
        work = self.assignments.get(kit.key, fresh)._replace(file=file, kit=fresh.kit)
        self.put_back(kit.key, work._asdict())

    def delete(self, key: str) -> None:
        with self.change(deferred("Undo Delete"), key):
            self.put_back(key, None)

    def replace(self, field: str, text: str, what: str, run: object = None) -> None:
        """Change one field of the assignment on show. `what` labels its Undo."""
        with self.change(what, f"{self.key}/{field}", run=run):
            self.put_back(f"{self.key}/{field}", text)

    def type(self, field: str, text: str) -> None:
        """Take what is now in the editor, or in the report's box."""
        is_large = abs(len(text) - len(getattr(self.work, field))) > LARGE_EDIT
        self.replace(field, text, TYPING[field], None if is_large else time.monotonic() // SECONDS_IN_ONE_UNDO)

    def part(self, name: str) -> Any:
        key, _, field = name.partition("/")
        if not name:
            return self.keep()
        if field:
            return getattr(self.assignments[key], field)
        return self.assignments[key]._asdict() if key in self.assignments else None

    def put_back(self, name: str, data: Any) -> None:
        key, _, field = name.partition("/")
        if not name:
            super().put_back(name, data)
        elif data is None:
            self.assignments.pop(key, None)
        else:
            self.assignments[key] = checked(self.part(key) | {field: data} if field else data)

    def keep(self) -> dict[str, Any]:
        return {"assignments": {key: work._asdict() for key, work in self.assignments.items()}}

    @classmethod
    def keep_less(cls, data: Any) -> Any:
        """The student still has the kits' zips."""
        return {"assignments": {key: work | {"kit": ""} for key, work in data["assignments"].items()}}

    def restore(self, data: Any) -> None:
        if not all(key.isalnum() for key in data["assignments"]):
            raise ValueError("A key is letters and digits.")
        self.assignments = {key: checked(work) for key, work in data["assignments"].items()}

    @classmethod
    def glance(cls, data: Any) -> Glance:
        works = [checked(work) for work in data["assignments"].values()]
        if not works:
            return super().glance(data)
        name = phrase("Assignments: {titles}", titles=listing(work.title for work in works[:3]))
        return Glance(name, tag("pre", works[-1].code[:400]))
