"""A table at which a pupil plays a matchbox machine or a friend: its state, and what each control does."""

import json
from typing import TYPE_CHECKING, Any

from mazepup import worlds
from mazepup.basics.errors import BadValueError
from mazepup.basics.game import Game, Move, find_move
from mazepup.basics.markup import Markup
from mazepup.basics.settings import check_number, check_whole, check_word
from mazepup.lab.player import SLICE
from mazepup.lab.screen import Event, Keeper, handler
from mazepup.lab.widgets.board import ARROWS
from mazepup.lab.widgets.controls import typed_number
from mazepup.learning.games.beads import Change
from mazepup.training.games import saving
from mazepup.training.games.boxes import Box
from mazepup.training.games.machine import Matchboxes
from mazepup.training.games.match import Match
from mazepup.training.games.practice import Practice
from mazepup.worlds.games import GAMES

if TYPE_CHECKING:
    from mazepup.lab.app import App

OPPONENTS = {
    "random": "A random player",
    "perfect": "A perfect player",
    "machine": "A second machine",
    "both": "Random and perfect in turn",
}
SPEEDS = {0: "Full speed", 50: "50 a second", 10: "10 a second", 1: "1 a second"}
SHOWINGS = ("all", "possible", "never met", "beatable")


class Table(Keeper):
    """Held as `name` by a screen. `tools` says what is on offer besides the board."""

    kind = "coins"
    game: Game

    def __init__(self, app: "App", name: str = "table") -> None:
        super().__init__(app)
        self.name, self.opponents = name, OPPONENTS
        self.tools: tuple[str, ...] = ("friend", "train", "solver", "hands", "settings")
        self.pause = 3.0 if self.kind == "hexapawn" else 1.5  # Seconds for which a drawn bead is shown.
        self.friend, self.panel, self.showing, self.open_turns = False, "", "all", {1, 2}
        self.opponent, self.games, self.speed, self.due = "random", 1000 if self.kind == "menace" else 10, 0, 0.0
        self.before: Any = None  # What a reset wiped out.
        self.cards: dict[int, tuple[Any, Markup]] = {}
        self.shelves = Markup("")
        self.set_up(Matchboxes(getattr(worlds, GAMES[self.kind])()))

    def set_up(self, machine: Matchboxes) -> None:
        """Sit down with another machine."""
        self.machine, self.game = machine, machine.game
        self.rival: Matchboxes | None = None
        self.practice: Practice | None = None
        self.trained, self.selected = "", -1
        self.score, self.friends_score = [0, 0, 0], [0, 0, 0]  # The first player's wins, the second's, and draws.
        self.cards.clear()
        self.clear_board()

    def clear_board(self) -> None:
        """Set out a new game. If the machine starts, it waits to be asked."""
        self.match, self.wait = Match(self.game, None if self.friend else self.machine), 0.0
        self.picked, self.remark = "", ""  # The pawn in the pupil's hand; why a move could not be made.

    @property
    def stuck(self) -> bool:
        """Whether the machine cannot even start."""
        return not self.friend and self.machine._beads.is_stuck

    @property
    def can_move(self) -> bool:
        """Whether a person may move now."""
        return not (self.match.over or self.match.machines_turn or self.practice)

    def box(self, node: int) -> Box:
        """One of the machine's boxes."""
        return Box(self.machine._beads, node)

    def view(self) -> Markup:
        from mazepup.lab.screens.games.view import view

        return view(self)

    # Playing.

    def moved(self) -> None:
        """Count a game that has ended, or let the machine draw its bead."""
        self.picked, self.remark, self.selected = "", "", -1
        if self.match.machines_turn:
            self.match.draw()
            self.wait = self.pause if self.match.box else min(self.pause, 0.5)
        if self.match.over:
            (self.friends_score if self.friend else self.score)[
                2 if self.match.winner is None else self.match.winner
            ] += 1
            self.before = None

    def play(self, move: Move) -> None:
        """Make a person's move."""
        self.match.move(move)
        self.moved()

    @handler
    def go(self) -> None:
        """The big button: start a game, or cut the machine's pause short."""
        if self.practice:
            self.stop()
        elif self.match.drawn is not None:
            self.match.machine_move()
            self.moved()
        elif self.stuck and not self.can_move:
            self.reset()
        elif not self.can_move:
            self.clear_board()
            self.moved()

    @handler
    def take(self, event: Event) -> None:
        if self.can_move:
            try:
                self.play(event.value)
            except BadValueError:
                self.remark = "There is only 1 coin left."

    @handler
    def square(self, event: Event) -> None:
        if not self.can_move:
            return
        legal, name = self.match.legal, event.value
        if self.kind == "menace":
            self.remark = "That square is taken. Pick an empty one."
            if int(name) in legal:
                self.play(name)
            return
        arrivals = [move for move in legal if move.endswith(name) and move.startswith(self.picked)]
        if len(arrivals) == 1:
            self.play(arrivals[0])
        elif any(move.startswith(name) for move in legal):
            self.picked, self.remark = "" if name == self.picked else name, ""
        elif self.picked:
            self.remark = "A pawn steps straight ahead, or captures diagonally. Pick a square with a dot."
        else:
            self.remark = "First pick one of your pawns that can move."

    @handler
    def arrow_key(self, event: Event) -> None:
        down, across = ARROWS[event.value]
        row, column = divmod(int(event.name), 3)
        self.app.focus(f"games-square-{(row + down) % 3 * 3 + (column + across) % 3}")

    @handler
    def choose_player(self, event: Event) -> None:
        if self.friend != (event.value == "friend"):
            self.stop()
            self.friend = not self.friend
            self.clear_board()

    def busy(self) -> bool:
        return self.practice is not None or self.match.drawn is not None

    def tick(self, seconds: float) -> None:
        if self.practice is None:
            self.wait -= seconds
            if self.wait <= 0:
                self.go()
            return
        games, self.due = divmod(self.due + seconds * self.speed, 1)
        self.practice.advance(int(games)) if self.speed else self.practice.run_for(SLICE)
        if self.practice.over:
            self.stop()

    # Training.

    @handler
    def train(self) -> None:
        if self.practice:
            self.stop()
            return
        against: Any = ["random", "perfect"] if self.opponent == "both" else self.opponent
        if self.opponent == "machine":
            own, goes = self.machine, "first" if self.machine.goes == "second" else "second"
            if self.rival is None or self.rival._beads.is_stuck:
                self.rival = Matchboxes(self.game, goes=goes, mirrors=own.mirrors, start_beads=own.start_beads)
            self.rival.change(rule=own.rule, win=own.win, draw=own.draw, loss=own.loss)
            against = self.rival
        self.clear_board()
        self.practice, self.due, self.before = Practice(self.machine, self.games, against), 1.0, None

    def stop(self) -> None:
        """End the training, if there is any."""
        if self.practice:
            self.trained, self.practice = self.practice.sentence(), None

    # Looking and changing.

    @handler
    def unfold(self, event: Event) -> None:
        self.panel = "" if event.value == self.panel or event.value not in self.tools else event.value

    @handler
    def show(self, event: Event) -> None:
        self.showing = "all" if event.value == self.showing else check_word("view", event.value, SHOWINGS)

    @handler
    def open_turn(self, event: Event) -> None:
        self.open_turns ^= {int(event.value)}

    @handler
    def select(self, event: Event) -> None:
        self.selected = -1 if int(event.value) == self.selected else int(event.value)
        self.app.focus("games-lid" if self.selected >= 0 else f"box-{event.value}")

    @handler
    def add_bead(self, event: Event) -> None:
        box = self.box(self.selected)
        box[box.moves[int(event.name)]] += int(event.value)

    @handler
    def choose(self, event: Event) -> None:
        """Change how it is played or trained."""
        if event.name == "opponent":
            self.opponent = check_word("opponent", event.value, list(self.opponents))
        elif event.name == "pause":
            self.pause = check_number("The response time", float(event.value), 0, 20)
            self.wait = min(self.wait, self.pause)
        elif event.name == "speed":
            self.speed = int(event.value)
        else:
            self.games = check_whole("The number of games", typed_number(event.value), 1, 10_000)

    @handler
    def change_rule(self, event: Event) -> None:
        if event.name.isdigit():
            beads = list(self.machine.start_beads)
            beads[int(event.name)] = check_whole("Beads at the start", typed_number(event.value), 1, 1000)
            self.machine.start_beads = beads
        else:
            self.machine.change(**{event.name: event.value if event.name == "rule" else typed_number(event.value)})

    @handler
    def rebuild(self, event: Event) -> None:
        """Another pile, or another way with mirror images, needs other boxes."""
        if event.name == "coins":
            self.replace(self.like(worlds.Coins(int(event.value)), self.machine.mirrors))
        else:
            self.replace(self.like(self.game, event.value))

    def like(self, game: Game, mirrors: str) -> Matchboxes:
        """A new machine with this one's rule."""
        own = self.machine
        return Matchboxes(game, goes=own.goes, mirrors=mirrors, start_beads=own.start_beads, **own.given())

    def replace(self, machine: Matchboxes) -> None:
        """Put another machine on the table, in a way that can be undone."""
        self.before = self.before if self.before and not self.machine.history else self.keep()
        self.set_up(machine)

    @handler
    def reset(self) -> None:
        self.replace(self.like(self.game, self.machine.mirrors))

    @handler
    def undo(self) -> None:
        if self.before:
            self.restore(self.before)
            self.before = None

    @handler
    def save(self) -> None:
        self.app.download(f"{self.kind}-machine.json", json.dumps(saving.to_data(self.machine)))

    @handler
    def open(self, event: Event) -> None:
        if event.file:
            self.replace(self.checked(saving.from_bytes(Matchboxes, event.file.data)))

    def checked(self, machine: Matchboxes) -> Matchboxes:
        """Make sure that a saved machine belongs at this table."""
        if type(machine.game).__name__ != GAMES[self.kind]:
            raise BadValueError("That machine plays a different game. Go to that game, and open it there.")
        return machine

    # Keeping.

    def keep(self) -> dict[str, Any]:
        match = self.match
        return {
            "machine": saving.to_data(self.machine),
            "rival": self.rival and saving.to_data(self.rival),
            "scores": [self.score[:], self.friends_score[:]],
            "choices": [self.friend, self.pause, self.opponent, self.games, self.showing == "possible"],
            "match": [match.moves[:], match.drawn, match.resigned, match.changes],
        }

    def restore(self, data: Any) -> None:
        friend, pause, opponent, games, only_possible = data["choices"]
        self.friend, self.showing = bool(friend), "possible" if only_possible else "all"
        for name, value in (("pause", pause), ("opponent", opponent), ("games", games)):
            self.choose(Event(str(value), name))
        self.set_up(self.checked(saving.from_data(Matchboxes, data["machine"])))
        self.rival = self.checked(saving.from_data(Matchboxes, data["rival"])) if data["rival"] else None
        self.score, self.friends_score = (
            [check_whole("A score", wins) for wins in (first, second, draws)] for first, second, draws in data["scores"]
        )
        match, (moves, drawn, resigned, changes) = self.match, data["match"]
        for move in moves:
            match.place(find_move(move, match.legal))
        if resigned:
            match.resign()
        if drawn is not None or (match.machines_turn and moves):
            offered = match.box.moves if match.box else match.legal * match.machines_turn
            match.drawn, self.wait = find_move(drawn, offered), self.pause
        match.changes = [Change(*map(int, change)) for change in changes if tuple(change[:2]) in match.trail]


class CoinsTable(Table):
    record_key = "CoinsTable"
    kind = "coins"


class HexapawnTable(Table):
    record_key = "HexapawnTable"
    kind = "hexapawn"


class MenaceTable(Table):
    record_key = "MenaceTable"
    kind = "menace"


TABLES = {table.kind: table for table in (CoinsTable, HexapawnTable, MenaceTable)}
