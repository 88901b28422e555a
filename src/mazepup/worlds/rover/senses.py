"""What an agent is told about its rover: each sense as a few words, or as a number."""

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import deferred, plural
from mazepup.basics.words import quoted
from mazepup.basics.world import State
from mazepup.worlds.rover.angles import direction
from mazepup.worlds.rover.body import Body, RaySensor, ray_at

RAYS = {"left side": 75.0, "left": 25.0, "front": 0.0, "right": -25.0, "right side": -75.0}  # Degrees to the left.
# A state is made of these words. Programs type it and saved agents hold it, so it is the same in every language.
WHERE = {
    "left side": "beside the left wheel",  # verbatim
    "left": "on the left",  # verbatim
    "front": "ahead",
    "right": "on the right",  # verbatim
    "right side": "beside the right wheel",  # verbatim
}
LEFT_LIGHT, FRONT_LIGHT, RIGHT_LIGHT = direction(45), direction(0), direction(-45)  # How the light sensors point.
FLOOR_APART, GLARE = 2.0, 55.0
EVEN = 0.1  # Two light sensors count as even if they differ by no more than this share of their total.
NOTHING = "all clear"


BUMP, LEFT_FLOOR, RIGHT_FLOOR, LIGHT_SIDE, BRIGHTNESS, GLARE_SIDE, COMPASS, ZONE = range(8)


class Sense(NamedTuple):
    """A sense other than a ray. `read_sense` picks one of its `words`; an empty one means there is nothing to say."""

    kind: int
    about: str
    words: tuple[str, ...]


POINTS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")
OTHERS = {
    "bump": Sense(BUMP, deferred("Whether it has just hit something."), ("", "bumped")),
    "left floor": Sense(
        LEFT_FLOOR,
        deferred("Whether the line is under its left."),
        ("", "line under the left"),  # verbatim
    ),
    "right floor": Sense(
        RIGHT_FLOOR,
        deferred("Whether the line is under its right."),
        ("", "line under the right"),  # verbatim
    ),
    "light side": Sense(
        LIGHT_SIDE,
        deferred("Which side is brighter."),
        ("light on the left", "light even", "light on the right"),  # verbatim
    ),
    "brightness": Sense(BRIGHTNESS, deferred("How bright it is in front."), ("dark", "dim", "bright")),
    "glare": Sense(
        GLARE_SIDE,
        deferred("Which side a close lamp is on."),
        ("", "glare on the left", "glare on the right"),  # verbatim
    ),
    "compass": Sense(COMPASS, deferred("Which way it faces."), tuple(f"facing {point}" for point in POINTS)),
    "zone": Sense(ZONE, deferred("Which of 16 zones it is in."), tuple(f"in zone {zone + 1}" for zone in range(16))),
}
SENSES = (*RAYS, *OTHERS)


def read_sense(kind: int, body: Body) -> int:
    """What a sense other than a ray reads, as a place in its words."""
    if kind == BUMP:
        return 1 if body.bumped else 0
    if kind == LEFT_FLOOR:
        return 1 if body.on_line(FLOOR_APART) else 0
    if kind == RIGHT_FLOOR:
        return 1 if body.on_line(-FLOOR_APART) else 0
    if kind == LIGHT_SIDE:
        return light_side(body)
    if kind == BRIGHTNESS:
        return min(2, int(body.light(FRONT_LIGHT) / 25))
    if kind == GLARE_SIDE:
        return glare(body)
    if kind == COMPASS:
        return round(body.heading / 45) % 8
    return zone(body)


def light_side(body: Body) -> int:
    """0 if the left sensor is clearly brighter, 2 if the right is, and otherwise 1."""
    left, right = body.light(LEFT_LIGHT), body.light(RIGHT_LIGHT)
    return 1 if abs(left - right) <= EVEN * (left + right) else 0 if left > right else 2


def glare(body: Body) -> int:
    """0 unless a lamp is close in front; then 1 for the left, and 2 for the right."""
    left, right = body.light(LEFT_LIGHT), body.light(RIGHT_LIGHT)
    return 0 if left < GLARE and right < GLARE else 1 if left > right else 2


def zone(body: Body) -> int:
    """From 0 to 15. The arena is cut into four rows of four zones."""
    return min(3, int(4 * body.y / body.arena.height)) * 4 + min(3, int(4 * body.x / body.arena.width))


def ray_words(ray: str, bands: int, reach: float) -> tuple[str, ...]:
    """What a ray can say, nearest first. The last band is for meeting nothing.

    >>> ray_words("left", 3, 60), ray_words("front", 4, 60)[1]
    (('wall near on the left', 'wall far on the left', ''), 'wall within 40 cm ahead')
    """
    named = {2: ["near"], 3: ["near", "far"]}.get(bands)
    how_far = named or [f"within {reach * band / (bands - 1):.3g} cm" for band in range(1, bands)]
    return (*(f"wall {words} {WHERE[ray]}" for words in how_far), "")


