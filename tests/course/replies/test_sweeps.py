"""Every reply is true of the pup that it is given for, wherever the controls stand.

`MAZEPUP_SWEEP=300` tries 300 more answers for each task, in place of 12.
"""

import re

import pytest

from mazepup.course import load_course
from mazepup.course.answers import handed_over, whole_answer
from mazepup.course.judging import judge
from mazepup.course.setups import PROGRAMS, Rig

from .sweeping import TINY, Run, slider, sweep

COURSE = load_course()
SWEPT = [
    task.id for task in COURSE.tasks.values() if task.levels and not task.activity and task.controls[0] not in PROGRAMS
]


def rate_is_0(run):
    return run.learning_rate == 0 and run.learnt_nothing


def ticks(run):
    return sum(pup.trial.route.finished and pup.trial.route.steps == 40 for pup in run.judging.pups)


def mostly_spins(run):
    actions = run.agent.route().actions
    return actions.count("spin left") > len(actions) / 2


def mostly_unmet(run):
    sizes = [{"compass": 8, "zone": 16}.get(sense, run.bands) for sense in run.senses]
    states = 1
    for size in sizes:
        states *= size
    return sum(sum(run.agent.learner.tries(state).values()) > 1 for state in run.agent.table) < states / 2


# What each reply of each task states, in the file's order. The key is a few of the reply's words.
STATED = {
    "train-a-pup": {
        "all zeros": lambda run: run.episodes == 0 and run.learnt_nothing,
        "point the wrong way": lambda run: not run.learnt_nothing and not run.is_shortest and run.episodes < 60,
    },
    "move-the-treat": {
        "still lead to the old place": lambda run: (4, 6) in run.walk[0],
        "no longer": lambda run: (4, 6) not in run.walk[0] and not run.is_shortest and run.more_episodes < 60,
    },
    "learning-rate": {
        "learns nothing": rate_is_0,
        "too slow": lambda run: 0 < run.learning_rate < 0.25 and not run.is_shortest,
        "smaller steps": lambda run: run.learning_rate > 0.25 and not run.is_shortest,
    },
    "exploring": {
        "settles for the small": lambda run: run.end == (3, 2) and run.explore < 0.4,
        "found the big": lambda run: run.end == (2, 4) and sum(run.agent.history.steps[-10:]) > 160,
    },
    "luck": {
        "No pup": lambda run: ticks(run) == 0 and (len(run.judging.pups) == 10 or not run.episodes),
        "Some pups learnt it": lambda run: 0 < ticks(run) < 10 and run.episodes < 100,
        "too long": lambda run: run.is_shortest and run.agent.steps > 12_000,
    },
    "gamma": {
        "the same route": lambda run: run.changed == {"learning_rate"} and run.end == (3, 2),
        "even faster": lambda run: run.gamma < 0.5,
        "Warmer": lambda run: run.gamma > 0.5 and run.needs((3, 2)),
        "learns nothing": rate_is_0,
    },
    "step-cost": {
        "gives up too often": lambda run: run.episodes_ended("giving up") > 3 and run.step_reward < -0.05,
        "steps run out": lambda run: run.step_reward == 0 and run.episodes_ended("step limit") > 0,
        "pay it to walk": lambda run: run.step_reward > 0,
    },
    "no-way-through": {
        "still a way round": lambda run: run.fewest and run.squares,
        "just one wall": lambda run: not run.fewest and len(run.squares) > 1,
    },
    "fewer-moves": {
        "that it needs": lambda run: not run.fewest,
        "one more": lambda run: set(run.moves) > {"down", "right"},
    },
    "move-the-start": {
        "row 1, column 9": lambda run: run.start == [1, 9],
        "too far": lambda run: run.fewest > 10,
        "too near": lambda run: run.start == [9, 9] or run.fewest < 10,
    },
    "move-the-goal": {
        "more steps than that": lambda run: run.goal[0] < 3 and (run.fewest or 0) < 13,
        "not in the top three": lambda run: run.goal[0] > 2,
    },
    "best-settings": {
        "random moves": lambda run: run.explore > 0.5 and run.agent.steps > 20_000,
        "melted": lambda run: run.gamma**39 < 1e-15 and not run.is_shortest,
        "learns nothing": rate_is_0,
        "used up all": lambda run: run.agent.steps > 20_000 and not run.is_shortest,
    },
    "table-by-hand": {"first go wrong": lambda run: not run.is_shortest},
    "follow-the-light": {
        "pushes the pup away": lambda run: run.light_reward < 0 and run.lit < 15,
        "paces": lambda run: run.light_reward - 0.05 > TINY and run.paid_to_loop,
        "cost the same": lambda run: run.light_reward == 0,
    },
    "paid-by-the-step": {
        "treat is bigger": lambda run: run.goal_reward > 1 and run.paid_to_loop,
        "Each step pays": lambda run: run.step_reward > 0 and run.paid_to_loop,
        "nothing earns": lambda run: run.step_reward == run.goal_reward == 0,
    },
    "in-a-hurry": {
        "adds up to more": lambda run: run.falls and run.lead > 0 and run.step_reward < -0.1,
        "still cheaper": lambda run: run.falls and run.lead < 0,
        "paid to walk": lambda run: run.paid_to_loop,
        "a tie": lambda run: run.falls and run.lead == 0,
        "free now": lambda run: run.step_reward == 0 and run.loops,
    },
    "broken-biscuit": {
        "not it": lambda run: run.changed and "step_limit" not in run.changed and not run.episodes_ended("goal"),
        "even sooner": lambda run: run.step_limit < 10,
        "on the trail": lambda run: run.step_limit > 10 and run.episodes_ended("step limit") > 30,
        "Every episode ends": lambda run: run.episodes_ended("step limit") == 60,
        "learns nothing": rate_is_0,
    },
    "the-moth": {
        "no lit path scores better": lambda run: run.arrives and not run.lit and run.worth > run.best() - 1e-6,
        "paces there": lambda run: run.paid_to_loop and max(run.light_reward, run.bright_reward) > 0.1,
        "kept to the dark": lambda run: not run.lit and run.worth < run.best() and run.needs((0, 8)),
    },
    "stay-in-the-dark": {
        "It hides": lambda run: run.loops and not run.lit and not run.needs((0, 8)) and run.light_reward < -1,
    },
    "broken-pepper": {
        "hardly ever": lambda run: run.needs((3, 5)) and run.episodes_paid(2) <= 20,
        "found the big treat": lambda run: run.needs((0, 1)) and run.episodes_paid(2) and not run.learnt_nothing,
        "learns nothing": rate_is_0,
        "ends before": lambda run: run.step_limit < run.reached[3, 5][0],
    },
    "thin-ice": {
        "jumps in": lambda run: run.falls and run.needs((3, 1), (3, 2), (3, 3), (3, 4)),
        "paid to skate": lambda run: run.paid_to_loop,
        "nothing extra": lambda run: run.hazard_reward == 0 and run.fall_chance > 0.09,
        "Make a fall cost more": lambda run: run.fall_chance > 0.24 and run.step_reward < 0,
    },
    "broken-pickle": {
        "not it": lambda run: run.changed and "revisit_reward" not in run.changed and run.paid_to_loop,
        "on the trail": lambda run: run.revisit_reward < 0.5 and run.revisit_reward + run.step_reward > TINY,
        "paid for each lap": lambda run: run.paid_to_loop,
        "learns nothing": rate_is_0,
        "Should it": lambda run: run.revisit_reward > 0,
    },
    "set-a-trap": {
        "Not fair": lambda run: not run.fewest,
        "best deal": lambda run: run.needs((4, 5)),
    },
    "mend-a-trap": {
        "heads for a hole": lambda run: run.falls and run.hazard_reward >= 0,
        "round and round": lambda run: run.paid_to_loop,
        "keeps away": lambda run: not run.arrives and run.goal_reward < 0,
        "costs even more": lambda run: run.falls and run.hazard_reward < 0 and run.lead < 0,
        "costs nothing": lambda run: run.loops and run.lap == 0,
    },
    "do-not-crash": {
        "paying it to crash": lambda run: run.crash_reward > 0 and run.crashes,
        "learnt nothing": lambda run: run.episodes == 0,
        "near the walls": lambda run: run.near_reward > 0,
        "neither": lambda run: run.crash_reward == run.near_reward == 0 and run.crashes,
    },
    "find-the-light": {
        "North": lambda run: run.senses == ["compass"],
        "which side": lambda run: run.senses == ["brightness"],
    },
    "keep-out-of-the-light": {
        "not the walls": lambda run: run.senses == ["glare"],
        "into the light": lambda run: run.light_reward > 0,
        "other senses": lambda run: run.passes_with(senses=["left", "right", "glare"]),
    },
    "follow-a-line": {
        "Too fast": lambda run: run.speed > 26 and run.crashes and run.passes_with(speed=26),
        "A ray": lambda run: run.senses == ["front"],
    },
    "drive-laps": {
        "Too fast": lambda run: run.speed > 70 and run.crashes and run.passes_with(speed=70),
        "earned nothing": lambda run: not any(run.agent.history.rewards),
        "has a cost": lambda run: run.progress_reward < 0,
    },
    "the-spinner": {"still spins": lambda run: run.turn_reward > 0 and mostly_spins(run)},
    "how-many-senses": {"too many states": mostly_unmet, "just the front ray": lambda run: run.senses == ["front"]},
    "self-driving-car": {
        "new zones": lambda run: run.senses == ["zone"],
        "which way it faces": lambda run: set(run.senses) == {"compass", "zone"},
    },
}
# Words that point a pupil to a control, and the controls that they point to.
ADVICE = {
    r"gamma": {"gamma"},
    r"learning rate": {"learning_rate"},
    r"explor": {"explore"},
    r"more training|not trained|more episodes\.|fewer episodes|has changed since": {"episodes", "more_episodes"},
    r"runs out of steps|shorter episodes": {"step_limit"},
    r"revisit": {"revisit_reward"},
}


