"""One robot in Blocked or moving, with its three switches. It holds no markup."""

from collections import deque
from typing import Any

from mazepup.basics.settings import check_number, check_whole, check_word
from mazepup.training.agent import Agent
from mazepup.training.results.step import Choice
from mazepup.training.stepper import Stepper
from mazepup.worlds.rover.blocked_or_moving import BOX, LEVEL_STEPS, MOTIONS, STATES, BlockedOrMoving, Drive
from mazepup.worlds.rover.body import RADIUS, Pose

SWITCHES = {"learning": "Learning", "exploring": "Exploring", "driving": "Self-drive"}
MOST_TYPED = 9999
LEVEL_EVERY, LEVELS_KEPT = 10, 100  # For the chart.


class Pilot:
    """An agent with a network, on a run that never ends. Its next action is chosen as soon as it is shown."""

    def __init__(self, seed: int | None = None) -> None:
        self.agent = Agent(BlockedOrMoving(), method="network", step_limit=10**7, seed=seed)
        self.learning = self.exploring = True
        self.driving = False
        self.last: tuple[str, float] | None = None  # The latest action and its reward.
        self.levels: deque[tuple[int, float]] = deque(maxlen=LEVELS_KEPT)
        self.weights = self.agent.weights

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
        setattr(self, check_word("switch", name, list(SWITCHES)), on)
        self.agent.change(learning_rate=None if self.learning else 0, explore=None if self.exploring else 0)
        if name == "exploring":
            self.episode.chosen = None

    def choice(self) -> tuple[str, bool]:
        """The action that it will take next, and whether that is exploring."""
        episode = self.episode
        return episode.ask(), bool(episode.chosen and episode.chosen.why == "exploring")

    def step(self, action: str | None = None, made: tuple[bool, Pose] | None = None) -> None:
        """Take one step: its own choice, or the pupil's. If a robot `made` it: whether it was blocked, and its pose."""
        episode = self.episode
        action = episode.ask() if action is None else check_word("action", action, list(MOTIONS))
        outcome = self.drive.note(action, *made) if made else episode.attempt(action)
        step = episode.tell(*outcome, action=action)
        self.last, level = (action, step.reward), episode.trip.level
        if level.steps % LEVEL_EVERY == 0:
            self.levels.append((level.steps, level.value))

    def best(self, state: str) -> str:
        """The action whose output is highest in a state."""
        action: str = self.agent.policy[state]
        return action

    def set_weight(self, state: str, action: str, weight: float) -> None:
        self.weights[state][action] = check_number("A weight", weight, -MOST_TYPED, MOST_TYPED)
        self.episode.chosen = None

    def wire(self, state: str, action: str) -> None:
        """Join an input to one action alone. Learning would undo that, so it is turned off."""
        check_word("action", action, list(MOTIONS))
        self.switch("learning", False)
        for each in MOTIONS:
            self.set_weight(state, each, 100 * (each == action))

    def keep(self) -> dict[str, Any]:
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
        }

    @classmethod
    def restored(cls, data: Any) -> "Pilot":
        """The opposite of `keep`. The robot waits until it is told to drive again."""
        pilot = cls(int(data["seed"]))
        for name, on in zip(SWITCHES, data["switches"], strict=False):
            pilot.switch(name, bool(on))
        for state, row in zip(STATES, data["weights"], strict=True):
            pilot.weights[state] = dict(zip(MOTIONS, row, strict=True))
        episode, drive, (*middle, heading, state) = pilot.episode, pilot.drive, data["place"]
        x, y = (check_number("A place", each, RADIUS, BOX.width - RADIUS) for each in middle)
        drive.pose, drive.state = (x, y, check_number("A heading", heading)), check_word("state", state, STATES)
        episode.state, drive.past[0] = drive.state, (drive.pose, drive.state, 0.0)
        recent, steps, reached_at = data["level"]
        drive.level.recent.extend(check_number("A reward", reward) for reward in recent[:LEVEL_STEPS])
        drive.level.steps = check_whole("steps", steps)
        drive.level.reached_at = None if reached_at is None else check_whole("steps", reached_at)
        pilot.levels.extend((check_whole("steps", at), check_number("A level", level)) for at, level in data["levels"])
        if last := data["last"]:
            pilot.last = check_word("action", last[0], list(MOTIONS)), check_number("A reward", last[1])
        if chosen := data["chosen"]:
            episode.chosen = Choice(check_word("action", chosen[0], list(MOTIONS)), str(chosen[1]))
        pilot.agent.rng.seed(f"{pilot.agent.seed} {steps}")  # Or each reload would bring the same luck again.
        return pilot
