"""Noughts and crosses, with the beads of Donald Michie's MENACE (1961)."""

from operator import itemgetter
from typing import Any, ClassVar

from mazepup.basics.game import Board
from mazepup.basics.messages import deferred

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
TURNS = ["012345678", "630741852", "876543210", "258147036", "210543876", "678345012", "036147258", "852741630"]
_TURNERS = [itemgetter(*map(int, order)) for order in TURNS]


def three_in_a_row(position: str) -> tuple[int, ...]:
    """The places of a finished line, if there is one."""
    for first, second, third in LINES:
        if position[first] == position[second] == position[third] != ".":
            return first, second, third
    return ()


class NoughtsAndCrosses:
    """O starts. A position is the nine squares in reading order, and a move is a square's number, from 1 to 9.

    >>> NoughtsAndCrosses().after("....O....", 1)
    'X...O....'
    """

    start = "........."
    rules = deferred("Take turns to mark a square. O starts. Three in a row wins.")
    suggested: ClassVar[dict[str, Any]] = {
        "mirrors": "share a bead",  # verbatim
        "start_beads": (8, 4, 2, 1),
        "rule": "every bead",
        "win": 3,
        "draw": 1,
    }

    def moves(self, position: str) -> list[int]:
        return [] if three_in_a_row(position) else [place for place, mark in enumerate(position, 1) if mark == "."]

    def after(self, position: str, square: int) -> str:
        return position[: square - 1] + ("O" if position.count(".") % 2 else "X") + position[square:]

    def result(self, position: str) -> str:
        return "loss" if three_in_a_row(position) else "draw"

    def twins(self, position: str) -> list[str]:
        return ["".join(turn(position)) for turn in _TURNERS]

    def needs_box(self, position: str) -> bool:
        return position.count(".") > 1

    def board(self, position: str) -> Board:
        squares = {square: [divmod(square - 1, 3)] for square in self.moves(position)}
        return Board("marks", [position[:3], position[3:6], position[6:]], squares)

    def __repr__(self) -> str:
        return "NoughtsAndCrosses()"
