"""Driving the rover by hand. The agent takes no part."""

from random import Random

from mazepup.basics.luck import seed_or_new
from mazepup.basics.markup import Child, Markup, tag
from mazepup.basics.messages import phrase
from mazepup.basics.words import number
from mazepup.lab.activity import Status
from mazepup.lab.player import Job
from mazepup.lab.screen import Component, Event, handler
from mazepup.lab.screens.rover.run import Readout, RoverRun
from mazepup.lab.widgets.arena import arena_board
from mazepup.lab.widgets.controls import button, row
from mazepup.training.endings import ending_sentence
from mazepup.training.episode import Episode
from mazepup.worlds.rover.body import STEP

KEYS = {"ArrowUp": "go", "w": "go", "ArrowLeft": "left", "a": "left", "ArrowRight": "right", "d": "right"}
KEYS |= {"ArrowDown": "stop", "s": "stop", "Space": "stop"}  # verbatim
# The moves that each way of steering can stand for, the gentlest first.
STEERING = {"go": ["forward"], "left": ["turn left", "spin left"], "right": ["turn right", "spin right"]}  # verbatim


class Driving(Component):
    """Held as `screen.drive`."""

    def __init__(self, run: RoverRun) -> None:
        self.run, self.luck = run, Random(seed_or_new())
        self.episode: Episode | None = None
        self.cruising, self.pressed = False, ""

    def move_for(self, word: str) -> str:
        """The move that a way of steering, or a move's name, stands for. It is "" if this rover has none."""
        return next((move for move in STEERING.get(word, [word]) if move in self.run.session.rover.actions()), "")

    def begin(self) -> None:
        """Put the rover at a start."""
        run = self.run
        run.changed()
        self.episode, self.cruising, self.pressed = Episode(run.session.rover, self.luck), False, ""
        run.trip, run.taken, run.readout = self.episode.trip, 0, Readout(str(self.episode.state))
        run.status = Status(phrase("You are driving."), phrase("The agent learns nothing from this."))

    @handler
    def steer(self, event: Event) -> None:
        """Go or stop; or take one step with a move, or with whichever move turns most gently left or right."""
        run, word = self.run, KEYS.get(event.value, event.value)
        self.pressed = move = self.move_for(word)
        if not move:
            self.cruising = self.cruising and word != "stop"
            if word != "stop":
                run.app.say(phrase("The rover has no move for that. You can tick more moves under Senses."))
            return
        if not self.episode or run.trip is not self.episode.trip or (self.episode.stopped_by and not run.mode):
            self.begin()
        self.pressed, self.cruising = move, word == "go" or (self.cruising and run.mode == "drive")
        if self.episode and run.mode != "drive":
            run.player.start("drive", self.driving(self.episode), 1 / STEP, steady=True)

    def driving(self, episode: Episode) -> Job:
        run = self.run
        while not episode.stopped_by and (move := self.pressed or "forward" * self.cruising):
            self.pressed, state = "", str(episode.state)
            run.readout, run.taken = Readout(state, move, episode.take(move)), episode.steps
            yield 1
        if episode.stopped_by:
            run.status = Status(
                ending_sentence(run.session.rover, phrase("Your rover"), episode.stopped_by, episode.steps),
                phrase("Total reward: {reward}. Press a move to start again.", reward=number(episode.reward, 1)),
                trouble=episode.stopped_by != "goal",
            )
        elif run.readout:
            run.readout = Readout(str(episode.state))
            run.status = Status(
                phrase("You are driving."),
                phrase(
                    "Total reward so far: {reward}. The agent learns nothing from this.",
                    reward=number(episode.reward, 1),
                ),
            )

    def steering(self, label: str, word: str) -> Markup:
        """A button. The arrow keys still work while it has the focus."""
        keys = " ".join(key for key in KEYS if key != "Space")  # verbatim
        off = word != "stop" and not self.move_for(word)
        return button(label, "drive.steer", off=off, data_value=word, data_key="drive.steer", data_keys=keys)

    def board(self) -> Markup:
        return arena_board(
            "rover-board",
            self.run.picture(),
            id="rover-wheel",
            data_key="drive.steer",
            data_keys=" ".join(KEYS),
            role="application",
            tabindex="0",
            aria_label=phrase("Drive with the arrow keys."),
        )

    def pad(self) -> Markup:
        is_going = self.cruising and self.run.mode == "drive"
        label, word = (phrase("Stop"), "stop") if is_going else (phrase("Go"), "go")
        left, right = self.steering(phrase("Left"), "left"), self.steering(phrase("Right"), "right")
        return tag("div", left, self.steering(label, word), right, class_="activity-pad", id="rover-pad")

    def view(self) -> Child:
        moves = [self.steering(move, move) for move in self.run.session.rover.actions()]
        return (
            tag("p", phrase("Steer with Left, Go and Right, or with the arrow keys. Up is Go, and down is Stop.")),
            tag("p", tag("b", phrase("Or take one step at a time"))),
            row(moves),
        )
