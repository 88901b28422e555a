"""Checking the options of a maze that are more than a number: its moves, its exits and how to read its map."""

from collections.abc import Iterable, Mapping
from typing import Any

from mazepup.basics.errors import BadTypeError, BadValueError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.say import say
from mazepup.basics.scene import DIRECTIONS, Cell
from mazepup.basics.settings import Setting, check_word
from mazepup.basics.words import quoted
from mazepup.worlds.built_in import check_cell
from mazepup.worlds.maps.layout import Layout
from mazepup.worlds.maze.views import OwnedList


def check_moves(name: str, moves: Any) -> tuple[str, ...]:
    """Make sure that every move exists. They are kept in one order, so that the same moves give the same run."""
    if isinstance(moves, str) or not isinstance(moves, Iterable):
        raise BadTypeError(
            phrase(
                '{name} is a list of words, like ["down", "right"]. You gave {moves}.', name=name, moves=quoted(moves)
            )
        )
    wanted = {check_word(phrase("move"), move, list(DIRECTIONS)) for move in moves}
    if not wanted:
        raise BadValueError(phrase('{name} needs at least one move, like ["right"].', name=name))
    return tuple(move for move in DIRECTIONS if move in wanted)


class MovesSetting(Setting[list[str]]):
    """The moves, handed out as a list that can be changed in place."""

    def __get__(self, owner: Any, kind: type) -> Any:
        moves = super().__get__(owner, kind)
        return moves if owner is None else OwnedList(moves, lambda changed: self.__set__(owner, changed))


def check_exits(exits: Any) -> Mapping[Cell, float | None]:
    """Make sure that there is at least one exit."""
    if not isinstance(exits, Mapping) or not exits:
        raise BadValueError(
            phrase(
                "exits needs at least one square and its reward, like {{(0, 9): 10}}, not {exits}.", exits=quoted(exits)
            )
        )
    return exits


def reading_options(start: Any, goal: Any, exits: Any, wall: Any, format: str | None) -> dict[str, Any]:
    """The options that a map reader needs."""
    if goal is not None and exits is not None:
        raise BadValueError(phrase("Give goal or exits, not both."))
    goals = [goal] if goal is not None else None if exits is None else list(check_exits(exits))
    return {
        "start": None if start is None else check_cell(deferred("The start"), start),
        "goals": goals and [check_cell(deferred("The goal"), cell) for cell in goals],
        "wall": wall,
        "format": format,
    }


def announced(layout: Layout) -> Layout:
    """Say how a map from another format was read."""
    if layout.notes:
        say(" ".join(layout.notes))
    return layout
