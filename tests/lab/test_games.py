"""The Games screen, the quiz, their tasks and the live slide, with no browser."""

import json
import re
from html import unescape

import pytest
import textstat

from mazepup import Coins, DiceClass, Matchboxes, NoughtsAndCrosses, solve
from mazepup.course.activities import games as missions
from mazepup.course.activities import jump_game
from mazepup.course.activities.quiz import QUIZ
from mazepup.lab.app import App
from mazepup.lab.screen import Event, File
from mazepup.lab.screens.slides import jump as slides_jump
from mazepup.learning.games.referee import dangers
from mazepup.training.games.dice import RULES
from mazepup.training.games.practice import Practice


def words(app):
    return " ".join(unescape(re.sub("<[^>]*>", " ", app.view())).split())


def do(app, handler, value="", name="", holder="table"):
    app.handle(f"{holder}.{handler}", Event(str(value), str(name)))


def reloaded(app):
    return App(app.route, app.work.everything())


def play_a_game(app, table, choose, holder="table"):
    do(app, "go", holder=holder)
    app.settle()
    while not table.match.over:
        move = choose(table)
        for square in str(move).split("-"):
            do(app, "take" if table.kind == "coins" else "square", square, holder=holder)
        app.settle()


def slyly(table):
    match, danger = table.match, dangers(table.machine._beads)
    return max(
        match.legal, key=lambda move: danger[match.tree.nodes[table.game.after(match.position, move), 1 - match.player]]
    )


@pytest.mark.parametrize("game", ["coins", "hexapawn", "menace"])
def test_a_reload_at_any_moment_changes_nothing_and_no_game_is_learnt_twice(game):
    app = App(f"games/{game}")
    for _ in range(60):
        table = app.screen.table
        if table.can_move:
            table.play(slyly(table))
        else:
            do(app, "go")
        before, app = app.screen.view(), reloaded(app)
        assert (app.screen.view(), app.notices) == (before, [])
    assert sum(app.screen.table.score) == len(app.screen.table.machine.history) > 3


def test_the_drawn_bead_is_shown_for_the_response_time():
    app = App("games/hexapawn")
    do(app, "square", "b1"), do(app, "square", "b2")
    app.tick(2.9)
    assert re.search("It draws bead [A-D]. That came from box 2.", words(app))
    app.tick(0.2)
    assert "Your turn." in words(app)


def test_only_possible_moves_shows_the_three_boxes_that_white_can_lead_to():
    app = App("games/hexapawn")
    assert app.view().count("games-card") == 37
    do(app, "show", "possible")
    assert app.view().count("games-card") == 3


def test_all_304_boxes_can_be_browsed():
    app = App("games/menace")
    do(app, "open_turn", 3), do(app, "open_turn", 4)
    assert app.view().count("games-card") == 304


@pytest.mark.parametrize(
    ("game", "presses", "message"),
    [
        ("hexapawn", [("square", "a1"), ("square", "b2")], "A pawn steps straight ahead, or captures diagonally."),
        ("hexapawn", [("square", "a3")], "First pick one of your pawns"),
        ("menace", [("choose_player", "friend"), ("square", 5), ("square", 5)], "That square is taken."),
        ("coins", [("choose_player", "friend"), ("take", 2), ("take", 2), ("take", 2)], "only 1 coin left"),
        ("coins", [("select", 0), ("add_bead", -1, 0), ("add_bead", -1, 0)], "cannot hold -1 beads"),
        ("coins", [("change_rule", "lots", "win")], "is not a number"),
        ("menace", [("change_rule", -4, 0)], "must be from 1 to 1,000"),
    ],
)
def test_a_mistake_is_explained(game, presses, message):
    app = App(f"games/{game}")
    for press in presses:
        do(app, *press)
    assert message in words(app)


def test_an_empty_first_box_is_explained_and_a_reset_can_be_undone():
    app = App("games/coins")
    do(app, "rebuild", 4, "coins"), do(app, "choose", "perfect", "opponent"), do(app, "train")
    app.settle()
    assert "Its first box is empty, so it cannot play." in words(app)
    do(app, "go")
    assert dict(app.screen.table.machine.boxes[4]) == {1: 1, 2: 1}
    do(app, "undo")
    assert app.screen.table.stuck


@pytest.mark.parametrize("opponent", ["random", "machine"])
def test_training_is_not_counted_in_the_pupils_score(opponent):
    app = App("games/menace")
    (
        do(app, "change_rule", 100, 0),
        do(app, "choose", opponent, "opponent"),
        do(app, "unfold", "train"),
        do(app, "train"),
    )
    app.settle()
    assert (len(reloaded(app).screen.table.machine.history), app.screen.table.score) == (1000, [0, 0, 0])
    assert "A chart of total reward against games" in app.view()


def test_a_machine_goes_between_the_lab_and_python(tmp_path):
    machine, app = Matchboxes(Coins(8), seed=1), App("games/coins")
    machine.train()
    machine.save(tmp_path / "machine.json")
    opening = Event(file=File("machine.json", (tmp_path / "machine.json").read_bytes()))
    app.handle("table.open", opening)
    assert "It is unbeatable now!" in words(app)
    do(app, "save")
    assert json.loads(app.effects[-1]["data"]) == json.loads(opening.file.data)
    app.go("games/menace")
    app.handle("table.open", opening)
    assert "That machine plays a different game." in words(app)


