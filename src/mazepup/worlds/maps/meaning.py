"""Turn a grid of symbols into a layout, with an account of every assumption."""

from mazepup.basics.errors import MapError
from mazepup.basics.scene import HAZARD, OPEN, WALL, Cell
from mazepup.basics.words import count, listing
from mazepup.worlds.maps.choices import COLOUR, Choices, UnclearMapError
from mazepup.worlds.maps.digits import assume_ends, find_wall, gaps
from mazepup.worlds.maps.grid import Grid, find_all
from mazepup.worlds.maps.layout import NOWHERE, Layout
from mazepup.worlds.maps.symbols import FORMATS, GOAL, START


def interpret(grid: Grid, choices: Choices) -> Layout:
    """Give each symbol its meaning, then place the start and the goals."""
    format = FORMATS[grid.format]
    for name, cell in named_ends(choices.start, choices.goals or ()):
        check_on_board(grid, name, cell)
    wall = WALL
    try:
        wall, wall_note = settle_wall(grid, choices)
        rows = translate(grid, wall)
        start, goals, assumed = settle_ends(grid, rows, choices)
    except UnclearMapError as question:
        question.draft = draft_of(grid, wall, choices)
        raise

    rows = [row.replace(START, OPEN).replace(GOAL, OPEN) for row in rows]
    for name, (row, column) in named_ends(start, goals):
        tile = rows[row][column]
        if tile in (WALL, HAZARD):
            kind = f"a wall. {wall_note}" if tile == WALL else "a hazard."
            raise MapError(f"The {name} cannot be at {(row, column)}, because that square is {kind}")
        if tile != OPEN:
            rows[row] = rows[row][:column] + OPEN + rows[row][column + 1 :]

    if grid.format == "mazepup" and wall == WALL and not grid.notes:
        return Layout(tuple(rows), start, goals)
    size = f"{count(len(rows), 'row')} and {count(len(rows[0]), 'column')}"
    notes = [f"Read as {format.title}{grid.wrapping}: {size}.", wall_note, *grid.notes]
    if any(HAZARD in row for row in rows):
        notes.append("'H' is a hazard, which ends the episode.")
    if grid.format == "pacman" and any(symbol in row.upper() for row in grid.rows for symbol in "GO"):
        notes.append("Ghosts and capsules count as floor.")
    if choices.wall and "0" not in format.meanings():
        notes.append("This format has no digits, so your choice of wall digit made no difference.")
    notes += [*assumed, describe_ends(start, goals)]
    return Layout(tuple(rows), start, goals, grid.fences, grid.format, tuple(notes))


def translate(grid: Grid, wall: str) -> list[str]:
    """Put mazepup's own letters in place of a grid's symbols."""
    table = str.maketrans(FORMATS[grid.format].meanings(wall))
    return [row.translate(table) for row in grid.rows]


def draft_of(grid: Grid, wall: str, choices: Choices) -> Layout:
    """Give what is known of a map that is still in question."""
    rows = translate(grid, wall)
    starts = [choices.start] if choices.start else find_all(rows, START)
    goals = choices.goals or tuple(find_all(rows, GOAL))
    squares = tuple(row.replace(START, OPEN).replace(GOAL, OPEN) for row in rows)
    return Layout(squares, starts[0] if len(starts) == 1 else NOWHERE, goals, grid.fences, grid.format)


def named_ends(start: Cell | None, goals: tuple[Cell, ...]) -> list[tuple[str, Cell]]:
    """Pair each end with what a message calls it."""
    return ([("start", start)] if start else []) + [("goal", goal) for goal in goals]


def check_on_board(grid: Grid, name: str, cell: Cell) -> None:
    """Refuse a square that is outside the map."""
    height, width = len(grid.rows), len(grid.rows[0])
    if not (0 <= cell[0] < height and 0 <= cell[1] < width):
        raise MapError(
            f"The {name} cannot be at {cell}, because that is off the board. "
            f"Rows go from 0 to {height - 1}, and columns from 0 to {width - 1}."
        )


