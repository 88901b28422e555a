"""What every function to write has: a way to run it, and questions that the self-check asks of it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from .boxes import BoxEnvironment
from .data import as_csv
from .errors import KitError
from .rules import World
from .world import Environment

# Your function, wherever it runs. It is given plain data, perhaps after an environment, and gives plain data back.
Function = Callable[..., Any]


class Job(NamedTuple):
    """One function, as it was set for one student. `facts` are what the brief may tell, such as the best reward."""

    name: str
    subject: str
    world: World  # Empty, if the function needs none.
    settings: Mapping[str, Any]
    facts: Mapping[str, Any]
    parts: Mapping[str, Function] = {}  # All your functions. This one may build on the others.


class Trial:
    """All that a question has to work with.

    Its numbers should come from `rng`. A marker's are not those of your own self-check, so answers cannot be learnt.
    """

    def __init__(self, function: Function, job: Job, rng: Random) -> None:
        self.function, self.job, self.rng = function, job, rng
        self.found: dict[str, Any] = {}  # What earlier questions found out about the function.


# Its docstring says what a right function does. If this one does not, it raises a KitError that gives the numbers.
Question = Callable[[Trial], None]


class Run:
    """What came of running one function in its world."""

    def __init__(self, sheets: Mapping[str, Iterable[Sequence[object]]], words: str, **note: Any) -> None:
        """`sheets` has the rows of each CSV file, headings first. `note` is handed in with them."""
        self.files, self.words, self.note = {name: as_csv(rows) for name, rows in sheets.items()}, words, note
        self.refusal: KitError | None = None  # Why it cannot be handed in.
        self.warnings: list[str] = []  # What will cost marks.

    def __repr__(self) -> str:
        return self.words


class Exercise:
    """One function to write."""

    name: str
    basics: Sequence[Question] = ()  # A bug here is a basic one, and the rest mean little until these pass.
    questions: Sequence[Question] = ()
    files: Sequence[str] = ()  # What a run writes, the answer first. With none, the function needs no world.
    shares: Sequence[str] = ("learning_rate", "gamma", "explore")  # The settings that go from 0 to 1.
    builds_on: Sequence[str] = ()  # Functions that it may call. A bug that it shares with one is charged only there.

    def environment(self, world: World, seed: int) -> Environment:
        """What the function is given."""
        return (BoxEnvironment if "map" in world else Environment)(world, seed)

    def run(self, function: Function, job: Job, settings: Mapping[str, Any]) -> Run:
        """Run it in its world."""
        raise NotImplementedError

    def hint(self, error: Exception, said: str) -> KitError | None:
        """Name the usual cause of a crash, if there is one."""
        return None

    def check_settings(self, settings: Mapping[str, Any], usual: Mapping[str, Any]) -> None:
        """Refuse a setting that is not of the same kind as the brief's."""
        for name, example in usual.items():
            value = settings[name]
            if name in self.shares:
                fits, kind = isinstance(value, int | float) and 0 <= value <= 1, "a number from 0 to 1"
            elif type(example) is int:
                fits, kind = isinstance(value, int), "a whole number"
            else:
                fits, kind = type(example) is not float or isinstance(value, int | float), "a number"
            if not fits:
                raise KitError("settings", f"{name} must be {kind}, not {value!r:.40}.")
