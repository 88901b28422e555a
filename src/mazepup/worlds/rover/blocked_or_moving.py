"""Blocked or moving: a rover in an empty box, which senses only whether its last action was blocked."""

from collections import deque
from collections.abc import Iterable, Mapping
from copy import copy
from math import fsum
from random import Random
from typing import Any, ClassVar, NamedTuple

from mazepup.basics.errors import BadValueError
from mazepup.basics.luck import seed_or_new
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_word
from mazepup.basics.words import number, sentences
from mazepup.basics.world import State
from mazepup.basics.world_info import Ended
from mazepup.pictures.arena import ArenaPicture, RoverView
from mazepup.worlds.built_in import BuiltInWorld, Preset
from mazepup.worlds.rover.angles import direction
from mazepup.worlds.rover.arena import arena_of
from mazepup.worlds.rover.body import RADIUS, Pose


class Motion(NamedTuple):
    """One action: turn, drive, then turn again. Turns are in degrees to the left, and a drive is in cm."""

    turn_before: float
    drive: float
    turn_after: float
    reward: float


MOTIONS = {
    "forward": Motion(0, 10, 0, 100),
    "forward left": Motion(30, 3, 0, 30),
    "forward right": Motion(-30, 3, 0, 30),
    "back left": Motion(0, -5, 120, -50),
    "back right": Motion(0, -5, -120, -50),
}
STATES = BLOCKED, MOVING = ("blocked", "moving")
BLOCKED_REWARD = -50.0
BOX = arena_of("...\n...\n...")
LEVEL_STEPS, GOOD_LEVEL = 120, 50
TRAIL, LONGEST_FILM = 40, 5000  # Steps.


def outcome(action: str, blocked: bool) -> tuple[str, float, bool]:
    """What the agent is told after an action, here or on a real robot: (next_state, reward, done)."""
    if blocked and MOTIONS[action].drive > 0:
        return BLOCKED, BLOCKED_REWARD, False
    return MOVING, float(MOTIONS[action].reward), False


class Level:
    """The mean of the last 120 rewards. Level 50 counts only once there are 120, or one lucky step would do.

    >>> level = Level([100, -50])
    >>> level.value, level.reached_at
    (25.0, None)
    """

    def __init__(self, rewards: Iterable[float] = ()) -> None:
        self.recent: deque[float] = deque(maxlen=LEVEL_STEPS)
        self.steps = 0
        self.reached_at: int | None = None  # The step at which it first reached level 50.
        for reward in rewards:
            self.add(reward)

    @property
    def value(self) -> float:
        """The level now."""
        return fsum(self.recent) / max(1, len(self.recent))

    def add(self, reward: float) -> None:
        """Take in one step's reward."""
        self.recent.append(reward)
        self.steps += 1
        if self.reached_at is None and self.steps >= LEVEL_STEPS and self.value >= GOOD_LEVEL:
            self.reached_at = self.steps


def move(pose: Pose, motion: Motion) -> Pose | None:
    """Where a motion ends, or None if it is blocked. Backing always works, or the rover could be wedged for good.

    >>> move((60, 60, 0), MOTIONS["forward"]), move((110, 60, 0), MOTIONS["forward"])
    ((70.0, 60.0, 0), None)
    """
    heading = pose[2] + motion.turn_before
    (across, down), far = direction(heading), BOX.width - RADIUS
    x, y = pose[0] + motion.drive * across, pose[1] + motion.drive * down
    if RADIUS <= x <= far and RADIUS <= y <= far:
        return x, y, heading + motion.turn_after
    if motion.drive > 0:
        return None
    return min(max(x, RADIUS), far), min(max(y, RADIUS), far), heading + motion.turn_after


