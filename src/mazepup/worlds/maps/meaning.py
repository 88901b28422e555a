"""Turn a grid of symbols into a layout, with an account of every assumption."""

from mazepup.basics.errors import MapError
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.scene import HAZARD, OPEN, WALL, Cell
from mazepup.basics.words import listing, sentences, size_fields
from mazepup.worlds.maps.choices import Choices, UnclearMapError
from mazepup.worlds.maps.ends import check_unknown_symbols, explain_missing, known_ends, missing, settle_ends
from mazepup.worlds.maps.grid import Ends, Grid, find_all
from mazepup.worlds.maps.key import UNKNOWN, Key, find_key, named
from mazepup.worlds.maps.layout import NOWHERE, Layout
from mazepup.worlds.maps.symbols import FORMATS, GOAL, START, spelt
from mazepup.worlds.maps.walls import by_ring, find_wall

ON_A_WALL = {
    "start": deferred("The start cannot be at {square}, because that square is a wall."),
    "goal": deferred("The goal cannot be at {square}, because that square is a wall."),
}
ON_A_HAZARD = {
    "start": deferred("The start cannot be at {square}, because that square is a hazard."),
    "goal": deferred("The goal cannot be at {square}, because that square is a hazard."),
}
OFF_THE_BOARD = {
    "start": deferred("The start cannot be at {square}, because that is off the board."),
    "goal": deferred("The goal cannot be at {square}, because that is off the board."),
}
COMES_FIRST = {
    "row": deferred("The row comes first, because the other order does not fit the map."),
    "column": deferred("The column comes first, because the other order does not fit the map."),
}


def interpret(grid: Grid, choices: Choices) -> Layout:
    """Give each symbol its meaning, then place the start and the goals. A question comes with a draft."""
    for name, cell in named_ends(choices.start, choices.goals or ()):
        check_on_board(grid, name, cell)
    key = find_key(grid, choices)
    if grid.ends and (grid.ends.start or grid.ends.goals):
        return with_listed_ends(grid, grid.ends, key, choices)
    try:
        if key.walls:
            check_ends_first(grid, key, choices)
            key = find_wall(grid, key, choices)
        return make_layout(grid, key, choices)
    except UnclearMapError as question:
        add_draft(question, grid, key, choices)
        raise


def check_ends_first(grid: Grid, key: Key, choices: Choices) -> None:
    """Ask for the ends before the wall, because they may settle it. The shape may imply them, where there is one."""
    rows = key.translate(grid.rows) if set(key.meanings.values()) - {WALL, OPEN} else []
    if rows:
        check_unknown_symbols(grid, key, rows, choices)
    needs = missing(*known_ends(grid, rows, choices))
    marked = any(START in row or GOAL in row for row in rows)
    if needs and not key.note and (marked or grid.ends or grid.format != "digits"):
        if not (ringed := by_ring(grid, key, choices)):
            raise UnclearMapError(explain_missing(grid, needs), needs)
        settle_ends(grid, ringed.rows, choices)


def make_layout(grid: Grid, key: Key, choices: Choices) -> Layout:
    """Place the ends on a map whose walls are settled."""
    rows = key.translate(grid.rows)
    check_unknown_symbols(grid, key, rows, choices)
    check_standing(rows, key, choices.start, choices.goals or ())
    start, goals, assumed = settle_ends(grid, rows, choices)
    check_standing(rows, key, start, goals)
    rows = without_marks(rows)
    for row, column in (start, *goals):
        if rows[row][column] != OPEN:
            rows[row] = rows[row][:column] + OPEN + rows[row][column + 1 :]

    if grid.format == "mazepup" and key.meanings[WALL] == WALL and not grid.notes and not grid.skipped:
        return Layout(tuple(rows), start, goals, grid.fences)
    has_other_symbols = grid.format == "digits" and not {"0", "1"} <= set(key.symbols(WALL) + key.symbols(OPEN))
    title = phrase("a grid") if has_other_symbols else phrase(FORMATS[grid.format].title)
    reading = phrase(grid.read_as, format=title, entry=grid.entry, **size_fields(len(rows), len(rows[0])))
    notes = [reading, key.note, *grid.skipped, *grid.notes]
    notes += [*describe_symbols(grid, key, rows), *assumed, describe_ends(start, goals)]
    return Layout(tuple(rows), start, goals, grid.fences, grid.format, tuple(notes))


def check_standing(rows: list[str], key: Key, start: Cell | None, goals: tuple[Cell, ...]) -> None:
    """Refuse an end that is on a wall or a hazard."""
    for name, (row, column) in named_ends(start, goals):
        if rows[row][column] == WALL:
            raise MapError(sentences(phrase(ON_A_WALL[name], square=(row, column)), key.note))
        if rows[row][column] == HAZARD:
            raise MapError(phrase(ON_A_HAZARD[name], square=(row, column)))


def without_marks(rows: list[str]) -> list[str]:
    """Leave floor where the ends were marked."""
    return [row.replace(START, OPEN).replace(GOAL, OPEN).replace(UNKNOWN, OPEN) for row in rows]


