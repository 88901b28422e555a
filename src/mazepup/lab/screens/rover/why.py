"""Why a rover does not drive well. Changes are tried on a copy, and one press makes the change."""

from collections.abc import Generator

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.lab.agents.why import explained
from mazepup.lab.coaching.session import AGENT
from mazepup.lab.player import Working
from mazepup.lab.screen import Component, handler
from mazepup.lab.screens.rover.run import RoverRun
from mazepup.training.diagnosis import Diagnosis
from mazepup.training.diagnosis.of_live_worlds import examine
from mazepup.training.results.testing import DRIVING_TESTS


class Why(Component):
    """Held as `screen.why`."""

    def __init__(self, run: RoverRun) -> None:
        self.run, self.session, self.work = run, run.session, Working[Diagnosis](run.app)

    def diagnosis(self) -> Diagnosis | None:
        """That of the agent as it is now, or None until it has been worked out."""
        return self.work.result(self.session.moment, self.examining)

    def examining(self) -> Generator[int, None, Diagnosis]:
        steps = examine(self.session.agent, at_home=self.session.tests_at_home)
        while (found := next(steps)) is None:
            yield 0
        return found

    @handler
    def fix(self) -> None:
        if (found := self.diagnosis()) and found.fix is not None:
            with self.session.change(deferred("Undo the change"), AGENT):
                found.apply()
            self.run.changed()
            self.run.app.focus("run-train")
            self.run.train()

    def view(self) -> Markup:
        if not (found := self.diagnosis()):
            waiting = tag("progress", aria_label=phrase("Trying"))
            return tag("p", phrase("A copy of the rover is trying some changes."), " ", waiting)
        again = phrase("To be sure, it had {tests} more tests.", tests=DRIVING_TESTS)
        return join(tag("p", again, class_="quiet") if self.session.agent.steps else None, explained(found))
