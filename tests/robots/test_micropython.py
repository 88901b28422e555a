"""The shipped hub and bridge programs, unchanged, under real MicroPython."""

import json
import os
import select
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from mazepup import Agent
from mazepup.robots import Robot, RobotError
from mazepup.robots.jobs import checking
from mazepup.robots.jobs.moves import distance_ahead
from mazepup.robots.links.wifi import WifiWire
from mazepup.robots.links.wire import Wire
from mazepup.robots.programs.files import programs, write_bridge
from mazepup.robots.programs.hub import seal
from mazepup.worlds import TreasureHunt

HERE = Path(__file__).parent
MICROPYTHON = shutil.which("micropython", path=HERE.parents[1] / ".cache/micropython/bin") or shutil.which(
    "micropython"
)
pytestmark = pytest.mark.skipif(
    not MICROPYTHON or sys.platform == "win32", reason="It needs conda-forge's micropython, and pseudo-terminals."
)


def until(reached):
    deadline = time.monotonic() + 60
    while not (found := reached()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


class Bench:
    """Starts the programs, and reads what their hardware was told to do."""

    def __init__(self, folder):
        self.folder, self.processes, self.ends = folder, [], []
        (folder / "hub.py").write_bytes(programs()["hub.py"])

    def pty(self):
        import tty

        near, far = os.openpty()
        tty.setraw(far)
        self.ends += [near, far]
        return near, far

    def start(self, program, *serial, **ends):
        command = [MICROPYTHON, HERE / "hardware.py", program, f"{program}.log", *serial]
        (self.folder / f"{program}.log").touch()
        self.processes.append(subprocess.Popen(command, cwd=self.folder, **ends))

    def log(self, program="hub.py"):
        return (self.folder / f"{program}.log").read_text().splitlines()

    def hub_on_a_pty(self):
        near, far = self.pty()
        self.start("hub.py", stdin=far, stdout=far)
        wire = PtyWire(near)
        until(lambda: b"READY" in wire.read())
        return wire

    def hub_and_bridge(self):
        """Gives the address. Two ptys, joined by this process, play the wire between the two."""
        write_bridge(self.folder, "School", "secret")
        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
        settings = self.folder / "bridge.json"
        settings.write_text(json.dumps(json.loads(settings.read_text()) | {"port": port}))
        (hub_side, hub_end), (bridge_side, bridge_end) = self.pty(), self.pty()
        self.start("hub.py", os.ttyname(hub_end), stdin=self.pty()[1], stdout=subprocess.DEVNULL)
        self.start("main.py", os.ttyname(bridge_end), stdout=subprocess.DEVNULL)
        os.write(hub_side, b"\x00\xfe ets Jan  8 2013,rst cause:2\r\n\x8c")  # The board's boot loader.
        for source, sink in ((hub_side, bridge_side), (bridge_side, hub_side)):
            self.processes.append(subprocess.Popen(["cat"], stdin=source, stdout=sink))
        until(lambda: "terminal False" in self.log("main.py"))
        return f"127.0.0.1:{port}"


class PtyWire(Wire):
    def __init__(self, end):
        self.end = end

    def open(self):
        pass

    def read(self):
        return os.read(self.end, 4096) if select.select([self.end], [], [], 0)[0] else b""

    def write(self, data):
        os.write(self.end, data)


@pytest.fixture
def bench(tmp_path):
    bench = Bench(tmp_path)
    yield bench
    for process in bench.processes:
        process.kill()
        process.wait()
    for end in bench.ends:
        os.close(end)


def patiently(robot, job):
    """A busy computer can lose a link, so try again as a person would."""
    for _ in range(5):
        with suppress(RobotError):
            return robot.do(job())
    return robot.do(job())


def hunt(bench, wire):
    """Learn one episode on the floor, after a demonstration on screen."""
    agent, twin = Agent(TreasureHunt(), seed=3), Agent(TreasureHunt(), seed=3)
    for each in (agent, twin):
        each.demonstrate(["right", "right", "down", "down", "right", "down"])
        each.explore = 0
    twin.train(1)
    pauses = []
    with Robot(wire) as robot:
        robot.answer_pause = lambda pause: pauses.append(pause) or len(pauses) < 100 or pytest.fail(pause.words)
        assert patiently(robot, distance_ahead) == 312
        robot.learn(agent)
    assert (agent.history[-1].reward, list(agent.table.records())) == (66, list(twin.table.records()))
    assert set(wire.harms) == {"drop", "double", "head", "tail", "middle"}

    made = [line for line in bench.log() if line != "brake"]
    sent, route = iter(wire.motions), ["F 180", "F 180", "R 90", "F 180", "F 180", "L 90", "F 180", "R 90", "F 180"]
    assert all(motion in sent for motion in made), "It made a move twice, or one that was never sent."
    assert made == route if len(pauses) == 1 else made.count("F 180") >= 6


def test_the_hub_finishes_a_hunt_over_a_bad_line(bench, noisy):
    hunt(bench, noisy(bench.hub_on_a_pty(), 0.25, seed=1))


def test_the_hub_brakes_when_the_heartbeats_end_and_its_program_ends_with_the_link(bench):
    wire = bench.hub_on_a_pty()
    wire.write(b"1 I\n2 V 100 0\n")
    until(lambda: "brake" in bench.log())
    assert (bench.log(), bench.processes[0].poll()) == (["V 100 0", "brake"], None)
    (bench.folder / "out-of-range").touch()
    assert bench.processes[0].wait(60) == 0


def test_only_the_paired_computer_drives_through_the_bridge_and_it_finishes_a_hunt(bench, noisy):
    address = bench.hub_and_bridge()
    assert bench.log("main.py")[:3] == ["hotspot False", "station True", "joined School secret"]
    with pytest.raises(RobotError, match="paired with another computer"), Robot.wifi(address, "A" * 20) as stranger:
        stranger.do(checking.greet())
    with socket.create_connection(("127.0.0.1", int(address.split(":")[1])), 60) as unpaired:
        unpaired.sendall(f"{seal('1 I')}\n{seal('2 F 999')}\n".encode())
        with suppress(ConnectionError):
            while unpaired.recv(100):
                pass
    assert bench.log() == []

    wire = Robot.wifi(address).wire
    hunt(bench, noisy(wire, 0.25, seed=2))
    with Robot(wire) as robot:  # The same computer comes back, and goes away in the middle of a move.
        patiently(robot, checking.greet)
        wire.write(f"{seal('900 V 100 0')}\n".encode())
        until(lambda: bench.log()[-1] == "V 100 0" or bench.log()[-2] == "V 100 0")
        wire.close()
        until(lambda: bench.log()[-2:] == ["V 100 0", "brake"])


def test_the_shipped_bridge_stays_off_until_it_is_given_a_code(bench):
    (bench.folder / "main.py").write_bytes(programs()["main.py"])
    bench.start("main.py", stdout=subprocess.PIPE)
    assert b"the bridge is off" in bench.processes[0].communicate(timeout=60)[0]
    assert bench.log("main.py") == []


def test_no_bridge_at_the_address_gets_a_plain_message():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        robot = Robot(WifiWire(f"127.0.0.1:{unused.getsockname()[1]}", ["A" * 20]))
        with pytest.raises(RobotError, match=r"Nothing answers at 127\.0\.0\.1"):
            robot.do(checking.greet())
