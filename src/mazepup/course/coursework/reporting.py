"""Turning a starter kit's results into an agent, so that a student can have a report made from them."""

from pathlib import Path

from mazepup.basics.errors import BadValueError
from mazepup.course.coursework.inbox.unpacking import submissions_in, survey
from mazepup.course.coursework.marking.judging import read_attempt
from mazepup.course.coursework.scoring import gamma_of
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
    work, _ = read_attempt(found[0])
    if work.problems:
        raise BadValueError(" ".join(work.problems))
    world = BoxPushing(work.about.map, **work.about.rules)
    agent = Agent.from_table(world, work.table, work.history, gamma=gamma_of(work))
    settings = {"gamma": agent.gamma} if work.about.planned else dict(list(work.about.settings.items())[:12])
    return agent, Recorded(settings, spread(work.values, 4), work.about.unit, not work.about.anywhere)
