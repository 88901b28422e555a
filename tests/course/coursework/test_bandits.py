"""The bandits assignment: correct learners get full marks, bugs are named, and results are judged by the solver."""

import csv
import io
import re
import zipfile
from pathlib import Path

import pytest

from mazepup import solve
from mazepup.basics.errors import MazepupError
from mazepup.course.coursework.kit.calling import for_training
from mazepup.course.coursework.kit.checking import check_all
from mazepup.course.coursework.kit.errors import KitError
from mazepup.course.coursework.kit.exercise import Job
from mazepup.course.coursework.kit.rules import listed_world
from mazepup.course.coursework.kit.subjects.bandits import UCB
from mazepup.course.coursework.kit.training import train_all
from mazepup.course.coursework.marking.sandbox import Sandbox
from mazepup.course.coursework.outline import SHIPPED, read_outline
from mazepup.course.coursework.record import open_assignment
from mazepup.course.coursework.subjects import marker_for
from mazepup.course.coursework.subjects.bandits import solution
from mazepup.course.coursework.subjects.bandits.arms import truth_of
from mazepup.course.coursework.subjects.control import solution as control
from mazepup.course.coursework.subjects.marker import Handed
from mazepup.course.coursework.subjects.worlds import world_of
from mazepup.worlds import Bandit
from mazepup.worlds.box_pushing.box_rules import LEVELS

STYLES = {path.stem: path.read_text() for path in sorted(Path(__file__).with_name("bandits_learners").glob("*.py"))}
STYLES["model"] = Path(solution.__file__).read_text()
PLAIN = STYLES["plain"]
GREEDY, OPTIMIST, BOUNDS, GRADIENT = NAMES = "epsilon_greedy", "optimistic_greedy", "ucb", "gradient_bandit"
BONUS = "confidence * math.sqrt(math.log(t) / n[i])"
FROM_ZERO = "max((i for i in range(k) if {0}[i] > 0), key={0}.__getitem__, default=0)"
KEEPS_ITS_TYPE = "q[a] = type(initial)(q[a] + learning_rate * (r - q[a]))"  # As numpy.full(k, initial) does.

