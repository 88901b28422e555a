"""The robot of the dice maze, roll by roll. It is Q-learning with a learning rate of 1 and a gamma of one half."""

from random import Random
from typing import TYPE_CHECKING, NamedTuple, Self

from mazepup.basics.errors import BadValueError
from mazepup.basics.luck import seed_or_new
from mazepup.basics.messages import phrase, plural
from mazepup.basics.settings import check_whole, check_word
from mazepup.basics.words import listing, number, sentences
from mazepup.learning.rules import q_update
from mazepup.pictures.page.showable import Showable
from mazepup.worlds.games.dice_sheets import SHEETS, START, Arrow

if TYPE_CHECKING:
    from mazepup.pictures.dice_sheet import DicePicture
    from mazepup.pictures.page.picture import Picture

LEARNING_RATE, GAMMA = 1, 0.5
MOST_ROUNDS = 10_000


def sheet_rules(explore: int = 0, start_value: int = 0, rounds: int = 0) -> list[str]:
    """The rules of a sheet, for a person to follow. A robot that explores plays for so many `rounds`."""
    start = phrase(
        "Start each round at A. Follow the arrow with the highest number. They all start at {start}.", start=start_value
    )
    exploring = phrase(
        "At each junction, roll first. On {rolls}, explore: treat all the arrows there as tied.",
        rolls=listing(range(1, explore + 1), "or"),
    )
    tie = phrase(
        "On a tie, roll. Count the tied arrows: up, right, down, left. Two get 1-3 and 4-6. Three get 1-2, 3-4 and 5-6."
    )
    write = phrase(
        "Now change the number on the arrow you just used. At a battery, write its value. At a dead end, "
        "write \u22122. At a junction, write half of the highest number there."
    )
    if explore:
        stop = plural("Stop after {n} round.", "Stop after {n} rounds.", rounds)
    elif start_value:
        stop = phrase("Stop when a round changes no number, and the highest numbers lead to a battery with no tie.")
    else:
        stop = phrase("Stop when a round ends with a number above 0 at A.")
    end = sentences(phrase("A battery or a dead end ends the round."), stop)
    return [start, *[exploring] * bool(explore), tie, write, end]


def faces(place: int, among: int) -> str:
    """The faces of the die that pick one of some arrows.

    >>> faces(0, among=2), faces(2, among=3)
    ('1-3', '5-6')
    """
    return f"{place * 6 // among + 1}-{(place + 1) * 6 // among}"


class Walk(NamedTuple):
    """One arrow followed, and what was written on it."""

    junction: str
    arrow: Arrow
    old: float
    new: float


