"""The matchbox games and the dice maze in a task: how a lesson file sets them up, and what the judge is given."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from mazepup.basics.errors import BadTypeError
from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_whole, check_word
from mazepup.course.format.shapes import Setup
from mazepup.training.games.dice import DiceRobot
from mazepup.training.games.machine import Matchboxes
from mazepup.worlds.games.coins import MOST_COINS

TOOLS = ("train", "solver", "hands", "settings")
OPPONENTS = ("random", "perfect", "machine", "both")
MOST_GAMES = 10_000  # For one press of Train.
DICE_MODES = ("basic", "advanced", "class")
ROBOTS, BEST_BATTERY = 30, 64


def check_keys(table: Setup, known: Collection[str]) -> None:
    """Refuse a key of a starter or an answer that this activity does not read."""
    for key in table:
        check_word(phrase("key"), key, list(known))


def words_of(table: Setup, key: str, known: Sequence[str], default: Sequence[str], fewest: int = 0) -> tuple[str, ...]:
    """Read a list of words."""
    given = table.get(key, default)
    if not isinstance(given, list | tuple) or len(given) < fewest:
        raise BadTypeError(phrase('Give {key} as a list, like {key} = ["{word}"].', key=key, word=known[0]))
    return tuple(dict.fromkeys(check_word(phrase("choice"), word, known) for word in given))


def flag_of(table: Setup, key: str) -> bool:
    """Read something that is false unless it is given."""
    flag: Any = table.get(key, False)
    if not isinstance(flag, bool):
        raise BadTypeError(phrase("{key} must be true or false.", key=key))
    return flag


class MatchboxSetup(NamedTuple):
    """A game against a matchbox machine, and what is on offer besides the board."""

    game: str
    coins: int = 5
    tools: tuple[str, ...] = TOOLS
    opponents: tuple[str, ...] = OPPONENTS
    games: int = 10  # For one press of Train.
    train_afresh: bool = False  # Each press of Train starts a new machine, so that opponents can be compared.
    pause: float = 1.0  # Seconds for which a drawn bead is shown.


def matchbox_setup(game: str, starter: Setup) -> MatchboxSetup:
    """Read a task's starter."""
    check_keys(starter, ["tools", "opponents", "games", "train_afresh", *["coins"] * (game == "coins")])
    return MatchboxSetup(
        game,
        check_whole("coins", starter.get("coins", 5), 2, MOST_COINS),
        words_of(starter, "tools", TOOLS, ()),
        words_of(starter, "opponents", OPPONENTS, OPPONENTS, fewest=1),
        check_whole("games", starter.get("games", 1000 if game == "menace" else 10), 1, MOST_GAMES),
        flag_of(starter, "train_afresh"),
    )


class MatchboxWork(NamedTuple):
    """A machine, and what the pupil has done with it."""

    machine: Matchboxes
    wins: int  # The pupil's own. Training does not count.
    setup: MatchboxSetup


class DiceSetup(NamedTuple):
    """Which of DICE_MODES are on offer, and whether one press may finish a sheet."""

    modes: tuple[str, ...] = DICE_MODES
    shortcut: bool = True


def dice_setup(starter: Setup) -> DiceSetup:
    """Read a task's starter."""
    check_keys(starter, DiceSetup._fields)
    return DiceSetup(words_of(starter, "modes", DICE_MODES, DICE_MODES[:1], fewest=1), flag_of(starter, "shortcut"))


class Cure(NamedTuple):
    """A change to the dice maze's rules, and how long it is played for."""

    explore: int = 0
    start_value: int = 0
    rounds: int = 20


class ClassRun(NamedTuple):
    """How a class of robots did with one cure."""

    cure: Cure
    robots: tuple[int, ...]  # How many ended with numbers that lead to each battery, and then to none.
    points: float  # For an average round.

    @property
    def at_best(self) -> int:
        """How many robots' numbers lead to the largest battery."""
        return self.robots[-2]


class DiceWork(NamedTuple):
    """The sheet on show, the chosen cure, and how the class last did with that cure."""

    robot: DiceRobot
    is_finished: bool
    cure: Cure
    run: ClassRun | None
