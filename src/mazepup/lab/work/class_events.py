"""What a pupil's lab tells the class. An event holds numbers and mazepup's own names, and nothing that was typed."""

from functools import cache
from typing import TYPE_CHECKING, Any

from mazepup.pictures.charts.lines import thinned
from mazepup.worlds.maze import Maze

if TYPE_CHECKING:
    from mazepup.course.format.shapes import Setup, Task
    from mazepup.course.judging import Verdict
    from mazepup.lab.work.class_line import ClassLine

CURVE_POINTS = 100


def has_board(task: "Task") -> bool:
    """Whether it is a challenge whose answer is only settings, which the class server can try for itself."""
    from mazepup.course.setups import PROGRAMS

    return task.has_medals and not task.activity and not set(task.controls) & set(PROGRAMS)


def note_try(line: "ClassLine | None", task: "Task", verdict: "Verdict", answer: "Setup | None") -> None:
    """Note any task's verdict, with why it failed or, for the board, what passed.

    `answer` is None if it was not for the task as it is set, as with a partner's trap.
    """
    if line is None:
        return
    details = dict[str, Any]()
    if not verdict.passed:
        details["why"] = verdict.why
    elif answer is not None and has_board(task):
        details["answer"] = answer
    line.note("try", task.id, level=verdict.level, **details)


@cache
def _classic() -> str:
    return Maze().text


def note_curve(line: "ClassLine") -> None:
    """Note the curve of the pup on show, once it has stopped learning."""
    app = line.app
    agent = None if app.busy() else app.screen.agent_on_show()
    if agent is None or len(agent.history) < 2 or line.drawn == (drawn := (id(agent), agent.history.total_steps)):
        return
    line.drawn, steps = drawn, agent.history.steps
    if app.name == "task":
        place = f"task/{app.argument.partition('/')[0]}"
    elif app.name == "maze" and agent.world.text == _classic():
        place = "maze"
    else:  # Curves from worlds that pupils have changed cannot be compared.
        return
    line.note("curve", place, points=thinned(range(1, len(steps) + 1), steps, CURVE_POINTS))
