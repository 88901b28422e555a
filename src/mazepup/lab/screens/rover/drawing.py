"""Drawing an arena or a track. The rover keeps its last sound arena until the drawing is one too."""

from mazepup.basics.errors import MazepupError
from mazepup.basics.markup import Child, Markup, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import Cell
from mazepup.basics.settings import check_word
from mazepup.lab.activity import Status
from mazepup.lab.screen import Component, Event, handler
from mazepup.lab.screens.rover.run import RoverRun
from mazepup.lab.screens.rover.session import tidied
from mazepup.lab.widgets.arena import arena_board
from mazepup.lab.widgets.board import ARROWS, after_key, picking
from mazepup.lab.widgets.controls import button, choices, fold
from mazepup.pictures.arena import ArenaPicture, Ground, as_svg
from mazepup.pictures.artwork import Shape
from mazepup.worlds.rover.arena import FLOOR, KEY, LAMP, LINE, POOL, POST, ROAD, SQUARE, START, WALL, read_rows
from mazepup.worlds.rover.loop import neighbours
from mazepup.worlds.rover.world import Rover

SQUARES = {
    ROAD: deferred("Road"),
    LINE: deferred("Line"),
    WALL: deferred("Wall"),
    POST: deferred("Post"),
    LAMP: deferred("Lamp"),
    START: deferred("Start"),
    FLOOR: deferred("Floor"),
}
TOOLS = SQUARES | {FLOOR: deferred("Rub out")}
SHAPES = {"wider": deferred("Wider"), "taller": deferred("Taller"), "empty": deferred("Empty it")}