class Senses:
    """Some of the senses, put together to make a state.

    Each sense reads a whole number. Those are the digits of one number, the state's code, just as hours, minutes and
    seconds make one number of seconds. For a table the state is words. For a network it is the numbers themselves.

    >>> senses = Senses(["left", "right"], bands=3, reach=60)
    >>> senses.state_of(1 * 3 + 0), senses.code_of("all clear")
    ('wall far on the left, near on the right', 8)
    """

    has_words: bool
    has_bands: bool  # If so, a ray reads one of its bands. If not, it reads whole centimetres.
    reach: float
    last_band: int
    rays: Sequence[RaySensor]
    others: Sequence[int]  # Their kinds.
    sizes: Sequence[int]  # How many different numbers each sense can read.
    tops: Sequence[float]  # The reading that gives a network an input of 1.

    def __init__(self, names: Sequence[str], bands: int, reach: float, readings: str = "words") -> None:
        rays, others = [name for name in RAYS if name in names], [name for name in OTHERS if name in names]
        self.names, self.reach, self.last_band = (*rays, *others), reach, bands - 1
        self.has_words, self.has_bands = readings == "words", readings != "numbers"
        self.rays, self.others = [ray_at(RAYS[name]) for name in rays], [OTHERS[name].kind for name in others]
        self.words = [*(ray_words(name, bands, reach) for name in rays), *(OTHERS[name].words for name in others)]
        self.nothing = "no line" if not rays and any("floor" in name for name in others) else NOTHING
        other_sizes = [len(OTHERS[name].words) for name in others]
        self.sizes = [bands if self.has_bands else round(reach) + 1] * len(rays) + other_sizes
        self.tops = [bands - 1.0 if self.has_bands else reach] * len(rays) + [size - 1.0 for size in other_sizes]
        self.how_many_codes = prod(self.sizes)
        self._said: dict[int, str] = {}  # The words for each code that has come up.

    def read(self, body: Body, numbers: list[int]) -> int:
        """Put what each sense reads into `numbers`. Gives the state's code."""
        place, reach = 0, self.reach
        for ray in self.rays:
            far = body.distance(ray, reach)
            numbers[place] = int(far / reach * self.last_band) if self.has_bands else round(far)
            place += 1
        for kind in self.others:
            numbers[place] = read_sense(kind, body)
            place += 1
        return self._code_for(numbers)

    def _code_for(self, numbers: Sequence[int]) -> int:
        code = 0
        for place in range(len(numbers)):
            code = code * self.sizes[place] + numbers[place]
        return code

    def fill_inputs(self, numbers: Sequence[float], inputs: list[float]) -> None:
        """Write each number as one from -1 to 1. A network learns much sooner from inputs that are centred on 0."""
        for place in range(len(numbers)):
            inputs[place] = 2 * numbers[place] / self.tops[place] - 1

    # The rest is never compiled.

    def scaled(self, numbers: Sequence[float]) -> list[float]:
        """A network's inputs for a state."""
        inputs = [0.0] * len(self.tops)
        if len(numbers) != len(inputs):
            raise BadValueError(
                plural(
                    "This rover's states have {n} number. You gave {numbers}.",
                    "This rover's states have {n} numbers. You gave {numbers}.",
                    len(inputs),
                    numbers=quoted(numbers),
                )
            )
        self.fill_inputs(numbers, inputs)
        return inputs

    def state_of(self, code: int) -> State:
        """The state that has this code: words such as "wall near on the left", or a tuple of numbers."""
        if not self.has_words:
            return self._numbers_in(code)
        if code not in self._said:
            numbers = self._numbers_in(code)
            self._said[code] = self._joined([words[number] for words, number in zip(self.words, numbers, strict=True)])
        return self._said[code]

    def code_of(self, state: State) -> int | None:
        """A state's code, or None if these senses cannot give that state."""
        numbers = self._numbers_said(state) if isinstance(state, str) else state
        if not isinstance(numbers, tuple) or len(numbers) != len(self.sizes):
            return None
        if not all(number in range(size) for number, size in zip(numbers, self.sizes, strict=True)):
            return None
        code = self._code_for([int(number) for number in numbers])
        return code if self.state_of(code) == state else None

    def _numbers_in(self, code: int) -> tuple[int, ...]:
        numbers = []
        for size in reversed(self.sizes):
            code, number = divmod(code, size)
            numbers.append(number)
        return tuple(reversed(numbers))

    def _numbers_said(self, state: str) -> tuple[int, ...]:
        """The place of each sense's words. A sense that has none in the state has nothing to say."""
        parts = {said for part in state.split(", ") for said in (part, f"wall {part}")}
        found = [next((said for said in words if said in parts), "") for words in self.words]
        return tuple(words.index(said) for words, said in zip(self.words, found, strict=True) if said in words)

    def _joined(self, said: Sequence[str]) -> str:
        return ", ".join(filter(None, said)).replace(", wall", ",") or self.nothing

    def how_many(self) -> int:
        """How many states there could be, in words."""
        return prod(map(len, self.words))

    def every_state(self) -> list[str]:
        """Each of those states, in the order of their codes."""
        return [self._joined(said) for said in product(*self.words)]
