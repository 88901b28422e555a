"""The questions for `tiles`. They look only at which points share tiles, so any way of numbering them will do."""

from itertools import combinations, pairwise
from typing import NamedTuple

from ...errors import KitError
from ...exercise import Function, Trial


class Coder(NamedTuple):
    """A function for tiles, with its settings."""

    function: Function
    low: float
    high: float
    tilings: int
    cells: int

    @property
    def width(self) -> float:
        """Of one tile."""
        return (self.high - self.low) / self.cells

    def call(self, x: float) -> str:
        """How its tiles are asked for."""
        return f"tiles({x:.6g}, {self.low:g}, {self.high:g}, {self.tilings}, {self.cells})"

    def at(self, x: float) -> list[int]:
        """The tiles for a number, which must be one for each tiling."""
        found = self.function(x, *self[1:])
        gave = f"{self.call(x)} gave {found!r:.70}."
        if not isinstance(found, list | tuple) or not all(isinstance(tile, int | float) for tile in found):
            raise KitError("result-shape", f"{gave} Return a flat list, with one whole number for each tiling.")
        if len(found) != self.tilings:
            raise KitError("tile-count", f"{gave} It should be {self.tilings} numbers: one tile for each tiling.")
        if not all(isinstance(tile, int) for tile in found):
            raise KitError("not-whole-numbers", f"{gave} Each is a place in a list, so it must be an int. Use int().")
        return list(found)

    def inside(self, x: float) -> list[int]:
        """The same, for tiles that must each have a weight."""
        found, size = self.at(x), self.tilings * (self.cells + 1)
        if not all(0 <= tile < size for tile in found):
            raise KitError(
                "tile-out-of-range",
                f"{self.call(x)} gave {found}. There are {self.tilings} * {self.cells + 1} = {size} tiles, "
                f"numbered from 0 to {size - 1}.",
            )
        return found


class Sweep:
    """The tiles at points across a range, one shift apart. None is on the edge of a tile."""

    def __init__(self, coder: Coder) -> None:
        self.coder, self.shift = coder, coder.width / coder.tilings
        self.points = [coder.low + (place + 0.4) * self.shift for place in range(coder.tilings * coder.cells)]
        self.tiles = [coder.at(x) for x in self.points]

    def shared(self, first: int, second: int) -> int:
        """How many tiles two of the points have in common."""
        return len(set(self.tiles[first]) & set(self.tiles[second]))

    def wrong_pairs(self) -> list[tuple[int, int]]:
        """Each shift between two points should part them in one more tiling. These pairs break that, nearest first."""
        pairs = sorted(combinations(range(len(self.points)), 2), key=lambda pair: pair[1] - pair[0])
        return [
            (one, other) for one, other in pairs if self.shared(one, other) != max(0, self.coder.tilings - other + one)
        ]

    def told(self, first: int, second: int) -> str:
        """Say what two points share, and what they should."""
        coder, gap = self.coder, second - first
        return (
            f"{coder.call(self.points[first])} gave {self.tiles[first]}, and at {self.points[second]:.6g} it gave "
            f"{self.tiles[second]}. A tile is {coder.width:g} wide, and one shift is {coder.width:g} / {coder.tilings} "
            f"= {self.shift:g}. These points are {gap} shift{'s' * (gap > 1)} apart, so they should share "
            f"{max(0, coder.tilings - gap)} tiles. They share {self.shared(first, second)}."
        )


def _sweep(trial: Trial, name: str) -> Sweep:
    """The "plain" range has tiles that are 1 wide from 0, so that a mistake in scaling does not hide any other."""
    if name not in trial.found:
        # These are exact in binary, so rounding cannot push `high` into a tile of its own.
        width, cells = trial.rng.choice([1.5, 2.25, 4.5]), trial.rng.choice([6, 7])
        low = width * trial.rng.choice([-1.75, -2.25, -3.5])
        settings = (0.0, 5.0, 4, 5) if name == "plain" else (low, low + width * cells, 3, cells)
        trial.found[name] = Sweep(Coder(trial.function, *settings))
    sweep: Sweep = trial.found[name]
    return sweep


def one_each(trial: Trial) -> None:
    """It gives one tile for each tiling, and no two tilings use the same number."""
    sweep = _sweep(trial, "plain")
    for x, tiles in zip(sweep.points, sweep.tiles, strict=True):
        if len(set(tiles)) < len(tiles) - 1:
            raise KitError(
                "tilings-share-numbers",
                f"{sweep.coder.call(x)} gave {tiles}. Each tiling needs numbers of its own, or they share weights. "
                "Leave room for cells + 1 tiles in each.",
            )


