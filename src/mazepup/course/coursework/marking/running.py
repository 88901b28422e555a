"""What running a student's code showed. It is kept, so that marking again need not run the code again."""

import csv
import io
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from mazepup.basics.errors import SaveFileError
from mazepup.basics.files import read_text, write_file
from mazepup.basics.words import listing, storable
from mazepup.course.coursework.kit.checking import Answer, ask, charged_once
from mazepup.course.coursework.kit.errors import KitError
from mazepup.course.coursework.kit.exercise import Job
from mazepup.course.coursework.kit.task import Task, exercise_for
from mazepup.course.coursework.marking.program import NONSENSE, Program, RunError, Runner
from mazepup.course.coursework.marking.results import Results
from mazepup.course.coursework.setting.handing_out import tools_for
from mazepup.course.coursework.subjects.marker import Score
from mazepup.course.coursework.submission import read_answer

VERSION = 2
OPEN = "The code mark is left open."


class Run(NamedTuple):
    """What the code did, or the problem that left its mark open; and any flag."""

    scores: list[Score]  # Only in a run kept by version 0.1.0, which kept no findings.
    problems: list[str]
    flags: list[str]
    findings: list[Answer] | None = None
    idle: tuple[str, ...] = ()  # The functions that gave no results.
    ran: str = ""


def run_code(sandbox: Runner, task: Task, results: Results, sources: Mapping[str, str], secret: str) -> Run:
    """Train the student's functions afresh, and ask them the self-check's questions with numbers of our own."""
    wanted = f"def {next(iter(task.write))}"
    main = min(sources, key=lambda name: (name != results.about.main, wanted not in sources[name]))
    try:
        with sandbox.start({**sources, **tools_for(task)}, main) as program:
            jobs = task.jobs_with(lambda job: program.function(job.name))
            idle, different = _train(program, jobs, results)
            findings = [answer for name, job in jobs.items() for answer in ask(program.function(name), job, secret)]
    except RunError as error:
        return Run([], [f"{error} {OPEN}"], [])
    except (LookupError, TypeError, ValueError, ArithmeticError, AttributeError):
        return Run([], [f"{NONSENSE} {OPEN}"], [])
    findings = [read_answer(answer) for answer in charged_once(findings, task) if answer.name]
    flags = []
    if different:
        unseeded = " Its chance is not seeded, which would explain that."
        unseeded *= any(answer.name == "not-repeatable" for answer in findings)
        flags.append(f"The code does not reproduce the {listing(different)} that was handed in.{unseeded}")
    own, bugs = results.about.findings, [answer.name for answer in findings if answer.outcome == "bug"]
    if bugs and own is not None and not any(answer.outcome == "bug" for answer in own):
        flags.append(f"The student's own self-check found no bug, but with new numbers it finds {bugs[0]}.")
    if results.signs and not bugs:
        flags.append(f"The results show {results.signs[0].name}, but the code does not have that bug.")
    ran = " ".join(f"{name} gave no results. {why}" for name, why in idle.items()) or "It was run afresh."
    return Run([], [], flags, findings, tuple(idle), storable(ran))


def _train(program: Program, jobs: Mapping[str, Job], results: Results) -> tuple[dict[str, str], list[str]]:
    """Why any function gave no results, and the files that came out differently this time."""
    idle, different = {}, []
    for name, handed in results.handed.items():
        exercise = exercise_for(job := jobs[name])
        theirs = handed.files.get(answer := exercise.files[0])
        try:
            run = exercise.run(program.function(name, is_training=True), job, handed.settings)
        except KitError as error:
            if error.name == "crashes" and theirs:  # It ran for the student, so this computer may lack something.
                earlier = "".join(f" Earlier: {told}" for told in program.failures)
                raise RunError(f"The code crashed. {error}{earlier}") from None
            idle[name] = str(error)
            continue
        if run.refusal and run.refusal.name == "nothing-learnt":
            idle[name] = str(run.refusal)
        elif theirs and not _same_numbers(run.files[answer], theirs.decode("utf-8-sig", errors="replace")):
            different.append(answer)
    return idle, different


def _same_numbers(ours: str, theirs: str) -> bool:
    """Whether two CSV files agree, but for rounding."""

    def same(one: str, other: str) -> bool:
        try:
            return one == other or abs(float(one or 0) - float(other or 0)) <= 1e-6 * max(1, abs(float(one or 0)))
        except ValueError:
            return False

    try:
        cells = [[cell for row in csv.reader(io.StringIO(text, newline="")) for cell in row] for text in (ours, theirs)]
    except csv.Error:
        return False
    return len(cells[0]) == len(cells[1]) and all(map(same, *cells))


def open_runs(path: Path) -> dict[str, Run]:
    """The earlier runs, by student and submission."""
    try:
        found: Any = json.loads(read_text(path)) if path.exists() else {"version": VERSION, "runs": {}}
        if found["version"] not in (1, VERSION):
            raise ValueError
        runs = {key: Run([Score(*score) for score in scores], *rest) for key, (scores, *rest) in found["runs"].items()}
        return {
            key: run if run.findings is None else run._replace(findings=list(map(read_answer, run.findings)))
            for key, run in runs.items()
        }
    except (ValueError, TypeError, LookupError, AttributeError):
        raise SaveFileError(f"{path} is damaged. Delete it, and mark with --run again.") from None


def save_runs(path: Path, runs: Mapping[str, Run]) -> None:
    """Keep the runs."""
    write_file(path, json.dumps({"version": VERSION, "runs": runs}))