BUGS = [
    (GREEDY, "estimate-is-last-reward", "q[a] += (r - q[a]) / n[a]", "q[a] = r"),
    (GREEDY, "estimate-is-total", "(r - q[a]) / n[a]", "r"),
    (GREEDY, "divides-by-steps", "/ n[a]", "/ _t"),
    (GREEDY, "count-off-by-one", "[0] * k", "[1] * k"),
    (GREEDY, "old-estimate-not-subtracted", "(r - q[a]) / n[a]", "r / n[a]"),
    (GREEDY, "divides-by-zero", "n[a] += 1", "pass"),
    (GREEDY, "explore-reversed", "< explore", "> explore"),
    (GREEDY, "arm-never-explored", "randrange(k)", "randrange(k - 1)"),
    (GREEDY, "no-such-arm", "randrange(k)", "randint(0, k)"),
    (GREEDY, "no-such-arm", "q.index(max(q))", "max(q)"),
    (GREEDY, "not-greedy", "max(q)", "min(q)"),
    (GREEDY, "not-greedy", "q.index(max(q))", FROM_ZERO.format("q")),
    (GREEDY, "never-explores", "rng.random() < explore", "False"),
    (GREEDY, "wrong-exploring", "rng.random()", "rng.gauss(0, 1)"),
    (GREEDY, "wrong-number-of-pulls", "(r - q[a])", "(bandit.pull(a) - q[a])"),
    (GREEDY, "wrong-number-of-pulls", "    return q", "        return q"),
    (GREEDY, "result-shape", "return q", "return q, n"),
    (OPTIMIST, "initial-ignored", "[initial]", "[0.0]"),
    (OPTIMIST, "rate-swapped", "+= learning_rate *", "+= (1 - learning_rate) *"),
    (OPTIMIST, "wrong-sign", "(r - q[a])", "(q[a] - r)"),
    (OPTIMIST, "whole-numbers", "q[a] += learning_rate * (r - q[a])", "q[a] = int(q[a] + learning_rate * (r - q[a]))"),
    (OPTIMIST, "whole-numbers", "q[a] += learning_rate * (r - q[a])", KEEPS_ITS_TYPE),
    (OPTIMIST, "runs-share-values", "q = [initial] * k", "q = globals().setdefault(k, [initial] * k)"),
    (BOUNDS, "no-bonus", BONUS, "0"),
    (BOUNDS, "no-square-root", "math.sqrt", ""),
    (BOUNDS, "no-logarithm", "math.log", ""),
    (BOUNDS, "logarithm-base-10", "math.log", "math.log10"),
    (BOUNDS, "confidence-left-out", "confidence * ", ""),
    (BOUNDS, "confidence-under-root", "confidence * math.sqrt(", "math.sqrt(confidence * "),
    (BOUNDS, "t-never-changes", "log(t)", "log(steps)"),
    (BOUNDS, "bounds-below-zero", "u.index(max(u))", FROM_ZERO.format("u")),
    (BOUNDS, "untried-arm", "math.inf", "0"),
    (BOUNDS, "untried-arm", "/ n[i]) if n[i] else math.inf", "/ (n[i] + 1))"),
    (GRADIENT, "only-pulled-arm-moves", "h[i] -= learning_rate * (r - b) * p[i]", "pass"),
    (GRADIENT, "others-move-up", "h[i] -=", "h[i] +="),
    (GRADIENT, "no-learning-rate", "learning_rate * ", ""),
    (GRADIENT, "chances-returned", "return h", "return p"),
    (GRADIENT, "chances-never-change", "math.exp(x)", "1"),
    (GRADIENT, "wrong-chances", "(r - b) * p[i]", "(r - b) * (1 - p[a]) / (k - 1)"),
    (GRADIENT, "pulled-chance-for-all", "(r - b) * p[i]", "(r - b) * p[a]"),
    (GRADIENT, "always-one-arm", "rng.choices(range(k), p)[0]", "p.index(max(p))"),
    (GRADIENT, "chances-unused", "range(k), p)", "range(k))"),
    (GRADIENT, "no-baseline", "b += (r - b) / t", "pass"),
    (GRADIENT, "wrong-baseline", "(r - b) / t", "(r - b) / (t + 1)"),
    (GRADIENT, "wrong-baseline", "(r - b) / t", "(r - b) * learning_rate"),
]
SLIPS = [
    (GREEDY, "settings-ignored", "< explore", "< 0.1"),
    (GREEDY, "settings-ignored", "bandit.arms", "10"),
    (GREEDY, "steps-miscounted", "steps + 1", "steps"),
    (OPTIMIST, "settings-ignored", "    k =", "    steps, explore, learning_rate, initial = 400, 0, 0.1, 9\n    k ="),
    (BOUNDS, "settings-ignored", "confidence * ", "2 * "),
    (GRADIENT, "settings-ignored", "if baseline", "if True"),
    (GRADIENT, "settings-ignored", "k = bandit.arms", "k, steps, learning_rate, baseline = 10, 400, 0.1, True"),
]


def planted(function, old, new):
    """The plain learner, with a change in one of its functions."""
    (part,) = re.findall(rf"def {function}\(.*?return \w+\n", PLAIN, re.DOTALL)
    assert old in part
    return PLAIN.replace(part, part.replace(old, new))


def found(desk, code, function, seed):
    functions = {function: desk.functions(code)[function]}
    return [answer for answer in check_all(functions, desk.task, seed, only=functions) if answer.name]


def write(folder, world, functions=NAMES, settings=""):
    lines = ['title = "Mine"', "[worlds.mine]", world, *(f"[write.{name}]\n{settings}" for name in functions)]
    (folder / "mine.toml").write_text("\n".join(lines))
    return folder / "mine.toml"


@pytest.fixture(scope="module")
def short(tmp_path_factory):
    """The shipped assignment, with fewer pulls so that the tests are quick."""
    text = (SHIPPED / "bandits.toml").read_text().replace("settings = { initial = 9 }\n", "")
    text = re.sub(r"\[write\.\w+\]", r"\g<0>\nsettings = { runs = 5, steps = 400 }", text)
    text = text.replace("optimistic_greedy]\nsettings = {", "optimistic_greedy]\nsettings = { initial = 9,")
    (path := tmp_path_factory.mktemp("short") / "bandits.toml").write_text(f"{text}[rubric.pass]\ngap_closed = 0.5\n")
    return path


