"""#robot: setting a robot up, before a lesson."""

from typing import TYPE_CHECKING

from mazepup.basics.markup import Markup, tag
from mazepup.lab.robots.panel import RobotPanel
from mazepup.lab.screen import Screen

if TYPE_CHECKING:
    from mazepup.lab.app import App

STEPS = (
    "Put Pybricks on a SPIKE Prime hub, at code.pybricks.com. The same page can put LEGO's own firmware back.",
    "Plug the left motor into port C and the right one into port D. Turn the hub on.",
    "Connect, and choose your hub by its name. This replaces the program in the hub's chosen slot.",
    "Press Check, and then Calibrate.",
)


class RobotScreen(Screen):
    title = "Set up a robot"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.robot = RobotPanel(app, "robot")

    def busy(self) -> bool:
        return self.robot.busy()

    def tick(self, seconds: float) -> None:
        self.robot.tick(seconds)

    def view(self) -> Markup:
        hunt, network = tag("a", "the treasure hunt", href="#hunt"), tag("a", "Blocked or moving", href="#network")
        return tag(
            "div",
            tag("h1", self.title),
            tag("ol", [tag("li", step) for step in STEPS]),
            self.robot.view(),
            self.robot.bar(),
            tag("p", "It stays connected when you go on to ", hunt, " or ", network, "."),
            class_="robot-setup stack",
        )
