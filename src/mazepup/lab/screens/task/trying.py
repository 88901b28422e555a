"""The part of a task in which the pupil changes something and has it checked, with controls or in Python."""

from binascii import crc32
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import BadValueError, MazepupError
from mazepup.basics.markup import Child, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import Cell
from mazepup.basics.settings import check_word
from mazepup.basics.words import sentences
from mazepup.course.answers import NotAllowedError, limits_of, squares_changed, whole_answer
from mazepup.course.format.shapes import Lesson, Setup, Task
from mazepup.course.in_python import program_name, verdict_from
from mazepup.course.judging import Verdict, aim_of
from mazepup.course.setups import Rig, bare_world, cell_name
from mazepup.lab.activity import Activity, Status, Tab, main_button, tab_button
from mazepup.lab.runner.box import CodeBox
from mazepup.lab.screen import Event, handler
from mazepup.lab.screens.course.work import CourseWork, address_of
from mazepup.lab.screens.task import traps
from mazepup.lab.screens.task.checking import Checking
from mazepup.lab.screens.task.controls import ON_THE_BOARD, controls, square_tools
from mazepup.lab.screens.task.pieces import medal_aims, next_button, shown, won_earlier
from mazepup.lab.screens.task.session import ANSWER, CODE, TaskSession
from mazepup.lab.widgets.board import ARROWS, after_key, picking
from mazepup.lab.widgets.controls import ticked_words, typed_number
from mazepup.lab.work.class_events import note_try
from mazepup.pictures.grid import GridPicture, Mark
from mazepup.worlds.built_in import check_cell

if TYPE_CHECKING:
    from mazepup.lab.app import App

RESHAPING = {*ON_THE_BOARD, "table", "moves", "slip"}  # After a change to these, an old pup would not fit the board.
SETTINGS, RESULTS = Tab(deferred("Settings"), "settings"), Tab(deferred("Results"), "table")


