"""A pupil's work on one matchbox game: the machine, the game against it, and a game between friends."""

from typing import TYPE_CHECKING, Any, ClassVar

from mazepup.basics.errors import BadValueError
from mazepup.basics.game import Game, find_move
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_number, check_whole
from mazepup.course.activities.games import MOST_GAMES, MatchboxSetup
from mazepup.lab.session import Session
from mazepup.learning.games.beads import Change
from mazepup.training.games import saving
from mazepup.training.games.boxes import Box
from mazepup.training.games.machine import Matchboxes
from mazepup.training.games.match import Match
from mazepup.training.games.practice import Practice
from mazepup.worlds.games.coins import Coins
from mazepup.worlds.games.hexapawn import Hexapawn
from mazepup.worlds.games.noughts import NoughtsAndCrosses

if TYPE_CHECKING:
    from mazepup.lab.app import App

LONGEST_PAUSE = 20  # Seconds.


class Series:
    """Games in a row between the same two players: the one on the board, and the score of those before."""

    def __init__(self, game: Game, machine: Matchboxes | None = None) -> None:
        self.game, self.machine = game, machine
        self.score = [0, 0, 0]  # The first player's wins, the second's, and draws.
        self.match = Match(game, machine)

    def clear_board(self) -> None:
        self.match = Match(self.game, self.machine)

    def carry_on(self) -> None:
        """After a move, let the machine draw its bead, or count the game if it is over."""
        match = self.match
        if match.machines_turn:
            match.draw()
        if match.over:
            self.score[2 if match.winner is None else match.winner] += 1

    def match_data(self) -> list[Any]:
        match = self.match
        return [match.moves[:], match.drawn, match.resigned, [list(change) for change in match.changes]]

    def restore(self, score: Any, match_data: Any) -> None:
        first, second, draws = score
        self.score = [check_whole("score", wins) for wins in (first, second, draws)]
        match, (moves, drawn, resigned, changes) = self.match, match_data
        for move in moves:
            match.place(find_move(move, match.legal))
        if resigned:
            match.resign()
        if drawn is not None or (match.machines_turn and moves):
            match.drawn = find_move(drawn, match.box.moves if match.box else match.legal * match.machines_turn)
        match.changes = [Change(*map(int, change)) for change in changes if tuple(change[:2]) in match.trail]


