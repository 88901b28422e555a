"""Marks belong to the right student, whatever the files are called and however the roster changes."""

import io
import json
import shutil
import tempfile
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazepup import MazepupError
from mazepup.course.coursework.inbox.archive import Archive
from mazepup.course.coursework.inbox.collecting import collect
from mazepup.course.coursework.inbox.unpacking import read, survey
from mazepup.course.coursework.record import open_assignment
from mazepup.course.coursework.setting import set_assignment
from mazepup.course.coursework.students.enrolling import enrol
from mazepup.course.coursework.students.roster import Student, read_roster

CLASS = [
    Student("u40", "Ada Lovelace", ("U40", "a_love@example.org")),
    Student("u401", "Alan Turing", ("U401", "love@example.org")),
    Student("u4011", "Wei Li", ("U4011", "wei@example.org")),
    Student("2026", "Wei Li", ("2026", "wli@example.org")),
    Student("1", "Li Wei Chen", ("1", "chen@example.org")),
    Student("007", "Zoë O'Neil", ("007", "zoe@example.org")),
]


def work(kit, sender=None, written="2027"):
    """A tiny submission. Its report says who really sent it."""
    about = {"format": "mazepup submission", "version": 1, "student": kit, "main": "", "written": written, "map": []}
    about |= {"settings": {"gamma": 1}, "planned": False, "anywhere": False}
    about |= {"fall_reward": 0, "goal_reward": 0, "step_limit": 1}
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("submission.json", json.dumps(about))
        archive.writestr("report.md", sender or kit)
    return data.getvalue()


def sort_out(folder, files, roster=CLASS, called="inbox", whose=()):
    """Who really sent each file that each student has been given."""
    shutil.rmtree(folder / called, ignore_errors=True)
    for name, content in files.items():
        (folder / called / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / called / name).write_bytes(content)
    students = {student.id: student for student in roster}
    parcels, _ = collect(survey(folder / called), students, Archive(folder / "attempts"), dict(whose))
    found = {}
    for key, parcel in parcels.items():
        nodes = [*parcel.loose, *(entry.attempt.folder.children["report.md"] for entry in parcel.entries)]
        found[key] = {read(node).decode() for node in nodes}
    return {key: senders for key, senders in found.items() if senders}


def name_for(style, student, file="work.zip", attempt=1):
    number, (*first, last) = 900 + CLASS.index(student), student.name.split()
    user, canvas = student.others[1].split("@")[0], "".join([last, *first]).lower().replace("'", "")
    ending = file[file.index(".") :]
    return {
        "moodle": f"{student.name}_{number}_assignsubmission_file/{file}",
        "blind": f"Participant_{number}_assignsubmission_file_{file}",
        "canvas": f"{canvas}_{'LATE_' * (attempt - 1)}{number}_{number}{attempt}{len(ending + file)}_{file}",
        "anonymous": f"anon_Ab{number}_{number}{attempt}{len(ending + file)}_{file}",
        "blackboard": f"hw_2026_1_{user}_attempt_2027-01-0{attempt}-10-00-00_{file}",
        "module": f"AI6101_2026_1_{student.others[0]}{ending}",
        "lower": f"hw_2026_101_{student.others[0]}{ending}",
        "kit": f"submission-{student.id}{' (1)' * (attempt - 1)}{ending}",
        "name": f"{student.name} {number} final{ending}",
        "folder": f"{student.others[0]}/{file}",
        "nameless": f"{number}x/{file}",
    }[style]


STYLES = "moodle blind canvas anonymous blackboard module lower kit name folder nameless".split()  # noqa: SIM905
FOLDERS = ["inbox", "AI6101_2026_1_submissions", "hw_2026_101_all", "week 1"]
LIKE_STUDENTS = ["2026", "Ada Lovelace marking"]  # Inside a download, such a folder would be that student's.


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("above", ["", "AI6101_2026_1_submissions/", "hw_2026_102_all/week 1/"])
def test_an_honest_class_is_sorted_out_whatever_its_files_are_called(tmp_path, style, above):
    files = {above + name_for(style, student): work(student.id) for student in CLASS}
    assert sort_out(tmp_path, files, called="AI6101_2026_1_submissions") == {one.id: {one.id} for one in CLASS}


