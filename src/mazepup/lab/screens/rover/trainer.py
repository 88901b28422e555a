"""Watch, Train, Test and Forget for any agent, at a speed that the pupil sets."""

import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.messages import phrase
from mazepup.basics.scene import Cell, Scene
from mazepup.basics.settings import check_whole
from mazepup.basics.words import count, number, percent, sentences
from mazepup.basics.world_info import ANYWHERE, info_of, scene_of
from mazepup.lab.player import SLICE
from mazepup.lab.screen import Component, Event, handler
from mazepup.lab.shell.parts import part
from mazepup.lab.widgets.board import board
from mazepup.lab.widgets.controls import button, icon, slider, typed_number
from mazepup.pictures.charts.lines import Chart, Guide
from mazepup.pictures.grid import GridPicture, Mark
from mazepup.pictures.grid.heat import Values
from mazepup.pictures.outputs import film
from mazepup.training.agent import Agent
from mazepup.training.endings import ending_sentence, has_goal, why_no_route
from mazepup.training.results.film import step_caption, step_sentence
from mazepup.training.results.route import Route, cells_of
from mazepup.training.trainer import Training

if TYPE_CHECKING:
    from mazepup.lab.app import App

# Each speed's name and steps a second. At "automatic", a run starts gently and speeds up so as to end soon.
SPEEDS = [
    ("1 step a second", 1),
    ("5 steps a second", 5),
    ("40 steps a second", 40),
    ("automatic", 2500),
    ("as fast as it can", 10**9),
]
AUTOMATIC = 3
GENTLE_SECONDS = 4.5  # Long enough for the classic maze.
CALM = 1 / 3  # Seconds between changes of colour in fast training, so that nothing flashes.
MOST_LIVE_VALUES = 1000  # More squares than this are redrawn only at the CALM pace.


