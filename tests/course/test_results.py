"""Result codes, a class's paste, and stored progress."""

import itertools
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazepup import MazepupError
from mazepup.course import load_course
from mazepup.course.format.reading import MOST_TASKS
from mazepup.course.progress.codes import LETTERS, letters_of
from mazepup.course.progress.collecting import collect, tallies
from mazepup.course.progress.effort import TIMES, Effort
from mazepup.course.progress.records import Progress, Record
from mazepup.course.progress.results import DRAWS, Result, read_code, tag_of, write_code

COURSE = load_course()
FIRST = COURSE.lessons["lesson-1"]
GOOD = Result(FIRST, [1, 1, 1, 1, 1, 1, 3, 1], [1, 0, 2])
WEAK = Result(FIRST, [1, 1, 0, 0, 0, 0, 0, 0], [0, 0, None])
EFFORTS = st.builds(Effort, st.sampled_from(TIMES), st.integers(0, 2), st.integers(0, 3), st.integers(0, 3))


def summarise(paste, course):
    return collect({"": paste}, course)


@given(st.sampled_from(list(COURSE.lessons.values())), st.data())
def test_a_code_is_short_and_gives_back_its_result(lesson, data):
    levels = [data.draw(st.integers(0, len(COURSE.tasks[task].levels) or 1)) for task in lesson.tasks]
    picks = [data.draw(st.none() | st.integers(0, len(question.choices) - 1)) for question in lesson.exit]
    efforts = [data.draw(EFFORTS) for _ in lesson.tasks]
    result = Result(lesson, levels, picks, efforts, data.draw(st.integers(0, DRAWS - 1)))
    assert re.fullmatch("MP1(-[0-9A-Y]{4}){1,7}-[0-9A-Y]{1,4}", write_code(result))
    assert read_code(write_code(result), COURSE) == result


def test_no_two_lessons_share_codes():
    assert len({tag_of(lesson) for lesson in COURSE.lessons.values()}) == len(COURSE.lessons)


def test_every_single_slip_and_every_swap_is_caught():
    longest = FIRST._replace(parts=(FIRST.parts[0]._replace(tasks=("gamma",) * MOST_TASKS),))
    body = letters_of(write_code(Result(longest, [1] * MOST_TASKS, [1, 0, 2], [Effort(60, 1, 2, 3)] * MOST_TASKS, 7)))
    assert len(body) == 29  # With the version and without the check, that is all that the check can cover.
    slips = {body[:at] + letter + body[at + 1 :] for at in range(len(body)) for letter in LETTERS}
    slips |= {body[:at] + body[at + 1] + body[at] + body[at + 2 :] for at in range(len(body) - 1)}
    for slip in slips - {body}:
        with pytest.raises(MazepupError, match=r"mistyped|too many|too few"):
            read_code(f"MP1{slip}", COURSE._replace(lessons={FIRST.id: longest}))


def test_a_messy_paste_is_added_up():
    good, second, third, weak, other = (
        write_code(one._replace(draw=at)) for at, one in enumerate([GOOD] * 3 + [WEAK] * 2)
    )
    paste = (
        f"\ufeffName,Code\r\nSam,{good}\r\n\r\n"
        f'[10:42] Alex: my code is "{second.lower()}", thanks!\n'
        f"Jo\t{weak.replace('-', ' ')}\t{other.replace('-', '')}\n"
        f"{third.replace('-', chr(0x2013)).replace('1', 'l').replace('0', 'O')}.\n"
        f"Kim {good[:-1]}\nLee {good[:-1]}{'A' if good[-1] != 'A' else 'B'}\n"
        f"Max {good.replace('MP1', 'MP7')}\nan example 1 2 3 of a camp 1 and an mp3 player\n"
    )
    summary = summarise(paste, COURSE)
    (tally,) = tallies(summary.results)
    assert (tally.pupils, tally.scores) == (5, {3: 3, 1: 2})
    assert tally.levels[6] == {3: 3, 0: 2}
    assert tally.picks[2] == {2: 3, None: 2}
    assert [(line, why.split(".")[0]) for line, _, why, _ in summary.refused] == [
        ("Line 7", "It has a letter too few"),
        ("Line 8", "A letter is mistyped"),
        ("Line 9", "Its start is mistyped"),
    ]
    assert summary.other_lines == 2
    assert "KIM" not in repr(summary.refused)


def reloaded(progress):
    again = Progress(COURSE)
    again.restore(json.loads(json.dumps(progress.to_data())))
    return again


def test_a_pupil_who_sends_a_code_early_and_another_late_counts_once():
    progress, (first, *rest) = Progress(COURSE), (COURSE.tasks[name] for name in FIRST.tasks)
    progress.of(first).seconds, progress.of(first).rating = 40, 3
    saved, progress = reloaded(progress), reloaded(progress)  # Before any code was shown.
    for at in range(3):
        progress.of(FIRST).pick(at, 0)
    middle, progress = write_code(progress.result(FIRST)), reloaded(progress)
    for task in rest:
        progress.of(task).seconds, progress.of(task).hints = 300, 1
    progress.of(first).rating = 1
    last = write_code(progress.result(FIRST))
    for order in itertools.permutations([write_code(saved.result(FIRST)), middle, last]):
        found = summarise("\n".join(order), COURSE)
        assert found.results == [read_code(last, COURSE)]
        assert found.notes() == ["2 codes were left out, as the same pupil sent a later one."]


def test_no_number_follows_a_pupil_from_lesson_to_lesson_or_is_shared_by_a_class():
    def draws():
        progress = Progress(COURSE)
        assert progress.to_data()["draws"] == {}
        for lesson in COURSE.lessons.values():
            progress.of(lesson).pick(0, 0)
        return tuple(progress.result(lesson).draw for lesson in COURSE.lessons.values())

    mine, yours = draws(), draws()  # These fail by chance less than once in 20,000 ** 4 runs.
    assert len(set(mine)) > 1
    assert mine != yours


