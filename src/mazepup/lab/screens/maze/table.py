"""One square's values: to read, to change by hand, and to follow over time."""

from collections.abc import Generator
from typing import TYPE_CHECKING

from mazepup.basics.errors import MazepupError
from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import Cell
from mazepup.basics.settings import check_number
from mazepup.basics.words import number
from mazepup.lab.agents.session import VALUE
from mazepup.lab.player import Working
from mazepup.lab.screen import Event, handler
from mazepup.lab.screens.maze.panel import MazePanel
from mazepup.lab.widgets.controls import button, number_box, typed_number
from mazepup.pictures.charts.curve import Curve
from mazepup.pictures.charts.lines import Chart
from mazepup.pictures.grid import where
from mazepup.pictures.page.showable import csv_text

if TYPE_CHECKING:
    from mazepup.lab.screens.maze.screen import MazeScreen


class TablePanel(MazePanel):
    def __init__(self, screen: "MazeScreen") -> None:
        super().__init__(screen)
        self.refusal = Working[str](self.app)  # Why the agent's past cannot be run again for the chart, or "".

    def values(self, cell: Cell) -> dict[str, float]:
        ends = self.maze[cell] in ("wall", "hazard") or cell in self.maze.exits
        return {} if ends else dict(self.agent.table[cell])

    @handler
    def write(self, event: Event) -> None:
        """The field's name says which square it is for, because pressing another square is what ends the typing."""
        row, column, action = event.name.split()
        cell, value = (int(row), int(column)), check_number(phrase("A value"), typed_number(event.value))
        news = phrase("You changed a value by hand.")
        with self.screen.change(deferred("Undo the value"), f"{VALUE} {event.name}", news=news):
            self.agent.table[cell][action] = value

    @handler
    def download(self) -> None:
        self.app.download("mazepup-table.csv", csv_text(self.agent.table.records()))

    def replaying(self) -> Generator[int, None, str]:
        try:
            while not self.agent.timeline.catch_up(self.refusal.player.time_left):
                yield 0
            self.agent.timeline.values(self.maze.start)
        except MazepupError as error:
            return str(error)
        return ""

    def look(self) -> str:
        return "picking"

    def view(self) -> Markup:
        cell = self.screen.pointed or self.screen.cursor
        values = self.values(cell)
        heading = tag("h2", phrase("Values at {cell}", cell=where(cell)))
        if not values:
            return join(
                heading,
                tag("p", phrase("The pup never takes an action from here. Pick another square.")),
                tag("p", phrase("To change the maze, press Draw.")),
            )
        best = max(values.values()) if len(set(values.values())) > 1 else None
        fields = [
            tag(
                "label",
                phrase("{action} (best)", action=action) if value == best else action,
                number_box(
                    number(value, 4),
                    "table.write",
                    id=f"value-{cell[0]}-{cell[1]}-{action}",
                    name=f"{cell[0]} {cell[1]} {action}",
                ),
                class_="best" if value == best else None,
            )
            for action, value in values.items()
        ]
        save = button(phrase("Save the table"), "table.download")
        hint = tag("small", phrase("Pick any square. Type to change a value."))
        return join(
            heading,
            tag("div", fields, class_="maze-values"),
            self.past(cell),
            tag("div", hint, save, class_="row spread"),
        )

    def past(self, cell: Cell) -> Markup:
        is_wanted = self.agent.history and not self.run.mode
        refusal = self.refusal.result(self.session.moment, self.replaying) if is_wanted else None
        if refusal is None:
            return tag("p", phrase("After training, a chart here shows how these values changed."), class_="quiet")
        if refusal:
            return tag("p", refusal, class_="quiet")
        past = self.agent.timeline.values(cell)
        series = [Curve(action, past.episodes, values) for action, values in past.values.items()]
        return Chart(series, phrase("episode"), phrase("value"), size=(420, 165)).html()
