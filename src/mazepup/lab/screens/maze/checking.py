"""Showing what was read beside the original map, so that the pupil can check it and put it right."""

from typing import TYPE_CHECKING, NamedTuple

from mazepup.basics.errors import BadValueError
from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import TILE_NAMES, Cell, Scene, Thing
from mazepup.basics.settings import check_word
from mazepup.lab.screen import Event, File, handler
from mazepup.lab.screens.maze.drawing import square_in_words, tool_picture
from mazepup.lab.screens.maze.panel import MazePanel
from mazepup.lab.shell.parts import part
from mazepup.lab.widgets.board import ARROWS, after_key, board, picking
from mazepup.lab.widgets.controls import button, choices
from mazepup.pictures.grid import GridPicture, Mark, where
from mazepup.worlds.maps.layout import NOWHERE
from mazepup.worlds.maze import Maze

if TYPE_CHECKING:
    from mazepup.lab.screens.maze.reading import Reading


class End(NamedTuple):
    """The words for the start, or for the goal."""

    label: str
    question: str
    placing: str
    moving: str
    moved: str
    keys: str


ENDS = {
    "start": End(
        deferred("Start"),
        deferred("Where is the start?"),
        deferred("Press a square to put the start there."),
        deferred("If it is, press Train. To move the start, press a square."),
        deferred("The start is now at {square}."),
        deferred("The maze as it was read. Arrow keys pick a square. Press Space to put the start there."),
    ),
    "goal": End(
        deferred("Goal"),
        deferred("Where is the goal?"),
        deferred("Press a square to put the goal there."),
        deferred("If it is, press Train. To move the goal, press a square."),
        deferred("The goal is now at {square}."),
        deferred("The maze as it was read. Arrow keys pick a square. Press Space to put the goal there."),
    ),
}


