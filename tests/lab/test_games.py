"""The matchbox games' screens, with no browser."""

import json
import re
from html import unescape
from random import Random

import pytest

from mazepup import Coins, Matchboxes, solve
from mazepup.course.activities import jump_game
from mazepup.lab.app import App
from mazepup.lab.screen import Event, File
from mazepup.lab.screens.games.matchbox.replay import choice, play_a_game
from mazepup.lab.screens.slides import jump as slides_jump
from mazepup.lab.work.records import is_own_work

GAMES = ["coins", "hexapawn", "menace"]


def words(app):
    return " ".join(unescape(re.sub("<[^>]*>", " ", app.view())).split())


def do(app, handler, value="", name=""):
    is_named = handler == "choose_player" or handler.startswith("friends.")
    app.handle(handler if is_named else f"machine.{handler}", Event(str(value), str(name)))


def reloaded(app):
    app.work.keep()
    return App(app.route, app.work.records)


def work_of(app):
    return app.screen.machine.session.keep()


def opening(machine, tmp_path):
    machine.save(tmp_path / "machine.json")
    return Event(file=File("machine.json", (tmp_path / "machine.json").read_bytes()))


def taught(game="coins"):
    """A lab in which the pupil has played three games, and is in the middle of a fourth."""
    app = App(f"games/{game}")
    for _ in range(3):
        play_a_game(app.screen.machine, "best", Random(1))
    do(app, "go")
    app.settle()
    return app


@pytest.mark.parametrize("game", GAMES)
def test_a_reload_at_any_moment_changes_nothing_and_no_game_is_learnt_twice(game):
    app = App(f"games/{game}")
    for _ in range(60):
        activity = app.screen.machine
        if activity.can_move:
            activity.move(choice(activity, "best", Random(1)))
        else:
            do(app, "go")
        before, app = app.screen.view(), reloaded(app)
        assert (app.screen.view(), app.notices) == (before, [])
    session = app.screen.machine.session
    assert sum(session.series.score) == len(session.machine.history) > 3


@pytest.mark.parametrize("between", [lambda app: app, reloaded])
def test_the_drawn_bead_is_shown_for_the_response_time(between):
    app = App("games/hexapawn")
    do(app, "press", "b1"), do(app, "press", "b2")
    app = between(app)
    app.view(), app.tick(2.9)
    assert re.search("It draws bead [A-D]. That came from box 2.", words(app))
    app.tick(0.2)
    assert "Your turn." in words(app)


def test_only_possible_moves_shows_the_three_boxes_that_white_can_lead_to():
    app = App("games/hexapawn")
    assert app.view().count("games-card") == 37
    do(app, "boxes.filter", "possible")
    assert app.view().count("games-card") == 3


def test_all_304_boxes_can_be_browsed():
    app = App("games/menace")
    do(app, "boxes.open_turn", 3), do(app, "boxes.open_turn", 4)
    assert app.view().count("games-card") == 304


@pytest.mark.parametrize(
    ("game", "presses", "message"),
    [
        ("hexapawn", [("press", "a1"), ("press", "b2")], "A pawn steps straight ahead, or captures diagonally."),
        ("hexapawn", [("press", "a3")], "First pick one of your pawns"),
        ("menace", [("choose_player", "friend"), *[("friends.press", 5)] * 2], "That square is taken."),
        ("coins", [("choose_player", "friend"), *[("friends.press", 2)] * 3], "Take the last coin."),
        ("coins", [("change_rule", "lots", "win")], "is not a number"),
        ("menace", [("change_rule", -4, 0)], "must be from 1 to 1,000"),
    ],
)
def test_a_mistake_is_explained(game, presses, message):
    app = App(f"games/{game}")
    for press in presses:
        do(app, *press)
    assert message in words(app)