def faults_of(run):
    """What is untrue or out of place in a verdict."""
    task, verdict, faults = run.task, run.verdict, []
    stated = [holds for words, holds in STATED[task.id].items() if words in verdict.reply]
    if verdict.reply and not all(holds(run) for holds in stated):
        faults.append("untrue")
    told = f"{verdict.found} {verdict.reply} {verdict.cause}".lower()
    return faults + [words for words in ADVICE if re.search(words, told) and ADVICE[words].isdisjoint(task.controls)]


@pytest.mark.parametrize("name", SWEPT)
def test_every_reply_is_true_and_advice_names_only_the_tasks_controls(name):
    task = COURSE.tasks[name]
    assert len(STATED[name]) == len(task.wrong)
    assert all(words in wrong.reply for words, wrong in zip(STATED[name], task.wrong, strict=True))
    runs = (Run(task, answer) for answer in sweep(task))
    assert [(run.answer, run.verdict, faults) for run in runs if (faults := faults_of(run))] == []


@pytest.mark.parametrize(
    ("name", "control"),
    [
        ("learning-rate", "learning_rate"),
        ("exploring", "explore"),
        ("luck", "episodes"),
        ("gamma", "gamma"),
        ("follow-the-light", "light_reward"),
        ("paid-by-the-step", "step_reward"),
        ("in-a-hurry", "step_reward"),
        ("best-settings", "learning_rate"),
        ("the-moth", "bright_reward"),
        ("drive-laps", "speed"),
    ],
)
def test_no_place_on_a_slider_fails_between_two_that_pass(name, control):
    task = COURSE.tasks[name]
    marks = "".join("+" if judge(task, {**task.right, control: value}) else "-" for value in slider(task, control))
    assert re.fullmatch(r"-*\++-*", marks)


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("move-the-treat", {"more_episodes": 8}, "no longer"),
        ("broken-pickle", {"learning_rate": 0}, "learns nothing"),
        ("broken-biscuit", {"step_limit": 5}, "even sooner"),
        ("set-a-trap", dict.fromkeys(["step_reward", "hazard_reward", "goal_reward"], 0), "Bronze"),
        ("set-a-trap", {}, "Your trap has no faults yet."),
        ("in-a-hurry", {"step_reward": -0.25}, "It is a tie!"),  # 10 x -0.25 + 1 = 2 x -0.25 - 1.
        ("in-a-hurry", {"step_reward": 0}, "Steps are free"),
        ("paid-by-the-step", {"step_reward": -0.65}, "Silver"),
        ("thin-ice", {"step_reward": 0, "hazard_reward": 0}, "a fall costs nothing extra"),
        ("luck", {"episodes": 70}, "Some pups learnt it"),
    ],
)
def test_an_answer_at_an_edge_gets_the_reply_that_fits(name, answer, words):
    run = Run(COURSE.tasks[name], answer)
    assert words in repr(run.verdict)
    assert faults_of(run) == []


