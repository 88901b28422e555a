"""Choosing another maze: a sample, a random or empty one, or a map from elsewhere."""

from functools import cache

from mazepup.basics.errors import BadValueError
from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.scene import OPEN
from mazepup.basics.settings import check_whole
from mazepup.basics.words import quoted, storable
from mazepup.basics.world_info import info_of
from mazepup.lab.agents.panel import Panel
from mazepup.lab.agents.session import LONGEST_SIDE
from mazepup.lab.screen import Event, File, handler
from mazepup.lab.widgets.controls import button, file_button, typed_number
from mazepup.pictures.grid import GridPicture
from mazepup.worlds import maps
from mazepup.worlds.catalogue import make_world
from mazepup.worlds.maze import Maze


def sample_maze(name: str) -> Maze:
    maze = info_of(make_world(name)).maze
    if maze is None:
        raise BadValueError(f"{quoted(name)} is not a maze.")
    return maze


@cache
def samples() -> Markup:
    """A button for each built-in maze, with a small picture of it."""
    buttons = []
    for name, preset in Maze.PRESETS.items():
        picture = GridPicture(sample_maze(name).scene())
        box = " ".join(map(str, picture.view_box()))
        svg = tag("svg", picture.layers().values(), viewBox=box, aria_hidden="true")
        words = name.replace("-", " ").capitalize()
        buttons.append(button(join(svg, words), "mazes.sample", data_value=name, title=preset.about))
    return tag("div", buttons, class_="maze-samples")


class MazesPanel(Panel):
    title = "Mazes"
    typed = ""  # It is still there if the pupil cancels.

    def use(self, maze: Maze, news: str) -> None:
        self.bench.use(maze)
        self.run.stop()
        self.screen.cursor = maze.start
        self.screen.changed(news)

    @handler
    def sample(self, event: Event) -> None:
        self.use(sample_maze(event.value), Maze.PRESETS[event.value].about)

    @handler
    def make(self, event: Event) -> None:
        rows, columns = (
            check_whole(name, typed_number(event.fields[name]), 1, LONGEST_SIDE) for name in ("rows", "columns")
        )
        if event.value == "empty":
            maze = Maze(maps.Layout((OPEN * columns,) * rows, (0, 0), ((rows - 1, columns - 1),)))
        else:
            maze = Maze.random(rows, columns, loops=0.1)
        self.use(maze, f"Here is a new maze, {rows} by {columns}.")

    @handler
    def carried(self, event: Event) -> None:
        """A map that was pasted, dropped, typed or chosen as a file."""
        self.typed = event.fields.get("text", self.typed)
        self.screen.check.open(event.file or File("", storable(event.fields.get("text", event.value)).encode()))

    def view(self) -> Markup:
        sizes = [
            tag(
                "label",
                name.capitalize(),
                tag("input", type="number", name=name, value=11, min=1, max=LONGEST_SIDE, required=True),
            )
            for name in ("rows", "columns")
        ]
        kinds = [tag("button", kind.capitalize(), value=kind) for kind in ("random", "empty")]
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
                tag("label", tag("b", "Paste or type a map"), text),
                tag("div", tag("button", "Use this map"), file_button("Open a map", "mazes.carried"), class_="row"),
                data_submit="mazes.carried",
                id="maze-paste",
                class_="stack",
            ),
        )
