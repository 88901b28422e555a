"""A pupil's work on Blocked or moving: a rover, and their sums about it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import deferred
from mazepup.course.activities.network.rover import SWITCHES, NetworkRover
from mazepup.course.activities.network.starter import DrivingSetup
from mazepup.course.activities.network.sums import Sums, answers
from mazepup.lab.player import Player
from mazepup.lab.session import Session
from mazepup.lab.widgets.controls import typed_number
from mazepup.worlds.rover.body import Pose

if TYPE_CHECKING:
    from mazepup.lab.app import App

SPEED_KEYS = ("Slow", "Medium", "Fast", "Automatic", "Fastest")  # verbatim: a record's word for each of SPEEDS.
DRIVING = deferred("Undo the driving")


class DrivingSession(Session):
    """The open `tool` and the player's speed are kept too, but Undo leaves them alone."""

    def __init__(self, app: "App", place: str, setup: DrivingSetup, player: Player) -> None:
        self.setup, self.player, self.tool = setup, player, setup.tools[0]
        super().__init__(app, place)

    def clear(self) -> None:
        self.start(self.setup.on)

    def start(self, on: Sequence[str]) -> None:
        """Take a new rover, with these switches on."""
        seed = next(self.seeds)
        rover = NetworkRover.trained(seed) if self.setup.trained else NetworkRover(seed)
        for name in SWITCHES:
            rover.switch(name, name in on)
        self._take(rover)

    def _take(self, rover: NetworkRover) -> None:
        self.rover = rover
        self._sums = Sums(self._answers())

    def _answers(self) -> dict[str, float]:
        return answers(self.rover.weights, self.rover.drive.state)  # type: ignore[arg-type]

    @property
    def sums(self) -> Sums:
        """The form, for the numbers as they are now."""
        self._sums.follow(self._answers())
        return self._sums

    def forget(self) -> None:
        """New weights, a new start and no level. The switches stay as they are."""
        with self.change(deferred("Undo Forget"), "work"):
            self.start([name for name in SWITCHES if getattr(self.rover, name)])

    def step(self, action: str | None = None, made: tuple[bool, Pose] | None = None) -> None:
        """Steps in a row are undone as one, if they could change a weight or wipe some sums."""
        with self.change(DRIVING, "work", run="steps", only_if=self.rover.learning or bool(self._sums.typed)):
            self.rover.step(action, made)

    def wire(self, state: str, action: str) -> None:
        with self.change(deferred("Undo the wiring"), "work"):
            self.rover.wire(state, action)

    def set_weight(self, state: str, action: str, weight: float) -> None:
        with self.change(deferred("Undo the weight"), "work"):
            self.rover.set_weight(state, action, weight)

    def write(self, box: str, text: str) -> None:
        self.sums.write(box, text)
        self.end_run()

    def check_sums(self) -> None:
        def read(text: str) -> float | None:
            try:
                return typed_number(text)
            except BadValueError:
                return None

        sums = self.sums
        sums.check({box: read(text) for box, text in sums.typed.items() if text.strip()})

    def part(self, name: str) -> Any:
        return {"pilot": self.rover.keep(), "sums": self.sums.keep()}

    def put_back(self, name: str, data: Any) -> None:
        self._take(NetworkRover.restored(data["pilot"]))
        self._sums.restore(data["sums"])
        if data["sums"].get("checked", data["sums"]["right"]):
            self.check_sums()

    def keep(self) -> dict[str, Any]:
        return {**self.part(""), "tool": self.tool, "speed": SPEED_KEYS[self.player.speed]}

    def restore(self, data: Any) -> None:
        self.put_back("", data)
        self.tool = data["tool"] if data["tool"] in self.setup.tools else self.setup.tools[0]
        self.player.choose_speed(SPEED_KEYS.index(data["speed"]))