class MatchboxSession(Session):
    """Its parts are "machine", "rules", "friends", and each box by its node. Friends have an Undo of their own."""

    fields: ClassVar = {"machine": dict, "rival": dict | None, "scores": list, "choices": list, "match": list}
    fields |= {"friends": dict | None}
    setup: MatchboxSetup

    def __init__(self, app: "App", place: str = "", setup: MatchboxSetup | None = None) -> None:
        self.setup, self.home = setup or self.setup, place or self.record_key
        super().__init__(app, place)

    def clear(self) -> None:
        setup = self.setup
        self.pause, self.opponent, self.games = setup.pause, setup.opponents[0], setup.games
        self.showing = "all"  # Which boxes.
        self.meet(False)
        self.friends = Series(self.game_with(setup.coins))
        self.install(Matchboxes(self.friends.game, seed=next(self.seeds)))

    def game_with(self, coins: int) -> Game:
        kind = self.setup.game
        return Coins(coins) if kind == "coins" else Hexapawn() if kind == "hexapawn" else NoughtsAndCrosses()

    def meet(self, friend: bool) -> None:
        """Turn to the game with a friend, or back to the one with the machine."""
        self.with_friend, self.place = friend, f"{self.home}/friends" if friend else self.home

    def install(self, machine: Matchboxes) -> None:
        self.machine, self.series = self.checked(machine), Series(machine.game, machine)
        self.rival: Matchboxes | None = None

    def checked(self, machine: Matchboxes) -> Matchboxes:
        """Make sure that a saved machine plays this game."""
        if type(machine.game) is not type(self.friends.game):
            raise BadValueError(phrase("That machine plays a different game. Go to that game, and open it there."))
        return machine

    @property
    def wins(self) -> int:
        """How often the pupil has beaten the machine."""
        return self.series.score[self.machine.goes == "first"]

    def box(self, node: int) -> Box | None:
        beads = self.machine._beads
        return Box(beads, node) if node in beads.counts else None

    # Changes that can be undone.

    def new_machine(self, game: Game | None = None, mirrors: str = "", goes: str = "") -> Matchboxes:
        """An untrained machine with this one's rules."""
        own = self.machine
        built: dict[str, Any] = {"goes": goes or own.goes, "mirrors": mirrors or own.mirrors, **own.given()}
        return Matchboxes(game or own.game, seed=next(self.seeds), start_beads=own.start_beads, **built)

    def replace(self, what: str, machine: Matchboxes) -> None:
        with self.change(what, "machine"):
            self.install(machine)

    def start_training(self) -> Practice:
        """Play the first game. Until the pupil next moves, more training is undone along with this."""
        afresh = self.setup.train_afresh
        with self.change(deferred("Undo the training"), "machine", run=None if afresh else "training"):
            if afresh:
                self.install(self.new_machine())
            self.series.clear_board()
            practice = Practice(self.machine, self.games, self.trainer())
            practice.advance(1)
        return practice

    def trainer(self) -> Any:
        """The chosen opponent, as `Practice` takes it."""
        own = self.machine
        if self.opponent != "machine":
            return ["random", "perfect"] if self.opponent == "both" else self.opponent
        if self.rival is None or self.rival.is_stuck:
            self.rival = self.new_machine(goes="first" if own.goes == "second" else "second")
        self.rival.change(rule=own.rule, win=own.win, draw=own.draw, loss=own.loss)
        return self.rival

    # Keeping.

    def part(self, name: str) -> Any:
        machine, friends = self.machine, self.friends
        if name == "machine":
            saved = {"machine": saving.to_data(machine), "rival": self.rival and saving.to_data(self.rival)}
            return saved | {"score": self.series.score[:], "match": self.series.match_data()}
        if name == "friends":
            return {"start": friends.game.start, "score": friends.score[:], "match": friends.match_data()}
        if name == "rules":
            rules = {rule: machine.given().get(rule) for rule in ("rule", "win", "draw", "loss")}
            return rules | {"start_beads": list(machine.start_beads)}
        return machine._beads.counts[int(name)][:] if name else self.keep()

    def put_back(self, name: str, data: Any) -> None:
        if name == "machine":
            self.install(saving.from_data(Matchboxes, data["machine"]))
            self.rival = self.checked(saving.from_data(Matchboxes, data["rival"])) if data["rival"] else None
            self.series.restore(data["score"], data["match"])
        elif name == "friends":
            self.friends = Series(self.game_with(data["start"]))
            self.friends.restore(data["score"], data["match"])
        elif name == "rules":
            self.machine.start_beads = data["start_beads"]
            self.machine.change(**{rule: value for rule, value in data.items() if rule != "start_beads"})
        elif name:
            box = Box(self.machine._beads, int(name))
            for move, beads in zip(box.moves, data, strict=True):
                box[move] = beads
        else:
            super().put_back(name, data)

    def keep(self) -> dict[str, Any]:
        own, friends = self.part("machine"), self.part("friends")
        scores = [own.pop("score"), friends.pop("score")]
        choices = [self.with_friend, self.pause, self.opponent, self.games, self.showing == "possible"]
        return {**own, "scores": scores, "choices": choices, "friends": friends}

    def restore(self, data: Any) -> None:
        friend, pause, opponent, games, only_possible = data["choices"]
        self.meet(bool(friend))
        self.pause = check_number("pause", pause, 0, LONGEST_PAUSE)
        self.opponent = opponent if opponent in self.setup.opponents else self.opponent
        self.games = check_whole("games", games, 1, MOST_GAMES) if "settings" in self.setup.tools else self.games
        self.showing = "possible" if only_possible else "all"
        match, friends = data["match"], data.get("friends")
        if friends is None:  # Version 0.1 had one board, which was the friends' while they played.
            empty: list[Any] = [[], None, False, []]
            match, theirs = (empty, match) if friend else (match, empty)
            friends = {"start": data["machine"]["game"]["start"], "match": theirs}
        self.put_back("machine", {**data, "score": data["scores"][0], "match": match})
        self.put_back("friends", {**friends, "score": data["scores"][1]})


class CoinsSession(MatchboxSession):
    record_key, setup = "CoinsTable", MatchboxSetup("coins", pause=1.5)
    title, card = deferred("The coin game"), "games/coins"


class HexapawnSession(MatchboxSession):
    record_key, setup = "HexapawnTable", MatchboxSetup("hexapawn", pause=3.0)
    title, card = deferred("Hexapawn"), "games/hexapawn"


class MenaceSession(MatchboxSession):
    record_key, setup = "MenaceTable", MatchboxSetup("menace", games=1000, pause=1.5)
    title, card = deferred("MENACE"), "games/menace"


SESSIONS = {kind.setup.game: kind for kind in (CoinsSession, HexapawnSession, MenaceSession)}
