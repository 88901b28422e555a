"""The Games screen: `#games/coins`, `/hexapawn`, `/menace` and `/dice`."""

from typing import TYPE_CHECKING

from mazepup.basics.markup import Markup
from mazepup.basics.messages import deferred, phrase
from mazepup.lab.activity import heading_of
from mazepup.lab.screen import Event, Screen, handler
from mazepup.lab.screens.games.dice.activity import DiceActivity
from mazepup.lab.screens.games.dice.session import DiceSession
from mazepup.lab.screens.games.matchbox.activity import MachineActivity
from mazepup.lab.screens.games.matchbox.friends import FriendsActivity
from mazepup.lab.screens.games.matchbox.session import SESSIONS
from mazepup.lab.widgets.controls import button

if TYPE_CHECKING:
    from mazepup.lab.app import App

TITLES = {
    "coins": deferred("The coin game"),
    "hexapawn": deferred("Hexapawn"),
    "menace": deferred("MENACE"),
    "dice": deferred("The dice maze"),
}


class GamesScreen(Screen):
    """Each game keeps its own work, which is read only when that game is visited."""

    machine: MachineActivity
    friends: FriendsActivity
    dice: DiceActivity

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.game = ""

    def enter(self, argument: str) -> None:
        before, self.game = self.game, argument if argument in TITLES else "coins"
        self.title = TITLES[self.game]
        if argument not in ("", self.game):
            self.app.say(phrase("There is no game at that address, so here is the coin game."))
        if self.game == before:
            return
        if self.game == "dice":
            self.dice = DiceActivity(self.app, self.app.shared(DiceSession), "dice")
        else:
            session = self.app.shared(SESSIONS[self.game])
            self.machine = MachineActivity(self.app, session, "machine")
            self.friends = FriendsActivity(self.app, session, "friends")

    @handler
    def choose_player(self, event: Event) -> None:
        """The game that is left waits as it is."""
        if self.game != "dice":
            self.machine.player.stop()
            self.machine.session.meet(event.value == "friend")

    def view(self) -> Markup:
        title = phrase(self.title)
        if self.game == "dice":
            return self.dice.view(heading_of(title))
        activity, other, label = (
            (self.friends, "machine", phrase("Play the machine"))
            if self.machine.session.with_friend
            else (self.machine, "friend", phrase("Play a friend"))
        )
        return activity.view(heading_of(title, button(label, "choose_player", data_value=other, id="games-player")))
