"""One game, move by move, on the board as the players see it. It never waits, so a person can take either side."""

from typing import TYPE_CHECKING

from mazepup.basics.errors import BadValueError
from mazepup.basics.game import DRAW, LOSS, WIN, Game, Move, find_move
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import listing
from mazepup.learning.games.beads import Change, Trail
from mazepup.learning.games.tree import tree_of
from mazepup.training.games.boxes import Box

if TYPE_CHECKING:
    from mazepup.training.games.machine import Matchboxes

STUCK = deferred("Its first box is empty, so it cannot play.")


class Match:
    """Somebody against a machine or, with no machine, against a friend.

    >>> from mazepup import Coins
    >>> match = Match(Coins(3))
    >>> match.move(2), match.move(1), match.winner  # The second player took the last coin.
    (2, 1, 0)
    """

    def __init__(self, game: Game, machine: "Matchboxes | None" = None) -> None:
        self.machine = machine
        self.tree = machine._beads.tree if machine else tree_of(game, merged=hasattr(game, "twins"))
        self.position, self.node = self.tree.positions[0], 0
        self.moves: list[Move] = []
        self.trail: Trail = []
        self.opened: list[Box] = []  # The box of each bead on the trail, turned to fit the board.
        self.drawn: Move = None  # A bead that has been drawn, but whose move has not been made yet.
        self.over = self.resigned = False
        self.winner: int | None = None  # 0 is the player who started.
        self.changes: list[Change] = []

    @property
    def player(self) -> int:
        """Whose turn it is."""
        return len(self.moves) % 2

    @property
    def machines_turn(self) -> bool:
        """Whether the machine has to move."""
        return not self.over and self.machine is not None and self.player == self.machine._beads.player

    @property
    def legal(self) -> list[Move]:
        """The moves that can be made now."""
        return [] if self.over else list(self.tree.game.moves(self.position))

    @property
    def box(self) -> Box | None:
        """The machine's box for this position, if it has one."""
        beads = self.machine._beads if self.machine else None
        return Box(beads, self.node, self.position) if beads and self.node in beads.counts else None

    @property
    def result(self) -> int:
        """How it ended for the machine."""
        own = self.machine._beads.player if self.machine else 0
        return DRAW if self.winner is None else WIN if self.winner == own else LOSS

    def move(self, given: object) -> Move:
        """Make a person's move."""
        if self.machines_turn:
            raise BadValueError(phrase("Wait: it is the machine's turn."))
        move = find_move(given, self.legal)
        self.place(move)
        self._learn_if_over()
        return move

    def draw(self) -> None:
        """Let the machine draw a bead. At an empty box it resigns."""
        assert self.machine is not None
        if (box := self.box) is None:
            self.drawn = self.legal[0]
        elif (slot := self.machine._beads.draw(self.node, self.machine._rng)) is not None:
            self.drawn = box.moves[slot]
        else:
            self.resign()
            self._learn_if_over()

    def machine_move(self) -> Move:
        """Let the machine make its move, drawing a bead first if it has not. None means that it resigned."""
        if self.drawn is None:
            self.draw()
        if (move := self.drawn) is not None:
            self.place(move)
            self._learn_if_over()
        return move

    def place(self, move: Move) -> None:
        """Put a move on the board, for either side. Nothing is learnt."""
        if (box := self.box) is not None:
            self.trail.append((self.node, box.moves.index(move)))
            self.opened.append(box)
        self.moves.append(move)
        self.position, self.drawn = self.tree.game.after(self.position, move), None
        self.node = self.tree.nodes[self.position, self.player]
        if (result := self.tree.results.get(self.node)) is not None:
            self.over, self.winner = True, {WIN: self.player, DRAW: None, LOSS: 1 - self.player}[result]

    def resign(self) -> None:
        """End the game as a loss for the player to move. Nothing is learnt."""
        self.over, self.resigned, self.winner = True, True, 1 - self.player

    def _learn_if_over(self) -> None:
        if self.over and self.machine:
            self.changes = self.machine._learn(self.trail, self.result)

    def lesson(self, bead: str = "bead") -> str:
        """Say what the game did to the boxes, which hold a "bead" or a "stone" for each chance."""
        if not self.machine or not self.changes:
            return phrase("No stones change.") if bead == "stone" else phrase("No beads change.")
        numbers = [self.machine._beads.numbers[change.node] for change in reversed(self.changes)]
        boxes = plural("box {numbers}", "boxes {numbers}", len(numbers), numbers=listing(numbers))
        total = sum(change.beads for change in self.changes)
        if bead == "stone" and total > 0:
            return plural("{n} stone goes into {boxes}.", "{n} stones go into {boxes}.", total, boxes=boxes)
        if bead == "stone":
            return plural("{n} stone comes out of {boxes}.", "{n} stones come out of {boxes}.", -total, boxes=boxes)
        if total > 0:
            return plural("{n} bead goes into {boxes}.", "{n} beads go into {boxes}.", total, boxes=boxes)
        return plural("{n} bead comes out of {boxes}.", "{n} beads come out of {boxes}.", -total, boxes=boxes)
