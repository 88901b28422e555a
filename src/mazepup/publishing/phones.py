"""What the phones round a robot see, and the one thing that they may do: answer its question."""

import threading
from typing import NamedTuple

from mazepup.basics.markup import Markup, tag
from mazepup.basics.messages import phrase
from mazepup.basics.scene import Cell
from mazepup.basics.words import listing
from mazepup.basics.world import Action
from mazepup.lab.coaching.view import arrow_pad
from mazepup.lab.robots.camera import camera_board
from mazepup.lab.shell.parts import split
from mazepup.lab.widgets.controls import KEYS, move_towards
from mazepup.robots.jobs.floor_run import FloorRun
from mazepup.robots.jobs.moves import square_of
from mazepup.training.coaching.picture import help_picture


class Question(NamedTuple):
    """The robot is waiting on this square for one of these actions."""

    number: int
    square: Cell
    offered: dict[str, Action]  # By name.


class View(NamedTuple):
    """One moment. It never changes, so any thread can read it."""

    turn: int
    question: int  # Its number, or 0.
    parts: dict[str, str]


class Audience:
    """Follows an outing on the robot's thread, and answers phones on the server's."""

    def __init__(self, outing: FloorRun) -> None:
        self.outing = outing
        self.view = View(0, 0, {})
        self._waiting: Question | None = None
        self._asked, self._asked_at = 0, -1
        self._lock = threading.Lock()
        self.follow(outing)
        outing.watchers.append(self.follow)

    def follow(self, outing: FloorRun) -> None:
        """Draw the outing as it is now."""
        asking = outing.is_asking and not outing.pause
        with self._lock:
            if not asking:
                self._waiting, self._asked_at = None, -1
            elif self._asked_at != outing.steps:
                self._asked, self._asked_at = self._asked + 1, outing.steps
                offered = {str(action): action for action in outing.offered()}
                self._waiting = Question(self._asked, square_of(outing.agent.world, outing.state), offered)
        self.view = View(self.view.turn + 1, self._asked * asking, split(draw(outing, asking)))

    def advise(self, question: int, choice: str | Cell) -> str:
        """Pass on the first answer to a question: an action, or a square to head for. Gives words for the phone."""
        with self._lock:
            waiting = self._waiting
            if not question:
                return phrase("The robot is not asking now. Wait for its question mark.")
            if waiting is None or waiting.number != question:
                return phrase("That question has been answered already.")
            if choice == waiting.square:
                return phrase("It is on that square. Tap the one that it should go to.")
            name = choice if isinstance(choice, str) else move_towards(waiting.square, choice)
            if name not in waiting.offered:
                return phrase("It can go {actions} from here.", actions=listing(waiting.offered, "or"))
            self._waiting = None
        self.outing.post("advise", waiting.offered[name])
        return phrase("You advised {action}.", action=name)


def draw(outing: FloorRun, asking: bool) -> Markup:
    """The picture that the lab would show, with the robot's news."""
    step = outing.last_step if outing.last_step and outing.last_step.next_state == outing.state else None
    latest, reward = ([(step.state, step.action)], step.reward) if step else ([], None)
    picture = help_picture(outing.agent, outing.state, asking=asking, latest=latest, reward=reward)
    assert picture is not None  # An outing is always on a grid.
    headline = (
        phrase("Which way? Tap a square, or an arrow.")
        if asking
        else outing.pause or phrase("The robot is on its way.")
    )
    words = tag("strong", phrase("The robot has finished.") if outing.over else headline), " ", tag("span", outing.news)
    return tag(
        "div",
        camera_board("floor", picture, look="strolling", real_robot=not outing.robot.is_simulated, data_grid="advise"),
        tag("div", tag("p", words, role="status"), class_="run-status" + " run-trouble" * asking),
        arrow_pad(outing.offered() if asking else (), "advise", asking),
        class_="phone-view",
        data_page_key="advise" if asking else None,
        data_keys=" ".join(key for key in KEYS if key.startswith("Arrow")),
    )
