"""Pupils with passes, on shared computers, with a server that may be down or on the wrong folder."""

import json
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from browser_model import ClassServer, Computer

from mazepup.lab.screens.course.work import CourseWork
from mazepup.lab.work import class_copy
from mazepup.lab.work.roster import everyone
from mazepup.lab.work.shelf import fingerprint

STORED = Path(__file__).parents[1] / "stored" / "version-1" / "class"
HAS_ALL = "The class has all the work"


@pytest.fixture
def server(tmp_path):
    with closing(ClassServer(tmp_path / "right")) as server:
        yield server


def pupil(server, code="mine = 1", computer=None):
    tab = (computer or Computer(server)).visit()
    if tab.app.route == "who":
        tab.click("No, I am someone else").click("I am new here")
    tab.join().go("python").press("box.edit", code).computer.wait()
    return tab


def win(tab, task, level, code=""):
    record = tab.app.shared(CourseWork).progress.of(tab.app.shared(CourseWork).course.tasks[task])
    record.level, record.code = level, code
    return tab.go("python")


def levels_in(record):
    return {name: task["level"] for name, task in json.loads(record)["records"].items()}


def program_on(server, tab):
    return server.work_of(tab.nickname)["PythonScreen@1"]


def test_the_next_pupil_needs_the_pass_and_is_shown_nothing(server):
    first = pupil(server)
    seat, folder = first.seat, first.app.work.owner
    first.close()
    second = first.computer.visit(f"join/{server.add_class('9C').code}")
    assert f"Are you {seat.nickname}?" in second.words
    assert seat.nickname not in second.click("No, I am someone else").press("pick", folder).words
    assert "not right" in second.type_pass("BBB-BBB-BBB").words
    assert (second.app.route, seat.pass_code in second.html) == ("who", False)
    server.state = "down"
    assert "mine = 1" in second.type_pass(seat.pass_code.lower()).go("python").words


def test_another_classs_link_in_the_same_tab_shows_no_pass_and_brings_no_work(server):
    tab = pupil(server)
    seat, code = tab.seat, server.add_class("9C").code
    assert f"Are you {seat.nickname}?" in tab.go(f"join/{code}").words
    assert seat.pass_code not in tab.html + tab.go("join").html
    assert (tab.join(code).seat.room, tab.seat.pass_code in tab.words) == ("9C", True)
    assert "mine" not in tab.go("python").words


@pytest.mark.parametrize(("fields", "is_brought"), [({}, True), ({"leave": "on"}, False)])
def test_work_from_before_joining_comes_too_unless_it_is_somebody_elses(server, fields, is_brought):
    tab = Computer(server).visit("python").press("box.edit", "before").join(**fields)
    tab.computer.wait()
    assert ("before" in str(server.work_of(tab.nickname)), "before" in str(tab.computer.stored)) == (is_brought, True)


def test_a_removed_pupils_work_is_not_inherited_or_sent_again(server):
    gone = pupil(server, "private = 1")
    server.remove(gone.nickname)
    gone.computer.wait()
    assert "does not know you" in gone.words
    server.heard.clear()
    win(gone, "gamma", 1).press("box.edit", "private = 2").close()
    following = pupil(server, "next = 1", gone.computer)
    assert "private" not in str(server.heard) + following.html
    assert not following.app.shared(CourseWork).progress.records


@pytest.mark.parametrize("wrong", ["empty", "old copy"])
def test_a_start_on_the_wrong_folder_costs_nothing(server, tmp_path, wrong):
    tab = pupil(server, "oldest")
    server.close()
    if wrong == "old copy":
        shutil.copytree(tmp_path / "right", tmp_path / "wrong")
    server.start(tmp_path / "right")
    tab.press("box.edit", "newer").computer.wait()
    server.start(tmp_path / "wrong")
    tab.computer.wait()
    assert "newer" in tab.reload().words
    tab.app.class_line.note("try", "gamma", level=1)
    tab.press("box.edit", "newest").computer.wait()
    assert (HAS_ALL in tab.go("join").words) == (wrong == "old copy")
    server.start(tmp_path / "right")
    tab.computer.wait()
    assert ("newest" in program_on(server, tab), HAS_ALL in tab.words) == (True, True)
    assert server.store.one("SELECT count(*) FROM events") == (wrong == "empty")


