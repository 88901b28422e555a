"""The network screen's two activities, for the course's tasks."""

from typing import TYPE_CHECKING

from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_word
from mazepup.course.activities.network.starter import driving_setup
from mazepup.course.activities.tables import read_table
from mazepup.course.format.shapes import Task
from mazepup.lab.screens.network.contest import Contest
from mazepup.lab.screens.network.driving import Driving

if TYPE_CHECKING:
    from mazepup.lab.app import App

KINDS = ("drive", "wire", "no-learning", "no-exploring", "learn", "sums", "edit", "rays")


def make(app: "App", name: str, kind: str, task: Task) -> Driving | Contest:
    """The activity that a task names after "network/". All but "rays" are one activity, set up by the starter."""
    place = f"task/{task.id}"
    if check_word(phrase("activity"), kind, KINDS) != "rays":
        return Driving(app, name, place, driving_setup(task.starter))
    read_table(task.starter, {})
    return Contest(app, name, place)
