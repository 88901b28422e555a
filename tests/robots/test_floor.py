"""Agents on the floor, with the simulated robot: where it really goes, and what is and is not learnt."""

import json

import pytest

from mazepup import Agent, Maze, MazepupError
from mazepup.robots import Calibration, Floor, Robot, RobotError
from mazepup.robots.jobs import checking
from mazepup.robots.jobs.floor_run import FloorRun
from mazepup.robots.jobs.moves import motion, square_of
from mazepup.robots.jobs.pen_run import run_for_world
from mazepup.robots.links.simulated import SimulatedWire
from mazepup.robots.saved_robots import Garage, garage_path
from mazepup.worlds import Bandit, BlockedOrMoving, Cliff, TreasureHunt, Windy


def values(agent):
    return list(agent.table.records())


def on_screen(world, episodes, seed=1):
    agent = Agent(world, seed=seed)
    agent.train(episodes)
    return agent


def square_under(wheels):
    return pytest.approx((-wheels.y / 180, wheels.x / 180), abs=0.03)


def tick_until(outing, reached):
    for _ in range(5000):
        if reached():
            return
        outing.tick()
        outing.robot.wire.wait(0.02)
    pytest.fail(outing.news)


def under_way(agent, **options):
    """An outing whose robot has just set off on its first step."""
    outing = FloorRun(agent, Robot.simulated(), episodes=1, **options)
    outing.tick()
    outing.post("carry on")
    wheels = outing.robot.wire.wheels
    tick_until(outing, lambda: wheels.speed or outing.is_asking)
    return outing, wheels


@pytest.mark.parametrize(
    "world",
    [TreasureHunt("cave"), Maze("X11\n111\n11Y", moves=["down-right", "up-left", "left", "up"]), Cliff(), Windy()],
    ids=["hunt", "diagonals", "cliff", "wind"],
)
def test_learning_on_the_floor_gives_the_same_table_as_on_screen_and_the_robot_follows(world):
    agent, twin, robot = Agent(world, seed=1, step_limit=25), Agent(world, seed=1, step_limit=25), Robot.simulated()
    outing, checked = FloorRun(agent, robot, episodes=3), set()

    def check(_):
        if outing.last_step and outing.steps not in checked:
            checked.add(outing.steps)
            assert square_of(world, outing.state) == square_under(robot.wire.wheels)

    outing.watchers.append(check)
    outing.finish()
    twin.train(3)
    assert (values(agent), len(checked)) == (values(twin), twin.steps)


def test_a_route_learnt_on_screen_is_driven_and_the_table_stays():
    agent, robot, pauses = on_screen(TreasureHunt(), 100), Robot.simulated(), []
    before, robot.answer_pause = values(agent), pauses.append
    assert robot.run(agent).news == "The robot reached the goal in 6 steps."
    assert (square_under(robot.wire.wheels), values(agent), len(pauses)) == ((3, 3), before, 1)
    robot.run(agent)
    assert pauses[1].words.startswith("Put the robot in the middle of row 0, column 0")


def test_the_floor_is_a_live_world_for_any_agent():
    with Robot.simulated() as robot:
        agent = Agent(Floor(TreasureHunt("beach"), robot), seed=1)
        agent.demonstrate(["right", "right", "down", "down"])
        route = agent.route()
        assert (route.reward, route.finished, square_under(robot.wire.wheels)) == (68, True, (2, 2))
        agent.step("right")
        agent.route()  # Part way through an episode, this takes the robot away to the exit.
        assert (agent.step("right").reward, square_under(robot.wire.wheels)) == (20, (0, 2))
        assert agent.train().episodes == 5
    with pytest.raises(MazepupError, match="needs a grid"):
        Floor(Bandit(), robot)


