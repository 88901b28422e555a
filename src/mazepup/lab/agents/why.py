"""The answer to Why?"""

from typing import TYPE_CHECKING

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.lab.agents.panel import Panel
from mazepup.lab.coaching.session import AGENT
from mazepup.lab.screen import handler
from mazepup.lab.widgets.controls import button
from mazepup.pictures.grid import GridPicture
from mazepup.training.results.route import cells_of

if TYPE_CHECKING:
    from mazepup.training.diagnosis import Diagnosis


class WhyPanel(Panel):
    """The diagnosis, with its place marked on the board and its change one press away."""

    found_at: object = None
    found: "Diagnosis"

    def diagnosis(self) -> "Diagnosis | None":
        """None while the agent runs, because the answer would keep changing."""
        if self.run.mode:
            return None
        if self.found_at != self.session.moment:
            self.found, self.found_at = self.agent.diagnose(), self.session.moment
        return self.found

    def opened(self) -> None:
        self.run.leave()

    @handler
    def fix(self) -> None:
        if (diagnosis := self.diagnosis()) and diagnosis.fix is not None:
            with self.screen.change(deferred("Undo the change"), AGENT):
                diagnosis.apply()
            self.app.focus("run-train")
            self.run.train()

    def picture(self, live: GridPicture) -> GridPicture:
        diagnosis = self.diagnosis()
        if diagnosis is None:
            return live
        route = diagnosis.route.cells() if diagnosis.route else live.route
        return GridPicture(
            live.scene, live.values, route, diagnosis.marks(), cells_of(self.agent.world, diagnosis.shaded)
        )

    def view(self) -> Markup:
        diagnosis = self.diagnosis()
        if diagnosis is None:
            return self.run.meter()
        headline, *rest = (words.replace("_", " ") for words in diagnosis.paragraphs())  # As Settings spells names.
        fix = None if diagnosis.fix is None else button(phrase("Try it"), "why.fix", class_="primary")
        close = button(phrase("Close"), "show", data_value="why", data_focus="run-train")
        return join(tag("h2", headline), [tag("p", words) for words in rest], tag("div", fix, close, class_="row"))
