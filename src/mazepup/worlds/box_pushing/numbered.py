"""A board's states as numbers, for searching hundreds of boards. It remembers what box_rules.py has answered.

Moves depend only on the size of the board, and a step that ends nothing earns the same wherever the dangers are.
So boards that differ in their start and their dangers share nearly all of the work.
"""

from collections.abc import Callable
from functools import cache, lru_cache

from mazepup.basics.world import Shortcut
from mazepup.worlds.box_pushing.box_rules import ACTIONS, Board, State

NOWHERE = (-1, -1)
MOST_SQUARES = 150  # What is remembered outlives its world, and for a larger board it would fill a browser tab.


class Moves:
    """The moves on every board of one size. Numbers are in the same order as their states.

    >>> moves = moves_on(3, 4)
    >>> up, down, left, right = moves.landings(moves.number(((1, 0), (1, 1))))
    >>> moves.state(right)
    ((1, 1), (1, 2))
    """

    def __init__(self, height: int, width: int) -> None:
        self._board = Board(height, width, (NOWHERE, NOWHERE), NOWHERE, frozenset())
        self._cells = [(row, column) for row in range(height) for column in range(width)]
        self.state, self.landings = cache(self._state), cache(self._landings)

    def number(self, state: State) -> int:
        """The number of a state."""
        agent, box = (row * self._board.width + column for row, column in state)
        return agent * len(self._cells) + box

    def _state(self, number: int) -> State:
        agent, box = divmod(number, len(self._cells))
        return self._cells[agent], self._cells[box]

    def _landings(self, number: int) -> tuple[int, ...]:
        return tuple(self.number(self._board.move(self.state(number), action)) for action in ACTIONS)


moves_on = lru_cache(maxsize=1)(Moves)


def shortcut_for(board: Board) -> Shortcut | None:
    """The quick way round a board, if it has one."""
    if board.noise or board.height * board.width > MOST_SQUARES:
        return None
    moves = moves_on(board.height, board.width)
    start = moves.number(board.start)
    return Shortcut(start, ACTIONS, moves.landings, moves.state, board.ending, safe_rewards(board), board.reward)


def safe_rewards(board: Board) -> Callable[[int], float]:
    """What it earns to arrive in a state, by its number, if that is not a fall."""
    return _rewards(board._replace(start=(NOWHERE, NOWHERE), dangers=frozenset()))


@lru_cache(maxsize=64)
def _rewards(board: Board) -> Callable[[int], float]:
    state = moves_on(board.height, board.width).state
    return cache(lambda number: board.reward(state(number)))
