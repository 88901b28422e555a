"""An agent out on the floor with a robot: driving its route, or learning. Other threads can watch and advise."""

from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, Self

from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.settings import check_whole
from mazepup.basics.words import listing, number, quoted, sentences
from mazepup.basics.world import Action, State
from mazepup.pictures.grid import GridPicture, Mark
from mazepup.pictures.page.picture import Picture
from mazepup.pictures.page.showable import Showable
from mazepup.robots.jobs.job import MOMENT, Pause
from mazepup.robots.jobs.moves import scene_on_floor, square_of, walk

if TYPE_CHECKING:
    from mazepup.robots.robot import Robot
    from mazepup.training.agent import Agent
    from mazepup.training.results.step import Step

STEP = deferred("Step {step}: {action}, reward {reward}.")
STEP_BECAUSE = {
    "exploring": deferred("Step {step}: {action} (exploring), reward {reward}."),
    "told": deferred("Step {step}: {action} (advised), reward {reward}."),
}
ROUTE_ENDED = {
    "goal": deferred("The robot reached the goal in {steps}."),
    "hazard": deferred("The robot ended in a hazard after {steps}."),
    "loop": deferred("The robot would go round in a loop, so it stopped after {steps}."),
}
ROUTE_CUT_OFF = deferred("The robot was cut off after {steps}.")
EPISODE_ENDED = {
    "goal": deferred("Episode {episode} reached the goal in {steps}, for a reward of {reward}."),
    "hazard": deferred("Episode {episode} ended in a hazard after {steps}, for a reward of {reward}."),
}
EPISODE_CUT_OFF = deferred("Episode {episode} was cut off after {steps}, for a reward of {reward}.")


