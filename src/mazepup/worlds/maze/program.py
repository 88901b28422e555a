"""Writing a maze, or the edits made to it, as the Python that a pupil would type."""

from typing import TYPE_CHECKING

from mazepup.basics.scene import OPEN, TILE_NAMES
from mazepup.worlds.built_in import changes_as_python, options_as_python

if TYPE_CHECKING:
    from mazepup.worlds.maze import Maze


def maze_as_python(maze: "Maze", name: str, since: "Maze | None") -> list[str]:
    """Lines that make the maze or, given an earlier one of the same shape, that edit it into this one."""
    if since is not None and since.size == maze.size and since.to_data()["fences"] == maze.to_data()["fences"]:
        return _edits(name, since, maze) + changes_as_python(name, since.given(), maze.given())

    data = maze.to_data()
    options = options_as_python(maze.given())
    if data | {"settings": {}} == type(maze)().to_data():
        return [f"{name} = Maze({', '.join(options)})"]
    if maze.start in maze.exits or any(prize is not None for _, _, prize in data["exits"]):
        options.insert(0, f"exits={_exits(maze)}")
    if data["fences"]:
        options.append(f"fences={data['fences']}")
    rows = [f"    {row}" for row in maze.text.splitlines()]
    under_letters = [cell for cell in (maze.start, *maze.exits) if maze[cell] != TILE_NAMES[OPEN]]
    closing = ", ".join(['"""', *options]) + ")"
    return [f'{name} = Maze("""', *rows, closing, *(f"{name}[{cell}] = {maze[cell]!r}" for cell in under_letters)]


def _edits(name: str, before: "Maze", after: "Maze") -> list[str]:
    pairs = enumerate(zip(before.to_data()["rows"], after.to_data()["rows"], strict=True))
    changed = [(row, column) for row, (old, new) in pairs for column in range(len(new)) if old[column] != new[column]]
    # The start and goal may not stand on a wall, so squares are cleared before they move and blocked after.
    clear: list[str] = []
    block: list[str] = []
    for row, column in changed:
        kind = after[row, column]
        (block if kind in ("wall", "hazard") else clear).append(f"{name}[{row}, {column}] = {kind!r}")
    places = [f"{name}.start = {after.start}"] if after.start != before.start else []
    if _exits(after) != _exits(before):
        just_a_goal = _exits(after) == {after.goal: None}
        places.append(f"{name}.goal = {after.goal}" if just_a_goal else f"{name}.exits = {_exits(after)}")
    return clear + places + block


def _exits(maze: "Maze") -> dict[tuple[int, int], float | None]:
    return {(row, column): prize for row, column, prize in maze.to_data()["exits"]}
