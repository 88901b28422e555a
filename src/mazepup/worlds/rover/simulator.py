"""The rover's body in ir-sim, which works in metres and radians, with y running up the page."""

import io
import tempfile
from collections.abc import Sequence
from contextlib import redirect_stdout
from math import degrees, radians
from pathlib import Path
from random import Random
from typing import Any

import matplotlib
import shapely
import yaml

from mazepup.basics.errors import WorldError
from mazepup.basics.files import FileName, as_path, read_file
from mazepup.basics.messages import phrase
from mazepup.pictures.arena import Ground
from mazepup.worlds.rover.arena import HALF_ROAD, WALL, Arena
from mazepup.worlds.rover.body import RADIUS, STEP, Body, Pose, RaySensor

with redirect_stdout(io.StringIO()):  # With no screen, it lists the ways of drawing that it could not use.
    import irsim

MOST_BYTES = 5_000_000
NEAR_ENOUGH = 21  # How many degrees a lidar's beam may be from the ray that it stands in for.
Description = dict[str, Any]  # What an ir-sim world file holds.


def _fixed(kind: str, corners: Sequence[Sequence[float]]) -> Description:
    return {"shape": {"name": kind, "vertices": [list(corner) for corner in corners]}, "state": [0, 0, 0]}


def _edge(left: float, bottom: float, right: float, top: float) -> Description:
    """A wall round the world. In ir-sim, the edge by itself stops nothing."""
    return _fixed("linestring", [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)])


def describe(arena: Arena, reach: float, every_way: bool = False) -> Description:
    """An arena as an ir-sim world. Its lidar takes in the named rays or, with `every_way`, one every 5 degrees."""

    def metres(x: float, y: float) -> tuple[float, float]:
        return round(x / 100, 4), round((arena.height - y) / 100, 4)

    things = [_edge(0, 0, *metres(arena.width, 0))]
    if arena.has_road:
        sides = [arena.loop.points(side) for side in (HALF_ROAD, -HALF_ROAD)]
        things = [_fixed("linestring", [metres(*point) for point in side]) for side in sides]
    else:
        corners, square = ((0, 0), (1, 0), (1, 1), (0, 1)), arena.square
        things += [
            _fixed("polygon", [metres((column + across) * square, (row + down) * square) for across, down in corners])
            for row, column in arena.cells(WALL)
        ]
    things += [
        {"shape": {"name": "circle", "radius": radius / 100}, "state": [*metres(x, y), 0]}
        for x, y, radius in arena.posts.values()
    ]
    spread, beams = (360, 73) if every_way else (150, 7)
    robot = {
        "kinematics": {"name": "diff"},
        "shape": {"name": "circle", "radius": RADIUS / 100},
        "vel_min": [-1000, -1000],
        "vel_max": [1000, 1000],
        "sensors": [{"name": "lidar2d", "range_max": reach / 100, "angle_range": radians(spread), "number": beams}],
        "plot": {"show_trajectory": True, "show_goal": False},
    }
    world = {"width": arena.width / 100, "height": arena.height / 100, "step_time": STEP, "collision_mode": "stop"}
    return {"world": world, "robot": [robot], "obstacle": things}


def open_env(description: Description, window: bool) -> Any:
    """Start ir-sim on a world."""
    if window and matplotlib.get_backend().lower() == "agg":
        raise WorldError(
            phrase('ir-sim found no screen to open its window on. Use simulator="ir-sim" to run without one.')
        )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rover.yaml")
        path.write_text(yaml.safe_dump(description), encoding="utf-8")
        return irsim.make(str(path), headless=not window, log_level="CRITICAL", seed=1)


def open_own_world(name: FileName, window: bool) -> tuple[Any, "OwnArena"]:
    """Start ir-sim on a user's world file, with a wall put round its edge."""
    content, called = read_file(name, MOST_BYTES), repr(as_path(name).name)
    try:
        description = yaml.safe_load(content)
        description = description.get("irsim", description)
        world, things = description.get("world") or {}, description.get("obstacle") or []
        (left, bottom), width, height = world.get("offset", (0, 0)), world.get("width", 10), world.get("height", 10)
        box = left, bottom, left + width, bottom + height
        description["obstacle"] = [*(things if isinstance(things, list) else [things]), _edge(*box)]
        env = open_env(description, window)
    except WorldError:
        raise
    except Exception as error:  # ir-sim checks little, so a slip in a file can come out as any kind of error.
        raise WorldError(
            phrase(
                "ir-sim could not use {file}: {error}. It needs the parts world, robot and obstacle, as in its manual.",
                file=called,
                error=error,
            )
        ) from error
    if not env.robot_list or env.robot.kinematics != "diff" or env.robot.lidar is None:
        raise WorldError(
            phrase(
                "The first robot in {file} needs kinematics: {{name: diff}} and sensors: [{{name: lidar2d}}]. "
                "Add them.",
                file=called,
            )
        )
    env.reset()
    if env.robot.collision:
        raise WorldError(
            phrase(
                "The robot in {file} starts inside a wall or an obstacle. Change its state: [x, y, heading].",
                file=called,
            )
        )
    return env, OwnArena(env, box)


