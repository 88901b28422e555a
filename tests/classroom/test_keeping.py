"""A class is kept for 120 days from its last use, and for 30 from the first warning on the teacher's page."""

import time
from datetime import date, datetime

import pytest

from mazepup.classroom import keeping

DAY = 86400


@pytest.fixture
def server(serve, client_of, monkeypatch):
    """Its class is made on 1 January 2027. Day 90 is 1 April, and day 120 is 1 May."""
    noon = datetime(2027, 1, 1, 12).timestamp()
    monkeypatch.setattr(client_of, "now", lambda client: noon + client.ahead)
    client = serve()
    client.act("add", "8B")
    return client


def sweep_on(day, server):
    """What the terminal would say on a day, and whether the class is still there."""
    store = server.stop()
    return " ".join(keeping.sweep(store, day)), bool(store.rooms())


def test_a_class_in_weekly_use_is_never_warned_of_or_deleted(server):
    seat = server.join()
    for _ in range(60):
        server.ahead += 7 * DAY
        assert "will be deleted" not in server.view("1/join")
        assert server.report(seat).status == 200
    assert sweep_on(server.school.today, server) == ("", True)


def test_the_warning_is_on_every_page_from_day_90_and_the_class_goes_on_day_120(server):
    server.ahead = 89 * DAY
    assert "will be deleted" not in server.view("1/join")
    server.act("add", "9C")
    server.ahead = 90 * DAY
    warning = "8B has not been used since 1 January 2027. It will be deleted on 1 May 2027"
    assert all(warning in server.view(route) for route in ("classes", "1/join", "2/pupils"))
    assert warning in sweep_on(date(2027, 4, 30), server)[0]
    assert sweep_on(date(2027, 5, 1), server)[0] == "8B has been deleted. It was last used on 1 January 2027."
    assert [room.name for room in server.stop().rooms()] == ["9C"]


def test_a_class_waits_for_as_long_as_its_teacher_has_not_seen_the_warning(server, serve):
    said, is_there = sweep_on(date(2028, 1, 1), server)
    assert ("It will be deleted on 31 January 2028" in said, is_there) == (True, True)
    server = serve()
    server.ahead = 396 * DAY  # 1 February 2028, which has 29 days.
    assert "It will be deleted on 2 March 2028" in server.view("")
    assert [sweep_on(date(2028, 3, day), server)[1] for day in (1, 2)] == [True, False]


@pytest.mark.parametrize("use", ["keep", "report", "close"])
def test_any_use_after_the_warning_starts_both_counts_again(server, use):
    seat = server.join()
    server.ahead = 100 * DAY
    assert "Keep it" in server.view("1/join")
    server.report(seat) if use == "report" else server.act(use, "1")
    assert "will be deleted" not in server.view("1/join")
    assert sweep_on(date(2030, 1, 1), server)[1]


def test_a_server_that_is_left_running_warns_in_its_terminal(server, capsys):
    server.view("")
    server.ahead, said, until = 90 * DAY, "", time.monotonic() + 30
    while "Keep it" not in said and time.monotonic() < until:
        time.sleep(0.05)
        said += capsys.readouterr().out
    assert said.count("It will be deleted on 1 May 2027") == 1
