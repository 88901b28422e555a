"""The board of a matchbox game, on which a person moves, with the score above it."""

from typing import TYPE_CHECKING

from mazepup.basics.game import Move
from mazepup.basics.markup import Child, Markup, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.lab.activity import Activity
from mazepup.lab.screen import Event, handler
from mazepup.lab.screens.games.matchbox.session import MatchboxSession, Series
from mazepup.lab.widgets.board import ARROW_KEYS, ARROWS
from mazepup.lab.widgets.controls import button, row
from mazepup.pictures.game_board import BoardPicture
from mazepup.training.games.boxes import board_of
from mazepup.worlds.games.hexapawn import SQUARES
from mazepup.worlds.games.noughts import three_in_a_row

if TYPE_CHECKING:
    from mazepup.lab.app import App

HOLDS = {".": deferred("empty"), "w": deferred("white pawn"), "b": deferred("black pawn")}
FIRST_CONTROL = "games-square-6"  # The pupil's left pawn, or Take 1.


class BoardActivity(Activity):
    """What playing a machine and playing a friend have in common."""

    session: MatchboxSession

    def __init__(self, app: "App", session: MatchboxSession, name: str) -> None:
        super().__init__(app, session, name)
        self.kind = session.setup.game
        self.look = f"games games-{self.kind}"
        self.picked = ""  # The square of the pawn in the pupil's hand.
        self.remark = ""  # Why a move could not be made, `deferred`.

    @property
    def series(self) -> Series:
        raise NotImplementedError

    def names(self) -> tuple[str, str]:
        """Who starts, and who is second."""
        raise NotImplementedError

    @property
    def can_move(self) -> bool:
        """Whether a person may move now."""
        return not (self.series.match.over or self.series.match.machines_turn)

    def moved(self) -> None:
        self.picked = self.remark = ""
        self.session.end_run()
        self.series.carry_on()

    def undone(self) -> None:
        self.picked = self.remark = ""

    def move(self, move: Move) -> None:
        self.series.match.move(move)
        self.moved()

    @handler
    def press(self, event: Event) -> None:
        """A square, or a number of coins."""
        if not self.can_move:
            return
        legal, name = [str(move) for move in self.series.match.legal], event.value
        if self.kind == "hexapawn":
            self.press_for_pawn(name, legal)
        elif name in legal:
            self.move(name)
        elif self.kind == "menace":
            self.remark = deferred("That square is taken. Pick an empty one.")

    def press_for_pawn(self, name: str, legal: list[str]) -> None:
        arrivals = [move for move in legal if move.endswith(name) and move.startswith(self.picked)]
        if len(arrivals) == 1:
            self.move(arrivals[0])
        elif any(move.startswith(name) for move in legal):
            self.picked, self.remark = "" if name == self.picked else name, ""
        elif self.picked:
            self.remark = deferred("A pawn steps straight ahead, or captures diagonally. Pick a square with a dot.")
        else:
            self.remark = deferred("First pick one of your pawns that can move.")

    @handler
    def arrow_key(self, event: Event) -> None:
        down, across = ARROWS[event.value]
        line, column = divmod(int(event.name), 3)
        self.app.focus(f"games-square-{(line + down) % 3 * 3 + (column + across) % 3}")

    def how_to_move(self) -> str:
        """What the person whose turn it is can do now."""
        if self.remark:
            return phrase(self.remark)
        if self.kind == "coins" and self.series.match.position == 1:
            return phrase("Take the last coin.")
        if self.kind == "coins":
            return phrase("Take 1 coin or 2. Whoever takes the last coin loses.")
        if self.kind == "menace":
            return phrase("Pick a square.")
        return phrase("Pick a square with a dot.") if self.picked else phrase("Pick a pawn, then a square.")

    def world(self) -> Child:
        controls = self.takes() if self.kind == "coins" else self.squares()
        board = tag("div", self.picture(), controls, class_="games-board")
        return tag("div", self.scoreboard(), board, class_="games-play")

    def scoreboard(self) -> Markup:
        labels, match = (*self.names(), phrase("Draws")), self.series.match
        cells = [
            tag(
                "p",
                tag("span", labels[place]),
                " ",
                tag("strong", self.series.score[place]),
                class_="games-to-move" if place == match.player and not match.over else None,
            )
            for place in ([0, 2, 1] if self.kind == "menace" else [0, 1])
        ]
        return tag("div", cells, class_="games-score", role="group", aria_label=phrase("Score"))

    def picture(self) -> Markup:
        """The position. While the machine draws, its box is laid over it."""
        game, match = self.series.game, self.series.match
        if match.drawn is not None and match.box is not None and self.kind != "coins":
            shown = match.box.picture(match.drawn)
        else:
            shown = BoardPicture(board_of(game, match.position))
        box = f"-2 -2 304 {304 if self.kind != 'coins' else 134 if game.start <= 5 else 194}"
        shapes = shown.shapes().shapes
        return tag("svg", shapes, viewBox=box, role="img", aria_label=shown.sentence(), class_="mp-picture")

    def takes(self) -> Markup:
        legal = self.series.match.legal if self.can_move else []
        return row(
            [
                button(
                    phrase("Take {coins}", coins=take),
                    self.at("press"),
                    off=take not in legal,
                    data_value=take,
                    id=f"games-square-{take + 5}",
                )
                for take in (1, 2)
            ]
        )

    def squares(self) -> Markup:
        """A button over each square."""
        match, buttons = self.series.match, []
        letters = "".join(board_of(self.series.game, match.position).rows)
        for place, name in enumerate(SQUARES if self.kind == "hexapawn" else "123456789"):
            holds = phrase(HOLDS[letters[place]]) if letters[place] in HOLDS else letters[place]
            label, look = phrase("Square {square}, {holds}", square=name, holds=holds), ""
            if self.kind == "menace":
                look = "games-line" * (place in three_in_a_row(match.position))
            elif f"{self.picked}-{name}" in match.legal:
                label, look = phrase("Square {square}, {holds}, move here", square=name, holds=holds), "games-target"
            elif name == self.picked:
                label, look = phrase("Square {square}, {holds}, picked", square=name, holds=holds), "games-picked"
            buttons.append(
                button(
                    tag("span", name, aria_hidden="true") if match.drawn is None else None,
                    self.at("press"),
                    off=not self.can_move,
                    id=f"games-square-{place}",
                    name=place,
                    data_value=name,
                    data_key=self.at("arrow_key"),
                    data_keys=ARROW_KEYS,
                    aria_label=label,
                    class_=look or None,
                )
            )
        return tag("div", buttons, class_="games-squares", role="group", aria_label=phrase("Board"))
