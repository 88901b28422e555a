"""The rover's screen, with no browser."""

import pytest

from mazepup.lab.app import App
from mazepup.lab.screen import Event
from mazepup.lab.screens.rover.program import program_for
from mazepup.worlds import Rover
from mazepup.worlds.rover.challenges import CHALLENGES
from mazepup.worlds.rover.senses import SENSES


def run(app, seconds=1000):
    for _ in range(int(seconds * 10)):
        if app.busy():
            app.tick(0.1)
    return app.view()


def paint(app, tool, *cells):
    app.handle("draw.pick", Event(tool))
    for cell in cells:
        app.handle("draw.touch", Event(cell=cell, phase="down"))
    return app.view()


def test_training_ends_in_ten_tests_and_survives_a_reload_and_forget_can_be_undone():
    app = App("rover/find-light")
    app.screen.agent.seed = 1
    app.handle("run.train", Event())
    assert "Light on the left: <b>turn left</b>" in run(app)
    assert len(app.screen.run.tests) == 10
    assert not app.screen.run.falls_short
    table = dict(app.screen.agent.table)
    assert App("rover", app.work.everything()).screen.agent.table == table
    for handler, value in (("run.forget", Event()), ("set", Event("2", "progress_reward"))):
        before = str(app.screen.agent.table)
        app.handle(handler, value)
        assert not app.screen.agent.steps
        app.handle("undo", Event())
        assert str(app.screen.agent.table) == before


def test_watching_draws_between_steps_and_can_be_paused():
    app = App("rover/laps")
    app.screen.agent.seed = 2
    app.handle("run.watch", Event())
    places = set()
    for _ in range(8):
        app.tick(0.025)
        places.add(app.screen.run.arena_picture().rover[:2])
    assert (len(places), app.screen.agent.steps) in ((8, 2), (8, 3))
    for _ in range(2):
        app.handle("run.watch", Event())
    assert "Episode 1 crashes after" in run(app)


def test_driving_by_hand_teaches_the_agent_nothing():
    app = App("rover/laps")
    app.handle("show", Event("drive"))
    app.handle("run.steer", Event("ArrowLeft"))
    run(app)
    assert app.screen.run.trip.actions == ["turn left"]
    app.handle("run.steer", Event("ArrowUp"))
    assert "Your rover crashes" in run(app)
    assert app.screen.agent.steps == 0


def test_a_track_is_used_once_it_is_closed_and_an_open_one_is_kept():
    app = App("rover/laps")
    usual = app.screen.world.arena
    app.handle("show", Event("draw"))
    app.handle("draw.reshape", Event("empty"))
    assert "not closed: it stops at row 0, column 0" in paint(app, "=", (0, 0), (0, 1), (1, 1))
    assert app.screen.world.arena == usual
    app = App("rover", app.work.everything())
    app.handle("show", Event("draw"))
    for key in ("ArrowDown", "Space"):
        app.handle("draw.key", Event(key))
    assert app.screen.world.arena == "==....\n==....\n......\n......"
    assert App(app.link().partition("#")[2]).screen.world.arena == app.screen.world.arena


def test_a_wrong_setting_or_address_is_explained():
    app = App("rover/lpas")
    assert "Did you mean 'laps'" in app.notices[0].text
    app.handle("set", Event("fast", "speed"))
    assert "not a number" in app.notices[-1].text


@pytest.mark.parametrize("name", CHALLENGES)
def test_the_three_functions_drive_and_pay_just_as_the_controls_do(name):
    rover, names = Rover(name, noise=0, step_reward=0.5, turn_reward=-1), {}
    exec(program_for(rover).partition("agent = ")[0], names)
    for seed in range(3):
        ours, theirs = rover.begin(seed), names["world"].begin(seed)
        for action in ["turn left", "turn right", *["forward"] * 80]:
            if not ours.stopped_by:
                assert theirs.step(action)[1:] == pytest.approx(ours.step(action)[1:], abs=0.01)


def test_every_sense_can_be_written_as_python():
    names = {}
    exec(program_for(Rover("keep-dark", senses=SENSES, bands=3, arena="L..")).partition("agent = ")[0], names)
    assert (len(names["world"].reset()), names["world"].arena) == (16, "L..")


def test_a_rover_that_does_not_drive_well_is_told_so_and_the_advice_works_and_can_be_undone():
    app = App("rover/line")
    app.screen.agent.seed = 1
    app.handle("set", Event("300", "speed"))
    app.handle("run.train", Event())
    assert "It does not drive well: it passed 0 of 10 tests." in run(app)
    app.handle("why.ask", Event())
    assert "trying some changes" in app.view()
    assert "Put speed back to its default" in run(app)
    app.handle("why.mend", Event())
    shown = run(app)
    assert ("It passed 10 of 10 tests." in shown, "Why?" in shown) == (True, False)
    app.handle("undo", Event())
    assert app.screen.world.speed == 300
