"""The treasure hunt's mats and marker cards, at full size. Lengths are millimetres unless they are called squares."""

from collections.abc import Iterable
from itertools import product

from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import Cell
from mazepup.course.format.shapes import Course
from mazepup.course.teaching.figures.hunt import MAP_TITLES
from mazepup.pictures.artwork import SQUARE
from mazepup.pictures.grid import GridPicture, where
from mazepup.pictures.grid.mat import CARD_MM, CODES, MODULES, SQUARE_MM, Card, cards, marker
from mazepup.worlds.treasure.hunt import TreasureHunt

TAB = 15  # What is left on a piece, for glue or tape.
CUT: dict[str, str | float] = {"fill": "none", "stroke": "#000", "stroke_width": 0.3, "stroke_dasharray": "2 1.5"}
THIN: dict[str, str | float] = {"fill": "none", "stroke": "#000", "stroke_width": 0.6}
CORNERS = (
    deferred("Card {number}: the left end of the top side"),
    deferred("Card {number}: the top end of the right side"),
    deferred("Card {number}: the right end of the bottom side"),
    deferred("Card {number}: the bottom end of the left side"),
)
MIDDLES = (
    deferred("Card {number}: the middle of the top side"),
    deferred("Card {number}: the middle of the right side"),
    deferred("Card {number}: the middle of the bottom side"),
    deferred("Card {number}: the middle of the left side"),
)


def _svg(shapes: Child, box: Iterable[float], width: float, told: str) -> Markup:
    sizes = {"viewBox": " ".join(f"{length:g}" for length in box), "style": f"width:{width}mm"}
    return tag("svg", shapes, **sizes, role="img", aria_label=told, class_="mp-picture")


def _words(words: str | int, x: float, y: float, size: float, anchor: str = "middle", **more: str) -> Markup:
    return tag("text", words, x=f"{x:g}", y=f"{y:g}", font_size=size, text_anchor=anchor, **more)


def _arrow(x: float, y: float, down: float, half: bool) -> Markup:
    """A joining mark, with its point at (x, y). At a corner there is room for only half of one."""
    return tag("path", d=f"M{x:g} {y:g}l5 {down:g}h{-5 if half else -10}z")


def _onto_side(card: Card) -> str:
    """The transform that puts the origin at a card's pin, with the grid below it."""
    return f"translate({card.pin[0] * SQUARE_MM:g} {card.pin[1] * SQUARE_MM:g}) rotate({90 * card.side})"


def _artwork(level: str) -> Markup:
    """The map, from the picture that the lab draws, with the marks where its cards join it."""
    world = TreasureHunt(level)
    layers = GridPicture(world.scene()).layers()
    rows, columns = world.size
    lines = [f"M0 {row * SQUARE_MM}h{columns * SQUARE_MM}" for row in range(rows + 1)]
    lines += [f"M{column * SQUARE_MM} 0v{rows * SQUARE_MM}" for column in range(columns + 1)]
    joins = [
        tag(
            "g",
            _arrow(0, 0, 7, not card.pin_along),
            _words(phrase("card {number}", number=number), 7, 7, 4.5, "start"),
            transform=_onto_side(card),
        )
        for number, card in enumerate(cards(rows, columns))
    ]
    return join(
        tag("path", d="".join(lines), fill="none", stroke="#999", stroke_width=2),
        tag("g", layers["still"], layers["things"], transform=f"scale({SQUARE_MM / SQUARE})"),
        joins,
    )


def _laid_cards(rows: int, columns: int, numbered: bool) -> Markup:
    drawn = []
    for number, card in enumerate(cards(rows, columns)):
        left = -card.pin_along * CARD_MM
        face = tag("g", marker(number), transform=f"translate({left:g} {-CARD_MM}) scale({CARD_MM / MODULES:g})")
        upright = f"rotate({-90 * card.side} {left + CARD_MM / 2:g} {-CARD_MM - 32})"
        label = _words(number, left + CARD_MM / 2, -CARD_MM - 14, 52, transform=upright, font_weight="700")
        edge = tag("rect", x=left, y=-CARD_MM, width=CARD_MM, height=CARD_MM, fill="none", stroke="#999")
        drawn.append(tag("g", face, edge, label if numbered else None, transform=_onto_side(card)))
    return join(drawn)


def whole(course: Course | None, level: str, width: str = "140", numbered: bool = True) -> Markup:
    """A finished mat, made small."""
    rows, columns = TreasureHunt(level).size
    rim = CARD_MM + 60 * numbered
    box = (-rim, -rim, columns * SQUARE_MM + 2 * rim, rows * SQUARE_MM + 2 * rim)
    paper = tag("rect", width=columns * SQUARE_MM, height=rows * SQUARE_MM, fill="#fff")
    told = phrase(
        "The finished mat: {rows} rows of {columns} squares, with eight marker cards round it.",
        rows=rows,
        columns=columns,
    )
    return _svg([paper, _artwork(level), _laid_cards(rows, columns, numbered)], box, float(width), told)


