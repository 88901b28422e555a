"""One square's values: to read, to change by hand, and to follow over time."""

from mazepup.basics.errors import MazepupError
from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.scene import Cell
from mazepup.basics.settings import check_number
from mazepup.basics.words import number
from mazepup.lab.agents.panel import Panel
from mazepup.lab.player import SLICE
from mazepup.lab.screen import Event, handler
from mazepup.lab.widgets.controls import button, number_box, typed_number
from mazepup.pictures.charts.lines import Chart, Series
from mazepup.pictures.grid import where
from mazepup.pictures.page.showable import csv_text


class TablePanel(Panel):
    title = "The table"
    replayed_at: object = None  # The moment when the agent's past was last run again, for the chart.
    refusal = ""

    def values(self, cell: Cell) -> dict[str, float]:
        ends = self.maze[cell] in ("wall", "hazard") or cell in self.maze.exits
        return {} if ends else dict(self.agent.table[cell])

    @handler
    def write(self, event: Event) -> None:
        """The field's name says which square it is for, because pressing another square is what ends the typing."""
        row, column, action = event.name.split()
        cell, value = (int(row), int(column)), check_number("A value", typed_number(event.value))
        self.bench.before_writing(cell, action)
        self.agent.table[cell][action] = value
        self.screen.changed("You changed a value by hand.")

    @handler
    def download(self) -> None:
        self.screen.app.download("mazepup-table.csv", csv_text(self.agent.table.records()))

    def busy(self) -> bool:
        return bool(self.agent.history) and self.replayed_at != self.screen.moment

    def tick(self) -> None:
        try:
            if self.agent.timeline.catch_up(SLICE):
                self.agent.timeline.values(self.maze.start)
                self.replayed_at, self.refusal = self.screen.moment, ""
        except MazepupError as error:
            self.replayed_at, self.refusal = self.screen.moment, str(error)

    def look(self) -> str:
        return "picking"

    def view(self) -> Markup:
        cell = self.screen.pointed or self.screen.cursor
        values = self.values(cell)
        heading = tag("h2", f"Values at {where(cell)}")
        if not values:
            return join(
                heading,
                tag("p", "The pup never takes an action from here. Pick another square."),
                tag("p", "To change the maze, press Draw."),
            )
        best = max(values.values()) if len(set(values.values())) > 1 else None
        fields = [
            tag(
                "label",
                action + " (best)" * (value == best),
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
        save = button("Save the table", "table.download")
        hint = tag("small", "Pick any square. Type to change a value.")
        return join(
            heading,
            tag("div", fields, class_="maze-values"),
            self.past(cell),
            tag("div", hint, save, class_="row spread"),
        )

    def past(self, cell: Cell) -> Markup:
        if not self.agent.history or self.run.mode or self.busy():
            return tag("p", "After training, a chart here shows how these values changed.", class_="quiet")
        if self.refusal:
            return tag("p", self.refusal, class_="quiet")
        past = self.agent.timeline.values(cell)
        series = [Series(action, past.episodes, values) for action, values in past.values.items()]
        return Chart(series, "episode", "value", size=(420, 165)).html()
