"""What staff need for one function: its words, its model solution, and how its results are proved and marked."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from importlib.resources import files
from itertools import chain, islice
from string import Template
from typing import Any, ClassVar, NamedTuple, TypeVar

from mazepup.basics.errors import BadValueError, MazepupError, did_you_mean
from mazepup.basics.settings import check_number
from mazepup.course.coursework.kit.calling import for_training
from mazepup.course.coursework.kit.data import BIGGEST
from mazepup.course.coursework.kit.errors import KitError
from mazepup.course.coursework.kit.exercise import Exercise, Job
from mazepup.course.coursework.kit.rules import World
from mazepup.course.coursework.kit.submitting import MOST_ROWS
from mazepup.pictures.page.picture import Picture

T = TypeVar("T")
Passes = Mapping[str, float]  # What full marks take, by name.


class Item(NamedTuple):
    """A line of the rubric. Its `marks` are scaled, so that the results of an assignment come to half of it."""

    about: str
    marks: float
    part: str = "results"
    by_method: bool = True  # A correct method can miss it, through its nature or by chance.


class Pass(NamedTuple):
    """A share from 0 to 1 that full marks take. Staff can edit it."""

    usual: float
    about: str


class Score(NamedTuple):
    """The share of one item's marks that was earned, and why."""

    item: str
    share: float
    feedback: str


class Judgement(NamedTuple):
    """What a function's results show. Make `pictures` a generator: most judgements are never drawn."""

    scores: Sequence[Score]
    pictures: Iterable[Picture] = ()
    signs: Sequence[KitError] = ()  # Bugs that the results prove. No correct method could have given them.
    flags: Sequence[str] = ()  # For the marker to look at. They change no mark.
    is_personal: bool = True  # Whether it would be odd for another student to have the very same answer.


class Proof(NamedTuple):
    """How a correct learner did in one world. `short_of` names any item that missed full marks."""

    short_of: str = ""
    effort: float = 0  # How long it took to learn, if that is measured.
    notes: Mapping[str, Any] = {}  # For maps.csv.


class Handed:
    """One function's results, as they were handed in. Nothing in them is taken on trust."""

    def __init__(self, job: Job, note: Mapping[str, Any], files: Mapping[str, bytes]) -> None:
        self.job, self.note, self.files = job, note, files
        self.problems: list[str] = []
        given = note.get("settings", {})
        self.settings = {**job.settings, **given}  # What the student says that they used.

    def read(self, name: str, columns: Sequence[str], reader: Callable[[Iterator[list[str]]], T], empty: T) -> T:
        """Give a CSV file's rows to a reader. If the file is missing or damaged, note that, and give `empty`."""
        try:
            if name in self.files:
                return reader(chain.from_iterable(_rows(self.files[name], columns)))
            self.problems.append(f"{name} is missing.")
        except (MazepupError, ValueError, csv.Error) as error:
            self.problems.append(f"{name} cannot be read: {error!s:.250}")
        return empty


def _rows(data: bytes, columns: Sequence[str]) -> Iterator[list[list[str]]]:
    """A few thousand rows at a time."""
    rows = filter(None, csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))
    if next(rows, []) != list(columns):
        raise BadValueError("its headings are not those that submit() writes")
    done = 0
    while some := list(islice(rows, min(5000, MOST_ROWS + 1 - done))):
        if set(map(len, some)) != {len(columns)} or done + len(some) > MOST_ROWS:
            number = next((at for at, row in enumerate(some, 1) if len(row) != len(columns)), len(some))
            raise BadValueError(f"row {done + number:,} is the wrong length, or is one too many")
        done += len(some)
        yield some


def number_in(cell: str) -> float:
    """A cell of a student's results as a number of a sensible size."""
    value = float(cell)
    return value if abs(value) <= BIGGEST else check_number("a value", value, -BIGGEST, BIGGEST)


def columns_of(rows: Iterator[list[str]]) -> Iterator[Sequence[Sequence[str]]]:
    """The columns of a few thousand rows at a time. A whole column is read far sooner than its cells one by one."""
    while some := list(islice(rows, 5000)):
        yield list(zip(*some, strict=True))


def numbers_in(cells: Sequence[str]) -> list[float]:
    """Each of these cells, as `number_in` would give it."""
    values = list(map(float, cells))
    return values if sum(map(abs, values)) <= BIGGEST else list(map(number_in, cells))  # A NaN fails this too.


