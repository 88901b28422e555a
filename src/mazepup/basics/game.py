"""What a game is: two players take turns, with no luck and nothing hidden, until somebody has no move.

A game holds rules, never a current position. It has `start`, `moves(position)`, `after(position, move)` and
`result(position)`. It may also have:

    twins(position)      the position turned and flipped in every way that changes nothing, always in the same order
    board(position)      how it looks, as a Board
    needs_box(position)  False where the only move is made without drawing a bead
    rules                the rules in a sentence or two, for a person; shown with `phrase`
    suggested            a dictionary of Matchboxes settings that suit it
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from mazepup.basics.errors import BadTypeError, BadValueError
from mazepup.basics.messages import phrase
from mazepup.basics.scene import Cell
from mazepup.basics.words import listing, quoted, sentences

Position = Any  # Anything hashable. Each game has its own kind.
Move = Any
WIN, DRAW, LOSS = 1, 0, -1
RESULTS = {"win": WIN, "draw": DRAW, "loss": LOSS}


class Game(Protocol):
    """The part that every game has. `result` is "win", "draw" or "loss", for the player who is left with no move."""

    @property
    def start(self) -> Position: ...
    def moves(self, position: Position, /) -> Sequence[Move]: ...
    def after(self, position: Position, move: Move, /) -> Position: ...
    def result(self, position: Position, /) -> str: ...


class Board(NamedTuple):
    """How a position looks."""

    kind: str  # "coins", "pawns" or "marks".
    rows: Sequence[str]  # A letter for each square, and "." for an empty one.
    squares: Mapping[Move, Sequence[Cell]] = {}  # For each move: the square it fills, or where from and where to.


def check_game(game: object) -> None:
    """Make sure that something has the parts of a game."""
    if isinstance(game, type):
        raise BadTypeError(phrase("Put brackets after the game's name: {name}()", name=game.__name__))
    for part in ("start", "moves", "after", "result"):
        if not hasattr(game, part):
            raise BadTypeError(
                phrase(
                    "{name} is not a game: it has no {part!r}. A game has start, moves(position), after(position, "
                    "move) and result(position). Try Coins(5).",
                    name=type(game).__name__,
                    part=part,
                )
            )


def find_move(given: object, moves: Sequence[Move]) -> Move:
    """Find the move that somebody means. Capitals, spaces and dashes between words do not matter.

    >>> find_move("B1 b2", ["a1-a2", "b1-b2"]), find_move(" 2", [1, 2])
    ('b1-b2', 2)
    """

    def bare(move: object) -> str:
        text = str(move).strip().lower()
        return text[:1] + "".join(sign for sign in text[1:] if sign not in " ,-")

    found = [move for move in moves if move == given] or [move for move in moves if bare(move) == bare(given)]
    if len(found) != 1:
        problem = phrase("{move} is not a move that can be made here.", move=quoted(given))
        instead = phrase("Choose {moves}.", moves=listing(moves, "or")) if moves else phrase("The game is over.")
        raise BadValueError(sentences(problem, instead))
    return found[0]
