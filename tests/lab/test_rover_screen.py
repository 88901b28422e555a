"""The rover's screen, with no browser."""

import json
import re
from html import unescape
from random import Random

import pytest
from browser_model import Computer

from mazepup.lab.app import App
from mazepup.lab.player import SPEEDS
from mazepup.lab.screen import Event
from mazepup.lab.screens.rover.program import program_for
from mazepup.worlds import Rover


def run(app, seconds=1000):
    app.view()
    for _ in range(int(seconds * 10)):
        if app.busy():
            app.tick(0.1)
    return app.view()


def press(app, *presses):
    for each in presses:
        handler, *value = each if isinstance(each, tuple) else (each,)
        app.handle(handler, Event(*value))
    return app.view()


def reloaded(app):
    app.work.keep()
    return App(app.route, app.work.records)


def paint(app, tool, *cells):
    app.handle("draw.pick", Event(tool))
    for cell in cells:
        app.handle("draw.touch", Event(cell=cell, phase="down"))
    return app.view()


def trained(name, seed=1):
    app = App(f"rover/{name}")
    app.screen.session.agent.seed = seed
    press(app, "run.train")
    run(app)
    return app


def test_training_ends_in_ten_tests_and_survives_a_reload():
    app = trained("find-light")
    assert "Light on the left: <b>turn left</b>" in app.view()
    assert (len(app.screen.run.tests), app.screen.run.status.trouble) == (10, False)
    assert App("rover", app.work.everything()).screen.session.agent.table == dict(app.screen.session.agent.table)


@pytest.mark.parametrize("change", ["run.forget", ("settings.set", "2", "progress_reward")])
def test_emptying_the_table_can_be_undone_after_a_reload_and_a_visit_to_another_challenge(change):
    app = trained("find-light")
    before = str(app.screen.session.agent.table)
    assert "of 10 tests" not in press(app, change)
    assert not app.screen.session.agent.steps
    app.show("rover/laps")
    assert not app.screen.session.undo_label
    app = reloaded(app)
    app.show("rover/find-light")
    press(app, "undo")
    assert str(app.screen.session.agent.table) == before


@pytest.mark.parametrize("setting", [("40", "speed"), ("", "speed"), ("fast", "speed"), ("2", "speed")])
def test_a_setting_that_is_refused_or_changes_nothing_keeps_the_table(setting):
    app = trained("laps")
    press(app, ("settings.set", *setting))
    assert app.screen.session.agent.steps
    assert bool(app.notices) == (setting[0] in ("fast", "2"))


def test_watching_draws_between_steps_and_can_be_paused():
    app = App("rover/laps")
    app.screen.session.agent.seed = 2
    app.handle("run.watch")
    places = set()
    for _ in range(8):
        app.tick(0.025)
        places.add(app.screen.run.picture().rover[:2])
    assert (len(places), app.screen.session.agent.steps) in ((8, 2), (8, 3))
    assert "Paused." in press(app, "run.watch")
    app.handle("run.watch")
    assert "Episode 1 crashes after" in run(app)


def test_training_ends_the_same_at_any_speed():
    app = App("rover/line")
    app.screen.session.agent.seed = 1
    press(app, ("run.player.set_speed", "1"), "run.train")
    assert "Move:" in run(app, seconds=2)
    assert app.screen.session.agent.steps in (10, 11)
    press(app, ("run.player.set_speed", "4"))
    run(app)
    assert dict(app.screen.session.agent.table) == dict(trained("line").screen.session.agent.table)


@pytest.mark.parametrize(("kept", "steps_a_second"), [(0, 1), (1, 5), (2, None), (3, 40)])
def test_a_released_speed_becomes_the_nearest(kept, steps_a_second):
    # They were 1.25, 5, 10 and 25 steps a second. The automatic speed is 10.
    record = {"name": "line", "agents": {}, "drafts": {"line": ""}, "programs": {"line": ""}, "speed": kept}
    screen = App("rover", {"RoverScreen@1": json.dumps(record)}).screen
    assert SPEEDS[screen.run.player.speed][1] == steps_a_second
    assert screen.box.code == program_for(Rover("line"))


