"""The part of a task in which the pupil changes something and has it checked, with controls or in Python."""

from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import BadValueError, MazepupError
from mazepup.basics.markup import tag
from mazepup.basics.scene import Cell
from mazepup.course.answers import NotAllowedError, limits_of, squares_changed, starting_answer, whole_answer
from mazepup.course.format.shapes import Task
from mazepup.course.in_python import program_name, starter_program, verdict_from
from mazepup.course.judging import Judging, Verdict, aim_of
from mazepup.course.progress.records import Record
from mazepup.course.setups import Rig, bare_world, cell_name
from mazepup.lab.player import SLICE
from mazepup.lab.runner.box import CodeBox
from mazepup.lab.screen import Component, Event, handler
from mazepup.lab.screens.task.showing import Showing
from mazepup.lab.widgets.board import ARROWS, after_key
from mazepup.lab.widgets.controls import button, typed_number
from mazepup.lab.work.class_events import note_try
from mazepup.worlds.built_in import check_cell

if TYPE_CHECKING:
    from mazepup.lab.app import App

ON_THE_BOARD = ("squares", "start", "goal")  # Controls that are worked by picking a square.


class Trying(Component):
    """Held as `screen.trying`. `answer` is where the controls stand; `verdict` is for the last one that was tried."""

    def __init__(self, app: "App", task: Task, record: Record, *, keeps: bool = True) -> None:
        self.app, self.task, self.record, self.keeps = app, task, record, keeps
        self.start = self.answer = starting_answer(task)
        if keeps and record.answer and not program_name(task):
            try:
                self.answer = whole_answer(task, record.answer)
            except MazepupError:
                app.say("Your settings for this task could not be read, so they start afresh.")
        self.rig = Rig(task, self.answer)
        self.tools = [tool for name in task.controls if name in ON_THE_BOARD for tool in self.tools_of(name)]
        self.tool = self.tools[0] if self.tools else ""
        self.cursor: Cell = self.rig.first_world.start if self.tools else (0, 0)
        self.aims = [aim_of(task, level) for level in task.levels]
        self.in_python = bool(program_name(task))
        self.box = CodeBox(app, "trying.box", check="mazepup.course.in_python:after_run", on_verdict=self.heard)
        self.box.data = task.id
        self.offered = self.program()
        self.box.load(record.code if keeps and record.code else self.offered)
        self.judging: Judging | None = None
        self.verdict: Verdict | None = None
        self.showing: Showing | None = None
        self.shown: int | None = None  # Which of the check's pups is on the board.
        self.route: list[Cell] = []  # Where a pup went with the pupil's own program.
        self.hint = 0  # The hint on show, counting from 1.
        if "then" in task.starter:
            self.show_new_pup(1)

    def tools_of(self, name: str) -> list[str]:
        return list(limits_of(self.task, name)) if name == "squares" else [name]

    def program(self) -> str:
        return starter_program(self.task, self.answer, in_lab=True)

    def note(self) -> None:
        """Bring the record up to date. A partner's trap is not the task's own, so work on it is not noted."""
        if self.keeps:
            self.record.answer = {} if self.answer == self.start else self.answer
            self.record.code = "" if self.box.code == self.offered else self.box.code

    def leave(self) -> None:
        self.box.leave()

    @property
    def is_judging(self) -> bool:
        return self.judging is not None and self.judging.verdict is None

    def busy(self) -> bool:
        return self.is_judging or (self.showing is not None and self.showing.busy())

    def tick(self, seconds: float) -> None:
        if self.judging and self.is_judging:
            try:
                self.judging.run_for(SLICE)
            except MazepupError as error:
                self.judging = None
                self.conclude(Verdict(0, found=str(error)))
                return
            if self.judging.verdict is not None:
                self.conclude(self.judging.verdict)
                if typical := self.judging.typical:
                    self.look_at(Event(str(self.judging.pups.index(typical))))
        elif self.showing:
            self.showing.tick(seconds)

    def conclude(self, verdict: Verdict) -> None:
        self.verdict, self.hint = verdict, 0
        self.record.level = max(self.record.level, verdict.level)
        self.record.misses += not verdict.passed
        note_try(self.app.class_line, self.task, verdict, self.judging.answer if self.judging and self.keeps else None)

    def put_on_board(self, showing: Showing) -> None:
        self.showing, showing.is_paced = showing, not self.app.reduced_motion

    def show_new_pup(self, seed: int | None) -> None:
        self.shown = None
        self.put_on_board(Showing(self.rig.agent(seed), self.rig))

    def change(self, **changes: Any) -> None:
        """Move some controls. What is on the board stays, unless it would no longer fit the maze."""
        self.answer = whole_answer(self.task, self.answer | changes)
        self.rig = Rig(self.task, self.answer)
        if self.is_judging or changes.keys() & {*ON_THE_BOARD, "table", "moves", "slip"}:
            self.judging = self.showing = self.shown = None

    # The controls.

    @handler
    def set(self, event: Event) -> None:
        now = self.answer[event.name]
        if isinstance(now, list):
            self.change(**{event.name: [word for word in now if word != event.value] + [event.value] * event.checked})
        elif isinstance(now, str):
            self.change(**{event.name: event.value})
        else:
            self.change(**{event.name: typed_number(event.value) if event.value.strip() else self.start[event.name]})

    @handler
    def set_value(self, event: Event) -> None:
        cell, _, move = event.name.partition(" ")
        table = self.answer["table"]
        self.change(table=table | {cell: table.get(cell, {}) | {move: typed_number(event.value.strip() or "0")}})

    @handler
    def choose_tool(self, event: Event) -> None:
        self.tool = self.tools[self.tools.index(event.value)]

    @handler
    def touch(self, event: Event) -> None:
        if event.cell and event.phase == "down" and event.cell in self.rig.first_world:
            self.cursor = event.cell
            self.use_tool(self.cursor)

    @handler
    def key(self, event: Event) -> None:
        self.cursor = after_key(self.cursor, event.value, self.rig.first_world.size)
        if event.value not in ARROWS:
            self.use_tool(self.cursor)

    def use_tool(self, cell: Cell) -> None:
        """Move the start or the goal, or paint a square. Painting it again puts back what was there."""
        if self.tool in ("start", "goal"):
            self.change(**{self.tool: list(cell)})
        elif self.tool:
            squares, name = dict(self.answer["squares"]), cell_name(cell)
            if squares.pop(name, None) != self.tool and self.rig.first_world[cell] != self.tool:
                squares[name] = self.tool
            maze = Rig(self.task, self.answer | {"squares": squares}).first_world
            self.change(squares=squares_changed(bare_world(self.task), maze))

    @handler
    def reset(self) -> None:
        if self.in_python:
            warning, sure = tag("p", "What you typed will be rubbed out."), button("Rub it out", "trying.reset_code")
            self.app.menu.ask("Start this program again?", warning, buttons=sure, close="Keep it")
        else:
            self.change(**self.start)
            self.judging = self.showing = self.shown = self.verdict = None

    @handler
    def reset_code(self) -> None:
        self.app.menu.close()
        self.offered = self.program()
        self.box.load(self.offered)

    @handler
    def switch_python(self) -> None:
        self.in_python = not self.in_python or bool(program_name(self.task))
        if self.box.code == self.offered:  # Nothing has been typed, so the program follows the controls.
            self.reset_code()

    @handler
    def next_hint(self) -> None:
        hints = len(self.task.hints)
        self.hint = self.hint % hints + 1 if self.hint else min(self.record.hints + 1, hints)
        self.record.hints = max(self.record.hints, self.hint)

    # Checking.

    @handler
    def train(self) -> None:
        self.judging = Judging(self.task, self.answer)
        self.verdict = self.showing = self.shown = None
        self.hint = 0

    @handler
    def look_at(self, event: Event) -> None:
        if self.judging and not self.is_judging:
            self.shown = range(len(self.judging.pups))[int(event.value)]
            self.put_on_board(Showing(self.judging.pups[self.shown].trial.agent))

    @handler
    def new_pup(self) -> None:
        if not self.is_judging:
            self.show_new_pup(None)

    def heard(self, result: Any) -> None:
        """Hear from the code worker. A program could have forged this, so none of it is trusted."""
        self.judging = self.showing = self.shown = self.verdict = None
        self.route = []
        if result is None:
            return
        try:
            if not program_name(self.task):
                self.change(**whole_answer(self.task, result["answer"]))
                self.train()
                return
            self.route = [check_cell("A square", cell, self.rig.world.size) for cell in result["route"][:2000]]
            self.conclude(verdict_from(self.task, result["verdict"]))
        except NotAllowedError as error:
            self.conclude(Verdict(0, found=str(error)))
        except MazepupError:
            raise
        except (TypeError, ValueError, LookupError, AttributeError):
            raise BadValueError("That program's result could not be checked. Run it again.") from None