def test_a_code_for_a_lesson_that_has_changed_is_not_misread():
    changed = COURSE._replace(lessons={FIRST.id: FIRST._replace(exit=FIRST.exit[::-1])})
    assert "has changed" in summarise(write_code(GOOD), changed).refused[0].why


@given(st.text("MP1-A0 \n", max_size=60))
def test_any_paste_gets_a_summary(paste):
    summary = summarise(paste, COURSE)
    assert len(summary.refused) + len(summary.results) <= paste.count("MP")


def stored():
    progress = Progress(COURSE)
    for name in ("gamma", "luck", "exploring"):
        record = progress.of(COURSE.tasks[name])
        record.level, record.code = 1, "# mine"
    return json.loads(json.dumps(progress.to_data()))


def with_task(task):
    return Progress(COURSE._replace(tasks=COURSE.tasks | {task.id: task}))


def test_a_task_whose_checks_have_changed_keeps_everything_and_brings_no_message():
    progress, task = Progress(COURSE), COURSE.tasks["best-settings"]
    vars(progress.of(task)).update(level=3, predictions=[1], hints=2, misses=4, answer={"gamma": 0.3}, code="# mine")
    harder = with_task(task._replace(levels=task.levels[::-1], controls=("gamma",)))
    assert harder.restore(progress.to_data()) == []
    assert (harder.level(task), harder.to_data()) == (3, progress.to_data())

    no_medals = with_task(plain := task._replace(levels=task.levels[:1]))
    no_medals.restore(progress.to_data())
    assert no_medals.level(plain) == 1
    assert (progress.restore(no_medals.to_data()), progress.level(task)) == ([], 3)


def test_only_picks_for_questions_that_have_changed_are_dropped_and_the_tick_stays():
    progress, task = Progress(COURSE), COURSE.tasks["name-the-parts"]
    progress.of(task).picks = [[0, 1], [1, 0], [0, 2], [2, 1]]  # Each ends on its right choice.
    first, second, third, fourth = task.questions
    changed = second._replace(choices=second.choices[::-1])
    for questions, picks in (
        ((first._replace(ask="New words."), changed, third, fourth), [[0, 1], [], [0, 2], [2, 1]]),
        ((first._replace(ask="A new question."), *task.questions), [[], [0, 1], [1, 0], [0, 2], [2, 1]]),
        ((fourth, third), [[2, 1], [0, 2]]),
    ):
        later = with_task(now := task._replace(questions=questions))
        assert later.restore(progress.to_data()) == []
        assert (later.of(now).picks, later.level(now)) == (picks, 1)


def test_a_first_release_record_of_a_changed_task_keeps_the_picks_that_still_fit():
    record = {"stamp": 1, "picks": [[0, 1], [3], [2], [], [0]], "seconds": 40, "activity": [1]}
    progress = Progress(COURSE)
    assert progress.restore({"records": {"name-the-parts": record}, "elsewhere": {}}) == []
    assert progress.records["name-the-parts"] == Record(1, picks=[[0, 1], [], [2]], seconds=40, activity=[1])


def test_each_released_lesson_has_the_stamp_that_its_result_codes_were_made_with():
    released = {"lesson-1": 2944987038, "lesson-2": 2272152271, "lesson-3": 2148573115}  # From version 0.1.0.
    released |= {"no-code": 2071735620, "treasure-hunt": 402601516, "network": 1969381752}
    assert {name: COURSE.lessons[name].stamp for name in released} == released


def test_a_code_is_still_read_when_a_task_has_lost_its_medals():
    lesson, task = COURSE.lessons["lesson-2"], COURSE.tasks["best-settings"]
    course = with_task(task._replace(levels=task.levels[:1])).course
    assert read_code(write_code(Result(lesson, [1, 0, 1, 1, 1, 3], [0, 2, 0])), course).levels == [1, 0, 1, 1, 1, 1]


def test_a_task_that_has_gone_is_reported_once_and_comes_back_whole():
    without = COURSE._replace(tasks={name: task for name, task in COURSE.tasks.items() if name != "gamma"})
    first, second, back = Progress(without), Progress(without), Progress(COURSE)
    assert "does not have 'gamma'" in first.restore(data := stored())[0]
    assert second.restore(first.to_data()) == back.restore(second.to_data()) == []
    assert back.to_data() == data


@pytest.mark.parametrize("damage", [{"level": 9}, {"predictions": [7]}, {"picks": [[0]]}, {"answer": 3}, {"what": 1}])
def test_a_damaged_record_costs_only_itself(damage):
    data, progress = stored(), Progress(COURSE)
    data["records"]["gamma"] |= damage
    assert "could not be read" in progress.restore(data)[0]
    assert sorted(progress.records) == ["exploring", "luck"]


@pytest.mark.parametrize("gap", ["-", " ", ""])
@pytest.mark.parametrize("start", ["NP1", "MO1", "PM1", "MS1", "MP7", "MP", "M1", "P1", "MPP1", "MP11", ""])
def test_a_code_with_a_wrong_start_is_refused_at_its_line(start, gap):
    code = write_code(GOOD)
    summary = summarise(f"Here they are\nJo {code}\nKim {start}{code[3:].replace('-', gap)} thanks", COURSE)
    (refusal,) = summary.refused
    assert (refusal.where, refusal.why) == ("Line 3", "Its start is mistyped. It should begin with MP1.")
    assert (len(summary.results), summary.other_lines, "KIM" in refusal.typed) == (1, 1, False)
