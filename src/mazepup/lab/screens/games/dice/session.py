"""A pupil's work on the dice maze: a robot on each sheet, a cure, and how the class did with the cures so far."""

from typing import TYPE_CHECKING, Any, ClassVar

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_number, check_whole, check_word
from mazepup.course.activities.games import ROBOTS, ClassRun, Cure, DiceSetup
from mazepup.lab.session import Session
from mazepup.training.games.dice import DiceRobot
from mazepup.worlds.games.dice_sheets import SHEETS

if TYPE_CHECKING:
    from mazepup.lab.app import App

CHOICES = {"explore": tuple(range(7)), "start_value": (0, 8, 16, 32, 64, 128), "rounds": (10, 20, 40, 100)}
MOST_STEPS = 10_000  # On one sheet.


def cure_with(cure: Cure, name: str, value: object) -> Cure:
    """Change one part of a cure to one of its choices."""
    offered = CHOICES[check_word(phrase("setting"), name, list(CHOICES))]
    return cure._replace(**{name: int(check_word(phrase("choice"), str(value), [str(each) for each in offered]))})


def read_cure(values: Any) -> Cure:
    cure = Cure()
    for name, value in zip(Cure._fields, values, strict=True):
        cure = cure_with(cure, name, value)
    return cure


class Sheet:
    """One robot, played a step at a time. It keeps the cure that it was begun with."""

    def __init__(self, name: str, cure: Cure, seed: int | None) -> None:
        self.name, self.cure = name, cure
        self.robot = DiceRobot(name, explore=cure.explore, start_value=cure.start_value, seed=seed)
        self.has_walked = False  # The last step was a walk, not a roll.

    @property
    def is_finished(self) -> bool:
        return len(self.robot.points) >= self.cure.rounds if self.cure.explore else self.robot.finished

    def step(self) -> bool:
        """Roll or walk, and say whether that ended a round."""
        self.has_walked = not self.robot.must_roll
        return self.robot.step()

    def follows(self, cure: Cure) -> bool:
        """Whether its rules are those of a cure. The number of rounds counts only for a robot that explores."""
        return self.cure == cure if cure.explore else self.cure[:2] == cure[:2]


class DiceSession(Session):
    """Its parts are each sheet, by its name, and "runs"."""

    record_key = "DiceTable"
    card = "games/dice"
    title = deferred("Dice maze")
    fields: ClassVar = {"mode": str, "cure": dict, "sheets": dict, "tries": list}
    most_letters = 20_000  # A run of the class takes about 30, and each of the 168 cures has one at most.

    def __init__(self, app: "App", place: str = "", setup: DiceSetup | None = None) -> None:
        self.setup = setup or DiceSetup()
        super().__init__(app, place)

    def clear(self) -> None:
        self.mode, self.cure = self.setup.modes[0], Cure()
        self.sheets = {name: self.new_sheet(name) for name in SHEETS}
        self.runs: list[ClassRun] = []  # The latest first.

    def new_sheet(self, name: str) -> Sheet:
        """Only the advanced sheet takes a cure."""
        return Sheet(name, self.cure if name == "advanced" else Cure(), next(self.seeds))

    @property
    def sheet(self) -> Sheet:
        return self.sheets["advanced" if self.mode == "class" else self.mode]

    @property
    def run(self) -> ClassRun | None:
        """How the class last did with the cure that is chosen now."""
        return next((run for run in self.runs if run.cure == self.cure), None)

    def choose_cure(self, name: str, value: str) -> None:
        """A sheet that has been begun keeps its rules."""
        self.cure = cure_with(self.cure, name, value)
        if not self.sheets["advanced"].robot.steps:
            self.sheets["advanced"] = self.new_sheet("advanced")

    def part(self, name: str) -> Any:
        if name == "runs":
            return [[*run.cure, *run.robots, run.points] for run in self.runs]
        if name:
            cure, robot = self.sheets[name].cure, self.sheets[name].robot
            return [cure.explore, cure.start_value, robot.seed, robot.steps, cure.rounds]
        return self.keep()

    def put_back(self, name: str, data: Any) -> None:
        """What comes back is put on show."""
        if not name:
            super().put_back(name, data)
        elif name == "runs":
            self.mode, self.runs = "class", [read_run(run) for run in data]
        else:
            explore, start_value, seed, steps, rounds = [*data, self.cure.rounds][:5]
            sheet = Sheet(name, read_cure([explore, start_value, rounds]), seed)
            for _ in range(check_whole("steps", steps, 0, MOST_STEPS)):
                sheet.step()
            self.mode, self.sheets[name] = name, sheet

    def keep(self) -> dict[str, Any]:
        sheets = {name: self.part(name) for name in SHEETS}
        return {"mode": self.mode, "cure": self.cure._asdict(), "sheets": sheets, "tries": self.part("runs")}

    def restore(self, data: Any) -> None:
        self.cure = read_cure([data["cure"][name] for name in Cure._fields])
        for name in SHEETS:
            self.put_back(name, data["sheets"][name])
        self.put_back("runs", data["tries"])
        self.mode = data["mode"] if data["mode"] in self.setup.modes else self.setup.modes[0]


def read_run(data: Any) -> ClassRun:
    robots = tuple(check_whole("robots", robots, 0, ROBOTS) for robots in data[3:7])
    return ClassRun(read_cure(data[:3]), robots, check_number("points", data[7]))
