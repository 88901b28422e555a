"""The slides and the Teachers screen, with no browser."""

import pytest

from mazepup.course.teaching.loading import load_pack
from mazepup.lab.app import App
from mazepup.lab.screen import Event

DECKS = load_pack().decks


def slide_with(live):
    return next(
        App(f"slides/{name}/{at}")
        for name in DECKS
        for at, slide in enumerate(DECKS[name].slides, 1)
        if slide.live.startswith(live)
    )


def click(app):
    app.handle("press", Event("PageDown"))
    app.settle()
    return app.view()


@pytest.mark.parametrize("name", DECKS)
def test_one_button_goes_through_every_slide_and_stops_at_the_last(name):
    app, seen = App(f"slides/{name}"), set()
    for _ in range(20 * len(DECKS[name].slides)):
        seen.add(app.screen.number)
        app.handle("onward")
        if app.busy():
            app.handle("onward")  # Hurry it.
        app.settle()
    assert seen == set(range(1, len(DECKS[name].slides) + 1))
    assert (app.route, app.notices) == (f"slides/{name}/{len(seen)}", [])
    assert "slide-waiting" not in app.view()


def test_the_three_sums_are_those_on_the_worksheet():
    app = slide_with("pup three-updates")
    for value in ("-1", "4", "0.5"):  # Half way from 0 to -2, from 0 to 8, and from -1 to -2 + 4.
        assert f'title="new value">{value}<' in click(app)


def test_the_moved_treat_fools_nearly_every_new_pup_and_the_test_changes_no_value():
    app, fooled = slide_with("pup move-the-treat"), 0
    for _ in range(20):
        click(app)
        click(app)
        demo = app.screen.live
        before = {state: dict(row) for state, row in demo.agent.table.items()}
        fooled += "goes round in a loop" in click(app) and (4, 6) in demo.trail  # Where the treat was.
        assert {state: dict(row) for state, row in demo.agent.table.items()} == before
        app.handle("live.new_pup")
    assert fooled >= 19


def test_training_in_stills_gives_the_agent_that_pupils_see_and_a_new_pup_differs():
    app = slide_with("pup two-ways-to-learn")
    click(app)
    demo = app.screen.live
    first = list(demo.agent.history.steps)
    assert first == list(demo.rig.trained(1).history.steps)
    app.handle("live.new_pup")
    click(app)
    assert list(demo.agent.history.steps) != first


@pytest.mark.parametrize(
    ("argument", "number"), [("0", 1), ("3", 3), ("999", 14), ("x", 1), ("-2", 1), ("9" * 5000, 1)], ids=range(6)
)
def test_any_slide_number_shows_a_slide(argument, number):
    assert App(f"slides/lesson-1/{argument}").screen.number == number


def test_slides_that_are_not_there_are_explained():
    assert "Did you mean 'lesson-" in App("slides/leson-1").notices[0].text


@pytest.mark.parametrize(
    ("address", "link"),
    [
        ("https://school.example/lab.html", "https://school.example/lab.html#course/lesson-2"),
        ("http://127.0.0.1:8642/", "mazepup.html#course/lesson-2"),  # That address is each pupil's own computer.
        ("mazepup.html", "mazepup.html#course/lesson-2"),
    ],
)
def test_the_pupils_link_is_one_that_can_work_for_them(address, link):
    app = App("teachers", address=address)
    app.handle("copy_link", Event("lesson-2"))
    assert app.effects == [{"effect": "copy", "text": link}]
    assert ("has no web address" in app.view()) == link.startswith("mazepup")
