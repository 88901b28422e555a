"""A pupil's work on a task that has controls: where they stand, and the program that goes with them."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import MazepupError
from mazepup.basics.messages import phrase
from mazepup.course.answers import starting_answer, whole_answer
from mazepup.course.format.shapes import Setup, Task
from mazepup.course.in_python import program_name, starter_program
from mazepup.course.setups import Rig
from mazepup.lab.runner.box import CodeBox
from mazepup.lab.session import Session
from mazepup.lab.widgets.names import setting_title

if TYPE_CHECKING:
    from mazepup.lab.app import App

ANSWER, CODE = "answer", "code"  # The parts that a change can name.


class TaskSession(Session):
    """`answer` is where the controls stand. Until something is typed, the program in `box` follows them."""

    def __init__(self, app: "App", task: Task, place: str, box: CodeBox) -> None:
        self.task, self.box, self.start = task, box, starting_answer(task)
        super().__init__(app, place)

    def clear(self) -> None:
        self.answer, self.rig = self.start, Rig(self.task, self.start)
        self.offer_program()

    def move(self, changes: Setup) -> None:
        """Move some controls, or refuse to."""
        answer = whole_answer(self.task, {**self.answer, **changes}, setting_title)
        self.answer, self.rig = answer, Rig(self.task, answer)

    def offer_program(self) -> None:
        """Fill the editor with a program that sets the controls as they stand."""
        self.offered = starter_program(self.task, self.answer, in_lab=True)
        self.box.load(self.offered)

    @property
    def has_typed(self) -> bool:
        return self.box.code != self.offered

    def keep(self) -> dict[str, Any]:
        return {name: self.part(name) for name in (ANSWER, CODE)}

    def restore(self, data: Any) -> None:
        for name in (ANSWER, CODE):
            self.put_back(name, data[name])

    def part(self, name: str) -> Any:
        if name == ANSWER:
            return {} if self.answer == self.start else self.answer
        return self.box.code * self.has_typed if name == CODE else super().part(name)

    def put_back(self, name: str, data: Any) -> None:
        if name == ANSWER:
            self.take_answer({} if program_name(self.task) else dict(data))
        elif name == CODE:
            self.offer_program()
            self.box.load(data or self.offered)
        else:
            super().put_back(name, data)

    def take_answer(self, answer: Setup) -> None:
        """The task may have changed since this was kept. Then each control that still can stays where it was."""
        wanted = {name: value for name, value in answer.items() if name in self.start}
        self.move(self.start)
        with suppress(MazepupError):
            self.move(wanted)
            return
        for name, value in wanted.items():
            with suppress(MazepupError):
                self.move({name: value})
        self.app.say(phrase("Some of your settings no longer fit this task. Those are back at their start."))
