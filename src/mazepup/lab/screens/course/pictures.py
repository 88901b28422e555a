"""A small picture for each task's card: its world, or its activity's. They are drawn while the map is on show."""

from collections.abc import Generator, Iterable
from typing import TYPE_CHECKING

from mazepup.basics.markup import Markup
from mazepup.course.format.shapes import Task
from mazepup.course.setups import Rig
from mazepup.lab.player import Working
from mazepup.lab.shell.parts import part
from mazepup.pictures.page.picture import Picture
from mazepup.worlds.catalogue import make_world

if TYPE_CHECKING:
    from mazepup.lab.app import App

CARDS = {  # The gallery's card that shows an activity, by how the activity's name starts. The first to fit is used.
    "course/be-the-agent": "experiment/be-the-agent",
    "hunt/rules": "experiment/be-the-agent",  # Its map is a secret.
    "games/coins": "games/coins",
    "games/hexapawn": "games/hexapawn",
    "games/menace": "games/menace",
    "games/dice": "games/dice",
    "network/rays": "network/rays",
    "network/": "network",
}
_drawn: dict[str, Markup] = {}


def picture_of(task: Task) -> Picture:
    if task.world and not task.activity:
        picture: Picture = Rig(task, {}).world.picture()
        return picture
    if task.activity == "course/q-learner":
        from mazepup.course.q_learning import MAZE
        from mazepup.worlds.maze import Maze

        return Maze("\n".join(MAZE)).picture()
    from mazepup.lab.screens.worlds import gallery

    route = next((route for start, route in CARDS.items() if task.activity.startswith(start)), "quiz")
    if route == "quiz" and task.activity.startswith("hunt/"):
        hunt = make_world("treasure-hunt")
        hunt.level = task.starter.get("level", hunt.level)
        picture = hunt.picture()
    else:
        picture = next(
            card for card in gallery.ROBOTS + gallery.GAMES + gallery.EXPERIMENTS if card.route == route
        ).picture()
    return picture


class Pictures:
    """The map opens at once, with empty frames. `ask_for` fills them, in the order given."""

    def __init__(self, app: "App") -> None:
        self.working = Working[None](app)

    def ask_for(self, tasks: Iterable[Task]) -> None:
        wanted = list(tasks)

        def drawing() -> Generator[int, None, None]:
            for task in wanted:
                if task.id not in _drawn:
                    _drawn[task.id] = picture_of(task).html()
                    yield 0

        if any(task.id not in _drawn for task in wanted):
            self.working.result([task.id for task in wanted], drawing)

    def of(self, task: Task, place: str = "card") -> Markup:
        return part(
            f"{place}-{task.id}", _drawn.get(task.id), element="span", class_="course-picture", aria_hidden="true"
        )
