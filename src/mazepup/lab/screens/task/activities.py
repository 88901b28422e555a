"""Finding the part of the lab that a task names as its activity."""

import importlib
from pathlib import Path
from typing import Any

from mazepup.basics.errors import NotFoundError, did_you_mean
from mazepup.basics.words import listing
from mazepup.course.format.shapes import Task
from mazepup.lab import screens
from mazepup.lab.app import App
from mazepup.lab.screens.course.work import CourseWork


def make_activity(app: App, activity: str) -> Any:
    """The activity "games/coins" comes from `make(app, name, "coins")` in games/activity.py."""
    first, _, rest = activity.partition("/")
    module = f"{screens.__name__}.{first.replace('-', '_')}.activity"
    starts = [f"{path.parent.name}/" for path in sorted(Path(screens.__file__).parent.glob("*/activity.py*"))]
    if f"{first}/" not in starts:
        advice = did_you_mean(f"{first}/", starts) or f" Each starts with {listing(map(repr, starts), 'or')}."
        raise NotFoundError(f"This lab has no activity called {activity!r}.{advice}")
    return importlib.import_module(module).make(app, "activity", rest)


def open_activity(task: Task) -> None:
    """Open a task's activity as the lab would, so that a mistake is met before a class meets it."""
    app = App("course")
    work, app.argument = app.shared(CourseWork), task.id
    work.course = work.course._replace(tasks={task.id: task})
    make_activity(app, task.activity)
