"""Marking one submission inside Gradescope's container. `run_autograder` starts this, as root, in /autograder."""

import json
import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any, NamedTuple

from mazepup.basics.words import listing
from mazepup.course.coursework.inbox.collecting import parcel_of
from mazepup.course.coursework.inbox.unpacking import survey
from mazepup.course.coursework.inbox.uploads import Upload
from mazepup.course.coursework.marking.grading import grade
from mazepup.course.coursework.marking.judging import Job, Marked, mark_one
from mazepup.course.coursework.marking.program import ENVIRONMENT, PYTHON_OPTIONS, Program, inside, talking_to
from mazepup.course.coursework.marking.sandbox import SOCKET, no_new_processes
from mazepup.course.coursework.record import Assignment, open_assignment
from mazepup.course.coursework.rubric import Rubric, title_of
from mazepup.course.coursework.students.register import Register
from mazepup.course.coursework.students.roster import Student

NOBODY = 65534
PRIVATE = ("source", "submission", "results", "submission_metadata.json")
UNKNOWN = (
    "This account fits no one student on the course's roster, so it is not known which world to mark it in. "
    "Nothing is wrong with your work: tell your lecturer."
)


class OtherUser(NamedTuple):
    """A container forbids bubblewrap. So the code runs as nobody, who may not read our files, fork or use a network."""

    packages: Path
    seconds: float
    megabytes: int

    @contextmanager
    def start(self, texts: Mapping[str, str], main: str) -> Iterator[Program]:
        """Load one of some files, so that its functions can be called."""
        os.chown(home := mkdtemp(), NOBODY, NOBODY)
        process = subprocess.Popen(
            [os.path.realpath(sys.executable), *PYTHON_OPTIONS, inside()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=home,
            env=ENVIRONMENT | {"HOME": home},
            user=NOBODY,
            group=NOBODY,
            extra_groups=[],
            start_new_session=True,
        )
        job = {"files": texts, "main": main, "packages": [str(self.packages)]}
        job["filter"] = no_new_processes(also=[SOCKET[platform.machine()]]).hex()
        try:
            with talking_to(process, job, self.seconds, self.megabytes) as program:
                yield program
        finally:
            shutil.rmtree(home, ignore_errors=True)


def student_for(users: Sequence[Mapping[str, Any]], kits: set[str], assignment: Assignment) -> Student | None:
    """Whose worlds to mark in. Gradescope knows who was logged in, so a kit only chooses among a group or namesakes."""
    if not any(place for place, _ in assignment.dealt.values()):
        return assignment.students.get(min(kits, default=""), Student("", ""))
    register, found = Register(assignment.students.values()), set[str]()
    for user in users:
        number, address, name = (str(user.get(key) or "") for key in ("sid", "email", "name"))
        by_id = (register.with_id(text) for text in (number, address, address.partition("@")[0]) if text)
        found |= next(filter(None, by_id), set[str]()) or register.with_name(name)
    found = found & kits or found
    return assignment.students[min(found)] if len(found) == 1 else None


def as_results(marked: Marked, rubric: Rubric) -> dict[str, Any]:
    """Marks in the form of results.json. A mark that would be left open for a person is 0, with the reason."""
    grades, tests = grade(marked.evidence, rubric), []
    for part in rubric.parts:
        for line in grades.lines.get(part, ()):
            most = {} if line.most is None else {"max_score": line.most}
            tests.append(
                {"name": f"{title_of(part)}: {line.about}", "score": line.marks, "output": line.feedback} | most
            )
        if part not in grades.lines:
            why = " ".join(marked.problems).replace("The code mark is left open.", "Fix that, and hand it in again.")
            tests.append({"name": title_of(part), "score": 0, "max_score": rubric.most(part), "output": why})
    return {
        "score": min(rubric.cap, sum(grades.marks.values())),
        "output": "\n".join([*marked.problems, "Nothing here reads your report. A marker may change these marks."]),
        "output_format": "text",  # The usual form would show a student's own words as HTML.
        "tests": [test | {"visibility": "visible"} for test in tests],
    }


def main(root: Path, seconds: float, megabytes: int) -> None:
    """Mark the submission. What is printed is shown to staff only."""
    (root / "results").mkdir(exist_ok=True)
    for name in PRIVATE:
        (root / name).chmod(0o700)
    folder, told = root / "source" / "assignment", json.loads((root / PRIVATE[-1]).read_text(encoding="utf-8"))
    assignment, upload = open_assignment(folder), Upload(survey(root / "submission"), "")
    results: dict[str, Any] = {"score": 0, "output": UNKNOWN, "output_format": "text"}
    if student := student_for(told["users"], upload.kits, assignment):
        rubric, runner = assignment.rubric(folder), OtherUser(root / "packages", seconds, megabytes)
        parcel = parcel_of(student, upload, assignment.outline.name)
        with TemporaryDirectory() as pages:
            # Students see the numbers in their feedback, so each submission is asked about new ones.
            secret = f"{assignment.secret} {told['id']}"
            marked = mark_one(Job(parcel, assignment.given_to(student.id), rubric, runner, Path(pages), secret))
        if marked.run:
            marked.take(marked.run, rubric)
        results = as_results(marked, rubric)
        print(f"Marked as {student.id or 'anybody'}.", *marked.flags, sep="\n")
    else:
        addresses = listing(str(user.get("email")) for user in told["users"])
        print(f"Add {addresses} to the roster, set the assignment again, upload its autograder, and regrade.")
    (root / "results" / "results.json").write_text(json.dumps(results, indent=1), encoding="utf-8")


if __name__ == "__main__":
    main(Path.cwd(), float(sys.argv[1]), int(sys.argv[2]))
