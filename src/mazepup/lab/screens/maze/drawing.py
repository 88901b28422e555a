"""Changing the maze by hand: painting squares, and moving the start and the treats."""

from contextlib import AbstractContextManager
from functools import cache

from mazepup.basics.errors import BadValueError
from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import Cell, Scene, Thing
from mazepup.basics.settings import check_number, check_word
from mazepup.basics.words import number
from mazepup.lab.agents.session import WORLD
from mazepup.lab.screen import Event, handler
from mazepup.lab.screens.maze.panel import MazePanel
from mazepup.lab.widgets.controls import choices, icon, number_box, typed_number
from mazepup.pictures.grid import GridPicture, where
from mazepup.worlds.maze import TILES, Maze

TOOLS = {
    "wall": deferred("Wall"),
    "fence": deferred("Thin wall"),
    "open": deferred("Rub out"),
    "hazard": deferred("Hazard"),
    "light": deferred("Light"),
    "bright light": deferred("Bright light"),
    "start": deferred("Move start"),
    "goal": deferred("Move treat"),
    "exit": deferred("Add treat"),
}
THINGS = {
    "start": deferred("the start"),
    "goal": deferred("a treat"),
    "open": deferred("open floor"),
    "wall": deferred("a wall"),
    "hazard": deferred("a hazard"),
    "light": deferred("a light"),
    "bright light": deferred("a bright light"),
}
MOST_EXITS = 20


@cache
def tool_picture(tool: str) -> Markup:
    """A picture of what a tool makes, or of the "pup"."""
    scene = Scene((TILES.get(tool, TILES["open"]),), ())
    if tool == "fence":
        scene = scene._replace(fences=frozenset({((0, 0), (0, 1)), ((0, 0), (1, 0))}))
    elif tool == "pup":
        scene = scene._replace(pup=(0, 0))
    elif tool not in TILES:
        scene = scene._replace(things=(Thing("start" if tool == "start" else "goal", (0, 0), "+" * (tool == "exit")),))
    layers = GridPicture(scene).layers().values()
    return tag("svg", layers, viewBox="0 0 100 100", class_="drawn", aria_hidden="true")


def square_in_words(cell: Cell, kind: str) -> str:
    """Say what is on a square, for a screen reader or a pointer."""
    return phrase("At {square}: {thing}.", square=where(cell), thing=phrase(THINGS[kind]))