def settle_wall(grid: Grid, choices: Choices) -> tuple[str, str]:
    """Give the digit that is wall (0 where there are no digits), and a sentence about the walls."""
    format = FORMATS[grid.format]
    if grid.format == "picture":
        return ("1", "Light is wall, as you chose.") if choices.wall in ("1", "light") else (WALL, "Dark is wall.")
    if choices.wall and COLOUR.fullmatch(choices.wall):
        raise MapError(f"This map is written in symbols, so its walls cannot be {choices.wall!r}. Name a symbol.")
    if choices.wall not in (None, "0", "1"):
        raise MapError(f"The wall digit is 0 or 1. You gave {choices.wall!r}.")
    if grid.format == "micromouse":
        return WALL, "The walls lie between the squares, so one step is one cell."
    if "0" not in format.meanings():
        used = [repr(wall) for wall in format.symbols.get(WALL, "") if any(wall in row.upper() for row in grid.rows)]
        return WALL, f"{listing(used)} {'is' if len(used) == 1 else 'are'} wall." if used else "There are no walls."
    if choices.wall:
        return choices.wall, f"{choices.wall} is wall, as you chose."
    if grid.format == "mazepup":
        return WALL, "0 is wall."
    rows = [row.upper() for row in grid.rows]
    if any("S" in row or "G" in row for row in rows):  # Missing or doubled ends come before any question of walls.
        settle_ends(grid, [row.replace("S", START).replace("G", GOAL) for row in rows], choices)
    digit, rule = find_wall(rows, choices)
    return digit, f"{digit} is wall, because {rule}."


def settle_ends(grid: Grid, rows: list[str], choices: Choices) -> tuple[Cell, tuple[Cell, ...], list[str]]:
    """Find the start and goals: the user's, else those that are marked, else those that the format implies."""
    starts, goals = find_all(rows, START), find_all(rows, GOAL)
    notes = []
    if not starts and not goals and not (choices.start and choices.goals) and has_implied_ends(grid, rows):
        first, last, reason = assume_ends(rows, WALL)
        starts, goals = ([] if rows[row][column] == WALL else [(row, column)] for row, column in (first, last))
        notes.append(f"No start or goal is marked, so {reason} stand in for any that you did not give.")
        if not choices.start and not choices.goals:
            notes = [f"No start or goal is marked, so they are {reason}."]
    if grid.format == "pacman" and len(goals) > 1 and not choices.goals:
        raise UnclearMapError(f"This Pac-Man layout has {len(goals):,} dots. Only a lone dot is a goal.", ("goal",))
    starts = [choices.start] if choices.start else starts
    goals = list(choices.goals or goals)
    if len(starts) > 1:
        places = f"{grid.place(starts[0])} and at {grid.place(starts[1])}"
        amount = "two" if len(starts) == 2 else f"{len(starts):,}"
        raise MapError(f"The map has {amount} starts, and it needs just one. There is one at {places}.")
    if missing := tuple(name for name, found in (("start", starts), ("goal", goals)) if not found):
        raise UnclearMapError(explain_missing(grid, missing), missing)
    return starts[0], tuple(goals), notes


def has_implied_ends(grid: Grid, rows: list[str]) -> bool:
    """Say whether a map with no marks still shows where it starts and ends."""
    return grid.format == "digits" or (grid.format == "picture" and len(gaps(rows, WALL)) == 2)


def explain_missing(grid: Grid, missing: tuple[str, ...]) -> str:
    """Say which ends are missing, and how this format would show them."""
    format = FORMATS[grid.format]
    problem = f"The map has {listing(f'no {name}' for name in missing)}."
    if grid.format == "picture":
        return (
            f"{problem} A picture needs exactly two gaps in its outer wall, each one square wide, "
            f"and squares that are even blocks of pixels. This one has {len(grid.rows)} by {len(grid.rows[0])} squares."
        )
    if START not in format.symbols:
        return f"{problem} In {format.title}, 'S' and 'G' are kinds of ground."
    marks = (f"{format.names(START if name == 'start' else GOAL)} marks the {name}" for name in missing)
    skipped = [note for note in grid.notes if note.startswith("Skipped line")]
    return " ".join([f"{problem} In {format.title}, {listing(marks)}.", *skipped])


def describe_ends(start: Cell, goals: tuple[Cell, ...]) -> str:
    """Say where the start and the goals are."""
    places = listing([*goals[:4], f"{len(goals) - 4:,} more"] if len(goals) > 5 else goals)
    return f"The start is {start} and the {'goal is' if len(goals) == 1 else 'goals are'} {places}, as (row, column)."