@pytest.mark.parametrize("who_returns", ["the pupil", "somebody else"])
def test_work_done_while_the_server_was_down_follows_the_pass(server, who_returns):
    first = pupil(server)
    server.state = "down"
    win(first, "best-settings", 3).press("box.edit", "offline").computer.wait()
    assert HAS_ALL not in first.go("join").words
    first.close()
    server.state = "up"
    second = Computer(server).visit().type_pass(first.seat.pass_code)
    win(win(second, "best-settings", 1), "gamma", 1).press("box.edit", "elsewhere").computer.wait()
    again = first.computer.visit()
    if who_returns == "the pupil":
        again.type_pass(first.seat.pass_code)
    first.computer.wait()
    second.computer.wait()
    for record in (server.work_of(first.nickname)["CourseWork@1"], second.app.work.everything()["CourseWork@1"]):
        assert levels_in(record) == {"best-settings": 3, "gamma": 1}
    assert ("elsewhere" in second.words, len(second.app.work.earlier())) == (True, 1)
    assert "changed in two places" in second.words
    second.reload().computer.wait()
    assert "changed in two places" not in second.words
    second.click("Earlier work").click("Bring back").computer.wait()
    assert "offline" in second.words
    assert [key for key in server.work_of(first.nickname) if "earlier" in key] == [second.app.work.earlier()[0].key]


def test_moving_between_computers_with_the_server_up_puts_nothing_aside(server):
    tabs = [pupil(server)]
    tabs.append(Computer(server).visit().type_pass(tabs[0].seat.pass_code).go("python"))
    for turn in range(4):
        here, there = tabs[turn % 2], tabs[1 - turn % 2]
        here.press("box.edit", f"turn = {turn}").computer.wait()
        there.computer.wait()
        assert (f"turn = {turn}" in there.words, there.app.work.earlier()) == (True, [])


def test_answers_that_are_never_heard_put_nothing_aside(server):
    tab = pupil(server)
    for turn in range(6):
        server.state = "deaf"
        tab.press("box.edit", f"lost = {turn}").computer.wait(7)
        server.state = "up"
        tab.press("box.edit", f"turn = {turn}").computer.wait(30)
    assert ("turn = 5" in program_on(server, tab), tab.app.work.earlier()) == (True, [])


@pytest.mark.parametrize("leaving", ["close", "hide", "switch"])
def test_a_line_typed_just_before_leaving_is_sent(server, leaving):
    tab = pupil(server)
    nickname = tab.press("box.edit", "last line").nickname
    if leaving == "switch":
        tab.click("Change pupil").click("I have finished for now").computer.wait(2)
    else:
        getattr(tab, leaving)()
    assert "last line" in server.work_of(nickname)["PythonScreen@1"]


@pytest.mark.parametrize("state", ["hung", "down", "deaf"])
def test_start_afresh_says_if_the_class_has_not_confirmed_the_work(server, state):
    tab = pupil(server)
    server.state = state
    tab.press("box.edit", "unsent").computer.wait(6)
    assert "has not said that it has all your work" in tab.press("app.erase").words
    assert "unsent" in str(tab.computer.stored)
    server.state = "up"
    tab.computer.wait(30)
    assert "The class has your work" in tab.words
    seat = tab.seat
    tab.click("Rub it all out").computer.wait()
    assert tab.computer.stored == {}
    assert "unsent" in tab.type_pass(seat.pass_code).go("python").words


