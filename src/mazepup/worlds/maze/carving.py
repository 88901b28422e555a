"""Carving a random maze."""

from random import Random

from mazepup.basics.scene import HAZARD, OPEN, WALL, Cell


def carve(rows: int, columns: int, loops: float, hazards: int, rng: Random) -> list[str]:
    """Make a maze with a safe route from the top left to the bottom right."""

    def below(limit: int) -> int:
        return int(rng.random() * limit)  # Only random() is promised to stay the same in every Python.

    # Rooms lie on even rows and columns. Wander among them, backing up at dead ends.
    height, width = rows - 1 + rows % 2, columns - 1 + columns % 2
    grid = [[WALL] * width for _ in range(height)]
    grid[0][0] = OPEN
    trail: list[Cell] = [(0, 0)]
    while trail:
        row, column = trail[-1]
        near = [(row - 2, column), (row + 2, column), (row, column - 2), (row, column + 2)]
        new = [(r, c) for r, c in near if 0 <= r < height and 0 <= c < width and grid[r][c] == WALL]
        if not new:
            trail.pop()
            continue
        next_row, next_column = new[below(len(new))]
        grid[(row + next_row) // 2][(column + next_column) // 2] = grid[next_row][next_column] = OPEN
        trail.append((next_row, next_column))

    for row in range(height):
        for column in range(1 - row % 2, width, 2):  # The squares between two rooms.
            if loops and rng.random() < loops:
                grid[row][column] = OPEN

    # An even size needs one more line. Doubling a line between rooms only makes some passages longer.
    if height < rows:
        line = min(height - 1, 1 + 2 * below(height // 2))
        grid.insert(line, grid[line][:])
    if width < columns:
        line = min(width - 1, 1 + 2 * below(width // 2))
        for squares in grid:
            squares.insert(line, squares[line])

    # Hazards take the place of walls, so they never block the route.
    walls = [(r, c) for r in range(rows) for c in range(columns) if grid[r][c] == WALL] if hazards else []
    for _ in range(min(hazards, len(walls))):
        pick = below(len(walls))
        (row, column), walls[pick] = walls[pick], walls[-1]
        walls.pop()
        grid[row][column] = HAZARD
    return ["".join(squares) for squares in grid]
