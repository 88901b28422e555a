"""How long it takes to set and mark coursework for a class. Give numbers of students, or they are 30 and 300."""

import json
import resource
import runpy
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from measure import report

from mazepup.basics.computer import cores
from mazepup.course.coursework.kit import Environment, training
from mazepup.course.coursework.kit.world import board_of
from mazepup.course.coursework.setting import open_assignment

LEARNER = Path(__file__).parents[1] / "tests" / "course" / "coursework" / "learners" / "dictionary.py"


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


def hand_in(folder: Path) -> None:
    """Write a bulk download. Every student hands in a full-sized run, which is marked on their own map."""
    assignment = open_assignment(folder / "assignment")
    task, learn = assignment.common, runpy.run_path(str(LEARNER))["learn"]
    env = Environment(board_of(task))
    result = training.Result(learn, task["settings"], env, training.run_learner(learn, env, task["settings"]))
    training.my_task = lambda: task
    files = result.files("learner.py") | {"code/learner.py": LEARNER.read_text()}
    with zipfile.ZipFile(folder / "download.zip", "w") as download:
        for number, (key, student) in enumerate(assignment.students.items()):
            about = json.loads(files["submission.json"]) | {"student": key, "map": assignment.tasks[key]["map"]}
            own = files | {"submission.json": json.dumps(about), "report.md": f"The report of {key}."}
            name = f"{student.name}_{number}_assignsubmission_file_/work.zip"
            with download.open(name, "w") as inner, zipfile.ZipFile(inner, "w", zipfile.ZIP_DEFLATED) as archive:
                for path, text in own.items():
                    archive.writestr(path, text)


def measure(size: int) -> None:
    """Set, hand in and mark."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "class.csv").write_text("id,name\n" + "".join(f"s{n},Student {n}\n" for n in range(size)))
        timed(f"setting {size} different maps", folder, "assignment", "--roster", "class.csv")
        hand_in(folder)
        timed(f"marking {size} students", folder, "mark", "download.zip")
        if shutil.which("bwrap"):
            timed(f"marking {size} students, with --run", folder, "mark", "download.zip", "--run")


if __name__ == "__main__":
    for size in sys.argv[1:] or (30, 300):
        measure(int(size))
