"""Try each likely guess at a picture's colours and grid, and keep the readings that fit it."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from operator import and_, eq

from mazepup.basics.errors import MapError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import OPEN, WALL
from mazepup.worlds.maps.pictures.blocks import SMALL, inside_out, read_blocks, read_even_blocks
from mazepup.worlds.maps.pictures.colours import FAINTEST, Inks, brightness, distances, main_colours, past
from mazepup.worlds.maps.pictures.framing import inside_margin, inside_page, maze_box
from mazepup.worlds.maps.pictures.lattice import Axis, find_lattices
from mazepup.worlds.maps.pictures.pixels import Box, Colour, Pixels, Plane, as_number, table
from mazepup.worlds.maps.pictures.squares import DoubtError, Squares, area, has_wall_corners, narrow_share, turned
from mazepup.worlds.maps.pictures.thin import read_thin

FAINT_LEVELS = (0.25, 0.1)  # Shrinking leaves a thin line only this far on the way from floor to wall.
MOST_FRAMES = 3
COMFORTABLE_PIXELS = 3_000_000  # A larger picture is first tried at a smaller size.

SNUG, LOOSE = 0.15, 0.6  # In squares: how far the edge of a map may miss the grid, with no outer wall and with one.

BLANK = deferred("The picture is all one colour, so it shows no maze.")
NO_GRID = deferred(
    "The walls in this picture do not lie on an even grid of squares. "
    "mazepup cannot read a round, six-sided, slanted or hand-drawn maze, "
    "or one whose corridors are under 3 pixels wide. Use a maze with straight rows and columns."
)
NO_FIT = deferred(
    "This picture has evenly spaced lines, but they do not make a clear maze of squares. It may be too small, "
    "blurred or drawn over, and mazepup cannot read a round, six-sided, slanted or hand-drawn maze. "
    "Use a sharp picture of one whole maze, with straight rows and columns."
)
PHOTO = deferred(
    "This picture has many shades, like a photo, so its walls cannot be told from its floor. "
    "Use a drawing or a screenshot with plain walls on a plain floor."
)


class Search:
    """The hunt for a maze in one view of a picture."""

    def __init__(self, pixels: Pixels, margin: Colour | None = None) -> None:
        self.margin = margin  # The colour that was cut away to get this view.
        self.pixels = pixels
        self.content = inside_margin(pixels)
        self.doubt: DoubtError | None = None
        self.saw_grid = False
        self.fitted: dict[tuple[Inks, float], tuple[Plane, Box, list[tuple[Axis, Axis]]]] = {}

    @cached_property
    def colours(self) -> list[Colour]:
        """The main colours inside the margin or, if there is only one, in the whole picture."""
        inner = main_colours(self.pixels.cropped(self.content)) if self.content else []
        return inner if len(inner) > 1 else main_colours(self.pixels)

    @cached_property
    def guesses(self) -> list[Inks]:
        """Each pair of floor and wall. The first two are the main colours, one way round and then the other."""
        paper, *others = self.colours
        return [Inks(self.pixels, *pair) for other in others for pair in ((paper, other), (other, paper))]

    @cached_property
    def plainness(self) -> float:
        """The share of the pixels that are close to one of the main colours."""
        near = max(8, abs(brightness(self.guesses[0].ink)) / 8)
        far = reduce(and_, (as_number(past(distances(self.pixels, colour), near).data) for colour in self.colours))
        return 1 - far.bit_count() / area(*self.pixels.box)

    def readings(self) -> list[Squares]:
        """Give one reading with thin walls, or those with blocks: one for each colour that could be wall."""
        if not self.guesses:
            return []
        even = self.even_blocks()
        if any(has_two_gaps(found) and (has_thin_ring(found) or leads_in(found)) for found in even):
            return even
        tries = (self.thin(inks, level, thick=False) for inks, level in self.thin_guesses() if not self.doubt)
        thin = next(filter(None, tries), None)
        is_main = thin and (thin.wall == self.guesses[0].wall or len(thin.fences) > 50)
        if thin and is_main and WALL not in "".join(thin.rows):
            return [thin]
        thin_doubt, self.doubt = self.doubt, None
        blocks = self.all_blocks()
        likely = [found for found in even if found.ringed or found.wall == self.darkest]
        if not any(found.ringed for found in even):
            even += [found for found in blocks if even and found.ringed and found.wall != self.darkest]
        if any(map(is_fine_grained, likely)):
            return blocks if is_enlargement(even, blocks) else even
        if (thin or thin_doubt) and not any(found.ringed and is_fine_grained(found) for found in blocks):
            self.doubt = thin_doubt
            return [thin] if thin else []
        if any(is_small(found) or blocks for found in likely) and not self.margin:
            return blocks if is_enlargement(even, blocks) else even
        thick = (self.thin(inks, 0.5, thick=True) for inks in self.guesses[:2])
        return blocks or [found for found in thick if found][:1]

    def all_blocks(self) -> list[Squares]:
        blocks = [found for inks in self.guesses[:2] if (found := self.blocks(inks))]
        if not any(found.ringed for found in blocks) and not self.doubt:
            others = [inks for inks in self.guesses[2:] if not inks.is_marker]
            blocks += [found for inks in others if (found := self.blocks(inks)) and found.ringed]
        return self.credible(blocks)

    def even_blocks(self) -> list[Squares]:
        """Read whole blocks of pixels. Blur and noise can be read that way too, so a large map must be very plain."""
        try:
            even = [read_even_blocks(inks) for inks in self.guesses[:2] if self.plainness > 0.5]
        except MapError:  # It would have too many squares.
            return []
        sizes = [len(found.rows) * len(found.rows[0]) for found in even]
        most = 4 * min(sizes, default=0) + 50  # A margin that is not whole blocks spoils one of the two.
        kept = [found for found, size in zip(even, sizes, strict=True) if size <= most]
        return self.credible(
            [found for found in kept if is_small(found) or 1 - self.plainness < rarer_share(found) / 10]
        )

    @property
    def darkest(self) -> Colour:
        return min((inks.wall for inks in self.guesses[:2]), key=brightness)

    def credible(self, readings: list[Squares]) -> list[Squares]:
        """Light blocks are walls only if they make an outer wall, or if the dark ones could be walls instead."""
        if self.margin and any(math.dist(self.margin, colour) < 2 * FAINTEST for colour in self.colours[:2]):
            return [found for found in readings if found.ringed]  # What was cut away may have been part of the map.
        if any(found.wall == self.darkest for found in readings):
            return readings
        mazes = (found for found in readings if found.ringed and narrow_share(found.rows, WALL) > 0.2)
        return readings if any(len(found.gaps) == 2 or found.is_joined() for found in mazes) else []

    def thin_guesses(self) -> list[tuple[Inks, float]]:
        """Order the guesses for thin walls. Marks can outweigh thin lines, so greys are first, and reds last."""
        bold = 0.6 * math.hypot(*self.guesses[0].ink)

        def rank(inks: Inks) -> int:
            contrast = math.hypot(*inks.ink)
            return 0 if inks.is_grey and contrast > bold else 2 if inks.is_marker or contrast < 3 * FAINTEST else 1

        inks = sorted(self.guesses[::2], key=rank)
        return [(each, 0.5) for each in [*inks, self.guesses[1]]] + [(inks[0], level) for level in FAINT_LEVELS]

    def fit(self, inks: Inks, level: float) -> tuple[Plane, Box, list[tuple[Axis, Axis]]]:
        if (inks, level) not in self.fitted:
            ink = inks.walls(level)
            box = maze_box(ink)
            self.fitted[inks, level] = ink, box or ink.box, find_lattices(ink, box) if box else []
        return self.fitted[inks, level]

    def thin(self, inks: Inks, level: float, thick: bool) -> Squares | None:
        """Try walls between the cells, which are `thick` if they are wider than the corridors."""
        ink, box, lattices = self.fit(inks, level)
        _, main_box, main_lattices = self.fit(self.guesses[0], 0.5)
        if main_lattices and main_box != ink.box and area(*box) < 0.7 * area(*main_box):
            return None  # It is only something that is drawn in the maze.
        for lattice in lattices:
            self.saw_grid |= min(axis.pitch for axis in lattice) > 5
            shares = sorted(axis.width / axis.pitch for axis in lattice)
            fits = shares[0] > 0.5 and shares[1] < 0.8 if thick else shares[1] < 0.5
            fits &= max(axis.pitch for axis in lattice) < 1.7 * min(axis.pitch for axis in lattice)
            if fits and shares[1] - shares[0] < 0.2 and not all(axis.is_halved for axis in lattice):
                try:
                    if found := read_thin(inks, ink, box, lattice):
                        return found
                except DoubtError as doubt:
                    self.doubt = self.doubt or doubt
                    break
        return None

    def blocks(self, inks: Inks) -> Squares | None:
        """Try blocks: inside an outer wall if there is one, and otherwise out to the margin or the picture's edge."""
        ink, box, lattices = self.fit(inks, 0.5)
        tries = [(box, lattices, LOOSE)]
        for field in dict.fromkeys(self.fields()):
            tries.append((field, lattices if field == box else find_lattices(ink, field), SNUG))
        for field, lattices, slack in tries:
            for lattice in lattices:
                try:
                    found = read_blocks(inks, ink, field, lattice, slack)
                except DoubtError as doubt:
                    self.doubt = self.doubt or doubt
                    return None
                if found and (slack == SNUG or is_walled(found)) and not (is_walled(found) and is_doubled(found)):
                    return found
        return None

    def fields(self) -> Iterator[Box]:
        """Where a map with no outer wall could end: at a margin that it meets all the way round, or at the edge."""
        if self.content:
            apart = past(distances(self.pixels, self.pixels.at(0, 0)), 4)
            rows, columns = apart.rows(self.content), apart.columns(self.content)
            if all(line.count(1) > 0.9 * len(line) for line in (rows[0], rows[-1], columns[0], columns[-1])):
                yield self.content
        yield self.pixels.box


