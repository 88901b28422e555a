"""Saving a maze as a map that opens again as the same maze."""

from typing import TYPE_CHECKING

from mazepup.basics.errors import BadValueError
from mazepup.basics.files import FileName
from mazepup.basics.messages import phrase
from mazepup.basics.scene import OPEN, Fence
from mazepup.pictures.page.showable import Showable
from mazepup.worlds.maps.saved import Fact, as_facts, is_map_name, is_sheet_name, save_map

if TYPE_CHECKING:
    from mazepup.worlds.maze import Maze


def save_maze(maze: "Maze", name: FileName) -> None:
    """Write the map, or the picture if the name asks for one."""
    if not is_map_name(name):
        return Showable.save(maze, name)
    data = maze.to_data()
    rows, fences = maze.text.splitlines(), set(data["fences"])
    if fences and is_sheet_name(name):
        raise BadValueError(
            phrase("This maze has thin walls, which a spreadsheet cannot show. End the name with .txt.")
        )

    facts: list[Fact] = as_facts(maze.given())
    cells = list(maze.exits)
    if maze.start in cells or cells != sorted(cells) or any(prize is not None for *_, prize in data["exits"]):
        facts += [("exit", [value for value in exit if value is not None]) for exit in data["exits"]]
    facts += [(maze[cell].split()[0], cell) for cell in dict.fromkeys([maze.start, *cells]) if maze[cell] != "open"]
    return save_map(maze, name, with_fences(rows, fences) if fences else rows, facts, always_headed=bool(fences))


def with_fences(rows: list[str], fences: set[Fence]) -> list[str]:
    """Draw the squares with thin walls between them.

    >>> with_fences(["X1Y"], {((0, 0), (0, 1))})
    ['+---+---+---+', '| X |     Y |', '+---+---+---+']
    """
    width = len(rows[0])
    lines = ["+---" * width + "+"]
    for row, text in enumerate(rows):
        sides = (
            "|" if column + 1 == width or ((row, column), (row, column + 1)) in fences else " "
            for column in range(width)
        )
        lines.append(
            "|" + "".join(f" {tile} {side}" for tile, side in zip(text.replace(OPEN, " "), sides, strict=True))
        )
        below = (row + 1 == len(rows) or ((row, column), (row + 1, column)) in fences for column in range(width))
        lines.append("+" + "".join("---+" if is_wall else "   +" for is_wall in below))
    return lines
