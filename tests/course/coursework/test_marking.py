"""Marking from data: the marks, whose they are, the flags, and marks typed by hand."""

import csv
import json
import re
from random import Random

import pytest

from mazepup import MazepupError, solve
from mazepup.course.coursework.kit.rules import box_world
from mazepup.course.coursework.kit.training import train_all
from mazepup.course.coursework.marking import mark_all
from mazepup.course.coursework.marking.reporting import open_results
from mazepup.course.coursework.record import open_assignment, pack
from mazepup.course.coursework.subjects.control.marking import LearnMarker, episodes_from_anywhere
from mazepup.course.coursework.subjects.control.routes import score_work
from mazepup.course.coursework.subjects.control.work import Work
from mazepup.course.coursework.subjects.maps import vary
from mazepup.course.coursework.subjects.marker import Handed
from mazepup.training.results.history import History
from mazepup.worlds.box_pushing import BoxPushing
from mazepup.worlds.box_pushing.box_rules import LEVELS

PASSES = {name: one.usual for name, one in LearnMarker.passes.items()}


def marks(row):
    return row["code"], row["progress"], row["policy"], row["total"]


def test_right_answers_get_full_marks_and_the_code_is_left_open(course):
    for student in course.done:
        course.hand_in(student)
    rows = course.mark()
    assert [marks(row) for row in rows.values()] == [("", "25", "25", "")] * 3
    assert [row["problems"] for row in rows.values()] == [""] * 3
    assert [row["flags"][:30] for row in rows.values()] == ["", "", "The table equals the solver's."]
    assert rows["u3"]["name"] == "'=1+1 <b>Hopper</b>"
    for page in ("overview.html", "students/student-u3.html"):
        assert "<b>" not in (course.out / page).read_text()
    page = (course.out / "students" / "student-u3.html").read_text()
    assert page.count("<svg") > 5
    assert "def learn" in page
    assert "solver" not in page


@pytest.mark.parametrize(
    ("name", "level", "seed"),
    [("sarsa_class", "cliff", 3), *[("exploring_starts", "corner", seed) for seed in (1, 2)]],
)
def test_sarsa_and_monte_carlo_earn_full_marks_by_following_the_brief(learner, desk, name, level, seed):
    world, student = box_world(vary(LEVELS[level], Random(seed))), desk("boxpushing", LEVELS["corner"])
    write = student.task.write["learn"] | {"facts": LearnMarker().facts(world, {})}
    task = student.task._replace(worlds={"cliff": world}, write={"learn": write})
    settings = {"episodes": episodes_from_anywhere(world) if name == "exploring_starts" else 2600, "seed": seed}
    result = train_all(student.functions(learner(name)), task, settings)
    handed = Handed(task.jobs["learn"], result.note, {file: text.encode() for file, text in result.files().items()})
    assert [score.share for score in LearnMarker().judge(handed, student.rubric.passes).scores] == [1] * 6


@pytest.mark.parametrize("moves", [["up", "right"], ["right", "up"]])
def test_any_best_route_is_right_and_other_states_cost_nothing(moves):
    world = BoxPushing(".....\n..B.G\nA....")  # Up then right, or right then up, ends beside the box.
    world.agent_box_distance = "off"
    exact, state = solve(world, 0.99).values, world.start
    table = {other: {"down": 999.0} for other in exact}
    for action in [*moves, "right", "right"]:
        table[state] = {action: exact[state]}
        state = world.board.move(state, action)
    scores = score_work(Work({"gamma": 0.99}, table, History(), [], {}), world, PASSES)
    assert [score.share for score in scores[3:]] == [1, 1, 1]


def test_a_copy_is_judged_on_the_copiers_own_map_and_both_are_flagged(course):
    assignment = open_assignment(course.folder)
    theirs = assignment.given_to("007").variant
    turned = {name: world | {"map": world["map"][::-1]} for name, world in theirs.worlds.items()}
    assignment.variants[assignment.dealt["u2"][0]] = theirs._replace(packed=pack(turned))
    assignment.save(course.folder)
    course.hand_in("007", name="Ada Lovelace_11_assignsubmission_file_work.zip")
    course.hand_in("007", name="Alan Turing_12_assignsubmission_file_work.zip")
    rows = course.mark()
    assert rows["007"]["policy"] == "25"
    assert int(rows["u2"]["policy"]) < 15
    assert "kit of '007'" in rows["u2"]["flags"]
    assert "table is identical to that of u2" in rows["007"]["flags"]
    assert rows["u3"]["problems"] == "Nothing was handed in."