class CheckPanel(MazePanel):
    """It fills the screen. As soon as the map is clear, it becomes the pupil's maze, until they press Cancel."""

    reading: "Reading"
    original = Markup()
    is_showing = in_use = False
    tool = "start"
    cursor: Cell = (0, 0)
    spoken = ""

    def open(self, source: File) -> None:
        from mazepup.lab.screens.maze.reading import Reading

        self.reading = Reading(source)
        self.in_use &= self.is_showing  # A map that is still being checked gives way to this one.
        self.original, self.tool, self.spoken = self.reading.original(), "start", ""
        self.run.stop()
        self.screen.open_tab("curve")
        self.is_showing = True
        self.take_up()
        self.app.focus("check-heading")

    def take_up(self) -> None:
        """Follow a change in the reading. However many there are, one Undo goes back to the old maze."""
        layout, needs = self.reading.layout, self.reading.needs
        maze = None if needs else Maze(layout)
        self.put_back()
        if maze:
            self.screen.mazes.use(maze, phrase("Your map is open."))
            self.in_use = True
        self.tool = next((end for end in ENDS if end in needs), self.tool)
        self.cursor = after_key(self.cursor, "", (len(layout.rows), len(layout.rows[0])))

    def put_back(self) -> None:
        if self.in_use:
            self.session.cancel()
            self.in_use = False
            self.screen.changed()

    def leave(self) -> None:
        self.is_showing = False

    @handler
    def done(self) -> None:
        self.leave()
        self.app.focus("maze-squares")

    @handler
    def train(self) -> None:
        if self.is_showing and self.in_use:
            self.done()
            self.run.train()

    @handler
    def cancel(self) -> None:
        if self.is_showing:
            self.put_back()
            self.leave()
            self.screen.open_tab("mazes")
            self.app.focus("tab-mazes")

    @handler
    def pick(self, event: Event) -> None:
        self.tool = check_word("end", event.value, list(ENDS))

    @handler
    def wall(self, event: Event) -> None:
        if self.is_showing:
            self.reading.choose_wall(event.value)
            self.take_up()

    @handler
    def touch(self, event: Event) -> None:
        """The square is taken when the finger lifts, so that it can slide to a small one first."""
        if not self.is_showing or not event.cell:
            return
        layout = self.reading.layout
        self.cursor = cell = after_key(event.cell, "", (len(layout.rows), len(layout.rows[0])))
        if event.phase == "down" and cell in (layout.start, *layout.goals) and not self.reading.needs:
            self.tool = "start" if cell == layout.start else "goal"
        elif event.phase == "up" and cell not in ([layout.start] if self.tool == "start" else layout.goals):
            if "wall" in self.reading.needs:
                raise BadValueError(phrase("First choose what the walls are."))
            self.reading.place(self.tool, cell)
            self.spoken = phrase(ENDS[self.tool].moved, square=where(cell))
            self.take_up()

    @handler
    def key(self, event: Event) -> None:
        if not self.is_showing:
            return
        layout = self.reading.layout
        if event.value in ARROWS:
            row, column = self.cursor = after_key(self.cursor, event.value, (len(layout.rows), len(layout.rows[0])))
            self.spoken = square_in_words(self.cursor, TILE_NAMES[layout.rows[row][column]])
        else:
            self.touch(Event(cell=self.cursor, phase="up"))

    def drawn(self) -> GridPicture:
        layout = self.reading.layout
        start = None if layout.start == NOWHERE else layout.start
        things = [Thing("start", start)] if start else []
        things += [Thing("goal", cell) for cell in layout.goals]
        return GridPicture(Scene(layout.rows, tuple(things), start, layout.fences), marks=[Mark(self.cursor, "focus")])

    def words(self) -> tuple[str, str]:
        """A heading, and what to do next."""
        needs, question = self.reading.needs, self.reading.question
        if "wall" in needs:
            heading = (
                phrase("Which colour is the wall?") if self.reading.picture else phrase("Which symbol is the wall?")
            )
            return heading, phrase("It could be more than one. Press each, and see which looks right.")
        if question:
            return phrase(ENDS[self.tool].question), phrase(ENDS[self.tool].placing)
        if self.maze.shortest_route() is None:
            return phrase("The goal cannot be reached."), phrase(
                "Check the walls, or press a square to move the start or the goal."
            )
        return phrase("Is this your maze?"), phrase(ENDS[self.tool].moving)

    def tools(self) -> Markup:
        reading = self.reading
        signs = {
            end: join(tool_picture("pup" if end == "start" else end), phrase(words.label))
            for end, words in ENDS.items()
        }
        walls = {
            value: join(tag("span", style=f"background:{value}", class_="check-swatch") if is_colour else None, label)
            for value, label, is_colour in reading.walls
        }
        return join(
            None if "wall" in reading.needs else choices(phrase("What to move"), "check.pick", signs, self.tool),
            choices(phrase("The walls are"), "check.wall", walls, reading.wall) if walls else None,
        )

    def view(self) -> Markup:
        reading, (heading, advice) = self.reading, self.words()
        layout = reading.layout
        notes = [reading.question.problem] if reading.question and not layout.notes else []
        notes += layout.notes or [phrase("0 is a wall, 1 is open, X is the start and Y is the goal.")] * (not notes)
        label = phrase(ENDS[self.tool].keys)
        squares = board("check-board", self.drawn(), **picking("check-squares", label, "check.touch", "check.key"))
        size = phrase("What mazepup read: {rows} by {columns}", rows=len(layout.rows), columns=len(layout.rows[0]))
        return tag(
            "div",
            tag(
                "div",
                tag("h1", heading, id="check-heading", tabindex=-1),
                tag("p", advice),
                role="status",
                class_="check-words" if self.in_use else "check-words asking",
            ),
            tag("div", self.tools(), class_="check-tools"),
            tag(
                "figure",
                tag("figcaption", phrase("Your picture") if reading.picture else phrase("Your map")),
                part("check-original", self.original),
                class_="check-original",
            ),
            tag("figure", tag("figcaption", size), squares, class_="check-read"),
            tag(
                "div",
                button(phrase("Train"), "check.train", off=not self.in_use, class_="primary"),
                button(phrase("Done"), "check.done", off=not self.in_use),
                button(phrase("Cancel"), "check.cancel"),
                class_="check-buttons",
            ),
            tag("p", tag("b", phrase("How your map was read. ")), " ".join(notes), class_="check-notes"),
            tag("p", self.spoken, aria_live="polite", class_="visually-hidden"),
            id="check",
            class_="check",
            data_paste="mazes.carried",
            data_drop="mazes.carried",
        )
