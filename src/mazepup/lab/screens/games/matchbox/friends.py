"""Two people at one board. Nothing here touches the machine."""

from collections.abc import Mapping

from mazepup.basics.markup import Child, join, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.lab.activity import Status, Tab, main_button
from mazepup.lab.screen import Event, handler
from mazepup.lab.screens.games.matchbox.board import FIRST_CONTROL, BoardActivity
from mazepup.lab.screens.games.matchbox.panels import pile_menu
from mazepup.lab.screens.games.matchbox.session import Series
from mazepup.lab.widgets.controls import typed_number

PLAYERS = {
    "coins": (deferred("Player 1"), deferred("Player 2")),
    "hexapawn": (deferred("White"), deferred("Black")),
    "menace": ("O", "X"),
}


class FriendsActivity(BoardActivity):
    tabs: Mapping[str, Tab] = {"rules": Tab(deferred("Rules"), "table")}

    @property
    def series(self) -> Series:
        return self.session.friends

    def names(self) -> tuple[str, str]:
        first, second = PLAYERS[self.kind]
        return phrase(first), phrase(second)

    @handler
    def go(self) -> None:
        """Set out the next game, or start this one again."""
        with self.session.change(deferred("Undo New game"), "friends", only_if=not self.series.match.over):
            self.series.clear_board()
        self.undone()

    @handler
    def clear_score(self) -> None:
        with self.session.change(deferred("Undo Clear score"), "friends"):
            self.series.score = [0, 0, 0]

    @handler
    def choose_pile(self, event: Event) -> None:
        with self.session.change(deferred("Undo the new pile"), "friends"):
            self.session.friends = Series(self.session.game_with(int(typed_number(event.value))))

    def buttons(self) -> Child:
        unplayed, no_score = not self.series.match.moves, not any(self.series.score)
        go = main_button(
            phrase("New game"), "play", self.at("go"), off=unplayed, data_focus=FIRST_CONTROL, class_="sunny"
        )
        return join(go, main_button(phrase("Clear score"), "forget", self.at("clear_score"), off=no_score))

    def status(self) -> Status:
        match = self.series.match
        if not match.over:
            return Status(phrase("{player} to move.", player=self.names()[match.player]), self.how_to_move())
        if match.winner is None:
            return Status(phrase("It is a draw."))
        return Status(phrase("{player} wins!", player=self.names()[match.winner]))

    def panel(self) -> Child:
        game = self.series.game
        return (
            tag("p", phrase(getattr(game, "rules", ""))),
            tag("p", phrase("Can one of you find a way to never lose?")),
            pile_menu(self.at("choose_pile"), game.start) if self.kind == "coins" else None,
        )
