"""The class database that version 0.1.0 kept, and a pupil's browser that it had not yet heard from."""

import csv
import io
import json
import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from mazepup import MazepupError
from mazepup.classroom import schema
from mazepup.classroom.store import Store

MADE_AT = 1_798_913_500  # 2 January 2027. Version 1 would delete the classes 120 days later.


@pytest.fixture
def server(serve, client_of, version_1, tmp_path, monkeypatch):
    monkeypatch.setattr(client_of, "now", lambda client: MADE_AT + client.ahead)
    shutil.copy(version_1 / "class" / "classes.sqlite", tmp_path)
    return serve()


def words(markup):
    return " ".join(re.sub("<[^>]*>", " ", markup).split())


def results(server):
    columns = ("lesson-2 exit questions right", "gamma", "gamma wrong answers", "best-settings")
    rows = csv.DictReader(io.StringIO(server.teacher("export/1")))
    return {row["nickname"]: [row[column] for column in columns] for row in rows}


def test_the_teacher_sees_every_class_pupil_and_result(server):
    assert re.search("8B 2 pupils.*9C 0 pupils", words(server.view("")))
    assert server.code() == "GSF-26J"
    assert results(server) == {"Blue Hare": ["", "begun", "3", ""], "Jolly Newt": ["3", "done", "0", "gold"]}
    assert server.board("best-settings") == [("Gold", "Jolly Newt")]
    pages = {
        "predictions": "Yes, best is best 1 No 0",
        "quiz": "True 1 False 1",
        "curves": "Maze: 1 curve",
        "study": "Robot and camera 1 0 0 0 Screen only 1 1 0 0",
    }
    for page, phrase in pages.items():
        assert phrase in words(server.view(f"1/{page}"))


def test_a_pass_brings_a_pupils_work_to_another_computer(server):
    laptop = server.lab()
    laptop.press("send", name="resume", fields={"code": "BQQ-8SS-XRJ"})
    laptop.sync().go("course/lesson-2/exit")
    assert "You did 2 of 6 tasks, and got 3 of 3 questions" in words(laptop.shown)
    laptop.go("maze")
    assert "in 40 steps" in words(laptop.shown)


def test_a_browser_keeps_its_seat_and_hands_in_what_it_did_offline(server, version_1):
    storage = json.loads((version_1 / "class" / "offline-browser-storage.json").read_text())
    laptop = server.lab("course", storage).sync(3)
    assert "Are you Blue Hare?" in laptop.words  # It is handed in whoever has opened the lab.
    assert results(server)["Blue Hare"] == ["", "done", "3", ""]


def contents(file):
    """Every table's columns and rows."""
    with closing(sqlite3.connect(file)) as db:
        tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {
            name: (db.execute(f"PRAGMA table_info({name})").fetchall(), db.execute(f"SELECT * FROM {name}").fetchall())
            for name in tables
        }


def test_the_upgrade_keeps_every_row_and_gives_the_tables_of_a_new_file(version_1, tmp_path):
    file = shutil.copy(version_1 / "class" / "classes.sqlite", tmp_path)
    before = contents(file)
    for folder in (tmp_path, tmp_path, tmp_path / "new"):  # The second time, there is nothing to do.
        Store(folder).db.close()
    after, new = contents(file), contents(tmp_path / "new" / "classes.sqlite")
    assert {name: after[name][0] for name in after} == {name: new[name][0] for name in new}
    assert after.pop("rooms")[1] == [(*room[:3], "", *room[4:], "") for room in before.pop("rooms")[1]]
    assert after.pop("work")[1] == [(*record, 0) for record in before.pop("work")[1]]
    seats = before.pop("seats")[1]
    latest = {pupil: token for token, pupil in seats}  # Version 1 ended a seat by adding another.
    assert after.pop("seats")[1] == [(token, pupil, token == latest[pupil]) for token, pupil in seats]
    assert after == before


def test_an_upgrade_that_fails_half_way_changes_nothing(version_1, tmp_path, monkeypatch):
    file = shutil.copy(version_1 / "class" / "classes.sqlite", tmp_path)
    before = contents(file)
    monkeypatch.setitem(schema.UPGRADES, 1, schema.UPGRADES[1] + "UPDATE nowhere SET used = 1;")
    with pytest.raises(MazepupError, match="cannot be written"):
        Store(tmp_path)
    assert contents(file) == before


def test_a_class_past_its_old_date_is_kept_and_counts_from_the_upgrade(
    serve, client_of, version_1, tmp_path, monkeypatch
):
    monkeypatch.setattr(client_of, "now", lambda client: MADE_AT + 365 * 86400 - 6 * 3600)  # Noon on 2 January 2028.
    shutil.copy(version_1 / "class" / "classes.sqlite", tmp_path)
    server = serve()
    # January has 29 days to go, February 29, March 31 and April 30, which makes 119.
    assert re.search("8B 2 pupils. Kept until [12] May 2028", words(server.view("")))
    server.stop()
    assert server.school.expire() == []
