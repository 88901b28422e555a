"""The one frame: the world, then its main buttons, a status line, tabs that unfold, and Undo."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_word
from mazepup.lab.screen import Component, Event, handler
from mazepup.lab.session import Session
from mazepup.lab.shell.parts import part
from mazepup.lab.widgets.controls import button, icon

if TYPE_CHECKING:
    from mazepup.course.format.shapes import Setup
    from mazepup.course.judging import Answer
    from mazepup.lab.app import App

Result = TypeVar("Result")


class Tab(NamedTuple):
    """A panel that unfolds beside the world."""

    label: str  # `deferred`.
    sign: str = ""  # One of ICONS. With none, the panel has no tab, and is opened from elsewhere.
    folded: bool = False  # It waits behind More.


class Status(NamedTuple):
    """How things stand, in words. It should stay the same during a run, so that a screen reader is not flooded."""

    news: str
    detail: str = ""
    trouble: bool = False
    offer: Child = None  # A button, such as Why?


class Activity(Component):
    """Something to do in a world. Give it `world`, `buttons`, `status` and `panel`; `view` puts them in the frame.

    It can be a screen too, with no `name`. Otherwise `name` is the attribute that holds it, such as "activity".
    """

    tabs: Mapping[str, Tab] = {}  # The first is open whenever no other is.
    look = ""  # A class for the frame.

    def __init__(self, app: "App", session: Session, name: str = "") -> None:
        self.app, self.session, self.name = app, session, name
        self.tab = next(iter(self.tabs), "")
        self.is_unfolded = False
        self.has_undone = False  # Then Undo stays, so that it keeps the focus.
        self._remembered: dict[str, tuple[object, Any]] = {}
        self.verdict_line: Callable[[], Child] = lambda: None  # A task gives one. It goes under the buttons.

    def at(self, handler: str) -> str:
        """What markup calls one of this activity's handlers."""
        return f"{self.name}.{handler}" if self.name else handler

    def remembered(self, name: str, given: object, make: Callable[[], Result]) -> Result:
        """What `make` gives. It is too slow for every view, so it is called again only when `given` changes."""
        if name not in self._remembered or self._remembered[name][0] != given:
            self._remembered[name] = given, make()
        result: Result = self._remembered[name][1]
        return result

    # What an activity gives.

    def world(self) -> Child:
        """The world. Size it from the CSS variable --board-height."""
        raise NotImplementedError

    def buttons(self) -> Child:
        """Watch, Train and Forget, or the nearest things that this activity has: see `main_button`."""
        raise NotImplementedError

    def status(self) -> Status | None:
        raise NotImplementedError

    def panel(self) -> Child:
        """What the open tab holds."""
        return None

    def last_tabs(self) -> Child:
        """Any buttons that go in the row of tabs, but open no panel."""
        return None

    def tab_changed(self, before: str) -> None:
        """Called when the pupil has opened another tab."""

    def undone(self) -> None:
        """Called after Undo or Redo has changed the session's work. Stop any job that was using the old work."""

    # What an activity in a task gives too. The one judge does the rest.

    def answer(self) -> "Answer | None":
        """What there is to judge now, such as `Played(machine)`. None while it is in the middle of something."""
        raise NotImplementedError

    def replay(self, answer: "Setup", seed: int) -> None:
        """Do what a lesson file's `right` or `wrong` answer says, as a pupil would. `app.settle()` waits for a job."""
        raise NotImplementedError

    def beside_questions(self) -> Child:
        """Anything that a pupil needs in order to answer the task's questions."""
        return None

    # The frame.

    @handler
    def show(self, event: Event) -> None:
        """Open a tab or, if it is open, go back to the first."""
        before, wanted = self.tab, check_word("tab", event.value, list(self.tabs))
        self.tab = next(iter(self.tabs)) if wanted == before else wanted
        self.tab_changed(before)

    @handler
    def more(self) -> None:
        for name in [name for name, tab in self.tabs.items() if tab.folded][:1]:
            self.app.focus(f"tab-{name}")
        self.is_unfolded = True

    @handler
    def undo(self) -> None:
        self.has_undone = True
        if self.session.undo_label:
            try:
                self.session.undo()
            finally:
                self.undone()

    @handler
    def redo(self) -> None:
        if self.session.can_redo:
            try:
                self.session.redo()
            finally:
                self.undone()
        if not self.session.can_redo:
            self.app.focus("tab-undo")

    def tab_row(self) -> Markup:
        """Until More is pressed, a folded tab shows only while its panel is open, and Undo only once it is of use."""
        is_folded = not self.is_unfolded and any(tab.folded for tab in self.tabs.values())
        tabs = [
            tab_button(phrase(tab.label), tab.sign, self.at("show"), name, name == self.tab, data_value=name)
            for name, tab in self.tabs.items()
            if tab.sign and (name == self.tab or not (is_folded and tab.folded))
        ]
        rest = tab_button(phrase("More"), "more", self.at("more"), "more") if is_folded else self.last_tabs()
        return join(tabs, rest, self.undo_buttons(is_folded))

    def undo_buttons(self, is_folded: bool) -> Markup:
        label = self.session.undo_label
        undo = tab_button(phrase("Undo"), "undo", self.at("undo"), "undo", off=not label, title=label or None)
        redo = tab_button(phrase("Redo"), "redo", self.at("redo"), "redo") if self.session.can_redo else None
        return join(undo if label or redo or self.has_undone or not is_folded else None, redo)

    def view(self, heading: Child = None, **attributes: str) -> Markup:
        """Draw the frame. `heading` goes above the world: see `heading_of`."""
        world, status, panel = self.world(), self.status(), self.panel()
        named = {"id": "activity-panel", "aria_label": phrase(self.tabs[self.tab].label) if self.tab else None}
        side = [
            tag("div", self.buttons(), class_="activity-buttons"),
            self.verdict_line(),
            status and status_line(status),
            part("activity-tabs", self.tab_row(), class_="activity-tabs"),
            part("panel", panel, element="section", class_="card stack", tabindex=0, **named) if panel else None,
        ]
        return frame_of((heading, world), side, self.look, **attributes)


