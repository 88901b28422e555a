"""Work out what each symbol of one map means. A drawing or a grid of numbers may bring symbols of its own."""

from collections import Counter
from typing import NamedTuple

from mazepup.basics.errors import MapError
from mazepup.basics.messages import phrase, plural
from mazepup.basics.scene import HAZARD, OPEN, WALL
from mazepup.basics.words import listing, sentences
from mazepup.worlds.maps.choices import COLOUR, Choices
from mazepup.worlds.maps.grid import Grid
from mazepup.worlds.maps.symbols import BOX_LINES, EMPTY, FORMATS, GOAL, START, spelt, tally

UNKNOWN = "?"
WALLS, FLOORS, HAZARDS = "#Xx█", ". _·\u3000", "Hh🔥💣🕳"
LIKELY_WALLS = "*Ww%🧱🌲🌳"  # These are wall, unless one of WALLS is there too or they may be a path.
# The symbols for a start, and those that may mark its goal. The first goal that the map holds is the one.
MARKS = (
    ("Ss", ("Gg", "Ee", "Ff")),
    ("Aa", ("Bb",)),
    ("Xx", ("Yy",)),
    ("Pp", ("Gg", "Ee")),
    ("🐶🐕🐭🐁🐀🐱🤖🚶🏃🙂😀🟢🟩", ("🏁🚩🎯🧀🦴🏆🚪🔴🟥",)),
)


class Key(NamedTuple):
    """What the symbols of one map mean. A symbol that has no meaning is UNKNOWN."""

    meanings: dict[str, str]
    note: str  # Says what is wall. It is empty while either symbol is as likely as the other.
    walls: tuple[str, ...] = ()  # Until the shape of the map is checked: the symbol that is wall here, then the other.

    def swapped(self) -> "Key":
        """The same key, with wall and floor the other way round."""
        other = {WALL: OPEN, OPEN: WALL}
        meanings = {symbol: other.get(meaning, meaning) for symbol, meaning in self.meanings.items()}
        return Key(meanings, self.note, self.walls[::-1])

    def translate(self, rows: list[str]) -> list[str]:
        """Put mazepup's own letters in place of the symbols."""
        table = str.maketrans(self.meanings)
        return [row.translate(table) for row in rows]

    def symbols(self, meaning: str) -> list[str]:
        """List the symbols that have a meaning."""
        return [symbol for symbol, found in self.meanings.items() if found == meaning]


def named(symbol: str, *, opening: bool = False) -> str:
    """Name a symbol in a sentence, or at its opening.

    >>> named("0"), named("#"), named(" ")
    ('0', "'#'", 'a blank')
    """
    if symbol == EMPTY:
        return phrase("A blank") if opening else phrase("a blank")
    text = spelt(symbol)
    return text if text.lstrip("-").isdecimal() else repr(text)


def find_key(grid: Grid, choices: Choices) -> Key:
    """Give each symbol its meaning, as far as the symbols alone can settle it."""
    wall = choices.wall
    if wall and COLOUR.fullmatch(wall):
        raise MapError(
            phrase("This map is written in symbols, so its walls cannot be {wall!r}. Name a symbol.", wall=wall)
        )
    if grid.format == "mazepup":
        if wall not in (None, "0", "1"):
            raise MapError(phrase("The wall digit is 0 or 1. You gave {symbol}.", symbol=named(str(wall))))
        return Key(FORMATS["mazepup"].meanings(wall or WALL), are_wall([wall or WALL], is_chosen=bool(wall)))
    key = loose_key(grid, choices) if FORMATS[grid.format].is_loose else fixed_key(grid)
    if wall and key.meanings.get(wall) != WALL:
        if wall not in ("0", "1"):
            problem = phrase("{symbol} cannot be the wall in this map.", symbol=named(wall, opening=True))
            raise MapError(sentences(problem, key.note))
        return key._replace(
            note=key.note and sentences(key.note, phrase("Your choice of wall digit made no difference."))
        )
    return key


def fixed_key(grid: Grid) -> Key:
    """Look up the symbols of a format that always uses the same ones."""
    format = FORMATS[grid.format]
    used = [wall for wall in format.symbols.get(WALL, "") if any(wall in row.upper() for row in grid.rows)]
    return Key(format.meanings(), are_wall(used))


def are_wall(symbols: list[str], *, is_chosen: bool = False) -> str:
    """Say which symbols are wall, and whether the user chose them."""
    if not symbols:
        return phrase("There are no walls.")
    if len(symbols) >= 5:
        return phrase("Lines are wall, as you chose.") if is_chosen else phrase("Lines are wall.")
    names = listing(named(symbol, opening=not index) for index, symbol in enumerate(symbols))
    if is_chosen:
        return plural(
            "{symbols} is wall, as you chose.", "{symbols} are wall, as you chose.", len(symbols), symbols=names
        )
    return plural("{symbols} is wall.", "{symbols} are wall.", len(symbols), symbols=names)


