"""`mazepup evidence`, on codes as people save them."""

import subprocess
import sys
from pathlib import Path

import pytest

from mazepup.course import load_course
from mazepup.course.progress.effort import Effort
from mazepup.course.progress.results import Result, write_code, write_study_code
from mazepup.course.study.part import Study
from mazepup.lab.app import App
from mazepup.lab.screens.course.work import CourseWork
from mazepup.lab.work.share_links import to_file

STUDIES = [Study(at % 2, "A", [at % 4] * 10, [1] * 10, [2] * 4, 100 + 2 * at) for at in range(6)]
CODES = [write_study_code(study) for study in STUDIES]
LESSON = load_course().lessons["lesson-2"]
RESULTS = [write_code(Result(LESSON, [1] * 6, [at % 3, 0, 0], [Effort(300, 1, 1, 2)] * 6, at)) for at in range(6)]
ROWS = [("Zo\u00eb", *codes) for codes in zip(CODES, RESULTS, strict=True)]
SAVED = {
    "Excel in France": "\r\n".join(map(";".join, [("Nom", "Code", "Code"), *ROWS])).encode("cp1252"),
    "Word's dashes": "\n".join(map(" ".join, ROWS)).replace("-", "\u2013").encode("cp1252"),
    "a chat": "".join(f"[9:05] Ms Lee: {a.lower()} and {b}!\n\n" for _, a, b in ROWS).encode("utf-8-sig"),
    "pasted twice": "\n".join(map("\t".join, ROWS * 2)).encode(),
}


def sheets():
    return [Path(f"evidence-{name}.csv").read_bytes() for name in ("pupils", "tasks")]


@pytest.mark.parametrize("how", SAVED)
def test_codes_give_the_same_report_however_they_are_saved(mazepup, how):
    Path("clean.txt").write_text("\n".join(CODES + RESULTS))
    Path("saved.csv").write_bytes(SAVED[how])
    assert "6 codes for the study's tests. 6 codes for the lesson" in mazepup("evidence clean.txt clean.txt").words
    clean = sheets()
    assert mazepup("evidence saved.csv").code == 0
    assert sheets() == clean
    assert "Zo" not in Path("evidence.html").read_text("utf-8").rpartition("</style>")[2]


def test_codes_can_be_pasted_and_a_bad_one_is_named(tmp_path):
    command = [sys.executable, "-m", "mazepup", "evidence", "-"]
    done = subprocess.run(command, input=f"{CODES[0]}\n{CODES[1][:-1]}", text=True, capture_output=True, cwd=tmp_path)
    assert done.returncode == 0
    assert f"line 2: {CODES[1][:-1]} is not counted. It has a letter too few." in done.stderr
    assert "1 code could not be read." in (tmp_path / "evidence.html").read_text("utf-8")


def test_saved_work_and_its_code_are_one_pupil(mazepup):
    app = App("study")
    app.shared(CourseWork).progress.study = STUDIES[0]
    Path("mazepup-work.json").write_text(to_file(app.work.everything()))
    Path("codes.txt").write_text("\n".join(CODES[:2]))
    Path("only-played.json").write_text(to_file(App().work.everything()))
    told = mazepup("evidence mazepup-work.json only-played.json codes.txt").words
    assert "1 saved file had no lesson or study." in told
    assert "2 codes for the study's tests." in told
    assert "1 code was left out, as the same code again." in told


def test_a_folder_is_read_and_the_last_report_is_kept(mazepup):
    Path("Jo").mkdir()
    for name, code in (("Sam.txt", CODES[0]), ("Jo/code", CODES[1]), (".DS_Store", "?")):
        Path(name).write_text(code)
    assert "2 codes for the study's tests." in mazepup("evidence .").words
    first = Path("evidence.html").read_bytes()
    Path("Al.csv").write_text(CODES[2])
    assert "3 codes for the study's tests." in mazepup("evidence .").words
    assert Path("earlier/evidence-1.html").read_bytes() == first
    assert "3 codes for the study's tests." in mazepup("evidence .").words


def test_a_code_from_a_teachers_own_lesson_needs_its_folder_and_that_is_said(mazepup):
    own = Path(__file__).parents[2] / "examples" / "own-lessons"
    Path("codes.txt").write_text(write_code(Result(load_course(own).lessons["our-lesson"], [0, 0, 1], [1, 1, 1])))
    assert "add --lessons FOLDER" in mazepup("evidence codes.txt").error
    assert mazepup("evidence codes.txt --lessons", own).code == 0
    assert b"school-run,The school run,,1,1," in sheets()[1]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("wide.txt", CODES[0].encode("utf-16"), "No result codes were found in wide.txt"),
        ("typo.txt", CODES[0][:-1].encode(), "None of the codes could be read"),
        ("evidence-pupils.csv", CODES[0].encode(), "is where the report goes"),
    ],
)
def test_bad_input_writes_nothing(mazepup, name, content, message):
    Path(name).write_bytes(content)
    result = mazepup(f"evidence {name}")
    assert (result.code, [path.name for path in Path().iterdir()]) == (2, [name])
    assert message in " ".join(result.error.split())


@pytest.mark.parametrize(("activity", "hint"), [("games/coinz", "'coins'"), ("gmes/coins", "'games/'")])
def test_lessons_catches_a_mistyped_activity(mazepup, activity, hint):
    Path("mine.toml").write_text(f'version = 1\ntitle = "Mine"\ngoal = "Play."\nactivity = "{activity}"\n')
    result = mazepup("lessons mine.toml")
    assert result.code == 1
    assert "line 4" in result.error
    assert f"Did you mean {hint}?" in result.error
