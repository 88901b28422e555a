"""One pup on a task's board: its values spread as it trains, and then it walks its route."""

from functools import cached_property
from math import inf

from mazepup.basics.messages import plural
from mazepup.basics.world_info import info_of, scene_of
from mazepup.course.checks.routes import told
from mazepup.course.setups import Rig
from mazepup.lab.player import Job, Player
from mazepup.pictures.grid import GridPicture, Mark
from mazepup.pictures.page.picture import Picture
from mazepup.training.agent import Agent
from mazepup.training.results.route import Route, cells_of

TRAINING_SECONDS, WALKING_SECONDS = 1.2, 3.0  # The least for training, so that it can be seen; the most for a walk.
STEPS_A_SECOND = 8


class Showing:
    """With no `rig`, training is over. `training` and `walking` are jobs for a player.

    `show` is "route", "episode" (step by step), "update" (the last sum), "before" (the next sum) or just "values".
    """

    def __init__(self, agent: Agent, rig: Rig | None = None, show: str = "route") -> None:
        self.agent, self.rig, self.show = agent, rig, show
        self.is_trained = rig is None
        self.is_paced = True
        self._walk: tuple[Player, int] | None = None  # While it walks: who paces it, and the step that it is on.

    def training(self, player: Player, *, is_watched: bool = True) -> Job:
        agent, rig, done = self.agent, self.rig, 0.0
        if rig is None:
            return
        pace = STEPS_A_SECOND if self.show == "episode" else 1 / TRAINING_SECONDS
        player.set_pace(pace if is_watched and self.is_paced else inf, for_show=True)
        if self.show == "episode":
            while len(agent.history) < rig.episodes and agent.step():
                yield 1
        else:
            for share in rig.training(agent, watched=player.rate < inf):
                yield share - done
                done = share
        self.is_trained = True

    def walking(self, player: Player) -> Job:
        if self.show != "route" or not self.is_paced:
            return
        seconds = WALKING_SECONDS * (3 if self.route.trip else 1)
        player.set_pace(max(STEPS_A_SECOND, self.route.steps / seconds), for_show=True)
        try:
            for step in range(self.route.steps):
                self._walk = player, step
                yield 1
        finally:
            self._walk = None

    @cached_property
    def route(self) -> Route:
        return self.agent.route()

    def sentence(self) -> str:
        agent = self.agent
        if self.show == "episode" and self.is_trained:
            return plural("It took {n} step.", "It took {n} steps.", agent.steps)
        if self.show == "episode":
            return plural("It has taken {n} step.", "It has taken {n} steps.", agent.steps)
        if not self.is_trained:
            return plural("Training: {n} episode.", "Training: {n} episodes.", len(agent.history))
        return told(self.route) if self.show == "route" else ""

    def rover_picture(self) -> Picture:
        """A rover drives smoothly, so it is drawn part way through a step."""
        if self.show == "route" and self.is_trained:
            drawn: Picture = self.route.trip.picture(self._walk[1] + 1 - self._walk[0].behind if self._walk else None)
        else:
            drawn = self.agent.world.picture()
        return drawn

    def picture(self) -> Picture:
        agent, step = self.agent, self.agent.last_step
        if info_of(agent.world).begin:
            return self.rover_picture()
        state, cells, marks = None, [], []
        if self.show == "route" and self.is_trained:
            walked = self._walk[1] if self._walk else self.route.steps
            state, cells = self.route.states[walked], self.route.cells()[: walked + 1]
            marks = [] if self._walk else [Mark(cell, "problem") for cell in cells_of(agent.world, self.route.loop)]
        elif self.show in ("episode", "update", "before") and step:
            state, marks = step.next_state, agent.explain().marks()[:1] if self.show == "update" else []
        scene = scene_of(agent.world) if state is None else scene_of(agent.world, state)
        if scene is None:
            return self.route.picture() if self.is_trained else agent.history.picture()
        if self.show == "update" and step and step.future:  # The pup would hide the value that the sum used.
            scene, marks = scene._replace(pup=None), agent.explain().marks()
        elif self.show == "values":
            scene = scene._replace(pup=None)
        return GridPicture(scene, agent.table.on(scene), cells, marks)