class OwnArena(Arena):
    """A user's ir-sim world as it starts, so that it can be drawn like any arena."""

    def __init__(self, env: Any, box: tuple[float, float, float, float]) -> None:
        super().__init__(".")
        self.left, self.top = 100 * box[0], 100 * box[3]
        self.width, self.height = 100 * (box[2] - box[0]), 100 * (box[3] - box[1])
        shapes = shapely.get_parts([thing.geometry for thing in env.obstacle_list])
        lines = [getattr(shape, "exterior", shape).coords for shape in shapes]
        self.outlines = tuple(tuple((100 * x - self.left, self.top - 100 * y) for x, y in line) for line in lines)
        self._walls = shapely.MultiLineString(self.outlines)

    def distance(self, x: float, y: float, dx: float, dy: float, reach: float) -> float:
        met = self._walls.intersection(shapely.LineString([(x, y), (x + reach * dx, y + reach * dy)]))
        return reach if met.is_empty else float(met.distance(shapely.Point(x, y)))

    def ground(self) -> Ground:
        return Ground(self.width, self.height, self.square, outlines=self.outlines)


class Simulator:
    """Opens ir-sim for each arena when it is first needed, and makes bodies that drive there."""

    def __init__(self, reach: float, every_way: bool, window: bool, world_file: FileName | None) -> None:
        self.reach, self.every_way, self.window = reach, every_way, window
        self.own = None if world_file is None else open_own_world(world_file, window)
        self.envs: dict[Arena, Any] = {}
        self.driver: SimBody | None = None  # The body that ir-sim's robot stands for just now.

    def env_for(self, arena: Arena) -> Any:
        """ir-sim, set up for an arena. Only one window is open at a time."""
        if self.own:
            return self.own[0]
        if arena not in self.envs:
            while self.window and self.envs:
                self.envs.popitem()[1].end(0.01)
            self.envs[arena] = open_env(describe(arena, self.reach, self.every_way), self.window)
        return self.envs[arena]

    def body(self, arena: Arena, pose: Pose, noise: float, rng: Random) -> Body:
        """A body at the start of an episode. In a user's world, the file says where that is."""
        if self.own:
            env, arena = self.own
            env.reset()
            pose = _pose_in(env, arena)
        return SimBody(self, arena, pose, noise, rng)


def _corner(arena: Arena) -> tuple[float, float]:
    """Where ir-sim has the arena's top left, in centimetres."""
    return (arena.left, arena.top) if isinstance(arena, OwnArena) else (0, arena.height)


def _pose_in(env: Any, arena: Arena) -> Pose:
    (x, y, heading), (left, top) = env.get_robot_state()[:3, 0].tolist(), _corner(arena)
    return 100 * x - left, top - 100 * y, degrees(heading)


class SimBody(Body):
    """ir-sim does its moving, its bumping and its rays. It has no floor or light sensors, so those stay ours."""

    def __init__(self, simulator: Simulator, arena: Arena, pose: Pose, noise: float, rng: Random) -> None:
        self.simulator = simulator
        super().__init__(arena, pose, noise, rng)

    def _env(self) -> Any:
        simulator = self.simulator
        env = simulator.env_for(self.arena)
        if simulator.driver is not self:
            simulator.driver, (left, top) = self, _corner(self.arena)
            env.reset()
            env.robot.set_state([(left + self.x) / 100, (top - self.y) / 100, radians(self.heading)])
            env.refresh()  # Without this, the lidar still shows the old place.
        return env

    def move(self, forward: float, turn: float) -> bool:
        env = self._env()
        pieces = max(round(STEP / env.step_time), int(abs(forward) / RADIUS) + 1)
        seconds = pieces * env.step_time
        for _ in range(pieces):
            env.step([forward / 100 / seconds, radians(turn) / seconds])
            if env.robot.collision:
                break
        env.render(STEP / 4)
        x, y, heading = _pose_in(env, self.arena)
        self.put((x, y, heading + 360 * round((self.heading + turn - heading) / 360)))
        self.bumped = bool(env.robot.collision)
        return not self.bumped

    def is_within(self, gap: float) -> bool:
        env = self._env()
        return any(100 * env.robot.geometry.distance(thing.geometry) < gap for thing in env.obstacle_list)

    def true_distance(self, ray: RaySensor, reach: float) -> float:
        robot = self._env().robot
        lidar, wider = robot.lidar, 100 * robot.radius - RADIUS  # A larger robot is told of the same gaps.
        beams = map(degrees, lidar.angle_list.tolist())
        miss, beam = min((abs((beam - ray.angle + 180) % 360 - 180), place) for place, beam in enumerate(beams))
        if miss > NEAR_ENOUGH:
            raise WorldError(
                phrase(
                    "The robot's lidar has no beam near {angle:g} degrees. Give it angle_range: 3.14 and number: 37.",
                    angle=ray.angle,
                )
            )
        far = float(lidar.range_data[beam])
        return reach if far >= lidar.range_max - 1e-9 else min(reach, max(0.0, 100 * far - wider))
