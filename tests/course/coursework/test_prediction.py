"""The assignment on prediction and tile coding: right answers in many styles, planted bugs, and other worlds."""

import re
import shutil
from pathlib import Path

import pytest

from mazepup.basics.errors import MazepupError
from mazepup.course.coursework.kit.subjects.prediction.estimates import Exact
from mazepup.course.coursework.kit.training import train_all
from mazepup.course.coursework.marking.sandbox import Sandbox
from mazepup.course.coursework.subjects import marker_for
from mazepup.course.coursework.subjects.marker import Handed
from mazepup.course.coursework.subjects.prediction import solution
from mazepup.course.coursework.subjects.prediction.marking import TdZeroMarker
from mazepup.course.coursework.subjects.worlds import as_data
from mazepup.worlds import RandomWalk

from .own_worlds import STAIRS

STYLES = {path.stem: path.read_text() for path in sorted((Path(__file__).parent / "prediction_learners").glob("*.py"))}
STYLES["model"] = MODEL = Path(solution.__file__).read_text()
PLAIN = STYLES["plain"]
MC, TD, TILES, LINEAR = "monte_carlo", "td_zero", "tiles", "semi_gradient_td"
DRAW = "rng.choices(list(policy[state]), list(policy[state].values()))[0]"
ENDED = 'done and info["ending"] != "time-out"'
TD_UPDATE = "+= learning_rate * (reward + gamma * future - values[state])"
FIRST_VISIT = "states[step] not in states[:step]"