@pytest.fixture(scope="module")
def small(desk, short):
    return desk(short)


@pytest.mark.parametrize("style", STYLES)
def test_a_correct_learner_gets_full_marks(small, style):
    marked = small.mark(STYLES[style])
    assert (marked.names, marked.marks, marked.flags, marked.problems) == ([], {"code": 50, "results": 50}, [], [])


@pytest.mark.parametrize(("function", "name", "old", "new"), BUGS)
def test_a_planted_bug_is_named_first_whatever_the_seed(small, function, name, old, new):
    for seed in range(2):
        first = found(small, planted(function, old, new), function, seed)[0]
        assert (first.name, first.outcome) == (name, "bug")


@pytest.mark.parametrize(("function", "name", "old", "new"), BUGS[::2])
def test_a_planted_bug_ranks_below_every_correct_learner_and_every_slip(small, function, name, old, new):
    # The least that a bug costs is a quarter of 40, and the 5 for results that show no bug.
    assert small.mark(planted(function, old, new)).total <= 85


@pytest.mark.parametrize(("function", "name", "old", "new"), SLIPS)
def test_going_by_the_skeletons_settings_is_only_a_slip(small, function, name, old, new):
    assert [(one.name, one.outcome) for one in found(small, planted(function, old, new), function, 0)] == [
        (name, "slip")
    ]


@pytest.mark.parametrize(("old", "new"), [("< explore", "> explore"), ("rng.random()", "rng.gauss(0, 1)")])
def test_exploring_at_the_wrong_times_is_one_bug(small, old, new):
    assert len(found(small, planted(GREEDY, old, new), GREEDY, 0)) == 1


@pytest.mark.parametrize("arms", ["bandit.arms", "10"])
def test_the_self_check_never_gives_fewer_steps_than_arms(small, arms):
    code = PLAIN.replace("k = bandit.arms", f"k = {arms}; assert steps >= k == bandit.arms")
    assert set(small.check(code)) == ({"settings-ignored"} if arms == "10" else set())


def test_an_assignment_with_fewer_steps_than_arms_is_refused(tmp_path):
    with pytest.raises(MazepupError, match="at least 10 steps"):
        read_outline(write(tmp_path, 'built_in = "bandit"', [BOUNDS], "settings = { steps = 9 }"))


def test_a_slip_costs_four_marks(small):
    assert small.mark(planted(GREEDY, "steps + 1", "steps")).total == 96


def test_the_numbers_in_a_finding_add_up(small):
    (finding,) = found(small, planted(GREEDY, "(r - q[a]) / n[a]", "r"), GREEDY, 0)
    paid, total, pulls, right = re.search(r"paid (.+)\. Its .* be (.+) / (.+) = (.+)\. Yours", finding.advice).groups()
    rewards = [int(reward) for reward in paid.split(",")]
    assert (int(total), int(pulls)) == (sum(rewards), len(rewards))
    assert float(right) == pytest.approx(sum(rewards) / len(rewards), abs=1e-3)


def test_the_curves_are_those_worked_out_on_paper():
    # The arms pay 1, 4 and 2. After one pull of each, with no bonus, it keeps to the second.
    world = listed_world({0: 1}, {0: {("to", pay): [(1, 1, pay, "end")] for pay in (1, 4, 2)}})
    job = Job(BOUNDS, "bandits", world, {"runs": 2, "steps": 5, "confidence": 0.0, "seed": 1}, {})
    names = {}
    exec(PLAIN, names)
    run = UCB.run(for_training(BOUNDS, names[BOUNDS]), job, job.settings)
    assert (run.reward, run.best_arm_share, run.regret) == ([1, 4, 2, 4, 4], [0, 1, 0, 1, 1], [3, 3, 5, 5, 5])
    assert run.files["ucb_arms.csv"].splitlines()[1:4] == ["1,0,1,1,1", "1,1,3,4,4", "1,2,1,2,2"]


