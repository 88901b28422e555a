"""The link to a LEGO robot, real or simulated. docs/robot.md is the guide."""

from mazepup.robots.calibration import Calibration
from mazepup.robots.floor import Floor
from mazepup.robots.links.protocol import RobotError
from mazepup.robots.robot import Robot

__all__ = ["Calibration", "Floor", "Robot", "RobotError"]
