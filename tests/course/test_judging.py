"""Verdicts: the same every time, fair to luck, and not to be had by changing what a task holds still."""

import subprocess
import sys
import zipfile
from pathlib import Path
from random import Random

import pytest

from mazepup import Agent, Maze, MazepupError, Schedule
from mazepup.course import list_tasks, load_course, open_task, q_learning
from mazepup.course.answers import handed_over, starting_answer, whole_answer
from mazepup.course.checks import Trial
from mazepup.course.in_python import after_run, program_name, starter_program
from mazepup.course.judging import Judging, aim_of, judge
from mazepup.course.setups import Rig
from mazepup.publishing import library_zip

COURSE = load_course()
EXAMPLES = Path(__file__).parents[2] / "examples"
CHECKED = [name for name, task in COURSE.tasks.items() if task.controls]


def test_slices_give_the_same_verdict_as_one_go():
    sliced, pauses = Judging(COURSE.tasks["luck"], {"episodes": 75}), 0
    while sliced.verdict is None:
        sliced.run_for(0)
        pauses += 1
    assert pauses > 5
    assert sliced.verdict == judge(COURSE.tasks["luck"], {"episodes": 75})


def test_a_setting_that_works_only_with_luck_fails_even_for_a_lucky_agent():
    task = open_task("luck")
    lucky = next(agent for seed in range(50) if (agent := trained(task, seed, 75)).route().steps == 40)
    verdict = task.check(lucky)
    assert not verdict.passed
    assert "comes down to luck" in verdict.reply


def trained(task, seed, episodes):
    agent = task.agent()
    agent.seed = seed
    agent.train(episodes)
    return agent


def test_it_stops_as_soon_as_the_verdict_is_settled():
    for gamma, pups in ((0.5, 3), (0.9, 8)):  # Three misses rule out 8 of 10; eight hits make it.
        judging = Judging(COURSE.tasks["gamma"], {"gamma": gamma})
        judging.finish()
        assert len(judging.pups) == pups


def test_a_check_that_would_take_too_long_is_stopped_and_says_why():
    verdict = judge(COURSE.tasks["gamma"]._replace(most_steps=20_000), {"gamma": 0.9})
    assert not verdict.passed
    assert "too long" in verdict.found


def test_medals_come_from_the_exact_answer():
    task = COURSE.tasks["best-settings"]  # The classic maze's best route has 40 steps: 160 x 40 = 6,400.
    assert aim_of(task, task.levels[2]) == "Up to 6,400 steps."


@pytest.mark.parametrize(
    ("cheat", "named"),
    [
        (lambda agent: setattr(agent.world, "goal", (0, 9)), "goal"),
        (lambda agent: agent.world.exits.update({(0, 9): 1000}), "exits"),
        (lambda agent: setattr(agent.world, "start", (0, 8)), "start"),
        (lambda agent: agent.world.walls.add((2, 2)), "squares"),
        (lambda agent: setattr(agent.world, "step_reward", 0), "step_reward"),
        (lambda agent: setattr(agent.world, "moves", ["right", "down"]), "moves"),
        (lambda agent: setattr(agent, "explore", None), "explore"),
        (lambda agent: setattr(agent, "explore", Schedule(1, 0, 10)), "explore"),
        (lambda agent: setattr(agent, "method", "sarsa"), "method"),
        (lambda agent: setattr(agent, "rule", lambda *numbers: 1), "rule"),
        (lambda agent: setattr(agent, "world", Maze("X1Y")), "another maze"),
        (lambda agent: setattr(agent, "world", type("Mine", (Maze,), {})()), "another world"),
    ],
)
def test_changing_what_the_task_holds_still_never_passes(cheat, named):
    task = open_task("gamma")
    agent = task.agent()
    agent.gamma = 0.9
    cheat(agent)
    verdict = task.check(agent)
    assert not verdict.passed
    assert named in verdict.found


def test_a_table_written_by_hand_does_not_pass_a_task_about_settings():
    task = open_task("gamma")
    agent = task.agent()
    for cell, row in Rig(COURSE.tasks["gamma"], {"gamma": 0.9}).trained(1).table.items():
        agent.table[cell] = dict(row)
    assert agent.route().states[-1] == (0, 9)
    assert not task.check(agent)


def test_training_does_not_pass_the_task_that_is_by_hand():
    task = open_task("table-by-hand")
    assert "by hand" in task.check(trained(task, 1, 20)).found


def test_a_value_outside_the_tasks_limits_is_refused():
    assert "from 0 to 60" in open_task("train-a-pup").check(episodes=5000).found
    with pytest.raises(MazepupError, match="Type 'wall'"):
        open_task("no-way-through").check(squares={"9,6": "hazard"})


@pytest.mark.parametrize("limit", [-1, 0, 201, 10**7 + 1, 10**12])
def test_a_refusal_states_the_tasks_own_range(limit):
    assert open_task("broken-biscuit").check(step_limit=limit).found == "In this task, step_limit goes from 5 to 200."


@pytest.mark.parametrize("name", CHECKED)
def test_each_task_can_be_done_in_python(name, capsys):
    task = COURSE.tasks[name]
    for answer, level in ((starting_answer(task), 0), (whole_answer(task, task.right), len(task.levels))):
        exec(starter_program(task, answer, in_lab=False), {})
        word = "Not yet." if not level else "Gold!" if task.has_medals else "You did it!"
        assert capsys.readouterr().out.splitlines()[-1].startswith(word)