@pytest.mark.parametrize(
    ("function", "name", "old", "new"),
    [
        (GREEDY, "wrong-estimates", "/ n[a]", "/ _t"),
        (BOUNDS, "untried-arm", "math.inf", "0"),
        (OPTIMIST, "wrong-estimates", "(r - q[a])", "r"),
    ],
)
def test_the_results_alone_prove_some_bugs(small, function, name, old, new):
    assert small.mark(planted(function, old, new), run=False).names == [name]


def test_an_idea_of_the_students_own_is_not_punished(small):
    assert small.mark(STYLES["records"], epsilon_greedy={"explore": 1, "fade": 0.98}).total == 100


def test_fewer_runs_earn_a_share_and_pulling_at_random_earns_little(small):
    lines = small.mark(PLAIN, run=False, ucb={"runs": 1}, epsilon_greedy={"explore": 1}).lines
    assert lines["ucb comes to have little regret"].marks == 1  # A fifth of 6, rounded down.
    assert lines["epsilon_greedy comes to have little regret"].marks == 0


def test_looking_at_the_means_earns_nothing(small):
    peek = "max(range(k), key=lambda i: bandit.rules.known[bandit.start, bandit.names[i]][0][2])"
    marked = small.mark(planted(GREEDY, "rng.randrange(k) if rng.random() < explore else q.index(max(q))", peek))
    assert marked.names[0] == "never-explores"
    assert [line.marks for about, line in marked.lines.items() if about.startswith(GREEDY)] == [0, 0]


def edited(text, column, change):
    heading, *rows = csv.reader(io.StringIO(text))
    at = heading.index(column)
    return "\n".join(",".join(row) for row in [heading, *([*r[:at], change(r[at]), *r[at + 1 :]] for r in rows)])


@pytest.mark.parametrize(
    ("file", "change", "shares"),
    [
        ("ucb.csv", lambda text: "\ufeff" + text.replace("\n", "\r\n"), [1, 1]),
        ("ucb.csv", lambda text: "", [0, 1]),
        ("ucb.csv", lambda text: text.splitlines()[0], [0, 1]),
        ("ucb.csv", lambda text: edited(text, "reward", lambda cell: "nan"), [0, 1]),
        ("ucb.csv", lambda text: edited(text, "regret", lambda cell: "0"), [0, 1]),
        ("ucb.csv", lambda text: edited(text, "reward", lambda cell: str(float(cell) + 0.01)), [0, 0]),
        ("ucb_arms.csv", lambda text: edited(text, "average_paid", lambda cell: ""), [1, 0]),
        ("ucb_arms.csv", lambda text: text[:-60], [1, 0]),
        ("ucb_arms.csv", lambda text: edited(text, "pulls", lambda cell: "-1"), [1, 0]),
        ("ucb_arms.csv", lambda text: edited(text, "estimate", lambda cell: "0"), [1, 0]),
        ("ucb_arms.csv", lambda text: edited(text, "average_paid", lambda cell: "20"), [0, 0]),
    ],
)
def test_a_damaged_file_costs_its_own_item_and_a_faked_one_is_not_believed(small, file, change, shares):
    job = small.task.jobs[BOUNDS]
    files = train_all({BOUNDS: solution.ucb}, small.task, {}).runs[BOUNDS].files
    files[file] = change(files[file])
    handed = Handed(job, {}, {name: text.encode() for name, text in files.items()})
    judged = marker_for(job).judge(handed, small.rubric.passes)
    assert [score.share for score in judged.scores] == shares
    assert all(picture.html() for picture in judged.pictures)


@pytest.mark.parametrize("settings", [{"runs": 0}, {"steps": 2.5}, {"confidence": -1}, {"confidence": float("nan")}])
def test_a_setting_that_makes_no_sense_is_named(small, settings):
    with pytest.raises(KitError, match=f"{next(iter(settings))} must be"):
        train_all({BOUNDS: solution.ucb}, small.task, {BOUNDS: settings})


ADVERTS = """
class Adverts:
    start = ("page", 1)

    def actions(self, state):
        return [("red", 1), ("blue", 2), "none"]

    def outcomes(self, state, action):
        click = {("red", 1): 0.2, ("blue", 2): 0.6, "none": 0.1}[action]
        return [(click, "clicked", 500, True), (1 - click, "left", -20, True)]
"""


