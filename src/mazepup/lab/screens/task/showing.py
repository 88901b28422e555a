"""One pup on a task's board: its values spread as it trains, and then it walks its route."""

import time
from collections.abc import Iterator
from functools import cached_property

from mazepup.basics.words import count
from mazepup.basics.world_info import info_of, scene_of
from mazepup.course.checks.routes import told
from mazepup.course.setups import Rig
from mazepup.lab.player import SLICE
from mazepup.pictures.grid import GridPicture, Mark
from mazepup.pictures.page.picture import Picture
from mazepup.training.agent import Agent
from mazepup.training.results.route import Route, cells_of

TRAINING_SECONDS, WALKING_SECONDS = 1.2, 3.0  # The least for training, so that it can be seen; the most for a walk.
STEPS_A_SECOND = 8


class Showing:
    """With no `rig`, training is over.

    `show` is "route", "episode" (step by step), "update" (the last sum), "before" (the next sum) or just "values".
    """

    def __init__(self, agent: Agent, rig: Rig | None = None, show: str = "route") -> None:
        self.agent, self.rig, self.show = agent, rig, show
        self.training: Iterator[float] | None = self._train(rig) if rig else None
        self.share_done = self.seconds = 0.0
        self.is_paced = True

    def _train(self, rig: Rig) -> Iterator[float]:
        agent = self.agent
        if self.show == "episode":
            while len(agent.history) < rig.episodes and agent.step():
                yield agent.steps / STEPS_A_SECOND / TRAINING_SECONDS
        else:
            yield from rig.training(agent, watched=self.is_paced)

    @property
    def is_trained(self) -> bool:
        return self.training is None

    @cached_property
    def route(self) -> Route:
        return self.agent.route()

    @property
    def pace(self) -> float:
        """Steps a second."""
        return max(STEPS_A_SECOND, self.route.steps / (WALKING_SECONDS * (3 if self.route.trip else 1)))

    @property
    def walked(self) -> int:
        """How many steps of the route have been drawn."""
        return min(self.route.steps, int(self.seconds * self.pace)) if self.is_paced else self.route.steps

    def busy(self) -> bool:
        return not self.is_trained or (self.show == "route" and self.walked < self.route.steps)

    def tick(self, seconds: float) -> None:
        self.seconds += seconds
        end = time.perf_counter() + SLICE
        while self.training and (not self.is_paced or self.share_done < self.seconds / TRAINING_SECONDS):
            share = next(self.training, None)
            if share is None:
                self.training, self.seconds = None, 0.0
            else:
                self.share_done = share
            if time.perf_counter() > end:
                break

    def sentence(self) -> str:
        agent = self.agent
        if self.show == "episode":
            return f"It {'took' if self.is_trained else 'has taken'} {count(agent.steps, 'step')}."
        if not self.is_trained:
            return f"Training: {count(len(agent.history), 'episode')}."
        return told(self.route) if self.show == "route" else ""

    def rover_picture(self) -> Picture:
        """A rover drives smoothly, so it is drawn part way through a step."""
        if self.show == "route" and self.is_trained:
            drawn: Picture = self.route.trip.picture(self.seconds * self.pace if self.busy() else None)
        else:
            drawn = self.agent.world.picture()
        return drawn

    def picture(self) -> Picture:
        agent, step = self.agent, self.agent.last_step
        if info_of(agent.world).begin:
            return self.rover_picture()
        state, cells, marks = None, [], []
        if self.show == "route" and self.is_trained:
            state, cells = self.route.states[self.walked], self.route.cells()[: self.walked + 1]
            marks = [] if self.busy() else [Mark(cell, "problem") for cell in cells_of(agent.world, self.route.loop)]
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