class FloorRun(Showable):
    """With `episodes`, the agent learns; with none, the robot drives its route and the table stays as it is.

    The agent keeps its own world, so it can be saved and diagnosed as usual. With `asks`, it waits for advice
    wherever it has little experience.
    """

    def __init__(self, agent: "Agent", robot: "Robot", episodes: int | None = None, asks: bool = False) -> None:
        self.agent, self.robot, self.asks, self.learning = agent, robot, asks, episodes is not None
        self.state: State = None
        self._set_out()
        self.watchers: list[Callable[[FloorRun], object]] = []  # Each is called after every change.
        self.news, self.steps = "", 0
        self.last_step: Step | None = None
        self.is_asking = self.over = False
        self._last_episode = len(agent.history) + check_whole("episodes", episodes or 0)
        self._posts: SimpleQueue[tuple[str, Action]] = SimpleQueue()
        self._advice: Action = None
        self._shown: object = None

    def _set_out(self) -> None:
        scene_on_floor(self.agent.world)
        self._route = self.agent.route()
        self.state = self._route.states[0]

    @property
    def pause(self) -> str:
        """What a person must do before the robot can carry on, if anything."""
        return self.robot.pause.words if self.robot.pause else ""

    def post(self, kind: str, action: Action = None) -> None:
        """From any thread: "advise" with an action, "decline", "carry on", "straighten" or "stop"."""
        self._posts.put((kind, action))

    def finish(self) -> Self:
        """Go on to the end, putting each pause to the robot's `answer_pause`. Ctrl-C stops the motors."""
        try:
            while not self.over:
                self.tick()
                if self.robot.pause:
                    self.post("carry on", self.robot.answer_pause(self.robot.pause))
                elif self.is_asking:
                    answer = self.robot.answer_pause(Pause(phrase("Which way? Or press Enter."), tuple(self.offered())))
                    self.post("advise" if answer.strip() else "decline", answer.strip().lower())
                else:
                    self.robot.wire.wait(MOMENT)
        finally:
            self.robot.stop_and_wait()
        return self

    def tick(self) -> None:
        """Do whatever can be done without waiting."""
        while not self._posts.empty():
            self._obey(*self._posts.get())
        self.robot.tick()
        if self.robot.free and not self.over:
            self._begin_step()
        self._tell_watchers()

    def stop(self) -> None:
        """Stop the motors. A step that was under way is not learnt from."""
        self.robot.stop()
        if not self.over:
            self.over, self.is_asking = True, False
            self.news = phrase("Stopped. The table is kept.")
        self._tell_watchers()

    def offered(self) -> list[Action]:
        """The actions that there are where it stands."""
        return list(self.agent.world.actions(self.state))

    def picture(self) -> Picture:
        scene = scene_on_floor(self.agent.world, self.state)
        marks = [Mark(square_of(self.agent.world, self.state), "focus", "?")] * self.is_asking
        return GridPicture(scene, self.agent.table.on(scene), marks=marks, caption=self.news)

    def _tell_watchers(self) -> None:
        now = (self.steps, self.state, self.news, self.pause, self.is_asking, self.over)
        if now != self._shown:
            self._shown = now
            for watcher in self.watchers:
                watcher(self)

    def _obey(self, kind: str, action: Action) -> None:
        if kind == "stop":
            self.stop()
        elif kind == "carry on":
            self.robot.carry_on()
        elif kind == "straighten":
            self.robot.crooked = True
        elif kind == "decline" and self.is_asking:
            self.agent.help.decline()
        elif kind == "advise" and not self.learning:
            self.news = phrase("It is driving its route with learning off, so it takes no advice.")
        elif kind == "advise":
            self._advice = action

    def _begin_step(self) -> None:
        route = self._route
        if self.learning:
            self._begin_learning_step()
        elif self.steps == route.steps:
            self.over = True
            self.news = phrase(ROUTE_ENDED.get(route.stopped_by, ROUTE_CUT_OFF), steps=_steps(route.steps))
        else:
            job = walk(
                self.robot, self.agent.world, self.state, route.actions[self.steps], route.states[self.steps + 1]
            )
            self.robot.start(job, self._follow_route)

    def _follow_route(self, _: None) -> None:
        action, reward = self._route.actions[self.steps], self._route.rewards[self.steps]
        self.state, self.steps = self._route.states[self.steps + 1], self.steps + 1
        self._report(phrase(STEP, step=self.steps, action=action, reward=number(reward)), reward)

    def _begin_learning_step(self) -> None:
        episode = self.agent.help.episode() if len(self.agent.history) < self._last_episode else None
        if episode is None:
            self.over = True
            return
        self.state, advice, self._advice = episode.state, self._advice, None
        if advice is not None and advice not in episode.actions:
            self.news = phrase(
                "It cannot go {action} here. Try {actions}.",
                action=quoted(advice),
                actions=listing(episode.actions, "or"),
            )
            advice = None
        self.is_asking = advice is None and self.asks and self.agent.help.is_asking()
        if not self.is_asking:
            self._make(episode.ask() if advice is None else advice, partial(self._learn, advice))

    def _make(self, action: Action, then: Callable[[Any], object]) -> None:
        """Have the robot make a step. `then` is given its outcome, once the robot has arrived."""
        assert self.agent.episode
        outcome = self.agent.episode.attempt(action)
        self.robot.start(walk(self.robot, self.agent.world, self.state, action, outcome[0]), lambda _: then(outcome))

    def _learn(self, advice: Action, outcome: Any) -> None:
        episode = self.agent.episode
        assert episode
        step = self.last_step = episode.tell(*outcome) if advice is None else self.agent.help.advise(advice, outcome)
        assert step
        self.state, self.steps = step.next_state, self.steps + 1
        news = phrase(
            STEP_BECAUSE.get(step.why, STEP), step=episode.steps, action=step.action, reward=number(step.reward)
        )
        if step.stopped_by:
            ending = phrase(
                EPISODE_ENDED.get(step.stopped_by, EPISODE_CUT_OFF),
                episode=len(self.agent.history),
                steps=_steps(episode.steps),
                reward=number(episode.reward),
            )
            news = sentences(news, ending)
        self._report(news, step.reward)

    def _report(self, news: str, reward: float) -> None:
        self.news = news
        self._tell_watchers()


def _steps(steps: int) -> str:
    return plural("{n} step", "{n} steps", steps)