def test_nobody_takes_a_students_place_by_claiming_to_be_them(course):
    course.hand_in("007", name="Ada Lovelace_11_assignsubmission_file_work.zip")
    course.hand_in("007", {"table.csv": None}, name="Some One_12_assignsubmission_file_work.zip")
    course.hand_in("u2", name="Al Turing_13_assignsubmission_file_work.zip")
    with pytest.raises(MazepupError, match=r"1 submission\.\n'Some One_12' seems to be from 007"):
        course.mark()
    mark_all(course.inbox, course.folder, whose={"Some One_12": "nobody"})
    rows = course.rows()
    assert (rows["007"]["policy"], rows["007"]["flags"]) == ("25", "")
    assert (rows["u2"]["policy"], "the ID in the work" in rows["u2"]["flags"]) == ("25", True)


def test_marking_only_the_late_work_keeps_the_rest(course):
    course.hand_in("007")
    course.mark()
    (course.inbox / "submission-007.zip").unlink()
    course.hand_in("u2")
    rows = course.mark()
    assert [marks(rows[key]) for key in ("007", "u2")] == [("", "25", "25", "")] * 2
    assert course.mark() == rows
    assert "<svg" in (course.out / "students" / "student-007.html").read_text()


def test_renamed_code_is_flagged_but_keeps_its_marks(course):
    code = course.done["007"]["code/learner.py"].decode()
    disguised = re.sub(r"\brow\b", "qs", code).replace("slot", "a").replace("table = {}", "table = {}  # Mine.")
    course.hand_in("007")
    course.hand_in("u2", {"code/learner.py": disguised})
    course.hand_in("u3")
    rows = course.mark()
    assert rows["u2"]["flags"] == "The code is nearly the same as that of 007."
    assert marks(rows["u2"]) == ("", "25", "25", "")
    assert "code" not in rows["u3"]["flags"]


@pytest.mark.parametrize(
    "names",
    [
        ("Ada Lovelace_901_assignsubmission_file_/a.zip", "Alan Turing_902_assignsubmission_file/b.zip"),
        ("lovelaceada_901_5001_a.zip", "turingalan_LATE_902_5002_b-1.zip"),
        ("Box_Task_alove_attempt_2027-01-02-10-00-00_a.zip", "Box_Task_u2_attempt_2027-01-02-10-00-00_b.zip"),
        ("all/week 3/final.zip", "all/week 3/FINAL (2).ZIP"),
    ],
)
def test_a_bulk_download_is_sorted_out(course, names):
    rezipped = {f"my work/{name}": data for name, data in course.done["u2"].items()} | {"__MACOSX/._x.zip": "junk"}
    twice = course.zip({"boxpushing/inner.zip": course.zip(course.done["007"]), "boxpushing/learner.py": "pass"})
    course.inbox.mkdir()
    (course.inbox / "download.zip").write_bytes(course.zip({names[0]: twice, names[1]: course.zip(rezipped)}))
    rows = course.mark()
    assert list(rows) == ["007", "u2", "u3"]
    assert [(row["policy"], row["problems"]) for row in list(rows.values())[:2]] == [("25", "")] * 2


