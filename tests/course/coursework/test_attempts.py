"""Marking one download after another. Every attempt is kept, and no mark goes down unseen."""

import json
import shutil

import pytest

from mazepup import MazepupError
from mazepup.course.coursework.marking import mark_all


def mark_alone(course, student, changes=None, name=None, written=None):
    """Mark a download with just one upload in it. Gives the student's row, and what the command said."""
    shutil.rmtree(course.inbox, ignore_errors=True)
    course.inbox.mkdir()
    if isinstance(changes, bytes):
        (course.inbox / name).write_bytes(changes)
    else:
        about = json.loads(course.done[student]["submission.json"]) | {"written": written}
        course.hand_in(student, (changes or {}) | ({"submission.json": json.dumps(about)} if written else {}), name)
    told = " ".join(mark_all(course.inbox, course.folder))
    return course.rows()[student], told


def test_an_older_attempt_in_a_late_download_changes_no_mark(course):
    mark_alone(course, "u2")
    row, told = mark_alone(course, "u2", {"table.csv": None}, written="2001")
    assert (row["progress"], row["policy"], row["problems"], row["flags"][:13]) == ("25", "25", "", "Of 2 attempts")
    assert "went down" not in told
    assert len(list(course.out.glob("attempts/u2-*.zip"))) == 2


@pytest.mark.parametrize(
    ("name", "column", "words"),
    [("Alan Turing_12_assignsubmission_file_report.pdf", "flags", "Another report"), ("u2.zip", "problems", "u2.zip")],
)
def test_only_a_report_or_a_broken_zip_changes_no_mark(course, name, column, words):
    mark_alone(course, "u2")
    row, _ = mark_alone(course, "u2", b"Late words.", name)
    assert (row["progress"], row["policy"], words in row[column]) == ("25", "25", True)


@pytest.mark.parametrize("stray_first", [False, True])
def test_a_zip_for_another_assignment_never_displaces_the_right_one(course, stray_first):
    about = json.loads(course.done["u2"]["submission.json"]) | {"assignment": "bandits", "written": "2999"}
    stray = {"submission.json": json.dumps(about)}
    if stray_first:
        row, _ = mark_alone(course, "u2", stray, "turingalan_12_900_a.zip")
        assert (row["policy"], "work for 'bandits'" in row["problems"]) == ("", True)
    mark_alone(course, "u2", name="turingalan_12_500_a.zip")
    row, _ = mark_alone(course, "u2", stray, "turingalan_12_900_a.zip")
    assert (row["policy"], row["problems"]) == ("25", "")
    assert row["flags"] == "Work for another assignment was passed over: turingalan_12_900_a.zip."


def test_a_report_that_comes_later_joins_the_work_that_had_none(course):
    assert "report is missing" in mark_alone(course, "u2", {"report.md": None})[0]["problems"]
    row, _ = mark_alone(course, "u2", b"Late words.", "u2.pdf")
    assert (row["policy"], row["problems"], row["flags"]) == ("25", "", "")


def test_a_good_zip_puts_a_broken_one_right(course):
    mark_alone(course, "u2", b"Broken.", "u2.zip")
    row, _ = mark_alone(course, "u2")
    assert (row["policy"], row["problems"]) == ("25", "")


def test_a_newer_attempt_that_earns_less_counts_and_stays_flagged(course):
    mark_alone(course, "u2")
    row, told = mark_alone(course, "u2", {"table.csv": None}, written="2999")
    assert (row["policy"], "Marks went down for 1 student: u2." in told) == ("0", True)
    mark_alone(course, "007")
    assert "Another earns more, with 25 for progress and 25 for policy" in course.rows()["u2"]["flags"]


def test_late_work_is_compared_with_the_rest(course):
    mark_alone(course, "007")
    row, _ = mark_alone(course, "u2", {"report.md": course.done["007"]["report.md"]})
    assert row["flags"] == "The report is identical to that of 007."


def test_marks_whose_work_was_not_kept_are_held_until_it_is_marked_again(course):
    mark_alone(course, "u2")
    shutil.rmtree(course.out / "attempts")  # Earlier versions kept none.
    for _ in range(2):
        row, told = mark_alone(course, "u2", {"table.csv": None}, written="2999")
        assert (row["policy"], row["flags"].count("0 for policy"), "were kept for 1 student" in told) == ("25", 1, True)
    assert mark_alone(course, "u2")[0]["policy"] == "0"


def test_work_that_is_given_to_another_student_takes_its_marks_along(course):
    course.hand_in("u2", name="work.zip")
    assert course.mark()["u2"]["policy"] == "25"
    mark_all(course.inbox, course.folder, whose={"work.zip": "nobody"})
    assert (course.rows()["u2"]["policy"], "went down" in course.rows()["u2"]["flags"]) == ("", True)


@pytest.mark.parametrize(
    ("text", "words"), [("{", "damaged"), ('{"format": "mazepup attempts", "version": 2}', "newer mazepup")]
)
def test_a_damaged_or_newer_index_is_refused(course, text, words):
    mark_alone(course, "u2")
    (course.out / "attempts" / "index.json").write_text(text)
    with pytest.raises(MazepupError, match=words):
        course.mark()
