"""The whole lab: which screen is showing, what screens share, and what they may ask of the browser."""

import importlib
import importlib.util
import re
from typing import TYPE_CHECKING, Any, NamedTuple

from mazepup.basics.errors import MazepupError, SaveFileError
from mazepup.basics.markup import Markup, join
from mazepup.lab.player import Clock
from mazepup.lab.screen import Component, Event, Keeper, Screen
from mazepup.lab.shell.header import frame
from mazepup.lab.shell.menu import Menu
from mazepup.lab.shell.options import Options
from mazepup.lab.work.records import AnyKeeper, Records, Work, as_record, key_of

if TYPE_CHECKING:
    from mazepup.lab.robots.link import RobotLink
    from mazepup.lab.work.class_line import ClassLine

FIRST_SCREEN = "maze"


class Notice(NamedTuple):
    """A message over the page."""

    text: str
    stays: bool = False  # Otherwise the next press clears it.
    undo: str | None = None  # The key of earlier work that a button can bring back.


def find_screen(name: str) -> type[Screen] | None:
    """Import the screen that an address names. `#dice-maze` is in screens/dice_maze/screen.py."""
    folder = f"mazepup.lab.screens.{name.replace('-', '_')}"
    module = f"{folder}.screen"
    if re.fullmatch("[a-z][a-z0-9-]*", name) and importlib.util.find_spec(folder):
        for found in vars(importlib.import_module(module)).values():
            if isinstance(found, type) and issubclass(found, Screen) and found.__module__ == module:
                return found
    return None


