"""Finding the part of the lab that a task names as its activity."""

import importlib
from pathlib import Path

from mazepup.basics.errors import BadValueError, NotFoundError, did_you_mean
from mazepup.basics.markup import Markup
from mazepup.basics.messages import phrase
from mazepup.basics.words import listing, sentences
from mazepup.course.format.shapes import Setup, Task
from mazepup.course.judging import Answer
from mazepup.lab import screens
from mazepup.lab.activity import Activity
from mazepup.lab.app import App
from mazepup.lab.screen import Screen


def make_activity(app: App, task: Task) -> Activity:
    """The activity "games/coins" comes from `make(app, name, "coins", task)` in games/activity.py."""
    activity = task.activity
    first, _, rest = activity.partition("/")
    module = f"{screens.__name__}.{first.replace('-', '_')}.activity"
    starts = [f"{path.parent.name}/" for path in sorted(Path(screens.__file__).parent.glob("*/activity.py*"))]
    if f"{first}/" not in starts:
        every = phrase("Each starts with {starts}.", starts=listing(map(repr, starts), "or"))
        missing = phrase("This lab has no activity called {name}.", name=repr(activity))
        raise NotFoundError(sentences(missing, did_you_mean(f"{first}/", starts).strip() or every))
    made: Activity = importlib.import_module(module).make(app, "activity", rest, task)
    return made


class Stage(Screen):
    """A screen that holds one task's activity, and nothing else."""

    def __init__(self, app: App, task: Task) -> None:
        super().__init__(app)
        self.activity = make_activity(app, task)

    def view(self) -> Markup:
        return self.activity.view()


def play(task: Task, answer: Setup, seed: int) -> Answer:
    """Do an answer in a task's activity, in a lab of its own, and give what the judge would be given."""
    app = App("course")
    app.screen = stage = Stage(app, task)
    if not task.levels:
        return answer
    stage.activity.replay(answer, seed)
    app.settle()
    played = stage.activity.answer()
    if played is None:
        raise BadValueError(phrase("This answer stops in the middle of something, so there is nothing to judge."))
    return played
