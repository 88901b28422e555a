"""One task, a step at a time: predict, run, explain."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from mazepup.basics.errors import MazepupError
from mazepup.basics.markup import Markup
from mazepup.basics.messages import phrase
from mazepup.basics.words import sentences
from mazepup.course.answers import handed_over
from mazepup.course.format.shapes import Lesson, Question, Task
from mazepup.course.progress.effort import RATINGS, Stopwatch
from mazepup.course.setups import Rig
from mazepup.lab.activity import Activity
from mazepup.lab.player import Job, Player
from mazepup.lab.screen import Event, Screen, handler
from mazepup.lab.screens.course.work import CourseWork, address_of
from mazepup.lab.screens.task import traps
from mazepup.lab.screens.task.playing import Playing
from mazepup.lab.screens.task.showing import Showing
from mazepup.lab.screens.task.trying import Trying
from mazepup.lab.screens.task.view import verdict_line, view

if TYPE_CHECKING:
    from mazepup.lab.app import App
    from mazepup.training.agent import Agent

Step = tuple[str, int]  # "predict", "try", "question" or "done", and which one of its kind.


class TaskScreen(Screen):
    """`#task/ID`, then perhaps `/LESSON`, then perhaps a partner's trap."""

    task: Task

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.work = app.shared(CourseWork)
        self.work.before_keeping = self.note
        self.course, self.progress = self.work.course, self.work.progress
        self.lesson: Lesson | None = None
        self.trying: Trying | None = None
        self.playing: Playing | None = None
        self.activity: Activity | None = None  # The one that is being played, where its handlers can be found.
        self.runs: list[Showing] = []
        self.shown = self.hint = 0  # The run on the board, and the hint on show, counting from 1.
        self.player = Player(app)  # For a prediction's runs.
        self.stopwatch: Stopwatch | None = None

    def find_handler(self, name: str) -> Callable[..., None]:
        """Whatever the pupil does here shows that they are still at work."""
        self.count_time()
        return super().find_handler(name)

    def count_time(self) -> None:
        if self.stopwatch:
            self.record.seconds += self.stopwatch.lap()

    def leave(self) -> None:
        self.count_time()
        self.note()
        self.stopwatch = self.trying = self.playing = self.activity = None

    def is_alone(self) -> bool:
        return bool(self.lesson) and not self.work.has_seen_map

    def enter(self, argument: str) -> None:
        self.leave()
        self.runs, self.shown = [], 0
        name, *more = argument.split("/")
        try:
            self.open(self.course.task(name), more)
        except MazepupError as error:
            self.app.go("course", replace=True)
            instead = sentences(str(error), phrase("Here is the course map."))
            self.app.say(instead if name else phrase("Pick a task."), stays=bool(name))

    def open(self, task: Task, more: list[str]) -> None:
        self.record, self.stopwatch = self.progress.of(task), Stopwatch()
        self.lesson = next((self.course.lessons[name] for name in more if name in self.course.lessons), None)
        if code := next((part for part in more if "." in part or part.isdigit()), ""):
            trap = traps.read_trap(traps.setter_of(self.course, task), code)
            task, code = handed_over(task, trap), traps.code_of(trap)
        self.task = task
        self.title = task.title
        if task.activity:
            self.playing = Playing(self.app, task, self.record)
            self.activity = self.playing.activity
            self.activity.verdict_line = partial(verdict_line, self.playing)
        elif task.controls:
            self.trying = Trying(self.app, task, self.lesson, code)
        self.steps: list[Step] = [
            *(("predict", at) for at in range(len(task.predictions))),
            *[("try", 0)] * bool(task.levels or task.activity),
            *(("question", at) for at in range(len(task.questions))),
            ("done", 0),
        ]
        unfinished = [step for step in self.steps[:-1] if not self.is_past(step)]
        self.go_to(unfinished[0] if unfinished else ("try", 0) if ("try", 0) in self.steps else self.steps[0])

    def note(self) -> None:
        if self.trying:
            self.trying.note()
        if self.playing:
            self.playing.note()

    def is_past(self, step: Step) -> bool:
        kind, at = step
        if kind == "predict":
            return self.record.predicted(at) is not None
        if kind == "question":
            return self.task.questions[at].right in self.picks(at)
        return bool(self.record.level if kind == "try" else self.progress.level(self.task))

    def picks(self, at: int) -> list[int]:
        return self.record.picks[at] if at < len(self.record.picks) else []

    @property
    def question(self) -> Question:
        kind, at = self.step
        return (self.task.predictions if kind == "predict" else self.task.questions)[at]

    def go_to(self, step: Step) -> None:
        self.step, self.hint = step, 0
        self.skip_runs()
        if step[0] == "predict":
            self.runs, self.shown = [], 0
            self.player.stop()
            if self.is_past(step):
                self.start_runs()
        elif step[0] == "try" and self.trying:
            self.trying.opened()

    def start_runs(self) -> None:
        for run in self.question.runs:
            rig = Rig(self.task.for_claim(run), run.setup)
            self.runs.append(Showing(rig.agent(run.seed), rig, self.question.show))
        self.player.start("runs", self.running(self.runs))

    def running(self, runs: list[Showing]) -> Job:
        """Only the run on show is trained slowly enough to watch."""
        for place, run in enumerate(runs):
            yield from run.training(self.player, is_watched=place == self.shown)
        yield from runs[self.shown].walking(self.player)

    def skip_runs(self) -> None:
        self.player.hurry()
        for run in self.runs:
            run.is_paced = False

    def view(self) -> Markup:
        if self.playing:
            self.playing.judge()
        return view(self)

    def agent_on_show(self) -> "Agent | None":
        showing = self.trying.check.showing if self.trying and not self.trying.trap else None
        return showing.agent if showing and showing.is_trained else None

    def onward(self) -> tuple[str, str]:
        """The words and the address of whatever follows this task."""
        lesson, here = self.lesson, self.task.id
        order = list(self.course.tasks) if not lesson else lesson.tasks if here in lesson.tasks else []
        if following := order[order.index(here) + 1 :][:1] if order else []:
            title = self.course.tasks[following[0]].title
            return phrase("Next: {title}", title=title), address_of(following[0], lesson)
        if lesson and order:
            return phrase("Next: exit questions"), f"#course/{lesson.id}/exit"
        if lesson:
            return phrase("Back to the lesson"), f"#course/{lesson.id}"
        return phrase("Back to the course map"), "#course"

    @handler
    def pick(self, event: Event) -> None:
        kind, at = self.step
        if kind not in ("predict", "question") or self.is_past(self.step):
            return
        if (choice := int(event.value)) not in range(len(self.question.choices)):
            return
        if kind == "predict":
            self.record.predict(at, choice)
            self.start_runs()
        else:
            self.record.pick(at, choice)
        if self.is_past(self.step):
            self.app.focus("task-reply")

    @handler
    def look_at(self, event: Event) -> None:
        if int(event.value) in range(len(self.runs)):
            self.shown = int(event.value)
            if all(run.is_trained for run in self.runs):
                self.runs[self.shown].is_paced = True
                self.player.start("walk", self.runs[self.shown].walking(self.player))

    @handler
    def skip(self) -> None:
        self.skip_runs()
        self.app.focus("task-reply")

    @handler
    def next_hint(self) -> None:
        hints = len(self.task.hints)
        self.hint = (self.hint + 1) % (hints + 1) if self.hint else min(self.record.hints + 1, hints)
        self.record.hints = max(self.record.hints, self.hint)

    @handler
    def rate(self, event: Event) -> None:
        self.record.rating = range(len(RATINGS) + 1)[int(event.value)]

    @handler
    def go_on(self, event: Event) -> None:
        at = int(event.value) if event.value else self.steps.index(self.step) + 1
        self.go_to(self.steps[max(0, min(at, len(self.steps) - 1))])
        self.app.focus("task-ask")
