"""Choosing another maze: a sample, a random or empty one, or a map from elsewhere."""

from functools import cache

from mazepup.basics.errors import BadValueError
from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import phrase
from mazepup.basics.scene import OPEN
from mazepup.basics.settings import check_whole
from mazepup.basics.words import quoted, storable
from mazepup.basics.world_info import info_of
from mazepup.lab.screen import Event, File, handler
from mazepup.lab.screens.maze.panel import MazePanel
from mazepup.lab.screens.maze.session import LONGEST_SIDE
from mazepup.lab.widgets.board import thumbnail
from mazepup.lab.widgets.controls import button, file_button, typed_number
from mazepup.lab.widgets.names import world_title
from mazepup.worlds import maps
from mazepup.worlds.catalogue import make_world
from mazepup.worlds.maze import Maze


def sample_maze(name: str) -> Maze:
    maze = info_of(make_world(name)).maze
    if maze is None:
        raise BadValueError(phrase("{name} is not a maze.", name=quoted(name)))
    return maze


def samples() -> Markup:
    """A button for each built-in maze, with a small picture of it."""
    buttons = [
        button(
            join(sample_picture(name), world_title(name)), "mazes.sample", data_value=name, title=phrase(preset.about)
        )
        for name, preset in Maze.PRESETS.items()
    ]
    return tag("div", buttons, class_="maze-samples")


@cache
def sample_picture(name: str) -> Markup:
    return thumbnail(sample_maze(name).scene())


class MazesPanel(MazePanel):
    typed = ""  # It is still there if the pupil cancels.

    def use(self, maze: Maze, news: str, *, is_sample: bool = False) -> None:
        self.session.use(maze, is_sample=is_sample)
        self.run.stop()
        self.screen.cursor = maze.start
        self.screen.changed(news)

    @handler
    def sample(self, event: Event) -> None:
        self.use(sample_maze(event.value), phrase(Maze.PRESETS[event.value].about), is_sample=True)

    @handler
    def make(self, event: Event) -> None:
        rows, columns = (
            check_whole(label, typed_number(event.fields[name]), 1, LONGEST_SIDE)
            for name, label in (("rows", phrase("Rows")), ("columns", phrase("Columns")))
        )
        if event.value == "empty":
            maze = Maze(maps.Layout((OPEN * columns,) * rows, (0, 0), ((rows - 1, columns - 1),)))
        else:
            maze = Maze.random(rows, columns, loops=0.1)
        self.use(maze, phrase("Here is a new maze, {rows} by {columns}.", rows=rows, columns=columns))

    @handler
    def carried(self, event: Event) -> None:
        """A map that was pasted, dropped, typed or chosen as a file."""
        self.typed = event.fields.get("text", self.typed)
        self.screen.check.open(event.file or File("", storable(event.fields.get("text", event.value)).encode()))

    def view(self) -> Markup:
        sizes = [
            tag(
                "label",
                label,
                tag("input", type="number", name=name, value=11, min=1, max=LONGEST_SIDE, required=True),
            )
            for name, label in {"rows": phrase("Rows"), "columns": phrase("Columns")}.items()
        ]
        kinds = tag("button", phrase("Random"), value="random"), tag("button", phrase("Empty"), value="empty")
        text = tag(
            "textarea",
            "\n" + self.typed,  # A browser drops the first line break.
            name="text",
            id="maze-text",
            rows=3,
            spellcheck="false",
            autocapitalize="off",
            placeholder="X110\n011Y",
            required=True,
        )
        return join(
            samples(),
            tag("form", sizes, kinds, data_submit="mazes.make", id="maze-make", class_="row maze-form"),
            tag(
                "form",
                tag("label", tag("b", phrase("Paste or type a map")), text),
                tag(
                    "div",
                    tag("button", phrase("Use this map")),
                    file_button(phrase("Open a map"), "mazes.carried"),
                    class_="row",
                ),
                data_submit="mazes.carried",
                id="maze-paste",
                class_="stack",
            ),
        )
