"""Settle which colour of a picture is wall, and where its start and goal are."""

import math
from collections.abc import Sequence
from functools import cached_property

from mazepup.basics.errors import MapError
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.scene import OPEN, WALL, Cell
from mazepup.basics.words import listing, quoted, sentences, size_fields
from mazepup.worlds.maps.choices import COLOUR, Choices, UnclearMapError
from mazepup.worlds.maps.ends import BOTH, GAPS, GOAL_ONLY, START_ONLY
from mazepup.worlds.maps.layout import NOWHERE, Layout
from mazepup.worlds.maps.meaning import OFF_THE_BOARD, ON_A_WALL, describe_ends, named_ends
from mazepup.worlds.maps.pictures.colours import LABELS, as_code, brightness, name_of
from mazepup.worlds.maps.pictures.finding import Search, find_maze
from mazepup.worlds.maps.pictures.pixels import Pixels
from mazepup.worlds.maps.pictures.squares import Squares, narrow_share

LARGEST_SKETCH = 128  # Squares a side.
SHADES = {"0": "dark", "1": "light"}
SHADE_NAMES = {"dark": deferred("Dark"), "light": deferred("Light")}
AT_A_MARK = (("green", deferred("The green mark is the start.")), ("red", deferred("The red mark is the goal.")))
AT_A_GAP = deferred("The start is at a gap in the outer wall."), deferred("The goal is at a gap in the outer wall.")
SHOWS_NO = {
    START_ONLY: deferred("The picture shows no start."),
    GOAL_ONLY: deferred("The picture shows no goal."),
    BOTH: deferred("The picture shows no start and no goal."),
}


