"""Find the start and the goals of a map: the user's, else those that are marked, else those that its shape implies."""

import re
from collections.abc import Sequence
from itertools import chain, islice
from typing import NamedTuple

from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.scene import OPEN, WALL, Cell
from mazepup.basics.words import listing, sentences
from mazepup.worlds.maps.choices import Choices, UnclearMapError
from mazepup.worlds.maps.grid import Grid, find_all, unknown_symbol
from mazepup.worlds.maps.key import UNKNOWN, Key, named
from mazepup.worlds.maps.symbols import FORMATS, GOAL, START

WIDEST_GAP = 4  # In squares, in a drawing. Its first square can be the start, and all of them can be goals.
START_ONLY, GOAL_ONLY, BOTH = ("start",), ("goal",), ("start", "goal")  # What `missing` can give.
MAY_MARK = {
    START_ONLY: deferred("The map has {symbols}, which may mark the start."),
    GOAL_ONLY: deferred("The map has {symbols}, which may mark the goal."),
    BOTH: deferred("The map has {symbols}, which may mark the start or the goal."),
}
HAS_NO = {
    START_ONLY: deferred("The map has no start."),
    GOAL_ONLY: deferred("The map has no goal."),
    BOTH: deferred("The map has no start and no goal."),
}
HOW_MARKED = {
    START_ONLY: deferred("In {format}, {start} marks the start."),
    GOAL_ONLY: deferred("In {format}, {goal} marks the goal."),
    BOTH: deferred("In {format}, {start} marks the start and {goal} marks the goal."),
}


class Assumed(NamedTuple):
    """The note for ends that the shape of a map implies: if the user gave neither, and if they gave one."""

    both: str
    one: str


GAPS = Assumed(
    deferred("No start or goal is marked, so they are the two gaps in the outer wall."),
    deferred("No start or goal is marked, so the two gaps in the outer wall stand in for any that you did not give."),
)
INNER_CORNERS = Assumed(
    deferred("No start or goal is marked, so they are the top-left and bottom-right corners inside the outer wall."),
    deferred(
        "No start or goal is marked, so the top-left and bottom-right corners inside the outer wall "
        "stand in for any that you did not give."
    ),
)
CORNERS = Assumed(
    deferred("No start or goal is marked, so they are the top-left and bottom-right corners."),
    deferred(
        "No start or goal is marked, so the top-left and bottom-right corners stand in for any that you did not give."
    ),
)


def gaps(rows: Sequence[str], wall: str = WALL) -> list[Cell]:
    """List the squares round the edge that are not wall, in reading order."""
    bottom, right = len(rows) - 1, len(rows[0]) - 1
    return [
        (row, column)
        for row, text in enumerate(rows)
        for column in (range(right + 1) if row in (0, bottom) else sorted({0, right}))
        if text[column] != wall
    ]


def are_apart(one: Cell, other: Cell) -> bool:
    """Whether two squares are more than a step from each other. Two gaps side by side are one wide gap."""
    return abs(one[0] - other[0]) + abs(one[1] - other[1]) > 1


def assume_ends(rows: Sequence[str]) -> tuple[Cell, Cell, Assumed]:
    """Choose a start and a goal for a grid of numbers that marks neither, and say how."""
    bottom, right = len(rows) - 1, len(rows[0]) - 1
    openings = gaps(rows)
    if len(openings) == 2 and min(bottom, right) > 1 and are_apart(*openings):
        return openings[0], openings[1], GAPS
    if not openings and min(bottom, right) > 1 and max(bottom, right) > 2:
        return (1, 1), (bottom - 1, right - 1), INNER_CORNERS
    return (0, 0), (bottom, right), CORNERS


def known_ends(grid: Grid, rows: Sequence[str], choices: Choices) -> tuple[list[Cell], list[Cell]]:
    """List the starts and the goals that the user gave, or else that are marked."""
    starts = [choices.start] if choices.start else find_all(rows, START)
    goals = list(choices.goals or find_all(rows, GOAL))
    if len(starts) > 1:
        places = {"first": grid.place(starts[0]), "second": grid.place(starts[1])}
        if len(starts) == 2:
            problem = phrase("The map has two starts, and it needs just one.")
        else:
            problem = plural(
                "The map has {n} start, and it needs just one.",
                "The map has {n} starts, and it needs just one.",
                len(starts),
            )
        raise UnclearMapError(
            sentences(problem, phrase("There is one at {first} and at {second}.", **places)), START_ONLY
        )
    if grid.format == "pacman" and len(goals) > 1 and not choices.goals:
        problem = plural("This Pac-Man layout has {n} dot.", "This Pac-Man layout has {n} dots.", len(goals))
        raise UnclearMapError(sentences(problem, phrase("Only a lone dot is a goal.")), GOAL_ONLY)
    return starts, goals


def missing(starts: Sequence[Cell], goals: Sequence[Cell]) -> tuple[str, ...]:
    """Name the ends that are not known."""
    return tuple(name for name, found in (("start", starts), ("goal", goals)) if not found)