def test_a_new_pass_shuts_out_the_old_and_finds_the_work_that_was_not_sent(server):
    tab = pupil(server)
    old, new = tab.seat.pass_code, server.new_pass(tab.nickname)
    tab.press("box.edit", "unsent").computer.wait()
    assert (tab.app.route, "new pass" in tab.words, tab.type_pass(old).app.route) == ("who", True, "who")
    tab.type_pass(new).computer.wait()
    assert ("unsent" in tab.words, "unsent" in program_on(server, tab), tab.app.work.earlier()) == (True, True, [])


@pytest.mark.parametrize("has_pass", [True, False])
def test_a_released_seat_opens_with_its_pass_or_a_new_one(server, tmp_path, has_pass):
    (tmp_path / "old").mkdir()
    shutil.copy(STORED / "classes.sqlite", tmp_path / "old")
    server.start(tmp_path / "old")
    computer = Computer(server, released=json.loads((STORED / "offline-browser-storage.json").read_text()))
    tab = computer.visit().type_pass("M74-S00-F44" if has_pass else server.new_pass("Blue Hare"))
    computer.wait()
    assert levels_in(server.work_of("Blue Hare")["CourseWork@1"]) == {"gamma": 1}
    assert (tab.app.class_line.queued(), HAS_ALL in tab.go("join").words) == ([], True)


@pytest.mark.parametrize("since", ["nothing", "another released computer", "another computer"])
def test_what_a_released_lab_had_not_sent_wins_unless_the_pupil_has_worked_elsewhere(server, tmp_path, since):
    def program(code):
        return json.dumps({"programs": {"Mine": code}, "current": "Mine", "untouched": None})

    (tmp_path / "old").mkdir()
    shutil.copy(STORED / "classes.sqlite", tmp_path / "old")
    with closing(sqlite3.connect(tmp_path / "old" / "classes.sqlite")) as db, db:
        ((hare,),) = db.execute("SELECT id FROM pupils WHERE nickname = 'Blue Hare'")
        sent = program("sent")
        db.execute("INSERT INTO work VALUES (?, 'PythonScreen@1', ?, ?, ?)", [hare, fingerprint(sent), len(sent), sent])
        if since == "another released computer":
            db.execute("INSERT INTO seats VALUES ('a later token', ?)", [hare])
    server.start(tmp_path / "old")
    if since == "another computer":
        Computer(server).visit().type_pass("M74-S00-F44").go("python").press("box.edit", "later").computer.wait()
    released = json.loads((STORED / "offline-browser-storage.json").read_text()) | {"PythonScreen@1": program("unsent")}
    tab = Computer(server, released=released).visit()
    tab.computer.wait()
    tab.type_pass("M74-S00-F44").go("python").computer.wait()
    code = {"nothing": "unsent", "another released computer": "sent", "another computer": "later"}[since]
    assert (tab.app.screen.box.code, json.loads(program_on(server, tab))["programs"]["Mine"]) == (code, code)
    aside = [earlier for earlier in tab.app.work.earlier() if "unsent" in str(earlier.records)]
    assert len(aside) == ("changed in two places" in tab.words) == (since != "nothing")


def test_a_newcomer_on_the_way_to_a_class_gets_no_nickname_of_the_computers(server):
    elsewhere, first = pupil(server), pupil(server)
    first.close()
    tab = first.computer.visit()
    assert "looks like a class code" in tab.type_pass(server.code).words
    assert (tab.click("No, I am someone else").click("I am new here").app.route, tab.nickname) == ("join", None)
    tab.press("send", name="resume", fields={"code": elsewhere.seat.pass_code}).computer.wait()
    assert {owner.nickname for owner in everyone(tab.app.owners.shelf)} == {first.nickname, elsewhere.nickname}


