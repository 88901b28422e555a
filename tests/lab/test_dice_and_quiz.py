"""The dice maze's screen and the quiz, with no browser."""

import re
from html import unescape

import pytest
import textstat

from mazepup.course.activities.quiz import QUIZ
from mazepup.lab.app import App
from mazepup.lab.screen import Event
from mazepup.training.games.dice import sheet_rules


def words(app):
    app.settle()
    return " ".join(unescape(re.sub("<[^>]*>", " ", app.view())).split())


def do(app, handler, value="", name=""):
    app.handle(handler, Event(str(value), str(name)))


def reloaded(app):
    app.work.keep()
    return App(app.route, app.work.records)


def advanced(**cure):
    app = App("games/dice")
    do(app, "dice.show", "advanced")
    for name, value in cure.items():
        do(app, "dice.choose", value, name)
    return app


def test_taps_after_the_last_one_leave_a_finished_sheet_alone():
    app = App("games/dice")
    for _ in range(200):  # 12 rounds of 4 junctions, with a roll and a walk at each, take 96.
        do(app, "dice.step")
    do(app, "dice.play_round")
    assert re.search("The sheet is finished. After .* lead to the 16 battery", words(app))


@pytest.mark.parametrize("press", ["dice.new_sheet", "dice.finish"])
def test_a_sheet_that_was_replaced_comes_back_after_a_reload(press):
    app = App("games/dice")
    do(app, "dice.play_round")
    app.settle()
    before = app.screen.dice.session.keep()
    do(app, press), do(app, press), do(app, "dice.show", "class"), do(app := reloaded(app), "dice.undo")
    assert app.screen.dice.session.keep() == before


@pytest.mark.parametrize(
    ("cure", "said"),
    [
        ({}, ["They all start at 0.", "Stop when a round ends with a number above 0 at A."]),
        ({"start_value": 64}, ["They all start at 64.", "Stop when a round changes no number"]),
        ({"explore": 2, "rounds": 40}, ["roll first. On 1 or 2, explore: treat", "Stop after 40 rounds."]),
    ],
)
def test_the_rules_are_those_of_the_sheet(cure, said):
    shown = words(advanced(**cure))
    assert [rule for rule in said if rule not in shown] == []
    assert (shown.count("They all start"), shown.count("Stop ")) == (1, 1)


def test_a_sheet_keeps_its_rules_and_says_so_until_a_new_one_is_asked_for():
    app = advanced(explore=1, rounds=10)
    do(app, "dice.finish"), do(app, "dice.choose", 40, "rounds"), do(app, "dice.choose", 64, "start_value")
    app = reloaded(app)
    for said in ("The sheet is finished.", "start at 0.", "Stop after 10 rounds.", "Press New sheet to use this cure"):
        assert said in words(app)
    do(app, "dice.new_sheet")
    assert ("start at 64." in words(app), "Press New sheet" in words(app)) == (True, False)


def test_a_classs_result_is_told_only_beside_its_own_cure_and_none_is_dropped():
    app = advanced(start_value=64, rounds=40)
    do(app, "dice.show", "class"), do(app, "dice.run_class")
    assert "30 of 30 robots learnt the way to 64." in words(app)
    for faces in range(1, 7):
        do(app, "dice.choose", faces, "explore")
        assert "learnt the way" not in words(app)
        do(app, "dice.run_class"), app.settle()
    do(app, "dice.clear_runs"), do(app := reloaded(app), "dice.undo")
    assert [run.cure.explore for run in app.screen.dice.session.runs] == [6, 5, 4, 3, 2, 1, 0]


def test_a_press_that_arrives_twice_acts_on_one_question():
    app = App("quiz")
    for at in range(len(QUIZ)):
        assert f"Question {at + 1} of 10" in words(app)
        for handler, value in [
            ("choose", "true"),
            ("choose", "false"),
            ("next", ""),
            ("next", ""),
            ("choose", "false"),
        ]:
            do(app, f"own.{handler}", value, at)
    assert "5 out of 10" in words(app)
    do(app, "own.again"), do(app, "own.again")
    assert "Question 1 of 10" in words(app)
    do(app := reloaded(app), "own.undo")
    assert "5 out of 10" in words(app)


def test_the_projector_shows_every_question_before_any_answer_even_if_each_press_arrives_twice():
    app, seen = App("quiz/projector"), []
    for _ in range(32):
        seen.append(words(app))
        onward = re.findall(r'data-click="projector.turn_to"[^>]* data-value="(\d+)"', app.view())[-1]
        do(app, "projector.turn_to", onward), do(app, "projector.turn_to", onward)
    for place, statement in enumerate(QUIZ):
        assert statement.text in seen[place]
        assert [at for at, shown in enumerate(seen) if statement.reason in shown] == [12 + 2 * place]
    assert words(app) == seen[0]


def test_the_words_outside_the_lesson_files_are_easy_too():
    rules = [sheet_rules(), sheet_rules(start_value=64), sheet_rules(explore=2, rounds=40)]
    for texts in (*rules, [statement.text for statement in QUIZ], [statement.reason for statement in QUIZ]):
        assert textstat.flesch_kincaid_grade(" ".join(texts)) <= 7
        assert max(len(text.split()) for text in texts) <= 60
