"""The games, as the activities of the course's tasks. Each has work of its own, apart from the Games screen's."""

from typing import TYPE_CHECKING, Any

from mazepup.basics.markup import Markup, tag
from mazepup.basics.settings import check_word
from mazepup.course.activities import games as missions
from mazepup.course.activities.games import MISSIONS, Mission
from mazepup.course.format.shapes import Task
from mazepup.lab.screen import handler
from mazepup.lab.screens.games.dice import DiceTable
from mazepup.lab.screens.games.table import OPPONENTS, Table
from mazepup.lab.screens.quiz.screen import OwnQuiz
from mazepup.worlds.games.coins import Coins

if TYPE_CHECKING:
    from mazepup.lab.app import App


def with_job(ask: str, reply: str, view: Markup) -> Markup:
    """Put the job, and how it is going, above an activity."""
    job = tag(
        "p",
        tag("strong", ask),
        " ",
        tag("span", reply, role="status", class_="games-gain" if reply == "Done!" else None),
        class_="games-job",
    )
    return tag("div", job, view, class_="games games-task")


class MachineMission(Table):
    """A table with a job to do."""

    def __init__(self, app: "App", name: str, mission: Mission) -> None:
        self.kind, self.mission = mission.game, mission
        super().__init__(app, name)
        self.tools, self.pause = mission.tools, 1.0
        if mission.opponents:
            self.opponents = {opponent: OPPONENTS[opponent] for opponent in mission.opponents}
            self.opponent, self.panel = mission.opponents[0], "train"
        if mission.game == "coins":
            self.set_up(self.like(Coins(mission.coins), "apart"))

    @handler
    def train(self) -> None:
        """Each teacher gets a new machine, so that they can be compared."""
        if not self.practice:
            self.reset()
        super().train()

    @property
    def done(self) -> bool:
        return not self.practice and not self.mission.check(self.machine)

    def view(self) -> Markup:
        reply = "" if self.practice else self.mission.check(self.machine) or "Done!"
        return with_job(self.mission.ask, reply, super().view())


class DiceMission(DiceTable):
    """The basic sheet to finish, or a class of robots to cure."""

    def __init__(self, app: "App", name: str, mode: str) -> None:
        super().__init__(app, name)
        self.mode, self.modes = mode, (mode,)

    @property
    def reply(self) -> str:
        tried = self.tries[0]
        return missions.cured({64: int(tried[5])}, int(tried[0]))

    @property
    def done(self) -> bool:
        return self.over if self.mode == "basic" else bool(self.tries) and not self.reply

    def view(self) -> Markup:
        ask = missions.DICE_BASIC if self.mode == "basic" else missions.DICE_CURE
        return with_job(ask, "Done!" if self.done else self.reply if self.tries else "", super().view())


def make(app: "App", name: str, activity: str, task: Task) -> Any:
    """The activity that a task names after "games/"."""
    check_word("activity", activity, [*MISSIONS, "dice", "dice-cure", "quiz"])
    if activity in MISSIONS:
        return MachineMission(app, name, MISSIONS[activity])
    return OwnQuiz(name) if activity == "quiz" else DiceMission(app, name, "basic" if activity == "dice" else "class")
