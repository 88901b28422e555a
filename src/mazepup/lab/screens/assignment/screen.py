"""An assignment: the editor, with Check, Train and Hand in, and the brief, output, charts and report beside it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from mazepup.basics.errors import BadValueError
from mazepup.basics.markup import Child, Markup, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_word
from mazepup.lab.activity import Activity, Status, Tab, heading_of, main_button
from mazepup.lab.screen import Event, Screen, handler
from mazepup.lab.screens.assignment.box import KitBox
from mazepup.lab.screens.assignment.brief import brief_html
from mazepup.lab.screens.assignment.first_page import first_page
from mazepup.lab.screens.assignment.kits import LEARNER, Kit, read_kit, text_of, unpacked
from mazepup.lab.screens.assignment.report import Report
from mazepup.lab.screens.assignment.results import Results
from mazepup.lab.screens.assignment.session import Assignments
from mazepup.lab.screens.assignment.status import RUNNING, status_of
from mazepup.lab.shell.parts import part
from mazepup.lab.widgets.controls import button, file_button, row

if TYPE_CHECKING:
    from mazepup.lab.app import App

BUTTONS = {  # A label, an icon and a look.
    "check": (deferred("Check"), "test", "sunny"),
    "train": (deferred("Train"), "train", "primary"),
    "submit": (deferred("Hand in"), "save", None),
}
IN_THE_LAB = deferred(
    "In the lab, Check, Train and Hand in take the place of the commands in this brief. "
    "There is no NumPy, no notebook and no play.py."
)


class AssignmentScreen(Activity, Screen):
    """`#assignment` opens a kit, and `#assignment/KEY` is the work on one."""

    title = deferred("Assignment")
    tabs: Mapping[str, Tab] = {
        "brief": Tab(deferred("Brief"), "page"),
        "output": Tab(deferred("Output"), "output"),
        "results": Tab(deferred("Results"), "curve"),
        "report": Tab(deferred("Report"), "draw"),
        "code": Tab(deferred("Code"), "python"),
    }
    look = "assignment"
    session: Assignments

    def __init__(self, app: "App") -> None:
        super().__init__(app, app.shared(Assignments))
        self.box = KitBox(app, self.session, on_run=lambda: self.run(Event("check")))
        self.results, self.report = Results(app), Report(self.session)

    def enter(self, argument: str) -> None:
        self.tab = "brief"
        self.session.switch(argument if self.can_open(argument) else "")
        if self.session.key:
            self.box.show(self.session.work.code)
        elif argument and argument not in self.session.assignments:
            self.app.say(phrase("That assignment is not in this browser. Open its kit."))

    def link_argument(self) -> str:
        return ""  # A link never carries coursework.

    def can_open(self, key: str) -> bool:
        return key in self.session.assignments and bool(self.session.assignments[key].kit)

    def undone(self) -> None:
        if self.can_open(self.session.key):
            self.box.code = self.session.work.code
        else:  # Another tab has deleted it.
            self.box.leave()
            self.session.switch("")

    @property
    def kit(self) -> Kit:
        work = self.session.work
        return self.remembered("kit", work.kit, lambda: unpacked(work.file, work.kit))

    # Files that arrive.

    @handler
    def open_kit(self, event: Event) -> None:
        if event.file is None:
            return
        kit, before = read_kit(event.file.name, event.file.data), dict(self.session.assignments)
        self.session.add(kit, event.file.name)
        self.app.go(f"assignment/{kit.key}")
        if kit.key in before:
            self.app.say(phrase("You have opened this kit before. Your code and your report are as you left them."))
        elif any(work.title == kit.title for work in before.values()):
            self.app.say(
                phrase("This kit is not the same as your other one. That one keeps its code, under All assignments.")
            )

    @handler
    def open_code(self, event: Event) -> None:
        if event.file is None:
            return
        name, data, _ = event.file
        if not name.lower().endswith(".py"):
            raise BadValueError(phrase("{name} is not a Python file. Choose one that ends with .py.", name=name))
        self.replace_code(text_of(name, data), deferred("Undo opening the file"))
        self.app.say(phrase("The editor now shows {name}. Undo brings back the code that was there.", name=name))

    @handler
    def dropped(self, event: Event) -> None:
        name = event.file.name.lower() if event.file else ""
        if name.endswith(".zip"):
            self.open_kit(event)
        elif name.endswith(".py"):
            self.open_code(event)
        elif name:
            self.report.attach(event)
            self.tab = "report"

    @handler
    def delete(self, event: Event) -> None:
        if event.value in self.session.assignments:
            self.session.delete(event.value)
            self.app.focus("tab-undo")

    # The code.

    def replace_code(self, code: str, what: str) -> None:
        self.session.replace("code", code, what)
        self.box.code = code

    @handler
    def start_again(self) -> None:
        self.replace_code(self.kit.skeleton, deferred("Undo Start again"))
        self.app.say(phrase("The editor now shows the kit's skeleton. Undo brings back your code."))

    @handler
    def run(self, event: Event) -> None:
        """Start one of the kit's commands, in place of any that is running."""
        command = check_word("command", event.value, list(RUNNING))
        if command == "submit" and not self.report.file:
            self.tab = "report"
            raise BadValueError(self.report.why_missing())
        self.tab = "output"
        self.session.end_run()
        self.box.carry_out(command, self.kit, self.report.file if command in ("submit", "script") else None)

    @handler
    def download_code(self) -> None:
        self.app.download(LEARNER, self.box.code.encode(errors="replace"))

    @handler
    def download_submission(self) -> None:
        if submission := self.box.submission:
            self.app.download(submission.name, submission.data)

    # Drawing.

    def brief(self, name: str) -> Markup:
        drawn = self.remembered("brief", self.kit.brief, lambda: brief_html(self.kit.brief))
        note = tag("p", phrase(IN_THE_LAB), class_="assignment-note")
        named = {"role": "group", "aria_label": phrase("Brief"), "id": f"assignment-{name}"}
        return part(name, note, drawn, class_="assignment-brief", tabindex=0, **named)

    def world(self) -> Child:
        """On an upright screen, the brief is above the editor, and not in a tab."""
        above = tag("details", tag("summary", phrase("Brief")), self.brief("above"), open=True, class_="card")
        return above, tag("div", self.box.editor(), class_="code-box")

    def buttons(self) -> Child:
        running = self.box.command if self.box.running else ""
        return [
            main_button(phrase("Stop"), "stop", "box.stop", class_="code-stop", data_once=True)
            if running == command or (running, command) == ("script", "train")
            else main_button(phrase(label), sign, "run", data_value=command, class_=look, data_once=True)
            for command, (label, sign, look) in BUTTONS.items()
        ]

    def status(self) -> Status:
        return status_of(self.box, self.kit.skeleton)

    def results_panel(self) -> Child:
        made = self.box.trained.get(self.session.key)
        if not made:
            return tag("p", phrase("Press Train, and your charts and CSV files are shown here."))
        self.results.take(made.files)
        stale = phrase("You have changed your code since these results. Press Train for new ones.")
        note = tag("p", stale, class_="assignment-note") if self.box.is_stale(made.work) else None
        return note, self.results.view()

    def code_panel(self) -> Child:
        is_skeleton = self.box.code == self.kit.skeleton
        return (
            tag("p", phrase("Your code is kept in this browser. Download a copy from time to time.")),
            row(
                button(phrase("Download learner.py"), "download_code"),
                file_button(phrase("Open a Python file"), "open_code"),
                button(phrase("Start again"), "start_again", off=is_skeleton),
            ),
            tag("p", phrase("To try an experiment of your own, add it to your file and run all of it.")),
            row(button(phrase("Run the whole file"), "run", data_value="script")),
        )

    def panel(self) -> Child:
        """The brief and the output are hidden, not taken away, so that they keep their place and their text."""
        others = {"results": self.results_panel, "report": self.report.view, "code": self.code_panel}
        pages = {"brief": self.brief("beside"), "output": tag("div", self.box.results(), class_="code-box")}
        if self.tab in others:
            pages[self.tab] = tag("div", others[self.tab](), class_="stack")
        return [tag("div", page, id=f"page-{name}", hidden=name != self.tab) for name, page in pages.items()]

    def view(self, heading: Child = None, **attributes: str) -> Markup:
        if not self.session.key:
            return first_page(self.session, self.undo_buttons(is_folded=True))
        work = self.session.work
        student = tag("small", work.student) if work.student else None
        back = ("assignment", phrase("All assignments"))
        return super().view(heading_of(work.title, student, back=back), data_drop="dropped")
