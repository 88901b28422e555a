"""Find the main colours of a picture, and sort its pixels into floor, wall and marks."""

import colorsys
import math
import operator
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, partial

from mazepup.basics.messages import deferred
from mazepup.worlds.maps.pictures.pixels import Colour, Pixels, Plane, as_number, table

BRIGHTNESS = (0.299, 0.587, 0.114)  # How much of it comes from red, green and blue.
GREY = (1, 1, 1)
SAMPLES = 12_000
FAINTEST = 18  # Colours that are closer together than this are one colour.
HUES = {20: "red", 45: "orange", 70: "yellow", 170: "green", 255: "blue", 290: "purple", 340: "pink", 361: "red"}
LABELS = {  # What `name_of` gives, and how each is written when it stands alone.
    deferred("black"): deferred("Black"),
    deferred("white"): deferred("White"),
    deferred("grey"): deferred("Grey"),
    deferred("red"): deferred("Red"),
    deferred("orange"): deferred("Orange"),
    deferred("yellow"): deferred("Yellow"),
    deferred("green"): deferred("Green"),
    deferred("blue"): deferred("Blue"),
    deferred("purple"): deferred("Purple"),
    deferred("pink"): deferred("Pink"),
}


def dot(one: Colour, other: Colour) -> float:
    return float(sum(map(operator.mul, one, other)))


def minus(one: Colour, other: Colour) -> Colour:
    return tuple(map(operator.sub, one, other))


def scaled(colour: Colour, times: float) -> Colour:
    return tuple(part * times for part in colour)


def without(colour: Colour, other: Colour) -> Colour:
    """Take out of a colour as much of another as it holds.

    >>> without((5, 5, 0), (2, 0, 0))
    (0.0, 5.0, 0.0)
    """
    return minus(colour, scaled(other, dot(colour, other) / (dot(other, other) or 1)))


def brightness(colour: Colour) -> float:
    return dot(colour, BRIGHTNESS)


def as_code(colour: Colour) -> str:
    return "#" + bytes(map(round, colour)).hex()


def name_of(colour: Colour) -> str:
    """Give an everyday name to a colour. It is a key of LABELS: show it with `phrase`.

    >>> [name_of(colour) for colour in [(9, 9, 9), (200, 200, 205), (0, 128, 0), (255, 200, 200)]]
    ['black', 'grey', 'green', 'red']
    """
    if max(colour) - min(colour) < 24:
        return "black" if max(colour) < 64 else "white" if min(colour) > 232 else "grey"
    hue = 360 * colorsys.rgb_to_hsv(*colour)[0]
    return next(name for limit, name in HUES.items() if hue < limit)


