"""Marks belong to the right student, whatever the files are called and however the roster changes."""

import pytest

from mazepup import MazepupError
from mazepup.course.coursework.record import open_assignment
from mazepup.course.coursework.setting import set_assignment
from mazepup.course.coursework.students.enrolling import enrol
from mazepup.course.coursework.students.roster import Student, read_roster

from .downloads import CLASS, STYLES, file_name, sort_out, work


def name_for(style, student):
    number, address = student.others
    return file_name(style, student.name, student.id, number, address.split("@")[0], 900 + CLASS.index(student))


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


def test_a_classmates_report_in_the_same_folder_does_not_join_the_only_zip(tmp_path):
    files = {"late/a/work.zip": work("u40"), "late/b/report.pdf": b"u401", "late/mine.pdf": b"1"}
    assert sort_out(tmp_path, files) == {"u40": {"u40"}}


def test_an_answer_about_a_name_that_only_looks_like_canvas_is_not_used_for_the_next(tmp_path):
    sort_out(tmp_path, {"hw_2026_101_a.zip": work("u40")}, whose={"hw_2026": "u40"})
    assert sort_out(tmp_path, {"hw_2026_101_b.zip": work("007")}) == {"u40": {"u40"}, "007": {"007"}}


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
