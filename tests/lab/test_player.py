"""The one player, with jobs simple enough to count by hand."""

from itertools import count

import pytest

from mazepup.lab.app import App
from mazepup.lab.player import WAIT, Player, Working
from mazepup.lab.screen import Event


def counting(seen, steps=None):
    for step in count(1) if steps is None else range(1, steps + 1):
        seen.append(step)
        yield


def played(app, seconds):
    for _ in range(round(seconds * 32)):
        app.tick(1 / 32)


@pytest.fixture
def app():
    return App("teachers")


@pytest.mark.parametrize(("speed", "steps"), [(0, 2), (1, 10), (2, 80), (3, 16)])
def test_two_seconds_bring_the_steps_that_the_speed_names(app, speed, steps):
    player, seen = Player(app), []
    player.set_speed(Event(str(speed)))
    player.start("count", counting(seen), 8)
    played(app, 2)
    assert len(seen) == steps


def test_less_movement_drops_only_a_pace_that_is_for_show(app):
    app.device_reduces_motion, shown, watched = True, [], []
    Player(app).start("show", counting(shown, 100), 4, for_show=True)
    Player(app).start("watch", counting(watched, 100), 4)
    played(app, 1)
    assert (len(shown), len(watched)) == (100, 4)


def test_a_paused_job_moves_only_by_single_steps_and_then_carries_on(app):
    player, seen = Player(app), []
    player.start("count", counting(seen), 4)
    player.step()
    player.step()
    played(app, 1)
    assert (seen, app.busy()) == ([1, 2], False)
    player.pause()
    played(app, 1)
    assert len(seen) == 6


def test_a_job_that_never_ends_leaves_time_for_another(app):
    first, second = [], []
    Player(app).start("first", counting(first))
    Player(app).start("second", counting(second))
    app.tick(0.025)
    assert first
    assert second


def test_a_job_that_waits_gets_one_turn_a_tick(app):
    turns = []
    Player(app).start("wait", (turns.append(1) or WAIT for _ in count()))
    played(app, 1)
    assert len(turns) == 32


def test_a_job_ends_when_it_fails_and_when_the_screen_is_left(app):
    Player(app).start("fail", (1 / 0 for _ in count()))
    with pytest.raises(ZeroDivisionError):
        app.tick(0.025)
    assert not app.busy()
    Player(app).start("count", counting([]))
    app.show("python")
    assert not app.busy()


def test_a_result_is_only_given_for_the_input_that_it_was_worked_out_from(app):
    def doubled(value):
        yield 0
        return 2 * value

    working = Working(app)
    assert working.result(3, lambda: doubled(3)) is None
    app.tick(0.025)
    assert working.result(3, lambda: doubled(3)) == 6
    assert working.result(4, lambda: doubled(4)) is None
    app.view()
    app.view()  # This one did not ask for it.
    assert not app.busy()
