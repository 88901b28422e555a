"""The games' tasks: each reply is held against what really happens, over all that a pupil can do."""

import re
from functools import cache
from itertools import product
from random import Random

import pytest

from mazepup import Coins, DiceRobot, Matchboxes, MazepupError
from mazepup.course import load_course
from mazepup.course.activities.games import ClassRun, Cure, DiceWork, MatchboxSetup, MatchboxWork
from mazepup.course.checks import Played
from mazepup.course.judging import judge
from mazepup.lab.app import App
from mazepup.lab.screen import Event
from mazepup.lab.screens.games.dice.session import CHOICES
from mazepup.lab.screens.games.matchbox.replay import play_a_game
from mazepup.lab.screens.task.activities import play

TASKS = load_course().tasks


def can_lose(boxes, coins):
    """An independent look at the coin game, with the machine to move. Whoever takes the last coin loses."""
    lefts = [coins - take for take, stones in boxes[coins].items() if stones]
    return not lefts or any(
        left == 0 or any(can_lose(boxes, left - take) for take in (1, 2) if take < left) for left in lefts
    )


@pytest.mark.parametrize(("name", "wins"), [("coin-machine", 4), ("hexapawn", 10)])
@pytest.mark.parametrize("way", ["first", "random", "best"])
def test_a_playing_task_is_done_after_its_wins_and_a_rut_is_named_only_in_one(name, wins, way):
    app = App(f"task/{name}")
    activity, luck, won = app.screen.activity, Random(1), []
    machine = activity.session.machine
    for _ in range(60):
        verdict = judge(TASKS[name], activity.answer())
        assert verdict.passed is (sum(won) >= wins)
        assert bool(verdict.reply) is (not verdict.passed and len(won) >= 5 and not any(won[-5:]))
        assert verdict.passed or machine.diagnose().game  # The solver does show a game that beats it.
        if name == "coin-machine" and not verdict.passed:
            assert any(machine.diagnose().beatable.values())  # It does have a bad stone.
        play_a_game(activity, way, luck)
        won.append(activity.status().news == "You win!")


def test_every_way_to_leave_the_stones_gets_a_true_verdict():
    machine, task = Matchboxes(Coins(8)), TASKS["stones-by-hand"]
    piles = [8, 6, 5, 4, 3, 2]
    for stones in product([(1, 1), (1, 0), (0, 1), (0, 0)], repeat=len(piles)):
        boxes = {1: {1: 1}} | {pile: {1: one, 2: two} for pile, (one, two) in zip(piles, stones, strict=True)}
        for pile in piles:
            machine.boxes[pile] = boxes[pile]
        verdict = judge(task, Played(MatchboxWork(machine, 0, MatchboxSetup("coins", 8))))
        assert verdict.passed is not can_lose(boxes, 8)
        if not verdict.passed:
            pile = int(re.search(r"Box (\d)", verdict.found)[1])
            left = [pile - take for take in (1, 2) if boxes[pile][take]]
            assert pile % 3 != 1  # So the box began with a good stone, which leaves 1, 4 or 7.
            assert ("is empty" in verdict.found) is bool(verdict.reply) is (not left)
            assert ("bad stone" in verdict.found) is any(coins % 3 != 1 for coins in left)


@pytest.mark.parametrize(
    ("against", "fewest", "most"), [("both", 18, 20), ("perfect", 0, 0), ("random", 0, 1), ("machine", 0, 10)]
)
def test_a_mix_is_the_best_teacher_and_each_reply_fits_the_machine(against, fewest, most):
    task, passes = TASKS["best-teacher"], 0
    for seed in range(20):
        played = play(task, {"train": against}, seed)
        verdict, machine = judge(task, played), played.subject.machine
        unmet, passes = len(machine.diagnose().never_met), passes + verdict.passed
        assert judge(TASKS["perfect-teacher"], played).passed
        assert ("first box is empty" in verdict.found) is machine.is_stuck
        assert ("never met most" in verdict.reply) is (unmet > 304 - 150)
        if "bad moves" in verdict.reply:
            assert machine.test("perfect").losses > 0.2
    assert fewest <= passes <= most


