"""An editor, a Run button and the program's output, for any screen to hold."""

import itertools
import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import BadValueError
from mazepup.basics.markup import Child, Markup, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.lab.activity import main_button
from mazepup.lab.runner.files import Files
from mazepup.lab.screen import Component, Event, Keeper, handler
from mazepup.lab.widgets.controls import button

if TYPE_CHECKING:
    from mazepup.lab.app import App

LONGEST_PROGRAM = 2_000_000  # Letters: room for the largest maze, typed out.
MOST_DOWNLOADS = 10
CRASHED = deferred(
    "Python ran out of room and had to stop. Look for a function that calls itself, or a list that keeps growing."
)
STATUS = {
    "ready": deferred("Press Run to see what it does."),
    "running": deferred("Running\u2026"),
    "stopped": deferred("Stopped."),
    "finished": deferred("Finished."),
    "mistake": deferred("Line {line}:"),
}

serial_numbers = itertools.count()


def checked_code(code: object) -> str:
    if not isinstance(code, str) or len(code) > LONGEST_PROGRAM:
        raise BadValueError(
            phrase("A program in the lab must be text, of at most {most:,} letters.", most=LONGEST_PROGRAM)
        )
    return code


class SavedFiles(Keeper):
    """The files that this pupil's programs have saved. They last until the page is closed."""

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.files: Files = {}


class CodeBox(Component):
    """Hold it as an attribute called `name`, and keep its `code` with the rest of your screen's work.

    After a run with no mistake, the function that `check` names ("module:function") is called in the pupil's worker
    with the program's variables and `data`. What it returns, as JSON, becomes `verdict` and goes to `on_verdict`. The
    program could have forged it, so treat it as you would a pupil's typing. When the code is edited, replaced or run
    again, `verdict` goes, and `on_verdict` is given None.
    """

    keys = deferred("Ctrl+Enter runs it. To leave the editor, press Escape then Tab.")

    def __init__(
        self,
        app: "App",
        name: str,
        code: str = "",
        *,
        check: str = "",
        data: Any = None,
        on_verdict: Callable[[Any], None] | None = None,
    ) -> None:
        self.app, self.name = app, name
        self.check, self.data, self.on_verdict = check, data, on_verdict
        self.status = "ready"
        self.verdict: Any = None
        self.load(code)

    @property
    def running(self) -> bool:
        return self.status == "running"

    def load(self, code: str) -> None:
        """Show other code, in a new editor: Undo must not bring back another program, or another pupil's."""
        if self.verdict is not None:
            self.give_verdict(None)
        self.leave()
        self.code = self.last_run = checked_code(code)
        self.output_id = f"output-{next(serial_numbers)}"

    def leave(self) -> None:
        self.stop()
        self.status, self.mistake, self.python_says = "ready", "", ""
        self.line, self.verdict = 0, None
        self.files: Files = {}  # Those that the last run saved.

    def give_verdict(self, verdict: Any) -> None:
        self.verdict = verdict
        if self.on_verdict:
            self.on_verdict(verdict)

    def view(self, *more_controls: Child) -> Markup:
        editor, keys = self.editor()
        controls = tag("div", self.main_buttons(), more_controls, class_="code-controls")
        return tag("div", controls, editor, self.results(), keys, class_="code-box")

    def main_buttons(self) -> Child:
        """Run and Stop. An activity puts `editor` and `results` in elements of the class "code-box"."""
        stop = main_button(phrase("Stop"), "pause", f"{self.name}.stop", off=not self.running, class_="code-stop")
        return main_button(phrase("Run"), "step", f"{self.name}.run", class_="primary"), stop

    def editor(self) -> tuple[Markup, Markup]:
        """The editor, and a line about its keys."""
        editor = tag(
            "div",
            id=f"{self.output_id}-editor",
            class_="code-editor",
            data_island=True,
            data_editor=self.name,
            data_code=self.code,
            data_line=self.line if self.line and self.code == self.last_run else None,
            data_help=f"{self.name}-help",
        )
        return editor, tag("p", phrase(self.keys), id=f"{self.name}-help")

    def results(self) -> Markup:
        output = tag(
            "div",
            id=self.output_id,
            class_="code-output",
            data_island=True,
            role="region",
            aria_label=phrase("Output"),
            tabindex=0,
        )
        return tag("div", self.report(), output, class_="code-results")

    def report(self) -> Markup:
        return tag(
            "div",
            tag("p", tag("b", phrase(STATUS[self.status], line=self.line)), " ", self.mistake),
            tag("p", tag("samp", self.python_says)) if self.python_says else None,
            [
                button(phrase("Download {file}", file=file), f"{self.name}.download", data_value=file)
                for file in self.files
            ],
            role="status",
            class_="code-status code-mistake" if self.mistake else "code-status",
        )

    @handler
    def edit(self, event: Event) -> None:
        if event.value != self.code:
            self.code = checked_code(event.value)
            self.give_verdict(None)

    @handler
    def run(self) -> None:
        files = self.app.shared(SavedFiles).files
        self.start({"code": self.code, "check": self.check, "data": self.data, "files": files})

    def start(self, job: dict[str, Any]) -> None:
        """Have a new worker do a job: see `run` in running.py."""
        self.leave()
        self.give_verdict(None)
        self.status, self.last_run = "running", self.code
        self.app.ask_shell("run", output=self.output_id, handler=f"{self.name}.ended", job=job)

    @handler
    def stop(self) -> None:
        if self.running:
            self.status = "stopped"
            self.app.ask_shell("end-runner")

    @handler
    def ended(self, event: Event) -> None:
        """Hear how the run ended. The value comes from the pupil's worker, so it may be anything."""
        if not self.running:
            return
        self.status = "finished"
        try:
            result = json.loads(event.value)
            if "files" in result:
                files = {str(name): str(data) for name, data in result["files"].items()}
                self.take_files(files, result.get("written", []))
            line, words, says = result.get("mistake", (0, "", ""))
            self.line, self.mistake, self.python_says = int(line), str(words), str(says)
        except (ValueError, TypeError, LookupError, AttributeError):
            self.mistake = phrase(CRASHED)
        if self.mistake:
            self.status = "mistake" if self.line else "stopped"
        elif self.check and self.code == self.last_run:
            self.give_verdict(result.get("verdict"))

    def take_files(self, files: Files, written: list[str]) -> None:
        """Keep the files that a run has left."""
        self.app.shared(SavedFiles).files = files
        self.files = {name: files[name] for name in written[:MOST_DOWNLOADS]}

    @handler
    def download(self, event: Event) -> None:
        if event.value in self.files:
            name = event.value.rpartition("/")[2]
            self.app.download(name, self.files[event.value].encode("latin-1", "replace"))
