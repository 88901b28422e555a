"""The robot's controls in the lab, with no browser."""

import pytest

from mazepup.lab.app import App
from mazepup.lab.player import Player
from mazepup.lab.robots.link import Calibrations
from mazepup.lab.screen import Event
from mazepup.robots.links.simulated import SimulatedWire


def press(app, handler, value="", **details):
    app.handle(handler, Event(value, **details))
    app.settle()


def on_the_beach():
    """A simulated robot that has just set off to the right."""
    app = App("hunt/beach")
    press(app, "robot.connect", "simulated")
    press(app, "coach.press", "right")
    assert "Put the robot in the middle of row 0, column 0" in app.view()
    app.handle("robot.answer")
    app.tick(0.1)
    wheels = app.robot_link.robot.wire.wheels
    assert wheels.speed
    return app, wheels, app.screen.session.agent


def test_a_step_is_learnt_from_only_when_the_robot_arrives():
    app, wheels, agent = on_the_beach()
    assert agent.steps == 0
    app.settle()
    assert (agent.steps, wheels.x) == (1, pytest.approx(180))


@pytest.mark.parametrize(
    "act",
    [lambda app: app.handle("robot.stop"), lambda app: app.go("maze"), lambda app: app.handle("robot.disconnect")],
    ids=["Stop", "leaving", "Disconnect"],
)
def test_the_motors_stop_at_once_and_the_step_is_dropped(act):
    app, wheels, agent = on_the_beach()
    act(app)
    assert wheels.speed == 0
    app.settle()
    assert agent.steps == 0


def test_a_stall_is_a_pause_and_the_step_is_tried_again():
    app, wheels, agent = on_the_beach()
    press(app, "robot.jam", checked=True)
    assert ("The robot is stuck." in app.view(), agent.steps) == (True, 0)
    press(app, "robot.jam", checked=False)
    press(app, "robot.answer")
    assert (agent.steps, wheels.x) == (1, pytest.approx(180))


def test_the_robot_stays_connected_from_screen_to_screen():
    app = App("robot")
    press(app, "robot.connect", "simulated")
    app.go("hunt")
    assert "Connected to a simulated robot." in app.view()


@pytest.mark.parametrize(
    ("news", "words"), [("no-bluetooth", "cannot use Bluetooth"), ("not-chosen", "No hub was chosen")]
)
def test_with_no_hub_there_is_a_message_and_a_way_on(news, words):
    app = App("robot")
    app.handle("robot.connect", Event("bluetooth"))
    app.robot_link.hear(news, "")
    app.settle()
    assert words in app.view()
    assert "Use a simulated robot" in app.view()


def test_a_hub_that_is_stopped_while_connecting_is_let_go():
    app = App("robot")
    app.handle("robot.connect", Event("bluetooth"))
    app.go("hunt")
    assert [effect["act"] for effect in app.effects if effect["effect"] == "robot"] == ["open", "close"]
    assert not app.screen.robot.connected


def connect_to(app, name):
    """Play the shell's part, with a hub behind it."""
    hub = SimulatedWire()

    def settle():
        while app.busy():
            for effect in app.effects:
                if effect["effect"] == "robot":
                    hub.write(effect["data"].encode())
            app.effects.clear()
            hub.wait(0.1)
            app.robot_link.hear("data", hub.read().decode())
            app.tick(0.1)

    app.settle = settle
    app.handle("robot.connect", Event("bluetooth"))
    app.robot_link.robot.wire.now = hub.now
    app.robot_link.hear("open", name)
    settle()


def test_a_hub_is_checked_and_its_calibration_outlives_a_reload():
    app = App("robot")
    connect_to(app, "<b>Pup")
    assert "Check it and calibrate it" in app.view()
    press(app, "robot.check")
    for answer in ("", "back", "left", ""):
        press(app, "robot.answer", answer)
    assert "stops by itself" in app.view()
    press(app, "robot.calibrate")
    for amount in ("20", "", "40", "", "360"):
        press(app, "robot.answer", fields={"amount": amount})

    app = App("robot", app.work.everything())
    connect_to(app, "<b>Pup")
    assert app.robot_link.robot.calibration == app.shared(Calibrations).by_name["<b>Pup"] == (200, -1.25, 1)
    assert "Connected to &lt;b&gt;Pup." in app.view()


def test_in_blocked_or_moving_the_robot_says_what_happened():
    app = App("network")
    press(app, "driving.robot.connect", "simulated")
    press(app, "driving.steer", "forward")
    rover, wheels = app.screen.driving.session.rover, app.screen.driving.robot.wheels
    assert (rover.last, rover.drive.pose[0]) == (("forward", 100), pytest.approx(60 + wheels.x / 10))
    wheels.x = 510  # A centimetre from the wall.
    press(app, "driving.steer", "forward")
    assert (rover.last, rover.drive.state) == (("forward", -50), "blocked")
    assert App("network", app.work.everything()).screen.driving.session.rover.drive.state == "blocked"

    app.handle("driving.self_drive")
    while rover.drive.level.steps < 5 or wheels.done():
        app.tick(0.025)
    app.handle("driving.robot.stop")
    assert wheels.done()
    app.settle()
    assert (app.screen.driving.is_driving, rover.drive.level.steps) == (False, 5)


def test_the_motors_stop_at_once_when_any_job_fails():
    app, wheels, agent = on_the_beach()
    Player(app).start("broken", (1 / 0 for _ in "x"))
    with pytest.raises(ZeroDivisionError):
        app.tick(0.025)
    assert wheels.speed == 0
    app.settle()
    assert agent.steps == 0


def test_the_hub_stops_by_itself_when_the_page_stalls():
    app, wheels, agent = on_the_beach()
    wheels.done = lambda: False  # So only its watchdog can stop it.
    app.robot_link.robot.wire.wait(1.5)
    assert wheels.speed == 0
    app.settle()
    assert ("did not hear from this computer" in app.view(), agent.steps) == (True, 0)


def test_a_stop_that_is_lost_on_the_way_is_sent_again_after_the_screen_is_left():
    app, wheels, _ = on_the_beach()
    wire, wheels.done = app.robot_link.robot.wire, lambda: False
    wire.write = lambda data: None
    app.go("maze")
    del wire.write
    assert wheels.speed
    for _ in range(6):  # Too soon for the hub's watchdog, which waits for a second.
        app.tick(0.1)
    assert wheels.speed == 0