class Trying(Activity):
    """Held as `screen.trying`. `trap` is the code of a partner's trap, work on which is kept apart from the task's."""

    session: TaskSession
    look = "task-trying"

    def __init__(self, app: "App", task: Task, lesson: Lesson | None = None, trap: str = "") -> None:
        work = app.shared(CourseWork)
        self.task, self.lesson, self.trap, self.record = task, lesson, trap, work.progress.of(task)
        self.setter, self.in_python = traps.setter_of(work.course, task), bool(program_name(task))
        self.tabs = {"controls": RESULTS if self.in_python else SETTINGS}
        self.tabs |= {"partner": Tab(deferred("Partner's trap"), "coach")} if self.setter else {}
        self.box = CodeBox(app, "trying.box", check="mazepup.course.in_python:after_run", data=task.id)
        place = f"task/{task.id}/{crc32(trap.encode())}" if trap else f"task/{task.id}"
        super().__init__(app, TaskSession(app, task, place, self.box), "trying")
        own = {ANSWER: self.record.answer, CODE: self.record.code}
        self.session.restore({ANSWER: self.record.traps.get(trap, {}), CODE: ""} if trap else own)
        self.noted = self.session.keep()
        self.check = Checking(app, self.session, self.concluded)
        self.box.on_verdict = self.heard
        self.tools = [tool for name in task.controls if name in ON_THE_BOARD for tool in self.tools_of(name)]
        self.tool = self.tools[0] if self.tools else ""
        self.cursor: Cell = self.session.rig.first_world.start if self.tools else (0, 0)
        self.aims = [aim_of(task, level) for level in task.levels]
        self.note()

    def tools_of(self, name: str) -> list[str]:
        return list(limits_of(self.task, name)) if name == "squares" else [name]

    def opened(self) -> None:
        """A task about what happens after training starts with a pup that has been through it."""
        if "then" in self.task.starter and not (self.check.showing or self.check.judging):
            self.check.show_new_pup(1)

    def note(self) -> None:
        """Bring the record up to date. Until the pupil changes something, what it holds is left alone."""
        record, kept = self.record, self.session.keep()
        if self.trap and (kept != self.noted or self.trap not in record.traps):
            record.traps = dict([*(record.traps | {self.trap: kept[ANSWER]}).items()][-traps.MOST_TRAPS :])
        elif kept != self.noted:
            record.answer, record.code = kept[ANSWER], kept[CODE]
        self.noted = kept

    def leave(self) -> None:
        self.box.leave()

    def concluded(self, verdict: Verdict, answer: Setup | None) -> None:
        self.record.level = max(self.record.level, verdict.level)
        self.record.misses += not verdict.passed
        note_try(self.app.class_line, self.task, verdict, None if self.trap else answer)

    def change(self, *, what: str = deferred("Undo the setting"), run: object = None, **changes: Any) -> None:
        """Move some controls. The verdict goes. The pup on the board stays, unless it would no longer fit."""
        before = self.session.answer
        with self.session.change(what, ANSWER, run=run):
            self.session.move(changes)
        if moved := {name for name, value in self.session.answer.items() if value != before[name]}:
            self.check.drop(keep_pup=not moved & RESHAPING)

    def undone(self) -> None:
        self.check.drop()

    # The controls.

    @handler
    def set(self, event: Event) -> None:
        name = check_word("control", event.name, self.task.controls)
        now = self.session.answer[name]
        if isinstance(now, list):
            value: Any = ticked_words(now, event.value, event.checked)
        elif isinstance(now, str):
            value = event.value
        else:
            value = typed_number(event.value) if event.value.strip() else self.session.start[name]
        self.change(run=name, **{name: value})

    @handler
    def set_value(self, event: Event) -> None:
        cell, _, move = event.name.partition(" ")
        table = self.session.answer.get("table", {})
        self.change(table=table | {cell: table.get(cell, {}) | {move: typed_number(event.value.strip() or "0")}})

    @handler
    def choose_tool(self, event: Event) -> None:
        self.tool = check_word("tool", event.value, self.tools)

    @handler
    def touch(self, event: Event) -> None:
        if self.tool and event.cell and event.phase == "down" and event.cell in self.session.rig.first_world:
            self.cursor = event.cell
            self.use_tool(self.cursor)

    @handler
    def key(self, event: Event) -> None:
        if self.tool:
            self.cursor = after_key(self.cursor, event.value, self.session.rig.first_world.size)
            if event.value not in ARROWS:
                self.use_tool(self.cursor)

    def use_tool(self, cell: Cell) -> None:
        """Move the start or the goal, or paint a square. Painting it again puts back what was there."""
        session, what = self.session, deferred("Undo the drawing")
        if self.tool in ("start", "goal"):
            self.change(what=what, **{self.tool: list(cell)})
            return
        squares, name = dict(session.answer["squares"]), cell_name(cell)
        if squares.pop(name, None) != self.tool and session.rig.first_world[cell] != self.tool:
            squares[name] = self.tool
        maze = Rig(self.task, session.answer | {"squares": squares}).first_world
        self.change(what=what, squares=squares_changed(bare_world(self.task), maze))

    @handler
    def reset(self) -> None:
        if self.in_python:
            with self.session.change(deferred("Undo Reset"), CODE):
                self.session.offer_program()
        else:
            self.change(what=deferred("Undo Reset"), **self.session.start)
        self.check.drop()

    @handler
    def switch_python(self) -> None:
        self.in_python = bool(program_name(self.task)) or not self.in_python
        self.box.leave()
        if not self.session.has_typed:
            self.box.on_verdict = None  # The program only follows the controls, so their verdict stands.
            self.session.offer_program()
            self.box.on_verdict = self.heard

    @handler
    def train(self) -> None:
        self.session.end_run()
        self.check.judge()

    def heard(self, result: Any) -> None:
        """Hear from the code worker. A program could have forged this, so none of it is trusted.

        None says that the program has been edited, or is being run again.
        """
        self.check.drop()
        if result is None:
            return
        try:
            if program_name(self.task):
                cells = result["route"][:2000]
                self.check.route = [check_cell(phrase("A square"), cell, self.session.rig.world.size) for cell in cells]
                self.check.conclude(verdict_from(self.task, result["verdict"]))
            else:
                self.change(**whole_answer(self.task, result["answer"]))
                self.train()
        except NotAllowedError as error:
            self.check.conclude(Verdict(0, found=str(error)))
        except MazepupError:
            raise
        except (TypeError, ValueError, LookupError, AttributeError):
            raise BadValueError(phrase("That program's result could not be checked. Run it again.")) from None

    # Swapping traps.

    def trap_address(self) -> str:
        """Where a partner fixes the pupil's trap. There is none until the trap as it stands has passed."""
        if not (self.task.swap and self.check.verdict):
            return ""
        return f"{address_of(self.task.swap, self.lesson)}/{traps.code_of(self.session.answer)}"

    @handler
    def copy_trap(self) -> None:
        if not (address := self.trap_address()):
            return
        self.app.copy(self.app.link_or_code(address.removeprefix("#")))
        if self.app.is_served:
            self.app.say(phrase("The link is copied. Send it to your partner."))
        else:
            title = self.app.shared(CourseWork).course.tasks[self.task.swap].title
            self.app.say(phrase("The code is copied. Your partner pastes it into the task {title}.", title=title))

    @handler
    def open_trap(self, event: Event) -> None:
        if not (pasted := event.fields.get("code", "")).strip():
            raise BadValueError(phrase("Paste your partner's code in the box first."))
        code = traps.code_of(traps.read_trap(self.setter, pasted))
        self.app.go(f"{address_of(self.task.id, self.lesson)[1:]}/{code}")

    # The frame.

    def world(self) -> Child:
        if self.in_python:
            return tag("div", self.box.editor(), class_="code-box")
        picture, events = self.check.picture(), {}
        if self.tool and isinstance(picture, GridPicture):
            picture.marks = [*picture.marks, Mark(self.cursor, "focus")]
            label = phrase("The maze. Arrow keys pick a square. Press Space to change it.")
            events = picking("task-squares", label, "trying.touch", "trying.key")
        return shown(self.task, picture, **events), self.check.pups()

    @property
    def trains(self) -> bool:
        return bool(self.session.rig.episodes or {"episodes", "more_episodes"} & set(self.task.controls))

    def buttons(self) -> Child:
        reset = main_button(phrase("Reset"), "forget", "trying.reset")
        if self.in_python:
            return self.box.main_buttons(), reset
        if not self.trains:
            return main_button(phrase("Test"), "test", "trying.train", class_="primary", id="task-train"), reset
        about = phrase("Watch one new pup learn")
        watch = main_button(phrase("Watch"), "watch", "trying.check.new_pup", class_="sunny", title=about)
        return watch, main_button(phrase("Train"), "train", "trying.train", class_="primary", id="task-train"), reset

    def status(self) -> Status:
        if self.in_python:
            how = phrase("Press Run to have your program checked.")
        else:
            how = phrase("Press Train to check it.") if self.trains else phrase("Press Test to check it.")
        earlier = won_earlier(self.task, self.record.level) if self.record.level and not self.trap else ""
        unchecked = Status(phrase("This is not checked yet."), sentences(earlier, how))
        status = self.check.status() or self.program_status() or unchecked
        onward = next_button(len(self.task.predictions)) if self.record.level else None
        return status._replace(offer=(status.offer, onward))

    def program_status(self) -> Status | None:
        """Why a program that was run has no verdict. On a phone, its results are out of sight."""
        box = self.box
        if box.running:
            return Status(phrase("Your program is running\u2026"))
        if not (self.in_python and box.mistake and box.code == box.last_run):
            return None
        news = (
            phrase("Your program stopped at line {line}.", line=box.line)
            if box.line
            else phrase("Your program stopped.")
        )
        return Status(news, phrase("The results below say why. Fix it, and press Run again."), trouble=True)

    def last_tabs(self) -> Child:
        if self.trap or program_name(self.task):
            return None
        return tab_button(phrase("Python"), "python", "trying.switch_python", "python", pressed=self.in_python)

    def tab_changed(self, before: str) -> None:
        if self.in_python:
            self.switch_python()

    def panel(self) -> Child:
        task, session = self.task, self.session
        if self.tab == "partner":
            return traps.taking(address_of(task.id, self.lesson), self.record.traps, self.trap)
        address = self.trap_address()
        send = traps.sending(address, is_served=self.app.is_served) if address else None
        aims = medal_aims(task, self.aims, self.record.level)
        if self.in_python:
            has_room = task.world and not self.box.mistake
            small = tag("div", shown(task, self.check.picture()), class_="task-inset") if has_room else None
            results = tag("div", self.box.results(), class_="code-box", id="task-results")
            return send, aims, tag("div", results, small, class_="task-beside", id="task-beside")
        tools = square_tools(session, self.tools, self.tool, self.cursor) if self.tool else None
        return send, controls(session, tools), aims
