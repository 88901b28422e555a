"""Cutting lines and bands off at a chart's edges. Points here run from 0 to 1 inside it, each way."""

from collections.abc import Sequence
from itertools import pairwise

Point = tuple[float, float]
EDGES = ((0, 0, 1), (0, 1, -1), (1, 0, 1), (1, 1, -1))  # Which number it tests, where it is, and which side is inside.


def is_inside(point: Point) -> bool:
    """Say whether a point is on the chart."""
    return -1e-9 <= point[0] <= 1 + 1e-9 and -1e-9 <= point[1] <= 1 + 1e-9


def clipped_line(points: list[Point]) -> list[list[Point]]:
    """The pieces of a line that are on the chart.

    >>> clipped_line([(0, 0), (0.5, 2), (1, 0)])
    [[(0, 0), (0.25, 1.0)], [(0.75, 1.0), (1, 0)]]
    """
    pieces = [points] if points else []
    if not all(map(is_inside, points)):
        for edge in EDGES:
            pieces = [part for piece in pieces for part in _cut(piece, *edge)]
    return pieces


def clipped_shape(outline: list[Point]) -> list[Point]:
    """The part of a filled shape that is on the chart (Sutherland and Hodgman's method)."""
    if not all(map(is_inside, outline)):
        for edge in EDGES:
            outline = [point for part in _cut(outline + outline[:1], *edge) for point in part]
    return outline


def _cut(points: Sequence[Point], which: int, where: int, side: int) -> list[list[Point]]:
    def is_kept(point: Point) -> bool:
        return (point[which] - where) * side >= -1e-9

    pieces = [[points[0]]] if points and is_kept(points[0]) else []
    for before, after in pairwise(points):
        if is_kept(before) != is_kept(after):
            along = (where - before[which]) / (after[which] - before[which])
            if is_kept(after):
                pieces.append([])
            pieces[-1].append((before[0] + along * (after[0] - before[0]), before[1] + along * (after[1] - before[1])))
        if is_kept(after):
            pieces[-1].append(after)
    return pieces
