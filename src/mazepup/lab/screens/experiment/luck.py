"""Luck: twenty agents with the very same settings, trained at once."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from mazepup.basics.markup import Child, Markup, join, marked_up, tag
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.lab.activity import Status, Tab, main_button
from mazepup.lab.screen import handler
from mazepup.lab.screens.experiment.experiment import Experiment
from mazepup.lab.screens.experiment.trial import RUNS, Trial, TrialSession
from mazepup.lab.screens.experiment.words import ending_label, luck_result, luck_test_result
from mazepup.lab.shell.parts import part
from mazepup.pictures.charts.curve import Curve
from mazepup.pictures.charts.lines import Chart
from mazepup.pictures.grid import GridPicture
from mazepup.pictures.grid import svg as grid_svg
from mazepup.training.agent import Agent
from mazepup.training.compare.crowd import Crowd, Runner

if TYPE_CHECKING:
    from mazepup.lab.app import App


class LuckSession(TrialSession):
    def begin(self) -> Trial:
        self.trial = Trial(Crowd(self.plan(RUNS, {}), until_learnt=True, traced=True))
        return self.trial

    def restore(self, data: Any) -> None:
        super().restore(data)
        if data["trial"]:
            self.begin().restore(data["trial"])

    def program(self) -> str:
        lines, agent = self.python("", "seed")
        episodes = self.trial.crowd.episodes if self.trial else self.plan(RUNS, {})[0].episodes
        loop = [f"agent = {agent}", f"agent.train({episodes})", 'print("Seed", seed, agent.route().sentence())']
        start = f"for seed in range({self.seed}, {self.seed + RUNS}):"  # verbatim
        return "\n".join([*lines, "", start, *(f"    {line}" for line in loop), ""])


class Luck(Experiment):
    """Training stops once all have learnt, or at the episode limit. The test is a press of its own."""

    session: LuckSession
    tabs: Mapping[str, Tab] = {"curve": Tab(deferred("Curves"), "curve")}

    def __init__(self, app: "App", model: Agent) -> None:
        super().__init__(app, LuckSession(app, "Experiment/luck", model), "luck")
        self.zoom = max(1, max(model.world.size) / 4)  # The pup and the routes are drawn larger than life.

    @handler
    def train(self) -> None:
        with self.session.change(deferred("Undo the new training")):
            self.session.new_seed()
            self.carry_on(self.session.begin())

    @handler
    def test(self) -> None:
        if self.trial and self.trial.crowd.trained:
            self.trial.walked = 0
            self.player.start("test", self.trial.walking(self.player))

    @handler
    def show_python(self) -> None:
        from mazepup.lab.screens.python.screen import open_program

        open_program(self.app, self.session.program(), phrase("From the luck experiment"))

    # Drawing.

    def buttons(self) -> Child:
        is_trained = bool(self.trial and self.trial.crowd.trained)
        return (
            main_button(phrase("Test"), "test", "luck.test", off=not is_trained, class_="sunny"),
            self.start_button(phrase("Train"), "train", "train", "primary"),
            self.forget_button(),
        )

    def status(self) -> Status:
        trial = self.trial
        if trial is None:
            same = phrase("{agents} agents get the same maze and the same settings.", agents=RUNS)
            return Status(phrase("Will they all learn the same way?"), same)
        if not trial.crowd.trained:
            return Status(phrase("They are training.") if self.is_training else self.paused_after(trial))
        if trial.tested:
            return Status(*luck_test_result(trial.crowd))
        return Status(phrase("Testing. No table changes now.")) if trial.testing else Status(*luck_result(trial.crowd))

    def panel(self) -> Child:
        crowd = self.trial and self.trial.crowd
        tally = marked_up(
            "Learnt so far: {learnt}, after {episodes}",
            learnt=tag("strong", phrase("{some} of {all}", some=len(crowd.learnt) if crowd else 0, all=RUNS)),
            episodes=plural("{n} episode", "{n} episodes", crowd.reached if crowd else 0),
        )
        foot = tag("div", self.episodes_field(phrase("Most episodes")), self.whose_maze(), class_="row spread")
        return self.stage(), tag("p", tally), part("luck-chart", self.pictures()[1]), foot

    def world(self) -> Child:
        testing = bool(self.trial and self.trial.testing)
        boards = self.boards(walking=True) if testing else self.pictures()[0]
        look = "luck-boards" + " testing" * testing
        return self.backdrop, part("luck-boards", boards, element="ul", class_=look, aria_label=phrase("The agents"))

    def pictures(self) -> tuple[Markup, Markup]:
        """The boards and the chart of training, drawn again only now and then while it goes on."""
        trial = self.trial
        reached = trial.crowd.reached if trial else 0

        def draw() -> tuple[Markup, Markup]:
            histories = [runner.agent.history for runner in trial.crowd.runners] if trial and reached else []
            series = [Curve("", range(1, len(history) + 1), history.steps) for history in histories]
            chart = Chart(series, phrase("episode"), phrase("steps in training"), size=(420, 150))
            waiting = tag("p", phrase("Each agent will draw one thin line here."), class_="experiment-empty")
            return self.boards(walking=False), chart.html() if series else waiting

        beat = 0 if self.app.reduced_motion else self.player.beat
        return self.remembered("pictures", (trial, self.is_training, beat if self.is_training else reached), draw)

    @cached_property
    def backdrop(self) -> Markup:
        """The maze and the pup, drawn once for every board to use."""
        layers = GridPicture(self.session.model.world.scene()._replace(pup=None)).layers()
        shapes = tag("g", layers.values(), id="luck-maze"), tag("g", grid_svg.pup((0, 0), self.zoom), id="luck-pup")
        return part("luck-backdrop", tag("svg", tag("defs", shapes), aria_hidden="true"), class_="luck-backdrop")

    def boards(self, walking: bool) -> Markup:
        box = " ".join(map(str, GridPicture(self.session.model.world.scene()).view_box()))
        runners: list[Runner | None] = [*self.trial.crowd.runners] if self.trial else [None] * RUNS
        return join(self.board(runner, box, walking) for runner in runners)

    def board(self, runner: Runner | None, box: str, walking: bool) -> Markup:
        shapes, told, good, said = Markup(), "", False, phrase("An agent that has not been trained.")
        if runner and self.trial and walking:
            cells = self.trial.trail(runner)
            over = self.trial.steps_shown(runner) == runner.test.steps
            good = over and runner.test.finished
            told = ending_label(runner) if over else ""
            pup = tag("use", href="#luck-pup", transform=grid_svg.place(cells[-1]))
            shapes, said = (
                join(grid_svg.route(cells, zoom=self.zoom), pup),
                runner.test.sentence(phrase("Its test")) if over else phrase("Testing."),
            )
        elif runner and runner.route:
            route, good = runner.route, runner.learnt_by is not None
            told = phrase("learnt by {episode:,}", episode=runner.learnt_by) if good else phrase("not yet")
            shapes, said = grid_svg.route(route.cells(), zoom=self.zoom), route.sentence(phrase("Its route"))
        picture = tag("svg", tag("use", href="#luck-maze"), shapes, viewBox=box, role="img", aria_label=said)
        seed = tag("span", phrase("seed {seed}", seed=runner.agent.seed if runner else "?"))
        return tag("li", picture, seed, " ", tag("strong", told), class_="good" if good else None)
