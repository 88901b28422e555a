"""How the cart and the car move. The numbers are those of Gymnasium's CartPole-v1 and MountainCar-v0.

This same source runs as plain Python, and compiled in the kernel.
"""

from math import pi

from mazepup.basics.maths import sin_and_cos

GOING, GOAL, HAZARD = range(3)  # As the training loop numbers them.
ENDINGS = ("", "goal", "hazard")

# The cart and its pole, in metres, kilograms and seconds (Barto, Sutton and Anderson, 1983).
GRAVITY, PUSH, TICK = 9.8, 10.0, 0.02
POLE_MASS, TOTAL_MASS, HALF_POLE = 0.1, 1.1, 0.5
TRACK_END, FALLEN = 2.4, 12 * pi / 180

# The car (Sutton and Barto, example 10.1).
ENGINE, SLOPE, TOP_SPEED = 0.001, 0.0025, 0.07
LEFT_WALL, FLAG, RIGHT_WALL = -1.2, 0.5, 0.6

PRIME = 2147483647


def push_cart(numbers: list[float], action: int) -> int:
    """Push the cart left (0) or right (1) for one tick, and say whether that ends the episode."""
    position, speed, angle, spin = numbers[0], numbers[1], numbers[2], numbers[3]
    sin, cos = sin_and_cos(angle)
    shove = ((PUSH if action else -PUSH) + POLE_MASS * HALF_POLE * spin * spin * sin) / TOTAL_MASS
    spin_gain = (GRAVITY * sin - cos * shove) / (HALF_POLE * (4 / 3 - POLE_MASS * cos * cos / TOTAL_MASS))
    speed_gain = shove - POLE_MASS * HALF_POLE * spin_gain * cos / TOTAL_MASS
    numbers[0], numbers[1] = position + TICK * speed, speed + TICK * speed_gain
    numbers[2], numbers[3] = angle + TICK * spin, spin + TICK * spin_gain
    return HAZARD if abs(numbers[0]) > TRACK_END or abs(numbers[2]) > FALLEN else GOING


def drive_car(numbers: list[float], action: int) -> int:
    """Drive left (0), coast (1) or drive right (2) for one step, and say whether that ends the episode."""
    speed = numbers[1] + ((action - 1) * ENGINE - SLOPE * sin_and_cos(3 * numbers[0])[1])
    speed = max(-TOP_SPEED, min(TOP_SPEED, speed))
    position = max(LEFT_WALL, min(RIGHT_WALL, numbers[0] + speed))
    numbers[0], numbers[1] = position, 0.0 if position == LEFT_WALL and speed < 0 else speed
    return GOAL if position >= FLAG and speed >= 0 else GOING


class Motion:
    """Where the cart or the car is, in one episode."""

    is_cart: bool
    numbers: list[float]
    before: list[float]  # As they were before the last step.

    def __init__(self, is_cart: bool) -> None:
        self.is_cart, self.reward = is_cart, 1.0 if is_cart else -1.0
        self.numbers = [0.0] * (4 if is_cart else 2)
        self.before = self.numbers[:]

    def begin(self, seed: int) -> None:
        """Go to a start. Lehmer's generator picks it, since seeding Python's own takes longer than a short episode."""
        luck = (seed % PRIME + 1) * 742938285 % PRIME
        for part in range(len(self.numbers)):
            luck = luck * 48271 % PRIME
            if self.is_cart:
                self.numbers[part] = -0.05 + 0.1 * luck / PRIME
            else:
                self.numbers[part] = 0.0 if part else -0.6 + 0.2 * luck / PRIME

    def step(self, action: int) -> int:
        """Take an action. Gives GOING, GOAL or HAZARD."""
        for part in range(len(self.numbers)):
            self.before[part] = self.numbers[part]
        return push_cart(self.numbers, action) if self.is_cart else drive_car(self.numbers, action)
