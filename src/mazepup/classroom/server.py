"""Puts the class server together, and runs it."""

import asyncio
import errno
import gzip
import hashlib
import logging
import socket
import sqlite3
import sys
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import cached_property
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.responses import HTMLResponse, PlainTextResponse, Response, StreamingResponse

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase
from mazepup.classroom.limits import Allowance
from mazepup.classroom.pupil_routes import PupilRoutes, caller
from mazepup.classroom.rechecking import check_next
from mazepup.classroom.school import School
from mazepup.classroom.teacher_routes import TeacherRoutes
from mazepup.publishing.page import filled_in, read_built
from mazepup.publishing.serving import Refusal, in_words, quiet_config

DEFAULT_PORT = 8650  # The browser keeps work by address, so it stays the same from one week to the next.
EVERYWHERE = "0.0.0.0"
MOST_CONNECTIONS = 4_000
HEADERS = [("X-Content-Type-Options", "nosniff"), ("X-Frame-Options", "SAMEORIGIN"), ("Referrer-Policy", "no-referrer")]
# The one place that may connect, and only to here. web/src/class-line.ts says why it is not the lab's own page.
LINE_POLICY = {"Content-Security-Policy": "default-src 'none'; connect-src 'self'"}


def served_lab(page: str) -> str:
    """Tell the lab that there is a class, and let it open the blank frame. Nothing else about its policy changes."""
    return page.replace("<html ", "<html data-class ", 1).replace(
        "worker-src data:;", "worker-src data:; frame-src 'self';", 1
    )


class Pages:
    """The pages that anyone may have. None holds anything about any class."""

    def __init__(self, lab: str, clock: Callable[[], float]) -> None:
        self.packed = gzip.compress(served_lab(lab).encode(), 1, mtime=0)  # Its parts are compressed already.
        self.tag = f'W/"{hashlib.sha256(self.packed).hexdigest()[:24]}"'
        own_styles = (Path(__file__).parent / "teacher.css").read_text("utf-8")
        self.teachers = filled_in("teacher", read_built("shell.zip"), {"own_styles": own_styles})
        self.downloads = Allowance(1200, 5, clock)

    async def lab(self, request: Request) -> Response:
        headers = {"ETag": self.tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}  # verbatim
        if self.tag in request.headers.get("If-None-Match", ""):
            return Response(status_code=304, headers=headers)
        if not self.downloads.take(caller(request)):
            raise Refusal(429, phrase("That is too fast. Wait a moment, then reload."))
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            return in_pieces(self.packed, headers | {"Content-Encoding": "gzip"})
        return in_pieces(self.plain, headers)

    @cached_property
    def plain(self) -> bytes:
        """For a filter that will not pass on a compressed page."""
        return gzip.decompress(self.packed)

    async def line(self) -> Response:
        return HTMLResponse("<!doctype html><title>mazepup</title>", headers=LINE_POLICY)

    async def teacher(self) -> Response:
        return HTMLResponse(self.teachers)


def in_pieces(page: bytes, headers: dict[str, str]) -> Response:
    """Sent whole, the page would be copied once for each slow laptop that is fetching it."""

    async def pieces() -> AsyncIterator[memoryview]:
        for at in range(0, len(page), 2**16):
            yield memoryview(page)[at : at + 2**16]

    return StreamingResponse(pieces(), media_type="text/html", headers=headers | {"Content-Length": str(len(page))})


async def look_after(school: School, tell: Callable[[str], None]) -> None:
    """The work that no request asks for: checking entries for the board, and deleting old classes."""
    swept, day = time.monotonic(), school.today
    while True:
        had_work = False
        with suppress(sqlite3.Error, OSError):  # Requests say so if the disk is full. This tries again.
            if time.monotonic() - swept > 60:
                swept = time.monotonic()
                school.forget()
            if day != school.today:
                for words in school.expire():
                    tell(words)
                day = school.today
            had_work = await check_next(school)
        await asyncio.sleep(0 if had_work else 0.25)


async def apologise(_: Request, error: Exception) -> Response:
    """The teacher's terminal is told what went wrong, but nothing of the request."""
    words = phrase("Something went wrong in the class server.")
    if isinstance(error, sqlite3.OperationalError):
        words = phrase("The class server cannot write to its file. Its disk may be full.")
    logging.getLogger(__name__).error("%s (%s)", words, type(error).__name__)
    return PlainTextResponse(words, 500)


def make_app(school: School, lab: str, tell: Callable[[str], None] = print) -> FastAPI:
    """`lab` is the lab's page. It must hold the same lessons as the school. `tell` writes to the terminal."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        work = asyncio.create_task(look_after(school, tell))
        yield
        work.cancel()
        with suppress(asyncio.CancelledError):
            await work

    app = FastAPI(openapi_url=None, lifespan=lifespan, redirect_slashes=False)
    pages = Pages(lab, school.clock)
    app.get("/")(pages.lab)
    app.get("/line")(pages.line)
    app.get("/teacher")(pages.teacher)
    app.include_router(PupilRoutes(school).router)
    app.include_router(TeacherRoutes(school).router)
    app.exception_handler(Refusal)(in_words)
    app.exception_handler(Exception)(apologise)
    return app


def listen(host: str, port: int) -> socket.socket:
    """Open the port, or say why not."""
    if not 0 <= port <= 65535:
        raise BadValueError(
            phrase(
                "A port is a number from 0 to 65535, not {port}. Try --port {usual}.",
                port=port,
                usual=DEFAULT_PORT,
            )
        )
    try:
        return socket.create_server((host, port), backlog=2048)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) in (errno.EADDRINUSE, errno.EACCES):
            other = DEFAULT_PORT + (port == DEFAULT_PORT)
            raise BadValueError(
                phrase("Port {port} is in use, or is not allowed. Try --port {other}.", port=port, other=other)
            ) from None
        raise BadValueError(
            phrase("{host!r} is not one of this computer's addresses. Give one like 192.168.1.20.", host=host)
        ) from None


def allow_many_connections() -> None:
    """macOS starts a program with room for only 256, and Linux with 1,024."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, MOST_CONNECTIONS + 96), most))


def make_server(app: FastAPI) -> uvicorn.Server:
    """Call its `run([socket])`."""
    allow_many_connections()
    options = {"headers": HEADERS, "server_header": False, "limit_concurrency": MOST_CONNECTIONS}
    return uvicorn.Server(quiet_config(app, timeout_keep_alive=30, **options))
