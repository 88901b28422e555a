"""#robot: setting a robot up, before a lesson."""

from typing import TYPE_CHECKING

from mazepup.basics.markup import Markup, marked_up, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.lab.activity import heading_of
from mazepup.lab.robots.panel import RobotPanel
from mazepup.lab.screen import Screen

if TYPE_CHECKING:
    from mazepup.lab.app import App

STEPS = (
    deferred(
        "Put Pybricks on a SPIKE Prime hub, at code.pybricks.com. The same page can put LEGO's own firmware back."
    ),
    deferred("Plug the left motor into port C and the right one into port D. Turn the hub on."),
    deferred("Connect, and choose your hub by its name. This replaces the program in the hub's chosen slot."),
    deferred("Press Check, and then Calibrate."),
)


class RobotScreen(Screen):
    title = deferred("Set up a robot")

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.robot = RobotPanel(app, "robot")

    def view(self) -> Markup:
        hunt = tag("a", phrase("the treasure hunt"), href="#hunt")
        network = tag("a", phrase("Blocked or moving"), href="#network")
        return tag(
            "div",
            heading_of(phrase(self.title)),
            tag("ol", [tag("li", phrase(step)) for step in STEPS], class_="card"),
            self.robot.view(),
            self.robot.bar(),
            tag(
                "p", marked_up("It stays connected when you go on to {hunt} or {network}.", hunt=hunt, network=network)
            ),
            class_="robot-setup stack",
        )
