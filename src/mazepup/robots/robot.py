"""A robot, and the one job that it is doing."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Self

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase
from mazepup.basics.say import say
from mazepup.basics.scene import Cell
from mazepup.basics.words import listing
from mazepup.robots.calibration import Calibration
from mazepup.robots.jobs.job import MOMENT, Job, Pause, Result
from mazepup.robots.links.protocol import HELLO, STOP, Command, Link, RobotError
from mazepup.robots.links.simulated import SimulatedWire
from mazepup.robots.links.wire import Wire

if TYPE_CHECKING:
    from mazepup.robots.jobs.floor_run import FloorRun
    from mazepup.training.agent import Agent


class Robot:
    """Make one with `Robot.simulated()`, `Robot.bluetooth(name)` or `Robot.wifi(address)`, in a `with` block.

    >>> from mazepup import Agent, Maze
    >>> agent = Agent(Maze("X1Y"), seed=1)
    >>> _ = agent.train(20)
    >>> with Robot.simulated() as robot:
    ...     robot.run(agent).news
    'The robot reached the goal in 2 steps.'
    """

    def __init__(self, wire: Wire, calibration: Calibration | None = None) -> None:
        self.wire, self.link, self.calibration = wire, Link(), (calibration or Calibration()).checked()
        self.place: Cell | None = None  # The square that it stands on, if that is certain.
        self.heading = 0  # Degrees to the left of facing along a row, to the right.
        self.crooked = False  # Set this, and its next step waits for it to be put straight.
        self.has_answered = False
        self.pause: Pause | None = None
        self.answer_pause: Callable[[Pause], str] = (lambda pause: pause.usual) if self.is_simulated else ask
        self._job: Job[Any] | None = None
        self._then: Callable[[Any], object] = lambda _: None
        self._next: Command | None = None  # Waiting for the link to be ready.
        self._asked = STOP  # The latest command from a job.
        self._stage = ""  # "opening", "greeting", "obeying" or "stopping", while the link is at work.

    @classmethod
    def simulated(cls) -> Self:
        """A robot that needs no hardware. It runs the hub's own program."""
        return cls(SimulatedWire())

    @classmethod
    def bluetooth(cls, name: str) -> Self:
        """The hub that was given this name when Pybricks was installed. It needs mazepup[lego]."""
        from mazepup.robots.links.bluetooth import BluetoothWire
        from mazepup.robots.saved_robots import Garage

        return cls(BluetoothWire(name), Garage.open().calibration_of(name))

    @classmethod
    def wifi(cls, address: str, code: str | None = None) -> Self:
        """A hub with an ESP8266. With no `code`, it tries those that this computer has made for bridges."""
        from mazepup.robots.links.wifi import WifiWire
        from mazepup.robots.saved_robots import Garage

        garage = Garage.open()
        return cls(WifiWire(address, [code] if code else garage.codes), garage.calibration_of(address))

    @property
    def is_simulated(self) -> bool:
        return isinstance(self.wire, SimulatedWire)

    def pick_up(self) -> None:
        """Take it off its grid, or out of its pen."""
        self.place = None
        if isinstance(self.wire, SimulatedWire):
            self.wire.wheels.walled = False

    # For scripts. Each of these waits until the robot has finished.

    def run(self, agent: "Agent") -> "FloorRun":
        """Drive the agent's route on the floor, with exploring and learning off."""
        from mazepup.robots.jobs.pen_run import run_for_world

        return run_for_world(agent, self).finish()

    def learn(self, agent: "Agent", episodes: int = 1) -> "FloorRun":
        """Train the agent on the floor. It learns from a step only when the robot has made it."""
        from mazepup.robots.jobs.pen_run import run_for_world

        return run_for_world(agent, self, episodes=episodes).finish()

    def do(self, job: Job[Result]) -> Result:
        """See a job through. Ctrl-C, or any error, stops the motors."""
        results: list[Result] = []
        try:
            self.start(job, results.append)
            while not results:
                if self.pause:
                    self.carry_on(self.answer_pause(self.pause))
                else:
                    self.wire.wait(MOMENT)
                    self.tick()
        except BaseException:
            self.stop_and_wait()
            raise
        return results[0]

    def stop_and_wait(self) -> None:
        """Stop, and wait until the hub says that it has, or the link is lost."""
        self.stop()
        while self.busy:
            self.wire.wait(MOMENT)
            self.tick()

    def close(self) -> None:
        """Stop, and let go of the robot."""
        try:
            self.stop_and_wait()
        finally:
            self.link.greeted = False
            self.wire.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # For the lab, and anything else that must not wait.

    @property
    def busy(self) -> bool:
        """Whether `tick` must be called."""
        return bool(self._stage)

    @property
    def free(self) -> bool:
        """Whether it can start a job."""
        return self._job is None

    def start(self, job: Job[Result], then: Callable[[Result], object]) -> None:
        """Begin a job. `then` is given its result, unless it is stopped or raises an error."""
        if not self.free:
            raise BadValueError(phrase("The robot is still busy. Wait for it, or stop it."))
        self._job, self._then = job, then
        self._resume(None)

    def carry_on(self, answer: str = "") -> None:
        """End a pause."""
        if self.pause:
            self.pause = None
            self._resume(answer)

    def stop(self) -> None:
        """Stop the motors at once, and drop the job."""
        job, self._job, self._next, self.pause = self._job, None, None, None
        if self._stage == "obeying":
            self._send(STOP, "stopping")
        elif self._stage != "stopping":
            self._stage, self.link.command = "", None
        if job:
            job.close()

    def tick(self) -> None:
        """Move bytes, and move the job on if the robot has answered."""
        wire, link = self.wire, self.link
        link.feed(wire.read(), wire.now())
        if self._stage == "opening" and not wire.opening and not wire.trouble:
            self._send(HELLO, "greeting")
        if wire.trouble:
            link.fail("LOST")
        elif data := link.tick(wire.now()):
            wire.write(data)
        if not self._stage or link.command or (wire.opening and not wire.trouble):
            return
        stage, self._stage = self._stage, ""
        self.has_answered |= link.greeted
        if stage == "stopping" or (stage == "greeting" and link.greeted):
            self._dispatch()
        elif link.reply.cause:
            self._next = None
            # Connecting again restarts the hub's program, which then looks for its motors again.
            link.greeted &= link.reply.cause != "DEVICE" or self._asked.verb == "Q"
            self._resume(RobotError(wire.trouble, link.reply.cause))
        else:
            self._resume(link.reply.values)

    def _resume(self, answer: object) -> None:
        job = self._job
        assert job
        try:
            wanted = job.throw(answer) if isinstance(answer, RobotError) else job.send(answer)
        except StopIteration as end:
            self._job = None
            self._then(end.value)
        except BaseException:
            self._job = None
            raise
        else:
            if isinstance(wanted, Pause):
                self.pause = wanted
            else:
                self._next = self._asked = wanted
                self._dispatch()

    def _dispatch(self) -> None:
        if self._next is None or self._stage:
            return
        if self.link.greeted and not self.wire.trouble:
            command, self._next = self._next, None
            self._send(command, "obeying")
        else:
            self._stage, self.link.greeted = "opening", False
            self.wire.open()

    def _send(self, command: Command, stage: str) -> None:
        self._stage = stage
        self.link.send(command, self.wire.now())
        self.wire.write(self.link.tick(self.wire.now()))


def ask(pause: Pause, show: Callable[[str], None] = say) -> str:
    """Put a pause to whoever is at the keyboard."""
    show(pause.words)
    try:
        return input(prompt_for(pause))
    except EOFError:
        raise RobotError(cause="NOBODY") from None


def prompt_for(pause: Pause) -> str:
    """What to show where the answer is typed."""
    if pause.choices:
        return phrase("Type {choices}:", choices=listing(pause.choices, "or")) + " "
    return (phrase("In {unit}:", unit=pause.unit) if pause.unit else phrase("Press Enter to carry on.")) + " "
