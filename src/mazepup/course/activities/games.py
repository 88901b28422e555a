"""The matchbox games and the dice maze in a task: how a lesson file sets them up, and what the judge is given."""

from typing import NamedTuple

from mazepup.basics.settings import check_whole
from mazepup.course.activities.tables import read_table
from mazepup.course.format.shapes import Setup
from mazepup.training.games.dice import DiceRobot
from mazepup.training.games.machine import Matchboxes
from mazepup.worlds.games.coins import MOST_COINS

TOOLS = ("train", "solver", "hands", "settings")
OPPONENTS = ("random", "perfect", "machine", "both")
MOST_GAMES = 10_000  # For one press of Train.
DICE_MODES = ("basic", "advanced", "class")
ROBOTS, BEST_BATTERY = 30, 64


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
    usual = {"tools": (), "opponents": OPPONENTS, "games": 1000 if game == "menace" else 10, "train_afresh": False}
    usual |= {"coins": 5} if game == "coins" else {}
    setup = MatchboxSetup(game, **read_table(starter, usual, {"tools": TOOLS, "opponents": OPPONENTS}, ["opponents"]))
    check_whole("coins", setup.coins, 2, MOST_COINS)
    check_whole("games", setup.games, 1, MOST_GAMES)
    return setup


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
    usual = {"modes": DICE_MODES[:1], "shortcut": False}
    return DiceSetup(**read_table(starter, usual, {"modes": DICE_MODES}, not_empty=["modes"]))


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
