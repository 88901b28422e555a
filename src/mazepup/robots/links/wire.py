"""What every way of reaching a robot has in common."""

import time

from mazepup.basics.messages import deferred


class Wire:
    """Carries bytes to and from a hub. It knows nothing of what they mean."""

    name = deferred("the robot")  # Calibrations are stored under it, so it is put through `phrase` only to be shown.
    opening = False  # For a wire whose `open` does not wait.
    trouble = ""  # Why it is down, in words, once it is.

    def open(self) -> None:
        """Connect, or connect again. A failure goes in `trouble`."""
        raise NotImplementedError

    def read(self) -> bytes:
        """Whatever has arrived, without waiting."""
        raise NotImplementedError

    def write(self, data: bytes) -> None:
        """Send whole lines. They may be lost."""
        raise NotImplementedError

    def close(self) -> None:
        """Let go of the robot."""

    def now(self) -> float:
        """The time, in seconds."""
        return time.monotonic()

    def wait(self, seconds: float) -> None:
        """Let a moment pass."""
        time.sleep(seconds)
