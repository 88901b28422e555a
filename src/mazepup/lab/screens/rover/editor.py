"""The rover's program, in an editor. Until the pupil edits it, it follows the controls."""

from typing import TYPE_CHECKING

from mazepup.basics.messages import deferred, phrase
from mazepup.lab.activity import Status
from mazepup.lab.runner.box import CodeBox
from mazepup.lab.screen import Event, handler
from mazepup.lab.screens.rover.session import RoverSession

if TYPE_CHECKING:
    from mazepup.lab.app import App


class ProgramBox(CodeBox):
    def __init__(self, app: "App", name: str, session: RoverSession) -> None:
        super().__init__(app, name)
        self.session = session

    def follow(self) -> None:
        """Show the session's program. If that is another, the last one's output goes too."""
        if self.code != (program := self.session.program):
            self.load(program)
        self.session.end_run()

    @handler
    def edit(self, event: Event) -> None:
        super().edit(event)
        self.session.write_program(deferred("Undo the typing"), self.code, run="typing")

    @handler
    def rewrite(self) -> None:
        self.session.write_program(deferred("Undo the new program"), None)
        self.follow()

    def standing(self) -> Status:
        """Whether the program and the controls agree."""
        session = self.session
        own_agent = phrase("Run trains a new agent. It does not change the table on the Table tab.")
        to_rewrite = phrase("To use the controls as they are now, press Start again. Undo brings your program back.")
        if session.name not in session.programs:
            return Status(phrase("This program has the same senses, moves and rewards as the controls."), own_agent)
        if session.name not in session.written_for:
            return Status(phrase("This is your own program. It does not follow the controls."), to_rewrite)
        if session.written_for[session.name] == session.controls:
            return Status(phrase("You have edited this program. Your edits do not change the controls."), own_agent)
        news = phrase("The controls or the arena have changed, but this program has not.")
        return Status(news, to_rewrite, trouble=True)