# The function, the name that is given first, and pairs of old and new text.
BUGS = [
    (MC, "no-learning-rate", "+= learning_rate * (total - values[states[step]])", "= total"),
    (MC, "values-pile-up", "(total - values[states[step]])", "total"),
    (MC, "returns-backwards", "reversed(range(len(states)))", "range(len(states))"),
    (MC, "gamma-on-reward", "rewards[step] + gamma * total", "gamma * (rewards[step] + total)"),
    (MC, "discount-from-the-start", "rewards[step] + gamma * total", "total + gamma**step * rewards[step]"),
    (MC, "no-future", "rewards[step] + gamma * total", "rewards[step]"),
    (MC, "rewards-out-of-step", "rewards[step] + gamma", "rewards[step - 1] + gamma"),
    (
        MC,
        "rewards-skipped",
        "= rewards[step] + gamma * total",
        f"= rewards[step] + gamma * total if {FIRST_VISIT} else total",
    ),
    (
        TD,
        "wrong-state-updated",
        "            future =",
        "            state = state if done else next_state\n            future =",
    ),
    (TILES, "range-ignored", ") / cells", ") // cells"),
    (TILES, "ends-share-tiles", "(cells + 1)", "tilings"),
    (LINEAR, "result-shape", "return weights", "return {state: value(state) for state in policy}"),
    (MC, "gamma-ignored", "gamma * total", "total"),
    (MC, "last-visit", FIRST_VISIT, "states[step] not in states[step + 1 :]"),
    (MC, "nothing-learnt", FIRST_VISIT, "states[step] not in states"),
    (MC, "nothing-learnt", "states.append(state)", "states.append(next_state)", "env.states()", "range(12)"),
    (
        MC,
        "episodes-run-together",
        "states, rewards = [], []",
        "pass",
        "    for _ in",
        "    states, rewards = [], []\n    for _ in",
    ),
    (MC, "episodes-run-together", "total = 0", "pass", "    for _ in", "    total = 0\n    for _ in"),
    (MC, "one-episode", "    return values", "        return values"),
    (MC, "episode-count", "range(episodes)", "range(1, episodes)"),
    (MC, "policy-ignored", DRAW, "rng.choice(list(policy[state]))"),
    (TD, "no-learning-rate", TD_UPDATE, "= reward + gamma * future"),
    (TD, "wrong-sign", "+= learning_rate", "-= learning_rate"),
    (TD, "old-value-lost", "+= learning_rate", "= learning_rate"),
    (TD, "values-pile-up", " - values[state])", ")"),
    (TD, "state-not-updated", "state = next_state", "pass"),
    (TD, "own-value-as-future", "else values[next_state]", "else values[state]"),
    (TD, "time-out-as-ending", ENDED, "done"),
    (TD, "looks-past-the-end", f"0 if {ENDED} else values[next_state]", "values.get(next_state, start_value)"),
    (TD, "missing-state", f"0 if {ENDED} else ", ""),
    (TD, "nothing-learnt", "            future =", "            if done:\n                break\n            future ="),
    (
        TD,
        "values-wiped",
        "        state, done =",
        "        values = dict.fromkeys(values, start_value)\n        state, done =",
    ),
    (TD, "start-value-ignored", "env.states(), start_value", "env.states(), 0"),
    (TD, "same-action-always", DRAW, "max(policy[state], key=policy[state].get)"),
    (
        TD,
        "updates-too-late",
        "        while",
        "        old = dict(values)\n        while",
        "values[next_state]",
        "old[next_state]",
        "- values[state]",
        "- old[state]",
    ),
    (TILES, "tilings-share-numbers", "tiling * (cells + 1) + place", "place"),
    (TILES, "ends-share-tiles", "(cells + 1)", "cells"),
    (TILES, "not-shifted", "tiling * width / tilings", "0"),
    (TILES, "not-shifted", "tiling * width / tilings", "tiling * width"),
    (TILES, "range-ignored", "tiling * width / tilings", "tiling / tilings"),
    (TILES, "wrong-spacing", "tiling * width / tilings", "tiling * width / cells"),
    (TILES, "wrong-spacing", "(high - low) / cells", "(high - low) / (cells + 1)"),
    (TILES, "range-ignored", "x - low + shift", "x + shift"),
    (TILES, "not-clipped", "x = min(max(x, low), high)", "pass"),
    (TILES, "not-whole-numbers", "int((x - low + shift) / width)", "(x - low + shift) // width"),
    (TILES, "end-tile-too-wide", "+ place)", "+ min(place, cells - 1))"),
    (TILES, "end-tile-too-wide", "x - low + shift", "x - low - shift"),
    (TILES, "tile-count", "range(tilings)", "range(1, tilings)"),
    (TILES, "tile-out-of-range", "+ place)", "+ place + 1)"),
    (LINEAR, "rate-not-shared", " / len(features[state])", ""),
    (LINEAR, "value-not-the-sum", "in features[state])", "in features[state]) / len(features[state])"),
    (LINEAR, "error-changes", "* error", "* (reward + gamma * future - value(state))"),
    (LINEAR, "some-tiles-missed", "in features[state]:", "in features[state][:1]:"),
    (LINEAR, "wrong-weights-changed", "in features[state]:", "in range(size):"),
    (LINEAR, "nothing-learnt", "in features[state]:", "in features[next_state]:"),
    (LINEAR, "looks-past-the-end", f"0 if {ENDED} else ", ""),
    (LINEAR, "time-out-as-ending", ENDED, "done"),
    (LINEAR, "gamma-ignored", "gamma * future", "future"),
    (
        LINEAR,
        "full-gradient",
        "            state = next_state",
        "            for tile in features[next_state] * (not done):\n"
        "                weights[tile] -= learning_rate / len(features[state]) * gamma * error\n"
        "            state = next_state",
    ),
    (LINEAR, "rate-divided-by-size", "len(features[state])", "size"),
]


def changed(function, *changes):
    """The plain learner's function, with some of its text changed."""
    code = re.search(rf"(?ms)^def {function}\(.*?(?=^def |\Z)", PLAIN)[0]
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in code
        code = code.replace(old, new, 1)
    return f"import random\n{code}"


@pytest.fixture(scope="module")
def mine(desk):
    return desk("prediction")


@pytest.mark.parametrize("style", STYLES)
def test_a_right_answer_in_any_style_gets_full_marks(mine, style):
    marked = mine.mark(f"{PLAIN}\n{STYLES[style]}")
    assert (marked.total, marked.names, marked.flags, marked.problems) == (100, [], [], [])
    assert "your own tiles()." in repr(marked.result)
    assert [mine.check(STYLES[style], seed) for seed in range(2)] == [[], []]


@pytest.mark.parametrize("bug", BUGS, ids=lambda bug: f"{bug[0]} {bug[1]}")
def test_a_planted_bug_is_named_first_and_costs_marks(mine, bug):
    function, name, *changes = bug
    code = changed(function, *changes)
    assert [mine.check(code, seed)[:1] for seed in range(3)] == [[name]] * 3
    brief = {one: {"episodes": 3} for one in (MC, TD, LINEAR)}  # The code marks do not depend on how long it trains.
    assert mine.mark(f"{PLAIN}\n{code}", **brief).marks["code"] <= 40


