"""Turn the shapes of an SVG file into lists of points. A point is a complex number: x is real and y is imaginary."""

import cmath
import math
import re
from collections.abc import Mapping

from mazepup.basics.messages import phrase
from mazepup.worlds.maps.pictures.svg.styles import NUMBER, cannot_draw, length, numbers

Outline = list[complex]

NEEDS = {"m": 2, "l": 2, "h": 1, "v": 1, "c": 6, "s": 4, "q": 4, "t": 2, "a": 7}
PIECES = 8  # A curve is drawn as this many straight lines.


def outlines(kind: str, given: Mapping[str, str], page: complex) -> list[Outline]:
    """Give the outlines of one element. `page` is the size that percentages are of."""

    def point(x: str, y: str) -> complex:
        return complex(length(given.get(x, "0"), page.real), length(given.get(y, "0"), page.imag))

    match kind:
        case "line":
            return [[point("x1", "y1"), point("x2", "y2")]]
        case "polyline" | "polygon":
            points = pairs(numbers(given.get("points", "")))
            return [points + points[:1] * (kind == "polygon")]
        case "rect":
            corner, size = point("x", "y"), point("width", "height")
            return [[corner + step for step in (0, size.real, size, size.imag * 1j, 0)]]
        case "circle" | "ellipse":
            centre, radius = point("cx", "cy"), point("r", "r") if kind == "circle" else point("rx", "ry")
            turns = (cmath.rect(1, math.tau * index / 16) for index in range(17))
            return [[centre + complex(turn.real * radius.real, turn.imag * radius.imag) for turn in turns]]
        case "path":
            return path_outlines(given.get("d", ""))
    return []


def pairs(values: list[float]) -> Outline:
    return [complex(x, y) for x, y in zip(values[::2], values[1::2], strict=False)]


def path_outlines(text: str) -> list[Outline]:
    """Follow a path's commands.

    >>> path_outlines("M1 1h2v3z m1 0 2 0")
    [[(1+1j), (3+1j), (3+4j), (1+1j)], [(2+1j), (4+1j)]]
    """
    found: list[Outline] = []
    here = handle = 0j
    for letter, rest in re.findall("([MLHVCSQTAZmlhvcsqtaz])([^MLHVCSQTAZmlhvcsqtaz]*)", text):
        command = letter.lower()
        if command == "z" and found:
            here = found[-1][0]
            found[-1].append(here)
            continue
        values = arc_numbers(rest) if command == "a" else numbers(rest)
        if (not found and command != "m") or not values or len(values) % NEEDS[command]:
            raise cannot_draw(phrase("This SVG file uses a damaged path, which mazepup cannot draw."))
        for first in range(0, len(values), NEEDS[command]):
            taken, origin = values[first : first + NEEDS[command]], here if letter.islower() else 0j
            if command in "hv":
                across = command == "h"
                points = [
                    complex(origin.real + taken[0], here.imag) if across else complex(here.real, origin.imag + taken[0])
                ]
            else:
                points = [origin + point for point in pairs(taken[-2:] if command == "a" else taken)]
            if command in "st":
                points.insert(0, 2 * here - handle)
            if command == "m" and first == 0:
                found.append(points)
            else:
                found[-1] += arc(here, points[0], taken) if command == "a" else curve([here, *points])
            here, handle = points[-1], points[-2:][0]
    return found


def arc_numbers(text: str) -> list[float]:
    """An arc's two flags need no space after them."""
    number, flag = rf"[\s,]*+((?>{NUMBER}))", r"[\s,]*+([01])"
    values: list[float] = []
    pattern, place = re.compile(number * 3 + flag * 2 + number * 2), 0
    while found := pattern.match(text, place):
        values += map(float, found.groups())
        place = found.end()
    return values


def curve(handles: Outline) -> Outline:
    """Follow a Bezier curve, leaving out its first point."""
    if len(handles) == 2:
        return handles[1:]
    last = len(handles) - 1
    return [
        sum((math.comb(last, k) * t**k * (1 - t) ** (last - k) * handle for k, handle in enumerate(handles)), 0j)
        for t in (piece / PIECES for piece in range(1, PIECES + 1))
    ]


def arc(start: complex, end: complex, values: list[float]) -> Outline:
    """Follow an arc, as part of a circle. No wall on a square grid is an arc, so that is near enough."""
    radius, _, _, large, clockwise = values[:5]
    half = (end - start) / 2
    if not half or not radius:
        return [end]
    rise = math.sqrt(max(0, radius * radius / abs(half) / abs(half) - 1))
    centre = start + half + half * 1j * rise * (1 if large != clockwise else -1)
    sweep = cmath.phase((end - centre) / (start - centre)) % math.tau - (0 if clockwise else math.tau)
    return [centre + (start - centre) * cmath.rect(1, sweep * piece / PIECES) for piece in range(1, PIECES + 1)]