def test_two_tabs_of_one_pupil_and_work_that_is_too_big(server):
    first = pupil(server)
    second = first.computer.visit().type_pass(first.seat.pass_code).go("python")
    for turn, tab in enumerate([first, second] * 3):
        tab.press("box.edit", f"turn = {turn}").computer.wait(turn * 2)
    assert ("turn = 5" in program_on(server, first), first.app.work.earlier()) == (True, [])
    second.press("box.edit", "x" * 1_100_000).computer.wait()
    assert ("too big" in first.go("join").words, HAS_ALL in first.words) == (True, False)


@pytest.mark.parametrize("episodes", [60_000, 65_536 + 400, 65_536 + 60_000])
def test_a_run_too_long_for_the_class_follows_the_pass_with_its_latest_episodes(server, episodes, monkeypatch):
    monkeypatch.setattr(class_copy, "MOST_LETTERS", 50_000)
    first = pupil(server).go("maze").press("mazes.carried", "X11Y")
    (agent := first.app.screen.session.agent).train(episodes)
    first.go("join").computer.wait()
    assert "only the latest episodes" in first.words
    assert "only the latest episodes" in first.press("app.afresh").words.partition("Start afresh?")[2]
    second = Computer(server).visit().type_pass(first.seat.pass_code).go("maze")
    there = second.app.screen.session.agent
    assert (there.world.text, there.table[0, 0]["right"]) == ("X11Y", agent.table[0, 0]["right"])
    assert there.history.rewards == agent.history.rewards[-1000:]
    second.computer.wait()
    first.reload().go("maze").computer.wait()
    assert len(first.app.screen.session.agent.history) == episodes  # The computer that made it keeps it all.
    second.press("mazes.carried", "X1111Y").computer.wait()
    first.computer.wait()
    assert (first.app.screen.session.maze.text, first.app.work.earlier()) == ("X1111Y", [])


@pytest.mark.parametrize("seed", range(20, 30))
def test_nothing_typed_is_lost_among_two_computers_their_tabs_and_a_failing_server(server, seed):
    luck, typed = random.Random(seed), []
    first = pupil(server, "")
    computers, pass_code = [first.computer, Computer(server)], first.seat.pass_code
    computers[1].visit().type_pass(pass_code).go("python")

    def add_a_word(tab):
        typed.append(f"<{len(typed)}>")
        tab.press("box.edit", tab.app.screen.box.code + typed[-1])

    for _ in range(60):
        computer = luck.choice(computers)
        tabs = [tab for tab in computer.tabs if tab.app.name == "python"]
        step = luck.choice(["type"] * 4 + ["wait", "wait", "server", "run", "visit", "reload", "hide", "close"])
        if step == "visit" or not tabs:
            tab = computer.visit()  # It may be somebody else, who does not answer.
            if luck.random() < 0.7:
                tab.type_pass(pass_code).go("python")
        elif step == "wait":
            computer.wait(luck.choice([0, 1, 6, 25]))
        elif step == "server":
            server.state = luck.choice(["up", "up", "down", "hung", "deaf"])
        elif step == "run":
            luck.choice(tabs).press(luck.choice(["box.run", "box.stop"]))
        else:
            with computer.slow():
                for tab in luck.choices(tabs, k=luck.randint(1, 3)):
                    add_a_word(tab)
                if step != "type":
                    getattr(tab, step)()
    server.state = "up"
    for tab in [*computers[0].tabs, *computers[1].tabs]:
        tab.close()
    last = [computer.visit().type_pass(pass_code).go("python") for computer in computers]
    for computer in computers * 3:
        computer.wait(30)
    assert last[0].app.screen.programs == last[1].app.screen.programs
    for tab in last:
        assert [word for word in typed if word not in str(tab.app.work.records)] == []
        assert HAS_ALL in tab.go("join").words


def test_a_file_with_an_odd_record_does_not_hold_up_the_rest(server):
    tab = pupil(server)
    tab.app.take_in({"x" * 200: "1", "\ud800@1": "1"}, "file")
    tab.press("box.edit", "later").computer.wait()
    assert "later" in program_on(server, tab)
