"""The Games screen: `#games/coins`, `/hexapawn`, `/menace` and `/dice`."""

from typing import TYPE_CHECKING

from mazepup.basics.markup import Markup, tag
from mazepup.lab.screen import Screen
from mazepup.lab.screens.games.pieces import TABS, tabs
from mazepup.lab.screens.games.table import TABLES, Table

if TYPE_CHECKING:
    from mazepup.lab.screens.games.dice import DiceTable


class GamesScreen(Screen):
    title = "Games"
    table: "Table | DiceTable"  # Each game keeps its own work, and is loaded only when it is visited.

    def enter(self, argument: str) -> None:
        self.game = argument if f"games/{argument}" in TABS else "coins"
        if argument not in ("", self.game):
            self.app.say("There is no game at that address, so here is the coin game.")
        if self.game == "dice":
            from mazepup.lab.screens.games.dice import DiceTable

            self.table = self.app.shared(DiceTable)
        else:
            self.table = self.app.shared(TABLES[self.game])

    def view(self) -> Markup:
        route = f"games/{self.game}"
        return tag(
            "div", tag("div", tag("h1", "Games"), tabs(route), class_="games-top"), self.table.view(), class_="games"
        )

    def busy(self) -> bool:
        return self.table.busy()

    def tick(self, seconds: float) -> None:
        self.table.tick(seconds)
