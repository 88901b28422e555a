"""Why a rover does not drive well. Changes are tried on a copy, a slice at a time, and one press makes the change."""

import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

from mazepup.basics.markup import Markup, join, tag
from mazepup.lab.player import SLICE
from mazepup.lab.screen import Component, handler
from mazepup.lab.widgets.controls import button
from mazepup.training.diagnosis import Diagnosis
from mazepup.training.diagnosis.of_live_worlds import examine
from mazepup.training.results.testing import DRIVING_TESTS

if TYPE_CHECKING:
    from mazepup.lab.screens.rover.screen import RoverScreen


class Why(Component):
    """Held as `screen.why`. It is open only while the test that it is about is on show."""

    def __init__(self, screen: "RoverScreen") -> None:
        self.screen = screen
        self.about: object = None  # That test's route.
        self.work: Iterator[Diagnosis | None] = iter(())
        self.found: Diagnosis | None = None

    @property
    def is_open(self) -> bool:
        return self.about is not None and self.about is self.screen.run.route

    def offer(self) -> Markup | None:
        """The button, after a test that went badly."""
        run = self.screen.run
        return button("Why?", "why.ask", pressed=self.is_open) if run.tested and run.falls_short else None

    @handler
    def ask(self) -> None:
        self.about = None if self.is_open else self.screen.run.route
        self.work, self.found = examine(self.screen.agent), None

    @handler
    def mend(self) -> None:
        if self.is_open and self.found:
            self.screen.before("the change")
            self.found.apply()
            self.screen.run.changed()
            self.screen.app.focus("run-train")
            self.screen.run.train()

    def busy(self) -> bool:
        return self.is_open and not self.found

    def tick(self) -> None:
        end = time.perf_counter() + SLICE
        while self.busy() and time.perf_counter() < end:
            self.found = next(self.work)

    def view(self) -> Markup:
        if not self.found:
            return tag("p", "A copy of the rover is trying some changes. ", tag("progress", aria_label="Trying"))
        headline, *rest = (words.replace("_", " ") for words in self.found.paragraphs())  # As the panels spell names.
        mend = None if self.found.fix is None else button("Try it", "why.mend", class_="primary")
        again = tag("p", f"To be sure, it had {DRIVING_TESTS} new tests.", class_="quiet")
        return join(again, tag("h2", headline), [tag("p", words) for words in rest], tag("div", mend))
