"""Turning a state into its features: which ones are on (the sources), and how strong each is (the signals)."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from math import floor, log10, prod
from typing import Any

from mazepup.basics.errors import BadValueError, MazepupError, WorldError
from mazepup.basics.messages import phrase, plural
from mazepup.basics.settings import check_number, check_whole
from mazepup.basics.words import quoted, sentences
from mazepup.basics.world import State, as_state
from mazepup.basics.world_info import WorldInfo
from mazepup.learning.approximation.features import INPUTS, MOST_TILINGS, ONE_HOT, Features, Tiles
from mazepup.learning.model import model_of

MOST_FEATURES = 1_000_000
MOST_OWN = 10_000  # From a function, which gives them all for every state.
Encoded = tuple[list[int], list[float]]


class Encoder:
    """There are `size` features, and every state lists `width` of them. Both are 0 until they are known."""

    size: int
    width: int

    def __call__(self, state: State) -> Encoded:
        """A state's sources and signals."""
        raise NotImplementedError

    def meet(self, state: State) -> None:
        """Hear of a state that is going to be learnt about. That may add to `size`."""

    def name_of(self, source: int, names: Sequence[str]) -> Hashable:
        """What a feature is called: one of the world's `names`, or else its number."""
        return names[source] if len(names) == self.size else source

    def to_data(self) -> dict[str, Any]:
        """Enough to make it again, apart from any function."""
        raise NotImplementedError


