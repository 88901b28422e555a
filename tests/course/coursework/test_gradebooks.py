"""The files for each platform are read back by that platform's own rules."""

import io
import zipfile
from pathlib import Path

import pytest

from mazepup import MazepupError
from mazepup.course.coursework.gradebooks import FILES, Grade, Item, write_gradebooks
from mazepup.course.coursework.inbox.archive import Archive
from mazepup.course.coursework.inbox.collecting import collect
from mazepup.course.coursework.inbox.unpacking import survey
from mazepup.course.coursework.students.enrolling import enrol
from mazepup.course.coursework.students.roster import read_roster
from mazepup.course.coursework.students.sheets import check_closed

from . import importers
from .downloads import work

MOODLE = """First name,Last name,ID number,Email address
Ada,Lovelace,007,Ada@x.org
Wei,Li,0080,wei@x.org
Wei,Li,,wli@x.org
=1+1,Open,009,open@x.org
No,Show,010,none@x.org"""
WORKSHEET = """Identifier,Full name,Email address,Grade,Maximum grade,Last modified (grade),Feedback comments
Participant 31,Ada Lovelace,Ada@x.org,,20.00,-,Well done
Participant 32,Wei Li,wei@x.org,3.00,20.00,"Monday, 4 January 2027, 9:00 AM",
Participant 33,Wei Li,wli@x.org,,20.00,-,
Participant 34,=1+1 Open,open@x.org,12.00,20.00,-,"""
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Integration ID,Section,Maze 2 (70),Maze (71),Current Score
,,,,,,,Manual Posting,
    Points Possible,,,,,,10.00,100.00,(read only)
