"""The markers round a floor grid: what each looks like, and where it lies. Printing and the camera both use this."""

from typing import NamedTuple

from mazepup.basics.markup import Markup, join, tag

SQUARE_MM = 180  # A printed square: the widest that fits both A4 and Letter.
CARD_MM = 120
MODULES = 10  # Across a card: a white margin, a black border, and 6 by 6 bits.
# The first codes of the ArUco dictionary MIP 36h12 (Garrido-Jurado and others, 2016). Row by row; 1 is white.
CODES = (0xD2B63A09D, 0x6001134E5, 0x1206FBE72, 0xFF8AD6CB4, 0x85DA9BC49, 0xB461AFE9C, 0x6DB51FE13, 0x5248C541F)
SIDES = ("top", "right", "bottom", "left")

Point = tuple[float, float]  # (across, down)


class Card(NamedTuple):
    """A marker's card. It lies outside the grid, with its bottom edge along one side."""

    side: int  # One of SIDES, which is also how many quarter turns clockwise the card is given.
    pin: Point  # Where its arrow touches the grid, in squares from the top left.
    pin_along: float  # How far along its bottom edge that arrow is: 0 is the left end.

    def corners(self) -> list[Point]:
        """The black square's corners, clockwise from its own top left: from the pin, in card widths.

        >>> cards(3, 3)[0].corners()
        [(0.1, -0.9), (0.9, -0.9), (0.9, -0.1), (0.1, -0.1)]
        """
        near, far = 1 / MODULES, 1 - 1 / MODULES
        points = [(x - self.pin_along, -y) for x, y in ((near, far), (far, far), (far, near), (near, near))]
        for _ in range(self.side):
            points = [(-y, x) for x, y in points]
        return points


def cards(rows: int, columns: int) -> list[Card]:
    """Lay out the cards, in the order of CODES: four at the corners, then four at the middles of the sides."""
    corners = [(0, 0), (columns, 0), (columns, rows), (0, rows)]
    middles = [(columns / 2, 0), (columns, rows / 2), (columns / 2, rows), (0, rows / 2)]
    return [Card(side, pin, along) for pins, along in ((corners, 0), (middles, 0.5)) for side, pin in enumerate(pins)]


def marker(number: int) -> Markup:
    """Draw a marker with its white margin, MODULES wide."""
    bits = f"{CODES[number]:036b}"
    white = "".join(f"M{2 + at % 6} {2 + at // 6}h1v1h-1z" for at, bit in enumerate(bits) if bit == "1")
    return join(
        tag("rect", width=MODULES, height=MODULES, fill="#fff"),
        tag("rect", x=1, y=1, width=MODULES - 2, height=MODULES - 2, fill="#000"),
        tag("path", d=white, fill="#fff"),
    )
