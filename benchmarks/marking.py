"""How long it takes to set and mark each shipped assignment, when every student hands in the model solution."""

import argparse
import json
import resource
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random

from measure import report

from mazepup.basics.computer import cores
from mazepup.course.coursework.kit.task import Task, stamp
from mazepup.course.coursework.outline import shipped
from mazepup.course.coursework.record import open_assignment

PDF_BYTES, REPORT_WORDS = 300_000, 1000


def timed(what: str, folder: Path, *arguments: str) -> None:
    """Run a command, and print how long it took and how many cores it kept busy."""
    began, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-m", "mazepup", *arguments], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    seconds, after = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
    report(what, seconds, "s")
    if "--run" not in arguments:  # The sandboxes' time is not counted as ours.
        used = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        report("  processor time", used, "s")
        report("  cores kept busy", used / seconds, f"of {cores()}")


def work_of(folder: Path, task: Task) -> dict[str, bytes]:
    """Submit the model solution from one student's kit. Gives what is in the zip, but for the report."""
    shutil.unpack_archive(
        folder / "assignment" / "hand-out" / f"{task.assignment}-{task.student}.zip", folder / task.student
    )
    kit = folder / task.student / task.assignment
    shutil.copy(folder / "assignment" / "private" / "solution.py", kit / "learner.py")
    (kit / "report.txt").write_text("To come.")
    subprocess.run([sys.executable, "-m", "kit", "submit"], cwd=kit, check=True, stdout=subprocess.DEVNULL)
    with zipfile.ZipFile(kit / task.zip_name) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name != "report.txt"}


def report_by(number: int) -> dict[str, str | bytes]:
    """Every other report is as large as a PDF with plots. The rest are words, which are compared for likeness."""
    rng = Random(number)
    if number % 2:
        return {"report.pdf": rng.randbytes(PDF_BYTES)}
    return {"report.md": " ".join(f"word{rng.randrange(500)}" for _ in range(REPORT_WORDS))}


def hand_in(folder: Path, runs: int | None) -> None:
    """Write a bulk download. If only so many students train, the rest hand in those results as their own."""
    assignment = open_assignment(folder / "assignment")
    tasks = [assignment.given_to(key).task for key in assignment.students]
    with ThreadPoolExecutor(cores()) as pool:
        results = list(pool.map(partial(work_of, folder), tasks[:runs]))
    with zipfile.ZipFile(folder / "download.zip", "w") as download:
        for number, (task, files) in enumerate(zip(tasks, cycle(results))):
            about = json.loads(files["submission.json"]) | {"student": task.student, "variant": stamp(task.worlds)}
            own = {**files, "submission.json": json.dumps(about)}
            name = f"{assignment.students[task.student].name}_{number}_assignsubmission_file_/work.zip"
            with download.open(name, "w") as inner, zipfile.ZipFile(inner, "w", zipfile.ZIP_DEFLATED) as archive:
                for path, content in (own | report_by(number)).items():
                    archive.writestr(path, content)


def measure(name: str, size: int, runs: int | None, *, run_code: bool) -> None:
    """Set, hand in and mark."""
    with tempfile.TemporaryDirectory() as place:
        folder = Path(place)
        (folder / "class.csv").write_text("id,name\n" + "".join(f"s{n},Student {n}\n" for n in range(size)))
        timed(f"{name}: setting for {size} students", folder, "assignment", "--from", name, "--roster", "class.csv")
        hand_in(folder, runs)
        timed(f"{name}: marking {size} students", folder, "mark", "download.zip")
        timed(f"{name}: marking them again", folder, "mark", "download.zip")
        if run_code:
            timed(f"{name}: marking them with --run", folder, "mark", "download.zip", "--run")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[30, 300], help="Numbers of students.")
    parser.add_argument("--only", action="append", choices=shipped(), help="One assignment. Repeat it.")
    parser.add_argument("--runs", type=int, help="To save time, only so many train. The rest copy, which may not fit.")
    parser.add_argument("--run", action="store_true", help="Time `mark --run` too, which needs bubblewrap.")
    asked = parser.parse_args()
    for name in asked.only or shipped():
        for size in asked.sizes:
            measure(name, size, asked.runs, run_code=asked.run)
