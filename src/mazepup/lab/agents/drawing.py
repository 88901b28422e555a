"""An agent's board and curve, drawn again only as often as is calm and quick."""

from typing import TYPE_CHECKING

from mazepup.basics.markup import Markup, tag
from mazepup.basics.messages import phrase
from mazepup.basics.scene import Scene
from mazepup.basics.world_info import ANYWHERE, info_of, scene_of
from mazepup.lab.player import AUTOMATIC
from mazepup.lab.shell.parts import part
from mazepup.lab.widgets.board import board
from mazepup.pictures.charts.curve import Curve
from mazepup.pictures.charts.lines import Chart, Guide
from mazepup.pictures.grid import GridPicture
from mazepup.pictures.grid.heat import Values

if TYPE_CHECKING:
    from mazepup.lab.agents.trainer import Trainer

MOST_LIVE_VALUES = 1000  # More squares than this are redrawn only at the CALM pace.


class LiveBoard:
    """The world of a Trainer's agent, with its values."""

    def __init__(self, run: "Trainer") -> None:
        self.run = run
        self._values_for: object = None
        self._values: Values = {}
        self._heat_for: object = None
        self._heat = self._drawn = Markup()

    @property
    def _beat(self) -> object:
        """While it runs, this changes at the CALM pace, and with each edit."""
        return self.run.training, self.run.player.beat, self.run.session.edits

    @property
    def _is_held(self) -> bool:
        return bool(self.run.mode) and self._heat_for == self._beat

    def values(self, scene: Scene) -> Values:
        """The table's values for each square, worked out again only when they have changed."""
        run = self.run
        now = run.session.moment, scene.states
        is_slow = len(self._values) > MOST_LIVE_VALUES or (run.racing and run.app.reduced_motion)
        if now != self._values_for and not (is_slow and self._is_held):
            self._values_for, self._values = now, run.agent.table.on(scene)
        return self._values

    def picture(self) -> GridPicture | None:
        """The world as it is now, or None if it is not a grid."""
        run = self.run
        episode = None if run.tested else run.agent.episode
        scene = scene_of(run.agent.world, episode.state if episode and run.state is ANYWHERE else run.state)
        if scene is None:
            return None
        route = run.route.cells()[: run.taken + 1 if run.mode == "test" else None] if run.route else ()
        return GridPicture(scene, self.values(scene), route, shaded=run.shaded)

    def view(self, picture: GridPicture, look: str = "", **events: str | int | None) -> Markup:
        run, is_large = self.run, len(self._values) > MOST_LIVE_VALUES
        if is_large and run.racing and self._is_held:
            return self._drawn
        layers = picture.layers()
        if not self._is_held:
            self._heat_for, self._heat = self._beat if run.mode else None, layers["heat"]
        elif run.racing or run.player.speed > AUTOMATIC:
            layers["heat"] = self._heat
        looks = [
            look,
            "racing" * (run.racing and not is_large),
            "frozen" * run.tested,
            "strolling" * (run.player.speed < 2 or not run.mode),
        ]
        self._drawn = board(f"{run.name}-board", picture, layers=layers, look=" ".join(filter(None, looks)), **events)
        return self._drawn


class LiveCurve:
    """The learning curve of a Trainer's agent. Where episodes vary a lot, a long one is drawn `as_means`."""

    def __init__(self, run: "Trainer", *, as_means: bool = False) -> None:
        self.run, self.as_means = run, as_means
        self._drawn_for: object = None
        self._drawn = Markup()

    def view(self, of: str = "steps", size: tuple[int, int] = (420, 190)) -> Markup:
        """Draw "steps" or "reward"."""
        run, episodes = self.run, len(self.run.agent.history)
        each = next(
            each for each in (1, 10, 50, 100, 1000, 10**4, 10**6) if episodes <= 200 * each or not self.as_means
        )
        is_slow = run.mode and each == 1 and episodes > 2000
        now = run.agent, run.session.edits, -run.player.beat if is_slow else episodes // each, each, of
        if now != self._drawn_for:
            waiting = tag("p", phrase("A curve will grow here, one episode at a time."), class_="quiet")
            self._drawn_for, self._drawn = now, self._chart(of, each, size).html() if episodes else waiting
        return part(f"{run.name}-curve", self._drawn, class_="run-curve")

    def _chart(self, of: str, each: int, size: tuple[int, int]) -> Chart:
        history, find = self.run.agent.history, info_of(self.run.agent.world).shortest_route
        shortest = find() if find and of == "steps" else None
        guides = [] if shortest is None else [Guide(phrase("shortest: {steps:,}", steps=shortest), shortest)]
        if each == 1:
            title = phrase("steps in each episode") if of == "steps" else phrase("reward in each episode")
            return Chart(history.curve(of).series, phrase("episode"), title, guides, size=size)
        column, ends = history.steps if of == "steps" else history.rewards, range(each, len(history) + 1, each)
        if of == "steps":
            title = phrase("steps: the mean of each {episodes:,} episodes", episodes=each)
        else:
            title = phrase("reward: the mean of each {episodes:,} episodes", episodes=each)
        line = Curve(of, ends, [sum(column[end - each : end]) / each for end in ends])
        return Chart([line], phrase("episode"), title, guides, size=size)
