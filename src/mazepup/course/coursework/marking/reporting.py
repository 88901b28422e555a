"""Turning a starter kit's results into an agent, so that a student can have a report made from them."""

from pathlib import Path

from mazepup.basics.errors import BadValueError
from mazepup.course.coursework.inbox.unpacking import submissions_in, survey
from mazepup.course.coursework.kit.exercise import Job
from mazepup.course.coursework.kit.rules import BOX_RULES
from mazepup.course.coursework.marking.results import read_files, sort_out
from mazepup.course.coursework.subjects.control.marking import LearnMarker
from mazepup.course.coursework.subjects.control.work import read_work
from mazepup.training.agent import Agent
from mazepup.training.report.figures import spread
from mazepup.training.report.sections import Recorded
from mazepup.worlds.box_pushing import BoxPushing


def open_results(path: Path) -> tuple[Agent, Recorded]:
    """Read a `results` folder or a submission's zip. Gives the agent, and the record of its run."""
    top = survey(path)
    found = [folder for _, folder in submissions_in(top)]
    if len(found) != 1:
        raise BadValueError(top.problem or f"{path} must hold the results of one run of a starter kit.")
    files, about, problems = read_files(found[0], LearnMarker.exercise.files)
    drawn = about.runs.get("learn", {}).get("world")
    if not problems and not (isinstance(drawn, dict) and drawn.keys() >= {"map", *BOX_RULES}):
        raise BadValueError("A report can be made only from BoxPushing results. Plot the CSV files of any others.")
    handed = sort_out(Job("learn", "control", drawn or {}, LearnMarker.usual, {}), about, files)
    work = read_work(handed)
    if problems or handed.problems or not drawn:
        raise BadValueError(" ".join(problems + handed.problems))
    world = BoxPushing(list(map(str, drawn["map"])), **{name: drawn[name] for name in BOX_RULES})
    agent = Agent.from_table(world, work.table, work.history, gamma=work.gamma)
    settings = {"gamma": agent.gamma} if work.planned else dict(list(work.settings.items())[:12])
    return agent, Recorded(settings, spread(work.values, 4), work.unit, not work.anywhere)
