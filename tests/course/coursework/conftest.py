"""A small class that has done the assignment, each student in a real kit with plain Python."""

import csv
import io
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from mazepup.course.coursework.marking import mark_all
from mazepup.course.coursework.setting import set_assignment
from mazepup.course.coursework.students.roster import Student
from mazepup.worlds.box_pushing.box_rules import LEVELS

collect_ignore = ["learners"]
LEARNERS = Path(__file__).parent / "learners"
STUDENTS = [
    Student("007", "Ada Lovelace", ("007", "alove@example.org")),
    Student("u2", "Alan Turing", ("u2",)),
    Student("u3", "=1+1 <b>Hopper</b>", ("u3",)),
]


@pytest.fixture(scope="session")
def learner():
    return lambda name: (LEARNERS / f"{name}.py").read_text()


class Course:
    def __init__(self, folder):
        self.folder, self.inbox = folder / "assignment", folder / "inbox"
        self.out = self.folder / "private" / "marks"

    def unpack(self, student, where, code=None):
        """Unzip a kit, and put some code in place of the skeleton's `learn`."""
        shutil.unpack_archive(self.folder / "hand-out" / f"boxpushing-{student}.zip", where)
        script = where / "boxpushing" / "learner.py"
        if code:
            before, _, rest = script.read_text().partition("def learn(")
            script.write_text(before + code + rest.partition("    return table\n")[2])
        return script.parent

    @staticmethod
    def python(kit, *arguments, typed=""):
        """With -S, no installed package can be imported."""
        command = [sys.executable, "-S", "-E", *arguments]
        return subprocess.run(command, cwd=kit, input=typed, capture_output=True, text=True, timeout=120)

    @staticmethod
    def zip(files):
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                if content is not None:
                    archive.writestr(name, content)
        return data.getvalue()

    def hand_in(self, student, changes=None, name=None):
        self.inbox.mkdir(exist_ok=True)
        (self.inbox / (name or f"submission-{student}.zip")).write_bytes(self.zip(self.done[student] | (changes or {})))

    def mark(self, sandbox=None):
        mark_all(self.inbox, self.folder, sandbox)
        return self.rows()

    def rows(self):
        text = (self.out / "marks.csv").read_text(encoding="utf-8-sig")
        return {row["student"]: row for row in csv.DictReader(io.StringIO(text), delimiter=text[len("student")])}


@pytest.fixture(scope="session")
def finished(tmp_path_factory, learner):
    folder = tmp_path_factory.mktemp("class")
    course = Course(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("secrets.token_hex", lambda size: "fixed")
        set_assignment(course.folder, LEVELS["corner"], STUDENTS)
    course.done = {}
    for student, name in zip(STUDENTS, ("dictionary", "sarsa_class", "value_iteration"), strict=True):
        kit = course.unpack(student.id, folder / student.id, learner(name))
        (kit / "report.md").write_text(f"The report of {student.id}.")
        ran = course.python(kit, "learner.py")
        assert ran.returncode == 0, ran.stderr
        with zipfile.ZipFile(kit / f"submission-{student.id}.zip") as archive:
            course.done[student.id] = {name: archive.read(name) for name in archive.namelist()}
    return course


@pytest.fixture
def course(finished, tmp_path):
    course = Course(tmp_path)
    shutil.copytree(finished.folder, course.folder)
    course.done = finished.done
    return course