class Drawing(Component):
    """Held as `screen.draw`."""

    def __init__(self, run: RoverRun) -> None:
        self.run, self.session, self.tool = run, run.session, ""
        self.picked: Cell = (0, 0)
        self.uses_keys = False

    @property
    def rows(self) -> tuple[str, ...]:
        return read_rows(self.session.sketch or self.session.rover.arena)

    @property
    def cursor(self) -> Cell:
        """The square that was picked, or the nearest one if the arena has shrunk."""
        rows = self.rows
        return min(self.picked[0], len(rows) - 1), min(self.picked[1], len(rows[0]) - 1)

    def tools(self) -> list[str]:
        rover, letters = self.session.rover, "".join(self.rows)
        if rover.challenge.aim != "lap":
            return [WALL, POST, *[LAMP] * (rover.challenge.aim != "distance"), START, FLOOR]
        is_line = ROAD not in letters and (LINE in letters or rover.arenas[0].has_line)
        return [LINE, START, FLOOR] if is_line else [ROAD, POST, START, FLOOR]

    @property
    def brush(self) -> str:
        return self.tool if self.tool in self.tools() else self.tools()[0]

    def use(self, text: str, what: str, run: object = None) -> None:
        """Drawing what is there already changes nothing, so the car does not lose its other tracks by it."""
        session = self.session
        if read_rows(text) != self.rows:
            session.redraw(what, tidied(text), run)
        elif session.name in session.typed:
            session.redraw(what, session.sketch or session.own_arena, run)
        self.run.changed()

    @handler
    def pick(self, event: Event) -> None:
        self.tool = check_word(phrase("tool"), event.value, list(TOOLS))

    @handler
    def touch(self, event: Event) -> None:
        if event.phase != "drag":
            self.session.end_run()
        if event.cell is None or event.phase == "up":
            return
        rows, (row, column), brush = list(self.rows), event.cell, self.brush
        if 0 <= row < len(rows) and 0 <= column < len(rows[0]):
            self.picked = event.cell
            if brush == START:
                under = self.tools()[0] if self.tools()[0] in (ROAD, LINE) else FLOOR
                rows = [line.replace(START, under) for line in rows]
            rows[row] = rows[row][:column] + brush + rows[row][column + 1 :]
            self.use("\n".join(rows), deferred("Undo the drawing"), run="stroke")

    @handler
    def key(self, event: Event) -> None:
        self.picked, self.uses_keys = after_key(self.cursor, event.value, (len(self.rows), len(self.rows[0]))), True
        if event.value not in ARROWS or event.shift:
            self.touch(Event(cell=self.picked, phase="down"))

    @handler
    def reshape(self, event: Event) -> None:
        rows = self.rows
        shapes = {
            "wider": [line + FLOOR for line in rows],
            "taller": [*rows, FLOOR * len(rows[0])],
            "empty": [FLOOR * len(line) for line in rows],
        }
        self.use(
            "\n".join(shapes[check_word(phrase("shape"), event.value, list(SHAPES))]), deferred("Undo the drawing")
        )

    @handler
    def usual(self) -> None:
        self.session.redraw(deferred("Undo the usual arena"), None)
        self.run.changed()

    @handler
    def typed(self, event: Event) -> None:
        try:
            self.use(event.value, deferred("Undo the typing"))
        except MazepupError:
            self.session.note_typing(event.value)
            raise

    def problem(self) -> str:
        """Why the sketch cannot be used."""
        session, aim, letters = self.session, self.session.rover.challenge.aim, set(self.session.sketch)
        if aim == "lap" and not letters & {ROAD, LINE}:
            return phrase("This challenge needs a track. Draw a ring, one square wide.")
        if aim in ("lamp", "dark") and LAMP not in letters:
            return phrase("This challenge needs a lamp. Draw one.")
        try:
            Rover(session.name, arena=session.sketch)
        except MazepupError as error:
            return str(error)
        return phrase("Draw on any square to use this arena.")

    def status(self) -> Status:
        session = self.session
        if session.sketch:
            return Status(phrase("The arena is not ready yet."), self.problem(), trouble=True)
        if session.own_arena:
            if session.agent.steps:
                return Status(phrase("The arena is ready."), phrase("The table is kept. Press Test to try it here."))
            return Status(phrase("The arena is ready."), phrase("Press Watch to see one try, or Train for many."))
        if len(session.rover.arenas) > 1:
            detail = phrase("If you change it, the car will train and be tested on your track.")
            return Status(phrase("This is one of the car's practice tracks."), detail)
        return Status(phrase("This is the usual arena."), phrase("Draw on it to change it."))

    def board(self) -> Markup:
        """The arena with its squares marked or, if it is unfinished, a sketch of it."""
        rows, rover = self.rows, self.session.rover
        if self.session.sketch:
            picture, shapes = sketched(rows)
        else:
            picture, shapes = ArenaPicture(rover.arenas[0].ground()), []
        ground, (row, column) = picture.ground, self.cursor
        side = ground.square
        across = "".join(f"M0 {at * side:g}h{ground.width:g}" for at in range(1, len(rows)))  # verbatim
        down = "".join(f"M{at * side:g} 0v{ground.height:g}" for at in range(1, len(rows[0])))  # verbatim
        lines = tag("path", d=across + down, class_="rover-squares")
        cursor = tag("rect", x=column * side, y=row * side, width=side, height=side, class_="rover-cursor")
        label = phrase("The arena. Arrow keys pick a square. Press Space to draw.")
        events = picking("rover-squares", label, "draw.touch", "draw.key")
        return arena_board("rover-board", picture, tag("g", as_svg(shapes), lines, cursor), **events)

    def view(self) -> Child:
        session, rows, (row, column) = self.session, self.rows, self.cursor
        text = session.typed.get(session.name, "\n".join(rows))
        typing = tag("textarea", text, id="rover-text", rows=6, data_change="draw.typed", spellcheck="false")
        ring = phrase("Draw a ring, one square wide.") if session.rover.challenge.aim == "lap" else None
        square = phrase(SQUARES[rows[row][column]])
        spoken = phrase("Row {row}, column {column}: {square}.", row=row, column=column, square=square)
        is_usual = not (session.own_arena or session.sketch or session.name in session.typed)
        return (
            choices(phrase("Draw with"), "draw.pick", {tool: phrase(TOOLS[tool]) for tool in self.tools()}, self.brush),
            tag("p", ring, " ", phrase("Drag on the arena, or use the arrow keys and Space.")),
            tag(
                "div",
                [button(phrase(label), "draw.reshape", data_value=shape) for shape, label in SHAPES.items()],
                button(phrase("The usual one"), "draw.usual", off=is_usual),
                class_="row",
            ),
            fold(phrase("Type it"), tag("label", phrase(KEY), **{"for": "rover-text"}), typing, id="rover-typing"),
            tag("p", spoken if self.uses_keys else None, aria_live="polite", class_="visually-hidden"),
        )


def sketched(rows: tuple[str, ...]) -> tuple[ArenaPicture, list[Shape]]:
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