class Ranged(Encoder):
    """For states that are a few numbers, each with a range: tiles or, with no tilings, each number from -1 to 1.

    >>> Ranged([(0, 10), (0, 4)])((7.5, 0))
    ([0, 1], [0.5, -1.0])
    >>> Ranged([(0, 10)], tilings=2, tiles=[2])(3)  # The first tiling is cut at 5, and the second at 2.5 and 7.5.
    ([0, 4], [1.0, 1.0])
    """

    lows: Sequence[float]
    spans: Sequence[float]
    tilings: int
    tiles: Sequence[int]  # Across each number's range.
    extra: int  # A shifted tiling needs one more tile, to reach the far end.
    shifts: Sequence[float]  # For each number in each tiling, as a share of a tile.
    along: list[float]  # Room for how many tiles along its range each number is.

    def __init__(self, ranges: Sequence[Sequence[float]], tilings: int = 0, tiles: Sequence[int] = ()) -> None:
        self.ranges, self.tilings, self.tiles = [(float(low), float(high)) for low, high in ranges], tilings, [*tiles]
        self.lows, self.spans = [low for low, _ in self.ranges], [high - low for low, high in self.ranges]
        if not min(self.spans) > 0:
            raise BadValueError(phrase("Each low must be below its high. The ranges are {ranges}.", ranges=self.ranges))
        self.extra, self.along, parts = int(tilings > 1), [0.0] * len(ranges), range(len(ranges))
        # Shifts of 1, 3, 5 and so on, so that the tilings do not all line up along a diagonal.
        self.shifts = [tiling * (2 * part + 1) % tilings / tilings for tiling in range(tilings) for part in parts]
        self._middles: dict[int, tuple[float, ...]] = {}
        self._snapped: dict[State, tuple[float, ...]] = {}  # The same, to know one when it comes back.
        self.width = tilings or len(ranges)
        self.size = tilings * prod(count + self.extra for count in tiles) or len(ranges)
        if self.size > MOST_FEATURES:
            raise BadValueError(
                phrase(
                    "That would make {size:,} features, and the most is {most:,}. Ask for fewer, like "
                    "Tiles(8, tiles=4), or use a network.",
                    size=self.size,
                    most=MOST_FEATURES,
                )
            )

    def fill(self, numbers: list[float], sources: list[int], signals: list[float]) -> None:
        """Write a state's features over another state's. The kernel does this too."""
        if self.tilings:
            self.find_tiles(numbers, sources)
        else:
            for part in range(len(numbers)):
                signals[part] = 2 * (numbers[part] - self.lows[part]) / self.spans[part] - 1

    def find_tiles(self, numbers: list[float], sources: list[int]) -> None:
        """The tile that is on in each tiling. A number beyond its range counts as being at the end."""
        parts, along = len(numbers), self.along
        for part in range(parts):
            tiles = self.tiles[part]
            along[part] = max(0.0, min(tiles - 1e-9, (numbers[part] - self.lows[part]) * tiles / self.spans[part]))
        for tiling in range(self.tilings):
            tile = tiling
            for part in range(parts):
                tile = tile * (self.tiles[part] + self.extra) + int(along[part] + self.shifts[tiling * parts + part])
            sources[tiling] = tile

    def __call__(self, state: State) -> Encoded:
        sources, signals = list(range(self.width)), [1.0] * self.width
        self.fill(numbers_in(state, len(self.lows)), sources, signals)
        return sources, signals

    def edges_round(self, state: Sequence[float], tiling: int) -> list[tuple[float, float]]:
        """For each of a state's numbers, the two edges of the tile that it is in.

        >>> Ranged([(0, 10)], tilings=2, tiles=[2]).edges_round([3], tiling=1)
        [(2.5, 7.5)]
        """
        edges = []
        for part, (value, low, span, tiles) in enumerate(zip(state, self.lows, self.spans, self.tiles, strict=True)):
            shift, size = self.shifts[tiling * len(state) + part], span / tiles
            start = low + size * (int(max(0.0, min(tiles - 1e-9, (value - low) / size)) + shift) - shift)
            edges.append((start, start + size))
        return edges

    # With one tiling, the tiles are a table's bins.

    def middle_at(self, places: Sequence[int]) -> tuple[float, ...]:
        """The state in the middle of a bin, given how many bins along each of its numbers is."""
        parts = zip(places, self.lows, self.spans, self.tiles, strict=True)
        # Four figures of the bin's width are kept, which is tidy to read and still well inside the bin.
        return tuple(
            round(low + span * (place + 0.5) / tiles, 3 - floor(log10(span / tiles))) + 0.0
            for place, low, span, tiles in parts
        )

    def middle_of(self, tile: int) -> tuple[float, ...]:
        """The same, given the bin's number."""
        if tile not in self._middles:
            places = [tile // prod(self.tiles[part + 1 :]) % tiles for part, tiles in enumerate(self.tiles)]
            middle = self._middles[tile] = self.middle_at(places)
            self._snapped[middle] = middle
        return self._middles[tile]

    def snap(self, state: State) -> tuple[float, ...]:
        """The state that stands for this one in a table."""
        return self._snapped.get(state) or self.middle_of(self(state)[0][0])

    def to_data(self) -> dict[str, Any]:
        return {"ranges": self.ranges, "tilings": self.tilings, "tiles": self.tiles}


class OneHot(Encoder):
    """A feature for each state, which is on only there. That makes a table of the weights."""

    def __init__(self, states: Iterable[State] = ()) -> None:
        self.states = list(dict.fromkeys(states))
        self.numbers = {state: number for number, state in enumerate(self.states)}
        self.size, self.width = len(self.numbers), 1

    def meet(self, state: State) -> None:
        if state not in self.numbers:
            self.numbers[state] = self.size
            self.states.append(state)
            self.size += 1

    def __call__(self, state: State) -> Encoded:
        return ([self.numbers[state]], [1.0]) if state in self.numbers else ([], [])

    def name_of(self, source: int, names: Sequence[str]) -> Hashable:
        name: Hashable = self.states[source]
        return name

    def to_data(self) -> dict[str, Any]:
        return {"states": self.states[:]}


class FromFunction(Encoder):
    """Whatever numbers a function gives for a state."""

    def __init__(self, function: Callable[[State], Any], size: int = 0) -> None:
        self.function, self.size, self.width = function, size, size

    def __call__(self, state: State) -> Encoded:
        answer = self.function(state)
        try:
            signals = checked_inputs(answer, self.size, MOST_OWN)
        except MazepupError as error:
            problem = phrase("The features for {state} are {features}.", state=quoted(state), features=quoted(answer))
            raise BadValueError(sentences(problem, str(error))) from None
        self.size = self.width = len(signals)
        return list(range(self.size)), signals

    def to_data(self) -> dict[str, Any]:
        return {"size": self.size}


def checked_inputs(answer: Any, size: int, most: int) -> list[float]:
    """Make sure that a function has given a list of numbers, and as many as before unless `size` is 0."""
    if isinstance(answer, str | dict | set) or not isinstance(answer, Iterable):
        raise WorldError(phrase("They must be a list of numbers, like [0.5, 1]."))
    numbers = list(map(_checked, answer.tolist() if getattr(answer, "ndim", 0) else answer))  # type: ignore[attr-defined]
    if not 0 < len(numbers) <= most:
        raise WorldError(phrase("There must be from 1 to {most_inputs:,} of them.", most_inputs=most))
    if size and len(numbers) != size:
        raise WorldError(phrase("Every state must give the same number of them: {amount}.", amount=size))
    return numbers


def _checked(part: Any) -> float:
    if isinstance(part, int | float) and -1e9 <= part <= 1e9:  # True and False will do for 1 and 0.
        return float(part)
    return check_number(phrase("An input"), part)


def opened_out(state: State) -> list[Any]:
    """Every part of a state, in one list."""
    return [part for each in state for part in opened_out(each)] if isinstance(state, tuple) else [state]


def numbers_in(state: State, how_many: int = 0) -> list[float]:
    """A state's numbers. There must be so many of them, unless that is 0."""
    parts = opened_out(state)
    if not all(isinstance(part, int | float) for part in parts):
        raise WorldError(
            phrase(
                "These features need states that are numbers, and {state} is not. Use features='one-hot', or a "
                "function of your own.",
                state=quoted(state),
            )
        )
    if how_many and len(parts) != how_many:
        raise WorldError(
            plural(
                "A state here must have {n} number, and {state} does not.",
                "A state here must have {n} numbers, and {state} does not.",
                how_many,
                state=quoted(state),
            )
        )
    if not all(-1e300 < part < 1e300 for part in parts):
        raise WorldError(phrase("The state {state} holds something that is not a number.", state=quoted(state)))
    return list(map(float, parts))


def listed_states(info: WorldInfo) -> Sequence[State]:
    """Every state in which there is a choice to make, if the world can say."""
    return model_of(info.world).states if info.is_known else info.states or range(info.state_count)


def usual_features(info: WorldInfo) -> Features:
    """What a network takes in, if it is not told."""
    has_names = info.is_known or info.states or info.state_count or (info.rover and info.rover.readings == "words")
    is_counted = info.gym and not info.is_decimal  # Whole numbers, which nothing would scale.
    return ONE_HOT if (has_names or is_counted) and not (info.inputs or info.state_ranges) else INPUTS


def function_for(features: Features, info: WorldInfo) -> Callable[[State], Any]:
    """The user's function, or else the world's, or else one that gives a state's own numbers."""
    return features if callable(features) else info.inputs or numbers_in


def encoder_for(features: Features, info: WorldInfo) -> Encoder:
    """Lay some features out for a world."""
    if isinstance(features, Tiles):
        ranges = _ranges_for(features, info)
        return Ranged(ranges, features.tilings, _one_each(features, features.tiles, len(ranges)))
    if features == ONE_HOT:
        if info.state_ranges:
            raise BadValueError(
                phrase("States here are decimals, so each cannot have a value of its own. Try features=Tiles(8).")
            )
        return OneHot(listed_states(info))
    if features == INPUTS and info.state_ranges and not info.inputs:
        return Ranged(info.state_ranges)
    encoder = FromFunction(function_for(features, info))
    examples = [info.begin(0).state] if info.begin else [tuple(low for low, _ in info.state_ranges)]
    for state in listed_states(info) or (examples if info.begin or info.state_ranges else ()):
        encoder(state)  # So that a mistake is reported now, and the size is known.
    return encoder


def _ranges_for(features: Tiles, info: WorldInfo) -> list[tuple[float, float]]:
    ranges = list(info.state_ranges)
    if not ranges and (states := listed_states(info)):
        columns = zip(*(numbers_in(state, len(opened_out(states[0]))) for state in states), strict=True)
        # A whole number stands for the stretch up to the next one, so that equal groups hold equal numbers of states.
        ranges = [(min(each), max(each) + (len({*each}) == 1 or all(map(float.is_integer, each)))) for each in columns]
    if not ranges and (features.low is None or features.high is None):
        raise BadValueError(
            phrase(
                "This world does not say how far its numbers go, so {features} needs low and high, like "
                "Tiles(8, low=[0, -1], high=[10, 1]).",
                features=features,
            )
        )
    lists = [each for each in (features.low, features.high, features.tiles) if isinstance(each, list)]
    parts = len(ranges) or (len(opened_out(info.begin(0).state)) if info.begin else len(lists[0]) if lists else 1)
    lows = [low for low, _ in ranges] if features.low is None else _one_each(features, features.low, parts)
    highs = [high for _, high in ranges] if features.high is None else _one_each(features, features.high, parts)
    return list(zip(lows, highs, strict=True))


def _one_each(features: Tiles, value: Any, parts: int) -> list[Any]:
    if isinstance(value, list) and (len(value) != parts or not value):
        raise BadValueError(
            plural(
                "A state here has {n} number, so each list in {features} must too.",
                "A state here has {n} numbers, so each list in {features} must too.",
                parts,
                features=features,
            )
        )
    return value if isinstance(value, list) else [value] * parts


def encoder_from_data(data: Mapping[str, Any]) -> Encoder:
    """The opposite of `to_data`. The data may come from anywhere, so it is checked."""
    if "states" in data:
        return OneHot(map(as_state, data["states"]))
    if "size" in data:
        return FromFunction(numbers_in, check_whole("size", data["size"], 0, MOST_OWN))
    ranges = [(check_number("low", low), check_number("high", high)) for low, high in data["ranges"]]
    tilings = check_whole("tilings", data["tilings"], 0, MOST_TILINGS)
    tiles = [check_whole("tiles", count, 1, 1e6) for count in data["tiles"]]
    if len(tiles) != len(ranges) * bool(tilings):
        raise ValueError
    return Ranged(ranges, tilings, tiles)