def has_two_gaps(found: Squares) -> bool:
    return found.ringed and len(found.gaps) == 2 and math.dist(*found.gaps) > 1


def has_thin_ring(found: Squares) -> bool:
    """Say whether the outer wall is one square thick. A margin is not, and it has gaps where a title meets the edge."""
    inner = [row[1:-1] for row in found.rows[1:-1]]
    sides = inner[0], inner[-1], [row[0] for row in inner], [row[-1] for row in inner]
    return is_small(found) or sum(OPEN in side for side in sides) > 2


def leads_in(found: Squares) -> bool:
    """Say whether the first gap leads to most of the floor."""
    return len(found.reached(found.gaps[0])) > len(found.floor_cells()) / 2


def is_fine_grained(found: Squares) -> bool:
    """Say whether these are real squares. Any picture can be cut into tiny ones, but then few walls and corridors are
    one square wide."""
    return all(narrow_share(found.rows, tile) > 0.2 for tile in (WALL, OPEN)) and not is_speckled(found)


def is_speckled(found: Squares) -> bool:
    """Say whether much of the floor is single dots, as it is in shading."""
    width = 8 * (len(found.rows[0]) + 1)
    floor = as_number(WALL.join(found.rows).encode().translate(table(lambda value: value == ord(OPEN))))
    return (floor & ~(floor << 8 | floor >> 8 | floor << width | floor >> width)).bit_count() > floor.bit_count() / 5


