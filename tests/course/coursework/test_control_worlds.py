"""`learn` can be set on any known world, and is marked there by what its policy is exactly worth."""

import re
from pathlib import Path

import pytest

from mazepup import MazepupError
from mazepup.course.coursework.kit.rules import listed_world
from mazepup.course.coursework.kit.subjects.control.world import environment_for
from mazepup.course.coursework.kit.training import train_all
from mazepup.course.coursework.marking.sandbox import Sandbox
from mazepup.course.coursework.subjects.control import solution
from mazepup.course.coursework.subjects.control.marking import LearnMarker
from mazepup.course.coursework.subjects.control.policies import score_policy
from mazepup.course.coursework.subjects.control.shaping import SHAPED
from mazepup.course.coursework.subjects.control.work import Work
from mazepup.course.coursework.subjects.control.worth import Standard
from mazepup.course.coursework.subjects.marker import Handed
from mazepup.training.results.history import History

MODEL = Path(solution.__file__).read_text()
FILES = {
    "stairs.py": """
class Stairs:
    start = 0

    def actions(self, state):
        return ["walk", "jump"]

    def outcomes(self, state, action):
        if action == "walk":
            return [(1, state + 1, -1, state + 1 >= 4)]
        return [(0.75, state + 2, -1, state + 2 >= 4), (0.25, 0, -1, False)]
""",
    "robot.py": """
class Robot:  # It never ends, has two starts, and has more to choose from when its battery is low.
    start = {"high": 0.5, "low": 0.5}

    def actions(self, state):
        return ["search", "wait"] + ["charge"] * (state == "low")

    def outcomes(self, state, action):
        if action == "search":
            return [(0.7, state, 4, False), (0.3, *(("low", 4) if state == "high" else ("high", -12)), False)]
        return [(1, state, 1, False)] if action == "wait" else [(1, "high", 0, False)]
""",
    "maze.txt": "X11\n101\n11Y\n",
}
ARRAY = """
import numpy as np
def learn(env, episodes, learning_rate, gamma, explore, seed):
    actions, q, rng = ["walk", "jump"], np.zeros((4, 2)), np.random.default_rng(seed)
    for _ in range(episodes):
        state, done = env.reset(), False
        while not done:
            slot = rng.choice(2 if rng.random() < explore else np.flatnonzero(q[state] == q[state].max()))
            after, reward, done, info = env.step(actions[slot])
            future = 0 if info["ending"] == "end" else q[after].max()
            q[state, slot] += learning_rate * (reward + gamma * future - q[state, slot])
            state = after
        env.note(q)
    return q
"""
PLANNER = """
def learn(env, gamma, **unused):
    values = dict.fromkeys(env.states(), 0.0)
    for _ in range(400):
        q = {s: [sum(p * (r + (0 if done else gamma * values[to])) for p, to, r, done in env.outcomes(s, a))
                 for a in env.actions(s)] for s in values}
        values = {s: max(row) for s, row in q.items()}
        env.note(q)
    return q
"""
OLD_ACTION = "row_of(next_state).get(action, max(row_of(next_state).values()))"
PAIRS = MODEL.replace("return table\n", "return {(s, a): v for s in table for a, v in table[s].items()}\n")


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("worlds")
    for name, text in FILES.items():
        (folder / name).write_text(text)

    def write(world):
        path, key = folder / f"{Path(world).stem}.toml", "file" if world in FILES else "built_in"
        path.write_text(f'title = "Control"\n[worlds.only]\n{key} = "{world}"\n[write.learn]\n')
        return path

    return write


@pytest.mark.parametrize("world", [*FILES, "cliff", "four-by-three"])
@pytest.mark.parametrize("code", [PAIRS, PLANNER], ids=["q-learning", "planner"])
def test_a_correct_learner_earns_full_marks_in_any_world(desk, source, world, code):
    marked = desk(source(world)).mark(code)
    assert (marked.total, marked.names, marked.problems) == (100, [], [])
    assert not any(line.most is None for line in marked.lines.values())  # Nothing had to be added.
    assert list(marked.results.judged["learn"].pictures)
    assert any("goal" in about for about in marked.lines) == (not world.endswith(".py"))


def test_a_fixed_array_and_a_fixed_list_of_actions_fit_the_self_checks_worlds(desk, source):
    assert desk(source("stairs.py")).mark(ARRAY).total == 100


def test_the_settings_that_are_left_out_earn_full_marks_on_nearly_every_seed(desk, source):
    student, full = desk(source("stairs.py")), 0
    for seed in range(20):
        result = train_all({"learn": solution.learn}, student.task, {"seed": seed})
        files = {name: text.encode() for name, text in result.files().items()}
        scores = LearnMarker().judge(Handed(student.task.jobs["learn"], {}, files), student.rubric.passes).scores
        full += all(score.share >= 1 for score in scores)
    assert full >= 19


