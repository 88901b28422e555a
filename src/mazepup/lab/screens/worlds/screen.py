"""The other worlds: a gallery, and then each world with its own agent."""

from functools import cache
from typing import TYPE_CHECKING, Any

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.scene import HAZARD, Cell
from mazepup.basics.settings import check_word
from mazepup.basics.world_info import info_of
from mazepup.lab.agents.activity import PanelScreen
from mazepup.lab.agents.coach_panel import HelpPanel
from mazepup.lab.agents.progress import WhyPanel
from mazepup.lab.screen import Event, handler
from mazepup.lab.screens.worlds.panels import AnyStepPanel, ProgressPanel, WorldSettingsPanel
from mazepup.lab.screens.worlds.play import PlayPanel
from mazepup.lab.screens.worlds.session import WorldsBench, WorldsTrainer, world_names
from mazepup.lab.screens.worlds.solving import SolvePanel
from mazepup.lab.shell.parts import part
from mazepup.lab.widgets.controls import KEYS
from mazepup.pictures.charts.arms import Arm, Arms
from mazepup.pictures.grid import GridPicture
from mazepup.training.results.solution import WAYS
from mazepup.worlds.box_pushing import BoxPushing
from mazepup.worlds.catalogue import CATALOGUE, make_world
from mazepup.worlds.textbook.bandit import READY, Bandit

if TYPE_CHECKING:
    from mazepup.lab.app import App

TABS = {"curve": "curve", "play": "play", "step": "step", "coach": "coach", "solve": "table", "settings": "settings"}
ARMS_SIZE = (460, 280)
BOX_RULES = (
    "A step costs 1, plus the distance to the box, plus the box's distance to the goal. "
    "The box never enters the top row, the bottom row or the first column. "
    "Arrows mean little in states that the agent has hardly tried."
)
TO_COURSEWORK = join(" ", tag("a", "Doing this as coursework?", href="#teachers/coursework"))
TITLES = {"boxpushing": "BoxPushing", "four-by-three": "Four by three", "frozen-lake-8x8": "Big frozen lake"}


def title_of(name: str) -> str:
    return TITLES.get(name, name.replace("-", " ").capitalize())


@cache
def gallery() -> Markup:
    cards = []
    for name in world_names():
        world = make_world(name)
        picture = world.picture()
        if bandit := info_of(world).bandit:
            picture = Arms([Arm("arm", mean, mean) for mean in bandit.means], size=(380, 220))
        thumbnail = tag("div", picture.html(), aria_hidden="true", class_="worlds-thumbnail")
        words = join(tag("h2", title_of(name)), tag("p", CATALOGUE[name].about))
        cards.append(tag("li", tag("a", thumbnail, words, href=f"#worlds/{name}", class_="card")))
    opening = tag("p", "The same agent can learn all of these. Pick one to play, train or solve.")
    return tag("div", tag("h1", "Worlds"), opening, tag("ul", cards), class_="worlds-gallery")


