"""Find where the maze is in a picture that also has a margin, a title or arrows."""

import re
from collections import Counter
from collections.abc import Sequence

from mazepup.worlds.maps.pictures.colours import distances, past
from mazepup.worlds.maps.pictures.pixels import Box, Colour, Pixels, Plane, Span

SAME_COLOUR = 12
HEAVY = 0.45  # An outer wall covers at least this much of its side.


def inked_box(ink: Plane) -> Box | None:
    """Find the smallest box that holds all the ink."""
    rows = {y: row for y, row in enumerate(ink.rows(ink.box)) if 1 in row}
    if not rows:
        return None
    left, right = min(row.find(1) for row in rows.values()), max(row.rfind(1) for row in rows.values())
    return Box((min(rows), max(rows) + 1), (left, right + 1))


def inside_margin(pixels: Pixels) -> Box | None:
    """Cut off whatever is the colour of the top left corner, all the way along a side."""
    return inked_box(past(distances(pixels, pixels.at(0, 0)), SAME_COLOUR))


def inside_page(pixels: Pixels) -> tuple[Box, Colour] | None:
    """Find the largest thing that lies on a page, and the colour of that page."""
    height, width = pixels.box.size
    rim = [(y, x) for y in (0, height - 1) for x in range(width)] + [
        (y, x) for y in range(height) for x in (0, width - 1)
    ]
    page = Counter(pixels.at(*place) for place in rim).most_common(1)[0][0]
    box = largest_drawing(past(distances(pixels, page), SAME_COLOUR))
    return (box, page) if box and box != pixels.box else None


def maze_box(ink: Plane) -> Box | None:
    """Find the largest drawing, leaving out whatever sticks out of its outer wall."""
    box = largest_drawing(ink)
    return box and outer_wall(ink, box)


def largest_drawing(ink: Plane) -> Box | None:
    box = ink.box
    for _ in range(3):
        down = largest_band(ink.rows(box), box.down[0])
        across = down and largest_band(ink.columns(Box(down, box.across)), box.across[0])
        if not down or not across:
            return None
        if box == (down, across):
            break
        box = Box(down, across)
    return box


def largest_band(lines: Sequence[bytes], first: int) -> Span | None:
    """Split lines at the blank ones, and give the largest piece. A corridor may cut right across a maze, so pieces
    that begin and end where that one does are kept with it."""
    pieces = {}
    for found in re.finditer(b"\1+", bytes(1 in line for line in lines)):
        inked = lines[found.start() : found.end()]
        pieces[found.span()] = min(line.find(1) for line in inked), max(line.rfind(1) for line in inked) + 1
    if not pieces:
        return None
    left, right = pieces[max(pieces, key=lambda span: (span[1] - span[0]) * (pieces[span][1] - pieces[span][0]))]
    aligned = [span for span, ends in pieces.items() if abs(ends[0] - left) <= 1 and abs(ends[1] - right) <= 1]
    kept = [
        span for span in aligned if max(line.count(1) for line in lines[slice(*span)]) > (right - left) / 4
    ] or aligned
    return first + kept[0][0], first + kept[-1][1]


def outer_wall(ink: Plane, box: Box) -> Box:
    """Shrink a box to its outermost long lines, if no wall goes on past their corners."""
    spans = []
    for lines, (first, _) in zip((ink.rows(box), ink.columns(box)), box, strict=True):
        heavy = [first + index for index, line in enumerate(lines) if line.count(1) > HEAVY * len(line)]
        if not heavy:
            return box
        spans.append((heavy[0], heavy[-1] + 1))
    core = Box(*spans)
    if any(inner < 0.6 * outer for inner, outer in zip(core.size, box.size, strict=True)):
        return box
    rows, columns = ink.rows(Box(core.down, box.across)), ink.columns(Box(box.down, core.across))
    for lines, (start, end), (first, _) in ((rows, core.across, box.across), (columns, core.down, box.down)):
        if any(line[: start - first].count(1) + line[end - first :].count(1) > 2 for line in (lines[0], lines[-1])):
            return box
    return core
