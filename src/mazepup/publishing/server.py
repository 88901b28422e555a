"""Serves the lab to this computer only."""

import errno
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase
from mazepup.basics.words import sentences
from mazepup.publishing.page import lab_page

# The browser keeps work by address, so the port stays the same from one day to the next.
DEFAULT_PORT = 8642


class LabServer(ThreadingHTTPServer):
    """`with LabServer(port) as server:` then show `server.address` and call `server.serve_forever()`."""

    allow_reuse_address = sys.platform != "win32"  # On Windows it would let two servers share one port.

    def __init__(self, port: int = DEFAULT_PORT) -> None:
        if not 0 <= port <= 65535:
            raise BadValueError(
                phrase(
                    "A port is a number from 0 to 65535, not {port}. Try --port {default_port}.",
                    port=port,
                    default_port=DEFAULT_PORT,
                )
            )
        self.page = lab_page().encode()
        try:
            super().__init__(("127.0.0.1", port), LabRequest)
        except OSError as error:
            problem = phrase("Port {port} cannot be used: {reason}.", port=port, reason=error.strerror)
            if error.errno == errno.EADDRINUSE:
                problem = phrase(
                    "Port {port} is in use. If mazepup is already running, the lab is at {address}.",
                    port=port,
                    address=f"http://127.0.0.1:{port}/",
                )
            advice = phrase("To use another port, add --port {port}.", port=DEFAULT_PORT + (port == DEFAULT_PORT))
            raise BadValueError(sentences(problem, advice)) from None
        self.address = f"http://127.0.0.1:{self.server_port}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # That is only a tab closed while it loads.
            super().handle_error(request, client_address)


class LabRequest(BaseHTTPRequestHandler):
    """There is one page, and nothing on the disk can be reached."""

    server: LabServer

    def do_HEAD(self) -> bool:
        if self.path.partition("?")[0] not in ("/", "/mazepup.html"):
            self.send_error(HTTPStatus.NOT_FOUND)
            return False
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(self.server.page)))
        self.send_header("Cache-Control", "no-cache")
        self.end_headers()
        return True

    def do_GET(self) -> None:
        if self.do_HEAD():
            self.wfile.write(self.server.page)

    def log_message(self, format: str, *args: Any) -> None:
        """Nothing is logged."""