class WorldsScreen(PanelScreen):
    """The gallery, or one world with the maze's panels and some of its own."""

    record_key = "WorldsScreen"
    title = "Worlds"
    tabs = TABS
    bench: WorldsBench

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.bench = app.shared(WorldsBench)
        self.run = WorldsTrainer(app, "run", lambda: self.bench.agent, self.before_forgetting)
        this: Any = self
        self.curve, self.why, self.step = ProgressPanel(this), WhyPanel(this), AnyStepPanel(this)
        self.play, self.solve, self.settings = PlayPanel(this), SolvePanel(this), WorldSettingsPanel(this)
        self.coach = HelpPanel(this)
        self.panel = self.curve
        self.run.when_starting = self.make_room
        self.in_gallery = True
        self.box: Cell | None = None  # The square of the box whose policy is on show, if the student has picked one.

    def enter(self, argument: str) -> None:
        self.in_gallery, self.panel, self.title = True, self.curve, "Worlds"
        if argument:
            self.bench.switch(check_word("world", argument.lower(), world_names()))
            self.in_gallery, self.box, self.title = False, None, title_of(self.bench.name)
            self.changed()
            super().enter(argument)

    def changed(self, news: str = "") -> None:
        super().changed(news)
        if self.box not in self.box_places():
            self.box = None
        if self.panel in (self.play, self.solve):
            self.play.again() if self.panel is self.play else self.solve.again()

    def before_forgetting(self) -> None:
        self.bench.before_anything("Forget")
        self.make_room()

    def make_room(self) -> None:
        """A run brings the curve back, and shows the box where it really is."""
        self.panel, self.box = self.settings if self.panel is self.settings else self.curve, None

    def keep(self) -> dict[str, Any]:
        return super().keep() | {"solver": self.solve.method}

    def restore(self, data: Any) -> None:
        super().restore(data)
        self.solve.method = check_word("method", data["solver"], WAYS)

    def tick(self, seconds: float) -> None:
        if self.panel is self.solve and not self.run.busy():
            self.solve.run_for(seconds)
        else:
            super().tick(seconds)

    # Choosing where the box is.

    def box_places(self) -> list[Cell]:
        """The squares that the box can be on while play goes on. There are none in other worlds."""
        world = info_of(self.bench.agent.world).box_pushing
        if world is None:
            return []
        cells = [
            (row, column)
            for row, text in enumerate(world.scene().rows)
            for column, tile in enumerate(text)
            if tile != HAZARD
        ]
        return [cell for cell in cells if world.board.holds_box(cell) and cell != world.goal]

    @property
    def box_is_free(self) -> bool:
        return not self.run.mode and self.panel not in (self.play, self.step, self.why, self.coach)

    @handler
    def put_box(self, event: Event) -> None:
        self.box = {str(cell): cell for cell in self.box_places()}.get(event.value)

    @handler
    def touch(self, event: Event) -> None:
        if self.panel is self.play and event.cell and event.phase == "down":
            self.play.head_for(event.cell)
        elif self.panel is self.coach:
            self.coach.helping.touch(event)
        elif self.box_is_free and event.cell in self.box_places():
            self.box = event.cell

    @property
    def along_route(self) -> bool:
        """Whether the arrows follow the box along the route, unless a square is picked for it."""
        return self.run.route is not None and self.panel is not self.solve

    def box_picture(self, world: BoxPushing) -> GridPicture:
        scene, route = world.with_box_at(self.box) if self.box else world.scene(), self.run.route
        if self.box or not route or not self.along_route:
            return GridPicture(scene, self.run.values(scene))
        scene = scene._replace(states={state[0]: state for state in reversed(route.states)})
        return GridPicture(scene, self.run.values(scene), route.cells())

    def box_chooser(self) -> Markup | None:
        if not (places := self.box_places()) or not self.box_is_free:
            return None
        options = [
            tag("option", "on its route" if self.along_route else "at the start", value="", selected=self.box is None)
        ]
        options += [tag("option", f"at {cell}", value=str(cell), selected=cell == self.box) for cell in places]
        label = tag("label", "The arrows are for the box ", tag("select", options, data_change="put_box"))
        chooser = tag("p", label, " ", tag("small", "Press a square to put it there."), class_="worlds-box")
        return join(chooser, tag("p", tag("small", BOX_RULES)))

    # Drawing.

    def board(self) -> Markup:
        agent, run = self.bench.agent, self.run
        if bandit := info_of(agent.world).bandit:
            return part("arms", self.arms(bandit).html(), class_="card worlds-bandit")
        live = run.picture()
        if live is None:  # It is no grid, so its table stands for it.
            table = self.solve.sweep.table if self.panel is self.solve and self.solve.sweep else agent.table
            return part("sheet", table.sheet().html(), class_="card worlds-sheet", tabindex=0)
        if self.box_places() and self.box_is_free:
            live = self.box_picture(agent.world)
        touchy = self.box_places() or self.panel is self.coach
        events: dict[str, Any] = {"data_grid": "touch", "id": "worlds-squares"} if touchy else {}
        if self.panel is self.play:
            keys = {"data_key": "play.move", "data_keys": " ".join([*KEYS, "r", "Enter"]), "tabindex": 0}
            words = {"role": "application", "aria_label": "The board. Arrow keys move the pup. R starts again."}
            events = {"data_grid": "touch", "id": "worlds-squares", **keys, **words}
        return run.board(self.panel.picture(live), **events)

    def arms(self, bandit: Bandit) -> Arms:
        agent = self.bench.agent
        if self.panel is self.play:
            return Arms(self.play.arms(bandit), self.play.last, ARMS_SIZE)
        step, sweep, pulls = agent.last_step, self.solve.sweep, agent.learner.tries(READY)
        estimates = dict(step.options if step and self.panel is self.step and self.step.hidden else agent.table[READY])
        if self.panel is self.solve:
            step, pulls, estimates = None, {}, dict(sweep.table[READY]) if sweep else {}
        means = zip(bandit.actions(READY), bandit.means, strict=True)
        arms = [Arm(name, mean, estimates.get(name), pulls.get(name)) for name, mean in means]
        return Arms(arms, step.action if step and not self.run.racing else "", ARMS_SIZE)

    def view(self) -> Markup:
        if self.in_gallery:
            return gallery()
        name = self.bench.name
        heading = tag("div", tag("h1", title_of(name)), tag("a", "All worlds", href="#worlds"), class_="row spread")
        about = tag("p", CATALOGUE[name].about, TO_COURSEWORK if name == "boxpushing" else None)
        world = tag("div", heading, about, self.board(), self.box_chooser(), class_="activity-world")
        status = self.status(self.coach.news() if self.panel is self.coach else None)
        side = [
            self.run.buttons(),
            None if self.panel in (self.play, self.solve) else status,
            part("tabs", self.tab_buttons(), class_="activity-tabs", id="worlds-tabs"),
            self.panel_card(),
        ]
        return tag("div", world, tag("div", side, class_="activity-side"), class_="activity worlds")
