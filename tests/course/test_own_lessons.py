"""A teacher's own files: read as they are really saved, refused at the right line, and never run."""

import json
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazepup.cli import run
from mazepup.course import load_course
from mazepup.course.checks import all_checks
from mazepup.course.format.prose import html
from mazepup.course.format.reading import read_any
from mazepup.course.format.shapes import Task
from mazepup.course.format.source import Fields, LessonError
from mazepup.course.format.validate import vet_task
from mazepup.course.loading import BUILT_IN, own_entries, packed_files

EXAMPLE = Path(__file__).parents[2] / "examples" / "own-lessons"
TEXT = (EXAMPLE / "1-school-run.toml").read_text("utf-8")
MAZE_CHECKS = ("exact", "programs", "rewards", "routes", "rover", "training")


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(EXAMPLE, tmp_path / "mine")


def edit(folder, old, new, name="1-school-run.toml"):
    """Make one change, and give the number of its line."""
    text = (folder / name).read_text("utf-8")
    (folder / name).write_text(text.replace(old, new, 1), "utf-8")
    return text[: text.index(old)].count("\n") + 1


def test_the_example_is_sound(capsys):
    assert run(["lessons", str(EXAMPLE), "--json"]) == 0
    listed = [(row["id"], row["title"], row["ok"]) for row in json.loads(capsys.readouterr().out)]
    assert listed == [("school-run", "The school run", True), ("our-lesson", "Our first lesson", True)]


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("version = 1", "version = 2", "newer mazepup"),
        ('title = "The school run"', "title = The school run", "Put words in quotes"),
        ('title = "The school run"', "title = \u201cThe school run\u201d", "curly quotes"),
        ('title = "The school run"', 'title = "The school run', "Close the quotes"),
        ('notes = "Any', 'notes = """Any', "still open"),
        ("title =", "titel =", "Did you mean 'title'?"),
        ("hints = [", "hints = [1, ", "must be in quotes"),
        ('"school.txt"', '"schol.txt"', "Did you mean 'school.txt'?"),
        ('"school.txt"', '"../secret.txt"', "outside this folder"),
        ('map_file = "school.txt"', 'world = "clasic"', "Did you mean 'classic'?"),
        ('map_file = "school.txt"', 'map = "X1?Y"', "'?'"),
        ("gamma = 0.9", "gama = 0.9", "Did you mean 'gamma'?"),
        ("gamma = 0.9", "epsilon = 0.9", "Type explore instead"),
        ("gamma = 0.9", "gamma = 90", "For 90%, type 0.9"),
        ("gamma = 0.9", 'gamma = "0.9"', "Leave out the quotes"),
        ("gamma = 0.9", "exits = { '9,9' = 1 }", "off the board"),
        ("episodes = 60", "episodes = 1000000000", "from 0 to 100,000"),
        ('["step_reward"]', '["stepreward"]', "Did you mean 'step_reward'?"),
        ("shortest = true", "shortist = true", "Did you mean 'shortest'?"),
        ("shortest = true", 'shortest = "yes"', "true or false"),
        ("shortest = true", "steps = { under = 9 }", "'at_least' or 'at_most'"),
        ("right = { step_reward = -0.1 }", "right = { gamma = 1 }", "does not let you change gamma"),
        ('answer = "No"', 'answer = "Nope"', "Type 'Yes' or 'No'"),
        ("see = { finishes", "see = { finish", "Did you mean 'finishes'?"),
        ("[[wrong]]", "[wrong]", "[[wrong]]"),
        ('reply = "Each', 'hints = "Each', "Move this line up"),
    ],
)
def test_a_slip_is_refused_at_its_line_with_what_to_type(folder, old, new, advice):
    line = edit(folder, old, new)
    with pytest.raises(LessonError) as refusal:
        load_course(folder)
    assert str(refusal.value).startswith(f"1-school-run.toml, line {line}: ")
    assert advice in str(refusal.value)


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("right = { step_reward = -0.1 }", "right = { step_reward = 0.1 }", "should pass"),
        ("starter = { step_reward = 0.2", "starter = { step_reward = -0.2", "should fail"),
        (
            '[[predict.run]]\nlabel = "Paid to walk"\nsee = { finishes = false',
            '[[predict.run]]\nlabel = "A"\nsee = { finishes = true',
            "not what pupils",
        ),
        ("[[wrong]]\nanswer = { step_reward = 0.5 }", "[[wrong]]\nanswer = { step_reward = 0.005 }", "its own reply"),
    ],
)
def test_a_promise_that_is_broken_is_named_and_nothing_is_packed(folder, capsys, old, new, advice):
    line = edit(folder, old, new)
    assert run(["lessons", str(folder)]) == 1
    complaint = capsys.readouterr().err
    assert complaint.startswith(f"1-school-run.toml, line {line}: ")
    assert advice in complaint
    assert run(["pack", str(folder / "out"), "--lessons", str(folder)]) == 2
    assert not (folder / "out").exists()


