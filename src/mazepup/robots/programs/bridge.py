"""mazepup's Wi-Fi bridge: main.py for an ESP8266 with MicroPython, wired to port F of the hub.

It copies bytes between the hub and one computer, which must first prove that it knows the pairing code.
It needs bridge.json beside it. `mazepup robot bridge FOLDER` writes that, with a new code.
"""

import binascii
import errno
import hashlib
import json
import os
import socket
import time

TYPE_CHECKING = False  # The board has no typing module.
if TYPE_CHECKING:
    from typing import Any

PORT = 7878
SHORTEST_CODE = 12
PATIENCE = 2000  # Milliseconds: to give the proof, and for the paired computer to be quiet before another may pair.
MOST_CALLERS = 3  # The board has few sockets.


def proof(code: str, challenge: bytes) -> bytes:
    """The answer to a challenge. The code itself never crosses the network."""
    return binascii.hexlify(hashlib.sha256(challenge + b" " + code.encode()).digest())


class Caller:
    """A computer that has connected."""

    def __init__(self, connection: "Any", now: int) -> None:
        connection.setblocking(False)
        self.connection, self.heard, self.open, self.answer = connection, now, True, b""
        self.challenge = binascii.hexlify(os.urandom(16))
        self.write(b"PAIR " + self.challenge + b"\n")

    def read(self) -> bytes:
        try:
            data: bytes = self.connection.recv(64)
        except OSError as error:
            if error.args[0] != errno.EAGAIN:
                self.close()
            return b""
        if not data:
            self.close()
        return data

    def write(self, data: bytes) -> None:
        try:
            self.connection.send(data)
        except OSError:
            self.close()

    def close(self) -> None:
        self.open = False
        self.connection.close()


class Bridge:
    """Lets one paired computer talk to the hub. It never makes up a heartbeat, so a lost link stops the motors."""

    def __init__(self, server: "Any", uart: "Any", code: str, since: "Any") -> None:
        self.server, self.uart, self.code, self.since = server, uart, code, since
        self.callers: list[Caller] = []
        self.paired: Caller | None = None

    def turn(self, now: int) -> None:
        """Do whatever can be done without waiting."""
        from_hub = self.uart.read(64) if self.uart.any() else None
        if self.paired and self.paired.open:
            data = self.paired.read()
            if data:
                self.paired.heard = now
                self.uart.write(data)
            if from_hub and self.paired.open:
                self.paired.write(from_hub)
        self.let_in(now)
        self.callers = [caller for caller in self.callers if caller.open and self.is_still_proving(caller, now)]

    def let_in(self, now: int) -> None:
        if len(self.callers) < MOST_CALLERS:
            try:
                connection = self.server.accept()[0]
            except OSError:  # Nobody is there.
                return
            self.callers.append(Caller(connection, now))

    def is_still_proving(self, caller: Caller, now: int) -> bool:
        caller.answer += caller.read()
        if b"\n" not in caller.answer and len(caller.answer) < 80:
            if caller.open and self.since(now, caller.heard) > PATIENCE:
                caller.close()
            return caller.open
        if caller.answer.strip() != proof(self.code, caller.challenge):
            caller.write(b"REFUSED\n")
            caller.close()
        elif self.paired and self.paired.open and self.since(now, self.paired.heard) < PATIENCE:
            caller.write(b"TAKEN\n")
            caller.close()
        else:
            if self.paired:
                self.paired.close()
            self.paired, caller.heard = caller, now
            caller.write(b"PAIRED\n")
        return False

    def close(self) -> None:
        """A socket that is left open can hang the board's Wi-Fi."""
        for caller in self.callers + ([self.paired] if self.paired else []):
            caller.close()
        self.server.close()


def main() -> None:
    # These are MicroPython's own, so a type checker knows nothing of them.
    machine, network, system, clock = (__import__(name) for name in ("machine", "network", "os", "time"))
    try:
        with open("bridge.json") as file:
            settings = json.load(file)
        name, password, code = settings["wifi"], settings["password"], settings["code"]
        usable = settings["version"] == 1 and len(code) >= SHORTEST_CODE
    except (OSError, ValueError, KeyError, TypeError):
        usable = False
    if not usable:
        print(  # This runs on the bridge, which has no catalogue.
            "bridge.json is missing or damaged, so the bridge is off. "  # verbatim
            "Make one with: mazepup robot bridge FOLDER"
        )
        return

    network.WLAN(network.AP_IF).active(False)  # A new board offers a network of its own, with a well-known password.
    wifi = network.WLAN(network.STA_IF)
    wifi.active(True)
    wifi.connect(name, password)
    print("Joining " + name + "...")  # verbatim
    while not wifi.isconnected():
        time.sleep(0.2)
    address, port = wifi.ifconfig()[0], settings.get("port", PORT)
    print("The robot's address is " + address)  # verbatim
    time.sleep(3)  # A last chance for Ctrl-C, which uses the same pins as the hub.

    server = socket.socket()
    server.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    server.bind(socket.getaddrinfo(address, port)[0][-1])
    server.listen(MOST_CALLERS)
    server.setblocking(False)
    system.dupterm(None, 1)
    bridge = Bridge(server, machine.UART(0, 115200, rxbuf=256), code, clock.ticks_diff)
    try:
        while True:
            bridge.turn(clock.ticks_ms())
            clock.sleep_ms(2)
    finally:
        bridge.close()
        system.dupterm(machine.UART(0, 115200), 1)


if __name__ == "__main__":
    main()