def share_of(reached: float, needed: float) -> float:
    """How much of the way to a pass mark, from 0 to 1.

    >>> share_of(0.2, 0.5), share_of(0.7, 0.5), share_of(-1, 0.5)
    (0.4, 1.0, 0.0)
    """
    return 1.0 if reached >= needed else max(0.0, reached / needed) if needed else 0.0


class Marker:
    """One function. Beside its class are NAME.md for the brief, NAME.txt for the skeleton, and solution.py."""

    exercise: Exercise
    usual: ClassVar[Mapping[str, Any]] = {}  # Its settings, but for the seed, where an assignment gives none.
    passes: ClassVar[Mapping[str, Pass]] = {}
    budget: ClassVar[Sequence[str]] = ("episodes",)  # The settings that say how long it runs.
    plays_episodes: ClassVar[bool] = True  # If not, the brief need not say how they begin and end.

    @property
    def subject(self) -> str:
        """The name of its folder."""
        return type(self).__module__.split(".")[-2]

    def items(self, world: World) -> Mapping[str, Item]:
        """What its results are marked for. Each name is unlike those of other functions."""
        return {}

    def check(self, world: World, given: Mapping[str, Any]) -> None:
        """Refuse a world that does not suit it, or settings that it does not have. This must be quick."""
        for name in given.keys() - self.usual.keys():
            known = did_you_mean(name, self.usual) or f" It has {', '.join(self.usual) or 'none'}."
            raise BadValueError(f"{self.exercise.name} has no setting called {name!r}.{known}")
        try:
            self.exercise.check_settings({**self.usual, **given}, self.usual)
        except KitError as error:
            raise BadValueError(str(error)) from None
        for name in given.keys() & self.budget:
            check_number(name, given[name], 1, MOST_ROWS)

    def settings(self, world: World, given: Mapping[str, Any]) -> dict[str, Any]:
        """The skeleton's settings. Those that were left out suit the assignment's original world."""
        return {**self.usual, **given}

    def facts(self, world: World, settings: Mapping[str, Any]) -> dict[str, Any]:
        """What a kit is told about its world, such as the best reward. It is never the answer itself."""
        return {}

    def judge(self, handed: Handed, passes: Passes) -> Judgement:
        """Score each of its items. Files may be missing or damaged."""
        return Judgement([])

    def prove(self, job: Job, passes: Passes, effort: tuple[float, float]) -> Proof | None:
        """Mark the model solution like a student's work. Gives None if its effort is outside those bounds."""
        solution = getattr(import_module(f"{__package__}.{self.subject}.solution"), job.name)
        try:
            run = self.exercise.run(for_training(job.name, solution), job, job.settings)
        except KitError as error:
            raise BadValueError(f"The model solution's {job.name} fails in this world. {error}") from None
        sheets = {name: text.encode() for name, text in run.files.items()}
        return Proof(self.short_of(self.judge(Handed(job, run.note, sheets), passes).scores, job.world))

    def short_of(self, scores: Iterable[Score], world: World) -> str:
        """The items that did not get full marks, in words."""
        return "; ".join(self.items(world)[score.item].about for score in scores if score.share < 1)

    def mirrored(self, proof: Proof) -> Proof | None:
        """The proof for a BoxPushing map turned upside down, if this one serves for that too."""
        return None

    def compare(self, proofs: Sequence[Proof], usual: Proof) -> str:
        """Say how alike the students' variants are."""
        return ""

    def keeps_to_brief(self, handed: Handed) -> bool:
        """Whether it was run for as long as the brief says, and on the same problem."""
        usual, used = handed.job.settings, handed.settings
        is_long = all(used[name] >= usual[name] for name in self.budget if name in usual)
        return is_long and used.get("gamma") == usual.get("gamma")

    def fields(self, job: Job) -> dict[str, object]:
        """What may follow a $ in its brief and its skeleton."""
        return {
            name: f"{value:g}" if isinstance(value, float) else value
            for name, value in {**job.settings, **job.facts}.items()
        }

    def introduction(self) -> str:
        """What README.md says once for all of its subject's functions, before the first of them."""
        return ""

    def brief(self, job: Job) -> str:
        """Its section of README.md."""
        return Template(self.text(f"{job.name}.md")).substitute(self.fields(job))

    def skeleton(self, job: Job) -> str:
        """Its cells of learner.py."""
        return Template(self.text(f"{job.name}.txt")).substitute(self.fields(job))

    def text(self, name: str) -> str:
        """A file in its subject's folder."""
        return (files(f"{__package__}.{self.subject}") / name).read_text(encoding="utf-8")
