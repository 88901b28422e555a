"""A robot for anyone who has none: the hub's own program, driving wheels that are only numbers."""

import math
from typing import TYPE_CHECKING, cast

from mazepup.basics.messages import deferred
from mazepup.robots.links.wire import Wire
from mazepup.robots.programs.hub import VERSION, Driver, Lines

if TYPE_CHECKING:
    from pybricks.robotics import DriveBase

SPEED, TURN_RATE = 200, 120  # As the hub's program sets them, in mm and degrees a second.
PEN, RADIUS = 1200, 80  # The walled square of Blocked or moving, and the robot's size, in mm.
MOMENT = 0.01  # Seconds.


class Wheels:
    """Stands in for a Pybricks DriveBase. `x` and `y` are in mm, y up; `heading` is in degrees to the left."""

    def __init__(self) -> None:
        self.x = self.y = self.heading = 0.0
        self.jammed = False  # Set this to see what a stall does.
        self.walled = False  # Whether it stands in the pen, whose middle is (0, 0).
        self.speed = self.rate = 0.0
        self._driven = self._turned = self._seconds_left = 0.0
        self._stuck = False

    def straight(self, distance: float, wait: bool) -> None:
        self._go(math.copysign(SPEED, distance), 0, abs(distance) / SPEED)

    def turn(self, angle: float, wait: bool) -> None:
        self._go(0, math.copysign(TURN_RATE, angle), abs(angle) / TURN_RATE)

    def drive(self, speed: float, turn_rate: float) -> None:
        self._go(speed, turn_rate, math.inf)

    def brake(self) -> None:
        self._go(0, 0, 0)

    def done(self) -> bool:
        return self._seconds_left <= 0

    def stalled(self) -> bool:
        return self._stuck

    def distance(self) -> int:
        return round(self._driven)

    def angle(self) -> float:
        return self._turned

    def _go(self, speed: float, rate: float, seconds: float) -> None:
        self.speed, self.rate, self._seconds_left, self._stuck = speed, rate, seconds, False

    def roll(self, seconds: float) -> None:
        """Let time pass."""
        seconds = min(seconds, self._seconds_left)
        far, angle = self.speed * seconds, math.radians(self.heading)
        x, y = self.x + far * math.cos(angle), self.y + far * math.sin(angle)
        self._stuck = bool(seconds) and (self.jammed or (self.walled and max(abs(x), abs(y)) > PEN / 2 - RADIUS))
        if not self._stuck:
            self.x, self.y, self.heading = x, y, self.heading - self.rate * seconds
            self._driven, self._turned = self._driven + far, self._turned + self.rate * seconds
            self._seconds_left -= seconds
        if self.done():
            self.speed = self.rate = 0.0


class SimulatedWire(Wire):
    """It keeps its own time, which passes only in `wait`. So it can run as fast as a test or as slowly as a robot."""

    name = deferred("a simulated robot")

    def __init__(self) -> None:
        self.wheels, self.clock = Wheels(), 0.0
        self.restart()

    def restart(self) -> None:
        """Start the hub's program again, as its button would."""
        self.wheels.brake()
        self.driver, self._lines = Driver(cast("DriveBase", self.wheels), [[], [], []]), Lines()
        self._replies = f"0 READY {VERSION}\r\n".encode()
        self._print = self._say  # The driver knows a link by this very object.

    def _say(self, line: str) -> None:
        self._replies += line.encode() + b"\r\n"

    def open(self) -> None:
        self.trouble = ""

    def read(self) -> bytes:
        replies, self._replies = self._replies, b""
        return replies

    def write(self, data: bytes) -> None:
        for line in self._lines.add(data):
            self.driver.hear(line, self._print, round(self.clock * 1000))

    def now(self) -> float:
        return self.clock

    def wait(self, seconds: float) -> None:
        moments = max(1, round(seconds / MOMENT))
        for _ in range(moments):
            self.clock += seconds / moments
            self.wheels.roll(seconds / moments)
            self.driver.watch(round(self.clock * 1000))
