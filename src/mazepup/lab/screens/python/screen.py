"""The Python screen: the pupil's programs, and some to start from."""

from typing import TYPE_CHECKING, Any, ClassVar

from mazepup.basics.errors import BadValueError
from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_word
from mazepup.lab.runner.box import CodeBox, checked_code
from mazepup.lab.runner.examples import examples
from mazepup.lab.screen import Event, Glance, Screen, handler
from mazepup.lab.session import Session
from mazepup.lab.widgets.controls import button
from mazepup.lab.work.share_links import from_link, to_link

if TYPE_CHECKING:
    from mazepup.lab.app import App

MOST_PROGRAMS = 100
NEW_PROGRAM = "from mazepup import Agent, Maze\n\n"  # verbatim


def open_program(app: "App", code: str, name: str = "") -> None:
    """Go to the Python screen with this program showing. Nothing that the pupil has typed is lost, and nothing runs."""
    app.shared(PythonScreen).add(name or phrase("From the maze"), code)
    app.go("python")


class PythonScreen(Session, Screen):
    """Typing is undone in the editor. Delete and Reset are undone here, one program at a time."""

    record_key = "PythonScreen"
    fields: ClassVar = {"programs": dict, "current": str, "untouched": str | None}
    title = deferred("Python")

    def __init__(self, app: "App") -> None:
        self.examples, self.box = examples(), CodeBox(app, "box")
        self.first = self.current = next(iter(self.examples))
        super().__init__(app)

    def clear(self) -> None:
        self.programs = dict(self.examples)
        self.untouched: str | None = None  # A program that came from elsewhere and has not been edited.
        self.open(self.first)

    def part(self, name: str) -> Any:
        self.remember()
        return self.programs.get(name) if name else self.keep()

    def put_back(self, name: str, data: Any) -> None:
        if not name:
            super().put_back(name, data)
        elif data is None:
            self.programs.pop(name, None)
            self.open(self.first)
        else:
            self.programs[name], self.untouched = checked_code(data), None
            self.open(name)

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
                raise BadValueError(
                    phrase(
                        "The lab holds {most_programs} programs. Delete one to make room.", most_programs=MOST_PROGRAMS
                    )
                )
            titles = [name, *(f"{name} {number}" for number in range(2, MOST_PROGRAMS + 2))]
            title = next(title for title in titles if title not in self.programs or title == self.untouched)
            self.programs[title], self.untouched = checked_code(code), title
        self.open(title)

    def enter(self, argument: str) -> None:
        if argument:
            self.app.go("python", replace=True)
            self.add(phrase("From a link"), from_link(argument).get("code", ""))
            self.untouched = None  # Unlike the maze, a link may not be there to open again.
            self.app.say(phrase("This program came from a link. Read it before you press Run."))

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

    def follow(self, data: Any) -> bool:
        """The program on show stays, with its output, unless it is the one that was changed."""
        self.programs = dict(self.examples) | {name: checked_code(code) for name, code in data["programs"].items()}
        self.untouched = data["untouched"]
        if self.programs.get(self.current) != self.box.code:
            self.open(self.current if self.current in self.programs else self.first)
        return True

    @classmethod
    def glance(cls, data: Any) -> Glance:
        programs = data["programs"]
        code = programs.get(data["current"]) or next(iter(programs.values()), "")
        name = phrase("Python: {programs}", programs=", ".join(list(programs)[:3])) if programs else phrase("Python")
        return Glance(name, tag("pre", code[:400]))

    def view(self) -> Markup:
        def options(names: list[str], label: str) -> Markup | None:
            listed = [
                tag(
                    "option", phrase(name) if name in self.examples else name, value=name, selected=name == self.current
                )
                for name in names
            ]
            return tag("optgroup", listed, label=label) if listed else None

        own = [name for name in self.programs if name not in self.examples]
        chooser = tag(
            "select",
            options(list(self.examples), phrase("Examples")),
            options(own, phrase("Yours")),
            data_change="choose",
        )
        is_changed, label = self.box.code != self.examples.get(self.current), self.undo_label
        controls = join(
            tag("label", tag("span", phrase("Program")), " ", chooser),
            button(phrase("New"), "new"),
            button(phrase("Download"), "download"),
            button(phrase("Delete") if self.current in own else phrase("Reset"), "remove", off=not is_changed),
            button(phrase("Undo"), "take_back", title=label) if label else None,
            button(phrase("Redo"), "do_again") if self.can_redo else None,
            tag("a", phrase("Coursework"), href="#assignment"),
        )
        return tag("div", tag("h1", phrase("Python")), self.box.view(controls), class_="python-screen")

    @handler
    def choose(self, event: Event) -> None:
        self.remember()
        self.open(check_word("program", event.value, list(self.programs)))

    @handler
    def new(self) -> None:
        self.add(phrase("My program"), NEW_PROGRAM)

    @handler
    def download(self) -> None:
        self.app.download(f"{self.current.lower().replace(' ', '_')}.py", self.box.code)

    @handler
    def remove(self) -> None:
        name = self.current
        with self.change(deferred("Undo Reset") if name in self.examples else deferred("Undo Delete"), name):
            self.put_back(name, self.examples.get(name))

    @handler
    def take_back(self) -> None:
        self.undo()

    @handler
    def do_again(self) -> None:
        self.redo()