def test_stopping_the_film_of_a_test_keeps_its_result():
    app = trained("laps")
    press(app, "run.test")
    run(app, seconds=1)
    assert app.busy()
    assert "of 10 tests" in press(app, "run.test")
    assert not app.busy()


def test_driving_by_hand_teaches_the_agent_nothing():
    app = App("rover/laps")
    press(app, ("show", "drive"), ("drive.steer", "ArrowLeft"))
    run(app)
    assert app.screen.run.trip.actions == ["turn left"]
    press(app, ("drive.steer", "ArrowUp"))
    shown = run(app)
    assert ("Your rover crashes" in shown, "Why?" in shown, app.screen.session.agent.steps) == (True, False, 0)
    assert "Your rover" not in press(app, ("show", "senses"))
    press(app, ("settings.set", "forward", "moves", False), ("show", "drive"), ("drive.steer", "ArrowUp"))
    assert "no move for that" in app.notices[0].text


def test_a_track_is_used_once_it_is_closed_and_an_open_one_is_kept():
    app = App("rover/laps")
    usual = app.screen.session.rover.arena
    assert "needs a track. Draw a ring, one" in press(app, ("show", "draw"), ("draw.reshape", "empty"))
    assert "not closed: it stops at row 0, column 0" in paint(app, "=", (0, 0), (0, 1), (1, 1))
    assert app.screen.session.rover.arena == usual
    app = reloaded(app)
    assert "Your drawing is not finished" in app.view()
    press(app, ("show", "draw"), ("draw.key", "ArrowDown"), ("draw.key", "Space"))
    assert app.screen.session.rover.arena == "==....\n==....\n......\n......"
    assert App(app.link().partition("#")[2]).screen.session.rover.arena == app.screen.session.rover.arena


def test_a_replaced_draft_comes_back_after_a_reload_and_one_drag_is_one_undo():
    app = App("rover/laps")
    press(app, ("show", "draw"), ("draw.reshape", "empty"))
    for column, phase in enumerate(("down", "drag", "drag", "up")):
        app.handle("draw.touch", Event(cell=(0, column), phase=phase))
    press(app, "draw.usual")
    app, drafts = reloaded(app), []
    for _ in range(3):
        press(app, "undo")
        drafts.append(app.screen.session.sketch[:6])
    assert drafts == ["===...", "......", ""]


def test_a_typed_arena_with_a_mistake_stays_in_its_box():
    app = App("rover/no-crash")
    press(app, ("show", "draw"), ("draw.typed", "..?\n..."))
    assert "column 2" in app.notices[0].text
    assert "..?\n..." in press(reloaded(app), ("show", "draw"))
    assert "..?" not in press(app, ("draw.typed", "..#\n..."))


def test_the_car_is_tested_on_a_drawn_track_and_on_new_ones():
    app, track = trained("car"), "==o==\n=...=\n=...=\n====="
    assert "tests, on new tracks" in app.screen.run.status.news
    press(app, ("show", "draw"))
    paint(app, "=", (0, 0))  # It is road already.
    assert len(app.screen.session.rover.arenas) == 4
    press(app, ("draw.typed", track), "run.test")
    run(app)
    tester = app.screen.run
    assert {trip.arena.text for trip in (tester.trip, *(route.trip for route in tester.tests))} == {track}
    assert f"passed {sum(route.finished for route in tester.tests)} of 10 tests, on your track" in tester.status.news
    assert "of 10 tests, on new tracks" in tester.status.detail


def test_why_asks_about_the_track_that_the_car_was_tested_on():
    app = trained("car")
    # Its rays cannot see a line, so it fails here, though it still passes on the new tracks.
    press(app, ("show", "draw"), ("draw.typed", "-----\n-...-\n-----"), "run.test")
    assert "passed 0 of 10 tests, on your track" in run(app)
    assert app.screen.session.agent.test(20).finished > 0.8
    press(app, ("show", "why"))
    assert "It does not drive well: it passed 0 of 20 tests." in run(app)