def frame_of(world: Child, side: Child, look: str = "", **attributes: str) -> Markup:
    """A world, and whatever goes beside or under it."""
    columns = tag("div", world, class_="activity-world"), tag("div", side, class_="activity-side")
    return tag("div", columns, class_=f"activity {look}".strip(), **attributes)


def heading_of(title: str, *beside: Child, back: tuple[str, str] | None = None) -> Markup:
    """The heading of one of the gallery's worlds, with the way back, and perhaps its levels or maps beside it.

    `back` is the route and the name of another gallery to go back to.
    """
    route, words = back or ("worlds", phrase("All worlds"))
    link = tag("a", icon("back"), href=f"#{route}", aria_label=words, title=words)
    return tag("div", link, tag("h1", title), beside, class_="activity-heading")


def page_links(title: str, labels: Mapping[str, str], here: str) -> Markup:
    """The row of maps or levels beside a heading. `labels` has a `deferred` label for each route."""
    links = [
        tag("a", phrase(label), href=f"#{route}", aria_current="page" if route == here else None)
        for route, label in labels.items()
    ]
    return tag("nav", links, aria_label=title)


def main_button(label: str, sign: str, click: str, **attributes: Any) -> Markup:
    """One of the large buttons. Watch is "sunny" and Train is "primary", on every screen."""
    return button(join(icon(sign), label), click, **attributes)


def run_button(label: str, sign: str, click: str, running: bool, paused: bool = False, **attributes: Any) -> Markup:
    """A main button that starts a run. It also pauses that run and carries it on, so the focus stays where it is."""
    if running or paused:
        label, sign = (phrase("Carry on"), sign) if paused else (phrase("Pause"), "pause")
    return main_button(label, sign, click, **attributes)


def forget_button(click: str, **attributes: Any) -> Markup:
    return main_button(phrase("Forget"), "forget", click, **attributes)


def tab_button(label: str, sign: str, click: str, name: str, is_open: bool | None = None, **attributes: Any) -> Markup:
    """A word under an icon. One that opens a panel says whether that `is_open`."""
    expanded = None if is_open is None else str(is_open).lower()
    return button(join(icon(sign), label), click, id=f"tab-{name}", aria_expanded=expanded, **attributes)


def python_tab(click: str) -> Markup:
    """The last of the tabs. It opens a program on the Python screen."""
    words = phrase("Show as Python")
    return tab_button(phrase("Python"), "python", click, "python", aria_label=words, title=words)


def status_line(status: Status) -> Markup:
    words = tag("p", tag("strong", status.news), " ", tag("span", status.detail), role="status")
    return tag("div", words, status.offer, class_="activity-status" + " activity-trouble" * status.trouble)
