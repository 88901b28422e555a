"""Blocked or moving, with a robot in a walled pen."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from mazepup.basics.messages import phrase, plural
from mazepup.basics.words import number, sentences
from mazepup.basics.world import Action
from mazepup.basics.world_info import info_of
from mazepup.pictures.page.picture import Picture, Words
from mazepup.robots.jobs.floor_run import STEP, FloorRun
from mazepup.robots.jobs.moves import motion
from mazepup.worlds.rover.blocked_or_moving import MOTIONS, MOVING, Level, outcome

if TYPE_CHECKING:
    from mazepup.robots.robot import Robot
    from mazepup.training.agent import Agent


class PenRun(FloorRun):
    """The walls are real, so the robot says what happened. With learning off, it roams for one episode's steps."""

    def _set_out(self) -> None:
        self.state, self.level = MOVING, Level()

    def stop(self) -> None:
        """The episode ends here too, because only the real pen knows where the robot was."""
        super().stop()
        if self.learning and self.agent.episode:
            self.agent.episode.stop()

    def picture(self) -> Picture:
        return Words(self.news)

    def _begin_step(self) -> None:
        if self.learning:
            self._begin_learning_step()
        elif self.steps < self.agent.step_limit:
            action = self.agent.policy[self.state]
            self._make(action, partial(self._arrive, action))
        else:
            self.over = True
            self.news = plural(
                "The robot roamed for {n} step, and is at level {level}.",
                "The robot roamed for {n} steps, and is at level {level}.",
                self.steps,
                level=self._level(),
            )

    def _make(self, action: Action, then: Callable[[Any], object]) -> None:
        self.robot.start(motion(self.robot, *MOTIONS[action][:3]), lambda blocked: then(outcome(action, blocked)))

    def _arrive(self, action: Action, result: Any) -> None:
        self.state, self.steps = result[0], self.steps + 1
        self._report(phrase(STEP, step=self.steps, action=action, reward=number(result[1])), result[1])

    def _report(self, news: str, reward: float) -> None:
        self.level.add(reward)
        super()._report(sentences(news, phrase("Level {level}.", level=self._level())), reward)

    def _level(self) -> str:
        return number(round(self.level.value))


def run_for_world(agent: "Agent", robot: "Robot", episodes: int | None = None, asks: bool = False) -> FloorRun:
    """The kind of outing that suits the agent's world."""
    return (PenRun if info_of(agent.world).blocked_or_moving else FloorRun)(agent, robot, episodes, asks)