class MazePicture:
    """A picture of a maze. It is searched once, however many times it is read with other choices."""

    def __init__(self, pixels: Pixels) -> None:
        self.pixels = pixels

    @cached_property
    def readings(self) -> list[Squares]:
        """One for each colour that could be wall, the darkest first."""
        return sorted(find_maze(self.pixels), key=lambda found: brightness(found.wall))

    def read(self, choices: Choices) -> Layout:
        if choices.format not in (None, "picture"):
            raise MapError(phrase("This is a picture, so it cannot be read as {format}.", format=choices.format))
        has_ends = choices.start and choices.goals
        try:
            readings = self.readings
        except MapError:
            if not (has_ends and self.as_floor_plan):
                raise
            readings = self.as_floor_plan
        if choices.wall:
            return place_ends(with_wall(readings, choices.wall), choices)
        return place_ends(likeliest(readings, choices), choices)

    def colours(self) -> dict[str, str]:
        """Label the colours that the user may try as the wall, by their codes."""
        first = self.readings[0]
        found = [each.wall for each in self.readings] if len(self.readings) > 1 else [first.wall, first.floor]
        names = [name_of(colour) for colour in sorted(found, key=brightness)]
        if len(set(names)) < len(names):
            labels = [
                phrase("Lighter {colour}", colour=phrase(name))
                if index
                else phrase("Darker {colour}", colour=phrase(name))
                for index, name in enumerate(names)
            ]
        else:
            labels = [phrase(LABELS[name]) for name in names]
        return dict(zip(map(as_code, sorted(found, key=brightness)), labels, strict=True))

    @cached_property
    def as_floor_plan(self) -> list[Squares]:
        """Read a plan pixel by pixel, or block by block. A large drawing in lines is never read that way."""
        search = Search(self.pixels)
        even = sorted(search.even_blocks() if search.guesses else [], key=lambda found: brightness(found.wall))
        if not even or search.plainness < 0.99:
            return []
        rows = even[0].rows
        step = max(2, max(len(rows), len(rows[0])) // 30)
        is_solid = narrow_share([row[::step] for row in rows[::step]], WALL) < 0.3
        return even if is_solid or max(len(rows), len(rows[0])) <= LARGEST_SKETCH else []


def shade_of(found: Squares) -> str:
    return "dark" if brightness(found.wall) <= brightness(found.floor) else "light"


def with_wall(readings: Sequence[Squares], wall: str) -> Squares:
    """Pick the reading in which the user's colour is wall."""
    wall = SHADES.get(wall, wall)
    if not COLOUR.fullmatch(wall):
        raise MapError(
            phrase(
                'In a picture, the wall is "dark", "light" or a colour like "#ff8800". You gave {wall}.',
                wall=quoted(wall),
            )
        )
    if wall.startswith("#"):
        colour = tuple(bytes.fromhex(wall[1:]))
        nearest = min(readings, key=lambda found: math.dist(found.wall, colour))
        others = [nearest.floor, *nearest.marks.values()]
        if all(math.dist(nearest.wall, colour) < math.dist(other, colour) for other in others):
            return nearest
        wall = name_of(colour)
    elif fitting := [found for found in readings if shade_of(found) == wall]:
        return max(fitting, key=lambda found: found.ringed)
    if wall in SHADE_NAMES:
        problem = (
            phrase("The dark parts of this picture do not make the walls of a maze.")
            if wall == "dark"
            else phrase("The light parts of this picture do not make the walls of a maze.")
        )
    else:
        problem = phrase("The {colour} parts of this picture do not make the walls of a maze.", colour=phrase(wall))
    colours = listing((phrase(name_of(found.wall)) for found in readings), "or")
    raise MapError(sentences(problem, phrase("Its walls are {colours}.", colours=colours)))


def likeliest(readings: Sequence[Squares], choices: Choices) -> Squares:
    """Dark is wall, unless another colour makes the outer wall."""
    dark, *others = readings
    given = [cell for _, cell in named_ends(choices.start, choices.goals or ())]
    rivals = [found for found in others if found.ringed and all(map(found.is_open, given))]
    if not rivals or (len(given) > 1 and joins_ends(dark, choices)):
        return dark
    rival = max(rivals, key=lambda found: len(found.gaps))
    if dark.ringed and len(dark.gaps) == 2 and (len(rival.gaps) != 2 or joins_ends(dark, choices)):
        return dark
    if len(rival.gaps) == 2 and joins_ends(rival, choices):
        return dark if dark.ringed and dark.marks and joins_ends(dark, choices) else rival
    if dark.ringed and len(dark.rows) <= len(rival.rows):  # The other ring is only a margin.
        return dark
    if not dark.ringed and rival.is_joined() and narrow_share(rival.rows, OPEN) > 0.3:
        return rival
    if stands_in_cells(rival):
        return rival
    dark_joins, rival_joins = joins_ends(dark, choices), joins_ends(rival, choices)
    if dark_joins != rival_joins:
        return dark if dark_joins else rival
    start, goals, _ = find_ends(dark, choices)
    draft = Layout(dark.rows, start, goals, dark.fences, "picture")
    raise UnclearMapError(
        phrase("Which colour is wall in this picture? It could be either."), ("wall",), draft, ("dark", "light")
    )


def stands_in_cells(found: Squares) -> bool:
    """Most mazes have a cell at every odd row and column. Say whether this one does, with its marks in cells."""
    cells = "".join(row[1::2] for row in found.rows[1::2])
    in_cells = [row % 2 == column % 2 == 1 for row, column in found.marks]
    return len(cells) >= 9 and WALL not in cells and sum(in_cells) >= 2 and sum(in_cells) > len(in_cells) / 2


def joins_ends(found: Squares, choices: Choices) -> bool:
    """Say whether there is a route or, if the ends are not known, whether all of the floor is joined up."""
    start, goals, _ = find_ends(found, choices)
    if start != NOWHERE and goals:
        return found.is_open(start) and not found.reached(start).isdisjoint(goals)
    return found.is_joined()


def find_ends(found: Squares, choices: Choices) -> tuple[Cell, tuple[Cell, ...], list[str]]:
    """Take the user's start and goal, else a lone green and a lone red mark, else the two gaps."""
    ends, notes = [choices.start, choices.goals[0] if choices.goals else None], []
    names = {cell: name_of(colour) for cell, colour in found.marks.items()}
    for index, (colour, note) in enumerate(AT_A_MARK):
        marked = [cell for cell in names if names[cell] == colour]
        if len(marked) == 1 and not ends[index] and marked[0] not in ends:
            ends[index] = marked[0]
            notes.append(phrase(note))
    if len(found.gaps) == 2 and not any(ends):
        ends = list(found.gaps)
        notes.append(phrase(GAPS.both))
    elif len(found.gaps) == 2 and not all(ends):
        index = ends.index(None)
        spare = [gap for gap in found.gaps if gap not in ends]
        if len(spare) == 1 or not notes:
            ends[index] = spare[-index]
            notes.append(phrase(AT_A_GAP[index]))
    if spare_marks := len(set(names) - set(ends)):
        notes.append(
            plural(
                "Colour in {n} other square counts as floor.",
                "Colour in {n} other squares counts as floor.",
                spare_marks,
            )
        )
    return ends[0] or NOWHERE, choices.goals or tuple(filter(None, ends[1:])), notes


def place_ends(found: Squares, choices: Choices) -> Layout:
    """Make the layout, with an account of every assumption."""
    height, width = len(found.rows), len(found.rows[0])
    colour = name_of(found.wall)
    is_plain = colour in ("black", "white", "grey", name_of(found.floor))
    label = phrase(SHADE_NAMES[shade_of(found)] if is_plain else LABELS[colour])
    wall_note = (
        phrase("{colour} is wall, as you chose.", colour=label)
        if choices.wall
        else phrase("{colour} is wall.", colour=label)
    )
    for name, cell in named_ends(choices.start, choices.goals or ()):
        if not (0 <= cell[0] < height and 0 <= cell[1] < width):
            limits = phrase(
                "Count squares, not pixels: rows go from 0 to {last_row}, and columns from 0 to {last_column}.",
                last_row=height - 1,
                last_column=width - 1,
            )
            raise MapError(sentences(phrase(OFF_THE_BOARD[name], square=cell), limits))
        if not found.is_open(cell):
            raise MapError(sentences(phrase(ON_A_WALL[name], square=cell), wall_note))
    start, goals, assumed = find_ends(found, choices)
    notes = (
        phrase("Read as a picture: {rows} and {columns}.", **size_fields(height, width)),
        wall_note,
        *found.notes,
        *assumed,
    )
    layout = Layout(found.rows, start, goals, found.fences, "picture", notes)
    if missing := tuple(name for name, known in (("start", start != NOWHERE), ("goal", goals)) if not known):
        squares = phrase("Its squares go from (0, 0) to {corner}.", corner=(height - 1, width - 1))
        raise UnclearMapError(
            sentences(phrase(SHOWS_NO[missing]), what_would_show_ends(found), squares), missing, layout
        )
    return layout._replace(notes=(*notes, describe_ends(start, goals)))


def what_would_show_ends(found: Squares) -> str:
    """Say how a picture can show its ends, and why the gaps of this one do not."""
    if len(found.gaps) >= len(found.rows) + len(found.rows[0]):
        return phrase("A green mark and a red mark would show them, and so would two gaps, but it has no outer wall.")
    if not found.gaps:
        return phrase(
            "A green mark and a red mark would show them, and so would two gaps, but it has no gaps in its outer wall."
        )
    return plural(
        "A green mark and a red mark would show them, and so would two gaps, but it has {n} gap in its outer wall.",
        "A green mark and a red mark would show them, and so would two gaps, but it has {n} gaps in its outer wall.",
        len(found.gaps),
    )
