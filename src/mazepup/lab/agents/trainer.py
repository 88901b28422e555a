"""Watch, Train, Test and Forget, for a session's agent."""

from collections.abc import Callable, Sequence
from math import ceil, inf
from typing import TYPE_CHECKING

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.scene import Cell
from mazepup.basics.words import percent
from mazepup.basics.world_info import ANYWHERE, info_of
from mazepup.lab.activity import Status, forget_button, main_button
from mazepup.lab.agents import statuses
from mazepup.lab.agents.session import AgentSession
from mazepup.lab.coaching.session import AGENT
from mazepup.lab.player import AUTOMATIC, Job, Pace, Player
from mazepup.lab.screen import Component, handler
from mazepup.pictures.outputs import film
from mazepup.training.agent import Agent
from mazepup.training.results.film import step_caption, step_sentence
from mazepup.training.results.route import Route, cells_of
from mazepup.training.trainer import Training

if TYPE_CHECKING:
    from mazepup.lab.app import App

GENTLE_PACE, GENTLE_SECONDS = 2500, 4.5  # Steps a second, for long enough to see the classic maze learnt.
MORE_EPISODES = 50  # For an agent that has already learnt: the button should still do something.
BUTTONS = {"watch": deferred("Watch"), "train": deferred("Train"), "test": deferred("Test")}


def training_pace(seconds: float) -> float:
    """Training starts gently, and then speeds up so as to end soon."""
    return float(GENTLE_PACE * 4 ** min(10, max(0, seconds - GENTLE_SECONDS)))


def film_pace(steps: int) -> Pace:
    """The pace of a film of one episode. An edit may make that longer than was expected, so it ends in a rush."""

    def pace(seconds: float) -> float:
        due = film.frame_at(seconds + 0.25, steps + 1) - film.frame_at(seconds, steps + 1)
        return max(film.FIRST_PACE, 4 * due) if seconds <= film.duration(steps + 1) else inf

    return pace


