"""Dynamic programming: correct planners get full marks in any style, and each planted bug is named and costs marks."""

import csv
import io
import shutil
import zipfile
from pathlib import Path

import pytest

from mazepup import MazepupError
from mazepup.course.coursework.kit.subjects import planning
from mazepup.course.coursework.marking.sandbox import Sandbox
from mazepup.course.coursework.outline import read_outline
from mazepup.course.coursework.subjects import all_markers
from mazepup.course.coursework.subjects.marker import Handed
from mazepup.worlds.box_pushing.box_rules import LEVELS

from .own_worlds import STAIRS

LEARNERS = {path.stem: path.read_text() for path in (Path(__file__).parent / "planning_learners").glob("*.py")}
MODEL = LEARNERS["model"] = all_markers()["value_iteration"].text("solution.py")
EVALUATE, GREEDY, POLICY, VALUE = "evaluate_policy", "greedy_policy", "policy_iteration", "value_iteration"
UPDATE, FUTURE = "probability * (reward + gamma * future)", "0 if done else values[next_state]"
STOP_AT_AN_ENDING = f"gamma * future)\n{' ' * 20}if done:\n{' ' * 24}break"
BUGS = [
    ("gamma-on-reward", EVALUATE, "(reward + gamma * future)", "gamma * (reward + future)"),
    ("gamma-ignored", EVALUATE, "gamma * future", "future"),
    ("policy-ignored", EVALUATE, "policy[state][action] * ", ""),
    ("policy-ignored", EVALUATE, "policy[state][action] * ", "1 / len(env.actions(state)) * "),
    ("averaged-twice", EVALUATE, "= total", "= total / len(policy[state])"),
    ("one-action-only", EVALUATE, "in env.actions(state)", "in [max(policy[state], key=policy[state].get)]"),
    ("one-outcome-only", EVALUATE, "total +=", "total ="),
    ("stops-too-early", EVALUATE, "dict(values)", "values"),
    ("stops-too-early", EVALUATE, "max(abs(new", "min(abs(new"),
    ("stops-too-early", EVALUATE, "change < tolerance", "change > tolerance"),
    ("stops-too-early", EVALUATE, "change < tolerance", "len(env.sweeps) % 100 == 0"),
    ("change-without-abs", EVALUATE, "abs(new", "(new"),
    ("never-settles", EVALUATE, "new[state] = total", "new[state] += total"),
    ("wrong-next-value", EVALUATE, "values[next_state]", "values[state]"),
    ("looks-past-the-end", EVALUATE, FUTURE, "values[next_state]"),
    ("looks-past-the-end", EVALUATE, FUTURE, "values.get(next_state, 0)"),
    ("outcomes-left-out", EVALUATE, "gamma * future)", STOP_AT_AN_ENDING),
    ("outcomes-left-out", GREEDY, "gamma * future)", STOP_AT_AN_ENDING.replace("\n    ", "\n")),
    ("own-value-lost", EVALUATE, "0 if done else", "0 if done or next_state == state else"),
    ("best-starts-at-zero", GREEDY, "-math.inf", "0"),
    ("no-future", GREEDY, "reward + gamma * future", "reward"),
    ("reward-ignored", GREEDY, "reward + gamma * future", "reward if done else future"),
    ("gamma-ignored", GREEDY, "gamma * future", "future"),
    ("chance-ignored", GREEDY, "probability * ", ""),
    ("one-outcome-only", GREEDY, "worth +=", "worth ="),
    ("gamma-on-reward", GREEDY, "(reward + gamma * future)", "gamma * (reward + future)"),
    ("wrong-action", GREEDY, "gamma * future", "gamma**2 * future"),
    ("stops-too-early", EVALUATE, "max(abs(new", "sum(1 / len(new) * abs(new"),
    (
        "stops-too-early",
        VALUE,
        "max(change, abs(max(row) - values[state]))",
        "change + abs(max(row) - values[state]) / len(values)",
    ),
    ("wrong-action", GREEDY, "best, best_action = worth, action", "best_action = action"),
    ("picks-the-worst", GREEDY, "worth +=", "worth -="),
    ("not-an-action", GREEDY, "= best_action", "= env.actions(state).index(best_action)"),
    ("looks-past-the-end", GREEDY, FUTURE, "values.get(next_state, 0)"),
    ("policy-not-improved", POLICY, "if stable:", "if True:"),
    (
        "stops-too-early",
        POLICY,
        "if better[state] != policy[state]:",
        "if not (stable := better[state] == policy[state]):",
    ),
    ("never-stops", POLICY, "policy[state] = better[state]", "pass"),
    ("result-shape", POLICY, "return values, policy", "return policy, values"),
    ("result-shape", VALUE, "return values, policy", "return values"),
    ("chance-ignored", VALUE, UPDATE, "reward + gamma * future"),
    ("brackets", VALUE, UPDATE, "reward + probability * gamma * future"),
    ("brackets", VALUE, UPDATE, "probability * reward + gamma * future"),
    ("no-future", VALUE, "reward + gamma * future", "reward"),
    ("no-max", VALUE, "row.append(worth)", "row = [sum(row) + worth]"),
    ("states-as-places", VALUE, "dict.fromkeys(env.states(), 0.0)", "[0.0] * 101"),
    ("best-starts-at-zero", VALUE, "row.append(worth)", "row.append(max(0, worth))"),
    ("stops-too-early", VALUE, "max(change, abs(max(row) - values[state]))", "abs(max(row) - values[state])"),
    ("never-stops", VALUE, "change = 0\n", "change = 0 if change == math.inf else change\n"),
    ("change-without-abs", VALUE, "abs(max(row)", "(max(row)"),
]


