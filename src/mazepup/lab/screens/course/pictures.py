"""A small picture for each task's card: its world, or its activity's. They are drawn while the map is on show."""

from collections.abc import Generator, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import MazepupError
from mazepup.basics.markup import Markup
from mazepup.course.format.shapes import Course, Task
from mazepup.course.setups import Rig
from mazepup.lab.player import Working
from mazepup.lab.shell.parts import part
from mazepup.pictures.page.picture import Picture
from mazepup.worlds.catalogue import make_world
from mazepup.worlds.maze import Maze

if TYPE_CHECKING:
    from mazepup.lab.app import App
    from mazepup.pictures.charts.network import NetworkPicture

BLIND = ("course/be-the-agent", "hunt/rules")  # Activities whose map is a secret, on every card that would show it.
MIST, QUESTIONS = "experiment/be-the-agent", "quiz"
CARDS = {  # The gallery's card that shows an activity, by how the activity's name starts. The first to fit is used.
    "games/coins": "games/coins",
    "games/hexapawn": "games/hexapawn",
    "games/menace": "games/menace",
    "games/dice": "games/dice",
    "network/rays": "network/rays",
}
DRIVES = {  # verbatim
    "drive": [("forward", 3), ("forward left", 5), ("forward", 3), ("forward left", 4), ("forward", 5)],
    "no-learning": [],
    "no-exploring": [("back left", 4), ("forward", 4)],
}
WIRES = {"wire": {1: 1.0, 7: 1.0}, "edit": {0: 0.2, 2: -1.0, 4: 0.2, 5: 0.2, 8: 0.2}}  # Weights, by their place.
_drawn: dict[str, Markup] = {}


def from_gallery(route: str) -> Picture:
    from mazepup.lab.screens.worlds.gallery import EXPERIMENTS, GAMES, ROBOTS

    return next(card for card in ROBOTS + GAMES + EXPERIMENTS if card.route == route).picture()


def network_picture(kind: str) -> Picture:
    """An ornament for one of the tasks on Blocked or moving. None gives away what will happen."""
    from mazepup.course.activities.network.rover import NetworkRover
    from mazepup.lab.screens.worlds.gallery import curves

    if kind == "learn":
        return curves(1.12)
    rover = NetworkRover(seed=1)
    if kind in DRIVES:
        for action, steps in DRIVES[kind]:
            for _ in range(steps):
                rover.step(action)
        return rover.drive.picture()
    picture: NetworkPicture = rover.weights.at(rover.drive.state)
    if kind in WIRES:
        picture.weights = {pair: WIRES[kind].get(at, 0.0) for at, pair in enumerate(picture.weights)}
    return picture


def map_of(task: Task) -> object:
    return task.world or task.starter.get("map")


def picture_of(task: Task, course: Course) -> Picture:
    secrets = [map_of(other) for other in course.tasks.values() if other.activity in BLIND and map_of(other)]
    if task.activity in BLIND or map_of(task) in secrets:
        return from_gallery(MIST)
    if task.activity.startswith("network/") and task.activity not in CARDS:
        return network_picture(task.activity.removeprefix("network/"))
    if task.activity == "course/q-learner":
        from mazepup.course.q_learning import MAZE

        world: Any = Maze("\n".join(MAZE))
    elif task.activity.startswith("hunt/"):
        world = make_world("treasure-hunt")
        with suppress(MazepupError):  # The task says what is wrong with its map, when it is opened.
            world.level = map_of(task) or world.level
    elif task.world and not task.activity:
        world = Rig(task, {}).world
    else:
        return from_gallery(next((card for start, card in CARDS.items() if task.activity.startswith(start)), QUESTIONS))
    picture: Picture = world.picture()
    return picture


class Pictures:
    """The map opens at once, with empty frames. `ask_for` fills them, in the order given."""

    def __init__(self, app: "App", course: Course) -> None:
        self.course, self.working = course, Working[None](app)

    def ask_for(self, tasks: Iterable[Task]) -> None:
        wanted = list(tasks)

        def drawing() -> Generator[int, None, None]:
            for task in wanted:
                if task.id not in _drawn:
                    _drawn[task.id] = picture_of(task, self.course).html()
                    yield 0

        if any(task.id not in _drawn for task in wanted):
            self.working.result([task.id for task in wanted], drawing)

    def of(self, task: Task, place: str = "card") -> Markup:
        return part(
            f"{place}-{task.id}", _drawn.get(task.id), element="span", class_="course-picture", aria_hidden="true"
        )