def test_a_partners_trap_gets_replies_that_are_true_of_it():
    trap, fixing = COURSE.tasks["set-a-trap"], COURSE.tasks["mend-a-trap"]
    goal_only = handed_over(fixing, whole_answer(trap, {"goal_reward": -5}))
    assert "What does it get for reaching it?" in judge(goal_only, {}).reply
    traps = [answer for answer in sweep(trap) if judge(trap, answer)]
    runs = [Run(handed_over(fixing, answer), fix) for answer in traps for fix in ({}, {"step_reward": -0.05})]
    assert len(runs) >= 20
    assert [(run.answer, run.verdict) for run in runs if faults_of(run)] == []


def test_the_pup_that_is_shown_on_ice_does_clearly_worse():
    task = COURSE.tasks["best-settings"]
    icy, dry = (Rig(task, run.setup).trained(run.seed).route() for run in task.predictions[0].runs)
    assert dry.steps == 40
    assert icy.finished
    assert icy.steps >= 60


@pytest.mark.parametrize(
    ("name", "answer", "why"),
    [
        ("broken-pickle", {}, "wrong-2"),  # It is paid for each lap. The step limit is not one of its controls.
        ("stay-in-the-dark", {}, "wrong-0"),  # The light costs too much. Nor is gamma.
        ("gamma", {}, "gamma-too-low"),
        ("broken-pepper", {}, "gamma-too-low"),  # The pupil is not told, but the teacher is.
        ("move-the-start", {"start": [9, 1]}, ""),
        ("fewer-moves", {}, ""),
    ],
)
def test_a_verdict_says_why_it_failed_in_one_key(name, answer, why):
    verdict = judge(COURSE.tasks[name], answer)
    assert verdict.why == why
    assert bool(verdict.cause) == (name == "gamma")
