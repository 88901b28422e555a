"""Blocked or moving with a robot: while one is connected, it makes each step and says whether it was blocked."""

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import phrase
from mazepup.course.activities.network.rover import check_action
from mazepup.lab.robots.panel import RobotPanel
from mazepup.lab.screens.network.session import DrivingSession
from mazepup.worlds.rover.blocked_or_moving import BOX, MOTIONS
from mazepup.worlds.rover.body import Pose


def send_step(robot: RobotPanel, session: DrivingSession, action: str | None) -> None:
    """Have the robot make a step. The rover learns from it once it has been made."""
    chosen = session.rover.choice()[0] if action is None else check_action(action)
    middle, motion = BOX.width / 2, MOTIONS[chosen]

    def pose_after(blocked: bool) -> Pose:
        if wheels := robot.wheels:
            return middle + wheels.x / 10, middle - wheels.y / 10, wheels.heading
        return middle, middle, session.rover.drive.pose[2] + (0 if blocked else motion.turn_before + motion.turn_after)

    robot.motion(*motion[:3], then=lambda blocked: session.step(chosen, (blocked, pose_after(blocked))))


def robot_panel(robot: RobotPanel) -> Markup:
    about = phrase(
        "A robot can do this in a walled pen. The picture cannot tell where a real one is, so it only turns."
    )
    return join(robot.view(), tag("p", about, " ", tag("a", phrase("Set one up"), href="#robot")))
