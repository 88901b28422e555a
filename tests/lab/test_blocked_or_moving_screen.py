"""Blocked or moving and its tasks, with no browser."""

import json
import re
from html import unescape
from itertools import count
from random import Random

import pytest

from mazepup import MazepupError
from mazepup.course import load_course
from mazepup.course.activities.network.sums import answers, mark
from mazepup.course.judging import judge
from mazepup.lab.app import App
from mazepup.lab.screen import Event
from mazepup.lab.screens.task.activities import play
from mazepup.worlds.rover.blocked_or_moving import MOTIONS, STATES, move

TASKS = load_course().tasks
EXAMPLE = {
    "blocked": dict(zip(MOTIONS, (-6.64, 14.0, 22.5, -0.5, 92.4), strict=True)),
    "moving": dict(zip(MOTIONS, (275.66, 149.9, 87.4, 91.8, 70.8), strict=True)),
}


def words(app):
    return " ".join(unescape(re.sub("<[^>]*>", " ", app.view())).split())


def reloaded(app):
    app.work.keep()
    return App(app.route, dict(app.work.records))


def run(app, seconds):
    for _ in range(10 * seconds):
        app.tick(0.1)
        app.view()


def task(name, seed=1):
    app = App(f"task/{name}")
    session = app.screen.activity.session
    session.seeds = count(seed)
    session.clear()
    return app, session


def fill_in(app, session, at="activity"):
    for box, value in session.sums.right.items():
        app.handle(f"{at}.write", Event(f" {value:g}", box))
    app.handle(f"{at}.write", Event(session.rover.best(session.rover.drive.state), "largest"))
    app.handle(f"{at}.check")


def test_the_switches_do_what_they_say():
    app = App("network")
    rover = app.screen.driving.session.rover
    app.handle("driving.single")
    app.settle()
    assert rover.drive.level.steps == 1
    for switch in ("learning", "exploring"):
        app.handle("driving.flip", Event(name=switch, checked=False))
    app.handle("driving.self_drive")
    frozen = rover.keep()["weights"]
    for _ in range(100):
        app.tick(0.1)
        assert rover.choice() == (rover.best(rover.drive.state), False)
    assert rover.drive.level.steps in (61, 62)  # Six a second.
    assert rover.keep()["weights"] == frozen
    app.handle("driving.self_drive")
    assert not app.busy()


def test_an_exploring_step_is_marked_and_is_the_step_that_is_taken():
    app = App("network")
    rover = app.screen.driving.session.rover
    while not rover.choice()[1]:
        app.handle("driving.single")
    action = rover.choice()[0]
    assert "exploring: at random" in words(app)
    app = reloaded(app)
    app.handle("driving.single")
    assert f"Last action {action}" in words(app)


def test_the_network_is_redrawn_at_most_three_times_a_second_while_it_drives_fast():
    app, pictures = App("task/no-exploring"), set()
    app.handle("activity.self_drive")
    for _ in range(79):
        app.tick(0.025)
        pictures.add(re.search("part network-picture-->(.*?)<!--/part", app.view())[1])
    assert app.screen.activity.session.rover.drive.level.steps >= 79
    assert 2 <= len(pictures) <= 6


def test_everything_survives_a_reload_and_a_bad_weight_changes_nothing():
    app = App("network")
    for _ in range(35):
        app.handle("driving.single")
    app.handle("driving.show", Event("weights"))
    app.handle("driving.player.set_speed", Event("4"))
    app.handle("driving.set_weight", Event("-12,5", "blocked/back left"))
    for bad in ("ten", "nan", "1e99", ""):
        app.handle("driving.set_weight", Event(bad, "blocked/back left"))
        assert app.notices.pop()
    app.settle()
    again = reloaded(app)
    assert again.screen.driving.session.rover.weights["blocked"]["back left"] == -12.5
    assert words(again) == words(app)


@pytest.mark.parametrize(
    ("press", "event"),
    [
        ("forget", Event()),
        ("wire", Event("back right", "moving")),
        ("set_weight", Event("7", "moving/forward")),
        ("self_drive", Event()),
    ],
)
def test_whatever_replaces_weights_is_undone_after_a_reload(press, event):
    app = App("network")
    for _ in range(30):
        app.handle("driving.single")
    before = app.screen.keep()
    app.handle(f"driving.{press}", event)
    run(app, 3)
    after = app.screen.keep()
    assert after["desk"]["pilot"]["weights"] != before["desk"]["pilot"]["weights"]
    app = reloaded(app)
    app.handle("driving.undo")
    assert app.screen.keep() == before
    app.handle("driving.redo")
    assert app.screen.keep() == after