"Lovelace, Ada",11,007,ada,,A,9.00,,90
"Li, Wei",12,0080,=cmd(),,A,8.00,,80
"Li, Wei",13,,wli,,A,7.00,,70
"Open, Still",14,009,open,,A,6.00,55.00,60"""
BLACKBOARD = """\
"Last Name","First Name","Username","Student ID","Maze [Total Pts: 10 Score] |51","CW 1 [Total Pts: 50 Score] |52"
"Lovelace","Ada","a_love","007","9.00","Needs Grading"
"Li","=Wei","0wei","0080","8.00",""
"Li","Wei","wli","","7.00",""
"Open","Still","open","009","6.00","30.00"
"""
TOTALS = (87.5, 0, 100, None, None)


class Class:
    """The students of some rosters, with TOTALS in order."""

    def __init__(self, folder):
        self.folder = folder

    def write(self, *rosters, files=(), totals=TOTALS, whose=(), column=""):
        students, accounts = {}, {}
        for text in rosters:
            (self.folder / "roster.txt").write_text(text, encoding="utf-8")
            enrol(students, read_roster(self.folder / "roster.txt"), {})
        for name, kit in dict(files).items():
            (path := self.folder / "inbox" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(work(kit))
        if files:
            parcels, _ = collect(
                survey(self.folder / "inbox"), students, Archive(self.folder / "attempts"), dict(whose), "boxpushing"
            )
            accounts = {key: parcel.receipt for key, parcel in parcels.items()}
        grades = [
            Grade(one, total, one.name != "No Show", accounts.get(one.id), f"Page of {one.id}".encode())
            for one, total in zip(students.values(), totals, strict=False)
        ]
        return " ".join(write_gradebooks(self.folder, Item("Maze", 100, column), grades))

    def written(self):
        return {name for name in FILES if (self.folder / name).exists()}


@pytest.fixture
def group(tmp_path):
    return Class(tmp_path)


def test_moodle_gets_every_total_by_the_key_that_everybody_has(group):
    told = group.write(MOODLE)
    users = {name: {"email": f"{name}@x.org"} for name in ("Ada", "wei", "wli", "open", "none")}
    assert importers.moodle_gradebook(group.folder / "moodle.csv", users) == {"Ada": 87.5, "wei": 0, "wli": 100}
    assert group.written() == {"moodle.csv", "feedback.zip"}
    assert "1 student with a mark still open (009)" in told
    assert "1 student who handed nothing in (010)" in told
    assert "canvas.csv needs Canvas's gradebook export" in told


def test_a_student_with_no_key_or_a_formula_for_one_is_named_and_gives_nobody_their_mark(group):
    told = group.write("Name,ID number,Login\nAda,007\nBo,-8\nCy,,cy1\nDi,0\nEd,=A1()", totals=[1, 2, 3, 4, 5])
    users = {"ada": {"idnumber": "007"}, "bo": {"idnumber": "-8"}}
    assert importers.moodle_gradebook(group.folder / "moodle.csv", users) == {"ada": 1, "bo": 2}
    assert "LEAVES OUT 3 students with no usable ID number (cy1, 0 and a1)" in told


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({}, ("Identifier", "Grade", "Last modified (grade)", "Participant ")),
        (
            {
                "Identifier": "ID",
                "Participant ": "Teilnehmer/in",
                "Full name": "Vollständiger Name",
                "Grade": "Bewertung",
            }
            | {"Maximum grade": "Bestwertung", "Last modified (grade)": "Zuletzt geändert (Bewertung)"}
            | {"20.00": '"20,00"'},
            ("ID", "Bewertung", "Zuletzt geändert (Bewertung)", "Teilnehmer/in"),
        ),
    ],
)
def test_moodles_worksheet_is_filled_in_and_scaled_in_its_own_language(group, changes, words):
    text = WORKSHEET
    for english, other in changes.items():
        text = text.replace(english, other)
    assert "scaled from 100 to the 20" in group.write(MOODLE, text)
    participants, path = {31: "ada", 32: "wei", 33: "wli", 34: "open"}, group.folder / "moodle-worksheet.csv"
    assert importers.moodle_worksheet(path, participants, 20, words) == {"ada": 17.5, "wei": 0, "wli": 20}
    assert importers.table(path)[2][-1] == "Monday, 4 January 2027, 9:00 AM"  # So a newer grade is not overwritten.
    assert importers.moodle_feedback(group.folder / "feedback.zip", participants) == {
        "ada": {"feedback.html": b"Page of 007"},
        "wei": {"feedback.html": b"Page of 0080"},
        "wli": {"feedback.html": b"Page of wli-x-org"},
    }


def test_another_assignments_worksheet_is_not_filled_in_but_feedback_follows_the_download(group):
    told = group.write(WORKSHEET, files={"Ada Lovelace_91_assignsubmission_file/a.zip": "ada-x-org"})
    assert "moodle-worksheet.csv needs this assignment's worksheet" in told
    found = importers.moodle_feedback(group.folder / "feedback.zip", {91: "ada"})
    assert found == {"ada": {"feedback.html": b"Page of ada-x-org"}}


def test_canvas_gets_totals_in_the_assignments_own_column_by_its_own_ids(group):
    group.write(CANVAS, "Student ID,ID,Name\n007,12,Ada Lovelace")  # Another system's ID must not pass for Canvas's.
    users, path = {11: "ada", 12: "wei", 13: "wli", 14: "open"}, group.folder / "canvas.csv"
    found = importers.canvas_gradebook(path, users, {70: "Maze 2", 71: "Renamed since"})
    assert found == (71, 100, {"ada": 87.5, "wei": 0, "wli": 100})
    assert [row[2:4] for row in importers.table(path)[2:4]] == [["007", "ada"], ["0080", "'=cmd()"]]


def test_a_column_can_be_chosen_and_two_with_one_title_are_not_guessed_between(group):
    twice, users = CANVAS.replace("Maze 2", "Maze"), {11: "ada", 12: "wei", 13: "wli"}
    assert "canvas.csv needs --column with 'Maze (70)' or 'Maze (71)'" in group.write(twice)
    for column, expected in (("Maze (70)", 70), ("Week 9", "Week 9")):
        group.write(twice, column=column)
        assert importers.canvas_gradebook(group.folder / "canvas.csv", users, {70: "Maze", 71: "Maze"})[0] == expected


def test_canvas_gets_feedback_under_the_numbers_of_the_file_that_was_marked(group):
    files = {"lovelaceada_11_501_a.zip": "007", "lovelaceada_LATE_11_777_a.zip": "007", "liwei_13_502_a.zip": "13"}
    assert "2 pages for Canvas's Re-Upload Submissions and 1 page to hand" in group.write(CANVAS, files=files)
    found = importers.canvas_feedback(group.folder / "feedback.zip", {(11, 777): "ada", (13, 502): "wli"})
    pages = {user: zipfile.ZipFile(io.BytesIO(data)).read("feedback.html") for user, data in found.items()}
    assert pages == {"ada": b"Page of 007", "wli": b"Page of 13"}


def test_feedback_never_goes_to_a_classmate_who_handed_the_work_in(group):
    files = {"Wei Li_32_assignsubmission_file/a.zip": "007"}
    group.write(MOODLE, files=files, whose={"Wei Li_32": "007"})
    assert importers.moodle_feedback(group.folder / "feedback.zip", {32: "wei"}) == {}
    names = zipfile.ZipFile(group.folder / "feedback.zip").namelist()
    assert names == ["feedback-007.html", "feedback-0080.html", "feedback-wli-x-org.html"]


@pytest.mark.parametrize(
    ("files", "column", "grades"),
    [
        ({}, "51", {"ada": 8.75, "wei": 0, "wli": 10}),
        ({"CW 1_a_love_attempt_2027-01-01-10-00-00_a.zip": "007"}, "52", {"ada": 43.75, "wei": 0, "wli": 50}),
    ],
)
def test_blackboard_gets_totals_in_the_column_that_the_download_or_the_title_names(group, files, column, grades):
    group.write(BLACKBOARD, files=files)
    users, path = {"a_love": "ada", "0wei": "wei", "wli": "wli", "open": "open"}, group.folder / "blackboard.csv"
    assert importers.blackboard_gradebook(path, users) == (column, grades)
    assert importers.table(path)[2][1] == "'=Wei"


def test_files_from_an_earlier_marking_are_not_left_to_be_imported(group):
    group.write(MOODLE)
    assert "Nobody has a total yet" in group.write(MOODLE, totals=[None] * 5)
    assert group.written() == set()
    assert "87.5" in (group.folder / "earlier" / "moodle-1.csv").read_text("utf-8")


@pytest.mark.parametrize(("lock", "program"), [(".~lock.marks.csv#", "LibreOffice"), ("~$marks.csv", "Excel")])
def test_a_lock_file_says_that_the_marks_are_open(tmp_path, lock, program):
    (tmp_path / "marks.csv").touch()
    check_closed(tmp_path / "marks.csv", tmp_path / "missing.csv")
    (tmp_path / lock).touch()
    with pytest.raises(MazepupError, match=f"open in {program}.* delete the hidden file"):
        check_closed(tmp_path / "marks.csv")


def test_marking_stops_at_once_if_windows_says_that_a_file_is_held(course, monkeypatch):
    course.hand_in("u2")
    course.mark()
    course.hand_in("007")
    before, usual = {path: path.read_bytes() for path in course.out.rglob("*.*")}, Path.open

    def held_by_excel(path, mode="r", *others, **options):
        if path.name == "marks.csv" and mode not in ("r", "rb"):
            raise PermissionError(13, "Permission denied")
        return usual(path, mode, *others, **options)

    monkeypatch.setattr(Path, "open", held_by_excel)
    with pytest.raises(MazepupError, match=r"marks\.csv is open in another program, such as Excel"):
        course.mark()
    assert {path: path.read_bytes() for path in course.out.rglob("*.*")} == before


def test_typed_marks_reach_the_gradebook_and_a_page_holds_no_flag_and_no_classmate(course):
    course.hand_in("007", name="Ada Lovelace_31_assignsubmission_file_a.zip")
    course.hand_in("u2", {"report.md": course.done["007"]["report.md"]})
    assert "identical to that of u2" in course.mark()["007"]["flags"]
    assert not (course.out / "moodle.csv").exists()  # The code is still to be marked.
    path = course.out / "marks.csv"
    path.write_text(path.read_text("utf-8").replace("Ada Lovelace,,", "Ada Lovelace,41.5,"), "utf-8")
    course.mark()
    users = {"ada": {"email": "alove@example.org"}}
    assert importers.moodle_gradebook(course.out / "moodle.csv", users) == {"ada": 41.5 + 25 + 25}
    page = importers.moodle_feedback(course.out / "feedback.zip", {31: "ada"})["ada"]["feedback.html"].decode()
    assert "91.5 / 100" in page
    assert [word for word in ("identical", "Turing", "of u2", 'href="report') if word in page] == []
