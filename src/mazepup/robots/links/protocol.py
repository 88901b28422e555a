"""The computer's side of the line protocol. It does no input or output, and reads no clock: `now` is in seconds."""

from typing import NamedTuple

from mazepup.basics.errors import MazepupError
from mazepup.basics.messages import deferred, phrase
from mazepup.robots.programs.hub import VERSION, Lines, seal

HEARTBEAT, RESEND = 0.25, 0.5
SILENCE = 2.0  # How long a line may go unanswered before the link counts as lost.
SILENCE_WHILE_MOVING = 0.7  # With a heartbeat's wait, this is still under a second.
SILENCE_AT_FIRST = 6.0  # The hub looks for its motors before it listens.
QUIET = 1.5  # Longer than the hub's watchdog will stand.
LONGEST_COMMAND = 15.0  # The hub gives up on a move after 10 seconds.

TROUBLES = {
    "LOST": deferred("The link to the robot was lost. Bring it closer, and check that its program is running."),
    "SILENT": deferred("The hub does not answer. Check that it is on, and that its program is running."),
    "GARBLED": deferred("The robot's messages are garbled. Check the wires, or bring it closer."),
    "RESTARTED": deferred("The hub's program started again."),
    "VERSION": deferred(
        "The hub has a program from another version of mazepup. Connect once by Bluetooth to replace it."
    ),
    "FIRMWARE": deferred("This hub needs Pybricks 4 or newer. Install that, then connect again."),
    "STALL": deferred("The robot is stuck. Clear its way."),
    "WATCHDOG": deferred("The robot stopped, because it did not hear from this computer for a second."),
    "DEVICE": deferred("A motor or sensor is missing. Plug exactly two motors into ports A to E."),
    "NOBODY": deferred("The robot needs a person here, but there is no keyboard to answer from."),
    "STOPPED": deferred("The robot was stopped."),
}


class RobotError(MazepupError, OSError):
    """The robot could not do as it was told. `cause` is a short name for why."""

    def __init__(self, message: str = "", cause: str = "") -> None:
        trouble = TROUBLES.get(cause, deferred("The robot refused a command ({cause})."))
        super().__init__(message or phrase(trouble, cause=cause))
        self.cause = cause


class Command(NamedTuple):
    """A verb from the hub's program, and its amounts."""

    verb: str
    amounts: tuple[int, ...] = ()
    quiet: bool = False  # Once the hub has taken it up, say nothing for a while, as if the link were lost.


class Reply(NamedTuple):
    """How a command ended: with its numbers, or with the cause of its failure."""

    values: tuple[int, ...] = ()
    cause: str = ""


HELLO, STOP = Command("I"), Command("S")
WATCHDOG_TEST = Command("L", (360,), quiet=True)  # Three seconds of turning, unless the hub stops by itself.


class Link:
    r"""One command at a time, sent until it is answered. Give it what arrives, and send what `tick` gives back.

    >>> link = Link()
    >>> link.send(HELLO, now=0)
    >>> link.tick(now=0)
    b'1 I*_F\n'
    >>> link.feed(seal("1 OK 1").encode() + b"\r\n", now=0.1)
    >>> link.reply, link.greeted
    (Reply(values=(1,), cause=''), True)
    """

    def __init__(self) -> None:
        self.greeted = False  # Whether the hub has answered a hello, with nothing lost since.
        self.command: Command | None = None  # The one that is open.
        self.reply = Reply()  # How the one before ended.
        self.garbled = 0  # Lines that could not be read, at either end.
        self._number, self._lines, self._out = 0, Lines(), b""
        self._opened = self._sent = self._beat = self._quiet_until = 0.0
        self._unanswered_since: float | None = None
        self._garbled_before = 0

    def send(self, command: Command, now: float) -> None:
        """Open a command, in place of any other. That one's id is never sent again."""
        self._number = self._number % 999 + 1
        self.command, self._opened, self._beat, self._unanswered_since = command, now, now, None
        self._garbled_before, self._quiet_until = self.garbled, now
        self._write_command(now)

    def feed(self, data: bytes, now: float) -> None:
        """Take in bytes from the hub, in pieces of any size."""
        for line in self._lines.add(data):
            if line.startswith("0 READY "):
                if self.greeted:
                    self.fail("RESTARTED")
            elif seal(line[:-3]) == line:
                self._hear(line[:-3].split(), now)
            else:
                self.garbled += 1

    def tick(self, now: float) -> bytes:
        """Give the bytes to send now. Call it often while a command is open: the robot stops if you do not."""
        if self.command and now >= self._quiet_until:
            if self._is_overdue(now):
                garbled = self.garbled - self._garbled_before >= 3
                self.fail("GARBLED" if garbled else "LOST" if self.greeted else "SILENT")
            elif now - self._sent >= RESEND:
                self._write_command(now)
            if self.command and self.greeted and now - self._beat >= HEARTBEAT:
                self._beat = now
                self._write("0 H", now)
        out, self._out = self._out, b""
        return out

    def fail(self, cause: str) -> None:
        """Give the link up. The hub may still be able to hear, so it is told to stop."""
        if self.command and self.greeted:
            self.send(STOP, self._sent)
        self.command, self.reply, self.greeted = None, Reply(cause=cause), False

    def _is_overdue(self, now: float) -> bool:
        assert self.command
        limit = SILENCE_WHILE_MOVING if self.command.verb in "FBLRV" else SILENCE if self.greeted else SILENCE_AT_FIRST
        silent = self._unanswered_since is not None and now - self._unanswered_since > limit
        return silent or now - self._opened > LONGEST_COMMAND

    def _hear(self, words: list[str], now: float) -> None:
        if words[1:] == ["ERR", "PARSE"]:
            self.garbled += 1
            return
        self._unanswered_since = None
        if not self.command or words[:1] != [str(self._number)]:
            return
        match words[1:]:
            case ["ACK"] if self.command.quiet:
                self.command, self._quiet_until = self.command._replace(quiet=False), now + QUIET
            case ["OK", *values] if all(map(str.isdecimal, values)):
                self.reply = Reply(tuple(map(int, values)))
                if self.command == HELLO:
                    self.greeted = self.reply.values == (VERSION,)
                    self.reply = self.reply if self.greeted else Reply(cause="VERSION")
                self.command = None
            case ["ERR", cause]:
                self.command, self.reply = None, Reply(cause=cause)

    def _write_command(self, now: float) -> None:
        assert self.command
        self._sent = now
        self._write(" ".join(map(str, [self._number, self.command.verb, *self.command.amounts])), now)

    def _write(self, text: str, now: float) -> None:
        self._out += seal(text).encode() + b"\n"
        if self._unanswered_since is None:
            self._unanswered_since = now
