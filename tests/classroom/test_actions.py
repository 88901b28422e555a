"""The teacher's presses: each is safe to send twice, and none puts a secret on the projector."""

import csv
import io
import re

import pytest

from mazepup.classroom.page.frame import PANELS

TABLES = ("rooms", "pupils", "seats", "events")
PRESSES = [
    ("add", "9C", ""),
    ("rename", "8C", "1"),
    ("keep", "1", ""),
    ("send", "task/gamma", "1"),
    ("study", "groups", "1"),
    *[(action, "", "1/pupil/1") for action in ("open", "close", "quiz", "end_quiz", "new_pass", "remove", "delete")],
]


@pytest.mark.parametrize(("action", "value", "route"), PRESSES)
def test_a_press_that_is_sent_again_gets_the_same_answer_and_changes_nothing(server, action, value, route):
    def press():
        answer = server.act(action, value, route, press="one press")
        return answer.status, answer.text, [server.school.store.all(f"SELECT * FROM {name}") for name in TABLES]

    server.join()
    first = press()
    assert first[0] == 200
    assert press() == first


def test_two_classes_cannot_have_one_name(server):
    server.act("add", "9C")
    for refused in (server.act("add", " 8b "), server.act("rename", "9C")):
        assert (refused.status, "already have a class" in refused.text) == (400, True)
    assert server.act("rename", "8b").status == 200


def test_a_vote_counts_only_while_its_question_is_open(server):
    prompt, slow = server.pupil(), server.pupil()
    server.act("quiz")
    prompt.sync(1).press("vote", "True")
    prompt.sync(1), slow.sync(1)
    server.act("quiz")
    for laptop in (prompt, slow):  # Neither has heard yet that the answer is on the board.
        laptop.press("vote", "False")
        assert "so it was not counted" in laptop.sync(1).shown
    assert re.findall(r"(True|False)</span><b>(\d)", server.view("1/quiz")) == [("True", "1"), ("False", "0")]
    server.report(server.join(), {"kind": "vote", "place": "1/1", "said": True})
    server.act("quiz")
    assert "Hands up: 0 of" in server.view("1/quiz")


def test_a_new_pass_comes_covered_and_is_on_no_page(server):
    server.join()
    done = server.act("new_pass", route="1/pupil/1").json
    fresh = re.search('<details><summary>[^<]*</summary><p class="room-pass">([^<]+)', done["dialog"])[1]
    assert server.ask("/resume", {"code": fresh}).status == 200
    assert fresh not in done["say"] + "".join(server.view(f"1/{panel}/1") for panel in PANELS)


@pytest.mark.parametrize("name", ["export", "evidence", "tasks"])
def test_an_export_with_no_rows_has_the_headings_of_one_with_some(server, name):
    def rows():
        return list(csv.reader(io.StringIO(server.teacher(f"{name}/1"))))

    (headings,) = rows()
    laptop = server.pupil()
    laptop.answer("gamma", gamma=0.9)
    laptop.sync()
    full, _ = rows()
    assert len(headings) >= 3
    assert full[: len(headings)] == headings
