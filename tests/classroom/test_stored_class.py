"""The class database that version 0.1.0 kept, and a pupil's browser that it had not yet heard from."""

import csv
import io
import json
import re
import shutil

import pytest

MADE_AT = 1_798_913_500  # 2 January 2027. A class is deleted 120 days after it is made.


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
    server.lab("course", {key.removeprefix("mazepup:"): record for key, record in storage.items()}).sync(3)
    assert results(server)["Blue Hare"] == ["", "done", "3", ""]
