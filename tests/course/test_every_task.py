"""Every file of the course does what it says, and reads as it should."""

import re

import pytest
import textstat

from mazepup import Maze
from mazepup.course import load_course
from mazepup.course.format.prose import plain
from mazepup.course.judging import aim_of, judge
from mazepup.course.loading import built_in_entries
from mazepup.course.setups import Rig
from mazepup.course.verify_claims import prove
from mazepup.lab.screens.task.activities import play

COURSE = load_course()
EVERYTHING = {**COURSE.tasks, **COURSE.lessons}


@pytest.mark.parametrize("entry", built_in_entries(), ids=lambda entry: entry.id)
def test_the_starter_fails_the_answers_get_their_verdicts_and_every_claim_holds(entry):
    assert prove(entry, play, run_code=True).problems == []


def test_every_task_that_has_something_to_do_has_a_check_and_answers_to_replay():
    doing = [task for task in COURSE.tasks.values() if task.activity or task.controls]
    assert [task.id for task in doing if not (task.levels and task.right and task.wrong)] == []
    assert all(task.predictions or task.questions for task in COURSE.tasks.values() if task not in doing)


def questions_of(thing):
    return thing.exit if thing.id in COURSE.lessons else (*thing.predictions, *thing.questions)


def screens_of(thing):
    """Each lot of words that a pupil reads before they next do something."""
    screens = [[thing.goal]]
    for question in questions_of(thing):
        screens += [[question.ask, *(choice.text for choice in question.choices)], [question.explain]]
        screens += [[choice.reply] for choice in question.choices]
    if thing.id in COURSE.tasks:
        screens += [[thing.ask, *(aim_of(thing, level) for level in thing.levels)], [thing.explain]]
        screens += [[hint] for hint in thing.hints] + [[wrong.reply] for wrong in thing.wrong]
    return [[plain(text) for text in screen if text] for screen in screens]


def grade(texts):
    return textstat.flesch_kincaid_grade(" ".join(text if text[-1] in ".?!" else f"{text}." for text in texts))


@pytest.mark.parametrize("name", EVERYTHING)
def test_pupils_text_is_easy_and_short(name):
    screens = screens_of(EVERYTHING[name])
    assert grade([text for screen in screens for text in screen]) <= 7
    assert [screen for screen in screens if len(" ".join(screen).split()) > 60] == []
    assert [screen for screen in screens if len(" ".join(screen).split()) >= 20 and grade(screen) > 7] == []


def test_the_glossary_is_easy_and_has_every_word_that_a_task_teaches():
    assert grade([text for word in COURSE.glossary for text in (word.means, word.like) if text]) <= 7
    taught = "agent, state, action, reward, table, episode, value, gamma, explore, learning rate, policy, world"
    assert set(taught.split(", ")) <= {word.word for word in COURSE.glossary if word.like}


def test_the_grade_can_tell_hard_text():
    assert grade(["Temporal difference algorithms iteratively approximate the optimal action value function."]) > 12


@pytest.mark.parametrize("name", EVERYTHING)
def test_the_agent_never_wants_thinks_or_feels(name):
    text = " ".join(text for screen in screens_of(EVERYTHING[name]) for text in screen)
    assert re.findall(r"\b(?:pup|agent|it) (?:wants|thinks|feels|likes|hopes|believes|decides)\b", text, re.I) == []


@pytest.mark.parametrize("name", COURSE.tasks)
def test_a_task_has_what_a_stuck_pupil_and_a_teacher_need(name):
    task = COURSE.tasks[name]
    assert task.notes
    assert task.explain
    if task.levels:
        assert len(task.hints) == 3
        assert len({wrong.reply for wrong in task.wrong}) == len(task.wrong) > 0
    for question in task.questions:
        replies = [choice.reply for choice in question.choices if not choice.right]
        assert all(replies)
        assert len(set(replies)) == len(replies)


def test_the_ten_tasks_each_predict_run_and_explain():
    ten = COURSE.sections()["The ten tasks"]
    assert len(ten) == 10
    assert all(task.predictions and task.levels and task.explain for task in ten)


def test_there_are_twelve_challenges_and_five_are_about_rewards():
    challenges = [task for task in COURSE.tasks.values() if task.has_medals]
    puzzles = [task for task in challenges if all(name.endswith("reward") for name in task.controls)]
    assert len(challenges) >= 12
    assert len(puzzles) >= 5


@pytest.mark.parametrize("name", ["lesson-1", "lesson-2", "lesson-3"])
def test_a_lesson_takes_fifty_minutes_and_names_real_tasks(name):
    lesson = COURSE.lessons[name]
    assert lesson.minutes == 50
    assert {*lesson.tasks, *lesson.extra} <= COURSE.tasks.keys()
    assert len({question.right for question in lesson.exit}) > 1  # Pressing the same place every time is not enough.


@pytest.mark.parametrize("name", ["two-ways-to-learn", "luck"])
def test_the_pups_that_are_said_to_differ_do(name):
    task = COURSE.tasks[name]
    runs = [run for run in task.predictions[0].runs if "steps" in run.see]
    routes = {tuple(Rig(task, run.setup).trained(run.seed).route().states) for run in runs}
    assert len(routes) == len(runs) > 1


def test_the_moved_treat_sends_the_pup_to_the_old_place():
    rig = Rig(COURSE.tasks["move-the-treat"], {})
    # It ends up pacing between the old goal, (4, 6), and the only square next to it.
    assert sum(set(rig.trained(seed).route().loop) == {(3, 6), (4, 6)} for seed in range(1, 101)) >= 95


def test_exactly_twenty_squares_each_cut_the_classic_route():
    task, maze = COURSE.tasks["no-way-through"], Maze()
    cells = [(row, column) for row in range(10) for column in range(10) if maze[row, column] == "open"]
    cells = [cell for cell in cells if cell not in (maze.start, maze.goal)]
    passing = [cell for cell in cells if judge(task, {"squares": {f"{cell[0]},{cell[1]}": "wall"}})]
    assert len(passing) == 20
    assert {(1, 0), (0, 5), (6, 5), (9, 6)} <= set(passing)


@pytest.mark.parametrize(
    ("name", "control", "passing", "failing"),
    [
        ("learning-rate", "learning_rate", [0.2, 0.35, 0.45], [0.1, 0.55, 0.6, 0.7]),
        ("exploring", "explore", [0.2, 0.6], [0.05, 0.8]),
        ("luck", "episodes", [85, 115], [70, 125]),
        ("gamma", "gamma", [0.7, 1], [0.69]),
        ("step-cost", "step_reward", [-0.01, -0.07], [-0.1]),
        ("in-a-hurry", "step_reward", [-0.05, -0.2], [-0.3]),
        ("follow-the-light", "light_reward", [0.01, 0.05], [0.1]),
        ("train-a-pup", "episodes", [20], [10]),
        ("move-the-treat", "more_episodes", [15], [5]),
        ("stay-in-the-dark", "light_reward", [-0.1, -1], [-1.2]),
    ],
)
def test_the_ranges_in_the_teachers_notes_are_right(name, control, passing, failing):
    verdicts = {value: judge(COURSE.tasks[name], {control: value}).passed for value in passing + failing}
    assert verdicts == dict.fromkeys(passing, True) | dict.fromkeys(failing, False)