class Trainer(Component):
    """Held as `self.run = Trainer(app, "run", session)`. Call `changed` after any edit."""

    emptied = deferred("The table is empty again.")  # What Forget says.

    def __init__(self, app: "App", name: str, session: AgentSession) -> None:
        self.app, self.name, self.session = app, name, session
        self.player = Player(app, f"{name}.player")
        self.when_starting: Callable[[], None] = lambda: None  # Called as Watch, Train, Test or Forget begins.
        self.training: Training | None = None  # The latest.
        self.length = self.taken = 0  # The steps in the episode being shown, and how many have been shown.
        self.state = ANYWHERE  # Where the pup is drawn when no episode is under way.
        self.route: Route | None = None
        self.tested = False
        self.shaded: Sequence[Cell] = ()
        self.status = Status("")

    @property
    def agent(self) -> Agent:
        return self.session.agent

    @property
    def mode(self) -> str:
        """While it runs, this is "watch", "train" or "test"."""
        return self.player.mode

    @property
    def racing(self) -> bool:
        """Whether it is training too fast for the pup to be followed."""
        return self.mode == "train" and self.player.speed >= AUTOMATIC

    # What the pupil presses.

    @handler
    def watch(self) -> None:
        episode = len(self.agent.history) + 1
        if self.begin("watch", phrase("Watching episode {episode:,}. It learns from every step.", episode=episode)):
            self.length = Training(self.agent.copy(), 1).finish().steps  # A rehearsal, to set the pace.
            self.player.start("watch", self.watching(), film_pace(self.length))

    @handler
    def train(self) -> None:
        if self.begin("train", phrase("Training. Good values spread back from the rewards.")):
            training = Training(self.agent)
            self.training = Training(self.agent, MORE_EPISODES) if training.over else training
            self.player.start("train", self.training_to_the_end(self.training), training_pace)

    @handler
    def test(self) -> None:
        if self.begin("test", phrase("Testing. It follows the highest values, and no number changes.")):
            self.route, self.tested = self.agent.route(), True
            self.length, self.state = self.route.steps, self.route.states[0]
            self.player.start("test", self.following(self.route), film_pace(self.length))

    @handler
    def forget(self) -> None:
        self.stop()
        self.when_starting()
        with self.session.change(deferred("Undo Forget"), AGENT, only_if=bool(self.agent.steps or self.agent.history)):
            self.agent.forget()
        self.changed(phrase(self.emptied))

    def step(self) -> None:
        """Stop, and take a single step."""
        self.stop()
        self.clear()
        step = self.agent.step()
        self.state = step.next_state if step else ANYWHERE
        self.status = Status(step_sentence(step) if step else phrase("There is no step to take from the start."))

    def begin(self, mode: str, news: str) -> bool:
        """Get ready for a run or, if that one is already going, pause it."""
        if self.mode == mode:
            self.leave()
            return False
        self.stop()
        self.when_starting()
        self.clear()
        self.status, self.taken = Status(news), 0
        return True

    def clear(self) -> None:
        """Take the last result off the board."""
        self.route, self.state, self.tested = None, ANYWHERE, False

    def stop(self) -> None:
        self.player.stop()
        self.training = None

    def leave(self) -> None:
        if self.mode:
            is_test = self.mode == "test"
            self.status = Status(phrase("Test stopped.") if is_test else phrase("Paused. What it has learnt is kept."))
            self.stop()

    def changed(self, news: str = "") -> None:
        """Say how things stand after the world, a setting or the table has been changed. Training carries on."""
        agent = self.agent
        if self.mode == "test" or (self.training and self.training.agent is not agent):
            self.stop()
        self.clear()
        self.shaded = ()
        if (shortest := info_of(agent.world).shortest_route) and shortest() is None:
            self.shaded = cells_of(agent.world, agent.diagnose().shaded)
            reach = statuses.reach_in_words(agent, len(self.shaded))
            self.status = Status(phrase("The goal cannot be reached."), reach, trouble=True)
        elif self.mode:
            self.status = Status(phrase("It carries on learning, with your change."))
        elif agent.history:
            self.route = agent.route()
            self.status = statuses.as_it_stands(agent, self.route, news)
        else:
            self.status = statuses.before_training(agent, news)

    # The jobs.

    def learning(self, training: Training) -> Job:
        player = self.player
        while not training.over:
            before = training.steps
            if player.owed > 5000:
                training.run_for(player.time_left, player.owed)
            elif self.racing:
                training.advance(ceil(player.owed))
            else:
                training.step()
            self.taken += training.steps - before
            if not training.over:
                yield training.steps - before

    def watching(self) -> Job:
        self.training = Training(self.agent, 1)
        yield from self.learning(self.training)
        agent = self.agent
        self.state = agent.last_step.next_state if agent.history[-1].steps and agent.last_step else ANYWHERE
        self.status = statuses.after_episode(agent)

    def training_to_the_end(self, training: Training) -> Job:
        yield from self.learning(training)
        self.route = self.agent.route()
        self.status = statuses.after_training(training, self.route, len(self.shaded))

    def following(self, route: Route) -> Job:
        for self.taken, self.state in enumerate(route.states):
            if self.taken < route.steps:
                yield 1
        self.status = statuses.after_test(self.agent, route)

    # Its controls.

    def button(self, mode: str, class_: str | None = None) -> Markup:
        """The button for "watch", "train" or "test". While that runs, it is the way to pause."""
        label, sign = phrase(BUTTONS[mode]), mode
        if self.mode == mode:
            label, sign = phrase("Stop") if mode == "test" else phrase("Pause"), "pause"
        return main_button(label, sign, f"{self.name}.{mode}", id=f"{self.name}-{mode}", class_=class_)

    def buttons(self) -> Markup:
        forget = forget_button(f"{self.name}.forget")
        return join(self.button("watch", "sunny"), self.button("train", "primary"), forget)

    def meter(self) -> Markup:
        """Whether it is learning, and how far it has got."""
        agent, step, episodes = self.agent, self.agent.last_step, len(self.agent.history)
        words = plural("{n} episode so far", "{n} episodes so far", episodes) if episodes else ""
        if self.tested:
            words = phrase("exploring off, learning off")
        elif self.mode and not self.racing and agent.episode and step:
            words = step_caption(step, agent.episode.steps)
        elif self.mode and self.training and (raised := self.training.explore_now):
            words = plural(
                "{n} episode so far, exploring raised to {explore}",
                "{n} episodes so far, exploring raised to {explore}",
                episodes,
                explore=percent(raised),
            )
        badge = phrase("Table frozen") if self.tested else phrase("Learning") if self.mode else ""
        share = f"{min(1, max(0, self.taken - self.player.behind) / max(1, self.length)):.4f}"
        return tag(
            "div",
            tag("b", badge, class_="frozen" if self.tested else None) if badge else None,
            tag("span", words),
            tag("progress", value=share, aria_label=phrase("This episode")) if self.mode in ("watch", "test") else None,
            class_="run-meter",
        )
