"""Watch, Train, Test and driving by hand, for a rover. It is drawn between its steps, so it moves smoothly."""

import time
from collections.abc import Callable
from math import ceil, inf
from random import Random
from typing import TYPE_CHECKING, Any

from mazepup.basics.markup import Markup, tag
from mazepup.basics.messages import phrase
from mazepup.basics.words import count, number
from mazepup.lab.player import SLICE
from mazepup.lab.screen import Event, handler
from mazepup.lab.screens.rover.trainer import CALM, Trainer
from mazepup.lab.widgets.controls import slider
from mazepup.pictures.arena import ArenaPicture
from mazepup.training.agent import Agent
from mazepup.training.endings import ending_sentence
from mazepup.training.episode import Episode
from mazepup.training.results.route import Route, follow, picking
from mazepup.training.results.testing import drives_badly, driving_result
from mazepup.training.trainer import Training
from mazepup.training.values import AgentValues
from mazepup.worlds.rover.body import STEP

if TYPE_CHECKING:
    from mazepup.lab.app import App

TESTS = 10
TRAINING_SECONDS = 1.4  # It could be over at once, but then there would be no trails to see.
PACES = [("slow motion", 0.25), ("real time", 1), ("twice as fast", 2), ("5 times as fast", 5)]
KEYS = {"ArrowUp": "go", "w": "go", "ArrowLeft": "left", "a": "left", "ArrowRight": "right", "d": "right"}
KEYS |= {"ArrowDown": "stop", "s": "stop", "Space": "stop"}


