"""What version 0.1.0 left on a teacher's disk: lessons, result codes, coursework and a robot's calibration."""

import csv
import io
import shutil
from pathlib import Path

import pytest

from mazepup.course import load_course
from mazepup.robots.saved_robots import Garage

MARKS = Path("assignment/private/marks/marks.csv")
MARKED = {  # Student 1's bonus and comment, and Student 2's mark for progress, were typed in.
    "s1": ["Student 1", "50", "25", "25", "3", "100", "A clear report."],
    "s2": ["Student 2", "50", "21", "25", "", "96", ""],
    "s3": ["Student 3", "", "", "", "", "", ""],
}


def rows_of(name):
    return list(csv.DictReader(io.StringIO(Path(name).read_text("utf-8-sig"))))


def marks():
    columns = ("name", "code", "progress", "policy", "bonus", "total", "comment")
    return {row["student"]: [row[column] for column in columns] for row in rows_of(MARKS)}


@pytest.fixture
def coursework(version_1, tmp_path):
    shutil.copytree(version_1 / "coursework", tmp_path, dirs_exist_ok=True)


def test_a_teachers_own_lessons_still_pass_their_checks(mazepup, version_1):
    checked = mazepup("lessons --json", version_1 / "own-lessons").json
    assert [(each["title"], each["ok"]) for each in checked] == [("The school run", True), ("Our first lesson", True)]
    course = load_course(version_1 / "own-lessons")
    task, lesson = course.tasks["school-run"], course.lessons["our-lesson"]
    assert (len(task.hints), len(task.predictions), task.right) == (2, 1, {"step_reward": -0.1})
    assert (list(lesson.tasks), len(lesson.exit)) == (["be-the-agent", "watch-a-pup", "school-run"], 3)


def test_result_codes_and_saved_work_give_the_answers_that_were_picked(mazepup, version_1):
    told = mazepup("evidence", version_1 / "result-codes.txt", version_1 / "lab" / "mazepup-work.json")
    assert (told.code, told.error) == (0, "")
    assert "2 codes for the lesson" in told.words
    (pupil,) = rows_of("evidence-pupils.csv")
    picks = ["".join(pupil[f"{test} {number}"] for number in range(1, 11)) for test in ("pre", "post")]
    assert (pupil["group"], picks) == ("Robot and camera", ["ABCABCABCA", "BCABCABCAB"])
    assert (pupil["pre"], pupil["post"], pupil["It was easy to use."]) == ("5", "1", "3")
    done = {row["task"]: row["done"] for row in rows_of("evidence-tasks.csv")}
    assert done == dict.fromkeys(["learning-rate", "exploring", "luck", "step-cost", "best-settings"], "1") | {
        "gamma": "2"
    }


def test_marking_again_keeps_what_was_typed_and_what_the_runs_found(mazepup, coursework):
    assert mazepup("mark submissions --processes 1").code == 0
    assert marks() == MARKED
    assert [row["flags"] for row in rows_of(MARKS)] == ["", "", ""]
    assert "A clear report." in (MARKS.parent / "students" / rows_of(MARKS)[0]["page"]).read_text("utf-8")


def test_marking_one_submission_keeps_the_others_marks(mazepup, coursework):
    Path("submissions/submission-s1.zip").unlink()
    assert mazepup("mark submissions --processes 1").code == 0
    assert marks() == MARKED


def test_the_submissions_earn_the_same_marks_from_scratch(mazepup, coursework):
    shutil.rmtree(MARKS.parent)
    assert mazepup("mark submissions --processes 1").code == 0
    assert [row[2:4] for row in marks().values()] == [["25", "25"], ["25", "25"], ["", ""]]


@pytest.mark.skipif(not shutil.which("bwrap"), reason="bubblewrap is not installed.")
def test_the_code_in_the_submissions_still_runs_and_gives_the_same_tables(mazepup, coursework):
    shutil.rmtree(MARKS.parent)
    assert mazepup("mark submissions --processes 1 --run").code == 0
    assert [(row["total"], row["flags"]) for row in rows_of(MARKS)] == [("100", ""), ("100", ""), ("", "")]


def test_an_assignment_of_version_2_marks_without_its_file_or_its_world(mazepup, version_1, tmp_path):
    shutil.copytree(version_1.with_name("version-2") / "coursework", tmp_path, dirs_exist_ok=True)
    assert mazepup("mark submissions --processes 1").code == 0
    assert [(row["code"], row["total"]) for row in rows_of(MARKS)] == [("50", "100"), ("40", "85"), ("", "")]
    assert "time-out-as-ending" in (MARKS.parent / "students" / "student-s2.html").read_text("utf-8")


def test_setting_again_changes_nobodys_map_and_keeps_the_edited_rubric(mazepup, coursework):
    maps = rows_of("assignment/private/maps.csv")
    assert mazepup("assignment --roster roster.csv").code == 0
    with_names = [row | {"also_listed_as": f"{row['student']} {row['student']}@example.org"} for row in maps]
    assert rows_of("assignment/private/maps.csv") == with_names
    assert maps[0]["map"] == "..Axxx./.Bx.x.G/......./....x.."
    assert "bonus = 5 " in Path("assignment/private/rubric.toml").read_text("utf-8")


def test_a_robots_calibration_and_pairing_code_are_remembered(version_1, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    (tmp_path / ".mazepup").mkdir()
    shutil.copy(version_1 / "robots.json", tmp_path / ".mazepup")
    robots = Garage.open()
    assert robots.calibration_of("Pup") == (240, 1.25, 1)  # Squares of 24 cm. Told to go 50 cm, it went 40.
    assert (robots.last, robots.codes) == (("bluetooth", "Pup"), ["DJZS4RE2TARCGV4JKAWY"])