def rarer_share(found: Squares) -> float:
    """The share of the squares that are walls, or that are floor if there are fewer of those."""
    tiles = "".join(found.rows)
    return min(tiles.count(WALL), tiles.count(OPEN)) / len(tiles)


def is_small(found: Squares) -> bool:
    return len(set("".join(found.rows))) == 2 and max(len(found.rows), len(found.rows[0])) <= SMALL


def is_walled(found: Squares) -> bool:
    """Say whether it has an outer wall, however many gaps are in it."""
    return has_wall_corners(found.rows) and len(found.gaps) <= (len(found.rows) + len(found.rows[0])) // 3


def is_doubled(found: Squares) -> bool:
    """Say whether each square of a walled maze has been cut into several."""
    cuts = [(lines, times) for lines in (found.rows, turned(found.rows)) for times in (2, 3) if len(lines) % times == 0]
    return any(sum(map(eq, lines[::times], lines[1::times])) > 0.8 * len(lines) / times for lines, times in cuts)


def is_enlargement(even: Sequence[Squares], blocks: Sequence[Squares]) -> bool:
    """Say whether a picture that was read pixel by pixel is really a smaller map, stretched unevenly."""
    size = len(even[0].rows) * len(even[0].rows[0])
    smaller = [len(found.rows) * len(found.rows[0]) / size for found in blocks]
    return min(smaller, default=1) < (0.7 if any(found.ringed for found in blocks) else 0.04)


def find_maze(pixels: Pixels) -> list[Squares]:
    """List the ways to read a picture, or say why there are none."""
    height, width = pixels.box.size
    if height * width > COMFORTABLE_PIXELS:
        small = pixels.shrunk(int((height * width / COMFORTABLE_PIXELS) ** 0.5) + 1)
        try:
            smaller = find_maze(small)
        except MapError:
            if len(set(pixels.planes[1].data[::97])) > 100:  # It is soft already, so its full size will show no more.
                raise
            smaller = []
        if smaller and smaller[0].fences:  # Its notes give no sizes in pixels, and averaging loses no walls.
            return smaller
    searches = [Search(pixels)]
    while not (found := searches[-1].readings()):
        last = searches[-1]
        if last.doubt or len(searches) > MOST_FRAMES or not (closer := inside_page(last.pixels)):
            break
        searches.append(Search(last.pixels.cropped(closer[0]), closer[1]))
    if found:
        lacks_rival = has_wall_corners(found[0].rows) and len(found) == 1 and not found[0].ringed
        return [*found, inside_out(found[0])] if lacks_rival else found
    if not searches[0].guesses:
        raise MapError(phrase(BLANK))
    if searches[-1].doubt:
        raise searches[-1].doubt
    if any(search.saw_grid for search in searches):
        raise MapError(phrase(NO_FIT))
    raise MapError(phrase(PHOTO if all(search.plainness < 0.6 for search in searches if search.guesses) else NO_GRID))
