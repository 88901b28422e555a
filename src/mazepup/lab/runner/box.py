"""An editor, a Run button and the program's output, for any screen to hold."""

import itertools
import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import BadValueError
from mazepup.basics.markup import Child, Markup, tag
from mazepup.lab.screen import Component, Event, handler
from mazepup.lab.shell.menu import button

if TYPE_CHECKING:
    from mazepup.lab.app import App

LONGEST_PROGRAM = 2_000_000  # Letters: room for the largest maze, typed out.
CRASHED = "Python ran out of room and had to stop. Look for a function that calls itself, or a list that keeps growing."

serial_numbers = itertools.count()


def checked_code(code: object) -> str:
    if not isinstance(code, str) or len(code) > LONGEST_PROGRAM:
        raise BadValueError(f"A program in the lab must be text, of at most {LONGEST_PROGRAM:,} letters.")
    return code


class CodeBox(Component):
    """Hold it as an attribute called `name`, and keep its `code` with the rest of your screen's work.

    After a run with no mistake, the function that `check` names ("module:function") is called in the pupil's worker
    with the program's variables and `data`. What it returns, as JSON, becomes `verdict` and goes to `on_verdict`. The
    program could have forged it, so treat it as you would a pupil's typing.
    """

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
        self.running = False
        self.load(code)

    def load(self, code: str) -> None:
        """Show other code, in a new editor: Undo must not bring back another program, or another pupil's."""
        self.leave()
        self.code = checked_code(code)
        self.output_id = f"output-{next(serial_numbers)}"

    def leave(self) -> None:
        self.stop()
        self.status = self.mistake = self.python_says = ""
        self.line = 0
        self.verdict: Any = None
        self.files: dict[str, str] = {}

    def view(self, *more_controls: Child) -> Markup:
        name = self.name
        editor = tag(
            "div",
            id=f"{self.output_id}-editor",
            class_="code-editor",
            data_island=True,
            data_editor=name,
            data_code=self.code,
            data_line=self.line or None,
            data_help=f"{name}-help",
        )
        output = tag(
            "div",
            id=self.output_id,
            class_="code-output",
            data_island=True,
            role="region",
            aria_label="Output",
            tabindex=0,
        )
        return tag(
            "div",
            tag(
                "div",
                button("Run", f"{name}.run", class_="code-run"),
                button("Stop", f"{name}.stop", class_="code-stop", aria_disabled="false" if self.running else "true"),
                more_controls,
                class_="code-controls",
            ),
            editor,
            tag("div", self.report(), output, class_="code-results"),
            tag("p", "Ctrl+Enter runs it. To leave the editor, press Escape then Tab.", id=f"{name}-help"),
            class_="code-box",
        )

    def report(self) -> Markup:
        return tag(
            "div",
            tag("p", tag("b", self.status or "Press Run to see what it does."), " ", self.mistake),
            tag("p", tag("samp", self.python_says)) if self.python_says else None,
            [button(f"Download {file}", f"{self.name}.download", data_value=file) for file in self.files],
            role="status",
            class_="code-status code-mistake" if self.mistake else "code-status",
        )

    @handler
    def edit(self, event: Event) -> None:
        self.code, self.line = checked_code(event.value), 0

    @handler
    def run(self) -> None:
        self.leave()
        self.running, self.status = True, "Running\u2026"
        job = {"code": self.code, "check": self.check, "data": self.data}
        self.app.ask_shell("run", output=self.output_id, handler=f"{self.name}.ended", job=job)

    @handler
    def stop(self) -> None:
        if self.running:
            self.running, self.status = False, "Stopped."
            self.app.ask_shell("end-runner")

    @handler
    def ended(self, event: Event) -> None:
        """Hear how the run ended. The value comes from the pupil's worker, so it may be anything."""
        if not self.running:
            return
        self.running, self.status = False, "Finished."
        try:
            result = json.loads(event.value)
            self.files = {str(name): str(data) for name, data in result["files"].items()}
            line, words, says = result.get("mistake", (0, "", ""))
            self.line, self.mistake, self.python_says = int(line), str(words), str(says)
        except (ValueError, TypeError, LookupError, AttributeError):
            self.mistake = CRASHED
        if self.mistake:
            self.status = f"Line {self.line}:" if self.line else "Stopped."
        elif self.check:
            self.verdict = result.get("verdict")
            if self.on_verdict:
                self.on_verdict(self.verdict)

    @handler
    def download(self, event: Event) -> None:
        if event.value in self.files:
            self.app.download(event.value, self.files[event.value].encode("latin-1", "replace"))
