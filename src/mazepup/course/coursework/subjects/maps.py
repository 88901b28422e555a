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
Step = tuple[int, State, float, float]  # Its landing's number and state, its cost, and the least cost that is left.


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
    moves = moves_on(board.height, board.width)
    steps_from = _steps_from(moves, board.goal, safe_rewards(board._replace(goal_reward=0.0)))
    start, ending = moves.number(board.start), board.ending
    queue: list[tuple[float, float, tuple[int, ...], State]] = [(0.0, 0.0, (start,), board.start)]
    costs = {start: 0.0}
    while queue:
        _, cost, route, state = heappop(queue)
        if state[1] == board.goal:
            return Way(cost, tuple(map(moves.state, route)))
        if cost > costs[route[-1]]:  # A cheaper way here has been followed already.
            continue
        for landing, state, step_cost, least_left in steps_from(route[-1]):
            if (more := cost + step_cost) + least_left <= most_cost and more < costs.get(landing, most_cost):
                costs[landing] = more
                if ending(state) != "fall":
                    heappush(queue, (more + least_left, more, (*route, landing), state))
    return None


@lru_cache(maxsize=64)
def _steps_from(moves: Moves, goal: Cell, reward: Callable[[int], float]) -> Callable[[int], tuple[Step, ...]]:
    """The steps from a state, by its number. Every map that has this goal shares them."""

    @cache
    def step_to(number: int) -> Step:
        state = moves.state(number)
        pushes = distance(state[1], goal)  # Each costs 2, and the distance that is then left.
        walk = (distance(*state) - 1) * bool(pushes)  # Each step to the box costs 1 and both distances.
        return number, state, -reward(number), pushes * (pushes + 3) / 2 + walk * (pushes + (walk + 3) / 2)

    return cache(lambda number: tuple(map(step_to, moves.landings(number))))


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