@pytest.mark.parametrize("style", STYLES)
def test_with_no_roster_each_sender_is_a_student(tmp_path, style):
    files = {f"{'a long name ' * 6}/{name_for(style, student)}": work("", student.id) for student in CLASS[2:]}
    found = sort_out(tmp_path, files, [], "AI6101_2026_1_submissions")
    assert sorted(map(list, found.values())) == sorted([student.id] for student in CLASS[2:])


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.data())
def test_nobody_is_ever_given_anothers_work(data):
    """Each student hands in work of their own, then perhaps more, a report, or a classmate's zip."""
    style, senders = data.draw(st.sampled_from(STYLES)), []
    with tempfile.TemporaryDirectory() as folder:
        for attempt in (1, 2):
            files, above = {}, data.draw(st.sampled_from(["", *(f"{name}/" for name in FOLDERS)]))
            for student in data.draw(st.lists(st.sampled_from(CLASS), min_size=1, unique=True)):
                senders.append(student)
                # A copy can be told from the real thing only if its name says who sent it, or its maker sends work too.
                named = style in ("moodle", "canvas", "blackboard", "kit", "folder") and student.name != "Wei Li"
                kit = data.draw(st.sampled_from([student, student, student, *(CLASS if named else senders)]))
                kit = kit if named or attempt == 1 else student
                if attempt == 2 and data.draw(st.booleans()):
                    files[above + name_for(style, student, "report.pdf", 2)] = student.id.encode()
                else:
                    file = data.draw(st.sampled_from(["work.zip", f"submission-{kit.id}.zip"]))
                    files[above + name_for(style, student, file, attempt)] = work(kit.id, student.id, f"202{attempt}")
            try:
                found = sort_out(Path(folder), files, called=data.draw(st.sampled_from(FOLDERS + LIKE_STUDENTS)))
            except MazepupError as error:
                assert "--whose" in str(error) or "no submissions" in str(error)  # noqa: PT017
                return
            assert all(sent == {key} for key, sent in found.items()), (found, list(files))


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"AI6101_2026_1_U401.zip": "u40"}, "named after u401, but was made with the kit of u40"),
        ({"Some One_12_assignsubmission_file/a.zip": ""}, "'Some One_12' fits nobody"),
        ({"Wei Li_12_assignsubmission_file/a.zip": ""}, "fits 2026 and u4011"),
        ({"Li Wei Chen_12_assignsubmission_file/a.zip": "2026"}, "holds work from the kit of 2026"),
        ({"a/submission-u40.zip": "u40", "b/submission-u40.zip": "u40"}, "other work under another name"),
        ({"a.zip": "u40", "b.zip": "u40"}, "other work under another name"),
        ({"lovelaceada_1_501_a.zip": "u40", "stranger_2_502_submission-u40.zip": "u40"}, "'stranger_2' seems"),
        ({"U40/a.zip": "u40", "U40/b.zip": "u401"}, "kits of u40 and u401"),
    ],
)
def test_names_that_do_not_fit_stop_the_marking_before_anything_is_written(tmp_path, files, words):
    with pytest.raises(MazepupError, match=words):
        sort_out(tmp_path, {name: work(kit, name) for name, kit in files.items()})
    assert not (tmp_path / "attempts").exists()


def test_a_students_own_name_for_a_file_cannot_pass_for_the_platforms(tmp_path):
    files = {"lovelaceada_1_501_Alan Turing_2_assignsubmission_file.zip": work("u40")}
    assert sort_out(tmp_path, files) == {"u40": {"u40"}}


def test_a_stranger_in_a_later_download_does_not_become_an_attempt(tmp_path):
    sort_out(tmp_path, {"Ada Lovelace_1_assignsubmission_file/a.zip": work("u40")})
    late = {"Some One_2_assignsubmission_file/a.zip": work("u40", "stranger", "2028")}
    with pytest.raises(MazepupError, match='--whose "Some One_2=ID"'):
        sort_out(tmp_path, late)
    assert sort_out(tmp_path, late, whose={"Some One_2": "U401"}) == {"u40": {"u40"}, "u401": {"stranger"}}
    assert sort_out(tmp_path, late) == {"u40": {"u40"}, "u401": {"stranger"}}  # The answer is remembered.
    assert sort_out(tmp_path, late, whose={"Some One_2": "nobody"}) == {"u40": {"u40"}}


