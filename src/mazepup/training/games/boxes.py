"""A machine's boxes, to read and to change by hand."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import BadTypeError, BadValueError, NotFoundError
from mazepup.basics.game import Board, Game, Move, Position, find_move
from mazepup.basics.messages import phrase, plural
from mazepup.basics.settings import check_number, check_whole
from mazepup.basics.words import listing, quoted, sentences
from mazepup.learning.games.beads import MOST_BEADS, Beads
from mazepup.pictures.page.arrays import Numbers, grid_of
from mazepup.pictures.page.showable import Record, Showable

if TYPE_CHECKING:
    from mazepup.pictures.game_board import BoardPicture
    from mazepup.pictures.page.picture import Picture


def board_of(game: Game, position: Position) -> Board:
    """How a position looks. A game with no board of its own shows the position as it is typed."""
    board: Board = game.board(position) if hasattr(game, "board") else Board("words", [quoted(position)])
    return board


def check_beads(beads: Any) -> int:
    """Make sure that this many beads could lie in a box."""
    if check_number(phrase("The number of beads"), beads) < 0:
        raise BadValueError(phrase("A box cannot hold {beads} beads. The fewest is 0.", beads=quoted(beads)))
    return check_whole(phrase("The number of beads"), beads, 0, MOST_BEADS)


class Box(Numbers, Showable, Mapping[Move, int]):
    """The beads for each move in one position."""

    def __init__(self, beads: Beads, node: int, position: Position = None) -> None:
        self._beads, self.node = beads, node
        self.position = beads.tree.positions[node] if position is None else position
        self.moves = [beads.tree.turned(node, place, self.position) for place in beads.places[node]]

    @property
    def met(self) -> bool:
        """Whether a game has ever come here."""
        return self.node in self._beads.met

    @property
    def number(self) -> int:
        """The number on its label."""
        return self._beads.numbers[self.node]

    @property
    def turn(self) -> int:
        """Which of the machine's turns this is, at the earliest."""
        return self._beads.tree.depths[self.node] // 2 + 1

    def _slot(self, move: Move) -> int:
        try:
            return self.moves.index(find_move(move, self.moves))
        except BadValueError:
            problem = phrase("This box has no beads for {move}.", move=quoted(move))
            raise NotFoundError(
                sentences(problem, phrase("Type {choices}.", choices=listing(map(repr, self), "or")))
            ) from None

    def __getitem__(self, move: Move) -> int:
        return self._beads.counts[self.node][self._slot(move)]

    def __setitem__(self, move: Move, beads: int) -> None:
        self._beads.put(self.node, self._slot(move), check_beads(beads))

    def __iter__(self) -> Iterator[Move]:
        return iter(self.moves)

    def __len__(self) -> int:
        return len(self.moves)

    def picture(self, drawn: Move = None) -> "BoardPicture":
        from mazepup.pictures.game_board import BoardPicture

        beads = dict(zip(self.moves, self._beads.counts[self.node], strict=True))
        return BoardPicture(board_of(self._beads.tree.game, self.position), beads, drawn)


class Boxes(Numbers, Showable, Mapping[Position, Box]):
    """Every box, by its position, with the earliest turns first."""

    def __init__(self, beads: Beads) -> None:
        self._beads = beads

    def __getitem__(self, position: Position) -> Box:
        try:
            node = self._beads.tree.nodes.get((position, self._beads.player))
        except TypeError:
            node = None
        if node is None or node not in self._beads.counts:
            some = [quoted(known) for known, _ in zip(self, range(3), strict=False)]
            problem = phrase("There is no box for the position {position}.", position=quoted(position))
            hint = phrase("Try {names}.", names=listing(some, "or"))
            raise NotFoundError(sentences(problem, hint if some else phrase("The machine never has a move to choose.")))
        return Box(self._beads, node, position)

    def __setitem__(self, position: Position, beads: Mapping[Move, int]) -> None:
        box = self[position]
        if not isinstance(beads, Mapping):
            raise BadTypeError(phrase("Say how many beads each move gets, like this: {example}", example=dict(box)))
        wanted = {box._slot(move): check_beads(number) for move, number in beads.items()}
        for slot in range(len(box)):
            self._beads.put(box.node, slot, wanted.get(slot, 0))

    def __iter__(self) -> Iterator[Position]:
        return (self._beads.tree.positions[node] for node in self._beads.counts)

    def __len__(self) -> int:
        return len(self._beads.counts)

    def _numbers(self) -> list[list[float]]:
        return grid_of(self.values())

    @property
    def beads(self) -> int:
        """How many beads there are in all."""
        return sum(map(sum, self._beads.counts.values()))

    def sentence(self) -> str:
        """How much there is."""
        return plural(
            "It has {n} box and {beads}.",
            "It has {n} boxes and {beads}.",
            len(self),
            beads=plural("{n} bead", "{n} beads", self.beads),
        )

    def picture(self) -> "Picture":
        from mazepup.pictures.game_board import Gallery

        return Gallery([(phrase("Box {number}", number=box.number), box.picture()) for box in self.values()])

    def records(self) -> Iterable[Record]:
        return (
            {"box": box.number, "position": position, "move": move, "beads": beads, "met": box.met}
            for position, box in self.items()
            for move, beads in box.items()
        )
