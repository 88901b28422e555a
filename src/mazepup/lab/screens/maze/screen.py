"""The first screen: a pup learns a maze."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from mazepup.basics.markup import Child, Markup, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import Cell
from mazepup.basics.words import number
from mazepup.lab.activity import Tab
from mazepup.lab.agents.activity import WHY, AgentScreen
from mazepup.lab.agents.settings import SettingsPanel
from mazepup.lab.screen import Event, handler
from mazepup.lab.screens.maze.checking import CheckPanel
from mazepup.lab.screens.maze.curve import CurvePanel
from mazepup.lab.screens.maze.drawing import DrawPanel, square_in_words
from mazepup.lab.screens.maze.opening import MazesPanel
from mazepup.lab.screens.maze.session import MazeSession
from mazepup.lab.screens.maze.table import TablePanel
from mazepup.lab.widgets.board import ARROWS, after_key, picking
from mazepup.pictures.grid import GridPicture, Mark

if TYPE_CHECKING:
    from mazepup.lab.app import App
    from mazepup.training.agent import Agent

KEYS_DO = {
    "coach": deferred("The maze. Arrow keys steer the pup."),
    "draw": deferred("The maze. Arrow keys pick a square. Press Space to draw."),
    "": deferred("The maze. Arrow keys pick a square. Press Space to open its values."),
}


class MazeScreen(AgentScreen):
    """The board and its three buttons, with one panel open under them."""

    record_key = "MazeScreen"
    title = deferred("Maze")
    tabs: Mapping[str, Tab] = {
        "curve": Tab(deferred("Curve"), "curve"),
        "draw": Tab(deferred("Draw"), "draw"),
        "mazes": Tab(deferred("Mazes"), "mazes"),
        "step": Tab(deferred("Step"), "step", folded=True),
        "table": Tab(deferred("Table"), "table", folded=True),
        "coach": Tab(deferred("Coach"), "coach", folded=True),
        "settings": Tab(deferred("Settings"), "settings", folded=True),
        "why": WHY,
    }
    stay_open = ("draw", "table", "settings")
    session: MazeSession

    def __init__(self, app: "App") -> None:
        super().__init__(app, app.shared(MazeSession))
        self.curve, self.table, self.draw = CurvePanel(self), TablePanel(self), DrawPanel(self)
        self.mazes, self.settings, self.check = MazesPanel(self), SettingsPanel(self), CheckPanel(self)
        self.cursor: Cell = self.session.maze.start  # The square that was last chosen, by pointer or keyboard.
        self.pointed: Cell | None = None
        self.spoken = ""

    def changed(self, news: str = "") -> None:
        if self.cursor not in self.session.maze:
            self.cursor = self.session.maze.start
        if self.pointed and self.pointed not in self.session.maze:
            self.pointed = None
        self.spoken = ""
        super().changed(news)

    def tab_changed(self, before: str) -> None:
        self.check.leave()
        super().tab_changed(before)

    def make_room(self) -> None:
        self.spoken = ""
        super().make_room()

    def agent_on_show(self) -> "Agent":
        return self.session.agent

    @handler
    def point(self, event: Event) -> None:
        self.pointed = event.cell if event.cell and event.cell in self.session.maze else None

    @handler
    def touch(self, event: Event) -> None:
        """The start and treats can always be dragged. Any other press draws, or shows that square's values."""
        if event.cell is None or event.cell not in self.session.maze:
            return
        if self.coach.is_open:
            self.coach.coaching.touch(event)
            return
        self.cursor = self.pointed = event.cell
        drew = self.draw.touch(event.phase, event.cell)
        if event.phase == "up":
            self.pointed = None
            if not drew and not self.draw.is_open:
                self.open_tab("table")

    @handler
    def key(self, event: Event) -> None:
        if self.coach.is_open:
            self.coach.coaching.press(event)
            return
        if event.value in ARROWS:
            self.cursor, self.pointed = after_key(self.cursor, event.value, self.session.maze.size), None
            if event.shift and self.draw.is_open:
                self.draw.paint(self.cursor)
            else:
                self.draw.strokes += 1
        else:
            for phase in ("down", "up"):
                self.touch(Event(cell=self.cursor, phase=phase))
        self.spoken = self.describe(self.cursor, self.picture())

    def picture(self) -> GridPicture:
        """What the board shows: the live maze, as the open panel would have it."""
        live = self.board.picture()
        assert live is not None
        shown = self.open_panel.picture(live)
        focus = (self.pointed or self.cursor) if self.table.is_open else self.cursor
        shown.marks = [*shown.marks, Mark(focus, "focus")]
        return shown

    def describe(self, cell: Cell, picture: GridPicture) -> str:
        """Say what is on a square, and its values."""
        maze, values = self.session.maze, (picture.values or {}).get(cell, {})
        kind = "start" if cell == maze.start else "goal" if cell in maze.exits else maze[cell]
        numbers = ", ".join(f"{action} {number(value)}" for action, value in values.items())
        return f"{square_in_words(cell, kind)} {numbers}".strip()

    def world(self) -> Child:
        picture = self.picture()
        events = picking("maze-squares", phrase(KEYS_DO.get(self.tab, KEYS_DO[""])), "touch", "key")
        readout = self.describe(self.pointed, picture) if self.pointed else "" if self.run.mode else self.spoken
        return (
            tag("h1", phrase("Teach a pup a maze"), class_="visually-hidden"),
            self.board.view(picture, self.open_panel.look(), data_hover="point", **events),
            tag("p", readout, class_="maze-readout"),
            tag("p", self.spoken, aria_live="polite", class_="visually-hidden"),
        )

    def view(self, heading: Child = None, **attributes: str) -> Markup:
        if self.check.is_showing:
            return self.check.view()
        return super().view(data_paste="mazes.carried", data_drop="mazes.carried")