@pytest.fixture(autouse=True)
def _stop_endless_runs_sooner(monkeypatch):
    monkeypatch.setattr(planning, "SPARE_LOOKS", 0)
    monkeypatch.setattr(planning.world, "MOST_SWEEPS", 1000)


def planted(function, right, wrong, learner="spelt_out"):
    """A learner, with the first such text in one function changed."""
    before, heading, rest = LEARNERS[learner].partition(f"def {function}(")
    assert right in rest.partition("\ndef ")[0]
    return before + heading + rest.replace(right, wrong, 1)


def assignment(folder, world, functions, gamma=0.9):
    (folder / "stairs.py").write_text(STAIRS)
    source = 'file = "stairs.py"' if world == "stairs" else f'built_in = "{world}"'
    written = "".join(
        f"[write.{name}]\n" + f"settings = {{ gamma = {gamma} }}\n" * (name != GREEDY) for name in functions
    )
    (path := folder / "own.toml").write_text(f'title = "Own"\n[worlds.own]\n{source}\n{written}')
    return path


@pytest.mark.parametrize("name", sorted(LEARNERS))
def test_a_correct_planner_gets_full_marks_in_any_style(desk, name):
    marked = desk("planning").mark(LEARNERS[name])
    assert (marked.names, marked.problems, marked.flags, marked.results.signs, marked.total) == ([], [], [], [], 100)


def test_the_verdict_on_a_correct_planner_does_not_depend_on_the_numbers_drawn(desk):
    assert [name for seed in range(8) for name in desk("planning").check(LEARNERS["shuffled"], seed)] == []


@pytest.mark.parametrize(("name", "function", "right", "wrong"), BUGS)
def test_a_planted_bug_is_named_truly_and_charged_once(desk, name, function, right, wrong):
    marked = desk("planning").mark(planted(function, right, wrong))
    assert set(marked.names) == {name}
    assert {answer.function for answer in marked.found if answer.outcome == "bug"} == {function}
    assert marked.total <= 85  # Below a correct planner with a slip, which has 96.


def test_a_repeated_bug_costs_nothing_more_and_says_where_it_is_charged(desk):
    called = planted(GREEDY, "gamma * future", "future")
    marked = desk("planning").mark(called)
    assert marked.marks["code"] == 40
    assert "In policy_iteration, gamma-ignored: greedy_policy has the same bug" in str(marked.lines)


def test_a_bug_is_charged_in_each_function_that_builds_on_no_other(desk):
    code = LEARNERS["spelt_out"].replace(FUTURE, "values.get(next_state, 0)")
    outcomes = {answer.function: answer.outcome for answer in desk("planning").mark(code).found}
    assert outcomes == {EVALUATE: "bug", GREEDY: "bug", POLICY: "repeat", VALUE: "repeat"}


