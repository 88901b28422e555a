"""The answer to Why?"""

from typing import TYPE_CHECKING

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.lab.activity import Status
from mazepup.lab.agents.panel import Panel
from mazepup.lab.coaching.session import AGENT
from mazepup.lab.screen import handler
from mazepup.lab.widgets.controls import button, row
from mazepup.pictures.grid import GridPicture
from mazepup.training.results.route import cells_of

if TYPE_CHECKING:
    from mazepup.training.diagnosis import Diagnosis


class WhyPanel(Panel):
    """The diagnosis, with its place marked on the board and its change one press away."""

    def diagnosis(self) -> "Diagnosis | None":
        """None while the agent runs, because the answer would keep changing."""
        return None if self.run.mode else self.screen.remembered("why", self.session.moment, self.agent.diagnose)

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
        return self.run.meter() if diagnosis is None else explained(diagnosis)


def with_why(status: Status, is_open: bool) -> Status:
    """Add the button that opens the tab "why"."""
    expanded = str(is_open).lower()
    why = button(phrase("Why?"), "show", data_value="why", data_focus="activity-panel", aria_expanded=expanded)
    return status._replace(offer=why)


def explained(diagnosis: "Diagnosis") -> Markup:
    """The diagnosis in words. Try it calls the handler "why.fix"."""
    headline, *rest = (words.replace("_", " ") for words in diagnosis.paragraphs())  # As Settings spells names.
    fix = None if diagnosis.fix is None else button(phrase("Try it"), "why.fix", class_="primary")
    close = button(phrase("Close"), "show", data_value="why", data_focus="run-train")
    return join(tag("h2", headline), [tag("p", words) for words in rest], row(fix, close))
