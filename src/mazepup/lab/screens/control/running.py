"""Watch, Train and Test for the pole or the car, at a pace that can be followed."""

from collections.abc import Callable
from math import ceil
from random import Random
from typing import TYPE_CHECKING

from mazepup.basics.errors import MazepupError
from mazepup.basics.markup import Markup, tag
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import number, sentences
from mazepup.lab.activity import Status
from mazepup.lab.agents import statuses
from mazepup.lab.agents.trainer import MORE_EPISODES, Trainer
from mazepup.lab.player import AUTOMATIC, WAIT, Job, Player
from mazepup.lab.screen import Event, handler
from mazepup.lab.screens.control.session import ControlSession
from mazepup.learning.deep.actor import ActorLearner
from mazepup.training.endings import ending_sentence
from mazepup.training.solving import steps_to_next_test, test_on_the_way
from mazepup.training.trainer import Training
from mazepup.worlds.control.trip import Trip

if TYPE_CHECKING:
    from mazepup.lab.app import App

LIFELIKE = 50  # Steps a second. That is how fast a real pole would fall.
GROWTH = 8  # Seconds in which training gets e times as fast. A million steps then take about a minute.
HEAD_START, ACTORS_HEAD_START, CARS_HEAD_START = 600, 250, 1500  # Steps. The sooner it learns, the gentler its start.
LOOK_AT_THE_END = 20  # Steps' worth of time for which an episode's ending stays on show.
NUDGE = 0.5  # Added to the pole's spin, in radians a second.
NUDGES = {"left": -1, "ArrowLeft": -1, "right": 1, "ArrowRight": 1}
QUESTIONS = {True: deferred("Can it learn to balance the pole?"), False: deferred("Can it learn to reach the flag?")}
STAND_IN = {  # These three are by whether it is the cart.
    True: deferred("Its own episodes go by too fast to see. The cart on show is steered by what it has learnt so far."),
    False: deferred("Its own episodes go by too fast to see. The car on show is steered by what it has learnt so far."),
}
SOLVED = {True: deferred("It has learnt to balance the pole."), False: deferred("It has learnt to reach the flag.")}


