"""What the Maze and Worlds screens share: an agent on a bench, with one panel open beside it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from mazepup.basics.markup import Markup, join
from mazepup.lab.agents.session import Bench
from mazepup.lab.agents.trainer import Trainer
from mazepup.lab.screen import Event, Screen, handler
from mazepup.lab.shell.parts import part
from mazepup.lab.widgets.controls import button, tab

if TYPE_CHECKING:
    from mazepup.lab.agents.coach_panel import HelpPanel
    from mazepup.lab.agents.panel import Panel
    from mazepup.lab.agents.step import StepPanel

AS_PYTHON = "Show as Python"


class PanelScreen(Screen):
    """It holds a panel under each name in `tabs`, and another as `why`."""

    tabs: Mapping[str, str]  # Each with its icon.
    bench: Bench
    run: Trainer
    panel: "Panel"  # The one that is open.
    curve: "Panel"
    why: "Panel"
    step: "StepPanel"
    coach: "HelpPanel"
    edits = 0
    has_undone = False  # Then Undo stays, so that it keeps the focus.
    folded: tuple[str, ...] = ()  # The tabs that wait behind More, along with Python, until that is pressed.

    @property
    def moment(self) -> object:
        """Something that changes whenever the agent, its world or its table does."""
        agent = self.bench.agent
        return agent, agent.steps, len(agent.history), agent.seed, self.edits

    def changed(self, news: str = "") -> None:
        """Call this after every edit."""
        self.edits += 1
        self.run.changed(news)

    def keep(self) -> dict[str, Any]:
        return {
            "speed": self.run.speed,
            "predict": self.step.predicting,
            "more": not self.folded,
            "showing": self.coach.half_done(),
        }

    def restore(self, data: Any) -> None:
        self.run.set_speed(Event(str(data["speed"])))
        self.step.predicting = bool(data["predict"])
        self.folded = () if data["more"] else self.folded
        self.coach.waiting = [str(word) for word in data["showing"]]

    def enter(self, argument: str) -> None:
        self.coach.carry_on()

    def busy(self) -> bool:
        return self.run.busy() or self.panel.busy()

    def tick(self, seconds: float) -> None:
        self.run.tick(seconds) if self.run.busy() else self.panel.tick()

    @handler
    def show(self, event: Event) -> None:
        """Open a panel or, if it is open, go back to the curve."""
        self.coach.leave()
        wanted = {name: getattr(self, name) for name in (*self.tabs, "why")}[event.value]
        self.panel = self.curve if wanted is self.panel else wanted
        self.panel.opened()

    @handler
    def more(self) -> None:
        if self.folded:
            self.app.focus(f"tab-{self.folded[0]}")
            self.folded = ()

    @handler
    def undo(self) -> None:
        if self.bench.undos:
            self.bench.undo()
            self.has_undone = True
            self.changed("That is undone.")

    @handler
    def as_python(self) -> None:
        from mazepup.lab.screens.python.screen import open_program

        open_program(self.app, self.bench.agent.as_python())

    def status(self, instead: tuple[str, str] | None) -> Markup:
        """The status line, with a Why? button if the agent falls short."""
        is_open = str(self.panel is self.why).lower()
        why = button("Why?", "show", data_value="why", data_focus="activity-panel", aria_expanded=is_open)
        return self.run.status(why if self.run.falls_short and not instead else None, instead=instead)

    def tab_buttons(self) -> Markup:
        """Until More is pressed, a folded tab shows only while its panel is open, and Undo only once it is of use."""
        undos = self.bench.undos
        tabs = [
            tab(name.capitalize(), sign, "show", getattr(self, name) is self.panel, data_value=name, id=f"tab-{name}")
            for name, sign in self.tabs.items()
            if name not in self.folded or getattr(self, name) is self.panel
        ]
        what = f"Undo {undos[-1].what}" if undos else None
        undo = tab("Undo", "undo", "undo", off=not undos, title=what, id="tab-undo")
        if self.folded:
            return join(tabs, tab("More", "more", "more", id="tab-more"), undo if undos or self.has_undone else None)
        python = tab("Python", "python", "as_python", aria_label=AS_PYTHON, title=AS_PYTHON, id="tab-python")
        return join(tabs, python, undo)

    def panel_card(self) -> Markup:
        view, title = self.panel.view(), self.panel.title
        return part(
            "panel", view, element="section", id="activity-panel", class_="card stack", aria_label=title, tabindex=0
        )
