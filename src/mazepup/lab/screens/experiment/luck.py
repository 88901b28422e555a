"""Luck: twenty agents with the very same settings, trained at once."""

import time
from functools import cached_property
from typing import TYPE_CHECKING, Any

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.words import count
from mazepup.lab.screen import handler
from mazepup.lab.screens.experiment.trial import RUNS, Experiment, Trial
from mazepup.lab.screens.experiment.words import luck_result, luck_test_result
from mazepup.lab.shell.parts import part
from mazepup.lab.widgets.controls import button, icon
from mazepup.pictures.charts.lines import Chart, Series
from mazepup.pictures.grid import GridPicture
from mazepup.pictures.grid import svg as grid_svg
from mazepup.training.agent import Agent
from mazepup.training.compare.crowd import Crowd, Runner

if TYPE_CHECKING:
    from mazepup.lab.app import App

REDRAW_EVERY = 0.34  # Seconds. Twenty routes are slow to draw, and must not flash more than three times a second.


class Luck(Experiment):
    """Training stops once all have learnt, or at the episode limit. The test is a press of its own."""

    name = "luck"

    def __init__(self, app: "App", model: Agent) -> None:
        super().__init__(app, model)
        self.drawn: tuple[Markup, Markup] | None = None  # The boards and the chart.
        self.drawn_at, self.drawn_for = 0.0, -1
        self.zoom = max(1, max(model.world.size) / 4)  # The pup and the routes are drawn larger than life.

    def clear(self) -> None:
        super().clear()
        self.drawn = None

    def begin(self) -> Trial:
        self.clear()
        self.trial = Trial(Crowd([batch for _, batch in self.plan(RUNS, {})], until_learnt=True, traced=True))
        return self.trial

    def restore(self, data: Any) -> None:
        super().restore(data)
        if data["trial"]:
            self.begin().restore(data["trial"])

    @handler
    def train(self) -> None:
        self.new_seed()
        self.begin()

    @handler
    def test(self) -> None:
        if self.trial and self.trial.crowd.trained:
            self.trial.walked = 0

    @handler
    def show_python(self) -> None:
        from mazepup.lab.screens.python.screen import open_program

        open_program(self.app, self.program(), "From the luck experiment")

    def program(self) -> str:
        lines, agent = self.python("", "seed")
        episodes = self.trial.crowd.episodes if self.trial else self.plan(RUNS, {})[0][1].episodes
        loop = [f"agent = {agent}", f"agent.train({episodes})", 'print("Seed", seed, agent.route().sentence())']
        start = f"for seed in range({self.seed}, {self.seed + RUNS}):"
        return "\n".join([*lines, "", start, *(f"    {line}" for line in loop), ""])

    # Drawing.

    def news(self) -> str:
        trial = self.trial
        if trial is None:
            return f"{RUNS} agents get the same maze and the same settings. Will they all learn the same way?"
        if not trial.crowd.trained:
            return "They are training." if trial.busy() else f"Paused after {count(trial.crowd.reached, 'episode')}."
        if trial.tested:
            return luck_test_result(trial.crowd)
        return "Testing. No table changes now." if trial.testing else luck_result(trial.crowd)

    def view(self) -> Markup:
        trial = self.trial
        trained = trial is not None and trial.crowd.trained
        testing = trial is not None and trained and trial.testing
        boards, chart = self.pictures()
        tally = f"{len(trial.crowd.learnt) if trial else 0} of {RUNS}"
        side = tag(
            "div",
            tag(
                "div",
                self.start_button(f"Train {RUNS} agents", "train", "primary"),
                button([icon("test"), "Test them"], "luck.test", off=not trained),
                class_="experiment-buttons",
            ),
            self.stage(),
            tag(
                "p",
                tag("strong", tally),
                f" have learnt after {count(trial.crowd.reached if trial else 0, 'episode')}",
                class_="luck-tally",
            ),
            part("luck-chart", chart),
            tag(
                "div",
                self.episodes_field("Most episodes"),
                button("Show as Python", "luck.show_python"),
                class_="experiment-foot",
            ),
            class_="experiment-side",
        )
        grid = part(
            "luck-boards",
            self.boards(walking=True) if testing else boards,
            element="ul",
            class_="luck-boards" + " testing" * testing,
            aria_label="The agents",
        )
        return tag("div", side, tag("div", self.backdrop, grid), class_="luck", id="luck")

    def pictures(self) -> tuple[Markup, Markup]:
        """The boards and the chart of training, drawn again only now and then while it goes on."""
        trial = self.trial
        reached = trial.crowd.reached if trial else 0
        if self.drawn and trial and not trial.crowd.trained and trial.busy():
            if self.app.reduced_motion or time.monotonic() < self.drawn_at + REDRAW_EVERY:
                return self.drawn
        elif self.drawn and self.drawn_for == reached:
            return self.drawn
        histories = [runner.agent.history for runner in trial.crowd.runners] if trial and reached else []
        series = [Series("", range(1, len(history) + 1), history.steps) for history in histories]
        chart = Chart(series, "episode", "steps in training", size=(380, 180))
        waiting = tag("p", "Each agent will draw one thin line here.", class_="experiment-empty")
        self.drawn = self.boards(walking=False), chart.html() if series else waiting
        self.drawn_at, self.drawn_for = time.monotonic(), reached
        return self.drawn

    @cached_property
    def backdrop(self) -> Markup:
        """The maze and the pup, drawn once for every board to use."""
        layers = GridPicture(self.model.world.scene()._replace(pup=None)).layers()
        shapes = tag("g", layers.values(), id="luck-maze"), tag("g", grid_svg.pup((0, 0), self.zoom), id="luck-pup")
        return part("luck-backdrop", tag("svg", tag("defs", shapes), aria_hidden="true"), class_="luck-backdrop")

    def boards(self, walking: bool) -> Markup:
        box = " ".join(map(str, GridPicture(self.model.world.scene()).view_box()))
        runners: list[Runner | None] = [*self.trial.crowd.runners] if self.trial else [None] * RUNS
        return join(self.board(runner, box, walking) for runner in runners)

    def board(self, runner: Runner | None, box: str, walking: bool) -> Markup:
        shapes, told, good, said = Markup(), "", False, "An agent that has not been trained."
        if runner and self.trial and walking:
            cells = self.trial.trail(runner)
            over = self.trial.steps_shown(runner) == runner.test.steps
            good = over and runner.test.finished
            told = count(runner.test.steps, "step") if good else runner.test.stopped_by * over
            pup = tag("use", href="#luck-pup", transform=grid_svg.place(cells[-1]))
            shapes, said = (
                join(grid_svg.route(cells, zoom=self.zoom), pup),
                runner.test.sentence("Its test") if over else "Testing.",
            )
        elif runner and runner.route:
            route, good = runner.route, runner.learnt_by is not None
            told = f"learnt by {runner.learnt_by:,}" if good else "not yet"
            shapes, said = grid_svg.route(route.cells(), zoom=self.zoom), route.sentence("Its route")
        picture = tag("svg", tag("use", href="#luck-maze"), shapes, viewBox=box, role="img", aria_label=said)
        seed = tag("span", f"seed {runner.agent.seed}" if runner else "seed ?")
        return tag("li", picture, seed, " ", tag("strong", told), class_="good" if good else None)