class ControlTrainer(Trainer):
    """`trip` is the episode on show. While training races, that is one of `film`'s, which has luck of its own."""

    session: ControlSession
    emptied = deferred("It has forgotten all that it learnt.")

    def __init__(self, app: "App", name: str, session: ControlSession) -> None:
        super().__init__(app, name, session)
        self.film = Player(app)
        self.trip: Trip = self.agent.world.begin(1)
        self.nudges = 0
        self._luck = Random(0)
        self._held: tuple[object, Training | None] = None, None  # What was paused, and when.

    @property
    def is_cart(self) -> bool:
        return bool(self.agent.world.is_cart)

    @property
    def steps_shown(self) -> float:
        """How far through `trip` the picture is."""
        return max(0.0, len(self.trip.actions) - (self.film if self.racing else self.player).behind)

    # What the pupil presses.

    @handler
    def watch(self) -> None:
        episode = len(self.agent.history) + 1
        if self.begin("watch", phrase("Watching episode {episode:,}. It explores, and it learns.", episode=episode)):
            self.player.start("watch", self.guarded(self.watching), LIFELIKE)

    @handler
    def train(self) -> None:
        if self.begin("train", ""):
            when, held = self._held
            training = held if held and when == self.session.moment else Training(self.agent)
            self.training = Training(self.agent, MORE_EPISODES) if training.over else training
            self.say_it_trains()
            self.player.start("train", self.guarded(self.training_on), self.pace)
            self.film.start("film", self.standing_in(), LIFELIKE, steady=True)

    @handler
    def test(self) -> None:
        if self.begin("test", phrase("Testing.")):
            nudging = phrase("Try a nudge, with the buttons or the arrow keys.") * self.is_cart
            detail = sentences(phrase("It takes its likeliest action, and learns nothing."), nudging)
            self.status = self.status._replace(detail=detail)
            self.start_test(says_how_it_went=True)

    @handler
    def nudge(self, event: Event) -> None:
        if self.can_nudge and event.value in NUDGES:
            self.trip.motion.numbers[3] += NUDGE * NUDGES[event.value]
            self.nudges += 1

    @property
    def can_nudge(self) -> bool:
        return self.mode == "test" and self.is_cart

    def step(self) -> None:
        super().step()
        self.show_its_own()
        self.status = Status(phrase("Step {steps:,} of this episode.", steps=len(self.trip.actions)))

    def leave(self) -> None:
        if self.mode == "train":
            self._held = self.session.moment, self.training
        super().leave()

    def stop(self) -> None:
        super().stop()
        self.film.stop()

    def changed(self, news: str = "") -> None:
        agent = self.agent
        if self.mode == "test" or (self.training and (self.training.agent is not agent or not agent.steps)):
            self.stop()
        self.clear()
        if self.mode:
            self.status = Status(phrase("It carries on learning, with your change."))
            return
        self.trip = agent.world.begin(1)
        if agent.episode:
            self.show_its_own()
        first = agent.in_force.warning or phrase("Press Watch to see one episode, or Train for many.")
        self.status = self.verdict(news) if agent.history else Status(news or phrase(QUESTIONS[self.is_cart]), first)

    # The jobs.

    def pace(self, seconds: float) -> float:
        """The more that it has trained, the faster it goes. So quick methods and slow ones can both be watched."""
        carts = ACTORS_HEAD_START if isinstance(self.agent.learner, ActorLearner) else HEAD_START
        return (self.agent.steps + (carts if self.is_cart else CARS_HEAD_START)) / GROWTH

    def guarded(self, job: Callable[[], Job]) -> Job:
        """Weights that blow up are a result, so the status line tells of it."""
        try:
            yield from job()
        except MazepupError as error:
            self.stop()
            self.status = Status(phrase("It had to stop."), str(error), trouble=True)

    def watching(self) -> Job:
        training = self.training = Training(self.agent, 1)
        while not training.over:
            training.step()
            self.show_its_own()
            yield 1
        self.status = statuses.after_episode(self.agent)

    def training_on(self) -> Job:
        training, agent, was_racing = self.training, self.agent, self.racing
        assert training
        while not training.over:
            before, tests = agent.steps, len(agent.past.scores)
            if self.racing:  # It stops at each test, so that the best can be copied.
                training.run_for(self.player.time_left, ceil(min(self.player.owed, steps_to_next_test(agent))))
            else:
                training.step()
                self.show_its_own()
            if training.wanted and not agent.episode and (training.over or steps_to_next_test(agent) == 1):
                test_on_the_way(agent)
            if len(agent.past.scores) > tests:
                self.session.note_test()
            if self.racing != was_racing:
                was_racing = self.racing
                self.say_it_trains()
            if not training.over:
                yield agent.steps - before
        self.film.stop()
        self.status = self.verdict(training.summary())
        if not self.status.trouble and self.player.speed == AUTOMATIC and not self.app.reduced_motion:
            self.start_test(says_how_it_went=False)

    def standing_in(self) -> Job:
        """One episode after another, for show. It explores only by its own chances, and learns nothing."""
        while self.mode == "train":
            trip = self.agent.world.begin(self._luck.getrandbits(31))
            if self.racing and not self.app.reduced_motion:
                self.trip = trip
            while self.trip is trip and self.racing and not self.has_ended:
                learner, moves = self.agent.learner, trip.moves
                if isinstance(learner, ActorLearner):
                    chances = learner.chances(trip.state, moves)
                else:
                    values = learner.peek(trip.state, moves)
                    chances = [value == max(values) for value in values]
                trip.step(self._luck.choices(moves, chances)[0])
                yield 1
            yield LOOK_AT_THE_END if self.trip is trip else WAIT

    def start_test(self, *, says_how_it_went: bool) -> None:
        self.trip, self.tested, self.nudges = self.agent.world.begin(self._luck.getrandbits(31)), True, 0
        self.player.start("test", self.testing(says_how_it_went), LIFELIKE)

    def testing(self, says_how_it_went: bool) -> Job:
        trip, policy = self.trip, self.agent.learner.policy()
        while not self.has_ended:
            trip.step(trip.moves[policy.likeliest(trip.state, trip.moves)])
            yield 1
        if says_how_it_went or self.nudges:
            subject, ending = phrase("In this test, it"), trip.stopped_by or "step limit"
            news = ending_sentence(self.agent.world, subject, ending, len(trip.actions))
            nudged = plural("You nudged the pole {n} time.", "You nudged the pole {n} times.", self.nudges)
            self.status = self.verdict(nudged * bool(self.nudges))._replace(news=news)

    @property
    def has_ended(self) -> bool:
        return bool(self.trip.stopped_by) or len(self.trip.actions) >= self.agent.step_limit

    def show_its_own(self) -> None:
        trip = self.agent.past.latest_trip()
        self.trip = trip if isinstance(trip, Trip) else self.trip

    # In words.

    def say_it_trains(self) -> None:
        has_stand_in = self.player.speed >= AUTOMATIC and not self.app.reduced_motion
        usual = phrase("Now and then it is tested, with exploring off.")
        detail = phrase(STAND_IN[self.is_cart]) if has_stand_in else usual
        self.status = Status(phrase("Training."), sentences(detail, self.agent.in_force.warning))

    def verdict(self, first: str) -> Status:
        """How it does now, in the test that says whether a world is solved."""
        test = self.agent.test()
        marks = phrase(
            "In {tests} tests, its mean reward is {reward}. The mark to reach is {mark}.",
            tests=test.episodes,
            reward=number(test.reward, 2 if abs(test.margin) < 1 else 0),
            mark=number(self.agent.world.solved_at),
        )
        news = phrase(SOLVED[self.is_cart]) if test.solved else phrase("It has not reached the mark.")
        return Status(news, sentences(first, marks), trouble=not test.solved)

    def meter(self) -> Markup:
        agent = self.agent
        episodes = plural("{n} episode", "{n} episodes", len(agent.history))
        words = phrase("{episodes}, {steps}", episodes=episodes, steps=plural("{n} step", "{n} steps", agent.steps))
        badge = phrase("Not learning") if self.mode == "test" else phrase("Learning") if self.mode else ""
        shown = tag("b", badge, class_="frozen" if self.tested else None) if badge else None
        return tag("div", shown, tag("span", words if agent.steps else ""), class_="run-meter")
