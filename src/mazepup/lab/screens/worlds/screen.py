"""The other worlds: a gallery, and then each world with its own agent."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import HAZARD, Cell
from mazepup.basics.settings import check_word
from mazepup.basics.world_info import info_of
from mazepup.lab.activity import Tab, heading_of
from mazepup.lab.agents.activity import WHY, AgentScreen
from mazepup.lab.screen import Event, handler
from mazepup.lab.screens.worlds.findings import LiveFindings
from mazepup.lab.screens.worlds.gallery import gallery
from mazepup.lab.screens.worlds.panels import ProgressPanel, WorldSettingsPanel
from mazepup.lab.screens.worlds.play import PlayPanel
from mazepup.lab.screens.worlds.session import WorldsSession, world_names
from mazepup.lab.screens.worlds.solving import SolvePanel
from mazepup.lab.shell.parts import part
from mazepup.lab.widgets.controls import KEYS, fold, tick_box
from mazepup.lab.widgets.names import world_title
from mazepup.learning.choosing import SOFTMAX, UCB, bonuses, softmax_chances
from mazepup.learning.method import Method
from mazepup.pictures.charts.arms import Arm, Arms
from mazepup.pictures.grid import GridPicture
from mazepup.training.results.solution import WAYS
from mazepup.worlds.box_pushing import BoxPushing
from mazepup.worlds.catalogue import CATALOGUE
from mazepup.worlds.textbook.bandit import READY, Bandit

if TYPE_CHECKING:
    from mazepup.lab.app import App

ARMS_SIZE = (460, 280)
BOX_RULES = deferred(
    "A step costs 1, plus the distance to the box, plus the box's distance to the goal. "
    "The box never enters the top row, the bottom row or the first column. "
    "Arrows mean little in states that the agent has hardly tried."
)


class WorldsScreen(AgentScreen):
    """The gallery, or one world with its own agent."""

    record_key = "WorldsScreen"
    fields: ClassVar = AgentScreen.fields | {"solver": str}
    tabs: Mapping[str, Tab] = {
        "curve": Tab(deferred("Curve"), "curve"),
        "play": Tab(deferred("Play"), "play"),
        "step": Tab(deferred("Step"), "step"),
        "coach": Tab(deferred("Coach"), "coach"),
        "solve": Tab(deferred("Solve"), "table"),
        "settings": Tab(deferred("Settings"), "settings"),
        "why": WHY,
    }
    stay_open = ("settings",)
    look = "worlds"

    def __init__(self, app: "App") -> None:
        super().__init__(app, app.shared(WorldsSession))
        self.curve, self.play = ProgressPanel(self), PlayPanel(self)
        self.solve, self.settings = SolvePanel(self), WorldSettingsPanel(self)
        self.findings = LiveFindings(self)
        self.in_gallery, self.shows_means = True, False
        self.box: Cell | None = None  # The square of the box whose policy is on show, if the student has picked one.

    def enter(self, argument: str) -> None:
        self.in_gallery, self.tab, self.title = True, "curve", deferred("Worlds")
        if argument:
            self.session.switch(check_word("world", argument.lower(), world_names()))
            self.in_gallery, self.box, self.title = False, None, world_title(self.session.name)
            super().enter(argument)

    def changed(self, news: str = "") -> None:
        super().changed(news)
        if self.box not in self.box_places():
            self.box = None
        for panel in (self.play, self.solve):
            if panel.is_open:
                panel.again()

    def make_room(self) -> None:
        """A run shows the box where it really is."""
        self.box = None
        super().make_room()

    def keep(self) -> dict[str, Any]:
        return super().keep() | {"solver": self.solve.method}

    def restore(self, data: Any) -> None:
        super().restore(data)
        self.solve.method = check_word("method", data["solver"], WAYS)

    @handler
    def show_means(self, event: Event) -> None:
        self.shows_means = event.checked

    # Choosing where the box is.

    def box_places(self) -> list[Cell]:
        """The squares that the box can be on while play goes on. There are none in other worlds."""
        world = info_of(self.session.agent.world).box_pushing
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
        return not self.run.mode and self.tab not in ("play", "step", "why", "coach")

    @handler
    def put_box(self, event: Event) -> None:
        self.box = {str(cell): cell for cell in self.box_places()}.get(event.value)

    @handler
    def touch(self, event: Event) -> None:
        if self.play.is_open and event.cell and event.phase == "down":
            self.play.head_for(event.cell)
        elif self.coach.is_open:
            self.coach.coaching.touch(event)
        elif self.box_is_free and event.cell in self.box_places():
            self.box = event.cell

    @property
    def along_route(self) -> bool:
        """Whether the arrows follow the box along the route, unless a square is picked for it."""
        return self.run.route is not None and not self.solve.is_open

    def box_picture(self, world: BoxPushing) -> GridPicture:
        scene, route = world.with_box_at(self.box) if self.box else world.scene(), self.run.route
        if self.box or not route or not self.along_route:
            return GridPicture(scene, self.board.values(scene))
        scene = scene._replace(states={state[0]: state for state in reversed(route.states)})
        return GridPicture(scene, self.board.values(scene), route.cells())

    def box_chooser(self) -> Markup | None:
        if not (places := self.box_places()) or not self.box_is_free:
            return None
        usual = phrase("on its route") if self.along_route else phrase("at the start")
        options = [tag("option", usual, value="", selected=self.box is None)]
        options += [tag("option", str(cell), value=str(cell), selected=cell == self.box) for cell in places]
        label = tag(
            "label", phrase("Place of the box, for these arrows:"), " ", tag("select", options, data_change="put_box")
        )
        coursework = tag("a", phrase("Doing this as coursework?"), href="#teachers/coursework")
        rules = fold(phrase("The rules"), tag("p", phrase(BOX_RULES)), tag("p", coursework), id="worlds-rules")
        return join(tag("p", label, " ", tag("small", phrase("Or press a square.")), class_="worlds-box"), rules)

    # Drawing.

    def picture(self) -> Markup:
        agent = self.session.agent
        if bandit := info_of(agent.world).bandit:
            arms = self.arms(bandit)
            means = tick_box(phrase("Show the true means, which the agent cannot see"), "show_means", self.shows_means)
            return join(part("arms", arms.html(), class_="card worlds-bandit"), None if self.solve.is_open else means)
        live = self.board.picture()
        if live is None and info_of(agent.world).findings_picture:
            return self.findings.view()
        if live is None:  # It is no grid, so its table stands for it.
            table = self.solve.sweep.table if self.solve.is_open and self.solve.sweep else agent.table
            return part("sheet", table.sheet().html(), class_="card worlds-sheet", tabindex=0)
        if self.box_places() and self.box_is_free:
            live = self.box_picture(agent.world)
        touchy = self.box_places() or self.coach.is_open
        events: dict[str, Any] = {"data_grid": "touch", "id": "worlds-squares"} if touchy else {}
        if self.play.is_open:
            keys = {"data_key": "play.move", "data_keys": " ".join([*KEYS, "r", phrase("Enter")]), "tabindex": 0}
            words = {"role": "application", "aria_label": phrase("The board. Arrow keys move the pup. R starts again.")}
            events = {"data_grid": "touch", "id": "worlds-squares", **keys, **words}
        return self.board.view(self.open_panel.picture(live), **events)

    def arms(self, bandit: Bandit) -> Arms:
        """The true means stay hidden until they are asked for, or worked out."""
        agent, is_shown = self.session.agent, self.shows_means or self.solve.is_open
        means = [mean if is_shown else None for mean in bandit.means]
        if self.play.is_open:
            return Arms(self.play.arms(bandit, means), self.play.last, ARMS_SIZE)
        step, sweep, pulls = agent.last_step, self.solve.sweep, agent.learner.tries(READY)
        estimates = dict(step.options if step and self.step.is_open and self.step.hidden else agent.table[READY])
        if self.solve.is_open:
            step, pulls, estimates = None, {}, dict(sweep.table[READY]) if sweep else {}
        pairs = zip(bandit.actions(READY), means, strict=True)
        arms = [Arm(name, mean, estimates.get(name), pulls.get(name)) for name, mean in pairs]
        if not (self.solve.is_open or (self.step.is_open and self.step.hidden)):
            arms = with_leanings(arms, agent.learner)
        prefers = agent.learner.gives_chances and not self.solve.is_open
        return Arms(arms, step.action if step and not self.run.racing else "", ARMS_SIZE, prefers=prefers)

    def world(self) -> Child:
        return tag("p", phrase(CATALOGUE[self.session.name].about)), self.picture(), self.box_chooser()

    def view(self, heading: Child = None, **attributes: str) -> Markup:
        return gallery() if self.in_gallery else super().view(heading_of(self.title))


def with_leanings(arms: list[Arm], learner: Method) -> list[Arm]:
    """Add what the next choice will go by, besides the estimates: UCB's bonuses, or each arm's chance."""
    if learner.choice == UCB:
        extras = bonuses([arm.pulls or 0 for arm in arms], learner.confidence)
        return [arm._replace(bonus=extra) if arm.pulls else arm for arm, extra in zip(arms, extras, strict=True)]
    if learner.gives_chances:
        chances = learner.policy().chances(READY, tuple(arm.name for arm in arms))
    elif learner.choice == SOFTMAX:
        chances = softmax_chances([arm.estimate or 0 for arm in arms], learner.temperature)
    else:
        return arms
    return [arm._replace(chance=chance) for arm, chance in zip(arms, chances, strict=True)]
