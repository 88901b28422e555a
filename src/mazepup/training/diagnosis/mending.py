"""Finding a small change to a world that mends it. Each is tried on a copy and checked by the solver first."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from itertools import combinations
from math import ceil
from typing import Any

from mazepup.basics.scene import DIRECTIONS, Cell
from mazepup.basics.world_info import info_of
from mazepup.learning.model import Model, model_of
from mazepup.training.diagnosis.finding import Fix
from mazepup.training.endings import hazards_block_the_way
from mazepup.worlds.adapting import snapshot
from mazepup.worlds.maze import FOUR_MOVES, Maze


def mend_rewards(world: Any, length: int, is_sound: Callable[[Model], bool]) -> Fix | None:
    """The fewest changes to a built-in world's rewards that make them ask for the goal."""
    if not info_of(world).is_sealed:
        return None
    for changes in _reward_changes(world, length):
        if is_sound(model_with(world, changes)):
            return Fix(world=changes, forget=True)  # Values learnt from the old rewards would only mislead it.
    return None


def model_with(world: Any, changes: Mapping[str, Any]) -> Model:
    """The tables of a copy of the world, with some settings changed."""
    trial = snapshot(world)
    trial.change(**changes)
    return model_of(trial)


def _reward_changes(world: Any, length: int) -> Iterator[dict[str, Any]]:
    settings, given = world.settings(), world.given()
    usual = {name: settings[name].default for name in given if name.endswith("reward") and name != "start_reward"}
    usual = {name: default for name, default in usual.items() if default != given[name]}
    if info_of(world).maze:
        worse_than_walking = -float(ceil(2 * length * max(0.05, -world.step_reward) - min(0, world.goal_reward)))
        if world.hazards:
            usual = {"hazard_reward": worse_than_walking} | {
                name: usual[name] for name in usual if name != "hazard_reward"
            }
        if max(world.exits.values()) <= 0 and "goal_reward" not in usual:
            usual["exits"] = dict.fromkeys(world.exits, 1.0)
        usual.setdefault("step_reward", -0.05)
        usual = {name: value for name, value in usual.items() if getattr(world, name) != value}
    for size in range(1, len(usual) + 1):
        for names in combinations(usual, size):
            yield {name: usual[name] for name in names}


def open_a_route(world: Any) -> Fix | None:
    """Rub out the latest wall or give back some moves, if either is enough. Or else clear the fewest squares."""
    if not info_of(world).maze:
        return None
    missing = [move for move in FOUR_MOVES if move not in world.moves]
    trial = snapshot(world)
    trial[world.last_drawn] = "open"
    if trial.shortest_route() is not None:
        return Fix(clear=[world.last_drawn], forget=True)
    if hazards_block_the_way(world):
        return Fix(clear=_fewest_to_clear(world, through_walls=False), forget=True)
    trial = snapshot(world)
    for more in (list(more) for size in range(1, len(missing) + 1) for more in combinations(missing, size)):
        trial.moves = world.moves + more
        if trial.shortest_route() is not None:
            return Fix(world={"moves": list(trial.moves)}, forget=True)
    blocked = _fewest_to_clear(trial)
    return Fix(world={"moves": list(trial.moves)} if missing else {}, clear=blocked, forget=True) if blocked else None


def _fewest_to_clear(maze: Maze, *, through_walls: bool = True) -> list[Cell]:
    """Search breadth first, counting only the walls and hazards on the way."""
    rules, exits, steps = maze.rules(), maze.exits, [DIRECTIONS[move] for move in maze.moves]
    came_from: dict[Cell, Cell] = {maze.start: maze.start}
    waiting = deque([maze.start])
    while waiting:
        cell = waiting.popleft()
        if cell in exits:
            blocked = []
            while cell != maze.start:
                blocked += [cell] * (maze[cell] in ("wall", "hazard"))
                cell = came_from[cell]
            return blocked[::-1]
        for near in ((cell[0] + down, cell[1] + across) for down, across in steps):
            if near in maze and near not in came_from and not rules.fenced(cell, near):
                if maze[near] == "wall" and not through_walls:
                    continue
                came_from[near] = cell
                (waiting.append if maze[near] in ("wall", "hazard") else waiting.appendleft)(near)
    return []