def loose_key(grid: Grid, choices: Choices) -> Key:
    """Find the marks for the start and the goal. Of the rest, the two commonest kinds are wall and floor."""
    counts = Counter(dict(sorted(tally("".join(grid.rows)).items())))
    marks = find_marks(counts, choices.wall)
    ground = Counter({symbol: amount for symbol, amount in counts.items() if symbol not in marks})
    if grid.doors is not None:
        floor = {symbol: OPEN for symbol in ground if symbol in FLOORS}
        key = Key(floor, phrase("The walls lie between the squares, so one step is one cell."))
    else:
        if not {START, GOAL} <= set(marks.values()):
            ground = without_lone_wall(ground, choices.wall)
        key = ground_key(ground, grid, choices.wall)
    return key._replace(meanings=dict.fromkeys(counts, UNKNOWN) | key.meanings | marks)


def find_marks(counts: Counter[str], wall: str | None) -> dict[str, str]:
    """Pick out the start, the goals and the hazards. Only S, G and Y are still marks if there are several."""

    def held(symbols: str) -> list[str]:
        found = [symbol for symbol in symbols if counts[symbol] and symbol != wall]
        if symbols in ("Ss", "Gg", "Yy"):
            return found
        lone = [symbol for symbol in found if counts[symbol] == 1]
        return lone if len(lone) == 1 else []

    starts, goals = held("Ss"), held("Gg")
    for start_symbols, goal_choices in MARKS:
        found = [goal for goal in map(held, goal_choices) if goal]
        if held(start_symbols) and found and (start_symbols == "Ss" or not starts):
            starts, goals = held(start_symbols), found[0]
            break
    hazards = [symbol for symbol in HAZARDS if counts[symbol] and symbol != wall]
    return dict.fromkeys(hazards, HAZARD) | dict.fromkeys(starts, START) | dict.fromkeys(goals, GOAL)


def without_lone_wall(ground: Counter[str], chosen: str | None) -> Counter[str]:
    """X marks the spot, too. Where a map has walls and floor without it, a lone X or # may be a missing end."""
    lone = [symbol for symbol in WALLS if ground[symbol] == 1 and symbol != chosen]
    rest = Counter({symbol: amount for symbol, amount in ground.items() if symbol not in lone})
    kinds = {OPEN if symbol in FLOORS else (symbol,) for symbol in rest if rest[symbol] > 1 or symbol in FLOORS}
    return rest if len(kinds) > 1 else ground


def ground_key(ground: Counter[str], grid: Grid, chosen: str | None) -> Key:
    """Settle which kind of ground is wall, or else leave the two in doubt."""
    walls = [symbol for symbol in ground if symbol in WALLS]
    lines = [symbol for symbol in ground if symbol in BOX_LINES or symbol in "+-|"]
    if set(lines) - {"+", "-"} and (not walls or grid.rows[0][0] in lines):
        walls += lines
    floors = [symbol for symbol in ground if symbol in FLOORS]
    # A symbol that comes just once is a mark or a slip, and never a kind of ground.
    others = [symbol for symbol, amount in ground.most_common() if amount > 1 or symbol == chosen]
    others = [symbol for symbol in others if symbol not in walls and symbol not in floors]
    if grid.format == "digits" and not set(others[:2]) - {"0", "1"} and (not walls or {"0", "1"} <= set(ground)):
        walls, floors, others = [], [], ["0", "1"]

    if chosen in floors:
        floors.remove(chosen)
        return settled([chosen], floors or walls or others[:1], is_chosen=True)
    if chosen in others:
        others.remove(chosen)
        floors, walls = floors or others[:1] or walls, walls if floors or others else []
        return settled([chosen, *walls], floors, is_chosen=True)
    if walls and (floors or not others or chosen in walls):
        return settled(walls, floors or others[:1])
    if walls:
        return in_doubt(walls, others[:1])._replace(note=are_wall(walls))
    if not others:
        is_dotted = 4 * min(ground["."], ground[EMPTY]) > max(ground.total(), 16)  # The dots may be the walls.
        return in_doubt(["."], [EMPTY]) if is_dotted else settled([], floors)
    first, second = others[:1], floors or others[1:2]
    if not second:
        return settled(first, []) if first[0] in LIKELY_WALLS else settled([], first)
    if first[0] not in LIKELY_WALLS and second[0] in LIKELY_WALLS:
        first, second = second, first
    is_likely = second[0] not in LIKELY_WALLS if first[0] in LIKELY_WALLS else second == [EMPTY] and first != ["1"]
    return in_doubt(first, second)._replace(note=are_wall(first) if is_likely else "")


def settled(walls: list[str], floors: list[str], *, is_chosen: bool = False) -> Key:
    """Make a key that is in no doubt."""
    return Key(dict.fromkeys(floors, OPEN) | dict.fromkeys(walls, WALL), are_wall(walls, is_chosen=is_chosen))


def in_doubt(first: list[str], second: list[str]) -> Key:
    """Make a key in which either kind of ground may be the wall."""
    return settled(first, second)._replace(note="", walls=(first[0], second[0]))
