"""A game's board: by itself, with a move marked on it, or as the lid of a matchbox with its beads."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from mazepup.basics.game import Board, Move
from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.scene import Cell
from mazepup.basics.words import listing, sentences
from mazepup.pictures.page.picture import TEXT_WIDTH, Drawing, Line, Part, Picture, stack

# Each move of a box has a colour and a letter, on its arrow and on its beads. White letters are clear on all four.
BEADS = [("#1769d6", "A"), ("#b84a08", "B"), ("#0a7558", "C"), ("#a83886", "D")]
DARK, GOLD, LIGHT_SQUARE, DARK_SQUARE = "#1d2642", "#ffc53d", "#fff6e0", "#e8d5ab"
PAWN = "M28 84q0-13 13-18l3-17q-9-2-3-7a14 14 0 1 1 18 0q6 5-3 7l3 17q13 5 13 18z"
MOST_SHOWN = 3  # More beads than this are written as a number.
SCALE = 0.4  # Pixels for each unit. A square is 100 units wide.
MOVE_NAMES = {"coins": deferred("take {move}"), "marks": deferred("square {move}")}


def words(text: Child, x: float, y: float, size: float, fill: str | None = None) -> Markup:
    """Write bold words, centred on a point. With no `fill` they take the colour of the page's ink."""
    shape = tag("text", text, x=f"{x:g}", y=f"{y + size * 0.35:g}", font_size=size, fill=fill)
    return tag("g", shape, class_="mp-label mp-middle mp-bold")


def piece(letter: str) -> Markup:
    """Draw a pawn (w or b), a coin (o), a nought (O) or a cross (X), in a square 100 wide."""
    if letter in "wb":
        fill = "#ffffff" if letter == "w" else DARK
        return tag("path", d=PAWN, fill=fill, stroke=DARK, stroke_width=4, stroke_linejoin="round")
    if letter == "o":
        rim = tag("circle", cx=50, cy=50, r=43, fill=GOLD, stroke="#8a4b00", stroke_width=5)
        paw = "M50 50q9 0 15 13q2 8-7 7q-8-3-16 0q-9 1-7-7q6-13 15-13"
        toes = [tag("circle", cx=x, cy=y, r=6) for x, y in ((31, 47), (42, 35), (58, 35), (69, 47))]
        return join(rim, tag("g", tag("path", d=paw), toes, fill="#b36b00"))
    shape = "M50 24a26 26 0 1 0 .1 0z" if letter == "O" else "M27 27l46 46m0-46l-46 46"
    stroke = tag("path", d=shape, stroke_width=12, stroke_dasharray="none")
    return tag("g", stroke, class_=f"mp-series mp-series-{int(letter == 'X')}")


def bead(slot: int, label: str, x: float, y: float, radius: float, *, gone: bool = False) -> Markup:
    """Draw a bead with its label, or the dotted place where one was."""
    if gone:
        ring = tag("circle", cx=x, cy=y, r=radius - 2, stroke_width=3, stroke_dasharray="5 7")
        return tag("g", ring, class_="mp-axis")
    ball = tag("circle", cx=f"{x:g}", cy=f"{y:g}", r=radius, fill=BEADS[slot % 4][0], stroke="#fff", stroke_width=3)
    return join(ball, words(label, x, y, radius * 1.45, "#fff"))


def at(cell: Cell, *shapes: Child) -> Markup:
    """Move shapes onto one square."""
    return tag("g", *shapes, transform=f"translate({100 * cell[1]} {100 * cell[0]})")


def arrow(start: Cell, end: Cell, colour: str, label: Markup | None = None) -> Markup:
    """Draw a pawn's move. The label sits near the tail, so that it stays clear of an arrow that crosses."""
    down, across = end[0] - start[0], end[1] - start[1]
    length = (down**2 + across**2) ** 0.5
    tip = 126 if across else 98
    shape = tag(
        "path", d=f"M14-8H{tip - 30:.0f}v-14L{tip:.0f} 0l-30 22v-14H14z", fill=colour, stroke="#fff", stroke_width=3
    )
    turn = f"matrix({across / length:.3f} {down / length:.3f} {-down / length:.3f} {across / length:.3f} 50 50)"
    shift = f"translate({50 + 31 * across} {50 + (28 if across else 48) * down})"
    return at(start, tag("g", shape, transform=turn), tag("g", label, transform=shift) if label else None)


