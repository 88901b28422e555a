"""Pixels, with sums that work on a whole picture at once.

A Python loop over a million pixels takes seconds in the lab. So bytes are changed with `translate`, and are added up
as one huge whole number in which no byte ever carries into the next.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Self

from mazepup.basics.errors import MapError
from mazepup.basics.messages import deferred, phrase
from mazepup.worlds.maps.layout import MOST_PIXELS

Colour = tuple[float, ...]  # Red, green and blue, each from 0 to 255.
Span = tuple[int, int]  # The first pixel, and the one after the last.

TOO_BIG = deferred("The picture is too big. The limit is {most:,} pixels.")
SHADES_OF_CLEAR = 4  # A pixel that is partly see-through is rounded to quarters.


class Box(NamedTuple):
    """A rectangle of pixels."""

    down: Span
    across: Span

    @property
    def size(self) -> tuple[int, int]:
        """(height, width)."""
        return self.down[1] - self.down[0], self.across[1] - self.across[0]


class Plane(NamedTuple):
    """One byte for each pixel, row by row."""

    data: bytes
    width: int

    @property
    def box(self) -> Box:
        return Box((0, len(self.data) // self.width), (0, self.width))

    def rows(self, box: Box) -> list[bytes]:
        """Cut a box into rows.

        >>> plane = Plane(b"abcdef", 3)
        >>> plane.rows(Box((0, 2), (1, 3))), plane.columns(Box((0, 2), (1, 3)))
        ([b'bc', b'ef'], [b'be', b'cf'])
        """
        (left, right), width = box.across, self.width
        return [self.data[y * width + left : y * width + right] for y in range(*box.down)]

    def columns(self, box: Box) -> list[bytes]:
        """Cut a box into columns."""
        (top, bottom), width = box.down, self.width
        return [self.data[top * width + x : bottom * width : width] for x in range(*box.across)]

    def cropped(self, box: Box) -> "Plane":
        return Plane(b"".join(self.rows(box)), box.size[1])

    def turned(self) -> "Plane":
        """Swap rows and columns."""
        return Plane(b"".join(self.columns(self.box)), self.box.size[0])

    def totals(self, down: Span, across: Sequence[Span]) -> list[int]:
        """Add up the bytes in each of several boxes that stand side by side.

        >>> Plane(bytes([1, 2, 3, 200, 200, 200]), 3).totals((0, 2), [(0, 1), (1, 3)])
        [201, 405]
        """
        sums = self.column_totals(down)
        return [sum(sums[left:right]) for left, right in across]

    def column_totals(self, down: Span) -> list[int]:
        """Add some rows together."""
        total, spaced = 0, bytearray(4 * self.width)
        for row in self.rows(Box(down, (0, self.width))):
            spaced[::4] = row
            total += as_number(spaced)
        return memoryview(total.to_bytes(len(spaced), "little")).cast("I").tolist()


class Pixels(NamedTuple):
    """A picture, as planes of red, green and blue."""

    planes: tuple[Plane, ...]
    is_on_black: bool = False  # It is pale and see-through, so white paper would hide it.

    @classmethod
    def from_bytes(cls, width: int, height: int, data: bytes) -> Self:
        """Take one byte a pixel (grey), three (red, green, blue) or four (the last is 0 where it is see-through)."""
        if width * height > MOST_PIXELS:
            raise MapError(phrase(TOO_BIG, most=MOST_PIXELS))
        if min(width, height) < 1 or len(data) / (width * height) not in (1, 3, 4):
            raise MapError(
                phrase(
                    "A picture of {width} by {height} needs 1, 3 or 4 bytes for each pixel, but there are {given:,}.",
                    width=width,
                    height=height,
                    given=len(data),
                )
            )
        depth = len(data) // (width * height)
        colours = [bytes(data[offset % depth :: depth]) for offset in range(3)]
        on_black = False
        if depth == 4 and (solid := bytes(data[3::4])).strip(b"\xff"):
            on_black = is_pale(colours, solid)
            colours = on_paper(colours, solid, on_black)
        return cls(tuple(Plane(colour, width) for colour in colours), on_black)

    @property
    def box(self) -> Box:
        return self.planes[0].box

    @property
    def is_grey(self) -> bool:
        return self.planes[0] == self.planes[1] == self.planes[2]

    def at(self, y: int, x: int) -> Colour:
        return tuple(plane.data[y * plane.width + x] for plane in self.planes)

    def cropped(self, box: Box) -> "Pixels":
        return Pixels(tuple(plane.cropped(box) for plane in self.planes))

    def mixed(self, rules: Sequence[Callable[[int], float]]) -> bytes:
        """Apply one rule to each of red, green and blue, and add up the three results. They must total 255 or less."""
        tables = [table(rule) for rule in rules]
        if self.is_grey:
            return self.planes[0].data.translate(bytes(map(sum, zip(*tables, strict=True))))
        return added([plane.data.translate(lookup) for plane, lookup in zip(self.planes, tables, strict=True)])

    def shrunk(self, times: int) -> "Pixels":
        """Average each block of `times` by `times` pixels."""
        return Pixels(tuple(shorter(shorter(plane, times).turned(), times).turned() for plane in self.planes))


def table(rule: Callable[[int], float]) -> bytes:
    """Work out a rule for every byte, for `translate`."""
    return bytes(max(0, min(255, int(rule(value)))) for value in range(256))


def as_number(data: bytes | bytearray) -> int:
    return int.from_bytes(data, "little")


def added(parts: Sequence[bytes]) -> bytes:
    """Add byte to byte. No sum may pass 255."""
    return sum(map(as_number, parts)).to_bytes(len(parts[0]), "little")


def share(part: int, parts: int) -> bytes:
    """A table that gives one of several shares of a byte. Together they add up to it exactly."""
    return table(lambda value: (value + part) // parts)


def shorter(plane: Plane, times: int) -> Plane:
    """Average each run of rows."""
    rows = plane.rows(plane.box)
    rows += rows[-1:] * (-len(rows) % times)
    parts = [b"".join(rows[part::times]).translate(share(part, times)) for part in range(times)]
    return Plane(added(parts), plane.width)


def is_pale(colours: Sequence[bytes], solid: bytes) -> bool:
    """Say whether nearly all that a see-through picture shows is white."""
    step = len(solid) // 20_000 | 1
    samples = zip(*(plane[::step] for plane in (solid, *colours)), strict=True)
    shown = [min(colour) for cover, *colour in samples if cover > 127]
    return sum(darkest < 235 for darkest in shown) < 0.1 * len(shown)


def on_paper(colours: Iterable[bytes], solid: bytes, is_black: bool) -> list[bytes]:
    """Lay a see-through picture on black paper or on white."""
    shades = SHADES_OF_CLEAR
    limits = [255 * (shade + 0.5) / shades for shade in range(shades)]
    covers = [as_number(solid.translate(bytes(255 * (value > limit) for value in range(256)))) for limit in limits]
    from_paper = table(lambda value: value if is_black else 255 - value)

    def laid(colour: bytes) -> bytes:
        parts = (as_number(colour.translate(share(shade, shades))) & cover for shade, cover in enumerate(covers))
        return sum(parts).to_bytes(len(solid), "little")

    return [laid(colour.translate(from_paper)).translate(from_paper) for colour in colours]
