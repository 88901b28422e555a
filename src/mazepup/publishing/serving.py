"""What the servers for a local network share: this computer's address, limits on requests, and logging nothing."""

import ipaddress
import socket
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from mazepup.basics.computer import missing_extra
from mazepup.basics.messages import phrase

try:
    import psutil
    import uvicorn
    from fastapi import FastAPI, HTTPException, Request
    from fastapi.responses import PlainTextResponse, Response
    from pydantic import BaseModel, ValidationError
    from starlette.requests import ClientDisconnect
except ImportError as error:
    raise missing_extra(phrase("Serving to other computers"), "class") from error

NOT_REAL = ("docker", "br-", "veth", "virbr", "vbox", "virtualbox", "vmnet", "vmware", "tun", "utun", "tap", "wg")
WIRELESS = ("wl", "wi-fi", "en0")  # As Linux, Windows and macOS name it.

Shape = TypeVar("Shape", bound=BaseModel)


def likeliest_first(adapters: Mapping[str, Sequence[str]]) -> list[str]:
    """Of each adapter's addresses, those on a local network. Wi-Fi comes first, and virtual adapters last.

    >>> likeliest_first({"lo": ["127.0.0.1"], "docker0": ["172.17.0.1"], "wlan0": ["192.168.1.20"]})
    ['192.168.1.20', '172.17.0.1']
    """
    names = sorted(adapters, key=lambda name: name.lower().startswith(NOT_REAL) - name.lower().startswith(WIRELESS))
    found = [ipaddress.ip_address(address) for name in names for address in adapters[name]]
    return [str(one) for one in found if not (one.is_global or one.is_loopback or one.is_link_local)]


def own_addresses() -> list[str]:
    """Ask the operating system where this computer is. Nothing is sent."""
    working = {name for name, adapter in psutil.net_if_stats().items() if adapter.isup}
    return likeliest_first(
        {
            name: [entry.address for entry in entries if entry.family == socket.AF_INET]
            for name, entries in psutil.net_if_addrs().items()
            if name in working
        }
    )


class Refusal(HTTPException):
    """A request that is turned away."""


async def in_words(_: Request, refusal: Refusal) -> Response:
    """Answer a Refusal with its own words."""
    return PlainTextResponse(refusal.detail, refusal.status_code)


async def read_body(request: Request, shape: type[Shape], most_bytes: int) -> Shape:
    """Read some JSON, and stop as soon as there is too much of it."""
    body = bytearray()
    try:
        async for piece in request.stream():
            body += piece
            if len(body) > most_bytes:
                raise Refusal(413, phrase("That is too long."))
        return shape.model_validate_json(body)
    except (ValidationError, ClientDisconnect):
        raise Refusal(400, phrase("That was not understood. Reload the page.")) from None


def quiet_config(app: FastAPI, **options: Any) -> uvicorn.Config:
    """Settings under which uvicorn writes down no request and no address."""
    return uvicorn.Config(
        app,
        log_config=None,
        log_level="critical",
        access_log=False,
        proxy_headers=False,
        ws="none",
        timeout_graceful_shutdown=1,
        **options,
    )
