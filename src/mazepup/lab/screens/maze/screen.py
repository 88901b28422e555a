"""The first screen: a pup learns a maze."""

from typing import TYPE_CHECKING

from mazepup.basics.markup import Markup, tag
from mazepup.basics.scene import Cell
from mazepup.basics.words import number
from mazepup.lab.agents.activity import PanelScreen
from mazepup.lab.agents.coach_panel import HelpPanel
from mazepup.lab.agents.progress import CurvePanel, WhyPanel
from mazepup.lab.agents.session import Bench
from mazepup.lab.agents.step import StepPanel
from mazepup.lab.agents.trainer import Trainer
from mazepup.lab.screen import Event, handler
from mazepup.lab.screens.maze.checking import CheckPanel
from mazepup.lab.screens.maze.drawing import DrawPanel
from mazepup.lab.screens.maze.opening import MazesPanel
from mazepup.lab.screens.maze.settings import SettingsPanel
from mazepup.lab.screens.maze.table import TablePanel
from mazepup.lab.shell.parts import part
from mazepup.lab.widgets.board import ARROWS, after_key, picking
from mazepup.pictures.grid import GridPicture, Mark, where

if TYPE_CHECKING:
    from mazepup.lab.app import App

FOLDED = ("step", "table", "coach", "settings")
TABS = {name: name for name in ("curve", "draw", "mazes", *FOLDED)}


class MazeScreen(PanelScreen):
    """The board and its three buttons, with one panel open under them."""

    record_key = "MazeScreen"
    title = "Maze"
    tabs, folded = TABS, FOLDED

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.bench = app.shared(Bench)
        self.run = Trainer(app, "run", lambda: self.bench.agent, lambda: self.bench.before_anything("Forget"))
        self.curve, self.why = CurvePanel(self), WhyPanel(self)
        self.step, self.table, self.draw = StepPanel(self), TablePanel(self), DrawPanel(self)
        self.mazes, self.settings = MazesPanel(self), SettingsPanel(self)
        self.coach, self.check = HelpPanel(self), CheckPanel(self)
        self.panel = self.curve
        self.run.when_starting = self.make_room
        self.cursor: Cell = self.bench.maze.start  # The square that was last chosen, by pointer or keyboard.
        self.pointed: Cell | None = None
        self.spoken = ""

    def changed(self, news: str = "") -> None:
        if self.cursor not in self.bench.maze:
            self.cursor = self.bench.maze.start
        if self.pointed and self.pointed not in self.bench.maze:
            self.pointed = None
        super().changed(news)

    def make_room(self) -> None:
        """A run brings the curve back, unless the open panel is of use while it runs."""
        if self.panel in (self.step, self.mazes, self.why, self.coach, self.check):
            self.panel = self.curve

    @handler
    def point(self, event: Event) -> None:
        self.pointed = event.cell if event.cell and event.cell in self.bench.maze else None

    @handler
    def touch(self, event: Event) -> None:
        """The start and treats can always be dragged. Any other press draws, or shows that square's values."""
        if event.cell is None or event.cell not in self.bench.maze:
            return
        if self.panel is self.coach:
            self.coach.helping.touch(event)
            return
        self.cursor = self.pointed = event.cell
        drew = self.draw.touch(event.phase, event.cell)
        if event.phase == "up":
            self.pointed = None
            if not drew and self.panel is not self.draw:
                self.panel = self.table

    @handler
    def key(self, event: Event) -> None:
        if self.panel is self.coach:
            self.coach.helping.press(event)
            return
        if event.value in ARROWS:
            self.cursor, self.pointed = after_key(self.cursor, event.value, self.bench.maze.size), None
        if event.value not in ARROWS or (event.shift and self.panel is self.draw):
            for phase in ("down", "up"):
                self.touch(Event(cell=self.cursor, phase=phase))
        self.spoken = self.describe(self.cursor, self.picture())

    def picture(self) -> GridPicture:
        """What the board shows: the live maze, as the open panel would have it."""
        live = self.run.picture()
        assert live is not None
        shown = self.panel.picture(live)
        focus = (self.pointed or self.cursor) if self.panel is self.table else self.cursor
        shown.marks = [*shown.marks, Mark(focus, "focus")]
        return shown

    def describe(self, cell: Cell, picture: GridPicture) -> str:
        """Say what is on a square, and its values."""
        maze, values = self.bench.maze, (picture.values or {}).get(cell, {})
        kind = "the start" if cell == maze.start else "a treat" if cell in maze.exits else maze[cell]
        numbers = ", ".join(f"{action} {number(value)}" for action, value in values.items())
        return f"{where(cell).capitalize()}: {kind}. {numbers}".strip()

    def view(self) -> Markup:
        if self.panel is self.check:
            return self.check.view()
        picture, run = self.picture(), self.run
        keys = "draw" if self.panel is self.draw else "open its values"
        does = "steer the pup." if self.panel is self.coach else f"pick a square. Press Space to {keys}."
        events = picking("maze-squares", f"The maze. Arrow keys {does}", "touch", "key")
        board = run.board(picture, self.panel.look(), data_hover="point", **events)
        readout = self.describe(self.pointed, picture) if self.pointed else ""
        world = tag(
            "div",
            board,
            tag("p", readout if readout or run.mode else self.spoken, class_="maze-readout"),
            tag("p", self.spoken, aria_live="polite", class_="visually-hidden"),
            class_="activity-world",
        )
        tabs = part("tabs", self.tab_buttons(), class_="activity-tabs")
        side = [run.buttons(), self.status(self.panel.news()), tabs, self.panel_card()]
        return tag(
            "div",
            tag("h1", "Teach a pup a maze", class_="visually-hidden"),
            world,
            tag("div", side, class_="activity-side"),
            class_="activity",
            data_paste="mazes.carried",
            data_drop="mazes.carried",
        )