class BoardPicture(Picture):
    """A board. `beads` makes it a box, and `drawn` rings one of its moves. `played` marks a move on a bare board.

    >>> BoardPicture(Board("coins", ["ooo"]), beads={1: 0, 2: 1})
    o o o
    take 1: 0
    take 2: 1
    """

    def __init__(
        self, board: Board, beads: Mapping[Move, int] | None = None, drawn: Move = None, *, played: Move = None
    ) -> None:
        self.board, self.beads, self.drawn, self.played = board, beads or {}, drawn, played

    def name(self, move: Move) -> str:
        """What a move is called."""
        return phrase(MOVE_NAMES[self.board.kind], move=move) if self.board.kind in MOVE_NAMES else str(move)

    def label(self, move: Move) -> str:
        """What is written on a move's beads."""
        slot = list(self.beads).index(move)
        return BEADS[slot % 4][1] if self.board.kind == "pawns" else str(move)

    def contents(self) -> str:
        """What the box holds, in words."""
        held = [
            phrase("{beads} for {move}", beads=beads, move=self.name(move))
            for move, beads in self.beads.items()
            if beads
        ]
        return listing(held) or phrase("nothing")

    def sentence(self) -> str:
        kind, rows, _ = self.board
        if kind == "coins":
            position = plural("{n} coin.", "{n} coins.", len(rows[0]))
        elif kind == "words":
            position = f"{rows[0]}."
        else:
            names = {".": phrase("empty"), "w": phrase("white"), "b": phrase("black")}
            told = "; ".join(", ".join(names.get(letter, letter) for letter in row) for row in rows)
            position = phrase("From the top: {rows}.", rows=told)
        return sentences(
            position,
            phrase("The box holds {beads}.", beads=self.contents()) if self.beads else "",
            "" if self.played is None else phrase("The move is {move}.", move=self.name(self.played)),
        )

    def parts(self) -> list[Line]:
        kind, rows, squares = self.board
        if kind == "marks":
            numbered = not self.beads and self.played is None
            shown = {ends[0]: str(self.beads.get(move, move if numbered else ".")) for move, ends in squares.items()}
            if self.played is not None:
                shown[squares[self.played][0]] = "*"
            width = max(map(len, shown.values()), default=1)
            return [
                [Part(" ".join(shown.get((row, at), mark).rjust(width) for at, mark in enumerate(marks)))]
                for row, marks in enumerate(rows)
            ]
        if kind == "pawns":
            lines = [*(f"{3 - row} {' '.join(pawns.upper())}" for row, pawns in enumerate(rows)), "  a b c"]  # verbatim
        else:
            lines = [rows[0] if kind == "words" else " ".join(rows[0]) or phrase("no coins")]
        lines += [f"{self.name(move)}: {beads}" for move, beads in self.beads.items()]
        return [[Part(line)] for line in lines + [self.name(self.played)] * (self.played is not None)]

    def shapes(self) -> Drawing:
        """The picture, in units of which a square has 100."""
        if self.board.kind == "marks":
            return Drawing(300, 300, self._marks())
        height, top = (300, self._pawns()) if self.board.kind == "pawns" else self._coins()
        return Drawing(300, height + 72 * bool(self.beads), join(top, self._tray(height + 40)))

    def _marks(self) -> Markup:
        _, rows, squares = self.board
        lines = tag("path", d="M100 8V292M200 8V292M8 100H292M8 200H292", stroke_width=5, stroke_linecap="round")
        marks = [
            at((row, column), piece(mark)) for row in range(3) for column, mark in enumerate(rows[row]) if mark != "."
        ]
        ring = tag("rect", x=8, y=8, width=84, height=84, rx=18, fill=GOLD)
        chosen = self.played if self.drawn is None else self.drawn
        numbers = [
            at(
                squares[move][0],
                words(beads, 50, 50, 54 if beads < 100 else 140 // len(str(beads)), DARK if move == chosen else None),
            )
            for move, beads in self.beads.items()
        ]
        mover = "OX"[sum(row.count(".") for row in rows) % 2 == 0]
        mark = (
            None
            if chosen is None
            else at(squares[chosen][0], ring, None if self.beads else words(mover, 50, 50, 70, DARK))
        )
        return join(tag("g", lines, class_="mp-axis"), mark, marks, numbers)

    def _pawns(self) -> Markup:
        _, rows, squares = self.board
        floor = [
            tag("rect", width=300, height=300, rx=8, fill=LIGHT_SQUARE, stroke=DARK, stroke_width=3),
            tag("path", d="M100 2h100v296H100zM2 100v100h296V100z", fill=DARK_SQUARE, fill_rule="evenodd"),
        ]
        pawns = [
            at((row, column), piece(pawn)) for row in range(3) for column, pawn in enumerate(rows[row]) if pawn != "."
        ]
        arrows = [
            tag(
                "g",
                arrow(squares[move][0], squares[move][1], BEADS[slot % 4][0], bead(slot, self.label(move), 0, 0, 20)),
                opacity=None if beads else 0.25,
            )
            for slot, (move, beads) in enumerate(self.beads.items())
        ]
        glow = tag("rect", x=4, y=4, width=92, height=92, rx=14, fill=GOLD, stroke=DARK, stroke_width=3)
        lit = [at(cell, glow) for cell in squares.get(self.drawn, ())]
        played = None if self.played is None else arrow(squares[self.played][0], squares[self.played][1], BEADS[0][0])
        return join(floor, lit, pawns, arrows, played)

    def _coins(self) -> tuple[int, Markup]:
        coins = len(self.board.rows[0])
        across = 5 if coins <= 10 else 10
        size = 300 / across
        heap = [
            tag("g", piece("o"), transform=f"translate({x:g} {y:g}) scale({size / 100:g})")
            for place in range(coins)
            for x, y in [(150 + size * (place % across - min(coins, across) / 2), 62 + size * (place // across))]
        ]
        height = round(62 + size * max(1, -(-coins // across)))
        take = None if self.played is None else words(self.name(self.played), 150, height + 32, 44)
        return height + 60 * (not self.beads), join(
            words(plural("{n} coin", "{n} coins", coins), 150, 28, 44), heap, take
        )

    def _tray(self, y: float) -> list[Markup]:
        """The beads, in a heap for each move."""
        shapes, room = [], 300 / max(1, len(self.beads))
        for slot, (move, beads) in enumerate(self.beads.items()):
            middle, shown = room * (slot + 0.5), 1 if beads > MOST_SHOWN else max(1, beads)
            radius = 27 if room > 80 else 23
            gap = min(2 * radius, (room - 2 * radius - 4) / max(1, shown - 1))
            if move == self.drawn:
                shapes.append(tag("rect", x=middle - room / 2, y=y - 32, width=room, height=64, rx=32, fill=GOLD))
            if beads > MOST_SHOWN:
                size = min(38, 1.5 * (room - 2 * radius) / len(str(beads)))
                shapes.append(words(beads, middle + radius, y, size, DARK if move == self.drawn else None))
                middle -= min(radius, room / 2 - radius)
            for place in range(shown):
                shapes.append(
                    bead(slot, self.label(move), middle + gap * (place - (shown - 1) / 2), y, radius, gone=not beads)
                )
        return shapes

    def drawing(self) -> Drawing:
        if self.board.kind == "words":
            return super().drawing()
        width, height, shapes = self.shapes()
        return Drawing(width * SCALE, height * SCALE, tag("g", shapes, transform=f"scale({SCALE})"))

    def html(self) -> Markup:
        if self.board.kind == "words":
            return super().html()
        width, height, shapes = self.shapes()
        box = f"-3 -3 {width + 6} {height + 6}"
        return tag(
            "svg", shapes, viewBox=box, width=width * SCALE, role="img", aria_label=self.sentence(), class_="mp-picture"
        )


class Gallery(Picture):
    """Small pictures side by side, each under a heading."""

    def __init__(self, items: Sequence[tuple[str, Picture]]) -> None:
        self.items = items

    def sentence(self) -> str:
        return " ".join(f"{heading}: {picture.sentence()}" for heading, picture in self.items)

    def parts(self) -> list[Line]:
        columns = [[heading, *picture.text().splitlines()] for heading, picture in self.items]
        width = 3 + max((len(line) for column in columns for line in column), default=0)
        across, lines = max(1, TEXT_WIDTH // width), list[Line]()
        for first in range(0, len(columns), across):
            rows = zip_longest(*columns[first : first + across], fillvalue="")
            lines += [[], *([Part("".join(cell.ljust(width) for cell in row))] for row in rows)]
        return lines[1:]

    def drawing(self) -> Drawing:
        drawings = [picture.drawing() for _, picture in self.items]
        width = 16 + max((drawing.width for drawing in drawings), default=0)
        rows = []
        for first in range(0, len(drawings), 6):
            row = list(enumerate(drawings[first : first + 6]))
            shapes = [
                tag(
                    "g",
                    tag("text", self.items[first + place][0], y=-8, class_="mp-label mp-bold"),
                    drawing.shapes,
                    transform=f"translate({place * width:g} 22)",
                )
                for place, drawing in row
            ]
            rows.append(Drawing(len(row) * width, 22 + max(drawing.height for _, drawing in row), join(shapes)))
        return stack(rows)

    def html(self) -> Markup:
        cards = [
            tag("figure", tag("figcaption", heading), picture.html(), class_="mp-picture")
            for heading, picture in self.items
        ]
        return tag("div", cards, class_="mp-picture mp-gallery")
