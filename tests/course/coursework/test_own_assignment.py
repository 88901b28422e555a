"""Assignment files: a lecturer's own world by the manual, the shipped ones, and damaged ones."""

import csv
import re
import shutil
from pathlib import Path

import pytest

from mazepup import MazepupError
from mazepup.course.coursework.marking.sandbox import Sandbox
from mazepup.course.coursework.outline import read_outline, shipped
from mazepup.course.coursework.record import open_assignment
from mazepup.course.coursework.setting import set_assignment
from mazepup.course.coursework.students.roster import Student

MANUAL = (Path(__file__).parents[3] / "docs" / "own-assignment.md").read_text(encoding="utf-8")
WORLD, (FILE, RUBRIC) = (
    re.findall(r"```python\n(.*?)```", MANUAL, re.S)[0],
    re.findall(r"```toml\n(.*?)```", MANUAL, re.S),
)
PLANNING = FILE.replace("\n[write.learn]\n", "")


@pytest.fixture
def stairs(tmp_path):
    def write(text=FILE, world=WORLD):
        (tmp_path / "stairs.py").write_text(world)
        (tmp_path / "stairs.toml").write_bytes(text.encode())
        return tmp_path / "stairs.toml"

    return write


def hand_in_the_solution(course, student, tmp_path):
    kit = course.unpack(student, tmp_path / student)
    assert "not-written" in course.python(kit, "learner.py").stdout
    shutil.copy(course.folder / "private" / "solution.py", kit / "learner.py")
    (kit / "report.md").write_text(f"The report of {student}.")
    ran = course.python(kit, "learner.py")
    assert (ran.returncode, "No bug found.\n" in ran.stdout) == (0, True), ran.stdout + ran.stderr
    course.inbox.mkdir(exist_ok=True)
    shutil.copy(kit / f"submission-{student}.zip", course.inbox)
    return kit


@pytest.mark.skipif(not shutil.which("bwrap"), reason="bubblewrap is not installed.")
@pytest.mark.parametrize("name", ["stairs", *shipped()])
def test_the_model_solution_earns_full_marks_in_a_students_own_kit(new_course, stairs, tmp_path, monkeypatch, name):
    monkeypatch.setattr("secrets.token_hex", lambda size: "fixed")
    course = new_course(stairs() if name == "stairs" else name)
    assert "Every student has a" in course.told
    kit = hand_in_the_solution(course, "u2", tmp_path)
    row = course.mark(Sandbox())["u2"]
    assert (row["code"], row["total"], row["problems"]) == ("50", "100", "")
    assert "reproduce" not in row["flags"]
    assert "<svg" in (course.out / "students" / "student-u2.html").read_text()
    assert not re.search(r"\$[a-z]", (kit / "README.md").read_text())


def test_the_manuals_world_is_twenty_lines_and_each_brief_tells_its_own_variant(new_course, stairs, tmp_path):
    course = new_course(stairs(PLANNING + RUBRIC))
    assert len(WORLD.splitlines()) == 20
    for row in csv.DictReader((course.folder / "private" / "maps.csv").read_text("utf-8-sig").splitlines()):
        kit = course.unpack(row["student"], tmp_path / row["student"])
        brief = (kit / "README.md").read_text()
        assert f"The top is stair {row['top']}. A jump goes up two stairs but, with chance {row['tumble']}," in brief
        assert ("finds no bug (45)" in brief, "Bonus" in brief) == (True, False)
        assert "land_on" not in "".join(path.read_text() for path in kit.rglob("*.*"))
        jump = course.python(kit, "-c", "import kit; print(kit.Environment().outcomes(1, 'jump'))").stdout
        assert jump.strip() == str([(1 - float(row["tumble"]), 3, -1.0, False), (float(row["tumble"]), 0, -1.0, False)])


def test_with_no_roster_the_brief_tells_the_worlds_own_settings(stairs, tmp_path):
    set_assignment(tmp_path / "set", source=stairs(PLANNING))
    shutil.unpack_archive(tmp_path / "set" / "hand-out" / "stairs.zip", tmp_path)
    brief = (tmp_path / "stairs" / "README.md").read_text()
    assert "The top is stair 8. A jump goes up two stairs but, with chance 0.25," in brief


def test_too_few_variants_are_shared_evenly_and_late_students_change_nobodys(stairs, tmp_path):
    source = stairs(PLANNING.replace(", tumble = { from = 0.2, to = 0.3 }", ""))
    roster, folder = [Student(f"s{number}", f"Student {number}") for number in range(12)], tmp_path / "set"
    told = set_assignment(folder, None, roster[:9], source=source)
    assert "There are 3 different worlds, each given to at most 3 students." in " ".join(told)
    before = open_assignment(folder).dealt
    with pytest.raises(MazepupError, match="give --from FILE again"):
        set_assignment(folder, None, roster)
    assert "at most 4 students" in " ".join(set_assignment(folder, None, roster, source=source))
    assert before.items() < open_assignment(folder).dealt.items()