@pytest.mark.parametrize(
    "world",
    [
        'file = "adverts.py"',
        'built_in = "bandit"\nsettings = { means = [-3, -1, -1, -2], spread = 0 }',
        'built_in = "bandit"\nsettings = { means = [0.001, 0.003], spread = 0.001 }',
    ],
)
def test_any_bandit_can_be_set(desk, tmp_path, world):
    (tmp_path / "adverts.py").write_text(ADVERTS)
    own = desk(write(tmp_path, world, settings="settings = { runs = 4, steps = 400 }"))
    data = own.task.worlds["mine"]
    assert max(truth_of(data).means) == pytest.approx(solve(world_of(data)).value)
    assert own.mark(STYLES["model"]).marks == {"code": 50, "results": 50}
    assert found(own, planted(BOUNDS, "math.sqrt", ""), BOUNDS, 0)[0].name == "no-square-root"


def test_one_function_can_be_set_alone_or_beside_another_subjects(desk, tmp_path):
    path = write(tmp_path, 'built_in = "bandit"\nsettings = { machine = 5 }', [BOUNDS], "settings = { runs = 3 }")
    assert desk(path).mark(PLAIN, confidence=1).total == 100
    text = path.read_text().replace("[write.ucb]", '[write.ucb]\nworld = "mine"')
    boxes = '[worlds.boxes]\nbuilt_in = "boxpushing"\n[write.learn]\nworld = "boxes"'
    (path := tmp_path / "mixed.toml").write_text(f"{text}\n{boxes}")
    assert desk(path, LEVELS["corner"]).mark(PLAIN + Path(control.__file__).read_text()).total == 100


@pytest.mark.parametrize(
    ("world", "why"),
    [
        ('built_in = "cliff"', "has more states"),
        ('built_in = "boxpushing"', "has more states"),
        ('built_in = "bandit"\nsettings = { means = [1, 1] }', "nothing to find"),
        ('file = "adverts.py"', "play can go on after"),
    ],
)
def test_a_world_that_is_no_bandit_is_refused_with_the_reason(tmp_path, world, why):
    (tmp_path / "adverts.py").write_text(ADVERTS.replace('"left", -20, True', "state, -20, False"))
    with pytest.raises(MazepupError, match=why):
        read_outline(write(tmp_path, world, [BOUNDS]))


def test_real_kits_run_with_plain_python_and_are_marked_in_the_sandbox(new_course, short, tmp_path):
    course = new_course(short)
    course.done, assignment = {}, open_assignment(course.folder)
    for student, code in (("007", STYLES["classes"]), ("u2", planted(BOUNDS, "math.log", "math.log10"))):
        kit = course.unpack(student, tmp_path / student)
        script = (kit / "learner.py").read_text().replace("# ## Check it", f"\n# %%\n{code}\n# ## Check it")
        (kit / "learner.py").write_text(script)
        (kit / "report.md").write_text(student)
        ran = course.python(kit, "learner.py")
        assert ran.returncode == 0, ran.stderr
        with zipfile.ZipFile(kit / f"submission-{student}.zip") as archive:
            course.done[student] = {name: archive.read(name) for name in archive.namelist()}
        course.hand_in(student)
        means = Bandit(**assignment.given_to(student).variant.worlds["machine"]["settings"]).means
        told = re.findall(r"\d\.\d+", (kit / "README.md").read_text())
        assert f"{max(means):.2f}" not in told
        # Two arms with a gap g take 2 / g^2 pulls to tell apart. In the original, those add up to 11.2.
        assert 11.1 / 1.25 < sum(2 / (max(means) - mean) ** 2 for mean in means if mean < max(means)) < 11.3 * 1.25
    assert course.python(kit, "play.py", typed="arm-1\narm-10\narm-1\nq\n").stdout.count(", total ") == 3
    try:
        sandbox = Sandbox()
    except MazepupError as error:
        pytest.skip(str(error))
    rows = course.mark(sandbox)
    assert [rows[student]["code"] for student in ("007", "u2")] == ["50", "40"]
    assert rows["007"]["total"] == "100"
