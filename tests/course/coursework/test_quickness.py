"""What makes marking quick must change no answer."""

import io
import zipfile
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazepup import MazepupError
from mazepup.course.coursework.inbox.unpacking import read, survey
from mazepup.course.coursework.marking import mark_all, remembering
from mazepup.course.coursework.marking.likeness import alike
from mazepup.course.coursework.subjects.marker import columns_of, numbers_in

SPANS = st.lists(st.tuples(st.integers(0, 40), st.integers(25, 70)), max_size=8)


@given(SPANS)
@settings(max_examples=200)
def test_likeness_flags_the_students_that_comparing_every_pair_would(spans):
    pieces = {f"s{number}": frozenset(range(first, first + size)) for number, (first, size) in enumerate(spans)}
    wanted = set()
    for (one, mine), (_, theirs) in permutations(pieces.items(), 2):
        fewer = min(len(mine), len(theirs))
        if fewer >= 30 and len(mine & theirs) >= 0.85 * fewer:
            wanted.add(one)
    assert dict(alike(pieces, "code")).keys() == wanted


def test_a_copy_of_part_of_anothers_work_is_flagged_from_85_per_cent():
    # 34 of 40 is just 85%, and 33 is too few.
    pieces = {"whole": range(100), "near": [*range(34), *range(200, 206)], "far": [*range(60, 93), *range(300, 307)]}
    flags = dict(alike({name: frozenset(some) for name, some in pieces.items()}, "code"))
    assert (flags.keys(), flags["whole"]) == ({"whole", "near"}, "The code is nearly the same as that of near.")


def test_no_row_is_lost_between_one_lot_of_columns_and_the_next():
    rows = ([str(number), "x"] for number in range(12_001))
    assert [value for first, _ in columns_of(rows) for value in numbers_in(first)] == list(range(12_001))


@pytest.mark.parametrize("bad", ["nan", "inf", "-2e15"])
def test_one_bad_cell_is_found_among_good_ones(bad):
    assert numbers_in(["9e14", "-9e14"]) == [9e14, -9e14]
    with pytest.raises(MazepupError, match="a value must be"):
        numbers_in(["1", bad, "2"])


def test_a_download_that_is_replaced_is_read_afresh(tmp_path):
    for text in (b"first", b"the second"):
        with zipfile.ZipFile(inner := io.BytesIO(), "w") as archive:
            archive.writestr("report.txt", text)
        with zipfile.ZipFile(tmp_path / "download.zip", "w") as archive:
            archive.writestr("work.zip", inner.getvalue())
            archive.writestr("loose.txt", text)
        assert [read(node) for node in survey(tmp_path / "download.zip").walk() if node.address] == [text, text]


@pytest.fixture
def judged(course, monkeypatch):
    """The class is marked once. Each call marks it again, and gives the students whose work was judged afresh."""
    for student in course.done:
        course.hand_in(student)
    course.mark()
    afresh, mark_one = [], remembering.mark_one
    monkeypatch.setattr(remembering, "mark_one", lambda job: afresh.append(job.parcel.student.id) or mark_one(job))

    def mark_again():
        afresh.clear()
        course.mark()
        return afresh

    return mark_again


def test_what_is_recalled_is_just_what_judging_afresh_finds(course, judged):
    def both_ways(mark, jobs):
        if mark is not remembering.mark_or_recall:  # Uploads are copied through the same mapper.
            return map(mark, jobs)
        recalled, afresh = list(map(mark, jobs)), list(map(remembering.mark_one, jobs))
        assert recalled == afresh
        assert [repr(one.evidence) for one in recalled] == [repr(one.evidence) for one in afresh]
        return recalled

    pages = {path: path.read_bytes() for path in course.out.rglob("*.html")}
    assert judged() == []
    assert {path: path.read_bytes() for path in course.out.rglob("*.html")} == pages
    mark_all(course.inbox, course.folder, mapper=both_ways)


def test_late_work_is_judged_and_the_rest_is_not(course, judged):
    for path in course.inbox.iterdir():
        path.unlink()
    course.hand_in("u2", {"history.csv": "episode,steps,reward,ending\n"})
    assert judged() == ["u2"]


def test_new_pass_marks_or_another_mazepup_have_everyone_judged_again(course, judged, monkeypatch):
    rubric = course.folder / "private" / "rubric.toml"
    rubric.write_text(rubric.read_text().replace("value_error = 0.1", "value_error = 0.2"))
    assert judged() == ["007", "u2", "u3"]
    monkeypatch.setattr(remembering, "_program", lambda: "another")
    assert judged() == ["007", "u2", "u3"]


def test_a_damaged_note_another_students_or_a_lost_report_is_made_good(course, judged):
    rows, notes = course.rows(), course.out / "remembered"
    (notes / "student-u2.txt").write_bytes((notes / "student-u3.txt").read_bytes())
    (notes / "student-u3.txt").write_bytes((notes / "student-u3.txt").read_bytes()[:-9])
    (report := next((course.out / "students").glob("report-007-*"))).unlink()
    assert (judged(), course.rows(), report.exists()) == (["007", "u2", "u3"], rows, True)
    assert judged() == []
