"""Blocked or moving with a robot: while one is connected, it makes each step and says whether it was blocked."""

from typing import TYPE_CHECKING

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.settings import check_word
from mazepup.lab.robots.panel import RobotPanel
from mazepup.lab.screen import handler
from mazepup.lab.screens.network.session import TOOLS, Desk
from mazepup.worlds.rover.blocked_or_moving import BOX, MOTIONS
from mazepup.worlds.rover.body import Pose

if TYPE_CHECKING:
    from mazepup.lab.app import App

ABOUT = "A robot can do this in a walled pen. The picture cannot tell where a real one is, so it only turns. "


class RobotDesk(Desk):
    """The whole desk, with one more tool."""

    def __init__(self, app: "App", name: str) -> None:
        super().__init__(app, name, tuple(TOOLS))
        self.robot = RobotPanel(app, f"{name}.robot", when_stopped=self.leave)

    def step(self, action: str | None = None) -> None:
        if not self.robot.connected:
            super().step(action)
        elif self.robot.free:
            chosen = self.pilot.choice()[0] if action is None else check_word("action", action, list(MOTIONS))
            self.robot.motion(*MOTIONS[chosen][:3], then=lambda blocked: self.arrive(chosen, blocked))

    def arrive(self, action: str, blocked: bool) -> None:
        self.pilot.step(action, (blocked, self.pose_after(action, blocked)))
        self.behind = 0.0 if self.app.reduced_motion else 1.0

    def pose_after(self, action: str, blocked: bool) -> Pose:
        middle, motion = BOX.width / 2, MOTIONS[action]
        if wheels := self.robot.wheels:
            return middle + wheels.x / 10, middle - wheels.y / 10, wheels.heading
        return middle, middle, self.pilot.drive.pose[2] + (0 if blocked else motion.turn_before + motion.turn_after)

    @handler
    def reset(self) -> None:
        self.robot.drop_step()
        super().reset()

    def busy(self) -> bool:
        return super().busy() and not self.robot.paused

    def robot_tool(self) -> Markup:
        return join(self.robot.view(), tag("p", ABOUT, tag("a", "Set one up", href="#robot"), "."))

    def view(self) -> Markup:
        if self.robot.connected:  # A robot is too slow to make anything flash.
            self.held = {}
        return join(super().view(), self.robot.bar())
