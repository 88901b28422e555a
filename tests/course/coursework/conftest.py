"""A small class that has done the assignment, each student in a real kit with plain Python."""

import csv
import io
import runpy
import shutil
import subprocess
import sys
import zipfile
from contextlib import nullcontext
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest

from mazepup.course.coursework.inbox.unpacking import survey
from mazepup.course.coursework.kit.calling import for_checking
from mazepup.course.coursework.kit.checking import check_all
from mazepup.course.coursework.kit.errors import KitError
from mazepup.course.coursework.kit.task import exercise_for
from mazepup.course.coursework.kit.training import Result, train_all
from mazepup.course.coursework.marking import mark_all
from mazepup.course.coursework.marking.grading import grade
from mazepup.course.coursework.marking.judging import Marked, evidence_in
from mazepup.course.coursework.marking.results import judge_results
from mazepup.course.coursework.marking.running import run_code
from mazepup.course.coursework.outline import find_outline
from mazepup.course.coursework.record import open_assignment
from mazepup.course.coursework.setting import set_assignment
from mazepup.course.coursework.students.roster import Student
from mazepup.worlds.box_pushing.box_rules import LEVELS

collect_ignore_glob = ["*learners"]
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
    def __init__(self, folder, name="boxpushing"):
        self.name = name
        self.folder, self.inbox = folder / "assignment", folder / "inbox"
        self.out = self.folder / "private" / "marks"

    def unpack(self, student, where, code=None):
        """Unzip a kit, and put some code in place of the skeleton's `learn`."""
        shutil.unpack_archive(self.folder / "hand-out" / f"{self.name}-{student}.zip", where)
        script = where / self.name / "learner.py"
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


@pytest.fixture
def new_course(tmp_path):
    """Set any assignment for the small class."""

    def set_up(name, **options):
        source = find_outline(str(name))
        course = Course(tmp_path, source.stem)
        course.told = " ".join(set_assignment(course.folder, roster=STUDENTS, source=source, **options))
        return course

    return set_up


class Desk:
    """One student's task. Their code is checked, trained and marked by the real parts, but all in this process."""

    def __init__(self, folder, source, board=None):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("secrets.token_hex", lambda size: "fixed")
            set_assignment(folder, board, STUDENTS[1:2], source=find_outline(str(source)))
        self.folder, self.assignment = folder, open_assignment(folder)
        self.task, self.rubric = self.assignment.given_to("u2").task, self.assignment.rubric(folder)

    def functions(self, code):
        if "numpy" in code:
            pytest.importorskip("numpy")
        (path := self.folder / f"learner-{abs(hash(code))}.py").write_text(code, encoding="utf-8")
        names = runpy.run_path(str(path))
        return {name: names[name] for name in self.task.write if name in names}

    def check(self, code, seed=0):
        """The names of what the self-check finds in the functions that the code has."""
        functions = self.functions(code)
        return [answer.name for answer in check_all(functions, self.task, seed, only=functions) if answer.name]

    def mark(self, code, run=True, own_check=False, result=None, **settings):
        """Gives `marks` by part, `total`, the `names` of what was found, `lines` by what each is for, and `flags`.

        The `result` of an earlier marking saves training again.
        """
        functions, inbox = self.functions(code), self.folder / "inbox"
        try:
            result = result or train_all(functions, self.task, settings)
        except (KitError, ArithmeticError, LookupError, TypeError, ValueError):
            result = Result(self.task, functions)
        shutil.rmtree(inbox, ignore_errors=True)
        inbox.mkdir()
        for name, text in result.files(findings=check_all(functions, self.task) if own_check else None).items():
            (inbox / name).write_text(text, encoding="utf-8")
        results = judge_results(survey(inbox), self.task, self.rubric.passes)
        marked = Marked(STUDENTS[1], results.problems, [], evidence=evidence_in(results, self.task))

        def function(name, is_training=False):
            return for_checking(exercise_for(self.task.jobs[name]), functions.get(name), 0 if is_training else None)

        if run:
            here = SimpleNamespace(start=lambda *_: nullcontext(SimpleNamespace(function=function, failures=[])))
            marked.take(run_code(here, self.task, results, {"learner.py": code}, "secret"), self.rubric)
        grades, evidence = grade(marked.evidence, self.rubric), marked.evidence
        return SimpleNamespace(
            marks=grades.marks,
            total=sum(grades.marks.values()),
            names=[answer.name for answer in (evidence.found if run else evidence.shown) or ()],
            found=evidence.found,
            lines={line.about: line for lines in grades.lines.values() for line in lines},
            notes=grades.notes,
            flags=marked.flags,
            problems=marked.problems,
            results=results,
            result=result,
        )


@pytest.fixture(scope="session")
def desk(tmp_path_factory):
    """desk("bandits"), desk("boxpushing", LEVELS["corner"]) or desk(path)."""
    return cache(lambda source, board=None: Desk(tmp_path_factory.mktemp("desk"), source, board))
