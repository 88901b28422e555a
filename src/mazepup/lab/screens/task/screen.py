"""One task, a step at a time: predict, run, explain."""

import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import BadValueError, MazepupError
from mazepup.basics.markup import Markup
from mazepup.course.answers import handed_over, whole_answer
from mazepup.course.format.shapes import Lesson, Question, Task
from mazepup.course.progress.effort import RATINGS, Stopwatch
from mazepup.course.setups import Rig
from mazepup.lab.screen import Event, Screen, handler
from mazepup.lab.screens.course.work import CourseWork, address_of
from mazepup.lab.screens.task.playing import Playing
from mazepup.lab.screens.task.showing import Showing
from mazepup.lab.screens.task.trying import Trying
from mazepup.lab.work.share_links import from_link, to_link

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
        self.activity: Any = None
        self.runs: list[Showing] = []
        self.alone, self.trap = False, ""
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
        self.stopwatch = None

    def enter(self, argument: str) -> None:
        self.note()
        self.trying, self.playing, self.activity, self.runs = None, None, None, []
        name, *more = argument.split("/")
        try:
            self.open(self.course.task(name), more)
        except MazepupError as error:
            self.app.go("course", replace=True)
            self.app.say(f"{error} Here is the course map." if name else "Pick a task.", stays=bool(name))

    def open(self, task: Task, more: list[str]) -> None:
        self.record, self.stopwatch = self.progress.of(task), Stopwatch()
        self.lesson = next((self.course.lessons[name] for name in more if name in self.course.lessons), None)
        self.trap = next((part for part in more if "." in part or part.isdigit()), "")
        self.task = task = self.with_trap(task) if self.trap else task
        self.title, self.alone = task.title, bool(self.lesson) and not self.work.has_seen_map
        if task.activity:
            self.playing = Playing(self.app, task, self.record)
            self.activity = self.playing.activity
        elif task.controls:
            self.trying = Trying(self.app, task, self.record, keeps=not self.trap)
        self.steps: list[Step] = [
            *(("predict", at) for at in range(len(task.predictions))),
            *[("try", 0)] * bool(task.levels or task.activity),
            *(("question", at) for at in range(len(task.questions))),
            ("done", 0),
        ]
        unfinished = [step for step in self.steps[:-1] if not self.is_past(step)]
        self.go_to(unfinished[0] if unfinished else ("try", 0) if ("try", 0) in self.steps else self.steps[0])

    def with_trap(self, task: Task) -> Task:
        setter = next((other for other in self.course.tasks.values() if other.swap == task.id), None)
        try:
            trap = json.loads(from_link(self.trap)["trap"]) if setter else None
            return handed_over(task, whole_answer(setter or task, trap))
        except (ValueError, TypeError, LookupError, RecursionError):
            raise BadValueError("That trap's link is damaged. Ask your partner for it again.") from None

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
        self.step, self.shown, self.hint = step, 0, 0
        if step[0] == "predict":
            self.runs = []
            if self.is_past(step):
                self.start_runs()

    def start_runs(self) -> None:
        for run in self.question.runs:
            rig = Rig(self.task.for_claim(run), run.setup)
            showing = Showing(rig.agent(run.seed), rig, self.question.show)
            showing.is_paced = not self.app.reduced_motion and not self.runs
            self.runs.append(showing)

    def view(self) -> Markup:
        from mazepup.lab.screens.task.view import view

        if self.playing:
            self.playing.judge()
        return view(self)

    def agent_on_show(self) -> "Agent | None":
        return self.trying.showing.agent if self.trying and self.trying.showing else None

    def workers(self) -> list[Any]:
        """Whatever is on show that may need time."""
        if self.step[0] != "predict" and (self.trying or self.activity):
            worker: Any = self.trying or self.activity
            return [worker] if hasattr(worker, "busy") and worker.busy() else []
        return [run for run in self.runs if not run.is_trained] or [run for run in self.runs if run.busy()]

    def busy(self) -> bool:
        return bool(self.workers())

    def tick(self, seconds: float) -> None:
        for worker in self.workers()[:1]:
            worker.tick(seconds)

    def onward(self) -> tuple[str, str]:
        """The words and the address of whatever follows this task."""
        lesson, here = self.lesson, self.task.id
        order = list(self.course.tasks) if not lesson else lesson.tasks if here in lesson.tasks else []
        if following := order[order.index(here) + 1 :][:1] if order else []:
            return f"Next: {self.course.tasks[following[0]].title}", address_of(following[0], lesson)
        if lesson and order:
            return "Next: exit questions", f"#course/{lesson.id}/exit"
        return ("Back to the lesson", f"#course/{lesson.id}") if lesson else ("Back to the course map", "#course")

    def trap_address(self) -> str:
        """Where a partner mends the pupil's trap. It is offered only while the answer on show has passed."""
        trying = self.trying
        if not (self.task.swap and trying and trying.judging and trying.verdict and trying.verdict.passed):
            return ""
        trap = to_link({"trap": json.dumps(trying.judging.answer, separators=(",", ":"))})
        return f"{address_of(self.task.swap, self.lesson)}/{trap}"

    @handler
    def pick(self, event: Event) -> None:
        kind, at = self.step
        if kind not in ("predict", "question") or self.is_past(self.step):
            return
        choice = range(len(self.question.choices))[int(event.value)]
        if kind == "predict":
            self.record.predict(at, choice)
            self.start_runs()
        else:
            self.record.pick(at, choice)
        if self.is_past(self.step):
            self.app.focus("task-reply")

    @handler
    def look_at(self, event: Event) -> None:
        self.shown = range(len(self.runs))[int(event.value)]
        run = self.runs[self.shown]
        if run.is_trained:
            run.seconds, run.is_paced = 0.0, not self.app.reduced_motion

    @handler
    def skip(self) -> None:
        for run in self.runs:
            run.is_paced = False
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

    @handler
    def copy_trap(self) -> None:
        if address := self.trap_address():
            self.app.copy(self.app.address + address)
            self.app.say("The link is copied. Send it to your partner.")
