"""Watch, Train and Test for a rover. It is drawn between its steps, so it moves smoothly."""

from collections.abc import Generator
from itertools import islice
from math import inf
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from mazepup.basics.markup import Markup, tag
from mazepup.basics.messages import phrase, plural
from mazepup.basics.words import number, sentences
from mazepup.lab.activity import Status
from mazepup.lab.agents import statuses
from mazepup.lab.agents.trainer import Trainer
from mazepup.lab.player import AUTOMATIC, WAIT, Job
from mazepup.lab.screen import handler
from mazepup.lab.screens.rover.session import RoverSession
from mazepup.pictures.arena import ArenaPicture
from mazepup.training.results.route import Route
from mazepup.training.results.testing import drives_badly, driving_result, tried_routes
from mazepup.training.trainer import Training
from mazepup.worlds.rover.body import STEP
from mazepup.worlds.rover.trip import Trip

if TYPE_CHECKING:
    from mazepup.lab.app import App

TESTS = 10
TRAINING_SECONDS = 1.4  # It could be over at once, but then there would be no trails to see.
WATCHING_PACE = 2 / STEP  # Twice as fast as a real rover.


class Readout(NamedTuple):
    """What the rover senses and, if it is taking a step, what it does there."""

    state: str
    action: str = ""
    reward: float | None = None
    is_exploring: bool = False

    def words(self) -> str:
        if not self.action:
            return phrase("It senses: {state}.", state=self.state)
        step = {"state": self.state, "action": self.action}
        if self.reward is None:
            return phrase("It senses: {state}. Move: {action}.", **step)
        step["reward"] = number(self.reward, 1)
        if self.is_exploring:
            return phrase("It senses: {state}. Move: {action}, at random. Reward: {reward}.", **step)
        return phrase("It senses: {state}. Move: {action}. Reward: {reward}.", **step)


class RoverRun(Trainer):
    """`trip` is the episode on show, and `taken` is how many of its steps have been begun."""

    session: RoverSession

    def __init__(self, app: "App", name: str, session: RoverSession) -> None:
        super().__init__(app, name, session)
        self.player = session.player
        self.trip: Any = None
        self.readout: Readout | None = None
        self.tests: list[Route] = []  # The latest, while their result is on show.
        self.times_tested = 0

    def clear(self) -> None:
        super().clear()
        self.trip, self.readout, self.tests = None, None, []

    def changed(self, news: str = "") -> None:
        self.stop()
        self.clear()
        if self.agent.steps:
            advice = phrase("Press Test to see it drive, or Train for more.")
        else:
            advice = phrase("Press Watch to see one try, or Train for many.")
        self.status = Status(news or phrase(self.session.rover.challenge.about), advice)

    def leave(self) -> None:
        """Stopping the film of a test leaves its result on show."""
        if self.tests:
            self.stop()
        super().leave()

    # What the pupil presses.

    @handler
    def watch(self) -> None:
        episode = len(self.agent.history) + 1
        if self.begin("watch", phrase("Watching episode {episode:,}. It learns from every step.", episode=episode)):
            self.player.start("watch", self.watching(), WATCHING_PACE)

    @handler
    def train(self) -> None:
        news = phrase("Training.") if self.app.reduced_motion else phrase("Training. Each trail is one episode.")
        if self.begin("train", news):
            self.training = Training(self.agent)
            self.player.start("train", self.training_to_the_end(self.training))

    @handler
    def test(self) -> None:
        if self.begin("test", phrase("Testing, with exploring and learning off.")):
            self.player.start("test", self.testing())

    # The jobs.

    def take_step(self, training: Training) -> None:
        step, episode = training.step(), self.agent.past.episode
        if step and episode:
            self.trip, self.taken = episode.trip, episode.steps
            self.readout = Readout(str(step.state), step.action, step.reward, step.why == "exploring")

    def watching(self) -> Job:
        self.training = training = Training(self.agent, 1)
        while not training.over:
            self.take_step(training)
            yield 1
        self.status = statuses.after_episode(self.agent)

    def training_to_the_end(self, training: Training) -> Job:
        player, beat = self.player, 0
        while not training.over:
            if not self.racing:
                self.take_step(training)
                yield 1
                continue
            is_paced = player.speed == AUTOMATIC and not self.app.reduced_motion
            steps = training.steps_until(player.seconds / TRAINING_SECONDS) if is_paced else inf
            training.run_for(player.time_left, steps)
            before, beat, self.readout = beat, player.beat, None
            if beat > before and not self.app.reduced_motion and (trip := self.agent.past.latest_trip()):
                self.trip, self.taken = trip, len(trip.actions)
            yield WAIT
        self.training, self.status = None, Status(training.summary())
        player.start("test", self.testing(training.summary()))

    def some_tests(self, at_home: bool) -> Generator[float, None, list[Route]]:
        agent, routes = self.agent, []
        self.times_tested += 1
        luck = Random(f"{agent.seed}/{self.times_tested}")
        for route in islice(tried_routes(agent, luck, agent.learner.policy(), at_home=at_home), TESTS):
            routes.append(route)
            yield 0
        return routes

    def testing(self, before: str = "") -> Job:
        """Run the tests unseen. Then show one that went as most of them did."""
        rover, at_home = self.session.rover, self.session.tests_at_home
        self.player.hurry()
        elsewhere = (yield from self.some_tests(at_home=False)) if at_home else []
        self.tests = yield from self.some_tests(at_home)
        passed = sum(route.finished for route in self.tests)
        route = next(route for route in self.tests if route.finished == (2 * passed > TESTS))
        badly = drives_badly(rover, passed / TESTS)
        news, also = driving_result(passed, TESTS, badly=badly, on_new_tracks=rover.exam is not rover), ""
        if at_home:
            news = on_own_track(passed, badly)
            also = driving_result(sum(each.finished for each in elsewhere), TESTS, badly=False, on_new_tracks=True)
        self.status = Status(news, sentences(also, route.ending(phrase("The one shown here")), before), badly)
        self.trip, self.taken = route.trip, 0
        self.player.set_pace(WATCHING_PACE, for_show=True)
        for self.taken, (state, action) in enumerate(zip(route.states, route.actions, strict=False), 1):
            self.readout = Readout(str(state), action)
            yield 1

    # Drawing.

    def picture(self) -> ArenaPicture:
        trip: Trip = self.trip or self.session.rover.begin(1)
        return trip.picture(max(0, self.taken - self.player.behind))

    def now(self) -> Readout | None:
        """What goes with the picture. A whole trail has nothing."""
        return self.readout if self.trip else Readout(str(self.session.rover.begin(1).state))

    def meter(self) -> Markup:
        """What it senses and does, or how far training has got."""
        if self.training and self.racing:
            bar = tag("progress", value=f"{self.training.share_done:.2f}", aria_label=phrase("Training"))
            episodes = plural("{n} episode so far", "{n} episodes so far", len(self.agent.history))
            return tag("p", bar, " ", episodes, class_="rover-readout")
        now = self.now()
        return tag("p", now and now.words(), class_="rover-readout")


def on_own_track(passed: int, badly: bool) -> str:
    if badly:
        return phrase(
            "It does not drive well: it passed {passed} of {tests} tests, on your track.", passed=passed, tests=TESTS
        )
    return phrase("It passed {passed} of {tests} tests, on your track.", passed=passed, tests=TESTS)
