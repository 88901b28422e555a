"""The Experiment screen: race two agents, see luck in twenty, or be the agent."""

import zlib
from typing import TYPE_CHECKING, Any, ClassVar

from mazepup.basics.markup import Markup, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.lab.activity import heading_of, page_links
from mazepup.lab.be_the_agent.game import BeTheAgent
from mazepup.lab.be_the_agent.session import BlindSession
from mazepup.lab.screen import Screen, handler
from mazepup.lab.screens.experiment.luck import Luck
from mazepup.lab.screens.experiment.race import Race
from mazepup.lab.screens.maze.session import MazeSession
from mazepup.lab.widgets.controls import button
from mazepup.training.agent import Agent
from mazepup.worlds.adapting import snapshot
from mazepup.worlds.catalogue import world_to_data

if TYPE_CHECKING:
    from mazepup.lab.app import App

TABS = {"race": deferred("Race"), "luck": deferred("Luck"), "be-the-agent": deferred("Be the agent")}


class ExperimentScreen(Screen):
    """Experiments use a copy of the pupil's maze and settings. Their own agent is never touched."""

    record_key = "ExperimentScreen"
    card = "experiment/race"
    fields: ClassVar = {"tab": str, "bench": int, "race": dict, "luck": dict, "play": dict | None}
    title = deferred("Experiment")

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.session = app.shared(MazeSession)
        self.tab = "race"
        self.play = BeTheAgent(app, BlindSession(app, f"{self.record_key}/play"), "play")
        self.set_up()

    def maze_mark(self) -> int:
        """A number that changes when the pupil's maze or settings do. A record has it under "bench"."""
        agent = self.session.agent
        return zlib.crc32(repr((world_to_data(agent.world), sorted(agent.given().items()))).encode())

    def set_up(self) -> None:
        agent = self.session.agent
        model = Agent(snapshot(agent.world), **agent.given())
        self.mark, self.race, self.luck = self.maze_mark(), Race(self.app, model), Luck(self.app, model)

    def take_up(self, data: Any) -> None:
        """Take back choices, and results too unless they came from another maze or other settings."""
        stale = {} if data["bench"] == self.mark else {"trial": None}
        self.race.session.restore(data["race"] | stale)
        self.luck.session.restore(data["luck"] | stale)

    def enter(self, argument: str) -> None:
        if self.mark != self.maze_mark():
            before = self.keep()
            self.set_up()
            self.take_up(before)
        if argument in TABS:
            self.tab = argument
        elif argument:
            self.app.say(phrase("There is no experiment at that address. Choose one of these."))
        if not isinstance(self.showing, BeTheAgent):
            self.showing.enter()

    def link_argument(self) -> str:
        return self.tab

    @property
    def showing(self) -> Race | Luck | BeTheAgent:
        return self.race if self.tab == "race" else self.luck if self.tab == "luck" else self.play

    def keep(self) -> dict[str, Any]:
        parts = {"race": self.race.session.keep(), "luck": self.luck.session.keep(), "play": self.play.session.keep()}
        return {"tab": self.tab, "bench": self.mark, **parts}

    def share(self) -> dict[str, Any]:
        """The maze and its settings go in the link too, from their own session."""
        choices = {name: kept | {"trial": None} for name, kept in self.keep().items() if name in ("race", "luck")}
        return {"tab": self.tab, "bench": self.mark, **choices}

    def restore(self, data: Any) -> None:
        self.tab = data["tab"] if data["tab"] in TABS else "race"
        self.take_up(data)
        if "play" in data:
            self.play.session.restore(data["play"])

    @handler
    def play_secret(self) -> None:
        if self.play.session.world is not None:
            self.play.start()

    @handler
    def play_own(self) -> None:
        if world_to_data(self.play.session.world) != world_to_data(self.session.agent.world):
            self.play.start(self.session.agent.world)

    def view(self) -> Markup:
        labels = {f"experiment/{name}": label for name, label in TABS.items()}
        heading = heading_of(phrase(self.title), page_links(phrase("Experiments"), labels, f"experiment/{self.tab}"))
        if not isinstance(self.showing, BeTheAgent):
            return self.showing.view(heading)
        own = self.play.session.world is not None
        mazes = (
            button(phrase("Secret maze"), "play_secret", pressed=not own),
            button(phrase("My maze"), "play_own", pressed=own),
        )
        return self.play.view((heading, tag("div", mazes, class_="row blind-mazes")))
