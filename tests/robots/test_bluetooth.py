"""Bluetooth from Python: the real pybricksdev, with a stand-in for the radio."""

import asyncio
import sys

import pytest

from mazepup import Agent, Maze, MazepupError
from mazepup.robots import Robot, RobotError
from mazepup.robots.jobs import checking

from .pybricks_hub import on_the_air

pytest.importorskip("pybricksdev", reason="It needs mazepup[lego].")


@pytest.fixture
def hub(monkeypatch):
    return on_the_air(monkeypatch.setattr)


def test_the_program_is_downloaded_and_a_route_is_driven_across_a_lost_link(hub):
    agent, pauses = Agent(Maze("X1Y"), seed=1), []
    agent.train(5)
    hub.drop_when_moving = True
    with Robot.bluetooth("Pup") as robot:
        robot.answer_pause = lambda pause: pauses.append(pause.words) or len(pauses) < 20 or pytest.fail(pause.words)
        assert robot.run(agent).news == "The robot reached the goal in 2 steps."
    assert pauses[1].startswith("The link to the robot was lost.")
    assert hub.program[4:15] == b"__main__\0M\x06"
    assert hub.writes[len(hub.download())].startswith(b"\x061 I*")
    assert (hub.writes[-1], hub.running) == (b"\0", False)


def test_another_name_and_old_firmware_each_get_a_plain_message(hub):
    hub.firmware = b"3.6.1"
    for name, words in (("Rex", "No hub called 'Rex' was found"), ("Pup", "needs Pybricks 4")):
        with pytest.raises(RobotError, match=words), Robot.bluetooth(name) as robot:
            robot.do(checking.greet())
    assert [write for write in hub.writes if write != b"\0"] == []
    with pytest.raises(MazepupError, match="Give the hub's name"):
        Robot.bluetooth("")


def test_no_bluetooth_and_no_pybricksdev_each_get_a_plain_message(monkeypatch):
    from bleak.exc import BleakError

    async def no_radio(name):
        await asyncio.sleep(0)
        raise BleakError("No Bluetooth adapters found.")

    monkeypatch.setattr("mazepup.robots.links.bluetooth.find_device", no_radio)
    with pytest.raises(RobotError, match="Bluetooth is off, missing or not allowed"), Robot.bluetooth("Pup") as robot:
        robot.do(checking.greet())
    monkeypatch.delitem(sys.modules, "mazepup.robots.links.bluetooth")
    monkeypatch.setitem(sys.modules, "pybricksdev.ble", None)
    with pytest.raises(MazepupError, match=r"'lego' extra.* pip install .pybricksdev"):
        Robot.bluetooth("Pup")