def shifted(trial: Trial) -> None:
    """Near points share more tiles than far ones, since each tiling is shifted a little."""
    sweep = _sweep(trial, "plain")
    tilings, places = sweep.coder.tilings, range(len(sweep.points))
    changes = {tilings - sweep.shared(one, other) for one, other in pairwise(places)}
    if changes == {0}:
        raise KitError("same-tiles-everywhere", f"{sweep.told(0, places[-1])} The tiles must depend on x.")
    if not sweep.wrong_pairs() or 1 in changes:
        return
    is_together = len({tuple(tiles) for tiles in sweep.tiles}) <= sweep.coder.cells + 1
    name, advice = "wrong-width", "A tile's width is (high - low) / cells."
    if is_together:
        name, advice = "not-shifted", "All tilings change at the same points. Shift each by width / tilings."
    raise KitError(name, f"{sweep.told(*sweep.wrong_pairs()[0])} {advice}")


def spacing(trial: Trial) -> None:
    """Its tiles have the right width, its tilings are evenly spaced, and its numbers run from 0."""
    sweep = _sweep(trial, "plain")
    tilings, last = sweep.coder.tilings, len(sweep.points) - 1
    if wrong := sweep.wrong_pairs():
        room = "Shifted tilings stick out past the range, so each needs cells + 1 tiles, with numbers of its own."
        if all(other - one > last - 2 * tilings + 1 for one, other in wrong):
            raise KitError("ends-share-tiles", f"{sweep.told(*wrong[-1])} {room}")
        is_at_an_end = all(one < tilings - 1 or other > last - tilings + 1 for one, other in wrong)
        if is_at_an_end and all(sweep.shared(one, other) > tilings - other + one for one, other in wrong):
            advice = "Do not squeeze them into fewer. Below 0, int() does that too: it rounds up, unlike floor()."
            raise KitError("end-tile-too-wide", f"{sweep.told(*wrong[0])} {room} {advice}")
        advice = "A tile's width is (high - low) / cells, and each tiling is shifted by width / tilings from the last."
        raise KitError("wrong-spacing", f"{sweep.told(*wrong[0])} {advice}")
    for x in (sweep.points[0], sweep.points[-1]):
        sweep.coder.inside(x)
    trial.found["right"] = [sweep]


def any_range(trial: Trial) -> None:
    """It does the same in any range."""
    if "right" not in trial.found:  # The same bug would be charged again.
        return
    sweep = _sweep(trial, "scaled")
    advice = "It is right for tiles that are 1 wide, from 0. Look at each use of low, high and the width."
    try:
        for x in (sweep.points[0], sweep.points[-1]):
            sweep.coder.inside(x)
    except KitError as error:
        raise KitError("range-ignored", f"{error} {advice}") from None
    if wrong := sweep.wrong_pairs():
        raise KitError("range-ignored", f"{sweep.told(*wrong[0])} {advice}")
    trial.found["right"].append(sweep)


def edges(trial: Trial) -> None:
    """low and high are in the range. A number beyond them has the tiles of the nearer one."""
    for sweep in trial.found.get("right", ()):
        coder = sweep.coder
        for end, place, way in ((coder.low, 0, -1), (coder.high, -1, 1)):
            tiles, near, far = coder.inside(end), sweep.tiles[place], sweep.tiles[-1 - place]
            if len(set(tiles) & set(near)) < coder.tilings - 1 or set(tiles) & set(far) or len(set(tiles)) < len(tiles):
                raise KitError(
                    "wrong-at-the-edge",
                    f"{coder.call(end)} gave {tiles}. At {sweep.points[place]:.6g} it gave {near}, and at most one "
                    f"tile should differ. At the other end it gave {far}, and none should be the same.",
                )
            beyond = end + way * 2.5 * coder.width
            if set(found := coder.at(beyond)) != set(tiles):
                raise KitError(
                    "not-clipped",
                    f"{coder.call(beyond)} gave {found}. It should give {tiles}, as it does at {end:g}. "
                    "First move x into the range: min(max(x, low), high).",
                )


def repeatable(trial: Trial) -> None:
    """The same number always has the same tiles."""
    sweep = _sweep(trial, "plain")
    for x, before in list(zip(sweep.points, sweep.tiles, strict=True))[1::3]:
        if set(now := sweep.coder.at(x)) != set(before):
            told = f"{sweep.coder.call(x)} gave {before}, and later {now}."
            raise KitError("tiles-change", f"{told} Use no chance, and keep nothing between calls.")


BASICS = (one_each, repeatable, shifted)
QUESTIONS = (spacing, any_range, edges)