def test_the_plain_address_leads_to_the_last_challenge_and_names_it():
    assert App("rover", App("rover/line").work.everything()).route == "rover/line"


def test_a_wrong_address_is_explained():
    app = App("rover/lpas")
    assert "Did you mean 'laps'" in app.notices[0].text
    assert "Drive a lap" in app.view()


def test_a_rover_that_does_not_drive_well_is_told_so_and_the_advice_works_and_can_be_undone():
    app = App("rover/line")
    app.screen.session.agent.seed = 1
    press(app, ("settings.set", "300", "speed"), "run.train")
    assert "It does not drive well: it passed 0 of 10 tests." in run(app)
    assert "trying some changes" in press(app, ("show", "why"))
    assert "Put speed back to its default" in run(app)
    press(app, "why.fix")
    shown = run(app)
    assert ("It passed 10 of 10 tests." in shown, "Why?" in shown) == (True, False)
    assert "of 10 tests" not in press(app, "undo")
    assert app.screen.session.rover.speed == 300


def test_why_stays_open_when_another_tab_trains_a_rover_but_not_in_another_challenge():
    computer = Computer()
    asking = computer.visit("rover/line")
    asking.app.screen.session.agent.seed = 1
    asking.press("settings.set", "300", name="speed")
    asking.press("run.train")
    asking.press("show", "why")
    computer.settle()
    computer.visit("rover/laps").click("Yes, that is me").press("run.train")
    computer.settle()
    asking.run()
    assert asking.app.screen.session.agents["laps"].steps
    assert "Put speed back to its default" in asking.words
    assert asking.go("rover/laps").app.screen.tab == "table"


def test_a_program_follows_the_controls_until_it_is_edited_and_then_says_when_they_change():
    app, stale = App("rover/laps"), "have changed, but this program has not"
    press(app, "switch_python", "switch_python", ("settings.set", "55", "reach"), "switch_python")
    assert "rover.left < 55" in app.screen.box.code
    mine = app.screen.box.code + "# mine"
    assert stale not in press(app, ("box.edit", mine))
    press(app, "switch_python", ("settings.set", "60", "reach"))
    for opened in (reloaded(app), App(app.link().partition("#")[2])):
        assert stale in press(opened, "switch_python")
        assert opened.screen.box.code == mine
    assert stale not in press(app, ("settings.set", "55", "reach"), "switch_python")


def test_starting_a_program_again_asks_nothing_and_can_be_undone_after_a_reload():
    app = App("rover/laps")
    press(app, "switch_python", ("box.edit", "# one"), ("box.edit", "# one two"), "box.rewrite")
    assert app.screen.box.code == program_for(Rover("laps"))
    app = reloaded(app)
    press(app, "switch_python", "undo")
    assert app.screen.box.code == "# one two"
    press(app, ("box.edit", ""))
    assert reloaded(app).screen.box.code == ""


@pytest.mark.parametrize("seed", range(4))
def test_no_order_of_presses_crashes_or_is_kept_differently(seed):
    luck, app, seen = Random(seed), App("rover"), []
    for _ in range(120):
        buttons = re.findall(r'<button[^>]* data-click="(?!app\.|box\.run)([^"]+)"([^>]*)>', app.view())
        seen = [*seen[-30:], *buttons]  # Some have just gone.
        handler, rest = luck.choice(seen)
        app.handle(handler, Event(unescape("".join(re.findall('data-value="([^"]*)"', rest)))))
        if (chance := luck.random()) < 0.15:
            app.handle("draw.touch", Event(cell=(luck.randrange(6), luck.randrange(8)), phase="down"))
        elif chance < 0.25:
            app.handle("settings.set", Event(str(luck.randint(5, 60)), luck.choice(["speed", "reach", "near_reward"])))
        elif chance < 0.3:
            app.show(f"rover/{luck.choice(['car', 'line', 'keep-dark'])}")
        elif chance < 0.4:
            app = reloaded(app)
        app.tick(0.1)
        kept = json.loads(json.dumps(app.screen.session.keep()))
        assert json.loads(json.dumps(reloaded(app).screen.session.keep())) == kept
