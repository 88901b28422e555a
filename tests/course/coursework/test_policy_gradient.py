"""The policy gradient assignment: correct learners get full marks, and each usual bug is named."""

import zipfile
from math import log, sqrt
from pathlib import Path

import pytest

from mazepup.basics.errors import MazepupError
from mazepup.course.coursework.kit.calling import for_training
from mazepup.course.coursework.kit.checking import check_all
from mazepup.course.coursework.marking.sandbox import Sandbox
from mazepup.course.coursework.subjects import marker_for
from mazepup.course.coursework.subjects.marker import Handed
from mazepup.course.coursework.subjects.policy_gradient import solution

from .own_worlds import STAIRS

LEARNERS = Path(__file__).parent / "policy_gradient_learners"
SOFTMAX, RETURNS, PLAIN, BASELINE = "softmax", "discounted_returns", "reinforce", "reinforce_with_baseline"
QUICK = {name: {"episodes": 20} for name in (PLAIN, BASELINE)}  # The marks for code do not depend on a long run.


def learner(name):
    return (LEARNERS / f"{name}.py").read_text()


def changed(function, *edits, code=None):
    """The plain learner, with pairs of (old, new) text in one function."""
    before, heading, rest = (code or learner("plain")).partition(f"def {function}(")
    body, gap, after = rest.partition("\n\n\n")
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in body, old
        body = body.replace(old, new)
    return before + heading + body + gap + after


def in_both(*edits):
    return changed(BASELINE, *edits, code=changed(PLAIN, *edits))