class DiceRobot(Showable):
    """One pupil's sheet. It explores on a roll of 1 to `explore`, and every arrow starts at `start_value`.

    >>> DiceRobot("basic", seed=1).finish().battery
    16
    """

    def __init__(
        self, sheet: str = "basic", *, explore: int = 0, start_value: int = 0, seed: int | None = None
    ) -> None:
        self.sheet = SHEETS[check_word("sheet", sheet, list(SHEETS))]
        if isinstance(explore, float) and 0 < explore < 1:
            raise BadValueError(phrase("Here explore counts faces of the die, from 0 to 6. For 2 times in 6, type 2."))
        self.explore = check_whole("explore", explore, 0, 6)
        self.start_value = check_whole("start_value", start_value, 0, 1000)
        self.seed = seed_or_new(seed)
        self._rng = Random(self.seed)
        self.numbers: dict[str, list[float]] = {
            junction: [self.start_value] * len(arrows) for junction, arrows in self.sheet.arrows.items()
        }
        self.points: list[int] = []  # For each round.
        self.dice: list[int] = []  # Every roll.
        self.walks: list[Walk] = []  # Of this round, or of the one that has just ended.
        self.steps = 0
        self._arrive(START)

    def _arrive(self, junction: str) -> None:
        self.junction, self.exploring = junction, False
        self.choices: list[int] = [] if self.explore else self._best(junction)  # Empty until the roll to explore.

    def _best(self, junction: str) -> list[int]:
        numbers = self.numbers[junction]
        highest = max(numbers)
        return [place for place, value in enumerate(numbers) if value == highest]

    @property
    def must_roll(self) -> bool:
        """Whether the next step is a roll, not a walk."""
        return len(self.choices) != 1

    def step(self, die: int | None = None) -> bool:
        """Roll once or follow one arrow, and say whether that ended a round. Give `die` if you rolled a real one."""
        if len(self.choices) == 1:
            self.steps += 1
            return self._walk(self.choices[0])
        given = die is not None and check_whole(phrase("A roll of the die"), die, 1, 6)
        rolled = 1 + int(self._rng.random() * 6)
        self.dice.append(rolled := given or rolled)
        self.steps += 1
        if self.choices:
            self.choices = [self.choices[(rolled - 1) * len(self.choices) // 6]]
        else:
            self.exploring = rolled <= self.explore
            self.choices = (
                list(range(len(self.numbers[self.junction]))) if self.exploring else self._best(self.junction)
            )
        return False

    def _walk(self, place: int) -> bool:
        arrow, numbers = self.sheet.arrows[self.junction][place], self.numbers[self.junction]
        old, best_next = numbers[place], max(self.numbers[arrow.junction]) if arrow.junction else 0
        numbers[place] = q_update(old, arrow.reward, best_next, LEARNING_RATE, GAMMA)
        if self.junction == START:
            self.walks = []
        self.walks.append(Walk(self.junction, arrow, old, numbers[place]))
        self._arrive(arrow.junction or START)
        if not arrow.junction:
            self.points.append(arrow.reward)
        return not arrow.junction

    def play(self, rounds: int = 1) -> Self:
        """Play on until this many more rounds have ended."""
        for _ in range(check_whole(phrase("The number of rounds"), rounds, 0, MOST_ROUNDS)):
            while not self.step():
                pass
        return self

    @property
    def battery(self) -> int | None:
        """The battery that the highest numbers lead to. None if they meet a tie or a dead end."""
        junction = START
        while len(best := self._best(junction)) == 1:
            arrow = self.sheet.arrows[junction][best[0]]
            if not (junction := arrow.junction):
                return arrow.reward if arrow.reward > 0 else None
        return None

    @property
    def finished(self) -> bool:
        """Whether the sheet's own rule says to stop. A robot that explores plays a set number of rounds instead."""
        if self.explore or self.junction != START or not self.points:
            return False
        if self.start_value:
            return all(walk.old == walk.new for walk in self.walks) and self.battery is not None
        return max(self.numbers[START]) > 0

    def finish(self) -> Self:
        """Play until the sheet is finished."""
        if self.explore:
            raise BadValueError(
                phrase("A robot that explores never finishes by itself. Say how long, like this: play(40)")
            )
        while not self.finished:
            self.play()
        return self

    def next_words(self) -> str:
        """Say what the rules ask for now."""
        ways = [self.sheet.arrows[self.junction][place].way for place in self.choices]
        if not ways:
            rolls = listing(range(1, self.explore + 1), "or")
            return phrase("At {junction}, roll first. On {rolls}, explore.", junction=self.junction, rolls=rolls)
        if len(ways) == 1:
            return phrase("From {junction}, follow the arrow {way}.", junction=self.junction, way=ways[0])
        shares = ", ".join(f"{faces(place, len(ways))} {way}" for place, way in enumerate(ways))
        if self.exploring:
            return phrase("Explore at {junction}. Roll: {shares}.", junction=self.junction, shares=shares)
        return phrase("A tie at {junction}. Roll: {shares}.", junction=self.junction, shares=shares)

    def walk_words(self) -> str:
        """Say what was written after the last walk."""
        _, arrow, _, new = self.walks[-1]
        if arrow.junction:
            return phrase(
                "The highest number at {junction} is {highest}. Write half of it: {half}.",
                junction=arrow.junction,
                highest=number(new / GAMMA),
                half=number(new),
            )
        found = phrase("A battery!") if arrow.reward > 0 else phrase("A dead end.")
        return sentences(found, phrase("Write {reward}. The round is over.", reward=arrow.reward))

    def sentence(self) -> str:
        """Say how far it has got."""
        rounds, rolls = (
            plural("{n} round", "{n} rounds", len(self.points)),
            plural("{n} roll", "{n} rolls", len(self.dice)),
        )
        if self.battery:
            return phrase(
                "After {rounds} and {rolls}, the highest numbers lead to the {battery} battery.",
                rounds=rounds,
                rolls=rolls,
                battery=self.battery,
            )
        return phrase(
            "After {rounds} and {rolls}, the highest numbers do not lead to a battery yet.", rounds=rounds, rolls=rolls
        )

    def picture(self, *, blank: bool = False, waiting: bool = False) -> "DicePicture":
        """Its sheet. A `blank` one has room for a pen. With `waiting`, the robot stays where its last walk ended."""
        from mazepup.pictures.dice_sheet import DicePicture, Signpost

        walks = self.walks if waiting or self.junction != START else []
        last = walks[-1].arrow if walks else None
        posts = [
            Signpost(junction, arrow.way, arrow.squares[1], None if blank else value, arrow is last)
            for junction, arrows in self.sheet.arrows.items()
            for arrow, value in zip(arrows, self.numbers[junction], strict=True)
        ]
        route = [cell for walk in walks for cell in walk.arrow.squares] or [self.sheet.cells[START]]
        return DicePicture(self.sheet.rows, self.sheet.batteries, posts, [] if blank else route, self.sentence())


class DiceClass(Showable):
    """A class of robots, each with a die of its own. With no number of `rounds`, each plays until it has finished.

    >>> DiceClass(30, start_value=64, seed=1).tally()
    {8: 0, 16: 0, 64: 30, None: 0}
    """

    def __init__(
        self,
        robots: int = 30,
        sheet: str = "advanced",
        *,
        explore: int = 0,
        start_value: int = 0,
        rounds: int | None = None,
        seed: int | None = None,
    ) -> None:
        self.seed = seed_or_new(seed)
        self.sheet, self.explore, self.start_value, self.rounds = sheet, explore, start_value, rounds
        self.robots: list[DiceRobot] = []
        for _ in range(check_whole(phrase("The number of robots"), robots, 1, 10_000)):
            self.add()

    def add(self) -> None:
        """Let one more robot play."""
        seed = self.seed % 2**40 * 10_000 + len(self.robots)
        robot = DiceRobot(self.sheet, explore=self.explore, start_value=self.start_value, seed=seed)
        self.robots.append(robot.finish() if self.rounds is None else robot.play(self.rounds))

    def tally(self) -> dict[int | None, int]:
        """How many robots' numbers lead to each battery, and how many lead to none."""
        found = [robot.battery for robot in self.robots]
        return {battery: found.count(battery) for battery in (*self.robots[0].sheet.batteries.values(), None)}

    @property
    def points(self) -> float:
        """The points of an average round."""
        rounds = [points for robot in self.robots for points in robot.points]
        return sum(rounds) / max(1, len(rounds))

    def picture(self) -> "Picture":
        from mazepup.pictures.page.sheet import Sheet

        rows = [
            [str(battery or phrase("none yet")), robots]
            for battery, robots in self.tally().items()
            if battery or robots
        ]
        caption = phrase("An average round earned {points} points.", points=number(self.points, 1))
        return Sheet([phrase("battery"), phrase("robots")], rows, caption)
