"""A study's questions, its draw, its stopwatch and its codes."""

from collections import Counter

import pytest
import textstat
from hypothesis import given
from hypothesis import strategies as st

from mazepup import MazepupError
from mazepup.course import load_course
from mazepup.course.progress.collecting import collect
from mazepup.course.progress.effort import Effort, Stopwatch
from mazepup.course.progress.records import Progress
from mazepup.course.progress.results import Result, read_study_code, write_code, write_study_code
from mazepup.course.study.part import SLIPS, Study, deal, next_place
from mazepup.course.study.questions import CONCEPTS, FORM_A, FORM_B

COURSE = load_course()
BEFORE = Study(0, "A", [0, 1, 2, 3] * 2 + [1, 1], pre_seconds=150)
AFTER = Study(0, "A", BEFORE.pre, [3] * 10, [4, 3, 2, 1], 150)
LESSON = Result(COURSE.lessons["lesson-2"], [1] * 6, [0, 1, 2], [Effort(300, 1, 2, 3)] * 6)


def found_in(*lines, **options):
    return collect({"": "\n".join(lines)}, COURSE, **options)


def test_the_forms_are_parallel_and_share_no_question():
    assert [item.concept for item in FORM_A] == [item.concept for item in FORM_B] == [*CONCEPTS] * 2
    assert all(a.ask != b.ask and a.right != b.right for a, b in zip(FORM_A, FORM_B, strict=True))


@pytest.mark.parametrize("form", [FORM_A, FORM_B])
def test_neither_place_nor_length_gives_the_answer_away(form):
    assert sorted(Counter(item.right for item in form).values()) == [2, 2, 3, 3]
    assert all(len(set(item.choices)) == 4 for item in form)
    for extreme in (min, max):
        assert sum(item.choices[item.right] == extreme(item.choices, key=len) for item in form) <= 4


def test_the_questions_are_as_easy_to_read_as_the_course():
    for item in (*FORM_A, *FORM_B):
        text = f"{item.ask} {'. '.join(item.choices)}."
        assert textstat.flesch_kincaid_grade(text) <= 7
        assert len(text.split()) <= 60


@pytest.mark.parametrize("grouped", [True, False])
def test_the_draw_is_even_however_many_pupils_come(grouped):
    for seed in range(20):
        places = deal(seed, 21, grouped)
        for come in range(22):
            here = places[:come]
            assert abs(2 * sum(place.first == "A" for place in here) - come) <= 1
            assert abs(sum(place.group == 0 for place in here) - sum(place.group == 1 for place in here)) <= 1
            assert all(abs(here.count((group, "A")) - here.count((group, "B"))) <= 1 for group in (0, 1, None))


def test_the_draw_is_random_and_repeatable_and_fills_a_gap():
    assert deal(1, 30, True) == deal(1, 30, True) != deal(2, 30, True)
    firsts = Counter(next_place(seed, [], True) for seed in range(400))
    assert len(firsts) == 4
    assert min(firsts.values()) > 70  # 100 are expected, give or take 9.
    assert next_place(1, [SLIPS["otter"], SLIPS["heron"], SLIPS["robin"]], True) == SLIPS["badger"]


def test_a_tab_left_open_adds_little_and_quick_presses_add_up():
    stopwatch = Stopwatch(iter([100, 100.5, 101, 101.5, 131, 5000, 5002]).__next__)
    assert [stopwatch.lap() for _ in range(6)] == [0, 1, 0, 30, 90, 2]


def part(length, choices):
    return st.just([]) | st.lists(st.integers(0, choices - 1), min_size=length, max_size=length)


@given(st.sampled_from(list(SLIPS.values())), part(10, 4), part(10, 4), part(4, 5), st.integers(0, 359))
def test_a_studys_code_is_sixteen_letters_and_gives_everything_back(place, pre, post, survey, time):
    study = Study(*place, pre, post, survey, 2 * time)
    code = write_study_code(study)
    assert [len(block) for block in code.split("-")] == [3, 4, 4, 4, 4]
    assert read_study_code(code) == found_in(f"Al: {code.lower().replace('-', ' ')} ok").studies[0] == study


def test_one_pupils_codes_count_once_and_that_is_said():
    went_on = LESSON._replace(efforts=[Effort(700, 2, 2, 3), *LESSON.efforts[1:]])
    other_lesson = LESSON._replace(lesson=COURSE.lessons["lesson-3"])
    codes = [*map(write_study_code, (BEFORE, AFTER, AFTER)), *map(write_code, (LESSON, went_on, went_on, other_lesson))]
    found = found_in(*codes)
    assert (found.studies, found.results) == ([AFTER], [went_on, other_lesson])
    assert [note[:21] for note in found.notes()] == ["2 codes were left out"] * 2
    everything = found_in(*codes, count_all=True)
    assert (len(everything.studies), len(everything.results)) == (3, 4)


def test_pupils_who_are_only_alike_are_each_counted():
    slower = Study(0, "A", BEFORE.pre, pre_seconds=152)
    found = found_in(*map(write_study_code, (AFTER, slower)), *map(write_code, (LESSON, LESSON._replace(draw=1))))
    assert (len(found.studies), len(found.results), found.notes()) == (2, 2, [])


def test_codes_that_may_be_one_pupil_or_two_are_counted_and_the_cause_is_named():
    no_first_quiz = write_study_code(Study(0, "A", [], AFTER.post))
    fork = LESSON._replace(picks=[1, 1, 2])
    found = found_in(no_first_quiz, no_first_quiz, write_code(LESSON), write_code(fork))
    assert (len(found.studies), found.results) == (2, [LESSON, fork])
    assert found.notes()[0].startswith("2 codes were like another, and still counted. Either two pupils match, or")


@pytest.mark.parametrize("gap", ["-", " ", "", " - ", "\u2013"])
def test_a_code_with_any_letter_lost_or_wrong_is_refused_aloud(gap):
    for code in (write_study_code(AFTER), write_code(LESSON)):
        for at in (at for at in range(4, len(code)) if code[at] != "-"):
            for slip in ("", "AB"[code[at] == "A"]):
                found = found_in(f"{code[:at]}{slip}{code[at + 1 :]}".replace("-", gap) + ", Kim")
                assert (found.studies, found.results, len(found.refused)) == ([], [], 1)
                assert "KIM" not in found.refused[0].typed


@pytest.mark.parametrize(
    "damage", [{"group": 2}, {"group": True}, {"first": ""}, {"pre": [4]}, {"post": [0] * 11}, {"pre_seconds": -1}]
)
def test_a_damaged_study_is_refused_and_costs_no_task(damage):
    with pytest.raises(MazepupError):
        Study.from_data(AFTER.to_data() | damage)
    progress, back = Progress(COURSE), Progress(COURSE)
    progress.of(COURSE.tasks["gamma"]).level = 1
    assert "the study could not be read" in back.restore(progress.to_data() | {"study": AFTER.to_data() | damage})[0]
    assert back.to_data() == progress.to_data()