def test_a_claim_that_holds_only_with_luck_is_caught(tmp_path, capsys):
    text = (BUILT_IN / "203-luck.toml").read_text("utf-8").partition("[[predict]]")[0]
    for wanted in ("true", "false"):  # At 75 episodes about 40% succeed, so one of these is true of seed 1.
        text += f'[[claim]]\nlabel = "A"\nsettings = {{ episodes = 75 }}\nsee = {{ shortest = {wanted} }}\n'
    (tmp_path / "mine.toml").write_text(text, "utf-8")
    assert run(["lessons", str(tmp_path)]) == 1
    assert "must hold for 95 pups in 100" in capsys.readouterr().err


def test_one_broken_file_does_not_hide_the_others(folder, capsys):
    (folder / "0-broken.toml").write_text("title = oops")
    assert run(["lessons", str(folder), "--json"]) == 2
    assert [row["ok"] for row in json.loads(capsys.readouterr().out)] == [False, True, True]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: "".join(f"\t{line}  \n\n" for line in text.splitlines()).encode(),
        lambda text: text.rstrip().encode(),
        lambda text: text.replace(" ", "\u00a0").encode(),  # Copied from a web page.
    ],
)
def test_a_file_as_people_save_it_gives_the_same_task(folder, save):
    clean = load_course(folder).tasks["school-run"]
    (folder / "1-school-run.toml").unlink()
    (folder / "01 School Run.TOML").write_bytes(save(TEXT))
    (folder / "._01 School Run.TOML").write_bytes(b"\0\5\26\7")  # A Mac leaves these on a memory stick.
    assert load_course(folder).tasks["school-run"] == clean


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("a.toml", TEXT.encode("utf-16"), "choose UTF-8"),
        ("a.toml.txt", TEXT.encode(), "Rename it to a.toml"),
        ("gamma.toml", TEXT.encode(), "already a task or lesson called 'gamma'"),
        ("a.toml", b"", "version = 1"),
        ("a.toml", b"a = " + b"[" * 5000, "nested too deeply"),
        ("a.toml", b"#" * 200_000, "too long"),
    ],
    ids=range(6),
)
def test_a_file_that_cannot_be_used_says_why(folder, name, content, advice):
    (folder / name).write_bytes(content)
    with pytest.raises(LessonError, match=advice):
        load_course(folder)


def test_a_lesson_that_names_a_missing_task_is_refused_at_its_line(folder):
    line = edit(folder, '["school-run"]', '["school-rum"]', "2-our-lesson.toml")
    assert own_entries(folder)[1].problem.startswith(f"2-our-lesson.toml, line {line}: There is no task")


def test_a_link_out_of_the_folder_is_not_followed(folder):
    (folder / "school.txt").rename(folder.parent / "private.txt")
    (folder / "school.txt").symlink_to(folder.parent / "private.txt")
    with pytest.raises(LessonError, match="outside this folder"):
        load_course(folder)


