"""A rover's episodes, in numbers only: what each step does, what it earns, and when it is the last."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from random import Random
from typing import NamedTuple

from mazepup.basics.world import State
from mazepup.worlds.rover.arena import POOL, Arena
from mazepup.worlds.rover.body import Body, Pose
from mazepup.worlds.rover.challenges import LONG_DRIVE
from mazepup.worlds.rover.loop import OFF
from mazepup.worlds.rover.senses import FLOOR_APART, Senses
from mazepup.worlds.rover.starts import Starts

LOST = 12.0  # How far a rover may stray from a line.
AT_LAMP = 15.0
CLOSE = 7.0  # A gap that counts as a near miss.
MOST_CODES = 2**62  # Compiled code has whole numbers of 64 bits.

GOING, GOAL, HAZARD = range(3)
ENDINGS = ("", "goal", "hazard")
GO_FAR, FIND_LAMP, KEEP_DARK, DRIVE_LAP = range(4)
AIMS = {"distance": GO_FAR, "lamp": FIND_LAMP, "dark": KEEP_DARK, "lap": DRIVE_LAP}
NO_ACTION = -1


class Pay(NamedTuple):
    """The rewards. Those for moving are for one step's worth at full speed."""

    step: float
    crash: float
    forward: float
    progress: float
    near: float
    turn: float
    light: float
    line: float


class Rules:
    """A rover's settings, ready for use. All its episodes share them."""

    aim: int
    starts: Sequence[Starts]  # For each arena.
    speeds: Sequence[Sequence[float]]  # Of the left and right wheels, for each action.
    senses: Senses
    stride: float  # One step at full speed.
    pay: Pay

    # Only a `Trip` uses these. They stand in for the senses, the reward and the body.
    own_senses: Callable[["Driving"], State] | None = None
    own_reward: Callable[["Driving"], float] | None = None
    own_body: Callable[[Arena, Pose, float, Random], Body] | None = None

    def __init__(
        self,
        aim: str,
        starts: Sequence[Starts],
        wheels: Mapping[str, tuple[float, float]],
        senses: Senses,
        stride: float,
        noise: float,
        pay: Pay,
    ) -> None:
        self.aim, self.starts, self.wheels, self.senses = AIMS[aim], starts, wheels, senses
        self.stride, self.noise, self.pay = stride, noise, pay
        self.actions, self.speeds = tuple(wheels), list(wheels.values())


