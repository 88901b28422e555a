"""Reaching a hub over Wi-Fi, through the bridge on its ESP8266."""

import socket
from collections.abc import Sequence

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import quoted
from mazepup.robots.links.protocol import TROUBLES
from mazepup.robots.links.wire import Wire
from mazepup.robots.programs.bridge import PORT, proof

PATIENCE = 8  # Seconds.
VERDICTS = {
    b"PAIRED": "",
    b"REFUSED": deferred(
        "That bridge is paired with another computer. To pair it with this one: mazepup robot bridge FOLDER"
    ),
    b"TAKEN": deferred("Another program is driving that robot. Stop it first."),
}
NOT_A_BRIDGE = deferred("Something answered at that address, but not mazepup's bridge. Check the address.")


class WifiWire(Wire):
    """`address` is like "192.168.1.23", with ":PORT" if the bridge has been given another."""

    def __init__(self, address: str, codes: Sequence[str]) -> None:
        host, _, port = address.strip().partition(":")
        if not host or (port and not (port.isdecimal() and 0 < int(port) < 65536)):
            raise BadValueError(
                phrase("{address} is not an address. Type it like 192.168.1.23", address=quoted(address))
            )
        if not codes:
            raise BadValueError(
                phrase("This computer has not been paired with a bridge. Start with: mazepup robot bridge FOLDER")
            )
        self.name, self.codes, self._address = address, list(codes), (host, int(port or PORT))
        self._socket: socket.socket | None = None

    def open(self) -> None:
        for code in self.codes:
            self.close()
            try:
                verdict = self._pair(code)
            except (OSError, UnicodeError):
                self.trouble = phrase(
                    "Nothing answers at {name}. Check that the bridge is on, and on the same Wi-Fi.", name=self.name
                )
                break
            self.trouble = phrase(VERDICTS.get(verdict, NOT_A_BRIDGE))
            if verdict != b"REFUSED":
                break
        if self.trouble:
            self.close()

    def _pair(self, code: str) -> bytes:
        connection = self._socket = socket.create_connection(self._address, PATIENCE)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with connection.makefile("rb", buffering=0) as lines:
            word, _, challenge = lines.readline(80).strip().partition(b" ")
            if word != b"PAIR":
                return b""
            connection.sendall(proof(code, challenge) + b"\n")
            verdict = lines.readline(80).strip()
        connection.setblocking(False)
        return verdict

    def read(self) -> bytes:
        if self._socket is None:
            return b""
        try:
            data = self._socket.recv(4096)
        except BlockingIOError:
            return b""
        except OSError:
            data = b""
        if not data:
            self._lose()
        return data

    def write(self, data: bytes) -> None:
        try:
            if self._socket:
                self._socket.sendall(data)
        except OSError:
            self._lose()

    def _lose(self) -> None:
        self.close()
        self.trouble = phrase(TROUBLES["LOST"])

    def close(self) -> None:
        if self._socket:
            self._socket.close()
        self._socket = None
