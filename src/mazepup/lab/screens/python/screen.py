"""The Python screen: the pupil's programs, and some to start from."""

from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import BadValueError
from mazepup.basics.markup import Markup, join, tag
from mazepup.lab.runner.box import CodeBox, checked_code
from mazepup.lab.runner.examples import examples
from mazepup.lab.screen import Event, Screen, handler
from mazepup.lab.shell.menu import button
from mazepup.lab.work.share_links import from_link, to_link

if TYPE_CHECKING:
    from mazepup.lab.app import App

MOST_PROGRAMS = 100
NEW_PROGRAM = "from mazepup import Agent, Maze\n\n"


def open_program(app: "App", code: str, name: str = "From the maze") -> None:
    """Go to the Python screen with this program showing. Nothing that the pupil has typed is lost, and nothing runs."""
    app.shared(PythonScreen).add(name, code)
    app.go("python")


class PythonScreen(Screen):
    record_key = "PythonScreen"
    title = "Python"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.examples = examples()
        self.programs = dict(self.examples)
        self.untouched: str | None = None  # A program that came from elsewhere and has not been edited.
        self.box = CodeBox(app, "box")
        self.first = self.current = next(iter(self.examples))
        self.open(self.first)

    def remember(self) -> None:
        if self.programs[self.current] != self.box.code and self.untouched == self.current:
            self.untouched = None
        self.programs[self.current] = self.box.code

    def open(self, name: str) -> None:
        self.current = name
        self.box.load(self.programs[name])

    def add(self, name: str, code: str) -> None:
        """Show a program under a name of its own, so that it takes the place of nothing that was typed."""
        self.remember()
        title = next((title for title, known in self.programs.items() if known == code), None)
        if title is None:
            if len(self.programs) >= MOST_PROGRAMS:
                raise BadValueError(f"The lab holds {MOST_PROGRAMS} programs. Delete one to make room.")
            titles = [name, *(f"{name} {number}" for number in range(2, MOST_PROGRAMS + 2))]
            title = next(title for title in titles if title not in self.programs or title == self.untouched)
            self.programs[title], self.untouched = checked_code(code), title
        self.open(title)

    def enter(self, argument: str) -> None:
        if argument:
            self.app.go("python", replace=True)
            self.add("From a link", from_link(argument).get("code", ""))
            self.untouched = None  # Unlike the maze, a link may not be there to open again.
            self.app.say("This program came from a link. Read it before you press Run.")

    def link_argument(self) -> str:
        return to_link({"code": self.box.code})

    def keep(self) -> dict[str, Any]:
        self.remember()
        changed = {name: code for name, code in self.programs.items() if code != self.examples.get(name)}
        return {"programs": changed, "current": self.current, "untouched": self.untouched}

    def restore(self, data: Any) -> None:
        self.programs |= {name: checked_code(code) for name, code in data["programs"].items()}
        self.untouched = data["untouched"]
        self.open(data["current"] if data["current"] in self.programs else self.first)

    def view(self) -> Markup:
        def options(names: list[str], label: str) -> Markup | None:
            listed = [tag("option", name, value=name, selected=name == self.current) for name in names]
            return tag("optgroup", listed, label=label) if listed else None

        own = [name for name in self.programs if name not in self.examples]
        chooser = tag("select", options(list(self.examples), "Examples"), options(own, "Yours"), data_change="choose")
        changed = self.box.code != self.examples.get(self.current)
        controls = join(
            tag("label", "Program ", chooser),
            button("New", "new"),
            button("Download", "download"),
            button(
                "Delete" if self.current in own else "Reset", "confirm", aria_disabled="false" if changed else "true"
            ),
        )
        return tag("div", tag("h1", "Python"), self.box.view(controls), class_="python-screen")

    @handler
    def choose(self, event: Event) -> None:
        self.remember()
        self.open(event.value)

    @handler
    def new(self) -> None:
        self.add("My program", NEW_PROGRAM)

    @handler
    def download(self) -> None:
        self.app.download(f"{self.current.lower().replace(' ', '_')}.py", self.box.code)

    @handler
    def confirm(self) -> None:
        verb = "Reset" if self.current in self.examples else "Delete"
        self.app.menu.ask(
            f"{verb} this program?",
            tag("p", f"What you typed in \u201c{self.current}\u201d will be rubbed out."),
            buttons=button(f"{verb} it", "remove"),
            close="Keep it",
        )

    @handler
    def remove(self) -> None:
        self.app.menu.close()
        if self.current in self.examples:
            self.programs[self.current] = self.examples[self.current]
            self.open(self.current)
        else:
            del self.programs[self.current]
            self.open(self.first)
