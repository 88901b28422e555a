"""What a pupil's lab tells the class. An event holds numbers and mazepup's own names, and nothing that was typed."""

from functools import cache
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import MazepupError
from mazepup.basics.world_info import is_known
from mazepup.pictures.charts.lines import thinned
from mazepup.worlds.maze import Maze

if TYPE_CHECKING:
    from mazepup.course.format.shapes import Task
    from mazepup.course.judging import Verdict
    from mazepup.lab.screens.task.trying import Trying
    from mazepup.lab.work.class_line import ClassLine

CURVE_POINTS = 100


def has_board(task: "Task") -> bool:
    """Whether it is a challenge whose answer is only settings, which the class server can try for itself."""
    from mazepup.course.setups import PROGRAMS

    return task.has_medals and not task.activity and not set(task.controls) & set(PROGRAMS)


def note_try(line: "ClassLine", trying: "Trying", verdict: "Verdict") -> None:
    """Note a verdict, with why the answer failed or, for the board, what it was."""
    task, judging, details = trying.task, trying.judging, dict[str, Any]()
    if not line.seat:
        return
    if verdict.passed:
        if judging and trying.keeps and has_board(task):
            details["answer"] = judging.answer
    else:
        details["reply"] = next((at for at, wrong in enumerate(task.wrong) if wrong.reply == verdict.reply), None)
        if judging and judging.typical and judging.seeds > 1 and is_known(judging.typical.trial.world):
            try:
                details["cause"] = judging.typical.trial.measure("cause").value
            except MazepupError:
                details["cause"] = "none"
    line.note("try", task.id, level=verdict.level, **details)


@cache
def _classic() -> str:
    return Maze().text


def note_curve(line: "ClassLine") -> None:
    """Note the curve of the pup on show, once it has stopped learning."""
    app = line.app
    screen: Any = app.screen
    if app.name not in ("maze", "task") or screen.busy():
        return
    trying = getattr(screen, "trying", None)
    agent = screen.bench.agent if app.name == "maze" else trying and trying.showing and trying.showing.agent
    if not agent or len(agent.history) < 2 or line.drawn == (drawn := (id(agent), agent.history.total_steps)):
        return
    line.drawn, steps = drawn, agent.history.steps
    if trying or agent.world.text == _classic():  # Curves from mazes that pupils drew cannot be compared.
        points = thinned(range(1, len(steps) + 1), steps, CURVE_POINTS)
        line.note("curve", f"task/{trying.task.id}" if trying else "maze", points=points)