def test_variants_keep_within_the_best_value_that_is_asked_for(stairs, tmp_path):
    # With no tumble and gamma 1, the best is a jump for every two stairs: -4 for 7 or 8, -5 for 9 or 10, -6 for 12.
    text = 'title = "A"\n[worlds.a]\nfile = "stairs.py"\nsettings.tumble = 0\nvary.top = { from = 2, to = 12 }\n'
    source = stairs(text + "[write.value_iteration]\nsettings.gamma = 1\n[variants]\nbest_within = 0.25\n")
    set_assignment(tmp_path / "set", None, [Student(f"s{n}", f"S {n}") for n in range(30)], source=source)
    tops = {variant.worlds["a"]["settings"]["top"] for variant in open_assignment(tmp_path / "set").variants[1:]}
    assert tops == {5, 6, 7, 8, 9, 10}


def test_words_and_marks_may_change_but_worlds_may_not(new_course, stairs, tmp_path):
    course = new_course(stairs(PLANNING))
    set_assignment(course.folder, source=stairs(PLANNING.replace("quickest", "best") + RUBRIC))
    brief = (course.unpack("u2", tmp_path / "kit") / "README.md").read_text()
    assert ("the best way up" in brief, "finds no bug (45)" in brief) == (True, True)
    rubric = course.folder / "private" / "rubric.toml"
    rubric.write_text(edited := rubric.read_text().replace("cap = 100", "cap = 90"))
    set_assignment(course.folder, source=stairs(PLANNING + RUBRIC))
    for text, world, words in [
        (PLANNING, WORLD, "changed both"),
        (PLANNING, WORLD.replace("-1,", "-2,"), "new folder"),
    ]:
        with pytest.raises(MazepupError, match=words):
            set_assignment(course.folder, source=stairs(text, world))
    assert rubric.read_text() == edited


@pytest.mark.parametrize(
    ("right", "wrong", "line", "words"),
    [
        ('title = "Stairs"', "title = Stairs", 1, "Put words in quotes"),
        ("brief =", "breif =", 2, "Did you mean 'brief'"),
        ('"stairs.py"', '"stair.py"', 6, "Did you mean 'stairs.py'"),
        ('file = "stairs.py"', 'built_in = "clif"', 6, "Did you mean 'cliff'"),
        ('file = "stairs.py"', 'built_in = "cartpole"', 6, "needs an exact answer"),
        ('file = "stairs.py"', 'file = "stairs.py"\nclass = "Steps"', 7, 'class = "Stairs"'),
        ("top = [8, 9, 10]", "tops = [8, 9, 10]", 8, "Did you mean 'top'"),
        ("top = [8, 9, 10]", "top = 8", 8, "a list to choose from"),
        ("top = [8, 9, 10]", 'top = ["high"]', 8, "stairs.py fails at line 17. TypeError"),
        ("to = 0.3", "to = 1.5", 8, "A probability must be"),
        ("vary = {", 'vary = "map"\n# {', 8, "Only BoxPushing"),
        ("write.learn", "write.lern", 12, "Did you mean 'learn'"),
        ("write.learn]", "write.learn]\nsettings = { gama = 0.9 }", 13, "Did you mean 'gamma'"),
        ("write.learn]", "write.learn]\nsettings = { gamma = 9 }", 13, "from 0 to 1"),
        ("write.learn]", 'write.learn]\nworld = "steps"', 13, "no world called 'steps'"),
        ("write.learn]", 'write.learn]\ntitle = "Steps"', 13, "Move this line up"),
        ("write.learn]", "write.ucb]", 12, "one state"),
        ("write.learn]", "write.learn]\n[variants]\nmost = 0", 14, "most"),
        ("write.learn]", "write.learn]\n[rubric.code]\nrun = 5", 14, "Did you mean 'runs'"),
        ("write.learn]", "write.learn]\n[rubric]\ncap = -1", 14, "cap"),
        ("[write.value_iteration]\n\n[write.learn]", "", 5, "No function uses this world"),
    ],
)
def test_a_damaged_file_names_its_line(stairs, right, wrong, line, words):
    assert right in FILE
    with pytest.raises(MazepupError, match=rf"stairs\.toml, line {line}: .*{re.escape(words)}"):
        read_outline(stairs(FILE.replace(right, wrong)))


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("def actions(self, state):", "def actions(self, state)", "SyntaxError.*line 8"),
        ("1 - self.tumble", "1", "add up to 1.25"),
        ("min(stair, self.top)", "frozenset([stair]) if stair > 7 else stair", "numbers, words or tuples"),
    ],
)
def test_a_mistake_in_the_world_is_named(stairs, right, wrong, words):
    with pytest.raises(MazepupError, match=words):
        read_outline(stairs(FILE, WORLD.replace(right, wrong)))


def test_a_file_saved_on_windows_reads_the_same(stairs):
    assert read_outline(stairs("\ufeff" + FILE.replace("\n", "\r\n"))) == read_outline(stairs())