@pytest.mark.parametrize(
    "slip",
    [
        (MC, "gamma * total", "0.95 * total", "range(episodes)", "range(1500)"),
        (TD, "+= learning_rate", "+= 0.02", "env.states(), start_value", "env.states(), 0.5"),
        (LINEAR, "len(features[state])", "8"),
        (LINEAR, "learning_rate / len(features[state])", "0.02 / 8", "gamma * future", "0.98 * future"),
    ],
)
def test_the_skeletons_numbers_written_into_the_code_are_only_a_slip(mine, slip):
    assert mine.check(changed(*slip)) == ["settings-ignored"]


def test_a_slip_hides_no_bug(mine):
    code = changed(TD, "range(episodes)", "range(500)", "gamma * future", "0.95 * future", ENDED, "done")
    assert mine.check(code) == ["time-out-as-ending", "settings-ignored"]


def test_a_bug_in_tiles_is_charged_once(mine):
    marked = mine.mark(PLAIN + changed(TILES, "tiling * (cells + 1) + place", "place"))
    assert marked.names == ["tilings-share-numbers"]
    assert all(score.share == 1 for score in marked.results.scores)
    assert "not your own tiles() (tilings-share-numbers)" in repr(marked.result)


def test_a_students_own_tiles_follow_their_settings(mine):
    functions = {name: mine.functions(PLAIN)[name] for name in (TILES, LINEAR)}
    run = train_all(functions, mine.task, {LINEAR: {"tilings": 1, "cells": 2, "episodes": 100}}).runs[LINEAR]
    assert len(set(run.values.values())) == 3  # Two steps of a staircase, and the tile that only `high` lies in.


@pytest.mark.parametrize("answer", ["None", "'text'", "[1]", "{1: 'one'}", "([0.0] * 5, [])", "{1: float('nan')}"])
@pytest.mark.parametrize("function", [MC, TILES, LINEAR])
def test_an_answer_of_the_wrong_shape_is_named(mine, function, answer):
    found = mine.check(f"def {function}(*given, **settings):\n    return {answer}")
    assert found in (["result-shape"], ["values-blow-up"], ["tile-count"])


def test_the_exact_values_are_the_books():
    settings = {"gamma": 1.0}
    facts = TdZeroMarker().facts(as_data(RandomWalk(5)), settings)
    states, values, shares = zip(*facts["exact"], strict=True)
    assert values == pytest.approx([state / 6 for state in states])
    assert shares == pytest.approx([visits / 9 for visits in (1, 2, 3, 2, 1)], abs=0.02)


def test_the_noisiest_methods_get_full_marks_on_many_seeds(mine):
    marker, shares = marker_for(mine.task.jobs[MC]), []
    for seed in range(5):
        result = train_all(mine.functions(MODEL), mine.task, {name: {"seed": seed} for name in (MC, TD, LINEAR)})
        files = {name: text.encode() for name, text in result.files().items()}
        for name in result.runs:
            judged = marker.judge(Handed(mine.task.jobs[name], {}, files), mine.rubric.passes)
            shares += [score.share for score in judged.scores] + [0] * len([*judged.signs, *judged.flags])
    assert shares == [1] * 30


def judged_with(mine, estimate, errors):
    job = mine.task.jobs[TD]
    rows = "".join(f"{state},{estimate(value)},0\n" for state, value in Exact(job).values.items())
    files = {"td_zero_values.csv": f"state,estimate,exact\n{rows}", "td_zero_errors.csv": f"episode,error\n{errors}"}
    handed = Handed(job, {}, {name: text.encode() for name, text in files.items()})
    judged = marker_for(job).judge(handed, mine.rubric.passes)
    return [score.share for score in judged.scores], [sign.name for sign in judged.signs], judged.flags, handed.problems


def test_made_up_results_earn_nothing(mine):
    falling = "0,1\n5,0.5\n9,0.01\n"
    shares, _, flags, _ = judged_with(mine, lambda exact: exact, falling)
    assert (shares, len(flags)) == ([0, 0], 1)
    assert judged_with(mine, lambda exact: 0.5, falling)[:2] == ([0, 0], ["nothing-learnt"])
    assert judged_with(mine, lambda exact: 7, falling)[:2] == ([0, 0], ["values-out-of-range"])


