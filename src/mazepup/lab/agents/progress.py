"""How the learning is going: the curve with its timeline, and the answer to Why?"""

from typing import TYPE_CHECKING

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.settings import check_whole
from mazepup.lab.agents.panel import Panel
from mazepup.lab.player import SLICE
from mazepup.lab.screen import Event, handler
from mazepup.lab.widgets.controls import button, drawn, slider, typed_number
from mazepup.pictures.grid import GridPicture
from mazepup.training.results.route import cells_of

if TYPE_CHECKING:
    from mazepup.training.diagnosis import Diagnosis


class CurvePanel(Panel):
    """What shows when nothing else is open."""

    title = "Progress"
    episode = 0  # The earlier episode that the pupil asked for,
    asked_at: object = None  # and the moment when they asked.
    then: GridPicture | None = None
    last_shown: GridPicture | None = None

    @property
    def looking_back(self) -> bool:
        return self.asked_at == self.screen.moment and not self.run.mode and not self.run.tested

    @handler
    def go_back(self, event: Event) -> None:
        now = len(self.agent.history)
        self.episode = check_whole("episode", typed_number(event.value))
        self.run.leave()
        self.run.changed()
        self.asked_at, self.then = self.screen.moment if self.episode < now else None, None
        if self.episode > self.agent.timeline.last and self.episode < now:
            self.asked_at = None
            self.agent.at(self.episode)  # It refuses, and says why.

    def busy(self) -> bool:
        return self.looking_back and self.then is None

    def tick(self) -> None:
        if self.agent.timeline.catch_up(SLICE):
            past = self.agent.at(self.episode)
            scene, route = past.world.scene(), past.route()
            words = self.run.route_in_words(route) if self.episode else "Nothing had been learnt yet."
            cells = route.cells() if self.episode else ()
            self.then = self.last_shown = GridPicture(scene, past.table.on(scene), cells, caption=words)

    def picture(self, live: GridPicture) -> GridPicture:
        then = self.last_shown if self.looking_back else None  # It stays up while the next is worked out.
        self.last_shown = then
        return GridPicture(then.scene, then.values, then.route) if then else live

    def news(self) -> tuple[str, str] | None:
        if not self.looking_back:
            return None
        return f"As it was after episode {self.episode:,}.", self.then.caption if self.then else ""

    def look(self) -> str:
        return "past" if self.looking_back else ""

    def view(self) -> Markup:
        run, episodes = self.run, len(self.agent.history)
        if not self.agent.steps and not episodes and not run.mode:
            return tag(
                "div",
                tag(
                    "div",
                    drawn("pup"),
                    tag("span", "\u00b7\u00b7\u00b7\u00b7", aria_hidden="true"),
                    drawn("goal"),
                    class_="row",
                ),
                tag(
                    "p",
                    "The pup has no map. The treat earns a reward, and each step costs a little."
                    if self.maze.step_reward < 0
                    else "The pup has no map. It learns from rewards alone.",
                ),
                class_="maze-hello",
            )
        at = self.episode if self.looking_back else episodes
        words = f"episode {at:,}" if self.looking_back else "now"
        meter, test = tag("div", run.meter(), class_="maze-meter"), run.run_button("test") if episodes else None
        timeline = slider("Go back", "curve.go_back", at, words, episodes) if episodes else None
        return join(
            tag("div", meter, test, class_="row spread"),
            run.curve(size=(420, 190)),
            tag("div", run.speed_slider(), timeline),
        )


class WhyPanel(Panel):
    """The diagnosis, with its place marked on the board and its change one press away."""

    title = "Why?"
    found_at: object = None
    found: "Diagnosis"

    def diagnosis(self) -> "Diagnosis | None":
        """None while the agent runs, because the answer would keep changing."""
        if self.run.mode:
            return None
        if self.found_at != self.screen.moment:
            self.found, self.found_at = self.agent.diagnose(), self.screen.moment
        return self.found

    def opened(self) -> None:
        self.run.leave()

    @handler
    def mend(self) -> None:
        if diagnosis := self.diagnosis():
            self.bench.before_anything("the change")
            diagnosis.apply()
            self.screen.changed()
            self.screen.app.focus("run-train")
            self.run.train()

    def picture(self, live: GridPicture) -> GridPicture:
        diagnosis = self.diagnosis()
        if diagnosis is None:
            return live
        route = diagnosis.route.cells() if diagnosis.route else live.route
        return GridPicture(live.scene, live.values, route, diagnosis.marks(), cells_of(self.maze, diagnosis.shaded))

    def view(self) -> Markup:
        diagnosis = self.diagnosis()
        if diagnosis is None:
            return self.screen.curve.view()
        headline, *rest = (words.replace("_", " ") for words in diagnosis.paragraphs())  # As Settings spells names.
        mend = None if diagnosis.fix is None else button("Try it", "why.mend", class_="primary")
        close = button("Close", "show", data_value="why", data_focus="run-train")
        return join(tag("h2", headline), [tag("p", words) for words in rest], tag("div", mend, close, class_="row"))
