"""The editor and the output of an assignment, with what each run of its kit has made."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from mazepup.basics.markup import Markup, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.lab.runner.box import CodeBox
from mazepup.lab.runner.files import Files
from mazepup.lab.screen import Event, File, handler
from mazepup.lab.screens.assignment.kits import LEARNER, Kit
from mazepup.lab.screens.assignment.session import Assignment, Assignments

if TYPE_CHECKING:
    from mazepup.lab.app import App

INSIDE = "mazepup.lab.screens.assignment.inside:carry_out"
ROOM = 60_000_000  # Bytes, for what one run writes: a million episodes, and a zip with the largest report.
SUBMISSION = re.compile(r"submission[^/]*\.zip")


class Made(NamedTuple):
    """The files that one run wrote, and the work that it ran."""

    work: Assignment
    files: dict[str, bytes]


class KitBox(CodeBox):
    """A code box whose code is in the session. Results and submissions last until the page is closed."""

    keys = deferred("There is no NumPy here. Ctrl+Enter checks. Escape then Tab leaves the editor.")

    def __init__(self, app: "App", session: Assignments, on_run: Callable[[], None]) -> None:
        super().__init__(app, "box", check=INSIDE)
        self.session, self.on_run = session, on_run
        self.command = ""
        self.ran: Assignment | None = None  # The work as it stood when the latest run began.
        self.trained: dict[str, Made] = {}  # By the assignment's key.
        self.submitted: dict[str, Made] = {}

    def show(self, code: str) -> None:
        """Turn to another assignment's code."""
        self.load(code)
        self.command, self.ran = "", None

    @handler
    def edit(self, event: Event) -> None:
        if self.session.key:  # The editor's last news may come after it has gone.
            self.session.type("code", event.value)
            self.code = event.value

    @handler
    def run(self) -> None:
        self.on_run()

    def carry_out(self, command: str, kit: Kit, report: File | None) -> None:
        """Run one of the kit's commands, in a folder like the one that the student would have on a laptop."""
        files = kit.files | {LEARNER: self.code.encode(errors="replace")}
        files |= {report.name: report.data} if report else {}
        letters = {path: data.decode("latin-1") for path, data in files.items()}
        self.command, self.ran = command, self.session.work
        self.start({"code": "", "file": LEARNER, "check": self.check, "data": command, "files": letters, "room": ROOM})

    def take_files(self, files: Files, written: list[str]) -> None:
        made = {path: files[path].encode("latin-1", "replace") for path in sorted(written)}
        zips = {path: made.pop(path) for path in list(made) if SUBMISSION.fullmatch(path)}
        for kept, found in ((self.trained, made), (self.submitted, zips)):
            if found and self.ran:
                kept[self.session.key] = Made(self.ran, found)

    def give_verdict(self, verdict: Any) -> None:
        """It comes from the student's worker, so it may be anything."""
        self.verdict = verdict if isinstance(verdict, dict) else None
        if self.verdict and isinstance(line := self.verdict.get("line"), int):
            self.line = line

    def is_stale(self, work: Assignment | None) -> bool:
        """Whether the code or the kit has changed since this work was run."""
        now = self.session.work
        return work is None or (work.code, work.kit) != (now.code, now.kit)

    @property
    def has_results(self) -> bool:
        """Whether a run of this code has written a CSV file."""
        made = self.trained.get(self.session.key)
        return made is not None and not self.is_stale(made.work) and any(path.endswith(".csv") for path in made.files)

    @property
    def submission(self) -> File | None:
        """The zip, if it holds the code and the report as they are now."""
        made = self.submitted.get(self.session.key)
        return File(*next(iter(made.files.items()))) if made and made.work == self.session.work else None

    def report(self) -> Markup:
        if self.ran is None:
            lines = [tag("p", phrase("Press Check or Train, and the output is shown here."))]
        else:
            lines = [tag("p", phrase("You have changed your code since this output."))] * self.is_stale(self.ran)
        if self.mistake:
            where = tag("b", phrase("Line {line}:", line=self.line), " ") if self.line else None
            lines += [tag("p", where, self.mistake), tag("p", tag("samp", self.python_says))]
        return tag("div", lines, class_="code-status code-mistake" if self.mistake else "code-status", hidden=not lines)