LOOP, EPISODES = "for t in range(len(states)):", "    for _ in range(episodes):\n"
DRAW = "rng.choices(range(len(actions)), softmax(preferences[state]))[0]"
GRADIENT, NOTE = "((a == slots[t]) - chances[a])", "        env.note(preferences)"
LISTS, RETURNED = "        states, slots, rewards = [], [], []\n", "returns = discounted_returns(rewards, gamma)"
ERROR, MOVE = "error = returns[t] - values[states[t]]", "values[states[t]] += baseline_rate * error"
CORRECT = {name: learner(name) for name in ("plain", "the_book", "arrays", "agent_class")} | {
    "model": Path(solution.__file__).read_text(),
    "first printing": changed(BASELINE, "rate * error", "rate * gamma**t * error"),
    "only the value's change discounted": changed(
        BASELINE, "baseline_rate * error", "baseline_rate * gamma**t * error"
    ),
    "values from before the episode": changed(
        BASELINE, LISTS, f"{LISTS}        old = dict(values)\n", ERROR, "error = returns[t] - old[states[t]]"
    ),
    "a copy": in_both(EPISODES, f"    preferences = {{s: list(r) for s, r in preferences.items()}}\n{EPISODES}"),
    "shuffled steps": in_both(LOOP, "for t in rng.sample(range(len(states)), len(states)):"),
    "top kept at 0": in_both(
        NOTE, f"        preferences = {{s: [h - max(r) for h in r] for s, r in preferences.items()}}\n{NOTE}"
    ),
    "32 bits": "import numpy\n"
    + in_both(
        EPISODES,
        f"    preferences = {{s: numpy.float32(r) for s, r in preferences.items()}}\n{EPISODES}",
        DRAW,
        "rng.choices(range(len(actions)), numpy.float64(softmax(preferences[state])))[0]",
    ),
    "numpy's global chance": "import numpy\n"
    + in_both(DRAW, "numpy.random.multinomial(1, softmax(preferences[state])).argmax()"),
    "resets at the end": in_both(
        EPISODES,
        f"    state = env.reset()\n{EPISODES}",
        "state, done = env.reset(), False",
        "done = False",
        NOTE,
        f"{NOTE}\n        state = env.reset()",
    ),
    "a new idea, off": in_both("seed):", "seed, decay=1):", NOTE, f"{NOTE}\n        learning_rate *= decay"),
}
BUGS = [
    ("overflow", SOFTMAX, "h - top", "h"),
    ("overflow", SOFTMAX, "max(preferences)", "sum(preferences) / len(preferences)"),
    ("overflow", SOFTMAX, "h - top", "max(-50, min(50, h))"),
    ("chances-do-not-add-up", SOFTMAX, "w / sum(weights)", "w"),
    ("prefers-the-lowest", SOFTMAX, "max(", "min(", "h - top", "top - h"),
    ("wrong-chances", SOFTMAX, "math.exp(h - top)", "2 ** (h - top)"),
    ("returns-reversed", RETURNS, "returns[::-1]", "returns"),
    ("returns-forwards", RETURNS, "reversed(rewards)", "rewards", "[::-1]", ""),
    ("gamma-ignored", RETURNS, "gamma * total", "total"),
    ("gamma-on-reward", RETURNS, "reward + gamma * total", "gamma * (reward + total)"),
    ("returns-shifted", RETURNS, "returns[::-1]", "[*returns[::-1][1:], 0]"),
    ("whole-numbers", RETURNS, "append(total)", "append(type(reward)(total))"),
    ("wrong-returns", RETURNS, "gamma * total", "gamma * total * (reward != 0)"),
    ("goes-downhill", PLAIN, "] += learning", "] -= learning"),
    ("others-not-moved", PLAIN, "a in range(len(chances))", "a in [slots[t]]"),
    ("chances-left-out", PLAIN, GRADIENT, "(a == slots[t])"),
    ("no-learning-rate", PLAIN, "learning_rate * ", ""),
    ("return-left-out", PLAIN, "returns[t] * ", ""),
    ("gradient-of-the-chance", PLAIN, GRADIENT, f"{GRADIENT} * chances[slots[t]]"),
    ("wrong-gradient", PLAIN, "chances[a])", "softmax(preferences[states[t]])[a])"),
    ("chances-left-out", PLAIN, "chances[a])", "chances[slots[t]])"),
    ("nothing-learnt", PLAIN, "range(len(states))", "range(len(states) - 1)"),
    ("no-future", PLAIN, "returns[t]", "rewards[t]"),
    ("whole-return", PLAIN, "returns[t]", "returns[0]"),
    ("steps-averaged", PLAIN, "returns[t]", "returns[t] / len(states)"),
    ("discounted-twice", PLAIN, "returns[t]", "returns[t] * gamma ** (2 * t)"),
    ("gamma-on-reward", PLAIN, "returns[t]", "returns[t] * gamma ** (t + 1)"),
    ("state-not-updated", PLAIN, "            state = next_state\n", ""),
    ("steps-left-out", PLAIN, LOOP, "for t in [len(states) - 1]:"),
    ("visits-left-out", PLAIN, LOOP, "for t in map(states.index, set(states)):"),
    ("visits-left-out", PLAIN, "returns[t]", "returns[states.index(states[t])]"),
    ("wrong-second-episode", PLAIN, EPISODES + LISTS, LISTS[4:] + EPISODES.replace("episodes", "min(episodes, 30)")),
    ("stops-early", PLAIN, "    return preferences", "        return preferences"),
    (
        "start-ignored",
        PLAIN,
        EPISODES,
        f"    preferences = {{s: [0] * len(r) for s, r in preferences.items()}}\n{EPISODES}",
    ),
    ("time-out-skipped", PLAIN, LOOP, 'for t in range(len(states) * (_info["ending"] != "time-out")):'),
    ("always-the-same-action", PLAIN, DRAW, "preferences[state].index(max(preferences[state]))"),
    ("always-the-same-action", PLAIN, LISTS, f"{LISTS}        rng.seed(seed)\n"),
    ("chances-not-used", PLAIN, DRAW, "rng.randrange(len(actions))"),
    ("explores-as-well", PLAIN, DRAW, f"rng.randrange(len(actions)) if rng.random() < 0.05 else {DRAW}"),
    (
        "acts-on-old-preferences",
        PLAIN,
        EPISODES,
        f"    policy = {{s: softmax(r) for s, r in preferences.items()}}\n{EPISODES}",
        "softmax(preferences[state])",
        "policy[state]",
    ),
    ("no-such-action", PLAIN, "actions[slot]", "slot"),
    ("no-result", PLAIN, "    return preferences", ""),
    ("baseline-not-used", BASELINE, "learning_rate * error", "learning_rate * returns[t]"),
    ("baseline-added", BASELINE, "learning_rate * error", "learning_rate * (2 * returns[t] - error)"),
    ("baseline-piles-up", BASELINE, "baseline_rate * error", "baseline_rate * returns[t]"),
    ("baseline-not-learnt", BASELINE, MOVE, ""),
    ("baseline-goes-away", BASELINE, "] += baseline", "] -= baseline"),
    ("baseline-wiped", BASELINE, LISTS, f"{LISTS}        values = dict.fromkeys(values, 0)\n"),
    ("baseline-updated-first", BASELINE, MOVE, f"{MOVE}; {ERROR}"),
    ("rates-swapped", BASELINE, "baseline_rate *", "learning_rate *"),
    ("wrong-baseline", BASELINE, "baseline_rate * error", "baseline_rate * (rewards[t] - values[states[t]])"),
    ("wrong-error", BASELINE, ERROR, "error = gamma**t * returns[t] - values[states[t]]"),
    ("result-shape", BASELINE, "return preferences, values", "return preferences"),
]