def test_python_in_a_strangers_file_runs_only_when_asked(tmp_path, capsys):
    mark = tmp_path / "it-ran"
    text = (BUILT_IN / "412-write-a-rule.toml").read_text("utf-8")
    (tmp_path / "theirs.toml").write_text(
        text.replace("def rule(", f"open('{mark.as_posix()}', 'w').close()\ndef rule(")
    )
    assert run(["lessons", str(tmp_path)]) == 0
    assert "--run-code" in capsys.readouterr().out
    assert run(["pack", str(tmp_path / "out"), "--lessons", str(tmp_path)]) == 0
    assert not mark.exists()
    assert run(["lessons", str(tmp_path), "--run-code"]) == 0
    assert mark.exists()


@pytest.mark.parametrize(
    "prose",
    ["<script>alert(1)</script>", "<img src=x onerror=a()>", "![a](https://a.example/a.png)", "[a](javascript:a())"],
)
def test_prose_cannot_run_or_fetch_anything(prose):
    assert not any(opening in html(prose) for opening in ("<script", "<img", 'href="java'))


def test_a_teachers_lessons_and_maps_go_into_the_zip(folder):
    assert run(["pack", str(folder / "out"), "--lessons", str(folder)]) == 0
    zipfile.ZipFile(folder / "out" / "mazepup.zip").extractall(folder / "out")
    (folder / "school.txt").unlink()
    program = "from mazepup.course import open_task as o; t = o('school-run'); print(t, t.check(step_reward=-0.1))"
    done = subprocess.run(
        [sys.executable, "-S", "-E", "-c", program], cwd=folder / "out", capture_output=True, text=True
    )
    assert done.stdout.endswith("You did it!\n"), done.stderr


def test_packing_is_the_same_every_time():
    assert packed_files(EXAMPLE) == packed_files(EXAMPLE)


def places_in(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from places_in(value)


ODD = st.recursive(
    st.sampled_from([0, -1, 3, 0.5, 1e99, float("nan"), True, False, "", "x", "up", "0,1", "wall", "gamma"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["x", "0,1", "at_most", "goal", "up", "then", "moves"]), inner, max_size=2)
    ),
    max_leaves=4,
)


@settings(max_examples=400, deadline=None)
@given(st.sampled_from(sorted(BUILT_IN.glob("[1-6]*.toml"))), st.integers(0, 10**6), ODD)
def test_any_value_in_any_place_is_used_or_refused_in_words(path, place, odd):
    data = tomllib.loads(path.read_text("utf-8"))
    places = list(places_in(data))
    holder, key = places[place % len(places)]
    holder[key] = odd
    fields = Fields(path.name, data)
    try:
        if isinstance(holds := read_any(fields, {}), Task):
            vet_task(holds, fields)
    except LessonError as error:
        refusal = str(error)
    else:
        refusal = f"{path.name}, line 1: "
        json.dumps(data)  # Whatever is accepted can be packed.
    assert refusal.startswith(f"{path.name}, line ")


def test_the_guide_has_a_sound_task_and_names_every_check(tmp_path):
    guide = (EXAMPLE.parents[1] / "docs" / "writing-lessons.md").read_text("utf-8")
    (tmp_path / "mine.toml").write_text("\n".join(re.findall("```toml\n(.*?)```", guide, re.S)), "utf-8")
    assert run(["lessons", str(tmp_path)]) == 0
    ours = [name for name, check in all_checks().items() if check.measure.__module__.endswith(MAZE_CHECKS)]
    assert [name for name in ours if f"`{name}`" not in guide] == []


def test_a_file_that_names_an_activity_and_no_check_takes_what_it_lacks_from_ours(tmp_path):
    opening = 'version = 1\ntitle = "Blind"\ngoal = "Play."\nactivity = "course/be-the-agent"\n'
    (tmp_path / "same.toml").write_text(opening + 'ask = "Our own words."\n')
    (tmp_path / "other.toml").write_text(opening + 'map = "X11Y"\n')
    tasks = load_course(tmp_path).tasks
    same, other, ours = tasks["same"], tasks["other"], tasks["be-the-agent"]
    assert (same.ask, same.levels, same.hints, same.right) == ("Our own words.", ours.levels, ours.hints, ours.right)
    assert (other.world, other.levels, other.hints) == ({"map": "X11Y"}, (), ())  # Our hints would give the wrong way.
