"""The Stuck list: who is on it, and that the reason is one that the pupil can act on."""

import html
import json
import re

import pytest

from mazepup.classroom.stuck import CAUSE_WORDS, why_it_failed
from mazepup.course import load_course
from mazepup.course.format.prose import plain
from mazepup.course.judging import Verdict
from mazepup.course.progress.records import Progress
from mazepup.lab.work.class_events import note_try

COURSE = load_course()


def listed(server):
    stuck = server.view("1/pupils").partition("room-help")[2]
    return [html.unescape(words) for words in re.findall("<p>(.*?)</p>", stuck)]


def work(task, **fields):
    progress = Progress(COURSE)
    vars(progress.of(COURSE.tasks[task])).update(fields)
    return {"CourseWork@1": json.dumps(progress.to_data())}


@pytest.mark.parametrize("task", ["broken-pickle", "stay-in-the-dark"])
def test_a_fault_in_the_rewards_is_not_put_down_to_a_setting_that_the_task_lacks(server, task):
    laptop = server.pupil()
    for _ in range(3):
        laptop.answer(task)
    laptop.sync()
    (words,) = listed(server)
    assert words.startswith("3 wrong answers.")
    assert re.search("told|rewards|revisit", words)
    assert not re.search("step limit|gamma", words.lower())


def test_every_tasks_own_replies_reach_the_teacher(server):
    laptop = server.pupil()
    tasks = [task for task in COURSE.tasks.values() if task.wrong]
    for task in tasks:
        why, wrong = list(task.wrong_answers.items())[-1]
        note_try(laptop.line, task, Verdict(0, why=why), None)
        laptop.sync(1)
        server.report(laptop.line.seat._asdict(), route=f"task/{task.id}", work=work(task.id, misses=3))
        assert listed(server) == [f"3 wrong answers. They were told: \u201c{plain(wrong.reply)}\u201d"]


@pytest.mark.parametrize(
    ("task", "sent", "words"),
    [
        ("gamma", {"reply": 1, "cause": "gamma-too-low"}, "melts even faster"),
        ("gamma", {"reply": None, "cause": "gamma-too-low"}, CAUSE_WORDS["gamma-too-low"]),
        ("broken-pickle", {"reply": None, "cause": "step-limit"}, "no usual mistake"),
        ("stay-in-the-dark", {"reply": 99, "cause": "gamma-too-low"}, "no usual mistake"),
    ],
)
def test_the_first_labs_events_count_but_not_a_cause_that_the_task_cannot_change(server, task, sent, words):
    event = {"kind": "try", "place": task, "level": 0, **sent}
    server.report(server.join(), event, route=f"task/{task}", work=work(task, misses=3))
    assert words in listed(server)[0]


def test_any_cause_can_be_put_in_words_for_any_task():
    assert all(why_it_failed(task, {"cause": cause}) for task in COURSE.tasks.values() for cause in CAUSE_WORDS)


def test_a_pupil_who_sits_frozen_is_listed_until_they_do_anything(server):
    frozen, finished, exploring = (server.pupil() for _ in range(3))
    frozen.go("task/gamma")
    finished.answer("gamma", gamma=0.9)
    exploring.go("maze")

    def wait(seconds):
        for _ in range(seconds // 15):
            for laptop in (frozen, finished, exploring):
                laptop.sync(1)

    wait(150)
    assert listed(server) == []
    wait(60)
    assert listed(server) == ["Nothing pressed for 3 minutes. They have given no wrong answer."]
    frozen.press("pick", "0")
    frozen.sync(1)
    assert listed(server) == []


def test_a_wrong_choice_is_named_with_its_question(server):
    questions = COURSE.tasks["spot-the-parts"].questions
    wrong = [[at for at in range(len(asked.choices)) if at != asked.right] for asked in questions]
    picks = [[*wrong[0], questions[0].right], wrong[1][:1]]
    server.report(server.join(), route="task/spot-the-parts", work=work("spot-the-parts", picks=picks))
    (words,) = listed(server)
    assert plain(questions[1].ask) in words
    assert words.endswith(f"they chose \u201c{plain(questions[1].choices[wrong[1][0]].text)}\u201d.")


def test_a_mistake_that_is_made_in_an_activity_is_listed_once_the_planned_time_is_up(server):
    laptop, task = server.pupil(), COURSE.tasks["be-the-agent"]
    laptop.go(f"task/{task.id}")
    laptop.app.screen.activity.replay(task.wrong[0].answer, 1)
    laptop.app.settle()
    laptop.app.work.keep()
    laptop.sync()
    assert listed(server) == []
    laptop.app.screen.record.seconds = 60 * task.minutes
    laptop.app.work.keep()
    laptop.sync()
    assert listed(server) == [
        f"{task.minutes} minutes on this task. They were told: \u201c{plain(task.wrong[0].reply)}\u201d"
    ]
