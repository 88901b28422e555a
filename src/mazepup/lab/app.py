"""The whole lab: which screen is showing, what screens share, and what they may ask of the browser."""

import importlib
import importlib.util
import re
from typing import TYPE_CHECKING, Any, NamedTuple

from mazepup.basics.errors import MazepupError, SaveFileError
from mazepup.basics.markup import Markup, join
from mazepup.basics.messages import phrase
from mazepup.basics.words import sentences
from mazepup.lab.player import Clock
from mazepup.lab.screen import Component, Event, Keeper, Screen, call_handler
from mazepup.lab.shell.header import frame
from mazepup.lab.shell.menu import Menu
from mazepup.lab.shell.options import Options
from mazepup.lab.work.following import catch_up
from mazepup.lab.work.owners import Owners
from mazepup.lab.work.records import as_record, key_of
from mazepup.lab.work.shelf import Records, Shelf
from mazepup.lab.work.work import AnyKeeper, Work

if TYPE_CHECKING:
    from mazepup.lab.robots.link import RobotLink
    from mazepup.lab.work.class_line import ClassLine
    from mazepup.lab.work.class_post import ClassPost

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
        self,
        route: str = "",
        records: Records | None = None,
        address: str = "mazepup.html",
        *,
        has_class: bool = False,
        shelf: Shelf | None = None,
        owner: str = "",
    ) -> None:
        """The bridge gives a `shelf`, and the `owner` from before a reload. A test can just give a pupil's records."""
        self.address = address
        self.device_reduces_motion = False
        self.notices: list[Notice] = []
        self.effects: list[dict[str, Any]] = []
        self.robot_link: RobotLink | None = None  # Made by the first screen that can drive a robot.
        self.was_refused = False  # The latest event was.
        self.clock = Clock()
        self.owners = Owners(self, shelf or Shelf(), owner)
        self.work.records.update(records or {})
        self.wanted = ""  # Where the pupil was going when they were asked who they are.
        self.program = ""  # The handler that will hear when the program that is running has ended.
        self.times_caught_up = 0
        self.menu = Menu(self)
        self.screen = Screen(self)
        self.name = self.argument = ""
        self.class_post: ClassPost | None = None
        if has_class:
            from mazepup.lab.work import class_post

            self.class_post = class_post.ClassPost(self)
        self.work.settle_clashes()
        self.show(route)

    # What screens use.

    @property
    def work(self) -> Work:
        return self.owners.work

    @property
    def class_line(self) -> "ClassLine | None":
        return self.class_post.line if self.class_post else None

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
        if effect in ("run", "end-runner"):
            self.program = details.get("handler", "")

    def link_or_code(self, route: str) -> str:
        """What to send a friend. A lab in a file has no address that they could use, so it gives a code to paste."""
        from mazepup.lab.work.share_links import CODE_MARK

        return f"{self.address}#{route}" if self.is_served else CODE_MARK + route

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
        if not route and not self.owners.is_asking and (line := self.class_line) and not line.seat:
            route = "join"
        if route != "who":
            self.wanted = route
        if self.owners.is_asking:
            route = "who"
        route, has_work, link = route.partition("?work=")
        self.wanted = route if has_work else self.wanted
        name, _, argument = route.partition("/")
        kind = find_screen(name or FIRST_SCREEN)
        if kind is None:
            self.say(phrase("There is no page at that address, so here is the maze."))
            self.show(FIRST_SCREEN)
            return
        self.stop_everything()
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

    def stop_everything(self) -> None:
        """Leave the screen that is showing."""
        screen, self.screen = self.screen, Screen(self)
        for component in (screen, *vars(screen).values()):
            if isinstance(component, Component):
                component.leave()
        self.clock.stop()
        self.stop_robot()
        self.program = ""

    def stop_robot(self) -> None:
        if self.robot_link:
            self.robot_link.stop()

    def restart(self) -> None:
        """Show the same address again, after the work has been swapped."""
        self.show(self.route)

    def carry_on(self) -> None:
        """Go where the pupil was going, now that it is known who they are."""
        self.show(self.wanted)
        self.ask_shell("address", route=self.route, replace=True)

    def forget_pupil(self) -> None:
        """Drop whatever the last owner has left outside their records."""
        self.notices, self.was_refused = [], False
        self.menu.close()
        self.ask_shell("end-runner")  # It holds any files that their programs saved.

    @property
    def is_running(self) -> bool:
        """Whether a run or a program is under way, even if it is paused."""
        return bool(self.program) or any(player.mode for player in self.clock.players)

    def catch_up(self) -> None:
        """Show what has been changed elsewhere, unless that would stop a run."""
        if self.work.outdated and not self.is_running:
            self.times_caught_up += 1
            catch_up(self)

    def take_in(self, records: Records, source: str) -> None:
        """Open work from a "link" or a "file". The pupil's own is put aside, not lost."""
        is_link = source == "link"
        self.work.keep()
        before, notices = dict(self.work.records), self.notices
        try:
            aside = self.work.replace(records, source)
        finally:
            self.restart()
        if self.work.unreadable & records.keys():
            self.work.go_back_to(before)
            self.notices = notices
            self.restart()
            raise SaveFileError(
                phrase("That link is damaged. Your work has not changed.")
                if is_link
                else phrase("That file is damaged. Your work has not changed.")
            )
        opened = phrase("The link is open.") if is_link else phrase("The file is open.")
        kept = phrase("Your own work is safe, under Earlier work.") if aside else ""
        self.say(sentences(opened, kept), stays=bool(aside), undo=aside)
        self.focus("main")

    def handle(self, name: str, event: Event = Event()) -> None:  # noqa: B008 (an Event cannot change)
        """Call a handler. Anything that mazepup refuses becomes a message."""
        owner = self.menu if name.startswith("app.") else self.screen
        method = owner.find_handler(name.removeprefix("app."))
        if event.ends_typing and self.was_refused:  # Or Train would run with the old value, and hide the message.
            return
        self.was_refused = False
        if name == self.program:
            self.program = ""
        if event.phase in ("", "down"):
            self.notices = [notice for notice in self.notices if notice.stays]
        try:
            call_handler(method, event)
        except MazepupError as error:
            self.was_refused = True
            self.say(str(error))

    def busy(self) -> bool:
        """Say whether `tick` should be called."""
        return self.clock.busy()

    def tick(self, seconds: float) -> None:
        """Let time pass. The shell calls this up to 40 times a second."""
        try:
            self.clock.tick(seconds)
        except Exception:  # There may be no more ticks.
            self.stop_robot()
            raise

    def settle(self, most_ticks: int = 10_000) -> None:
        """Tick until the screen is idle, as a browser would."""
        self.view()  # It may ask for something to be worked out.
        for _ in range(most_ticks):
            if not self.busy():
                return
            self.tick(0.025)
            if not self.busy():
                self.view()
        raise TimeoutError(f"The screen is still busy after {most_ticks} ticks.")  # verbatim

    def view(self, content: Markup | None = None) -> Markup:
        """Draw the whole page, round the screen's view or round other `content`."""
        page = join(frame(self, self.screen.view() if content is None else content), self.menu.view())
        self.clock.drop_unwanted()
        return page
