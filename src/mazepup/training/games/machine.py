"""The matchbox machine, as its user meets it."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar

from mazepup.basics.errors import BadValueError
from mazepup.basics.game import DRAW, LOSS, WIN, Game, check_game
from mazepup.basics.luck import seed_or_new
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.settings import Settable, Setting, check_whole, check_word
from mazepup.basics.words import sentences
from mazepup.learning.games import referee
from mazepup.learning.games.beads import MOST_BEADS, RULES, Beads, Change, Rule, Trail
from mazepup.learning.games.tree import is_built_in, tree_of
from mazepup.pictures.page.showable import Showable
from mazepup.training.games.boxes import Boxes
from mazepup.training.games.practice import Practice, replies_of
from mazepup.training.games.scores import Chances, Scores, Tally

if TYPE_CHECKING:
    from mazepup.basics.files import FileName
    from mazepup.pictures.page.picture import Picture
    from mazepup.training.games.weaknesses import Weaknesses

GOES = ("first", "second")
MIRRORS = ("apart", "share a box", "share a bead")  # verbatim
USUAL = {
    "goes": "first",
    "mirrors": "apart",
    "start_beads": (1,),
    "rule": "resign",
    "win": 0,
    "draw": 0,
    "loss": -1,
    "most_beads": MOST_BEADS,
}


def check_start_beads(name: str, value: Any) -> tuple[int, ...]:
    """Take one number for every turn, or a number for each."""
    given = value if isinstance(value, list | tuple) and value else [value]
    return tuple(check_whole(name, beads, 1, 1000) for beads in given)


def _reward(about: str) -> Setting[int]:
    return Setting(None, about, kind="whole", low=-100, high=100, chosen=True)


class Matchboxes(Settable, Tally, Showable):
    """A machine with a box for each position and a bead for each move. Settings that you leave out suit the game.

    `goes` is "first" or "second". Mirror images are kept "apart", or "share a box", or "share a bead" as well.

    >>> from mazepup import Coins
    >>> machine = Matchboxes(Coins(5), seed=1)
    >>> machine.train(100, against="perfect").losses <= 4
    True
    >>> machine.boxes[5][1], machine.boxes[5][2]
    (1, 0)
    """

    OTHER_NAMES: ClassVar = {
        "goes": deferred('Choose it for a new machine: Matchboxes(game, goes="second").'),
        "mirrors": deferred('Choose it for a new machine: Matchboxes(game, mirrors="apart").'),
        "seed": deferred("Choose it for a new machine: Matchboxes(game, seed=1)."),
    }
    rule: Setting[str] = Setting(
        None, deferred("Which of the beads drawn are changed."), kind="word", choices=RULES, chosen=True
    )
    win = _reward(deferred("Beads to add after a win. Below 0, they are taken away."))
    draw = _reward(deferred("Beads to add after a draw. Below 0, they are taken away."))
    loss = _reward(deferred("Beads to add after a loss. Below 0, they are taken away."))
    most_beads: Setting[int] = Setting(
        None, deferred("The most that rewards give one move."), kind="whole", low=1, chosen=True
    )

    def __init__(
        self,
        game: Game,
        *,
        seed: int | None = None,
        goes: str | None = None,
        mirrors: str | None = None,
        start_beads: Any = None,
        **settings: Any,
    ) -> None:
        check_game(game)
        self._game, self._usual = game, USUAL | getattr(game, "suggested", {})
        if hasattr(game, "twins") and not is_built_in(game):
            self._usual = {**self._usual, "mirrors": getattr(game, "suggested", {}).get("mirrors", MIRRORS[1])}
        self._goes = check_word(phrase("turn"), self._usual["goes"] if goes is None else goes, GOES)
        self._mirrors = check_word(
            phrase("way with mirrors"), self._usual["mirrors"] if mirrors is None else mirrors, MIRRORS
        )
        if self._mirrors != "apart" and not hasattr(game, "twins"):
            raise BadValueError(
                phrase("{name} has no mirror images: it has no twins(position).", name=type(game).__name__)
            )
        self._seed, self._seed_given = seed_or_new(seed), seed is not None
        self._start_beads = check_start_beads(
            "start_beads", self._usual["start_beads"] if start_beads is None else start_beads
        )
        self.change(**settings)
        tree = tree_of(game, merged=self._mirrors != "apart")
        self._beads = Beads(tree, GOES.index(self._goes), share_beads=self._mirrors == MIRRORS[2])
        self.forget()

    def _choose(self, name: str) -> Any:
        return self.settings()[name].check(self._usual[name])

    @property
    def game(self) -> Game:
        """What it plays."""
        return self._game

    @property
    def goes(self) -> str:
        """Whether it moves "first" or "second"."""
        return self._goes

    @property
    def mirrors(self) -> str:
        """What it does with positions and moves that are mirror images."""
        return self._mirrors

    @property
    def seed(self) -> int:
        """Where its luck starts. If none is given, one is drawn."""
        return self._seed

    @property
    def start_beads(self) -> tuple[int, ...]:
        """The beads that each move starts with, for its first turn, its second, and so on. Used by `forget`."""
        return self._start_beads

    @start_beads.setter
    def start_beads(self, beads: Any) -> None:
        untouched = not self._beads.met and self._beads.counts == self._beads.fresh(self._start_beads)
        self._start_beads = check_start_beads("start_beads", beads)
        if untouched:  # Otherwise there is work to lose, so the new beads wait for `forget`.
            self._beads.fill(self._start_beads)

    @property
    def boxes(self) -> Boxes:
        """Every box, by its position. `machine.boxes[5][2] = 0` takes out the beads of one move."""
        return Boxes(self._beads)

    @property
    def history(self) -> Scores:
        """The result of every game so far, and the curve that they make."""
        return self._scores

    def _results(self) -> Sequence[int]:
        return self._scores.results

    @property
    def unbeatable(self) -> bool:
        """Whether it cannot lose its next game, whatever it draws and whatever its opponent does."""
        return not referee.can_lose(self._beads)

    @property
    def is_stuck(self) -> bool:
        """Whether it cannot play, because it goes first and its first box is empty."""
        return self._beads.is_stuck

    def forget(self) -> None:
        """Fill the boxes afresh and wipe the score. A seed that was given starts again; otherwise one is drawn."""
        self._seed = self._seed if self._seed_given else seed_or_new()
        self._rng, self._scores = Random(self._seed), Scores()
        self._beads.fill(self._start_beads)

    def train(self, games: int | None = None, against: Any = "random") -> Practice:
        """Play some games, and learn from each. With no number, go on until it is unbeatable, or for 10,000 games.

        The opponent is "random", "perfect", another machine, or a function that is given a position and returns a
        move. A list of opponents take turns.
        """
        return Practice(self, games, against).finish()

    def test(self, against: str = "random") -> Chances:
        """Work out exactly how often it would win, draw and lose, with learning off."""
        replies = replies_of(self._beads.tree, against)
        return Chances(against, *(referee.chance_against(self._beads, replies, end) for end in (WIN, DRAW, LOSS)))

    def diagnose(self) -> "Weaknesses":
        """Ask the exact solver what it has never met, where it can still be beaten, and how."""
        from mazepup.training.games.weaknesses import Weaknesses

        return Weaknesses(self._beads)

    def play(self, games: int | None = None) -> None:
        """Play against it by typing your moves, until you type q or have played this many games."""
        from mazepup.training.games.typing_moves import play

        play(self._game, self, games)

    def save(self, name: "FileName") -> None:
        """Write the machine to a file, or its picture if the name ends in .svg, .html or .txt."""
        from mazepup.training.games.saving import save

        save(self, name)

    @staticmethod
    def open(name: "FileName", game: Game | None = None) -> "Matchboxes":
        """Go on exactly where a saved machine stopped. If the game is your own, give it again."""
        from mazepup.training.games.saving import open_machine

        return open_machine(Matchboxes, name, game)

    def _learn(self, trail: Trail, result: int) -> list[Change]:
        """Count one game, and change the beads."""
        if not (rule := self._worked_out.get("rule")):
            rule = self._worked_out["rule"] = Rule(self.rule, self.win, self.draw, self.loss, self.most_beads)
        self._scores.add(result, rule.win if result == WIN else rule.draw if result == DRAW else rule.loss)
        return self._beads.learn(trail, result, rule)

    def picture(self) -> "Picture":
        from mazepup.pictures.page.picture import Words

        game = phrase("A machine for {game}.", game=type(self._game).__name__)
        return Words(
            sentences(game, self.boxes.sentence(), phrase("Its seed is {seed}.", seed=self._seed)),
            plural(
                "It has played {n} game: {tally}.",
                "It has played {n} games: {tally}.",
                len(self._scores),
                tally=self.tally(),
            ),
            phrase("It is unbeatable.") if self.unbeatable else phrase("It can still be beaten."),
        )