def check_unknown_symbols(grid: Grid, key: Key, rows: Sequence[str], choices: Choices) -> None:
    """Refuse a symbol that has no meaning. If it may be the mark of a missing end, ask instead."""
    if not key.symbols(UNKNOWN):
        return
    given = {choices.start, *(choices.goals or ())}
    everywhere = (
        (row, found.start()) for row, text in enumerate(rows) for found in re.finditer(re.escape(UNKNOWN), text)
    )
    cells = list(islice((cell for cell in everywhere if cell not in given), 3))
    if not cells:
        return
    found = [grid.rows[row][column] for row, column in cells]
    needs = missing(*known_ends(grid, rows, choices))
    if len(set(found)) == len(cells) <= len(needs):
        places = listing(
            phrase("{symbol} at {place}", symbol=named(symbol), place=grid.place(cell))
            for symbol, cell in zip(found, cells, strict=True)
        )
        squares = phrase("As (row, column), that is {squares}.", squares=listing(cells)) if grid.line_numbers else ""
        raise UnclearMapError(sentences(phrase(MAY_MARK[needs], symbols=places), squares), needs)
    raise unknown_symbol(found[0], grid.place(cells[0]), what_to_type(grid, key))


def what_to_type(grid: Grid, key: Key) -> str:
    """Say which symbols would do in place of an unknown one."""
    if key.walls:
        return phrase(
            "The walls and floor are {symbols}, so change it to one of those.", symbols=listing(map(named, key.walls))
        )
    walls, floor = key.symbols(WALL), named((key.symbols(OPEN) or [" " if grid.doors is not None else "."])[0])
    if walls:
        change = phrase("Change it to {wall} for wall or {floor} for floor.", wall=named(walls[0]), floor=floor)
    else:
        change = phrase("Change it to {floor} for floor.", floor=floor)
    return sentences(change, phrase("'S' marks the start, 'G' a goal and 'H' a hazard."))


def settle_ends(grid: Grid, rows: list[str], choices: Choices) -> tuple[Cell, tuple[Cell, ...], list[str]]:
    """Give the start, the goals, and a note of any that were assumed."""
    starts, goals = known_ends(grid, rows, choices)
    notes: list[str] = []
    if missing(starts, goals) and not grid.ends:
        starts, goals, notes = implied_ends(grid, rows, starts, goals)
    if needs := missing(starts, goals):
        raise UnclearMapError(explain_missing(grid, needs), needs)
    return starts[0], tuple(goals), notes


def implied_ends(
    grid: Grid, rows: list[str], starts: list[Cell], goals: list[Cell]
) -> tuple[list[Cell], list[Cell], list[str]]:
    """Fill in the missing ends from the gaps in the outer wall or, in a grid of numbers, from its corners."""
    known = starts + goals
    doors = find_doors(grid, rows)
    free = [door for door in doors if not set(door) & set(known)]
    if known and len(free) == 1 and all(are_apart(cell, end) for cell in free[0] for end in known):
        note = (
            phrase("No goal is marked, so it is the gap in the outer wall.")
            if starts
            else phrase("No start is marked, so it is the gap in the outer wall.")
        )
        return starts or free[0][:1], goals or free[0], [note]
    if any(START in row or GOAL in row for row in rows):
        return starts, goals, []
    if len(doors) == 2:
        first, last, reason = doors[0][:1], doors[1], GAPS
    elif grid.format == "digits":
        near, far, reason = assume_ends(rows)
        first, last = ([] if rows[row][column] == WALL else [(row, column)] for row, column in (near, far))
    else:
        return starts, goals, []
    return starts or first, goals or last, [phrase(reason.one if known else reason.both)]


def find_doors(grid: Grid, rows: list[str]) -> list[list[Cell]]:
    """List the squares of each gap in the outer wall, if the gaps can stand for ends: there are one or two."""
    if grid.doors is not None:
        return [[door] for door in grid.doors] if len(set(grid.doors)) == len(grid.doors) <= 2 else []
    if grid.format not in ("digits", "art") or min(len(rows), len(rows[0])) < 3:
        return []
    widest = min(WIDEST_GAP, min(len(rows), len(rows[0])) // 3) if grid.format == "art" else 1
    squares = gaps(rows)
    doors: list[list[Cell]] = []
    for square in squares if len(squares) <= 2 * widest else ():
        beside = [door for door in doors if not all(are_apart(square, cell) for cell in door)]
        doors = sorted([*(door for door in doors if door not in beside), sorted(chain([square], *beside))])
    return doors if len(doors) <= 2 and all(len(door) <= widest for door in doors) else []


def explain_missing(grid: Grid, needs: tuple[str, ...]) -> str:
    """Say which ends are missing, and how this format would show them."""
    format = FORMATS[grid.format]
    problem, title = phrase(HAS_NO[needs]), phrase(format.title)
    if grid.ends:
        return grid.ends.source
    if START not in format.symbols:
        return sentences(problem, phrase("In {format}, 'S' and 'G' are kinds of ground.", format=title))
    if grid.line_numbers:
        marks = phrase(HOW_MARKED[needs], format=title, start=format.names(START), goal=format.names(GOAL))
        problem = sentences(problem, marks)
    return sentences(problem, *grid.skipped)
