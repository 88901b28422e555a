"""The starter kit, the roster and each student's map."""

import csv
import json
import re
import zipfile
from random import Random

import pytest

from mazepup import MazepupError, solve
from mazepup.course.coursework.kit.boxes import BoxEnvironment
from mazepup.course.coursework.kit.rules import box_world
from mazepup.course.coursework.record import open_assignment
from mazepup.course.coursework.setting import set_assignment
from mazepup.course.coursework.students.roster import Student
from mazepup.course.coursework.subjects.maps import cheapest_way, vary
from mazepup.worlds.box_pushing import BoxPushing
from mazepup.worlds.box_pushing.box_rules import LEVELS


def test_the_kit_holds_no_learner_no_solver_and_nothing_private(course):
    with zipfile.ZipFile(course.folder / "hand-out" / "boxpushing-u2.zip") as archive:
        files = {name.removeprefix("boxpushing/"): archive.read(name).decode() for name in archive.namelist()}
    own = {"README.md", "play.py", "learner.py", "learner.ipynb", "kit/task.json"}
    assert {name for name in files if not re.fullmatch(r"kit/(subjects/(control/)?)?\w+\.py", name)} == own
    for name, text in files.items():
        assert not re.search(r"(from|import) mazepup", text), name
        code = re.sub(r'""".*?"""|"[^"\n]*"|#[^\n]*', "", text, flags=re.DOTALL) if name.endswith(".py") else ""
        # The questions work out their own tiny answers from gamma. They must never act or look ahead in a world.
        signs = r"\.(step|look|outcomes)\(" if name.endswith(("/updating.py", "/next_values.py")) else "gamma"
        assert not re.search(rf"{signs}|learning_rate \*|heapq", re.sub(r"(gamma=|gamma, explore)", "", code)), name
    maps = csv.DictReader((course.folder / "private" / "maps.csv").read_text(encoding="utf-8-sig").splitlines())
    private = ["Lovelace", '"fixed"', *(row["route"] for row in maps)]
    assert not [secret for secret in private if secret in "".join(files.values())]


def test_the_kits_world_matches_the_courses_transitions(shared_data):
    env = BoxEnvironment(box_world(LEVELS["cliff"]))
    with (shared_data / "boxpushing-transitions.csv").open() as file:
        rows = [list(map(float, row)) for row in list(csv.reader(file))[1:]]
    assert len(rows) == 4 * len(env.states())
    for row in rows:
        assert env.look(tuple(map(int, row[:4])), int(row[4])) == (tuple(row[5:9]), row[9], bool(row[10]))


def test_the_proofs_route_can_be_played_by_hand(course, tmp_path):
    maps = csv.DictReader((course.folder / "private" / "maps.csv").read_text(encoding="utf-8-sig").splitlines())
    row = next(maps)
    keys = row["route"].translate(str.maketrans("UDLR", "wsad"))
    said = course.python(course.unpack(row["student"], tmp_path), "play.py", typed=f"oops\n{keys}\n").stdout
    assert f"a delivery after {len(keys)} steps, for a reward of {float(row['best_reward']):g}" in said


def test_the_bare_skeleton_says_what_to_do_and_submit_wants_a_report(course, tmp_path, learner):
    ran = course.python(course.unpack("u2", tmp_path / "a"), "learner.py")
    assert "not-written" in ran.stdout
    assert "Traceback" not in ran.stderr
    kit = course.unpack("u2", tmp_path / "b", learner("dictionary"))
    ran = course.python(kit, "learner.py")
    assert "No route is better" in ran.stdout
    assert "There is no report yet" in ran.stderr
    assert "Traceback" not in ran.stderr
    assert not list(kit.glob("*.zip"))