def _join_marks(cell: Cell, rows: int, columns: int) -> Markup:
    """Half of a ring in the middle of each edge that meets another square."""
    middle = SQUARE_MM // 2
    ring = tag("path", d=f"M{middle - 5} 0a5 5 0 0 0 10 0", **THIN | {"fill": "#fff"})
    return join(
        tag("g", ring, transform=f"rotate({90 * side} {middle} {middle})")
        for side, (down, across) in enumerate([(-1, 0), (0, 1), (1, 0), (0, -1)])
        if 0 <= cell[0] + down < rows and 0 <= cell[1] + across < columns
    )


def _square(level: str, cell: Cell, rows: int, columns: int) -> Markup:
    row, column = cell
    number, size = row * columns + column + 1, SQUARE_MM
    crop, under = f"{column * size} {row * size} {size} {size}", size + TAB + 6
    strip = TAB if row + 1 < rows else 0
    key = [
        tag(
            "path", d=f"M{140 + 7 * c} {under + 7 * r}h7v7h-7z", **THIN | {"fill": "#000" if (r, c) == cell else "none"}
        )
        for r, c in product(range(rows), range(columns))
    ]
    name = phrase(
        "{map}: square {number} of {squares}", map=phrase(MAP_TITLES[level]), number=number, squares=rows * columns
    )
    shapes = [
        tag("svg", tag("use", href=f"#mat-{level}"), viewBox=crop, width=size, height=size),
        _join_marks(cell, rows, columns),
        _words(number, size / 2, size - 14, 6, fill="#555"),
        tag("rect", x=0.15, y=0.15, width=size - 0.3, height=size + strip, **CUT),
        _words(phrase("Glue this strip under square {number}.", number=number + columns), size / 2, size + 9, 4)
        if strip
        else None,
        _words(name, 0, under + 7, 7, "start", font_weight="700"),
        _words(phrase("It goes at {cell}. Cut along the dashes.", cell=where(cell)), 0, under + 15, 4.2, "start"),
        key,
    ]
    return _svg(shapes, (0, 0, size, 240), size, name)


def _sides(drawings: Iterable[Markup]) -> Markup:
    return join([tag("hr"), drawing] for drawing in drawings)


def squares(course: Course, level: str) -> Markup:
    """A side for each square of a map."""
    rows, columns = TreasureHunt(level).size
    once = tag(
        "svg",
        tag("defs", tag("g", _artwork(level), id=f"mat-{level}")),
        style="height:0",
        aria_hidden="true",
        class_="mp-picture",
    )
    return join(once, _sides(_square(level, cell, rows, columns) for cell in product(range(rows), range(columns))))


def _card(number: int) -> Markup:
    """A card with its tab below it. The tab goes under the mat, so the arrow that shows is in the white margin."""
    card = cards(1, 1)[number]
    x, corner = card.pin_along * CARD_MM, not card.pin_along
    return join(
        tag("g", marker(number), transform=f"scale({CARD_MM / MODULES:g})"),
        tag("path", d=f"M0 {CARD_MM}h{CARD_MM}", **THIN),
        tag("g", _arrow(x, CARD_MM, -3, corner), fill="#999"),
        _arrow(x, CARD_MM, 7, corner),
        _words(
            phrase((CORNERS if corner else MIDDLES)[card.side], number=number),
            CARD_MM / 2,
            CARD_MM + 15,
            5,
            font_weight="700",
        ),
        _words(phrase("Put the line along the edge of the grid."), CARD_MM / 2, CARD_MM + 22, 4),
        tag("rect", width=CARD_MM, height=CARD_MM + 2 * TAB, **CUT),
    )


def marker_cards(course: Course) -> Markup:
    """The eight cards, two on a side."""

    def pair(first: int) -> Markup:
        both = [
            tag("g", _card(first + n), transform=f"translate({TAB} {(n + 1) * (CARD_MM + 2)}) rotate(-90)")
            for n in (0, 1)
        ]
        return _svg(
            both,
            (0, 0, SQUARE_MM, 246),
            SQUARE_MM,
            phrase("Marker cards {first} and {second}.", first=first, second=first + 1),
        )

    return _sides(map(pair, range(0, len(CODES), 2)))


def steps(course: Course, level: str) -> Markup:
    """How to make one mat."""
    rows, columns = TreasureHunt(level).size
    across = (columns * SQUARE_MM + 2 * CARD_MM) // 10
    said = [
        phrase(
            "Print on one side, on matt A4 or Letter, at 100%. A square should be {square_mm} mm wide.",
            square_mm=SQUARE_MM,
        ),
        phrase(
            "Cut out the {squares} squares and the {cards} cards along the dashes. Keep their strips on.",
            squares=rows * columns,
            cards=len(CODES),
        ),
        phrase("Lay the squares in order, in rows. Join them so that the half rings meet, and tape them on the back."),
        phrase(
            "Slide each card's strip under the mat as far as its line, so that its arrow meets the one with its number."
        ),
        phrase("Tape it all flat on a hard floor. It needs a space {across} cm across.", across=across),
    ]
    return tag("ol", [tag("li", step) for step in said])