@pytest.fixture(scope="module")
def student(desk):
    return desk("policy-gradient")


def found(student, code, seed, only=None):
    functions = student.functions(code)
    findings = check_all(functions, student.task, seed, only and {only: functions[only]})
    return [(answer.function, answer.name) for answer in findings if answer.name]


@pytest.mark.parametrize("style", CORRECT)
def test_each_correct_style_gets_full_marks_for_its_code(student, style):
    marked = student.mark(CORRECT[style], **QUICK)
    assert (marked.marks["code"], marked.names, marked.flags, marked.problems) == (50, [], [], [])


@pytest.mark.parametrize("style", ["the_book", "agent_class"])
def test_a_whole_run_gets_full_marks_for_its_results(student, style):
    assert student.mark(CORRECT[style], run=False).marks["results"] == 50


@pytest.mark.parametrize("bug", BUGS, ids=[bug[0] for bug in BUGS])
def test_each_bug_is_named_once_and_only_in_its_own_function(student, bug):
    name, function, *edits = bug
    only = function if function in (PLAIN, BASELINE) else None  # The first two are called by the others.
    assert found(student, changed(function, *edits), name, only) == [(function, name)]


@pytest.mark.parametrize("name", ["overflow", "whole-return", "baseline-updated-first"])
def test_even_a_bug_that_learns_well_ranks_below_a_correct_learner(student, name):
    _, function, *edits = next(bug for bug in BUGS if bug[0] == name)
    # Correct code, run as the brief says, has at least 50 + 5 for no bug + 8 for its records + 80% of the other 37.
    assert student.mark(changed(function, *edits)).total <= 85


@pytest.mark.parametrize(
    "line",
    ["learning_rate = {learning_rate}", "gamma = 1", "episodes = 1000", "episodes -= 1", "episodes += 1"],
)
def test_keeping_to_the_skeletons_settings_is_only_a_slip(student, line):
    code = learner("plain")
    for name in (PLAIN, BASELINE):
        fixed = line.format(**student.task.jobs[name].settings)
        fixed += "; baseline_rate = 0.02" * ("rate" in line and name == BASELINE)
        code = changed(name, EPISODES, f"    {fixed}\n{EPISODES}", code=code)
    assert found(student, code, line) == [(PLAIN, "settings-ignored"), (BASELINE, "settings-ignored")]


def test_the_verdict_does_not_depend_on_the_seed(student):
    assert [found(student, CORRECT["the_book"], seed) for seed in range(8)] == [[]] * 8


def test_the_corridors_cells_look_alike_and_its_values_are_the_books(student):
    job = student.task.jobs[PLAIN]
    env = marker_for(job).exercise.environment(job.world, 1)
    assert env.states() == [env.reset()] == [env.step("right")[0]] == [(1.0,)]
    # The start is worth -2(2 - p) / (p(1 - p)). That is highest at p = 2 - sqrt(2), and p = 1 / (1 + e^3) at first.
    assert job.facts["best_value"] == pytest.approx(-6 - 4 * sqrt(2), abs=1e-3)
    assert job.facts["first_value"] == pytest.approx(-86.44, abs=0.01)


@pytest.fixture(scope="module")
def judge(student):
    """Judge the model solution's files, with some of them changed."""
    runs = {}

    def judged(name, changes):
        job = student.task.jobs[name]
        if name not in runs:
            runs[name] = marker_for(job).exercise.run(for_training(name, getattr(solution, name)), job, job.settings)
        files = {file: text.encode() for file, text in (runs[name].files | changes).items() if text is not None}
        judgement = marker_for(job).judge(handed := Handed(job, {}, files), student.rubric.passes)
        assert all(picture.html() for picture in judgement.pictures)
        return {score.item: score for score in judgement.scores if score.share < 1}, judgement, handed.problems

    return judged


def corridor_policy(left, right):
    return {"reinforce_policy.csv": f"state,action,preference\n\"(1.0,)\",'left',{left}\n\"(1.0,)\",'right',{right}\n"}


def test_the_policy_is_judged_by_its_exact_value(judge):
    short, _, _ = judge(PLAIN, corridor_policy(0, log(0.95 / 0.05)))
    assert "worth exactly -44.21" in short["reinforce_policy"].feedback  # The book's epsilon-greedy right.
    assert short["reinforce_policy"].share == pytest.approx((86.44 - 44.21) / (86.44 - 11.657) / 0.9, abs=1e-3)