def main_colours(pixels: Pixels) -> list[Colour]:
    """List the commonest colour, then those that stand out from it, the boldest first.

    A blurred line holds every blend of its own colour with the paper. Blends lie in one direction from the paper, so
    they are counted together.
    """
    height, width = pixels.box.size
    step = max(1, height * width // SAMPLES)
    while math.gcd(step, width) > 1:  # Otherwise some columns would never be looked at.
        step += 1
    seen = Counter(zip(*(plane.data[::step] for plane in pixels.planes), strict=True))
    typical: dict[Colour, Colour] = {}
    counts: Counter[Colour] = Counter()
    for colour, times in seen.most_common():
        counts[typical.setdefault((colour[0] // 10, colour[1] // 10, colour[2] // 10), colour)] += times
    common = counts.most_common(60)
    paper = max(common[:12], key=lambda one: one[1] + sum(n for c, n in common if math.dist(c, one[0]) < FAINTEST))[0]

    distances = {colour: distance for colour in counts if (distance := math.dist(colour, paper)) > FAINTEST}
    weights = {colour: counts[colour] * distance for colour, distance in distances.items()}
    groups: dict[Colour, list[Colour]] = {}
    for colour in sorted(weights, key=weights.__getitem__, reverse=True)[:400]:
        way = scaled(minus(colour, paper), 1 / distances[colour])
        groups.setdefault(next((known for known in groups if dot(known, way) > 0.985), way), []).append(colour)

    inks = []
    for group in groups.values():
        whole, passed = sum(weights[colour] for colour in group), 0.0
        for colour in sorted(group, key=distances.__getitem__, reverse=True):
            passed += weights[colour]
            if passed > whole / 4:
                inks.append((whole, colour))
                break
    inks.sort(reverse=True)
    return [paper, *(colour for weight, colour in inks[:4] if weight > inks[0][0] / 25)]


def distances(pixels: Pixels, colour: Colour) -> Plane:
    """Measure how far each pixel is from a colour."""
    rules = [partial(weighed_gap, part, weight) for part, weight in zip(colour, BRIGHTNESS, strict=True)]
    return Plane(pixels.mixed(rules), pixels.box.size[1])


def weighed_gap(part: float, weight: float, value: float) -> float:
    return weight * abs(value - part) + 0.3


def past(plane: Plane, limit: float) -> Plane:
    """Give 1 for each byte that is over a limit, and 0 for the others."""
    return Plane(plane.data.translate(table(lambda value: value > limit)), plane.width)


class Inks:
    """A guess at the colours of the floor and the walls. Any hue that is not a blend of the two is a mark."""

    def __init__(self, pixels: Pixels, floor: Colour, wall: Colour) -> None:
        self.pixels, self.floor, self.wall = pixels, floor, wall
        self.ink = minus(wall, floor)
        # JPEG keeps brightness sharp and smears hue, so brightness counts for more.
        way = [0.06 * part + brightness(self.ink) * weight for part, weight in zip(self.ink, BRIGHTNESS, strict=True)]
        self.way = scaled(tuple(way), 1 / dot(tuple(way), self.ink))
        tint = without(self.ink, GREY)
        strength = math.hypot(*tint)
        red, green, blue = along = scaled(tint, 1 / strength) if strength > 1 else (0.5**0.5, -(0.5**0.5), 0)
        aside = scaled((green - blue, blue - red, red - green), 3**-0.5)
        self.is_grey = strength < 10
        self.is_marker = strength > 80 and name_of(wall) in ("red", "orange", "green")
        self.stray = 22 + 0.08 * strength
        self.tints = [
            (along, 1.5 * strength),
            (aside, 0.0),
        ]  # How far a blend may go. A thin line looks duller than it is.

    def amount(self, colour: Colour) -> float:
        """Say how far a colour is on the way from floor (0) to wall (1)."""
        return dot(minus(colour, self.floor), self.way)

    def strangeness(self, colour: Colour) -> float:
        """Say how far a colour is from any blend of floor and wall. Past 1, it is a mark."""
        parts = [(dot(minus(colour, self.floor), way), most) for way, most in self.tints]
        return math.hypot(*(max(-part, part - most, 0) for part, most in parts)) / self.stray

    def outside(self, way: Sequence[float], low: float, high: float) -> int:
        """Find the pixels whose distance from the floor, along some way, is outside a range."""
        scale = 253 / 255 / sum(map(abs, way))
        starts = [255 * (part < 0) for part in way]
        rules = [partial(weighed_gap, start, abs(part) * scale) for start, part in zip(starts, way, strict=True)]
        floor = sum(rule(part) - 0.5 for rule, part in zip(rules, self.floor, strict=True))
        test = table(lambda value: not low <= (value - floor) / scale <= high)
        return as_number(self.pixels.mixed(rules).translate(test))

    def as_plane(self, number: int) -> Plane:
        height, width = self.pixels.box.size
        return Plane(number.to_bytes(height * width, "little"), width)

    @cached_property
    def marks(self) -> Plane:
        """1 for each pixel that is a mark."""
        found = 0
        for way, most in () if self.pixels.is_grey else self.tints:
            found |= self.outside(way, -self.stray, most + self.stray)
        return self.as_plane(found)

    @cached_property
    def away(self) -> Plane:
        """How far each pixel is from the floor's colour."""
        return distances(self.pixels, self.floor)

    def walls(self, level: float, with_marks: bool = False) -> Plane:
        """1 for each pixel that is over a level of the way from floor to wall, and is not a mark."""
        inked = self.outside(self.way, -math.inf, level)
        return self.as_plane(inked if with_marks else inked & ~as_number(self.marks.data))
