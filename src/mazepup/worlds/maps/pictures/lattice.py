"""Find the even spacing of the walls, along one direction at a time."""

import cmath
import math
import operator
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from mazepup.worlds.maps.pictures.pixels import Box, Plane, Span, as_number

SMALLEST_PITCH = 2.9  # In pixels.
MOST_LINES = 420
MOST_TRIES = 8
MOST_STRETCH = 2.7
IN_STEP = 0.55  # 1 when every edge is exactly on the lattice, and near 0 when they fall anywhere.
ON_LATTICE = 0.8  # The share of all edges that must be close to it.
ON_FINE_LATTICE = 0.92  # Every pixel is fairly close to a fine one.

Edges = dict[int, int]  # For each place, how many pixels change there.


class Axis(NamedTuple):
    """Walls begin at `start` and every `pitch` pixels from there. Each is `width` thick, give or take whole pitches."""

    start: float
    pitch: float
    width: float
    fit: float = 1  # The share of all edges that lie on it.

    def places(self, offset: float, span: Span, margin: float) -> list[float]:
        """List the lattice's places, moved along by an offset, that are at least `margin` inside a span.

        >>> Axis(1.0, 10.0, 2.0).places(1.0, (0, 34), 5)
        [12.0, 22.0]
        """
        first = math.ceil((span[0] + margin - self.start - offset) / self.pitch)
        last = math.floor((span[1] - margin - self.start - offset) / self.pitch)
        return [self.start + offset + index * self.pitch for index in range(first, last + 1)]

    @property
    def is_halved(self) -> bool:
        """Whether walls and corridors take turns, and are as wide as each other."""
        return abs(self.width - self.pitch / 2) <= max(0.085 * self.pitch, 0.35)


def find_lattices(ink: Plane, box: Box) -> list[tuple[Axis, Axis]]:
    """List the lattices (down, across) that might fit, the coarsest first."""
    downs = best_axes(ink.rows(box), box.down[0])
    acrosses = best_axes(ink.columns(box), box.across[0]) if downs else []
    pairs = [
        (down, across)
        for down in downs
        for across in acrosses
        if 1 / MOST_STRETCH < down.pitch / across.pitch < MOST_STRETCH
    ]
    return sorted(pairs, key=lambda pair: -pair[0].pitch * pair[1].pitch)[:MOST_TRIES]


def best_axes(lines: Sequence[bytes], first: int) -> list[Axis]:
    """With few edges, a wrong pitch can nearly fit by chance. Drop it if one of about its size fits them all."""
    axes = list(islice(find_axes(lines, first), 6))
    near = max((axis.pitch for axis in axes if axis.fit > 0.985), default=0) / 0.6
    return [axis for axis in axes if axis.fit > 0.95 or axis.pitch > near][:4]


def edges(lines: Sequence[bytes], first: int) -> tuple[Edges, Edges]:
    """Find where ink begins, and where it ends."""
    rises, falls = {}, {}
    for place, (before, after) in enumerate(pairwise(map(as_number, lines)), first + 1):
        if changed := before ^ after:
            rises[place], falls[place] = (changed & after).bit_count(), (changed & before).bit_count()
    return {at: many for at, many in rises.items() if many}, {at: many for at, many in falls.items() if many}


def find_axes(lines: Sequence[bytes], first: int) -> Iterator[Axis]:
    """Wind the edges round a circle, once for each pitch. At the right pitch, they all land together."""
    sides = edges(lines, first)
    total = sum(sum(side.values()) for side in sides)
    if not all(sides):
        return
    step = 1 / (6 * len(lines))  # In turns of the circle for each pixel.
    turns = [[cmath.rect(1, math.tau * step * place) for place in side] for side in sides]
    arrows = [[complex(many) for many in side.values()] for side in sides]
    before, last, pitch = 0.0, 1.0, math.inf
    sums: list[complex] = []
    perfect: list[float] = []  # If a pitch fits every edge, so does a half or a third of it.
    for index in range(1, 6 * min(MOST_LINES, int(len(lines) / SMALLEST_PITCH)) + 3):
        arrows = [list(map(operator.mul, *pair)) for pair in zip(arrows, turns, strict=True)]
        new_sums = [sum(side, 0j) for side in arrows]
        score = sum(map(abs, new_sums)) / total
        if index > 11 and before < last >= score and last > IN_STEP:
            axis = refined(sides, pitch, [cmath.phase(arrow) / math.tau * pitch for arrow in sums])
            if axis and not any(abs(math.remainder(coarse / axis.pitch, 1)) < 0.08 for coarse in perfect):
                perfect += [axis.pitch] * (axis.fit > 0.985 and len(lines) > 3 * axis.pitch)
                yield axis
        before, last, sums, pitch = last, score, new_sums, 1 / (step * index)


def refined(sides: Sequence[Edges], pitch: float, starts: list[float]) -> Axis | None:
    """Fit the lattice to the edges that are near it, by least squares. Give up if too many are not near."""
    for reach in (0.25, 0.16, 0.12):
        near = max(reach * pitch, min(1.1, pitch / 4))
        middles, spread, lean, kept = [], 0.0, 0.0, 0
        for side, start in zip(sides, starts, strict=True):
            numbered = [(round((place - start) / pitch), place, many) for place, many in side.items()]
            points = [point for point in numbered if abs(start + point[0] * pitch - point[1]) <= near]
            weight = sum(many for _, _, many in points)
            if not weight:
                return None
            mean_line, mean_place = (sum(point[part] * point[2] for point in points) / weight for part in (0, 1))
            spread += sum(many * (line - mean_line) ** 2 for line, _, many in points)
            lean += sum(many * (line - mean_line) * (place - mean_place) for line, place, many in points)
            middles.append((mean_line, mean_place))
            kept += weight
        if spread < 1e-6:
            return None
        pitch = lean / spread
        starts = [mean_place - mean_line * pitch for mean_line, mean_place in middles]
    fit = kept / sum(sum(side.values()) for side in sides)
    return (
        Axis(starts[0] % pitch, pitch, (starts[1] - starts[0]) % pitch, fit)
        if fit >= (ON_LATTICE if pitch > 6 else ON_FINE_LATTICE)
        else None
    )


def middle(start: float, end: float, inset: float) -> Span:
    """Give the pixels between two places, less a share at each end. There is always at least one.

    >>> middle(10, 20, 0.2), middle(10.4, 11.9, 0.4)
    ((12, 18), (11, 12))
    """
    first, last = round(start + inset * (end - start)), round(end - inset * (end - start))
    centre = int((start + end) / 2)
    return (first, last) if first < last else (centre, centre + 1)
