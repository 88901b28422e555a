"""What moves the pup against its will: wind and jumps, as shapes and in words."""

from mazepup.basics.messages import phrase, plural
from mazepup.basics.scene import Jump, Scene
from mazepup.basics.words import listing
from mazepup.pictures.artwork import SQUARE, Shape
from mazepup.pictures.grid.route_line import ARROW_HEIGHT

WIND, JUMP = "#3a93cf", "#a264dd"  # Each shows on both a light floor and a dark one.


def drift_shapes(scene: Scene) -> list[Shape]:
    """Draw the wind and the jumps, measured from the grid's top left corner."""
    shapes = []
    for column, strength in enumerate(scene.wind):
        for row in range(len(scene.rows)):
            for gust in range(strength):  # One chevron for each square that the wind pushes.
                x, y = column * SQUARE + 19, row * SQUARE + 18 + 17 * gust
                shapes.append(Shape("line", (x - 11, y + 6, x, y - 6, x + 11, y + 6), WIND, 6))
    return shapes + [shape for jump in scene.jumps for shape in _arc(jump)]


def _arc(jump: Jump) -> list[Shape]:
    """An arrow that bows out to the right, and runs between two columns, clear of their numbers."""
    (from_x, from_y), (to_x, to_y) = (
        (column * SQUARE + 84, row * SQUARE + ARROW_HEIGHT) for row, column in (jump.cell, jump.landing)
    )
    points: list[float] = []
    for share in (step / 48 for step in range(49)):
        bow = 16 * (1 - (2 * share - 1) ** 24)
        points += [round(from_x + (to_x - from_x) * share + bow), round(from_y + (to_y - from_y) * share)]
    head = (to_x - 8, to_y + 4, to_x + 14, to_y + 2, to_x + 2, to_y - 15)
    return [Shape("line", tuple(points), JUMP, 6), Shape("polygon", head, JUMP, 5)]


def drift_words(scene: Scene) -> list[str]:
    """Say the same in sentences.

    >>> drift_words(Scene(("111",), wind=(0, 2, 1)))
    ['Wind blows upwards: by 1 in column 2 and by 2 in column 1.']
    """
    gusts = []
    for strength in sorted(set(scene.wind) - {0}):
        columns = [column for column, wind in enumerate(scene.wind) if wind == strength]
        gusts.append(
            plural(
                "by {strength} in column {columns}",
                "by {strength} in columns {columns}",
                len(columns),
                strength=strength,
                columns=", ".join(map(str, columns)),
            )
        )
    said = [phrase("Wind blows upwards: {gusts}.", gusts=listing(gusts))] if gusts else []
    return said + [
        phrase("Any move from {square} jumps to {landing} for {reward}.", square=cell, landing=landing, reward=label)
        for cell, landing, label in scene.jumps
    ]
