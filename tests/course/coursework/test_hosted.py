"""The Gradescope autograder, in a folder laid out as Gradescope's manual says, and the starter repository."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from mazepup.course.coursework.hosted.gradescope import student_for
from mazepup.course.coursework.record import open_assignment

ADA = {"email": "alove@example.org", "id": 2, "name": "A. Lovelace"}
ALAN = {"email": "alan@elsewhere.example", "id": 7, "name": "Alan Turing"}


def assignment(folder, option):
    command = [sys.executable, "-m", "mazepup", "assignment", folder, option]
    return " ".join(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())


@pytest.fixture(scope="module")
def image(finished, tmp_path_factory):
    """What Gradescope builds. It lies where any user can reach it, so that only the autograder's own guards hide it."""
    is_new = "import sys; sys.exit(sys.version_info < (3, 11))"
    if os.name != "posix" or os.geteuid() or subprocess.run(f"/usr/bin/python3 -c '{is_new}'", shell=True).returncode:
        pytest.skip("Gradescope runs as root, with the system's own Python.")
    folder = shutil.copytree(finished.folder, tmp_path_factory.mktemp("staff") / "assignment")
    assert "worth 100 points" in assignment(folder, "--gradescope")
    with tempfile.TemporaryDirectory() as name:
        (root := Path(name)).chmod(0o755)
        shutil.unpack_archive(folder / "private" / "gradescope.zip", root / "source")
        shutil.copy(root / "source" / "run_autograder", root)
        (root / "run_autograder").chmod(0o755)
        (root / "packages").mkdir()  # So that nothing is fetched.
        subprocess.run(["bash", root / "source" / "setup.sh"], check=True, env={"PATH": "/usr/bin:/bin"})
        yield root


def graded(root, files, user=ADA):
    for name in ("submission", "results"):
        shutil.rmtree(root / name, ignore_errors=True)
        (root / name).mkdir()
    for name, content in files.items():
        (root / "submission" / name).parent.mkdir(parents=True, exist_ok=True)
        (root / "submission" / name).write_bytes(content.encode() if isinstance(content, str) else content)
    (root / "submission_metadata.json").write_text(json.dumps({"id": 123456, "users": [user]}))
    ran = subprocess.run([root / "run_autograder"], cwd=root, env={"PATH": "/usr/bin:/bin"}, capture_output=True)
    assert (ran.returncode, ran.stderr) == (0, b"")
    return json.loads((root / "results" / "results.json").read_text()) | {"stdout": ran.stdout.decode()}


@pytest.mark.parametrize("is_zipped", [False, True])
def test_right_work_gets_full_marks(image, course, is_zipped):
    results = graded(image, {"a.zip": course.zip(course.done["007"])} if is_zipped else course.done["007"])
    assert results["score"] == sum(test["max_score"] for test in results["tests"]) == 100
    assert {tuple(sorted(test)) for test in results["tests"]} == {
        ("max_score", "name", "output", "score", "visibility")
    }


def test_a_bug_is_named_and_costs_what_it_does_in_mark(image, course, learner):
    results = graded(
        image, course.done["007"] | {"code/learner.py": learner("dictionary").replace("0 if ended else ", "")}
    )
    assert (results["score"], "looks-past-the-end" in json.dumps(results["tests"])) == (85, True)


def test_a_friends_zip_is_marked_in_the_senders_own_world_and_only_staff_are_told(image, course):
    results = graded(image, course.done["007"], ALAN)
    assert "Marked as u2" in results["stdout"]
    assert "kit of '007'" in results.pop("stdout")
    assert "007" not in json.dumps(results)


@pytest.mark.parametrize(
    ("files", "words"), [({"notes.txt": "Sorry."}, "no zip written by submit()"), ({"a.zip": "?"}, "cannot be opened")]
)
def test_the_wrong_files_still_give_results(image, files, words):
    results = graded(image, files)
    assert (results["score"], words in results["output"]) == (0, True)


def test_a_stranger_is_told_that_their_work_is_not_at_fault(image, course):
    results = graded(image, course.done["007"], {"email": "new@example.org", "id": 9, "name": "New Comer"})
    assert (results["score"], "tell your lecturer" in results["output"]) == (0, True)
    assert "Add new@example.org to the roster" in results["stdout"]


def test_the_code_reaches_no_record_no_results_no_network_and_no_other_process(image, course):
    with socket.create_server(("127.0.0.1", 0)) as server:
        tries = [
            f"open({str(image / 'run_autograder')!r})",
            f"open({str(image / 'source/assignment/private/assignment.json')!r})",
            f"open({str(image / 'results/results.json')!r}, 'w')",
            f"socket.create_connection({server.getsockname()})",
            "os.fork()",
        ]
        steps = "".join(f"    try: {one}; told += 'yes '\n    except PermissionError: told += 'no '\n" for one in tries)
        code = f"import os, socket\ndef learn(env, **settings):\n    told = ''\n{steps}    raise ValueError(told)"
        results = graded(image, course.done["007"] | {"code/learner.py": code})
    assert "ValueError: yes no no no no" in results["output"]
    assert results["score"] == 50


@pytest.mark.parametrize(
    ("users", "kits", "found"),
    [
        ([ADA], {"u2"}, "007"),
        ([ADA, ALAN], {"u2"}, "u2"),
        ([ADA, ALAN], {"u3"}, None),
        ([{"email": "U2@example.org", "name": "Ada Lovelace"}], set(), "u2"),
        ([{"email": "x@example.org", "sid": "7", "name": None}], set(), "007"),
    ],
)
def test_the_account_says_whose_worlds_to_mark_in(course, users, kits, found):
    student = student_for(users, kits, open_assignment(course.folder))
    assert (student and student.id) == found


def test_the_repositorys_workflow_fails_until_the_code_is_right(course, learner, tmp_path):
    assert "starter repository" in assignment(course.folder, "--repository")
    repository = course.folder / "repository"
    everything = "".join(path.read_text() for path in repository.rglob("*") if path.is_file())
    assert not [secret for secret in ("Lovelace", '"fixed"', "u2") if secret in everything]
    step = re.findall(r"run: python (.*)", (repository / ".github/workflows/self-check.yml").read_text())[-1].split()
    ran = course.python(repository, *step)
    assert (ran.returncode, "not-written" in ran.stdout) == (1, True)

    notebook = json.loads((repository / "learner.ipynb").read_text())
    next(cell for cell in notebook["cells"] if "def learn" in cell["source"])["source"] = learner("dictionary")
    (repository / "learner.ipynb").write_text(json.dumps(notebook))
    assert course.python(repository, *step).returncode == 0

    (repository / "report.md").write_text("Mine.")
    assert "Copy your own kit" in course.python(repository, "-m", "kit", "submit").stdout
    shutil.copytree(course.unpack("u2", tmp_path / "own") / "kit", repository / "kit", dirs_exist_ok=True)
    assert "Wrote submission-u2.zip" in course.python(repository, "-m", "kit", "submit").stdout