def test_sums_that_a_step_wipes_are_undone_in_a_task():
    app, session = task("be-the-network")
    app.handle("activity.write", Event("123", "O1"))
    while session.rover.drive.state == "moving":
        app.handle("activity.single")
    assert session.sums.typed == {}
    app = reloaded(app)
    app.handle("activity.undo")
    assert app.screen.activity.session.sums.typed == {"O1": "123"}


@pytest.mark.parametrize(
    ("slip", "largest", "reply"),
    [
        ({}, "forward", ""),
        ({}, "", "Now pick the largest"),
        ({}, "back right", "is not the largest"),
        ({"I1": 1}, "forward", "Look at I1"),
        ({"w12": 6.6}, "forward", "from I1 to O2"),
        ({"O1": 269.1}, "forward", "you added both weights"),
        ({"O1": 275.66}, "forward", "Work out O1 again"),  # The hidden digits play no part.
        ({"O5": None}, "forward", "O5 is not a number"),
    ],
)
def test_sums_are_marked_on_the_numbers_as_shown(slip, largest, reply):
    paper = {"I1": 0, "I2": 1}
    for output, (first, second) in enumerate([(-6.6, 275.7), (14, 149.9), (22.5, 87.4), (-0.5, 91.8), (92.4, 70.8)], 1):
        paper |= {f"w1{output}": first, f"w2{output}": second, f"O{output}": second}
    said = mark(answers(EXAMPLE, "moving"), paper | slip, largest).words()
    assert reply in said
    assert bool(said) == bool(reply)


def test_the_outputs_are_hidden_until_the_sums_for_each_state_are_right():
    app, session = task("be-the-network")
    for state in ("moving", "blocked"):
        while session.rover.drive.state != state:
            app.handle("activity.single")
        assert words(app).count(f"{session.sums.right['O1']:.1f}") == 1  # As a weight only.
        assert (len(session.sums.typed), app.screen.record.level) == (10 * (state == "blocked"), 0)  # Copied once.
        fill_in(app, session)
        assert "Right!" in words(app)
    assert reloaded(app).screen.record.level == 1


def test_right_goes_when_a_box_or_a_weight_changes():
    app = App("network")
    session = app.screen.driving.session
    app.handle("driving.show", Event("sums"))
    app.handle("driving.freeze")
    fill_in(app, session, "driving")
    assert "Right!" in words(reloaded(app))
    app.handle("driving.write", Event("9", "O1"))
    assert "Right!" not in words(app)
    fill_in(app, session, "driving")
    app.handle("driving.set_weight", Event("55", "blocked/forward"))
    assert ("Right!" in words(app), session.sums.solved) == (False, [])


def test_a_wall_that_was_hit_before_a_reload_still_counts():
    app, _ = task("drive-by-hand")
    for key in ["ArrowUp"] * 8 + ["z", "ArrowLeft", "ArrowLeft", "ArrowUp", "ArrowUp"]:
        app.handle("activity.steer", Event(key))
    app = reloaded(app)
    assert "gone forward 2 times in a row" in words(app)
    app.handle("activity.steer", Event("ArrowUp"))
    assert "You did it!" in words(app)


def test_a_task_is_passed_while_it_drives_and_a_later_wiring_is_judged_afresh():
    app, _ = task("wire-it")
    app.handle("activity.wire", Event("forward", "moving"))
    app.handle("activity.wire", Event("back right", "blocked"))
    app.handle("activity.self_drive")
    run(app, 4)
    assert app.screen.playing.verdict.passed
    app.handle("activity.wire", Event("forward left", "blocked"))
    assert "When it is blocked, the largest output is forward left" in words(app)
    assert (app.screen.playing.verdict.passed, app.screen.record.level) == (False, 1)


@pytest.mark.parametrize(
    ("starter", "answer", "message"),
    [
        ({"tool": ["wire"]}, {}, "Did you mean 'tools'"),
        ({"tools": "wire"}, {}, "must be a list"),
        ({"tools": []}, {}, "at least one choice in tools"),
        ({"fast": "yes"}, {}, "true or false"),
        ({}, {"step": 3}, "Did you mean 'steps'"),
        ({}, {"wire": ["forward"]}, "must be a table"),
        ({"tools": ["level"]}, {"wire": {"moving": "forward"}}, "does not let you"),
    ],
)
def test_a_bad_starter_or_answer_is_refused(starter, answer, message):
    with pytest.raises(MazepupError, match=message):
        play(TASKS["wire-it"]._replace(starter=starter), answer, 1)


# Every reply is true: a pupil presses at random, and each reply is held against the kept record.