@pytest.mark.parametrize("name", [name for name in CHECKED if not COURSE.tasks[name].activity])
def test_the_labs_worker_gives_back_what_the_program_set(name, capsys):
    task, names = COURSE.tasks[name], {}
    right = whole_answer(task, task.right)
    exec(starter_program(task, right, in_lab=True), names)
    result = after_run(names, name)
    assert result["verdict"][0] == 3 if program_name(task) else whole_answer(task, result["answer"]) == right


@pytest.mark.parametrize("name", COURSE.tasks)
def test_each_task_prints_and_its_questions_can_be_answered(name):
    task, opened = COURSE.tasks[name], open_task(name)
    assert task.title in repr(opened)
    assert name in repr(list_tasks())
    for number, question in enumerate((*task.predictions, *task.questions), 1):
        assert "Yes!" in repr(opened.answer(number, "abcd"[question.right]))
        assert "Yes!" not in repr(opened.answer(number, "abcd"[question.right == 0]))


def test_a_mistyped_task_gets_the_nearest_name():
    with pytest.raises(MazepupError, match="Did you mean 'learning-rate'"):
        open_task("lerning rate")


def test_a_reward_function_with_no_return_is_explained():
    with pytest.raises(MazepupError, match="needs a return"):
        open_task("write-a-reward").check(lambda square, next_square: None)


def test_any_trap_that_is_accepted_can_be_mended_by_the_last_hint():
    trap, mend, rng, accepted = COURSE.tasks["set-a-trap"], COURSE.tasks["mend-a-trap"], Random(1), 0
    cells = [f"{row},{column}" for row in range(5) for column in range(6)][1:-1]
    for _ in range(40):
        answer = {name: rng.choice([-1, -0.05, 0.5]) for name in mend.controls}
        answer["squares"] = {cell: rng.choice(trap.limits["squares"]) for cell in rng.sample(cells, 6)}
        if judge(trap, answer):
            accepted += 1
            handed = handed_over(mend, whole_answer(trap, answer))
            assert not judge(handed, {})
            assert judge(handed, mend.right).level >= 2
    assert accepted >= 10


def test_the_labs_rule_gives_the_worked_example():
    names = {}
    exec(COURSE.tasks["write-a-rule"].right["rule"], names)
    # 0.54 + 0.5 * (1 + 0.5 * 0.67 - 0.54) = 0.9375
    assert names["rule"](0.54, 1, 0.67, 0.5, 0.5) == pytest.approx(0.9375)


def test_checks_measure_what_can_be_counted_by_hand():
    task = COURSE.tasks["gamma"]._replace(
        world={"map": "X-=Y"}, starter={"episodes": 30, "step_reward": -1, "gamma": 1}
    )
    rig = Rig(task, {})
    trial = Trial(rig, rig.trained(1))
    # Three steps of -1, a light of 0.02, a bright light of 0.04 and a prize of 1.
    by_hand = {"steps": 3, "lit_steps": 2, "bright_steps": 1, "ends_at": [0, 3], "exact_value": -1.94, "states": 3}
    assert trial.miss(by_hand | {"detour": 1, "safety": 1, "arrivals": 30, "loop_pays": False}) is None


@pytest.mark.parametrize("seed", range(1, 6))
def test_the_one_file_learner_makes_the_very_same_table_as_the_library(seed, monkeypatch):
    monkeypatch.setattr(q_learning, "SEED", seed)
    agent = Agent(Maze("\n".join(q_learning.MAZE)), learning_rate=0.5, gamma=0.9, explore=0.15, seed=seed)
    agent.train(100)
    table = q_learning.train()
    assert {cell: table[cell] for cell in agent.table} == {cell: dict(row) for cell, row in agent.table.items()}
    assert len(q_learning.route(table)) - 1 == 14


def test_the_one_file_learner_is_short_and_gets_lost_with_no_learning(monkeypatch):
    source = Path(q_learning.__file__).read_text("utf-8")
    assert len(source.splitlines()) < 100
    assert [line for line in source.splitlines() if "import " in line] == ["import random"]
    monkeypatch.setattr(q_learning, "LEARNING_RATE", 0)
    assert q_learning.SQUARES[q_learning.route(q_learning.train())[-1]] != "Y"


def test_a_task_can_be_done_from_the_zip_with_nothing_installed(tmp_path):
    (tmp_path / "mazepup.zip").write_bytes(library_zip())
    zipfile.ZipFile(tmp_path / "mazepup.zip").extractall(tmp_path)
    (tmp_path / "mine.py").write_bytes((EXAMPLES / "do_a_task.py").read_bytes())

    def run(name):
        done = subprocess.run([sys.executable, "-S", "-E", name], cwd=tmp_path, capture_output=True, text=True)
        assert done.stderr == ""
        return done.stdout

    shown = run("mine.py")
    assert "Gamma is how much is left" in " ".join(shown.split())
    assert shown.endswith("You did it!\n")
    assert run("q_learning.py").endswith("It got there in 14 steps.\n")
