"""A live slide: a real agent in a task's world, put through some cues.

`live = "pup move-the-treat train move test"` names the task, then the cues in the order that a clicker runs them.
`run:2` trains a new agent as in the task's second run, and `right` does so with the task's right answer.
"""

from math import ceil
from typing import TYPE_CHECKING

from mazepup.basics.markup import Markup, tag
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.scene import Cell
from mazepup.basics.world_info import scene_of
from mazepup.course.setups import Rig
from mazepup.lab.player import Job, Player
from mazepup.lab.screen import Component, Event, handler
from mazepup.lab.screens.course.work import the_course
from mazepup.lab.widgets.board import board
from mazepup.lab.widgets.controls import button
from mazepup.pictures.grid import GridPicture
from mazepup.training.trainer import Pace, Training

if TYPE_CHECKING:
    from mazepup.lab.app import App

LABELS = {
    "watch": deferred("Watch"),
    "step": deferred("One step"),
    "train": deferred("Train"),
    "test": deferred("Test"),
    "move": deferred("Move the treat"),
}
FRAMES, FRAME_SECONDS = 12, 0.35  # Training is shown as a few stills, under three a second, so it does not flash.
STEP_SECONDS, LONGEST_WALK, LAPS = 0.25, 6, 3


class PupDemo(Component):
    """Buttons run any cue. `cue` runs them in order."""

    def __init__(self, app: "App", name: str, task: str, cues: list[str]) -> None:
        self.name, self.task, self.cues = name, the_course().task(task), cues
        self.player = Player(app)  # Its jobs yield seconds, so it goes at one a second.
        self.luck = 0  # Added to each seed.
        self.start()

    def start(self) -> None:
        self.place, self.showing = 0, ""
        self.player.stop()
        self.set_up(self.cues[0])

    def set_up(self, cue: str) -> None:
        """Make the new agent that a cue needs."""
        claim = self.task.all_claims[int(cue[4:]) - 1] if cue.startswith("run:") else None
        changes = claim.setup if claim else self.task.right if cue == "right" else {}
        self.rig = Rig(self.task.for_claim(claim) if claim else self.task, changes)
        self.agent = self.rig.agent((claim.seed if claim else 1) + self.luck)
        self.tidy()

    def tidy(self) -> None:
        self.at, self.words, self.shows_sum = self.agent.world.start, "", False
        self.trail: list[Cell] = []

    def label(self, cue: str) -> str:
        if cue.startswith("run:"):
            return self.task.all_claims[int(cue[4:]) - 1].label
        return phrase(LABELS[cue]) if cue in LABELS else phrase("Fixed")

    # The cues.

    def perform(self, cue: str) -> Job:
        self.tidy()
        if cue == "watch":
            yield from self.watch()
        elif cue == "step":
            self.one_step()
        elif cue == "train":
            yield from self.train(self.task.right.get("episodes", self.rig.episodes))
        elif cue == "test":
            yield from self.test()
        elif cue == "move":
            self.agent.world, self.words = self.rig.world, phrase("The treat has moved. The table has not changed.")
        else:
            self.set_up(cue)
            yield from self.train(self.rig.episodes)
            self.agent.world = self.rig.world
            yield from self.train(self.rig.more_episodes)
            yield from self.test()

    def watch(self) -> Job:
        while step := self.agent.step():
            self.at = step.next_state
            if not self.agent.episode:
                break
            self.words = phrase("Step {step:,}", step=self.agent.episode.steps)
            yield STEP_SECONDS if self.agent.episode.steps < 20 else STEP_SECONDS / 2
        episode = self.agent.history[-1]
        self.words = plural("It stopped after {n} step.", "It stopped after {n} steps.", episode.steps)
        if episode.finished:
            self.words = plural("It got there after {n} step.", "It got there after {n} steps.", episode.steps)

    def one_step(self) -> None:
        """Take the steps that the task's last run takes, and after those its own."""
        actions = self.task.all_claims[-1].setup.get("actions", [])
        step = self.agent.step(actions[self.agent.steps] if self.agent.steps < len(actions) else None)
        if step:
            self.at, self.shows_sum = step.next_state, True

    def train(self, episodes: int) -> Job:
        done, pace = 0, Pace()
        for target in sorted({ceil(episodes * (frame / FRAMES) ** 2) for frame in range(1, FRAMES + 1)} - {0}):
            training, done = Training(self.agent, target - done), target  # The early episodes are shown slowest.
            for _ in pace.slices(training):
                yield 0
            self.words = plural("Trained for {n} episode.", "Trained for {n} episodes.", len(self.agent.history))
            yield FRAME_SECONDS

    def test(self) -> Job:
        route, self.words = self.agent.route(), phrase("Testing. No value changes.")
        cells = route.cells()
        for place, state in enumerate(route.states):
            self.at, self.trail = state, cells[: place + 1]
            yield min(STEP_SECONDS, LONGEST_WALK / len(cells))
        for state in route.loop[1:] + route.loop * (LAPS - 1) + route.loop[:1] if route.loop else ():
            self.at = state
            yield STEP_SECONDS
        self.words = route.sentence(phrase("Its route"))

    # Running them.

    def cue(self) -> bool:
        """Hurry what is running, or else run the next cue. False if none is left."""
        if self.player.mode:
            self.player.hurry()
        elif self.place < len(self.cues):
            self.begin(self.place)
        else:
            return False
        return True

    def begin(self, place: int) -> None:
        self.showing, self.place = self.cues[place], max(self.place, place + 1)
        self.player.start("cue", self.perform(self.showing), 1)

    @handler
    def run(self, event: Event) -> None:
        coming = self.cues[self.place :]
        self.begin(self.place + coming.index(event.value) if event.value in coming else self.cues.index(event.value))

    @handler
    def skip(self) -> None:
        self.player.hurry()

    @handler
    def new_pup(self) -> None:
        self.luck += 100
        self.start()

    def view(self) -> Markup:
        explanation = self.agent.explain() if self.shows_sum else None
        scene = scene_of(self.agent.world, self.at)
        assert scene is not None
        marks = explanation.marks() if explanation else ()
        scene = scene._replace(pup=None) if explanation else scene  # The pup would hide a number in the sum.
        picture = GridPicture(scene, self.agent.table.on(scene), self.trail, marks)
        picture.has_numbers = any(cue in LABELS for cue in self.cues)  # Elsewhere the route is what matters.
        look = "frozen" if self.trail else ""
        buttons = [
            button(self.label(cue), f"{self.name}.run", pressed=cue == self.showing, data_value=cue, data_focus="main")
            for cue in dict.fromkeys(self.cues)
        ]
        last = (
            button(phrase("Skip"), f"{self.name}.skip", data_focus="main")
            if self.player.mode
            else button(phrase("New pup"), f"{self.name}.new_pup", data_focus="main")
        )
        told = explanation.formula().html() if explanation else tag("p", self.words)
        return tag(
            "div",
            tag("div", board("demo", picture, look=look), class_="demo-board"),
            tag(
                "div",
                told,
                class_="demo-told" + " demo-sums" * ("step" in self.cues),
                role="status",
                aria_busy=str(self.player.is_running).lower(),
            ),
            tag("p", buttons, last, class_="demo-buttons"),
            class_="demo",
        )


def make(app: "App", name: str, rest: str) -> PupDemo:
    task, *cues = rest.split()
    return PupDemo(app, name, task, cues)
