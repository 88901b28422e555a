"""The maze: a grid world in which everything can be changed."""

from collections.abc import Iterable, Mapping, MutableSet
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Self

from mazepup.basics.errors import BadValueError
from mazepup.basics.files import FileName
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import BRIGHT, DIRECTIONS, HAZARD, LIGHT, OPEN, TILE_NAMES, WALL, Cell, Fence, Scene, Thing
from mazepup.basics.settings import Setting, check_number, check_whole, check_word
from mazepup.basics.words import number, quoted
from mazepup.worlds.built_in import BuiltInWorld, check_cell
from mazepup.worlds.maps.layout import LONGEST_SIDE, MOST_SQUARES, Layout
from mazepup.worlds.maze.options import MovesSetting, announced, check_exits, check_moves, reading_options
from mazepup.worlds.maze.rules import MazeRules
from mazepup.worlds.maze.samples import CLASSIC, SAMPLES
from mazepup.worlds.maze.views import OwnedDict, Squares

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture

FOUR_MOVES = ("up", "down", "left", "right")
TILES = {name: tile for tile, name in TILE_NAMES.items()}
A_SQUARE = deferred("A square")
IS_AN_END = {
    ("start", WALL): deferred("{square} is the start, so it cannot be a wall. Move the start first."),
    ("start", HAZARD): deferred("{square} is the start, so it cannot be a hazard. Move the start first."),
    ("goal", WALL): deferred("{square} is the goal, so it cannot be a wall. Move the goal first."),
    ("goal", HAZARD): deferred("{square} is the goal, so it cannot be a hazard. Move the goal first."),
}
NO_STANDING = {
    "wall": deferred("{name} cannot be at {square}, because that square is a wall. Pick an open one."),
    "hazard": deferred("{name} cannot be at {square}, because that square is a hazard. Pick an open one."),
}