@pytest.mark.parametrize("gap", [30, 700, 1e14, -1e14])
def test_a_run_that_sticks_is_told_why(judge, gap):
    short, _, _ = judge(PLAIN, corridor_policy(0, gap))
    assert short["reinforce_policy"].share == 0
    assert "lower learning_rate" in short["reinforce_policy"].feedback


def test_a_history_that_its_policy_could_not_have_is_flagged(judge):
    rows = "".join(f"{episode},3,-3,goal\n" for episode in range(1, 1001))
    short, judgement, _ = judge(
        PLAIN, corridor_policy(3, 0) | {"reinforce_history.csv": f"episode,steps,reward,ending\n{rows}"}
    )
    assert {item: score.share for item, score in short.items()} == {
        "reinforce_improves": 0,
        "reinforce_policy": pytest.approx(0, abs=1e-4),
    }
    assert "does not fit" in judgement.flags[0]


def test_untouched_preferences_prove_a_bug(judge):
    assert [sign.name for sign in judge(PLAIN, corridor_policy(3.0, 0.0))[1].signs] == ["nothing-learnt"]
    assert judge(PLAIN, {})[1].signs == []


@pytest.mark.parametrize("damage", [None, "", "a,b\n1,2\n", "state,action,preference\n1,2,nan\n", "state,value\n1,2\n"])
@pytest.mark.parametrize(
    ("file", "lost"),
    [("policy", "policy values"), ("history", "record improves"), ("start", "record"), ("values", "values")],
)
def test_a_damaged_file_costs_only_its_own_items(judge, file, lost, damage):
    short, _, problems = judge(BASELINE, {f"baseline_{file}.csv": damage})
    assert list(short) == [f"baseline_{item}" for item in lost.split()]
    assert [problem.split()[0] for problem in problems] == [f"baseline_{file}.csv"]


def own_assignment(folder, world, function, settings="episodes = 300"):
    (folder / "stairs.py").write_text(STAIRS)
    (path := folder / "own.toml").write_text(
        f'title = "Own"\n[worlds.own]\n{world}\n[write.{function}]\nsettings = {{ {settings} }}\n'
    )
    return path


@pytest.mark.parametrize(
    ("world", "function"),
    [
        ('file = "stairs.py"', BASELINE),
        ('built_in = "recycling-robot"\nstep_limit = 30', PLAIN),  # It never ends, and its actions differ by state.
        ('built_in = "corners"', BASELINE),  # It has many starts.
        ('built_in = "short-corridor"', BASELINE),
    ],
)
def test_a_function_can_be_set_alone_in_other_worlds(desk, tmp_path, world, function):
    assert desk(own_assignment(tmp_path, world, function)).mark(learner("plain")).total >= 93


def test_a_world_whose_actions_differ_little_is_given_more_episodes(desk, tmp_path):
    stairs = desk(own_assignment(tmp_path, 'file = "stairs.py"', PLAIN, settings=""))
    assert stairs.task.jobs[PLAIN].settings["episodes"] > 1000


@pytest.mark.parametrize(
    ("world", "settings", "reason"),
    [
        ("boxpushing", "", "small world"),
        ("random-walk", "", "no policy to learn"),
        ("jumps", "gamma = 1", "gamma below 1"),
        ("cliff", "learning_rate = 0", "learning_rate"),
    ],
)
def test_an_unsuitable_world_is_refused_with_the_reason(desk, tmp_path, world, settings, reason):
    with pytest.raises(MazepupError, match=reason):
        desk(own_assignment(tmp_path, f'built_in = "{world}"', PLAIN, settings))


def test_real_kits_are_marked_in_the_sandbox(new_course, tmp_path):
    try:
        sandbox = Sandbox()
    except MazepupError as error:
        pytest.skip(str(error))
    course = new_course("policy-gradient")
    course.done = {}
    for student, code in (("007", learner("plain")), ("u2", changed(RETURNS, "gamma * total", "total"))):
        kit = course.unpack(student, tmp_path / student)
        before, cell, rest = (kit / "learner.py").read_text().partition("# %% [markdown]\n# ## Check it")
        (kit / "learner.py").write_text(f"{before}{code}\n{cell}{rest}")
        (kit / "report.md").write_text(f"By {student}.")
        ran = course.python(kit, "learner.py")
        assert ran.returncode == 0, ran.stderr
        with zipfile.ZipFile(kit / f"submission-{student}.zip") as archive:
            course.done[student] = {name: archive.read(name) for name in archive.namelist()}
        course.hand_in(student)
    rows = course.mark(sandbox)
    # One function of four has a basic bug: three quarters of 10 and of 40, rounded down.
    assert [float(rows[student]["code"]) for student in ("007", "u2")] == [50, 37]
    assert "reproduce" not in rows["007"]["flags"]
