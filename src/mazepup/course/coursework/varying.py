"""Making a different map that is as hard as a given one."""

from collections.abc import Callable
from functools import cache, lru_cache
from heapq import heappop, heappush
from random import Random
from typing import NamedTuple

from mazepup.worlds.box_pushing.box_rules import ACTIONS, MOVES, Board, Cell, State, distance
from mazepup.worlds.box_pushing.numbered import Moves, moves_on, safe_rewards

CHANGES = 60  # How many small changes are tried on the way to each map.
ALLOWANCE = 0.15  # How far the best route's steps and cost may be from the original's.


class Way(NamedTuple):
    """The cheapest delivery."""

    cost: float
    states: tuple[State, ...]

    def is_like(self, other: "Way") -> bool:
        """Whether it has about the steps and the cost of another."""
        steps = len(other.states) - 1
        near = abs(len(self.states) - len(other.states)) <= max(1, ALLOWANCE * steps)
        return near and abs(self.cost - other.cost) <= max(2, ALLOWANCE * other.cost)


def cheapest_way(board: Board, most_cost: float = float("inf")) -> Way | None:
    """Search by A*, which is quick enough to sieve thousands of maps. The exact solver checks those that are kept."""
    moves, reward = moves_on(board.height, board.width), safe_rewards(board._replace(goal_reward=0.0))
    state_of, least_left = moves.state, _least_left(moves, board.goal)
    start = moves.number(board.start)
    queue: list[tuple[float, float, tuple[int, ...]]] = [(0.0, 0.0, (start,))]
    costs = {start: 0.0}
    while queue:
        _, cost, route = heappop(queue)
        if not least_left(route[-1]):
            return Way(cost, tuple(map(state_of, route)))
        for landing in moves.landings(route[-1]):
            if (more := cost - reward(landing)) < costs.get(landing, most_cost):
                costs[landing] = more
                if (least := more + least_left(landing)) <= most_cost and board.ending(state_of(landing)) != "fall":
                    heappush(queue, (least, more, (*route, landing)))
    return None


@lru_cache(maxsize=64)
def _least_left(moves: Moves, goal: Cell) -> Callable[[int], float]:
    """The least that it can still cost to deliver the box, by a state's number."""

    def least_left(number: int) -> float:
        pushes = distance(moves.state(number)[1], goal)  # Each costs 2, and the distance that is then left.
        return pushes * (pushes + 3) / 2

    return cache(least_left)


def vary(original: Board, rng: Random) -> Board:
    """Move the pieces and the danger squares a little at a time, keeping each change that leaves it as hard."""
    usual = cheapest_way(original)
    assert usual is not None
    board, way = original, usual
    for _ in range(CHANGES):
        changed = _change(board, way, rng)
        found = changed and cheapest_way(changed, (1 + ALLOWANCE) * usual.cost + 2)
        if changed and found and found.is_like(usual):
            board, way = changed, found
    return board


def _change(board: Board, way: Way, rng: Random) -> Board | None:
    def beside(cell: Cell) -> Cell:
        down, right = MOVES[rng.choice(ACTIONS)]
        return cell[0] + down, cell[1] + right

    pieces, dangers = [*board.start, board.goal], set(board.dangers)
    if not dangers or rng.random() < 0.5:
        which = rng.randrange(3)
        pieces[which] = beside(pieces[which])
    else:
        dangers.remove(rng.choice(sorted(dangers)))
        near = rng.choice(rng.choice(way.states))  # Danger on or beside the route makes a different route best.
        dangers.add(near if rng.random() < 0.6 else beside(near))
    agent, box, goal = pieces
    cells = {*pieces, *dangers}
    fits = all(0 <= row < board.height and 0 <= column < board.width for row, column in cells)
    if not (fits and len(cells) == 3 + len(board.dangers) and board.holds_box(box) and board.holds_box(goal)):
        return None
    return board._replace(start=(agent, box), goal=goal, dangers=frozenset(dangers))


def upside_down(board: Board) -> Board:
    """The rules are the same either way up, so this map is exactly as hard."""

    def turned(cell: Cell) -> Cell:
        return board.height - 1 - cell[0], cell[1]

    start = turned(board.start[0]), turned(board.start[1])
    return board._replace(start=start, goal=turned(board.goal), dangers=frozenset(map(turned, board.dangers)))
