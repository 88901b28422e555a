"""How the learning is going: the curve, and a slider that goes back along it."""

from collections.abc import Generator
from typing import TYPE_CHECKING

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_whole
from mazepup.lab.activity import Status
from mazepup.lab.agents.drawing import LiveCurve
from mazepup.lab.agents.statuses import route_in_words
from mazepup.lab.player import Working
from mazepup.lab.screen import Event, handler
from mazepup.lab.screens.maze.panel import MazePanel
from mazepup.lab.widgets.controls import drawn, slider, typed_number
from mazepup.pictures.grid import GridPicture

if TYPE_CHECKING:
    from mazepup.lab.screens.maze.screen import MazeScreen


class CurvePanel(MazePanel):
    """What shows when nothing else is open."""

    def __init__(self, screen: "MazeScreen") -> None:
        super().__init__(screen)
        self.chart, self.past = LiveCurve(self.run), Working[GridPicture](self.app)
        self.episode = 0  # The earlier episode that the pupil asked for,
        self.asked_at: object = None  # and the moment when they asked.
        self.last_shown: GridPicture | None = None  # It stays up while the next is worked out.

    @property
    def looking_back(self) -> bool:
        return self.asked_at == self.session.moment and not self.run.mode and not self.run.tested

    @handler
    def go_back(self, event: Event) -> None:
        now = len(self.agent.history)
        self.episode = check_whole("episode", typed_number(event.value))
        self.run.leave()
        self.run.changed()
        self.asked_at = self.session.moment if self.episode < now else None
        if self.agent.timeline.last < self.episode < now:
            self.asked_at = None
            self.agent.at(self.episode)  # It refuses, and says why.

    def then(self) -> GridPicture | None:
        return self.past.result((self.asked_at, self.episode), self.replaying) if self.looking_back else None

    def replaying(self) -> Generator[int, None, GridPicture]:
        while not self.agent.timeline.catch_up(self.past.player.time_left):
            yield 0
        past = self.agent.at(self.episode)
        scene, route = past.world.scene(), past.route()
        words = route_in_words(route) if self.episode else phrase("Nothing had been learnt yet.")
        return GridPicture(scene, past.table.on(scene), route.cells() if self.episode else (), caption=words)

    def picture(self, live: GridPicture) -> GridPicture:
        then = self.last_shown = (self.then() or self.last_shown) if self.looking_back else None
        return GridPicture(then.scene, then.values, then.route) if then else live

    def status(self, live: Status) -> Status:
        if not self.looking_back:
            return live
        then = self.then()
        return Status(
            phrase("As it was after episode {episode:,}.", episode=self.episode), then.caption if then else ""
        )

    def look(self) -> str:
        return "past" if self.looking_back else ""

    def hello(self) -> Markup:
        trail = tag("span", "\u00b7" * 4, aria_hidden="true")
        words = phrase("The pup has no map. It learns from rewards alone.")
        if self.maze.step_reward < 0 < min(self.maze.exits.values()):
            words = phrase("The pup has no map. The treat earns a reward, and each step costs a little.")
        return tag(
            "div", tag("div", drawn("pup"), trail, drawn("goal"), class_="row"), tag("p", words), class_="maze-hello"
        )

    def view(self) -> Markup:
        run, episodes = self.run, len(self.agent.history)
        if not self.agent.steps and not episodes and not run.mode:
            return self.hello()
        at = self.episode if self.looking_back else episodes
        words = phrase("episode {episode:,}", episode=at) if self.looking_back else phrase("now")
        meter, test = tag("div", run.meter(), class_="maze-meter"), run.button("test") if episodes else None
        timeline = slider(phrase("Go back"), "curve.go_back", at, words, episodes) if episodes else None
        return join(
            tag("div", meter, test, class_="row spread"),
            self.chart.view(),
            tag("div", run.player.speed_control(), timeline),
        )
