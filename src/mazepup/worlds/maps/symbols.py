"""The one table of what each symbol means in each format."""

from collections import Counter
from typing import NamedTuple

from mazepup.basics.errors import MapError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import BRIGHT, HAZARD, LIGHT, OPEN, WALL
from mazepup.basics.words import listing

START, GOAL = "X", "Y"
EMPTY = " "  # A space in a drawing, or an empty cell in a spreadsheet.
BOX_LINES = "".join(map(chr, range(0x2500, 0x2580)))
# A square is one character, so a number such as -1 or 255 is held as a character that Unicode leaves for private use.
PRIVATE_ZERO, LARGEST_NUMBER = 0xF1000, 999


class Format(NamedTuple):
    """One way of writing a maze down."""

    title: str  # Shown with `phrase`.
    symbols: dict[str, str]  # For each meaning, the symbols that have it. Lower case means the same.
    is_loose: bool = False  # Whether each map may bring its own symbols. See key.py.

    def meanings(self, wall: str = WALL) -> dict[str, str]:
        """Look up what each symbol means, given which digit is wall."""
        table = {symbol: meaning for meaning, symbols in self.symbols.items() for symbol in symbols + symbols.lower()}
        return table if wall == WALL else table | {"1": WALL, "0": OPEN}

    def names(self, meaning: str | None = None, joined_by: str = "and") -> str:
        """List the symbols that have one meaning, or else all of them."""
        symbols = self.symbols[meaning] if meaning else "".join(self.symbols.values())
        return listing((phrase("a blank") if symbol == EMPTY else repr(symbol) for symbol in symbols), joined_by)


FORMATS = {
    "mazepup": Format(
        deferred("mazepup's own format"),
        {WALL: "0", OPEN: "1", START: "X", GOAL: "Y", HAZARD: "H", LIGHT: "-", BRIGHT: "="},
    ),
    "digits": Format(deferred("a 0/1 grid"), {WALL: "0", OPEN: "1", START: "S", GOAL: "G", HAZARD: "H"}, True),
    "art": Format(deferred("text art"), {WALL: "#X█", OPEN: ". ", START: "S", GOAL: "G", HAZARD: "H"}, True),
    "frozenlake": Format(deferred("a FrozenLake map"), {OPEN: "F", START: "S", GOAL: "G", HAZARD: "H"}),
    "pacman": Format(deferred("a Pac-Man layout"), {WALL: "%", OPEN: " OG", START: "P", GOAL: "."}),
    "movingai": Format(deferred("a MovingAI map"), {WALL: "@OTW", OPEN: ".GS"}),
    "micromouse": Format(deferred("a micromouse maze"), {OPEN: " ", START: "S", GOAL: "G"}, True),
    "lines": Format(deferred("a maze with thin walls"), {OPEN: " ", START: "S", GOAL: "G"}, True),
    "picture": Format(deferred("a picture"), {WALL: "0", OPEN: "1"}),
}


def number_symbol(number: int) -> str:
    """Give the one character that stands for a whole number.

    >>> number_symbol(7), spelt(number_symbol(-1))
    ('7', '-1')
    """
    return str(number) if 0 <= number <= 9 else chr(PRIVATE_ZERO + number)


def spelt(symbols: str) -> str:
    """Write symbols as they were in the file."""
    numbers = (ord(symbol) - PRIVATE_ZERO for symbol in symbols)
    return "".join(str(n) if abs(n) <= LARGEST_NUMBER else chr(PRIVATE_ZERO + n) for n in numbers)


def tally(text: str) -> Counter[str]:
    """Count each symbol. The common ones are counted first, which is many times quicker on a big map."""
    common = "".join(symbol for symbol, _ in Counter(text[:: len(text) // 997 + 1]).most_common(4))
    rare = Counter(text.translate(str.maketrans("", "", common)))
    return Counter({symbol: text.count(symbol) for symbol in common}) + rare


def detect(text: str) -> str:
    """Name the format that a grid of symbols is in. The commonest symbols decide, so that one slip cannot.

    >>> detect("X101Y"), detect("XS..GX"), detect("SFFHG"), detect("%P .%"), detect("00 0  00")
    ('mazepup', 'art', 'frozenlake', 'pacman', 'art')
    """
    counts = tally(text.upper())
    used = set(counts)

    def total(symbols: str) -> int:
        return sum(counts[symbol] for symbol in symbols)

    if "#" in used and used & {"@", "+"} and 0 < total(".*+") <= 2 * total("$*") and total("@+") <= total("$*"):
        raise MapError(phrase("This is a Sokoban level: a puzzle about pushing boxes, not a maze."))
    if used <= set("ABGX._ ") and all(counts[piece] == 1 for piece in "ABG"):
        raise MapError(
            phrase("This is a BoxPushing map, not a maze. Open it with BoxPushing.open, or on the command line.")
        )
    digits, drawn, ice, percent = map(total, ("01", "#.█", "F", "%"))
    if percent > max(digits, total("#")) and ("P" in used or (total(".") == 1 and not used & {"S", "A"})):
        return "pacman"
    if ice > max(digits, drawn, len(text) - total("SFHG ")) and ("G" in used or ice > 1):
        return "frozenlake"
    numbers = all(spelt(symbol).lstrip("-").isdecimal() for symbol in used - {EMPTY} or "?")
    if drawn > digits or (digits == 0 and not {START, GOAL} <= used and not numbers):
        return "art"
    if {START, GOAL} <= used and (digits or used <= set("XYH-= ")):
        return "mazepup"
    if (
        used & {START, GOAL, LIGHT, BRIGHT}
        and "1" in used
        and not used & {"S", "G"}
        and 2 * total("01XYH-= ") > len(text)
    ):
        return "mazepup"
    lone_digit = len(used & set("0123456789")) < 2
    return "art" if lone_digit and (EMPTY in used or drawn or not (digits or numbers)) else "digits"