class Trainer(Component):
    """Runs whichever agent `agent_now()` gives. Pass on `busy` and `tick`, and call `changed` after any edit.

    Held as `self.run = Trainer(app, "run", lambda: self.agent)`. Draw `buttons()`, `status()`, `meter()`, `board()`,
    `curve()` and `speed_slider()` wherever they suit, or all of them with `view()`.
    """

    def __init__(
        self, app: "App", name: str, agent_now: Callable[[], Agent], before_forgetting: Callable[[], None] | None = None
    ) -> None:
        self.app, self.name, self.agent_now, self.before_forgetting = app, name, agent_now, before_forgetting
        self.when_starting: Callable[[], None] = lambda: None  # Called as Watch, Train or Test begins.
        self.speed = AUTOMATIC
        self.mode = ""  # "watch", "train" or "test" while it runs.
        self.training: Training | None = None
        self.seconds = self.owed = self.share = 0.0
        self.length = self.taken = 0  # The steps in the episode being shown, and how many have been shown.
        self.state = ANYWHERE  # Where the pup is drawn when no episode is under way.
        self.route: Route | None = None
        self.tested = self.falls_short = False
        self.shaded: Sequence[Cell] = ()
        self.news = self.detail = ""
        self.values_for: object = None
        self.values_now: Values = {}
        self.heat: Markup | None = None  # Held from one CALM moment to the next.
        self.chart_for: object = None
        self.chart = self.drawn = Markup()
        self.changed()

    @property
    def agent(self) -> Agent:
        return self.agent_now()

    @property
    def racing(self) -> bool:
        """Whether it is training too fast for the pup to be followed."""
        return self.mode == "train" and self.speed >= AUTOMATIC

    # What the pupil presses.

    @handler
    def watch(self) -> None:
        if self.begin("watch", f"Watching episode {len(self.agent.history) + 1:,}. It learns from every step."):
            self.training = Training(self.agent, 1)
            self.length = Training(self.agent.copy(), 1).finish().steps  # A rehearsal, to set the pace.

    @handler
    def train(self) -> None:
        if self.begin("train", "Training. Good values spread back from the rewards."):
            self.training = Training(self.agent)
            if self.training.over:  # It has already learnt, but the button should still do something.
                self.training = Training(self.agent, 50)

    @handler
    def test(self) -> None:
        if self.begin("test", "Testing. It follows the highest values, and no number changes."):
            self.route, self.tested = self.agent.route(), True
            self.length, self.state = self.route.steps, self.route.states[0]

    @handler
    def forget(self) -> None:
        if self.before_forgetting:
            self.before_forgetting()
        self.stop()
        self.agent.forget()
        self.changed("The table is empty again.")

    @handler
    def set_speed(self, event: Event) -> None:
        self.speed = check_whole("speed", typed_number(event.value), 0, len(SPEEDS) - 1)
        self.owed = self.seconds = 0.0
        self.length, self.taken = self.length - self.taken * (self.mode == "watch"), self.taken * (self.mode == "test")

    def step(self) -> None:
        """Stop, and take a single step."""
        self.stop()
        self.clear()
        step = self.agent.step()
        self.state = step.next_state if step else ANYWHERE
        self.news = step_sentence(step) if step else "There is no step to take from the start."

    def begin(self, mode: str, news: str) -> bool:
        """Start a run or, if that one is already going, pause it."""
        pausing = self.mode == mode
        self.stop()
        if pausing:
            self.news = "Test stopped." if mode == "test" else "Paused. What it has learnt is kept."
        else:
            self.clear()
            self.mode, self.news = mode, news
            self.seconds = self.owed = self.share = self.taken = 0
            self.when_starting()
        return not pausing

    def clear(self) -> None:
        """Take the last result off the board."""
        self.route, self.state, self.tested, self.falls_short, self.detail = None, ANYWHERE, False, False, ""

    def stop(self) -> None:
        self.mode, self.training, self.heat = "", None, None

    def leave(self) -> None:
        if self.mode:
            self.begin(self.mode, "")

    def changed(self, news: str = "") -> None:
        """Say how things stand after the world, a setting or the table has been changed. Training carries on."""
        agent, self.values_for, self.chart_for, self.heat = self.agent, None, None, None
        if self.mode == "test" or (self.training and self.training.agent is not agent):
            self.stop()
        self.clear()
        self.shaded = ()
        if (shortest := info_of(agent.world).shortest_route) and shortest() is None:
            self.shaded, self.falls_short = cells_of(agent.world, agent.diagnose().shaded), True
            self.news, self.detail = "The goal cannot be reached.", self.reach_in_words()
        elif self.mode:
            self.news, self.detail = "It carries on learning, with your change.", ""
        elif agent.history:
            self.route = agent.route()
            self.news, self.detail, self.falls_short = self.route_in_words(self.route), news, self.misses(self.route)
        else:
            self.news, self.detail = (
                news or "Can the pup learn the way?",
                "Press Watch to see one go, or Train for many.",
            )

    # Running.

    def busy(self) -> bool:
        return bool(self.mode)

    def tick(self, seconds: float) -> None:
        if int((self.seconds + seconds) / CALM) > int(self.seconds / CALM):
            self.heat = None
        self.seconds += seconds
        pace = SPEEDS[self.speed][1]
        if self.speed == AUTOMATIC and self.mode != "train":
            self.owed = film.frame_at(self.seconds, self.length + 1) - self.taken
            if self.seconds >= film.duration(self.length + 1):
                self.owed = SPEEDS[-1][1]  # An edit may have made the episode longer than its rehearsal.
        elif self.speed == AUTOMATIC:
            self.owed += seconds * pace * 4 ** min(10, max(0, self.seconds - GENTLE_SECONDS))
        else:
            self.owed = min(self.owed + seconds * pace, max(2, pace))
        if self.training:
            self.learn(self.training)
        elif self.route:
            self.follow(self.route)
        self.share = self.taken / max(1, self.length)
        if self.speed == AUTOMATIC:
            self.share = self.seconds / max(0.1, film.duration(self.length + 1))

    def learn(self, training: Training) -> None:
        before, end = training.steps, time.perf_counter() + SLICE
        if self.owed > 5000:
            training.run_for(SLICE, self.owed)
        elif self.racing and self.owed >= 1:
            training.advance(int(self.owed))
        else:
            for _ in range(int(self.owed)):
                if training.over or time.perf_counter() > end:
                    break
                training.step()
        self.owed -= training.steps - before
        self.taken += training.steps - before
        if training.over:
            watched = self.mode == "watch"
            self.stop()
            self.tell_episode() if watched else self.tell_result(training)

    def follow(self, route: Route) -> None:
        due = max(0, int(self.owed))
        self.owed, self.taken = self.owed - due, min(route.steps, self.taken + due)
        self.state = route.states[self.taken]
        if self.taken == route.steps:
            self.stop()
            self.news, self.falls_short = self.route_in_words(route, "Test: the pup"), self.misses(route)
            self.detail = f"Total reward: {number(route.reward)}. No number in the table changed."
            if route.luck:
                longest = route.steps if route.finished else self.agent.step_limit
                self.detail = self.agent.test(max(1, min(100, 5000 // max(1, longest)))).sentence()

    def misses(self, route: Route) -> bool:
        """Whether there is a goal, and the route does not get there."""
        return not route.finished and has_goal(self.agent.world)

    def route_in_words(self, route: Route, subject: str = "") -> str:
        """Say how a route ends. A headline leaves out the reward, which is below zero even on many a best route."""
        return sentences(route.ending(subject or phrase("Its route")), route.caveat())

    def reach_in_words(self) -> str:
        reach = "The pup is shut in." if len(self.shaded) == 1 else "The pup can only get to the shaded squares."
        return why_no_route(self.agent.world) or reach

    def tell_episode(self) -> None:
        agent, row = self.agent, self.agent.history[-1]
        self.news = ending_sentence(
            agent.world, phrase("Episode {episode:,}", episode=row.episode), row.stopped_by, row.steps
        )
        self.detail = f"Total reward: {number(row.reward)}. Press Train for many episodes."
        self.state = agent.last_step.next_state if row.steps and agent.last_step else ANYWHERE

    def tell_result(self, training: Training) -> None:
        diagnosis = self.agent.diagnose()
        self.route, self.falls_short = self.agent.route(), diagnosis.cause not in ("none", "no-exact-answer")
        self.news = diagnosis.headline if self.falls_short else self.route_in_words(self.route)
        if diagnosis.cause == "none" and not self.route.is_typical:
            self.news = diagnosis.explanation
        if diagnosis.cause == "no-route":
            self.detail = f"More training cannot help. {self.reach_in_words()}"
        elif diagnosis.cause == "plays-safe":
            self.detail = f"{training.summary()} {self.route_in_words(self.route)} Press Why? to see more."
        elif self.falls_short:
            tried = "stopped early, after" if training.hopeless else "tried for"
            self.detail = f"It {tried} {count(training.episodes, 'episode')}. Press Why? to see what would help."
        else:
            self.detail = f"{training.summary()} {diagnosis.verdict}".strip()

    # Drawing.

    def scene(self) -> Scene | None:
        episode = None if self.tested else self.agent.episode
        return scene_of(self.agent.world, episode.state if episode and self.state is ANYWHERE else self.state)

    def values(self, scene: Scene) -> Values:
        """The table's values for each square, worked out again only when they have changed."""
        agent = self.agent
        now = (agent, agent.steps, scene.states)
        slow = len(self.values_now) > MOST_LIVE_VALUES or (self.racing and self.app.reduced_motion)
        if now != self.values_for and not (slow and self.mode and self.heat is not None):
            self.values_for, self.values_now = now, agent.table.on(scene)
        return self.values_now

    def picture(self, marks: Sequence[Mark] = ()) -> GridPicture | None:
        """The world as it is now, or None if it is not a grid."""
        scene = self.scene()
        if scene is None:
            return None
        route = self.route.cells()[: self.taken + 1 if self.mode == "test" else None] if self.route else ()
        return GridPicture(scene, self.values(scene), route, marks, self.shaded)

    def board(self, picture: GridPicture | None = None, look: str = "", **events: str | int | None) -> Markup:
        """The live board. Give a `picture` to show something else on it."""
        large = len(self.values_now) > MOST_LIVE_VALUES
        if large and self.racing and self.heat is not None:
            return self.drawn
        picture = picture or self.picture()
        if picture is None:
            return Markup()
        layers = picture.layers()
        if self.mode:
            self.heat = layers["heat"] if self.heat is None else self.heat
            if self.racing or self.speed > AUTOMATIC:
                layers["heat"] = self.heat
        looks = [
            look,
            "racing" * (self.racing and not large),
            "frozen" * self.tested,
            "strolling" * (self.speed < 2 or not self.mode),
        ]
        self.drawn = board(f"{self.name}-board", picture, layers=layers, look=" ".join(filter(None, looks)), **events)
        return self.drawn

    def run_button(self, mode: str, class_: str | None = None) -> Markup:
        """The button for "watch", "train" or "test". While that runs, it is the way to pause."""
        word = ("Stop" if mode == "test" else "Pause") if self.mode == mode else mode.capitalize()
        label = join(icon("pause" if self.mode == mode else mode), word)
        return button(label, f"{self.name}.{mode}", id=f"{self.name}-{mode}", class_=class_)

    def buttons(self) -> Markup:
        forget = button(join(icon("forget"), "Forget"), f"{self.name}.forget")
        return tag(
            "div",
            self.run_button("watch", class_="sunny"),
            self.run_button("train", class_="primary"),
            forget,
            class_="activity-buttons",
        )

    def status(self, *extra: Child, instead: tuple[str, str] | None = None) -> Markup:
        """The result in words. It stays the same during a run, so that a screen reader is not flooded."""
        news, detail = instead or (self.news, self.detail)
        words = tag("p", tag("strong", news), " ", tag("span", detail), role="status")
        return tag(
            "div", words, *extra, class_="activity-status" + " activity-trouble" * (self.falls_short and not instead)
        )

    def meter(self) -> Markup:
        """Whether it is learning, and how far it has got."""
        agent, step = self.agent, self.agent.last_step
        words = f"{count(len(agent.history), 'episode')} so far" if agent.history else ""
        if self.training and self.training.explore_now:
            words += f", exploring raised to {percent(self.training.explore_now)}"
        if self.tested:
            words = "exploring off, learning off"
        elif self.mode and not self.racing and agent.episode and step:
            words = step_caption(step, agent.episode.steps)
        badge = "Table frozen" if self.tested else "Learning" if self.mode else ""
        bar = tag("progress", value=f"{min(1, self.share):.4f}", aria_label="This episode")
        return tag(
            "div",
            tag("b", badge, class_="frozen" if self.tested else None) if badge else None,
            tag("span", words),
            bar if self.mode in ("watch", "test") else None,
            class_="run-meter",
        )

    def speed_slider(self) -> Markup:
        return slider("Speed", f"{self.name}.set_speed", self.speed, SPEEDS[self.speed][0], len(SPEEDS) - 1)

    def curve(self, of: str = "steps", size: tuple[int, int] = (420, 190)) -> Markup:
        """The learning curve, of "steps" or of "reward"."""
        history = self.agent.history
        if not history:
            waiting = tag("p", "A curve will grow here, one episode at a time.", class_="quiet")
            return part(f"{self.name}-curve", waiting, class_="run-curve")
        age = -int(self.seconds / CALM) if self.mode and len(history) > 2000 else len(history)  # A long one is slow.
        if self.chart_for != (now := (self.agent, age, of, size)):
            find = info_of(self.agent.world).shortest_route
            shortest = find() if find and of == "steps" else None
            guides = [] if shortest is None else [Guide(f"shortest: {shortest:,}", shortest)]
            chart = Chart(history.curve(of).series, "episode", f"{of} in each episode", guides, size=size)
            self.chart_for, self.chart = now, chart.html()
        return part(f"{self.name}-curve", self.chart, class_="run-curve")

    def view(self) -> Markup:
        curve = self.curve() if self.agent.history else None
        side = tag(
            "div", self.buttons(), self.status(), self.meter(), self.speed_slider(), curve, class_="activity-side"
        )
        return tag("div", tag("div", self.board(), class_="activity-world"), side, class_="activity")
