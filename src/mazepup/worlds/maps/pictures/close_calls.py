"""Check the thin walls that were hard to measure against the shape of the rest of the maze."""

import math
from collections.abc import Collection, Mapping

from mazepup.basics.scene import Cell
from mazepup.worlds.maps.pictures.slots import Levels, Measure, Slot, by_line
from mazepup.worlds.maps.pictures.squares import DoubtError, Squares, joined

MOST_CLOSE_CALLS = 20
SMUDGE = 110  # JPEG turns up to this much of a bright mark into ink. A black line one pixel wide is 255.


def hidden_wall(slot: Slot) -> DoubtError:
    return DoubtError(
        "Beside row {}, column {}, a wall is broken or partly hidden, so the way could be open or shut. "
        "Use a sharper picture of the maze, with nothing drawn over it.".format(*slot[0])
    )


def count_loops(squares: Squares, slots: int) -> int:
    """A piece of maze with no loops has one opening fewer than it has cells. Each extra opening makes a loop."""
    floor = squares.floor_cells()
    loops = slots - len(squares.fences) - len(floor)
    while floor:
        floor -= joined(next(iter(floor)), floor, squares.fences)
        loops += 1
    return loops


def has_way_round(squares: Squares, slot: Slot) -> bool:
    return slot[1] in squares._replace(fences=squares.fences | {slot}).reached(slot[0])


def sort_smudges(
    inner: Mapping[Slot, Measure], levels: Levels, marks: Collection[Cell]
) -> tuple[list[Slot], list[tuple[float, float, Slot]]]:
    """List the slots beside marks that are only smudged, then those that could be walls too.

    A mark has a way out, so its emptiest side shows how much it smudges. Each doubtful slot comes with how much of a
    wall it holds, and how much after that smudge is taken away.
    """
    smudges: dict[Cell, float] = {}
    for slot, measure in inner.items():
        for cell in filter(marks.__contains__, slot):
            smudges[cell] = min(smudges.get(cell, math.inf), max(0, levels.part(measure)))
    clear, doubtful = [], []
    for slot, measure in inner.items():
        if measure.is_rough:
            near = [smudges[cell] for cell in slot if cell in smudges]
            part, could_be_smudge = levels.part(measure), measure.usual < levels.opening + SMUDGE
            touches = measure.most > measure.usual + 0.5 * levels.wall or len(near) == 2
            beyond_smudge = part - max(near)
            if part < 0.3 or (part < 0.7 and beyond_smudge < 0.3 and could_be_smudge):
                clear.append(slot)
            elif touches and (part < 0.7 or (could_be_smudge and (part < 0.95 or max(near) > 0.1))):
                doubtful.append((part, beyond_smudge, slot))
            elif part < 0.5:
                doubtful.append((part, beyond_smudge, slot))
    return clear, sorted(doubtful)


def settle_smudges(squares: Squares, inner: Mapping[Slot, Measure], levels: Levels, marks: Collection[Cell]) -> Squares:
    """Decide the slots that a mark has smudged, if the maze has no loops. Then there is one way to every cell, so a
    slot is open just when it is that way."""
    clear, doubtful = sort_smudges(inner, levels, marks)
    squares = squares._replace(fences=squares.fences.difference(clear).union(slot for *_, slot in doubtful))
    if not doubtful:
        return squares
    if len(doubtful) > MOST_CLOSE_CALLS or count_loops(squares, len(inner)):
        raise hidden_wall(doubtful[0][-1])
    for index, (part, beyond_smudge, slot) in enumerate(doubtful):
        if not has_way_round(squares, slot):
            opened = squares._replace(fences=squares.fences - {slot})
            rivals = [other for rival_part, _, other in doubtful[index + 1 :] if rival_part < part + 0.3]
            if part > 0.9 or any(has_way_round(opened, other) > has_way_round(squares, other) for other in rivals):
                raise hidden_wall(slot)
            squares = opened
        elif beyond_smudge < 0.5 or part < 0.95:
            raise hidden_wall(slot)
    note = "A mark smudges the walls beside it. They were read so that there is one way to every square."
    return squares._replace(notes=(*squares.notes, note))


def check_faint_walls(squares: Squares, inner: Mapping[Slot, Measure], levels: Levels) -> None:
    """Refuse a half-inked slot that shuts part of the maze off, or that makes nearly its only loop."""
    faint = [slot for slot, ink in inner.items() if 0.2 < levels.part(ink) < 0.7 and not ink.is_rough]
    few_loops = faint and count_loops(squares, len(inner)) <= 2
    for slot in faint[:: len(faint) // MOST_CLOSE_CALLS + 1]:
        if not has_way_round(squares, slot) if slot in squares.fences else few_loops and has_way_round(squares, slot):
            raise hidden_wall(slot)


def check_lines(squares: Squares, inner: Mapping[Slot, Measure]) -> None:
    """Refuse a maze with an empty line, if that makes all of its loops or is too long to be chance."""
    bare = [line for line in by_line(inner) if len(line) > 3 and squares.fences.isdisjoint(line)]
    openness = 1 - len(squares.fences) / len(inner)
    if not bare or openness > 0.8 or count_loops(squares, len(inner)) < 2:
        return
    shut = squares._replace(fences=squares.fences.union(*bare))
    if openness ** max(map(len, bare)) < 0.02 or not count_loops(shut, len(inner)):
        raise DoubtError(
            "A whole line of walls seems to be missing. That happens when a picture is made smaller. "
            "Use the picture at its full size."
        )