@pytest.mark.parametrize(
    "press",
    [
        ("forget",),
        ("train",),
        ("rebuild", 9, "coins"),
        ("change_rule", 2, "win"),
        ("change_rule", "cascade", "rule"),
        ("change_rule", 7, 0),
        ("boxes.add_bead", 1, "0/0"),
    ],
)
def test_whatever_changes_the_machine_can_be_undone_after_a_reload(press):
    app = taught()
    before = work_of(app)
    do(app, *press)
    app.settle()
    after, app = work_of(app), reloaded(app)
    do(app, "undo")
    assert work_of(app) == before != after
    do(app := reloaded(app), "redo")
    assert work_of(app) == after


@pytest.mark.parametrize("press", [("forget",), ("rebuild", 9, "coins")])
def test_a_second_press_does_not_bury_the_undo(press):
    app = taught()
    before = work_of(app)
    do(app, *press), do(app, *press), do(app, "undo")
    assert work_of(app) == before


def test_nothing_that_friends_do_touches_the_machine_or_its_game():
    app = taught()
    before = app.screen.machine.session.part("machine")
    do(app, "choose_player", "friend"), do(app, "friends.choose_pile", 3, "coins")
    do(app, "friends.press", 2), do(app, "friends.press", 1)
    assert "Player 1 1 Player 2 0" in words(app)
    do(app, "friends.clear_score"), do(app, "friends.go"), do(app := reloaded(app), "friends.undo")
    assert "Player 1 1 Player 2 0" in words(app)
    do(app, "choose_player", "machine")
    assert (app.screen.machine.session.part("machine"), app.screen.machine.session.undo_label) == (before, "")


def test_a_game_between_friends_that_version_0_1_kept_is_still_theirs():
    data = work_of(App("games/coins"))
    del data["friends"]
    data |= {"choices": [True, 1.5, "random", 10, False], "match": [[2], None, False, []]}
    app = App("games/coins", {"CoinsTable@1": json.dumps(data | {"scores": [[0, 0, 0], [2, 1, 0]]})})
    assert re.search("Player 1 2 Player 2 1 .* Player 2 to move", words(app))
    do(app, "choose_player", "machine")
    assert "The machine goes first." in words(app)


def test_a_rule_that_is_changed_during_a_game_is_used_at_its_end_as_the_settings_say():
    app = App("games/coins")
    machine = app.screen.machine.session.machine
    machine.boxes[5], machine.boxes[3] = {1: 1}, {2: 1}
    do(app, "go"), app.settle(), do(app, "show", "settings"), do(app, "change_rule", 4, "win")
    assert "even a game that has already begun" in words(app)
    do(app, "press", 1), app.settle(), do(app, "press", 1)
    assert machine.boxes[3][2] == 1 + 4


def test_the_settings_name_a_cap_on_rewards_only_where_there_is_one():
    for game in GAMES:
        do(app := App(f"games/{game}"), "show", "settings")
        assert ("Rewards stop at 3 beads" in words(app)) is (game == "hexapawn")


def test_an_empty_first_box_is_explained_until_it_is_filled():
    app = App("games/coins")
    do(app, "rebuild", 4, "coins"), do(app, "choose", "perfect", "opponent"), do(app, "train")
    app.settle()
    assert "Its first box is empty, so it cannot play. Press Forget" in words(app)
    do(app, "boxes.add_bead", 1, "0/0")
    assert "first box is empty" not in words(app)
    do(app, "forget")
    assert dict(app.screen.machine.session.machine.boxes[4]) == {1: 1, 2: 1}


def test_the_report_of_a_training_follows_the_machine():
    app = App("games/coins")
    do(app, "choose", 1000, "games"), do(app, "train"), app.settle()
    assert "It is unbeatable." in words(app)
    do(app, "boxes.add_bead", 1, "0/1")  # Take 2 from 5.
    assert ("unbeatable" in words(app), "It can still be beaten." in words(app)) == (False, True)