def test_a_damaged_file_costs_only_its_own_item(mine):
    shares, _, _, problems = judged_with(mine, lambda exact: exact + 0.02, "0,1\n5,nan\n")
    assert (shares, len(problems)) == ([1, 0], 1)
    shares, _, _, problems = judged_with(mine, lambda exact: "inf", "0,1\n5,0.5\n9,0.01\n")
    assert (shares, len(problems)) == ([0, 1], 1)


WEATHER = """
class Weather:
    start = {"sun": 0.5, "rain": 0.5}

    def actions(self, state):
        return [("go", 1), ("go", 2)] if state == "sun" else ["wait"]

    def outcomes(self, state, action):
        return [(0.7, "sun", 2 if action == ("go", 2) else 0, False), (0.3, "rain", -1, False)]
"""


def assignment_on(folder, world, functions, settings=""):
    (folder / "own.py").write_text(world if "class" in world else "")
    source = 'file = "own.py"' if "class" in world else f'built_in = "{world}"'
    write = "".join(f"[write.{name}]\nsettings = {{ {settings * (name != TILES)} }}\n" for name in functions)
    (folder / "own.toml").write_text(f'title = "Own"\n[worlds.own]\n{source}\n{write}')
    return folder / "own.toml"


@pytest.mark.parametrize(
    ("world", "functions", "settings"),
    [
        (STAIRS, (MC, TD, TILES, LINEAR), ""),
        (WEATHER, (TD,), "gamma = 0.5, episodes = 60, learning_rate = 0.003"),
        ("frozen-lake", (MC, TD), "greedy = 0.9, episodes = 1000, learning_rate = 0.01"),
        ("random-walk-19", (LINEAR,), "gamma = 1, episodes = 200, learning_rate = 0.1"),
    ],
    ids=["stairs", "weather", "frozenlake", "walk"],
)
def test_other_worlds_can_be_set(desk, tmp_path, world, functions, settings):
    own = desk(assignment_on(tmp_path, world, functions, settings))
    assert own.mark(MODEL).total == 100
    assert own.check(changed(functions[0], "+= learning_rate", "-= learning_rate")) == ["wrong-sign"]


@pytest.mark.parametrize(
    ("world", "function", "settings", "reason"),
    [
        (WEATHER, MC, "", "needs whole episodes"),
        (WEATHER, TD, "gamma = 1", "gamma below 1"),
        (WEATHER, LINEAR, "", "each one number"),
        ("boxpushing", TD, "", "cannot be set on BoxPushing"),
        (STAIRS, LINEAR, "tilings = 0", "1 or more"),
    ],
    ids=range(5),
)
def test_a_world_that_does_not_suit_is_refused_with_the_reason(desk, tmp_path, world, function, settings, reason):
    with pytest.raises(MazepupError, match=reason):
        desk(assignment_on(tmp_path, world, [function], settings))


def test_the_briefs_example_of_tiles_is_what_the_model_solution_gives():
    assert [solution.tiles(x, 0, 8, 2, 2) for x in (1, 3, 5)] == [[0, 3], [0, 4], [1, 4]]


@pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")
def test_real_kits_are_marked_in_the_sandbox(new_course, tmp_path):
    course = new_course("prediction")
    course.inbox.mkdir()
    for student, code in (("007", STYLES["classes"]), ("u2", PLAIN + changed(TD, ENDED, "done"))):
        kit = course.unpack(student, tmp_path / student)
        before, check, after = (kit / "learner.py").read_text().partition("# %% [markdown]\n# ## Check it")
        (kit / "learner.py").write_text(f"{before}{code}\n{check}{after}")
        (kit / "report.md").write_text(f"The report of {student}.")
        ran = course.python(kit, "learner.py")
        assert ran.returncode == 0, ran.stderr
        (kit / f"submission-{student}.zip").rename(course.inbox / f"submission-{student}.zip")
    rows = course.mark(Sandbox())
    # One bug costs a quarter of the self-check's 40 marks, and the 5 for having none.
    assert (rows["007"]["total"], rows["u2"]["total"]) == ("100", "85")
    assert "time-out-as-ending" in (course.out / "students" / "student-u2.html").read_text(encoding="utf-8")
