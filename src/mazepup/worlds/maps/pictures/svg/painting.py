"""Paint outlines as pixels, so that an SVG file is read and checked like any other picture."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from mazepup.basics.errors import MapError
from mazepup.basics.messages import phrase
from mazepup.worlds.maps.pictures.pixels import Pixels
from mazepup.worlds.maps.pictures.svg.shapes import Outline
from mazepup.worlds.maps.pictures.svg.styles import too_detailed

SMALLEST_SIDE, LARGEST_SIDE = 700, 1700  # In pixels.
MOST_STRIPES = 1_500_000  # A stripe is one row of pixels in one shape.


class Shape(NamedTuple):
    outlines: list[Outline]
    fill: bytes | None  # Red, green, blue and solidness.
    stroke: bytes | None
    width: float
    capped: bool  # Its lines go on for half their width past their ends.


def painted(shapes: Sequence[Shape], page: tuple[complex, complex] | None) -> Pixels:
    """Paint what lies between two corners, or else everything."""
    points = [point for shape in shapes for outline in shape.outlines for point in outline]
    if not points:
        raise MapError(phrase("This SVG file has no lines or shapes in it, so it shows no maze."))
    xs, ys = [point.real for point in points], [point.imag for point in points]
    widths = sorted(shape.width for shape in shapes if shape.stroke and shape.width > 0)
    rim = max(widths, default=0) * (1 + 1j)
    low, high = page or (complex(min(xs), min(ys)) - rim, complex(max(xs), max(ys)) + rim)
    size = high - low
    if not (min(size.real, size.imag) > 1e-6 and all(abs(value) < 1e9 for value in (*xs, *ys, *widths, abs(size)))):
        raise MapError(phrase("The sizes in this SVG file make no sense, so it cannot be drawn."))
    longest = max(size.real, size.imag)
    wanted = 2 / widths[len(widths) // 2] if widths else math.sqrt(len(points)) * 8 / longest
    scale = max(SMALLEST_SIDE / longest, min(LARGEST_SIDE / longest, wanted))
    canvas = Canvas(max(1, round(size.real * scale)), max(1, round(size.imag * scale)))
    for shape in shapes:
        outlines = [[(point - low) * scale for point in outline] for outline in shape.outlines]
        if shape.fill:
            canvas.fill(outlines, shape.fill)
        if shape.stroke and shape.width > 0:
            for outline in outlines:
                for strip in strips(outline, max(1, round(shape.width * scale)), shape.capped):
                    canvas.fill([strip], shape.stroke)
    return Pixels.from_bytes(canvas.width, canvas.height, bytes(canvas.data))


def strips(outline: Outline, width: float, capped: bool) -> Iterator[Outline]:
    """Give the four corners of each straight piece of a line."""
    capped = capped or outline[:1] == outline[-1:]
    for index, (start, end) in enumerate(pairwise(outline)):
        if start != end:
            along = (end - start) / abs(end - start) * width / 2
            start -= along * (capped or index > 0)
            end += along * (capped or index < len(outline) - 2)
            yield [start + along * 1j, end + along * 1j, end - along * 1j, start - along * 1j]


class Canvas:
    """Four bytes a pixel, see-through at first."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.data = bytearray(4 * width * height)
        self.stripes = 0

    def fill(self, outlines: Sequence[Outline], colour: bytes) -> None:
        """Fill the pixels that the outlines wind round."""
        crossings: dict[int, list[tuple[int, int]]] = {}
        for outline in outlines:
            for one, other in pairwise([*outline, *outline[:1]]):
                upper, lower, way = (one, other, 1) if one.imag < other.imag else (other, one, -1)
                ys = range(max(0, pixel(upper.imag)), min(self.height, pixel(lower.imag)))
                self.stripes += len(ys)
                if self.stripes > MOST_STRIPES:
                    raise too_detailed()
                slope = (lower.real - upper.real) / ((lower.imag - upper.imag) or 1)
                for y in ys:
                    crossings.setdefault(y, []).append((pixel(upper.real + slope * (y + 0.5 - upper.imag)), way))
        for y, places in crossings.items():
            winding = 0
            for (left, way), (right, _) in pairwise(sorted(places)):
                winding += way
                left, right = max(0, left), min(self.width, right)
                if winding and left < right:
                    self.stripe(4 * (y * self.width + left), right - left, colour)

    def stripe(self, start: int, pixels: int, colour: bytes) -> None:
        """Paint part of a row. A colour that is partly see-through is blended with the first pixel under it."""
        if colour[3] < 255 and self.data[start + 3]:
            under, cover = self.data[start : start + 4], colour[3] / 255
            if self.data[start : start + 4 * pixels] != under * pixels:  # It crosses something, which must still show.
                return
            colour = bytes(
                round(cover * new + (1 - cover) * old) for new, old in zip(colour[:3] + b"\xff", under, strict=True)
            )
        self.data[start : start + 4 * pixels] = colour * pixels


def pixel(place: float) -> int:
    return math.floor(place + 0.5001)
