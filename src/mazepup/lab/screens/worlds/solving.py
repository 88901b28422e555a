"""Value iteration and policy iteration, watched a sweep at a time."""

import time
from collections.abc import Iterator

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.settings import check_word
from mazepup.basics.words import count, number
from mazepup.basics.world import starts_of
from mazepup.lab.agents.panel import Panel
from mazepup.lab.player import SLICE
from mazepup.lab.screen import Event, handler
from mazepup.lab.widgets.controls import button, choices, icon, setting_control
from mazepup.learning.model import model_of
from mazepup.pictures.grid import GridPicture
from mazepup.training.results.solution import WAYS
from mazepup.training.results.sweeps import Sweep, sweeps_of

MOST_SWEEPS = 5000  # At gamma 1, values in a world that never ends would grow for ever.
OPENINGS = {
    "value-iteration": "Every value starts at 0. A sweep gives each state the value of its best action.",
    "policy-iteration": "It starts by acting at random. It works out that policy's values, then improves the policy.",
}


class SolvePanel(Panel):
    title = "Solve"
    method = WAYS[0]
    playing = False
    sweep: Sweep | None = None
    sweeps: Iterator[Sweep] | None = None
    settled = False
    seconds = owed = 0.0

    def opened(self) -> None:
        self.run.leave()
        self.again()

    def leave(self) -> None:
        self.playing = False

    @handler
    def again(self) -> None:
        self.sweep, self.sweeps, self.playing, self.settled = None, None, False, False

    @handler
    def choose(self, event: Event) -> None:
        self.method = check_word("method", event.value, WAYS)
        self.again()

    @property
    def over(self) -> bool:
        return self.settled or (self.sweep is not None and self.sweep.number >= MOST_SWEEPS)

    @handler
    def next(self) -> None:
        self.playing = False
        self.advance()

    @handler
    def play(self) -> None:
        self.playing, self.seconds, self.owed = not self.playing and not self.over, 0.0, 1.0

    def advance(self) -> None:
        world = self.agent.world
        self.sweeps = self.sweeps or sweeps_of(world, model_of(world), self.agent.gamma, self.method)
        if not self.over:
            sweep = next(self.sweeps, None)
            self.sweep, self.settled = sweep or self.sweep, sweep is None
        self.playing &= not self.over

    def busy(self) -> bool:
        return self.playing

    def run_for(self, seconds: float) -> None:
        """The first sweeps show the most, so they go slowly. The pace then doubles every two seconds."""
        self.seconds += seconds
        self.owed += seconds * 2 * 2 ** min(12, self.seconds / 2)
        end = time.perf_counter() + SLICE
        while self.playing and self.owed >= 1 and time.perf_counter() < end:
            self.owed -= 1
            self.advance()

    def picture(self, live: GridPicture) -> GridPicture:
        scene = live.scene._replace(pup=None)
        return GridPicture(scene, self.sweep.table.on(scene) if self.sweep else None)

    def told(self) -> str:
        sweep, gamma = self.sweep, number(self.agent.gamma, 6)
        if sweep is None:
            return f"{OPENINGS[self.method]} Gamma is {gamma}."
        if not self.settled:
            return sweep.sentence() + " It has not settled. Try a lower gamma." * self.over
        values = sweep.values
        start = sum(chance * values[state] for state, chance in starts_of(self.agent.world).items())
        return f"Settled after {count(sweep.number, 'sweep')}. At gamma {gamma}, the start's value is {number(start)}."

    def view(self) -> Markup:
        ways = {way: way.replace("-", " ").capitalize() for way in WAYS}
        run = join(icon("pause"), "Pause") if self.playing else join(icon("watch"), "Run")
        return join(
            choices("Work it out from the rules", "solve.choose", ways, self.method),
            tag(
                "div",
                button(join(icon("step"), "Next sweep"), "solve.next", off=self.over, class_="primary"),
                button(run, "solve.play", off=self.over),
                button("Reset", "solve.again", off=self.sweep is None),
                class_="row",
            ),
            tag("p", self.told(), aria_live="off" if self.playing else "polite", class_="worlds-told"),
            setting_control(self.agent, "gamma", "settings.of_agent"),
        )