def test_a_notebook_is_submitted_only_once_it_is_saved(course, tmp_path, learner):
    kit = course.unpack("u2", tmp_path)
    (kit / "report.md").write_text("Mine.")
    notebook = json.loads((kit / "learner.ipynb").read_text())
    next(cell for cell in notebook["cells"] if "def learn" in cell["source"])["source"] = learner("dictionary")
    cells = [cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code"]
    # As a notebook does: each cell gets a made-up file name, and its text goes into the line cache.
    run = f"""import linecache
for n, cell in enumerate({cells!r}):
    linecache.cache[f"/cells/{{n}}.py"] = (0, None, cell.splitlines(True), "")
    exec(compile(cell, f"/cells/{{n}}.py", "exec"))"""
    assert "save it there first" in course.python(kit, "-c", run).stderr
    (kit / "learner.ipynb").write_text(json.dumps(notebook))
    assert "with report.md and learner.ipynb" in course.python(kit, "-c", run).stdout


@pytest.mark.parametrize("seed", range(4))
def test_a_varied_map_is_about_as_hard_by_the_exact_solver(seed):
    board = vary(LEVELS["cliff"], Random(seed))
    best = solve(BoxPushing(board)).route()
    assert board != LEVELS["cliff"]
    assert (board[:2], len(board.dangers), best.finished) == ((6, 14), 20, True)
    assert 17 <= best.steps <= 21
    assert abs(best.reward + 171) <= 0.15 * 171


@pytest.mark.parametrize(("level", "cost"), [("cliff", 171), ("slalom", 388), ("canyon", 358), ("detour", 423)])
def test_the_sieve_finds_the_published_best(level, cost):
    assert cheapest_way(LEVELS[level]).cost == cost


def test_a_late_student_gets_a_new_map_and_nobody_elses_changes(course):
    def tasks():
        assignment = open_assignment(course.folder)
        return {key: assignment.given_to(key).task for key in assignment.students}

    before = tasks()
    (course.folder / "hand-out" / "boxpushing-u2.zip").write_text("With our own notes added.")
    assert "1 kit changed" in set_assignment(course.folder, None, [Student("late", "Late Comer")])[1]
    assert (course.folder / "private" / "earlier" / "boxpushing-u2-1.zip").read_text() == "With our own notes added."
    after = tasks()
    assert {key: after[key] for key in before} == before
    assert len({tuple(task.worlds["cliff"]["map"]) for task in after.values()}) == 4
    with pytest.raises(MazepupError, match="other maps"):
        set_assignment(course.folder, LEVELS["cliff"])


def test_every_map_is_proved_again_when_the_pass_marks_change(course):
    rubric = course.folder / "private" / "rubric.toml"
    rubric.write_text(rubric.read_text().replace("value_error = 0.1", "value_error = 0.05"))
    assert "On each map" in set_assignment(course.folder, None)[-1]
    assignment = open_assignment(course.folder)
    assert assignment.passes["value_error"] == 0.05
    for job in (assignment.given_to(key).task.jobs["learn"] for key in assignment.students):
        assert solve(BoxPushing(job.world["map"])).value == job.facts["best_reward"]


def test_pass_marks_that_cannot_be_reached_are_refused(course):
    rubric = course.folder / "private" / "rubric.toml"
    rubric.write_text(rubric.read_text().replace("value_error = 0.1", "value_error = 0").replace("= 0.5", "= 1"))
    course.folder.joinpath("private", "assignment.json").unlink()
    with pytest.MonkeyPatch.context() as patch, pytest.raises(MazepupError, match="ease the rubric"):  # noqa: PT012
        patch.setattr("mazepup.course.coursework.subjects.control.marking.usual_episodes", lambda *given: 40)
        set_assignment(course.folder, LEVELS["corner"])


def test_the_usual_rubric_is_the_courses_and_a_typo_in_it_is_named(course):
    rubric, path = open_assignment(course.folder).rubric(course.folder), course.folder / "private" / "rubric.toml"
    assert [rubric.most(part) for part in ("code", "progress", "policy", "bonus", "total")] == [50, 25, 25, 10, 100]
    path.write_text(path.read_text().replace("delivers =", "deliver ="))
    with pytest.raises(MazepupError, match="Did you mean 'delivers'"):
        open_assignment(course.folder).rubric(course.folder)