@pytest.mark.parametrize("opponent", ["random", "machine"])
def test_training_is_not_counted_in_the_pupils_score(opponent):
    app = App("games/menace")
    do(app, "change_rule", 100, 0), do(app, "choose", opponent, "opponent"), do(app, "show", "train")
    do(app, "train"), app.settle()
    session = reloaded(app).screen.machine.session
    assert (len(session.machine.history), session.series.score) == (1000, [0, 0, 0])
    assert "A chart of total reward against games" in app.view()


def test_training_goes_at_the_chosen_speed_and_can_be_stopped():
    app = App("games/menace")
    do(app, "player.set_speed", 1), do(app, "train")  # 5 a second.
    for _ in range(79):
        app.tick(0.025)
    do(app, "train")
    assert (len(app.screen.machine.session.machine.history), app.busy()) == (10, False)


def test_a_machine_goes_between_the_lab_and_python(tmp_path):
    machine, app = Matchboxes(Coins(8), seed=1), taught()
    before, file = work_of(app), opening(machine.train().machine, tmp_path)
    app.handle("machine.open", file)
    assert "It is unbeatable now!" in words(app)
    do(app, "save")
    assert json.loads(app.effects[-1]["data"]) == json.loads(file.file.data)
    do(app := reloaded(app), "undo")
    assert work_of(app) == before
    before = work_of(app := taught("menace"))
    app.handle("machine.open", file)
    assert ("That machine plays a different game." in words(app), work_of(app)) == (True, before)


def test_a_machine_that_goes_second_can_be_opened_and_beaten(tmp_path):
    app = App("games/coins")
    app.handle("machine.open", opening(Matchboxes(Coins(5), goes="second", seed=1), tmp_path))
    play_a_game(app.screen.machine, "best", Random(1))
    assert ("You 1 Machine 0" in words(app), app.screen.machine.session.wins) == (True, 1)


@pytest.mark.parametrize("route", [*(f"games/{game}" for game in (*GAMES, "dice")), "quiz"])
def test_any_control_old_or_new_can_be_pressed_and_the_work_then_reloads_whole(route):
    app, luck, seen = App(route), Random(1), []
    for turn in range(150):
        page = app.screen.view()
        now = [
            (re.search('data-click="([^"]*)"', found)[1], value_of(found, "data-value"), value_of(found, "name"))
            for found in re.findall("<button[^>]* data-click=[^>]*>", page)
        ]
        for select, options in re.findall("<select([^>]*)>(.*?)</select>", page):
            value = luck.choice(re.findall('value="([^"]*)"', options))
            now += [(value_of(select, "data-change"), value, value_of(select, "name"))] * (value != "10000")
        seen += now
        pool = now if luck.random() < 0.8 else seen
        handler = luck.choice(sorted({control[0] for control in pool}))
        app.handle(handler, Event(*luck.choice([control[1:] for control in pool if control[0] == handler])))
        app.tick(luck.choice([0.025, 1]))
        if turn % 10 == 0:
            app.work.keep()
            kept = {key: record for key, record in app.work.records.items() if is_own_work(key)}
            app = reloaded(app)
            assert (app.work.everything().items() >= kept.items(), app.notices) == (True, [])


def value_of(element, attribute):
    found = re.search(f' {attribute}="([^"]*)"', element)
    return unescape(found[1]) if found else ""


@pytest.mark.parametrize(
    ("future", "table"),
    [
        (False, [[0, 0], [0, -1], [0, 1], [-1, -1]]),
        (True, [[0.25, -0.5], [0.5, -1], [-0.5, 1], [-1, -1]]),  # Each step back halves the value.
    ],
)
def test_the_live_slide_fills_in_the_exact_table(future, table):
    app = App("games")
    slide = slides_jump.make(app, "live", "future" if future else "now")
    assert [slide.cue(), slide.cue(), app.settle(), slide.cue()] == [True, True, None, False]
    best = solve(jump_game.JumpGame(), gamma=0.5).table if future else slide.agent.table
    for found in (slide.agent.table, best):
        assert [list(found[square].values()) for square in jump_game.STATES] == table