def test_of_two_attempts_the_platforms_latest_counts(course):
    about = json.loads(course.done["u2"]["submission.json"]) | {"written": "2999"}
    earlier = {"table.csv": None, "submission.json": json.dumps(about)}
    course.hand_in("u2", earlier, name="Box_u2_attempt_2027-01-02-09-00-00_z.zip")
    course.hand_in("u2", name="Box_u2_attempt_2027-01-02-10-00-00_a.zip")
    row = course.mark()["u2"]
    assert (row["policy"], row["flags"][:13]) == ("25", "Of 2 attempts")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"table.csv": None}, "table.csv is missing"),
        ({"report.md": None}, "report is missing"),
        ({"history.csv": "episode,steps,reward,ending\n1,2,nan,fall"}, "history.csv cannot be read"),
        ({"submission.json": "[" * 50_000}, "submission.json cannot be read"),
        ({"../../outside.txt": "x"}, "points outside its zip"),
        ({"table.csv": "0" * 51_000_000}, "the limit is 50 MB"),
        ({"more.zip": "0" * 5_000_000}, "far more than a real zip"),
        (None, "cannot be opened"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_submission_is_reported_and_the_rest_are_marked(course, tmp_path, changes, words):
    course.hand_in("007")
    course.hand_in("u2", changes)
    if changes is None:
        (course.inbox / "submission-u2.zip").write_text("not a zip")
    rows = course.mark()
    assert words in rows["u2"]["problems"]
    assert marks(rows["007"]) == ("", "25", "25", "")
    assert not list(tmp_path.parent.glob("*/**/outside.txt"))


def test_a_planners_report_speaks_of_sweeps(course):
    course.hand_in("u3")
    agent, recorded = open_results(course.inbox / "submission-u3.zip")
    text = agent.report(recorded=recorded).picture().text()
    assert "Settings: gamma 0.99." in text
    assert ("Reward against sweeps" in text, "episode" in text) == (True, False)


def retype(course, rows, separator=","):
    with (course.out / "marks.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=separator)
        writer.writeheader()
        writer.writerows(rows)


def test_marks_typed_by_hand_survive_a_spreadsheet_and_marking_again(course):
    course.hand_in("007")
    course.hand_in("u2")
    rows = course.mark()
    rows["007"] |= {"student": "7", "code": "47,5", "bonus": "10", "comment": "Neat;\nvery <i>neat</i>"}
    rows["u2"] |= {"code": "0", "policy": "20,00", "total": "45", "comment": "- see me"}
    rows["u3"] |= {"total": "40"}
    retype(course, [row | {"Tutor": key} for key, row in reversed(rows.items())], ";")
    for _ in range(2):
        rows = course.mark()
        assert marks(rows["007"]) == ("47,5", "25", "25", "100")  # 107.5, capped.
        assert marks(rows["u2"]) == ("0", "25", "20", "45")
        assert (rows["u3"]["total"], rows["u2"]["Tutor"], rows["u2"]["comment"]) == ("40", "u2", "'- see me")
    assert "very &lt;i&gt;neat" in (course.out / "students" / "student-007.html").read_text()

    rubric = course.folder / "private" / "rubric.toml"
    usual = rubric.read_text()
    rubric.write_text(usual.replace("delivers = 10", "delivers = 5").replace("history = 5", "history = 1"))
    assert marks(course.mark()["u2"]) == ("0", "21", "20", "41")  # Here the typed 20 equals the automatic mark.
    rubric.write_text(usual)
    course.hand_in("u2", {"report.md": "Better."})
    row = course.mark()["u2"]
    assert marks(row) == ("0", "25", "20", "45")
    assert "has changed since" in row["flags"]


@pytest.mark.parametrize("typed", ["12. Mai", "500", "good"])
def test_a_mark_that_is_no_mark_stops_everything_and_loses_nothing(course, typed):
    course.hand_in("007")
    rows = course.mark()
    retype(course, [row | {"code": typed} for row in rows.values()])
    before = (course.out / "marks.csv").read_bytes()
    with pytest.raises(MazepupError, match=f"Line 2 .* has '{typed}' for code"):
        course.mark()
    assert (course.out / "marks.csv").read_bytes() == before


def test_notes_on_a_report_or_a_page_survive_marking_again(course):
    course.hand_in("007")
    course.mark()
    [report], page = course.out.glob("students/report-007*"), course.out / "students" / "student-007.html"
    report.write_text("Noted.")
    page.write_text(edited := page.read_text().replace("</h1>", "</h1>Well done."))
    course.mark()
    course.hand_in("007", {"report.md": "Better."})
    course.mark()
    assert {path.read_text() for path in course.out.glob("students/report-007*")} == {"Noted.", "Better."}
    assert [path.read_text() for path in course.out.glob("earlier/*.html")] == [edited]


def test_a_submission_with_no_results_earns_nothing(course):
    course.hand_in("007", dict.fromkeys(["table.csv", "history.csv", "values.csv"]))
    assert marks(course.mark()["007"]) == ("", "0", "0", "")
