"""A scene as pixels, for programs that record video. It needs Pillow, so it is never used in the lab."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from mazepup.basics.scene import HAZARD, Cell, Scene
from mazepup.pictures.artwork import ARTWORK, SQUARE, Shape
from mazepup.pictures.grid.drift import drift_shapes
from mazepup.pictures.grid.svg import cells_of, fence_ends
from mazepup.pictures.outputs.window import COLOURS, TILE_COLOURS

if TYPE_CHECKING:
    from PIL.Image import Image

LONGEST_SIDE, LARGEST_SQUARE = 1024, 48  # In pixels.
FINER = 3  # Shapes are drawn this much larger and then shrunk, which smooths their edges.
START = Shape("line", (12, 12, 88, 12, 88, 88, 12, 88, 12, 12), COLOURS["start"], 6)


def scene_pixels(scene: Scene) -> "Image":
    """Draw a scene."""
    side = max(1, min(LARGEST_SQUARE, LONGEST_SIDE // max(len(scene.rows), len(scene.rows[0]))))
    image = _background(scene._replace(things=(), pup=None, states=None), side).copy()
    standing = [(kind, cell) for kind, cell, _ in sorted(scene.things, key=lambda thing: thing.kind == "box")]
    for kind, cell in standing + ([("pup", scene.pup)] if scene.pup else []):
        _stand(image, kind, cell, side)
    return image


def text_pixels(text: str, size: tuple[int, int] = (480, 320)) -> "Image":
    """Draw words, for a world that is not a grid."""
    from PIL import Image, ImageDraw

    image = Image.new("RGB", size, COLOURS["paper"])
    ImageDraw.Draw(image).multiline_text((12, 12), text, fill=COLOURS["ink"], font_size=18)
    return image


@lru_cache(maxsize=4)
def _background(scene: Scene, side: int) -> "Image":
    from PIL import Image, ImageDraw

    image = Image.new("RGB", (len(scene.rows[0]) * side, len(scene.rows) * side))
    pen = ImageDraw.Draw(image)
    for row, text in enumerate(scene.rows):
        for column, tile in enumerate(text):
            colour = COLOURS[TILE_COLOURS.get(tile, "ice" if scene.slippery else "floor")]
            corners = (column * side, row * side, (column + 1) * side, (row + 1) * side)
            pen.rectangle(corners, colour, COLOURS["lines"] if side > 8 else None)
    for cell in cells_of(scene.rows, HAZARD):
        _stand(image, "hazard", cell, side)
    fences = [Shape("line", fence_ends(fence), COLOURS["wall-edge"], 12) for fence in scene.fences]
    layer = _drawn([*fences, *drift_shapes(scene)], image.size, side)
    image.paste(layer, mask=layer)
    return image


def _stand(image: "Image", kind: str, cell: Cell, side: int) -> None:
    sprite = _sprite(kind, side)
    image.paste(sprite, (cell[1] * side, cell[0] * side), sprite)


@lru_cache(maxsize=32)
def _sprite(kind: str, side: int) -> "Image":
    return _drawn(ARTWORK.get(kind, [START]), (side, side), side)


def _drawn(shapes: Iterable[Shape], size: tuple[int, int], side: int) -> "Image":
    """Draw shapes on a clear sheet."""
    from PIL import Image, ImageDraw

    image, scale = Image.new("RGBA", (size[0] * FINER, size[1] * FINER)), FINER * side / SQUARE
    pen = ImageDraw.Draw(image)
    for kind, numbers, colour, width in shapes:
        points = [(x * scale, y * scale) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
        if kind == "oval":
            (x, y), (across, down) = points
            pen.ellipse((x - across, y - down, x + across, y + down), colour)
            continue
        if kind == "polygon":
            pen.polygon(points, colour)
            points.append(points[0])
        pen.line(points, colour, round(width * scale))
        for point in points:  # Rounds the ends and the corners.
            pen.circle(point, width * scale / 2, colour)
    return image.reduce(FINER)
