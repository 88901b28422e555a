"""A pupil has one medal for a challenge, on the board, in the export and on their own page."""

import csv
import io
import json
import re

GOLD = {"learning_rate": 1, "explore": 0, "episodes": 60}  # As best-settings.toml has them.
TASK = "best-settings"


def medals(server):
    """The first pupil's, in each place."""
    board = [medal.lower() for medal, _ in server.board(TASK)]
    row = next(csv.DictReader(io.StringIO(server.teacher("export/1"))))
    own = re.findall('aria-label="(Gold|Silver|Bronze)"', server.view("1/pupil/1"))
    return [*board, row.get(TASK), *map(str.lower, own)]


def join_with(server, laptop):
    laptop.go("join")
    laptop.press("send", name="join", fields={"code": server.code()})
    laptop.sync(3)


def test_a_medal_from_before_joining_is_on_the_board_with_its_average_steps(server):
    laptop = server.lab()
    laptop.answer(TASK, **GOLD)
    join_with(server, laptop)
    assert medals(server) == ["gold"] * 3
    assert re.search(r"<span>[\d,]+ steps on average</span>", server.view("1/board"))


def test_one_whose_controls_have_moved_since_is_shown_but_not_confirmed(server):
    laptop = server.lab()
    laptop.answer(TASK, **GOLD)
    laptop.answer(TASK, episodes=10)
    join_with(server, laptop)
    assert medals(server) == ["gold"] * 3
    assert "not confirmed" in server.view("1/board")
    laptop.answer(TASK, **GOLD)
    laptop.sync()
    assert medals(server) == ["gold"] * 3
    assert "not confirmed" not in server.view("1/board")


def test_a_medal_whose_work_never_arrived_is_in_the_export_too(server):
    server.report(server.join(), {"kind": "try", "place": TASK, "level": 3, "answer": GOLD})
    assert medals(server) == ["gold"] * 3


def test_controls_that_were_never_tried_win_nothing_more(server):
    seat, task = server.join(), server.school.course.tasks[TASK]
    record = {"stamp": task.stamp, "level": 1, "answer": GOLD}
    server.report(seat, work={"CourseWork@1": json.dumps({"records": {TASK: record}, "elsewhere": {}})})
    assert medals(server) == ["bronze"] * 3
