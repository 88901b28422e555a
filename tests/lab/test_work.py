"""Keeping, restoring and carrying the pupil's work, through the same messages that the shell sends."""

import base64
import itertools
import json
import zlib
from types import SimpleNamespace

import pytest
from browser_model import Computer
from hypothesis import given
from hypothesis import strategies as st

from mazepup.basics.errors import SaveFileError
from mazepup.lab.app import App
from mazepup.lab.screen import Event, File
from mazepup.lab.screens.python.screen import PythonScreen
from mazepup.lab.work import share_links as carrying

CODE = "PythonScreen@1"


def typed(code):
    app = App("python")
    app.handle("box.edit", Event(code))
    return app


def said(app):
    return " ".join(notice.text for notice in app.notices)


def kept_by(tab):
    """The program that would be there after a power cut."""
    return json.loads(tab.computer.stored[f"{tab.app.work.owner}/{CODE}"])["programs"].popitem()[1]


def test_looking_stores_nothing_and_on_a_slow_computer_too_every_press_is_stored_at_once(monkeypatch):
    slow_clock = SimpleNamespace(monotonic=itertools.count(step=0.1).__next__)
    monkeypatch.setattr("mazepup.lab.shell.bridge.time", slow_clock)
    tab = Computer().visit("maze").go("python")
    assert tab.computer.stored == {}
    for code in ("x = 1", "x = 2", "x = 3"):
        assert kept_by(tab.press("box.edit", code, run=False)) == code


def test_heavy_work_is_owned_up_to_until_the_shell_asks_for_it(monkeypatch):
    monkeypatch.setattr("mazepup.lab.shell.bridge.time", SimpleNamespace(monotonic=lambda: 100.0))
    monkeypatch.setattr("mazepup.lab.shell.bridge.LIGHT_WORK", 10)
    tab = Computer().visit("python")
    assert [tab.press("box.edit", code, run=False).reply["unkept"] for code in ("x = 1", "x = 2")] == [False, True]
    assert kept_by(tab) == "x = 1"
    assert (tab.send(kind="keep")["unkept"], kept_by(tab)) == (False, "x = 2")


def test_a_press_on_a_screen_that_has_gone_is_ignored():
    reply = Computer().visit("python").send(kind="event", screen="maze", handler="run.train", event={})
    assert (reply["busy"], reply["store"]) == (False, None)


@pytest.mark.parametrize("damage", ["{", "null", "[]", '{"programs": {"a": 5}}', "[" * 100_000], ids=len)
def test_a_damaged_record_is_put_aside_and_the_rest_is_restored(damage):
    app = App("python", {CODE: damage, "Options@1": '{"theme": "dark"}'})
    assert "could not be read" in said(app)
    assert app.options["theme"] == "dark"
    assert [earlier.records for earlier in app.work.earlier()] == [{CODE: damage}]


def test_work_from_a_newer_lab_is_never_written_over():
    app = App("python", {"PythonScreen@2": "new"})
    assert "another version" in said(app)
    app.handle("box.edit", Event("x = 1"))
    assert app.work.everything()["PythonScreen@2"] == "new"


def test_a_file_takes_over_and_the_work_that_it_replaced_comes_back():
    theirs, mine = typed("theirs"), typed("mine")
    theirs.handle("app.save")
    mine.handle("app.open", Event(file=File("w.json", theirs.effects[-1]["data"].encode("latin-1"))))
    assert (mine.screen.box.code, mine.effects) == ("theirs", [{"effect": "focus", "id": "main"}])  # Nothing is run.
    mine.handle("app.bring_back", Event(mine.notices[-1].undo))
    assert mine.screen.box.code == "mine"
    assert "theirs" in mine.work.earlier()[0].records[CODE]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_notepad_reads_the_same(encoding):
    text = carrying.to_file({CODE: "é"}).replace("\n", "\r\n")
    assert carrying.from_file("w.json", text.encode(encoding)) == {CODE: "é"}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"\xff\x00", "damaged"),
        (b"[]", "not made by Save to a file"),
        (json.dumps({"format": carrying.FILE_FORMAT, "version": 2}).encode(), "another version"),
        (carrying.to_file({CODE: "[]"}).encode(), "damaged"),
    ],
)
def test_a_bad_file_changes_nothing(content, words):
    app = typed("mine")
    app.handle("app.open", Event(file=File("w.json", content)))
    assert words in said(app)
    assert (app.screen.box.code, app.work.earlier()) == ("mine", [])
    app.work.keep()
    assert App("python", app.work.records).screen.box.code == "mine"


@given(st.integers(0, 40))
def test_a_link_that_was_cut_short_is_refused(cut):
    link = carrying.to_link({CODE: "some work that is long enough to cut"})
    with pytest.raises(SaveFileError):
        carrying.from_link(link[:cut])


def test_a_small_link_cannot_unpack_into_something_huge():
    packed = base64.urlsafe_b64encode(zlib.compress(json.dumps({CODE: " " * 10_000_000}).encode())).decode()
    assert len(packed) < carrying.LONGEST_LINK
    with pytest.raises(SaveFileError):
        carrying.from_link(f"1.{packed}")


def test_a_link_adds_its_program_beside_the_pupils_own_and_runs_nothing():
    app = typed("mine")
    app.handle("app.open_link", Event(fields={"link": f" {typed('theirs').link()}\n"}))
    assert app.screen.box.code == "theirs"
    assert "mine" in app.shared(PythonScreen).programs.values()
    assert {(effect["effect"], effect["route"]) for effect in app.effects} == {("address", "python")}


@pytest.mark.parametrize("route", ["nowhere", "../app", "__init__", "maze?work=1.AAAA"])
def test_a_wrong_address_shows_the_maze_and_a_message(route):
    app = App(route)
    assert (app.route, len(app.notices)) == ("maze", 1)
