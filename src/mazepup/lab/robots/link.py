"""The lab's one connection to a robot. It outlives any screen; the shell's bluetooth.ts only moves its bytes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from mazepup.basics.messages import deferred, phrase
from mazepup.lab.player import WAIT, Job, Player
from mazepup.lab.screen import Keeper
from mazepup.robots.calibration import Calibration
from mazepup.robots.links.protocol import TROUBLES, RobotError
from mazepup.robots.links.wire import Wire
from mazepup.robots.robot import Robot

if TYPE_CHECKING:
    from mazepup.lab.app import App

MOST_UNREAD = 4096  # Bytes.
NO_NAME = "the hub"  # verbatim: a calibration is kept under it.
WORDS = {
    "no-bluetooth": deferred(
        "This page cannot use Bluetooth. It needs Chrome or Edge, with Bluetooth on, "
        "and an address that is https, localhost or a file. The simulated robot works anywhere."
    ),
    "not-chosen": deferred("No hub was chosen. Turn on the hub and this computer's Bluetooth, then try again."),
    "old-firmware": TROUBLES["FIRMWARE"],
    "failed": deferred("The link to the hub broke. Turn it off and on, bring it closer, and try again."),
    "lost": TROUBLES["LOST"],
}


class BrowserWire(Wire):
    """Web Bluetooth, by way of the shell."""

    def __init__(self, app: "App") -> None:
        self.app, self._heard = app, b""

    def open(self) -> None:
        self.opening, self.trouble, self._heard = True, "", b""
        self.app.ask_shell("robot", act="open", data="")

    def read(self) -> bytes:
        heard, self._heard = self._heard, b""
        return heard

    def write(self, data: bytes) -> None:
        self.app.ask_shell("robot", act="write", data=data.decode("ascii"))

    def close(self) -> None:
        self.app.ask_shell("robot", act="close", data="")

    def hear(self, news: str, data: str) -> None:
        """Take a message from the shell."""
        if news == "data":
            self._heard = (self._heard + data.encode("latin-1"))[-MOST_UNREAD:]
        elif news == "open":
            self.opening, self.name = False, data or NO_NAME
        elif news != "lost" or not self.opening:  # Otherwise it is old news, about the link before.
            self.opening, self.trouble = False, phrase(WORDS[news])


class Calibrations(Keeper):
    """What has been measured about each hub, by its name."""

    record_key = "Calibrations"  # verbatim
    title = deferred("Robot measurements")
    fields = object  # Each hub by its name, or None if there are none.
    most_letters = 100_000

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.by_name: dict[str, Calibration] = {}

    def keep(self) -> Any:
        return {name: calibration._asdict() for name, calibration in self.by_name.items()} or None

    def restore(self, data: Any) -> None:
        self.by_name = {name: Calibration.from_data(saved) for name, saved in (data or {}).items()}


class RobotLink:
    """Held as `app.robot_link`. It keeps the robot's line alive for as long as that has work to do."""

    def __init__(self, app: "App") -> None:
        self.app, self.player = app, Player(app)
        self.robot: Robot | None = None
        self.news = ""
        self.guiding = False  # Whether the job is connecting, checking or calibrating, and not a step.
        self.when_stopped: Callable[[], object] = lambda: None

    def hear(self, news: str, data: str) -> None:
        if self.robot and isinstance(self.robot.wire, BrowserWire):
            self.robot.wire.hear(news, data)

    def stop(self) -> None:
        """Stop the motors, and tell the screen whose step it was."""
        if self.robot and not self.robot.free:
            self.robot.stop()
            self.news, self.guiding = phrase("Stopped. What it has learnt is kept."), False
            if not self.robot.has_answered:  # Until it has, its name and so its calibration are unknown.
                self.let_go(phrase("It was stopped before it had connected."))
            self.when_stopped()
        self.tend()

    def let_go(self, news: str = "") -> None:
        if self.robot:
            self.robot.wire.close()
        self.robot, self.news, self.guiding = None, news, False

    def tend(self) -> None:
        """Call this after giving the robot a command, even Stop, which is sent again until the hub answers."""
        if self.robot and self.robot.busy and not self.player.mode:
            self.player.start("robot", self._tending(), steady=True)

    def _tending(self) -> Job:
        while (robot := self.robot) and robot.busy:
            if robot.is_simulated:
                robot.wire.wait(self.player.last_tick)
            with self.explaining(robot):
                robot.tick()
            yield WAIT

    @contextmanager
    def explaining(self, robot: Robot) -> Iterator[None]:
        """A step deals with its own troubles, by pausing. Those of the guided jobs end up here."""
        pause = robot.pause
        try:
            yield
        except RobotError as error:
            self.news, self.guiding = str(error), False
            if not robot.has_answered:
                self.let_go(self.news)
            self.when_stopped()
        except Exception:  # No step will arrive now, so the screen must not go on waiting for one.
            self.guiding = False
            self.when_stopped()
            raise
        if self.guiding and robot.pause and robot.pause is not pause:
            self.app.focus("robot-answer")
