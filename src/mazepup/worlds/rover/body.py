"""The rover itself: a disc on two wheels, with its sensors."""

from collections.abc import Sequence
from functools import lru_cache
from math import pi
from random import Random

from mazepup.worlds.rover.angles import Direction, direction
from mazepup.worlds.rover.arena import Arena

RADIUS, AXLE = 8.0, 14.0
STEP = 0.2  # Seconds.
FLOOR_AHEAD = 7.0  # How far in front of the axle the floor sensors are.
Pose = tuple[float, float, float]  # (x, y, heading in degrees)


class RaySensor:
    """It measures how far away things are, so many degrees to the left of straight ahead."""

    way: Direction

    def __init__(self, angle: float) -> None:
        self.angle, self.way = angle, direction(angle)


ray_at = lru_cache(256)(RaySensor)


class Body:
    """Where the rover is, and what it can sense there. With `noise`, wheels and rays are out by up to that share.

    >>> body = Body(Arena("..."), (20, 20, 0))
    >>> body.drive(30, 30), body.x, body.distances([0, 90], reach=200)
    ((6.0, 0.0), 26.0, [94.0, 20.0])
    """

    arena: Arena
    noise: float
    rng: Random
    x: float
    y: float
    heading: float
    dx: float  # This and dy are the direction of its heading.
    dy: float
    bumped: bool

    def __init__(self, arena: Arena, pose: Pose, noise: float = 0.0, rng: Random | None = None) -> None:
        self.arena, self.noise, self.rng, self.bumped = arena, noise, rng or Random(0), False
        self.put(pose)

    def put(self, pose: Pose) -> None:
        """Pick it up, and set it down somewhere."""
        self.x, self.y, self.heading = pose
        self.dx, self.dy = direction(self.heading)

    @property
    def pose(self) -> Pose:
        """Its (x, y, heading)."""
        return self.x, self.y, self.heading

    def drive(self, left: float, right: float) -> tuple[float, float]:
        """Run the wheels at these speeds, in cm a second, for one step. Gives the cm driven and the degrees turned."""
        if self.noise:
            left *= 1 + self.noise * (2 * self.rng.random() - 1)
            right *= 1 + self.noise * (2 * self.rng.random() - 1)
        forward, turn = (left + right) / 2 * STEP, (right - left) / AXLE * STEP * (180 / pi)
        return (forward, turn) if self.move(forward, turn) else (0.0, 0.0)

    def move(self, forward: float, turn: float) -> bool:
        """Go forward, then turn left. If anything is in the way, it stays as it was, `bumped`, and gives False."""
        pieces = int(abs(forward) / RADIUS) + 1  # No piece is as long as its radius, so it cannot jump a wall.
        x, y = self.x, self.y
        for piece in range(1, pieces + 1):
            x, y = self.x + self.dx * forward * piece / pieces, self.y + self.dy * forward * piece / pieces
            if forward and not self.arena.has_room(x, y, RADIUS):
                self.bumped = True
                return False
        self.x, self.y, self.bumped = x, y, False
        if turn:
            self.heading += turn
            self.dx, self.dy = direction(self.heading)
        return True

    def facing(self, way: Direction) -> Direction:
        """Which way a sensor points in the arena. `way` is how it points when the rover's heading is 0."""
        across, down = way
        return self.dx * across - self.dy * down, self.dx * down + self.dy * across

    def true_distance(self, ray: RaySensor, reach: float) -> float:
        """How far it is along a ray from its middle to the nearest thing, up to `reach`."""
        dx, dy = self.facing(ray.way)
        return self.arena.distance(self.x, self.y, dx, dy, reach)

    def distance(self, ray: RaySensor, reach: float) -> float:
        """What a ray reads. One that meets nothing reads `reach`."""
        far = self.true_distance(ray, reach)
        if self.noise and far < reach:
            far *= 1 + self.noise * (2 * self.rng.random() - 1)
        return far if far < reach else reach

    def distances(self, angles: Sequence[float], reach: float) -> list[float]:
        """What rays read at each of these angles to its left."""
        return [self.distance(ray_at(angle), reach) for angle in angles]

    def is_within(self, gap: float) -> bool:
        """Whether there is anything this close to its edge."""
        return not self.arena.has_room(self.x, self.y, RADIUS + gap)

    def light(self, way: Direction) -> float:
        """What a light sensor reads, from 0 to 100."""
        dx, dy = self.facing(way)
        return self.arena.light(self.x, self.y, dx, dy)

    def on_line(self, left: float) -> bool:
        """Whether a floor sensor, so far to the left of its nose, is over the line."""
        x, y, dx, dy = self.x, self.y, self.dx, self.dy
        return self.arena.is_line(x + FLOOR_AHEAD * dx + left * dy, y + FLOOR_AHEAD * dy - left * dx)
