"""Running students' code in real bubblewrap. Each guard is tried only on a file or a server that the test made."""

import json
import shutil
import socket

import pytest

from mazepup import MazepupError
from mazepup.course.coursework.kit import KitError
from mazepup.course.coursework.marking.program import RunError
from mazepup.course.coursework.marking.sandbox import Sandbox
from mazepup.course.coursework.record import open_assignment
from mazepup.course.coursework.setting.handing_out import tools_for

needs_bubblewrap = pytest.mark.skipif(not shutil.which("bwrap"), reason="bubblewrap is not installed.")


def outcome_of(course, body, sandbox=None):
    """Run one line as a learner, and give what it ended with."""
    code = f"import os, socket\ndef learn(env, **settings):\n    {body}\n    raise SystemExit('allowed')"
    files = tools_for(open_assignment(course.folder).given_to("").task) | {"a.py": code}
    with pytest.raises((RunError, KitError)) as stopped, (sandbox or Sandbox(60)).start(files, "a.py") as program:
        program.function("learn")(None)
    return str(stopped.value)


@needs_bubblewrap
def test_code_is_marked_and_a_table_that_it_does_not_give_is_only_flagged(course, learner):
    buggy = learner("dictionary").replace("0 if ended else ", "")
    cells = ["%matplotlib inline\nimport not_installed", learner("sarsa_class"), "result = train(learn)\nprint(result)"]
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})
    course.hand_in("007", {"code/learner.py": buggy.replace("Random(seed)", "Random(seed + 1)")})
    course.hand_in("u2", {"code/learner.py": None, "code/mine.ipynb": notebook})
    course.hand_in("u3", {"code/learner.py": "def learn(env, **settings):\n    1 / 0"})
    rows = course.mark(Sandbox())
    assert (rows["007"]["code"], rows["007"]["total"]) == ("40", "85")  # A quarter of 40, and the 5 for showing no bug.
    assert "does not reproduce" in rows["007"]["flags"]
    assert "looks-past-the-end" in (course.out / "students" / "student-007.html").read_text()
    assert (rows["u2"]["total"], rows["u2"]["flags"]) == ("100", "")
    assert (rows["u3"]["code"], rows["u3"]["policy"]) == ("", "25")
    assert "ZeroDivisionError" in rows["u3"]["problems"]
    assert course.mark() == rows  # Marking again without running keeps what the run found.


@needs_bubblewrap
def test_code_has_no_network(course):
    with socket.create_server(("127.0.0.1", 0)) as server:
        assert "ConnectionRefusedError" in outcome_of(course, f"socket.create_connection({server.getsockname()})")


@needs_bubblewrap
def test_code_sees_no_other_files_and_no_environment(course, monkeypatch, tmp_path):
    monkeypatch.setenv("COURSE_NOTE", "private")
    assert "allowed" in outcome_of(course, "open('mine.txt', 'w').write('x')")
    assert "KeyError" in outcome_of(course, "os.environ['COURSE_NOTE']")
    assert "FileNotFoundError" in outcome_of(course, f"open({str(course.folder / 'private' / 'assignment.json')!r})")
    assert "ImportError" in outcome_of(course, "from mazepup import solve").replace("ModuleNotFound", "Import")


@needs_bubblewrap
def test_marks_kept_among_pythons_own_folders_are_still_hidden(course, monkeypatch, tmp_path):
    monkeypatch.setattr("site.getsitepackages", lambda: [str(tmp_path)])
    peek = f"open({str(course.folder / 'private' / 'assignment.json')!r})"
    assert "allowed" in outcome_of(course, peek)
    assert "FileNotFoundError" in outcome_of(course, peek, Sandbox(hidden=(course.folder,)))
    assert "Read-only" in outcome_of(course, f"open({str(tmp_path / 'new.txt')!r}, 'w')")


@needs_bubblewrap
def test_time_memory_processes_and_disk_are_capped(course):
    assert "stopped after 1 seconds" in outcome_of(course, "while True: print('x' * 1000)", Sandbox(1))
    assert "The limit is 300 MB" in outcome_of(course, "bytearray(400_000_000)", Sandbox(60, 300))
    assert "PermissionError" in outcome_of(course, "os.fork()")
    assert "No space left" in outcome_of(course, "[open(str(n), 'wb').write(bytes(10**7)) for n in range(5)]")


@pytest.mark.parametrize("program", [None, "#!/bin/sh\necho 'No permissions to create a namespace' >&2; exit 1"])
def test_without_a_working_sandbox_nothing_is_run(course, monkeypatch, tmp_path, program):
    if program:
        (tmp_path / "bwrap").write_text(program)
        (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    course.hand_in("007")
    with pytest.raises(MazepupError, match="apt install bubblewrap"):
        course.mark(Sandbox())
    assert not course.out.exists()


FAKES = {
    "nothing found": "import kit, kit.checking as c\nkit.check = c.ask = c.check_all = lambda *a, **k: []\n",
    "no questions to ask": "from kit.subjects.control import Learn\nLearn.basics = Learn.questions = ()\n",
    "advice in place of an answer": "import kit.calling as c, kit\nreal = c.for_checking\n"
    "def soft(*a, **k):\n    raise kit.KitError('fine', 'Fine.', 'advice')\n"
    "c.for_checking = lambda exercise, function, seconds: soft if seconds else real(exercise, function, seconds)\n",
}


@needs_bubblewrap
@pytest.mark.parametrize("fake", FAKES)
def test_code_cannot_pass_by_changing_the_self_check(course, learner, fake):
    buggy = learner("dictionary").replace("gamma * future", "0")
    course.hand_in("007", {"code/learner.py": FAKES[fake] + buggy})
    assert course.mark(Sandbox())["007"]["code"] == "0"


@needs_bubblewrap
@pytest.mark.parametrize("line", ['{"result": [{"pairs": []}, [1, 1, 9], {"pairs": 3}]}', "[1]", '{"mistake": 5}', "?"])
def test_code_that_writes_its_own_answers_gets_no_mark(course, line):
    writing = f"for n in range(3, 9):\n        with suppress(OSError): os.write(n, {line.encode()!r} + b'\\n')"
    code = f"import os\nfrom contextlib import suppress\ndef learn(env, **settings):\n    {writing}"
    course.hand_in("007", {"code/learner.py": code})
    row = course.mark(Sandbox())["007"]
    assert (row["code"], "makes no sense" in row["problems"]) == ("", True)