class App:
    """The lab, with no browser in it: `app = App("maze")`, `app.handle("train")`, `app.settle()`, `app.view()`."""

    def __init__(
        self, route: str = "", records: Records | None = None, address: str = "mazepup.html", has_class: bool = False
    ) -> None:
        self.address = address
        self.device_reduces_motion = False
        self.notices: list[Notice] = []
        self.effects: list[dict[str, Any]] = []
        self.robot_link: RobotLink | None = None  # Made by the first screen that can drive a robot.
        self.was_refused = False  # The latest event was.
        self.clock = Clock()
        self.work = Work(self, records or {})
        self.menu = Menu(self)
        self.screen = Screen(self)
        self.name = self.argument = ""
        self.class_line: ClassLine | None = None
        if has_class:
            from mazepup.lab.work import class_line

            self.class_line = class_line.ClassLine(self)
            route = route or ("" if self.class_line.seat else "join")
        self.show(route)

    # What screens use.

    @property
    def route(self) -> str:
        return f"{self.name}/{self.argument}" if self.argument else self.name

    @property
    def is_served(self) -> bool:
        """Whether the lab has an address that works on another computer. One that is opened as a file has none."""
        return "://" in self.address

    @property
    def options(self) -> dict[str, str]:
        """The chosen theme, text and motion."""
        return self.shared(Options).chosen

    @property
    def reduced_motion(self) -> bool:
        return self.device_reduces_motion if self.options["motion"] == "auto" else self.options["motion"] == "reduced"

    def shared(self, kind: type[AnyKeeper]) -> AnyKeeper:
        """Give the one Keeper (or Screen) of this kind, with the pupil's work in it."""
        return self.work.get(kind)

    def say(self, text: str, *, stays: bool = False, undo: str | None = None) -> None:
        """Show a message, until the next press or, if it `stays`, until it is dismissed."""
        self.notices = [*(notice for notice in self.notices if notice.text != text), Notice(text, stays, undo)]

    def go(self, route: str, replace: bool = False) -> None:
        """Move to another screen. The browser's Back button returns to this one, unless you `replace` it."""
        self.show(route)
        self.ask_shell("address", route=self.route, replace=replace)

    def focus(self, element_id: str) -> None:
        self.ask_shell("focus", id=element_id)

    def copy(self, text: str) -> None:
        self.ask_shell("copy", text=text)

    def download(self, name: str, content: str | bytes) -> None:
        data = content.encode() if isinstance(content, str) else content
        self.ask_shell("download", name=name, data=data.decode("latin-1"))

    def print_page(self, html: str | None = None) -> None:
        """Print a whole HTML document, or the lab's own page."""
        self.ask_shell("print", html=html)

    def ask_shell(self, effect: str, **details: Any) -> None:
        self.effects.append({"effect": effect, **details})

    def link(self) -> str:
        """Make a link to this screen, with whatever it and the Keepers that it holds will `share`."""
        from mazepup.lab.work.share_links import LINK_MARK, to_link

        keepers = [self.screen, *(held for held in vars(self.screen).values() if isinstance(held, Keeper))]
        records = {key_of(type(keeper)): as_record(data) for keeper in keepers if (data := keeper.share()) is not None}
        route = f"{self.name}/{self.screen.link_argument()}".rstrip("/")
        return f"{self.address}#{route}" + (LINK_MARK + to_link(records) if records else "")

    # What the bridge and tests use.

    def show(self, route: str) -> None:
        """Follow an address: "name", "name/argument", or either with shared work after it."""
        route, has_work, link = route.partition("?work=")
        name, _, argument = route.partition("/")
        kind = find_screen(name or FIRST_SCREEN)
        if kind is None:
            self.say("There is no page at that address, so here is the maze.")
            self.show(FIRST_SCREEN)
            return
        for component in (self.screen, *vars(self.screen).values()):
            if isinstance(component, Component):
                component.leave()
        self.clock.stop()
        self.stop_robot()
        self.screen, self.name, self.argument = self.shared(kind), name or FIRST_SCREEN, argument
        try:
            if has_work:
                from mazepup.lab.work.share_links import from_link

                self.ask_shell("address", route=self.route, replace=True)  # Or a reload would open the link again.
                self.take_in(from_link(link), "link")
                return
        except MazepupError as error:
            self.say(str(error), stays=True)
        try:
            self.screen.enter(argument)
        except MazepupError as error:
            self.say(str(error))

    def stop_robot(self) -> None:
        if self.robot_link:
            self.robot_link.stop()

    def restart(self) -> None:
        """Show the same address again, after the work has been swapped."""
        self.show(self.route)

    def take_in(self, records: Records, source: str) -> None:
        """Open work from a link or a file. The pupil's own is put aside, not lost."""
        self.work.keep()
        before, notices = Work(self, self.work.records), self.notices
        before.unstored = dict(self.work.unstored)
        aside = self.work.replace(records, f"Before you opened a {source}")
        self.restart()
        if self.work.unreadable & records.keys():
            self.work, self.notices = before, notices
            self.restart()
            raise SaveFileError(f"That {source} is damaged. Your work has not changed.")
        kept = " Your own work is safe, under Earlier work." if aside else ""
        self.say(f"The {source} is open.{kept}", stays=bool(aside), undo=aside)

    def handle(self, name: str, event: Event = Event()) -> None:  # noqa: B008 (an Event cannot change)
        """Call a handler. Anything that mazepup refuses becomes a message."""
        owner = self.menu if name.startswith("app.") else self.screen
        method = owner.find_handler(name.removeprefix("app."))
        if event.ends_typing and self.was_refused:  # Or Train would run with the old value, and hide the message.
            return
        self.was_refused = False
        if event.phase in ("", "down"):
            self.notices = [notice for notice in self.notices if notice.stays]
        try:
            method(event) if method.__code__.co_argcount > 1 else method()
        except MazepupError as error:
            self.was_refused = True
            self.say(str(error))

    def busy(self) -> bool:
        """Say whether `tick` should be called."""
        return self.clock.busy() or self.screen.busy()

    def tick(self, seconds: float) -> None:
        """Let time pass. The shell calls this up to 40 times a second."""
        try:
            self.clock.tick(seconds)
        except Exception:  # There may be no more ticks.
            self.stop_robot()
            raise
        if self.screen.busy():
            self.screen.tick(seconds)

    def settle(self, most_ticks: int = 10_000) -> None:
        """Tick until the screen is idle, as a browser would."""
        self.view()  # It may ask for something to be worked out.
        for _ in range(most_ticks):
            if not self.busy():
                return
            self.tick(0.025)
            if not self.busy():
                self.view()
        raise TimeoutError(f"The screen is still busy after {most_ticks} ticks.")

    def view(self, content: Markup | None = None) -> Markup:
        """Draw the whole page, round the screen's view or round other `content`."""
        page = join(frame(self, self.screen.view() if content is None else content), self.menu.view())
        self.clock.drop_unwanted()
        return page
