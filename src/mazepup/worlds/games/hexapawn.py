"""Hexapawn, which Martin Gardner made up for a matchbox machine in 1962."""

from typing import Any, ClassVar

from mazepup.basics.game import Board
from mazepup.basics.messages import deferred
from mazepup.basics.scene import Cell

SQUARES = {f"{letter}{3 - row}": (row, column) for row in range(3) for column, letter in enumerate("abc")}
NAMES = {cell: name for name, cell in SQUARES.items()}


class Hexapawn:
    """Three pawns each. Reach the far row, or leave the other side with no move. White starts, from the bottom.

    A position is the rows from the top, then whose turn it is. Squares are named as in chess.

    >>> Hexapawn().after("bbb/.../www w", "b1-b2")
    'bbb/.w./w.w b'
    """

    start = "bbb/.../www w"
    rules = deferred(
        "A pawn steps straight ahead, or captures one step diagonally. Reach the far row to win, or "
        "leave the other side with no move."
    )
    suggested: ClassVar[dict[str, Any]] = {"goes": "second", "rule": "cascade", "win": 1, "most_beads": 3}

    def moves(self, position: str) -> list[str]:
        rows, own = position[:-2].split("/"), position[-1]
        if "w" in rows[0] or "b" in rows[2]:
            return []
        forward, other = (-1, "b") if own == "w" else (1, "w")
        return [
            f"{name}-{NAMES[row + forward, to]}"
            for name, (row, column) in SQUARES.items()
            if rows[row][column] == own
            for to in (column - 1, column, column + 1)
            if 0 <= to < 3 and rows[row + forward][to] == ("." if to == column else other)
        ]

    def after(self, position: str, move: str) -> str:
        letters, own = list(position[:-1]), position[-1]
        for (row, column), letter in zip(_ends(move), (".", own), strict=True):
            letters[4 * row + column] = letter
        return "".join(letters) + ("b" if own == "w" else "w")

    def result(self, position: str) -> str:
        return "loss"

    def twins(self, position: str) -> list[str]:
        return [position, "/".join(row[::-1] for row in position[:-2].split("/")) + position[-2:]]

    def board(self, position: str) -> Board:
        return Board("pawns", position[:-2].split("/"), {move: _ends(move) for move in self.moves(position)})

    def __repr__(self) -> str:
        return "Hexapawn()"


def _ends(move: str) -> list[Cell]:
    return [SQUARES[name] for name in move.split("-")]
