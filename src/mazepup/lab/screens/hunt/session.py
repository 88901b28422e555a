"""A treasure hunt in play: a pup for each map, the help that it gets, and how much of it is on show."""

from typing import TYPE_CHECKING, Any

from mazepup.basics.settings import check_word
from mazepup.basics.world_info import info_of
from mazepup.lab.coaching.coach import Helping
from mazepup.lab.screen import Event, Keeper, handler
from mazepup.lab.widgets.controls import typed_setting
from mazepup.pictures.grid import GridPicture
from mazepup.training.agent import Agent
from mazepup.training.diagnosis import Diagnosis
from mazepup.worlds.treasure.hunt import MAPS, Hunt, TreasureHunt

if TYPE_CHECKING:
    from mazepup.lab.app import App

SWITCHES = ("shows_table", "has_mist", "shows_unsure")


class HuntGame(Helping):
    """The hunt, for its own screen or for a task. `name` is the path to it from the screen."""

    runs_alone, decimals = 41, 1
    panels: tuple[str, ...] = ("help", "saved", "why", "robot")
    tools: tuple[str, ...] = ("judging", "speed", "explore")
    switches: tuple[str, ...] = SWITCHES  # Those that the pupil may change.

    def __init__(self, app: "App", name: str, level: str = "beach") -> None:
        self.level, self.panel = level, self.panels[0]
        self.agents: dict[str, Agent] = {}
        self.forgotten: Agent | None = None
        self.shows_table, self.has_mist = True, False
        self.layer: str | None = None  # The part of the table on show, if not the one that the pup is in.
        self.diagnosed: tuple[int, Diagnosis] | None = None
        super().__init__(app, name, self.agent_here)

    def agent_here(self) -> Agent:
        if self.level not in self.agents:
            self.agents[self.level] = self.new_agent()
        return self.agents[self.level]

    def new_agent(self) -> Agent:
        return Agent(self.new_world(self.level))

    def new_world(self, level: str) -> Hunt:
        return TreasureHunt(level)

    @property
    def world(self) -> Hunt:
        world: Hunt = self.agent.world
        return world

    def begin(self, news: str = "") -> None:
        super().begin(news)
        self.layer = None
        if not self.panel:
            self.news, self.detail = news or "Can the pup find the treasure?", "Press Go, and watch it learn."

    def changed(self) -> None:
        super().changed()
        self.layer = self.forgotten = None

    def change_in_words(self, step: Any) -> str:
        return super().change_in_words(step) if self.shows_table else ""

    # What is drawn.

    def layers(self) -> dict[str, Any]:
        """A scene for each part of the table. The one that the pup is in has the pup."""
        here = self.scene()
        parts = (info_of(self.world).layers or dict)().items()
        return {title: here if here and here.states == it.states else it._replace(pup=None) for title, it in parts}

    def picture(self, layer: str | None = None) -> GridPicture:
        """The map, with one part of the table: the one on show, unless a `layer` is named."""
        scene = self.layers().get(layer or self.layer or "") or self.scene()
        picture = self.picture_with(scene=scene, table=self.shows_table, mist=self.has_mist)
        assert picture is not None
        return picture

    def diagnosis(self) -> Diagnosis:
        if not self.diagnosed or self.diagnosed[0] != self.moment:
            self.diagnosed = self.moment, self.agent.diagnose()
        return self.diagnosed[1]

    # What the pupil presses.

    @handler
    def open_level(self, event: Event) -> None:
        self.level, self.forgotten = check_word("map", event.value, list(MAPS)), None
        self.begin()

    @handler
    def open_panel(self, event: Event) -> None:
        self.panel = check_word("panel", event.value, self.panels)
        self.shows_savings = self.panel == "saved"
        if self.panel in ("saved", "why"):
            self.halt()

    def look_for_question(self) -> None:
        super().look_for_question()
        if self.asking and self.running:
            self.panel, self.shows_savings = "help", False

    @handler
    def open_layer(self, event: Event) -> None:
        self.layer = check_word("layer", event.value, list(self.layers()))

    @handler
    def switch(self, event: Event) -> None:
        setattr(self, check_word("switch", event.name, self.switches), event.checked)

    @handler
    def set_explore(self, event: Event) -> None:
        self.agent.explore = typed_setting(self.agent, "explore", event.value)
        self.moment += 1

    @handler
    def forget(self) -> None:
        """Start again or, straight after that, bring back what was forgotten."""
        if self.forgotten:
            self.agents[self.level], self.forgotten = self.forgotten, None
            self.begin("Its table is back.")
        else:
            self.forgotten = self.agent if self.agent.steps else None
            self.agents[self.level] = self.new_agent()
            self.begin("This is a new pup, with an empty table.")

    @handler
    def mend(self) -> None:
        """Undo the help that the diagnosis blames."""
        if self.diagnosis().cause == "bad-help":
            self.diagnosis().apply()
            self.begin("It is back to how it was before the bad help.")
            self.changed()

    # Keeping it.

    def keep(self) -> dict[str, Any]:
        used = {level: agent for level, agent in self.agents.items() if agent.steps or agent.given()}
        return {
            "level": self.level,
            "agents": {level: agent.to_data() for level, agent in used.items()},
            "switches": {name: getattr(self, name) for name in self.switches},
            **super().keep(),
        }

    def restore(self, data: Any) -> None:
        self.agents = {level: Agent.from_data(it, self.new_world(level)) for level, it in data["agents"].items()}
        self.level = check_word("map", data["level"], list(MAPS))
        for name in self.switches:
            setattr(self, name, bool(data["switches"][name]))
        super().restore(data)


class HuntBench(HuntGame, Keeper):
    """The pupil's own hunt. A screen must hold it as `self.hunt`."""

    record_key = "HuntBench"

    def __init__(self, app: "App") -> None:
        super().__init__(app, "hunt")
        self.panel = ""  # A newcomer sees only Go. The ways to help unfold when asked for.
        self.begin()

    def keep(self) -> dict[str, Any]:
        return super().keep() | {"unfolded": bool(self.panel)}

    def restore(self, data: Any) -> None:
        self.panel = "help" if data["unfolded"] else ""
        super().restore(data)
