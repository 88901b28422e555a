"""Lets phones on the same network join a robot's outing, over https, at an address that cannot be guessed."""

import asyncio
import ipaddress
import secrets
import socket
import threading
from collections import Counter
from datetime import UTC, datetime, timedelta
from time import monotonic, sleep
from typing import Self

from mazepup.basics.computer import missing_extra
from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase
from mazepup.lab.widgets.controls import KEYS
from mazepup.publishing.page import phone_page
from mazepup.publishing.phones import Audience
from mazepup.publishing.serving import Refusal, in_words, quiet_config, read_body
from mazepup.robots.jobs.floor_run import FloorRun

try:
    import trustme
    import uvicorn
    from fastapi import Depends, FastAPI, Request
    from fastapi.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
    from pydantic import BaseModel, Field
except ImportError as error:
    raise missing_extra(phrase("Sharing"), "class") from error

MOST_BYTES = 200  # In a piece of advice, which is about 40.
MOST_A_SECOND = 30  # Requests from one address. A phone makes at most 10, and its owner's taps.
MOST_CONNECTIONS = 300
LONGEST_WAIT = 10.0  # Seconds for which a request for news is held.
HEADERS = [("Cache-Control", "no-store"), ("X-Content-Type-Options", "nosniff"), ("X-Frame-Options", "DENY")]


class Advice(BaseModel, extra="forbid", strict=True):
    """All that a phone can send."""

    question: int
    action: str = Field("", max_length=40)
    cell: tuple[int, int] | None = None


def listen_at(host: str) -> socket.socket:
    """Open a free port at one address, and at no other."""
    try:
        if ipaddress.IPv4Address(host).is_unspecified:
            raise ValueError
        return socket.create_server((host, 0))
    except (ValueError, OSError):
        raise BadValueError(
            phrase(
                "{host!r} is not one of this computer's addresses. Give one like 192.168.1.20, "
                "from its Wi-Fi settings.",
                host=host,
            )
        ) from None


class Share:
    """`with Share(outing, host) as share:` then show `share.link`, and go on ticking the outing."""

    def __init__(self, outing: FloorRun, host: str) -> None:
        self._page = phone_page()
        self._socket = listen_at(host)
        self._token = secrets.token_urlsafe(16)
        self._second, self._requests = 0, Counter[str]()
        self.audience = Audience(outing)
        self.link = f"https://{host}:{self._socket.getsockname()[1]}/{self._token}/"
        now = datetime.now(UTC)
        certificate = trustme.CA(organization_name="mazepup").issue_cert(
            host, organization_name="mazepup", not_before=now - timedelta(days=1), not_after=now + timedelta(days=7)
        )
        with certificate.private_key_and_cert_chain_pem.tempfile() as path:  # Python reads a key only from a file.
            config = quiet_config(self._app(), ssl_certfile=path, headers=HEADERS, limit_concurrency=MOST_CONNECTIONS)
            config.load()
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([self._socket],), daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        sleep(0.3)  # Each phone fetches the last news.
        self._server.should_exit = True
        self._thread.join()

    async def _admit(self, token: str, request: Request) -> None:
        if (second := int(monotonic())) != self._second:
            self._second, self._requests = second, Counter()
        phone = request.client.host if request.client else ""
        self._requests[phone] += 1
        if self._requests[phone] > MOST_A_SECOND:
            raise Refusal(429, phrase("That is too fast. Wait a moment."))
        if not secrets.compare_digest(token.encode(), self._token.encode()):
            raise Refusal(404, phrase("This link is not the robot's. Scan the code on the laptop again."))

    async def _show_page(self) -> Response:
        return HTMLResponse(self._page)

    async def _show_view(self, after: int = -1) -> Response:
        """Answer as soon as there is something newer than the turn that the phone has."""
        until = monotonic() + LONGEST_WAIT
        while self.audience.view.turn == after and monotonic() < until and not self._server.should_exit:
            await asyncio.sleep(0.05)
        return JSONResponse(self.audience.view._asdict())

    async def _take_advice(self, request: Request) -> Response:
        advice = await read_body(request, Advice, MOST_BYTES)
        choice = advice.cell or KEYS.get(advice.action, advice.action)
        return PlainTextResponse(self.audience.advise(advice.question, choice))

    def _app(self) -> FastAPI:
        app = FastAPI(openapi_url=None, dependencies=[Depends(self._admit)])
        app.get("/{token}/")(self._show_page)
        app.get("/{token}/view")(self._show_view)
        app.post("/{token}/advice")(self._take_advice)
        app.exception_handler(Refusal)(in_words)
        return app
