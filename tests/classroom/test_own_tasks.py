"""A teacher's own lessons on the class server, and what becomes of the work when it is started without them."""

import csv
import io
import json
from contextlib import closing

import pytest

from mazepup import MazepupError
from mazepup.classroom.proofs import note_proved, unproved
from mazepup.classroom.store import Store
from mazepup.cli.proving import insist_on_proof
from mazepup.course import load_course
from mazepup.course.progress.records import Progress

# With no exploring and a cost for each step, the pup soon learns the corridor's one route, of three steps.
RACE = """version = 1
title = "Our <corridor>"
goal = "Get there."
map_file = "corridor.txt"
ask = "Train it."
starter = { episodes = 0, explore = 0, step_reward = -0.1, step_limit = 50 }
controls = ["episodes"]
hints = ["More."]
right = { episodes = 30 }
explain = "It needs practice."

[[predict]]
ask = "Will it get there untrained?"
choices = ["Of course", "No"]
answer = "No"
explain = "Its table is empty."

[[predict.run]]
label = "Untrained"
see = { finishes = false }

[bronze]
aim = "Arrive."
check = { finishes = true }

[silver]
aim = "Go straight there."
check = { steps = 3 }

[gold]
aim = "Arrive 20 times."
check = { arrivals = { at_least = 20 } }
"""
TITLE = "Our &lt;corridor&gt;"
ENTRY = {"kind": "try", "place": "race", "level": 3, "answer": {"episodes": 30}}


@pytest.fixture
def mine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mine")
    (folder / "race.toml").write_text(RACE)
    (folder / "corridor.txt").write_text("X11Y")
    return folder


def work_of(folder):
    progress = Progress(load_course(folder))
    record = progress.of(progress.course.tasks["race"])
    record.predictions, record.misses, record.seconds = [0], 3, 60
    return {"CourseWork@1": json.dumps(progress.to_data())}


def test_own_tasks_are_on_every_part_of_the_teachers_page(serve, mine, tmp_path):
    server = serve(mine)
    server.act("add", "8B")
    seat, coder = server.join(), server.join()
    work = work_of(mine)
    (mine / "race.toml").write_text("The teacher is half way through an edit.")
    server.report(seat, ENTRY, route="task/race", work=work)
    program = f"open({str(tmp_path / 'ran')!r}, 'w')"
    server.report(coder, ENTRY | {"answer": {"episodes": 30, "reward": program}})
    assert f"{TITLE}</span><p>3 wrong answers" in server.view("1/pupils")
    assert "Of course</span><b>1</b>" in server.view("1/predictions")
    assert server.board("race") == [("Gold", seat["nickname"])]
    assert not (tmp_path / "ran").exists()
    assert TITLE in server.teacher("report/1")
    server.act("send", "task/race")
    assert server.report(seat).json["go"] == "task/race"


def test_a_file_is_proved_once_and_again_when_its_map_changes(tmp_path):
    def start():
        store = Store(tmp_path)
        with closing(store.db):
            waiting = unproved(tmp_path, store)
            insist_on_proof(waiting, lambda entry: note_proved(store, entry))
        return [entry.id for entry in waiting]

    task = RACE.partition("[[predict]]")[0] + "check = { steps = 3, arrivals = { at_least = 20 } }"
    (tmp_path / "race.toml").write_text(task)
    (tmp_path / "corridor.txt").write_text("X11Y")
    assert (start(), start()) == (["race"], [])
    (tmp_path / "corridor.txt").write_text("X111Y")  # Now no route has three steps.
    for _ in range(2):
        with pytest.raises(MazepupError, match=r"race\.toml, line"):
            start()


def test_starting_without_the_folder_loses_nothing_and_says_what_is_left_out(serve, mine):
    server = serve(mine)
    server.act("add", "8B")
    seat = server.join()
    server.report(seat, work=work_of(mine))

    server = serve()
    curve = {"kind": "curve", "place": "task/race", "points": [[1, 9], [2, 3]]}
    server.report(seat, ENTRY, curve, route="task/race")  # Its lab was left open.
    for page in (server.view("1/pupils"), server.teacher("report/1")):
        assert f"work on \u201c{TITLE}\u201d is kept, but left out for now" in page
    assert (server.board("race"), "None yet" in server.view("1/curves")) == ([], True)

    server = serve(mine)
    assert "left out for now" not in server.view("1/pupils")
    assert server.board("race") == [("Gold", seat["nickname"])]
    assert f"{TITLE}: 1 curve" in server.view("1/curves")
    assert next(csv.DictReader(io.StringIO(server.teacher("export/1"))))["race wrong answers"] == "3"

    (mine / "race.toml").write_text(RACE.replace("at_least = 20", "at_least = 31"))  # Too many for 30 episodes.
    assert serve(mine).board("race") == [("Silver", seat["nickname"])]
