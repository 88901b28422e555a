"""The rover of Blocked or moving: its network, its two switches, and what it has done."""

from collections import deque
from typing import Any

from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_number, check_whole, check_word
from mazepup.training.agent import Agent
from mazepup.training.results.step import Choice
from mazepup.training.stepper import Stepper
from mazepup.worlds.rover.blocked_or_moving import (
    BLOCKED,
    BOX,
    LEVEL_STEPS,
    MOTIONS,
    MOVING,
    STATES,
    BlockedOrMoving,
    Drive,
    Level,
)
from mazepup.worlds.rover.body import RADIUS, Pose

SWITCHES = ("learning", "exploring")
MOST_TYPED, WIRED = 9999, 100  # Weights.
LEVEL_EVERY, LEVELS_KEPT = 10, 100  # For the chart.
TRAINED = 600  # Steps.


def check_action(action: Any) -> str:
    return check_word(phrase("action"), action, list(MOTIONS))


def check_input(state: Any) -> str:
    return check_word(phrase("input"), state, STATES)


class NetworkRover:
    """An agent with a network, on a run that never ends. Its next action is chosen as soon as it is shown."""

    def __init__(self, seed: int | None = None) -> None:
        self.agent = Agent(BlockedOrMoving(), method="network", step_limit=10**7, seed=seed)
        self.weights = self.agent.weights
        self.learning = self.exploring = True
        self.levels: deque[tuple[int, float]] = deque(maxlen=LEVELS_KEPT)
        self.clear_record()

    def clear_record(self) -> None:
        """Start counting what it does from here."""
        drive = self.drive
        drive.level = Level()
        drive.past.clear()
        drive.past.append((drive.pose, drive.state, 0.0))
        self.levels.clear()
        self.last: tuple[str, float] | None = None  # The latest action and its reward.
        self.was_blocked = False
        self.pushes = 0  # How many of its latest steps in a row were blocked.
        self.repeats = 0  # How many in a row were the latest action, and were not blocked.
        self.has_explored = False  # Whether it has learnt from a step that was picked at random.
        self.edited_from = ""  # The input whose weight was last set by hand.

    @classmethod
    def trained(cls, seed: int | None = None) -> "NetworkRover":
        """One that has learnt to go forward and to back out, and is moving."""
        rover = cls(seed)
        while not (
            rover.drive.level.steps >= TRAINED
            and rover.drive.state == MOVING
            and rover.backs_out
            and rover.best(MOVING) == "forward"
        ):
            rover.step()
        rover.clear_record()
        return rover

    @property
    def episode(self) -> Stepper:
        episode = self.agent.help.episode()
        assert episode is not None
        return episode

    @property
    def drive(self) -> Drive:
        drive: Drive = self.episode.trip
        return drive

    def switch(self, name: str, on: bool) -> None:
        """Turn one of SWITCHES on or off."""
        setattr(self, check_word(phrase("switch"), name, SWITCHES), on)
        self.agent.change(learning_rate=None if self.learning else 0, explore=None if self.exploring else 0)
        if name == "exploring":
            self.episode.chosen = None

    def choice(self) -> tuple[str, bool]:
        """The action that it will take next, and whether that is exploring."""
        episode = self.episode
        return episode.ask(), bool(episode.chosen and episode.chosen.why == "exploring")

    def step(self, action: str | None = None, made: tuple[bool, Pose] | None = None) -> None:
        """Take one step: its own choice, or the pupil's. If a robot `made` it: whether it was blocked, and its pose."""
        episode, (own, is_random) = self.episode, self.choice()
        action = own if action is None else check_action(action)
        outcome = episode.trip.note(action, *made) if made else episode.attempt(action)
        step = episode.tell(*outcome, action=action)
        before = self.repeats if self.last and self.last[0] == action else 0
        self.repeats = 0 if episode.trip.state == BLOCKED else before + 1
        self.last, level = (action, step.reward), episode.trip.level
        self.pushes = self.pushes + 1 if episode.trip.state == BLOCKED else 0
        self.was_blocked |= self.pushes > 0
        self.has_explored |= self.learning and is_random and action == own
        if level.steps % LEVEL_EVERY == 0:
            self.levels.append((level.steps, level.value))

    def best(self, state: str) -> str:
        """The action whose output is largest in a state."""
        action: str = self.agent.policy[state]
        return action

    @property
    def backs_out(self) -> bool:
        """Whether the largest output for "blocked" is a move backwards."""
        return MOTIONS[self.best(BLOCKED)].drive < 0

    def set_weight(self, state: str, action: str, weight: float) -> None:
        weight = check_number(phrase("A weight"), weight, -MOST_TYPED, MOST_TYPED)
        self.weights[check_input(state)][check_action(action)] = weight
        self.edited_from, self.episode.chosen = state, None

    def wire(self, state: str, action: str) -> None:
        """Join an input to one action alone. Learning would undo that, so it is turned off."""
        check_action(action)
        for each in MOTIONS:
            self.set_weight(state, each, WIRED * (each == action))
        self.switch("learning", False)

    def keep(self) -> dict[str, Any]:
        self.choice()  # The action on show is still the next one after a reload.
        drive, chosen = self.drive, self.episode.chosen
        return {
            "seed": str(self.agent.seed),
            "switches": [self.learning, self.exploring],
            "weights": [list(self.weights[state].values()) for state in STATES],
            "place": [*drive.pose[:2], drive.pose[2] % 360, drive.state],
            "level": [list(drive.level.recent), drive.level.steps, drive.level.reached_at],
            "levels": [list(pair) for pair in self.levels],
            "last": self.last and list(self.last),
            "chosen": chosen and list(chosen),
            "was_blocked": self.was_blocked,
            "pushes": self.pushes,
            "repeats": self.repeats,
            "has_explored": self.has_explored,
            "edited_from": self.edited_from,
        }

    @classmethod
    def restored(cls, data: Any) -> "NetworkRover":
        """The opposite of `keep`."""
        rover = cls(int(data["seed"]))
        for name, on in zip(SWITCHES, data["switches"], strict=True):
            rover.switch(name, bool(on))
        for state, row in zip(STATES, data["weights"], strict=True):
            rover.weights[state] = dict(zip(MOTIONS, row, strict=True))
        episode, drive, (*middle, heading, state) = rover.episode, rover.drive, data["place"]
        x, y = (check_number("place", each, RADIUS, BOX.width - RADIUS) for each in middle)
        drive.pose, drive.state = (x, y, check_number("heading", heading)), check_input(state)
        episode.state, drive.past[0] = drive.state, (drive.pose, drive.state, 0.0)
        recent, steps, reached_at = data["level"]
        drive.level.recent.extend(check_number("reward", reward) for reward in recent[:LEVEL_STEPS])
        drive.level.steps = check_whole("steps", steps)
        drive.level.reached_at = None if reached_at is None else check_whole("steps", reached_at)
        rover.levels.extend((check_whole("steps", at), check_number("level", level)) for at, level in data["levels"])
        if last := data["last"]:
            rover.last = check_action(last[0]), check_number("reward", last[1])
        if chosen := data["chosen"]:
            episode.chosen = Choice(check_action(chosen[0]), str(chosen[1]))
        rover.pushes = check_whole("pushes", data.get("pushes", int(state == BLOCKED)))
        rover.repeats = check_whole("repeats", data.get("repeats", 0))
        rover.was_blocked = bool(data.get("was_blocked", rover.pushes))
        rover.has_explored = bool(data.get("has_explored", rover.learning and rover.exploring and reached_at))
        rover.edited_from = check_input(data["edited_from"]) if data.get("edited_from") else ""
        rover.agent.rng.seed(f"{rover.agent.seed} {steps}")  # Or each reload would bring the same luck again.
        return rover
