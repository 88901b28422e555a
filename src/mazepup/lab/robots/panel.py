"""The robot's controls, for any screen to hold: connect, check, calibrate, the pauses, and a big Stop."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from mazepup.basics.markup import Child, Markup, tag
from mazepup.basics.messages import phrase
from mazepup.basics.words import sentences
from mazepup.basics.world import Action, State
from mazepup.lab.robots.link import BrowserWire, Calibrations, RobotLink
from mazepup.lab.screen import Component, Event, handler
from mazepup.lab.widgets.controls import button, row, tick_box
from mazepup.robots.jobs import checking, moves
from mazepup.robots.jobs.job import Job, Pause
from mazepup.robots.links.simulated import SimulatedWire, Wheels
from mazepup.robots.robot import Robot

if TYPE_CHECKING:
    from mazepup.lab.app import App


class RobotPanel(Component):
    """Held as `self.robot = RobotPanel(app, "robot", when_stopped=self.halt)`.

    Draw `view()` wherever it suits, and `bar()` among the main buttons. While `free`, start a step with `walk` or
    `motion`, and learn from it in `then`, which is called only once the robot has made it.
    """

    def __init__(self, app: "App", name: str, when_stopped: Callable[[], object] = lambda: None) -> None:
        self.app, self.name, self.when_stopped = app, name, when_stopped
        self.link = app.robot_link = app.robot_link or RobotLink(app)

    @property
    def connected(self) -> bool:
        return self.link.robot is not None

    @property
    def is_real(self) -> bool:
        return self.link.robot is not None and not self.link.robot.is_simulated

    @property
    def free(self) -> bool:
        """Whether a step can be started."""
        return self.link.robot is None or self.link.robot.free

    @property
    def paused(self) -> bool:
        """Whether it is waiting for a person."""
        return bool(self.link.robot and self.link.robot.pause)

    def walk(self, world: Any, state: State, action: Action, next_state: State, then: Callable[[], object]) -> None:
        """Make one step of a grid world. With no robot, `then` is called at once."""
        if self.link.robot:
            self._start(moves.walk(self.link.robot, world, state, action, next_state), lambda _: then())
        else:
            then()

    def motion(self, turn_first: float, centimetres: float, turn_after: float, then: Callable[[bool], object]) -> None:
        """Make one motion of Blocked or moving. `then` is told whether it was blocked."""
        assert self.link.robot
        self._start(moves.motion(self.link.robot, turn_first, centimetres, turn_after), then)

    def drop_step(self) -> None:
        """Stop the motors and drop the step under way, as before an edit. `when_stopped` is not called."""
        if self.link.robot and not self.link.guiding:
            self.link.robot.stop()
            self.link.tend()

    # What the pupil presses.

    @handler
    def connect(self, event: Event) -> None:
        self.disconnect()
        robot = self.link.robot = Robot.simulated() if event.value == "simulated" else Robot(BrowserWire(self.app))

        def connected(_: None) -> None:
            saved = self.app.shared(Calibrations).by_name.get(robot.wire.name)
            robot.calibration = saved or robot.calibration
            self.link.news = (
                "" if saved or robot.is_simulated else phrase("Check it and calibrate it before its first hunt.")
            )
            self.link.guiding = False

        self._start(checking.greet(), connected, guiding=True)

    @handler
    def disconnect(self) -> None:
        if self.link.robot:
            self.stop()
        self.link.let_go()

    @handler
    def check(self) -> None:
        self._guide(checking.check)

    @handler
    def calibrate(self) -> None:
        self._guide(checking.calibrate)

    @handler
    def straighten(self) -> None:
        """The robot has drifted, so its next step begins with a pause to set it down again."""
        if self.link.robot:
            self.link.robot.crooked = True
            self.link.news = phrase("Before its next step, it will wait to be put straight.")

    @handler
    def jam(self, event: Event) -> None:
        if wheels := self.wheels:
            wheels.jammed = event.checked

    @handler
    def answer(self, event: Event) -> None:
        if robot := self.link.robot:
            with self.link.explaining(robot):
                robot.carry_on(event.fields.get("amount", event.value))
            self.link.tend()
            if self.link.guiding and not robot.pause:
                self.app.focus(f"{self.name}-stop")

    @handler
    def stop(self) -> None:
        was_free = self.free
        self.link.stop()
        if was_free:  # Between two steps, the screen must still be told not to start another.
            self.when_stopped()

    def _start(self, job: Job[Any], then: Callable[[Any], object], guiding: bool = False) -> None:
        assert self.link.robot
        self.link.robot.start(job, then)
        self.link.news, self.link.guiding, self.link.when_stopped = "", guiding, self.when_stopped
        self.link.tend()

    def _guide(self, job_for: Callable[[Robot], Job[str]]) -> None:
        robot = self.link.robot
        if robot is None or not robot.has_answered:
            return

        def finished(words: str) -> None:
            self.link.news, self.link.guiding = words, False
            if not robot.is_simulated:
                self.app.shared(Calibrations).by_name[robot.wire.name] = robot.calibration

        self.stop()
        self._start(job_for(robot), finished, guiding=True)
        self.app.focus("robot-answer")

    # Drawing.

    def view(self) -> Markup:
        """Connecting, checking and calibrating."""
        robot, name = self.link.robot, self.name
        if robot is None:
            real = button(
                phrase("Connect a LEGO robot"), f"{name}.connect", data_value="bluetooth", id=f"{name}-connect"
            )
            simulated = button(phrase("Use a simulated robot"), f"{name}.connect", data_value="simulated")
            news = tag("p", self.link.news, role="status")
            return tag("div", row(real, simulated), news, class_="stack", id=f"{name}-panel")
        off, wheels = not robot.has_answered, self.wheels
        buttons = [
            button(phrase("Disconnect"), f"{name}.disconnect", id=f"{name}-connect"),
            button(phrase("Check"), f"{name}.check", off=off),
            button(phrase("Calibrate"), f"{name}.calibrate", off=off),
            button(phrase("Put it straight"), f"{name}.straighten", off=off),
        ]
        jam = tick_box(phrase("Jam its wheels"), f"{name}.jam", wheels.jammed) if wheels else None
        return tag("div", row(buttons, jam), class_="stack", id=f"{name}-panel")

    def bar(self) -> Markup:
        """Stop, how the robot is, and whatever it is waiting for. Empty if there is no robot."""
        robot = self.link.robot
        if robot is None:
            return Markup()
        wheels, pause = self.wheels, robot.pause
        words = tag("p", pause.words if pause else self._status(robot), role="status", id=f"{self.name}-words")
        return tag(
            "div",
            button(phrase("Stop"), f"{self.name}.stop", id=f"{self.name}-stop", class_="robot-stop"),
            portrait(wheels, robot.calibration.square) if wheels else None,
            words,
            self._answers(pause, robot.is_simulated) if pause else None,
            class_="robot-bar" + " robot-waiting" * bool(pause),
            id=f"{self.name}-bar",
            role="group",
            aria_label=phrase("Robot"),
        )

    def _status(self, robot: Robot) -> str:
        if robot.wire.opening:
            return phrase("Connecting, and putting mazepup's program on the hub...")
        if self.link.news or robot.wire.trouble:
            return self.link.news or sentences(robot.wire.trouble, phrase("Its next step will connect again."))
        if not robot.has_answered:
            return phrase("Not connected yet.")
        if robot.is_simulated:
            return phrase("Connected to a simulated robot.")
        return phrase("Connected to {hub}.", hub=robot.wire.name)

    def _answers(self, pause: Pause, simulated: bool) -> Markup:
        send, first = f"{self.name}.answer", "robot-answer"
        if pause.unit:
            field = tag(
                "input",
                name="amount",
                value=pause.usual if simulated else None,
                inputmode="decimal",
                autocomplete="off",
                id=first,
                class_="number",
                aria_describedby=f"{self.name}-words",
            )
            parts: list[Child] = [
                tag("label", field, f" {pause.unit}"),
                tag("button", phrase("Carry on"), class_="primary"),
            ]
            return tag("form", parts, data_submit=send, class_="row")
        buttons = [
            button(choice, send, data_value=choice, class_="robot-choice", id=None if place else first)
            for place, choice in enumerate(pause.choices)
        ]
        return row(buttons or button(phrase("Carry on"), send, id=first, class_="primary"))

    @property
    def wheels(self) -> Wheels | None:
        """Those of the simulated robot, if that is the one connected."""
        wire = self.link.robot and self.link.robot.wire
        return wire.wheels if isinstance(wire, SimulatedWire) else None


def portrait(wheels: Wheels, square: float) -> Markup:
    """The simulated robot from above, with the floor sliding under it."""
    across, down = ((shift / square + 0.5) % 1 * 60 for shift in (-wheels.x, wheels.y))
    lines = "".join(f"M{across + step:.1f} -50v100M-50 {down + step:.1f}h100" for step in (-60, 0))
    body = [tag("path", d="M-14-19h16v38h-16z", class_="robot-wheels"), tag("path", d="M-18-13h28l12 13l-12 13h-28z")]
    shapes = [tag("path", d=lines, class_="robot-floor"), tag("g", body, transform=f"rotate({-wheels.heading:.1f})")]
    return tag("svg", shapes, viewBox="-40 -40 80 80", class_="robot-portrait", aria_hidden="true")