def test_the_projector_shows_every_question_before_any_answer():
    app, seen = App("quiz/projector"), []
    for _ in range(32):
        seen.append(words(app))
        app.handle("turn")
    for place, statement in enumerate(QUIZ):
        assert statement.text in seen[place]
        assert [at for at, shown in enumerate(seen) if statement.reason in shown] == [12 + 2 * place]
    assert sum(statement.true for statement in QUIZ) == 5


@pytest.mark.parametrize(
    ("future", "table"),
    [
        (False, [[0, 0], [0, -1], [0, 1], [-1, -1]]),
        (True, [[0.25, -0.5], [0.5, -1], [-0.5, 1], [-1, -1]]),  # Each step back halves the value.
    ],
)
def test_the_live_slide_fills_in_the_exact_table(future, table):
    slide = slides_jump.make(None, "live", "future" if future else "now")
    assert [slide.cue(), slide.cue(), slide.cue()] == [True, True, False]
    best = solve(jump_game.JumpGame(), gamma=0.5).table if future else slide.agent.table
    for found in (slide.agent.table, best):
        assert [list(found[square].values()) for square in jump_game.STATES] == table


def task(name):
    app = App(f"task/{name}")
    assert not app.screen.activity.done
    return app, app.screen.activity


@pytest.mark.parametrize(("name", "wins"), [("coin-machine", 4), ("hexapawn", 10)])
def test_a_playing_task_is_done_after_its_wins_and_not_before(name, wins):
    app, table = task(name)
    for _ in range(200):
        assert table.done is (table.machine.losses == wins)
        if table.done:
            break
        play_a_game(app, table, slyly, "activity")
    assert ("Done!" in words(app), reloaded(app).screen.activity.done) == (True, True)


def test_always_taking_one_coin_gets_its_own_reply():
    app, table = task("coin-machine")
    for _ in range(60):
        play_a_game(app, table, lambda table: 1, "activity")
    assert "not like that. Try a new move" in words(app)


def test_the_answer_in_the_notes_does_the_stones_by_hand():
    app, table = task("stones-by-hand")
    for coins, bad in {2: 2, 3: 1, 5: 2, 6: 1, 8: 2}.items():
        assert f"Look at the box for {coins} coins" in words(app)
        do(app, "select", table.machine.boxes[coins].node, holder="activity")
        do(app, "add_bead", -1, bad - 1, holder="activity")
    assert table.done


@pytest.mark.parametrize(
    ("against", "fewest", "most", "reply"),
    [(["random", "perfect"], 36, 40, ""), ("perfect", 0, 0, "It met only"), ("random", 0, 2, "It loses")],
)
def test_only_a_mix_of_teachers_does_the_best_teacher_task(against, fewest, most, reply):
    replies = []
    for seed in range(40):
        machine = Matchboxes(NoughtsAndCrosses(), seed=seed)
        Practice(machine, missions.GAMES, against).advance(missions.GAMES)
        assert not missions.trained_in_full(machine)
        replies.append(missions.taught_well(machine))
    assert fewest <= replies.count("") <= most
    assert sum(told.startswith(reply) for told in replies) >= 28


@pytest.mark.parametrize(
    ("cure", "fewest", "most"),
    [
        ({"rounds": 100}, 0, 0),
        ({"explore": 2, "rounds": 20}, 0, 0),
        ({"explore": 2, "rounds": 100}, 18, 20),
        ({"start_value": 64, "rounds": 40}, 20, 20),
    ],
)
def test_the_cures_in_the_notes_work_and_waiting_does_not(cure, fewest, most):
    classes = [DiceClass(missions.ROBOTS, seed=seed, **cure) for seed in range(20)]
    assert fewest <= sum(not missions.cured(robots.tally(), robots.explore) for robots in classes) <= most


def test_the_dice_tasks_are_done_by_their_buttons():
    app, dice = task("dice-maze")
    for _ in range(12):
        do(app, "play_round", holder="activity")
        app.settle()
    assert (dice.done, reloaded(app).screen.activity.done) == (True, True)
    app, dice = task("cure-the-robots")
    for cure, done in (({}, False), ({"start_value": 64, "rounds": 40}, True)):
        for name, value in cure.items():
            do(app, "choose", value, name, holder="activity")
        do(app, "run_class", holder="activity")
        app.settle()
        assert dice.done is done


def test_the_words_outside_the_lesson_files_are_easy_too():
    jobs = [mission.ask for mission in missions.MISSIONS.values()] + [missions.DICE_BASIC, missions.DICE_CURE]
    for texts in (jobs, RULES, [statement.text for statement in QUIZ], [statement.reason for statement in QUIZ]):
        assert textstat.flesch_kincaid_grade(" ".join(texts)) <= 7
        assert max(len(text.split()) for text in texts) <= 60