@pytest.mark.parametrize("body", ["raise NotImplementedError", "return {}", "return 1 / 0", "return ZEROS"])
def test_a_function_with_no_work_in_it_is_not_excused_by_another(desk, body):
    body = body.replace("ZEROS", "dict.fromkeys(env.states(), 0.0)")
    policy = ", {state: env.actions(state)[0] for state in env.states()}" * ("return" in body)
    empty = f"def {EVALUATE}(env, *_):\n    {body}\ndef {POLICY}(env, *_):\n    {body}{policy}\n"
    assert desk("planning").mark(MODEL + empty).marks["code"] == 25


def test_the_brief_says_which_states_its_value_is_of(desk):
    jobs = desk("planning").task.jobs
    assert "the mean of the values of all of `env.states()` should be" in all_markers()[VALUE].brief(jobs[VALUE])
    assert "the value of the start, `(3, 0)`, should be" in all_markers()[POLICY].brief(jobs[POLICY])


def test_outcomes_that_overwrite_each_other_in_a_matrix_are_named(desk):
    code = LEARNERS["matrices"].replace("place[to]] += p", "place[to]] = p")
    assert desk("planning").check(code)[0] == "outcomes-overwritten"


@pytest.mark.parametrize(
    ("function", "line"),
    [
        (EVALUATE, "gamma = 0.9"),
        (GREEDY, "gamma = 0.9"),
        (POLICY, "gamma = 0.9"),
        (VALUE, "gamma = 1"),
        (VALUE, "tolerance = 1e-6"),
    ],
)
def test_hard_coding_one_of_the_skeletons_settings_is_only_a_slip(desk, function, line):
    assert desk("planning").mark(planted(function, "):\n", f"):\n    {line}\n")).total == 96


@pytest.mark.parametrize(
    ("world", "gamma", "functions"),
    [
        ("stairs", 0.9, [EVALUATE, GREEDY, POLICY, VALUE]),
        ("stairs", 1, [VALUE]),
        ("jumps", 0.9, [EVALUATE, POLICY, VALUE]),
        ("frozen-lake", 0.99, [POLICY, GREEDY]),
        ("corners", 1, [EVALUATE, VALUE]),
        ("cliff", 0.5, [VALUE, POLICY]),
    ],
)
def test_the_functions_can_be_set_on_other_worlds(desk, tmp_path, world, gamma, functions):
    own = desk(assignment(tmp_path, world, functions, gamma))
    assert own.mark(MODEL).total == 100
    assert own.mark(MODEL.replace("reward + gamma", "2 * reward + gamma")).total < 60


def test_value_iteration_can_be_set_on_a_map_for_boxpushing(desk, tmp_path):
    own = desk(assignment(tmp_path, "boxpushing", [VALUE], 0.5), LEVELS["first-push"])
    assert own.mark(MODEL).total == 100


def test_the_kit_tells_the_books_value_for_the_random_policy(desk, tmp_path):
    # Figure 4.1 has four states at -14, two at -18, six at -20 and two at -22.
    own = desk(assignment(tmp_path, "corners", [EVALUATE], 1))
    assert own.task.jobs[EVALUATE].facts["start_value"] == pytest.approx(-256 / 14, abs=0.01)
    assert own.mark(MODEL).result.values[0, 3] == pytest.approx(-22, abs=0.001)


@pytest.mark.parametrize(
    ("world", "function", "gamma", "why"),
    [
        ("jumps", EVALUATE, 1, "no episode from .* can end"),
        ("cliff", POLICY, 1, "evaluating it may never finish"),
        ("frozen-lake", VALUE, 1, "costs nothing and can put off the end"),
        ("stairs", VALUE, 0, "at least 0.1"),
    ],
)
def test_a_world_where_a_correct_planner_could_fail_is_refused(tmp_path, world, function, gamma, why):
    with pytest.raises(MazepupError, match=why):
        read_outline(assignment(tmp_path, world, [function], gamma))