class Driving:
    """Drives any number of episodes, one after another. An action is a place in the rover's list of them.

    >>> from mazepup.worlds import Rover
    >>> driving = Rover("laps", arena="===X===\\n=.....=\\n=======", noise=0).driving()
    >>> driving.begin(seed=1)
    >>> driving.step(0), driving.code, driving.state_of(driving.code), driving.ending
    (1.0, 7, 'all clear', 0)
    """

    rules: Rules
    rng: Random
    body: Body
    numbers: list[int]  # What each sense reads.
    code: int  # Those, as one number.
    ending: int  # GOING, GOAL or HAZARD.

    action: int  # This and the next three are about the last step.
    moved: float
    turned: float
    progress: float

    gone: float  # All its progress so far.
    to_lamp: float
    along: float  # How far round the loop it is.
    way_round: float  # 1 for clockwise, or -1.

    def __init__(self, rules: Rules, seed: int = 0) -> None:
        self.rules, self.rng = rules, Random(seed)
        self.how_many, self.has_words = rules.senses.how_many_codes, rules.senses.has_words
        self.body = Body(rules.starts[0].arena, (0.0, 0.0, 0.0), rules.noise, self.rng)
        self.numbers, self.code = [0] * len(rules.senses.sizes), 0
        self._clear()

    def begin(self, seed: int) -> None:
        """Start an episode."""
        self.rng.seed(seed)
        self.choose_start()
        self.set_off()
        self.sense()

    def step(self, action: int) -> float:
        """Take an action. Gives the reward."""
        self.move(action)
        self.sense()
        return self.reward()

    def fill_inputs(self, inputs: list[float]) -> None:
        """Write a network's inputs for the present state. The readings must not be words."""
        self.rules.senses.fill_inputs(self.numbers, inputs)

    # The parts of those.

    def choose_start(self) -> None:
        """Put the rover in one of the arenas."""
        starts = self.rules.starts
        starts[int(self.rng.random() * len(starts))].put(self.body)

    def _clear(self) -> None:
        self.ending, self.action = GOING, NO_ACTION
        self.moved = self.turned = self.progress = self.gone = self.to_lamp = self.along = 0.0
        self.way_round = 1.0

    def set_off(self) -> None:
        """Count progress from where the rover is now."""
        self._clear()
        body, loop = self.body, self.body.arena.loop
        self.to_lamp = body.arena.to_lamp(body.x, body.y)
        if self.rules.aim == DRIVE_LAP:
            self.along = loop.place_of(body.x, body.y)[0]
            self.way_round = 1.0 if loop.place_of(body.x + body.dx, body.y + body.dy)[0] > self.along else -1.0

    def sense(self) -> None:
        """Read the senses."""
        self.code = self.rules.senses.read(self.body, self.numbers)

    def move(self, action: int) -> None:
        """Drive for one step. Then work out the progress made, and whether the episode is over."""
        body, arena, aim = self.body, self.body.arena, self.rules.aim
        left, right = self.rules.speeds[action]
        self.action = action
        self.moved, self.turned = body.drive(left, right)
        progress, goal, has_failed = self.moved, LONG_DRIVE, body.bumped
        if len(arena.lamps) > 0:
            before, self.to_lamp = self.to_lamp, arena.to_lamp(body.x, body.y)
            if aim == FIND_LAMP:
                progress, goal = before - self.to_lamp, self.gone + before - AT_LAMP
            elif aim == KEEP_DARK and self.is_lit():
                has_failed = True
        if aim == DRIVE_LAP or arena.has_line:
            along, astray = arena.loop.place_of(body.x, body.y)
            if astray == OFF:
                along = self.along
            if astray > LOST and arena.has_line:
                has_failed = True
            if aim == DRIVE_LAP:
                goal = arena.loop.length
                progress = self.way_round * short_way_round(along - self.along, goal)
            self.along = along
        self.progress = progress
        self.gone += progress
        self.ending = HAZARD if has_failed else GOAL if self.gone >= goal else GOING

    def reward(self) -> float:
        """What the last step earns."""
        pay, body, is_lit = self.rules.pay, self.body, self.is_lit()
        if self.ending == HAZARD:
            return pay.light if is_lit and not body.bumped else pay.crash
        reward = pay.step + (pay.forward * self.moved + pay.progress * self.progress) / self.rules.stride
        if pay.line and (body.on_line(FLOOR_APART) or body.on_line(-FLOOR_APART)):
            reward += pay.line
        if pay.near and self.is_near():
            reward += pay.near
        return reward + pay.turn * abs(self.turned) / 30 + pay.light * (1.0 if is_lit else 0.0)

    def is_lit(self) -> bool:
        """Whether it is in the bright light under a lamp."""
        return self.to_lamp < POOL

    def is_near(self) -> bool:
        """Whether it is very close to a wall or a post."""
        return self.body.is_within(CLOSE)

    # The rest is never compiled.

    def state_of(self, code: int) -> State:
        """The state that has this code."""
        return self.rules.senses.state_of(code)

    def code_of(self, state: State) -> int | None:
        """A state's code, or None if its senses cannot give that state."""
        return self.rules.senses.code_of(state)

    def copy(self) -> "Driving":
        """One that can go on from here without touching this one."""
        twin = copy(self)
        twin.body, twin.numbers = copy(self.body), self.numbers[:]
        twin.rng = twin.body.rng = copy(self.rng)
        return twin


def short_way_round(change: float, lap: float) -> float:
    """A change of place on a loop, taken the short way round, even if that is across the loop's start.

    >>> short_way_round(5, 100), short_way_round(-95, 100), short_way_round(95, 100)
    (5.0, 5.0, -5.0)
    """
    ahead = change + lap / 2
    if ahead < 0:
        ahead += lap
    elif ahead >= lap:
        ahead -= lap
    return ahead - lap / 2
