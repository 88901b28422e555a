"""The games, as the activities of the course's tasks. Each has work of its own, apart from the Games screen's."""

from typing import TYPE_CHECKING

from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_word
from mazepup.course.activities.games import dice_setup, matchbox_setup
from mazepup.course.activities.tables import read_table
from mazepup.course.format.shapes import Task
from mazepup.lab.activity import Activity
from mazepup.lab.screens.games.dice.activity import DiceActivity
from mazepup.lab.screens.games.dice.session import DiceSession
from mazepup.lab.screens.games.matchbox.activity import MachineActivity
from mazepup.lab.screens.games.matchbox.session import MatchboxSession
from mazepup.lab.screens.quiz.alone import QuizActivity, QuizSession

if TYPE_CHECKING:
    from mazepup.lab.app import App

# A game has a name for each built-in task, since a file with no starter takes that of the task with its activity.
GAME_OF = {game: game for game in ("coins", "hexapawn", "menace", "dice", "quiz")}
GAME_OF |= {"coins-by-hand": "coins", "menace-teachers": "menace", "dice-cure": "dice"}


def make(app: "App", name: str, kind: str, task: Task) -> Activity:
    """The activity that a task names after "games/"."""
    game, place = GAME_OF[check_word(phrase("activity"), kind, list(GAME_OF))], f"task/{task.id}"
    if game == "quiz":
        read_table(task.starter, {})
        return QuizActivity(app, QuizSession(app, place), name)
    if game == "dice":
        return DiceActivity(app, DiceSession(app, place, dice_setup(task.starter)), name)
    return MachineActivity(app, MatchboxSession(app, place, matchbox_setup(game, task.starter)), name)
