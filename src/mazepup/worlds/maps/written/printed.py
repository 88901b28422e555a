"""Read a maze as mazepup prints it, with numbered rows inside a frame."""

import re

from mazepup.basics.errors import MapError
from mazepup.basics.messages import deferred, phrase
from mazepup.worlds.maps.grid import Grid, Line, make_grid
from mazepup.worlds.maps.written.sides import fenced_grid

LETTERS = str.maketrans("#.@", "01X")
NOTE = deferred("A printed maze holds no settings or prizes.")


def read_printed(lines: list[Line]) -> Grid:
    """Find how wide the squares were printed, and take the sign from each."""
    framed = [(number, found) for number, text in lines if (found := re.fullmatch(r" *(\d*)\|(.*)\|\s*", text))]
    rows = [(number, found[2]) for number, found in framed if found[1]]
    under = [found[2] for _, found in framed if not found[1]]
    fenced = bool(under) or any("|" in text for _, text in rows)
    for width in 3, 2, 1:
        squares = "|".join(re.escape(square) for square in ["#" * width, *(sign.center(width) for sign in ".@XYHB=-")])
        pattern = re.compile(f"(?:{squares})(?:{'[| ]' * fenced}(?:{squares}))*+")
        if all(pattern.fullmatch(text) for _, text in rows) and len(under) == fenced * (len(rows) - 1):
            break
    else:
        raise MapError(
            phrase("This is a printed result, with arrows or numbers over its squares. Open the maze itself.")
        )
    step = width + fenced
    signs = [(number, text[(width - 1) // 2 :: step]) for number, text in rows]
    if any("B" in text for _, text in signs):
        raise MapError(
            phrase("This is a printed BoxPushing board. Type it with A agent, B box, G goal, x danger and . floor.")
        )
    grid = make_grid([(number, text.translate(LETTERS)) for number, text in signs], "mazepup")
    if fenced:
        edge = [True] * len(grid.rows[0])
        across = [edge, *([symbol == "-" for symbol in text.ljust(len(rows[0][1]))[::step]] for text in under), edge]
        upright = [[True, *(symbol == "|" for symbol in text[width::step]), True] for _, text in rows]
        if any(len(walls) != len(edge) for walls in across):
            raise MapError(phrase("The rows of this printed maze are uneven."))
        grid = fenced_grid(list(zip(grid.line_numbers, grid.rows, strict=True)), across, upright, "mazepup")
    return grid._replace(
        read_as=deferred("Read as {format}, as it is printed: {rows} and {columns}."), notes=(phrase(NOTE),)
    )