class Drive:
    """One run in the box: the rover's `pose`, its `state` and its `level`."""

    def __init__(self, seed: int) -> None:
        self.pose: Pose = (BOX.width / 2, BOX.height / 2, 360 * Random(seed).random())
        self.seed, self.state, self.level = seed, MOVING, Level()
        self.actions: list[str] = []
        self.past = deque([(self.pose, self.state, 0.0)], maxlen=LONGEST_FILM)  # With the reward that led to each.

    def step(self, action: str) -> tuple[str, float, bool]:
        """Take an action. Gives (next_state, reward, done)."""
        end = move(self.pose, MOTIONS[action])
        return self.note(action, end is None, end or self.pose)

    def note(self, action: str, blocked: bool, pose: Pose) -> tuple[str, float, bool]:
        """Take in a step that has been made, here or by a robot."""
        self.state, reward, done = outcome(action, blocked)
        self.pose = pose
        self.level.add(reward)
        self.actions.append(action)
        self.past.append((self.pose, self.state, reward))
        return self.state, reward, done

    def is_in(self, world: object) -> bool:
        """Whether it keeps to a world's rules."""
        return isinstance(world, BlockedOrMoving)

    def copy(self) -> "Drive":
        """A run that can go on from here without touching this one."""
        twin = copy(self)
        twin.level, twin.past, twin.actions = copy(self.level), copy(self.past), self.actions[:]
        twin.level.recent = copy(self.level.recent)
        return twin

    def picture(self, steps: float | None = None, caption: str = "") -> ArenaPicture:
        """The rover after so many steps, or now. Part of a step is drawn as part of a move."""
        last = len(self.past) - 1
        place, part = divmod(last if steps is None else min(last, max(0, last + steps - self.level.steps)), 1)
        shown = [self.past[each] for each in range(max(0, int(place) - LEVEL_STEPS + 1), int(place) + 1)]
        trail = [pose for pose, _, _ in shown[-TRAIL:]]
        if part:
            x, y, heading = (a + (b - a) * part for a, b in zip(trail[-1], self.past[int(place) + 1][0], strict=True))
            trail.append((x, y, heading))
        if caption and place:
            level = Level(reward for _, _, reward in shown if reward).value
            caption = sentences(caption, phrase("Level {level}.", level=number(level, 0)))
        rover = RoverView(*trail[-1], RADIUS, crashed=shown[-1][1] == BLOCKED and not part)
        return ArenaPicture(BOX.ground(), rover, [pose[:2] for pose in trail], caption)


class BlockedOrMoving(BuiltInWorld):
    """A rover that must keep going. Nothing ends its run: an "episode" is just its first 1,000 steps.

    >>> world = BlockedOrMoving()
    >>> world.reset(), world.step("forward"), world.inputs("moving")
    ('moving', ('moving', 100.0, False), [0.0, 1.0])
    """

    FAMILY = "blocked_or_moving"
    PRESETS: ClassVar = {
        "blocked-or-moving": Preset(deferred("A rover that senses only whether it is stuck must keep going.")),
    }
    states = input_names = STATES
    endless = True
    ended: ClassVar[Mapping[str, Ended]] = {
        "step limit": Ended(
            deferred("{subject} runs for {steps}."), deferred("{subject} runs for {steps}, for a reward of {reward}.")
        )
    }
    suggested: ClassVar[Mapping[str, Any]] = {
        "learning_rate": 0.1,
        "gamma": 0.8,
        "explore": 0.2,
        "hidden": 0,
        "network": {"learning_rate": 0.1, "patience": 0},
        "episodes": 1,
        "step_limit": 1000,
    }
    _drive: Drive | None = None
    _seed: int | None = None

    def actions(self, state: State = None) -> tuple[str, ...]:
        """The five motions."""
        return tuple(MOTIONS)

    def inputs(self, state: State) -> list[float]:
        """I1 is 1 when it is blocked, and I2 is 1 when it is moving."""
        return [float(check_word("state", state, STATES) == each) for each in STATES]

    def begin(self, seed: int | None = None) -> Drive:
        """Start a run that keeps its own place."""
        return Drive(seed_or_new(seed))

    def reseed(self, seed: int) -> None:
        """Fix the luck of the next `reset`."""
        self._seed = seed

    def reset(self) -> str:
        """Start a run, for a loop of your own."""
        self._drive, self._seed = self.begin(self._seed), None
        return self._drive.state

    def step(self, action: str) -> tuple[str, float, bool]:
        """Take an action in that run. Gives (next_state, reward, done)."""
        if self._drive is None:
            raise BadValueError(phrase("No run is under way. Start one like this: state = world.reset()"))
        return self._drive.step(check_word(phrase("action"), action, self.actions()))

    def picture(self) -> ArenaPicture:
        """The rover where `step` has taken it, or at the start."""
        return (self._drive or self.begin(1)).picture()
