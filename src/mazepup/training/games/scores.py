"""How a machine's games went, and how its next one is likely to go."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

from mazepup.basics.game import DRAW, LOSS, RESULTS, WIN
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import listing
from mazepup.pictures.page.showable import Record, Showable

if TYPE_CHECKING:
    from mazepup.pictures.charts.lines import Chart
    from mazepup.pictures.page.picture import Picture

WORDS = {result: word for word, result in RESULTS.items()}
AGAINST = {  # By the opponent, and whether there are draws.
    ("random", False): deferred("Against a random player it wins {wins} and loses {losses}."),
    ("random", True): deferred("Against a random player it wins {wins}, draws {draws} and loses {losses}."),
    ("perfect", False): deferred("Against a perfect player it wins {wins} and loses {losses}."),
    ("perfect", True): deferred("Against a perfect player it wins {wins}, draws {draws} and loses {losses}."),
}


class Tally:
    """Anything that has the results of some games to count."""

    def _results(self) -> Sequence[int]:
        raise NotImplementedError

    @property
    def wins(self) -> int:
        """How many it won."""
        return self._results().count(WIN)

    @property
    def draws(self) -> int:
        """How many were drawn."""
        return self._results().count(DRAW)

    @property
    def losses(self) -> int:
        """How many it lost."""
        return self._results().count(LOSS)

    def tally(self) -> str:
        """The three counts, in words."""
        wins, draws = plural("{n} win", "{n} wins", self.wins), plural("{n} draw", "{n} draws", self.draws)
        return listing([wins, draws, plural("{n} loss", "{n} losses", self.losses)])


class Scores(Tally, Showable):
    """A result for each game, from the machine's side: 1 for a win, 0 for a draw and -1 for a loss."""

    def __init__(self) -> None:
        self.results, self.rewards = array("b"), array("b")

    def add(self, result: int, reward: int) -> None:
        """Note one game."""
        self.results.append(result)
        self.rewards.append(reward)

    def __len__(self) -> int:
        return len(self.results)

    def _results(self) -> Sequence[int]:
        return self.results

    def curve(self, size: tuple[int, int] = (520, 260)) -> "Chart":
        """Its rewards, added up game by game."""
        from mazepup.pictures.charts.curve import Curve
        from mazepup.pictures.charts.lines import Chart

        totals = list(accumulate(self.rewards, initial=0))
        name = phrase("total reward")
        return Chart([Curve(name, range(len(totals)), totals)], phrase("games"), name, size=size)

    def picture(self) -> "Picture":
        from mazepup.pictures.page.picture import Page, Words

        if not self:
            return Words(phrase("No games yet. Try machine.train(100)."))
        return Page(
            self.curve(), Words(plural("{n} game: {tally}.", "{n} games: {tally}.", len(self), tally=self.tally()))
        )

    def records(self) -> Iterable[Record]:
        games = enumerate(zip(self.results, self.rewards, strict=True), 1)
        return ({"game": game, "result": WORDS[result], "reward": reward} for game, (result, reward) in games)


class Chances(Showable):
    """The exact share of its games that a machine would win, draw and lose against one opponent."""

    def __init__(self, against: str, wins: float, draws: float, losses: float) -> None:
        self.against, self.wins, self.draws, self.losses = against, wins, draws, losses

    def picture(self) -> "Picture":
        from mazepup.pictures.page.picture import Words

        wins, draws, losses = map(percent, (self.wins, self.draws, self.losses))
        return Words(phrase(AGAINST[self.against, bool(self.draws)], wins=wins, draws=draws, losses=losses))


def percent(share: float) -> str:
    """Write a chance, without rounding "hardly ever" to "never".

    >>> percent(0.607), percent(0.002), percent(0), percent(0.999)
    ('61%', 'under 1%', '0%', 'over 99%')
    """
    if 0 < share < 0.01:
        return phrase("under 1%")
    return phrase("over 99%") if 0.99 < share < 1 - 1e-12 else f"{share:.0%}"
