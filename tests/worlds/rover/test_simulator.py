"""The rover in the real ir-sim. benchmarks/rover.py runs more seeds."""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest

from mazepup import Agent, MazepupError
from mazepup.worlds import Rover

pytestmark = pytest.mark.skipif(not find_spec("irsim"), reason="It needs mazepup[sim].")

WORLD = """
world: {width: 3, height: 2, step_time: 0.1}
robot:
  - kinematics: {name: diff}
    shape: {name: circle, radius: 0.1}
    state: [1, 1, 0]
    vel_min: [-1, -3]
    vel_max: [1, 3]
    sensors: [{name: lidar2d, range_max: 2, angle_range: 3.14159265, number: 37}]
obstacle:
  - {shape: {name: circle, radius: 0.3}, state: [2, 1, 0]}
"""


@pytest.fixture
def world_file(tmp_path):
    def write(text=WORLD):
        (tmp_path / "room.yaml").write_text(text)
        return tmp_path / "room.yaml"

    return write


@pytest.mark.parametrize("name", ["no-crash", "car"])
def test_both_simulators_agree_on_every_move_and_ray(name):
    settings = {"noise": 0, "readings": "numbers", "reach": 100, "senses": ["left side", "left", "front", "right"]}
    ours, theirs = Rover(name, **settings), Rover(name, simulator="ir-sim", **settings)
    for seed in (1, 2, 3):
        here, there = ours.begin(seed), theirs.begin(seed)
        for action in ["turn left", "forward", "turn right", *["forward"] * 60]:
            assert there.body.pose == pytest.approx(here.body.pose, abs=1e-6)
            assert there.state == pytest.approx(here.state, abs=3)  # There, a curve is many short straights.
            here.step(action)
            there.step(action)
            if here.stopped_by or there.stopped_by:
                break
        assert here.stopped_by == there.stopped_by == "hazard"


def test_policies_learnt_on_the_built_in_rover_drive_there_unchanged():
    shares = []
    for name in ("no-crash", "laps", "car"):
        agent = Agent(Rover(name), seed=1)
        agent.train(60)
        agent.world.simulator = "ir-sim"
        shares.append(agent.test(4).finished)
    assert sum(shares) / 3 >= 0.9


def test_an_agent_learns_there_from_nothing():
    agent = Agent(Rover("laps", simulator="ir-sim", senses=["left", "right"], speed=60), seed=1)
    assert agent.test(3).finished == 0
    agent.train(30)
    assert agent.test(3).finished == 1


def test_a_users_own_world_file(world_file):
    # The obstacle is 70 cm from the robot's middle, and the edge 100 to its side. It is 2 cm wider than ours.
    rover = Rover("no-crash", world_file=world_file(), noise=0, readings="numbers", reach=150)
    assert rover.reset()[1] == 68
    assert rover.begin().body.distances([90], 150) == pytest.approx([98])
    assert rover.step("forward")[0][1] == 60  # It carries on from its own place, though another trip has begun.

    agent = Agent(Rover("no-crash"), seed=1)
    agent.train(60)
    agent.world = Rover("no-crash", world_file=world_file())
    assert agent.route().finished
    assert "3 by 2 metres" in agent.route().picture().sentence()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (WORLD.replace("state: [1, 1, 0]", "state: [2, 1, 0]"), "starts inside a wall"),
        (WORLD.replace("name: diff", "name: omni"), "needs kinematics"),
        (WORLD.replace("number: 37", "number: 2"), "no beam near 25 degrees"),
        (WORLD.replace("obstacle:", "obstacles:"), "could not use 'room.yaml'"),
        ("", "could not use"),
        ("world: [", "could not use"),
        (None, "nowhere.yaml"),
    ],
)
def test_a_world_file_that_will_not_do_is_explained(text, message, world_file):
    with pytest.raises(MazepupError, match=message):
        Rover("no-crash", world_file="nowhere.yaml" if text is None else world_file(text)).reset()


@pytest.mark.skipif(not (shutil.which("xvfb-run") and find_spec("_tkinter")), reason="It needs Tk and Xvfb.")
def test_it_drives_in_ir_sims_window_and_in_ours():
    code = """
from mazepup import Agent
from mazepup.pictures.outputs.window import open_window
from mazepup.worlds import Rover
route = Agent(Rover("laps", simulator="ir-sim-window"), step_limit=3).route()
import matplotlib.pyplot
window = open_window()
window.show(route.picture())
theirs = matplotlib.pyplot.gcf().canvas.manager.window
print(route.steps, theirs.winfo_viewable(), len(window.canvas.find_withtag("moving")) > 10)
"""
    plain = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
    command = ["xvfb-run", "-a", sys.executable, "-c", code]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, env=plain)
    assert done.stdout.split() == ["3", "1", "True"], done.stderr