@pytest.mark.parametrize("seed", range(20))
def test_on_a_bad_line_no_move_is_doubled_and_no_failure_is_learnt(noisy, seed):
    inner = SimulatedWire()
    robot, agent = Robot(noisy(inner, 0.35, seed)), Agent(TreasureHunt("beach"), seed=seed)
    outing, wheels, checked = FloorRun(agent, robot, episodes=2), inner.wheels, set()

    def put_back(_):
        inner.wait(1)
        assert (wheels.speed, wheels.rate) == (0, 0)
        row, column = square_of(agent.world, outing.state)
        wheels.x, wheels.y, wheels.heading = column * 180, -row * 180, 0

    def check(_):
        if outing.last_step and outing.steps not in checked:
            checked.add(outing.steps)
            assert outing.state[0] == square_under(wheels)

    robot.answer_pause = put_back
    outing.watchers.append(check)
    outing.finish()
    assert values(agent) == values(on_screen(TreasureHunt("beach"), 2, seed))


@pytest.mark.parametrize(
    ("mishap", "words"),
    [
        (lambda wire: setattr(wire.wheels, "jammed", True), "The robot is stuck."),
        (lambda wire: wire.restart(), "The hub's program started again."),
        (lambda wire: setattr(wire, "trouble", "The link broke."), "The link broke."),
        (lambda wire: wire.wait(1), "The robot stopped, because it did not hear"),
    ],
)
def test_a_step_that_fails_is_explained_not_learnt_from_and_tried_again(mishap, words):
    agent = Agent(Maze("X1Y"), seed=1, explore=0)
    outing, wheels = under_way(agent)
    wheels.straight(10_000, wait=False)
    mishap(outing.robot.wire)
    tick_until(outing, lambda: outing.pause)
    assert outing.pause.startswith(words)
    assert "That step does not count. Put the robot in the middle of row 0, column 0" in outing.pause
    assert agent.steps == 0
    wheels.jammed = False
    outing.finish()
    assert (agent.history[0].finished, square_under(wheels)) == (True, (0, 2))


@pytest.mark.parametrize("deaf", ["read", "write"])
@pytest.mark.parametrize("moment", range(0, 30, 4))
def test_the_motors_stop_within_a_second_whichever_way_the_link_fails(deaf, moment):
    outing, wheels = under_way(Agent(Maze("X1Y"), seed=1))
    wire = outing.robot.wire
    wheels.straight(10_000, wait=False)
    tick_until(outing, lambda start=wire.clock: wire.clock >= start + moment / 100)
    setattr(wire, deaf, lambda *_: b"")
    lost_at = wire.clock
    tick_until(outing, lambda: not wheels.speed)
    assert wire.clock - lost_at <= 1


def test_stop_halts_the_motors_at_once_and_nothing_is_learnt():
    outing, wheels = under_way(Agent(Maze("X1Y"), seed=1))
    outing.post("stop")
    outing.tick()
    assert (wheels.speed, outing.over, outing.agent.steps, outing.robot.place) == (0, True, 0, None)


def test_ctrl_c_halts_the_motors():
    robot = Robot.simulated()
    agent, wait = Agent(Floor(Maze("X1Y"), robot), seed=1), robot.wire.wait

    def interrupt(seconds):
        if robot.wire.wheels.speed:
            raise KeyboardInterrupt
        wait(seconds)

    robot.wire.wait = interrupt
    with pytest.raises(KeyboardInterrupt):
        agent.step()
    assert (robot.wire.wheels.speed, agent.steps) == (0, 0)


def test_it_waits_for_advice_obeys_it_and_can_be_put_straight():
    outing, wheels = under_way(Agent(TreasureHunt("beach"), seed=1), asks=True)
    outing.post("advise", "sideways")
    outing.tick()
    assert (outing.is_asking, outing.news[:30]) == (True, "It cannot go 'sideways' here. ")
    outing.post("advise", "down")
    outing.tick()
    outing.post("carry on")
    tick_until(outing, lambda: outing.steps)
    # 0.7 of the reward of -1, and then the bonus of 10.
    assert (square_under(wheels), outing.agent.table[(0, 0), False]["down"]) == ((1, 0), pytest.approx(9.3))
    outing.post("straighten")
    outing.post("decline")
    tick_until(outing, lambda: outing.pause)
    assert "row 1, column 0" in outing.pause