def test_training_that_was_stopped_is_not_blamed_on_the_teacher():
    task = TASKS["best-teacher"]
    for against in ("random", "perfect", "machine", "both"):
        verdict = judge(task, play(task, {"train": against, "stop_after": 10}, 1))
        assert (verdict.found, verdict.reply) == ("It has played 10 of 1,000 games.", task.wrong[0].reply)


def test_training_again_starts_a_new_machine_and_can_be_undone_after_a_reload():
    app, kept = App("task/best-teacher"), []
    for _ in range(2):
        app.handle("activity.train"), app.settle()
        kept.append(app.screen.activity.session.keep())
    assert len(app.screen.activity.session.machine.history) == 1000
    app.work.keep()
    app = App(app.route, app.work.records)
    app.handle("activity.undo")
    assert app.screen.activity.session.keep() == kept[0] != kept[1]


@cache
def shares(explore, start_value):
    """The share of 60 robots whose numbers lead to 64, after each number of rounds on offer."""
    found = dict.fromkeys(CHOICES["rounds"], 0.0)
    for seed in range(60):
        robot = DiceRobot("advanced", explore=explore, start_value=start_value, seed=seed)
        for rounds in found:
            found[rounds] += (robot.play(rounds - len(robot.points)).battery == 64) / 60
    return found


def test_the_advice_for_every_cure_that_falls_short_would_help():
    task = TASKS["cure-the-robots"]
    no_cure, too_low, too_soon = (wrong.reply for wrong in task.wrong)
    for cure in map(Cure._make, product(*CHOICES.values())):
        work = DiceWork(DiceRobot(), False, cure, ClassRun(cure, (0, 4, 26, 0), 0))
        reply, found = judge(task, Played(work)).reply, shares(*cure[:2])
        if reply in (no_cure, too_low):
            assert max(found.values()) < 0.5
            assert shares(0, 16)[40] > 0.99
        elif reply == too_soon:
            assert found[100] > 0.95 or found[100] > found[cure.rounds] + 0.2
        else:
            assert (cure.rounds, found[100] > 0.6) == (100, True)
        if (cure.explore >= 2 and cure.rounds == 100) or (cure[0] == 0 and cure[1] >= 16 and cure.rounds == 40):
            assert found[cure.rounds] > 0.92  # These are the cures in the teacher's notes.


def test_a_verdict_goes_when_the_cure_changes():
    app = App("task/cure-the-robots")
    app.handle("activity.run_class"), app.settle()
    assert "More rounds will not be enough." in app.view()
    app.handle("activity.choose", Event("64", "start_value"))
    assert ("More rounds" in app.view(), "has not played with these settings" in app.view()) == (False, True)


@pytest.mark.parametrize(("name", "press"), [("dice-maze", "activity.step"), ("true-or-false", "activity.choose")])
def test_work_that_is_only_unfinished_counts_as_no_mistake(name, press):
    app = App(f"task/{name}")
    for at in range(100):
        app.handle(press, Event("true", str(at)))
        if name == "true-or-false":
            app.handle("activity.next", Event(name=str(at)))
        app.view()
    assert (app.screen.record.level, app.screen.record.misses) == (1, 0)


@pytest.mark.parametrize(
    ("name", "starter", "answer", "message"),
    [
        ("coin-machine", {"tool": []}, {}, "'tools'"),
        ("coin-machine", {"tools": "solver"}, {}, "tools must be a list"),
        ("coin-machine", {}, {"train": "random"}, 'needs "train" in the tools'),
        ("hexapawn", {}, {"plays": "best"}, "'play'"),
        ("stones-by-hand", {}, {"take_out": [5, 2]}, "Give a box and a move"),
        ("dice-maze", {}, {"run": True}, 'cannot have run in the mode "basic"'),
        ("cure-the-robots", {}, {"rounds": 30}, "'30'"),
        ("true-or-false", {}, {"answers": ["yes"]}, "Give up to 10 answers"),
    ],
)
def test_a_slip_in_a_lesson_file_is_explained(name, starter, answer, message):
    task = TASKS[name]
    with pytest.raises(MazepupError, match=message):
        play(task._replace(starter={**task.starter, **starter}), answer, 1)