def test_a_student_who_was_given_two_kits_is_marked_on_the_one_that_they_used(tmp_path):
    twice = [Student("a-x-org", "Ada Lovelace", ("a@x.org",)), Student("u1", "Ada Lovelace", ("U1", "a@x.org"))]
    assert sort_out(tmp_path, {"U1.zip": work("a-x-org")}, twice) == {"a-x-org": {"a-x-org"}}


def rosters(tmp_path, *texts, was=()):
    students = {}
    for text in texts:
        (tmp_path / "roster.csv").write_text(text.replace("/", "\n"), encoding="utf-8")
        enrol(students, read_roster(tmp_path / "roster.csv"), dict(was) if students else {})
    return {key: student.name for key, student in students.items()}


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (
            "name,id,email/Ada L,,a@x/Bo C,U2,b@x",
            "name,id,email/Ada L,U1,a@x/Bo C,U2,b@x",
            {"a-x": "Ada L", "u2": "Bo C"},
        ),
        ("name,id,email/Ada L,U1,a@x", "name,id,email/Ada L,,A@X", {"u1": "Ada L"}),
        ("name,id,email/Ada L,U1,a@x", "name,id,email/Ada L,U1,new@x", {"u1": "Ada L"}),
        ("name,id,email/Ada L,,ada@x", "name,id,email/Ada King,U1,ada@x", {"ada-x": "Ada King"}),
        ("name,id/Ada Byron,U100", "name,id/Ada King,U100", {"u100": "Ada King"}),
        ("name,id/Ada L,007", "name,id/Ada L,7", {"007": "Ada L"}),
        ("name,id/Ada L,007/Bo C,7", "name,id/Bo C,7/Ada L,007", {"007": "Ada L", "7": "Bo C"}),
        ("Ada L/Bo C", "name,id/Ada L,U1", {"ada-l": "Ada L", "bo-c": "Bo C"}),
        ("Wei Li/Li Wei", "Li Wei/Wei Li", {"wei-li": "Wei Li", "li-wei": "Li Wei"}),
        ("name,id/Ada L,al1/Bo C,bc2", 'name,id/"L, Ada",U1/"C, Bo",U2', {"al1": "L, Ada", "bc2": "C, Bo"}),
        ("name,id/Wei Li,U1", "name,id/Wei Li,U1/Wei Li,U11", {"u1": "Wei Li", "u11": "Wei Li"}),
        ("name,id/Wei Li,U1/Bo C,U2", "name,id/Wei Li,U9/Bo C,U2", None),  # A new ID, or a new student?
        ("name,email/Ada L,a@x/Bo C,b@x", "name,email/Ada L,new@x/Bo C,b@x", None),
        ("name,id/Ada L,1/Bo C,2", "name,id/Late Comer,1", None),  # Only the numbers of rows.
        ("name,id/Ada L,1/Bo C,2", "name,id/Bo C,1/Ada L,2", None),
        ("Wei Li", "name,id/Wei Li,U1/Wei Li,U2", None),
    ],
)
def test_a_student_keeps_one_identity_from_roster_to_roster_or_setting_stops(tmp_path, first, second, expected):
    if expected is None:
        with pytest.raises(MazepupError, match=r"Add --was \S+=\S+ or --was \S+=new|Add --was .*, --was"):
            rosters(tmp_path, first, second)
    else:
        assert rosters(tmp_path, first, second) == rosters(tmp_path, first, second, second, first, second) == expected


def test_the_answer_to_who_is_meant_is_needed_only_once(tmp_path):
    first, late = "name,id/Ada L,1", "name,id/Late Comer,1"
    assert rosters(tmp_path, first, late, was={"1": "1"}) == {"1": "Late Comer"}
    students = {"1": Student("1", "Ada L", ("1",))}
    for was in ({"1": "new"}, {}):
        enrol(students, read_roster(tmp_path / "roster.csv"), was)
        assert {key: one.name for key, one in students.items()} == {"1": "Ada L", "1-2": "Late Comer"}


def test_an_id_that_is_filled_in_later_changes_no_map_and_no_mark(course):
    before = open_assignment(course.folder).dealt
    told = set_assignment(course.folder, None, [Student("n100", "Ada Lovelace", ("N100", "alove@example.org"))])
    assert "'Ada Lovelace' (n100) was 'Ada Lovelace' (007)" in told[1]
    assert open_assignment(course.folder).dealt == before
    course.hand_in("007", name="AI6101_2026_1_N100.zip")
    assert {key: row["policy"] for key, row in course.mark().items()} == {"007": "25", "u2": "", "u3": ""}
