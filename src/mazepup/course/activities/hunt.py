"""A treasure hunt that a lesson file sets up, and what a pupil has done in it. See docs/activities.md."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_whole, check_word
from mazepup.basics.words import quoted
from mazepup.course.activities.tables import read_table
from mazepup.course.checks import check_named, vet_wanted
from mazepup.course.format.shapes import Setup, Wanted
from mazepup.training.agent import Agent
from mazepup.training.trainer import Training
from mazepup.worlds.treasure.by_square import ForgetfulHunt
from mazepup.worlds.treasure.hunt import MAPS, Hunt, TreasureHunt

WORDS = {  # The keys that hold a list of words, and the words that each may hold.
    "modes": ("tries", "asks", "show"),
    "tools": ("judging", "steering", "speed", "explore"),
    "tabs": ("saved", "why"),
    "switches": ("shows_unsure",),
}


class Stage(NamedTuple):
    """One thing to do, the controls for it, and the checks that say when it is done."""

    ask: str = ""
    until: Wanted = {}  # noqa: RUF012 (it is never changed)
    modes: tuple[str, ...] = ("tries",)
    tools: tuple[str, ...] = ("judging", "speed")
    new_pup: bool = False
    table: bool = True  # Whether the values are on show.
    square_only: bool = False  # Whether the state leaves out the treasure.
    label: str = ""  # For its bar, in a chart of the moves at the end.


class HuntSetup(NamedTuple):
    """A task's `starter`."""

    map: str = "beach"
    stage: tuple[Stage, ...] = ()
    mist: bool = False
    highest_only: bool = False
    tabs: tuple[str, ...] = ()
    switches: tuple[str, ...] = ()
    seed: int = 0  # With 0, each pup has luck of its own.
    new_luck: bool = False  # Whether a pup that follows Forget has luck of its own, even with a seed.
    practice: int = 0  # The episodes that made its first table, before it was `taught`.
    taught: tuple[str, ...] = ()  # Demonstrations, such as "right right down down".

    def world(self, place: int) -> Hunt:
        return ForgetfulHunt(self.map) if self.stage[place].square_only else TreasureHunt(self.map)

    def first_stage_of_pup(self, place: int) -> int:
        """The stage at which the pup of another stage was new."""
        return max(at for at in range(place + 1) if not at or self.stage[at].new_pup)

    def pup(self, place: int, seed: int | None) -> Agent:
        """A new pup. One that starts with a table has no history, and does not explore."""
        if not (self.practice or self.taught):
            return Agent(self.world(place), seed=seed)
        teacher = Agent(self.world(place), seed=1)
        if self.practice:
            Training(teacher, self.practice).finish()
        for route in self.taught:
            teacher.demonstrate(route.split())
        table = {state: dict(row) for state, row in teacher.table.items()}
        return Agent.from_table(teacher.world, table, explore=0, seed=seed)


class Hunted(NamedTuple):
    """How a hunt stands, for the checks."""

    agent: Agent
    setup: HuntSetup
    place: int  # Of the stage on show, from 0.
    moves: Sequence[int]  # All of the pup's moves, when each stage was done.
    met: str  # By the latest move on show: one of the hunt's REWARDS, or "nothing".
    has_treasure: bool
    is_shown: bool  # Whether that move is part of a demonstration.
    refused: str  # A move that has just been refused, for not having the highest value.


def read_stage(table: Setup) -> Stage:
    stage = Stage(**read_table(table, Stage._field_defaults, WORDS))
    if not (stage.ask and stage.until and stage.modes):
        raise BadValueError(phrase("Each stage needs an ask, an until, and at least one mode."))
    for name, wanted in stage.until.items():
        vet_wanted(name, wanted)
        if check_named(name).of is not Hunted or name == "stages_left":
            raise BadValueError(phrase("A stage cannot end on the check {name}.", name=quoted(name)))
    return stage


def hunt_setup(starter: Setup) -> HuntSetup:
    """Read a task's starter, and refuse anything in it that could not be used."""
    setup = HuntSetup(**read_table(starter, HuntSetup._field_defaults, WORDS))
    stages = starter.get("stage", [])
    if not stages or not all(isinstance(stage, Mapping) for stage in stages):
        raise BadValueError(phrase("Start each stage with the heading [[starter.stage]]."))
    setup = setup._replace(stage=tuple(map(read_stage, stages)), taught=tuple(map(str, setup.taught)))
    check_word("map", setup.map, list(MAPS))
    check_whole("practice", setup.practice, 0, 1000)
    check_whole("seed", setup.seed)
    for place, stage in enumerate(setup.stage):
        if stage.square_only != setup.stage[setup.first_stage_of_pup(place)].square_only:
            raise BadValueError(phrase("A stage that changes square_only needs new_pup = true."))
    return setup
