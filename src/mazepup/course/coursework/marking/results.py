"""Judging the results in one attempt, as data, with nothing run."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from mazepup.basics.errors import FileError, MazepupError
from mazepup.course.coursework.inbox.unpacking import Node, read
from mazepup.course.coursework.inbox.uploads import MOST_ABOUT_BYTES
from mazepup.course.coursework.kit.checking import Answer
from mazepup.course.coursework.kit.errors import KitError
from mazepup.course.coursework.kit.exercise import Job
from mazepup.course.coursework.kit.task import Task, exercise_for
from mazepup.course.coursework.subjects import marker_for
from mazepup.course.coursework.subjects.marker import Handed, Judgement, Passes, Score
from mazepup.course.coursework.submission import About, read_about

ABOUT = "submission.json"


class Results(NamedTuple):
    """What an attempt holds for each function that runs, and what that shows."""

    about: About
    files: dict[str, bytes]
    handed: dict[str, Handed]
    judged: dict[str, Judgement]
    problems: list[str]

    @property
    def scores(self) -> list[Score]:
        """The scores for every function's items."""
        return [score for judgement in self.judged.values() for score in judgement.scores]

    @property
    def signs(self) -> list[Answer]:
        """The bugs that the results prove."""
        return [
            Answer("", "bug", sign.name, str(sign), function, sign.weight == "basic")
            for function, judgement in self.judged.items()
            for sign in judgement.signs
        ]

    @property
    def keeps_to_brief(self) -> bool:
        """Whether every run is there, whole, and was as long as the brief says."""
        return all(not one.problems and marker_for(one.job).keeps_to_brief(one) for one in self.handed.values())


def read_files(folder: Node, names: Iterable[str]) -> tuple[dict[str, bytes], About, list[str]]:
    """Some of an attempt's files, what it says of itself, and why any could not be read."""
    files, about, problems = {}, About(), [f"{ABOUT} is missing."] * (ABOUT not in folder.children)
    for name in (ABOUT, *names):
        try:
            if node := folder.children.get(name):
                files[name] = read(node, MOST_ABOUT_BYTES) if name == ABOUT else read(node)
        except FileError as error:
            problems.append(str(error))
    try:
        about = read_about(files[ABOUT]) if ABOUT in files else about
    except MazepupError as error:
        problems.append(str(error))
    return files, about, problems


def sort_out(job: Job, about: About, files: Mapping[str, bytes]) -> Handed:
    """One function's share of an attempt. Settings that make no sense give way to the brief's."""
    handed = Handed(job, note := about.runs.get(job.name, {}), files)
    try:
        exercise_for(job).check_settings(handed.settings, job.settings)
    except KitError as error:
        handed = Handed(job, {**note, "settings": {}}, files)
        handed.problems.append(f"{ABOUT} cannot be read: {error}")
    return handed


def judge_results(folder: Node, task: Task, passes: Passes) -> Results:
    """Judge all that can be read."""
    jobs = [job for job in task.jobs.values() if job.world]
    files, about, problems = read_files(folder, [name for job in jobs for name in exercise_for(job).files])
    handed = {job.name: sort_out(job, about, files) for job in jobs}
    judged = {job.name: marker_for(job).judge(handed[job.name], passes) for job in jobs}
    unread = tuple(f"{problem.split()[0]} is missing" for problem in problems)
    problems += [told for one in handed.values() for told in one.problems if not told.startswith(unread)]
    return Results(about, files, handed, judged, problems)
