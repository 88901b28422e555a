"""The dice maze: one robot, roll by roll, and a whole class of them with a cure to try."""

from itertools import count
from typing import TYPE_CHECKING

from mazepup.basics.errors import BadValueError
from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.settings import check_whole, check_word
from mazepup.course.activities.games import ROBOTS, ClassRun, Cure, DiceWork
from mazepup.course.activities.tables import read_table
from mazepup.course.format.shapes import Setup
from mazepup.lab.activity import Activity, Status, Tab, main_button
from mazepup.lab.player import Job, Player
from mazepup.lab.screen import Event, handler
from mazepup.lab.screens.games.dice import panels
from mazepup.lab.screens.games.dice.session import DiceSession, Sheet
from mazepup.pictures.dice_sheet import die
from mazepup.training.games.dice import DiceClass, DiceRobot

if TYPE_CHECKING:
    from mazepup.course.checks import Played
    from mazepup.lab.app import App

TABS = {
    "basic": Tab(deferred("Basic"), "mazes"),
    "advanced": Tab(deferred("Advanced"), "mazes"),
    "class": Tab(deferred("Class"), "robot"),
}
STEPS_A_SECOND, ROBOTS_A_SECOND = 3, 60
MOST_ROUNDS = 100  # For a replayed answer.


class DiceActivity(Activity):
    """It has a tab for each of the session's modes. Its player goes through a "round", or through a "class"."""

    session: DiceSession
    look = "games games-dice"

    def __init__(self, app: "App", session: DiceSession, name: str) -> None:
        self.tabs = {mode: TABS[mode] for mode in session.setup.modes}
        super().__init__(app, session, name)
        self.player = Player(app)
        self.crowd: DiceClass | None = None  # The class that is playing, or that played last with this cure.

    @handler
    def show(self, event: Event) -> None:
        """A tab holds a sheet, so a second press leaves it open."""
        self.session.mode = check_word(phrase("sheet"), event.value, list(self.tabs))
        self.undone()

    def undone(self) -> None:
        self.player.stop()
        self.crowd = None

    @handler
    def choose(self, event: Event) -> None:
        self.session.choose_cure(event.name, event.value)
        self.undone()

    # One robot.

    @property
    def can_step(self) -> bool:
        return self.session.mode != "class" and not self.session.sheet.is_finished

    @handler
    def step(self) -> None:
        if self.can_step:
            self.player.stop()
            self.session.sheet.step()

    @handler
    def play_round(self) -> None:
        """A second press hurries the round along."""
        if self.player.mode == "round":
            self.player.hurry()
        elif self.can_step:
            self.player.start("round", self.round(self.session.sheet), STEPS_A_SECOND)

    def round(self, sheet: Sheet) -> Job:
        while not sheet.step():
            yield 1

    @handler
    def finish(self) -> None:
        if self.can_step and self.session.setup.shortcut:
            self.player.stop()
            sheet = self.session.sheet
            with self.session.change(deferred("Undo Finish the sheet"), sheet.name):
                while not sheet.is_finished:
                    sheet.step()

    @property
    def can_renew(self) -> bool:
        session = self.session
        is_outdated = session.mode == "advanced" and not session.sheet.follows(session.cure)
        return session.mode != "class" and (session.sheet.robot.steps > 0 or is_outdated)

    @handler
    def new_sheet(self) -> None:
        if self.can_renew:
            self.player.stop()
            name = self.session.sheet.name
            with self.session.change(deferred("Undo New sheet"), name):
                self.session.sheets[name] = self.session.new_sheet(name)

    # A whole class.

    @handler
    def run_class(self) -> None:
        if self.session.mode == "class" and not self.player.mode:
            cure, seed = self.session.cure, next(self.session.seeds)
            self.crowd = DiceClass(1, explore=cure.explore, start_value=cure.start_value, rounds=cure.rounds, seed=seed)
            self.player.start("class", self.whole_class(self.crowd, cure), ROBOTS_A_SECOND, for_show=True)

    def whole_class(self, crowd: DiceClass, cure: Cure) -> Job:
        """Its result takes the place of any earlier one for the same cure."""
        while len(crowd.robots) < ROBOTS:
            yield 1
            crowd.add()
        run = ClassRun(cure, tuple(crowd.tally().values()), round(crowd.points, 1))
        with self.session.change(deferred("Undo Run the class"), "runs"):
            self.session.runs = [run, *(other for other in self.session.runs if other.cure != cure)]

    @handler
    def clear_runs(self) -> None:
        self.undone()
        with self.session.change(deferred("Undo Clear"), "runs"):
            self.session.runs = []

    def leave(self) -> None:
        self.undone()

    # The frame.

    def view(self, heading: Child = None, **attributes: str) -> Markup:
        self.tab = self.session.mode
        return super().view(heading, **attributes)

    def world(self) -> Child:
        session = self.session
        if session.mode != "class":
            picture = session.sheet.robot.picture(waiting=session.sheet.has_walked)
        elif self.crowd:
            picture = self.crowd.robots[-1].picture()
        else:
            picture = DiceRobot("advanced", start_value=session.cure.start_value, seed=1).picture()
        return tag("div", picture.html(), class_="games-sheet")

    def buttons(self) -> Child:
        session, off = self.session, not self.can_step
        if session.mode == "class":
            run = main_button(phrase("Run the class"), "train", self.at("run_class"), class_="primary")
            return join(run, main_button(phrase("Clear"), "forget", self.at("clear_runs"), off=not session.runs))
        label = phrase("Roll") if session.sheet.robot.must_roll or off else phrase("Walk")
        return join(
            main_button(label, "step", self.at("step"), off=off, class_="sunny", id="dice-step"),
            main_button(phrase("Round"), "train", self.at("play_round"), off=off, class_="primary"),
            main_button(phrase("New sheet"), "forget", self.at("new_sheet"), off=not self.can_renew),
        )

    def status(self) -> Status:
        if self.session.mode == "class":
            return self.class_status()
        sheet = self.session.sheet
        robot = sheet.robot
        if sheet.is_finished:
            return Status(phrase("The sheet is finished."), robot.sentence())
        rolled = robot.dice[-1] if robot.steps and not sheet.has_walked else 0
        face = tag("svg", die(rolled), viewBox="0 0 100 100", aria_hidden="true", id=f"die-{len(robot.dice)}")
        if not robot.steps:
            return Status(phrase("Find a battery!"), robot.next_words(), offer=face)
        last = phrase("You rolled {face}.", face=rolled) if rolled else robot.walk_words()
        return Status(last, robot.next_words(), offer=face)

    def class_status(self) -> Status:
        if self.player.mode:
            return Status(phrase("The robots are playing\u2026"), phrase("Each has a sheet and a die of its own."))
        if run := self.session.run:
            news = plural(
                "{n} of {robots} robots learnt the way to 64.",
                "{n} of {robots} robots learnt the way to 64.",
                run.at_best,
                robots=ROBOTS,
            )
            return Status(news, phrase("The sheet shows the last robot's numbers.") if self.crowd else "")
        news = phrase("{robots} robots will play this sheet.", robots=ROBOTS)
        return Status(news, phrase("Which battery will each one learn the way to?"))

    def panel(self) -> Child:
        return panels.whole_class(self) if self.session.mode == "class" else panels.one_robot(self)

    # In a task.

    def answer(self) -> "Played | None":
        from mazepup.course.checks import Played  # Only a task needs the checks, which are slow to load.

        session, sheet = self.session, self.session.sheet
        if self.player.mode == "class":
            return None
        return Played(DiceWork(sheet.robot, sheet.is_finished, session.cure, session.run))

    def replay(self, answer: Setup, seed: int) -> None:
        asked = read_table(answer, {"mode": self.session.setup.modes[0], **Cure()._asdict(), "play": 0, "run": False})
        self.session.seeds = count(1000 * seed)
        self.session.clear()
        self.show(Event(asked["mode"]))
        mode = self.session.mode
        unusable = {"basic": [*Cure._fields, "run"], "advanced": ["run"], "class": ["play"]}[mode]
        for key in sorted(answer.keys() & unusable):
            raise BadValueError(phrase('An answer cannot have {key} in the mode "{mode}".', key=key, mode=mode))
        for name in Cure._fields:
            if name in answer:
                self.choose(Event(str(answer[name]), name))
        for _ in range(check_whole("play", asked["play"], 0, MOST_ROUNDS)):
            self.play_round()
            while self.player.mode:
                self.player.step()
        if asked["run"]:
            self.run_class()
