"""`mazepup robot`, with the simulated robot."""

import json
import signal

import pytest

from mazepup import Agent, Maze
from mazepup.robots import Robot
from mazepup.robots.links.simulated import SimulatedWire
from mazepup.robots.programs.files import programs
from mazepup.robots.saved_robots import Garage


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))


@pytest.fixture
def hub(monkeypatch):
    """A robot called Pup that the command takes for a real one."""
    wire = SimulatedWire()
    wire.name = "Pup"
    monkeypatch.setattr(Robot, "is_simulated", False)
    monkeypatch.setattr(Robot, "bluetooth", lambda name: Robot(wire, Garage.open().calibration_of(name)))
    return wire


@pytest.mark.parametrize(("world", "steps"), [("", 6), ("beach", 4), ("Cave", 12)])
def test_run_trains_on_screen_and_then_drives_the_best_route(mazepup, world, steps):
    words = mazepup(f"robot run {world} --simulated --seed 1").words
    assert words.startswith("On screen first. Learnt in")
    assert words.endswith(f"reward 50. The robot reached the goal in {steps} steps.")


def test_learning_is_saved_to_a_new_file_and_can_be_carried_on(mazepup):
    for _ in range(2):
        result = mazepup("robot learn --simulated --seed 1 --episodes 2")
    assert result.words.endswith("mazepup robot learn floor-2.json")
    mazepup("robot learn floor-2.json --simulated")
    twin = Agent(Agent.open("floor-1.json").world, seed=1)
    twin.train(3)
    assert list(Agent.open("floor-3.json").table.records()) == list(twin.table.records())


def test_typed_advice_is_obeyed(mazepup):
    words = mazepup("robot learn --simulated --advice", typed="Right\nright\nupp\ndown\ndown\nright\ndown\n").words
    assert "It cannot go 'upp' here." in words
    assert "Episode 1 reached the goal in 6 steps, for a reward of 66." in words


def test_a_calibration_and_the_robot_are_remembered(mazepup, hub):
    assert mazepup("robot --name Pup", typed="\nforward\nleft\n\n24\n\n40\n\n360\n").code == 0
    hub.wheels.x = hub.wheels.y = hub.wheels.heading = 0
    agent = Agent(Maze("X1Y"), seed=1)
    agent.train(5)
    agent.save("pup.json")
    assert "has not been calibrated" not in mazepup("robot run pup.json", typed="\n").words
    assert hub.wheels.x == pytest.approx(2 * 240 * 50 / 40)


def test_with_nobody_to_carry_it_back_the_table_is_still_kept(mazepup, hub):
    result = mazepup("robot learn --name Pup --episodes 2 --seed 1", typed="\n")
    assert (result.code, len(Agent.open("floor-1.json").history)) == (2, 1)
    assert "needs a person" in result.error


def test_each_bridge_gets_a_code_of_its_own(mazepup, tmp_path):
    for folder in "ab":
        assert mazepup(f"robot bridge {folder}", typed="Our Wi-Fi\nsec ret\n").code == 0
    first, second = (json.loads((tmp_path / folder / "bridge.json").read_text()) for folder in "ab")
    assert (first["wifi"], first["password"]) == ("Our Wi-Fi", "sec ret")
    assert Garage.open().codes == [second["code"], first["code"]] != [first["code"]] * 2
    (tmp_path / "main.py").write_text("print('mine')")
    assert "left alone" in mazepup("robot bridge .", typed="a\nb\n").error


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", "Say which robot"),
        ("lern --simulated", "Did you mean 'learn'?"),
        ("run --simulated --name Pup", "only one of"),
        ("run --simulated --episodes 3", "takes no --episodes"),
        ("run bandit --simulated", "needs a grid"),
        ("run --wifi 127.0.0.1", "has not been paired"),
        ("run --wifi 127.0.0.1:port", "is not an address"),
        ("bridge", "Give a folder"),
    ],
)
def test_bad_input_gets_one_message(mazepup, line, words):
    result = mazepup(f"robot {line}")
    assert (result.code, words in result.error) == (2, True), result.error


def test_in_a_terminal_it_waits_to_be_carried_and_ctrl_c_keeps_the_table(terminal, tmp_path):
    session = terminal("robot learn classic --simulated --seed 1")
    session.read_until("carry on.")
    session.press("\n")
    session.read_until("Step 1:")
    session.process.send_signal(signal.SIGINT)
    assert "Stopped. The table is kept." in session.read_until()
    assert (session.process.wait(), Agent.open(tmp_path / "floor-1.json").steps > 0) == (130, True)


def test_pack_writes_both_programs_and_no_pairing_code(mazepup, tmp_path):
    mazepup("robot bridge mine", typed="Our Wi-Fi\nsecret\n")
    assert mazepup("pack out").code == 0
    written = {path.name: path.read_bytes() for path in (tmp_path / "out" / "robot").iterdir()}
    assert written == programs()
    assert Garage.open().codes[0].encode() not in written["main.py"]
