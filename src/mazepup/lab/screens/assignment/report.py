"""The report to hand in: typed in the lab, or attached as a file."""

from pathlib import PurePosixPath
from zlib import crc32

from mazepup.basics.errors import BadValueError
from mazepup.basics.markup import Child, tag
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import listing
from mazepup.lab.screen import Component, Event, File, handler
from mazepup.lab.screens.assignment.session import LONGEST_REPORT, Assignments
from mazepup.lab.widgets.controls import button, file_button, row

ENDINGS = (".pdf", ".html", ".docx", ".odt", ".md", ".txt")  # Those that a kit takes.
MOST_MEGABYTES = 10
TYPED = "report.md"


class Report(Component):
    """Hold it as `report`. An attached file takes the place of what was typed, which stays."""

    def __init__(self, session: Assignments) -> None:
        self.session = session
        self.attached: dict[str, bytes] = {}  # They are too big to keep through a reload.

    @property
    def file(self) -> File | None:
        """The report, under the name that a kit looks for."""
        work = self.session.work
        if not work.attached:
            return File(TYPED, work.report.encode(errors="replace")) if work.report.strip() else None
        name = "report" + PurePosixPath(work.attached_name).suffix.lower()
        return File(name, self.attached[work.attached]) if work.attached in self.attached else None

    def why_missing(self) -> str:
        if name := self.session.work.attached_name:
            return phrase("Attach {name} again. The lab does not keep it when the page is closed.", name=name)
        return phrase("There is no report yet. Type one, or attach a file.")

    @handler
    def type(self, event: Event) -> None:
        self.session.type("report", event.value)

    @handler
    def attach(self, event: Event) -> None:
        if event.file is None:
            return
        name, data, _ = event.file
        if PurePosixPath(name).suffix.lower() not in ENDINGS:
            raise BadValueError(
                phrase("{name} cannot be a report. Save it as {endings}.", name=name, endings=listing(ENDINGS, "or"))
            )
        if not data:
            raise BadValueError(phrase("{name} is empty. Save it again, then attach it.", name=name))
        if len(data) > MOST_MEGABYTES * 1e6:
            raise BadValueError(
                phrase("{name} is more than {most} MB. Make its pictures smaller.", name=name, most=MOST_MEGABYTES)
            )
        self.attached[mark := f"{crc32(data)}/{name}"] = data
        self.session.replace("attached", mark, deferred("Undo Attach"))
        self.session.app.focus("assignment-remove")

    @handler
    def remove(self) -> None:
        self.session.replace("attached", "", deferred("Undo Remove"))
        self.session.app.focus("assignment-report")

    @handler
    def download(self) -> None:
        self.session.app.download(TYPED, self.session.work.report.encode(errors="replace"))

    def view(self) -> Child:
        work = self.session.work
        if work.attached:
            words = phrase("Your report is {name}. If you change it, attach it again.", name=work.attached_name)
            remove = button(phrase("Remove"), "report.remove", id="assignment-remove")
            return (
                tag("p", tag("b", words if self.file else self.why_missing())),
                row(file_button(phrase("Attach a file"), "report.attach"), remove),
                tag("p", phrase("What you typed is kept, but it is not handed in.")) if work.report.strip() else None,
            )
        words = plural("{n} word", "{n} words", len(work.report.split()))
        # A browser drops a line break that comes straight after <textarea>.
        box = tag(
            "textarea", "\n", work.report, id="assignment-report", data_input="report.type", maxlength=LONGEST_REPORT
        )
        about = phrase(
            "It is handed in as report.md, with no pictures. To show your charts, write it in a word processor and "
            "attach it: {endings}, up to {most} MB.",
            endings=listing(ENDINGS, "or"),
            most=MOST_MEGABYTES,
        )
        return (
            tag(
                "label", tag("b", phrase("Type your report")), " ", tag("small", words), **{"for": "assignment-report"}
            ),
            box,
            row(
                file_button(phrase("Attach a file"), "report.attach"),
                button(phrase("Download report.md"), "report.download", off=not work.report.strip()),
            ),
            tag("small", about),
        )
