"""Reaching a hub over Bluetooth from Python, with pybricksdev. Connecting puts mazepup's program on the hub."""

import asyncio
import threading
from collections.abc import Coroutine
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

from mazepup.basics.computer import missing_extra
from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import quoted
from mazepup.robots.links.protocol import RESEND, TROUBLES
from mazepup.robots.links.wire import Wire
from mazepup.robots.programs import hub as hub_program

try:
    from bleak.exc import BleakError
    from pybricksdev.ble import find_device
    from pybricksdev.ble.pybricks import StatusFlag
    from pybricksdev.connections import ConnectionState
    from pybricksdev.connections.pybricks import PybricksHubBLE
except ImportError:
    raise missing_extra("Bluetooth", "lego") from None

PATIENCE = 60  # Seconds, to find a hub and put the program on it.
NO_BLUETOOTH = deferred(
    "This computer's Bluetooth is off, missing or not allowed. Turn it on, or try the simulated robot."
)
FAILURES = (BleakError, OSError, RuntimeError, EOFError)


class BluetoothWire(Wire):
    """pybricksdev is asynchronous, so it gets a thread of its own. That thread sends nothing unless it is told to."""

    def __init__(self, name: str) -> None:
        if not isinstance(name, str) or not name.strip():  # With no name, pybricksdev would take anybody's hub.
            raise BadValueError(phrase("Give the hub's name, which you chose when you installed Pybricks."))
        self.name = name
        self._hub: Any = None
        self._heard: SimpleQueue[bytes] = SimpleQueue()
        self._loop: asyncio.AbstractEventLoop | None = None

    def open(self) -> None:
        self.close()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        try:
            self.trouble = self._wait_for(self._connect(), PATIENCE)
        except FAILURES:
            self.trouble = phrase(
                "{name} was found, but the link broke. Bring it closer, and try again.", name=self.name
            )

    def _wait_for(self, work: Coroutine[Any, Any, Any], seconds: float) -> Any:
        assert self._loop
        future = asyncio.run_coroutine_threadsafe(asyncio.wait_for(work, seconds), self._loop)
        try:
            while not future.done():  # On Windows, Ctrl-C cannot break into one long wait.
                self.wait(0.02)
            return future.result()
        finally:
            future.cancel()

    async def _connect(self) -> str:
        try:
            device = await find_device(self.name)
        except TimeoutError:
            return phrase(
                "No hub called {name} was found. Turn it on, check the name and its capital letters, and "
                "disconnect it from any other computer.",
                name=quoted(self.name),
            )
        except FAILURES:
            return phrase(NO_BLUETOOTH)
        hub = self._hub = PybricksHubBLE(device)
        self._turn = asyncio.Lock()
        await hub.connect()
        if hub.fw_version is None or hub.fw_version.major < 4:
            return phrase(TROUBLES["FIRMWARE"])
        await hub.stop_user_program()
        await asyncio.sleep(0.6)  # The hub reports twice a second whether a program is running.
        while hub.status_observable.value & StatusFlag.USER_PROGRAM_RUNNING:
            await asyncio.sleep(0.05)
        hub.stdout_observable.subscribe(lambda data: self._heard.put(bytes(data)))
        # pybricksdev's line handler would write files on this computer if a hub asked it to.
        await hub.run(hub_program.__file__, wait=False, print_output=False, line_handler=False)
        return ""

    def read(self) -> bytes:
        if not self.trouble and self._hub and self._hub.connection_state_observable.value != ConnectionState.CONNECTED:
            self.trouble = phrase(TROUBLES["LOST"])
        return b"".join(self._heard.get() for _ in range(self._heard.qsize()))

    def write(self, data: bytes) -> None:
        if self._loop and self._hub and not self.trouble:
            asyncio.run_coroutine_threadsafe(self._write(data, self.now()), self._loop)

    async def _write(self, data: bytes, when: float) -> None:
        async with self._turn:
            for line in data.splitlines(keepends=True):
                if self.now() - when < RESEND:  # A queue of old heartbeats must not keep the motors going.
                    with suppress(*FAILURES):  # Such as a full buffer. The line will be sent again.
                        await self._hub.write(line)

    def close(self) -> None:
        if self._loop is None:
            return
        if self._hub:
            for farewell in (self._hub.stop_user_program, self._hub.disconnect):
                with suppress(*FAILURES, AssertionError):
                    self._wait_for(farewell(), 3)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        self._loop = self._hub = None