def test_a_policy_is_marked_by_its_exact_value(desk, source):
    # Always walking takes four steps: -(1 + 0.99 + 0.99**2 + 0.99**3) = -3.94. Choosing at random does better.
    walker = PLANNER.replace("return q", "return {s: [-1, -2] for s in q}")
    lines = desk(source("stairs.py")).mark(walker, run=False).lines
    policy = lines["Its policy is worth nearly as much as the best"]
    assert (policy.marks, lines["It learns to do better than choosing at random"].marks) == (0, 0)
    assert "worth exactly -3.94," in policy.feedback
    assert "takes 'walk' and 'jump' is best" in policy.feedback


@pytest.mark.parametrize(
    ("code", "right", "wrong", "name"),
    [
        (MODEL, "learning_rate * (", "(", "learning-rate"),
        (MODEL, "gamma * future", "future", "gamma-ignored"),
        (MODEL, "max(row_of(next", "min(row_of(next", "wrong-next-value"),
        (MODEL, ' and info["ending"] != "time-out"', "", "time-out-as-ending"),
        (MODEL, "< explore", "> explore", "explore-backwards"),
        (MODEL, "return table\n", "return {s: max(row.values()) for s, row in table.items()}\n", "state-values-only"),
        (MODEL, "return table\n", "return {repr([s]): row for s, row in table.items()}\n", "table-shape"),
        (MODEL, "max(row_of(next_state).values())", OLD_ACTION, "wrong-next-value"),
        (PLANNER, "p * (r", "1 / len(env.outcomes(s, a)) * (r", "chance-ignored"),
    ],
    ids=lambda value: value if re.fullmatch(r"[a-z]+-[a-z-]+", value) else "",
)
@pytest.mark.parametrize("world", ["stairs.py", "robot.py"])
def test_bugs_are_named_in_a_lecturers_world(desk, source, world, code, right, wrong, name):
    assert right in code
    assert desk(source(world)).check(code.replace(right, wrong))[0] == name


@pytest.mark.parametrize("world", ["stairs.py", "cliff"])
@pytest.mark.parametrize("line", ["reward += 50 * has_ended", "reward /= 10"])
def test_shaped_rewards_cost_nothing_in_any_world(desk, source, world, line):
    marked = desk(source(world)).mark(
        MODEL.replace("            future =", f"            {line}\n            future =")
    )
    assert (marked.total, marked.names) == (100, [])


def test_noisy_values_do_not_pass_for_shaped_ones():
    def land(stair, chance):
        return chance, min(stair, 9), -1, "goal" * (stair >= 9)

    rules = {
        stair: {"walk": [land(stair + 1, 1)], "jump": [land(stair + 2, 0.75), land(0, 0.25)]} for stair in range(9)
    }
    world = listed_world({0: 1}, rules, 100)
    standard, passes = Standard(world, 0.99), {name: one.usual for name, one in LearnMarker.passes.items()}

    def is_called_shaped(table):
        table = {state: row for state, row in table.items() if row}
        return score_policy(Work({"gamma": 0.99}, table, History(), [], {}), standard, passes)[-1].feedback == SHAPED

    # At a learning rate of 1, each value is only its latest target.
    tables = (solution.learn(environment_for(world, seed), 100, 1, 0.99, 0.1, seed) for seed in range(60))
    assert not any(map(is_called_shaped, tables))


def test_a_poor_policy_is_never_told_that_it_has_no_bug(desk, source):
    marked = desk(source("stairs.py")).mark(MODEL.replace("gamma * future", "-future"), episodes=300)
    feedback = marked.lines["Its policy is worth nearly as much as the best"].feedback
    assert marked.names
    assert "The cause can be a bug, too few episodes" in feedback


def test_a_world_with_nothing_to_choose_is_refused(new_course, source):
    with pytest.raises(MazepupError, match="nothing to choose"):
        new_course(source("random-walk"))


def test_a_real_kit_for_a_lecturers_world_is_marked_and_never_speaks_of_boxes(new_course, source, tmp_path):
    course = new_course(source("stairs.py"))
    kit = course.unpack("u2", tmp_path / "u2")
    words = (kit / "README.md").read_text() + (kit / "learner.py").read_text()
    (kit / "learner.py").write_text((course.folder / "private" / "solution.py").read_text())
    (kit / "report.md").write_text("My report.")
    words += course.python(kit, "learner.py").stdout
    course.inbox.mkdir()
    (kit / "submission-u2.zip").rename(course.inbox / "submission-u2.zip")
    assert (kit / "results" / "table.csv").read_text().startswith("state,action,value\n0,walk,-")
    row = course.mark()["u2"]
    assert (row["progress"], row["policy"], row["problems"]) == ("25", "25", "")
    words += re.sub(r"(?s)<style.*?</style>|<[^>]*>", " ", (course.out / "students" / "student-u2.html").read_text())
    assert re.findall(r"(?i)\b(?:box|map|fall|deliver|goal)\w*", words) == []
    try:
        sandbox = Sandbox()
    except MazepupError as error:
        pytest.skip(str(error))
    assert course.mark(sandbox)["u2"]["total"] == "100"