def add_draft(question: UnclearMapError, grid: Grid, key: Key, choices: Choices) -> None:
    """Give a question what is known of the map. If the wall is in doubt as well as an end, it asks for both."""
    if key.walls and not key.note and "wall" not in question.needs:
        if ringed := by_ring(grid, key, choices):
            key = ringed.key
        elif set(key.walls) <= set().union(*grid.rows):
            question.needs = ("wall", *question.needs)
            first, second = map(named, key.walls)
            doubt = phrase("It is also unclear whether {first} or {second} is wall.", first=first, second=second)
            question.problem = sentences(question.problem, doubt)
    question.walls = tuple(map(spelt, key.walls or (*key.symbols(WALL)[:1], *key.symbols(OPEN)[:1])))
    rows = key.translate(grid.rows)
    starts = [choices.start] if choices.start else find_all(rows, START)
    goals = () if "goal" in question.needs else choices.goals or tuple(find_all(rows, GOAL))
    start = starts[0] if len(starts) == 1 else NOWHERE
    question.draft = Layout(tuple(without_marks(rows)), start, goals, grid.fences, grid.format)


def with_listed_ends(grid: Grid, ends: Ends, key: Key, choices: Choices) -> Layout:
    """Use the ends that are listed beside the squares, in place of any that are neither given nor marked."""
    start = None if choices.start or held(grid, key, START) else ends.start
    goals = () if choices.goals or held(grid, key, GOAL) else ends.goals
    plain = grid._replace(ends=None)
    if not start and not goals:
        return interpret(plain, choices)

    turned = (start and (start[1], start[0])), tuple((column, row) for row, column in goals)
    orders = {"row": (start, goals)} | ({} if ends.row_first or turned == (start, goals) else {"column": turned})
    fitting: list[Layout | UnclearMapError] = []
    for order, (start, goals) in orders.items():
        why = [phrase(COMES_FIRST[order])] * (len(orders) - 1)
        filled = choices._replace(start=choices.start or start, goals=choices.goals or goals or None)
        try:
            fitting.append(interpret(plain._replace(notes=(*grid.notes, ends.source, *why)), filled))
        except UnclearMapError as question:
            fitting.append(question)
        except MapError:
            continue  # An end is on a wall or off the board. Any other fault is met again below.
    if len(fitting) != 1:
        doubt = (
            phrase("The row or the column could come first.")
            if fitting
            else phrase("That does not fit the open squares.")
        )
        return interpret(grid._replace(ends=Ends(sentences(ends.source, doubt))), choices)
    if isinstance(fitting[0], UnclearMapError):
        raise fitting[0]
    return fitting[0]


def held(grid: Grid, key: Key, meaning: str) -> list[str]:
    """List the symbols in a map that have a meaning."""
    return [symbol for symbol in key.symbols(meaning) if any(symbol in row for row in grid.rows)]


def named_ends(start: Cell | None, goals: tuple[Cell, ...]) -> list[tuple[str, Cell]]:
    """Pair each end with its key: "start" or "goal"."""
    return ([("start", start)] if start else []) + [("goal", goal) for goal in goals]


def check_on_board(grid: Grid, name: str, cell: Cell) -> None:
    """Refuse a square that is outside the map."""
    height, width = len(grid.rows), len(grid.rows[0])
    if not (0 <= cell[0] < height and 0 <= cell[1] < width):
        limits = phrase(
            "Rows go from 0 to {last_row}, and columns from 0 to {last_column}.",
            last_row=height - 1,
            last_column=width - 1,
        )
        raise MapError(sentences(phrase(OFF_THE_BOARD[name], square=cell), limits))


def describe_symbols(grid: Grid, key: Key, rows: list[str]) -> list[str]:
    """Explain the symbols that are neither wall nor the usual marks."""
    notes = []
    if any(HAZARD in row for row in rows):
        notes.append(
            phrase("{symbol} is a hazard, which ends the episode.", symbol=named(held(grid, key, HAZARD)[0].upper()))
        )
    if grid.format == "pacman" and any(symbol in row.upper() for row in grid.rows for symbol in "GO"):
        notes.append(phrase("Ghosts and capsules count as floor."))
    marks = [symbol.upper() for symbol in key.symbols(START)[:1] + key.symbols(GOAL)[:1]]
    if FORMATS[grid.format].is_loose and len(marks) == 2 and marks != ["S", "G"]:
        notes.append(
            phrase("{start} marks the start and {goal} marks the goal.", start=named(marks[0]), goal=named(marks[1]))
        )
    return notes


def describe_ends(start: Cell, goals: tuple[Cell, ...]) -> str:
    """Say where the start and the goals are."""
    places = listing([*goals[:4], phrase("{amount:,} more", amount=len(goals) - 4)] if len(goals) > 5 else goals)
    return plural(
        "The start is {start} and the goal is {goals}, as (row, column).",
        "The start is {start} and the goals are {goals}, as (row, column).",
        len(goals),
        start=start,
        goals=places,
    )
