"""What the exact solver finds in a machine: what it has never met, where it can be beaten, and how."""

from typing import TYPE_CHECKING

from mazepup.basics.game import Move, Position
from mazepup.basics.messages import phrase, plural
from mazepup.basics.words import sentences
from mazepup.learning.games import referee
from mazepup.learning.games.beads import Beads
from mazepup.pictures.page.showable import Showable
from mazepup.training.games.boxes import Box, board_of
from mazepup.training.games.scores import percent

if TYPE_CHECKING:
    from mazepup.pictures.game_board import BoardPicture
    from mazepup.pictures.page.picture import Picture


class Weaknesses(Showable):
    """`never_met` lists positions. `beatable` gives the losing moves that still have beads, by position; none means
    an empty box. `game` lists the moves of a game that beats it, and `chance` is how often the best plan would."""

    def __init__(self, beads: Beads) -> None:
        tree, danger = beads.tree, referee.dangers(beads)
        self.boxes, self.chance = len(beads.counts), danger[0]
        self.hopeless = tree.scores[0] * (-1 if beads.player else 1) < 0
        self.never_met = [tree.positions[node] for node in beads.counts if node not in beads.met]
        self.beatable: dict[Position, list[Move]] = {
            tree.positions[node]: [Box(beads, node).moves[slot] for slot in slots]
            for node, slots in referee.weak_slots(beads).items()
        }
        self.game: list[Move] = []
        self._beads, self._positions = beads, [tree.positions[0]]
        for node, place in referee.losing_game(beads, danger):
            self.game.append(tree.turned(node, place, self._positions[-1]))
            self._positions.append(tree.game.after(self._positions[-1], self.game[-1]))

    def paragraphs(self) -> list[str]:
        """Say what was found."""
        unmet = len(self.never_met)
        met = (
            plural(
                "It has never met {unmet} of its {n} position.",
                "It has never met {unmet} of its {n} positions.",
                self.boxes,
                unmet=unmet,
            )
            if unmet
            else phrase("It has met every position.")
        )
        if not self.chance:
            return [met, phrase("It is unbeatable. No game can beat it, whatever it draws.")]
        if self.hopeless:
            return [met, phrase("It can never be unbeatable. A perfect player wins this game from the other side.")]
        where = plural(
            "It can still be beaten in {n} position.", "It can still be beaten in {n} positions.", len(self.beatable)
        )
        wins = phrase("Someone who looks in its boxes wins {chance} of the time.", chance=percent(self.chance))
        return [met, sentences(where, wins)]

    def steps(self) -> list[tuple[str, "BoardPicture"]]:
        """The game that beats it, as a board for each move and one for the end."""
        from mazepup.pictures.game_board import BoardPicture

        game, end = self._beads.tree.game, self._positions[-1]
        steps = [
            (
                f"{turn + 1}. " + (phrase("Machine") if turn % 2 == self._beads.player else phrase("You")),
                BoardPicture(board_of(game, self._positions[turn]), played=move),
            )
            for turn, move in enumerate(self.game)
        ]
        ending = phrase("It resigns") if list(game.moves(end)) else phrase("You win")
        return [*steps, (ending, BoardPicture(board_of(game, end)))] if self.chance else []

    def picture(self) -> "Picture":
        from mazepup.pictures.game_board import Gallery
        from mazepup.pictures.page.picture import Page, Words

        how = phrase("Here is a game that beats it, if it draws these beads.") * bool(self.chance)
        return Page(Words(*self.paragraphs(), how), Gallery(self.steps()))
