"""The treasure hunt: three maps, and a pup that a pupil may help."""

from functools import partial
from typing import TYPE_CHECKING

from mazepup.basics.markup import Markup, join, tag
from mazepup.lab.robots.camera import camera_board
from mazepup.lab.robots.panel import RobotPanel
from mazepup.lab.screen import Event, Screen
from mazepup.lab.screens.hunt import view as hunt_view
from mazepup.lab.screens.hunt.session import HuntBench
from mazepup.lab.widgets.controls import button
from mazepup.worlds.treasure.hunt import MAPS

if TYPE_CHECKING:
    from mazepup.lab.app import App

SET_UP = tag("a", "set the robot up", href="#robot")
THE_END = "The pup is home, with the gold. Could a new pup learn this with less help?"


class HuntScreen(Screen):
    """`#hunt`, or `#hunt/cave` for one map."""

    title = "Treasure hunt"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.hunt = app.shared(HuntBench)
        self.robot = self.hunt.walker = RobotPanel(app, "robot", when_stopped=self.hunt.halt)

    def enter(self, argument: str) -> None:
        if self.robot.connected and not self.hunt.panel:  # A robot is too slow to learn with no help.
            self.hunt.open_panel(Event("help"))
        if argument and argument.lower() != self.hunt.level:
            self.hunt.open_level(Event(argument.lower()))
        if argument:
            self.app.go("hunt", replace=True)  # Or a reload would leave the map that was chosen since.

    def link_argument(self) -> str:
        return self.hunt.level

    def busy(self) -> bool:
        return self.hunt.needs_counting or (self.hunt.busy() and not self.robot.paused)

    def tick(self, seconds: float) -> None:
        self.hunt.tick(seconds)

    def view(self) -> Markup:
        hunt, levels = self.hunt, list(MAPS)
        place = levels.index(hunt.level)
        maps = [
            button(f"{at} {level.capitalize()}", "hunt.open_level", data_value=level, pressed=level == hunt.level)
            for at, level in enumerate(levels, 1)
        ]
        story, onward = hunt.world.story, None
        if hunt.knows and levels[place + 1 :]:
            following = levels[place + 1]
            onward = button(f"To the {following}", "hunt.open_level", data_value=following, data_focus="hunt-squares")
        elif hunt.knows:
            story = THE_END
        above = join(tag("h1", self.title, class_="visually-hidden"), tag("p", story))
        rail = tag("div", maps, role="group", aria_label="Map", class_="hunt-maps")
        mat = tag("a", "print the mat", href=f"#teachers/mat-{hunt.level}")
        about = tag("p", "A robot can walk this map on the floor. First ", mat, ", and ", SET_UP, ".")
        return hunt_view.view(
            hunt,
            above,
            rail=rail,
            onward=onward,
            extra=join(None if self.robot.connected else about, self.robot.view()),
            pause=self.robot.bar(),
            draw=partial(camera_board, real_robot=self.robot.is_real),
        )
