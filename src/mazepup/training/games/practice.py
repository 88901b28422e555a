"""A machine playing many games. It can be done in slices, so that the lab stays alive."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Self

from mazepup.basics.errors import BadTypeError, BadValueError
from mazepup.basics.game import Move, Position
from mazepup.basics.messages import phrase, plural
from mazepup.basics.say import say
from mazepup.basics.settings import check_whole, check_word
from mazepup.basics.words import quoted, sentences
from mazepup.learning.games.beads import Replies, play_game
from mazepup.learning.games.tree import Tree
from mazepup.pictures.page.showable import Showable
from mazepup.training.games.match import STUCK, Match
from mazepup.training.games.scores import Tally

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture
    from mazepup.training.games.machine import Matchboxes

BUDGET, MOST_GAMES = 10_000, 10_000_000
BATCH = 20  # Games that take about a millisecond.


def replies_of(tree: Tree, opponent: Any) -> Replies:
    """Where a "random" or a "perfect" opponent may go from each node."""
    return (
        tree.nexts
        if check_word(phrase("opponent"), opponent, ["random", "perfect"]) == "random"
        else tree.perfect_nexts
    )


class Practice(Tally, Showable):
    """Some games against one opponent, or against several in turn. `wins`, `draws` and `losses` count only these."""

    def __init__(self, machine: "Matchboxes", games: int | None, against: Any) -> None:
        if isinstance(games, str) and games in ("random", "perfect"):
            raise BadTypeError(
                phrase("Name the opponent like this: machine.train(100, against={games!r})", games=games)
            )
        self.machine, self.until_unbeatable = machine, games is None
        self.wanted = BUDGET if games is None else check_whole(phrase("The number of games"), games, 0, MOST_GAMES)
        self.games, self._history, self._first = 0, machine.history, len(machine.history)
        self._machines = [machine]
        opponents = against if isinstance(against, list | tuple) and against else [against]
        self._plays = [self._way_to_play(opponent) for opponent in opponents]

    def _way_to_play(self, opponent: Any) -> Callable[[], None]:
        machine, beads = self.machine, self.machine._beads
        if isinstance(opponent, str):
            return partial(self._play_replies, replies_of(beads.tree, opponent))
        if isinstance(opponent, type(machine)):
            tree = opponent._beads.tree
            if (tree.positions, tree.nexts, tree.results) != (
                beads.tree.positions,
                beads.tree.nexts,
                beads.tree.results,
            ):
                raise BadValueError(phrase("The two machines must play the same game, and treat mirror images alike."))
            if opponent.goes == machine.goes:
                other = "second" if machine.goes == "first" else "first"
                raise BadValueError(
                    phrase(
                        'Both machines go {goes}. Make the other one with goes="{other}".',
                        goes=machine.goes,
                        other=other,
                    )
                )
            self._machines.append(opponent)
            return partial(self._play_machine, opponent)
        if callable(opponent) and not isinstance(opponent, type):
            return partial(self._play_function, opponent)
        raise BadTypeError(
            phrase(
                'An opponent is "random", "perfect", another machine, or a function. You gave {opponent}.',
                opponent=quoted(opponent),
            )
        )

    def _play_replies(self, replies: Replies) -> None:
        result, trail, _ = play_game(self.machine._beads, replies, self.machine._rng)
        self.machine._learn(trail, result)

    def _play_machine(self, rival: "Matchboxes") -> None:
        result, trail, rivals_trail = play_game(self.machine._beads, rival._beads, self.machine._rng)
        self.machine._learn(trail, result)
        rival._learn(rivals_trail, -result)

    def _play_function(self, choose: Callable[[Position], Move]) -> None:
        match = Match(self.machine.game, self.machine)
        while not match.over:
            if match.machines_turn:
                match.machine_move()
                continue
            move = choose(match.position)
            try:
                match.move(move)
            except BadValueError as error:
                given = phrase("Your function was given {position}.", position=quoted(match.position))
                raise BadValueError(sentences(given, str(error))) from None

    @property
    def over(self) -> bool:
        """Whether there is nothing more to play."""
        if self.games >= self.wanted or (self.until_unbeatable and self.machine.unbeatable):
            return True
        return self._machines[0]._beads.is_stuck or any(rival._beads.is_stuck for rival in self._machines[1:])

    def advance(self, games: int) -> None:
        """Play up to this many more."""
        for _ in range(games):
            if self.over:
                return
            self._plays[(self._first + self.games) % len(self._plays)]()
            self.games += 1

    def finish(self) -> Self:
        """Play to the end. Say so if that was not simply the number of games asked for."""
        from mazepup.pictures.outputs.progress import progress

        with progress(phrase("Training")) as report:
            while not self.over:
                self.advance(50 * BATCH)
                report(self.games / self.wanted, plural("{n} game", "{n} games", self.games))
        if self.until_unbeatable or self.games < self.wanted:
            say(
                sentences(
                    self.sentence(), phrase("machine.forget() fills its boxes again.") * self.machine._beads.is_stuck
                )
            )
        return self

    def _results(self) -> Sequence[int]:
        return self._history.results[self._first : self._first + self.games]

    def sentence(self) -> str:
        """Say how it went."""
        if self.machine._beads.is_stuck:
            state = phrase(STUCK)
        elif any(rival._beads.is_stuck for rival in self._machines):
            state = phrase("The other machine's first box is empty, so that one cannot play.")
        else:
            state = phrase("It is unbeatable.") if self.machine.unbeatable else phrase("It can still be beaten.")
        return sentences(plural("{n} game: {tally}.", "{n} games: {tally}.", self.games, tally=self.tally()), state)

    def picture(self) -> "Picture":
        from mazepup.pictures.page.picture import Words

        return Words(self.sentence())
