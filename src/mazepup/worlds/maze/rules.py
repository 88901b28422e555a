"""The rules of a maze as it stands: where the pup may go, and what each step earns."""

from collections.abc import Mapping, Sequence

from mazepup.basics.errors import NotFoundError, did_you_mean
from mazepup.basics.messages import phrase
from mazepup.basics.scene import DIRECTIONS, HAZARD, WALL, Cell, Fence
from mazepup.basics.words import listing, quoted, sentences

DEAD_END_REWARD = -1.0  # If a dead end were free, the agent would choose it over a long walk to the goal.


class MazeRules:
    """A snapshot of a maze's rules, laid out for speed. A maze makes a new one after each edit."""

    def __init__(
        self,
        rows: Sequence[str],
        fences: frozenset[Fence],
        moves: Sequence[str],
        slip: float,
        tile_rewards: Mapping[str, float],
        exit_rewards: Mapping[Cell, float],
    ) -> None:
        # One more wall at the end of each line stands for both edges, because index -1 wraps round to it.
        self.tiles = [row + WALL for row in rows] + [WALL * (len(rows[0]) + 1)]
        self.height, self.width = len(rows), len(rows[0])
        self.fences, self.slip = fences, slip
        self.moves = {move: DIRECTIONS[move] for move in moves}
        self.tile_rewards, self.exit_rewards = dict(tile_rewards), exit_rewards
        # When every move has its opposite, the pup can always go back, so there are no dead ends to look for.
        steps = set(self.moves.values())
        self.one_way = any((-down, -across) not in steps for down, across in steps)

    def actions(self, cell: Cell) -> list[str]:
        """The moves that do not run into a wall. There are none where an episode ends."""
        tiles = self.tiles
        try:
            row, column = cell
            tile = tiles[row][column] if 0 <= row < self.height and 0 <= column < self.width else None
        except (TypeError, ValueError):
            raise NotFoundError(
                phrase("A square is (row, column), like (0, 2). You gave {cell}.", cell=quoted(cell))
            ) from None
        if tile is None or tile == WALL:
            raise NotFoundError(
                phrase("The pup cannot stand at {square}: it is a wall.", square=cell)
                if tile
                else phrase("The pup cannot stand at {square}: it is outside the maze.", square=cell)
            )
        if tile == HAZARD or (row, column) in self.exit_rewards:
            return []
        moves = [move for move, (down, across) in self.moves.items() if tiles[row + down][column + across] != WALL]
        return [move for move in moves if self.go(cell, *self.moves[move]) != cell] if self.fences else moves

    def outcomes(self, cell: Cell, move: str) -> list[tuple[float, Cell, float, bool]]:
        """What might happen: the move itself first, then any slip to each side."""
        down, across = self.moves.get(move, (0, 0))
        ahead = self.go(cell, down, across)
        if ahead == cell:
            moves = self.actions(cell)
            advice = (
                phrase("Type {choices}.", choices=listing(map(repr, moves), "or"))
                if moves
                else phrase("The episode ends there.")
            )
            hint = "" if move in DIRECTIONS else did_you_mean(move, moves)
            problem = phrase("The pup cannot go {move} from {square}.", move=quoted(move), square=cell)
            raise NotFoundError(sentences(problem, hint, advice))
        if not self.slip:
            return [self.land(cell, ahead, 1.0)]
        return [
            self.land(cell, ahead, 1 - self.slip),
            self.land(cell, self.go(cell, -across, down), self.slip / 2),
            self.land(cell, self.go(cell, across, -down), self.slip / 2),
        ]

    def go(self, cell: Cell, down: int, across: int) -> Cell:
        """The square that a step leads to, or the same square if something is in the way."""
        row, column = cell
        target = (row + down, column + across)
        if self.tiles[row + down][column + across] == WALL or (self.fences and self.fenced(cell, target)):
            return cell
        return target

    def fenced(self, one: Cell, other: Cell) -> bool:
        """Whether a fence is in the way. A diagonal step needs one clear way round the corner."""
        if one[0] == other[0] or one[1] == other[1]:
            return (min(one, other), max(one, other)) in self.fences
        corners = (one[0], other[1]), (other[0], one[1])
        return all(self.fenced(one, corner) or self.fenced(corner, other) for corner in corners)

    def land(self, left: Cell, cell: Cell, probability: float) -> tuple[float, Cell, float, bool]:
        """The outcome of arriving on a square."""
        if cell in self.exit_rewards:
            return probability, cell, self.exit_rewards[cell], True
        # Light pays for being entered, so slipping against a wall earns only what a bare step does.
        tile = WALL if cell == left else self.tiles[cell[0]][cell[1]]
        if self.one_way and tile != HAZARD and not self.actions(cell):
            return probability, cell, self.tile_rewards[tile] + DEAD_END_REWARD, True
        return probability, cell, self.tile_rewards[tile], tile == HAZARD

    def shortest(self, start: Cell) -> int | None:
        """The fewest steps to an exit, or None if there is no route."""
        seen, edge, steps = {start}, [start], 0
        while edge:
            if any(cell in self.exit_rewards for cell in edge):
                return steps
            reached = {self.go(cell, *self.moves[move]) for cell in edge for move in self.actions(cell)} - seen
            seen |= reached
            edge, steps = list(reached), steps + 1
        return None
