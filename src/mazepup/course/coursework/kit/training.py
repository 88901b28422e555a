"""Running your functions in your worlds, and showing what came of it."""

import json
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from .calling import Functions, by_name, checker, crash_in_words, for_training
from .checking import Answer
from .errors import KIT, KitError, plainly
from .exercise import Run
from .task import Task, exercise_for, my_task, stamp

FORMAT, VERSION = "mazepup submission", 2


class Result:
    """The `runs` of your functions, by name. With only one, its parts are here too, such as `result.table`."""

    def __init__(self, task: Task, functions: Functions) -> None:
        self.runs: dict[str, Run] = {}
        self.task, self.functions = task, functions
        self.used: dict[str, dict[str, Any]] = {}  # The settings of each run.
        self.failures: dict[str, str] = {}

    def __getattr__(self, name: str) -> Any:
        if len(runs := vars(self).get("runs", {})) != 1:
            raise AttributeError(f"A result has no {name}. Its runs are {', '.join(runs)}: type result.runs[NAME].")
        return next(iter(self.used.values())) if name == "settings" else getattr(next(iter(runs.values())), name)

    def files(self, main: str = "", findings: Sequence[Answer] | None = None) -> dict[str, str]:
        """Each run's CSV files, and a note of how they were made."""
        task = self.task
        about = {"format": FORMAT, "version": VERSION, "assignment": task.assignment, "student": task.student}
        about |= {"variant": stamp(task.worlds), "main": main, "written": datetime.now(UTC).isoformat()}
        about["runs"] = {name: run.note | {"settings": self.used[name]} for name, run in self.runs.items()}
        about["findings"] = None if findings is None else [answer for answer in findings if answer.name]
        try:
            note = json.dumps(about, indent=1, allow_nan=False)
        except (TypeError, ValueError):
            raise KitError("settings", "Each setting must be a plain number, a word, or a list of them.") from None
        return {"submission.json": note} | {
            name: text for run in self.runs.values() for name, text in run.files.items()
        }

    def save(self, folder: str | Path = KIT.parent / "results") -> None:
        """Write those files, to make your plots from."""
        Path(folder).mkdir(parents=True, exist_ok=True)
        for name, text in self.files().items():
            Path(folder, name).write_text(text, encoding="utf-8")

    def __repr__(self) -> str:
        told = {name: repr(run) for name, run in self.runs.items()}
        told |= {name: f"It did not run. {why}" for name, why in self.failures.items()}
        if len(self.task.write) == 1:
            return "".join(told.values())
        return "\n".join(f"{name}(): {told[name]}" for name in self.task.write if name in told)


@plainly()
def train(*functions: Callable[..., Any] | Functions, **settings: Any) -> Result:
    """Run your functions in your worlds. A setting that is left out has the value in the brief."""
    task = my_task()
    return train_all(by_name(functions, task), task, settings)


def train_all(functions: Functions, task: Task, settings: Mapping[str, Any]) -> Result:
    """Where a task has several runs, each has its settings under its own name, and one that fails stops no other."""
    result = Result(task, functions)
    jobs = {name: job for name, job in task.jobs_with(checker(functions)).items() if job.world}
    by_job = settings if len(jobs) > 1 else dict.fromkeys(jobs, settings)
    for name, given in by_job.items():
        if name not in jobs or not isinstance(given, Mapping):
            example = f"{next(iter(jobs))}={{'seed': 2}}"
            raise KitError("settings", f"Give each function's settings under its own name, like {example}.")
    for name in (name for name in jobs if name in functions):
        job, exercise = jobs[name], exercise_for(jobs[name])
        exercise.check_settings(used := {**job.settings, **by_job.get(name, {})}, job.settings)
        try:
            result.runs[name], result.used[name] = exercise.run(for_training(name, functions[name]), job, used), used
        except Exception as error:
            if len(task.write) == 1:
                raise
            result.failures[name] = str(error) if isinstance(error, KitError) else crash_in_words(error)
    return result