class Maze(BuiltInWorld):
    """A maze, typed as text (0 wall, 1 open, X start, Y goal, H hazard, - and = light) or in any format we read.

    >>> maze = Maze("X11\\n00Y")
    >>> maze.actions((0, 2))
    ['down', 'left']
    >>> maze[1, 1] = "open"
    >>> maze.shortest_route()
    3
    """

    FAMILY = "maze"
    PRESETS = SAMPLES
    OTHER_NAMES: ClassVar[Mapping[str, str]] = {
        "possibleactions": deferred("Type moves instead."),
        "penaltymoving": deferred("Type step_reward instead. A penalty is a reward below 0."),
        "steppenalty": deferred("Type step_reward instead. A penalty is a reward below 0."),
        "revisitpenalty": deferred("Type revisit_reward instead. A penalty is a reward below 0."),
        "agentreward": deferred("Type start_reward instead."),
        "isslippery": deferred("Type slip instead, like slip=0.2."),
        "goals": deferred("Type exits instead, like exits={(0, 9): 10, (3, 2): 1}."),
    } | dict.fromkeys(
        ("gamma", "explore", "learningrate", "steplimit", "seed"), deferred("That is a setting of the agent.")
    )

    goal_reward = Setting(1.0, deferred("The prize for reaching the goal, added to that step's reward."))
    step_reward = Setting(-0.05, deferred("What every step earns. Below 0, it is a cost."))
    hazard_reward = Setting[float](None, deferred("Added for entering a hazard, which ends the episode."), chosen=True)
    light_reward = Setting(0.02, deferred("Added for entering light (-). Below 0, the pup learns to avoid it."))
    bright_reward = Setting(0.04, deferred("Added for entering bright light (=)."))
    revisit_reward = Setting(0.0, deferred("Added for entering a square already visited in this episode."))
    start_reward = Setting(0.0, deferred("The total that each episode starts with."))
    give_up = Setting[float | None](None, deferred("The episode stops when its total falls this low."))
    slip = Setting(
        0.0, deferred("The chance that a move goes sideways: half to one side, half to the other."), low=0, high=1
    )
    moves = MovesSetting(
        list(FOUR_MOVES),
        deferred("The moves that the pup has."),
        kind="words",
        choices=list(DIRECTIONS),
        check=check_moves,
    )

    def __init__(
        self,
        text: Any = None,
        *,
        start: Cell | None = None,
        goal: Cell | None = None,
        exits: Mapping[Cell, float | None] | None = None,
        fences: Iterable[Fence] = (),
        wall: int | str | None = None,
        format: str | None = None,
        **settings: Any,
    ) -> None:
        layout = CLASSIC if text is None else text
        if not isinstance(layout, Layout):
            from mazepup.worlds import maps

            read = maps.read_text if isinstance(text, str) else maps.read_rows
            layout = announced(read(text, **reading_options(start, goal, exits, wall, format)))
        self._rows, self._notes, self._start = list(layout.rows), layout.notes, layout.start
        self._exits: dict[Cell, float | None] = dict.fromkeys(layout.goals)  # None stands for goal_reward.
        if layout.prizes:
            self.exits = self._exits | dict(layout.prizes)
        self._last_drawn = layout.start
        self._fences = layout.fences | {self._fence(fence) for fence in fences}
        places: dict[str, Any] = {"start": start, "goal": goal, "exits": exits}
        places = {name: place for name, place in places.items() if place is not None}
        self.change(**dict(layout.settings) | places | settings)

    @classmethod
    def open(cls, file: FileName, *, wall: int | str | None = None, format: str | None = None, **settings: Any) -> Self:
        """Read a maze from a file: text, a spreadsheet or a picture. It says how the file was read."""
        from mazepup.worlds.maps import read_map_file

        reading = reading_options(settings.get("start"), settings.get("goal"), settings.get("exits"), wall, format)
        return cls(announced(read_map_file(file, **reading)), **settings)

    @classmethod
    def random(
        cls,
        rows: int = 15,
        columns: int | None = None,
        *,
        seed: int | None = None,
        loops: float = 0,
        hazards: int = 0,
        **settings: Any,
    ) -> Self:
        """Make a maze that always has a route. `loops` is the share of inner walls to knock through."""
        from mazepup.worlds.maze.carving import carve

        rows = check_whole("rows", rows, 1, LONGEST_SIDE)
        columns = rows if columns is None else check_whole("columns", columns, 1, LONGEST_SIDE)
        if rows * columns > MOST_SQUARES:
            raise BadValueError(
                phrase(
                    "{rows} x {columns} is too big. A maze can have up to {most_squares:,} squares.",
                    rows=rows,
                    columns=columns,
                    most_squares=MOST_SQUARES,
                )
            )
        rng = Random(None if seed is None else check_whole("seed", seed, 0, 2**63))
        tiles = carve(rows, columns, check_number("loops", loops, 0, 1), check_whole("hazards", hazards), rng)
        return cls(Layout(tuple(tiles), (0, 0), ((rows - 1, columns - 1),)), **settings)

    # The squares.

    @property
    def last_drawn(self) -> Cell:
        """The latest square to be blocked. If an edit cuts the route, it is the first to suspect."""
        return self._last_drawn

    @property
    def size(self) -> tuple[int, int]:
        """(rows, columns)."""
        return len(self._rows), len(self._rows[0])

    @property
    def notes(self) -> tuple[str, ...]:
        """How the map was read, if it came in another format."""
        return self._notes

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < len(self._rows) and 0 <= cell[1] < len(self._rows[0])

    def __getitem__(self, cell: Cell) -> str:
        row, column = check_cell(A_SQUARE, cell, self.size)
        return TILE_NAMES[self._rows[row][column]]

    def __setitem__(self, cell: Cell, kind: str) -> None:
        """Make a square "wall", "open", "hazard", "light" or "bright light"."""
        row, column = cell = check_cell(A_SQUARE, cell, self.size)
        tile = str(kind) if str(kind) in TILE_NAMES else TILES[check_word(phrase("kind of square"), kind, list(TILES))]
        if tile in (WALL, HAZARD) and (cell == self._start or cell in self._exits):
            place = "start" if cell == self._start else "goal"
            raise BadValueError(phrase(IS_AN_END[place, tile], square=cell))
        self._rows[row] = self._rows[row][:column] + tile + self._rows[row][column + 1 :]
        self._last_drawn = cell
        self._changed()

    @property
    def walls(self) -> MutableSet[Cell]:
        """The walls, as a set that can be changed: `maze.walls.add((9, 6))`."""
        return Squares(self, "wall")

    @property
    def hazards(self) -> MutableSet[Cell]:
        """The hazards, as a set that can be changed."""
        return Squares(self, "hazard")

    @property
    def start(self) -> Cell:
        """Where each episode begins."""
        return self._start

    @start.setter
    def start(self, cell: Cell) -> None:
        self._start = self._standing_place(deferred("The start"), cell)
        self._changed()

    @property
    def goal(self) -> Cell:
        """Where the treat is; of several exits, the one that pays most. Setting it leaves just that one."""
        exits = self.exits
        return max(exits, key=exits.__getitem__)

    @goal.setter
    def goal(self, cell: Cell) -> None:
        self._exits = {self._standing_place(deferred("The goal"), cell): None}
        self._changed()

    @property
    def exits(self) -> dict[Cell, float]:
        """Each exit and its prize. An exit whose prize is set to None pays `goal_reward`."""
        before = {cell: self.goal_reward if prize is None else prize for cell, prize in self._exits.items()}

        def report(after: dict[Cell, float]) -> None:
            same = {cell: self._exits[cell] for cell in self._exits if after.get(cell) == before.get(cell)}
            self.exits = {cell: same.get(cell, prize) for cell, prize in after.items()}

        exits: dict[Cell, float] = OwnedDict(before, report)
        return exits

    @exits.setter
    def exits(self, exits: Mapping[Cell, float | None]) -> None:
        self._exits = {
            self._standing_place(deferred("An exit"), cell): None
            if prize is None
            else check_number(phrase("An exit's reward"), prize)
            for cell, prize in check_exits(exits).items()
        }
        self._changed()

    def _standing_place(self, name: str, cell: Cell) -> Cell:
        cell = check_cell(name, cell, self.size)
        if self[cell] in NO_STANDING:
            raise BadValueError(phrase(NO_STANDING[self[cell]], name=phrase(name), square=cell))
        return cell

    def _fence(self, fence: Fence) -> Fence:
        cells = sorted(check_cell(deferred("Each side of a fence"), cell, self.size) for cell in fence)
        if len(cells) != 2 or abs(cells[0][0] - cells[1][0]) + abs(cells[0][1] - cells[1][1]) != 1:
            raise BadValueError(
                phrase("A fence goes between two neighbours, like ((0, 0), (0, 1)), not {fence}.", fence=quoted(fence))
            )
        return cells[0], cells[1]

    # The rules.

    def rules(self) -> MazeRules:
        """Its rules as they stand."""
        rules: MazeRules | None = self._worked_out.get("rules")
        if rules is None:
            step = self.step_reward
            extras = {WALL: 0.0, OPEN: 0.0, LIGHT: self.light_reward, BRIGHT: self.bright_reward}
            tiles = {tile: step + extra for tile, extra in extras.items()}
            exits = {cell: step + prize for cell, prize in self.exits.items()}
            rules = MazeRules(self._rows, self._fences, self.moves, self.slip, tiles, exits)
            self._worked_out["rules"] = rules
            if any(HAZARD in row for row in self._rows):
                rules.tile_rewards[HAZARD] = step + self.hazard_reward
        return rules

    def _choose(self, name: str) -> float:
        return -max(1.0, (self.shortest_route() or 0) / 10)  # At -1, jumping in would pay on a long route.

    def actions(self, state: Cell) -> list[str]:
        """The moves that can be made from a square."""
        return self.rules().actions(state)

    def outcomes(self, state: Cell, action: str) -> list[tuple[float, Cell, float, bool]]:
        """What a move might lead to, as (probability, next square, reward, done)."""
        return self.rules().outcomes(state, action)

    def ending(self, state: Cell) -> str:
        """Why an episode ends on this square."""
        return "goal" if state in self._exits else "hazard" if self[state] == "hazard" else "dead end"

    def mishap(self, state: Cell, action: str, next_state: Cell) -> str:
        """Words for a step that did not go where it was aimed."""
        went = (next_state[0] - state[0], next_state[1] - state[1])
        way = next((move for move, step in DIRECTIONS.items() if step == went), None)
        if not self.slip or way == action:
            return ""
        return phrase("slipped {way}", way=way) if way else phrase("slipped into a wall")

    def shortest_route(self) -> int | None:
        """The fewest steps from the start to an exit, or None if the goal cannot be reached."""
        rules = self.rules()
        if "shortest" not in self._worked_out:
            self._worked_out["shortest"] = rules.shortest(self._start)
        steps: int | None = self._worked_out["shortest"]
        return steps

    @property
    def least_gamma(self) -> float:
        """Slipping near hazards calls for a longer view."""
        return 0.99 if self.slip and HAZARD in self.rules().tile_rewards else 0.9

    # How it looks, and how it is written down.

    def scene(self, state: Cell | None = None) -> Scene:
        """The maze with the pup on a square (the start, unless given)."""
        exits = self.exits
        label = len(exits) > 1 and len(set(exits.values())) > 1
        goals = (Thing("goal", cell, f"{'+' * (prize > 0)}{number(prize)}" * label) for cell, prize in exits.items())
        things = (Thing("start", self._start), *goals)
        return Scene(tuple(self._rows), things, self._start if state is None else state, self._fences, self.slip > 0)

    def picture(self) -> "Picture":
        from mazepup.pictures.grid import GridPicture

        return GridPicture(self.scene(), caption=" ".join(self._notes))

    @property
    def text(self) -> str:
        """The maze as it would be typed."""
        rows = [list(row) for row in self._rows]
        for (row, column), letter in [*((cell, "Y") for cell in self._exits), (self._start, "X")]:
            rows[row][column] = letter
        return "\n".join(map("".join, rows))

    def save(self, name: FileName) -> None:
        """Write a map that `Maze.open` opens as this maze (.txt or .csv), or a picture (.svg or .html)."""
        from mazepup.worlds.maze.saving import save_maze

        save_maze(self, name)

    def to_data(self) -> dict[str, Any]:
        exits = [[*cell, prize] for cell, prize in self._exits.items()]
        places = {"rows": list(self._rows), "start": self._start, "exits": exits, "fences": sorted(self._fences)}
        return places | super().to_data()

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        rows = tuple(data["rows"])
        if len({len(row) for row in rows}) != 1 or not set("".join(rows)) <= set(TILE_NAMES):
            raise BadValueError(phrase("The maze's rows are uneven, or hold unknown symbols."))
        if len(rows) * len(rows[0]) > MOST_SQUARES:
            raise BadValueError(phrase("A maze can have up to {most_squares:,} squares.", most_squares=MOST_SQUARES))
        exits = {(row, column): prize for row, column, prize in data["exits"]}
        maze = cls(Layout(rows, (0, 0), ()), start=tuple(data["start"]), exits=exits, fences=data["fences"])
        maze.change(**data["settings"])
        return maze

    def python(self, name: str, since: Self | None = None) -> list[str]:
        from mazepup.worlds.maze.program import maze_as_python

        return maze_as_python(self, name, since)