class Seen:
    """Facts from a rover's record, worked out without the checks."""

    def __init__(self, kept):
        rover, self.typed = kept["pilot"], kept["sums"]["typed"]
        self.learning, self.exploring = rover["switches"]
        self.rewards, self.steps, _ = rover["level"]
        *self.pose, self.state = rover["place"]
        self.weights = dict(zip(STATES, rover["weights"], strict=True))
        self.best = {state: list(MOTIONS)[row.index(max(row))] for state, row in self.weights.items()}
        self.picked, self.edited = kept["sums"]["largest"], rover["edited_from"]
        self.outputs = [round(weight, 1) for weight in self.weights[self.state]]
        self.copied = {
            f"w{i}{j}": round(weight, 1) for i, row in enumerate(rover["weights"], 1) for j, weight in enumerate(row, 1)
        }

    def number(self, box):
        return float(self.typed[box])


STATED = {
    "Each push": lambda it: it.state == "blocked" and it.rewards[-4:] == [-50] * 4,
    "stuck at a wall": lambda it: it.state == "blocked" and move(it.pose, MOTIONS[it.best["blocked"]]) is None,
    "it turns": lambda it: it.best["moving"] in ("forward left", "forward right"),
    "goes back": lambda it: it.best["moving"].startswith("back"),
    "too soon": lambda it: it.steps < 150,
    "Learning is off": lambda it: not it.learning,
    "Exploring is off": lambda it: not it.exploring,
    "each input": lambda it: [it.number("I1"), it.number("I2")] != [it.state == each for each in STATES],
    "Two lines": lambda it: any(it.number(box) != weight for box, weight in it.copied.items()),
    "adds nothing": lambda it: any(it.number(f"O{j}") != output for j, output in enumerate(it.outputs, 1)),
    "larger than the one that": lambda it: it.outputs[list(MOTIONS).index(it.picked)] < max(it.outputs),
    "comes from blocked": lambda it: it.edited == "blocked",
    "No other weight": lambda it: it.weights["moving"][0] == max(it.weights["moving"]),
}
PASSED = {
    "drive-by-hand": lambda it: it.rewards[-3:] == [100] * 3,
    "wire-it": lambda it: sum(it.rewards) >= 50 * 120 and it.best["blocked"].startswith("back"),
    "no-learning": lambda it: it.steps >= 150 and not it.learning and not it.exploring,
    "no-exploring": lambda it: it.steps >= 150 and it.learning and not it.exploring,
    "level-50": lambda it: it.steps >= 120 and it.best["blocked"].startswith("back"),
    "be-the-network": lambda it: not it.learning,
    "edit-a-weight": lambda it: it.rewards[-12:] == [30] * 12,
}


def press_at_random(app, rng):
    activity = app.screen.activity
    session, state, action = activity.session, rng.choice(STATES), rng.choice(list(MOTIONS))
    offered = [*activity.setup.tools, *activity.setup.switches] * 3 + ["single", "single", "other"]
    control = rng.choice(offered)
    if control == "drive":
        for _ in range(rng.randint(1, 6)):
            app.handle("activity.steer", Event(rng.choice(["forward", "forward", action])))
    elif control == "wire":
        app.handle("activity.wire", Event(action, state))
    elif control == "weights":
        app.handle("activity.set_weight", Event(rng.choice(["-500", "0", "500", "900"]), f"{state}/{action}"))
    elif control == "sums":
        fill_in(app, session)
        added = f"{session.sums.right['w14'] + session.sums.right['w24']:.1f}"
        box, text = rng.choice([("I1", "3"), ("w22", "1e4"), ("O4", added), ("largest", action), ("O1", "1e4")])
        app.handle("activity.write", Event(text, box))
        app.handle("activity.check")
    elif control in ("learning", "exploring"):
        app.handle("activity.flip", Event(name=control, checked=rng.random() < 0.4))
    elif control == "driving":
        app.handle("activity.self_drive")
        for _ in range(rng.choice([2, 5, 14])):
            app.tick(0.25)
    elif control == "single":
        app.handle("activity.single")
    elif control == "other":
        rng.choice([session.forget, activity.undo, activity.redo])()


@pytest.mark.parametrize("name", PASSED)
def test_every_reply_is_true_whatever_is_pressed(name):
    replies = set()
    for seed in range(14):
        (app, _), rng = task(name, seed), Random(seed)
        for _ in range(30):
            press_at_random(app, rng)
            activity = app.screen.activity
            verdict, seen = judge(TASKS[name], activity.answer()), Seen(kept := activity.session.keep())
            assert (not verdict.passed or PASSED[name](seen), app.notices) == (True, [])
            if verdict.reply:
                (holds,) = (holds for key, holds in STATED.items() if key in verdict.reply)
                assert holds(seen), verdict.reply
                replies.add(verdict.reply)
        again = reloaded(app).screen.activity
        assert json.loads(json.dumps(again.session.keep())) == json.loads(json.dumps(kept))
    assert replies == {wrong.reply for wrong in TASKS[name].wrong}
