"""A study in the lab, with no browser."""

import re
from collections import Counter

import pytest

from mazepup.course.progress.effort import Stopwatch
from mazepup.lab.app import App
from mazepup.lab.screen import Event
from mazepup.lab.screens.course.work import CourseWork


def study_of(app):
    return app.shared(CourseWork).progress.study


def answer(app, times, choice=0):
    for _ in range(times):
        app.handle("pick", Event(str(choice)))
        app.handle("go_on")


def after_the_first_quiz(word):
    app = App(f"study/{word}")
    app.show("study/pre")
    answer(app, 10)
    return app


def test_the_first_quiz_looks_the_same_whether_right_or_wrong_and_cannot_be_retaken():
    views = []
    for choice in (0, 1):
        app = App("study/fox")
        app.show("study/pre")
        app.handle("go_on")  # Nothing is picked yet.
        answer(app, 1, choice)
        views.append(app.view())
    assert views[0] == views[1]
    assert "2 of 10" in App("study/pre", app.work.everything()).view()
    answer(app, 9)
    app.show("study/pre")
    answer(app, 3)
    assert (study_of(app).pre, study_of(app).post) == ([1] + [0] * 9, [])
    assert "You got" not in app.view()


def test_each_group_is_told_its_activity_only_after_the_first_quiz():
    assert "robot" not in App("study/otter").screen.view().lower()
    assert "teach a real robot" in after_the_first_quiz("otter").view()
    assert "Use no robot" in after_the_first_quiz("robin").view()


def test_the_last_quiz_is_the_other_form():
    app = App("study/wren")
    app.show("study/pre")
    assert "park a toy car" in app.view()
    answer(app, 10)
    app.show("study/post")
    assert "cross a room" in app.view()


@pytest.mark.parametrize("answered", [1, 10, 14])
def test_a_last_quiz_that_comes_too_soon_asks_first_and_leaves_a_way_back(answered):
    app = App("study/wren")
    app.show("study/post")
    answer(app, 1)
    assert ("You have not finished the first quiz" in app.view(), study_of(app).post) == (True, [])
    app.handle("skip_first")
    answer(app, answered)
    app.show("study")
    assert 'href="#study/pre"' in app.view()
    app = App("study/pre", app.work.everything())
    assert "are then cleared" in app.view()
    assert len(study_of(app).post + study_of(app).survey) == answered
    app.handle("go_back_to_first")
    answer(app, 10, 2)
    assert (study_of(app).pre, study_of(app).post, study_of(app).stage) == ([2] * 10, [], "activity")
    app.show("study/post")
    answer(app, 14)
    app.handle("go_back_to_first")
    assert study_of(app).stage == "done"


def test_a_code_carries_the_study_to_another_computer():
    app, other = after_the_first_quiz("heron"), App("study")
    code = re.search("MS1[-0-9A-Z]{20}", re.sub("<.*?>", "", app.view()))[0]
    other.handle("join_by_slip", Event(fields={"word": f" {code.lower()} "}))
    assert study_of(other).pre == [0] * 10
    assert study_of(other).place == (0, "B")


def test_a_wrong_word_or_a_second_slip_changes_nothing():
    assert "Did you mean 'otter'?" in App("study/oter").view()
    app = after_the_first_quiz("otter")
    app.show("study/robin")
    assert "begun with another slip" in app.view()
    assert study_of(app).place == (0, "A")


def test_the_map_shows_a_study_only_to_those_in_one():
    assert "study-card" not in App("course").view()
    assert "Your study" in App("course", App("study/fox").work.everything()).view()


def test_a_tasks_time_and_rating_outlive_a_reload():
    app = App("task/gamma")
    app.screen.stopwatch = Stopwatch(iter([0, 20, 3620, 3625]).__next__)
    app.handle("next_hint")
    app.handle("rate", Event("1"))
    app.show("course")
    progress = App("course", app.work.everything()).screen.progress
    assert progress.effort(progress.course.tasks["gamma"]) == (20 + 90 + 5, 1, 0, 1)


def test_slips_and_links_follow_the_seed():
    app = App("study/slips", address="https://school.example/lab.html")
    app.handle("slips.change", Event("8", name="pupils"))
    app.handle("slips.split", Event(checked=True))
    app.handle("slips.copy_links")
    app.handle("slips.print_them")
    links, printed = app.effects[0]["text"].splitlines(), app.effects[1]["html"]
    words = [link.removeprefix("https://school.example/lab.html#study/") for link in links]
    assert Counter(words) == dict.fromkeys(["otter", "heron", "badger", "robin"], 2)
    assert re.findall('slip-word">([a-z]+)', printed) == words
