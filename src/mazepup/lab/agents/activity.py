"""A screen on which an agent is trained, with a panel for each of its tabs."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, ClassVar

from mazepup.basics.markup import Child
from mazepup.basics.messages import deferred
from mazepup.lab.activity import Activity, Status, Tab, python_tab
from mazepup.lab.agents.coach_panel import CoachPanel
from mazepup.lab.agents.drawing import LiveBoard
from mazepup.lab.agents.panel import Panel
from mazepup.lab.agents.session import AgentSession
from mazepup.lab.agents.step import StepPanel
from mazepup.lab.agents.trainer import Trainer
from mazepup.lab.agents.why import WhyPanel, with_why
from mazepup.lab.screen import Screen, handler

if TYPE_CHECKING:
    from mazepup.lab.app import App

WHY = Tab(deferred("Why?"))


class AgentScreen(Activity, Screen):
    """Each name in `tabs` is also the attribute that holds that tab's Panel."""

    fields: ClassVar = {"speed": int, "predict": bool, "more": bool, "showing": list, "half_done": dict | None}
    most_letters = 2_000_000
    is_minor = True
    session: AgentSession
    trainer: ClassVar[type[Trainer]] = Trainer
    stay_open: tuple[str, ...] = ()  # The tabs that are of use during a run. Any other gives way to the first.

    def __init__(self, app: "App", session: AgentSession) -> None:
        Activity.__init__(self, app, session)
        self.run = self.trainer(app, "run", session)
        self.run.when_starting = self.make_room
        self.board = LiveBoard(self.run)
        self.why, self.step, self.coach = WhyPanel(self), StepPanel(self), CoachPanel(self)

    @property
    def open_panel(self) -> Panel:
        panel: Panel = getattr(self, self.tab)
        return panel

    def enter(self, argument: str) -> None:
        self.changed()
        self.coach.carry_on()

    @contextmanager
    def change(self, what: str, part: str, *, run: object = None, news: str = "") -> Iterator[None]:
        """Make a change through the session, and then say how things stand."""
        with self.session.change(what, part, run=run):
            yield
        self.changed(news)

    def changed(self, news: str = "") -> None:
        self.run.changed(news)

    def undone(self) -> None:
        self.changed()
        self.coach.undone()

    def tab_changed(self, before: str) -> None:
        getattr(self, before).leave()
        self.open_panel.opened()

    def open_tab(self, name: str) -> None:
        if name != self.tab:
            before, self.tab = self.tab, name
            self.tab_changed(before)

    def make_room(self) -> None:
        if self.tab not in self.stay_open:
            self.open_tab(next(iter(self.tabs)))

    def keep(self) -> dict[str, Any]:
        choices = {"speed": self.run.player.speed, "predict": self.step.predicting, "more": self.is_unfolded}
        return choices | self.coach.keep()

    def restore(self, data: Any) -> None:
        self.run.player.choose_speed(data["speed"])
        self.step.predicting, self.is_unfolded = data["predict"], data["more"]
        self.coach.restore(data)

    def follow(self, data: Any) -> bool:
        """Each tab keeps its own speed and panels. A half-done demonstration is work, so the tabs share that."""
        self.coach.restore(data)
        return True

    @handler
    def as_python(self) -> None:
        from mazepup.lab.screens.python.screen import open_program

        open_program(self.app, self.session.agent.as_python())

    def buttons(self) -> Child:
        return self.open_panel.buttons()

    def status(self) -> Status | None:
        """It has a Why? button if the agent falls short."""
        live = self.run.status
        return self.open_panel.status(with_why(live, self.why.is_open) if live.trouble else live)

    def last_tabs(self) -> Child:
        return python_tab("as_python")

    def panel(self) -> Child:
        return self.open_panel.view()