def test_in_the_pen_a_wall_is_felt_or_seen_and_backing_is_never_blocked():
    robot = Robot.simulated()
    wheels = robot.wire.wheels
    robot.do(motion(robot, 0, 0, 0))
    wheels.x, wheels.heading = 400, 0  # 120 mm from touching.
    assert [robot.do(motion(robot, 0, 10, 0)) for _ in range(2)] == [False, True]
    assert (robot.do(motion(robot, 30, 3, 0)), wheels.heading) == (True, pytest.approx(0))
    wheels.heading = 180
    assert (robot.do(motion(robot, 0, -5, 120)), wheels.heading) == (False, pytest.approx(300))
    robot.wire.driver.senses[0].append(lambda: 120)
    wheels.x = 0
    assert (robot.do(motion(robot, 0, 10, 0)), wheels.x) == (True, 0)


def test_a_robot_in_the_pen_learns_to_back_out(tmp_path):
    agent = Agent(BlockedOrMoving(), seed=1)
    outing = run_for_world(agent, Robot.simulated(), episodes=1)
    tick_until(outing, lambda: outing.steps == 20)
    outing.stop()
    agent.save(tmp_path / "part.json")
    agent = Agent.open(tmp_path / "part.json")
    assert Robot.simulated().learn(agent).level.reached_at
    assert (agent.steps, agent.policy["moving"], agent.policy["blocked"][:4]) == (1020, "forward", "back")


def test_check_and_calibration_mend_a_robot_that_is_built_backwards_with_other_wheels():
    robot = Robot.simulated()
    wheels, straight, turn = robot.wire.wheels, robot.wire.wheels.straight, robot.wire.wheels.turn
    wheels.straight = lambda distance, wait: straight(-1.25 * distance, wait)
    wheels.turn = lambda angle, wait: turn(-0.8 * angle, wait)
    answers = iter(["", "sideways", "Back", "right", "", "18", "", "six", "625", "62,5 cm", "", "288"])
    asked = []
    robot.answer_pause = lambda pause: asked.append(pause.words) or next(answers)
    assert "stops by itself" in robot.do(checking.check(robot))
    robot.do(checking.calibrate(robot))
    assert robot.calibration == Calibration(180, -0.8, -1.25)
    assert asked[9] == "That should be from 25 to 100 cm. How far did it really go?"
    robot.answer_pause = lambda _: ""
    robot.run(on_screen(TreasureHunt(), 100))
    assert square_under(wheels) == (3, 3)


def test_the_check_fails_a_hub_that_does_not_stop_by_itself(monkeypatch):
    monkeypatch.setattr("mazepup.robots.programs.hub.WATCHDOG", 10**6)
    robot = Robot.simulated()
    with pytest.raises(RobotError, match="not safe to use"):
        robot.do(checking.check(robot))


def test_what_is_remembered_is_private_versioned_and_checked():
    garage = Garage()
    garage.calibrations["Pup"], code = Calibration(200, -1.02, 0.97), garage.new_code()
    assert garage.save().stat().st_mode & 0o077 == 0
    assert (Garage.open().calibration_of("Pup"), Garage.open().codes) == ((200, -1.02, 0.97), [code])
    good = json.loads(garage_path().read_text())
    for change in (
        {"version": 2},
        {"codes": "x"},
        {"last": 3},
        {"robots": {"Pup": {"square": 1, "forward": 1, "turn": 1}}},
    ):
        garage_path().write_text(json.dumps(good | change))
        with pytest.raises(MazepupError, match="damaged, or is from another version"):
            Garage.open()
