"""The jobs that move a robot: a step on a grid, and a motion in a walled pen. A move that fails is tried again."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import BadTypeError
from mazepup.basics.messages import phrase
from mazepup.basics.scene import DIRECTIONS, Cell, Scene
from mazepup.basics.words import sentences
from mazepup.basics.world import Action, State, starts_of
from mazepup.basics.world_info import info_of, is_known
from mazepup.pictures.grid import where
from mazepup.robots.jobs.job import Job, Pause
from mazepup.robots.links.protocol import Command, RobotError
from mazepup.robots.links.simulated import SimulatedWire
from mazepup.robots.programs.hub import LIMITS

if TYPE_CHECKING:
    from mazepup.robots.robot import Robot


NUDGE = 0.1  # The share of a square by which it noses at a wall, and comes back.
GAP = 40  # The distance sensor cannot read less than about this many mm, so a wall this near counts as touched.


def scene_on_floor(world: Any, state: State = None) -> Scene:
    """How a world looks in a state, or at its start. Only a grid can be laid out on the floor."""
    scene: Scene | None = None
    if is_known(world) and (describe := info_of(world).scene):
        scene = describe(next(iter(starts_of(world))) if state is None else state)
    if scene is None or scene.pup is None:
        raise BadTypeError(
            phrase(
                "A robot needs a grid, such as TreasureHunt() or a Maze. {name} is not one.", name=type(world).__name__
            )
        )
    return scene


def square_of(world: Any, state: State) -> Cell:
    """Where the robot stands in a state."""
    square = scene_on_floor(world, state).pup
    assert square is not None
    return square


def _pieces(amount: float, verbs: str) -> Iterator[Command]:
    """Commands that add up to an amount. The first verb is for a positive one."""
    verb, left = verbs[amount < 0], round(abs(amount))
    while left:
        piece = min(left, LIMITS[verb][0][1])
        left -= piece
        yield Command(verb, (piece,))


def forward(robot: "Robot", millimetres: float) -> Job[None]:
    """Drive straight; backwards if the distance is negative."""
    for command in _pieces(millimetres * robot.calibration.forward, "FB"):  # noqa: UP028 (replies are sent in)
        yield command


def turn(robot: "Robot", degrees: float) -> Job[None]:
    """Turn on the spot, to the left; to the right if the angle is negative."""
    for command in _pieces(degrees * robot.calibration.turn, "LR"):  # noqa: UP028
        yield command


def distance_ahead() -> Job[int | None]:
    """What the distance sensor reads, in mm, if there is one."""
    try:
        readings: tuple[int, ...] = yield Command("Q", (0,))
    except RobotError as error:
        if error.cause != "DEVICE":
            raise
        return None
    return min(readings, default=None)


def put(robot: "Robot", world: Any, state: State, why: str = "") -> Job[None]:
    """Wait for someone to set the robot down where it stands in a state."""
    robot.pick_up()
    square = square_of(world, state)
    start = any(thing[:2] == ("start", square) for thing in scene_on_floor(world, state).things)
    if start:
        task = phrase(
            "Put the robot in the middle of {square} (the start), facing the right of the map.", square=where(square)
        )
    else:
        task = phrase("Put the robot in the middle of {square}, facing the right of the map.", square=where(square))
    yield Pause(sentences(why, task))
    robot.place, robot.heading, robot.crooked = square, 0, False
    if isinstance(robot.wire, SimulatedWire):
        wheels, side = robot.wire.wheels, robot.calibration.square
        wheels.x, wheels.y, wheels.heading = square[1] * side, -square[0] * side, 0


def walk(robot: "Robot", world: Any, state: State, action: Action, next_state: State) -> Job[None]:
    """Make one step of a grid world. It ends only when the robot stands where the step leads."""
    start, end, why = square_of(world, state), square_of(world, next_state), ""
    way = (end[0] - start[0], end[1] - start[1])
    while True:
        if robot.place != start or robot.crooked:
            yield from put(robot, world, state, why)
        if max(map(abs, way)) > 1 and not scene_on_floor(world, state).wind:
            yield from put(robot, world, next_state, phrase("That step is a jump."))
            return
        robot.place = None  # Until it has arrived, it could be anywhere in between.
        try:
            yield from _cross(robot, way) if start != end else _bump(robot, DIRECTIONS.get(action))
        except RobotError as error:
            why = sentences(str(error), phrase("That step does not count."))
        else:
            robot.place = end
            return


def _face(robot: "Robot", way: Cell) -> Job[None]:
    heading = round(math.degrees(math.atan2(-way[0], way[1])))
    # An about-turn goes back the way that it came, so that small errors cancel out.
    angle = (heading - robot.heading + 180) % 360 - 180
    angle = 180 if angle == -180 and robot.heading < 0 else angle
    yield from turn(robot, angle)
    robot.heading += angle


def _cross(robot: "Robot", way: Cell) -> Job[None]:
    yield from _face(robot, way)
    yield from forward(robot, math.hypot(*way) * robot.calibration.square)


def _bump(robot: "Robot", way: Cell | None) -> Job[None]:
    if way:
        yield from _face(robot, way)
        yield from forward(robot, NUDGE * robot.calibration.square)
        yield from forward(robot, -NUDGE * robot.calibration.square)


def motion(robot: "Robot", turn_first: float, centimetres: float, turn_after: float) -> Job[bool]:
    """Make one motion of Blocked or moving, and say whether it was blocked. Turns are in degrees to the left.

    The distance sensor, or else a stall, says that a wall is ahead. Backing away is never blocked.
    """
    robot.place = None
    if robot.crooked:
        yield Pause(phrase("Set the robot down anywhere in the pen."))
        robot.crooked = False
    if isinstance(robot.wire, SimulatedWire) and not robot.wire.wheels.walled:
        wheels = robot.wire.wheels
        wheels.x, wheels.y, wheels.heading, wheels.walled = 0, 0, 20, True
    while True:
        try:
            yield from turn(robot, turn_first)
            blocked = (yield from _push(robot, centimetres * 10)) and centimetres > 0
            yield from turn(robot, -turn_first if blocked else turn_after)
        except RobotError as error:
            yield Pause(sentences(str(error), phrase("That step does not count. Check that the robot can move.")))
        else:
            return blocked


def _push(robot: "Robot", millimetres: float) -> Job[bool]:
    room = (yield from distance_ahead()) if millimetres > 0 else None
    if room is not None and room < millimetres + GAP:
        return True
    try:
        yield from forward(robot, millimetres)
    except RobotError as error:
        if error.cause != "STALL":
            raise
        return True
    return False
