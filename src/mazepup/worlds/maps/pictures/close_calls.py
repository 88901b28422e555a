"""Check the thin walls that were hard to measure against the shape of the rest of the maze."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from mazepup.basics.messages import phrase
from mazepup.basics.scene import Cell
from mazepup.worlds.maps.pictures.slots import Levels, Measure, Slot, by_line
from mazepup.worlds.maps.pictures.squares import DoubtError, Squares, joined

MOST_CLOSE_CALLS = 20
SMUDGE = 110  # JPEG turns up to this much of a bright mark into ink. A black line one pixel wide is 255.


class Smudged(NamedTuple):
    """A slot beside a mark. Each number is ink, as a share of a wall."""

    part: float
    smudge: float  # On the mark's emptiest side.
    boldest: float  # On its fullest side.
    slot: Slot


def is_smeared(inner: Mapping[Slot, Measure]) -> bool:
    """In a picture that was never resized or saved as JPEG, every wall is just like the others."""
    return len({measure.usual for measure in inner.values() if not measure.is_rough}) > 3


def hidden_wall(slot: Slot) -> DoubtError:
    return DoubtError(
        phrase(
            "Beside row {row}, column {column}, a wall is broken or partly hidden, so the way could be open or shut. "
            "Use a sharper picture of the maze, with nothing drawn over it.",
            row=slot[0][0],
            column=slot[0][1],
        )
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
    inner: Mapping[Slot, Measure], levels: Levels, marks: Collection[Cell], pitch: float
) -> tuple[list[Slot], list[Smudged]]:
    """List the slots beside marks that are only smudged, then those that could be either open or shut.

    A mark has a way out, so its emptiest side shows how much it smudges.
    """
    sides: dict[Cell, list[float]] = {}
    for slot, measure in inner.items():
        for cell in filter(marks.__contains__, slot):
            sides.setdefault(cell, []).append(max(0, levels.part(measure)))
    is_cramped = pitch < 11 and levels.wall < 2 * SMUDGE and is_smeared(inner)  # A mark can hide a whole wall.
    clear, doubtful = [], []
    for slot, measure in inner.items():
        if measure.is_rough:
            near = [sides[cell] for cell in slot if cell in sides]
            part, smudge = levels.part(measure), max(map(min, near))
            could_be_smudge = measure.usual < levels.opening + SMUDGE * (1 + (smudge > 0.25))
            touches = measure.most > measure.usual + 0.5 * levels.wall or len(near) == 2
            if (part < 0.3 or (part < 0.7 and part - smudge < 0.3 and could_be_smudge)) and not is_cramped:
                clear.append(slot)
            elif part < 0.5 or (touches and (part < 0.7 or (could_be_smudge and (part < 0.95 or smudge > 0.1)))):
                doubtful.append(Smudged(part, smudge, max(map(max, near)), slot))
    return clear, sorted(doubtful)


def settle_smudges(
    squares: Squares, inner: Mapping[Slot, Measure], levels: Levels, marks: Collection[Cell], pitch: float
) -> Squares:
    """Decide the slots that a mark has smudged, if the maze has no loops. Then there is one way to every cell, so a
    slot is open just when it is that way. The ink must still agree."""
    clear, doubtful = sort_smudges(inner, levels, marks, pitch)
    squares = squares._replace(fences=squares.fences.difference(clear).union(each.slot for each in doubtful))
    if not doubtful:
        return squares
    if len(doubtful) > MOST_CLOSE_CALLS or count_loops(squares, len(inner)):
        raise hidden_wall(doubtful[0].slot)
    least_wall = 0.33 if len(inner) > 180 else 0.95  # A small maze may have its only loop just here.
    for index, (part, smudge, boldest, slot) in enumerate(doubtful):
        if not has_way_round(squares, slot):
            opened = squares._replace(fences=squares.fences - {slot})
            rivals = [other.slot for other in doubtful[index + 1 :] if other.part < part + 0.3]
            is_tied = any(has_way_round(opened, other) > has_way_round(squares, other) for other in rivals)
            if is_tied or (part > 0.9 and (smudge < 0.1 or boldest < part + 0.3)):
                raise hidden_wall(slot)
            squares = opened
        elif part < least_wall or part - smudge < 0.33:
            raise hidden_wall(slot)
    note = phrase("A mark smudges the walls beside it. They were read so that there is one way to every square.")
    return squares._replace(notes=(*squares.notes, note))


def check_faint_walls(squares: Squares, inner: Mapping[Slot, Measure], levels: Levels) -> None:
    """Refuse a half-inked slot that shuts part of the maze off, or that makes nearly its only loop."""
    faint = [slot for slot, ink in inner.items() if 0.2 < levels.part(ink) < 0.7 and not ink.is_rough]
    few_loops = faint and count_loops(squares, len(inner)) <= 2
    for slot in faint[:: len(faint) // MOST_CLOSE_CALLS + 1]:
        if not has_way_round(squares, slot) if slot in squares.fences else few_loops and has_way_round(squares, slot):
            raise hidden_wall(slot)


def check_marked_walls(squares: Squares, inner: Mapping[Slot, Measure], levels: Levels) -> None:
    """In a smeared picture with faint walls, refuse a maze whose only loops or shut-off parts are beside its marks."""
    rough = [slot for slot, measure in inner.items() if measure.is_rough]
    if not rough or not is_smeared(inner) or levels.wall > 3 * SMUDGE:
        return
    opened = squares._replace(fences=squares.fences.difference(rough))
    if not squares.is_joined() and opened.is_joined():
        raise hidden_wall(next(slot for slot in rough if not has_way_round(squares, slot) and slot in squares.fences))
    shut = squares._replace(fences=squares.fences.union(rough))
    if levels.wall < 2 * SMUDGE and count_loops(squares, len(inner)) > count_loops(shut, len(inner)) == 0:
        raise hidden_wall(next(slot for slot in rough if has_way_round(squares, slot) and slot not in squares.fences))


def check_lines(squares: Squares, inner: Mapping[Slot, Measure]) -> None:
    """Refuse a maze with an empty line, if that makes all of its loops or is too long to be chance."""
    bare = [line for line in by_line(inner) if len(line) > 3 and squares.fences.isdisjoint(line)]
    openness = 1 - len(squares.fences) / len(inner)
    if not bare or openness > 0.8 or count_loops(squares, len(inner)) < 2:
        return
    shut = squares._replace(fences=squares.fences.union(*bare))
    if openness ** sum(map(len, bare)) < 0.005 or not count_loops(shut, len(inner)):
        raise DoubtError(
            phrase(
                "A whole line of walls seems to be missing. That happens when a picture is made smaller. Use the "
                "picture at its full size."
            )
        )