class RoverRun(Trainer):
    """`mode` may also be "scoring", while the tests are run unseen, or "drive"."""

    def __init__(self, app: "App", name: str, agent_now: Callable[[], Agent], before: Callable[[], None]) -> None:
        self.trip: Any = None
        self.shown = 0.0  # How many of the trip's steps have been drawn.
        self.sensed = self.did = ""
        self.tests: list[Route] = []
        self.by_hand: Episode | None = None
        self.cruising, self.pressed = False, ""
        self.luck = Random()
        super().__init__(app, name, agent_now, before)
        self.speed = 2

    def clear(self) -> None:
        super().clear()
        self.trip, self.shown, self.sensed, self.did, self.by_hand = None, 0.0, "", "", None

    def changed(self, news: str = "") -> None:
        self.stop()
        self.clear()
        self.tests, self.chart_for = [], None
        told = "Press Test to see it drive, or Train for more." if self.agent.steps else "Press Watch or Train."
        self.news, self.detail = news or self.agent.world.challenge.about, told

    # What the pupil presses.

    @handler
    def watch(self) -> None:
        if self.begin("watch", f"Watching episode {len(self.agent.history) + 1:,}. It learns from every step."):
            self.training = Training(self.agent, 1)
            self.shown = self.agent.episode.steps if self.agent.episode else 0
            self.watch_until(self.shown + 0.001)

    @handler
    def train(self) -> None:
        if self.begin("train", "Training. Each trail is one episode."):
            self.training = Training(self.agent)

    @handler
    def test(self) -> None:
        if self.mode == "test":
            self.stop()
        elif self.begin("scoring", "Testing, with exploring and learning off."):
            self.tests = []

    @handler
    def set_speed(self, event: Event) -> None:
        self.speed = range(len(PACES))[int(event.value)]

    @handler
    def steer(self, event: Event) -> None:
        """Go or stop; or take one step with a move, or with whichever move turns most gently left or right."""
        word = KEYS.get(event.value, event.value)
        if self.by_hand is None or (self.by_hand.stopped_by and self.shown >= self.by_hand.steps):
            self.stop()
            self.clear()
            self.by_hand, self.cruising = Episode(self.agent.world, self.luck), False
            self.trip, self.sensed, self.news = self.by_hand.trip, str(self.by_hand.state), "You are driving."
            self.detail = "The agent learns nothing from this."
        self.cruising = word == "go" or (self.cruising and word != "stop")
        names = {"go": ["forward"], "left": ["turn left", "spin left"], "right": ["turn right", "spin right"]}
        self.pressed = next((move for move in names.get(word, [word]) if move in self.by_hand.actions), "")
        self.mode = "drive"

    # Running.

    def tick(self, seconds: float) -> None:
        due = self.shown + min(seconds, 0.25) / STEP * (1 if self.mode == "drive" else PACES[self.speed][1])
        try:
            if self.mode == "train":
                self.learn_for(seconds)
            elif self.mode == "scoring":
                self.score()
            elif self.mode == "watch":
                self.watch_until(due)
            elif self.mode == "drive":
                self.drive_until(due)
            elif self.mode == "test":
                self.replay_until(due)
        except BaseException:
            self.stop()
            raise

    def learn_for(self, seconds: float) -> None:
        training, calm = self.training, int((self.seconds + seconds) / CALM) > int(self.seconds / CALM)
        assert training is not None
        self.seconds += seconds
        share = inf if self.app.reduced_motion else self.seconds / TRAINING_SECONDS
        training.run_for(SLICE, training.steps_until(share))
        if calm and not self.app.reduced_motion and (trip := self.agent.past.latest_trip()):
            self.trip, self.shown = trip, len(trip.actions)
        if training.over:
            self.stop()
            self.mode, self.tests, self.news = "scoring", [], training.summary()

    def score(self) -> None:
        """Run the tests unseen. Then show one that went as most of them did."""
        agent, world, end = self.agent, self.agent.world, time.perf_counter() + SLICE
        pick = picking(AgentValues(agent), agent.learner.policy())
        while len(self.tests) < TESTS:
            self.tests.append(follow(Episode(world.exam, self.luck, agent.step_limit), pick))
            if len(self.tests) < TESTS and time.perf_counter() > end:
                return
        passed = sum(route.finished for route in self.tests)
        self.route = route = next(route for route in self.tests if route.finished == (2 * passed > TESTS))
        self.mode, self.trip, self.shown, self.tested = "test", route.trip, 0.0, True
        self.falls_short = drives_badly(world, passed / TESTS)
        self.news = driving_result(passed, TESTS, badly=self.falls_short, on_new_tracks=world.exam is not world)
        self.detail = route.ending(phrase("This one"))
        self.replay_until(route.steps if self.app.reduced_motion else 0)

    def replay_until(self, due: float) -> None:
        route = self.route
        assert route is not None
        self.shown, step = min(due, route.steps), min(int(due), route.steps - 1)
        self.sensed, self.did = str(route.states[step]), route.actions[step]
        if due >= route.steps:
            self.stop()

    def watch_until(self, due: float) -> None:
        training, agent = self.training, self.agent
        assert training is not None
        while not training.over and (self.trip is None or len(self.trip.actions) < due):
            step, episode = training.step(), agent.past.episode
            assert step is not None
            assert episode is not None
            self.trip, self.sensed = episode.trip, str(step.state)
            self.did = f"{step.action}{' (exploring)' * (step.why == 'exploring')}, reward {number(step.reward, 1)}"
            if len(self.trip.actions) == 1:
                due = min(due, 0.001)  # An edit may have ended the last episode, so that this is a new one.
        self.shown = min(due, len(self.trip.actions)) if self.trip else 0
        if training.over and due >= self.shown >= (len(self.trip.actions) if self.trip else 0):
            self.stop()
            self.tell_episode()

    def drive_until(self, due: float) -> None:
        episode = self.by_hand
        assert episode is not None
        move = self.pressed or "forward" * (self.cruising and "forward" in episode.actions)
        if due > episode.steps and move and not episode.stopped_by:
            self.pressed, reward = "", episode.take(move)
            self.sensed, self.did = str(episode.state), f"reward {number(reward, 1)}"
        self.shown = min(due, episode.steps)
        if due > episode.steps:
            self.stop()
        if episode.stopped_by and not self.mode:
            self.news = ending_sentence(self.agent.world, phrase("Your rover"), episode.stopped_by, episode.steps)
            self.falls_short = episode.stopped_by != "goal"
            self.detail = f"Its rewards add up to {number(episode.reward, 1)}. Press a move to start again."

    # Drawing.

    def arena_picture(self) -> ArenaPicture:
        trip = self.trip or self.agent.world.begin(1)
        self.sensed = self.sensed or str(trip.state)
        picture: ArenaPicture = trip.picture(ceil(self.shown) if self.app.reduced_motion else self.shown)
        return picture

    def readout(self) -> Markup:
        """What it senses and does, or how far training has got."""
        if self.training and self.mode == "train":
            bar = tag("progress", value=f"{self.training.share_done:.2f}", aria_label="Training")
            return tag("p", bar, f" {count(len(self.agent.history), 'episode')}", class_="rover-readout")
        said = [tag("b", "Senses: "), self.sensed, self.did and f" \u2192 {self.did}"] if self.sensed else None
        return tag("p", said, class_="rover-readout")

    def speed_slider(self) -> Markup:
        return slider("Show", f"{self.name}.set_speed", self.speed, PACES[self.speed][0], len(PACES) - 1)
