"""Web Bluetooth from the lab, to a stand-in hub."""

from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect

from mazepup.robots import Robot, RobotError
from mazepup.robots.jobs import checking

from ..robots.pybricks_hub import PybricksHub, on_the_air


def with_hub(lab):
    hub = PybricksHub()

    def events():
        if hub.drop_when_moving and hub.inside.wheels.speed:
            hub.drop_when_moving = False
            return None
        return [list(event) for event in hub.events(0.1)]

    lab.page.expose_function("hubWrite", hub.write)
    lab.page.expose_function("hubEvents", events)
    lab.page.expose_function("hubRead", lambda name: list(hub.firmware if name == "firmware" else hub.capabilities()))
    lab.page.add_init_script(path=Path(__file__).with_name("bluetooth.js"))
    return hub


def carry_on_until(lab, reached):
    """Press Carry on whenever it is offered. A busy computer can lose the link by itself."""
    for _ in range(600):
        if reached():
            return
        if lab.page.locator("#robot-answer").count():
            lab.press("Carry on")
        lab.page.wait_for_timeout(50)
    pytest.fail(lab.page.inner_text("#robot-bar"))


def test_the_lab_sends_what_pybricksdev_sends_drives_reconnects_and_stops(lab, monkeypatch):
    pytest.importorskip("pybricksdev", reason="It needs mazepup[lego].")
    theirs = on_the_air(monkeypatch.setattr)
    with Robot.bluetooth("Pup") as robot, suppress(RobotError):
        robot.do(checking.greet())

    hub, page = with_hub(lab), lab.open("robot")
    lab.press("Connect a LEGO robot")
    expect(page.locator("#robot-bar")).to_contain_text("Check it and calibrate it")
    assert hub.download() == theirs.download()
    assert hub.writes[len(hub.download())] == theirs.writes[len(theirs.download())]
    lab.check_accessibility()

    page.click("text=the treasure hunt")
    lab.answered().click('[data-click="coach.press"][data-value="right"]')
    hub.drop_when_moving, wheels = True, hub.inside.wheels
    carry_on_until(lab, lambda: not hub.drop_when_moving)
    expect(page.locator("#robot-bar")).to_contain_text("The link to the robot was lost.")
    carry_on_until(lab, lambda: "reward -1" in page.inner_text("main").replace("\u2212", "-"))
    assert page.evaluate("choosers") == 1

    wheels.done = lambda: False  # From now on, only being told to stops it.
    page.click('[data-click="coach.press"][data-value="right"]')
    carry_on_until(lab, lambda: wheels.speed)
    sent = len(hub.writes)
    lab.press("Stop")
    carry_on_until(lab, lambda: any(b" S*" in write for write in hub.writes[sent:]) and not wheels.speed)

    page.evaluate("dispatchEvent(new Event('pagehide'))")
    carry_on_until(lab, lambda: not hub.running)


def test_a_browser_with_no_bluetooth_says_so_and_the_simulated_robot_passes_its_check(lab):
    lab.page.add_init_script("delete Navigator.prototype.bluetooth")
    page = lab.open("robot")
    lab.press("Connect a LEGO robot")
    expect(page.locator("#robot-panel")).to_contain_text("This page cannot use Bluetooth.")
    lab.press("Use a simulated robot")
    for name in ("Check", "Carry on", "forward", "left", "Carry on"):
        lab.settled()
        lab.press(name)
    expect(page.locator("#robot-bar")).to_contain_text("The robot drives, turns and stops by itself.")