class DrawPanel(MazePanel):
    tool = "wall"
    held = ""  # What the pointer carries in this stroke: a kind of square, "start" or "goal".
    treat: Cell = (0, 0)  # Which treat, if it is one.
    drew = False
    strokes = 0
    last: Cell | None = None  # The square on one side of a thin wall that is being drawn.

    @handler
    def pick(self, event: Event) -> None:
        self.tool = check_word("tool", event.value, list(TOOLS))
        self.last = None

    @handler
    def prize(self, event: Event) -> None:
        row, column = map(int, event.name.split())
        prize = check_number(phrase("A treat's reward"), typed_number(event.value))
        if (row, column) in self.maze.exits:
            with self.screen.change(deferred("Undo the treat's reward"), WORLD):
                self.maze.exits[row, column] = prize

    def touch(self, phase: str, cell: Cell) -> bool:
        """Follow one stroke of the pointer, which is undone as one. Says whether it has changed anything."""
        if phase == "down":
            self.drew, self.held, self.strokes = False, "", self.strokes + 1
            self.press(cell)
        if phase != "up":
            self.reach(cell)
        elif self.drew:
            self.held, self.last = "", None
            self.screen.changed()
        return self.drew

    def paint(self, cell: Cell) -> None:
        """Carry on a stroke from the keyboard. Unlike a press, it never takes away what the tool would make."""
        if self.tool in TILES or self.tool == "fence":
            self.held = self.tool
            self.reach(cell)
            self.screen.changed()
        else:
            self.touch("down", cell)
            self.touch("up", cell)

    def press(self, cell: Cell) -> None:
        maze, tool = self.maze, self.tool if self.is_open else ""
        if tool == "fence":
            self.held = tool
        elif cell in maze.exits and tool in ("open", "exit"):
            if len(maze.exits) == 1:
                raise BadValueError(phrase("A maze needs one treat. Add another before you take this one away."))
            with self.editing():
                del maze.exits[cell]
        elif cell == maze.start and tool != "goal":
            self.held = "start"
        elif cell in maze.exits and tool != "start":
            self.held, self.treat = "goal", cell
        elif tool in TILES:
            self.held = "open" if maze[cell] == tool else tool
        elif tool and maze[cell] in ("wall", "hazard"):
            raise BadValueError(phrase("That square is {thing}. Pick an open one.", thing=phrase(THINGS[maze[cell]])))
        elif tool == "exit":
            if len(maze.exits) >= MOST_EXITS:
                raise BadValueError(phrase("You can draw up to {most_exits} treats.", most_exits=MOST_EXITS))
            with self.editing():
                maze.exits[cell] = maze.goal_reward
        elif tool:
            self.held, self.treat = tool, maze.goal

    def reach(self, cell: Cell) -> None:
        """Paint a square, or carry something to it. A square that will not do is passed over."""
        maze = self.maze
        free = cell != maze.start and cell not in maze.exits
        if self.held == "fence":
            self.cross(cell)
        elif self.held in TILES:
            if free and maze[cell] != self.held:
                with self.editing():
                    maze[cell] = self.held
        elif self.held and free and maze[cell] not in ("wall", "hazard"):
            if self.held == "start":
                with self.editing():
                    maze.start = cell
            else:
                prizes = {(row, column): prize for row, column, prize in maze.to_data()["exits"]}
                with self.editing():
                    maze.exits = {cell if at == self.treat else at: prize for at, prize in prizes.items()}
                self.treat = cell

    def cross(self, cell: Cell) -> None:
        """Put up a thin wall between this square and the last one, or take it down."""
        last, self.last = self.last, cell
        if last and last in self.maze and abs(last[0] - cell[0]) + abs(last[1] - cell[1]) == 1:
            data = self.maze.to_data()
            data["fences"] = set(data["fences"]) ^ {(min(last, cell), max(last, cell))}
            with self.editing():
                self.agent.world = Maze.from_data(data)

    def editing(self) -> AbstractContextManager[None]:
        """Change the maze, as part of this stroke."""
        self.drew = True
        self.run.clear()
        if self.run.mode == "test":
            self.run.stop()
        return self.session.change(deferred("Undo the drawing"), WORLD, run=self.strokes)

    def look(self) -> str:
        return "drawing"

    def view(self) -> Markup:
        exits = self.maze.exits
        prizes = [
            tag(
                "label",
                phrase("Treat at {cell}", cell=where(cell)),
                number_box(number(prize, 6), "draw.prize", name=f"{cell[0]} {cell[1]}"),
                class_="row spread",
            )
            for cell, prize in list(exits.items())[:MOST_EXITS]
        ]
        has_fences = self.tool == "fence" or self.maze.scene().fences
        tools = {  # An open square would be a blank.
            tool: join(icon("forget") if tool == "open" else tool_picture(tool), phrase(name))
            for tool, name in TOOLS.items()
            if tool != "fence" or has_fences
        }
        return join(
            tag(
                "div",
                choices(phrase("Pick a tool, then press or drag on the maze"), "draw.pick", tools, self.tool),
                class_="maze-tools",
            ),
            tag("p", phrase("Press one square, then the square next to it. That adds a thin wall or takes it away."))
            if self.tool == "fence"
            else None,
            prizes if len(exits) > 1 else None,
            tag(
                "small",
                phrase("On the maze, arrow keys move and Space draws. Hold Shift to draw as you go."),
            ),
        )
