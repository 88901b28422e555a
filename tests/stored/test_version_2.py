"""A shared computer's IndexedDB, with two owners, and the database of the class that one of them is in."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from browser_model import ClassServer, Computer

from mazepup.classroom.exports import class_csv
from mazepup.lab.work.records import is_own_work, kind_of

SAMPLES = Path(__file__).parent / "version-2"
ROWS = json.loads((SAMPLES / "lab" / "browser-storage.json").read_text("utf-8"))
PASS = "F4G-FC9-K1C"  # Brave Raven's. Bright Zebra is in no class.


@pytest.fixture
def server(tmp_path):
    shutil.copy(SAMPLES / "class" / "classes.sqlite", tmp_path)
    with closing(ClassServer(tmp_path)) as server:
        yield server


def shared_computer(server=None):
    computer = Computer(server)
    computer.rows = {path: (row["text"], row["mark"]) for path, row in ROWS.items()}
    return computer


def zebra():
    return shared_computer().visit("maze").click("No, I am someone else").click("Bright Zebra")


def hazards(tab):
    rows = tab.app.screen.session.maze.text.split()
    return [(row, column) for row, text in enumerate(rows) for column, letter in enumerate(text) if letter == "H"]


def test_the_last_pupil_is_asked_for_and_each_has_their_own_work():
    tab = shared_computer().visit("python")
    assert "Are you Brave Raven?" in tab.words
    assert "print('not sent')" in tab.type_pass(PASS).words
    assert 'aria-label="Gold"' in tab.go("course/lesson-2").html
    assert tab.app.work.earlier() == []
    tab.go("who").click("Bright Zebra")
    assert "Good pup, Zoë!" in tab.go("python").words
    assert 'aria-label="Gold"' not in tab.go("course/lesson-2").html


def test_every_record_is_read_and_written_again_with_nothing_put_aside():
    for tab in (zebra(), shared_computer().visit().type_pass(PASS)):
        work = tab.app.work
        before = {key: record for key, record in work.records.items() if is_own_work(key)}
        for key in before:
            work.get(kind_of(key))
        assert (len(before), work.unreadable, tab.app.notices) == (3, set(), [])
        assert before.items() <= work.everything().items()


def test_undo_and_redo_go_back_through_the_stored_copies():
    tab = zebra()
    assert "38 episodes so far" in tab.words
    assert len(tab.click("Redo").app.screen.session.agent.history) == 0  # Forget had been undone.
    assert "38 episodes so far" in tab.click("Undo").words
    assert hazards(tab.click("Undo")) == [(0, 2), (2, 2), (4, 4)]  # Before the sample maze.
    assert hazards(tab.click("Undo")) == [(0, 2), (2, 2)]
    assert len(tab.go("games/coins").app.screen.machine.session.machine.history) == 0
    assert len(tab.click("Undo").app.screen.machine.session.machine.history) == 10


def test_earlier_work_can_be_brought_back():
    tab = zebra().click("Earlier work")
    assert "A maze, 10 by 10 Before you opened a link" in tab.words
    assert hazards(tab.click("Bring back")) == [(0, 2)]


def test_the_class_has_its_pupil_and_a_pass_brings_their_work(server):
    (room,) = server.store.rooms()
    assert (room.name, room.code, room.used) == ("My class", "3RCQFT", "2027-01-04")
    assert "My class,Brave Raven,1,gold,0,0" in class_csv(server.school, room)
    tab = Computer(server).visit().type_pass(PASS)
    assert "print('sent')" in tab.go("python").words
    assert "reaches the goal in 40 steps" in tab.go("maze").words


def test_what_was_not_sent_goes_when_anybody_opens_the_lab(server):
    tries = "SELECT count(*) FROM events WHERE kind = 'try'"
    assert server.store.one(tries) == 1
    shared_computer(server).visit().computer.wait()
    assert server.store.one(tries) == 2
    work = server.work_of("Brave Raven")
    assert ("print('not sent')" in work["PythonScreen@1"], [key for key in work if "earlier" in key]) == (True, [])
