"""The network screen and its lesson, with no browser."""

import json
import re
from html import unescape

import pytest

from mazepup.course.activities.network_contest import Entrant
from mazepup.course.activities.network_jobs import JOBS
from mazepup.course.activities.network_sums import answers, mark
from mazepup.lab.app import App
from mazepup.lab.screen import Event
from mazepup.worlds.rover.blocked_or_moving import MOTIONS

EXAMPLE = {
    "blocked": dict(zip(MOTIONS, (-6.64, 14.0, 22.5, -0.5, 92.4), strict=True)),
    "moving": dict(zip(MOTIONS, (275.66, 149.9, 87.4, 91.8, 70.8), strict=True)),
}


def words(app):
    return " ".join(unescape(re.sub("<[^>]*>", " ", app.view())).split())


def reloaded(app):
    return App(app.route, json.loads(json.dumps(app.work.everything())))


def run(app, seconds):
    for _ in range(10 * seconds):
        if app.busy():
            app.tick(0.1)


def task(name, seed=1):
    app = App(f"task/{name}")
    desk = app.screen.activity
    desk.pilot = desk.job.pilot(seed)
    return app, desk


def test_the_switches_do_what_they_say():
    app = App("network")
    pilot = app.screen.desk.pilot
    app.handle("desk.single", Event())
    run(app, 2)
    assert (pilot.drive.level.steps, app.busy()) == (1, False)
    for switch in ("learning", "exploring", "driving"):
        app.handle("desk.flip", Event(switch))
    frozen = pilot.keep()["weights"]
    for _ in range(100):
        app.tick(0.1)
        assert pilot.choice() == (pilot.best(pilot.drive.state), False)
    assert pilot.drive.level.steps in (61, 62)  # Six a second.
    assert pilot.keep()["weights"] == frozen


def test_an_exploring_step_is_marked_and_is_the_step_that_is_taken():
    app = App("network")
    pilot = app.screen.desk.pilot
    while not pilot.choice()[1]:
        app.handle("desk.single", Event())
    action = pilot.choice()[0]
    assert "exploring: by chance" in words(app)
    app.handle("desk.single", Event())
    assert f"Last action {action}" in words(app)


def test_everything_survives_a_reload_and_a_bad_weight_changes_nothing():
    app = App("network")
    for _ in range(35):
        app.handle("desk.single", Event())
    app.handle("desk.show", Event("weights"))
    app.handle("desk.set_weight", Event("-12.5", "blocked/back left"))
    for bad in ("1,5", "nan", "1e99", ""):
        app.handle("desk.set_weight", Event(bad, "blocked/back left"))
        assert app.notices.pop()
    again = reloaded(app)
    assert again.screen.desk.pilot.weights["blocked"]["back left"] == -12.5
    assert words(again) == words(app)


@pytest.mark.parametrize(
    ("slip", "largest", "reply"),
    [
        ({}, "forward", ""),
        ({}, "back right", "pick the largest"),
        ({"I1": 1}, "forward", "Look at I1"),
        ({"w11": 6.6}, "forward", "from I1 to O1"),
        ({"O1": 269.1}, "forward", "you added both weights"),
        ({"O1": 275.66}, "forward", "Work out O1 again"),  # The hidden digits play no part.
        ({"O5": None}, "forward", "Fill in O5"),
    ],
)
def test_sums_are_marked_on_the_numbers_as_shown(slip, largest, reply):
    paper = {"I1": 0, "I2": 1}
    for output, (first, second) in enumerate([(-6.6, 275.7), (14, 149.9), (22.5, 87.4), (-0.5, 91.8), (92.4, 70.8)], 1):
        paper |= {f"w1{output}": first, f"w2{output}": second, f"O{output}": second}
    said = mark(EXAMPLE, "moving", paper | slip, largest)[1]
    assert reply in said
    assert bool(said) == bool(reply)


@pytest.mark.parametrize("name", JOBS)
def test_no_job_is_done_at_the_start(name):
    assert all(JOBS[name].check(JOBS[name].pilot(seed), []) for seed in range(3))


def test_driving_by_hand_needs_a_wall_and_an_escape():
    app, desk = task("drive-by-hand")
    for _ in range(12):
        app.handle("activity.steer", Event("ArrowUp"))
    assert "Now get free" in words(app)
    for _ in range(5):
        for action in ("back left", "forward", "forward", "forward"):
            app.handle("activity.steer", Event(action))
    assert desk.done
    assert reloaded(app).screen.record.level == 1


@pytest.mark.parametrize(("blocked", "done"), [("back left", True), ("back right", True), ("forward left", False)])
def test_only_a_wiring_that_backs_out_passes(blocked, done):
    for seed in range(5):
        app, desk = task("wire-it", seed)
        app.handle("activity.wire", Event("forward", "moving"))
        app.handle("activity.wire", Event(blocked, "blocked"))
        app.handle("activity.flip", Event("driving"))
        run(app, 5)
        assert (desk.done, "It gets stuck" in words(app)) == (done, not done)


@pytest.mark.parametrize(
    ("name", "switches", "done"),
    [
        ("no-learning", [], True),
        ("no-exploring", [], True),
        ("level-50", ["learning", "exploring"], True),
        ("level-50", ["learning"], False),
        ("edit-a-weight", [], False),
    ],
)
def test_the_experiments(name, switches, done):
    app, desk = task(name)
    for switch in [*switches, "driving"]:
        app.handle("activity.flip", Event(switch))
    run(app, 25)
    assert desk.done == done


def test_one_weight_makes_circles():
    for seed in range(5):
        app, desk = task("edit-a-weight", seed)
        app.handle("activity.set_weight", Event("500", "moving/forward left"))
        app.handle("activity.flip", Event("driving"))
        run(app, 30)
        assert desk.done


def test_the_outputs_are_hidden_until_the_sums_for_each_state_are_right():
    app, desk = task("be-the-network")
    for state in ("moving", "blocked"):
        while desk.pilot.drive.state != state:
            app.handle("activity.single", Event())
        right = answers(desk.pilot.weights, state)
        assert words(app).count(f"{right['O1']:.1f}") == 1  # As a weight only.
        for box, value in right.items():
            if state == "moving" or box[0] != "w":  # The weights need copying just once.
                app.handle("activity.sums.write", Event(f" {value:g}", box))
        app.handle("activity.sums.write", Event(desk.pilot.best(state), "largest"))
        assert not desk.done
        app.handle("activity.sums.check", Event())
        assert "Right!" in words(reloaded(app) if state == "moving" else app)
    assert reloaded(app).screen.record.level == 1


def test_a_network_beats_a_table_on_exact_rays_but_not_on_rough_ones():
    def clean(kind, rays, seeds):
        return sum(Entrant(kind, rays, seed).finish().clean for seed in range(seeds)) / (5 * seeds)

    assert clean("network", "exact", 6) >= 0.8
    assert clean("table", "exact", 6) <= 0.2
    assert clean("table", "rough", 4) >= 0.8


def test_the_contest_is_the_same_after_a_reload():
    app = App("network/rays")
    app.handle("contest.train", Event())
    app.settle()
    again = reloaded(app)
    again.settle()
    assert "test laps clean" in words(app)
    assert words(again) == words(app)


def test_it_asks_for_self_drive_only_while_that_is_off():
    app = App("network")
    assert "Turn on Self-drive" in words(app)
    app.handle("desk.flip", Event("driving"))
    run(app, 2)
    assert len(app.screen.desk.pilot.levels) < 2  # There is no chart yet in place of the words.
    assert "Turn on Self-drive" not in words(app)
