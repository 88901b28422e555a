"""Drawing an arena or a track. The rover keeps its last sound arena until the drawing is one too."""

from typing import TYPE_CHECKING

from mazepup.basics.errors import MazepupError
from mazepup.basics.markup import Child, Markup, tag
from mazepup.basics.scene import Cell
from mazepup.basics.settings import check_word
from mazepup.lab.screen import Component, Event, handler
from mazepup.lab.screens.rover.board import arena_board
from mazepup.lab.widgets.board import ARROWS, after_key, picking
from mazepup.lab.widgets.controls import button, choices, fold
from mazepup.pictures.arena import ArenaPicture, Ground, as_svg
from mazepup.pictures.artwork import Shape
from mazepup.pictures.grid import where
from mazepup.worlds.rover.arena import FLOOR, KEY, LAMP, LINE, POOL, POST, ROAD, SQUARE, START, WALL, read_rows
from mazepup.worlds.rover.loop import neighbours

if TYPE_CHECKING:
    from mazepup.lab.screens.rover.screen import RoverScreen

NAMES = {ROAD: "Road", LINE: "Line", WALL: "Wall", POST: "Post", LAMP: "Lamp", START: "Start", FLOOR: "Rub out"}


class Drawing(Component):
    """Held as `screen.draw`. `screen.draft` is the drawing while it is not yet an arena that can be used."""

    def __init__(self, screen: "RoverScreen") -> None:
        self.screen, self.tool, self.spoken = screen, "", ""
        self.cursor: Cell = (0, 0)

    @property
    def rows(self) -> tuple[str, ...]:
        return read_rows(self.screen.draft or self.screen.world.arena)

    def tools(self) -> list[str]:
        challenge, kind = self.screen.world.challenge, self.screen.world.arenas[0].kind
        if challenge.aim == "lap":
            return [LINE, START, FLOOR] if kind == "line" else [ROAD, POST, START, FLOOR]
        return [WALL, POST, *[LAMP] * (challenge.aim != "distance"), START, FLOOR]

    @property
    def brush(self) -> str:
        return self.tool if self.tool in self.tools() else self.tools()[0]

    def use(self, rows: list[str], what: str, merge: bool = False) -> None:
        text = "\n".join(read_rows("\n".join(rows)))
        self.screen.before(what, merge)
        self.screen.redraw(text)

    @handler
    def pick(self, event: Event) -> None:
        self.tool = check_word("tool", event.value, list(NAMES))

    @handler
    def touch(self, event: Event) -> None:
        if event.cell is None or event.phase == "up":
            return
        rows, (row, column), brush = list(self.rows), event.cell, self.brush
        if 0 <= row < len(rows) and 0 <= column < len(rows[0]):
            self.cursor = event.cell
            if brush == START:
                under = self.tools()[0] if self.tools()[0] in (ROAD, LINE) else FLOOR
                rows = [line.replace(START, under) for line in rows]
            rows[row] = rows[row][:column] + brush + rows[row][column + 1 :]
            self.use(rows, "drawing", merge=event.phase == "drag")

    @handler
    def key(self, event: Event) -> None:
        self.cursor = after_key(self.cursor, event.value, (len(self.rows), len(self.rows[0])))
        if event.value not in ARROWS or event.shift:
            self.touch(Event(cell=self.cursor, phase="down"))
        letter = self.rows[self.cursor[0]][self.cursor[1]]
        self.spoken = f"{where(self.cursor).capitalize()}: {'floor' if letter == FLOOR else NAMES[letter].lower()}."

    @handler
    def reshape(self, event: Event) -> None:
        rows = self.rows
        shapes = {
            "wider": [line + FLOOR for line in rows],
            "taller": [*rows, FLOOR * len(rows[0])],
            "empty": [FLOOR * len(line) for line in rows],
        }
        self.use(shapes[event.value], "drawing")

    @handler
    def usual(self) -> None:
        self.screen.before("the usual arena")
        self.screen.redraw(None)

    @handler
    def typed(self, event: Event) -> None:
        self.use([event.value], "typing")

    def board(self, picture: ArenaPicture) -> Markup:
        """The arena with its squares marked or, if it is unfinished, a sketch of it."""
        rows, shapes = self.rows, list[Shape]()
        if self.screen.draft:
            picture, shapes = sketch(rows)
        ground, (row, column) = picture.ground, self.cursor
        side = ground.square
        across = "".join(f"M0 {at * side:g}h{ground.width:g}" for at in range(1, len(rows)))
        down = "".join(f"M{at * side:g} 0v{ground.height:g}" for at in range(1, len(rows[0])))
        lines = tag("path", d=across + down, class_="rover-squares")
        cursor = tag("rect", x=column * side, y=row * side, width=side, height=side, class_="rover-cursor")
        label = "The arena. Arrow keys pick a square. Press Space to draw."
        events = picking("rover-squares", label, "draw.touch", "draw.key")
        return arena_board("rover-board", picture, tag("g", as_svg(shapes), lines, cursor), **events)

    def view(self) -> Child:
        ring = self.screen.world.challenge.aim == "lap"
        typing = tag(
            "textarea", "\n".join(self.rows), id="rover-text", rows=6, data_change="draw.typed", spellcheck="false"
        )
        sizes = {"wider": "Wider", "taller": "Taller", "empty": "Empty it"}
        return (
            choices("Draw with", "draw.pick", {letter: NAMES[letter] for letter in self.tools()}, self.brush),
            tag("p", "Draw a ring, one square wide. " * ring, "Drag on the arena, or use the arrow keys and Space."),
            tag(
                "div",
                [button(label, "draw.reshape", data_value=size) for size, label in sizes.items()],
                button("The usual one", "draw.usual"),
                class_="row",
            ),
            fold("Type it", tag("label", KEY, **{"for": "rover-text"}), typing, id="rover-typing"),
            tag("p", self.spoken, aria_live="polite", class_="visually-hidden"),
        )


def sketch(rows: tuple[str, ...]) -> tuple[ArenaPicture, list[Shape]]:
    """An unfinished drawing, with square bends and loose ends."""
    letters = {(row, column): letter for row, line in enumerate(rows) for column, letter in enumerate(line)}

    def middle(cell: Cell) -> tuple[float, float]:
        return (cell[1] + 0.5) * SQUARE, (cell[0] + 0.5) * SQUARE

    def of(wanted: str) -> list[Cell]:
        return [cell for cell, letter in letters.items() if letter in wanted]

    road = bool(of(ROAD))
    track = set(of(ROAD + POST + START) if road else of(LINE + START) if of(LINE) else ())
    parts = [(*middle(cell), *middle(near)) for cell in sorted(track) for near in (cell, *neighbours(cell, track))]
    inks = [("wall-edge", 36), ("floor", 32)] if road else [("ink", 5)]
    width, height = len(rows[0]) * SQUARE, len(rows) * SQUARE
    shapes = [Shape("polygon", (0, 0, width, 0, width, height, 0, height), "heat-2")] * road
    shapes += [Shape("line", ends, colour, thick) for colour, thick in inks for ends in parts]
    shapes += [Shape("oval", (*middle(cell), 7, 7), "#f48f38") for cell in of(POST)]
    lamps, start = tuple((*middle(cell), POOL) for cell in of(LAMP)), next(map(middle, of(START)), None)
    ground = Ground(width, height, SQUARE, tuple(of(WALL)), lamps=lamps, start=start)
    return ArenaPicture(ground), shapes


def problem_with(error: MazepupError) -> str:
    """What to tell a pupil who is drawing."""
    return str(error).replace("Put an L in the arena", "Draw one").replace(" of road (=) or of line (-)", "")