@pytest.mark.parametrize(
    ("name", "function", "right", "wrong"),
    [
        ("values-not-settled", EVALUATE, "dict(values)", "values"),
        ("values-not-settled", VALUE, "while change >= tolerance", "for _ in range(1)"),
        ("policy-not-greedy", VALUE, "row.index(max(row))", "0"),
    ],
)
def test_results_alone_prove_some_bugs(desk, name, function, right, wrong):
    assert desk("planning").mark(planted(function, right, wrong), run=False).names[0] == name


@pytest.mark.parametrize("settings", [{"gamma": 0.5}, {"tolerance": 0.5}])
def test_other_settings_cost_result_marks_and_say_why_but_prove_no_bug(desk, settings):
    marked = desk("planning").mark(MODEL, run=False, policy_iteration=settings)
    line = marked.lines["Policy iteration's values are right"]
    assert (marked.names, line.marks < line.most) == ([], True)
    assert f"It was run with {next(iter(settings))} 0.5" in line.feedback


def test_leaving_out_the_notes_costs_only_their_own_marks(desk):
    marked = desk("planning").mark(planted(VALUE, "env.note(values)", "env.note(policy)"))
    assert marked.total == 97
    assert "could not read" in repr(marked.result)


@pytest.mark.parametrize(
    ("part", "damage", "problem"),
    [
        ("values", lambda rows: rows[:-1], "one row for each"),
        ("values", lambda rows: [*rows, rows[-1]], "one row for each"),
        ("values", lambda rows: [rows[0], *([state, "nan"] for state, _ in rows[1:])], "cannot be read"),
        ("values", lambda rows: [rows[0], *([state, 0] for state, _ in rows[1:])], ""),
        ("policy", lambda rows: [rows[0], *([state, "'stake-9'"] for state, _ in rows[1:])], "is not an action in 1"),
        ("policy", lambda rows: [rows[0], *([state, "'stake-1'"] for state, _ in rows[1:])], ""),
        ("sweeps", lambda rows: [rows[0], [1, 0, 7]], ""),
    ],
)
def test_a_damaged_or_invented_file_loses_its_own_marks(desk, part, damage, problem):
    own = desk("planning")
    files = own.mark(MODEL, run=False).results.files
    name, text = f"{VALUE}_{part}.csv", io.StringIO()
    csv.writer(text).writerows(damage(list(csv.reader(io.StringIO(files[name].decode())))))
    handed = Handed(own.task.jobs[VALUE], {}, files | {name: text.getvalue().encode()})
    shares = {score.item: score.share for score in all_markers()[VALUE].judge(handed, own.rubric.passes).scores}
    assert shares.pop(f"{VALUE}_{part}") < 0.1
    assert set(shares.values()) == {1} or (part, problem) == ("values", "")  # The sweeps do not lead to those values.
    assert problem in " ".join(handed.problems)
    assert bool(problem) == bool(handed.problems)


@pytest.mark.skipif(not shutil.which("bwrap"), reason="bubblewrap is not installed.")
def test_real_kits_are_done_with_plain_python_and_marked_in_the_sandbox(new_course):
    course = new_course("planning")
    course.done = {}
    for student, code in {"007": MODEL, "u2": planted(GREEDY, "gamma * future", "future")}.items():
        kit = course.unpack(student, course.folder.parent / student)
        assert (kit / "README.md").read_text().count("## Planning from the rules") == 1
        before, heading, rest = (kit / "learner.py").read_text().partition("# %% [markdown]\n# ## Check it")
        (kit / "learner.py").write_text(f"{before}\n{code}\n{heading}{rest}")
        (kit / "report.md").write_text(f"The report of {student}.")
        assert (ran := course.python(kit, "learner.py")).returncode == 0, ran.stderr
        with zipfile.ZipFile(kit / f"submission-{student}.zip") as archive:
            course.done[student] = {name: archive.read(name) for name in archive.namelist()}
        course.hand_in(student)
    rows = course.mark(Sandbox())
    assert (rows["007"]["total"], rows["007"]["flags"]) == ("100", "")
    assert int(rows["u2"]["total"]) <= 85
    assert "gamma-ignored" in (course.out / "students" / "student-u2.html").read_text()
